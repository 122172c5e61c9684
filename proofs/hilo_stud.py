"""Theorem (Sakaguchi and Mazalov's Theorems 1 and 2, for all stakes 0 <= A <= B).

Hi-Lo stud poker is fair, and saying Hi with a hand above (B - A)/(B + 1) is optimal.

If I speaks first, the value is -(B - A)(A + 1)/(4(B + 1)). With b0 = (B - A)/(2(B + 1)) and b1 = b0 + 1/2, II may say
Hi above b1 after Hi, and above b0 after Lo. That no other strategies are optimal is not proved here.
"""

import sympy

import exactgames as eg
from exactgames import catalog
from proofs._tools import claim


def prove() -> None:
    a, b = sympy.symbols("A B")
    b0, half = (b - a) / (2 * (b + 1)), sympy.Rational(1, 2)
    theorems = [
        (catalog.hilo_stud(), 0, {"at the start": 2 * b0}),
        (catalog.hilo_stud_sequential(), -b0 * (a + 1) / 2, {"after I Hi": b0 + half, "after I Lo": b0}),
    ]
    for game, value, thresholds in theorems:
        solution = eg.solve(game)
        eg.verify(solution.certificate, game)
        (piece,) = solution.pieces
        claim(sympy.cancel(piece.value - value) == 0, f"{game.title}: for all stakes, the value is {piece.value}.")
        for name, threshold in thresholds.items():
            low, high = piece.column[name]
            claim(
                (low.mix["Lo"], high.mix["Hi"], sympy.cancel(high.start - threshold)) == (1, 1, 0),
                f"II, {name}, says Hi exactly above {high.start}.",
            )
