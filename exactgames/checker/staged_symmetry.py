"""Checks that a staged game which surely ends stays the same when the players change places, and so has the value c.

A *seat* is one role in one state. Seat 2k is the first role in state k and is worth v(k) - c. Seat 2k + 1 is the second
and is worth c - v(k). Each seat is worth the value of its own table, in which an entry is a number plus a weighted sum
of the worths of seats. Since play ends whatever is done, these equations have one solution, and it is the limit of
working them again and again from 0 (Shapley, 1953, "Stochastic games"). That is also why there is a value.

The certificate puts the seats into groups, and gives each an order for its rows and columns. In those orders, all the
seats of a group must have the same table, with the weights added up by group. Each round of working then leaves them
with the same worth, and so does the limit. If seats 0 and 1 share a group, v(0) - c = c - v(0), so v(0) = c.
"""

from collections import defaultdict

from .document import Number, Part
from .outcome import require
from .staged_game import Entry, Staged

Summary = tuple[Number, dict[int, Number]]  # the number in an entry, and the weight of each group


def require_symmetry(game: Staged, listed: Part, value: Number) -> None:
    """Reject the certificate unless the `listed` seats show that the game is symmetric about this `value`."""
    seats = [part.parts(3) for part in listed.parts(2 * game.size)]
    groups = [group.whole_number() for group, _, _ in seats]
    require(groups[0] == groups[1], f"{listed.place} must put both seats of the first state into one group.")

    def summary(entry: Entry, side: int) -> Summary:
        weights: dict[int, Number] = defaultdict(int)
        for weight, state in entry.links:
            if weight:
                weights[groups[2 * state + (side != (weight < 0))]] += abs(weight)
        amount = entry.payoff - value + value * sum(weight for weight, _ in entry.links)
        return -amount if side else amount, weights

    known: dict[int, list[list[Summary]]] = {}
    for seat, (_, own, other) in enumerate(seats):
        state, side = game.states[seat // 2], seat % 2
        rows = list(map(list, zip(*state.rows, strict=True))) if side else state.rows
        across = order_of(other, len(rows[0]))
        table = [[summary(rows[i][j], side) for j in across] for i in order_of(own, len(rows))]
        require(
            known.setdefault(groups[seat], table) == table,
            f"In the state {state.name[:100]}, the game is not symmetric about the stated value.",
        )


def order_of(part: Part, count: int) -> list[int]:
    """Read an order of a player's actions."""
    order = [each.whole_number(below=count) for each in part.parts(count)]
    require(len(set(order)) == count, f"{part.place} must list each action once.")
    return order
