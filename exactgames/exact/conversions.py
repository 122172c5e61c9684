"""Converts rational numbers between Python, FLINT and SymPy, each of which has its own type for them."""

from fractions import Fraction
from numbers import Rational
from typing import NamedTuple, TypeAlias

from flint import arb, fmpq, fmpz

from exactgames.aliases import Expr

AnyRational: TypeAlias = int | Fraction | fmpz | fmpq  # SymPy's rationals, which are untyped, pass as well
LONG_BITS = 500  # from here on, Python's greatest common divisor costs more than avoiding it


@Rational.register
class LowestTerms(NamedTuple):
    """A fraction in lowest terms. `Fraction` copies the terms of any `Rational`, and does not reduce them again."""

    numerator: int
    denominator: int


def as_fraction(number: fmpq | int) -> Fraction:
    above, below = int(number.numerator), int(number.denominator)
    if below.bit_length() < LONG_BITS:
        return Fraction(above, below)
    return Fraction(LowestTerms(above, below))  # type: ignore[call-overload, no-any-return]


def as_fmpq(number: AnyRational) -> fmpq:
    """Return a rational number of Python, FLINT or SymPy as FLINT's `fmpq`."""
    return fmpq(int(number.numerator), int(number.denominator))


def as_rational(number: AnyRational) -> Expr:
    """Return a rational number of Python or FLINT as a SymPy `Rational`."""
    import sympy

    return sympy.Rational(int(number.numerator), int(number.denominator))


def rounded(number: fmpq, bits: int) -> fmpq:
    """Return the multiple of 2^-bits that is nearest to the number."""
    # FLINT's own `round` goes through Fraction, which takes quadratic time on long numbers.
    return fmpq(((number.p << bits + 1) + number.q) // (2 * number.q), fmpz(1) << bits)


def dyadic(number: arb) -> fmpq:
    """Return the rational number that a ball of radius 0 holds."""
    mantissa, exponent = number.man_exp()
    return fmpq(mantissa) * fmpq(2) ** int(exponent)
