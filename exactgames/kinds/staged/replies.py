"""Tries every reply to a player's given mixtures in some states of a staged game.

Fixing those mixtures leaves another staged game, which is solved and checked as any other. Where the roles can swap,
it has a second copy of each state, in which the other person has the role and is free.
"""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress

from exactgames.answers.behaviours import strategy_readings, the_only
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.core.gate import Gate
from exactgames.errors import GameError, located, quoted
from exactgames.exact.formulas import normal
from exactgames.finite.float_mixtures import is_float, settled_distribution, unwrapped
from exactgames.finite.labels import Labels
from exactgames.finite.replies import Options, Replies
from exactgames.finite.strategy import MixedStrategy, distribution_for, entries_for
from exactgames.kinds.solving import solved
from exactgames.kinds.staged.claims import NAMED_STATES
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.graph import NO_CHOICE, Entry, State, components, stopping_order
from exactgames.kinds.staged.solution import NumericStagedSolution
from exactgames.kinds.staged.stage import matrix_of
from exactgames.kinds.staged.values import public
from exactgames.report import Paragraph, line
from exactgames.report.document import Name, listed
from exactgames.report.numbers import exact

Seat = tuple[int, bool]  # a state, and whether the roles are swapped in it


def read_mixtures(game: StagedGame, side: int, given: object) -> dict[str, MixedStrategy]:
    """Read a mixture for each state that the user names. One without a name is for the first state."""
    states = {state.name: state.actions[side] for state in game._states if state.actions[side]}
    if not states:
        raise GameError(f"{game.players[side]} has no move in this game. Give a strategy of the other player.")
    if isinstance(given, Mapping) and given and all(isinstance(each, MixedStrategy) for each in given.values()):
        given = {name: dict(each) for name, each in given.items()}
    if isinstance(given, Mapping) and any(str(name) in states for name in given):
        given = {name: without_rounding(states.get(str(name)), each) for name, each in given.items()}
    else:
        given = without_rounding(states.get(game.states[0]), given)
    found = the_only(strategy_readings(given, Vocabulary(game.players, side, states, start=game.states[0])))
    if found.is_family:
        raise GameError("A probability must be a number here. Write, say, 1/2.")
    mixtures = {}
    for name, mixture in found.mixtures.items():
        if name not in states:
            raise GameError(f"{game.players[side]} has no move in {quoted(name, 100)}. Name a state, as in STATE: 1/3.")
        with located(f"In {quoted(name, 100)}"):
            mixtures[name] = distribution_for(states[name], [number.value for number in mixture])
    return mixtures


def without_rounding(actions: Labels | None, given: object) -> object:
    """Return a whole mixture with floats in exact numbers, and leave anything else to the reader of answers."""
    if actions and isinstance(given, Collection):
        with suppress(GameError):
            if any(is_float(unwrapped(entry)) for entry in entries_for(actions, given)):
                return dict(settled_distribution(actions, given))
    return given


def averaged(state: State, side: int, mixture: MixedStrategy) -> State:
    """Return a state in which chance makes a player's move, by this mixture."""

    def average(entries: tuple[Entry, ...]) -> Entry:
        pairs = [(p, entry) for p, entry in zip(mixture.probabilities, entries, strict=True) if p]
        links = tuple((normal(p * weight), target) for p, entry in pairs for weight, target in entry.links)
        return Entry(normal(sum(p * entry.payoff for p, entry in pairs)), links)

    if side:
        return State(state.name, (state.actions[0], NO_CHOICE), tuple((average(row),) for row in state.rows))
    return State(state.name, (NO_CHOICE, state.actions[1]), (tuple(map(average, zip(*state.rows, strict=True))),))


