"""Games with continuous hands, judged by the best reply to each strategy on a fine grid of hands."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import Any

import numpy as np

import exactgames as eg
from tests.oracles.evaluating import evaluate
from tests.oracles.solving import solve
from tests.oracles.trees import PLAYERS, Choice, actions_for, leaves, mapped, plans

CELLS = 2**14
HANDS = (np.arange(CELLS) + 0.5) / CELLS
ROUNDING = 1e-9

# A payoff maps (i, j, k) to the coefficient of x^i y^j sign(x - y)^k.
ANTE, SHOWDOWN = (0, 0, 0), (0, 0, 1)
# A hand times the sign is left out, since one such game can take the solver ten seconds.
OTHER_TERMS = [(1, 0, 0), (0, 1, 0), (1, 1, 0), (2, 0, 0), (0, 2, 0)]


def real(number, point):
    return float(number if isinstance(number, eg.ImplicitNumber) else evaluate(number, point))


def lines(node, secret, moves=()):
    if not isinstance(node, Choice):
        terms = [
            f"({coefficient})" + "*x" * i + "*y" * j + "*sign(x - y)" * k for (i, j, k), coefficient in node.items()
        ]
        return [f"{', '.join(moves)} : {' + '.join(terms)}"]
    suffix = " secretly" if secret and not moves else ""
    branches = zip(node.actions, node.children, strict=True)
    return [
        each for a, child in branches for each in lines(child, secret, (*moves, f"{PLAYERS[node.side]} {a}{suffix}"))
    ]


def stepped(strategy, point):
    """The hands at which anything changes, and each action's probability between them."""
    sets = []
    for name, stretches in strategy.items():
        starts, stops = (np.array([real(each[end], point) for each in stretches]) for end in (0, 1))
        assert np.allclose([*starts, 1], [0, *stops], 0, ROUNDING), f"the stretches {name} do not join up from 0 to 1"
        assert min(stops - starts) >= -ROUNDING, f"a stretch {name} runs backwards"
        mixes = {action: np.array([real(each[2][action], point) for each in stretches]) for action in stretches[0][2]}
        assert np.allclose(sum(mixes.values()), 1, 0, ROUNDING), f"the probabilities {name} do not add up to 1"
        assert min(map(min, mixes.values())) >= -ROUNDING, f"a probability {name} is negative"
        sets.append((stops[:-1], mixes))
    edges = np.unique(np.clip(np.concatenate([[0, 1], *(cuts for cuts, _ in sets)]), 0, 1))
    middles = (edges[:-1] + edges[1:]) / 2
    return edges, {a: shares[np.searchsorted(cuts, middles)] for cuts, mixes in sets for a, shares in mixes.items()}


@dataclass
class Betting:
    root: Any
    secret: bool = False  # whether the first move is hidden

    def mapped(self, function):
        return Betting(mapped(self.root, lambda terms: {term: function(c) for term, c in terms.items()}), self.secret)

    def game(self):
        return eg.parse("\n".join(["players I II", "deal x to I, y to II from [0, 1]", *lines(self.root, self.secret)]))

    def error(self):
        """The most by which `guarantee` can be off.

        Let no payoff have a degree above d, or coefficients that add up to more than M in size. What a plan earns
        then changes with its own hand at a rate of at most d M, plus 2 M for the jump at x = y. The best plan's
        earnings keep that rate L, and the midpoint rule on n cells is within L / 4n of their integral.
        """
        payoffs = [leaf.payoff for leaf in leaves(self.root)]
        size = max(sum(map(abs, terms.values())) for terms in payoffs)
        degree = max(max(i, j) for terms in payoffs for i, j, _ in terms)
        return float(size) * ((degree + 2) / (4 * CELLS) + ROUNDING)

    def guarantee(self, strategy, side, point=None):
        """The payoff if the opponent replies as well as possible. The player's own hand is integrated exactly."""
        edges, shares = stepped(strategy, point)
        cell, ends = np.searchsorted(edges, HANDS) - 1, []
        for leaf in leaves(self.root):
            reach, earned = np.ones(len(edges) - 1), np.zeros(CELLS)
            for action in sorted(leaf.taken[side]):
                reach *= shares[action]
            for term, coefficient in leaf.payoff.items():
                power = term[side] + 1
                below = np.concatenate([[0], np.cumsum(reach * np.diff(edges**power))]) / power
                moment = below[-1]
                if term[2]:
                    lower = below[cell] + reach[cell] * (HANDS**power - (edges**power)[cell]) / power
                    moment = (moment - 2 * lower) * (-1) ** side
                earned += float(coefficient) * moment * HANDS ** term[1 - side]
            ends.append((leaf.taken[1 - side], earned))
        replies = [sum(earned for taken, earned in ends if taken <= plan) for plan in plans(self.root, 1 - side)]
        return float((np.max if side else np.min)(replies, axis=0).mean())

    def secured(self, answer, point=None, tolerance=0):
        return self.guarantee(answer.row, 0, point), self.guarantee(answer.column, 1, point)


