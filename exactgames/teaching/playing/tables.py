"""Plays one round of each kind of game, and tells each player only what the rules show."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from exactgames.exact.formulas import Exact, exact_text
from exactgames.matrix.game import MatrixGame
from exactgames.staged.game import StagedGame
from exactgames.teaching.playing.players import Player, draw
from exactgames.tree.game import TreeGame
from exactgames.tree.layout import CHANCE, LEAF

LONGEST_ROUND = 100_000  # stages, after which play counts as endless

# For each player: who moves in the first player's place, and who in the second's. A staged game may swap the two.
Seats = Sequence[Sequence[Player]]
Table = Callable[[Any, Seats, Random], Exact]


def tell_all(seats: Seats, news: str) -> None:
    for side, seat in enumerate(seats):
        seat[side].see(news)


def matrix_round(game: MatrixGame, seats: Seats, dice: Random) -> Exact:
    i, j = seats[0][0].pick("", game.rows), seats[1][1].pick("", game.columns)
    seats[0][0].learn(i, j)
    seats[1][1].learn(j, i)
    tell_all(seats, f"{game.players[0]} plays {game.rows[i]}, and {game.players[1]} plays {game.columns[j]}.")
    return game._entries[i][j]


def tree_round(game: TreeGame, seats: Seats, dice: Random) -> Exact:
    """A player sees the name of the information set. Hidden cards and moves come out when the round is over."""
    layout, node, events = game._layout, 0, []
    while (owner := layout.owners[node]) != LEAF:
        detail = layout.details[node]
        if owner == CHANCE:
            choice = draw(dice, detail.probabilities)
        else:
            choice = seats[owner][owner].pick(*layout.sets[owner][detail][:2])
        events.append(
            f"{'' if owner == CHANCE else game.players[owner]} {layout.branches(owner, detail)[choice]}".strip()
        )
        node += 1
        for _ in range(choice):
            node = game._ends[node]
    tell_all(seats, f"The round went: {', '.join(events) or 'no move'}.")
    return layout.details[node]


def staged_round(game: StagedGame, seats: Seats, dice: Random) -> Exact:
    state, is_swapped, total = game._states[0], False, Fraction(0)
    for _ in range(LONGEST_ROUND):
        moves = [
            seats[side ^ is_swapped][side].pick(state.name, actions) if actions else 0
            for side, actions in enumerate(state.actions)
        ]
        for side, actions in enumerate(state.actions):
            if actions:
                tell_all(seats, f"{game.players[side ^ is_swapped]} plays {actions[moves[side]]}.")
        entry = state.rows[moves[0]][moves[1]]
        if state.outcomes:
            outcome, _, entry = state.outcomes[draw(dice, [chance for _, chance, _ in state.outcomes])]
            tell_all(seats, f"{outcome}.")
        total += -entry.payoff if is_swapped else entry.payoff
        if entry.payoff and entry.links:
            tell_all(seats, f"So far {game.players[0]} has won {exact_text(total)}.")
        place = draw(dice, [*(abs(weight) for weight, _ in entry.links), 1 - entry.weight])
        if place == len(entry.links):
            break
        weight, target = entry.links[place]
        state, is_swapped = game._states[target], is_swapped ^ (weight < 0)
        if weight < 0:
            tell_all(seats, "The players swap roles.")
    return total
