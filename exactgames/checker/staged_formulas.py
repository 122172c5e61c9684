"""A staged game with a parameter. It never returns to a state, so its values follow from each other by algebra."""

from collections.abc import Iterator
from typing import Any

from .document import Part
from .formula_game import FormulaGame
from .formulas import SIGNS, Comparison
from .outcome import require
from .polynomials import Formula
from .staged import ranks_of, surpluses
from .staged_game import Staged


class StagedFormulaGame(FormulaGame):
    def read_shape(self, game: Part) -> Any:
        return Staged(game, lambda part: Formula(self.note(part)[0]))

    def optimality(self, answer: Part) -> Iterator[Comparison]:
        def read(part: Part) -> Formula:
            return Formula(self.formulas.read(part))

        game: Staged = self.shape
        ranks, values = ranks_of(answer["order"], game.size), list(map(read, answer["values"].parts(game.size)))
        for k, state in enumerate(game.states):
            is_earlier = (ranks[target] < ranks[k] for entry in state.entries() for _, target in entry.links)
            require(all(is_earlier), f"{answer.place}.order does not put each state after those that it leads to.")
        yield Comparison((read(answer["value"]) - values[0]).ratio, SIGNS["="])
        for _, amount in surpluses(game, answer["strategies"], values, values, read):
            yield Comparison(amount.ratio, SIGNS[">="])

    def described(self) -> str:
        return str(self.shape)
