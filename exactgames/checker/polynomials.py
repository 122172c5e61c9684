"""Polynomials with rational coefficients in several variables, and quotients of them."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from .document import Number
from .outcome import require_within

BITS = 16  # a monomial is one integer, with this many bits for the exponent of each variable
MOST_DEGREE = 4_000
MOST_PRODUCTS = 20_000_000
MOST_BITS = 2_000_000


def exponent(monomial: int, variable: int) -> int:
    return monomial >> BITS * variable & (1 << BITS) - 1


def exponents(monomial: int) -> list[int]:
    return [exponent(monomial, variable) for variable in range(-(-monomial.bit_length() // BITS))]


class Polynomial:
    def __init__(self, terms: Iterable[tuple[int, Number]] = ()) -> None:
        self.terms: dict[int, Number] = {}
        for monomial, coefficient in terms:
            self.terms[monomial] = self.terms.get(monomial, 0) + coefficient
        self.terms = {monomial: c for monomial, c in self.terms.items() if c}

    @classmethod
    def constant(cls, number: Number) -> "Polynomial":
        return cls([(0, number)])

    @classmethod
    def variable(cls, number: int) -> "Polynomial":
        return cls([(1 << BITS * number, 1)])

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial([*self.terms.items(), *other.terms.items()])

    def __neg__(self) -> "Polynomial":
        return self.times(-1)

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return self + -other

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        require_within(MOST_DEGREE, self.degree + other.degree, "for the degree of a polynomial")
        require_within(MOST_BITS, self.bits + other.bits, "bits in a coefficient")
        require_within(MOST_PRODUCTS, len(self.terms) * len(other.terms), "products of terms")
        return Polynomial((m + n, a * b) for m, a in self.terms.items() for n, b in other.terms.items())

    def times(self, factor: Number) -> "Polynomial":
        return Polynomial((monomial, c * factor) for monomial, c in self.terms.items())

    @property
    def degree(self) -> int:
        return max((sum(exponents(monomial)) for monomial in self.terms), default=0)

    @property
    def bits(self) -> int:
        return max((c.numerator.bit_length() + c.denominator.bit_length() for c in self.terms.values()), default=0)

    @property
    def is_constant(self) -> bool:
        return not any(self.terms)

    @property
    def leading(self) -> Fraction:
        return Fraction(self.terms[max(self.terms)] if self.terms else 0)

    def over(self, divisor: "Polynomial") -> "Polynomial | None":
        """The quotient, if the division is exact."""
        rest, quotient, top, degree = self, [], max(divisor.terms), self.degree
        while rest:
            monomial = max(rest.terms)
            if sum(exponents(monomial)) > degree or any(
                exponent(monomial, k) < e for k, e in enumerate(exponents(top))
            ):
                return None
            quotient.append((monomial - top, rest.leading / divisor.leading))
            rest -= Polynomial(quotient[-1:]) * divisor
        return Polynomial(quotient)


ONE = Polynomial.constant(1)


def product(polynomials: Iterable[Polynomial]) -> Polynomial:
    result = ONE
    for polynomial in polynomials:
        result *= polynomial
    return result


class Ratio(NamedTuple):
    """A polynomial over a product of others. Nothing cancels, so it is defined exactly where none of those is 0."""

    above: Polynomial
    below: Counter[Polynomial]

    @classmethod
    def of(cls, number: "Number | Polynomial") -> "Ratio":
        return cls(number if isinstance(number, Polynomial) else Polynomial.constant(number), Counter())

    def plus(self, other: "Ratio") -> "Ratio":
        if self.below == other.below:
            return Ratio(self.above + other.above, self.below)
        common = self.below | other.below
        left, right = (each.above * product((common - each.below).elements()) for each in (self, other))
        return Ratio(left + right, common)

    def negated(self) -> "Ratio":
        return Ratio(-self.above, self.below)

    def minus(self, other: "Ratio") -> "Ratio":
        return self.plus(other.negated())

    def times(self, other: "Ratio") -> "Ratio":
        return Ratio(self.above * other.above, self.below + other.below)

    def inverse(self) -> "Ratio":
        """Of a ratio that is not identically 0."""
        scale = 1 / self.above.leading
        below = Counter([] if self.above.is_constant else [self.above.times(scale)])
        return Ratio(product(self.below.elements()).times(scale), below)


class Formula:
    """A ratio that takes part in ordinary arithmetic, with numbers too."""

    def __init__(self, ratio: Ratio) -> None:
        self.ratio = ratio

    @classmethod
    def of(cls, number: "Formula | Number") -> "Formula":
        return number if isinstance(number, Formula) else cls(Ratio.of(number))

    def __add__(self, other: "Formula | Number") -> "Formula":
        return Formula(self.ratio.plus(Formula.of(other).ratio))

    def __mul__(self, other: "Formula | Number") -> "Formula":
        return Formula(self.ratio.times(Formula.of(other).ratio))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Formula":
        return self * -1

    def __sub__(self, other: "Formula | Number") -> "Formula":
        return self + -other

    def __rsub__(self, other: Number) -> "Formula":
        return -self + other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and not (self - other).ratio.above

    __hash__ = None  # type: ignore[assignment]
