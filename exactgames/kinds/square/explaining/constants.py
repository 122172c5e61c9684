"""Works out what a density of a known shape earns, with letters for its ends and for its constant factor.

The worked solution then gets the equations for those letters from these formulas.
"""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

import sympy
from flint import fmpq, fmpq_poly

from exactgames.aliases import Expr, Scalar
from exactgames.checker import Rejected, square_mixtures
from exactgames.checker.cells import Poly
from exactgames.exact.conversions import as_fraction, as_rational
from exactgames.exact.multivariate import Polynomial, by_powers, constant_of, in_sympy, primitive, univariate
from exactgames.kinds.square.earnings import Ledger
from exactgames.kinds.square.explaining.differential import ZERO, in_plane, rooted_derivative, solves
from exactgames.kinds.square.explaining.payoffs import Split, evaluated, substituted
from exactgames.kinds.square.explaining.writing import shortest
from exactgames.kinds.square.formulas import HALF, density_parts, product_formula
from exactgames.kinds.square.indifference import span_of
from exactgames.kinds.square.mixtures import Claim, Density, Mixture
from exactgames.kinds.square.numbers import Coefficients, coordinates, divided, nearly, plain, sign
from exactgames.kinds.square.pieces import ONE, Y, constant
from exactgames.parametric.ring import Ratio, ratio


class Bracket(NamedTuple):
    """An integral, which is `stop` at the upper end less `start` at the lower, both times the root, and a `rest`."""

    start: Ratio
    stop: Ratio
    rest: fmpq = fmpq(0)


class Profile(NamedTuple):
    """A density, as a `factor` times a `function` times the root of a `radicand`.

    `integral` gives the integral of a polynomial times the function and the root, over the root.
    """

    factor: Scalar
    function: Ratio
    radicand: Polynomial
    integral: Callable[[Polynomial], Ratio]

    def formula(self, function: Ratio, x: Expr) -> Expr:
        """Return a function times the root at some x."""
        power, (above, below) = sympy.Rational(1, 2), function
        while self.radicand != ONE and not below % self.radicand:
            below, power = below / self.radicand, power - 1
        top, bottom, radicand = (in_sympy(each, [x, x]) for each in (above, below, self.radicand))
        return sympy.factor(top / bottom) * radicand**power

    def shape(self, density: Density, x: Expr) -> Expr:
        """Return the function times the root, in factors that are positive where a density lies."""
        above, below, radicand = map(univariate, (*self.function, self.radicand))
        scale, factors = product_formula([(above, 1), (below, -1), (radicand, HALF)], density.middle, x)
        return as_rational(scale) * factors

    def bracket(self, parts: Bracket, ends: Sequence[Expr]) -> Expr:
        total = self.formula(parts.stop, ends[1]) - self.formula(parts.start, ends[0]) + as_rational(parts.rest)
        return shortest(total) if self.radicand == ONE else total


def quotient_of(density: Density) -> tuple[Coefficients, Polynomial]:
    """Return the two polynomials whose quotient, times the root of the radicand, is a density."""
    above, below, radicand = density_parts(density)
    return above, in_plane(below**2 * radicand)


def is_solution(density: Density, equation: Sequence[Polynomial]) -> bool:
    """Tell whether a density solves a differential equation with rational coefficients."""
    (top, bottom), radicand = quotient_of(density), in_plane(fmpq_poly(list(map(plain, density.radicand))))
    return all(solves(equation, ratio(in_plane(each), bottom), radicand) for each in coordinates(top))


def profile_of(ledger: Ledger, side: int, claim: Claim) -> Profile | None:
    """Return the one density of a strategy as a multiple of a function with rational coefficients, if it is one."""
    density, checked = claim.mixture.densities[0], ledger.parts(side, claim)[-1]
    assert isinstance(checked, square_mixtures.Density)
    below, radicand = (fmpq_poly(list(map(plain, each))) for each in (density.below, density.radicand))
    top, bottom = quotient_of(density)
    if len(span_of(parts := coordinates(top))) != 1:
        return None
    index, part = next((k, each) for k, each in enumerate(parts) if each)
    found = ratio(in_plane(part), bottom)
    function, inside = ratio(*map(primitive, found)), nearly(density.start + density.stop) / 2
    function *= constant(sign(evaluated(function, inside)))
    scale = evaluated(function / found, inside)

    def integral(weight: Polynomial) -> Ratio:
        above = checked.antiderivative(Poly(map(as_fraction, univariate(weight).coeffs())))
        own = [*coordinates(ledger.poly(above).coefficients), *[fmpq_poly()] * (index + 1)][index]
        return ratio(in_plane(own) * scale, in_plane(below))

    return Profile(
        divided(top[part.degree()], part.leading_coefficient() * scale), function, in_plane(radicand), integral
    )


def coefficients_of(
    profile: Profile, split: Split, mixture: Mixture, value: Scalar
) -> dict[int | None, tuple[Bracket, list[Ratio]]]:
    """Return what the density and each atom add to each power of y in the earnings, and under None to the probability.

    The result is empty unless the earnings are just the value, for the replies whose curve crosses the density.
    """
    density, columns = mixture.densities[0], (by_powers(piece.above, "y") for piece in split.sides)
    pairs = list(enumerate(zip_longest(*columns, fillvalue=ONE * 0)))
    weights = dict[int | None, Sequence[Polynomial]]([*reversed(pairs), (None, (ONE, ONE))])
    try:
        brackets = {power: Bracket(profile.integral(a), profile.integral(b)) for power, (a, b) in weights.items()}
    except Rejected:
        return {}
    moving = ZERO
    for power, (start, stop, _) in brackets.items():
        moving += substituted(start - stop, "x", split.edge) * Ratio(Y ** (power or 0), ONE)
    if moving.below != ONE or (moving.above and profile.radicand != ONE):
        return {}
    rests, found = dict(enumerate(map(constant_of, by_powers(moving.above, "y")))), {}
    if not set(rests) <= set(brackets):
        return {}
    for power, (start, stop, _) in brackets.items():
        checks = zip((start, stop), weights[power], strict=True)
        if any(
            (rooted_derivative(each, profile.radicand) - profile.function * Ratio(w, ONE)).above for each, w in checks
        ):
            return {}
        rest = fmpq(0) if power is None else rests.get(power, fmpq(0))
        shares = [Ratio(weights[power][sign(atom.place - density.start) > 0], ONE) for atom in mixture.atoms]
        total = evaluated(stop, density.stop) * density.roots[1] - evaluated(start, density.start) * density.roots[0]
        atoms = sum(atom.mass * evaluated(each, atom.place) for atom, each in zip(mixture.atoms, shares, strict=True))
        if sign(profile.factor * (total + rest) + atoms - (1 if power is None else 0 if power else value)):
            return {}
        found[power] = Bracket(start, stop, rest), shares
    return found
