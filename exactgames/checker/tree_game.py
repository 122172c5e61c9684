"""A game tree as a certificate states it: its nodes in prefix order."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from .document import Number, Part, printable
from .numerals import show
from .outcome import Rejected, require, require_match, require_same_roles

SHOWN_PLAYS = 40

Choice = tuple[int, int]  # an information set, and one of its actions
Behaviour = list[list[Number]]  # for each information set, the probabilities of its actions


class Node(NamedTuple):
    """A player's move at `information_set`, a chance move with `probabilities`, or a leaf with a `payoff`."""

    labels: tuple[str, ...] = ()
    player: int | None = None
    information_set: int = 0
    probabilities: tuple[Number, ...] = ()
    payoff: Number = 0


class Tree:
    def __init__(self, game: Part) -> None:
        self.title = printable(game["title"].text()) if "title" in game else ""
        self.players = game["players"].names(2)
        sets = [part.parts() for part in game["information_sets"].parts(2)]
        self.names = [[printable(each["name"].text()) for each in own] for own in sets]
        self.actions = [[tuple(each["actions"].names()) for each in own] for own in sets]
        require(all(all(own) for own in self.actions), f"{game.place}.information_sets has a set without actions.")
        require(all(len(set(own)) == len(own) for own in self.names), f"{game.place}.information_sets repeats a name.")
        self.nodes = [self.read_node(part) for part in game["nodes"].parts()]
        self.children: list[list[int]] = [[] for _ in self.nodes]
        waiting: list[int | None] = [None]  # the parent of each node that is still to come
        for k, node in enumerate(self.nodes):
            require(bool(waiting), f"{game.place}.nodes goes on after the tree is whole.")
            if (parent := waiting.pop()) is not None:
                self.children[parent].append(k)
            waiting += [k] * len(node.labels)
        require(not waiting, f"{game.place}.nodes ends before the tree is whole.")
        for side in 0, 1:
            appearing = dict.fromkeys(node.information_set for node in self.nodes if node.player == side)
            is_ordered = list(appearing) == list(range(len(sets[side])))
            require(is_ordered, f"{game.place}.information_sets must be in the order in which they first appear.")

    def read_node(self, part: Part) -> Node:
        if isinstance(part.content, str):
            return Node(payoff=part.number())
        if isinstance(part.content, list | tuple):
            player, information_set = part.parts(2)
            side = player.whole_number(below=2)
            number = information_set.whole_number(below=len(self.actions[side]))
            return Node(self.actions[side][number], side, number)
        outcomes = part["outcomes"].names()
        return Node(tuple(outcomes), probabilities=tuple(part["probabilities"].distribution(len(outcomes))))

    def read_behaviour(self, part: Part, side: int) -> Behaviour:
        sets = self.actions[side]
        return [mix.distribution(len(actions)) for mix, actions in zip(part.parts(len(sets)), sets, strict=True)]

    def chance_reach(self) -> dict[int, Number]:
        """For each node, the product of the probabilities of chance on the way to it."""
        reach: dict[int, Number] = {0: 1}
        for k, node in enumerate(self.nodes):
            for action, child in enumerate(self.children[k]):
                reach[child] = reach[k] * node.probabilities[action] if node.probabilities else reach[k]
        return reach

    def leaf_weights(self) -> dict[int, Number]:
        return {k: reach * self.nodes[k].payoff for k, reach in self.chance_reach().items() if not self.nodes[k].labels}

    def last_choices(self, side: int) -> list[Choice | None]:
        """For each node, the last choice that this player made on the way to it."""
        last: list[Choice | None] = [None] * len(self.nodes)
        for k, node in enumerate(self.nodes):
            for action, child in enumerate(self.children[k]):
                last[child] = (node.information_set, action) if node.player == side else last[k]
        return last

    def parents(self, side: int) -> list[Choice | None]:
        """The choice that leads to each of a player's sets. Perfect recall means it is the same at all nodes."""
        parents: dict[int, Choice | None] = {}
        for node, last in zip(self.nodes, self.last_choices(side), strict=True):
            if node.player == side and parents.setdefault(node.information_set, last) != last:
                name = self.names[side][node.information_set]
                raise Rejected(f'{self.players[side]} has imperfect recall at "{name}", so the proof must list plans.')
        return list(parents.values())

    def require_same(self, given: "Tree") -> None:
        """Reject unless the trees have the same moves, sets, probabilities and payoffs."""
        for k, (ours, theirs) in enumerate(zip(self.nodes, given.nodes, strict=False)):
            require_match(ours == theirs, f"the trees differ at node {k + 1}")
        require_same_roles(self.players, given.players)
        require_same_roles(self.names[0] + self.names[1], given.names[0] + given.names[1])

    def plays(self, written: Callable[[Number], str]) -> Iterator[str]:
        paths = {0: ""}
        for k, node in enumerate(self.nodes):
            if not node.labels:
                yield f"  {paths[k].removeprefix(', ') or 'no move'}: {written(node.payoff)}"
            for action, (label, child) in enumerate(zip(node.labels, self.children[k], strict=True)):
                if node.player is None:
                    paths[child] = f"{paths[k]}, {label} ({written(node.probabilities[action])})"
                else:
                    paths[child] = f"{paths[k]}, {self.players[node.player]}[{node.information_set + 1}] {label}"

    def __str__(self) -> str:
        return self.described(show)

    def described(self, written: Callable[[Number], str]) -> str:
        """The game in words, with `written` called on the payoffs and probabilities in their order."""
        name = f'Game tree "{self.title}"' if self.title else "Game tree"
        sets = " and ".join(f"{len(own)} for {player}" for player, own in zip(self.players, self.names, strict=True))
        opening = f"{name}, {len(self.nodes)} nodes. Information sets: {sets}. Payoffs go to {self.players[0]}."
        if len(self.nodes) > 2 * SHOWN_PLAYS:
            return f"{opening}\n  Too large to show."
        return "\n".join([opening, "  Each play, with information sets numbered in brackets:", *self.plays(written)])
