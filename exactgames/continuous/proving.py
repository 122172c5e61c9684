"""Makes a sketch exact, and proves it optimal.

Numbers that look rational are taken to be so. The others are the root of the equations that vanish at the sketch. The
strategies are then optimal if the Bernstein coefficients of every surplus show that it is nowhere negative.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from flint import fmpq

from exactgames.continuous.betting import Profile
from exactgames.continuous.sketch import Sketch
from exactgames.continuous.system import System
from exactgames.exact.algebraic import as_fraction
from exactgames.exact.multivariate import (
    Polynomial,
    as_fmpq,
    bernstein,
    constant_of,
    distinct,
    factors,
    is_never_negative,
    names_in,
    variable,
)
from exactgames.exact.newton import Point
from exactgames.exact.systems import NotIsolated, Root

HALVINGS = 40
CLOSE = fmpq(1, 10**45)
DENOMINATOR = 10**18

Sign = Callable[[Polynomial], int | None]


class Equilibrium(NamedTuple):
    profile: Profile
    root: Root


def proved(system: System, sketch: Sketch) -> Equilibrium | None:
    point, names = system.point_of(sketch), system.public_names()
    known = {name: number for name, guess in point.items() if (number := recognised(guess, CLOSE)) is not None}
    guess = {names[name]: number for name, number in point.items() if name not in known}
    context = system.betting.context_with(sorted(guess))
    meanings = {
        name: context.constant(known[name]) if name in known else variable(context, names[name]) for name in point
    }
    profile = system.profile.substituted(meanings, context)
    try:
        root = Root(
            sorted(guess), independent(list(vanishing(profile, guess)), guess), [guess[name] for name in sorted(guess)]
        )
    except NotIsolated:
        return None
    sign = partial(root.sign, eliminates=False)
    profile = with_touches(profile, sign)
    return Equilibrium(profile, root) if is_well_formed(profile, sign) and is_saddle(profile, sign) else None


def recognised(number: fmpq, tolerance: fmpq, denominator: int = DENOMINATOR) -> fmpq | None:
    near = as_fmpq(as_fraction(number).limit_denominator(denominator))
    return near if abs(near - number) < tolerance else None


def coefficients_of(profile: Profile) -> Iterator[list[Polynomial]]:
    return (bernstein(amount, "z", *profile.cells[cell]) for _, cell, _, amount in profile.surpluses)


def vanishing(profile: Profile, point: Point) -> Iterator[Polynomial]:
    """The irreducible factors of Bernstein coefficients that seem to be 0 at the point."""
    for coefficient in distinct(each for coefficients in coefficients_of(profile) for each in coefficients):
        if not coefficient.is_constant() and is_small(coefficient, point):
            yield from (factor for factor, _ in factors(coefficient) if is_small(factor, point))


def value_at(polynomial: Polynomial, point: Mapping[str, fmpq]) -> fmpq:
    return polynomial(*(point.get(name, fmpq(0)) for name in polynomial.context().names()))


def is_small(polynomial: Polynomial, point: Point, tolerance: fmpq = CLOSE) -> bool:
    return abs(value_at(polynomial, point)) <= tolerance * max(map(abs, polynomial.coeffs()), default=0)


def independent(equations: Sequence[Polynomial], point: Point, names: Sequence[str] | None = None) -> list[Polynomial]:
    """The simplest of the equations whose gradients at the point are independent."""
    chosen, rows = [], list[list[float]]()
    for equation in sorted(distinct(equations), key=lambda each: (each.total_degree(), len(each))):
        gradient = [value_at(equation.derivative(name), point) for name in (point if names is None else names)]
        if size := max(map(abs, gradient), default=0):
            row = [float(slope / size) for slope in gradient]
            if np.linalg.matrix_rank(np.array([*rows, row]), tol=1e-11) > len(rows):
                chosen.append(equation)
                rows.append(row)
    return chosen


def with_touches(profile: Profile, sign: Sign) -> Profile:
    """With a grid point wherever a surplus touches 0 at a rational hand, which halving might never isolate."""
    for _, cell, _, amount in profile.surpluses:
        for factor, power in [] if amount.is_zero() else factors(amount):
            if power > 1 and names_in(factor) == ["z"] and factor.total_degree() == 1:
                hand = profile.zero - constant_of(factor) / factor.leading_coefficient()
                if sign(hand - profile.grid[cell]) == 1 == sign(profile.grid[cell + 1] - hand):
                    grid = [*profile.grid[: cell + 1], hand, *profile.grid[cell + 1 :]]
                    behaviours = [[*cells[: cell + 1], *cells[cell:]] for cells in profile.behaviours]
                    return with_touches(Profile(profile.betting, grid, behaviours), sign)
    return profile


def is_well_formed(profile: Profile, sign: Sign) -> bool:
    """Whether the grid rises, and every constant probability that is not plainly 0 is positive."""
    chances = [chance for cells in profile.behaviours for sets in cells for mix in sets for chance in mix]
    return all(sign(high - low) == 1 for low, high in profile.cells) and all(
        chance.is_zero() or sign(chance) == 1 for chance in chances
    )


def is_saddle(profile: Profile, sign: Sign) -> bool | None:
    """Whether each strategy is a best response to the other; None if that was not decided."""
    verdicts = {is_never_negative(coefficients, sign, HALVINGS) for coefficients in coefficients_of(profile)}
    return False if False in verdicts else None if None in verdicts else True
