"""Fulfils the contract of `kinds` for general-sum trees."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NoReturn

from exactgames.core.game import Game
from exactgames.core.gate import Gate
from exactgames.core.page import Page
from exactgames.errors import GameError
from exactgames.finite.replies import Replies
from exactgames.finite.responses import BestResponse
from exactgames.kinds.bimatrix.kind import KIND as BIMATRIX
from exactgames.kinds.bimatrix.sums import no_value
from exactgames.kinds.bitree.equilibria import TreeEquilibria, tree_equilibria
from exactgames.kinds.bitree.game import GeneralSumTree
from exactgames.kinds.bitree.induction import Induction
from exactgames.kinds.bitree.perfection import SubgamePerfect, perfect_equilibria, subgames_of
from exactgames.kinds.contract import Figure, Kind, kind_of
from exactgames.kinds.tree.game import TreeGame
from exactgames.kinds.tree.kind import KIND as TREE
from exactgames.kinds.tree.layout import LEAF
from exactgames.report import Report, Reportable

if TYPE_CHECKING:
    from exactgames.answers.outputs import Strategy
    from exactgames.finite.strategy import MixedStrategy


class BitreeKind(Kind[GeneralSumTree, TreeEquilibria]):
    """The tasks for general-sum trees. Certificates and answers are about the reduced strategic form."""

    spelling = "Give an equilibrium by the actions of both players, as in (left, stop)."
    is_general_sum = True
    general_sums = "bitree"

    def solve(self, game: GeneralSumTree) -> NoReturn:
        leaves = (detail for owner, detail in game._layout.nodes() if owner == LEAF)
        pairs = ((f"at leaf {number}", pair.first, pair.second) for number, pair in enumerate(leaves, 1))
        raise no_value(pairs, "at every leaf", "give only the first player's payoffs")

    def equilibria(self, game: Game) -> TreeEquilibria:
        return tree_equilibria(with_pairs(game))

    def subgame_perfect(self, game: Game) -> SubgamePerfect:
        return perfect_equilibria(Induction(subgames_of(with_pairs(game))))

    def with_both_payoffs(self, game: Game) -> Game:
        return with_pairs(game).strategic_form()

    def certified(self, game: GeneralSumTree) -> Game:
        return game.strategic_form()

    def stand_in(self, game: GeneralSumTree) -> Game:
        return game.strategic_form()

    def best_response(self, game: GeneralSumTree, side: int, strategy: object) -> BestResponse:
        from exactgames.kinds.tree.responses import read_in_tree

        if isinstance(strategy, Mapping) and any(isinstance(each, Mapping | list) for each in strategy.values()):
            tree = game._halves[side]
            strategy = tree.to_mixed(**{("row", "column")[side]: read_in_tree(tree, side, strategy)})
        return BIMATRIX.best_response(game.strategic_form(), side, strategy)

    def replies(self, game: GeneralSumTree, side: int, strategy: object, gate: Gate) -> Replies:
        from exactgames.kinds.tree.replies import replies_in_tree

        game._require_rational("Listing the replies")
        return replace(replies_in_tree(game._halves[1 - side], side, strategy, is_own=True), _game=game)

    def explain(self, game: GeneralSumTree, solution: TreeEquilibria, method: str, page: Page) -> list[str]:
        from exactgames.kinds.bitree.explaining import explain_tree

        return explain_tree(page, solution)

    def short_answer(self, result: Reportable) -> Report | None:
        """Leave out the table of a simultaneous game. That of any other tree is needed, since it names the plans."""
        if isinstance(result, TreeEquilibria) and result.tree._layout.is_simultaneous:
            return BIMATRIX.short_answer(result._of_table())
        return None

    def read_output(self, game: GeneralSumTree, side: int, given: object) -> Strategy:
        return TREE.read_output(game._halves[side], side, given)

    def over_plans(self, game: GeneralSumTree, side: int, strategy: Strategy) -> MixedStrategy:
        return TREE.over_plans(game._halves[side], side, strategy)

    def figures(self, game: GeneralSumTree) -> Mapping[str, Figure]:
        from exactgames.kinds.bitree.figures import tree_drawing, tree_figure

        figure = Figure(lambda *_: tree_figure(game), shows_solution=False, unsolved=lambda _: tree_drawing(game, None))
        return {"tree": figure}

    def strategic_form(self, game: GeneralSumTree) -> Game:
        return game.strategic_form()

    def extensive_form(self, game: GeneralSumTree) -> Game:
        return game


def with_pairs(game: Game) -> GeneralSumTree:
    """Return a tree of either kind with a pair at each leaf, and refuse any other game."""
    if not isinstance(game, TreeGame | GeneralSumTree):
        is_matrix = kind_of(game).general_sums
        cure = "A matrix has none, so ask for all its equilibria." if is_matrix else "For this game, use solve."
        raise GameError(f"Subgames are found only in a finite tree. {cure}")
    return GeneralSumTree._of(game)


KIND = BitreeKind()
