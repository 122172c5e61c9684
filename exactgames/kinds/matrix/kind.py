"""Fulfils the contract of `kinds` for matrix games."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from exactgames.core.game import Game
from exactgames.core.gate import Gate
from exactgames.core.solution import Solution
from exactgames.kinds.contract import CURVES, Figure
from exactgames.kinds.finite_kind import FiniteKind, answer_facts, solution_in
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.kinds.matrix.solution import MatrixSolution
from exactgames.kinds.matrix.solver import solve_matrix
from exactgames.kinds.solving import general_kind
from exactgames.report import Facts, Report, Reportable

if TYPE_CHECKING:
    from exactgames.aliases import Json
    from exactgames.answers.finite_judge import FiniteJudge
    from exactgames.answers.judge import Judge
    from exactgames.answers.outputs import Strategy
    from exactgames.core.page import Page
    from exactgames.exact.rationals import Rational
    from exactgames.finite.replies import Replies
    from exactgames.finite.responses import BestResponse
    from exactgames.kinds.referee import Referee


class MatrixKind(FiniteKind[MatrixGame]):
    """The tasks for matrix games. A matrix of rationals gets a `MatrixSolution`, and one with roots or parameters is
    solved by the package `symbolic`.
    """

    spelling = "List a strategy’s probabilities in order, as in 1/4, 3/4, or give them with the names of the choices."
    general_sums = "bimatrix"

    def solve(self, game: MatrixGame) -> Solution:
        if game._is_rational:
            return solve_matrix(game)
        from exactgames.symbolic.solver import solve_symbolic

        return solve_symbolic(game)

    def best_response(self, game: MatrixGame, side: int, strategy: object) -> BestResponse:
        from exactgames.kinds.matrix.responses import respond_in_matrix

        return respond_in_matrix(game, side, strategy)

    def replies(self, game: MatrixGame, side: int, strategy: object, gate: Gate) -> Replies:
        from exactgames.kinds.matrix.replies import replies_in_matrix

        return replies_in_matrix(game, side, strategy, gate)

    def explain(self, game: MatrixGame, solution: Solution, method: str, page: Page) -> list[str]:
        if isinstance(solution, MatrixSolution):
            from exactgames.kinds.matrix.explaining.worked import explain_matrix

            return explain_matrix(page, solution, method)[1]
        from exactgames.kinds.matrix.explaining.cases import explain_cases

        explain_cases(page, solution)
        page.append(Facts([solution._proof(False)]))
        return ["cases"]

    def short_answer(self, result: Reportable) -> Report | None:
        from exactgames.kinds.matrix.explaining.answer import answer_lines

        if isinstance(solution := solution_in(result), MatrixSolution) and solution.game._is_textbook:
            return answer_facts(solution, result, answer_lines)
        return None

    def iterate(self, game: MatrixGame, solution: Solution, page: Page) -> Json:
        from exactgames.kinds.matrix.explaining.fictitious import explain_fictitious

        return explain_fictitious(page, game, solution.value)

    def judge(self, solution: Solution, gate: Gate) -> Judge:
        from exactgames.kinds.matrix.judging import MatrixJudge

        return MatrixJudge(solution, gate)

    def read_output(self, game: MatrixGame, side: int, given: object) -> Strategy:
        from exactgames.answers.outputs import mixture_of

        return mixture_of((game.rows, game.columns)[side], side, given)

    def shortfall(self, judge: Judge, side: int, strategy: Strategy, slack: Rational) -> str:
        from exactgames.answers.shortfalls import finite_shortfall

        return finite_shortfall(cast("FiniteJudge", judge), side, strategy, slack)

    def drawn(self, game: MatrixGame, figure: str | None) -> Game:
        """Write out both payoffs for the figures that only general-sum games have."""
        return general_kind(game).with_both_payoffs(game) if figure in ("responses", "payoffs") else game

    def figures(self, game: MatrixGame) -> Mapping[str, Figure]:
        if not game._is_rational:
            return {"curves": CURVES} if len(game.symbols) == 1 else {}
        from exactgames.kinds.matrix.figures import ENVELOPE, TRIANGLE

        return ({"envelope": ENVELOPE} if 2 in game.shape else {}) | ({"triangle": TRIANGLE} if 3 in game.shape else {})

    def referee(self, solution: Solution) -> Referee:
        from exactgames.kinds.matrix.play import MatrixReferee

        return MatrixReferee(solution)

    def strategic_form(self, game: MatrixGame) -> Game:
        return game


KIND = MatrixKind()
