"""Checks the sets of all optimal realisation plans of a tree, once two strategies are proved optimal.

A player's coordinates are 1, for the start, and the probability of making each choice and all those that lead to it.
With y optimal, x is optimal exactly if each is a best response to the other:

- x gives 0 to every choice that is not best against y;
- at each set that y reaches, every way of going on gives the player at least what y's own way does, and exactly
  that if it starts with an action that y uses and goes on as y does.
"""

from collections import defaultdict

from .document import Number, Part
from .linear import Sparse, subtract
from .outcome import Unreadable
from .polytope import Condition, verify_polytope
from .tree_game import Tree
from .tree_plans import leaf_weights

MOST_CONDITIONS = 100_000
MOST_COORDINATES = 10_000

Vector = frozenset[tuple[int, Number]]


class Side:
    """One player's coordinates: for each set, that of the choice before it and those of its actions."""

    def __init__(self, tree: Tree, side: int, behaviour: list[list[Number]]) -> None:
        self.labels, self.point = ["start"], list[Number]([1])
        self.sets: list[tuple[int, range]] = []
        for number, parent in enumerate(tree.parents(side)):
            before = 0 if parent is None else self.sets[parent[0]][1][parent[1]]
            self.sets.append((before, range(len(self.point), len(self.point) + len(behaviour[number]))))
            self.point += [self.point[before] * probability for probability in behaviour[number]]
            self.labels += [f"{tree.names[side][number]}: {action}" for action in tree.actions[side][number]]
        self.at_node = [0 if last is None else self.sets[last[0]][1][last[1]] for last in tree.last_choices(side)]


def verify_tree_sets(claims: Part, tree: Tree, strategies: list[list[list[Number]]]) -> list[str]:
    sides, weights, proved = [Side(tree, side, strategies[side]) for side in (0, 1)], leaf_weights(tree), []
    for side, claim in enumerate(claims.parts(2)):
        own, other = sides[side], sides[1 - side]
        require_few(len(own.point), MOST_COORDINATES)
        gains = [defaultdict[int, Number](int) for _ in other.point]
        for leaf, weight in weights.items():
            gains[other.at_node[leaf]][own.at_node[leaf]] += -weight if side else weight
        lines = verify_polytope(claim, *conditions_on(own, other, gains), own.point, own.labels)
        proved += [f"The optimal realisation plans of {tree.players[side]} are exactly {lines[0]}", *lines[1:]]
    return proved


def conditions_on(
    own: Side, other: Side, gains: list[defaultdict[int, Number]]
) -> tuple[list[Condition], list[Condition]]:
    """Those that hold with equality, and the inequalities."""

    def condition(terms: Sparse, bound: int = 0) -> Condition:
        return Condition([terms.get(k, 0) for k in range(len(own.point))], bound)

    usable = best_choices(own, other, gains)
    forced = [
        condition({0: 1}, 1),
        *(condition({k: -1 if k == before else 1 for k in (before, *actions)}) for before, actions in own.sets),
    ]
    forced += [condition({k: 1}) for k in range(len(own.point)) if k not in usable]
    inequalities = [condition({k: 1}) for k in range(len(own.point))]
    # The player's gain from each choice of the opponent on, for each way in which he can go on.
    ways: list[set[Vector]] = [
        {frozenset((k, gain) for k, gain in row.items() if gain and k in usable)} for row in gains
    ]
    for before, actions in reversed(other.sets):
        options = set().union(*(ways[t] for t in actions))
        if other.point[before]:
            options = ways[next(t for t in actions if other.point[t])]
            (standard,) = options
            for t in actions:
                (forced if other.point[t] else inequalities).extend(
                    condition(combined(way, -1, standard)) for way in ways[t]
                )
        require_few(len(inequalities) + len(options) * len(ways[before]), MOST_CONDITIONS)
        ways[before] = {frozenset(combined(way, 1, option).items()) for way in ways[before] for option in options}
    return forced, inequalities


def best_choices(own: Side, other: Side, gains: list[defaultdict[int, Number]]) -> set[int]:
    """The coordinates that a best response to the opponent's plan can use."""
    worth: list[Number] = [0] * len(own.point)
    for weight, row in zip(other.point, gains, strict=True):
        for k, gain in row.items():
            worth[k] += weight * gain
    for before, actions in reversed(own.sets):
        worth[before] += max(worth[k] for k in actions)
    usable = {0}
    for before, actions in own.sets:
        best = max(worth[k] for k in actions)
        usable |= {k for k in actions if before in usable and worth[k] == best}
    return usable


def combined(vector: Vector, factor: int, other: Vector) -> Sparse:
    total = dict(vector)
    subtract(total, -factor, dict(other))
    return total


def require_few(count: int, limit: int) -> None:
    if count > limit:
        raise Unreadable(f"The optimal set has more coordinates or conditions than the limit of {limit:,}.")
