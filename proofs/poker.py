"""Theorem (Kuhn's poker, and Prisner's VNM and Kuhn pokers).

Kuhn poker is worth -1/18. For 0 <= a <= 1/3, Ann may bet J with probability a, bet K with 3a, and call with Q with
a + 1/3, and nothing else is optimal. Beth's optimum is unique.

With (ranks, copies, ante, stake), VNM poker is worth 2/21 at (2, 4, 2, 3) and 49/240 at (4, 4, 3, 5), and Kuhn poker
-2/99 at (3, 4, 2, 3).
"""

from fractions import Fraction

from exactgames import catalog
from proofs._table import Source, Standing, rows
from proofs._tools import Vector, claim, proved_optima, proved_value, vector

ROWS = rows(
    Source.PRISNER,
    "Contents",
    (
        Standing.EXACT,
        "The titles name VNM poker (4, 4, 3, 5) and Kuhn poker (3, 4, 2, 3), and give no results. "
        "The values are 49/240 and -2/99.",
    ),
)


def ann(a: Fraction) -> Vector:
    """Ann's realisation plan: 1, and for each of J, Q and K the chances of check, bet, check-fold and check-call."""
    call = a + Fraction(1, 3)
    return vector(1, 1 - a, a, 1 - a, 0, 1, 0, 1 - call, call, 1 - 3 * a, 3 * a, 0, 1 - 3 * a)


def prove() -> None:
    kuhn = proved_optima(catalog.kuhn_poker())
    claim(kuhn.value == Fraction(-1, 18), "Kuhn poker is worth -1/18.")
    claim(
        kuhn.row == {ann(Fraction(0)), ann(Fraction(1, 3))},
        "Ann's optimal plans have the two vertices a = 0 and a = 1/3, and the plan is linear in a between them.",
    )
    claim(len(kuhn.column) == 1, "Beth's optimal set is one point.")
    for game, value, name in (
        (catalog.vnm_poker(2, 4, 2, 3), Fraction(2, 21), "VNM poker (2, 4, 2, 3)"),
        (catalog.vnm_poker(4, 4, 3, 5), Fraction(49, 240), "VNM poker (4, 4, 3, 5)"),
        (catalog.kuhn_poker(3, 4, 2, 3), Fraction(-2, 99), "Kuhn poker (3, 4, 2, 3)"),
    ):
        claim(proved_value(game) == value, f"{name} is worth {value}, by a best response to each strategy.")
