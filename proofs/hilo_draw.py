"""Theorem (Sakaguchi and Mazalov's Theorem 3, with its equation (3.5), and their Example 2).

Hi-Lo draw poker is symmetric, and so fair. Let r = A/B.

1. If r >= (sqrt(3) - 1)/2, or if A = B = 0, always betting is optimal.
2. If r^3 + 3(1 + 1/B)r - 1 <= 0, betting above the root b of B b^3 + 3b + 3A - B is optimal.

If B > 0, no other strategy is optimal in these cases, apart from changes to a set of hands of measure 0. At all other
stakes the players mix, as `hilo-draw-mixing` proves.

At A = 0 and B = 3/2, b is 0.45340, and not 0.455.
"""

import sympy

from exactgames import catalog
from proofs._hands import A, B, HiLo, x, y
from proofs._table import Row, Source, Standing
from proofs._tools import claim, proved_hands, say

ROWS = [
    Row(Source.HI_LO, "Theorem 3", Standing.GENERAL, "Draw poker with simultaneous moves has the value 0."),
    Row(Source.HI_LO, "Theorem 3", Standing.GENERAL, "Case 1: if r >= (sqrt(3) - 1)/2, always betting is optimal."),
    Row(
        Source.HI_LO,
        "Theorem 3",
        Standing.GENERAL,
        "Case 2: if r^3 + 3(1 + 1/B)r <= 1, it is optimal to bet above the root b of B b^3 + 3b + 3A - B. "
        "This supplies equation (3.5), which our copy lacks.",
    ),
    Row(
        Source.HI_LO,
        "Example 2",
        Standing.CORRECTED,
        "With simultaneous moves at A = 0 and B = 3/2, b is the root of b^3 + 2b - 1. It is 0.45340, and not 0.455.",
    ),
]


def prove() -> None:
    rules, r, b = HiLo(catalog.hilo_draw()), A / B, sympy.Symbol("b")
    prove_symmetry(rules)
    (gain,) = rules.gains([], (0, 0))
    squares = B * (2 * (x - r) ** 2 * (2 * x + r) + (1 - r) * (2 * r**2 + 2 * r - 1)) / 3
    claim(
        sympy.expand(gain - squares) == 0,
        "1. Against always betting, a bet gains B(2(x - r)^2 (2x + r) + (1 - r)(2r^2 + 2r - 1))/3 >= 0.",
    )
    claim(gain.subs({A: 0, B: 0}) == 0, "At A = B = 0, where r is undefined, it gains 0.")
    cubic = B * b**3 + 3 * b + 3 * A - B
    claim(
        sympy.expand(cubic.subs(b, r) / B) == sympy.expand(r**3 + 3 * (1 + 1 / B) * r - 1)
        and cubic.subs(b, 1) == 3 * A + 3,
        "2. The cubic rises with b, so the condition puts its root between r and 1.",
    )
    size, ratio, gap = sympy.Dummy(positive=True), sympy.Dummy(nonnegative=True), sympy.Dummy(nonnegative=True)
    stakes, step = {A: ratio * size, B: size, b: ratio + gap}, sympy.Dummy(positive=True)
    below, above = (sympy.factor(each - cubic / 3) for each in rules.gains([b], (1, 1)))
    claim(
        sympy.expand((below / (x - b)).cancel().subs(x, step).subs(stakes)).is_positive
        and sympy.expand(above.subs(x, b + step).subs(stakes)).is_positive,
        f"Since the cubic is 0 at b, a bet against that threshold gains {below} below it and {above} above: first less "
        "than 0, then more.",
    )
    borders = [(2 * x**2 + 2 * x - 1, 366), (x**3 + 3 * x - 1, 322)]  # both rise for x > 0
    half, thousand = sympy.Rational(1, 2), 1000
    claim(
        all(f.subs(x, (k - half) / thousand) < 0 < f.subs(x, (k + half) / thousand) for f, k in borders),
        "The paper's decimals are right: case 1 starts at r = 0.366, and case 2 ends below the root 0.322 of "
        "r^3 + 3r - 1.",
    )
    say("If B > 0, each of these gains is 0 for one hand at most. An optimal strategy is a best reply, and so unique.")
    solution = proved_hands(catalog.hilo_draw(0, "3/2"))
    claim(
        (solution.minimal_polynomial("b0"), solution.decimal(5, name="b0")) == (x**3 + 2 * x - 1, "0.45340"),
        "In Example 2, b is the root of x^3 + 2x - 1, which rounds to 0.45340.",
    )


def prove_symmetry(rules: HiLo) -> None:
    lower, higher = map(sympy.Matrix, rules.payoffs)
    claim(
        (lower + higher.T.subs({x: y, y: x}, simultaneous=True)).expand().is_zero_matrix is True,
        "Exchanging the players negates each payoff. So a strategy ties with itself, and is optimal if none beats it.",
    )
