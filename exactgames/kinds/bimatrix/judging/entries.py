"""Reads pairs of strategies, and lists of them, from text and from Python's objects."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product
from typing import Any, NamedTuple

from exactgames.answers.behaviours import Described, by_corners, described, letters_in, strategy_readings
from exactgames.answers.grammar.amounts import number
from exactgames.answers.grammar.parser import TANGLED, Chart
from exactgames.answers.grammar.profiles import (
    MOST_READINGS,
    PairChart,
    list_readings,
    payoff_readings,
    pieces_of,
)
from exactgames.answers.grammar.reading import Reading, likeliest
from exactgames.answers.grammar.statements import Assignment, Hull, Lack, Payoffs, Play, Profile, Statements, Vector
from exactgames.answers.mixtures import flaw_of
from exactgames.answers.numbers import Amount, Number, evaluated, number_in
from exactgames.answers.outputs import is_list
from exactgames.errors import GameError, counted, located, quoted
from exactgames.exact.formulas import symbols_in
from exactgames.kinds.bimatrix.equilibria import Equilibria
from exactgames.kinds.bimatrix.judging.deviations import Table
from exactgames.kinds.bimatrix.profiles import NashSubset

Claim = Sequence[Sequence[Number]]  # each player's payoff, or the two ends of its range

UNSURE = "It may not have been understood. Write each equilibrium as a pair in round brackets."
UNBOUNDED = "A letter has no range, and was taken to have any value. Give its range after its pair."
NO_PAIR = "Each equilibrium must be a pair of strategies, each a label or a list of probabilities."


class Entry(NamedTuple):
    """A strategy or a family for each player, and any `payoffs` that are claimed for them.

    It `is_lettered` if a bare letter such as p stands for a strategy. `has_bare_payoffs` is as in `Payoffs`.
    """

    halves: Sequence[Described]
    payoffs: Claim | None = None
    is_lettered: bool = False
    has_bare_payoffs: bool = False


Listing = Reading[tuple[Entry, ...]]


def claim_of(payoffs: Payoffs) -> Claim:
    return [list(map(evaluated, amounts)) for amounts in payoffs.amounts]


def claims_in(given: Any, table: Table) -> list[Claim]:
    """Return the likeliest meanings of an answer that gives each player's payoff."""
    if isinstance(given, str):
        return list(map(claim_of, payoff_readings(PairChart(given, table.words))))
    if hasattr(given, "items") and set(given) == set(table.players):
        given = [given[player] for player in table.players]
    if not is_list(given) or len(numbers := list(given)) != 2:
        raise GameError("The players' payoffs are two numbers. Give both, as in (2, 1).")
    return [[[number_in(each)] for each in numbers]]


def require_apart(halves: Sequence[Described]) -> None:
    """Refuse two families that have a letter in common, which may or may not tie them together."""
    first, second = (set(symbols_in(x.value for x in half.mixtures[""] if not half.read_as)) for half in halves)
    if first & second:
        raise GameError(f"Both strategies use {quoted(min(first & second))}. Give each player's family its own letter.")


def with_bounds(profile: Profile) -> list[Statements]:
    """Return each player's statements, with the bounds and the values of the letters that they use."""
    halves = list(profile.halves)
    used = [letters_in(tuple(each for each in half if isinstance(each, Play))) for half in halves]
    for bound in profile.bounds:
        names = set(bound.names) if isinstance(bound, Assignment) else letters_in((bound,))
        if not (sides := [side for side in (0, 1) if names <= used[side]]):
            raise GameError(f"It is unclear what {quoted(min(names))} stands for. Use it in one player's strategy.")
        for side in sides:
            halves[side] += (bound,)
    return halves


def matched(profile: Profile, table: Table) -> tuple[Reading[Entry], int]:
    """Return the meaning of one pair in a list, and a cost for a letter that it leaves without a range."""
    readings = []
    for statements, words in zip(with_bounds(profile), table.words, strict=True):
        first, *others = described(statements, words)
        if any(each.content != first.content for each in others):
            raise GameError("A strategy can be read in more than one way. Give each probability with its label.")
        readings.append(first)
    require_apart(halves := [each.content for each in readings])
    is_unbounded = any(
        set(symbols_in(x.value for x in half.mixtures[""])) - set(symbols_in(c.difference for c in half.conditions))
        for half in halves
    )
    flaw = max(each.flaw for each in readings)
    doubts = [
        *(each.doubt for each in readings),
        UNBOUNDED * is_unbounded,
        UNSURE * (flaw > 0 or is_odd(profile, table)),
    ]
    payoffs, is_lettered = profile.payoffs, not all(isinstance(half[0], Play | Hull) for half in profile.halves)
    entry = Entry(halves, claim_of(payoffs) if payoffs else None, is_lettered, bool(payoffs and payoffs.are_bare))
    return Reading(entry, flaw, next(filter(None, doubts), "")), 4 * is_unbounded


def is_odd(profile: Profile, table: Table) -> bool:
    """Tell whether a pair may rather be one strategy that both players use, or two equilibria."""
    plays = [half[0] for half in profile.halves if len(half) == 1 and isinstance(half[0], Play)]
    if profile.is_loose and len(plays) == 2 and not any(play.choices for play in plays):
        return tuple(map(len, table.labels)) == (2, 2)  # each vector may be a pair (p, q)
    named = [play for play in plays if play.choices and len(play.choices.labels) == 1]
    is_partial = any(isinstance(play.share, Amount) and play.share != number(1) for play in named)
    is_shared = not set(table.labels[0]).isdisjoint(table.labels[1])
    return is_shared and (is_partial or (profile.is_loose and len(named) == 2))


