"""The solutions of games with continuous hands and symbolic stakes, which come in pieces over the stakes."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Generic, TypeVar

from exactgames.aliases import Json
from exactgames.core.solution import certificate_for
from exactgames.errors import GameError
from exactgames.exact.formulas import Exact
from exactgames.kinds.continuous.game import ContinuousGame
from exactgames.kinds.continuous.optima.family import OptimalFamily, family_for_all_stakes
from exactgames.kinds.continuous.solution import ContinuousSolution
from exactgames.kinds.continuous.strategies import Quantity, Strategy
from exactgames.report import (
    Block,
    Facts,
    Heading,
    Line,
    Paragraph,
    Report,
    joined,
    line,
)
from exactgames.report.document import Versions
from exactgames.symbolic.agreement import Agreement
from exactgames.symbolic.cover import AnyRange, Piece, SymbolicSolution, piecewise, piecewise_text
from exactgames.symbolic.wording import Names, allowed


class PieceOverHands(Piece):
    """What a `ContinuousPiece` and a `Phase` have in common."""

    _called = "Case"

    @abstractmethod
    def _scope(self, has_others: bool) -> list[Block]:
        """Return the printed sentence that says for which stakes the piece holds, if one is needed."""

    @abstractmethod
    def _in_print(self, full: bool) -> list[Block]:
        """Return the strategies, their thresholds and the value, as a book gives them."""

    @property
    @abstractmethod
    def row(self) -> Strategy:
        """The first player's strategy: for each information set, the stretches of hands and the play on each."""

    @property
    @abstractmethod
    def column(self) -> Strategy:
        """The second player's strategy, in the same form as `row`."""

    @property
    @abstractmethod
    def thresholds(self) -> Mapping[str, Quantity]:
        """The hands at which play changes, by name."""

    @abstractmethod
    def _data(self) -> Json:
        """Return the piece as JSON."""


P = TypeVar("P", bound=PieceOverHands, covariant=True)


@dataclass(frozen=True, repr=False)
class ContinuousPiece(PieceOverHands):
    """A range of the stakes on which one set of formulas is optimal.

    `when` is the range as a SymPy condition. `value`, `row`, `column` and `thresholds` are as in a
    `ContinuousSolution`, with formulas in the stakes for numbers.
    """

    _range: AnyRange
    _solution: ContinuousSolution
    _names: Names = field(compare=False)  # all the pieces share it, so that each root has one name

    @property
    def value(self) -> Exact:
        return self._solution.value

    @property
    def row(self) -> Strategy:
        return self._solution.row

    @property
    def column(self) -> Strategy:
        return self._solution.column

    @property
    def thresholds(self) -> Mapping[str, Quantity]:
        return self._solution.thresholds

    def _scope(self, has_others: bool) -> list[Block]:
        return (
            [Paragraph(joined([line("Suppose that ", self._range.words(self._names), "."), *self._legend()], " "))]
            if has_others
            else []
        )

    def _legend(self) -> list[Line]:
        """Return a sentence for each end of the range that is shown by a name."""
        own = Names(self._solution.game.symbols)
        self._range.words(own)
        own.named = {end: self._names(end) for end in own.named}
        return own.legend()

    def _in_print(self, full: bool) -> list[Block]:
        return self._solution._in_print(True)

    def _data(self) -> Json:
        return {"when": self._range.text()} | self._solution._answer()


