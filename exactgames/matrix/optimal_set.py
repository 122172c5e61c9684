"""All the optimal strategies of one player of a matrix game.

Take any optimal y of the opponent. An optimal x uses only the rows that are best against y, and earns the same
against each column that y uses, and no less against any other. Conversely such an x earns x A y, the value, against
every column that y uses, so it is optimal. These conditions are linear and do not mention the value.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from exactgames import limits
from exactgames.errors import counted
from exactgames.exact.digits import length, rational_text
from exactgames.exact.rationals import dot, over_common_denominator
from exactgames.matrix.constraint import Constraint
from exactgames.matrix.families import by_constraints, by_parameter
from exactgames.matrix.game import MatrixGame
from exactgames.matrix.labels import Labels
from exactgames.matrix.strategy import MixedStrategy, probabilities_for
from exactgames.matrix.vertices import Vertices
from exactgames.report import Line, Paragraph, Report, Reportable, line
from exactgames.report.linear import variables_for
from exactgames.report.numbers import SHORT_DIGITS

if TYPE_CHECKING:
    from exactgames.polytope import Form, Polytope

SHOWN_PROBABILITIES = 1000  # in all the vertices of a summary


@dataclass(frozen=True, repr=False)
class OptimalSet(Reportable):
    """The polytope of one player's optimal strategies. Test membership with `strategy in optimal_set`."""

    _game: MatrixGame
    _side: int
    _opponent: "MixedStrategy | OptimalSet"
    _max_vertices: int

    @property
    def _labels(self) -> Labels:
        return self._game.columns if self._side else self._game.rows

    @cached_property
    def _polytope(self) -> "Polytope":
        from exactgames.polytope import Polytope, coordinate

        matrix, _ = self._game._whole()
        own = [[-a for a in column] for column in zip(*matrix, strict=True)] if self._side else matrix
        size, reply = len(own), self._reply()
        earnings = [dot(row, reply) for row in own]
        best, used = max(earnings), next(j for j, weight in enumerate(reply) if weight)
        surpluses = [(*(row[j] - row[used] for row in own), 0) for j in range(len(reply))]
        equations = [
            (*[1] * size, -1),
            *(coordinate(i, size) for i, earned in enumerate(earnings) if earned < best),
            *(surplus for surplus, weight in zip(surpluses, reply, strict=True) if weight),
        ]
        return Polytope(size, equations, surpluses)

    def _reply(self) -> Sequence[int]:
        """An optimal strategy of the opponent. One from inside the opponent's set reveals every equation at once."""
        if isinstance(self._opponent, MixedStrategy):
            return self._opponent.odds
        return over_common_denominator(self._opponent._polytope.interior)[0]

    @property
    def dimension(self) -> int:
        """0 for a single strategy, 1 for a segment, and so on."""
        return self._polytope.dimension

    @property
    def is_unique(self) -> bool:
        """Whether there is only one optimal strategy."""
        return self.dimension == 0

    @cached_property
    def equations(self) -> tuple[Constraint, ...]:
        """Independent equations, from which all that hold on the set follow."""
        return self._constraints(self._polytope.equations, "=")

    @cached_property
    def inequalities(self) -> tuple[Constraint, ...]:
        """With the equations these describe the set, and none can be left out."""
        return self._constraints(self._polytope.facets, ">=")

    @cached_property
    def vertices(self) -> Vertices[MixedStrategy]:
        """The extreme optimal strategies, whose mixtures are all the others."""
        return Vertices(self._polytope, partial(MixedStrategy._from, self._labels), self._max_vertices)

    @cached_property
    def central(self) -> MixedStrategy:
        """A strategy in the middle of the set, which treats alike what the game treats alike."""
        return MixedStrategy._from(self._labels, self._polytope.centre)

    def __contains__(self, strategy: object) -> bool:
        return probabilities_for(self._labels, strategy) in self._polytope

    def _constraints(self, forms: Sequence["Form"], relation: str) -> tuple[Constraint, ...]:
        variables = variables_for(self._labels)
        return tuple(Constraint._from(form, relation, self._labels, variables) for form in forms)

    def _family(self) -> Line:
        if self.is_unique:
            return self.central._line()
        if self.dimension == 1 and not all(inequality._is_sign for inequality in self.inequalities):
            return by_parameter(*(MixedStrategy._from(self._labels, end) for end in self._polytope.vertices()))
        return by_constraints(self.equations, self.inequalities)

    def _remark(self) -> Line:
        """Whether the strategy is unique, for the report of a plain solution."""
        return line("Unique") if self.is_unique else line("Not unique: ", self._family())

    def _details(self, full: bool) -> list[Line]:
        """The whole set, for the report of all optima."""
        if self.is_unique:
            return [self._remark()]
        listed = self.vertices.listed
        count = (
            f"more than {len(listed):,} vertices"
            if self.vertices.is_cut
            else counted(len(listed), "vertex", "vertices")
        )
        is_short = not self.vertices.is_cut and sum(len(vertex.support) for vertex in listed) <= SHOWN_PROBABILITIES
        shown = listed if full or is_short else listed[:3]
        lines = [self._remark(), line(f"Dimension {self.dimension}, with {count}:")]
        lines += [line(f"  {number}) ", vertex._line()) for number, vertex in enumerate(shown, 1)]
        if len(shown) < len(listed):
            lines.append(line(f"  and {len(listed) - len(shown):,} more, which --full or --json prints."))
        if self.vertices.is_cut:
            lines.append(
                line(f"The list is cut at {len(listed):,}. --max-vertices (in Python, max_vertices) raises that.")
            )
        if self.dimension <= limits.CENTRE_DIMENSION and (full or length(sum(self.central.odds)) <= SHORT_DIGITS):
            lines.append(line("Central: ", self.central._line()))
        return lines

    def _report(self, full: bool) -> Report:
        return [Paragraph(self._family())]

    def _data(self) -> dict[str, Any]:
        return {
            "unique": self.is_unique,
            "dimension": self.dimension,
            "constraints": list(map(str, self.equations + self.inequalities)),
            "vertices": [vertex._data() for vertex in self.vertices.listed],
            "vertices_cut": self.vertices.is_cut,
            "central": self.central._data() if self.dimension <= limits.CENTRE_DIMENSION else None,
        }

    def _evidence(self) -> dict[str, Any]:
        """The claim about this set in a certificate, with its proof."""
        polytope, (_, scale) = self._polytope, self._game._whole()
        # The polytope's conditions on payoffs are in whole numbers, and the checker's in the game's units.
        units = [Fraction(1)] * polytope.size + [Fraction(1, scale)] * (len(polytope.conditions) - polytope.size)
        reasons = zip(polytope.reasons(), units, strict=True)
        return polytope_claim(polytope, self.vertices) | {
            "reasons": [[[k, rational_text(amount * unit)] for k, amount in reason.items()] for reason, unit in reasons]
        }

    def __repr__(self) -> str:
        return self.text()


def polytope_claim(polytope: "Polytope", vertices: Vertices[Any]) -> dict[str, Any]:
    """The part of a certificate that describes a polytope."""

    def written(forms: Sequence["Form"]) -> list[list[str]]:
        return [list(map(rational_text, (*form[:-1], -form[-1]))) for form in forms]

    return {
        "dimension": polytope.dimension,
        "equations": written(polytope.equations),
        "inequalities": written(polytope.facets),
        "vertices": None if vertices.is_cut else [list(map(rational_text, point)) for point in vertices._found[0]],
        "witnesses": [list(map(rational_text, point)) for point in polytope.witnesses()],
    }


def optimal_pair(
    game: MatrixGame, column: MixedStrategy, max_vertices: int = limits.VERTICES
) -> tuple[OptimalSet, OptimalSet]:
    """Both players' sets, from one optimal strategy of the second."""
    first = OptimalSet(game, 0, column, max_vertices)
    return first, OptimalSet(game, 1, first, max_vertices)
