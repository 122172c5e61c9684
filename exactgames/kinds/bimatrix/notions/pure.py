"""The pure equilibria of a general-sum game, which need no search: they are the cells that have both stars."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exactgames.aliases import Json
from exactgames.exact.digits import rational_text
from exactgames.kinds.bimatrix.game import BimatrixGame, Cell
from exactgames.kinds.bimatrix.notions.notion import Notion, named
from exactgames.kinds.bimatrix.wording import FULL, MOST_LISTED
from exactgames.report import Block, Name, Paragraph, Table, line, variant
from exactgames.report.arithmetic import vector


def payoffs_at(game: BimatrixGame, cell: Cell) -> tuple[Fraction, Fraction]:
    first, second = (Fraction(half._entries[cell[0]][cell[1]]) for half in game._halves)
    return first, second


@dataclass(frozen=True, repr=False)
class PureEquilibria(Notion):
    """The best responses of a `game` to pure strategies, and the cells in which they meet."""

    game: BimatrixGame

    _heading = "Pure equilibria"

    @cached_property
    def cells(self) -> list[Cell]:
        return sorted(self.game._best_cells[0] & self.game._best_cells[1])

    @cached_property
    def replies(self) -> list[list[list[int]]]:
        """For each player, and each strategy of the opponent, the best responses."""
        found = [[list[int]() for _ in self.game._labels(1 - side)] for side in (0, 1)]
        for side, cells in enumerate(self.game._best_cells):
            for cell in sorted(cells):
                found[side][cell[1 - side]].append(cell[side])
        return found

    def is_strict(self, cell: Cell) -> bool:
        """Tell whether each player's part in an equilibrium is the only best response."""
        return all(len(self.replies[side][cell[1 - side]]) == 1 for side in (0, 1))

    def _blocks(self, full: bool) -> list[Block]:
        if not (count := len(self.cells)):
            return [Paragraph(line("There is no pure equilibrium, so in every equilibrium someone mixes."))]
        amount = "is one pure equilibrium" if count == 1 else f"are {count:,} pure equilibria"
        opening = line(
            f"There {amount}. ",
            variant("One", "An equilibrium"),
            " is strict if whoever changes alone gets less. Mixtures were not tried.",
        )
        rows = [
            [
                line(f"{number}."),
                *(line(Name(label)) for label in named(self.game, cell)),
                line(vector(payoffs_at(self.game, cell))),
                line("yes" if self.is_strict(cell) else "no"),
            ]
            for number, cell in enumerate(self.cells if full else self.cells[:MOST_LISTED], 1)
        ]
        table = Table(list(map(line, ("", *self.game.players, "Payoffs", "Strict"))), rows, numeric=False)
        rest = [Paragraph(line(f"Only the first {len(rows)} are listed here. ", FULL))] * (len(rows) < count)
        return [Paragraph(opening), table, *rest]

    def _content(self) -> Json:
        game = self.game
        responses = [
            {game._labels(1 - side)[k]: [game._labels(side)[best] for best in bests] for k, bests in enumerate(replies)}
            for side, replies in enumerate(self.replies)
        ]
        listed = [
            {
                "cell": list(named(game, cell)),
                "payoffs": list(map(rational_text, payoffs_at(game, cell))),
                "strict": self.is_strict(cell),
            }
            for cell in self.cells
        ]
        return {"best_responses": responses, "pure_equilibria": listed}

    def _uncertified(self) -> list[str]:
        return ["the best responses", "the pure equilibria"]
