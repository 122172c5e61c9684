"""Best responses in a matrix game."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactgames.exact.digits import rational_text
from exactgames.exact.rationals import dot
from exactgames.matrix.game import MatrixGame
from exactgames.matrix.strategy import MixedStrategy, distribution_for
from exactgames.report import Facts, Report, Reportable, line
from exactgames.report.numbers import exact


@dataclass(frozen=True, repr=False)
class BestResponse(Reportable):
    """A pure strategy of `player` that does best against a given one, and what the first player then wins."""

    player: str
    strategy: Any
    value: Fraction

    def _report(self, full: bool) -> Report:
        payoff = line(exact(self.value), " to the first player")
        return [Facts([(f"{self.player}'s best response", self.strategy._lines(full)), ("Payoff", [payoff])])]

    def _data(self) -> dict[str, Any]:
        return {"player": self.player, "strategy": self.strategy._data(), "value": rational_text(self.value)}


def respond_in_matrix(game: MatrixGame, side: int, given: Any) -> BestResponse:
    """The other player's best response to a strategy of player `side`; among equals, the first."""
    (matrix, scale), labels = game._whole(), (game.rows, game.columns)
    weights = distribution_for(labels[side], given).odds
    payoffs = [dot(weights, reply) for reply in (matrix if side else zip(*matrix, strict=True))]
    best = max(payoffs) if side else min(payoffs)
    reply = MixedStrategy._pure(labels[1 - side], payoffs.index(best))
    return BestResponse(game.players[1 - side], reply, Fraction(best, scale * sum(weights)))
