"""Theorem (two-coin Morra).

The game is fair. Mixing (1,2) and (2,1) evenly guarantees only -1/2, and mixing all four evenly only -1/4.
The optimum 3/5, 2/5 is not the only one: (1,2) may have any probability from 4/7 to 3/5, with the rest on (2,1).
"""

from fractions import Fraction

from exactgames import catalog
from proofs._tools import Optima, claim, proved_optima, proved_value, shown, vector


def prove() -> None:
    game = catalog.morra()
    for mixture, guarantee in (vector(0, "1/2", "1/2", 0), Fraction(-1, 2)), (vector(*["1/4"] * 4), Fraction(-1, 4)):
        earnings = [
            sum(p * a for p, a in zip(mixture, column, strict=True)) for column in zip(*game.payoffs, strict=True)
        ]
        claim(
            proved_value([earnings]) == guarantee,  # the game that is left once R has committed to the mixture
            f"{shown(mixture)} earns {shown(earnings)} against the columns, so C holds it to {guarantee}.",
        )

    ends = {vector(0, "3/5", "2/5", 0), vector(0, "4/7", "3/7", 0)}
    claim(
        proved_optima(game) == Optima(Fraction(0), ends, ends),
        "The value is 0, and each player's optima are the segment from (0, 3/5, 2/5, 0) to (0, 4/7, 3/7, 0): "
        "s on (1,2) earns 3 - 5s against (1,1) and 7s - 4 against (2,2), and neither may be negative.",
    )
