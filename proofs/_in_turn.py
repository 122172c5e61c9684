"""Hi-Lo draw poker in turn: what each player gains by a bet. All four phases rest on these formulas."""

from typing import Any

import sympy

from proofs._hands import A, B, HiLo, x, y
from proofs._tools import claim, say

b0, b1, r, t, u = sympy.symbols("b0 b1 r t u")

C = A * (1 + b1 - b1**2) - B * (1 - b1**3) / 3
G1 = A * x**2 + 2 * x - (1 + A) * b0 + C
G2 = -A * x**2 + 2 * A * b0 * x + (1 - A) * b0 + C
G3 = 4 * B * x**3 / 3 - (2 * A + B * b1) * x**2 + 2 * A * b0 * x + (1 - A) * b0 + A * (1 + b1) - B / 3

# As r falls from 1/3 to 0, the positive root t of f rises from 1/2 to a little less than 0.63.
RATIO_AT_ROOT = (1 - 4 * t**3) / (3 - 6 * t**2)
ROOTS_AND_STAKES = {t: ("1/2", "0.63"), u: (0, 1)}
EDGE = 1 + t - t**2 - (1 - t**3) / (3 * r)  # C/A at b1 = t
D = 2 * EDGE * (1 - u + u * t) - t**2


def f(hand: Any) -> Any:
    return 4 * hand**3 - 6 * r * hand**2 + 3 * r - 1


def equal(left: Any, right: Any) -> bool:
    """Whether two formulas agree for all stakes, with r = A/B and u = A/(1 + A)."""
    return bool(sympy.cancel(sympy.sympify(left - right).subs({r: A / B, u: A / (1 + A)})) == 0)


def on_root(formula: Any) -> Any:
    """The formula in t alone, where r is such that f(t) = 0."""
    return sympy.cancel(formula.subs(r, RATIO_AT_ROOT))


def prove_gains(rules: HiLo) -> None:
    say("Two strategies are optimal if every hand bets where a bet gains, and passes where a bet loses.")
    claim(
        all(map(equal, rules.gains([b0, b1], (1, 2)), (G1, G2, G3))),
        "Let II bet above b0 after a pass, and above b1 after a bet, where 0 <= b0 <= 1/2 <= b1 <= 1. Then I's gain "
        "G(x) "
        f"from a bet is G1 = {G1} up to b0, then G2 = {G2} up to b1, and then G3 = {G3}.",
    )
    claim(
        equal(G1.diff(x), 2 * A * x + 2)
        and equal(G2.diff(x), 2 * A * (b0 - x))
        and equal(G3.diff(x, 2), B * (8 * x - 2 * b1 - 4 * r))
        and equal(G1.subs(x, b0), G2.subs(x, b0))
        and equal(G2.subs(x, b1), G3.subs(x, b1)),
        "G is continuous. If 0 < r <= 1/3, it rises up to b0, falls up to b1, and is strictly convex from there on.",
    )
    lower, higher = rules.reply_gains(0)
    claim(
        equal(lower, 1 + A) and equal(higher, A - 1 - 2 * A * x) and equal((lower - higher).subs(x, y), 2 + 2 * A * y),
        "After a pass, II's gain P(y) from a bet is the integral over I's passing hands x of 1 + A if x < y, and of "
        "A - 1 - 2Ax if x > y. The first exceeds the second by 2 + 2Ax, so P never falls.",
    )
    lower, higher = rules.reply_gains(1)
    claim(
        equal(lower, B * (r - 2 * r * y + y**2))
        and equal(higher, B * (r - x**2))
        and equal((lower - higher).subs(x, y), 2 * B * y * (y - r))
        and equal(lower.diff(y), 2 * B * (y - r)),
        "After a bet, II's gain is B H(y), where H(y) is the integral over I's betting hands x of k(y) = r - 2ry + y^2 "
        "if x < y, and of r - x^2 if x > y. The slope of H is 2(y - r) times a factor that is not negative. So H never "
        "rises before r, and never falls after r.",
    )
    always = sympy.integrate(lower, (x, 0, y)) + sympy.integrate(higher, (x, y, 1))
    claim(
        equal(always, B * f(y) / 3) and equal(f(y).diff(y), 12 * y * (y - r)),
        "If I always bets, then P = 0 and H = f/3, where f(y) = 4y^3 - 6ry^2 + 3r - 1 is least at y = r.",
    )
