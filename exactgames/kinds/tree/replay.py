"""Builds a tree by running a function of the rules once for each leaf.

The method is depth-first search by re-execution, since a Python function cannot be resumed twice from one point. Each
run repeats the recorded choices of the last, up to the deepest one that has an untried branch. It takes that branch,
and then the first branch at every new node. So nodes are met in prefix order, and go straight into the layout. The same
idea is known as stateless search: see Godefroid (1997), "Model checking for programming languages using VeriSoft".

Most calls of the rules only repeat a step, so that case does no more than compare the call with the one on record.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod
from operator import is_
from typing import Any, NoReturn

from exactgames import limits
from exactgames.errors import GameError, LimitError, quoted
from exactgames.finite.labels import Labels
from exactgames.kinds.tree.layout import CHANCE, Draft, Layout, Lottery, branch_labels, to_payoff
from exactgames.kinds.tree.survey import Scout, Survey
from exactgames.kinds.tree.views import Event, Views
from exactgames.progress import announce

REPEATED_NODES = 100  # until the tree has more nodes, each play is made twice, to catch a payoff that is random
FIRST_SURVEY = 512  # the size is estimated after this many plays, and each time that their number grows fourfold
PLAYS_PER_SAMPLE = 64  # this keeps the estimates to about one part in a hundred of the time
NOT_REPEATABLE = (
    "the rules did something else when the same moves were played again. "
    "They must depend only on what table and players return, not on random numbers or on earlier plays."
)


@dataclass(slots=True)
class Step:
    """One call that the rules made in the current play, such as a move, a draw, or something shown to a player.

    `request` holds the call's arguments, to test that a replay makes the same call. Each branch has one of the
    `results`, which the rules get back, and one of the `events`, which is shown to the players marked in `seers`.
    `choice` is the branch that the current play takes, and `result` is its result.
    """

    request: object
    results: Sequence[Any]
    events: Sequence[Event]
    seers: tuple[bool, bool]
    views: tuple[int, int]  # the number of each player's view before the choice
    result: Any
    choice: int = 0
    erases: frozenset[int] = frozenset()  # the places in the path of the steps that the seers now forget


class Replay:
    """The builder of one tree.

    `path` has the `depth` steps that are on record for the current play, of which the rules have made `position`.
    """

    def __init__(self, players: Labels) -> None:
        self.players = players
        self.draft, self.views = Draft(), Views()
        self.sets: tuple[dict[int, tuple[int, Labels]], ...] = {}, {}  # the number and the actions, by the view
        self.path: list[Step] = []
        self.position = self.depth = 0
        self.scout: Scout | None = None  # while there is one, it answers the calls of the rules and nothing is built

    def run(self, play: Callable[[], object]) -> Layout:
        """Call `play` once for each leaf, and return the tree. `play` runs the rules and returns the payoff."""
        plays, next_survey, path, details = 0, 1, self.path, self.draft.details
        while True:
            self.position = 0
            try:
                payoff = play()
            except RecursionError:
                raise LimitError(
                    f"The rules call themselves without end, {self.place()}. Make every play finish."
                ) from None
            self.add_leaf(payoff)
            if len(details) <= REPEATED_NODES:
                self.position = 0
                if to_payoff(play()) != details[-1]:
                    raise GameError(f"The payoff {self.place()}: {NOT_REPEATABLE}")
            if (plays := plays + 1) == next_survey:
                next_survey = 0 if self.survey(play, plays) else max(4 * plays, FIRST_SURVEY)
            if plays % 64 == 0:
                announce("Building the tree", len(details))
            while path and (step := path[-1]).choice + 1 == len(step.results):
                path.pop()
            if not path:
                return self.draft.finished()
            step.choice += 1
            step.result, self.depth = step.results[step.choice], len(path)

    def survey(self, play: Callable[[], object], plays: int) -> bool:
        """Refuse a tree that is found to be past the limit on nodes. Return whether there is no need to look again."""
        if plays < FIRST_SURVEY and prod(len(step.results) for step in self.path) <= limits.NODES:
            return False
        self.scout, self.position = Scout(), self.depth
        try:
            return Survey(self.scout, play).require_size(max(plays, FIRST_SURVEY) // PLAYS_PER_SAMPLE)
        finally:
            self.scout = None

    def add_leaf(self, payoff: object) -> None:
        """End the current play with this payoff. Refuse rules that ended before repeating the recorded steps."""
        try:
            if self.position < self.depth:
                raise GameError(NOT_REPEATABLE)
            self.draft.add_leaf(payoff if type(payoff) is int else to_payoff(payoff))
        except LimitError:
            raise
        except GameError as error:
            raise GameError(f"The payoff {self.place()}: {error}") from None

    def place(self) -> str:
        """Describe the current play in words, for an error message."""
        words = [step.events[step.choice].words for step in self.path[: self.position]]
        return "after " + quoted(", ".join(words[-12:]), 200) if words else "at the start"

    def refuse(self, error: GameError) -> NoReturn:
        """Raise an error in a call of the rules, with the place of that call."""
        if isinstance(error, LimitError):
            raise error
        place = self.place()
        raise GameError(f"{place[0].upper()}{place[1:]}, {error}") from None

    def repeated(self, request: object) -> Any:
        """Return the result on record for the rules' next call, which an earlier play has made."""
        step = self.path[self.position]
        if step.request != request:
            self.refuse(GameError(NOT_REPEATABLE))
        self.position += 1
        return step.result

    def record(
        self,
        request: object,
        results: Sequence[Any],
        events: Sequence[Event],
        seers: tuple[bool, bool],
        views: tuple[int, int] | None = None,
    ) -> Any:
        """Put a new step on the path, and return the result of its first branch."""
        if self.depth >= limits.MOVES:
            limits.require_at_most(limits.MOVES, self.depth + 1, "moves in one play", "Make every play end sooner.")
        self.path.append(Step(request, results, events, seers, views or self.current_views(), results[0]))
        self.position = self.depth = self.depth + 1
        return results[0]

    def current_views(self) -> tuple[int, int]:
        """Work out both players' views at the end of the path. Those at a leaf are never needed."""
        if not self.path:
            return 0, 0
        step, after = self.path[-1], self.views.after
        (first, second), event = step.views, step.events[step.choice]
        if step.erases:
            first, second = self.view_of(0, len(self.path) - 1), self.view_of(1, len(self.path) - 1)
        return after(first, event) if step.seers[0] else first, after(second, event) if step.seers[1] else second

    def known_steps(self, side: int) -> set[int]:
        """Return the places in the path of the steps that a player has seen and not forgotten."""
        seen = {place for place, step in enumerate(self.path) if step.seers[side]}
        return seen.difference(*(self.path[place].erases for place in seen))

    def view_of(self, side: int, end: int) -> int:
        """Return the number of the view that has what a player still knows of the steps before the place `end`."""
        view = 0
        for place in sorted(self.known_steps(side) - {end}):
            view = self.views.after(view, self.path[place].events[self.path[place].choice])
        return view

    def add_chance(self, lottery: Lottery) -> None:
        """Add a chance node, unless the lottery has only one outcome."""
        if len(lottery.outcomes) > 1:
            self.draft.add(CHANCE, lottery)

    def add_move(self, side: int, view: int, options: Sequence[object]) -> tuple[Labels, Sequence[object]]:
        """Add a player's node, and return its actions and options in the order that its information set has."""
        known = self.sets[side].get(view)
        if known and len(options) == len(known[1]) and all(map(is_, options, known[1])):  # the very same words
            self.draft.add(side, known[0])
            return known[1], options
        labels = tuple(map(str, options))
        if known is None:
            found = self.views.information_set(view, branch_labels(labels, "options"))
            known = self.sets[side][view] = self.draft.add_set(side, found), labels
        number, actions = known
        if labels != actions:
            if set(branch_labels(labels, "options")) != set(actions):
                name = self.players[side]
                raise GameError(
                    f"{name} may pick {' or '.join(labels)}, but in a play that looks the same to {name} the options "
                    f"are {' or '.join(actions)}. Options cannot depend on what a player has not seen: "
                    "add what is missing, or let the player see the difference."
                )
            options = [options[labels.index(action)] for action in actions]
        self.draft.add(side, number)
        return actions, options
