"""Reads the things to deal or pick from: `J < Q < K`, `1 1 2 2`, `1..13`, or `rock paper scissors`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from exactgames import limits
from exactgames.errors import GameError, quoted
from exactgames.exact.evaluation import evaluate
from exactgames.exact.expressions import Expression
from exactgames.exact.formulas import Exact, exact_text
from exactgames.exact.reading import looks_numeric, parse_rational
from exactgames.formats.rules.statements import refuse_near_secretly
from exactgames.kinds.sized.picks import parse_ends

# Words that describe a set, and would be strange names for its members.
SET_WORDS = re.compile(
    r"the|any|of|set|deck|pack|interval|range|dice|[ℕℤℚℝ]|uniform(?:ly)?|distribution|alphabet|non-?negative"
    r"|(?:integer|number|numeral|digit|card|prime|real|natural|rational)s|integer|number",
    re.IGNORECASE,
)
LAST_SET_WORDS = "die", "coin", "line", "hand", "urn", "circle"
PLURAL = re.compile(r"(?!scissors)\w{2,}[^\Wsui]s", re.IGNORECASE)


class Card(NamedTuple):
    """A card or an option, with the label that players see and the number that stands for it in formulas."""

    label: str
    worth: Exact

    def __str__(self) -> str:
        return self.label


def is_interval(deck: str) -> bool:
    """Tell whether the text of a deck is an interval, such as [0, 1], whether or not its ends are closed."""
    has_two_ends = re.fullmatch(r"(?:[a-z ]* )?[(\[\]][^()]*,.*[\])\[]", deck.strip()) and ".." not in deck
    return deck.lstrip().startswith("[") or bool(has_two_ends)


def parse_deck(text: str, values: Mapping[str, Exact]) -> list[Card]:
    """Return the cards of a list or a range. Numbers are worth themselves, and words 1, 2, 3, ... in their order.

    >>> [card.worth for card in parse_deck("J J < Q < K", {}) + parse_deck("5..n", {"n": 6})]
    [1, 1, 2, 3, 5, 6]
    """
    if is_interval(text):
        raise GameError("only `deal` and `picks` take an interval. List the outcomes, as in 1..10.")
    if ".." in text:
        return parse_range(text, values)
    ranks = [rank.replace(",", " ").split() for rank in text.split("<")]
    if not all(ranks):
        raise GameError(f"the list {quoted(text.strip())} has a gap. Write it like J < Q < K, 1 1 2 2 or 1..13.")
    for label in (label for rank in ranks for label in rank if not looks_numeric(label)):
        require_card(label)
    if len(ranks) == 1 and all(map(looks_numeric, ranks[0])):
        return [Card(exact_text(worth), worth) for worth in map(parse_rational, ranks[0])]
    if len(ranks) > 1:
        cards = [Card(label, worth) for worth, rank in enumerate(ranks, 1) for label in rank]
        if all(looks_numeric(card.label) and parse_rational(card.label) == card.worth for card in cards):
            return cards
        if all(looks_numeric(card.label) for card in cards):
            raise GameError(
                f"in {quoted(text.strip())} the cards would be worth 1, 2, ... Leave out < to use their numbers."
            )
    elif any(map(looks_numeric, ranks[0])):
        raise GameError(f"{quoted(text.strip())} mixes numbers and words. Rank them, as in 9 < 10 < J.")
    else:
        if "," not in text:
            refuse_named_set(ranks[0])
        worths = {label: worth for worth, label in enumerate(dict.fromkeys(ranks[0]), 1)}
        cards = [Card(label, worths[label]) for label in ranks[0]]
    if len(set(cards)) > len({card.label for card in cards}):
        raise GameError(f"{quoted(text.strip())} has a card at two ranks. Give each card one.")
    return cards


def refuse_named_set(words: list[str]) -> None:
    """Refuse words that may name a set, as "positive integers" and "primes" do, rather than list its members."""
    *others, last = words
    is_plural = len(others) < 3 and PLURAL.fullmatch(last) and not any(word.endswith("s") for word in others)
    is_described = any(map(SET_WORDS.fullmatch, words))
    is_thing = last.lower() in LAST_SET_WORDS and (len(others) == 1 or words[0] == "a")
    if not others or is_described or is_plural or is_thing:
        listed = ", ".join(words) + "," * (not others)
        raise GameError(
            f"{quoted(' '.join(words))} could name a set, but only a list or a range can be read. "
            f"List the members, as in 1..10, or pick from 1..inf. If each word is one of them, write {quoted(listed)}."
        )


def require_card(label: str) -> None:
    """Refuse a stray mark or a word of the language, which would silently become one more card."""
    if not re.fullmatch(r"[\w♠♥♦♣]+|[^\W\d][\w'-]*\w", label):
        raise GameError(
            f"{quoted(label)} cannot name a card. Rank cards upwards, as in J < Q < K, or give a range, as in 1..5."
        )
    refuse_near_secretly(label)
    if label.lower() in ("seen", "by", "to", "from", "with", "and", "or", "picks"):
        raise GameError(
            f"{quoted(label)} cannot stand in this list. A deal says who sees a card by 'to', and chance by 'seen by'."
        )


def renumbered(cards: list[Card]) -> list[str]:
    """Return a note on the first card that is named by one number but worth another, or no note if there is none."""
    odd = [card for card in cards if looks_numeric(card.label) and parse_rational(card.label) != card.worth]
    return [
        f"ranked cards are worth their place, so in an expression card {card.label} is {card.worth}."
        for card in odd[:1]
    ]


def parse_range(text: str, values: Mapping[str, Exact]) -> list[Card]:
    """Return the cards of a range such as 1..n, whose ends must be whole numbers once `values` are put in."""
    low, high = (evaluate(end, values) for end in ends_of(text))
    if type(low) is not int or type(high) is not int or low > high:
        found = f"{exact_text(low)}..{exact_text(high)}"
        here = "" if found == text.replace(" ", "") else f", which here is {quoted(found)},"
        raise GameError(
            f"the range {quoted(text.strip())}{here} needs two whole numbers, the smaller first, as in 1..13."
        )
    limits.require_at_most(limits.DECK, high - low + 1, "cards in a deck", "Use a smaller range.")
    return [Card(exact_text(worth), worth) for worth in range(low, high + 1)]


@lru_cache(maxsize=64)  # a range that depends on a pick is read in every play
def ends_of(deck: str) -> tuple[Expression, ...]:
    """Return the ends of a deck that is a range: two, or one for a range such as 1..inf. Any other deck has none."""
    return tuple(filter(None, parse_ends(deck))) if ".." in deck and not is_interval(deck) else ()
