"""Reads a whole answer: covers all its tokens with statements, in every way, and keeps the likeliest that make sense.

The statements that the grammar finds are the edges of a graph on the places between tokens. Best-first search lists the
paths through it from the cheapest on. A matcher says what each path means in the game, if anything.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from exactgames import limits
from exactgames.answers.grammar import (
    allotments,
    amounts,
    choices,
    conditions,
    distributions,
    places,
    reals,
    strategies,
    values,
    wholes,
)
from exactgames.answers.grammar.parser import TANGLED, TOO_DEEP, Chart, Parse, define, terminal
from exactgames.answers.grammar.plain_lists import plain_statements
from exactgames.answers.grammar.statements import Statement, Statements
from exactgames.answers.grammar.tokens import GLUED, NEW_LINE, SPACED, spelt, tokens_of
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.errors import GameError, quoted, suggestion
from exactgames.notation.numbers import DATE

RULE_BOOKS = (
    amounts,
    conditions,
    choices,
    places,
    strategies,
    values,
    wholes,
    allotments,
    reals,
    distributions,
)  # importing them adds their rules

DAMAGE = re.compile(r"0\d:\d\d(?::\d\d)?|\d+:0\d(?::\d\d)?|\d+:\d\d(?::\d\d)? ?[AP]M|4[0-9]{4}|#.*", re.IGNORECASE)
MOST_PATHS = 300
LONG_PATH, STEPS_A_STATEMENT = 200, 32  # trying a long path costs steps, so that only a few such paths are tried
SLACK = 8  # how much more than the cheapest path another may cost and still be tried
FAR_FETCHED = 4  # from this much more on, a reading is held in doubt; a flawed one is as soon as it costs more at all
UNSURE = "It may not have been understood. Write it more plainly, with each probability after its label."
# If the probabilities do not add up and one of them came from such a word, the word probably meant something else.
NUMBERS_IN_WORDS = {"not", "never", "don't", "doesn't", "always", "every", "all"}
ITEM_MARKS = tuple("123456789"), tuple("abcdef"), ("i", "ii", "iii", "iv")
OPENINGS = {"so", "hence", "thus", "therefore", "i", "got", "get", "think", "found", "is", "it", "that", "we"}

T = TypeVar("T")


class Reading(NamedTuple, Generic[T]):
    """One meaning of an answer.

    `flaw` is 0 for a well-formed one, 1 if its probabilities are no distribution, and 2 if it has the wrong number of
    them. Only the least flawed readings count. A `doubt` says what was assumed: such a reading may be found right, but
    is never marked wrong.
    """

    content: T
    flaw: int = 0
    doubt: str = ""


Matcher = Callable[[Statements], Iterable[Reading[T]]]

define("_BREAK", "',' | ';' | '.' | '&' | '|' | and | then | so | '•' | i '.' e '.' | _NUMBERING")
define("_BREAK", "')' | '[' | ']' | '{' | '}' | '?'", cost=1)
define("_NUMBERING", "_LINE_START '*' _SPACE")
define("_NUMBERING", "_LINE_START '-' _WORD _SPACE", cost=2)  # which may rather be a minus sign


@terminal("_NUMBERING")
def item_mark(chart: Chart, place: int) -> Iterator[Parse]:
    """Match the mark of an item in a list, such as "2." or "(b)". The answer must open with the list's first mark."""
    tokens = chart.tokens
    start = place + (tokens[place].text == "(")
    is_between = not place or tokens[place].gap == NEW_LINE or tokens[place - 1].text in (";", ",", ".")
    if not is_between or start + 2 >= chart.size or tokens[start + 2].gap == GLUED:
        return
    opening = [token.key for token in tokens[: start - place + 2]]
    for marks in ITEM_MARKS:
        first = [*"(" * (start - place), marks[0], tokens[start + 1].text]
        if tokens[start].key in marks and first[-1] in (".", ")") and opening == first:
            yield True, start + 2, int(marks[0] != "1" or start > place)


@terminal("_LINE_START")
def line_start(chart: Chart, place: int) -> Iterator[Parse]:
    if chart.tokens[place].gap == NEW_LINE or chart.tokens[place - 1].text in (";", ","):
        yield True, place, 0