def with_fixed_play(
    game: StagedGame, side: int, mixtures: Mapping[str, MixedStrategy], starts: Iterable[int]
) -> tuple[StagedGame, list[Seat]]:
    """Return the game that is left when these mixtures are fixed, and the seat that each of its states stands for.

    Its first states are the `starts`, and the others are those that they lead to.
    """
    seats: list[Seat] = [(k, False) for k in starts]
    places, states, wagers = {seat: place for place, seat in enumerate(seats)}, list[State](), set[int]()

    def place_of(seat: Seat) -> int:
        if seat not in places:
            places[seat] = len(seats)
            seats.append(seat)
        return places[seat]

    for k, is_swapped in seats:  # the list grows on the way
        state = game._states[k]
        if k in game._wagers:
            wagers.add(len(states))
        if state.name in mixtures and not is_swapped:
            lines = state.rows if side else zip(*state.rows, strict=True)
            chances, state = mixtures[state.name].probabilities, averaged(state, side, mixtures[state.name])
            for entries, mean in zip(lines, state.entries(), strict=True):
                if mean.payoff == 0 and any(p and e.payoff and e.links for p, e in zip(chances, entries, strict=True)):
                    wagers.add(len(states))
        rows = tuple(
            tuple(Entry(a, tuple((w, place_of((t, is_swapped != (w < 0)))) for w, t in links)) for a, links in row)
            for row in state.rows
        )
        states.append(State(state.name + " with the roles swapped" * is_swapped, state.actions, rows))
    return game._changed(_states=tuple(states), _wagers=frozenset(wagers), _equipment=None), seats


def solved_with_fixed_play(
    game: StagedGame, side: int, mixtures: Mapping[str, MixedStrategy], gate: Gate, starts: Iterable[int] = (0,)
) -> tuple[NumericStagedSolution, list[Seat]]:
    """Solve the game that `with_fixed_play` leaves, and return its seats too."""
    rest, seats = with_fixed_play(game, side, mixtures, starts)
    for component in components(rest._states) if rest._wagers else ():
        if rest._wagers.intersection(component) and len(stopping_order(rest._states, component)) < len(component):
            raise GameError(
                "Against this strategy, play can go on for ever with payments that cancel only on average, so the "
                "total may have no limit. Let play stop with some probability, as in 1 + 0.9 G."
            )
    solution = solved(rest, gate)
    assert isinstance(solution, NumericStagedSolution)
    return solution, seats


def replies_in_stages(game: StagedGame, side: int, given: object, gate: Gate) -> Replies:
    """Return the replies in each state that play can reach and in which only the replier still has a choice."""
    game._require_numeric("Listing the replies")
    if not game._is_rational:
        raise GameError("Listing the replies needs rational numbers. Put fractions in the place of the square roots.")
    mixtures = read_mixtures(game, side, given)
    solution, seats = solved_with_fixed_play(game, side, mixtures, gate)
    rest = solution.game
    if solution._answer.uppers or any(map(solution._is_unbounded, range(len(seats)))):
        what = "are too long to find exactly" if solution._answer.uppers else "are not all finite"
        raise GameError(f"Against this strategy the payoffs {what}, so the replies cannot be ranked. Use check.")
    values, options = [play.value for play in solution._answer.plays], []
    for state, (_, is_swapped) in zip(rest._states, seats, strict=True):
        if state.actions[1 - side] and not state.actions[side] and not is_swapped:
            payoffs = [entry for row in matrix_of(state, values) for entry in row]
            found = Options.of(state.name, state.actions[1 - side], payoffs, max if side else min)
            options.append(found._replace(payoffs=list(map(public, payoffs))))
    options.sort(key=lambda own: own.place not in mixtures)
    giver, replier = game.players[side], game.players[1 - side]
    remarks = [line(f"Each payoff counts from that state on, if {replier} plays best afterwards.")]
    if any(state.actions[side ^ is_swapped] for state, (_, is_swapped) in zip(rest._states, seats, strict=True)):
        swaps = ", and whenever the roles are swapped" * any(is_swapped for _, is_swapped in seats)
        remarks.append(line(f"Wherever no mixture was given{swaps}, {giver} also plays as well as possible."))
    reached = {game.states[k] for k, is_swapped in seats if not is_swapped}
    if idle := [Name(name) for name in mixtures if name not in reached]:
        remarks.append(line("Play never reaches ", listed(idle[:NAMED_STATES], " or "), f" with {giver} in this role."))
    endless = line(
        "Play can go on for ever, so a reply that only puts off the end may be marked best, and yet be bad if it is "
        f"always made. The best payoff that {replier} can secure or approach is ",
        *(exact(solution.value), "."),
    )
    conclusion = [Paragraph(endless)] if solution._endless else []
    return Replies(mixtures, solution.value, game, side, options, "state", False, remarks, conclusion, gate)
