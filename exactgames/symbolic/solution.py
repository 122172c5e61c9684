"""The solution of a matrix or a tree whose payoffs or probabilities hold parameters or square roots."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from exactgames.aliases import AnyStrategy, Expr, Json
from exactgames.core.solution import certificate_for
from exactgames.exact.formulas import Exact, exact_text
from exactgames.exact.radicals import from_radicals
from exactgames.finite.game import FiniteGame
from exactgames.finite.strategy import FormulaStrategy
from exactgames.report import Line, Report, line
from exactgames.symbolic.agreement import Agreement
from exactgames.symbolic.cover import SymbolicSolution, piecewise, piecewise_text
from exactgames.symbolic.pieces import FormulaPiece
from exactgames.symbolic.ranges import Intervals
from exactgames.symbolic.wording import EACH_PIECE, by_value, is_long, symbolic_report

if TYPE_CHECKING:
    from exactgames.report.document import Drawing

BOUND_DIGITS = 40


@dataclass(frozen=True, repr=False)
class FormulaSolution(SymbolicSolution):
    """The solution of a matrix game or a tree with formulas.

    Its `pieces` cover all the values that the parameters may take, and `value`, `row` and `column` join their formulas.
    """

    game: FiniteGame
    pieces: tuple[FormulaPiece, ...]
    _ambiguous: tuple[Intervals, Intervals] | None  # where each player has several optima, if that is known
    _evidence: Json = field(compare=False)
    _stands_for_tree: bool = field(default=False, compare=False)  # whether the game is the strategic form of a tree

    @cached_property
    def value(self) -> Exact:
        """The value to the first player. Outside the parameters' range, it evaluates to nan."""
        return piecewise([(value, where.condition()) for value, where in by_value(self.pieces)])

    @cached_property
    def row(self) -> AnyStrategy:
        """An optimal strategy of the first player."""
        return self._strategy(0)

    @cached_property
    def column(self) -> AnyStrategy:
        """An optimal strategy of the second player."""
        return self._strategy(1)

    @property
    def not_unique(self) -> tuple[Expr, Expr] | None:
        return self._ambiguous and (self._ambiguous[0].condition(), self._ambiguous[1].condition())

    @property
    def bounds(self) -> tuple[Fraction, Fraction] | None:
        return None if self.game.symbols else from_radicals(self.value).bounds(BOUND_DIGITS)

    @property
    def certificate(self) -> Json:
        return certificate_for(self.game, deepcopy(self._evidence))

    def _rounded_value(self, digits: int) -> str:
        return from_radicals(self.value).decimal(digits)

    def _figure(self) -> "Drawing":
        from exactgames.symbolic.curves import figure_of

        return figure_of(self.game, self.pieces)

    def _strategy(self, side: int) -> AnyStrategy:
        """Return a player's strategy with each probability joined over all the pieces."""

        def joined(mixes: list[FormulaStrategy]) -> FormulaStrategy:
            columns = zip(*(mix.probabilities for mix in mixes), strict=True)
            chances = [
                piecewise([(p, piece.when) for p, piece in zip(column, self.pieces, strict=True)]) for column in columns
            ]
            return FormulaStrategy(mixes[0]._labels, chances)

        mixes = [(piece.row, piece.column)[side]._mixes for piece in self.pieces]
        return self.game._strategy_from(side, [joined(list(at_set)) for at_set in zip(*mixes, strict=True)])

    def _certificates(self) -> Iterator[Json]:
        """Yield the certificate, and then require that the formulas shown are the ones that it states."""
        yield (certificate := self.certificate)
        agreement, game = Agreement(self.game.symbols), self.game
        sides = game._any_form.sides
        for piece, stated in agreement.pairs(self.pieces, certificate):
            agreement.require_product([piece.value], stated["value"], "the value")
            for sequences, strategy, texts in zip(sides, (piece.row, piece.column), stated["strategies"], strict=True):
                agreement.require_plan(sequences, strategy._mixes, ["1", *texts])
        if self._ambiguous and "uniqueness" in certificate:
            for shown, whens in zip(self._ambiguous, certificate["uniqueness"]["not_unique"], strict=True):
                agreement.require_intervals(shown, whens, "where an optimum is unique")

    def _argument(self, full: bool) -> list[Line]:
        if not self.game.symbols:
            return [line("No reply does better than the value against either strategy.")]
        may_overlap = self._ambiguous is None and len(self.pieces) > 1
        return [line(EACH_PIECE, " Where regions overlap, both answers are right." * may_overlap)]

    def _uncertified(self) -> list[str]:
        parts = {
            "uniqueness": self._ambiguous is not None and "uniqueness" not in self._evidence,
            "the polynomial of the value": not self.game.symbols and is_long(self.pieces[0].value),
            "the step from the tree to its strategic form": self._stands_for_tree,
        }
        return [part for part, is_shown in parts.items() if is_shown]

    def _body(self, full: bool) -> Report:
        return symbolic_report(self.game, self.pieces, self._ambiguous, full)

    def _content(self) -> Json:
        total = self.game.constant_sum

        def answer(piece: FormulaPiece) -> Json:
            strategies = zip(self.game.players, (piece.row, piece.column), strict=True)
            players = [strategy._player_keys(name) for name, strategy in strategies]
            rest = {"column_value": exact_text(total - piece.value)} if total else {}
            return {"value": exact_text(piece.value), "players": players} | rest

        data: Json = {
            "kind": self.game._kind,
            "symbols": list(self.game.symbols),
            "notes": list(self.game.notes),
        }
        data |= {"constant_sum": exact_text(total)} if total else {}
        if not self.game.symbols:
            data |= answer(self.pieces[0]) | {"decimal": self.decimal()}
            for player, where in zip(data["players"], self._ambiguous or (), strict=True):
                player["unique"] = not where.ends
            return data
        data["pieces"] = [{"when": piece._range.text()} | answer(piece) for piece in self.pieces]
        if self._ambiguous:
            data["not_unique"] = [where.text() for where in self._ambiguous]
        if len(self.pieces) == 1:
            data |= data["pieces"][0]
        branches = [(exact_text(value), where.text()) for value, where in by_value(self.pieces)]
        if total:
            rests = [(exact_text(total - value), where.text()) for value, where in by_value(self.pieces)]
            data["column_value"] = piecewise_text(rests)
        return data | {"value": piecewise_text(branches)}
