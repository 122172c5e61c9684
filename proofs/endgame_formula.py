"""Theorem (the poker endgame for every probability and bet).

With ante 1 and bet b > 0, let I hold the winner with probability p. If p <= (b + 2)/(2b + 2), he bets the winner,
bluffs with probability bp/((1 - p)(b + 2)), and is called with probability 2/(b + 2). The value is then
4p(b + 1)/(b + 2) - 1. For larger p he always bets, II always folds, and the value is 1.
"""

import sympy

from exactgames import catalog
from proofs._tools import claim, proved_formulas


def prove() -> None:
    p, b = sympy.symbols("p b")
    game, bluff = catalog.endgame(p=p, bet=b).assuming(b > 0), b * p / ((1 - p) * (b + 2))
    # The value; check and bet with the winner; check and bet with the loser; fold and call.
    claims = {
        "p <= (b + 2)/(2b + 2)": [4 * p * (b + 1) / (b + 2) - 1, 0, 1, 1 - bluff, bluff, b / (b + 2), 2 / (b + 2)],
        "p > (b + 2)/(2b + 2)": [1, 0, 1, 0, 1, 1, 0],
    }
    for region, wanted in claims.items():
        answers = proved_formulas(game.assuming(region))
        claim(
            all(sympy.cancel(x - y) == 0 for answer in answers for x, y in zip(answer, wanted, strict=True)),
            f"For all b > 0 and {region}, the certified value is {wanted[0]}, with the stated strategies.",
        )
