"""What the solver found in each state of a staged game. Both the report and the certificate are written from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from exactgames.aliases import Bounds, Scalar
from exactgames.exact.conversions import as_fraction
from exactgames.exact.formulas import Exact
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.induction import Answer
from exactgames.kinds.staged.stage import chances
from exactgames.kinds.staged.symmetry import Symmetry
from exactgames.kinds.staged.values import EPSILON, is_fraction, is_unbounded, plainest, public

if TYPE_CHECKING:
    from exactgames.kinds.staged.endless import Endless

BOUND_DIGITS = 40


@dataclass(frozen=True, repr=False)
class SolvedStates:
    """The play in every state of a game without parameters, with the order or the ladders that prove it."""

    game: StagedGame
    _answer: Answer = field(compare=False)
    _order: Sequence[int] = field(compare=False)  # each entry may end the game or lead to an earlier state
    _endless: "Endless | None" = field(default=None, compare=False)
    _symmetry: Symmetry | None = field(default=None, compare=False)  # if so, `_answer` has its value for state 0

    @property
    def bounds(self) -> Bounds:
        """Proved rational bounds on the value, or None if it is unbounded."""
        return None if self._is_unbounded(0) else self._bounds(0)

    @property
    def epsilon(self) -> Fraction:
        """The most by which the strategies may fall short of a finite value. It is 0 if they are optimal."""
        if self._symmetry:
            return max(abs(end - self._symmetry.value) for end in self._symmetry.guarantees)
        if self._answer.uppers:
            low, high = self._bounds(0)
            return high - low
        return EPSILON if self._short_seats else Fraction(0)

    @cached_property
    def _short_seats(self) -> list[int]:
        """The seats with a finite value from which the strategy shown is not proved to be optimal."""
        return self._endless.short_seats(self._answer.plays) if self._endless and not self._answer.uppers else []

    def _is_bounded(self, k: int) -> bool:
        """Tell whether the value of state k is known only between two different bounds."""
        return self._answer.uppers is not None and self._answer.uppers[k] != self._answer.plays[k].value

    def _is_unbounded(self, k: int) -> bool:
        """Tell whether one of the players can win any amount from state k."""
        return is_unbounded(self._answer.plays[k].value)

    def _value(self, k: int) -> Exact:
        """Return the value of state k as a Fraction or a SymPy number, or None if it is only bounded."""
        return None if self._is_bounded(k) else public(self._answer.plays[k].value)

    def _bounds(self, k: int) -> tuple[Fraction, Fraction]:
        """Return rational bounds on the value of state k. They are equal if the value is known as a fraction."""
        value = plainest(self._answer.plays[k].value)
        if not is_fraction(value):
            return value.algebraic.bounds(BOUND_DIGITS)  # type: ignore[no-any-return]
        low = as_fraction(value)
        return low, as_fraction(self._answer.uppers[k]) if self._answer.uppers else low

    def _chances(self, k: int, side: int) -> Sequence[Scalar]:
        """Return the probability of each of a player's actions in state k, as a rational or else as a `Residue`."""
        return list(map(plainest, chances(self._answer.plays[k][1 + side], len(self.game._states[k].actions[side]))))
