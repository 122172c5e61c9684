"""Real algebraic numbers, with exact arithmetic and comparisons that are always decided.

A number is held as its minimal polynomial, its place among that polynomial's real roots, and an isolating interval. Two
numbers are equal exactly if polynomial and place agree, and different ones are ordered by bisecting their intervals
until these are disjoint. A sum or a product is a root of a resultant, and interval arithmetic tells which root (Loos
1982, "Computing in algebraic extensions"). FLINT factors the polynomials.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import total_ordering
from typing import TypeAlias

from flint import arb, fmpq, fmpq_poly, fmpz, fmpz_mpoly_ctx, fmpz_poly

from exactgames import limits
from exactgames.aliases import Scalar
from exactgames.exact.conversions import AnyRational, as_fmpq, as_fraction
from exactgames.exact.digits import decimal_text
from exactgames.exact.isolation import Interval, isolated
from exactgames.exact.precision import precision

Operand: TypeAlias = "Algebraic | AnyRational"  # what an algebraic number can be combined or compared with


@total_ordering
class Algebraic:
    """A real root of an irreducible integer polynomial. Build one with `of` or `real_roots`.

    `polynomial` is the minimal polynomial, and `index` counts its real roots from 0 in increasing order. `interval`
    holds this root and no other.

    >>> two = Algebraic.of(2).root(2)
    >>> (1 + two) * (two - 1) == 1, 1 / two < Fraction(5, 7), (two + Algebraic.of(3).root(2)).polynomial
    (True, True, x^4 + (-10)*x^2 + 1)
    >>> two.decimal(10)
    '1.414213562'
    """

    def __init__(self, polynomial: fmpz_poly, index: int, interval: Interval) -> None:
        self.polynomial, self.index = polynomial, index
        self.interval = interval  # narrowed whenever a comparison needs it

    def __getstate__(self) -> tuple[list[fmpz], int, Interval]:
        return self.polynomial.coeffs(), self.index, self.interval  # FLINT's polynomials cannot be pickled

    def __setstate__(self, state: tuple[list[fmpz], int, Interval]) -> None:
        self.polynomial, self.index, self.interval = fmpz_poly(state[0]), state[1], state[2]

    @classmethod
    def of(cls, number: Operand) -> "Algebraic":
        """Return a rational number as an `Algebraic`. One that is an `Algebraic` already is returned as it is."""
        if isinstance(number, Algebraic):
            return number
        value = as_fmpq(number)
        return cls(fmpz_poly([-value.p, value.q]), 0, (value, value))

    @property
    def rational(self) -> fmpq | None:
        """The number as a fraction, or None if it is irrational."""
        return self.interval[0] if self.polynomial.degree() == 1 else None

    def intervals(self) -> Iterator[Interval]:
        """Yield ever narrower intervals around the number, without end. For a rational each is a single point."""
        halvings = 4
        while True:
            low, high = self.interval
            yield low, high
            if low != high:
                is_rising = self.polynomial(low) < 0
                for _ in range(halvings):
                    middle = (low + high) / 2
                    low, high = (middle, high) if (self.polynomial(middle) < 0) == is_rising else (low, middle)
                self.interval, halvings = (low, high), min(2 * halvings, 256)

    def sign_of(self, polynomial: fmpq_poly) -> int:
        """Return the sign, -1, 0 or 1, of a polynomial's value at this number."""
        # Rigorous balls settle nearly every sign that is not 0.
        with precision(128):
            ball = polynomial.numer()(arb(self.interval[0]).union(arb(self.interval[1])))
        if ball > 0 or ball < 0:
            return 1 if ball > 0 else -1
        rest = polynomial % fmpq_poly(self.polynomial)
        if rest.is_zero():
            return 0
        return next(1 if low > 0 else -1 for low, high in self.enclosures(rest) if low > 0 or high < 0)

    def enclosures(self, polynomial: fmpq_poly) -> Iterator[Interval]:
        """Yield ever narrower intervals around a polynomial's value at this number, by the mean value theorem."""
        steepness = fmpq_poly([abs(coefficient) for coefficient in polynomial.derivative().coeffs()])
        for low, high in self.intervals():
            value, error = polynomial(low), (high - low) * steepness(max(abs(low), abs(high)))
            yield value - error, value + error

    def bounds(self, digits: int) -> tuple[Fraction, Fraction]:
        """Return two rationals that enclose the number and agree when rounded to this many significant digits."""
        ends = ((as_fraction(low), as_fraction(high)) for low, high in self.intervals())
        return next((low, high) for low, high in ends if decimal_text(low, digits) == decimal_text(high, digits))

    def decimal(self, digits: int = 20) -> str:
        """Return the number as a decimal, correctly rounded to this many significant digits."""
        return decimal_text(self.bounds(digits)[0], digits)

    def __float__(self) -> float:
        return float(self.decimal(17))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Algebraic | int | Fraction | fmpq):
            return NotImplemented
        other = Algebraic.of(other)
        return self.index == other.index and self.polynomial == other.polynomial

    def __hash__(self) -> int:
        return hash((str(self.polynomial), self.index) if self.rational is None else as_fraction(self.rational))

    def __lt__(self, other: Operand) -> bool:
        other = Algebraic.of(other)
        if (is_left := self.interval[1] < other.interval[0]) or other.interval[1] < self.interval[0] or self == other:
            return is_left
        pairs = zip(self.intervals(), other.intervals(), strict=True)
        return next(high < start for (low, high), (start, end) in pairs if high < start or end < low)

    def __gt__(self, other: Operand) -> bool:
        return Algebraic.of(other) < self

    def __add__(self, other: Operand) -> "Algebraic":
        return self.combined(Algebraic.of(other), lambda x, y: x + y)

    def __mul__(self, other: Operand) -> "Algebraic":
        return self.combined(Algebraic.of(other), lambda x, y: x * y)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Algebraic":
        return self * -1

    def __sub__(self, other: Operand) -> "Algebraic":
        return self + -Algebraic.of(other)

    def __rsub__(self, other: Operand) -> "Algebraic":
        return Algebraic.of(other) - self

    def __truediv__(self, other: Operand) -> "Algebraic":
        return self * Algebraic.of(other).inverse()

    def __rtruediv__(self, other: Operand) -> "Algebraic":
        return Algebraic.of(other) / self

    __floordiv__ = __truediv__  # so that a tableau can pivot on these numbers

    def __pow__(self, exponent: int) -> "Algebraic":
        if exponent < 0:
            return self.inverse() ** -exponent
        digits = self.polynomial.height_bits() * exponent * 3 // 10
        limits.require_at_most(limits.DIGITS, digits, "digits in a number", "Use a smaller exponent.")
        result = self if exponent else Algebraic.of(1)
        for bit in f"{exponent:b}"[1:]:
            result = result * result * self if bit == "1" else result * result
        return result

    def inverse(self) -> "Algebraic":
        """Return the reciprocal, which is a root of the polynomial with its coefficients reversed."""
        if self == 0:
            raise ZeroDivisionError
        enclosures = ((1 / high, 1 / low) for low, high in self.intervals() if low * high > 0)
        return root_within(fmpz_poly(self.polynomial.coeffs()[::-1]), enclosures)

    def root(self, degree: int) -> "Algebraic":
        """Return the non-negative root of this degree. Raise ValueError if the number is negative."""
        if self < 0:
            raise ValueError("a negative number has no such root")
        require_degree(self.polynomial.degree() * degree)
        # Powers keep the order of non-negative numbers, so the wanted root has the place that this number has.
        place = sum(other > self for other in real_roots(self.polynomial))
        return real_roots(self.polynomial.inflate(degree))[-1 - place]

    def combined(self, other: "Algebraic", operation: Callable[[Scalar, Scalar], Scalar]) -> "Algebraic":
        """Return the sum or the product of two numbers, as `operation` says, from the roots of a resultant."""
        if self.rational is not None and other.rational is not None:
            return Algebraic.of(operation(self.rational, other.rational))
        degree = self.polynomial.degree() * other.polynomial.degree()
        require_degree(degree)
        x, y, z = fmpz_mpoly_ctx.get(("x", "y", "z"), "lex").gens()
        first, second = (sum(c * v**k for k, c in enumerate(n.polynomial.coeffs())) for n, v in ((self, x), (other, y)))
        terms = (z - operation(x, y)).resultant(first, "x").resultant(second, "y").to_dict()
        polynomial = fmpz_poly([terms.get((0, 0, k), 0) for k in range(degree + 1)])
        pairs = zip(self.intervals(), other.intervals(), strict=True)
        corners = ([operation(a, b) for a in ours for b in theirs] for ours, theirs in pairs)
        return root_within(polynomial, ((min(values), max(values)) for values in corners))

    def __repr__(self) -> str:
        return f"<root {self.index + 1} of {self.polynomial}, about {self.decimal(10)}>"


def require_degree(degree: int) -> None:
    """Raise `LimitError` if a defining polynomial of this degree would pass the limit."""
    limits.require_at_most(limits.ALGEBRAIC_DEGREE, degree, "roots of a defining polynomial", "Use fewer roots.")


def real_roots(polynomial: fmpz_poly) -> list[Algebraic]:
    """Return the distinct real roots of a non-zero polynomial, in increasing order."""
    roots = []
    for factor, _ in polynomial.factor()[1]:
        if factor.degree() == 1:
            roots.append(Algebraic.of(fmpq(-factor[0], factor[1])))
        else:
            roots += [Algebraic(factor, index, interval) for index, interval in enumerate(isolated(factor))]
    return sorted(roots)


def root_within(polynomial: fmpz_poly, enclosures: Iterator[Interval]) -> Algebraic:
    """Return the real root of the polynomial on which a shrinking sequence of intervals closes in."""
    candidates = [(root, root.intervals()) for root in real_roots(polynomial)]
    while len(candidates) > 1:
        low, high = next(enclosures)
        candidates = [each for each in candidates if (ends := next(each[1]))[0] <= high and low <= ends[1]]
    return candidates[0][0]
