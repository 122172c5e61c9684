"""Theorem (Gardner's criterion).

The game [[a, b], [c, d]] has a saddle point unless both entries of one diagonal exceed both entries of the other.
"""

from itertools import product

from exactgames import MatrixGame
from proofs._table import Source, Standing, rows
from proofs._tools import claim, proved_optima, say

ROWS = rows(
    Source.GARDNER,
    "The theory",
    (Standing.GENERAL, "A 2 x 2 game lacks a saddle point exactly if one diagonal lies wholly above the other."),
)


def one_diagonal_is_higher(a: int, b: int, c: int, d: int) -> bool:
    return min(a, d) > max(b, c) or min(b, c) > max(a, d)


def both_have_pure_optima(game: MatrixGame) -> bool:
    optima = proved_optima(game)
    return all(any(1 in vertex for vertex in vertices) for vertices in (optima.row, optima.column))


def prove() -> None:
    say("Both sides of the claim only compare entries, so one game for each weak ordering of a, b, c, d decides it.")
    orderings = [ranks for ranks in product(range(4), repeat=4) if set(ranks) == set(range(max(ranks) + 1))]
    claim(len(orderings) == 75, "There are 75 weak orderings.")

    say("A saddle point is a pair of pure optimal strategies, and a pure optimal strategy is a vertex of its set.")
    mixed = {(a, b, c, d) for a, b, c, d in orderings if not both_have_pure_optima(MatrixGame([[a, b], [c, d]]))}
    claim(
        mixed == {ranks for ranks in orderings if one_diagonal_is_higher(*ranks)},
        f"By the certified lists of vertices, {len(mixed)} orderings have no saddle point: "
        "exactly those in which one diagonal is higher than the other.",
    )
