"""The base class of the solutions of matrices and trees whose numbers are all rational."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, Self

from exactgames.aliases import AnyStrategy, Json
from exactgames.core.solution import Solution, certificate_for
from exactgames.exact.formulas import exact_text
from exactgames.finite.game import FiniteGame
from exactgames.finite.optimal_set import OptimalSet
from exactgames.lp.errors import Infeasible
from exactgames.report import Line, Report
from exactgames.report.numbers import value_keys


class PureVerdict(NamedTuple):
    """Whether one player has a pure optimal strategy.

    `strategy` is such a strategy, or None if there is none. `claim` is the answer as a certificate states it. That
    there is none in a tree with chance is stated by a `search` instead, unless that is too long.
    """

    strategy: AnyStrategy | None
    claim: Json | None
    search: Json | None = None

    @property
    def is_certified(self) -> bool:
        return self.claim is not None or self.search is not None


class RationalSolution(Solution):
    """A solution of a finite game with rational numbers, from which all the optima and the pure ones can be found."""

    game: FiniteGame
    value: Fraction

    @property
    def bounds(self) -> tuple[Fraction, Fraction]:
        """Proved lower and upper bounds on the value. Both are the value itself, since it is known exactly."""
        return self.value, self.value

    @property
    def certificate(self) -> Json:
        return self._certificate_beside(False)

    @property
    def _value_certificate(self) -> Json:
        """A certificate of the value and the two strategies, and of nothing else."""
        return certificate_for(self.game, {"value": exact_text(self.value)} | self._evidence())

    def _certificate_beside(self, says_unique: bool) -> Json:
        """Return a certificate of all that the report shows. If `says_unique` is true, it leaves that to others."""
        return self._value_certificate | self._remarks_evidence(says_unique)

    def _certificates(self) -> Iterator[Json]:
        try:
            certificate = self.certificate
        except Infeasible:  # an optimal set is empty only if a strategy is wrong, and the checker can say which
            yield self._value_certificate
            raise
        yield certificate

    @abstractmethod
    def _evidence(self) -> Json:
        """Return the keys of the certificate that prove the value."""

    @abstractmethod
    def _described(self, extras: Sequence[list[Line]], full: bool, says_unique: bool = False) -> Report:
        """Return the report without its proof, with each player's `extras` under that player's strategy.

        If `says_unique` is true, those lines already say whether the strategy is unique.
        """

    @abstractmethod
    def _optimal_sets(self, max_vertices: int) -> tuple[OptimalSet, OptimalSet]:
        """Return each player's set of optimal strategies, which will list at most `max_vertices` vertices."""

    @abstractmethod
    def _pure_verdicts(self) -> tuple[PureVerdict, PureVerdict]:
        """Decide for each player whether some pure strategy is optimal."""

    @abstractmethod
    def _with_strategies(self, row: AnyStrategy, column: AnyStrategy) -> Self:
        """Return an unchecked copy with other strategies, for the checker to judge whether they are optimal too."""

    @abstractmethod
    def _remarks_evidence(self, says_unique: bool) -> Json:
        """Return the keys of the certificate that prove what the report says beside the value and the strategies."""

    def _value_keys(self) -> Json:
        """Return the JSON keys for the value. If the constant sum is not 0, they include the second player's value."""
        total = self.game.constant_sum
        return value_keys(self.value) | (
            {"constant_sum": exact_text(total), "column_value": exact_text(total - self.value)} if total else {}
        )

    def _body(self, full: bool) -> Report:
        return self._described([[], []], full)
