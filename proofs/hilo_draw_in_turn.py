"""Theorem (Sakaguchi and Mazalov's Theorem 4, for A = 0 and all B > 0).

Let b1 be the one root in (0, 1) of b1^2 (B b1^3 + 2 b1 - B) = 1/2, and b0 = B(1 - b1^3)/3. If I moves first in Hi-Lo
draw poker, the value is -b0(b1 - b0). II must bet above b1 after a bet, and above b0 after a pass. I must pass below b0
and bet above b1. In between he may bet with any probability alpha whose integral is m = b1 - 2 b0.
"""

import sympy

import exactgames as eg
from exactgames import catalog
from proofs._hands import B, HiLo, prove_family
from proofs._table import Source, Standing, rows
from proofs._tools import claim, pieces_of, say

ROWS = [
    *rows(
        Source.HI_LO,
        "Theorem 4",
        (
            Standing.GENERAL,
            "For A = 0 < B, equation (4.13) has one root, and the stated strategies are all the optima of draw "
            "poker in turn. The stated bluff is among them. The value is -b0(b1 - b0), which is negative.",
        ),
    ),
    *rows(
        Source.HI_LO,
        "Example 2",
        (
            Standing.CORRECTED,
            "In turn, with B = 3/2, the equation for b1 and all four decimals are right. "
            "Our copy has sqrt(2) for the factor 1/2 in b0.",
        ),
    ),
]


def prove() -> None:
    b1, size, odds = sympy.Symbol("b1"), sympy.Dummy(positive=True), sympy.Dummy(positive=True)
    quintic, b0 = b1**2 * (B * b1**3 + 2 * b1 - B) - sympy.Rational(1, 2), B * (1 - b1**3) / 3
    (stake,) = sympy.solve(quintic, B)
    stakes = {B: size, b1: 1 / (1 + odds)}
    claim(
        sympy.factor(stake.diff(b1).subs(stakes)).is_positive
        and (sympy.limit(stake, b1, 0, "+"), sympy.limit(stake, b1, 1, "-")) == (-sympy.oo, sympy.oo),
        f"B = {stake} rises from -oo to oo on (0, 1), so each B has one root there.",
    )
    mass = (1 - b1**3) / (3 * b1**2)
    claim(sympy.cancel((b1 - 2 * b0 - mass).subs(B, stake)) == 0, f"At that root, m = b1 - 2 b0 = {mass}.")
    value = prove_family(HiLo(catalog.hilo_draw(0)), b0, b1, (b0, mass), stakes, {B: stake})
    claim(sympy.cancel((value + b0 * (b1 - b0)).subs(B, stake)) == 0, "Integrating I's best payoffs gives the value.")
    say("It is negative, since 0 < b0 < b1. One member of the family bets from b0 to b1 - b0, and passes up to b1.")
    (phase,) = pieces_of(eg.solve(catalog.hilo_draw_sequential(0)))
    claim(sympy.cancel(phase.equations[0].lhs / quintic).is_number, f"The solver derives {phase.equations[0].lhs} = 0.")

    example = {B: sympy.Rational(3, 2)}
    equation, low, high = quintic.subs(example), sympy.Rational("0.78730"), sympy.Rational("0.78731")
    claim(
        sympy.expand(2 * equation - b1**2 * (3 * b1**3 + 4 * b1 - 3) + 1) == 0
        and equation.subs(b1, low) < 0 < equation.subs(b1, high),
        "In Example 2, B = 3/2. Then b1^2 (3 b1^3 + 4 b1 - 3) = 1, and b1 lies between 0.78730 and 0.78731.",
    )
    half_unit = sympy.Rational(1, 2000)
    for name, formula, printed in ("b0", b0, "0.256"), ("m", b1 - 2 * b0, "0.275"), ("V", -b0 * (b1 - b0), "-0.136"):
        error = sympy.Poly(formula.subs(example) - sympy.Rational(printed), b1)
        claim(
            abs(error.eval(low)) < half_unit and (error**2 - half_unit**2).count_roots(low, high) == 0,
            f"Throughout that interval, {name} rounds to {printed}.",
        )
