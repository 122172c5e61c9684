"""Solves the minimax problem of a nearly constant matrix, such as a banded one, as a sparse linear programme.

Subtracting the usual entry from every cell changes only the value, and leaves a sparse matrix for `lp.sparse`. Whether
that beats the dense pipeline depends on how much elimination fills in, and so on the pattern as well as the number of
the other entries.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress
from math import isqrt

import numpy as np
from flint import fmpq

from exactgames.lp.errors import Infeasible, Unbounded
from exactgames.lp.minimax.problem import Matrix, Saddle, checked
from exactgames.lp.sparse import Optimum, Programme, guessing, whole_numbers
from exactgames.lp.sparse.simplex import Simplex
from exactgames.lp.sparse.symmetry import quotient_of
from exactgames.progress import announce

Departures = list[dict[int, int]]  # for each row, the non-zero differences from the usual entry, by column

SMALLEST_SIDE = 100
# These count the unusual entries for each row and column.
FEW_PER_LINE = 1.5  # up to here, the simplex method is quick without any help
PER_LINE = 3  # past here, elimination fills in and the dense pipeline wins, unless the matrix is narrow or symmetric
MOST_PER_LINE, SIDE_PER_ENTRY = 12, 60  # and past 12, or a sixtieth of the shorter side, it wins even then
EVEN_SHARE = 0.9
NARROW_SHARE = 0.1  # a narrow matrix is a band of at most this share of its rows, once they are put in order


def departures(matrix: Matrix) -> tuple[Departures, int] | None:
    """Return the amounts by which entries differ from the usual entry, row by row, and that usual entry.

    The usual entry is the commonest in the middle row. Return None if the matrix is small or too many entries differ.
    """
    height, width = len(matrix), len(matrix[0])
    if min(height, width) < SMALLEST_SIDE:
        return None
    usual = Counter(matrix[height // 2]).most_common(1)[0][0]
    per_line = min(max(min(height, width) // SIDE_PER_ENTRY, PER_LINE), MOST_PER_LINE)
    allowance = (per_line if guessing.has_highs() else PER_LINE) * (height + width)
    columns, places = list(range(width)), []
    for row in matrix:
        places.append(unusual_places(row, usual, columns))
        allowance -= len(places[-1])
        if allowance < 0:
            return None
    return [{j: row[j] - usual for j in unusual} for row, unusual in zip(matrix, places, strict=True)], usual


def unusual_places(row: Sequence[int], usual: int, columns: list[int]) -> list[int]:
    """Return those of the `columns` in which a row does not have the usual entry.

    >>> unusual_places([0, 7, 0], 0, [0, 1, 2]), unusual_places([-1, -1, 300], -1, [0, 1, 2])
    ([1], [2])
    """
    try:  # entries that fit into bytes are searched several times faster
        places: list[int] = (np.frombuffer(bytearray(row), np.uint8) != usual).nonzero()[0].tolist()
    except ValueError:
        places = list(compress(columns, map(usual.__ne__, row) if usual else row))
    return places


def solve_thin(rows: Departures, usual: int, width: int) -> Saddle | None:
    """Return an exactly checked solution for the matrix with these departures from its usual entry, or None if it is
    better left to the dense pipeline.
    """

    def times_left(x: Sequence[int]) -> list[int]:
        totals = [usual * sum(x)] * width
        for weight, row in zip(x, rows, strict=True):
            for j, entry in row.items():
                totals[j] += weight * entry
        return totals

    def times_right(y: Sequence[int]) -> list[int]:
        base = usual * sum(y)
        return [base + sum(entry * y[j] for j, entry in row.items()) for row in rows]

    for optimum in candidates(programme_for(rows, width), rows, width):
        x, y = whole_numbers(optimum.dual[: len(rows)])[0], whole_numbers(optimum.primal[:width])[0]
        if saddle := checked(x, y, times_left, times_right):
            return saddle
    return None


def candidates(programme: Programme, rows: Departures, width: int) -> Iterator[Optimum]:
    """Yield unchecked optima of the programme for these departures: one lifted from its symmetries, and then its own.

    Each is left out if the dense pipeline would be faster.
    """
    size = len(rows) + width
    per_line = sum(map(len, rows)) / size
    if per_line <= FEW_PER_LINE:
        yield optimum_of(programme, guessing.guess_at)
        return
    is_sparse = per_line <= PER_LINE or (is_even(rows) and is_narrow(rows, width))
    # Colours cross a square board within this many rounds. Along a band they take longer than they can save.
    quotient = quotient_of(programme, most_rounds=2 + isqrt(size) // 2)
    if quotient and (is_sparse or len(quotient.programme.rows) <= len(rows) // 3):
        with suppress(Infeasible, Unbounded):
            yield quotient.lifted(optimum_of(quotient.programme, guessing.guess_impatiently))
    if is_sparse:
        announce("Guessing in floating point")
        # The value as a free variable is a dense column, which slows the interior-point method.
        estimate = guessing.guess_at(programme) if programme.free else guessing.guess_impatiently(programme)
        if per_line <= PER_LINE or estimate.has_optimum():  # otherwise each pivot of the repair would be slow
            yield repaired(programme, estimate.basis())


def optimum_of(programme: Programme, guess: Callable[[Programme], guessing.Guess]) -> Optimum:
    """Solve a programme without its own last test, which the test on the matrix makes needless."""
    announce("Guessing in floating point")
    if not guessing.needs_guess(programme):
        return Simplex(programme, []).solve()
    return repaired(programme, guess(programme).basis())


def repaired(programme: Programme, basis: list[int]) -> Optimum:
    """Return the optimum that is reached from a guessed basis."""
    if not guessing.has_highs():
        return Simplex(programme, basis).solve()
    from exactgames.lp.sparse.refining import refined

    return refined(programme, basis).solve()


def is_even(rows: Departures) -> bool:
    """Tell whether nearly all the departures are equal. Varied ones give long fractions, which lifting finds sooner."""
    counts = Counter(chain.from_iterable(map(dict.values, rows)))
    return max(counts.values()) >= EVEN_SHARE * counts.total()


def is_narrow(rows: Departures, width: int) -> bool:
    """Tell whether a breadth-first search, from each row to those that share a column with it, has only small levels.

    In that order the matrix is a band, outside which elimination fills nothing in (Cuthill and McKee 1969, "Reducing
    the bandwidth of sparse symmetric matrices").

    >>> is_narrow([{i: 1, i + 1: 1} for i in range(50)], 51), is_narrow([{0: 1, i + 1: 1} for i in range(50)], 51)
    (True, False)
    """
    holders: list[list[int]] = [[] for _ in range(width)]
    for i, row in enumerate(rows):
        for j in row:
            holders[j].append(i)
    unseen = set(range(len(rows)))
    while unseen:
        level = {unseen.pop()}
        while level:
            columns = set[int]().union(*(rows[i] for i in level))
            level = set[int]().union(*(holders[j] for j in columns)) & unseen
            if len(level) > NARROW_SHARE * len(rows):
                return False
            unseen -= level
    return True


def programme_for(rows: Departures, width: int) -> Programme:
    """Return a programme whose first variables are proportional to y, and whose first multipliers to x."""
    entries = {entry for row in rows for entry in row.values()}
    scale = max(map(abs, entries), default=1)
    shared = {entry: fmpq(entry, scale) for entry in entries}
    scaled = [{j: shared[entry] for j, entry in row.items()} for row in rows]
    one, zero = fmpq(1), fmpq(0)
    # Where the sign of v is evident, taking y / |v| as the variables saves the one dense row and the one dense column.
    if min(entries, default=0) > 0 and len({j for row in rows for j in row}) == width:
        return Programme([one] * width, scaled, [one] * len(rows))
    if max(entries, default=0) < 0 and all(rows):
        return Programme([-one] * width, scaled, [-one] * len(rows))
    less_value = {width: -one}
    return Programme(
        objective=[zero] * width + [-one],
        rows=[*(row | less_value for row in scaled), dict.fromkeys(range(width), one)],
        bounds=[zero] * len(rows) + [one],
        equations=frozenset([len(rows)]),
        free=frozenset([width]),
    )
