"""Theorem (pure optimal strategies in trees, from Miltersen's lecture).

1. A finite game with perfect information has pure optimal strategies. One pass over the tree finds them and the value.
2. No algorithm that is always right can find the value of every such game without reading all the leaves of some.
3. With perfect recall and no chance, one pass decides from the value whether there is a pure maximin strategy.

Time counts each operation on numbers as one step.
"""

from functools import cache
from itertools import product
from math import prod

import exactgames as eg
from exactgames.catalog.staged import LINES
from proofs._table import Source, Standing, rows
from proofs._tools import claim, proved_value, say

ROWS = [
    *rows(
        Source.GARDNER,
        "The theory",
        (Standing.ARGUED, "A finite game with perfect information is strictly determined."),
        (
            Standing.CORRECTED,
            "The matrix of tic-tac-toe has far more than tens of thousands of cells: X alone has over 10^124 plans.",
        ),
    ),
    *rows(
        Source.MILTERSEN,
        "Section 1",
        (
            Standing.ARGUED,
            "Fact 4, left as an exercise: without chance, a pure maximin strategy is found in linear time.",
        ),
    ),
    *rows(
        Source.MILTERSEN,
        "Section 2",
        (Standing.ARGUED, "Proposition 6: with perfect information, both players have pure optimal strategies."),
        (Standing.ARGUED, "Corollary 7: they and the value are found in linear time."),
    ),
    *rows(
        Source.MILTERSEN,
        "Section 3",
        (Standing.ARGUED, "Proposition 8: in general, less than linear time is not enough."),
    ),
]


def prove() -> None:
    say(
        "1. Give a leaf its payoff, a node of I the greatest value of its children, a node of II the least, and a "
        "chance node their average. Let each player always move to a child that has the node's value. By induction on "
        "the height, I then gets at least the value of a node from there on, whatever II does: at his own node he "
        "goes to a child of that value, at II's node no child has less, and at a chance node the bounds average out. "
        "In the same way II concedes at most the value. So both strategies are optimal, and each edge was used once."
    )
    say(
        "2. Let I choose among N leaves that all pay 0. If a run of an algorithm answers without reading some leaf, "
        "the same run gives the same answer when that leaf pays 1. The two games are worth 0 and 1, so one answer is "
        "wrong."
    )
    say(
        "3. With perfect recall no play meets an information set twice. So without chance, II can steer to any leaf "
        "that a pure strategy of I allows, and the strategy guarantees the least of these. For a sequence s of I's "
        "own moves, let val(s) be the least of the payoffs that are reached with exactly s and, for each information "
        "set right after s, of the greatest val among its actions. By perfect recall each set follows just one "
        "sequence, so the choices below different sets are independent. By induction, val(s) is then the most that a "
        "pure strategy guarantees over the plays that start with s. So there is a pure maximin strategy exactly if "
        "val of the empty sequence is the value. Each leaf and each action was used once."
    )
    cross_check()
    claim(plans_of_x("." * 9) > 10**124, "In tic-tac-toe, X has over 10^124 plans, and each is a row of the matrix.")


def cross_check() -> None:
    """I moves and then II does, with or without seeing that move."""

    def agrees(a: int, b: int, c: int, d: int, is_seen: bool) -> bool:
        replies = {
            move: eg.Move("II", {"left": left, "right": right}, move if is_seen else "blind")
            for move, left, right in (("up", a, b), ("down", c, d))
        }
        game, maximin = eg.TreeGame(eg.Move("I", replies), ["I", "II"]), max(min(a, b), min(c, d))
        is_pure = proved_value(game) == maximin
        return (is_pure or not is_seen) and (eg.pure_optima(game).row is not None) == is_pure

    claim(
        all(agrees(a, b, c, d, is_seen) for a, b, c, d in product(range(3), repeat=4) for is_seen in (True, False)),
        "As a cross-check, the solver agrees on the 162 trees of two binary moves, seen or unseen, with payoffs 0, 1 "
        "and 2.",
    )


@cache
def plans_of_x(board: str) -> int:
    """A plan has one move wherever X is to play, and goes on after every move of O."""
    if "." not in board or any(board[a] == board[b] == board[c] != "." for a, b, c in LINES):
        return 1
    mark = "OX"[board.count(".") % 2]
    counts = [plans_of_x(board[:k] + mark + board[k + 1 :]) for k, cell in enumerate(board) if cell == "."]
    return sum(counts) if mark == "X" else prod(counts)
