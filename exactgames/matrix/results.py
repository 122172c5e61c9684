"""What the solutions of all finite games have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from exactgames.exact.formulas import exact_text
from exactgames.matrix.optimal_set import OptimalSet
from exactgames.report import Line, Report, Reportable
from exactgames.report.numbers import value_keys

CERTIFICATE_FORMAT = 1


def certificate_for(kind: str, game: Reportable, evidence: dict[str, Any]) -> dict[str, Any]:
    """The keys that every certificate opens with, and then its evidence."""
    return {"format": CERTIFICATE_FORMAT, "kind": kind, "game": game._data()} | evidence


class PureVerdict(NamedTuple):
    """A pure optimal strategy or None, and what a certificate can claim about that, which may be nothing."""

    strategy: Any
    claim: dict[str, Any] | None


class Solution(Reportable):
    """The value of a game to the first player, and an optimal strategy for each player."""

    _kind: ClassVar[str]

    game: Any
    value: Any
    row: Any
    column: Any

    @property
    def bounds(self) -> tuple[Any, Any]:
        """Proved bounds on the value. Both are the value itself."""
        return self.value, self.value

    @property
    def certificate(self) -> dict[str, Any]:
        """A proof for `exactgames.verify`, ready for `json.dump`. Each use builds a new copy."""
        return certificate_for(self._kind, self.game, {"value": exact_text(self.value)} | self._evidence())

    @abstractmethod
    def _evidence(self) -> dict[str, Any]:
        """The keys of the certificate that prove the value."""

    @abstractmethod
    def _described(self, extras: Sequence[list[Line]], full: bool, says_unique: bool = False) -> Report:
        """The report, with `extras` under each player's strategy. They may already say whether it is unique."""

    @abstractmethod
    def _optimal_sets(self, max_vertices: int) -> tuple[OptimalSet, OptimalSet]: ...

    @abstractmethod
    def _pure_verdicts(self) -> tuple[PureVerdict, PureVerdict]: ...

    def _value_keys(self) -> dict[str, Any]:
        total = self.game.constant_sum
        return value_keys(self.value) | (
            {"constant_sum": exact_text(total), "column_value": exact_text(total - self.value)} if total else {}
        )

    def _report(self, full: bool) -> Report:
        return self._described([[], []], full)
