"""The contract of `kinds.contract`, as game trees fulfil it.

The rest of the package learns only from here that a tree with imperfect recall is replaced by its strategic form.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from exactgames.core.game import Game
from exactgames.core.gate import Gate
from exactgames.core.solution import Solution
from exactgames.finite.strategy import MixedStrategy
from exactgames.kinds.contract import CURVES, Figure
from exactgames.kinds.finite_kind import FiniteKind, answer_facts, solution_in
from exactgames.kinds.tree.game import TreeGame
from exactgames.kinds.tree.solution import TreeSolution
from exactgames.kinds.tree.solver import solve_tree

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
    from exactgames.report import Report, Reportable


MIXES_PLANS = "A player has imperfect recall, so the strategies mix whole plans."


class TreeKind(FiniteKind[TreeGame]):
    """The tasks for game trees. A rational tree gets a `TreeSolution`, and the package `symbolic` solves the others."""

    spelling = "Say what the player does in each situation, as in “with X: bet 1/4; with Y: check”."
    general_sums = "bitree"

    def solve(self, game: TreeGame) -> Solution:
        if game._is_rational:
            return solve_tree(game)
        from exactgames.symbolic.solver import solve_symbolic

        if game.has_perfect_recall:
            return solve_symbolic(game)
        matrix = game.strategic_form()
        solution = solve_symbolic(matrix._changed(notes=(*game.notes, MIXES_PLANS, *matrix.notes)))
        return replace(solution, _stands_for_tree=True)

    def certified(self, game: TreeGame) -> Game:
        return game if game._is_rational else self.stand_in(game)

    def stand_in(self, game: TreeGame) -> Game:
        return game if game.has_perfect_recall else game.strategic_form()

    def best_response(self, game: TreeGame, side: int, strategy: object) -> BestResponse:
        from exactgames.kinds.tree.responses import respond_in_tree

        return respond_in_tree(game, side, strategy)

    def replies(self, game: TreeGame, side: int, strategy: object, gate: Gate) -> Replies:
        from exactgames.kinds.tree.replies import replies_in_tree

        return replies_in_tree(game, side, strategy)

    def explain(self, game: TreeGame, solution: Solution, method: str, page: Page) -> list[str]:
        from exactgames.kinds.tree.explaining.worked import explain_tree, explain_with_formulas

        if isinstance(solution, TreeSolution):
            return explain_tree(page, solution, method)
        explain_with_formulas(page, game, solution)
        return ["cases"]

    def short_answer(self, result: Reportable) -> Report | None:
        from exactgames.kinds.tree.explaining.answer import answer_lines, has_short_answer

        if isinstance(solution := solution_in(result), TreeSolution) and has_short_answer(solution):
            return answer_facts(solution, result, answer_lines)
        return None

    def iterate(self, game: TreeGame, solution: Solution, page: Page) -> Json:
        from exactgames.kinds.matrix.explaining.fictitious import explain_fictitious

        page += game.strategic_form()._report(False)
        return explain_fictitious(page, game.strategic_form(), solution.value)

    def judge(self, solution: Solution, gate: Gate) -> Judge:
        from exactgames.kinds.tree.judging import TreeJudge

        return TreeJudge(solution, gate)

    def read_output(self, game: TreeGame, side: int, given: object) -> Strategy:
        from exactgames.kinds.tree.outputs import in_tree

        return in_tree(game, side, given)

    def shortfall(self, judge: Judge, side: int, strategy: Strategy, slack: Rational) -> str:
        from exactgames.answers.shortfalls import finite_shortfall

        if isinstance(strategy, MixedStrategy):
            strategy = cast(TreeGame, judge.game).to_behaviour(**{("row", "column")[side]: strategy})
        return finite_shortfall(cast("FiniteJudge", judge), side, strategy, slack)

    def over_plans(self, game: TreeGame, side: int, strategy: Strategy) -> MixedStrategy:
        return strategy if isinstance(strategy, MixedStrategy) else game.to_mixed(**{("row", "column")[side]: strategy})

    def figures(self, game: TreeGame) -> Mapping[str, Figure]:
        from exactgames.kinds.tree.figures import tree_figure

        return ({"curves": CURVES} if len(game.symbols) == 1 else {}) | {"tree": tree_figure(game)}

    def referee(self, solution: Solution) -> Referee:
        from exactgames.kinds.tree.play import TreeReferee

        return TreeReferee(solution)

    def strategic_form(self, game: TreeGame) -> Game:
        return game.strategic_form()

    def way_to_a_matrix(self, game: TreeGame) -> str:
        return "Write this tree's strategic form with `exactgames convert GAME -o matrix.csv`, and solve that file."

    def extensive_form(self, game: TreeGame) -> Game:
        return game


KIND = TreeKind()
