"""Theorem (Gardner's three 2 x 2 games).

Fingers is worth 3, with A showing two fingers and B one. Odds and evens is fair, and both mix 1:1.
Ace and eight is worth -1/3, with A mixing 5:1 and B 5:4. In each game no other strategy is optimal.
"""

from fractions import Fraction

from exactgames import catalog
from proofs._table import Source, Standing, rows
from proofs._tools import Optima, claim, proved_optima, vector

ROWS = rows(
    Source.GARDNER,
    "The theory",
    (Standing.EXACT, "Fingers has a saddle point, where A shows two and B one, and is worth 3."),
    (Standing.EXACT, "Odds and evens has no saddle point, and both must mix 1:1."),
    (
        Standing.CORRECTED,
        "Ace and eight is worth -1/3, with the mixtures 5:1 and 5:4. A's other card is his eight, not a seven.",
    ),
)


def prove() -> None:
    claim(
        proved_optima(catalog.fingers()) == Optima(Fraction(3), {vector(0, 1)}, {vector(1, 0)}),
        "Fingers: two fingers earn A at least 3, one finger costs B at most 3, and nothing else does.",
    )
    even = {vector("1/2", "1/2")}
    claim(
        proved_optima(catalog.odds_and_evens()) == Optima(Fraction(0), even, even),
        "Odds and evens: (1/2, 1/2) is worth 0 against either reply, and any other mixture loses to one of them.",
    )
    claim(
        proved_optima(catalog.ace_eight()) == Optima(Fraction(-1, 3), {vector("5/6", "1/6")}, {vector("5/9", "4/9")}),
        "Ace and eight: only (5/6, 1/6) earns A at least -1/3, and only (5/9, 4/9) holds A to that.",
    )