@terminal("_BREAK")
def opening_bracket(chart: Chart, place: int) -> Iterator[Parse]:
    """Match a bracket around a remark. A number alone in brackets is no remark: it repeats the number before it."""
    if chart.tokens[place].text == "(" and all(
        chart.tokens[end].text != ")" for _, end, _ in chart.parse("EXACT", place + 1)
    ):
        yield True, place + 1, 1


@terminal("_BREAK")
def loose_break(chart: Chart, place: int) -> Iterator[Parse]:
    """Match the marks and words that part statements only in some places."""
    before, token, after = chart.tokens[place - 1 : place + 2] if place else (chart.tokens[-1], *chart.tokens[:2])
    if chart.words.is_value:
        is_break = token.key in OPENINGS or (token.text == "->" and chart.tokens[place + 2].text == "=")
    elif token.text in (":", "->"):
        is_break = before.text in (")", "]") or before.key in strategies.FILLERS
        is_break |= token.text == "->" and chart.tokens[place + 2].text == "=" and len(after.text) == 1
    elif token.text == "/" and GLUED in (token.gap, after.gap):
        is_break = after.kind == "word" and len(after.text) + len(before.text) > 2
    elif token.key in ("or", "/", "while", "but"):
        is_break = "word" in (before.kind, after.kind)
    else:
        is_break = token.text == "=" and before.key in strategies.FILLERS
    if is_break or (token.text == "!" and not chart.words.wholes):  # where it may be a factorial, it is one
        yield True, place + 1, 2 * (token.key == "or")
    if chart.words.is_strategy:
        yield from chart.parse("_FILLER", place)


def gaps_from(chart: Chart, place: int) -> dict[int, int]:
    """Return the places where the next statement may start, each with the cost of what is skipped on the way there."""
    tokens = chart.tokens
    is_listed = tokens[place].kind == "number" and tokens[place - 1].kind != "word"  # as in "1/2 1/2"
    is_bare = place > 0 and tokens[place].gap <= SPACED and not (is_listed and tokens[place].gap)
    is_stuck = is_bare and tokens[place].gap == GLUED and tokens[place - 1].kind != "mark" and tokens[place].text != "("
    is_led = tokens[place - 1].text in (":", "->", ",", "=")
    found, waiting = dict[int, int](), [(place, 0)]
    while waiting:
        start, cost = waiting.pop()
        for _, end, more in chart.parse("_PAUSE" if chart.words.is_distribution else "_BREAK", start):
            if end not in found or cost + more < found[end]:
                found[end] = cost + more
                waiting.append((end, cost + more))
    if is_bare and not is_led and tokens[place].key in strategies.FILLERS:  # such words do not part statements well
        found = {end: cost + (end < chart.size and tokens[end - 1].kind == "word") for end, cost in found.items()}
    return found if is_stuck else found | {place: int(is_bare and not is_led)}


def paths(chart: Chart) -> Iterator[tuple[Statements, int]]:
    """Yield each list of statements that covers all the tokens, with its cost, from the cheapest on."""
    name = "CLAIM" if chart.words.is_value else "ALLOTTING" if chart.words.picked else "SAYING"
    name = "DISTRIBUTING" if chart.words.is_distribution else name
    edges: dict[int, list[tuple[Statement | None, int, int]]] = {}
    waiting, reached = [0], 0
    while waiting:
        if (place := waiting.pop()) not in edges:
            gaps = gaps_from(chart, place)
            options = [(a + b, s, end) for start, a in gaps.items() for s, end, b in chart.parse(name, start)]
            cheapest = {(s, end): cost for cost, s, end in sorted(options, key=lambda each: -each[0])}
            edges[place] = [(s, end, cost) for (s, end), cost in cheapest.items()]
            edges[place] += [(None, -1, gaps[chart.size])] if chart.size in gaps and place else []
            waiting += [end for _, end, _ in edges[place] if end > place]
            reached = max(reached, place, *gaps)
    remaining = {-1: 0}  # the least cost from each place to the end
    for place in sorted(edges, reverse=True):
        edges[place] = [edge for edge in edges[place] if edge[1] in remaining]
        if edges[place]:
            remaining[place] = min(cost + remaining[end] for _, end, cost in edges[place])
    if 0 not in remaining:
        raise unreadable(chart, reached)
    order = count(0, -1)  # of equal paths the longest goes on first, so that the search reaches the end
    queue: list[tuple[int, int, int, Statements]] = [(remaining[0], next(order), 0, ())]
    while queue:
        total, _, place, found = heappop(queue)
        if place < 0:
            yield found, total
        for statement, end, cost in edges.get(place, ()):
            longer = found if statement is None else (*found, statement)
            heappush(queue, (total - remaining[place] + cost + remaining[end], next(order), end, longer))


