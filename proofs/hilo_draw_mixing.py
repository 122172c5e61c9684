"""Theorem (case 3 of Sakaguchi and Mazalov's Theorem 3, for all its stakes).

In Hi-Lo draw poker let 0 <= A <= B and B > 0, and put

    r = A/B,   D = 1 + Ar,   g = B(1 - 3r + 2r^3)/(3D),   Q(x) = 1 + 2Ax - Bx^2.

Cases 1, 2 and 3 of the theorem are g <= 0, g >= r and 0 < g < r, and exactly one of them holds. In case 3 put

    F(x) = x + r + (D/sqrt(B) atan((r - x) sqrt(B/Q)) - (2r - g) sqrt(D))/sqrt(Q)   for 0 <= x <= r.

If F(0) > 0, then F(a) = a for exactly one a in [0, r), and the players pass below a. If F(0) <= 0, then F(a) = 0 for
exactly one such a, and they bet below it. Between a and r they pass with the probability F' = (A - Bx)(2x - F)/Q, which
lies strictly between 0 and 1. Above r they bet. This strategy is optimal, and up to a set of hands of measure 0 it is
the only one that is.

For each B, F(0) falls as r rises through case 3, and is 0 at exactly one r. If A and B are algebraic, a is
transcendental.
"""

from typing import Any

import sympy
from sympy import atan, sqrt

from exactgames import catalog
from proofs._hands import A, B, HiLo, x, y
from proofs._table import Row, Source, Standing
from proofs._tools import claim, say
from proofs.hilo_draw import prove_symmetry

ROWS = [
    Row(
        Source.HI_LO, "Theorem 3", Standing.GENERAL, "The three cases cover 0 <= A <= B with B > 0, and do not overlap."
    ),
    Row(
        Source.HI_LO,
        "Theorem 3",
        Standing.GENERAL,
        "Case 3: the only optimal strategy mixes between some a and r, by a formula with an arctangent. "
        "This stands in for equations (3.8) to (3.13), which our copy lacks.",
    ),
]

r = sympy.Symbol("r")
R0 = (sqrt(3) - 1) / 2
D = 1 + B * r**2
g = B * (1 - 3 * r + 2 * r**3) / (3 * D)
Q = 1 + 2 * B * r * x - B * x**2
F = x + r + (D / sqrt(B) * atan((r - x) * sqrt(B) / sqrt(Q)) - (2 * r - g) * sqrt(D)) / sqrt(Q)

P = sympy.Function("P")(x)  # the mass of the hands below x that pass, in any strategy

# Each region of the proof is written in symbols that have a sign and are otherwise free.
size, u, v = sympy.symbols("size u v", positive=True)
j, k, m = sympy.symbols("j k m", nonnegative=True)
UP_TO_R = {B: size, x: m, r: m + j}
BETWEEN_0_AND_R = {B: size, x: u, r: u + v}


def prove() -> None:
    gain = prove_criterion(HiLo(catalog.hilo_draw()))
    prove_cases()
    prove_closed_form()
    prove_probability()
    prove_no_better_reply(gain)
    prove_uniqueness()
    prove_border()
    prove_transcendence()


def equal(left: Any, right: Any) -> bool:
    return bool(sympy.cancel(sympy.expand(left - right)) == 0)


def positive(formula: Any, region: dict[Any, Any]) -> bool:
    """Say whether a rational function is positive in the whole region, because of the signs of its factors' terms."""
    return sympy.factor(formula.subs(region, simultaneous=True)).is_positive is True


def half_slope(mass: Any, chance: Any) -> Any:
    """Return half the slope of the gain at x, where the opponent passes with this chance, and this mass below x."""
    return B * (x - r) * (2 * x - mass) + chance * Q


