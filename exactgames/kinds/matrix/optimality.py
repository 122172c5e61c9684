"""Finds the polytope of a player's optimal strategies in a matrix game, by complementary slackness.

Take any optimal y of the opponent. An optimal x uses only the rows that are best against y, and earns the same against
each column that y uses, and no less against any other. Conversely such an x earns x A y, the value, against every
column that y uses, so it is optimal. These conditions are linear and do not mention the value. For a y inside the
opponent's optimal set, complementarity is strict (Goldman and Tucker 1956, "Theory of Linear Programming"), so the
equations among the conditions already give the dimension.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from operator import neg, sub
from typing import TYPE_CHECKING

from exactgames.aliases import Json
from exactgames.exact.digits import rational_text
from exactgames.exact.rationals import Rational, dot, over_common_denominator
from exactgames.finite.labels import Labels
from exactgames.finite.optimal_set import OptimalSet
from exactgames.finite.strategy import MixedStrategy, probabilities_for
from exactgames.kinds.matrix.families import by_constraints, by_parameter
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.report import Line

if TYPE_CHECKING:
    from exactgames.polytope import Point, Polytope


def pin_each_other(game: MatrixGame, x: Sequence[int], y: Sequence[int]) -> bool:
    """Tell quickly whether two optimal strategies, given as odds, are the only ones and use equally many choices.

    That is so if each uses all its best replies to the other, and the equations of indifference are not singular.
    """
    from flint import fmpz_mat

    matrix, _ = game._whole()
    earned, paid = [dot(row, y) for row in matrix], [dot(column, x) for column in zip(*matrix, strict=True)]
    kernel = [[*compress(row, y), 1] for row in compress(matrix, x)]
    size = len(kernel)
    if not size == sum(map(bool, y)) == earned.count(max(earned)) == paid.count(min(paid)):
        return False
    return bool(fmpz_mat([*kernel, [1] * size + [0]]).det())


@dataclass(frozen=True, repr=False)
class MatrixOptimalSet(OptimalSet):
    """An optimal set whose coordinates are the probabilities of the rows, or of the columns. It is derived from
    `_opponent`, which is one optimal strategy of the other player, or that player's whole optimal set.
    """

    _game: MatrixGame
    _side: int
    _opponent: MixedStrategy | OptimalSet

    @property
    def _labels(self) -> Labels:
        return self._game.columns if self._side else self._game.rows

    @cached_property
    def _polytope(self) -> "Polytope":
        from exactgames.polytope import Polytope, coordinate

        matrix, _ = self._game._whole()
        own = [list(map(neg, column)) for column in zip(*matrix, strict=True)] if self._side else matrix
        size, reply = len(own), self._reply()
        earnings = [dot(row, reply) for row in own]
        best, used = max(earnings), next(j for j, weight in enumerate(reply) if weight)
        against = list(zip(*own, strict=True))
        surpluses = [(*map(sub, payoffs, against[used]), 0) for payoffs in against]
        equations = [
            (*[1] * size, -1),
            *(coordinate(i, size) for i, earned in enumerate(earnings) if earned < best),
            *(surplus for surplus, weight in zip(surpluses, reply, strict=True) if weight),
        ]
        return Polytope(size, equations, surpluses)

    def _reply(self) -> Sequence[int]:
        """Return an optimal strategy of the opponent, as whole odds. If the opponent's set is at hand, the strategy is
        from its relative interior, which reveals every equation at once.
        """
        if isinstance(self._opponent, MixedStrategy):
            return self._opponent.odds
        return over_common_denominator(self._opponent._polytope.interior)[0]

    def _strategy_at(self, point: "Point") -> MixedStrategy:
        return MixedStrategy._from(self._labels, point)

    def _point_of(self, strategy: object) -> Sequence[Rational]:
        return probabilities_for(self._labels, strategy)

    def _family(self) -> Line:
        if self.dimension == 1 and not all(inequality._is_sign for inequality in self.inequalities):
            return by_parameter(*map(self._strategy_at, self._polytope.vertices()))
        return by_constraints(self.equations, self.inequalities)

    def _evidence(self) -> tuple[list[str], Json]:
        return list(map(rational_text, self._polytope.interior)), self._claim(self._polytope)
