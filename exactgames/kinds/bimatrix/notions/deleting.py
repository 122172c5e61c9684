"""Deletes the dominated strategies of a general-sum game until none is left.

The players take turns, and on a turn all of that player's dominated strategies go. A mixture strictly dominates a
strategy exactly if the zero-sum game of their differences has a positive value. Otherwise the opponent's optimum in
that game is a belief to which the strategy is a best response (Pearce 1984, "Rationalizable strategic behavior and the
problem of perfection", lemma 3).
"""

from collections.abc import Iterator, Sequence
from operator import ge
from typing import NamedTuple

from exactgames import limits
from exactgames.exact.rationals import dot
from exactgames.kinds.bimatrix.game import BimatrixGame
from exactgames.kinds.bimatrix.pruning import beaten_by_one
from exactgames.lp.minimax import solve_minimax
from exactgames.progress import announce

Rows = dict[int, list[int]]  # the payoffs of each remaining strategy against those that the opponent has left
Weights = dict[int, int]

PROGRAMME_COST = 30  # solving a linear programme takes about as long as this many passes over its entries
SIMPLE_TOTAL = 30  # the largest sum of weights that is tried in the place of a long fraction


class Step(NamedTuple):
    """Player `side` deletes the strategy `worse`, since the mixture `better` beats it `against` these strategies."""

    side: int
    worse: int
    better: Weights
    against: list[int]


class Deleter:
    """The strategies that each player has `left`, and the `steps` that deleted the others."""

    def __init__(self, game: BimatrixGame) -> None:
        first, second = (half._whole()[0] for half in game._halves)
        self.payoffs: list[Sequence[Sequence[int]]] = [first, list(zip(*second, strict=True))]
        self.left, self.steps, self.work = [list(range(count)) for count in game.shape], list[Step](), 0

    def spend(self, work: int) -> None:
        self.work += work
        announce("Deleting dominated strategies", len(self.steps))
        cure = "Use fewer strategies."
        limits.require_at_most(limits.DOMINANCE_STEPS, self.work, "steps in the search for dominated strategies", cure)

    def run(self, by: str) -> None:
        """Delete all that can be deleted. A mixture is tried only when no pure strategy of either player will do."""
        side, idle, most_idle = 0, 0, 4 if by == "mixed" else 2
        while idle < most_idle:
            against = self.left[1 - side]
            rows = {k: [self.payoffs[side][k][j] for j in against] for k in self.left[side]}
            self.spend(len(rows) * len(against))
            if idle >= 2:
                gone = dict(self.by_mixtures(rows))
            else:
                gone = {k: {better: 1} for k, better in beaten_by_one(rows, by == "weak", self.spend)}
            self.steps += [Step(side, worse, gone[worse], against) for worse in sorted(gone)]
            self.left[side] = [k for k in rows if k not in gone]
            side, idle = 1 - side, 0 if gone else idle + 1

    def by_mixtures(self, rows: Rows) -> Iterator[tuple[int, Weights]]:
        """Yield each strategy that a mixture strictly dominates, with such a mixture."""
        tops = list(map(max, zip(*rows.values(), strict=True)))
        safe = {k for k, row in rows.items() if any(map(ge, row, tops))}  # a best response is never dominated
        for k in list(rows):
            if k in safe:
                continue
            others = [other for other in rows if other != k]
            self.spend(PROGRAMME_COST * len(others) * len(tops))
            differences = [[a - b for a, b in zip(rows[i], rows[k], strict=True)] for i in others]
            x, y, value, _ = solve_minimax(differences)
            if value > 0:
                del rows[k]
                weights = zip(others, simplified(x, differences), strict=True)
                yield k, {other: weight for other, weight in weights if weight}
            else:
                earned = {other: dot(row, y) for other, row in rows.items()}
                best = max(earned.values())
                safe.update(other for other, amount in earned.items() if amount == best)


def simplified(weights: Sequence[int], differences: Sequence[Sequence[int]]) -> Sequence[int]:
    """Return small weights near the given ones that still make every column of differences positive, if any do.

    >>> simplified([3, 4], [[3, -1], [-1, 2]])
    [1, 1]
    """
    whole, columns = sum(weights), list(zip(*differences, strict=True))
    rounded = (
        [(2 * weight * total + whole) // (2 * whole) for weight in weights] for total in range(2, SIMPLE_TOTAL + 1)
    )
    return next((near for near in rounded if all(dot(near, column) > 0 for column in columns)), weights)
