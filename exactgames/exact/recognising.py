"""Guesses exact facts from a close approximation. Tolerances decide here, so each guess still needs a proof."""

from collections.abc import Iterable, Sequence

import numpy as np
from flint import fmpq

from exactgames.exact.conversions import as_fmpq, as_fraction
from exactgames.exact.floats import as_double
from exactgames.exact.multivariate import Polynomial, distinct, value_at
from exactgames.exact.newton import RANK_TOLERANCE, Point


def recognised(number: fmpq, tolerance: fmpq, largest_denominator: int) -> fmpq | None:
    """The fraction that the number seems to be.

    >>> recognised(fmpq(33333, 10**5), fmpq(1, 10**4), 10), recognised(fmpq(31416, 10**5), fmpq(1, 10**4), 10)
    (1/3, None)
    """
    near = as_fmpq(as_fraction(number).limit_denominator(largest_denominator))
    return near if abs(near - number) < tolerance else None


def is_small(polynomial: Polynomial, point: Point, tolerance: fmpq) -> bool:
    """Whether it seems to be 0 at the point, measured against its largest coefficient."""
    return abs(value_at(polynomial, point)) <= tolerance * max(map(abs, polynomial.coeffs()), default=0)


def independent(equations: Iterable[Polynomial], point: Point, names: Sequence[str]) -> list[Polynomial]:
    """The simplest of the equations whose gradients in these variables seem independent at the point."""
    chosen, rows = [], list[list[float]]()
    for equation in sorted(distinct(equations), key=lambda each: (each.total_degree(), len(each))):
        gradient = [value_at(equation.derivative(name), point) for name in names]
        if size := max(map(abs, gradient), default=0):
            row = [as_double(slope / size) for slope in gradient]
            if np.linalg.matrix_rank(np.array([*rows, row]), tol=RANK_TOLERANCE) > len(rows):
                chosen.append(equation)
                rows.append(row)
    return chosen
