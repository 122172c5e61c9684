"""An isolated solution of polynomial equations, and exact answers about the values of polynomials there.

Krawczyk's test (1969) proves that a box holds exactly one solution. A value's sign is read from ball arithmetic on that
box, and a value is proved 0 by writing its polynomial as a combination of the equations.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement
from math import prod
from typing import Any

from flint import arb, fmpq, fmpq_mat

from exactgames.exact.algebraic import Algebraic, Interval, as_fraction, dyadic, root_within
from exactgames.exact.digits import decimal_text
from exactgames.exact.elimination import Field, annihilator, field_of
from exactgames.exact.multivariate import Polynomial, as_fmpq, constant_of, context_of, factors
from exactgames.exact.precision import precision

FIRST_BITS = 128
ENOUGH_BITS = 1024  # past this, a value that still seems to be 0 is taken to elimination
MOST_MULTIPLES = 600


class NotIsolated(ArithmeticError):
    """The equations have no simple solution near the guess."""


def rounded(number: fmpq, bits: int) -> fmpq:
    return fmpq((number * 2**bits).round(), 2**bits)


class Root:
    """The solution near `guess` of as many equations as unknowns. There may be none of either."""

    def __init__(self, names: Sequence[str], equations: Sequence[Polynomial], guess: Sequence[fmpq]) -> None:
        if len(equations) != len(names):
            raise NotIsolated
        self.names, self.context = tuple(names), context_of(names or ["none"])
        self.equations = [equation.project_to_context(self.context) for equation in equations]
        self.slopes = [[equation.derivative(name) for name in names] for equation in self.equations]
        self.centre = list(guess)
        self.zeros: dict[str, list[Polynomial]] = {}  # the multipliers that proved each polynomial 0
        self.exact: dict[str, Algebraic] = {}
        self.narrow(FIRST_BITS)

    def __reduce__(self) -> tuple[Any, ...]:
        terms = [{tuple(map(int, e)): as_fraction(c) for e, c in each.terms()} for each in self.equations]
        return restored, (self.names, terms, list(map(as_fraction, self.centre)))

    @property
    def box(self) -> list[Interval]:
        """It holds no other solution."""
        return [(x - fmpq(1, 2**self.bits), x + fmpq(1, 2**self.bits)) for x in self.centre]

    def extended(self, name: str, number: Algebraic) -> "Root":
        """With one more coordinate."""
        context = context_of([*self.names, name])
        powers = enumerate(number.polynomial.coeffs())
        equation = sum((c * context.gen(len(self.names)) ** k for k, c in powers), context.constant(0))
        low = next(low for low, high in number.intervals() if high - low < fmpq(1, 4**FIRST_BITS))
        return Root([*self.names, name], [*self.equations, equation], [*self.centre, low])

    def inverse(self) -> fmpq_mat:
        """Nearly the inverse of the Jacobian matrix."""
        size = len(self.names)
        try:
            inverse = fmpq_mat(size, size, [slope(*self.centre) for row in self.slopes for slope in row]).inv()
        except ZeroDivisionError:
            raise NotIsolated from None
        return inverse

    def narrow(self, bits: int) -> None:
        """Shrink the box to the radius 2^-bits."""
        self.bits, radius, size = bits, fmpq(1, 2**bits), len(self.names)
        for _ in range(bits.bit_length() if size else 0):
            step = (self.inverse() * fmpq_mat(size, 1, [each(*self.centre) for each in self.equations])).entries()
            self.centre = [rounded(x - change, bits + 16) for x, change in zip(self.centre, step, strict=True)]
            if max(map(abs, step)) < radius / 256:
                break
        with precision(2 * bits):
            self.balls = [arb(x) + arb(0, radius) for x in self.centre]
            slopes = [[self.ball(slope) for slope in row] for row in self.slopes]
            for i, row in enumerate(self.inverse().tolist() if size else []):
                error = sum((y * each(*self.centre) for y, each in zip(row, self.equations, strict=True)), fmpq(0))
                products = (sum((row[k] * slopes[k][j] for k in range(size)), arb(0)) for j in range(size))
                spread = sum((abs(int(i == j) - entry) for j, entry in enumerate(products)), arb(0))
                if not abs(error) / radius + spread < 1:
                    raise NotIsolated

    def ball(self, polynomial: Polynomial) -> arb:
        with precision(2 * self.bits):
            terms = polynomial.project_to_context(self.context).terms()
            return sum(
                (
                    prod((x ** int(e) for x, e in zip(self.balls, powers, strict=False) if e), start=arb(c))
                    for powers, c in terms
                ),
                arb(0),
            )

    def intervals(self, polynomial: Polynomial) -> Iterator[Interval]:
        """Ever narrower intervals around the polynomial's value, without end."""
        while True:
            ball = self.ball(polynomial)
            with precision(2 * self.bits):
                middle, radius = dyadic(ball.mid()), dyadic(ball.rad())
            yield middle - radius, middle + radius
            self.narrow(2 * self.bits)

    def sign(self, polynomial: Polynomial, eliminates: bool = True) -> int | None:
        """-1, 0 or 1. Unless it `eliminates`, it gives None for what seems 0 and is no combination of the equations."""
        if polynomial.is_constant():
            return int(constant_of(polynomial) > 0) - int(constant_of(polynomial) < 0)
        for attempt, (low, high) in enumerate(self.intervals(polynomial)):
            if low > 0 or high < 0:
                return 1 if low > 0 else -1
            if attempt == 0 and self.proves_zero(polynomial):
                return 0
            if self.bits >= ENOUGH_BITS:
                break
        if not eliminates:
            return None
        if self.field and self.field.element(polynomial.project_to_context(self.context)).is_zero():
            return 0
        return int(self.number(polynomial) > 0) - int(self.number(polynomial) < 0)

    def proves_zero(self, polynomial: Polynomial) -> bool:
        """Whether a factor is found to be a combination of the equations. `zeros` then has its multipliers."""
        for factor, _ in factors(polynomial.project_to_context(self.context)):
            if factor in self.equations or str(factor) in self.zeros:
                return True
            if self.ball(factor).contains(0) and (found := self.multipliers(factor)):
                self.zeros[str(factor)] = found
                return True
        return False

    def multipliers(self, target: Polynomial) -> list[Polynomial] | None:
        """Polynomials of low degree whose products with the equations add up to the target, by linear algebra."""
        one = self.context.constant(1)
        for degree in range(int(target.total_degree()), int(target.total_degree()) + 3):
            multiples = [
                (k, prod(chosen, start=one))
                for k, equation in enumerate(self.equations)
                if degree >= equation.total_degree()
                for chosen in combinations_with_replacement(
                    [one, *self.context.gens()], degree - int(equation.total_degree())
                )
            ]
            if len(multiples) > MOST_MULTIPLES:
                break
            columns = [each.to_dict() for each in (*(self.equations[k] * by for k, by in multiples), target)]
            monomials = sorted(set().union(*columns))
            reduced, rank = fmpq_mat([[column.get(each, 0) for column in columns] for each in monomials]).rref()
            pivots = [(next(k for k, c in enumerate(row) if c), row[-1]) for row in reduced.tolist()[:rank]]
            if pivots[-1][0] < len(multiples):
                found = [one - one] * len(self.equations)
                for place, amount in pivots:
                    found[multiples[place][0]] += amount * multiples[place][1]
                return found
        return None

    @cached_property
    def field(self) -> Field | None:
        return field_of(self, self.names)

    def number(self, polynomial: Polynomial) -> Algebraic:
        """The polynomial's value, with its minimal polynomial."""
        polynomial = polynomial.project_to_context(self.context)
        if polynomial.is_constant():
            return Algebraic.of(constant_of(polynomial))
        if str(polynomial) not in self.exact:
            self.exact[str(polynomial)] = root_within(annihilator(self, polynomial).numer(), self.intervals(polynomial))
        return self.exact[str(polynomial)]

    def decimal(self, polynomial: Polynomial, digits: int) -> str:
        """The polynomial's value, correctly rounded."""
        for low, high in self.intervals(polynomial):
            if (text := decimal_text(as_fraction(low), digits)) == decimal_text(as_fraction(high), digits):
                return text
            if self.bits > 16 * max(digits, FIRST_BITS):  # it may be 0, or exactly between two decimals
                break
        return self.number(polynomial).decimal(digits)


def restored(names: Sequence[str], terms: list[dict[tuple[int, ...], Fraction]], centre: list[Fraction]) -> Root:
    equations = [context_of(names).from_dict({e: as_fmpq(c) for e, c in each.items()}) for each in terms]
    return Root(names, equations, list(map(as_fmpq, centre)))