def unreadable(chart: Chart, place: int) -> GameError:
    """Return the error for an answer whose tokens cannot all be accounted for."""
    words, rest = chart.words, chart.tokens[place : chart.size] or chart.tokens[: chart.size]
    labels = next(iter(words.situations.values()), ())
    example = "-1/3" if words.is_value else f"{labels[-1]} above 1/2" if words.hands and labels else "1/3, 2/3"
    if words.wholes:
        example = f"1/{words.wholes[0]}" + " each" * words.is_strategy
    if words.is_distribution:
        example = distributions.example(words)
    if labels and not words.hands:
        example = (
            "".join(f"{name}: " for name in list(words.situations)[:1] if name) + f"{labels[0]} 1/2, {labels[-1]} 1/2"
        )
    hint = suggestion(rest[0].text, list(words.choices.exact)[:2000]) if rest and rest[0].kind == "word" else ""
    return GameError(f"It was not understood from {quoted(spelt(rest[:40]))} on.{hint} Write, say, {example}.")


def require_undamaged(text: str) -> None:
    """Refuse what a spreadsheet has turned into a date, a time or an error."""
    is_date = DATE.fullmatch(text.partition("T")[0] if text[:1].isdigit() else text)
    if is_date and re.fullmatch(r"[\d/-]{1,20}", text):  # unless these are percentages, as in 50/25/25
        is_date = None if 99 <= sum(map(int, re.findall(r"\d+", text))) <= 101 and "0" not in text[0] else is_date
    if is_date or DAMAGE.fullmatch(text):
        raise GameError(f"{quoted(text)} looks like a date, a time or an error that a spreadsheet made of the answer.")


def readings_of(text: str, words: Vocabulary, match: Matcher[T]) -> list[Reading[T]]:
    """Return the different meanings that a text is most likely to have. Raise `GameError` if it has none."""
    limits.require_at_most(limits.ANSWER_LENGTH, len(text), "characters in the answer", "Shorten it.")
    text = text.strip().lstrip("'").lstrip("=").strip()  # a spreadsheet puts these in front
    require_undamaged(text)
    if statements := plain_statements(text, words):
        with suppress(GameError):
            return list(match(statements))
    return likeliest(Chart(tokens_of(reals.spelt_out(wholes.with_arguments(text, words), words)), words), match)


def likeliest(chart: Chart, match: Matcher[T]) -> list[Reading[T]]:
    """Return the least flawed meanings of the tokens, and of those the cheapest."""
    is_worded = any(token.key in NUMBERS_IN_WORDS for token in chart.tokens)
    best: list[Reading[T]] = []
    rank, cheapest, errors = None, None, list[GameError]()
    try:
        for number, (statements, cost) in enumerate(paths(chart)):
            cheapest = cost if cheapest is None else cheapest
            if (rank and rank[0] == 0 and cost > rank[1]) or cost > cheapest + SLACK:
                break
            if number == MOST_PATHS:
                if rank and cost == rank[1]:
                    raise GameError(TANGLED)
                break
            if len(statements) > LONG_PATH:
                chart.spend(len(statements) * STEPS_A_STATEMENT)
            try:
                for reading in match(statements):
                    if cost >= cheapest + (1 if reading.flaw else FAR_FETCHED) or (reading.flaw and is_worded):
                        reading = reading._replace(doubt=reading.doubt or UNSURE)
                    if rank is None or (reading.flaw, cost) < rank:
                        best, rank = [], (reading.flaw, cost)
                    best += [reading] * ((reading.flaw, cost) == rank and reading not in best)
            except GameError as error:
                errors.append(error)
    except RecursionError:
        raise GameError(TOO_DEEP) from None
    if not best:
        raise errors[0] if errors else unreadable(chart, 0)
    return best
