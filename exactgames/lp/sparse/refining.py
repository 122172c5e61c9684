"""Mends a basis that is wrong by less than doubles can see, with a few runs of HiGHS in the place of many exact pivots.

In a long band the weights can fade by hundreds of powers of two, and a guess in doubles then has hundreds of tiny
faults. Each round moves the origin to the exact point of the basis, and magnifies the programme until the worst fault
has a size of about 1 (Gleixner, Steffy and Wolter 2016, "Iterative refinement for linear programming").
"""

from collections.abc import Iterable

import highspy
import numpy as np
from flint import fmpq

from exactgames.exact.floats import Floats
from exactgames.lp.sparse.highs import METHODS, basis_of, load, new_highs, run
from exactgames.lp.sparse.programme import ONE, ZERO, Programme, Vector
from exactgames.lp.sparse.simplex import Simplex
from exactgames.progress import announce

FEW_FAULTS = 4  # up to here, exact pivots cost less than another round
MOST_ROUNDS = 60
HUGE = fmpq(10**6)  # magnified numbers are cut off here, since HiGHS loses its way among larger ones


def refined(programme: Programme, guess: Iterable[int]) -> Simplex:
    """Return the exact simplex method at a basis that is probably optimal, or nearer to it than the guess."""
    simplex, seen = Simplex(programme, guess), set[frozenset[int]]()
    for rounds in range(MOST_ROUNDS):
        faults = len(simplex.violations()) + len(simplex.improving(simplex.gains))
        if faults <= FEW_FAULTS or (basis := frozenset(simplex.basis.variables)) in seen:
            break
        seen.add(basis)
        announce("Refining the guess", rounds)
        if not (better := corrected_basis(simplex)):
            break
        simplex = Simplex(programme, better)
    return simplex


def corrected_basis(simplex: Simplex) -> list[int]:
    """Return the optimal basis that HiGHS finds for the magnified programme, or an empty list if it finds none."""
    programme, width = simplex.programme, simplex.width
    height, size = len(programme.rows), width + len(programme.rows)
    lower = -magnified(simplex.values, simplex.violations(), size)
    costs = -magnified(simplex.gains, simplex.improving(simplex.gains), size)
    upper = np.full(size, np.inf)
    upper[list(simplex.fixed)] = lower[list(simplex.fixed)]
    lower[list(programme.free)] = -np.inf
    # The slacks have costs now, so they become variables of their own.
    rows = [row | {width + i: ONE} for i, row in enumerate(programme.rows)]
    homogeneous = Programme([ZERO] * size, rows, [ZERO] * height, frozenset(range(height)))
    status, start = highspy.HighsBasisStatus, highspy.HighsBasis()
    start.col_status = [
        status.kBasic if k in simplex.basis.variables else status.kZero if k in programme.free else status.kLower
        for k in range(size)
    ]
    start.row_status = [status.kLower] * height
    for method in METHODS:
        highs = new_highs(method | {"simplex_iteration_limit": 1000 + 5 * size})
        load(highs, homogeneous)
        highs.changeColsBounds(size, np.arange(size, dtype=np.int32), lower, upper)
        highs.changeColsCost(size, np.arange(size, dtype=np.int32), costs)
        highs.setBasis(start)
        run(highs)
        if highs.getModelStatus() == highspy.HighsModelStatus.kOptimal:
            return [k if k < size else k - height for k in basis_of(highs)]
    return []


def magnified(numbers: Vector, faults: list[int], size: int) -> Floats:
    """Return a sparse vector in doubles, divided by the greatest of its faults, or else by its least entry."""
    unit = max((abs(numbers[k]) for k in faults), default=None) or min(map(abs, numbers.values()), default=ONE)
    result = np.zeros(size)
    for k, number in numbers.items():
        result[k] = int((max(-HUGE, min(number / unit, HUGE)) * 2**60).floor()) / 2**60
    return result
