"""Theorem (the upper bound of Saks and Wigderson).

Randomised evaluation of a perfect tree of depth d reads at most L(d) leaves in expectation, where W(0) = L(0) = 1,
L(d) = 2 W(d-1) and W(d) = L(d-1) + W(d-1)/2, and some tree needs that many. With N = 2^d leaves, L(d) grows as
((1 + sqrt(33))/4)^d = N^0.7537...
"""

from fractions import Fraction
from itertools import product

import sympy

from exactgames import evaluate_perfect_tree
from proofs._tools import claim, say


def hardest_leaf(index: int, depth: int) -> int:
    """A tree that the first player loses, in which each winner has only the right-hand move."""
    mover_wins = False
    for level in reversed(range(depth)):
        mover_wins = not (mover_wins and index >> level & 1)
    return 1 if mover_wins == (depth % 2 == 0) else -1


def prove() -> None:
    say("A lost node must read both children, which are won: L(d) = 2 W(d-1).")
    say("A won node reads a lost child, and at worst a won one half of the time: W(d) = L(d-1) + W(d-1)/2.")
    won, lost = [Fraction(1)], [Fraction(1)]
    for d in range(10):
        won.append(lost[d] + won[d] / 2)
        lost.append(2 * won[d])
    claim(
        lost[:5] == [1, 2, 3, Fraction(11, 2), Fraction(35, 4)] and lost[10] == Fraction(52595, 256),
        "So L = 1, 2, 3, 11/2, 35/4, ..., and L(10) = 52595/256.",
    )
    for d in range(4):
        trees = [evaluate_perfect_tree(d, leaves.__getitem__) for leaves in product((1, -1), repeat=2**d)]
        claim(
            max(tree.expected_leaves for tree in trees) == lost[d],
            f"Of all trees of depth {d}, the worst needs {lost[d]}.",
        )
    hardest = evaluate_perfect_tree(10, lambda index: hardest_leaf(index, 10))
    claim(
        hardest.expected_leaves == hardest.worst_expected_leaves == lost[10],
        "At depth 10, the tree in which each winner has one winning move needs exactly L(10).",
    )
    rate = max(sympy.Matrix([[sympy.Rational(1, 2), 1], [2, 0]]).eigenvals())
    claim(rate == (1 + sympy.sqrt(33)) / 4, "The greater eigenvalue of the recurrence is (1 + sqrt(33))/4.")
    low, high = Fraction(168614, 10**5), Fraction(168615, 10**5)
    claim(
        (4 * low - 1) ** 2 < 33 < (4 * high - 1) ** 2 and low**10000 > 2**7537 and high**10000 < 2**7538,
        "Its 10,000th power lies between 2^7537 and 2^7538, so the exponent is 0.7537...",
    )
