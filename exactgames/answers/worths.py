"""Works out the value to the first player that an answer states."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from exactgames.answers.behaviours import bounds_of, defined_letters
from exactgames.answers.grammar.reading import Reading, readings_of
from exactgames.answers.grammar.statements import Assignment, Case, Favour, Otherwise, Relation, Statements, Worth
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.answers.numbers import Amount, Number, Sign, agreed, evaluated, number_in, require_low_degree
from exactgames.errors import GameError, quoted
from exactgames.exact.expressions import Expression
from exactgames.exact.formulas import Exact, normal, symbols_in
from exactgames.exact.signs import sign
from exactgames.finite.labels import Labels

FAIR = Worth(Amount(Expression("number", 0)))  # which "0 (fair)" says twice
CHANCE = "It gives a chance of winning, which is the value only if a win pays 1 and a loss 0. Give the value."
PAIR = re.compile(r"\s*\(([^,;()]+)[,;]([^,;()]+)\)\.?\s*")
BARE_PAIR = re.compile(r"\s*([-+−]?\d+),([1-9]\d*)\.?\s*")
COMMA = "Its comma could mark decimals, or part the two players' payoffs. Write one number, with a decimal point."
LETTER = "It gives a number to a letter that need not stand for the value. Write v = ..."


def less(total: Exact, number: Number) -> Number:
    """Return a total less a number, with that number's precision."""
    written = None if number.written is None else total - number.written
    return Number(normal(total - number.value), number.places, written)


def meanings(worth: Worth, number: Number, totals: Sequence[Exact]) -> list[Number]:
    """Return the values to the first player that one sentence may mean.

    `totals` are what the two payoffs may add up to. A minus sign beside "loses" or "to B" may only repeat the words, so
    such a sentence has two meanings.
    """
    if worth.way == "chance":
        return [less(1, number) if worth.side else number]
    gain = less(0, number) if worth.way == "loses" else number
    found = [less(total, gain) for total in totals] if worth.side else [gain]
    is_against_first = worth.way != "is" and (worth.way == "loses") != bool(worth.side)
    is_negative = not symbols_in([number.value]) and sign(number.value) < 0
    return [*found, number] if is_against_first and is_negative and totals[0] == 0 else found


def worths(
    statements: Statements, words: Vocabulary, totals: Sequence[Exact], sign_of: Sign = sign
) -> Iterator[Reading[Number]]:
    """Yield each value that all of some statements agree on."""
    if any(isinstance(each, Case | Otherwise) for each in statements):
        raise GameError("A condition stands where none is expected. Write, say, 0 if t <= 0, else t.")
    claims, doubt = [each for each in statements if isinstance(each, Worth)], ""
    named = [each.share for each in statements if isinstance(each, Assignment)]
    if not claims and len(named) == 1 and isinstance(named[0], Amount):
        claims, doubt = [Worth(named[0])], LETTER
    if not claims:
        raise GameError("It gives no value. Write, say, -1/3.")
    if len(statements) > 1 and set(statements) == {Worth(claims[0].amount)} != {FAIR}:
        raise GameError("It is a list of numbers, as a strategy is. Give one number.")
    letters, favoured = defined_letters(statements, sign_of), {s.side for s in statements if isinstance(s, Favour)}
    require_low_degree(each.amount.formula for each in claims)  # they will be compared
    numbers = [evaluated(each.amount, sign_of, letters) for each in claims]
    for name in sorted(set(symbols_in(each.value for each in numbers)) - set(words.symbols)):
        cure = f"Its parameters are {', '.join(words.symbols)}." if words.symbols else "Write a number, such as -1/3."
        raise GameError(f"The game has no parameter {quoted(name)}. {cure}")
    options = [meanings(claim, number, totals) for claim, number in zip(claims, numbers, strict=True)]
    if favoured == {1} and claims[0] == Worth(claims[0].amount) and totals[0] == 0:
        options[0].append(less(0, numbers[0]))  # "1/3, in favour of B"
    found = options[0]
    for others in options[1:]:
        found = [both for each in found for other in others if (both := agreed([each, other]))]
    for side in favoured if totals[0] == 0 else ():
        found = [each for each in found if not symbols_in([each.value]) and sign(each.value) == 1 - 2 * side]
    for each in found:
        bounds_of([s for s in statements if isinstance(s, Relation)], {"v": each.value})
    if not found:
        raise GameError("Its parts do not give the same value. Give one.")
    yield from (Reading(each, 0, CHANCE if any(c.way == "chance" for c in claims) else doubt) for each in found)


def first_of_pair(text: str, words: Vocabulary, total: Exact) -> list[Reading[Number]]:
    """Return the first of two payoffs in round brackets if they add up to the game's total, or else nothing."""
    if not (pair := PAIR.fullmatch(text)):
        return []
    try:
        firsts, seconds = (value_readings(half, words, [total]) for half in pair.groups())
    except GameError:
        return []
    return [each for each in firsts if any(normal(each[0].value + other[0].value) == total for other in seconds)]


def value_readings(given: object, words: Vocabulary, totals: Sequence[Exact] = (0,)) -> list[Reading[Number]]:
    """Return the likeliest meanings of an answer for the value of a game without parameters."""
    if not isinstance(given, str):
        return [Reading(number_in(given))]
    return list(text_readings(given, words, tuple(totals)))


@lru_cache(maxsize=2048)  # a class gives the same few values, even if each student has a different game
def text_readings(text: str, words: Vocabulary, totals: tuple[Exact, ...]) -> tuple[Reading[Number], ...]:
    firsts = first_of_pair(text, words, totals[0])
    found = firsts or readings_of(text, words, partial(worths, words=words, totals=totals))
    if (bare := BARE_PAIR.fullmatch(text)) and (firsts := first_of_pair(f"({bare[1]}, {bare[2]})", words, totals[0])):
        # In a zero-sum game people seldom give both payoffs, so there -1,1 is right if -1.1 is.
        found = [*found, *firsts] if totals[0] else [each._replace(doubt=COMMA) for each in found]
    return tuple(found)


@lru_cache(maxsize=64)
def value_vocabulary(players: Labels, symbols: tuple[str, ...]) -> Vocabulary:
    """Return the words of a question about the value. Games with the same names share them, and so share readings."""
    return Vocabulary(players, symbols=symbols)
