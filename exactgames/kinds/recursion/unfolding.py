"""Follows the lines of a recursion from given indices, and finds the matrix that is played in each state on the way."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from exactgames import limits
from exactgames.errors import GameError, LimitError, quoted
from exactgames.exact.compiling import compiled
from exactgames.exact.evaluation import evaluate
from exactgames.exact.expressions import Expression
from exactgames.exact.formulas import Exact, exact_text, is_rational, normal, symbols_in
from exactgames.exact.signs import sign
from exactgames.kinds.recursion.rules import Rule, State, has_minus, matched
from exactgames.kinds.staged.exploring import checked
from exactgames.progress import announce

Entry: TypeAlias = tuple[Exact, tuple[tuple[Exact, State], ...]]  # a payoff, and states with their weights


class Stage(NamedTuple):
    """The matrix of one state, and the places of the `rules` that give it."""

    rules: tuple[int, ...]
    rows: tuple[tuple[Entry, ...], ...]

    def targets(self) -> Iterator[State]:
        return (state for row in self.rows for _, links in row for _, state in links)


class Undefined(GameError):
    """The lines do not define a state that play reaches."""


class Circular(GameError):
    """Play can return to a state."""


def largest_constant(rules: Sequence[Rule], others: Iterable[Exact] = ()) -> int:
    """Return the largest numerator or denominator in the lines and some other numbers. 10^6 counts as one number."""

    def constants(formula: Expression) -> Iterator[Exact]:
        if not formula.names():
            with suppress(GameError):
                yield evaluate(formula, {})
        for part in formula.operands:
            yield from constants(part)

    numbers = [*others, *(each.offset for rule in rules for each in rule.pattern)]
    numbers += (each for rule in rules for formula in rule.formulas() for each in constants(formula))
    return max((max(abs(each.numerator), each.denominator) for each in numbers if is_rational(each)), default=1)


def size_of(state: State) -> int:
    return max(map(abs, state.indices), default=0)


class Unfolding:
    """The `stages` of the states that have been reached, with these `values` for the parameters.

    A line without a guard applies only where no index is below `least`, so that a missing base case cannot go
    unnoticed.
    """

    def __init__(self, rules: Sequence[Rule], least: int, values: Mapping[str, Exact]) -> None:
        self.rules, self.least, self.values = rules, least, values
        self.stages: dict[State, Stage] = {}
        self.faults: dict[State, str] = {}
        self.swaps: dict[Exact, bool] = {}
        self.constant = largest_constant(rules)
        self.overridden = [{k for k, other in enumerate(rules) if other.overrides(rule)} for rule in rules]
        self.compile()

    def __getstate__(self) -> dict[str, object]:
        """Leave the compiled formulas out of a pickle, which cannot hold them."""
        return {name: part for name, part in vars(self).items() if name not in ("guards", "cells")}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self.compile()

    def compile(self) -> None:
        self.guards = [None if rule.guard is None else compiled(rule.guard) for rule in self.rules]
        self.cells = [
            [
                [
                    (
                        compiled(payoff),
                        [(compiled(w), has_minus(w), family, list(map(compiled, at))) for w, family, at in references],
                    )
                    for payoff, references in row
                ]
                for row in rule.rows
            ]
            for rule in self.rules
        ]

    def matching(self, state: State) -> dict[int, dict[str, Exact]]:
        """Return the most specific lines that match a state, each with the values of the names in it."""
        found, is_low = {}, min(state.indices, default=0) < self.least
        for k, (rule, guard) in enumerate(zip(self.rules, self.guards, strict=True)):
            if rule.family == state.family and (bound := matched(rule.pattern, state.indices)) is not None:
                values = {**self.values, **bound}
                if not is_low if guard is None else sign(guard(values)):
                    found[k] = values
        return {k: values for k, values in found.items() if self.overridden[k].isdisjoint(found)}

    def matrix(self, k: int, values: Mapping[str, Exact]) -> tuple[tuple[Entry, ...], ...]:
        """Evaluate the entries of the line at place k. A game of weight 0 is not reached."""
        rows = []
        for cells in self.cells[k]:
            row = []
            for payoff, references in cells:
                links = [
                    (weight, State(family, tuple([whole(index(values)) for index in indices])))
                    for weigh, swaps, family, indices in references
                    if (weight := self.noted(weigh(values), swaps)) != 0
                ]
                if len(links) > 1 or (links and links[0][0] != 1):
                    checked(0, ((weight, 0) for weight, _ in links))
                row.append((payoff(values), tuple(links)))
            rows.append(tuple(row))
        return tuple(rows)

    def noted(self, weight: Exact, swaps: bool) -> Exact:
        """Return a weight. If it has parameters, note whether it swaps the roles, which its value does not show."""
        if not is_rational(weight):
            self.swaps[weight] = swaps
        return weight

    def stage(self, state: State, source: State | None) -> Stage:
        """Return the stage of a state that is reached from `source`, or raise `Undefined`."""
        try:
            found = self.matching(state)
            matrices = [self.matrix(k, values) for k, values in found.items()]
        except LimitError:
            raise
        except GameError as error:
            raise Undefined(f"In {state}: {error} Or give {state} a line of its own, as a base case.") from None
        if not found:
            raise Undefined(self.missing(state, source))
        for k, matrix in zip(found, matrices, strict=True):
            if matrix != matrices[0]:
                first, second = self.rules[min(found)], self.rules[k]
                raise Undefined(
                    f"{first.head} and {second.head} disagree at {state}, and neither is more specific. "
                    f"Give {state} a line of its own."
                )
        return Stage(tuple(found), matrices[0])

    def missing(self, state: State, source: State | None) -> str:
        """Say that no line defines a state."""
        is_low = min(state.indices, default=0) < self.least
        way = f", which play reaches from {source}" if source else ""
        cure = f"Add a base case for {source}" if source and is_low else f"Add a line for {state}"
        lower = f" To let an index go below {self.least}, assume a bound that is lower." * is_low
        return f"A base case is missing: no line defines {state}{way}. {cure}.{lower}"

    def reach(self, start: State, allow_cycles: bool = False) -> Iterator[State]:
        """Yield each new state that play reaches from a start, after all those that it leads to unless they lead back.

        Raise `Undefined` if the lines do not define one. The search goes to the largest indices first, so that it soon
        notices indices that grow without end.
        """
        path: dict[State, tuple[Stage, list[State], int, int]] = {}
        horizon = sum(map(abs, start.indices)) + self.constant
        waiting, source, peak, rises = [start], None, horizon, 0
        try:
            while True:
                if not waiting:
                    if source is None:
                        return
                    self.stages[source] = path.pop(source)[0]
                    yield source
                    source = next(reversed(path), None)
                    _, waiting, peak, rises = path[source] if source else (None, [], 0, 0)
                elif (state := waiting.pop()) in self.faults:
                    raise Undefined(self.faults[state])
                elif state in path and not allow_cycles:
                    raise Circular(f"Play can return to {state}")
                elif state not in path and state not in self.stages:
                    if size_of(state) > peak:
                        peak, rises = size_of(state), rises + 1
                        if rises > limits.RISES + min(horizon, limits.CYCLE_STATES):
                            raise Undefined(runaway(list(path)))
                    stage = self.stage(state, source)
                    source, waiting = state, sorted(stage.targets(), key=size_of)
                    path[state] = stage, waiting, peak, rises
                    if (count := len(path) + len(self.stages)) % 10_000 == 0:
                        self.require_room(start, count)
        except Undefined as error:
            self.faults.update(dict.fromkeys([start, *path], str(error)))
            raise

    def require_room(self, start: State, count: int) -> None:
        """Refuse too many states. A long way down from a huge index is refused before they have all been listed."""
        announce("Listing the states", count)
        limits.require_at_most(limits.STATES, count, "states", "Use smaller indices.")
        limits.require_at_most(
            limits.STATES, size_of(start), "steps in an index", "Use a smaller one, or leave it free."
        )


def runaway(path: list[State]) -> str:
    """Say that the indices grow without end."""
    return (
        f"A base case is missing: play goes on from {path[0]} to {', '.join(map(str, path[1:4]))} and so on, with "
        "indices that keep growing. Add a line at which it ends."
    )


def whole(index: Exact) -> int:
    if type(index := normal(index)) is not int:
        names = symbols_in([index])
        cure = f"Give {names[0]} a value." if names else "Round it with floor."
        raise GameError(f"the index {quoted(exact_text(index))} is not a whole number. {cure}")
    return index
