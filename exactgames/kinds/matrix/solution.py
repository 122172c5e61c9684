"""Defines the solution of a matrix game of rationals, with its certificate and its JSON form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from exactgames import limits
from exactgames.aliases import Json
from exactgames.exact.digits import integer_text, rational_text
from exactgames.finite.optimal_set import UNIQUE, OptimalSet, sets_evidence
from exactgames.finite.results import PureVerdict, RationalSolution
from exactgames.finite.strategy import MixedStrategy
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.kinds.matrix.optimality import MatrixOptimalSet, pin_each_other
from exactgames.kinds.matrix.wording import proof_lines, solution_report
from exactgames.report import Line, Report


@dataclass(frozen=True, repr=False)
class MatrixSolution(RationalSolution):
    """The solution of a matrix `game` whose entries are rational.

    `value` is what the first player wins on average under optimal play. `row` is an optimal mixture of the rows, and
    `column` one of the columns. There may be others, which `optimal_sets` describes.

    >>> from exactgames import solve
    >>> solution = solve([[1, -2], [-7, 8]])
    >>> solution.value, solution.row["R1"], solution.column.odds
    (Fraction(-1, 3), Fraction(5, 6), (5, 4))
    """

    game: MatrixGame
    value: Fraction
    row: MixedStrategy
    column: MixedStrategy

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

    def _evidence(self) -> Json:
        return {"strategies": [list(map(rational_text, mix.probabilities)) for mix in (self.row, self.column)]}

    def _remarks_evidence(self, says_unique: bool) -> Json:
        evidence: Json = {}
        if self.game._is_textbook and not says_unique:
            evidence["unique"] = list(self._are_unique)
            if not all(evidence["unique"]):
                evidence["families"] = sets_evidence(*self._optima, ends_claim)
        used = [{point[side] for point in self.saddle_points} for side in (0, 1)]
        lines = zip((self.game.rows, self.game.columns), used, strict=True)
        saddles = [[k for k, label in enumerate(labels) if label in own] for labels, own in lines]
        bounds = {"maximin": rational_text(self.maximin), "minimax": rational_text(self.minimax), "saddles": saddles}
        return evidence | {"pure_bounds": bounds}

    def _optimal_sets(self, max_vertices: int) -> tuple[OptimalSet, OptimalSet]:
        first = MatrixOptimalSet(max_vertices, self.game, 0, self.column)
        return first, MatrixOptimalSet(max_vertices, self.game, 1, first)

    def _pure_verdicts(self) -> tuple[PureVerdict, PureVerdict]:
        entries = self.game._entries
        floors, ceilings = list(map(min, entries)), list(map(max, zip(*entries, strict=True)))
        row, column = (
            MixedStrategy._pure(labels, worst.index(self.value)) if self.value in worst else None
            for labels, worst in ((self.game.rows, floors), (self.game.columns, ceilings))
        )
        return PureVerdict(row, {"exists": row is not None}), PureVerdict(column, {"exists": column is not None})

    @cached_property
    def _optima(self) -> tuple[OptimalSet, OptimalSet]:
        """Both players' optimal sets, with the default limit on their vertices."""
        return self._optimal_sets(limits.VERTICES)

    @cached_property
    def _are_unique(self) -> tuple[bool, bool]:
        """Whether each player has only one optimum. Most games need no optimal sets to tell."""
        if pin_each_other(self.game, self.row.odds, self.column.odds):
            return True, True
        return self._optima[0].is_unique, self._optima[1].is_unique

    def _described(self, extras: Sequence[list[Line]], full: bool, says_unique: bool = False) -> Report:
        if self.game._is_textbook and not says_unique:
            remarks = [UNIQUE] * 2 if all(self._are_unique) else [optima._remark() for optima in self._optima]
            extras = [[remark, *lines] for remark, lines in zip(remarks, extras, strict=True)]
        return solution_report(self.game, self.value, (self.row, self.column), extras, full)

    def _argument(self, full: bool) -> list[Line]:
        return proof_lines(self.game, self.value, (self.row, self.column), full)

    def _with_strategies(self, row: MixedStrategy, column: MixedStrategy) -> Self:
        return replace(self, row=row, column=column)

    def _content(self) -> Json:
        players: list[Json] = [
            {
                "name": name,
                "strategy": strategy._data(),
                "odds": list(map(integer_text, strategy.odds)),
            }
            for name, strategy in zip(self.game.players, (self.row, self.column), strict=True)
        ]
        if self.game._is_textbook:
            players = [player | {"unique": is_one} for player, is_one in zip(players, self._are_unique, strict=True)]
        return {
            "kind": "matrix",
            **self._value_keys(),
            "symbols": [],
            "players": players,
            "maximin": rational_text(self.maximin),
            "minimax": rational_text(self.minimax),
            "saddle_points": list(map(list, self.saddle_points)),
            "notes": list(self.game.notes),
        }


def ends_claim(optima: OptimalSet) -> Json:
    """Return the vertices of a point or a segment for a certificate. A report writes a larger family without them."""
    if optima.dimension > 1:
        return {}
    return {"vertices": [list(map(rational_text, point)) for point in optima.vertices._points]}
