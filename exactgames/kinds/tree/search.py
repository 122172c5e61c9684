"""An exact search for a pure strategy whose actions stay within several budgets at once.

The method is backtracking with a memory of the positions that failed. It decides the costliest information set first,
and drops any action that overdraws a budget. Budgets that can be swapped, like the bins of a packing, are not told
apart in that memory. `pure` makes one budget from each strategy of the opponent that must be withstood.
"""

from collections.abc import Iterator
from operator import sub
from typing import NamedTuple

from exactgames import limits
from exactgames.finite.sequences import Sequences
from exactgames.progress import announce

Amounts = tuple[int, ...]  # an amount for each budget
Position = tuple[int, Amounts]  # the bit set of the reached but undecided sets, and what is left to spend


class Budget(NamedTuple):
    """A limit, `total`, on the sum of the costs of the sequences that a pure strategy plays."""

    total: int
    costs: list[int]  # for each sequence, the cost of its last action


class Search:
    """A search over one player's pure strategies. Budgets add up from call to call, and so does the count of steps."""

    def __init__(self, sequences: Sequences) -> None:
        self.sequences = sequences
        self.budgets: list[Budget] = []
        self.steps = 0
        self.branches: list[int] = []  # the set that the last search decided at each position, in the order visited

    def under(self, budget: Budget) -> list[int] | None:
        """Add a budget, and return an action for each set that keeps within all budgets, or None if none does."""
        self.budgets.append(budget)
        self.prepare()
        start = self.opened[0], tuple(each.total for each in self.budgets)
        failed: set[Position] = set()
        self.branches = []
        choices, trail = [0] * len(self.order), [(start, self.moves(start))]
        while trail and trail[-1][0][0]:
            self.count_step()
            position, moves = trail[-1]
            for information_set, action, following in moves:
                if self.remembered(following) not in failed:
                    choices[information_set] = action
                    trail.append((following, self.moves(following)))
                    break
            else:
                failed.add(self.remembered(position))
                trail.pop()
        return choices if trail else None

    def prepare(self) -> None:
        """Work out the tables that the search needs for the present budgets.

        `order` has the decisions from the least urgent to the most. `opened` has, for each sequence, the bit set of the
        decisions right after it, numbered by that order. `twins` groups the budgets that can be swapped.
        """
        self.costs = list(zip(*(each.costs for each in self.budgets), strict=True))
        totals = [each.total + 1 for each in self.budgets]
        shares = [sum(1000 * cost // total for cost, total in zip(costs, totals, strict=True)) for costs in self.costs]
        # A set is as urgent as the costliest one that it leads to.
        urgency = [0] * len(self.sequences.decisions)
        for k, parent, branches in reversed(self.sequences.decisions):
            urgency[k] = max(shares[s] for s in branches)
            shares[parent] = max(shares[parent], urgency[k])
        self.order = sorted(self.sequences.decisions, key=lambda decision: urgency[decision.information_set])
        self.opened = [0] * self.sequences.count
        for rank, decision in enumerate(self.order):
            self.opened[decision.parent] |= 1 << rank
        self.twins: list[list[int]] = []
        for k in range(len(self.budgets)):
            group = next((group for group in self.twins if self.are_swappable(group[0], k)), None)
            self.twins.append([k]) if group is None else group.append(k)

    def are_swappable(self, first: int, second: int) -> bool:
        """Tell whether exchanging the costs of two budgets only permutes the actions of each set."""

        def swapped(costs: Amounts) -> Amounts:
            return tuple(costs[second if k == first else first if k == second else k] for k in range(len(costs)))

        return sum(self.budgets[first].costs) == sum(self.budgets[second].costs) and all(
            sorted((self.costs[s], self.opened[s]) for s in branches)
            == sorted((swapped(self.costs[s]), self.opened[s]) for s in branches)
            for _, _, branches in self.order
        )

    def moves(self, position: Position) -> Iterator[tuple[int, int, Position]]:
        """Yield each affordable action at the most urgent open set, as the set, the action and the next position."""
        open_sets, left = position
        rank = open_sets.bit_length() - 1
        information_set, _, branches = self.order[rank]
        self.branches.append(information_set)
        for action, sequence in enumerate(branches):
            rest = tuple(map(sub, left, self.costs[sequence]))
            if min(rest) >= 0:
                yield information_set, action, (open_sets ^ 1 << rank | self.opened[sequence], rest)

    def remembered(self, position: Position) -> Position:
        """Return a position in the form in which it is remembered, with the amounts of swappable budgets sorted."""
        open_sets, left = position
        if len(self.twins) == len(left):
            return position
        return open_sets, tuple(amount for group in self.twins for amount in sorted([left[k] for k in group]))

    def count_step(self) -> None:
        """Count a step, and now and then report progress and enforce the limit on steps."""
        self.steps += 1 + len(self.budgets) // 16  # with many budgets, a step takes longer and remembers more
        if self.steps % 1024 < 1 + len(self.budgets) // 16:
            announce("Searching for a pure strategy", self.steps)
            cure = "With chance the question is NP-hard; use a smaller game."
            limits.require_at_most(limits.SEARCH_STEPS, self.steps, "steps in the search for a pure strategy", cure)
