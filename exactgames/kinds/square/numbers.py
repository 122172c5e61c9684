"""The exact numbers and polynomials of a solution on two intervals, and how a certificate states them.

A number here is a rational of FLINT, or a `Residue` of the one field that a solution uses. A polynomial is the tuple of
its coefficients, with the constant term first.
"""

from collections.abc import Iterable, Sequence
from itertools import count

from flint import fmpq, fmpq_poly

from exactgames.aliases import Json, Scalar
from exactgames.exact.algebraic import Algebraic
from exactgames.exact.rationals import signum
from exactgames.exact.residues import Residue

Coefficients = tuple[Scalar, ...]


def sign(number: Scalar) -> int:
    return number.sign() if isinstance(number, Residue) else signum(number)


def plain(number: Scalar) -> Scalar:
    """Return a number as a rational if it is one."""
    if isinstance(number, Residue):
        return number if number.polynomial.degree() > 0 else number.polynomial[0]
    return fmpq(number)


def divided(above: Scalar, below: Scalar) -> Scalar:
    """Return the quotient of two numbers, either of which may be rational."""
    return plain((below * 0 + above) / below)


def nearly(number: Scalar, bits: int = 80) -> fmpq:
    """Return a rational number within 2^-bits of a number, and within that share of it."""
    if not isinstance(number := plain(number), Residue):
        return fmpq(number)
    ends = number.root.enclosures(number.polynomial)
    return next(low for low, high in ends if (high - low) * 2**bits < min(abs(low), abs(high), fmpq(1)))


def value_at(polynomial: Sequence[Scalar], point: Scalar) -> Scalar:
    """Return a polynomial's value, by Horner's rule."""
    total = point * 0
    for coefficient in reversed(polynomial):
        total = total * point + coefficient
    return total


def long_division(above: Sequence[Scalar], below: Sequence[Scalar]) -> tuple[list[Scalar], list[Scalar]]:
    """Divide by a monic polynomial, and return the quotient and the remainder.

    >>> long_division([3, 0, 1], [1, 1])
    ([-1, 1], [4])
    """
    rest, quotient, degree = list(above), list[Scalar](), len(below) - 1
    while len(rest) > degree:
        quotient.append(top := rest.pop())
        for k in range(degree):
            rest[k - degree] -= top * below[k]
    return quotient[::-1], rest


def coordinates(polynomial: Sequence[Scalar]) -> list[fmpq_poly]:
    """Return the rational polynomials that, times 1, θ, θ² and so on, add up to a polynomial."""
    rows = [each.polynomial if isinstance(each, Residue) else fmpq_poly([each]) for each in polynomial]
    return [fmpq_poly([row[k] for row in rows]) for k in range(max(map(len, rows), default=0))]


def combination(factors: Sequence[Scalar], polynomials: Sequence[fmpq_poly]) -> Coefficients:
    """Return the sum of some rational polynomials, each times a number."""
    pairs = [(factor, each) for factor, each in zip(factors, polynomials, strict=True) if sign(factor)]
    length = max((len(each) for _, each in pairs), default=0)
    return tuple(plain(sum(factor * each[k] for factor, each in pairs)) for k in range(length))


def written(number: Scalar) -> Json | str | list[str]:
    """Return a number as a certificate states it."""
    number = plain(number)
    return list(map(str, number.polynomial.coeffs())) if isinstance(number, Residue) else str(number)


def root_among(numbers: Iterable[Scalar]) -> Algebraic | None:
    """Return the root that generates the field of some numbers, or None if all are rational."""
    return next((number.root for number in map(plain, numbers) if isinstance(number, Residue)), None)


def root_evidence(root: Algebraic) -> Json:
    """Return a root's polynomial, and a short interval around it in which that polynomial is plainly monotonic."""
    slope = fmpq_poly(root.polynomial).derivative()
    bend = fmpq_poly([abs(coefficient) for coefficient in slope.derivative().coeffs()])
    for places in count(10, 10):
        floors = (((low * 10**places).floor(), (high * 10**places).floor()) for low, high in root.intervals())
        low = fmpq(next(first for first, last in floors if first == last), 10**places)
        high = low + fmpq(1, 10**places)
        if abs(slope(low)) > (high - low) * bend(max(-low, high)):
            break
    return {"polynomial": list(map(str, root.polynomial.coeffs())), "interval": [str(low), str(high)]}
