"""Fulfils the contract of `kinds.contract` for staged games."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from exactgames.core.gate import Gate
from exactgames.errors import GameError
from exactgames.kinds.contract import CURVES, Figure, Kind, Task, Test
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.solution import NumericStagedSolution, StagedSolution
from exactgames.kinds.staged.solver import solve_staged

if TYPE_CHECKING:
    from exactgames.aliases import Json
    from exactgames.answers.judge import Judge
    from exactgames.answers.outputs import Strategy
    from exactgames.core.page import Page
    from exactgames.exact.rationals import Rational
    from exactgames.finite.replies import Replies
    from exactgames.finite.strategy import MixedStrategy
    from exactgames.kinds.referee import Referee
    from exactgames.kinds.staged.judging import StagedJudge


class StagedKind(Kind[StagedGame, StagedSolution]):
    """A staged game can be explained, judged and played. Its rules may bring equipment of their own."""

    spelling = "Give the mixture for the first state, as in 1/4, 3/4."
    iteration = "shapley"

    def solve(self, game: StagedGame) -> StagedSolution:
        return solve_staged(game)

    def require(self, game: StagedGame, task: Task, called: str) -> None:
        if task == "referee":
            game._require_numeric(called)
        elif task not in ("explain", "judge"):
            game._require_rational(called)

    def replies(self, game: StagedGame, side: int, strategy: object, gate: Gate) -> Replies:
        from exactgames.kinds.staged.replies import replies_in_stages

        return replies_in_stages(game, side, strategy, gate)

    def has_recipes(self, game: StagedGame) -> bool:
        return not game.symbols

    def explain(self, game: StagedGame, solution: StagedSolution, method: str, page: Page) -> list[str]:
        from exactgames.kinds.staged.explaining import explain_stages

        explain_stages(page, solution)
        return ["recursion"]

    def iterate(self, game: StagedGame, solution: StagedSolution, page: Page) -> Json:
        from exactgames.kinds.staged.iterating import explain_iteration

        assert isinstance(solution, NumericStagedSolution)
        return explain_iteration(page, solution)

    def judge(self, solution: StagedSolution, gate: Gate) -> Judge:
        from exactgames.kinds.staged.judging import StagedJudge

        return StagedJudge(solution, gate)

    def require_testable(self, game: StagedGame, test: Test, called: str) -> None:
        if test == "over_plans":
            raise GameError("The equilibria of a staged game are its pairs of optimal strategies. Use assert_optimal.")
        if not game._is_rational:
            super().require_testable(game, test, called)

    def read_output(self, game: StagedGame, side: int, given: object) -> Strategy:
        from exactgames.kinds.staged.outputs import in_stages

        return in_stages(game, side, given)

    def shortfall(self, judge: Judge, side: int, strategy: Strategy, slack: Rational) -> str:
        from exactgames.kinds.staged.outputs import staged_shortfall

        mixtures = cast("Mapping[str, MixedStrategy]", strategy)
        return staged_shortfall(cast("StagedJudge", judge), side, mixtures, slack)

    def figures(self, game: StagedGame) -> Mapping[str, Figure]:
        curves = {"curves": CURVES} if len(game.symbols) == 1 else {}
        return {**curves, **(game._equipment.figures() if game._equipment else {})}

    def referee(self, solution: StagedSolution) -> Referee:
        from exactgames.kinds.staged.play import StagedReferee

        if solution.bounds is None:
            raise GameError("This game's value is unbounded, so a round may never end. Let it stop, as in 1 + 0.9 G.")
        equipment = solution.game._equipment
        return equipment.referee(solution) if equipment else StagedReferee(solution)


KIND = StagedKind()
