"""Defines the solution of a game on two intervals, with its certificate and its JSON form."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from exactgames.aliases import Json
from exactgames.core.certified import SKIPPED
from exactgames.core.gate import Gate
from exactgames.core.solution import Solution, certificate_for, require_digits
from exactgames.errors import GameError
from exactgames.exact.digits import decimal_text
from exactgames.exact.formulas import Exact
from exactgames.finite.wording import SUMMARY
from exactgames.kinds.square import wording
from exactgames.kinds.square.formulas import Legend, algebraic, enclosure, number_text, public
from exactgames.kinds.square.game import SquareGame, called
from exactgames.kinds.square.mixtures import Findings
from exactgames.kinds.square.numbers import plain, written
from exactgames.kinds.square.proofs import setting
from exactgames.kinds.square.solver import narrowed
from exactgames.kinds.square.strategies import IntervalStrategy
from exactgames.kinds.value_bounds import NO_DECIMAL, Range, range_keys
from exactgames.report import Facts, Line, Paragraph, Report, line
from exactgames.report.numbers import decimal


@dataclass(frozen=True, repr=False)
class SquareSolution(Solution):
    """What is proved of a `game` on two intervals: its value, or that it has none, or only `bounds`.

    `row` and `column` are the two players' strategies, each an `IntervalStrategy`.

    >>> from exactgames import SquareGame, solve
    >>> solution = solve(SquareGame("(x - y)^2"))
    >>> solution.value, solution.column.atoms
    (Fraction(1, 4), {Fraction(1, 2): Fraction(1, 1)})
    >>> solution = solve(SquareGame("x - y (y <= x)"))
    >>> solution.value, solution.decimal(5)
    (None, '0.36788')
    """

    game: SquareGame
    _found: Findings
    _digits: int | None = None

    def __hash__(self) -> int:
        return hash((self.game, self.bounds))

    @property
    def has_value(self) -> bool | None:
        """Whether the lower and the upper value are equal, or None if that is not proved either way."""
        return self._found.value is not None or self._found.has_value

    @cached_property
    def value(self) -> Exact | None:
        """The value to the first player, or None if there is none or it is only bounded."""
        return public(self._found.value) if self.has_value else None

    @property
    def bounds(self) -> Range:
        """Two fractions between which both the lower and the upper value lie."""
        return self._range(self._found.ranges[2])

    @property
    def lower_value(self) -> Range:
        """Bounds on the most that the first player can secure or approach."""
        return self._range(self._found.ranges[0])

    @property
    def upper_value(self) -> Range:
        """Bounds on the least to which the second player can hold the first."""
        return self._range(self._found.ranges[1])

    @staticmethod
    def _range(ends: tuple[object, ...]) -> Range:
        return enclosure(ends[0])[0], enclosure(ends[1])[1]

    @cached_property
    def row(self) -> IntervalStrategy:
        """The first player's strategy."""
        return IntervalStrategy(self.game, 0, self._found.strategies[0])

    @cached_property
    def column(self) -> IntervalStrategy:
        """The second player's strategy."""
        return IntervalStrategy(self.game, 1, self._found.strategies[1])

    def narrowed(self, digits: int) -> Self:
        """Return the solution with bounds that agree to this many significant digits, or as many as time allows.

        An exact or a symmetric solution is returned as it is. The independent checker accepts the new bounds.
        """
        require_digits(digits)
        if self._found.is_exact or self._shared_decimal(digits):
            return self
        twin = replace(self, _found=narrowed(self.game, self._found, digits))
        return Gate(self._standing != SKIPPED).admit(twin, self.game)

    def _shared_decimal(self, digits: int) -> str | None:
        """Return the decimal to which the value rounds, or None if that is not known."""
        if self.has_value or self._found.symmetry:
            return algebraic(plain([*self._found.centres, self._found.value][0])).decimal(digits)
        low, high = (decimal_text(end, digits) for end in self.bounds)
        return low if low == high and self.has_value is None else None

    def _with_digits(self, digits: int) -> Self | None:
        narrower = self.narrowed(digits)
        vars(twin := replace(narrower, _digits=digits))["_standing"] = narrower._standing
        return twin

    def _rounded_value(self, digits: int) -> str:
        if self.has_value is False:
            raise GameError(NO_DECIMAL)
        if (found := self.narrowed(digits)._shared_decimal(digits)) is None:
            raise GameError(f"The value is only bounded, and not to {digits} digits. Ask for fewer, or use the bounds.")
        return found

    @property
    def certificate(self) -> Json:
        found = self._found
        evidence: Json = {
            "value": written(found.value) if self.has_value else None,
            "has_value": self.has_value,
            "bounds": list(map(written, found.amounts)),
            "strategies": [claim.evidence() for claim in found.strategies],
            "threats": [claim and claim.evidence() | {"bound": written(claim.amount)} for claim in found.threats],
            "exclusions": [
                [{"method": method} | claim.evidence() for method, claim in steps] or None for steps in found.exclusions
            ],
        }
        if found.symmetry:
            evidence["symmetry"] = list(found.symmetry.reversals)
            evidence["value"] = evidence["value"] or {"if_any": written(found.symmetry.centre)}
        return certificate_for(self.game, evidence | setting(found.claims(), found.curves))

    def _content(self) -> Json:
        found, players = self._found, []
        for side, strategy in enumerate((self.row, self.column)):
            is_optimal = bool(found.has_value) and not strategy._claim.mixture.has_sides
            exists = is_optimal or (False if found.exclusions[side] else None)
            keys: Json = {
                "optimal": is_optimal,
                "has_optimal": exists,
                "guarantee": number_text(strategy._claim.amount),
            }
            if (shape := found.shapes[side]) and strategy.support:
                keys["close_to"] = strategy._close_to(shape)
            players.append({"name": self.game.players[side]} | strategy._data() | keys)
        digits, middle = self._digits or 20, sum(self.bounds) / Fraction(2)
        return {
            "kind": "square",
            "value": number_text(found.value) if self.has_value else None,
            "has_value": self.has_value,
            **({"value_if_any": number_text(found.symmetry.centre)} if found.symmetry and not self.has_value else {}),
            **({} if self.has_value else range_keys(self)),
            "decimal": None
            if found.has_value is False
            else self._shared_decimal(digits) or decimal_text(middle, digits),
            "symbols": [],
            "players": players,
            "notes": list(self.game.notes),
        }

    def _body(self, full: bool) -> Report:
        legend, players = Legend(self.game._names, full), self.game.players
        facts = [("Value", wording.value_lines(self.game, self._found, legend, self._digits or 10))]
        if self._digits and self.has_value is not False:
            shared, lack = (
                self._shared_decimal(self._digits),
                f"The bounds could not be narrowed to {self._digits} digits.",
            )
            facts.append(("Decimals", [line("value is about ", decimal(shared)) if shared else line(lack)]))
        facts += [
            (called(players[k]), wording.strategy_lines(self._found, k, self.game._names[k], legend)) for k in (0, 1)
        ]
        return [*self.game._report(full), Facts(facts), *[Paragraph(line(SUMMARY))] * legend.is_abridged]

    def _argument(self, full: bool) -> list[Line]:
        return wording.proof_lines(self.game.players, self.game._names, self._found, Legend(self.game._names, full))

    def _uncertified(self) -> list[str]:
        return ["the formulas with rounded numbers"] * any(self._found.shapes)

    def _cautions(self) -> list[Line]:
        return wording.cautions(self.game, self._found)
