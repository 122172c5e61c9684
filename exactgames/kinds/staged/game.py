"""The model of a game that is played in stages."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from exactgames.aliases import Json, JsonValue
from exactgames.core.frozen import FrozenMapping
from exactgames.core.game import Game
from exactgames.core.source import call_source, unless_usual
from exactgames.errors import GameError, counted, located, quoted, suggestion
from exactgames.exact.conditions import Condition, read_conditions
from exactgames.exact.formulas import Exact, exact_text, is_rational, normal, symbols_in
from exactgames.exact.inputs import to_exact
from exactgames.finite.labels import PLAYERS, Labels, checked_labels
from exactgames.finite.wording import called
from exactgames.kinds.staged.equipment import Equipment
from exactgames.kinds.staged.exploring import Explorer, checked
from exactgames.kinds.staged.graph import Entry, State
from exactgames.kinds.staged.source import rules_source
from exactgames.kinds.staged.walking import StageRules, stage_rules
from exactgames.report import Block, Math, Paragraph, Table, line
from exactgames.report.document import Display, Name, Versions, variant
from exactgames.report.linear import chain, linear
from exactgames.report.names import as_symbol, name_math
from exactgames.report.numbers import exact
from exactgames.validation import as_texts

SHOWN_STATES = 6  # a report prints the matrices of a game with at most this many states
GAMMA = Math("Gamma", r"\Gamma")
POINT = re.compile(r"\(-?[0-9]+(?:, -?[0-9]+)+\)")  # a name such as (2, 5)
INDEXED = re.compile(r"(\w+)(\([-0-9, ]+\))")  # a name such as G(2, 5), which can stand in a sum as it is


def times(chance: Exact, game: Math) -> Math:
    """Return a game after its probability, which is a formula."""
    factor = exact(chance)
    text = factor.text if factor.text.isidentifier() else f"({factor.text})"
    latex = rf"\left({factor.latex}\right)" if chance.is_Add else factor.latex
    return Math(f"{text} {game.text}", rf"{latex}\,{game.latex}")


@dataclass(frozen=True, init=False, repr=False)
class StagedGame(Game):
    """A game that moves from state to state, starting in `start`, as the function `rules` describes it.

    `rules(state)` returns a payoff, a `Next`, a `Chance`, a `Move` or a `Simultaneous`. A state is anything hashable,
    and is known by its `str`. Both players see everything but a simultaneous choice. Payoffs add up along the way and
    go to the first of the `players`, and play that never ends pays `forever` on top of them.

    `states` lists the names of the states, and `symbols` those of any parameters. `title` and `notes` appear in
    reports.

    >>> from exactgames import Move, Next, solve
    >>> def nim(heap):  # whoever cannot take a match loses
    ...     return Move("Row", {k: -Next(heap - k) for k in (1, 2) if k <= heap}) if heap else -1
    >>> solution = solve(StagedGame(nim, 10))
    >>> solution.value, solution.row["10"].support
    (Fraction(1, 1), ('1',))
    """

    _kind = "staged"

    _states: tuple[State, ...]
    players: Labels
    forever: Exact
    _assumptions: tuple[Condition, ...]
    title: str = field(compare=False)
    notes: tuple[str, ...] = field(compare=False)
    _equipment: Equipment | None = field(compare=False)
    _wagers: frozenset[int] = field(compare=False)  # the states in which an entry's average hides payments

    def __init__(
        self,
        rules: Callable[[Any], object],
        start: Hashable,
        *,
        players: Iterable[object] = PLAYERS,
        title: str = "",
        notes: Iterable[str] = (),
        forever: object = 0,
    ) -> None:
        if not callable(rules):
            raise GameError(f"The rules must be a function of the state, not a {type(rules).__name__}.")
        names = checked_labels("players", players, 2)
        remarks = as_texts("notes", notes)
        with located("forever"):
            vars(self)["forever"] = to_exact(forever)
        states = (explorer := Explorer(rules, names)).run(start)
        vars(self).update(
            _states=states, players=names, _assumptions=(), title=str(title), notes=remarks, _equipment=None
        )
        vars(self)["_wagers"] = frozenset(explorer.wagers)
        if not self._is_rational:
            vars(self)["_assumptions"] = tuple(dict.fromkeys(self._implied(explorer.chances, explorer.swaps)))

    @cached_property
    def states(self) -> Labels:
        """The names of the states that play can reach, with the starting state first."""
        return tuple(state.name for state in self._states)

    @cached_property
    def stages(self) -> Mapping[str, StageRules]:
        """What is played in each state, by its name: the `rows`, the `columns` and the matrix of `entries`."""
        return FrozenMapping({state.name: stage_rules(state, self.states) for state in self._states})

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: k for k, name in enumerate(self.states)}

    def _place(self, state: Hashable) -> int:
        """Return the index of a state, or raise `GameError` if play never reaches it."""
        if str(state) not in self._places:
            hint = suggestion(str(state), self.states[:2000]) or f" The first is {quoted(self.states[0], 100)}."
            raise GameError(f"Play never reaches a state {quoted(str(state), 100)}.{hint}")
        return self._places[str(state)]

    def _numbers(self) -> Iterator[Exact]:
        yield self.forever
        for state in self._states:
            for row in state.rows:
                for payoff, links in row:
                    yield payoff
                    for weight, _ in links:
                        yield weight

    def _implied(self, lotteries: Iterable[Exact], swaps: Mapping[Exact, bool]) -> Iterator[Condition]:
        """Yield the conditions under which the probabilities that hold parameters are valid.

        `lotteries` are the formulas among the probabilities of all chance moves. `swaps` says which
        weights swap the roles, so that their negatives are the probabilities.
        """
        for state in self._states:
            yield from (Condition(chance, ">=", 0) for _, chance, _ in state.outcomes if symbols_in([chance]))
            for entry in [each for _, _, each in state.outcomes] or state.entries():
                if symbols_in(weight for weight, _ in entry.links):
                    chances = [-w if (w < 0 if is_rational(w) else swaps[w]) else w for w, _ in entry.links]
                    yield from (Condition(chance, ">=", 0) for chance in chances if symbols_in([chance]))
                    yield from read_conditions(Condition(1, ">=", normal(sum(chances[1:], chances[0]).expand())))
        known = set(symbols_in(self._numbers()))
        yield from (Condition(chance, ">=", 0) for chance in lotteries if set() < set(symbols_in([chance])) <= known)

    def _substituted(self, values: Mapping[str, Exact]) -> dict[str, object]:
        def changed(entry: Entry) -> Entry:
            return checked(to_exact(entry.payoff, values), ((to_exact(w, values), target) for w, target in entry.links))

        with located("With these values"):
            states = [
                state._replace(
                    rows=tuple(tuple(map(changed, row)) for row in state.rows),
                    outcomes=tuple((label, to_exact(p, values), changed(entry)) for label, p, entry in state.outcomes),
                )
                for state in self._states
            ]
            return {"_states": tuple(states), "forever": to_exact(self.forever, values)}

    def _require_plain_payments(self, endless: Iterable[int]) -> None:
        """Refuse the game if, in one of the states that may repeat for ever, an entry's average hides payments."""
        for k in sorted(self._wagers.intersection(endless)):
            raise GameError(
                f"In {quoted(self.states[k], 100)}, a chance move makes payments that cancel on average, and play can "
                "return there for ever, so the total may have no limit. Make each outcome a state of its own."
            )

    def _swaps_roles(self, weight: Exact) -> bool:
        """Tell whether a weight is the negative of a probability. For a formula, the assumptions record that."""
        return bool(weight < 0) if is_rational(weight) else Condition(-weight, ">=", 0) in self._assumptions

    def _state_math(self, k: int) -> Math:
        """Return the name of state k for use in a formula."""
        name = self._states[k].name
        if found := INDEXED.fullmatch(name):
            return Math(name, (as_symbol(found[1]) or name_math(found[1]).latex) + found[2])
        return Math(name, name) if POINT.fullmatch(name) else name_math(name)

    def _state_part(self, k: int) -> Math | Name:
        """Return the name of state k for use in a sentence or a table, where a long name must be able to wrap."""
        name = self._states[k].name
        return self._state_math(k) if INDEXED.fullmatch(name) or POINT.fullmatch(name) else Name(name)

    def _state_argument(self, k: int) -> Math:
        """Return the name of state k in one pair of round brackets."""
        name = self._state_math(k)
        return name if POINT.fullmatch(name.text) else Math(f"({name.text})", f"({name.latex})")

    def _game_math(self, k: int) -> Math:
        """Return the game that starts in state k, for use in a sum. A name that could be misread is marked."""
        name = self._states[k].name
        if name.isidentifier() or INDEXED.fullmatch(name):
            return self._state_math(k)
        return Math(f"[{name}]", GAMMA.latex + self._state_argument(k).latex)

    def _entry_math(self, entry: Entry, games: Iterable[Math]) -> Math:
        """Show an entry as its payoff and a weighted sum of the `games` that stand for its links."""
        terms = [(weight, game) for (weight, _), game in zip(entry.links, games, strict=True)]
        if is_rational(entry.payoff) and all(is_rational(weight) for weight, _ in terms):
            return linear(terms, entry.payoff)
        parts: list[tuple[Exact, Math]] = [(1, exact(entry.payoff))] * (entry.payoff != 0)
        for weight, game in terms:
            sign = -1 if self._swaps_roles(weight) else 1
            parts.append((weight, game) if is_rational(weight) else (sign, times(sign * weight, game)))
        return linear(parts)

    def _cells(self, k: int) -> list[list[Math]]:
        rows = self._states[k].rows
        return [[self._entry_math(e, (self._game_math(t) for _, t in e.links)) for e in row] for row in rows]

    def _table(self, k: int) -> Block:
        state, cells = self._states[k], self._cells(k)
        own = Math(state.name, self._game_math(k).latex)
        if not any(state.actions):
            return Paragraph(line(chain("=", own, cells[0][0])))
        rows, columns = (list[str](map(Name, labels)) or [""] for labels in state.actions)
        body = [[line(label), *map(line, row)] for label, row in zip(rows, cells, strict=True)]
        return Table([line(own), *map(line, columns)], body)

    def _tables(self) -> Block:
        """Return every state. In print, the states in which nobody has a choice come last, as displayed equations."""
        tables = list(map(self._table, range(len(self._states))))
        printed: list[Block] = [each for each in tables if isinstance(each, Table)]
        ends = [k for k, state in enumerate(self._states) if not any(state.actions)]
        if equations := [chain("=", self._game_math(k), self._cells(k)[0][0]) for k in ends]:
            printed += [Paragraph(line("Where nobody has a choice,")), Display(equations)]
        return Versions(tables, printed)

    @property
    def _has_swaps(self) -> bool:
        """Whether the players ever exchange their roles."""
        return any(self._swaps_roles(w) for state in self._states for each in state.entries() for w, _ in each.links)

    @property
    def _may_pay_chances(self) -> bool:
        """Whether a swap of roles comes with a payment, as in 1 - G. Payoffs may then be chances of winning."""
        paying = (entry for state in self._states for entry in state.entries() if entry.payoff != 0)
        return any(self._swaps_roles(weight) for entry in paying for weight, _ in entry.links)

    def _report(self, full: bool) -> list[Block]:
        size, first = counted(len(self._states), "state"), self.players[0]
        is_shown = len(self._states) <= SHOWN_STATES
        opening = variant(
            f"{self.title or 'Staged game'}, {size}. Payoffs go to {first}, who maximises.",
            f"{self.title or 'This game'} has {size}. " if self._states[1:] else f"{self.title}. " * bool(self.title),
            f"Payoffs go to {called(first)}, who maximises.",
        )
        is_marked = is_shown and any(self._game_math(k).text != name for k, name in enumerate(self.states))
        mark = variant("", " The letter ", GAMMA, " stands for the game that starts in a state.") if is_marked else ""
        has_links = is_shown and any(state.successors() for state in self._states)
        links = variant("", " An entry that names a game means that play goes on with that game." * has_links)
        swaps = variant(" A minus before a state swaps the roles.", " A minus before it swaps the players' roles.")
        blocks: list[Block] = [Paragraph(line(opening, mark, links, swaps if is_shown and self._has_swaps else ()))]
        blocks += (Paragraph(line(note)) for note in self.notes)
        blocks += [Paragraph(line("Endless play pays ", exact(self.forever), "."))] if self.forever != 0 else []
        return blocks + ([self._tables()] if is_shown else [])

    def _data(self) -> Json:
        """Return the game as a certificate states it."""

        def written(entry: Entry) -> JsonValue:
            links = [[exact_text(weight), target] for weight, target in entry.links]
            return [exact_text(entry.payoff), *links] if links else exact_text(entry.payoff)

        states = [
            {"name": name, "actions": list(map(list, actions)), "entries": [list(map(written, row)) for row in rows]}
            for name, actions, rows, _ in self._states
        ]
        names = {"title": self.title} if self.title else {}
        forever = {"forever": exact_text(self.forever)} if self.forever != 0 else {}
        return names | self._formula_keys() | {"players": list(self.players), "states": states} | forever

    def _require_rational(self, task: str) -> None:
        """Refuse the task whatever the numbers are, since the tasks that ask this need a matrix or a tree."""
        raise GameError(
            f"{task} is not available for staged games, since their entries are other games. "
            "In Python, solution.matrix(state) gives a state whose entries are fractions as a matrix."
        )

    def __repr__(self) -> str:
        if not (self._assumptions or self._wagers) and (rules := rules_source(self._states, self.players)):
            keywords = {"players": unless_usual(self.players, PLAYERS), "title": self.title, "forever": self.forever}
            return call_source("StagedGame", rules, repr(self.states[0]), **keywords)
        size = counted(len(self._states), "state")
        return f"<StagedGame {self.title!r}, {size}>" if self.title else f"<StagedGame of {size}>"
