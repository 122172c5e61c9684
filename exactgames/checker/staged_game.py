"""A staged game: states that are matrices, whose entries pay something and may lead on to other states."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .document import Part, printable, shortened
from .outcome import require, require_match

SHOWN_STATES = 12


class Entry(NamedTuple):
    """The weight of a link is the probability of going on to that state. It is negative if the roles swap."""

    payoff: Any
    links: list[tuple[Any, int]]


class State(NamedTuple):
    name: str
    actions: list[list[str]]
    rows: list[list[Entry]]

    def entries(self) -> Iterator[Entry]:
        return (entry for row in self.rows for entry in row)


class Staged:
    """`read` reads one of its numbers. Play starts in state 0, and endless play pays 0."""

    def __init__(self, game: Part, read: Callable[[Part], Any]) -> None:
        self.game, self.players = game, game["players"].names(2)
        self.read, parts = read, game["states"].parts()
        self.size = len(parts)
        require(self.size > 0, f"{game.place}.states is empty.")
        self.states = list(map(self.state, parts))
        require(len({state.name for state in self.states}) == self.size, f"{game.place} has two states of one name.")

    def state(self, part: Part) -> State:
        rows, columns = actions = [each.names() for each in part["actions"].parts(2)]
        entries = [list(map(self.entry, row.parts(len(columns) or 1))) for row in part["entries"].parts(len(rows) or 1)]
        return State(printable(part["name"].text()), actions, entries)

    def entry(self, part: Part) -> Entry:
        payoff, *links = [part] if isinstance(part.content, str) else part.parts() or [part]
        pairs = (link.parts(2) for link in links)
        return Entry(self.read(payoff), [(self.read(weight), state.whole_number(self.size)) for weight, state in pairs])

    def require_same(self, given: "Staged") -> None:
        require_match(self.players == given.players, f"its players are {' and '.join(self.players)}")
        require_match(self.size == given.size, f"it has {self.size} states, and the given game has {given.size}")
        for ours, theirs in zip(self.states, given.states, strict=True):
            require_match(ours == theirs, f"it differs in the state {theirs.name[:100]}")

    def __str__(self) -> str:
        def written(entry: Part) -> str:
            listed: Any = [entry.content] if isinstance(entry.content, str) else entry.content
            payoff, *links = listed
            terms = [payoff] * (payoff != "0" or not links) + [f"({w}) [{self.states[k].name}]" for w, k in links]
            return shortened(printable(" + ".join(terms)), 200)

        lines = [f"Staged game of {self.size:,} state{'s' * (self.size > 1)}. Payoffs go to {self.players[0]}."]
        for state, part in zip(self.states[:SHOWN_STATES], self.game["states"].parts(), strict=False):
            rows = (
                ", ".join(map(written, row.parts()[:SHOWN_STATES])) for row in part["entries"].parts()[:SHOWN_STATES]
            )
            is_cut = max(len(state.rows), len(state.rows[0])) > SHOWN_STATES
            lines.append(f"  [{state.name}] = {'; '.join(rows)}{' ...' * is_cut}")
        return "\n".join(lines + ["  and more, as the certificate lists them."] * (self.size > SHOWN_STATES))
