"""Finds an interval around each real root of an irreducible polynomial.

FLINT stalls for minutes on roots that lie close together, as those of (x − 10^400)² − 2 do. Such roots need long
coefficients. So a polynomial with long coefficients is bisected instead, with Descartes's rule of signs (Collins and
Akritas 1976). On random polynomials of degree 32 to 128, that took at most twice as long as FLINT.
"""

from itertools import pairwise
from typing import Any

from flint import arb, fmpq, fmpq_poly, fmpz, fmpz_poly

from exactgames.exact.conversions import dyadic
from exactgames.exact.precision import precision

Interval = tuple[fmpq, fmpq]

LONG_BITS, MOST_DEGREE = 500, 128
BITS = 53  # to which a root is known at first


def isolated(polynomial: fmpz_poly) -> list[Interval]:
    """Return, in increasing order, a narrow interval around each real root of an irreducible polynomial.

    Its degree must be at least 2, so that no root is rational.

    >>> [round(float(low), 6) for low, _ in isolated(fmpz_poly([-2, 0, 1]))]
    [-1.414214, 1.414214]
    """
    if polynomial.height_bits() > LONG_BITS and polynomial.degree() <= MOST_DEGREE:
        below = [(-high, -low) for low, high in positive_roots(polynomial(fmpz_poly([0, -1])))]
        return sorted(below + positive_roots(polynomial))
    # FLINT's enclosures are rigorous and disjoint, and a real root's has an imaginary part of exactly 0.
    with precision(BITS):
        enclosures: list[Any] = polynomial.complex_roots()
    return sorted(ends_of(root.real) for root, _ in enclosures if root.imag.is_zero())


def positive_roots(polynomial: fmpz_poly) -> list[Interval]:
    """Return a narrow interval for each positive root, by splitting until Descartes's rule counts no root or one."""
    found, waiting = [], [(1 / root_bound(polynomial.coeffs()[::-1]), root_bound(polynomial.coeffs()))]
    rational = fmpq_poly(polynomial)
    while waiting:
        low, high = waiting.pop()
        scaled = rational(fmpq_poly([low, high - low])).numer()
        signs = [each > 0 for each in fmpz_poly(scaled.coeffs()[::-1])(fmpz_poly([1, 1])).coeffs() if each]
        changes = sum(a != b for a, b in pairwise(signs))
        if changes == 1:
            found.append(narrowed(polynomial, low, high))
        elif changes:
            middle = between(low, high)
            waiting += [(low, middle), (middle, high)]
    return found


def root_bound(coefficients: list[fmpz]) -> fmpq:
    """Return a power of 2 that is larger than every root, by Fujiwara's bound. The leading coefficient comes last."""
    leading, *rest = (each.bit_length() for each in reversed(coefficients))
    return fmpq(2) ** (2 + max((bits - leading) // k for k, bits in enumerate(rest, 1)))


def narrowed(polynomial: fmpz_poly, low: fmpq, high: fmpq) -> Interval:
    """Split an interval around one positive root until its ends agree in their first bits."""
    is_rising = polynomial(low) < 0
    while (high - low) * 2**BITS > low:
        middle = between(low, high)
        low, high = (middle, high) if (polynomial(middle) < 0) == is_rising else (low, middle)
    return low, high


def between(low: fmpq, high: fmpq) -> fmpq:
    """Return the mean of two positive numbers. If they are far apart, return about their geometric mean."""
    doublings = (high / low).floor().bit_length()
    return low * fmpq(2) ** (doublings // 2) if doublings > 2 else (low + high) / 2


def ends_of(ball: arb) -> Interval:
    """Return the lower and the upper end of a ball as exact rationals."""
    middle, radius = dyadic(ball.mid()), dyadic(ball.rad())
    return middle - radius, middle + radius
