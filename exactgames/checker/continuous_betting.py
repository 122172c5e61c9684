"""Computes what a hand loses by each deviation from a step strategy, with formulas for the thresholds and the stakes.

A *way* is an action at an information set, with one action at each later set that it leads to. A strategy is a best
response exactly if, for almost every hand and at each set that it reaches, each way in use wins the most.
"""

from collections.abc import Iterator, Sequence, Set
from itertools import accumulate
from typing import NamedTuple

from .continuous_formulas import ContinuousFormulaGame
from .continuous_game import Continuous
from .continuous_signs import UNIT, ZERO, Cell, Signs, is_blank
from .document import Part
from .outcome import require_within
from .polynomials import Formula, Polynomial, Ratio
from .sequences import Sequences
from .tree_sets import MOST_CONDITIONS

Plan = list[Formula]  # for each choice, the probability of making it and all those that lead to it
Sided = tuple[Formula, Formula]  # a formula for where the opponent's hand is the lower, and for where it is the higher


class Deviation(NamedTuple):
    """A change from the way `kept` to the way `taken`, by the hands of one `cell`."""

    cell: int
    kept: tuple[int, ...]
    taken: tuple[int, ...]


class Betting:
    """A game with hands in sequence form.

    `wins[side][t, s]` is what that player's choice t wins against the opponent's choice s, at the leaves that the two
    lead to directly.
    """

    def __init__(self, game: Continuous | ContinuousFormulaGame, signs: Signs) -> None:
        tree = game.tree if isinstance(game, Continuous) else game.shape
        self.signs, self.players, self.hands = signs, tree.players, game.hands
        self.sides = Sequences(tree, 0), Sequences(tree, 1)
        self.wins: tuple[dict[tuple[int, int], Sided], ...] = {}, {}
        entries = self.entries_of(game) if isinstance(game, Continuous) else game.entries
        for (t, s, above), (_, _, below) in zip(entries[::2], entries[1::2], strict=True):
            lower, higher = self.wins[0].get((t, s), (ZERO, ZERO))
            lower, higher = lower + Formula(above), higher + Formula(below)
            self.wins[0][t, s], self.wins[1][s, t] = (lower, higher), (-higher, -lower)

    def entries_of(self, game: Continuous) -> list[tuple[int, int, Ratio]]:
        """Return the payoffs of a game with numeric stakes in the form of `ContinuousFormulaGame.entries`."""
        reach, (x, y), entries = game.tree.chance_reach(), (hand.number for hand in self.signs.hands), []
        for leaf, polynomials in game.payoffs.items():
            for terms in polynomials:
                parts = ((Polynomial.variable(x, i) * Polynomial.variable(y, j)).times(c) for i, j, c in terms)
                payoff = Ratio.of(sum(parts, Polynomial()).times(reach[leaf]))
                entries.append((self.sides[0].at_node[leaf], self.sides[1].at_node[leaf], payoff))
        return entries

    def read_plan(self, part: Part, side: int) -> Plan:
        """Read a player's behaviour on one cell, check that each mixture is a distribution, and return its plan.

        The mixture at a set that the behaviour avoids has no effect, but is checked too.
        """
        plan, sets = [UNIT], self.sides[side].sets
        for (before, actions), mix in zip(sets, part.parts(len(sets)), strict=True):
            chances = [self.signs.read(each) for each in mix.parts(len(actions))]
            if sum(chances, ZERO) != UNIT or any(-1 in self.signs.of(chance) for chance in chances):
                raise mix.fault("is not proved to be a distribution")
            plan += [plan[before] * chance for chance in chances]
        return plan

    def deviations(self, side: int, plans: Sequence[Plan]) -> Iterator[Deviation]:
        """Yield enough deviations that a strategy is a best response if none of them gains.

        Once the ways in use at a set are compared with all others, one of them can stand for that set at earlier sets.
        """
        own = self.sides[side]
        for cell, used in enumerate(map(in_use, plans)):
            ways: list[list[tuple[int, ...]]] = [[(t,)] for t in range(own.count)]
            for before, actions in reversed(own.sets):
                options = [tuple(sorted(way)) for t in actions for way in ways[t]]
                if before in used:
                    played = [tuple(sorted(ways[t][0])) for t in actions if t in used]
                    yield from (Deviation(cell, kept, way) for kept in played for way in options if way != kept)
                    options = played[:1]
                require_within(MOST_CONDITIONS, len(options) * len(ways[before]), "ways for a hand to go on")
                ways[before] = [way + option for way in ways[before] for option in options]

    def gains(self, side: int, cells: Sequence[Cell], others: Sequence[Plan]) -> list[list[Formula]]:
        """Return what each choice wins directly on each cell, as a formula in the hand, against the plans `others`."""
        hand, theirs = self.signs.hands[side].formula, self.signs.hands[1 - side]
        gains = [[ZERO] * self.sides[side].count for _ in cells]
        for (t, s), (lower, higher) in self.wins[side].items():

            def won(payoff: Formula, plan: Plan, low: Formula, high: Formula, s: int = s) -> Formula:
                return ZERO if is_blank(plan[s]) else plan[s] * theirs.integral(payoff, low, high)

            steps = list(zip(others, cells, strict=True))
            below = accumulate((won(lower, plan, *cell) for plan, cell in steps), initial=ZERO)
            above = list(accumulate((won(higher, plan, *cell) for plan, cell in steps[:0:-1]), initial=ZERO))
            for row, (plan, (low, high)), before, after in zip(gains, steps, below, above[::-1], strict=False):
                row[t] += before + won(lower, plan, low, hand) + won(higher, plan, hand, high) + after
        return gains

    def losses(self, side: int, cells: Sequence[Cell], plans: Sequence[Sequence[Plan]]) -> dict[Deviation, Formula]:
        """Return what a hand loses by each deviation, where `plans` has both players' plans on each cell."""
        gains = self.gains(side, cells, plans[1 - side])
        return {
            each: sum((gains[each.cell][t] for t in each.kept), ZERO)
            - sum((gains[each.cell][t] for t in each.taken), ZERO)
            for each in self.deviations(side, plans[side])
        }


def in_use(plan: Plan) -> Set[int]:
    """Return the choices that a plan may make."""
    return {t for t, weight in enumerate(plan) if not is_blank(weight)}
