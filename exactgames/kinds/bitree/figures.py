"""Draws a general-sum tree, with its pairs of payoffs and the moves of its subgame-perfect equilibria."""

from contextlib import suppress

from exactgames.errors import LimitError
from exactgames.kinds.bitree.game import GeneralSumTree
from exactgames.kinds.bitree.induction import Induction
from exactgames.kinds.bitree.perfection import perfect_equilibria, subgames_of
from exactgames.kinds.tree.figures import edge, labelled_tree, require_drawable, titles_of
from exactgames.kinds.tree.layout import CHANCE
from exactgames.report import Line, line
from exactgames.report.arithmetic import vector
from exactgames.report.document import Drawing

Branch = tuple[int, int, int]  # a side, an information set and an action


def tree_figure(game: GeneralSumTree) -> Drawing:
    """Solve the subgames of a tree and draw it. If they cannot be solved, no move is marked."""
    require_drawable(game._halves[0])
    if game._is_rational and game.has_perfect_recall:
        with suppress(LimitError):
            perfect_equilibria(induction := Induction(subgames_of(game)))
            return tree_drawing(game, induction)
    return tree_drawing(game, None)


def used_branches(induction: Induction) -> set[Branch]:
    """Return the actions that some equilibrium of a subgame uses. Each of those is part of one of the whole game."""
    ways = (way for outcomes in induction.outcomes.values() for outcome in outcomes for way in outcome.ways)
    return {(*key, k) for way in ways for key, mix in way.moves.items() for k, weight in enumerate(mix.odds) if weight}


def tree_drawing(game: GeneralSumTree, induction: Induction | None) -> Drawing:
    """Draw the tree, with the moves that an induction uses in bold if one is given."""
    layout, used = game._layout, used_branches(induction) if induction else set()

    def branch(node: int, k: int) -> tuple[Line, str]:
        label, pen = edge(game._halves[0], None, node, k)
        if induction and layout.owners[node] < CHANCE:
            return label, "bold" if (layout.owners[node], layout.details[node], k) in used else "plain"
        return label, pen

    remark = "Each pair gives the payoff of {}, then that of {}.".format(*titles_of(game.players))
    if induction and game.has_perfect_information:
        remark += " The bold moves are those that backward induction picks."
        remark += " Where there are several, it depends on how ties are broken." * bool(induction.continua)
    elif induction:
        remark += " Each bold move is used in some subgame-perfect equilibrium."
        remark += " Others may be too." * bool(induction.continua)
    return labelled_tree(game._halves[0], branch, lambda node: line(vector(layout.details[node])), remark)
