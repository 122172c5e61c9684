"""The solution of a staged game with a parameter."""

from collections.abc import Hashable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from itertools import groupby
from typing import TYPE_CHECKING, NoReturn

import sympy

from exactgames.aliases import Expr, Json
from exactgames.core.certified import Disagreement
from exactgames.core.solution import certificate_for
from exactgames.errors import GameError
from exactgames.exact.formulas import exact_text
from exactgames.finite.strategy import FormulaStrategy, MixedStrategy, always
from exactgames.finite.wording import SUMMARY
from exactgames.kinds.staged.claims import endless_line, shortfall_lines, trap_keys
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.solution import Policy, Stage, StagedSolution
from exactgames.kinds.staged.stage import Play
from exactgames.kinds.staged.values import EPSILON
from exactgames.kinds.staged.wording import LISTED_STATES, place_line, strategy_table
from exactgames.report import Cases, Facts, Line, Paragraph, Report, joined, line
from exactgames.report.document import Versions
from exactgames.report.numbers import exact
from exactgames.symbolic.agreement import Agreement
from exactgames.symbolic.cover import Piece, SymbolicSolution, piecewise, piecewise_text
from exactgames.symbolic.ranges import Intervals
from exactgames.symbolic.wording import EACH_PIECE, Names, allowed, by_value

if TYPE_CHECKING:
    from exactgames.report.document import Drawing

EACH_VALUE = "Exact signs prove the value of each piece, and the pieces cover every value that is allowed."


@dataclass(frozen=True, repr=False)
class StagedPiece(Piece):
    """A piece of the solution of a staged game.

    It holds the play in every state as SymPy formulas, and its `value` is that of the first state. `_short` lists
    the seats whose strategies are only nearly optimal, and `_trapped` those where none is optimal.
    """

    _range: Intervals
    _game: StagedGame
    _plays: tuple[Play, ...]
    _short: tuple[int, ...] = ()
    _trapped: tuple[int, ...] = ()

    @property
    def value(self) -> Expr:
        return self._plays[0].value

    @property
    def row(self) -> Policy:
        return Policy(self._game, 0, self._mix)

    @property
    def column(self) -> Policy:
        return Policy(self._game, 1, self._mix)

    def _mix(self, k: int, side: int) -> MixedStrategy:
        actions, mix = self._game._states[k].actions[side], self._plays[k][1 + side]
        return always(actions, mix) if isinstance(mix, int) else FormulaStrategy(actions, mix)


