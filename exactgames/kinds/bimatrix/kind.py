"""Fulfils the contract of `kinds` for general-sum games in strategic form."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NoReturn

from exactgames.core.game import Game
from exactgames.core.gate import Gate
from exactgames.core.page import Page
from exactgames.errors import LimitError
from exactgames.finite.responses import BestResponse
from exactgames.kinds.bimatrix.equilibria import Equilibria, all_equilibria
from exactgames.kinds.bimatrix.game import BimatrixGame
from exactgames.kinds.bimatrix.sums import no_value
from exactgames.kinds.contract import Figure, Kind, kind_of
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.report import Report, Reportable

if TYPE_CHECKING:
    from exactgames.answers.judge import PairJudge
    from exactgames.answers.outputs import Strategy
    from exactgames.finite.replies import Replies

BY_VALUE = (
    "This game has a constant sum, so its equilibria are the pairs of optimal strategies. "
    "`exactgames solve` finds one pair with far less work, and `solve --all` lists them."
)


class BimatrixKind(Kind[BimatrixGame, Equilibria]):
    """The tasks for general-sum games in strategic form."""

    spelling = (
        "Give an equilibrium by its two choices, as in (Top, Left), or its two mixtures, as in ((1/4, 3/4), (1/2, "
        "1/2))."
    )
    is_general_sum = True
    general_sums = "bimatrix"

    def solve(self, game: BimatrixGame) -> NoReturn:
        pairs = ((f"in row {i + 1}, column {j + 1}", first, second) for (i, j), first, second in game._pairs())
        raise no_value(pairs, "in every cell", "give the first player's payoffs as a MatrixGame")

    def equilibria(self, game: Game) -> Equilibria:
        form = self.with_both_payoffs(game)
        try:
            return all_equilibria(form)
        except LimitError as error:
            if isinstance(game, MatrixGame):
                raise LimitError(f"{error} {BY_VALUE}") from None
            raise

    def with_both_payoffs(self, game: Game) -> BimatrixGame:
        """Return a matrix or a tree in strategic form, with a payoff for each player."""
        form = kind_of(game).strategic_form(game)
        assert isinstance(form, MatrixGame | BimatrixGame)
        return BimatrixGame._of(form) if isinstance(form, MatrixGame) else form

    def best_response(self, game: BimatrixGame, side: int, strategy: object) -> BestResponse:
        from exactgames.kinds.bimatrix.responses import respond_in_bimatrix

        return respond_in_bimatrix(game, side, strategy)

    def replies(self, game: BimatrixGame, side: int, strategy: object, gate: Gate) -> Replies:
        from exactgames.kinds.bimatrix.responses import replies_in_bimatrix

        return replies_in_bimatrix(game, side, strategy)

    def explain(self, game: BimatrixGame, solution: Equilibria, method: str, page: Page) -> list[str]:
        from exactgames.kinds.bimatrix.explaining.worked import explain_bimatrix

        return explain_bimatrix(page, solution)

    def short_answer(self, result: Reportable) -> Report | None:
        from exactgames.kinds.bimatrix.notions.survey import Survey

        return result._findings(False) if isinstance(result, Equilibria | Survey) else None

    def figures(self, game: BimatrixGame) -> Mapping[str, Figure]:
        from exactgames.kinds.bimatrix.figures.choice import figures_of

        return figures_of(game)

    def pair_judge(self, game: Game, gate: Gate) -> PairJudge:
        from exactgames.kinds.bimatrix.judging.judge import BimatrixJudge

        return BimatrixJudge(self.with_both_payoffs(game), gate)

    def read_output(self, game: BimatrixGame, side: int, given: object) -> Strategy:
        from exactgames.answers.outputs import mixture_of

        return mixture_of(game._labels(side), side, given)

    def strategic_form(self, game: BimatrixGame) -> Game:
        return game


KIND = BimatrixKind()