@dataclass(frozen=True, repr=False)
class InPieces(SymbolicSolution, Generic[P]):
    """A solution for symbolic stakes, made of `pieces` that each hold on a part of their range.

    If there is only one piece, `row`, `column` and `thresholds` are that piece's. Otherwise they raise a `GameError`.
    """

    game: ContinuousGame
    pieces: tuple[P, ...]

    @property
    def row(self) -> Strategy:
        return self._only_piece().row

    @property
    def column(self) -> Strategy:
        return self._only_piece().column

    @property
    def thresholds(self) -> Mapping[str, Quantity]:
        return self._only_piece().thresholds

    def _only_piece(self, cure: str = "Take them from one of `pieces`.") -> P:
        """Return the single piece. If there are several, raise a `GameError` that ends with the advice `cure`."""
        if len(self.pieces) > 1:
            raise GameError(f"The strategies have another form in each piece. {cure}")
        return self.pieces[0]

    @property
    def _narrowing(self) -> str:
        """The advice for a task that needs a single piece."""
        way = (
            "tighten the assumptions to one piece"
            if self.game._assumptions
            else "narrow them to one piece with --assume"
        )
        return f"Give the stakes values, or {way}."

    @abstractmethod
    def _described(self, remarks: Sequence[list[Line]], full: bool, says_unique: bool = False) -> Report:
        """Return the body of the report, with each player's `remarks` below that player's strategy."""

    def _opening(self, full: bool) -> Report:
        """Return the start of the report, which states the game and the stakes that are allowed."""
        return [*self.game._opening(full), *self._stakes()]

    def _stakes(self) -> list[Block]:
        return allowed([self.pieces[0]._range], Names(self.game.symbols))

    def _in_print(self, full: bool) -> list[Block]:
        """Return each piece as a book gives it, under a heading if there are several."""
        blocks, has_many = list[Block](), len(self.pieces) > 1
        for number, piece in enumerate(self.pieces, 1):
            blocks += [Heading(f"{piece._called} {number}")] * has_many
            blocks += [*piece._scope(has_many), *piece._in_print(full)]
        return blocks

    def _body(self, full: bool) -> Report:
        return self._described([[], []], full)

    def _content(self) -> Json:
        pieces = [piece._data() for piece in self.pieces]
        data = {"kind": "continuous", "symbols": list(self.game.symbols), "notes": list(self.game.notes)}
        return data | {"pieces": pieces} | (pieces[0] if len(pieces) == 1 else {})


@dataclass(frozen=True, repr=False)
class PiecewiseContinuousSolution(InPieces[ContinuousPiece]):
    """The solution of a showdown game with symbolic stakes. Its `pieces` are proved to cover all allowed stakes."""

    _evidence: Json = field(compare=False)

    @property
    def value(self) -> Exact:
        """The value to the first player. Outside the stakes' range, it evaluates to nan."""
        return piecewise([(piece.value, piece.when) for piece in self.pieces])

    @property
    def certificate(self) -> Json:
        return certificate_for(self.game, deepcopy(self._evidence))

    def _stakes(self) -> list[Block]:
        names = self.pieces[0]._names
        for piece in self.pieces:  # the roots are named from left to right
            piece._range.words(names)
        stated = allowed([piece._range for piece in self.pieces], names)
        return stated + list(map(Paragraph, self.pieces[0]._legend() if len(self.pieces) == 1 else []))

    def _family(self, side: int) -> OptimalFamily:
        """Describe all of a player's optimal strategies. The solution must have only one piece."""
        return family_for_all_stakes(self._only_piece(self._narrowing)._solution._strategies, side)

    def _described(self, remarks: Sequence[list[Line]], full: bool, says_unique: bool = False) -> Report:
        facts = []
        for piece in self.pieces:
            facts += [("When", [piece._range.words(piece._names), *piece._legend()])] if len(self.pieces) > 1 else []
            facts += piece._solution._facts(True, remarks)
        return [*self._opening(full), Versions([Facts(facts)], self._in_print(full))]

    def _certificates(self) -> Iterator[Json]:
        yield (certificate := self.certificate)
        agreement, sides = Agreement(self.game.symbols), self.game._above._any_form.sides
        for piece, stated in agreement.pairs(self.pieces, certificate):
            agreement.require_product([piece.value], stated["value"], "the value")
            strategies = piece._solution._strategies
            agreement.require_product([strategies.grid[0]], "0", "a threshold")
            for sequences, cells, masses in zip(sides, strategies.behaviours, stated["masses"], strict=True):
                for (low, high), behaviour, texts in zip(pairwise(strategies.grid), cells, masses, strict=True):
                    agreement.require_plan(sequences, behaviour._mixes, texts, high - low)

    def _argument(self, full: bool) -> list[Line]:
        return [line("Exact signs prove these strategies optimal, for all the stakes that are allowed.")]

    def _content(self) -> Json:
        data = super()._content()
        return data | {"value": piecewise_text([(piece["value"], piece["when"]) for piece in data["pieces"]])}
