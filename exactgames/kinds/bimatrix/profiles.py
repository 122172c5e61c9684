"""One equilibrium of a general-sum game, and a set of them in which the players' strategies can be exchanged."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from exactgames.exact.digits import rational_text
from exactgames.exact.rationals import Rational
from exactgames.finite.strategy import MixedStrategy


class Equilibrium(NamedTuple):
    """A strategy for each player, `row` and `column`, and the `payoffs` that the two then get."""

    row: MixedStrategy
    column: MixedStrategy
    payoffs: tuple[Fraction, Fraction]

    @property
    def is_pure(self) -> bool:
        """Whether neither player mixes."""
        return len(self.row.support) == len(self.column.support) == 1

    def _payoff_texts(self) -> list[str]:
        return list(map(rational_text, self.payoffs))


@dataclass(frozen=True)
class NashSubset:
    """Some extreme `equilibria`. Any blend of the `rows` and any blend of the `columns` are an equilibrium too."""

    equilibria: tuple[Equilibrium, ...]

    @property
    def rows(self) -> tuple[MixedStrategy, ...]:
        """The first player's extreme strategies."""
        return tuple({each.row.odds: each.row for each in self.equilibria}.values())

    @property
    def columns(self) -> tuple[MixedStrategy, ...]:
        """The second player's extreme strategies."""
        return tuple({each.column.odds: each.column for each in self.equilibria}.values())


def earnings(own: Sequence[Sequence[Rational]], theirs: Sequence[Rational]) -> list[Rational]:
    """Return what each row of a player's `own` payoffs earns against a mixture of the opponent."""
    used = [(j, chance) for j, chance in enumerate(theirs) if chance]
    return [sum(row[j] * chance for j, chance in used if row[j]) for row in own]