def prove_criterion(rules: HiLo) -> Any:
    """Derive the gain of a bet from the rules. Return it for a hand x above which the opponent always bets."""
    say("1. A strategy is a measurable probability p(x) of passing, and P(x) is its integral from 0 to x.")
    prove_symmetry(rules)
    say(
        "Let G(x) be what the hand x gains against p by betting instead of passing. A strategy q wins the integral of "
        "(p - q)G against p. So p is optimal if it bets wherever G > 0 and passes wherever G < 0."
    )
    # The gain from an opponent who passes and from one who bets, with a hand y over x and with one under it.
    over, under = ([sympy.expand(bet - stay) for stay, bet in zip(*table, strict=True)] for table in rules.payoffs)
    claim(
        not any(each.has(y) for each in under) and not any(each.has(x) for each in over),
        f"By the rules, G(x) is ({under[0]})P + ({under[1]})(x - P), from the lower hands y, plus the integral from x "
        f"to 1 of ({over[0]})p(y) + ({over[1]})(1 - p(y)), from the higher ones.",
    )
    from_lower, p = under[0] * P + under[1] * (x - P), P.diff(x)
    slope = from_lower.diff(x) - (over[0] * p + over[1] * (1 - p)).subs(y, x)
    claim(
        equal(slope.subs(A, B * r), 2 * half_slope(P, p)),
        "So G is absolutely continuous, and almost everywhere G' = 2E(P), where E(P) = B(x - r)(2x - P) + P'Q.",
    )
    return (from_lower + sympy.integrate(over[1], (y, x, 1))).subs(A, B * r)


def prove_cases() -> None:
    claim(
        equal(3 * D * g, 2 * B * (1 - r) * (R0 - r) * (r + R0 + 1)) and bool(0 < R0 < sympy.Rational(1, 2)),
        "2. With r0 = (sqrt(3) - 1)/2, 3Dg = 2B(1 - r)(r0 - r)(r + r0 + 1). So case 1, which is r >= r0, is g <= 0.",
    )
    claim(
        equal(3 * D * (r - g), B * (r**3 + 3 * (1 + 1 / B) * r - 1)),
        "3D(r - g) = B(r^3 + 3(1 + 1/B)r - 1). So case 2, where that cubic is at most 0, is g >= r.",
    )
    claim(
        equal(g.subs(r, 0), B / 3),
        "Both at once would need r = g = 0, but there g = B/3. What is left is case 3, 0 < g < r, and so 0 < r < r0.",
    )


def prove_closed_form() -> None:
    claim(
        positive(Q, UP_TO_R) and equal(Q.subs(x, r), D),
        "3. On [0, r], Q > 0, so that F is smooth there. Also Q(r) = D.",
    )
    claim(equal(F.subs(x, r), g), "The arctangent is 0 at r, and F(r) = g.")
    claim(
        equal(sqrt(Q) * (P * sqrt(Q)).diff(x), half_slope(P, P.diff(x)) + 2 * B * x * (r - x)),
        "For every P, sqrt(Q) (P sqrt(Q))' = E(P) + 2Bx(r - x).",
    )
    claim(
        equal(sqrt(Q) * (F * sqrt(Q)).diff(x), 2 * B * x * (r - x)),
        "sqrt(Q) (F sqrt(Q))' = 2Bx(r - x). So E(F) = 0, which is to say that F' = B(r - x)(2x - F)/Q.",
    )


def prove_probability() -> None:
    f = sympy.Symbol("f")  # the value of F at x
    slope = -half_slope(f, 0) / Q
    claim(
        positive(2 * B * x * (r - x), BETWEEN_0_AND_R),
        "4. On [0, r] there are three facts. (i) F sqrt(Q) rises strictly, as its derivative is positive inside.",
    )
    claim(
        equal(1 - slope, (1 + B * x**2 + B * (r - x) * f) / Q) and positive(1 - slope, UP_TO_R | {f: k}),
        "(ii) 1 - F' = (1 + Bx^2 + B(r - x)F)/Q. So F' < 1 wherever F >= 0.",
    )
    claim(positive(slope, BETWEEN_0_AND_R | {f: u - k}), "(iii) For 0 < x < r, F' > 0 wherever F <= x.")
    say(
        "If F(0) > 0, then F > 0 on [0, r] by (i). By (ii), x - F rises strictly, from -F(0) < 0 to r - g > 0. So it "
        "has exactly one zero a, with 0 < a < r, and 0 < F < x on (a, r)."
    )
    say(
        "If F(0) <= 0, then by (i) F has exactly one zero a, since F(r) = g > 0. We have a < r, and a = 0 just on the "
        "border F(0) = 0. On (a, r), F > 0, and so F < x - a <= x by (ii)."
    )
    say(
        "Either way 0 < F' < 1 on (a, r), by (ii) and (iii), and so the theorem describes a strategy p. Its passing "
        "mass below a is F(a). Therefore P = F on [a, r], and P = g above r."
    )


