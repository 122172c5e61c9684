"""Results that add to a solution: the sets of all optimal strategies, and the pure optimal strategies."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from exactgames.aliases import AnyStrategy, Json
from exactgames.core.certified import Certified
from exactgames.core.game import Game
from exactgames.exact.formulas import Exact
from exactgames.finite.optimal_set import OptimalSet, sets_evidence
from exactgames.finite.results import PureVerdict, RationalSolution
from exactgames.report import Line, Report, line, variant


@dataclass(frozen=True, repr=False)
class Findings(Certified):
    """A `solution` together with further results about each player, which extend its report and its certificate."""

    solution: RationalSolution

    @property
    def value(self) -> Exact:
        """The value of the game to the first player."""
        return self.solution.value

    @property
    def certificate(self) -> Json:
        """A proof of the value and of these findings, as JSON data. Each use builds a new copy."""
        return self.solution._certificate_beside(self._says_unique) | self._evidence()

    @property
    def _says_unique(self) -> bool:
        """Whether the findings say if each strategy is unique, so that the solution's report need not."""
        return False

    @abstractmethod
    def _evidence(self) -> Json:
        """Return the keys that these findings add to the solution's certificate, or replace in it."""

    @abstractmethod
    def _lines(self, side: int, full: bool) -> list[Line]:
        """Return the lines that the report shows under this player's strategy."""

    @abstractmethod
    def _keys(self, side: int) -> Json:
        """Return the keys that these findings add to this player's part of the JSON output."""

    @property
    def _subject(self) -> Game:
        return self.solution._subject

    def _gaps(self) -> list[str]:
        """Return a phrase for each part of these findings that no certificate covers."""
        return []

    def _claims(self) -> Iterator[Json]:
        """Yield certificates for any strategies that the report shows but the main certificate does not hold."""
        yield from ()

    def _certificates(self) -> Iterator[Json]:
        yield self.certificate
        yield from self._claims()

    def _argument(self, full: bool) -> list[Line]:
        return self.solution._argument(full)

    def _cautions(self) -> list[Line]:
        return self.solution._cautions()

    def _uncertified(self) -> list[str]:
        return self._gaps()

    def _body(self, full: bool) -> Report:
        return self.solution._described([self._lines(side, full) for side in (0, 1)], full, self._says_unique)

    def _content(self) -> Json:
        data = self.solution._content()
        return data | {"players": [player | self._keys(side) for side, player in enumerate(data["players"])]}


@dataclass(frozen=True, repr=False)
class OptimalSets(Findings):
    """One solution of a game, and the set of all optimal strategies of each player.

    `row` is the `OptimalSet` of the first player and `column` that of the second. `solution` is what `solve` gives.

    >>> import exactgames as eg
    >>> sets = eg.optimal_sets([[1, 1], [0, 2]])
    >>> sets.row.is_unique, sets.column.is_unique
    (True, False)
    """

    row: OptimalSet
    column: OptimalSet

    @property
    def _says_unique(self) -> bool:
        return True

    def _evidence(self) -> Json:
        return sets_evidence(self.row, self.column, OptimalSet._details_claim)

    def _claims(self) -> Iterator[Json]:
        yield self.solution._value_certificate

    def _gaps(self) -> list[str]:
        first, second = self.row._gaps(), self.column._gaps()
        return [part for part in first if first[part] or second[part]]

    def _lines(self, side: int, full: bool) -> list[Line]:
        return (self.row, self.column)[side]._details(full)

    def _keys(self, side: int) -> Json:
        return (self.row, self.column)[side]._data()


@dataclass(frozen=True, repr=False)
class PureOptima(Findings):
    """One `solution` of a game, and a pure optimal strategy for each player who has one.

    >>> import exactgames as eg
    >>> optima = eg.pure_optima([[1, 1], [0, 2], [2, 0]])
    >>> print(optima.row, optima.column, sep="; ")
    always R1; None
    """

    _verdicts: tuple[PureVerdict, PureVerdict]

    @property
    def row(self) -> AnyStrategy | None:
        """A pure optimal strategy of the first player, or None if there is none."""
        return self._verdicts[0].strategy

    @property
    def column(self) -> AnyStrategy | None:
        """A pure optimal strategy of the second player, or None if there is none."""
        return self._verdicts[1].strategy

    @property
    def certified(self) -> tuple[bool, bool]:
        """For each player, whether the certificate proves the answer.

        It does, unless there is no pure optimal strategy and the search that showed this is too long to record.
        """
        return self._verdicts[0].is_certified, self._verdicts[1].is_certified

    def _evidence(self) -> Json:
        from copy import deepcopy

        _, claims, searches = map(list, zip(*self._verdicts, strict=True))
        return deepcopy({"pure": claims} | ({"no_pure": searches} if any(searches) else {}))

    def _claims(self) -> Iterator[Json]:
        shown = self.solution.row, self.solution.column
        pure = tuple(own if found is None else found for own, (found, *_) in zip(shown, self._verdicts, strict=True))
        if pure != shown:
            yield self.solution._with_strategies(*pure)._value_certificate

    def _gaps(self) -> list[str]:
        return [] if all(self.certified) else ["the absence of a pure optimum"]

    def _lines(self, side: int, full: bool) -> list[Line]:
        strategy = self._verdicts[side].strategy
        if strategy is None:
            caveat = "" if self.certified[side] else " (by an exact search; uncertified)"
            return [line(f"No pure strategy is optimal{caveat}.")]
        if strategy == (self.solution.row, self.solution.column)[side]:
            return [
                line(variant("This optimal strategy is pure.", "The optimal strategy that is shown first is pure."))
            ]
        opening = variant("A pure optimal strategy:", "The following pure strategy is also optimal:")
        return [line(opening), *(line(variant("  "), part) for part in strategy._lines(full))]

    def _keys(self, side: int) -> Json:
        strategy = self._verdicts[side].strategy
        return {"pure": None if strategy is None else strategy._data(), "pure_certified": self.certified[side]}


@dataclass(frozen=True, repr=False)
class AllFindings(Findings):
    """The optimal sets and the pure optima of one solution in a single report, for `solve --all --pure`."""

    sets: OptimalSets
    pure: PureOptima

    @property
    def _says_unique(self) -> bool:
        return True

    def _evidence(self) -> Json:
        return self.sets._evidence() | self.pure._evidence()

    def _claims(self) -> Iterator[Json]:
        yield from self.sets._claims()
        yield from self.pure._claims()

    def _gaps(self) -> list[str]:
        return self.sets._gaps() + self.pure._gaps()

    def _lines(self, side: int, full: bool) -> list[Line]:
        return self.pure._lines(side, full) + self.sets._lines(side, full)

    def _keys(self, side: int) -> Json:
        return self.sets._keys(side) | self.pure._keys(side)
