"""Fulfils the contract of `kinds.contract` for games with a size."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from exactgames.errors import GameError
from exactgames.kinds.contract import Kind, Task, one_size_for_replies
from exactgames.kinds.sized.game import SizedGame
from exactgames.kinds.sized.solution import SizedSolution
from exactgames.kinds.sized.solver import solve_sized

if TYPE_CHECKING:
    from exactgames.answers.judge import Judge
    from exactgames.core.game import Game
    from exactgames.core.gate import Gate
    from exactgames.core.page import Page


class SizedKind(Kind[SizedGame, SizedSolution]):
    """A game for every size can be solved, explained and judged. Any other task needs a size."""

    spelling = "Give a formula for the probability of each choice, as in “proportional to 1/i” or “uniform”."

    def solve(self, game: SizedGame) -> SizedSolution:
        return solve_sized(game)

    def require(self, game: SizedGame, task: Task, called: str) -> None:
        if task not in ("explain", "judge"):
            game._require_rational(called)

    def way_to_a_matrix(self, game: SizedGame) -> str:
        return game._asking_for_values

    def strategic_form(self, game: SizedGame) -> Game:
        raise GameError(f"These formats cannot hold a matrix for every size. Give a size, as in {game.size}=7.")

    def explain(self, game: SizedGame, solution: SizedSolution, method: str, page: Page) -> list[str]:
        from exactgames.kinds.sized.explaining import explain_sizes

        explain_sizes(page, solution)
        return ["pattern"]

    def judge(self, solution: SizedSolution, gate: Gate) -> Judge:
        from exactgames.kinds.sized.judging import SizedJudge

        return SizedJudge(solution, gate)

    def replies(self, game: SizedGame, side: int, strategy: object, gate: Gate) -> NoReturn:
        raise one_size_for_replies(game)


KIND = SizedKind()
