"""The solution of a game tree with rational numbers, with its report and its certificate."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from exactgames.aliases import AnyStrategy, Json
from exactgames.finite.optimal_set import OptimalSet
from exactgames.finite.results import PureVerdict, RationalSolution
from exactgames.finite.strategy import MixedStrategy
from exactgames.finite.wording import SUMMARY, value_line, verdict
from exactgames.kinds.matrix.solution import MatrixSolution
from exactgames.kinds.matrix.wording import strategy_lines
from exactgames.kinds.tree.behaviour import BehaviourStrategy
from exactgames.kinds.tree.game import TreeGame
from exactgames.kinds.tree.places import Places, capitalised
from exactgames.kinds.tree.plan_names import with_names_in_print
from exactgames.report import Facts, Line, Paragraph, Report, joined, line, variant


@dataclass(frozen=True, repr=False)
class TreeSolution(RationalSolution):
    """The solution of a game tree with rational numbers.

    `value` is what the `game` is worth to the first player. `row` and `column` are optimal strategies of the first and
    the second player. Each is a `BehaviourStrategy` if both players have perfect recall, and otherwise a
    `MixedStrategy` over the plans of `game.strategic_form()`.

    >>> import exactgames as eg
    >>> eg.solve(eg.catalog.kuhn_poker()).value
    Fraction(-1, 18)
    """

    game: TreeGame
    value: Fraction
    row: BehaviourStrategy | MixedStrategy
    column: BehaviourStrategy | MixedStrategy
    _mixed: MatrixSolution | None = None  # with imperfect recall, the solution of the strategic form

    @property
    def _behaviour(self) -> tuple[BehaviourStrategy, BehaviourStrategy]:
        """Both strategies, for code that knows that the players have perfect recall."""
        assert isinstance(self.row, BehaviourStrategy) and isinstance(self.column, BehaviourStrategy)
        return self.row, self.column

    @cached_property
    def _as_matrix(self) -> MatrixSolution | None:
        """The same solution of the matrix, not yet checked, if the tree is two simultaneous choices."""
        if not self.game._layout.is_simultaneous:
            return None
        matrix = self.game._matrix
        row, column = (
            MixedStrategy(labels, each._mixes[0].odds)
            for labels, each in zip((matrix.rows, matrix.columns), self._behaviour, strict=True)
        )
        return MatrixSolution(matrix, self.value, row, column)

    def _report(self, full: bool) -> Report:
        if (matrix := self._as_matrix) is None:
            return super()._report(full)
        vars(matrix)["_standing"] = self._standing  # the tree's certificate is about these very numbers
        return matrix._report(full)

    def _evidence(self) -> Json:
        if self._mixed is None:
            return {"strategies": [each._evidence() for each in self._behaviour]}
        plans = [
            [[plan.choices.get(k) for k in range(len(sets))] for plan in self.game._plans(side)]
            for side, sets in enumerate(self.game._layout.sets)
        ]
        return {"plans": plans} | self._mixed._evidence()

    def _remarks_evidence(self, says_unique: bool) -> Json:
        return {} if says_unique or self._as_matrix is None else self._as_matrix._remarks_evidence(False)

    def _optimal_sets(self, max_vertices: int) -> tuple[OptimalSet, OptimalSet]:
        from exactgames.kinds.tree.optimality import TreeOptimalSet

        if self._mixed:
            return self._mixed._optimal_sets(max_vertices)
        row, column = self._behaviour
        first = TreeOptimalSet(max_vertices, self.game, 0, row, column)
        return first, TreeOptimalSet(max_vertices, self.game, 1, column, first)

    def _pure_verdicts(self) -> tuple[PureVerdict, PureVerdict]:
        from exactgames.kinds.tree.pure import pure_verdict

        if self._mixed:
            return self._mixed._pure_verdicts()
        strategies = self._behaviour
        return pure_verdict(self.game, 0, self.value, strategies), pure_verdict(self.game, 1, -self.value, strategies)

    def _notes(self) -> list[str]:
        """Return the notes that explain strategies which mix whole plans. With perfect recall there are none."""
        if self._mixed is None:
            return []
        forgetting = [
            self.game._forgetting(side) for side in (0, 1) if self.game._form.sides[side].forgotten is not None
        ]
        return [f"{', and '.join(forgetting)}, so the strategies mix whole plans.", *self.game._plan_keys()]

    def _described(self, extras: Sequence[list[Line]], full: bool, says_unique: bool = False) -> Report:
        first, second = self.game.players
        if self._mixed:
            full = full or self._mixed.game._is_textbook
            row, column = (strategy_lines(each, full) for each in (self._mixed.row, self._mixed.column))
        else:
            full = full or all(each._is_short for each in self._behaviour)
            row, column = (each._lines(full) for each in self._behaviour)
        facts = [
            ("Value", [line(value_line(self.value, full), variant("  (", " ("), verdict(self.game, self.value), ")")]),
            (first, row + extras[0]),
            (second, column + extras[1]),
        ]
        notes = [Paragraph(line(note)) for note in self._notes()]
        report = [*self.game._opening(full), *notes, Facts(facts), *([] if full else [Paragraph(line(SUMMARY))])]
        if self._mixed is None:
            return report
        return with_names_in_print(report, self.game._printed_plans() | {self._notes()[0]: self._forgetting()})

    def _forgetting(self) -> Line:
        """Return the sentence that says in print why the strategies mix whole plans."""
        places, sides = Places(self.game._layout), zip(self.game._called, self.game._form.sides, strict=True)
        lapses = (
            line(places.of(side, own.forgotten), f", {player} has forgotten something")
            for side, (player, own) in enumerate(sides)
            if own.forgotten is not None
        )
        return line(capitalised(joined(lapses, ", and ")), ". So the strategies mix whole plans.")

    def _argument(self, full: bool) -> list[Line]:
        first, second = self.game.players
        proof = f"{second}'s best response holds {first} to no less than the value, and {first}'s earns no more."
        return [line("Found by backward induction. " * self.game.has_perfect_information, proof)]

    def _with_strategies(self, row: AnyStrategy, column: AnyStrategy) -> Self:
        return replace(self, row=row, column=column, _mixed=self._mixed and self._mixed._with_strategies(row, column))

    def _content(self) -> Json:
        players = [self.row._player_keys(self.game.players[0]), self.column._player_keys(self.game.players[1])]
        return {
            "kind": "tree",
            **self._value_keys(),
            "symbols": [],
            "players": players,
            "perfect_recall": self._mixed is None,
            "notes": [*self.game.notes, *self._notes()],
        }
