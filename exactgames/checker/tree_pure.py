"""Checks that a player with perfect recall has no pure optimal strategy, in a tree that may have chance moves.

Fix a reply of the opponent. The *loss* of a choice is how much less it is worth against that reply than the best choice
at its information set. A pure strategy earns what a best response does, less the losses of the choices that it makes.
So each reply gives a budget, which the losses of an optimal strategy cannot exceed. The losses are written as whole
numbers with no common factor, and the budget is rounded down.

The proof is a search tree, as in branch and bound (Land and Doig, 1960). A *position* holds the sets that the choices
so far have reached and not yet decided, and what is left of each budget. The certificate names the set to decide next,
and every action there is followed. A branch ends where a budget is overdrawn, since that reply refutes every way of
going on. It also ends at a position that has been met before, which cannot lie on the way to it, as no set is decided
twice. A branch that decides all its sets within the budgets makes the proof fail.

Two replies are *twins* if exchanging their losses only permutes the actions of each set, among actions that lead to the
same sets. Then what is left of their budgets can be exchanged too, so positions are compared with those amounts sorted.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, pairwise
from math import gcd
from operator import sub

from .document import Number, Part, scaled
from .outcome import require, require_within
from .sequences import Sequences

MOST_AMOUNTS = 50_000_000  # replies times branchings

Amounts = tuple[int, ...]  # one for each reply


def budget_against(own: Sequences, worth: list[Number], goal: Fraction) -> list[int]:
    """Return the budget and then the loss of each choice, given what the start and each choice are worth at best."""
    losses: list[Number] = []
    for _, choices in own.sets:
        best = max(worth[k] for k in choices)
        losses += [best - worth[k] for k in choices]
    whole, denominator = scaled(losses)
    unit = gcd(*whole) or 1
    return [(worth[0] - goal) * denominator // unit, *(loss // unit for loss in whole)]


def verify_search(proof: Part, own: Sequences, groups: list[list[list[int]]]) -> None:
    """Reject the proof unless its `branches` show that every pure strategy overdraws some budget.

    `groups` has the result of `budget_against` for each reply, in the groups that are claimed to be twins.
    """
    require(bool(groups) and all(groups), f"{proof.place}.replies has an empty list.")
    amounts: list[Amounts] = list(zip(*(budget for group in groups for budget in group), strict=True))
    spans = list(pairwise(accumulate(map(len, groups), initial=0)))
    reached = [0] * own.count  # for each choice, a bit for each set that comes right after it
    for number, (before, _) in enumerate(own.sets):
        reached[before] |= 1 << number
    for start, stop in spans:
        are_twins = all(can_exchange(own, amounts, reached, start, k) for k in range(start + 1, stop))
        require(are_twins, f"{proof.place}.replies groups two that are not twins.")
    listed = proof["branches"]
    require_within(MOST_AMOUNTS, len(listed.entries()) * len(amounts[0]), "amounts in a search")
    branches: Iterator[Part] = map(listed.part, range(len(listed.entries())))
    waiting, met = [(reached[0], amounts[0])], set[tuple[int, ...]]()
    while waiting:
        undecided, left = waiting.pop()
        position = undecided, *(amount for start, stop in spans for amount in sorted(left[start:stop]))
        if position not in met:
            met.add(position)
            if (branch := next(branches, None)) is None:
                raise listed.fault("ends before every pure strategy is refuted")
            if not undecided >> (number := branch.whole_number(below=len(own.sets))) & 1:
                raise branch.fault("is not a set that is reached and undecided")
            for k in reversed(own.sets[number][1]):
                if min(rest := tuple(map(sub, left, amounts[k]))) >= 0:
                    waiting.append((undecided ^ 1 << number | reached[k], rest))
    require(next(branches, None) is None, f"{listed.place} goes on after the search is over.")


def can_exchange(own: Sequences, losses: list[Amounts], reached: list[int], first: int, second: int) -> bool:
    """Tell whether the replies with the numbers `first` and `second` are twins."""
    order = [{first: second, second: first}.get(k, k) for k in range(len(losses[0]))]
    return all(
        sorted((reached[k], losses[k]) for k in choices)
        == sorted((reached[k], tuple(losses[k][n] for n in order)) for k in choices)
        for _, choices in own.sets
    )
