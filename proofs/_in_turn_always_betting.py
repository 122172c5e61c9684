"""Phases 2 to 4 of Hi-Lo draw poker in turn, where I always bets, and their border with phase 1."""

import sympy

from proofs._boxes import one_is_positive
from proofs._hands import A, B, HiLo, x, y
from proofs._in_turn import EDGE, G1, G2, G3, RATIO_AT_ROOT, ROOTS_AND_STAKES, D, b0, b1, equal, f, on_root, r, t, u
from proofs._tools import claim, say

c = sympy.Symbol("c")


def prove_border() -> None:
    claim(
        on_root(f(t)) == 0
        and RATIO_AT_ROOT.subs(t, sympy.Rational(1, 2)) == sympy.Rational(1, 3)
        and RATIO_AT_ROOT.subs(t, sympy.Rational("0.63")) < 0
        and one_is_positive([-RATIO_AT_ROOT.diff(t)], {t: ROOTS_AND_STAKES[t]}),
        "The border. If 0 < r <= 1/3, then f(0) <= 0, so f has one positive root t. As r falls, t rises from 1/2, and "
        "it stays below 0.63. Let u = A/(1 + A), e = 1 + t - t^2 - (1 - t^3)/(3r) and D = 2e(1 - u + ut) - t^2.",
    )
    claim(
        one_is_positive([-on_root(r**2 * on_root(D).diff(t))], ROOTS_AND_STAKES)
        and one_is_positive([on_root(r * D), sympy.Rational("0.287") - RATIO_AT_ROOT], ROOTS_AND_STAKES)
        and one_is_positive([-on_root(r * D), RATIO_AT_ROOT - sympy.Rational("0.251")], ROOTS_AND_STAKES),
        "For each A, D rises with r. It is negative up to r = 0.251, and positive from r = 0.287. So it has one zero "
        "r*.",
    )


def prove_phase_two() -> None:
    thresholds = {b0: u * EDGE, b1: t}
    claim(
        one_is_positive([on_root(r * (1 - 2 * EDGE)), sympy.Rational(1, 4) - RATIO_AT_ROOT], {t: ROOTS_AND_STAKES[t]})
        and equal(G1.subs(thresholds).subs(x, 0), 0)
        and equal(G2.subs(thresholds).subs(x, t), A * D),
        "Phase 2, where r* <= r <= 1/3. As D >= 0, e is positive, and it is below 1/2. Take b1 = t and b0 = ue, which "
        "are best against always betting. Then G(0) = 0 and G(t) = AD >= 0, so G >= 0 up to t.",
    )
    slope, bend = 2 * (t**2 - 2 * r * t + r * u * EDGE), 6 * t - 4 * r
    step = x - t
    claim(
        equal(G3.subs(thresholds), B * (r * D + slope * step + bend * step**2 / 2 + 4 * step**3 / 3))
        and one_is_positive([on_root(each) for each in (-r * D, slope, 2 * bend * r * D - slope**2)], ROOTS_AND_STAKES),
        "Past t, G/B = rD + p(x - t) + (3t - 2r)(x - t)^2 + 4(x - t)^3/3, with p = 2t^2 - 4rt + 2rue. Wherever D >= 0, "
        "either p > 0 or the first three terms have no real root. So G >= 0 there too, and always betting is best.",
    )


def prove_phase_three(rules: HiLo) -> None:
    half, ratios = sympy.Rational(1, 2), ("1/3", "3/8")
    claim(
        equal(f(r), (1 - r) * (2 * r**2 + 2 * r - 1))
        and equal(f(half), (3 * r - 1) / 2)
        and (sympy.sqrt(3) - 1) / 2 < sympy.Rational(ratios[1]),
        "Phase 3, where 1/3 < r < (sqrt(3) - 1)/2. Here f(r) = (1 - r)(2r^2 + 2r - 1) < 0, while f(0) and f(1/2) are "
        "positive. So f has roots 0 < c < r < t < 1/2. Let II pass between them after a bet, and otherwise always bet.",
    )
    always, above_c, above_t = (rules.gains([c, t], (0, first)) for first in range(3))
    low, middle, high = (sum(parts) / B for parts in zip(always, above_t, (-each for each in above_c), strict=True))
    k = (y - r) ** 2 + r * (1 - r)
    claim(
        equal(low, f(x) / 3 + sympy.integrate(k, (y, c, t))),
        "Below c, G/B is f(x)/3 plus the integral of k from c to t. It is positive, as k = (y - r)^2 + r(1 - r) is.",
    )
    factor = (x + 2 * c) ** 2 / 3 - 2 * r * (x + c) + r
    claim(
        equal(middle, f(c) / 3 + (x - c) * factor + sympy.integrate(k, (y, x, t)))
        and one_is_positive([factor], {x: (0, half), c: (0, ratios[1]), r: ratios}),
        f"From c to t, G/B is the integral of k from x to t, plus x - c times {factor}, which is positive.",
    )
    claim(
        equal(high, f(x) / 3 + (t - c) * (r - x**2))
        and one_is_positive([r - x**2, f(x) / 3 + (r - x**2) / 2], {x: (0, 1), r: ratios}),
        "Above t, G/B = f(x)/3 + (t - c)(r - x^2). Where r - x^2 is negative, this is positive even with 1/2 for t - "
        "c.",
    )


def prove_phase_four(rules: HiLo) -> None:
    claim(
        equal(rules.gains([], (0, 0))[0], B * f(x) / 3),
        "Phase 4, where r >= (sqrt(3) - 1)/2. Now f >= 0. If both always bet, each player's gain is Bf/3.",
    )
    say("If A = B = 0, a bet by either player makes the payoff 0, so always betting is optimal there too.")
    lower, higher = (table[1][1] for table in rules.payoffs)
    claim(
        equal(lower, -higher.subs({x: y, y: x}, simultaneous=True)),
        "If both always bet, the payoff averages 0. So in phases 2 to 4 the value is the integral of Bf/3 over the "
        "hands with which II passes after a bet.",
    )
