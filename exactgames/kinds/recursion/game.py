"""The model of a game that is stated as a recursion, while some of its indices are free."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import starmap
from typing import Any

from exactgames.aliases import Json
from exactgames.core.game import Game
from exactgames.errors import GameError, located
from exactgames.exact.conditions import Condition, read_conditions
from exactgames.exact.evaluation import evaluate
from exactgames.exact.expressions import Expression
from exactgames.exact.formulas import Exact, is_rational, normal, symbol, symbols_in
from exactgames.exact.inputs import to_exact
from exactgames.exact.parameters import exact_values, require_known
from exactgames.exact.writing import expression_for
from exactgames.finite.labels import Labels
from exactgames.kinds.recursion.rules import (
    Pattern,
    Position,
    Rule,
    State,
    called,
    has_minus,
    pattern_data,
    variables_of,
)
from exactgames.kinds.recursion.showing import pattern_math, rule_blocks
from exactgames.kinds.recursion.unfolding import Entry, Unfolding
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.nodes import Next
from exactgames.report import Block, Paragraph, line, listed
from exactgames.report.document import Versions, variant
from exactgames.report.expressions import condition_math


@dataclass(frozen=True, repr=False)
class RecursionGame(Game):
    """A game that is defined in terms of smaller games, with `indices` that are still free.

    It comes from `parse` or `read`. `symbols` lists the indices and any further parameters. Once `subs` has given every
    index a value, the result is a `StagedGame`.

    >>> import exactgames as eg
    >>> game = eg.parse("G(n) = [1, 0; 0, G(n-1)]; G(1) = 1")
    >>> game.indices, game.subs({"n": 3}).states
    (('n',), ('G(3)', 'G(2)', 'G(1)'))
    """

    _kind = "recursion"

    _rules: tuple[Rule, ...]
    _start: Pattern  # of the first line's family
    _least: int  # the least index at which a line without a guard applies
    players: Labels
    _forever: Expression  # what endless play pays, which matters only once the indices have values
    _assumptions: tuple[Condition, ...] = ()
    title: str = field(default="", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)

    @cached_property
    def indices(self) -> tuple[str, ...]:
        """The names of the free indices, in the order in which they are written."""
        return variables_of(self._start)

    @cached_property
    def _parameters(self) -> tuple[str, ...]:
        """The names that are not indices."""
        names = (formula.names() - set(rule.variables) for rule in self._rules for formula in rule.formulas())
        return tuple(sorted(self._forever.names().union(*names)))

    @property
    def _name(self) -> str:
        """The game that is to be solved, such as G(2, n)."""
        return called(self._rules[0].family, list(map(str, self._start)))

    def _state(self, values: Mapping[str, int]) -> State:
        """Return the state in which play starts, for these values of the free indices."""
        return State(self._rules[0].family, tuple(position.at(values) for position in self._start))

    def _numbers(self) -> Iterator[Exact]:
        return map(symbol, (*self.indices, *self._parameters))

    def subs(self, parameters: Mapping[Any, object]) -> "RecursionGame | StagedGame":  # type: ignore[override]
        """Return the game with values for some indices or parameters. With no index left free, it is a staged game.

        >>> import exactgames as eg
        >>> eg.solve(eg.parse("G(n) = [1, 0; 0, G(n-1)]; G(1) = 1").subs({"n": 7})).value
        Fraction(1, 7)
        """
        values = exact_values(parameters)
        require_known(values, self.symbols)
        game = self._changed(_assumptions=read_conditions(self._assumptions, values), **self._substituted(values))
        variables = {*game.indices, *(name for rule in self._rules for name in rule.variables)}
        brought = symbols_in(value for name, value in values.items() if name in self._parameters)
        for name in sorted(variables & {*brought, *(set(self._parameters) - values.keys())}):
            raise GameError(f"{name} would be both an index and a parameter. Use another name.")
        return game if game.indices else game._unfolded()

    def _substituted(self, values: Mapping[str, Exact]) -> dict[str, object]:
        formulas = {name: expression_for(value) for name, value in values.items() if name in self._parameters}
        start = []
        for position in self._start:
            with located(f"Parameter {position.name}"):
                start.append(Position.of(to_exact(position.formula, values)))
        rules = tuple(rule.replaced(formulas) for rule in self._rules)
        return {"_rules": rules, "_start": tuple(start), "_forever": self._forever.replaced(formulas)}

    def _unfolded(self) -> StagedGame:
        """Return the staged game of all the states that play reaches. No index may be free."""
        unfolding, start = Unfolding(self._rules, self._least, {}), self._state({})
        self._require_fixed_structure()
        for _ in unfolding.reach(start, allow_cycles=True):
            pass

        def link(weight: Exact, state: State) -> Next:
            return Next(state) * weight if is_rational(weight) else Next(state)._times(weight, unfolding.swaps[weight])

        def node(entry: Entry) -> object:
            return sum(starmap(link, entry[1]), entry[0])

        def rules(state: State) -> object:
            rows = [list(map(node, row)) for row in unfolding.stages.pop(state).rows]
            return rows if len(rows) * len(rows[0]) > 1 else rows[0][0]

        game = StagedGame(
            rules, start, players=self.players, title=self.title, notes=self.notes, forever=evaluate(self._forever, {})
        )
        kept = [each for each in self._assumptions if set(symbols_in([each.difference])) <= set(game.symbols)]
        return game.assuming(kept)

    def _require_fixed_structure(self) -> None:
        """Refuse a parameter on which it depends what states there are."""
        for rule in self._rules:
            for name in sorted({name for each in rule.structure() for name in each.names()} - set(rule.variables)):
                raise GameError(
                    f"Line {rule.number} has {name} in an index or a guard. Give it a value, as in {name}=2."
                )

    @cached_property
    def _conditions(self) -> tuple[Condition, ...]:
        """The assumptions, and that the weights in which only parameters occur are probabilities."""
        implied = list(self._assumptions)
        for rule in self._rules:
            for cell in (cell for row in rule.rows for cell in row):
                with suppress(GameError):  # such a weight is checked at each state instead
                    weights = [evaluate(each.weight, {}) for each in cell.references]
                    if (names := symbols_in(weights)) and set(names).isdisjoint(rule.variables):
                        signs = (-1 if has_minus(each.weight) else 1 for each in cell.references)
                        chances = [abs(w) if is_rational(w) else s * w for s, w in zip(signs, weights, strict=True)]
                        implied += (Condition(each, ">=", 0) for each in chances if not is_rational(each))
                        total: Exact = sum(chances)
                        implied += read_conditions(Condition(1, ">=", normal(total.expand())))
        return tuple(dict.fromkeys(implied))

    @property
    def _usual_sizes(self) -> Mapping[str, int]:
        return {name: k + 2 for k, name in enumerate(self.indices)}

    def _require_rational(self, task: str) -> None:
        raise GameError(
            f"{task} is not available for a recursion, since its entries are other games. {self._asking_for_values} "
            "In Python, solution.matrix(state) then gives a state as a matrix."
        )

    def _report(self, full: bool) -> list[Block]:
        own = pattern_math(self._rules[0].family, self._start)
        printed = line(f"{self.title}. " * bool(self.title), "The game ", own, " is defined by a recursion.")
        swaps = any(has_minus(each.weight) for rule in self._rules for each in rule.references())
        opening = line(
            variant(f"{self.title or 'Recursion'}, {self._name}.", printed),
            f" Payoffs go to {self.players[0]}, who maximises." + " A minus before a game swaps the roles." * swaps,
        )
        blocks = [Paragraph(opening), *(Paragraph(line(note)) for note in self.notes), *rule_blocks(self._rules)]
        if conditions := list(map(condition_math, self._assumptions)):
            blocks.append(Versions([], [Paragraph(line("Assume that ", listed(conditions), "."))]))
        return blocks

    def _data(self) -> Json:
        """Return the game as a certificate states it."""
        return ({"title": self.title} if self.title else {}) | {
            "players": list(self.players),
            "symbols": list(self.symbols),
            "assumptions": list(map(str, self._assumptions)),
            "recursion": [rule.data() for rule in self._rules],
            "start": pattern_data(self._start),
            "least": str(self._least),
        }

    def __repr__(self) -> str:
        return f"<RecursionGame {self.title!r}, {self._name}>" if self.title else f"<RecursionGame {self._name}>"
