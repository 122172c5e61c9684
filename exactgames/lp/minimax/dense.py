"""The dense pipeline: guess a basis, solve it exactly, check it, and repair it if it is wrong."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from flint import fmpz

from exactgames.exact.floats import Floats
from exactgames.lp.errors import Infeasible, Unbounded
from exactgames.lp.limbs import Integers, integer_array
from exactgames.lp.minimax import pivoting
from exactgames.lp.minimax.bordered import solve_basis
from exactgames.lp.minimax.floating import guess_basis
from exactgames.lp.minimax.problem import Basis, Matrix, Saddle
from exactgames.lp.rounded import OutOfPivots, RoundedTableau
from exactgames.progress import announce

OUTLYING = 10**5  # times the range of the middle three quarters of the entries


def solve_dense(matrix: Matrix) -> Saddle:
    """An exactly checked solution, guided by floating point."""
    entries = integer_array(matrix)
    guess = guess_basis(normalised(entries))
    if saddle := solve_basis(entries, guess):
        return saddle
    tamed = without_outliers(matrix)
    if tamed and (saddle := solve_basis(entries, guess_basis(normalised(integer_array(tamed))))):
        return saddle
    return repair(matrix, guess)


def repair(matrix: Matrix, guess: Basis) -> Saddle:
    """An exactly checked solution from a guess, however wrong."""
    entries = integer_array(matrix)
    for basis in better_bases(matrix, guess):
        if saddle := solve_basis(entries, basis):
            return saddle
    raise AssertionError("exact pivoting ended on a basis that is not optimal")


def normalised(entries: Integers) -> Floats:
    """The matrix shifted and scaled into [-1, 1]. The shift comes before rounding, so that it loses nothing."""
    low, high = int(entries.min()), int(entries.max())
    if high - low >= 2**62:
        entries = entries.astype(object)
    return np.asarray((entries - (low + high) // 2) / ((high - low) // 2 + 1), dtype=np.float64)


def without_outliers(matrix: Matrix) -> Matrix | None:
    """The matrix with its few enormous entries cut down, so that doubles see the others; None if it has none."""
    entries = sorted(entry for row in matrix for entry in row)
    low, high = entries[len(entries) // 8], entries[-1 - len(entries) // 8]
    low, high = low - OUTLYING * (high - low), high + OUTLYING * (high - low)
    if low == high or (low <= entries[0] and entries[-1] <= high):
        return None
    return [[min(max(entry, low), high) for entry in row] for row in matrix]


def better_bases(matrix: Matrix, basis: Basis) -> Iterator[Basis]:
    """Repairs of a basis at doubling precision, and last one that exact pivots have made optimal."""
    width = len(matrix[0])
    spread = max(map(max, matrix)) - min(map(min, matrix)) + 1
    # With `spread` for 1, slacks are measured in units of the entries' range.
    first = pivoting.first_tableau(matrix, spread)
    precision = 2 * spread.bit_length() + 96
    while precision < min(len(matrix), width) * (spread.bit_length() + 4):
        rounded = RoundedTableau(first, precision)
        with suppress(OutOfPivots, Infeasible, Unbounded):
            pivoting.resume(rounded, basis)
        repaired = pivoting.basis_of(rounded.basic, rounded.nonbasic, width)
        if repaired != basis:
            yield (basis := repaired)
        precision *= 2
    announce("Repairing the guess exactly")
    exact = pivoting.first_tableau([list(map(fmpz, row)) for row in matrix], fmpz(1))
    pivoting.resume(exact, basis)
    yield pivoting.basis_of(exact.basic, exact.nonbasic, width)
