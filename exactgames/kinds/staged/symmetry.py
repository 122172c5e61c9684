"""Finds out whether a staged game that surely ends stays the same when the players change places.

The bounds suggest the only number that it could be symmetric about. The seats, which are the two roles in each state,
start in one group. A group is split until its seats have the same table, in some order of the rows and columns, where
later seats count only by their groups. This is the partition refinement of Kanellakis and Smolka (1990, "CCS
expressions, finite state processes, and three problems of equivalence"). The two seats at the start must stay together.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from exactgames.exact.conversions import as_fraction
from exactgames.finite.isomorphism import Graph, isomorphism, numbered
from exactgames.kinds.staged.graph import Entry, State
from exactgames.kinds.staged.induction import Answer

LARGEST_DENOMINATOR = 10**9
MOST_WORK = 5_000_000  # the entries that all the rounds of splitting may look at

Table = list[list[int]]  # a seat's entries, of which equal ones have the same number


class Symmetry(NamedTuple):
    """Why the first state has an exact `value`, although the two strategies' `guarantees` do not meet.

    `seats` holds each seat's group, and the orders of its rows and columns in which it matches that group.
    """

    value: Fraction
    guarantees: tuple[Fraction, Fraction]
    seats: Sequence[tuple[int, list[int], list[int]]]


def symmetry_of(states: Sequence[State], answer: Answer) -> Symmetry | None:
    """Return a symmetry of a game whose value the `answer` only bounds, or None if none was found."""
    assert answer.uppers is not None
    low, high = as_fraction(answer.plays[0].value), as_fraction(answer.uppers[0])
    value = ((low + high) / 2).limit_denominator(LARGEST_DENOMINATOR)
    if low == high or not low <= value <= high:
        return None
    groups = [0] * (2 * len(states))
    for _ in range(MOST_WORK // sum(2 * len(state.rows) * len(state.rows[0]) for state in states)):
        tables = tables_of(states, groups, value)
        outlines = ((unordered(table), unordered(zip(*table, strict=True))) for table in tables)
        if (finer := numbered(zip(groups, outlines, strict=True))) == groups:
            seats = matched(tables, groups)
            return Symmetry(value, (low, high), seats) if seats else None
        if (groups := finer)[0] != groups[1]:
            break
    return None


def tables_of(states: Sequence[State], groups: list[int], value: Fraction) -> list[Table]:
    """Return each seat's table, with a row for each of its own actions, once `value` is taken from every state."""
    numbers: dict[Hashable, int] = {}

    def number(entry: Entry, way: int) -> int:
        amount, weights = as_fraction(entry.payoff) - value, defaultdict[int, Fraction](Fraction)
        for weight, target in ((as_fraction(weight), target) for weight, target in entry.links if weight):
            amount += weight * value
            weights[groups[2 * target + (way * weight < 0)]] += abs(weight)
        return numbers.setdefault((way * amount, frozenset(weights.items())), len(numbers))

    return [
        [[number(entry, way) for entry in row] for row in rows]
        for state in states
        for way, rows in ((1, state.rows), (-1, tuple(zip(*state.rows, strict=True))))
    ]


def unordered(lines: Iterable[Sequence[int]]) -> Hashable:
    return tuple(sorted(tuple(sorted(each)) for each in lines))


def matched(tables: list[Table], groups: list[int]) -> list[tuple[int, list[int], list[int]]]:
    """Order each seat's rows and columns to match the first seat of its group. Return nothing if that fails."""
    firsts, seats = dict[int, Table](), []
    for table, group in zip(tables, groups, strict=True):
        first, height = firsts.setdefault(group, table), len(table)
        images = list(range(height + len(table[0]))) if first == table else isomorphism(*map(graph_of, (first, table)))
        if images is None:
            return []
        seats.append((group, images[:height], [image - height for image in images[height:]]))
    return seats


def graph_of(table: Table) -> Graph:
    edges = [(i, len(table) + j, entry) for i, row in enumerate(table) for j, entry in enumerate(row)]
    return Graph(["row"] * len(table) + ["column"] * len(table[0]), edges)