def grown(rng, fold, showdown, *, raises):
    """A round of poker, or one move each that is made at the same time. `fold` takes the player who gives up.

    Without `raises`, only the opener may bet. The solver needs such small trees to be quick on the harder payoffs.
    """
    numbers = count()

    def choice(side, *children):
        return Choice(side, actions_for(next(numbers), len(children)), list(children))

    def facing(side, level):
        again = [facing(1 - side, level + 1)] if level <= raises and rng.random() < 0.3 else []
        return choice(side, fold(side, level - 1), showdown(level), *again)

    first, shape = rng.choice([0, 0, 1]), rng.random()
    if shape < 0.05:
        return Betting(choice(first, showdown(0), showdown(1)))
    if shape < 0.25:
        reply = choice(1 - first, showdown(0), fold(first, 0))
        return Betting(choice(first, reply, reply._replace(children=[fold(1 - first, 0), showdown(1)])), secret=True)
    passive = [showdown(0), fold(first, 0), choice(1 - first, showdown(0), facing(first, 1))]
    return Betting(choice(first, rng.choice(passive if raises else passive[:2]), facing(1 - first, 1)))


def draw(rng, *, polynomial):
    """Unless payoffs are `polynomial`, only the higher hand counts."""
    unit = Fraction(10) ** rng.choice([0] * 10 + [-30, 30] * (not polynomial))
    bet = Fraction(rng.choice(["0", "1/3", "1/2", "1", "1", "2", "3", "7"] + ["1/1000", "1000"] * (not polynomial)))
    is_wild, extra = rng.random() < 0.3, [rng.choice(OTHER_TERMS)] * polynomial

    def fold(side, level):
        return {ANTE: unit * (rng.randint(-2, 2) if is_wild else (2 * side - 1) * (1 + level * bet))}

    def showdown(level):
        terms = {ANTE: rng.randint(-1, 1), SHOWDOWN: rng.randint(-3, 3)} if is_wild else {SHOWDOWN: 1 + level * bet}
        return {term: unit * c for term, c in (terms | {term: rng.randint(-2, 2) for term in extra}).items()}

    while True:
        betting = grown(rng, fold, showdown, raises=0 if polynomial else 2)
        # With polynomial payoffs, a hidden move often forces mixing, on which the solver can spend over a minute.
        if not (polynomial and betting.secret):
            return betting


def check(betting):
    solution = solve(betting.game())
    (low, high), error = map(float, solution.bounds), betting.error()
    error += 0 if solution.value is None else float(solution.epsilon)
    floor, ceiling = betting.secured(solution.steps)
    assert floor >= low - error, f"the row strategy guarantees {floor}, not {low}"
    assert ceiling <= high + error, f"the column strategy guarantees {ceiling}, not {high}"
    assert low <= high, "the bounds are the wrong way round"
    if solution.value is not None:
        value = real(solution.value, None)
        assert max(abs(floor - value), abs(ceiling - value)) <= error, f"the value is near {floor}, not {value}"
