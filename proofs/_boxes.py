"""Strict inequalities on a box, proved by halving it, in exact arithmetic."""

from itertools import count
from typing import Any

import sympy
from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

MAX_BOXES = 20_000

Box = dict[Any, tuple[Any, Any]]


def one_is_positive(formulas: list[Any], box: Box) -> bool:
    """Prove that at each point of the closed box, at least one of the rational functions is above 0.

    False means only that no proof was found. The ends of the box are rational, as numbers or as text.
    """
    ring = fmpq_mpoly_ctx.get([f"z{index}" for index in range(len(box))])
    onto_cube = {}
    for symbol, ends in box.items():
        low, high = map(sympy.Rational, ends)
        onto_cube[symbol] = (low + high) / 2 + symbol * (high - low) / 2
    polynomials = []
    for formula in formulas:
        numerator, denominator = sympy.fraction(sympy.together(formula))
        same_sign = sympy.Poly((numerator * denominator).xreplace(onto_cube), *box, domain="QQ")
        polynomials.append(ring.from_dict({powers: fmpq(each.p, each.q) for powers, each in same_sign.terms()}))
    waiting = [(polynomials, 0)]
    for boxes in count():
        if not waiting or boxes == MAX_BOXES:
            break
        polynomials, depth = waiting.pop(0)
        if not any(map(_is_positive_on_cube, polynomials)):
            for side in -1, 1:
                half = list(ring.gens())
                half[depth % len(box)] = (half[depth % len(box)] + side) / 2
                waiting.append(([each.compose(*half) for each in polynomials], depth + 1))
    return not waiting


def _is_positive_on_cube(polynomial: fmpq_mpoly) -> bool:
    """Where each variable is between -1 and 1, no term can be larger than its coefficient."""
    return bool(sum(-abs(each) if any(powers) else each for powers, each in polynomial.to_dict().items()) > 0)
