"""Theorem (Gardner's formula, with its true condition).

If [[a, b], [c, d]] has no saddle point, its value is (ad - bc)/(a + d - b - c). The rows are mixed d - c to a - b,
and the columns d - b to a - c. With a saddle point the value is that entry, and the formula can be wrong.
"""

import sympy

import exactgames as eg
from proofs._table import Source, Standing, rows
from proofs._tools import claim, proved_formulas, proved_value, say

ROWS = rows(
    Source.GARDNER,
    "The theory",
    (
        Standing.GENERAL,
        "Without a saddle point, the differences within the rows and the columns give the optimal mixtures.",
    ),
    (
        Standing.CORRECTED,
        "The value is (ad - bc)/(a + d - b - c) for all 2 x 2 games without a saddle point. "
        "The text leaves out that condition.",
    ),
)


def prove() -> None:
    a, b, c, d = sympy.symbols("a b c d")
    game, total = eg.MatrixGame([[a, b], [c, d]]), a + d - b - c
    formula = [(a * d - b * c) / total, (d - c) / total, (a - b) / total, (d - b) / total, (a - c) / total]
    say("By the saddle criterion, there is no saddle point exactly if one diagonal is higher than the other.")
    for higher in "a > b, a > c, d > b, d > c", "b > a, b > d, c > a, c > d":
        answers = proved_formulas(game.assuming(higher))
        claim(
            all(
                sympy.cancel(found - wanted) == 0
                for answer in answers
                for found, wanted in zip(answer, formula, strict=True)
            ),
            f"For all {higher}, the certified value and strategies are the formula's.",
        )
    values = {sympy.cancel(answer[0]) for answer in proved_formulas(game)}
    claim(values == {a, b, c, d, sympy.cancel(formula[0])}, "Everywhere else, the value is one of the four entries.")
    claim(
        proved_value([[1, 2], [3, 5]]) == 3 != formula[0].subs({a: 1, b: 2, c: 3, d: 5}),
        "The condition is needed: [[1, 2], [3, 5]] is worth 3, and the formula gives -1.",
    )
