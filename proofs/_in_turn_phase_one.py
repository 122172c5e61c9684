"""Phase 1 of Hi-Lo draw poker in turn. Brouwer's theorem gives the thresholds, and inequalities put them in order."""

import sympy

from proofs._boxes import one_is_positive
from proofs._hands import A, B, x
from proofs._in_turn import EDGE, G1, G2, G3, RATIO_AT_ROOT, ROOTS_AND_STAKES, D, b0, b1, equal, f, on_root, r, t, u
from proofs._tools import claim, say

a1, a2, a3 = sympy.symbols("a1 a2 a3")
HALF, TOP_RATIO = sympy.Rational(1, 2), sympy.Rational("0.287")
RATIOS = (0, TOP_RATIO)
K = r - 2 * r * b1 + b1**2
# II's gains P(b0) and H(b1), if I bets on (a1, a2) and above a3, with a1 <= b0 <= a2 <= b1 <= a3.
P = (1 + A) * a1 + sympy.integrate(A - 1 - 2 * A * x, (x, a2, a3))
H = (a2 - a1) * K + sympy.integrate(r - x**2, (x, a3, 1))


def prove_phase_one() -> None:
    say(
        "Phase 1, where 0 < r < r*. Take (b0, b1) in the square [0, 1/2] x [1/2, 1], and let I bet where G > 0. G has "
        "finitely many zeros, so P(b0) and H(b1) are continuous on the square. Subtract them from b0 and b1, and move "
        "the result to the nearest point of the square. By Brouwer's theorem, some (b0, b1) stays where it is. Each of "
        "the two gains is then 0, or is positive with its threshold at the lower end, or negative at the upper end."
    )
    _prove_reply_to_a_bet()
    _prove_reply_to_a_pass()
    _prove_that_the_dip_holds_b1()
    say(
        "So 0 < a1 < b0 < a2 < b1 < a3 < 1, and G1(a1) = G2(a2) = G3(a3) = P(b0) = H(b1) = 0. Each player's strategy "
        "is a best reply. As G has no other zeros, every optimal strategy of I agrees with this one, apart from a set "
        "of measure 0. Conversely, a solution of the five equations in this order, with b0 <= 1/2 <= b1, is a fixed "
        "point and so optimal. It therefore has the same a1, a2 and a3, which settle b1 and then b0: there is only "
        "one."
    )


def _prove_reply_to_a_bet() -> None:
    sure = sympy.Rational(4, 5) - r / 3
    least = G3.subs({b0: 0, A: r, B: 1})
    claim(
        equal(G3, B * least + b0 * (1 + A * (2 * x - 1)))
        and one_is_positive([sure - x, least.subs(b1, HALF)], {x: (HALF, 1), r: RATIOS})
        and one_is_positive([sure - x, b1 - 2 * r, least], {x: (HALF, 1), r: RATIOS, b1: (HALF, 2 * TOP_RATIO)}),
        "1. G3 rises with b0. If b1 = 1/2 or b1 <= 2r, it is positive from x = 4/5 - r/3 on, even with b0 = 0.",
    )
    past_root, gain = sympy.Rational("0.54"), sympy.Rational("0.127")
    claim(
        past_root**2 > TOP_RATIO
        and equal(K.subs(b1, HALF), HALF**2)
        and HALF**3 + (past_root - HALF) * (TOP_RATIO - HALF**2) < gain
        and 2 * TOP_RATIO * past_root / 3 < gain
        and one_is_positive([-gain - sympy.integrate(r - x**2, (x, sure, 1))], {r: RATIOS}),
        "Those hands add less than -0.127 to H(0) and to H(1/2). As k(1/2) = 1/4 and r < 0.54^2, the others add at "
        "most 1/8 + 0.04(r - 1/4) to H(1/2), or 1/8 if that is more. They add at most 2r sqrt(r)/3 to H(0). These "
        "bounds are below 0.127. So in these cases H(0) < 0 and H(1/2) < 0. Hence b1 is not 1/2, where the fixed point "
        "would need H(1/2) >= 0.",
    )
    claim(
        equal(G3.subs(x, 1), (B - A) * (1 - b1) + (1 + A) * b0) and equal(K.subs(b1, 1), 1 - r),
        "2. G(1) = (B - A)(1 - b1) + (1 + A)b0. If b1 were 1, then G(b0) > G(1) >= 0, so some hands would bet, and "
        "H(1) would be positive. So 1/2 < b1 < 1, H(b1) = 0 and G(1) > 0.",
    )
    claim(
        equal(K - (r - x**2), b1 * (b1 - 2 * r) + x**2),
        "3. Each betting hand x below b1 adds b1(b1 - 2r) + x^2 to H(b1) - H(0). So H(0) <= 0 also if b1 > 2r. "
        "Therefore H <= 0 up to b1, and H >= 0 from there: II's threshold after a bet is a best reply.",
    )


