"""Rational numbers of any length, to and from text, in pieces that are below Python's limit on digits."""

import re
from fractions import Fraction

PIECE = 600
RATIONAL = re.compile(r"(-?)([0-9]+)(?:/([0-9]+))?")


def parse(text: str) -> int | Fraction | None:
    """The number that text such as "-12" or "5/6" stands for, or None if it is anything else."""
    match = RATIONAL.fullmatch(text)
    if not match:
        return None
    sign, above, below = match.groups()
    numerator = -from_digits(above) if sign else from_digits(above)
    if below is None:
        return numerator
    denominator = from_digits(below)
    return Fraction(numerator, denominator) if denominator else None


def from_digits(digits: str) -> int:
    if len(digits) <= PIECE:
        return int(digits)
    half = len(digits) // 2
    return int(from_digits(digits[:-half]) * 10**half + from_digits(digits[-half:]))


def to_digits(number: int) -> str:
    if number.bit_length() <= 3 * PIECE:
        return str(number)
    half = number.bit_length() * 3 // 20
    high, low = divmod(number, 10**half)
    return to_digits(high) + to_digits(low).zfill(half)


def show(number: int | Fraction) -> str:
    below = "" if number.denominator == 1 else "/" + to_digits(number.denominator)
    return "-" * (number < 0) + to_digits(abs(number.numerator)) + below


def abridge(number: int | Fraction) -> str:
    """A number for a message, with the middle of a long numerator or denominator left out."""
    return "/".join(part if len(part) <= 50 else f"{part[:20]}...{part[-20:]}" for part in show(number).split("/"))
