"""A player's choices in a tree with perfect recall, numbered from 0, which stands for the start."""

from .document import Number
from .tree_game import Behaviour, Choice, Tree

InformationSet = tuple[int, range]  # the choice before it, and its own choices


class Sequences:
    """`at_node` has the player's last choice on the way to each node."""

    def __init__(self, tree: Tree, side: int) -> None:
        self.labels = ["start"]
        self.sets: list[InformationSet] = []
        for parent, name, actions in zip(tree.parents(side), tree.names[side], tree.actions[side], strict=True):
            self.sets.append((self.number(parent), range(len(self.labels), len(self.labels) + len(actions))))
            self.labels += [f"{name}: {action}" for action in actions]
        self.count = len(self.labels)
        self.at_node = list(map(self.number, tree.last_choices(side)))

    def number(self, choice: Choice | None) -> int:
        return 0 if choice is None else self.sets[choice[0]][1][choice[1]]

    def plan(self, behaviour: Behaviour) -> list[Number]:
        """For each choice, the probability of making it and all those that lead to it."""
        plan: list[Number] = [1]
        for (before, _), mix in zip(self.sets, behaviour, strict=True):
            plan += [plan[before] * probability for probability in mix]
        return plan
