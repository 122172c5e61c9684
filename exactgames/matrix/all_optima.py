"""The complete solution of a matrix game: every optimal strategy of both players."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactgames.exact.digits import rational_text
from exactgames.matrix.optimal_set import OptimalSet, optimal_pair
from exactgames.matrix.solution import MatrixSolution
from exactgames.matrix.wording import solution_report
from exactgames.report import Report, Reportable


@dataclass(frozen=True, repr=False)
class OptimalSets(Reportable):
    """One solution of a game, and the set of all optimal strategies of each player."""

    solution: MatrixSolution
    row: OptimalSet
    column: OptimalSet

    @property
    def value(self) -> Fraction:
        """The value to the first player."""
        return self.solution.value

    @property
    def certificate(self) -> dict[str, Any]:
        """A proof of the value, and that no optimal strategy is missing. Each use builds a new copy."""
        sets = self.row, self.column
        return self.solution.certificate | {
            "strategies": [list(map(rational_text, optima._polytope.interior)) for optima in sets],
            "optimal_sets": [optima._evidence() for optima in sets],
        }

    def _report(self, full: bool) -> Report:
        solution, details = self.solution, [self.row._details(full), self.column._details(full)]
        return solution_report(solution.game, solution.value, (solution.row, solution.column), details, full)

    def _data(self) -> dict[str, Any]:
        data = self.solution._data()
        first, second = data["players"]
        return data | {"players": [first | self.row._data(), second | self.column._data()]}

    def __repr__(self) -> str:
        return self.text()


def all_optima(solution: MatrixSolution, max_vertices: int) -> OptimalSets:
    return OptimalSets(solution, *optimal_pair(solution.game, solution.column, max_vertices))
