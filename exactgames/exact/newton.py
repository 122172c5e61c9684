"""Guesses roots and minima to many digits: values are exact, and only the corrections are in floating point."""

from collections.abc import Callable, Sequence

import numpy as np
from flint import fmpq, fmpq_poly

from exactgames.exact.floats import Floats, as_double, from_double, rough_roots

DIFFERENCE = fmpq(1, 2**70)  # the step of a difference quotient
RANK_TOLERANCE = 1e-11

Point = dict[str, fmpq]
Residuals = Callable[[Point], list[fmpq]]


def linearised(residuals: Residuals, point: Point, names: Sequence[str]) -> tuple[Floats, list[fmpq]]:
    """The Jacobian matrix and the residuals, with each equation scaled so that its largest number is 1."""
    values = residuals(point)
    columns = [residuals(point | {name: point[name] + DIFFERENCE}) for name in names]
    rows = [[(column[k] - value) / DIFFERENCE for column in columns] for k, value in enumerate(values)]
    sizes = [max([abs(value), *map(abs, row)]) or fmpq(1) for value, row in zip(values, rows, strict=True)]
    slopes = np.array([as_double(slope / size) for row, size in zip(rows, sizes, strict=True) for slope in row])
    return slopes.reshape(len(values), len(names)), [value / size for value, size in zip(values, sizes, strict=True)]


def newton_step(residuals: Residuals, point: Point, names: Sequence[str]) -> tuple[Point, fmpq, float]:
    """The shortest step that best solves the linearised equations, the largest residual, and the share of it left."""
    slopes, values = linearised(residuals, point, names)
    error = max(map(abs, values), default=fmpq(0))
    if not error:
        return {}, error, 0.0
    wanted = np.array([as_double(-value / error) for value in values])
    step = np.linalg.pinv(slopes, RANK_TOLERANCE) @ wanted
    unmet = float(np.linalg.norm(slopes @ step - wanted) / np.linalg.norm(wanted))
    return {name: error * from_double(x) for name, x in zip(names, step, strict=True)}, error, unmet


def lowest(polynomial: fmpq_poly) -> tuple[fmpq, fmpq]:
    """About the least value from 0 to 1, and where it is taken."""
    turns = [from_double(root.real) for root in rough_roots(polynomial.derivative()) if 0 < root.real < 1]
    return min((polynomial(share), share) for share in (fmpq(0), fmpq(1), *turns))


def sign_change(polynomial: fmpq_poly, inside: fmpq, outside: fmpq) -> fmpq:
    """How far from `inside` towards `outside` the polynomial stays negative, by bisection."""
    for _ in range(50):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if polynomial(middle) < 0 else (inside, middle)
    return outside


def mobility(residuals: Residuals, point: Point, names: Sequence[str]) -> list[float]:
    """For each unknown, from 0 if the equations fix it to 1 if they do not involve it."""
    slopes, _ = linearised(residuals, point, names)
    return list(1 - np.diag(np.linalg.pinv(slopes, RANK_TOLERANCE) @ slopes))
