"""Defines the general-sum tree, which is a two-person game in extensive form with a pair of payoffs at each leaf."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from exactgames.aliases import Json
from exactgames.core.game import Game
from exactgames.core.source import call_source
from exactgames.errors import GameError
from exactgames.exact.conditions import Condition
from exactgames.exact.formulas import Exact, exact_text, normal
from exactgames.finite.labels import Labels, checked_labels
from exactgames.kinds.bimatrix.game import BimatrixGame
from exactgames.kinds.tree.game import SHOWN_PLAYS, TreeGame, opening
from exactgames.kinds.tree.layout import LEAF, Layout, Pair
from exactgames.kinds.tree.nodes import lay_out
from exactgames.kinds.tree.source import root_source
from exactgames.kinds.tree.walking import TreeNode
from exactgames.report import Block, Table, line, variant
from exactgames.report.arithmetic import vector
from exactgames.validation import as_texts


@dataclass(frozen=True, init=False, repr=False)
class GeneralSumTree(Game):
    """A game tree with chance and information sets, in which each leaf has a payoff for each of the `players`.

    `root` is a `Move` or a `Chance` with pairs at its leaves. A `.game` file with pairs gives such a tree too, and so
    does a function with `exactgames.rules` that returns pairs. Equality ignores the `title` and the `notes`.

    >>> from exactgames import Move
    >>> reply = Move("Bob", {"fight": (-1, -1), "share": (1, 1)})
    >>> game = GeneralSumTree(Move("Ann", {"out": (0, 2), "in": reply}), ["Ann", "Bob"])
    >>> game.strategic_form().pure_equilibria
    (('out', 'fight'), ('in', 'share'))
    """

    _kind = "bitree"

    _layout: Layout
    players: Labels
    _assumptions: tuple[Condition, ...]
    title: str = field(compare=False)
    notes: tuple[str, ...] = field(compare=False)

    def __init__(self, root: object, players: Iterable[object], *, title: str = "", notes: Iterable[str] = ()) -> None:
        names = checked_labels("players", players, 2)
        layout = root if isinstance(root, Layout) else lay_out(root, names)
        if not layout.has_pairs:
            raise GameError("A GeneralSumTree has a pair at each leaf, as in (2, 1). For one payoff, use TreeGame.")
        remarks = as_texts("notes", notes)
        vars(self).update(_layout=layout, players=names, _assumptions=(), title=str(title), notes=remarks)

    @classmethod
    def _of(cls, game: "TreeGame | GeneralSumTree") -> "GeneralSumTree":
        """Return a tree with both payoffs written out, even if their sum is constant."""
        if isinstance(game, GeneralSumTree):
            return game
        details = tuple(
            Pair(detail, normal(game.constant_sum - detail)) if owner == LEAF else detail
            for owner, detail in game._layout.nodes()
        )
        twin = cls(game._layout._replace(details=details), game.players, title=game.title, notes=game.notes)
        return twin._changed(_assumptions=game._assumptions)

    @cached_property
    def _halves(self) -> tuple[TreeGame, ...]:
        """For each player, the same tree with that player's payoffs alone."""
        trees = (TreeGame(one_side(self._layout, side), self.players, title=self.title) for side in (0, 1))
        return tuple(tree._changed(_assumptions=self._assumptions) for tree in trees)

    @property
    def root(self) -> TreeNode:
        """The first node, from which the tree can be walked."""
        return TreeNode(0, self._layout, self._halves[0]._ends)

    @property
    def information_sets(self) -> tuple[Mapping[str, Labels], ...]:
        """For each player, a mapping from the name of each information set to its actions."""
        return self._halves[0].information_sets

    @property
    def size(self) -> int:
        """The number of nodes, including the leaves."""
        return len(self._layout.owners)

    @property
    def has_perfect_information(self) -> bool:
        """Whether each information set is a single node."""
        return self._halves[0].has_perfect_information

    @property
    def has_perfect_recall(self) -> bool:
        """Whether each player always remembers all that they saw and did."""
        return self._halves[0].has_perfect_recall

    def strategic_form(self) -> BimatrixGame:
        """Return the reduced strategic form: the table of expected payoffs for each pair of plans.

        A plan is a pure strategy. Its label has an action for each information set, or * for a set that it avoids.

        >>> from exactgames import Move
        >>> again = Move("Ann", {"left": (1, 1), "right": (0, 3)})
        >>> GeneralSumTree(Move("Ann", {"stop": (2, 0), "go": again}), ["Ann", "Bob"]).strategic_form().rows
        ('stop/*', 'go/left', 'go/right')
        """
        return self._strategic_form

    @cached_property
    def _strategic_form(self) -> BimatrixGame:
        first, second = (half.strategic_form() for half in self._halves)
        names = first.rows, first.columns
        form = BimatrixGame(
            first._entries, second._entries, *names, players=self.players, title=first.title, notes=first.notes
        )
        return form._changed(_assumptions=first._assumptions)

    def _numbers(self) -> Iterable[Exact]:
        return self._layout.numbers()

    def _substituted(self, values: Mapping[str, Exact]) -> dict[str, object]:
        return {"_layout": self._layout.substituted(values)}

    @cached_property
    def _matrix(self) -> BimatrixGame:
        """The strategic form under the tree's own title and notes, which is how simultaneous choices are shown."""
        return self.strategic_form()._changed(title=self.title, notes=self.notes)

    def _opening(self, full: bool) -> list[Block]:
        if self._layout.is_simultaneous:
            return self._matrix._report(full)
        convention = variant(
            "Each leaf has the payoff of {}, then that of {}.".format(*self.players),
            "In each pair of payoffs, the first goes to {} and the second to {}.".format(*self.players),
        )
        return opening(self._halves[0]._headline, line(convention), self.notes)

    def _report(self, full: bool) -> list[Block]:
        if self._layout.is_simultaneous or (not full and self._layout.owners.count(LEAF) > SHOWN_PLAYS):
            return self._opening(full)
        pairs = (detail for owner, detail in self._layout.nodes() if owner == LEAF)
        plays = [[path, line(vector(pair))] for (path, _), pair in zip(self._halves[0]._plays(), pairs, strict=True)]
        return [*self._opening(full), Table([line("Play"), line("Payoffs")], plays)]

    def _data(self) -> Json:
        """Return the keys of a tree with the first player's payoffs, and the second's in the order of the leaves."""
        second = [exact_text(detail.second) for owner, detail in self._layout.nodes() if owner == LEAF]
        return self._halves[0]._data() | {"column_payoffs": second} | self._formula_keys()

    def __repr__(self) -> str:
        if not self._assumptions and (root := root_source(self._layout, self.players)):
            return call_source("GeneralSumTree", root, repr(list(self.players)), title=self.title)
        size = f"{self.size:,} nodes"
        return f"<GeneralSumTree {self.title!r}, {size}>" if self.title else f"<GeneralSumTree of {size}>"


def one_side(layout: Layout, side: int) -> Layout:
    """Return a layout that has pairs at its leaves with only one player's payoffs there."""
    return layout._replace(details=tuple([each[side] if type(each) is Pair else each for each in layout.details]))