def listings(given: object, table: Table, remarks: Sequence[str] = ()) -> list[Listing]:
    """Return the likeliest meanings of a list of equilibria. Its text may hold the `remarks` too."""
    if isinstance(given, str):
        example = f"({table.labels[0][0]}, {table.labels[1][0]}), with each mixture in brackets of its own"
        readings = list_readings(PairChart(given, table.words, remarks), partial(matched, table=table), example)
        return list(map(without_denial, readings))
    if isinstance(given, Equilibria):
        given = given.subsets
    if not isinstance(given, Iterable) or not is_list(given):
        raise GameError(f"A list of equilibria is text or a list of pairs, and not a {type(given).__name__}.")
    parts = []
    for place, each in enumerate(given, 1):
        with located(f"Entry {place}"):
            parts.append(listings(each, table) if isinstance(each, str) else entry_from(each, table))
    return joined(parts)


def without_denial(reading: Reading[tuple[Entry | Lack, ...]]) -> Listing:
    """Return a list without its claim that no equilibrium is pure, with which the entries must agree."""
    entries = tuple(each for each in reading.content if isinstance(each, Entry))
    is_pure = (all(x.value in (0, 1) for half in each.halves for x in half.mixtures[""]) for each in entries)
    if len(entries) < len(reading.content) and any(is_pure):
        raise GameError("It says that no equilibrium is pure, and lists a pure one. Say one or the other.")
    return Reading(entries, reading.flaw, reading.doubt)


def entry_from(given: Any, table: Table) -> list[Listing]:
    """Read a `NashSubset`, or two strategies with or without their payoffs."""
    if isinstance(given, NashSubset):
        halves = []
        for corners, words in zip((given.rows, given.columns), table.words, strict=True):
            read = [strategy_readings(corner, words)[0].content for corner in corners]
            plays = (Play(share=Vector(tuple(number(x.value) for x in each.mixtures[""]))) for each in read)
            halves.append(by_corners(Hull(tuple(plays)), words.ordered, evaluated) if len(read) > 1 else read[0])
        return [Reading((Entry(halves),))]
    if not is_list(given) or len(parts := list(given)) not in (2, 3):
        raise GameError(NO_PAIR)
    found = paired([half_from(part, side, table) for side, part in enumerate(parts[:2])])
    claim = claims_in(parts[2], table)[0] if len(parts) == 3 else None
    return [each._replace(content=(each.content[0]._replace(payoffs=claim),)) for each in found]


def half_from(given: object, side: int, table: Table) -> list[Reading[Described]]:
    """Read one strategy in a list. A lone number could be an index or a probability, so it must be a label."""
    if not isinstance(given, Iterable):
        if str(given) not in table.labels[side]:
            raise GameError(NO_PAIR)
        given = {str(given): 1}
    return strategy_readings(given, table.words[side])


def paired(halves: Sequence[Sequence[Reading[Described]]]) -> list[Listing]:
    """Return each way to read two strategies, as a list of one entry."""
    found = list[Listing]()
    for row, column in product(*halves):
        require_apart([row.content, column.content])
        found.append(Reading((Entry([row.content, column.content]),), 0, row.doubt or column.doubt))
    return found


def joined(parts: Sequence[Sequence[Listing]]) -> list[Listing]:
    """Return each way to read some lists one after another."""
    if len(ways := list(islice(product(*parts), MOST_READINGS + 1))) > MOST_READINGS:
        raise GameError(TANGLED)
    return [
        Reading(tuple(x for each in way for x in each.content), 0, max((each.doubt for each in way), default=""))
        for way in ways
    ]


def side_by_side(given: Sequence[Any], table: Table) -> list[Listing]:
    """Return the meanings of two lists of strategies, which are paired in order. Each may also be just one strategy."""
    given, found = [list(each) if is_list(each) else each for each in given], list[Listing]()
    with suppress(GameError):
        whole = [strategy_readings(each, words) for each, words in zip(given, table.words, strict=True)]
        if not any(x.doubt or flaw_of(x.content.mixtures[""], table.labels[k]) for k in (0, 1) for x in whole[k]):
            found = paired(whole)
    try:
        rows, columns = (strategies_in(each, side, table) for side, each in enumerate(given))
        if len(rows) != len(columns):
            counts = f"{counted(len(rows), 'entry', 'entries')} for {table.players[0]}, and {len(columns)}"
            raise GameError(f"It has {counts} for {table.players[1]}. List as many for each, with semicolons between.")
        split = joined([paired(halves) for halves in zip(rows, columns, strict=True)])
    except GameError:
        if not found:
            raise
        return found
    return found + [each for each in split if each not in found]


def strategies_in(given: Any, side: int, table: Table) -> list[list[Reading[Described]]]:
    """Return the meanings of each strategy in one player's list."""
    words = table.words[side]
    if not isinstance(given, str):
        return [half_from(each, side, table) for each in (given if is_list(given) else [given])]
    if len(pieces := pieces_of(given)) < 2:
        return [strategy_readings(given, words)]
    return [likeliest(Chart(tokens, words), partial(described, words=words)) for tokens in pieces]
