"""Defines the solution of an infinite matrix, with its certificate and its JSON form."""

from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from exactgames.aliases import Json
from exactgames.core.solution import Solution, certificate_for
from exactgames.errors import GameError
from exactgames.exact.digits import decimal_text, rational_text
from exactgames.finite.strategy import MixedStrategy
from exactgames.kinds.infinite import wording
from exactgames.kinds.infinite.evidence import Guarantee, Threat
from exactgames.kinds.infinite.game import InfiniteGame
from exactgames.kinds.infinite.strategies import StrategySequence
from exactgames.kinds.value_bounds import NO_DECIMAL, Range, range_keys
from exactgames.report import Facts, Line, Report


@dataclass(frozen=True, repr=False)
class InfiniteSolution(Solution):
    """What is proved of an infinite matrix `game`: its value, or that it has none, or only `bounds`.

    `row` secures the first of the `bounds` against every reply, and `column` the second. Each is a `MixedStrategy` over
    the numbers that it uses, or a sequence of them that approaches the bound. `within(epsilon)` picks one of those.

    >>> from exactgames import InfiniteGame, solve
    >>> solution = solve(InfiniteGame("sign(i - j)", {"i": "1..inf", "j": "1..inf"}))
    >>> solution.value, solution.has_value, solution.bounds
    (None, False, (Fraction(-1, 1), Fraction(1, 1)))
    >>> solution = solve(InfiniteGame("i == j", {"i": "1..inf", "j": "1..inf"}))
    >>> print(solution.value, solution.column.within("1/3"))
    0 1: 1/3, 2: 1/3, 3: 1/3
    """

    game: InfiniteGame
    _guarantees: tuple[Guarantee, Guarantee]
    _threats: tuple[Threat | None, Threat | None]
    _premises: Json  # the evidence that the payoff is defined, and that it is bounded if there is a threat
    _omits_unused_choices = True

    def __hash__(self) -> int:
        return hash((self.game, self.bounds))

    @property
    def bounds(self) -> Range:
        """What the two players' strategies secure. The lower and the upper value both lie between these."""
        return self._guarantees[0].amount, self._guarantees[1].amount

    @property
    def lower_value(self) -> Range:
        """Bounds on the most that the first player can secure or approach. They are equal if it is known exactly."""
        (least, most), threat = self.bounds, self._threats[1]
        return least, min(most, threat.amount) if threat else most

    @property
    def upper_value(self) -> Range:
        """Bounds on the least to which the second player can hold the first. They are equal if it is known exactly."""
        (least, most), threat = self.bounds, self._threats[0]
        return max(least, threat.amount) if threat else least, most

    @property
    def has_value(self) -> bool | None:
        """Whether the lower and the upper value are equal, or None if that is not proved either way."""
        if self.bounds[0] == self.bounds[1]:
            return True
        return False if self.lower_value[1] < self.upper_value[0] else None

    @property
    def value(self) -> Fraction | None:
        """The value to the first player, or None if there is none or it is only bounded."""
        return self.bounds[0] if self.has_value else None

    @property
    def row(self) -> MixedStrategy | StrategySequence:
        """The first player's strategy."""
        return self._guarantees[0].strategy

    @property
    def column(self) -> MixedStrategy | StrategySequence:
        """The second player's strategy."""
        return self._guarantees[1].strategy

    def _with_digits(self, digits: int) -> Self | None:
        self._rounded_value(digits)  # this refuses a solution without a value
        return None

    def _rounded_value(self, digits: int) -> str:
        if self.value is None:
            unproved = "No value was proved for this game, so there is no decimal of it. Use the bounds."
            raise GameError(NO_DECIMAL if self.has_value is False else unproved)
        return decimal_text(self.value, digits)

    def _verdict(self) -> Json:
        """Return the keys that the JSON and the certificate share."""
        value = None if self.value is None else rational_text(self.value)
        return {"value": value, "has_value": self.has_value} | range_keys(self)

    @property
    def certificate(self) -> Json:
        evidence: Json = {
            "strategies": [each.evidence for each in self._guarantees],
            "threats": [each and each.evidence for each in self._threats],
        } | self._premises
        return certificate_for(self.game, self._verdict() | deepcopy(evidence))

    def _content(self) -> Json:
        players = []
        for name, (strategy, amount, _) in zip(self.game.players, self._guarantees, strict=True):
            if isinstance(strategy, MixedStrategy):
                keys: Json = {"strategy": strategy._data(), "optimal": bool(self.has_value)}
            else:
                keys = {"strategy": None, "optimal": False, "sequence": strategy._evidence() | {"text": str(strategy)}}
            players.append({"name": name, **keys, "guarantee": rational_text(amount)})
        decimal = None if self.value is None else decimal_text(self.value)
        rest = {"decimal": decimal, "symbols": [], "players": players, "notes": list(self.game.notes)}
        verdict = {key: part for key, part in self._verdict().items() if key != "bounds" or not self.has_value}
        return {"kind": "infinite"} | verdict | rest

    def _body(self, full: bool) -> Report:
        players = self.game.players
        value = wording.value_lines(players, self.has_value, self.lower_value, self.upper_value, full)
        strategies = [
            (players[side], wording.strategy_lines(side, each, bool(self.has_value)))
            for side, each in enumerate(self._guarantees)
        ]
        return [*self.game._report(full), Facts([("Value", value), *strategies])]

    def _argument(self, full: bool) -> list[Line]:
        return wording.proof_lines(self.game, self._guarantees, self._threats)

    def _cautions(self) -> list[Line]:
        return wording.cautions(self.game.players, self.has_value, self._guarantees)
