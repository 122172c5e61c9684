"""Theorem (the payoffs of Hi-Lo draw poker).

A player who bets draws a second uniform card and keeps the higher. Averaged over those cards, the payoffs are
a11 = B max(x, y)^2 sign(x - y), a10 = A (1 - y + y sign(x - y)) and a01 = -A (1 - x - x sign(x - y)).
"""

from typing import Any

import sympy

from exactgames import catalog
from proofs._table import Source, Standing, rows
from proofs._tools import claim, say

ROWS = rows(
    Source.HI_LO,
    "Table (3.1)",
    (Standing.GENERAL, "The payoffs of draw poker, averaged over the cards that are drawn."),
)


def prove() -> None:
    a, b, x, y, z = sympy.symbols("A B x y z")
    say("A hand h that draws stays h with probability h, and is otherwise uniform on (h, 1).")
    say("So it ends below a card z with probability z if z > h, and never if z < h.")

    def integral(integrand: Any, low: Any, high: Any) -> Any:
        return sympy.integrate(integrand, (z, low, high))

    # The chance that I's final hand is the higher, when both draw, only I does, and only II does.
    wins = {"x > y": [x * x + integral(z, x, 1), 1, x], "x < y": [integral(z, y, 1), integral(1, y, 1), 0]}
    game = catalog.hilo_draw()
    for (order, chances), betting in zip(wins.items(), (game._above, game._below), strict=True):
        payoffs = [entry for row in betting.strategic_form().payoffs for entry in row][::-1]
        for name, stake, chance, payoff in zip(("a11", "a10", "a01"), (b, a, a), chances, payoffs, strict=False):
            claim(
                sympy.expand(stake * (2 * chance - 1) - payoff) == 0,
                f"For {order}, I wins with {chance}, so {name} = {payoff}.",
            )
