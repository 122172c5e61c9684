"""Rationals between Python, FLINT and SymPy, each of which has its own type for them."""

from fractions import Fraction
from typing import Any

from flint import fmpq, fmpz


def as_fraction(number: fmpq | int) -> Fraction:
    return Fraction(int(number.numerator), int(number.denominator))


def as_fmpq(number: Any) -> fmpq:
    return fmpq(int(number.numerator), int(number.denominator))


def as_rational(number: Any) -> Any:
    """A Fraction or an fmpq in SymPy."""
    import sympy

    return sympy.Rational(int(number.numerator), int(number.denominator))


def rounded(number: fmpq, bits: int) -> fmpq:
    """The nearest multiple of 2^-bits."""
    # FLINT's own `round` goes through Fraction, which takes quadratic time on long numbers.
    return fmpq(((number.p << bits + 1) + number.q) // (2 * number.q), fmpz(1) << bits)
