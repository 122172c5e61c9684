"""Decides whether a player with perfect recall has a pure optimal strategy.

Without chance, one pass over the player's decisions decides it, whereas with chance the question is NP-hard. See
Hansen, Miltersen and Sørensen (2007), "Finding equilibria in games of no chance".

With chance, the method is constraint generation. It asks `search` for a pure strategy that earns the value against a
few strategies of the opponent. The best response to each one that is found joins those few, until a pure strategy
survives its best response or none is left. In that case those few strategies and the last search are the proof.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd

from exactgames.aliases import Json
from exactgames.exact.rationals import Rational
from exactgames.finite.results import PureVerdict
from exactgames.finite.sequences import SequenceForm, Sequences
from exactgames.kinds.tree.behaviour import BehaviourStrategy
from exactgames.kinds.tree.game import TreeGame
from exactgames.kinds.tree.layout import CHANCE
from exactgames.kinds.tree.search import Budget, Search

CERTIFIED_AMOUNTS = 4_000_000  # the most replies times branchings of a search that goes into a certificate


def pure_verdict(game: TreeGame, side: int, value: Fraction, optimal: Sequence[BehaviourStrategy]) -> PureVerdict:
    """Return a pure optimal strategy of this player, if there is one, and what a certificate can claim about it.

    `value` is what the game is worth to this player, and `optimal` has an optimal strategy of each player.
    """
    if optimal[side].is_pure:
        return found(optimal[side])
    goal = value * game._form.scale
    if CHANCE in game._layout.owners:
        return by_search(game, side, goal, optimal[1 - side])
    if (choices := by_traversal(game._form, side, goal)) is None:
        return PureVerdict(None, {"exists": False})
    return found(BehaviourStrategy._pure(game._layout, side, choices))


def found(strategy: BehaviourStrategy) -> PureVerdict:
    return PureVerdict(strategy, {"exists": True, "strategy": strategy._evidence()})


def by_traversal(form: SequenceForm, side: int, goal: Fraction) -> list[int] | None:
    """Return an action for each set that guarantees `goal` in a game without chance, or None if none does.

    A sequence guarantees the least of the payoffs at its own leaves and, for each set right after it, of what that
    set's best action guarantees.
    """
    sequences = form.sides[side]
    floors: list[Rational] = [goal] * sequences.count  # more than the goal is of no use
    for own, _, payoff in form.payoffs(side):
        floors[own] = min(floors[own], payoff)
    choices = [0] * len(sequences.decisions)
    for k, parent, branches in reversed(sequences.decisions):
        options = floors[branches.start : branches.stop]
        choices[k] = options.index(max(options))
        floors[parent] = min(floors[parent], max(options))
    return choices if floors[0] == goal else None


def by_search(game: TreeGame, side: int, goal: Fraction, first: BehaviourStrategy) -> PureVerdict:
    """Decide whether a pure strategy guarantees `goal` in expectation. `first` is the first reply to try against."""
    form, replies, reply = game._form, [first], game._weights(1 - side, first)
    own, other = form.sides[side], form.sides[1 - side]
    search = Search(own)
    while True:
        choices = search.under(budget_against(own, form.gains(side, reply), goal * reply[0]))
        if choices is None:
            return PureVerdict(None, None, search_evidence(search, replies))
        (best, *_), answers = other.best_plan(form.gains(1 - side, pure_realisation(own, choices)))
        if -best >= goal:
            return found(BehaviourStrategy._pure(game._layout, side, choices))
        replies.append(BehaviourStrategy._pure(game._layout, 1 - side, answers))
        reply = pure_realisation(other, answers)


def search_evidence(search: Search, replies: list[BehaviourStrategy]) -> Json | None:
    """Return a search that has failed as a certificate states it, or None if it is too long."""
    if len(search.branches) * len(replies) > CERTIFIED_AMOUNTS:
        return None
    return {"replies": [[replies[k]._evidence() for k in group] for group in search.twins], "branches": search.branches}


def pure_realisation(sequences: Sequences, choices: list[int]) -> list[int]:
    """Return the realisation plan of a pure strategy: 1 for each sequence that it plays, and 0 for the others."""
    behaviour = [[int(a == choices[k]) for a in range(len(branches))] for k, _, branches in sequences.decisions]
    return sequences.realisation(behaviour, 1)


def budget_against(sequences: Sequences, gains: list[int], goal: Fraction) -> Budget:
    """Return how much each action loses against one reply, and how much may be lost in all while earning `goal`.

    An action's loss is measured from the best action of its information set. The losses have no common factor, which
    makes them the very numbers that the checker finds, so that it meets the same positions as the search.
    """
    values, _ = sequences.best_plan(gains)
    costs = [0]
    for _, _, branches in sequences.decisions:
        best = max(values[branches.start : branches.stop])
        costs += [best - values[s] for s in branches]
    unit = gcd(*costs) or 1
    return Budget((values[0] - goal) // unit, [cost // unit for cost in costs])
