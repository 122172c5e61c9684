"""The solution of a matrix game."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactgames.exact.digits import integer_text, rational_text
from exactgames.matrix.game import MatrixGame
from exactgames.matrix.optimal_set import OptimalSet, optimal_pair
from exactgames.matrix.strategy import MixedStrategy
from exactgames.matrix.wording import solution_report
from exactgames.report import Report, Reportable
from exactgames.report.numbers import value_keys

CERTIFICATE_FORMAT = 1


@dataclass(frozen=True, repr=False)
class MatrixSolution(Reportable):
    """The value of a matrix game to the first player, and an optimal strategy for each player."""

    game: MatrixGame
    value: Fraction
    row: MixedStrategy
    column: MixedStrategy

    @property
    def bounds(self) -> tuple[Fraction, Fraction]:
        """Proved bounds on the value. Both are the value itself."""
        return self.value, self.value

    @property
    def maximin(self) -> Fraction:
        """The most that the first player can be sure of without mixing."""
        return self.game.maximin

    @property
    def minimax(self) -> Fraction:
        """The least that the second player can hold the first to without mixing."""
        return self.game.minimax

    @property
    def saddle_points(self) -> tuple[tuple[str, str], ...]:
        """The row and column of each entry that is least in its row and greatest in its column."""
        return self.game.saddle_points

    @property
    def certificate(self) -> dict[str, Any]:
        """A proof for `exactgames.verify`, ready for `json.dump`. Each use builds a new copy."""
        return {
            "format": CERTIFICATE_FORMAT,
            "kind": "matrix",
            "game": self.game._data(),
            "value": rational_text(self.value),
            "strategies": [list(map(rational_text, strategy.probabilities)) for strategy in (self.row, self.column)],
        }

    @cached_property
    def _optima(self) -> tuple[OptimalSet, OptimalSet]:
        return optimal_pair(self.game, self.column)

    def _report(self, full: bool) -> Report:
        remarks = [[optima._remark()] for optima in self._optima] if self.game._is_textbook else [[], []]
        return solution_report(self.game, self.value, (self.row, self.column), remarks, full)

    def _data(self) -> dict[str, Any]:
        players: list[dict[str, Any]] = [
            {
                "name": name,
                "strategy": strategy._data(),
                "odds": list(map(integer_text, strategy.odds)),
            }
            for name, strategy in zip(self.game.players, (self.row, self.column), strict=True)
        ]
        if self.game._is_textbook:
            players = [
                player | {"unique": optima.is_unique} for player, optima in zip(players, self._optima, strict=True)
            ]
        return {
            "kind": "matrix",
            **value_keys(self.value),
            "symbols": [],
            "players": players,
            "maximin": rational_text(self.maximin),
            "minimax": rational_text(self.minimax),
            "saddle_points": list(map(list, self.saddle_points)),
            "notes": list(self.game.notes),
        }

    def __repr__(self) -> str:
        return self.text()
