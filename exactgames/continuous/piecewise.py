"""The solution of a game with continuous hands and symbolic stakes."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from exactgames.continuous.families import OptimalFamily, family_for_all_stakes
from exactgames.continuous.game import ContinuousGame
from exactgames.continuous.solution import ContinuousSolution, proof_lines
from exactgames.errors import GameError
from exactgames.matrix.results import certificate_for
from exactgames.report import Facts, Line, Report, Reportable
from exactgames.symbolic.ranges import Inequalities
from exactgames.symbolic.solution import piecewise, piecewise_text
from exactgames.symbolic.wording import Names, allowed

ONE_PIECE = "The optimal strategies have another form in each piece. Give the stakes values, or narrow them to one."


@dataclass(frozen=True, repr=False)
class ContinuousPiece:
    """Where `when` holds, the game is worth `value`, and `row` and `column` are optimal."""

    _range: Inequalities
    _solution: ContinuousSolution

    @property
    def when(self) -> Any:
        """The condition on the stakes, in SymPy."""
        return self._range.condition()

    @property
    def value(self) -> Any:
        return self._solution.value

    @property
    def row(self) -> Any:
        return self._solution.row

    @property
    def column(self) -> Any:
        return self._solution.column

    @property
    def thresholds(self) -> Mapping[str, Any]:
        return self._solution.thresholds

    def __repr__(self) -> str:
        return f"<Piece when {self._range.text()}>"


@dataclass(frozen=True, repr=False)
class PiecewiseContinuousSolution(Reportable):
    """`pieces` cover all the stakes that are allowed. With one piece, its strategies and thresholds stand here too."""

    game: ContinuousGame
    pieces: tuple[ContinuousPiece, ...]
    _evidence: dict[str, Any] = field(compare=False)

    @property
    def value(self) -> Any:
        """The value to the first player. Outside the stakes' range, it evaluates to nan."""
        return piecewise([(piece.value, piece.when) for piece in self.pieces])

    @property
    def row(self) -> Any:
        return self._only_piece().row

    @property
    def column(self) -> Any:
        return self._only_piece().column

    @property
    def thresholds(self) -> Mapping[str, Any]:
        return self._only_piece().thresholds

    @property
    def certificate(self) -> dict[str, Any]:
        """A proof for `exactgames.verify`, ready for `json.dump`. Each use builds a new copy."""
        return certificate_for("continuous", self.game, deepcopy(self._evidence))

    def _only_piece(self) -> ContinuousPiece:
        if len(self.pieces) > 1:
            raise GameError("The strategies have another form in each piece. Take them from one of `pieces`.")
        return self.pieces[0]

    def _family(self, side: int) -> OptimalFamily:
        if len(self.pieces) > 1:
            raise GameError(ONE_PIECE)
        return family_for_all_stakes(self.pieces[0]._solution._strategies, side)

    def _report(self, full: bool) -> Report:
        return self._described([[], []], full)

    def _described(self, remarks: Sequence[list[Line]], full: bool, says_unique: bool = False) -> Report:
        name, facts = Names(self.game.symbols), []
        for piece in self.pieces:
            facts += [("When", [piece._range.words(name)])] if len(self.pieces) > 1 else []
            facts += piece._solution._facts(True, remarks)
        proof = "Exact signs prove these strategies optimal, for all the stakes that are allowed."
        return [
            *self.game._report(full),
            *allowed([piece._range for piece in self.pieces], name),
            Facts([*facts, ("Proof", proof_lines(proof, says_unique))]),
        ]

    def _data(self) -> dict[str, Any]:
        pieces = [{"when": piece._range.text()} | piece._solution._answer() for piece in self.pieces]
        value = piecewise_text([(piece["value"], piece["when"]) for piece in pieces])
        data = {
            "kind": "continuous",
            "symbols": list(self.game.symbols),
            "notes": list(self.game.notes),
            "pieces": pieces,
        }
        return data | (pieces[0] if len(pieces) == 1 else {}) | {"value": value}