def prove_no_better_reply(gain: Any) -> None:
    f = sympy.Symbol("f")  # the value of P at r, and above it
    claim(
        equal(gain.subs(P, f).subs(x, r), D * (f - g)),
        "5. Since p bets above r, G(r) = D(P(r) - g) = 0. On (a, r), G' = 2E(F) = 0. So G = 0 on [a, r].",
    )
    claim(
        equal(half_slope(g, 0), B * (x - r) * (2 * x - g))
        and positive(half_slope(f, 0), {B: size, f: k, r: k + j, x: k + j + u}),
        "Above r, G' = 2B(x - r)(2x - g) > 0. So G > 0 there, where p bets.",
    )
    claim(
        equal(half_slope(x, 1), 1 + B * r * x) and positive(half_slope(x, 1), BETWEEN_0_AND_R),
        "If p passes below a, then P = x and G' = 2(1 + Ax) > 0 there. G rises to G(a) = 0, so G < 0.",
    )
    claim(
        equal(half_slope(0, 0), -2 * B * x * (r - x)) and positive(-half_slope(0, 0), BETWEEN_0_AND_R),
        "If p bets below a, then P = 0 and G' = -4Bx(r - x) < 0 on (0, a). G falls to G(a) = 0, so G > 0.",
    )
    say("On the border no hand lies below a. So in every case p is optimal, by step 1.")


def prove_uniqueness() -> None:
    say(
        "6. Let q be optimal too, with the passing mass R. Then p and q win 0 against each other, and each is a best "
        "reply to the other. Since G is not 0 outside [a, r], q = p almost everywhere outside, and so R(a) = F(a)."
    )
    say(
        "Since p takes both actions on (a, r), the gain against q, which is continuous, is 0 there. So E(R) = 0 almost "
        "everywhere there. By step 3, the absolutely continuous (R - F) sqrt(Q) is constant, and so 0. Hence q = p "
        "almost everywhere. In particular, no pure strategy is optimal."
    )


def prove_border() -> None:
    t = sympy.Symbol("t")
    say(
        "7. Fix B. The cubic of step 2 rises with r, so case 3 is an interval r1 < r < r0, with g = r > 0 at r1 and "
        "g = 0 at r0. Step 3 and (i) to (iii) hold at these ends too."
    )
    integrand = r * (2 * B * x * (r - x) / sqrt(Q)).subs(x, r * t)
    claim(
        equal(Q.subs(x, 0), 1) and positive((integrand**2).diff(r), {B: size, r: v, t: u / (1 + u)}),
        "By step 3, F(0) is g sqrt(D) less the integral of 2Bx(r - x)/sqrt(Q) from 0 to r. With x = rt and 0 < t < 1, "
        "the new integrand is positive, and its square rises with r.",
    )
    claim(
        equal(-sqrt(D) * (g * sqrt(D)).diff(r), B * (1 - 2 * r**2 + r * g)),
        "The derivative of g sqrt(D) by r is -B(1 - 2r^2 + rg)/sqrt(D) < 0, as r0 < 1/2. So F(0) falls strictly.",
    )
    say(
        "At r0, F(0) < 0 by (i). At r1, F(0) > 0: otherwise F has a zero a < r, and g < r - a by (i) and (ii). So "
        "F(0), which is continuous in r, is 0 at exactly one r of case 3."
    )


def prove_transcendence() -> None:
    say(
        "8. Let A, B and a be algebraic. Then t = (r - a) sqrt(B/Q(a)) is algebraic and positive, and F(a) = a or "
        "F(a) = 0 makes w = atan(t) algebraic. But exp(2iw) = (1 + it)/(1 - it) is algebraic too, and w is not 0, "
        "against the theorem of Hermite and Lindemann. So algebraic stakes have a transcendental a. None of them "
        "lies on the border."
    )
