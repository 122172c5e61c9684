"""The set of all optimal strategies of one player, in a matrix game or a game tree.

Each kind of game states the linear conditions for optimality, and the package `polytope` finds their dimension, facets,
vertices and centre. This module presents those as strategies, reports and claims for a certificate.
"""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from exactgames import limits
from exactgames.aliases import AnyStrategy, Json, JsonValue
from exactgames.errors import counted
from exactgames.exact.digits import length, rational_text
from exactgames.exact.rationals import Rational, over_common_denominator
from exactgames.finite.constraint import Constraint
from exactgames.finite.labels import Labels
from exactgames.finite.vertices import Vertices
from exactgames.report import Line, Paragraph, Report, Reportable, line, variant
from exactgames.report.document import STOP
from exactgames.report.linear import variables_for
from exactgames.report.numbers import SHORT_DIGITS, exact

if TYPE_CHECKING:
    from exactgames.polytope import Form, Point, Polytope

SHOWN_PROBABILITIES = 1000  # a summary lists every vertex only if they have at most this many nonzero entries
CERTIFIED_CENTRE = 12  # past this dimension, the centre costs too much to find for a certificate alone
CERTIFIED_CUT = 1_000_000  # the most vertices times facets times coordinates of a cut list that is certified
CENTRES = "the central strategies"
UNIQUE = line(variant("Unique", "No other strategy is optimal."))


