"""The part of the contract that matrices and trees fulfil in the same way."""

from collections.abc import Callable
from typing import TypeVar

from exactgames.core.solution import Solution
from exactgames.finite.findings import OptimalSets, PureOptima
from exactgames.finite.game import FiniteGame
from exactgames.finite.optimal_set import OptimalSet
from exactgames.finite.results import RationalSolution
from exactgames.finite.wording import value_line, verdict
from exactgames.kinds.contract import METHODS, Kind, Task
from exactgames.report import Facts, Line, Report, line

G = TypeVar("G", bound=FiniteGame)
S = TypeVar("S", bound=RationalSolution)


class FiniteKind(Kind[G, Solution]):
    """With rational numbers, a matrix or a tree allows every task. With formulas, it can be explained and judged."""

    iteration = "fictitious"

    def tests_itself(self, game: G) -> bool:
        return game._is_rational

    def require(self, game: G, task: Task, called: str) -> None:
        if task not in ("explain", "judge"):
            game._require_rational(called)

    def optimal_sets(self, solution: Solution, max_vertices: int) -> OptimalSets:
        assert isinstance(solution, RationalSolution)
        return OptimalSets(solution, *solution._optimal_sets(max_vertices))

    def pure_optima(self, solution: Solution) -> PureOptima:
        assert isinstance(solution, RationalSolution)
        return PureOptima(solution, solution._pure_verdicts())

    def has_recipes(self, game: G) -> bool:
        return game._is_rational

    def methods(self, game: G) -> tuple[str, ...]:
        return METHODS if game._is_rational else ()


def solution_in(result: object) -> object:
    """Return the solution to which optimal sets belong, and any other result as it is."""
    return result.solution if isinstance(result, OptimalSets) else result


def answer_facts(solution: S, result: object, lines: Callable[[S, int, OptimalSet | None], list[Line]]) -> Report:
    """Return the value and each player's `lines`, which get that player's optimal set if the `result` has one."""
    game, sets = solution.game, (result.row, result.column) if isinstance(result, OptimalSets) else (None, None)
    shares = line(" ", verdict(game, solution.value)) if game.constant_sum else ()
    players = [(name, lines(solution, side, sets[side])) for side, name in enumerate(game.players)]
    return [Facts([("Value", [line(value_line(solution.value, True), shares)]), *players])]
