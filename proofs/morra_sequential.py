"""Theorem (Morra when R guesses first).

If R must guess aloud before C does, two-coin Morra is worth -4/99 to R. R's only optimum plays
(hide, guess) = (1,1), (1,2), (2,1), (2,2) in the proportions 28:30:21:20.
"""

from fractions import Fraction

from exactgames import catalog
from proofs._table import Row, Source, Standing
from proofs._tools import claim, proved_optima, proved_value

ROWS = [
    Row(Source.MORRA, "In turn", Standing.EXACT, "The closing problem: hearing R's guess first is worth 4/99 to C.")
]


def prove() -> None:
    game = catalog.morra_sequential()
    claim(proved_value(game) == Fraction(-4, 99), "By the best responses in the tree, the value is -4/99.")
    optima = proved_optima(game.strategic_form())
    claim(
        optima.value == Fraction(-4, 99) and optima.row == {tuple(Fraction(k, 99) for k in (28, 30, 21, 20))},
        "The strategic form, of R's 4 plans against C's 8, agrees, and there R's only optimum is 28:30:21:20.",
    )
