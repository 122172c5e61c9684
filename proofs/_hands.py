"""Hi-Lo poker in SymPy alone: what a hand gains by the strong action, which is Hi or a bet, over the weak one."""

from itertools import pairwise
from typing import Any

import sympy

from proofs._tools import claim, say

A, B, x, y = sympy.symbols("A B x y")

Values = dict[Any, Any]


class HiLo:
    """`payoffs[is_higher][i][j]` goes to I, where `is_higher` says that x > y, and action 1 is the strong one."""

    def __init__(self, game: Any) -> None:
        tables = (betting.strategic_form().payoffs for betting in (game._below, game._above))
        self.payoffs = [[list(map(sympy.sympify, row)) for row in table] for table in tables]

    def gains(self, cuts: list[Any], replies: tuple[int, int]) -> list[Any]:
        """I's gain on each stretch, if II's reply to action i is strong from stretch `replies[i]` on."""
        cells, found = list(pairwise([0, *cuts, 1])), []
        for own, (start, stop) in enumerate(cells):
            parts = [(k, k < own, ends) for k, ends in enumerate(cells) if k != own]
            total = 0
            for k, is_higher, ends in [*parts, (own, True, (start, x)), (own, False, (x, stop))]:
                weak, strong = (self.payoffs[is_higher][i][k >= replies[i]] for i in (0, 1))
                total += sympy.integrate(strong - weak, (y, *ends))
            found.append(total)
        return found

    def reply_gains(self, action: int) -> tuple[Any, Any]:
        """II's gain after an action, from a lower hand x and from a higher one."""
        lower, higher = (table[action][0] - table[action][1] for table in self.payoffs)
        return lower, higher


def sign_between(formula: Any, hand: Any, low: Any, high: Any, stakes: Values) -> Any:
    """With the hand as a mixture of the ends, and the `stakes` in positive symbols, all terms have one sign."""
    weight = sympy.Dummy(positive=True)
    return sympy.sign(sympy.factor(formula.subs(hand, (low + weight * high) / (1 + weight)).subs(stakes)))


def prove_family(game: HiLo, b0: Any, b1: Any, masses: tuple[Any, Any], stakes: Values, root: Values) -> Any:
    """Prove that I's family and II's thresholds are all the optima, and give the value.

    `masses` are those of the weak and the strong action from b0 to b1. `root` makes b1's equation an identity.
    """
    cells, gains = list(pairwise([0, b0, b1, 1])), game.gains([b0, b1], (1, 2))
    claim(
        all(sympy.factor(each.subs(stakes)).is_positive for each in (b0, *masses, 1 - b1))
        and sympy.cancel((b0 + sum(masses) - b1).subs(root)) == 0,
        "0 < b0 < b1 - m < b1 < 1.",
    )
    claim(
        [sign_between(gain, x, *cell, stakes) for gain, cell in zip(gains, cells, strict=True)] == [-1, 0, 1],
        "Against II's thresholds, the strong action loses below b0, ties up to b1, and gains above.",
    )
    for action, threshold, name in (0, b0, "b0"), (1, b1, "b1"):
        lower, higher = game.reply_gains(action)
        rises = [sign_between((lower - higher).subs(x, y), y, 0, 1, stakes) == 1]
        rises += [sign_between(each.diff(y), y, 0, 1, stakes) in (0, 1) for each in (lower, higher)]
        claim(
            all(rises), f"After action {action}, II's gain never falls as y rises, and rises where I takes that action."
        )
        middle = (lower if action else higher).subs(y, threshold)
        outer = sympy.integrate((higher if action else lower).subs(y, threshold), (x, *cells[2 * action]))
        claim(
            middle != 0 and not middle.has(x) and sympy.cancel((outer + middle * masses[action]).subs(root)) == 0,
            f"It is 0 at {name} exactly if the integral of alpha from b0 to b1 is m.",
        )
    say("So I's optimal strategies, the best responses to which II's thresholds are a best response, are the family.")
    say("Against the member that is strong above b1 - m, II's gains are 0 only at b0 and b1. So II has no other.")
    weak = [sympy.integrate(game.payoffs[is_higher][0][k], (y, *ends)) for k, is_higher, ends in replies_to_weak(b0)]
    below, above = sum(weak[:3]), sum(weak[3:])
    return (
        sympy.integrate(below, (x, 0, b0)) + sympy.integrate(above, (x, b0, 1)) + sympy.integrate(gains[2], (x, b1, 1))
    )


def replies_to_weak(b0: Any) -> list[tuple[int, bool, tuple[Any, Any]]]:
    """II's action, whether x > y, and the range of y: for x below b0, and then for x above."""
    return [
        (0, True, (0, x)),
        (0, False, (x, b0)),
        (1, False, (b0, 1)),
        (0, True, (0, b0)),
        (1, True, (b0, x)),
        (1, False, (x, 1)),
    ]
