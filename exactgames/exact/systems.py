"""Isolates a solution of polynomial equations, and answers exactly what values other polynomials take there.

Newton's method refines a guess, and Krawczyk's test proves that a small box around it holds exactly one solution
(Krawczyk 1969, "Newton-Algorithmen zur Bestimmung von Nullstellen mit Fehlerschranken"). For equations f = 0 and a
matrix Y near the inverse Jacobian, the test shows that x - Y f(x) contracts the box into itself.

The sign of a value is read from FLINT's ball arithmetic on the box (Johansson 2017, "Arb"). A value is proved to be 0
by writing a factor of its polynomial as a combination of the equations, or as a last resort by `elimination`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement
from math import prod
from typing import NamedTuple

from flint import arb, arb_mat, fmpq, fmpq_mat

from exactgames.errors import LimitError
from exactgames.exact.algebraic import Algebraic, root_within
from exactgames.exact.conversions import as_fmpq, as_fraction, dyadic, rounded
from exactgames.exact.digits import decimal_text
from exactgames.exact.elimination import MOST_BITS, Field, annihilator, field_of
from exactgames.exact.isolation import Interval, ends_of
from exactgames.exact.multivariate import Polynomial, constant_of, context_of, factors
from exactgames.exact.precision import precision
from exactgames.exact.rationals import signum

FIRST_BITS = 128
ENOUGH_BITS = 1024  # past this, a value that still seems to be 0 is taken to elimination
MOST_MULTIPLES = 600  # the most unknown coefficients that the search for multipliers takes on


class NotIsolated(ArithmeticError):
    """No simple solution of the equations could be proved to lie near the guess."""


class Box(NamedTuple):
    """The points within 2^-bits of the centre in each coordinate. Build one with `around` or `at`.

    `balls` holds the range of each coordinate, for ball arithmetic.
    """

    centre: Sequence[fmpq]
    bits: int
    balls: Sequence[arb]

    @classmethod
    def around(cls, centre: Sequence[fmpq], bits: int) -> "Box":
        """Return the box of radius 2^-bits around a centre."""
        with precision(2 * bits):
            return cls(centre, bits, [arb(x) + arb(0, fmpq(1, 2**bits)) for x in centre])

    @classmethod
    def at(cls, centre: Sequence[fmpq], bits: int) -> "Box":
        """Return a box whose balls hold only the centre, at the working precision of a box of radius 2^-bits."""
        with precision(2 * bits):
            return cls(centre, bits, list(map(arb, centre)))

    @property
    def radius(self) -> fmpq:
        return fmpq(1, 2**self.bits)

    @property
    def sides(self) -> list[Interval]:
        """The lower and the upper end of each coordinate."""
        return [(x - self.radius, x + self.radius) for x in self.centre]

    def ball(self, polynomial: Polynomial) -> arb:
        """Return a ball that holds every value that the polynomial takes in the box."""
        with precision(2 * self.bits):
            # Powers are multiplied out, since FLINT's power of a ball around 0 is nan.
            terms = (
                prod((x for x, e in zip(self.balls, powers, strict=False) for _ in range(e)), start=arb(c))
                for powers, c in polynomial.terms()
            )
            return sum(terms, arb(0))


class Root:
    """The solution, near `guess`, of as many polynomial equations as unknowns. There may be none of either.

    The constructor raises `NotIsolated` if it cannot prove that there is one. `box` holds this solution and no other,
    and shrinks as questions need. It is only ever replaced by another proved box, in one assignment, so threads can
    share a root.

    >>> x, y = context_of("xy").gens()
    >>> root = Root("xy", [x * x - 2, x * y - 1], [fmpq(7, 5), fmpq(7, 10)])
    >>> root.decimal(y, 5), root.sign(x - 2 * y), root.number(x + y).polynomial
    ('0.70711', 0, 2*x^2 + (-9))
    """

    def __init__(
        self, names: Sequence[str], equations: Sequence[Polynomial], guess: Sequence[fmpq], bits: int = FIRST_BITS
    ) -> None:
        if len(equations) != len(names):
            raise NotIsolated
        self.names, self.context = tuple(names), context_of(names or ["none"])
        self.equations = [equation.project_to_context(self.context) for equation in equations]
        self.slopes = [[equation.derivative(name) for name in names] for equation in self.equations]
        self.zeros: dict[str, list[Polynomial]] = {}  # the multipliers that proved each polynomial 0
        self.exact: dict[str, Algebraic] = {}  # the values found so far, by the text of their polynomials
        self.box = self.isolated(guess, bits)

    def __reduce__(self) -> tuple[Callable[..., "Root"], tuple[object, ...]]:
        terms = [{tuple(map(int, e)): as_fraction(c) for e, c in each.terms()} for each in self.equations]
        return restored, (self.names, terms, list(map(as_fraction, self.box.centre)), self.box.bits)

    def extended(self, name: str, number: Algebraic) -> "Root":
        """Return this solution with one more coordinate, whose value is an algebraic number.

        The new equation is the number's minimal polynomial. The box is narrowed until it leaves out that polynomial's
        other roots, and `LimitError` is raised if they are too close.
        """
        context = context_of([*self.names, name])
        powers = enumerate(number.polynomial.coeffs())
        equation = sum((c * context.gen(len(self.names)) ** k for k, c in powers), context.constant(0))
        bits = FIRST_BITS
        while bits <= MOST_BITS:
            low = next(low for low, high in number.intervals() if high - low < fmpq(1, 4**bits))
            with suppress(NotIsolated):
                return Root([*self.names, name], [*self.equations, equation], [*self.box.centre, low], bits)
            bits *= 2
        raise LimitError("a root is too close to another root of the same polynomial. Use a simpler number.")

    def inverse_at(self, point: Box) -> arb_mat:
        """Return a matrix Y of exact numbers that is close to the inverse of the Jacobian at a point."""
        try:
            with precision(2 * point.bits):
                return arb_mat([[point.ball(slope) for slope in row] for row in self.slopes]).inv().mid()
        except ZeroDivisionError:
            raise NotIsolated from None

    def rational_inverse(self) -> list[list[fmpq]]:
        """Return a rational approximation to the inverse Jacobian at the centre of the box, for Krawczyk's test."""
        box = self.box
        return [list(map(dyadic, row)) for row in self.inverse_at(Box.at(box.centre, box.bits)).tolist()]

    def newton_step(self, point: Box, inverse: arb_mat) -> list[arb]:
        """Return balls around Newton's correction Y f(x), where x is the point and Y is `inverse`."""
        with precision(2 * point.bits):
            return list((inverse * arb_mat([[point.ball(each)] for each in self.equations])).entries())

    def isolated(self, centre: Sequence[fmpq], bits: int) -> Box:
        """Return a box of radius 2^-bits that holds exactly one solution, or raise `NotIsolated`.

        Newton's method finds its centre, starting from the guess `centre`.
        """
        for _ in range(bits.bit_length() if self.names else 0):
            point = Box.at(centre, bits)
            step = [dyadic(change.mid()) for change in self.newton_step(point, self.inverse_at(point))]
            centre = [rounded(x - change, bits + 16) for x, change in zip(centre, step, strict=True)]
            if max(map(abs, step)) < fmpq(1, 2 ** (bits + 8)):
                break
        box = Box.around(centre, bits)
        if self.names and not self.has_one_solution(box):
            raise NotIsolated
        return box

    def has_one_solution(self, box: Box) -> bool:
        """Tell whether Krawczyk's test proves that the box holds exactly one solution.

        It does if x - Y f(x) contracts the box into itself. Any matrix Y that passes will do.
        """
        point = Box.at(box.centre, box.bits)
        step = self.newton_step(point, inverse := self.inverse_at(point))
        with precision(2 * box.bits):
            products = inverse * arb_mat([[box.ball(slope) for slope in row] for row in self.slopes])
            for i, row in enumerate(products.tolist()):
                spread = sum((abs(int(i == j) - entry) for j, entry in enumerate(row)), arb(0))
                if not abs(step[i]) / box.radius + spread < 1:
                    return False
        return True

    def narrow(self, bits: int) -> None:
        """Shrink the box to the radius 2^-bits, unless it is smaller already."""
        box = self.box
        if box.bits < bits:
            self.box = self.isolated(box.centre, bits)

    def ball(self, polynomial: Polynomial) -> arb:
        """Return a ball around the polynomial's value at the solution, from the box as it is now."""
        return self.box.ball(polynomial.project_to_context(self.context))

    def intervals(self, polynomial: Polynomial) -> Iterator[Interval]:
        """Yield ever narrower intervals around the polynomial's value at the solution, without end."""
        polynomial = polynomial.project_to_context(self.context)
        while True:
            box = self.box
            yield ends_of(box.ball(polynomial))
            self.narrow(2 * box.bits)

    def sign(self, polynomial: Polynomial, eliminates: bool = True) -> int | None:
        """Return the sign, -1, 0 or 1, of the polynomial's value at the solution.

        A value that seems to be 0, but is not found to be a combination of the equations, is decided by elimination,
        which can be slow. If `eliminates` is false, the result for such a value is None.
        """
        if polynomial.is_constant():
            return signum(constant_of(polynomial))
        for attempt, (low, high) in enumerate(self.intervals(polynomial)):
            if low > 0 or high < 0:
                return 1 if low > 0 else -1
            if attempt == 0 and self.proves_zero(polynomial):
                return 0
            if self.box.bits >= ENOUGH_BITS:
                break
        if not eliminates:
            return None
        if self.field and self.field.element(polynomial.project_to_context(self.context)).is_zero():
            return 0
        return signum(self.number(polynomial))

    def proves_zero(self, polynomial: Polynomial) -> bool:
        """Tell whether some factor of the polynomial is found to be a combination of the equations.

        The multipliers are then kept in `zeros`, unless the factor is itself one of the equations.
        """
        for factor, _ in factors(polynomial.project_to_context(self.context)):
            if factor in self.equations or str(factor) in self.zeros:
                return True
            if self.ball(factor).contains(0) and (found := self.multipliers(factor)):
                self.zeros[str(factor)] = found
                return True
        return False

    def multipliers(self, target: Polynomial) -> list[Polynomial] | None:
        """Return one polynomial for each equation, such that their products with the equations add up to the target.

        Their coefficients solve a linear system, with products of at most two degrees more than the target. Return None
        if it has no solution or would be too large.
        """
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
        """The number field in which each coordinate is a polynomial in one of them, or None if none is found."""
        return field_of(self, self.names)

    def number(self, polynomial: Polynomial) -> Algebraic:
        """Return the polynomial's value at the solution as an algebraic number, with its minimal polynomial."""
        polynomial = polynomial.project_to_context(self.context)
        if polynomial.is_constant():
            return Algebraic.of(constant_of(polynomial))
        if str(polynomial) not in self.exact:
            self.exact[str(polynomial)] = root_within(annihilator(self, polynomial).numer(), self.intervals(polynomial))
        return self.exact[str(polynomial)]

    def decimal(self, polynomial: Polynomial, digits: int) -> str:
        """Return the polynomial's value at the solution, correctly rounded to this many significant digits."""
        for low, high in self.intervals(polynomial):
            if (text := decimal_text(as_fraction(low), digits)) == decimal_text(as_fraction(high), digits):
                return text
            if self.box.bits > 16 * max(digits, FIRST_BITS):  # it may be 0, or exactly between two decimals
                break
        return self.number(polynomial).decimal(digits)


def restored(
    names: Sequence[str], terms: list[dict[tuple[int, ...], Fraction]], centre: list[Fraction], bits: int
) -> Root:
    """Rebuild a pickled `Root` from the terms of its equations and the centre and precision of its box."""
    equations = [context_of(names).from_dict({e: as_fmpq(c) for e, c in each.items()}) for each in terms]
    return Root(names, equations, list(map(as_fmpq, centre)), bits)