def _prove_reply_to_a_pass() -> None:
    mean = (1 + a3 + a3**2) / 3 - r
    claim(
        equal(H, (a2 - a1) * K - (1 - a3) * mean),
        "4. If G(b0) <= 0, only the hands above some a3 would bet, and H(b1) = -(1 - a3)((1 + a3 + a3^2)/3 - r) would "
        "be negative. So G(b0) > 0. I passes below some a1 <= b0, which may be 0, and in at most one dip (a2, a3) "
        "above b0.",
    )
    claim(
        equal(G1.subs({x: 0, b1: t}), (1 + A) * (u * EDGE - b0))
        and equal(G2.subs({x: t, b0: u * EDGE, b1: t}), A * D)
        and equal(G2.subs(x, b1).diff(b0), 1 + A * (2 * b1 - 1)),
        "5. Without a dip, P(b0) = (1 + A)a1. If that were positive, b0 would be 0, yet a1 <= b0. So a1 = 0: I would "
        "always bet, and b1 would be t. Then G(0) >= 0 would give b0 <= ue, and G(t), which rises with b0, would be at "
        "most AD < 0. So there is a dip, and it ends above b1.",
    )
    claim(
        equal(mean.subs(a3, b1) - K, (1 - b1) * ((1 + 2 * b1) / 3 - 2 * r)) and 3 * TOP_RATIO < 1,
        "6. a2 + a3 > 1. This is clear if a2 > b1. Otherwise (a2 - a1)k(b1) = (1 - a3)((1 + a3 + a3^2)/3 - r), where "
        "the last factor exceeds k(b1) by at least (1 - b1)((1 + 2b1)/3 - 2r) > 0. So a2 - a1 > 1 - a3.",
    )
    claim(
        equal(P, (1 + A) * a1 - (a3 - a2) * (1 + A * (a2 + a3 - 1))),
        "7. P(b0) = (1 + A)a1 - (a3 - a2)(1 + A(a2 + a3 - 1)). If b0 were 0, this would be negative. So P(b0) <= 0, "
        "which gives a1 <= a3 - a2 < 1 - a2.",
    )
    excess = (4 * x**2 + b1 * x + b1**2) / 3 - r * (x + b1)
    claim(
        equal(G3 - G2, B * (x - b1) * excess)
        and one_is_positive([excess], {x: (HALF, 1), b1: (HALF, 1), r: RATIOS})
        and equal((G2.subs(x, a2) - G1.subs(x, a1)).subs(b0, HALF), A * (a2 * (1 - a2) - a1**2) + 1 - 2 * a1),
        "8. G3 >= G2 above b1. If b0 were 1/2, G(a2) - G(a1) would thus be at least A(a2(1 - a2) - a1^2) + 1 - 2a1 > "
        "0. But G(a2) = 0 <= G(a1). So 0 < b0 < 1/2 and P(b0) = 0: II's threshold after a pass is a best reply, and a1 "
        "> 0.",
    )


def _prove_that_the_dip_holds_b1() -> None:
    slope = b1**2 - 2 * r * b1 + r * b0
    claim(
        equal(G3.diff(x).subs(x, b1), 2 * B * slope)
        and equal(G3 - G3.subs(x, b1), B * (x - b1) * ((x - b1) ** 2 / 3 + (x - 2 * r) * (x + b1) + 2 * r * b0)),
        "9. Suppose that a2 >= b1, so that G(b1) >= 0. Then G3 falls at b1, which means b1^2 - 2r b1 + r b0 < 0. Also "
        "a3 <= 2r, since G3(x) - G3(b1) = B(x - b1)((x - b1)^2/3 + (x - 2r)(x + b1) + 2r b0). So 1/2 < b1 < 2r, and r "
        "> 1/4.",
    )
    low = sympy.Rational("0.54")
    claim(
        one_is_positive([-f(b1) / 3 - (2 * r - HALF) * (4 * r**2 - r)], {b1: (HALF, low), r: ("1/4", TOP_RATIO)}),
        "The dip adds at most (2r - 1/2)(4r^2 - r) to the f(b1)/3 that H(b1) would be if I always bet, and the passes "
        "below a1 only lower it. The sum is negative if b1 <= 0.54. So b1 > 0.54 and r > 0.27.",
    )
    claim(
        one_is_positive([on_root(r * D), low / 2 - RATIO_AT_ROOT, u - sympy.Rational(3, 8)], ROOTS_AND_STAKES),
        "As D < 0, that makes u > 3/8.",
    )
    fall = u * b1**2 - 2 * b0 * (1 - u + u * b1)
    box = {b0: (0, HALF), b1: (low, 2 * TOP_RATIO), r: (low / 2, TOP_RATIO), u: ("3/8", 1)}
    claim(
        equal(G1.subs(x, a1) - G2.subs(x, b1), (1 + A) * fall + A * a1**2 + 2 * a1)
        and one_is_positive([slope, fall], box),
        "In these ranges, if G3 falls at b1, then u b1^2 - 2b0(1 - u + u b1) > 0. But 1 + A times this is at most "
        "G(a1) - G(b1) <= 0. So the supposition is false, and a2 < b1.",
    )