@dataclass(frozen=True, repr=False)
class PiecewiseStagedSolution(StagedSolution, SymbolicSolution):
    """The solution of a staged game with one parameter.

    Its `pieces` cover all the values that the parameter may take, and `value`, `row` and `column` join their formulas.
    """

    game: StagedGame
    pieces: tuple[StagedPiece, ...]
    _evidence: Json = field(compare=False)
    _is_endless: bool = False  # whether play can go on for ever, at some value of the parameter

    @property
    def value(self) -> Expr:
        """The value to the first player. Outside the parameter's range, it evaluates to nan."""
        return piecewise([(value, where.condition()) for value, where in by_value(self.pieces)])

    @property
    def certificate(self) -> Json:
        return certificate_for(self.game, deepcopy(self._evidence))

    @property
    def epsilon(self) -> Fraction:
        return EPSILON if any(piece._short for piece in self.pieces) else Fraction(0)

    def at(self, state: Hashable) -> Stage:
        k = self.game._place(state)
        return Stage(piecewise([(piece._plays[k].value, piece.when) for piece in self.pieces]), None, *self._mixes(k))

    def matrix(self, state: Hashable) -> NoReturn:
        raise GameError(f"The matrix of a state needs a game without parameters. {self.game._asking_for_values}")

    def _figure(self) -> "Drawing":
        from exactgames.symbolic.curves import figure_of

        return figure_of(self.game, self.pieces)

    def _mix(self, k: int, side: int) -> MixedStrategy:
        columns = zip(*(piece._mix(k, side).probabilities for piece in self.pieces), strict=True)
        chances = [
            piecewise([(sympy.S(p), each.when) for p, each in zip(c, self.pieces, strict=True)]) for c in columns
        ]
        return FormulaStrategy(self.game._states[k].actions[side], chances)

    def _state_line(self, k: int, side: int, name: Names) -> Line:
        """Describe a player's mixture in state k, with the range of the parameter for each form that it takes."""
        runs = [(mix, [piece._range for piece in run]) for mix, run in groupby(self.pieces, lambda p: p._mix(k, side))]
        parts = []
        for mix, (where, *others) in runs:
            for other in others:
                where = where.union(other)
            parts.append(line(mix._line(), line(" for ", where.words(name)) if len(runs) > 1 else ()))
        return joined(parts, "; ")

    def _value_cases(self, k: int, name: Names) -> Cases:
        """Return the value of state k for a report, with one case for each formula."""
        values = by_value([replace(piece, _plays=piece._plays[k : k + 1]) for piece in self.pieces])
        return Cases("Value", [(exact(value), where.words(name)) for value, where in values])

    def _certificates(self) -> Iterator[Json]:
        """Yield the certificate, and then require that the formulas shown are the ones that it states."""
        yield (certificate := self.certificate)
        agreement = Agreement(self.game.symbols)
        for piece, stated in agreement.pairs(self.pieces, certificate):
            for (value, *mixes), text, texts in zip(piece._plays, stated["values"], stated["strategies"], strict=True):
                agreement.require_product([value], text, "a value")
                for mix, chances in zip(mixes, texts, strict=True):
                    if not (isinstance(mix, int) or isinstance(chances, int)):
                        for chance, written in zip(mix, chances, strict=True):
                            agreement.require_product([chance], written, "a strategy")
                    elif mix != chances:
                        raise Disagreement("a strategy")

    def _argument(self, full: bool) -> list[Line]:
        return [line(EACH_VALUE if self.epsilon else EACH_PIECE), *[endless_line(self.game)] * self._is_endless]

    def _cautions(self) -> list[Line]:
        name, lines = Names(self.game.symbols), list[Line]()
        for seats, run in groupby(self.pieces, lambda piece: (piece._short, piece._trapped)):
            where = reduce(Intervals.union, (piece._range for piece in run))
            lines += [
                line("For ", where.words(name), ": ", each) for each in shortfall_lines(self.game, *seats, EPSILON)
            ]
        return lines + (name.legend() if lines else [])

    def _body(self, full: bool) -> Report:
        name, facts, tables, is_cut = Names(self.game.symbols), [], [], False
        value = self._value_cases(0, name)
        for side, player in enumerate(self.game.players):
            own = [k for k, state in enumerate(self.game._states) if state.actions[side]]
            is_cut |= not full and len(own) > LISTED_STATES
            cells = {k: [self._state_line(k, side, name)] for k in (own if full else own[:LISTED_STATES])}
            lines = [line(place_line(self.game, k), *play) for k, play in cells.items()]
            tables.append(strategy_table(self.game, side, ["Play"], cells))
            facts.append((player, lines or [line("has no move")]))
        opening = allowed([piece._range for piece in self.pieces], name)
        facts += [("Where", name.legend())] if name.named else []
        summary = [Paragraph(line(SUMMARY))] if is_cut else []
        plays = Versions([Facts(facts), *summary], [*tables, *map(Paragraph, name.legend())])
        return [*self.game._report(full), *opening, value, plays]

    def _content(self) -> Json:
        pieces = [
            {
                "when": piece._range.text(),
                "value": exact_text(piece.value),
                "values": dict(zip(self.game.states, (exact_text(play.value) for play in piece._plays), strict=True)),
                "players": [
                    {"name": name, "strategy": {state: mix._data() for state, mix in policy.items()}}
                    for name, policy in zip(self.game.players, (piece.row, piece.column), strict=True)
                ],
                **trap_keys(self.game, piece._trapped),
            }
            for piece in self.pieces
        ]
        data = {"kind": "staged", "symbols": list(self.game.symbols), "notes": list(self.game.notes), "pieces": pieces}
        value = piecewise_text([(exact_text(value), where.text()) for value, where in by_value(self.pieces)])
        return data | (pieces[0] if len(pieces) == 1 else {}) | {"value": value, "epsilon": str(self.epsilon)}
