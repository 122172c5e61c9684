"""Turns the numbers and densities of a mixture into SymPy, and gives letters to numbers that are too long."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction

import sympy
from flint import fmpq, fmpq_poly

from exactgames.aliases import Expr, Scalar
from exactgames.exact.algebraic import Algebraic, real_roots
from exactgames.exact.conversions import as_fraction, as_rational
from exactgames.exact.digits import decimal_bounds, decimal_text, length
from exactgames.exact.formulas import Exact, exact_text
from exactgames.exact.radicals import algebraic_text, minimal_polynomial, short_radicals, to_sympy
from exactgames.exact.residues import Residue
from exactgames.kinds.square.indifference import reduced_rows, slope
from exactgames.kinds.square.mixtures import UNIT, Density
from exactgames.kinds.square.numbers import Coefficients, combination, coordinates, plain, sign
from exactgames.report import Line, Math, line
from exactgames.report.document import STOP, variant
from exactgames.report.formulas import formula
from exactgames.report.numbers import SHORT_DIGITS, decimal, exact

SHORT_FORMULA = 32  # characters
SHORT_POLYNOMIAL = 64
SHOWN_DIGITS = 7
HALF = fmpq(1, 2)

Naming = Callable[[Scalar], Expr]


def algebraic(number: Scalar) -> Algebraic:
    return number.algebraic if isinstance(number, Residue) else Algebraic.of(number)


def are_equal(one: Scalar, other: Scalar) -> bool:
    """Tell whether two numbers are equal, even if they belong to different fields."""
    return algebraic(plain(one)) == algebraic(plain(other))


def public(number: Scalar) -> Exact:
    """Return a number as a `Fraction` if it is rational, and otherwise as a SymPy expression."""
    return to_sympy(number.algebraic) if isinstance(number := plain(number), Residue) else as_fraction(number)


def number_text(number: Scalar) -> str:
    """Return a number as text that SymPy can read."""
    return algebraic_text(number.algebraic) if isinstance(number := plain(number), Residue) else str(number)


def in_sympy(number: Scalar) -> Expr:
    return to_sympy(algebraic(number))


def rational_math(number: fmpq) -> Math:
    """Return a rational number in full, as a decimal if it was rounded to one."""
    if number.q < 1000 or number.q % 5 or 10 ** number.q.bit_length() % number.q:
        return exact(as_fraction(number))
    places = next(k for k in range(number.q.bit_length() + 1) if 10**k % number.q == 0)
    return decimal(decimal_text(as_fraction(number), len(str(abs((number * 10**places).p)))))


def polynomial_in(polynomial: fmpq_poly, variable: Expr) -> Expr:
    return sympy.Add(*(as_rational(c) * variable**k for k, c in enumerate(polynomial.coeffs())))


def product_formula(powers: Iterable[tuple[fmpq_poly, fmpq | int]], inside: fmpq, variable: Expr) -> tuple[fmpq, Expr]:
    """Return a product of powers of polynomials as a number, and factors that are positive at the point `inside`.

    So a density reads 1/(1 - x)^3, and not -1/(x - 1)^3. Under a root, the polynomial must be positive there.
    """
    numbers, bases = [], []
    for polynomial, exponent in powers:
        content, factors = polynomial.factor()
        for factor, count in factors:
            way = -1 if factor(inside) < 0 else 1
            content *= way**count
            bases.append(polynomial_in(fmpq_poly(factor) * way, variable) ** as_rational(fmpq(exponent) * count))
        numbers.append(as_rational(content) ** as_rational(fmpq(exponent)))
    scale, root = sympy.Mul(*numbers).as_coeff_Mul()
    return fmpq(scale.p, scale.q), sympy.Mul(root, *bases)


def quotient_formula(
    above: Coefficients, below: fmpq_poly, root_power: fmpq, density: Density, variable: Expr, name: Naming
) -> Expr:
    """Return a polynomial over a rational one, times a power of a density's radicand, with few irrational numbers."""
    radicand = fmpq_poly(list(density.radicand))
    rows = [[part[k] for k in reversed(range(len(above)))] for part in coordinates(above)]
    total = sympy.Integer(0)
    for shape in (fmpq_poly(row[::-1]) for row in reduced_rows(rows)):
        factor = above[shape.degree()]
        if density.radicand == UNIT and not shape % below:
            total += sympy.expand(name(factor) * polynomial_in(shape // below, variable))
            continue
        scale, form = product_formula([(shape, 1), (below, -1), (radicand, root_power)], density.middle, variable)
        total += sympy.Mul(name(plain(factor * scale)), form)
    return total


def density_parts(density: Density) -> tuple[Coefficients, fmpq_poly, fmpq_poly]:
    """Return the polynomials p, q and r for which a density is p/(q² √r)."""
    below, radicand = (fmpq_poly(list(map(plain, each))) for each in (density.below, density.radicand))
    slopes = [slope(fmpq_poly([0] * k + [1]), below, radicand) for k in range(len(density.above))]
    return combination(density.above, slopes), below, radicand


def density_formula(density: Density, variable: Expr, name: Naming = in_sympy) -> Expr:
    """Return a density as a formula."""
    above, below, _ = density_parts(density)
    return quotient_formula(above, below**2, -HALF, density, variable, name)


def distribution_formula(density: Density, earlier: Scalar, variable: Expr, name: Naming = in_sympy) -> Expr:
    """Return the mass `earlier` plus the integral of a density from its start."""
    below, constant = fmpq_poly(list(density.below)), plain(earlier - density.integral_at_ends[0])
    if density.radicand != UNIT:
        return name(constant) + quotient_formula(density.above, below, HALF, density, variable, name)
    quotients = [divmod(fmpq_poly([0] * k + [1]), below) for k in range(len(density.above))]
    whole, remainder = (combination(density.above, parts) for parts in zip(*quotients, strict=True))
    whole = (plain(constant + (whole[0] if whole else 0)), *whole[1:])
    rest = quotient_formula(remainder, below, HALF, density, variable, name) if any(map(sign, remainder)) else 0
    return sympy.Add(*(name(c) * variable**k for k, c in enumerate(whole) if sign(c)), rest)


class Legend:
    """Writes numbers for a report. One that is too long gets a letter, which `definitions` then explains.

    Unless the report is `full`, a very long number is only rounded, and `is_abridged` becomes true.
    """

    def __init__(self, taken: Collection[str], full: bool) -> None:
        self.taken, self.full, self.is_abridged = taken, full, False
        self.counts, self.named = Counter[str](), list[tuple[Scalar, Expr]]()
        self.defined = 0
        self.unknown = next(name for name in "tzw" if name not in taken)  # of the polynomials that define numbers

    def short(self, number: Scalar) -> Expr | None:
        """Return a number as a formula, if that is short enough."""
        if not isinstance(number := plain(number), Residue):
            return as_rational(number) if self.full or length(as_fraction(number)) <= 2 * SHORT_DIGITS else None
        found = short_radicals(number.algebraic)
        return found if found is not None and (self.full or len(exact_text(found)) <= SHORT_FORMULA) else None

    def letter(self, number: Scalar, stem: str) -> Expr:
        """Return a number as a short formula, or else as a letter."""
        return self.new_letter(number, stem) if (found := self.short(number)) is None else found

    def new_letter(self, number: Scalar, stem: str = "c") -> Expr:
        """Return a letter for a number, however short it is. A negative factor is minus a letter."""
        if sign(number) < 0 and stem == "c":
            return -self.new_letter(-number, stem)
        if (known := next((name for other, name in self.named if are_equal(other, number)), None)) is not None:
            return known
        self.counts[stem] += 1
        if (name := f"{stem}{self.counts[stem]}") in self.taken:
            return self.new_letter(number, stem)
        self.named.append((number, sympy.Symbol(name)))
        return self.named[-1][1]

    def factor(self, number: Scalar) -> Expr:
        """Return a number that stands in a formula."""
        return self.letter(number, "c")

    def math(self, number: Scalar, stem: str = "a") -> Math:
        """Return a number as it is, or as a letter."""
        is_plain = not isinstance(number := plain(number), Residue) and self.short(number) is not None
        return rational_math(number) if is_plain else formula(self.letter(number, stem))

    def inline(self, number: Scalar, stem: str = "a") -> Line:
        """Return a number that stands in a sentence, where a very long one can simply be rounded."""
        if self.short(number) is None and self.equation(number) is None:
            return line("about ", self.rounded(number))
        return line(self.math(number, stem))

    def equation(self, number: Scalar) -> Math | None:
        """Return the polynomial of which a number is a root, or None if the report is abridged here."""
        if isinstance(number := plain(number), Residue):
            polynomial = number.algebraic.polynomial
            if self.full or len(str(polynomial).replace("*", "")) <= SHORT_POLYNOMIAL:
                return formula(minimal_polynomial(number.algebraic, self.unknown))
        self.is_abridged = not self.full
        return None

    def rounded(self, number: Scalar, digits: int = SHOWN_DIGITS) -> Math:
        return decimal(algebraic(plain(number)).decimal(digits))

    def described(self, number: Scalar, digits: int = SHOWN_DIGITS) -> Line:
        """Return the words for a number that has no short formula."""
        if (equation := self.equation(number)) is None:
            return line("about ", self.rounded(number, digits))
        return line("the root of ", equation, " that is about ", self.rounded(number, self.telling(number, digits)))

    @staticmethod
    def telling(number: Residue, digits: int) -> int:
        """Return enough digits to tell a number from the other roots of its polynomial."""
        others = [root for root in real_roots(number.algebraic.polynomial) if root != number.algebraic]
        while number.algebraic.decimal(digits) in (root.decimal(digits) for root in others):
            digits *= 2
        return digits

    def meanings(self) -> list[Line]:
        """Return a clause for each letter that has been given out since the last call."""
        fresh, self.defined = self.named[self.defined :], len(self.named)
        return [line(formula(name), " is ", self.described(number)) for number, name in fresh]

    def definitions(self) -> list[Line]:
        """Return the new `meanings`, each as a line of its own."""
        return [line(variant("where ", "Here "), each, STOP) for each in self.meanings()]


def enclosure(number: Scalar) -> tuple[Fraction, Fraction]:
    """Return a rational number twice, or two decimals of about 20 digits that enclose any other."""
    if not isinstance(number := plain(number), Residue):
        return as_fraction(number), as_fraction(number)
    ends = (
        [decimal_bounds(as_fraction(end), 20) for end in pair] for pair in number.algebraic.intervals() if all(pair)
    )
    return next(first for first, last in ends if first == last)
