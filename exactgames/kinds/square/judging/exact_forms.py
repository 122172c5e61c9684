"""Writes a typed distribution as the exact mixture that the checker's test takes, with the integrals that it needs."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from flint import fmpq

from exactgames.aliases import Scalar
from exactgames.answers.distributions import Distribution, Stretch
from exactgames.answers.real_terms import Term
from exactgames.checker.cells import Poly
from exactgames.exact.conversions import as_fmpq
from exactgames.exact.formulas import is_rational
from exactgames.kinds.square.judging.fields import Field, NoExactForm
from exactgames.kinds.square.mixtures import Atom, Density, Mixture
from exactgames.kinds.square.numbers import Coefficients, divided, long_division, plain, sign

MOST_LENGTH = 60  # of a polynomial in a density
HALF: Scalar = fmpq(1, 2)
UNIT, X = Poly([1]), Poly([0, 1])


def coefficients(polynomial: Poly) -> Coefficients:
    return tuple(map(plain, polynomial.coefficients))


def lead(polynomial: Poly) -> Scalar:
    return plain(polynomial.coefficients[-1])


def monic(polynomial: Poly) -> Poly:
    return Poly(divided(each, lead(polynomial)) for each in coefficients(polynomial))


def monomial(degree: int) -> Poly:
    return Poly([0] * degree + [1])


def quotient_and_rest(above: Poly, below: Poly) -> tuple[Poly, Poly]:
    """Divide by a monic polynomial."""
    quotient, rest = long_division(coefficients(above), coefficients(below))
    return Poly(quotient), Poly(rest)


class Form(NamedTuple):
    """The function `above` over `below`, times the square root of `radicand`. `below` is monic."""

    above: Poly
    below: Poly = UNIT
    radicand: Poly = UNIT

    @property
    def number(self) -> Scalar | None:
        """The function's value if it is constant."""
        is_constant = len(self.above.coefficients) <= 1 and self.below == self.radicand == UNIT
        return plain(self.above.at(0)) if is_constant else None


class Integral(NamedTuple):
    """The integral of a `weight` times a density is `above`, over that density's `below` and times its root."""

    weight: Poly
    above: Poly


class Forms:
    """Works out terms exactly in a `field`, or raises `NoExactForm`."""

    def __init__(self, field: Field) -> None:
        self.field = field

    def reduced(self, above: Poly, below: Poly, radicand: Poly) -> Form:
        if not below or max(len(each.coefficients) for each in (above, below, radicand)) > MOST_LENGTH:
            raise NoExactForm
        common, rest = monic(below), above
        while rest and common != UNIT:
            self.field.tick()
            common, rest = monic(rest), quotient_and_rest(common, monic(rest))[1]
        above, below = (quotient_and_rest(each, common)[0] for each in (above, below))
        return Form(above * divided(fmpq(1), lead(below)), monic(below), radicand if above else UNIT)

    def plus(self, one: Form, other: Form) -> Form:
        if not one.above or not other.above:
            return one if one.above else other
        if one.radicand != other.radicand:
            raise NoExactForm
        return self.reduced(one.above * other.below + other.above * one.below, one.below * other.below, one.radicand)

    def times(self, one: Form, other: Form) -> Form:
        self.field.tick()
        above, below = one.above * other.above, one.below * other.below
        if one.radicand == other.radicand:
            return self.reduced(above * one.radicand, below, UNIT)
        return self.reduced(above, below, one.radicand * other.radicand)

    def root(self, base: Form, degree: int) -> Form:
        if (number := base.number) is not None:
            return Form(Poly([self.field.root_of(number, degree)]))
        if degree > 2 or not base.below == base.radicand == UNIT:
            raise NoExactForm
        return Form(UNIT, UNIT, base.above)

    def of(self, term: Term) -> Form:
        kind, detail, operands = term
        if kind in ("number", "decimal"):
            value = detail.value if kind == "decimal" else detail
            return Form(Poly([self.field.of(as_fmpq(value) if is_rational(value) else value)]))
        if kind == "pick":
            return Form(X)
        if kind in ("sum", "product"):
            return reduce(self.plus if kind == "sum" else self.times, map(self.of, operands))
        if kind == "integral":
            return Form(Poly([self.density(Stretch(operands[1], operands[2], operands[0]), 0).mass]))
        if kind != "power":
            raise NoExactForm
        base = self.of(operands[0]) if detail.denominator == 1 else self.root(self.of(operands[0]), detail.denominator)
        if detail < 0:
            base = self.reduced(base.below, base.above * base.radicand, base.radicand)
        return reduce(self.times, [base] * abs(detail.numerator), Form(UNIT))

    def number(self, term: Term) -> Scalar:
        if (found := self.of(term).number) is None:
            raise NoExactForm
        return found

    def integrals(self, form: Form, degree: int) -> Iterator[Integral]:
        """Yield an integral of a density times a monic weight, for each degree up to the given one that has any.

        Such an integral has no pole that the density lacks. So this eliminates leading terms among the derivatives of
        x^k/below times the root, and the density times x^k.
        """
        above, below, radicand = form
        pivots: dict[int, tuple[Poly, Poly, Poly]] = {}

        def left_of(rest: Poly, weight: Poly, top: Poly) -> Integral | None:
            while (key := len(rest.coefficients)) in pivots:
                self.field.tick()
                factor = lead(rest)
                rest, weight, top = (a - b * factor for a, b in zip((rest, weight, top), pivots[key], strict=True))
            if not rest:
                return Integral(weight, top)
            scale = divided(fmpq(1), lead(rest))
            pivots[key] = rest * scale, weight * scale, top * scale
            return None

        for k in range(max(len(above.coefficients) + degree, len(below.coefficients)) + 1):
            top = monomial(k)
            outer = top.derivative() * below - top * below.derivative()
            left_of((outer * radicand + top * below * radicand.derivative() * HALF) * -1, Poly(), top)
        for weight in map(monomial, range(degree + 1)):
            yield from filter(None, [left_of(weight * above * below * radicand, weight, Poly())])

    def density(self, stretch: Stretch, degree: int) -> Density:
        """Return a density with its integrals against the weights up to some degree."""
        form, ends = self.of(stretch.density), [self.number(end) for end in stretch[:2]]
        found = list(self.integrals(form, 0 if form.below == form.radicand == UNIT else degree))
        if not found or found[0].weight != UNIT or not all(sign(form.below.at(end)) for end in ends):
            raise NoExactForm
        roots = tuple(self.field.root_of(form.radicand.at(end), 2) for end in ends)
        moments = tuple((coefficients(weight), coefficients(above)) for weight, above in found[1:])
        parts = map(coefficients, (found[0].above, form.below, form.radicand))
        return Density(*ends, *parts, roots, moments)  # type: ignore[call-arg]

    def mixture(self, found: Distribution, degree: int) -> Mixture:
        """Return a distribution for a payoff of some degree in the player's own pick."""
        atoms = [Atom(self.number(each.place), self.number(each.probability), each.side) for each in found.masses]
        densities = [self.density(each, degree) for each in found.stretches if self.of(each.density).above]
        return Mixture.of(atoms, densities)
