"""Fulfils the contract of `kinds` for games on two intervals."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from exactgames.core.game import Game
from exactgames.core.gate import Gate
from exactgames.errors import GameError
from exactgames.kinds.contract import Figure, Kind
from exactgames.kinds.square.game import SquareGame
from exactgames.kinds.square.solution import SquareSolution
from exactgames.kinds.square.solver import findings_for

if TYPE_CHECKING:
    from exactgames.answers.judge import Judge
    from exactgames.core.page import Page
    from exactgames.finite.replies import Replies


class SquareKind(Kind[SquareGame, SquareSolution]):
    """The tasks for games on two intervals."""

    spelling = (
        "Name single numbers with their probabilities, as in “1/5 with probability 1/4, 1 with probability 3/4”, or "
        "give a density, as in “f(x) = 2x on [0, 1]”."
    )

    def solve(self, game: SquareGame) -> SquareSolution:
        return SquareSolution(game, findings_for(game))

    def replies(self, game: SquareGame, side: int, strategy: object, gate: Gate) -> Replies:
        from exactgames.kinds.square.replies import replies_on_interval

        return replies_on_interval(game, side, strategy)

    def explain(self, game: SquareGame, solution: SquareSolution, method: str, page: Page) -> list[str]:
        from exactgames.kinds.square.explaining.worked import explain_square

        return explain_square(page, solution)

    def figures(self, game: SquareGame) -> Mapping[str, Figure]:
        from exactgames.kinds.square.figures import STRATEGIES

        return {"strategies": STRATEGIES}

    def judge(self, solution: SquareSolution, gate: Gate) -> Judge:
        from exactgames.kinds.square.judging.judge import SquareJudge

        return SquareJudge(solution, gate)

    def strategic_form(self, game: SquareGame) -> Game:
        raise GameError("These formats cannot hold a game on intervals. Keep it as its rules, or use ranges like 0..9.")


KIND = SquareKind()
