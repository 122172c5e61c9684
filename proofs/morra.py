"""Theorem (two-coin Morra).

The game is fair. Mixing (1,2) and (2,1) evenly guarantees only -1/2, and mixing all four evenly only -1/4.
The optimum 3/5, 2/5 is not the only one: (1,2) may have any probability from 4/7 to 3/5, with the rest on (2,1).
"""

from fractions import Fraction

from exactgames import catalog
from proofs._table import Source, Standing, rows
from proofs._tools import Optima, claim, proved_optima, shown, vector

ROWS = rows(
    Source.MORRA,
    "At once",
    (Standing.EXACT, "The printed matrix follows from the rules, and the game is symmetric."),
    (Standing.EXACT, "R's three trial strategies guarantee -2, -1/2 and -1/4, and C's two concede 3 and 1/4."),
    (
        Standing.EXACT,
        "The value is 0, so no mixture guarantees more. 3/5 on (1,2) and 2/5 on (2,1) is optimal for both.",
    ),
    (Standing.EXACT, "The text asks whether that is the only optimum. No: (1,2) may have from 4/7 to 3/5."),
)
PRINTED = [[0, 2, -3, 0], [-2, 0, 0, 3], [3, 0, 0, -4], [0, -3, 4, 0]]


def prove() -> None:
    game = catalog.morra()
    columns = list(zip(*game.payoffs, strict=True))
    claim(
        list(map(list, game.payoffs)) == PRINTED == [[-entry for entry in column] for column in columns],
        "The rules give the printed matrix, which is the negative of its transpose.",
    )
    even = vector(*["1/4"] * 4)
    for player, mixture, guarantee in (
        ("R", vector(0, 1, 0, 0), "-2"),
        ("R", vector(0, "1/2", "1/2", 0), "-1/2"),
        ("R", even, "-1/4"),
        ("C", vector(0, 0, 0, 1), "3"),
        ("C", even, "1/4"),
    ):
        replies, best = (columns, min) if player == "R" else (game.payoffs, max)
        earnings = [sum(p * a for p, a in zip(mixture, reply, strict=True)) for reply in replies]
        claim(
            best(earnings) == Fraction(guarantee),
            f"If {player} plays {shown(mixture)}, the replies give R {shown(earnings)}, and the best gives "
            f"{guarantee}.",
        )

    ends = {vector(0, "3/5", "2/5", 0), vector(0, "4/7", "3/7", 0)}
    claim(
        proved_optima(game) == Optima(Fraction(0), ends, ends),
        "The value is 0, and each player's optima are the segment from (0, 3/5, 2/5, 0) to (0, 4/7, 3/7, 0): "
        "s on (1,2) earns 3 - 5s against (1,1) and 7s - 4 against (2,2), and neither may be negative.",
    )
