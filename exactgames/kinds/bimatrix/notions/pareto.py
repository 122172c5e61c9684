"""The Pareto optimal outcomes of a general-sum game: among its cells, and against joint lotteries over them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from exactgames.aliases import Json
from exactgames.core.certified import Certified
from exactgames.exact.digits import rational_text
from exactgames.finite.strategy import MixedStrategy
from exactgames.kinds.bimatrix.equilibria import Equilibria
from exactgames.kinds.bimatrix.game import BimatrixGame, Cell
from exactgames.kinds.bimatrix.names import cell_line, some_of
from exactgames.kinds.bimatrix.notions import hull
from exactgames.kinds.bimatrix.notions.hull import Pair
from exactgames.kinds.bimatrix.notions.notion import Named, Notion, named
from exactgames.kinds.bimatrix.notions.pure import PureEquilibria, payoffs_at
from exactgames.kinds.bimatrix.profiles import Equilibrium, NashSubset
from exactgames.kinds.bimatrix.wording import FULL, MOST_FAMILIES, MOST_LISTED
from exactgames.report import Block, Facts, Line, Math, Paragraph, joined, line, variant
from exactgames.report.arithmetic import vector
from exactgames.report.document import STOP
from exactgames.report.numbers import exact

T = TypeVar("T")

MEANING = (
    "An outcome is Pareto optimal if no other pays both players at least as much, and one of them more. It is weakly "
    "optimal if no other pays both more. The other may be a cell, or a joint lottery over the cells, which can reach "
    "more than the players' separate mixtures do."
)


@dataclass(frozen=True, repr=False)
class ParetoOptima(Notion):
    """The Pareto optimal cells and equilibria of a `game`. Each cell is given as the labels of its row and column.

    >>> from exactgames import pareto_optima
    >>> found = pareto_optima("(4, 0) (1, 1); (1, 1) (0, 4)")
    >>> len(found.among_cells), found.against_lotteries
    (4, (('R1', 'C1'), ('R2', 'C2')))
    """

    game: BimatrixGame
    _found: Equilibria | None  # without it, only the pure equilibria are judged

    _heading = "Pareto optimality"

    @property
    def among_cells(self) -> tuple[Named, ...]:
        """The cells that no other cell beats."""
        return tuple(named(self.game, cell) for cell in self._optimal[0])

    @property
    def weakly_among_cells(self) -> tuple[Named, ...]:
        """The cells that no other cell beats for both players."""
        return tuple(named(self.game, cell) for cell in self._optimal[1])

    @property
    def against_lotteries(self) -> tuple[Named, ...]:
        """The cells that no joint lottery over the cells beats."""
        return tuple(named(self.game, cell) for cell in self._optimal[2])

    @cached_property
    def frontier(self) -> tuple[tuple[Fraction, Fraction], ...]:
        """The corners of the broken line of payoffs that no lottery beats, with the first player's payoff rising."""
        return tuple((Fraction(u), Fraction(v)) for u, v in hull.upper_chain(self._stairs))

    @property
    def equilibria(self) -> tuple[Equilibrium, ...]:
        """The extreme equilibria that no lottery beats. If only pure ones were asked for, it has only those."""
        if self._found is not None:
            return tuple(each for each in self._found if not self._better(each.payoffs))
        game, cells = self.game, PureEquilibria(self.game).cells
        return tuple(
            Equilibrium(MixedStrategy._pure(game.rows, i), MixedStrategy._pure(game.columns, j), payoffs)
            for i, j in cells
            if not self._better(payoffs := payoffs_at(game, (i, j)))
        )

    @cached_property
    def _cells(self) -> dict[Pair, list[Cell]]:
        """The cells that have each pair of payoffs."""
        cells: dict[Pair, list[Cell]] = {}
        for i, rows in enumerate(zip(*(half._entries for half in self.game._halves), strict=True)):
            for j, pair in enumerate(zip(*rows, strict=True)):
                cells.setdefault(pair, []).append((i, j))
        return cells

    @cached_property
    def _stairs(self) -> list[Pair]:
        return hull.unbeaten(self._cells)

    @cached_property
    def _optimal(self) -> list[list[Cell]]:
        """The cells that are optimal among the cells, weakly so, and optimal against lotteries."""
        weakly = [pair for pair in self._cells if not hull.beats_both(self._stairs, pair)]
        groups = self._stairs, weakly, [pair for pair in self._stairs if not self._better(pair)]
        return [sorted(cell for pair in pairs for cell in self._cells[pair]) for pairs in groups]

    @cached_property
    def _judged(self) -> list[tuple[Fraction, Fraction]]:
        """The payoffs of each equilibrium that is judged."""
        if self._found is None:
            return [payoffs_at(self.game, cell) for cell in PureEquilibria(self.game).cells]
        return [each.payoffs for each in self._found]

    def _better(self, payoffs: Pair) -> dict[Pair, Fraction]:
        """Return the chances of one cell's payoffs that beat these, or failing that of two. It is empty if none do."""
        if point := hull.better_point(self._stairs, payoffs):
            return {point: Fraction(1)}
        return hull.better_lottery(self.frontier, payoffs) or {}

    def _verdict(self, payoffs: tuple[Fraction, Fraction]) -> Line:
        subject = line(variant("", "The outcome "), vector(payoffs))
        if not (better := self._better(payoffs)):
            return line(subject, " is optimal, even against lotteries.")
        means = [Fraction(sum(chance * pair[side] for pair, chance in better.items())) for side in (0, 1)]
        names = [(cell_line(*named(self.game, self._cells[pair][0])), chance) for pair, chance in better.items()]
        if len(better) == 1:
            return line(subject, " is beaten by ", names[0][0], ", which pays ", vector(means), ".")
        lottery = joined(
            (line(name, variant(" with ", " with probability "), exact(chance)) for name, chance in names), " and "
        )
        opening = line(subject, " is beaten by no cell, but by the lottery of ", lottery)
        return line(opening, ", which pays ", vector(means), ".")

    def _family_verdict(self, subset: NashSubset) -> Line:
        """A family's payoffs fill a rectangle, as each depends on the opponent alone. Its top corner beats the rest."""
        pairs = {each.payoffs for each in subset.equilibria}
        if self._better(top := max(pairs)):
            return line("None is optimal against lotteries.")
        if len(pairs) == 1:
            return line("All are optimal, even against lotteries.")
        return line("Just those that pay ", vector(top), " are optimal against lotteries.")

    def _blocks(self, full: bool) -> list[Block]:
        def cells(found: Sequence[Cell]) -> list[Line]:
            return [line(some_of([cell_line(*named(self.game, cell)) for cell in found], full), STOP)]

        def same(terse: str) -> list[Line]:
            return [line(variant(terse, "The same as the optima among cells."))]

        optimal, weakly, lasting = self._optimal
        corners: Sequence[Math | str] = list(map(vector, self.frontier))
        corners = (
            corners if full or len(corners) <= MOST_FAMILIES else [*corners[:3], Math("...", r"\dots"), corners[-1]]
        )
        start = variant("from ", "It runs from ") if len(corners) > 1 else variant("the point ", "It is the point ")
        facts: list[tuple[str, list[Line]]] = [
            (variant("Among cells", "Optimal among cells"), cells(optimal)),
            (
                variant("Weakly so", "Weakly optimal among cells"),
                same("the same") if weakly == optimal else cells(weakly),
            ),
            (
                variant("Against lotteries", "Optimal against lotteries"),
                same("the same as among cells") if lasting == optimal else cells(lasting),
            ),
            ("Frontier", [line(start, joined(corners, " to "), STOP)]),
        ]
        families = [] if self._found is None else [each for each in self._found.subsets if len(each.equilibria) > 1]
        title = "Pure equilibrium" if self._found is None else "Equilibrium"
        facts += numbered(title, self._judged, self._verdict, None if full else MOST_LISTED)
        facts += numbered("Family", families, self._family_verdict, None if full else MOST_FAMILIES)
        return [Paragraph(line(MEANING)), Facts(facts)]

    def _content(self) -> Json:
        cells = {
            key: list(map(list, getattr(self, key)))
            for key in ("among_cells", "weakly_among_cells", "against_lotteries")
        }
        verdicts = [
            {"among_cells": len(better) != 1, "against_lotteries": not better}
            for better in map(self._better, self._judged)
        ]
        frontier = [list(map(rational_text, corner)) for corner in self.frontier]
        key = "pure_equilibria" if self._found is None else "equilibria"
        return {"pareto": cells | {"frontier": frontier, key: verdicts}}

    def _certified(self) -> tuple[str, Sequence[Certified]]:
        return "the equilibria", [] if self._found is None else [self._found]

    def _uncertified(self) -> list[str]:
        return ["Pareto optimality"]


def numbered(
    title: str, things: Sequence[T], verdict: Callable[[T], Line], most: int | None
) -> list[tuple[str, list[Line]]]:
    """Return a numbered fact with the verdict on each thing, up to the `most` that are shown."""
    facts = [(f"{title} {number}", [verdict(thing)]) for number, thing in enumerate(things[:most], 1)]
    return facts + [("Others", [line(variant(FULL, "These are not listed."))])] * (len(facts) < len(things))
