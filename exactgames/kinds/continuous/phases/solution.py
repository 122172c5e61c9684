"""The solution of a game with symbolic stakes whose payoffs are polynomials in the hands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import sympy

from exactgames.aliases import Json
from exactgames.core.certified import Standing
from exactgames.core.game import Game
from exactgames.core.gate import Gate
from exactgames.errors import GameError
from exactgames.exact.formulas import Exact
from exactgames.kinds.continuous.implicit_number import ImplicitNumber
from exactgames.kinds.continuous.optima.family import OptimalFamily
from exactgames.kinds.continuous.phases.at_stakes import family_in_phase
from exactgames.kinds.continuous.phases.phase import Phase, WithoutStakes
from exactgames.kinds.continuous.phases.sampling import Atlas
from exactgames.kinds.continuous.piecewise_solution import InPieces
from exactgames.kinds.continuous.strategies import Quantity
from exactgames.report import (
    Facts,
    Line,
    Report,
    line,
)
from exactgames.report.document import Versions

if TYPE_CHECKING:
    from exactgames.report.document import Drawing

COVERAGE = (
    "Where the equations and conditions of a phase hold, its strategies are optimal. The phases and their borders were "
    "found by sampling the stakes. That they cover all the stakes is not proved."
)


@dataclass(frozen=True, repr=False)
class PhasedSolution(InPieces[Phase], WithoutStakes):
    """A solution whose `pieces` are the phases that were found. They are not proved to cover all the stakes."""

    _unsolved: tuple[Line, ...]  # the sample stakes at which no phase was found

    @property
    def value(self) -> ImplicitNumber:
        """The value as an implicit number, whose `subs` solves the game at given stakes.

        That gives None at stakes where the value is only bounded.
        """
        only = self.pieces[0] if len(self.pieces) == 1 else None
        if only is None or only._value is None:
            return ImplicitNumber(sympy.Symbol("value"), (), sympy.true, self)
        return ImplicitNumber(only._value, only.equations, only.when, self)

    @property
    def certificate(self) -> Json:
        raise GameError(
            "Phases have no certificate, since they are not proved to cover the stakes. Give the stakes values."
        )

    def _figure(self) -> "Drawing":
        """Draw the phase diagram of two stakes, or the value and the thresholds over one stake."""
        from exactgames.kinds.continuous.phases.diagram import figure_of

        return figure_of(self._atlas())

    def _atlas(self) -> Atlas:
        """Rebuild an atlas from the samples that the phases keep."""
        return Atlas(self.game, {piece._outline: piece._samples for piece in self.pieces})

    def _evaluated(self, number: ImplicitNumber, stakes: Mapping[str, Exact]) -> Quantity:
        from exactgames.kinds.continuous.thresholds.solver import solve_numeric

        game = self.game.subs(stakes)
        game._require_numeric_stakes("A value")
        return Gate().admit(solve_numeric(game), game).value

    def _family(self, side: int) -> OptimalFamily:
        """Describe all of a player's optimal strategies. The solution must have only one phase."""
        phase = self._only_piece(self._narrowing)
        return family_in_phase(self._atlas(), phase._outline, phase._strategies, side)

    def _described(self, remarks: Sequence[list[Line]], full: bool, says_unique: bool = False) -> Report:
        phases = [
            Facts([(f"Phase {k}", [piece._example()]), *piece._facts(full, remarks)])
            for k, piece in enumerate(self.pieces, 1)
        ]
        return [*self._opening(full), Versions([*phases, Facts([])], self._in_print(full))]

    def _examined(self, posed: Game | None = None) -> Standing:
        return Standing("Phases have no certificate. For a checked answer, give the stakes values.")

    def _argument(self, full: bool) -> list[Line]:
        return []

    def _cautions(self) -> list[Line]:
        return [line(COVERAGE), *(line("No phase was found at ", stakes, ".") for stakes in self._unsolved)]

    def _content(self) -> Json:
        data = super()._content()
        return data | {"value": data.get("value"), "coverage_proved": False}