@dataclass(frozen=True, repr=False)
class OptimalSet(Reportable):
    """The polytope of one player's optimal strategies. Test membership with `strategy in optimal_set`.

    Its coordinates are the probabilities of the player's rows or columns in a matrix, and of the player's sequences of
    actions in a tree with perfect recall.

    >>> import exactgames as eg
    >>> optima = eg.optimal_sets([[1, 1], [0, 2]]).column
    >>> optima.dimension, ["2/3", "1/3"] in optima, ["1/3", "2/3"] in optima
    (1, True, False)
    >>> print(*optima.vertices, sep="; ")
    always C1; C1 1/2, C2 1/2
    """

    _max_vertices: int

    @property
    @abstractmethod
    def _labels(self) -> Labels:
        """The name of each coordinate of the polytope."""

    @cached_property
    @abstractmethod
    def _polytope(self) -> "Polytope": ...

    @abstractmethod
    def _strategy_at(self, point: "Point") -> AnyStrategy:
        """Return the strategy that a point of the polytope stands for."""

    @abstractmethod
    def _point_of(self, strategy: object) -> Sequence[Rational]:
        """Return the coordinates of a strategy as a user gave it, which need not be optimal."""

    @abstractmethod
    def _family(self) -> Line:
        """Describe a set of more than one strategy on one line, with parameters or conditions, as a textbook would."""

    @abstractmethod
    def _evidence(self) -> tuple[JsonValue, Json]:
        """Return what a certificate needs: a strategy from the relative interior of the set, and the set's `_claim`."""

    def _gaps(self) -> dict[str, bool]:
        """Tell of each part of `_details` whether it is there and is too costly to certify."""
        size = len(self.vertices._points) * len(self._polytope.facets) * self._polytope.size
        return {
            CENTRES: self.dimension > CERTIFIED_CENTRE,
            "a list of vertices that is cut": self.vertices.is_cut and size > CERTIFIED_CUT,
        }

    def _details_claim(self) -> Json:
        """Return the keys that extend `_claim` to the vertices and the centre, as far as `_gaps` allows."""
        is_centre_costly, is_list_costly = self._gaps().values()
        points, spare = ([list(map(rational_text, point)) for point in each] for each in self.vertices._found)
        claim: Json = {"vertices": None if spare else points}
        if spare and not is_list_costly:
            claim["some_vertices"] = points + spare
        if not (self.is_unique or is_centre_costly):
            claim["central"] = list(map(rational_text, self._polytope.centre))
        return claim

    @property
    def dimension(self) -> int:
        """The dimension of the set: 0 for a single strategy, 1 for a segment, and so on."""
        return self._polytope.dimension

    @property
    def is_unique(self) -> bool:
        """Whether there is only one optimal strategy."""
        return self.dimension == 0

    @cached_property
    def equations(self) -> tuple[Constraint, ...]:
        """Independent linear equations that hold on the whole set, and from which all other such equations follow."""
        return self._constraints(self._polytope.equations, "=")

    @cached_property
    def inequalities(self) -> tuple[Constraint, ...]:
        """The inequalities that, with the equations, describe the set. None of them can be left out."""
        return self._constraints(self._polytope.facets, ">=")

    @property
    def constraints(self) -> tuple[str, ...]:
        """The equations and inequalities as text. A strategy is optimal exactly if it meets them all."""
        return tuple(map(str, self.equations + self.inequalities))

    @cached_property
    def vertices(self) -> Vertices[AnyStrategy]:
        """The extreme optimal strategies. Every optimal strategy is a mixture of these."""
        return Vertices(self._polytope, self._strategy_at, self._max_vertices)

    @cached_property
    def central(self) -> AnyStrategy:
        """A strategy in the middle of the set. It treats alike any choices that the game treats alike."""
        return self._strategy_at(self._polytope.centre)

    def __contains__(self, strategy: object) -> bool:
        return self._point_of(strategy) in self._polytope

    def _constraints(self, forms: Sequence["Form"], relation: str) -> tuple[Constraint, ...]:
        """Return affine forms of the polytope as constraints on named probabilities."""
        variables = variables_for(self._labels)
        return tuple(Constraint._from(form, relation, self._labels, variables) for form in forms)

    def _member_line(self, strategy: AnyStrategy) -> Line:
        """Describe one of the optimal strategies, for a report that has already shown another."""
        return line(strategy._line())

    def _remark(self) -> Line:
        """Return the line that says whether the optimal strategy is unique, and gives the family if it is not."""
        if self.is_unique:
            return UNIQUE
        opening = variant("Not unique: ", "There are many optimal strategies, given by ")
        return line(opening, self._family(), STOP)

    def _details(self, full: bool) -> list[Line]:
        """Return the lines that describe the whole set. Unless `full` is true, a long list of vertices is shortened."""
        if self.is_unique:
            return [self._remark()]
        listed = self.vertices.listed
        count = ("more than " if self.vertices.is_cut else "") + counted(len(listed), "vertex", "vertices")
        is_short = (
            not self.vertices.is_cut
            and sum(sum(map(bool, point)) for point in self.vertices._points) <= SHOWN_PROBABILITIES
        )
        shown = listed if full or is_short else listed[:3]
        size = variant(
            f"Dimension {self.dimension}, with {count}:",
            ("This family has dimension ", exact(self.dimension)),
            f", and {count.replace('vertices', 'corners')}:",
        )
        lines = [self._remark(), line(size)]
        lines += [
            line(variant(f"  {number}) ", f"Corner {number}: "), self._member_line(vertex), STOP)
            for number, vertex in enumerate(shown, 1)
        ]
        if rest := len(listed) - len(shown):
            terse = f"  and {rest:,} more, which --full or --json prints."
            lines.append(line(variant(terse, "The other corners are left out.")))
        if self.vertices.is_cut:
            terse = f"The list is cut at {len(listed):,}. A larger --max-vertices (in Python, max_vertices) lists more."
            lines.append(line(variant(terse, f"The search for corners stopped at {len(listed):,}.")))
        if self.dimension <= limits.CENTRE_DIMENSION and (full or self._has_short_centre()):
            centre = variant("Central: ", "In the middle of the family: ")
            lines.append(line(centre, self._member_line(self.central), STOP))
        return lines

    def _has_short_centre(self) -> bool:
        """Tell whether the central strategy's common denominator is short enough to print in a summary."""
        return length(over_common_denominator(self._polytope.centre)[1]) <= SHORT_DIGITS

    def _report(self, full: bool) -> Report:
        return [Paragraph(self.central._line() if self.is_unique else self._family())]

    def _data(self) -> Json:
        return {
            "unique": self.is_unique,
            "dimension": self.dimension,
            "constraints": list(self.constraints),
            "vertices": [vertex._data() for vertex in self.vertices.listed],
            "vertices_cut": self.vertices.is_cut,
            "central": self.central._data() if self.dimension <= limits.CENTRE_DIMENSION else None,
        }

    def _claim(self, polytope: "Polytope") -> Json:
        """Return the part of a certificate that describes this set, taking its proofs from a polytope equal to it.

        It lists no vertices, since there may be very many.
        """

        def written(forms: Sequence["Form"]) -> list[list[str]]:
            return [list(map(rational_text, (*form[:-1], -form[-1]))) for form in forms]

        return {
            "dimension": polytope.dimension,
            "equations": written(polytope.equations),
            "inequalities": written(polytope.facets),
            "vertices": None,
            "witnesses": [list(map(rational_text, point)) for point in polytope.witnesses()],
            "reasons": [[[k, rational_text(amount)] for k, amount in reason.items()] for reason in polytope.reasons()],
        }


def sets_evidence(row: OptimalSet, column: OptimalSet, further: Callable[[OptimalSet], Json]) -> Json:
    """Return the keys of a certificate that describe both optimal sets, with `further` claims about each."""
    (x, first), (y, second) = row._evidence(), column._evidence()
    return {"strategies": [x, y], "optimal_sets": [first | further(row), second | further(column)]}
