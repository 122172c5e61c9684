"""Theorem (the upper bound of Saks and Wigderson).

Randomised evaluation of a perfect tree of depth d reads at most L(d) leaves in expectation, where W(0) = L(0) = 1,
L(d) = 2 W(d-1) and W(d) = L(d-1) + W(d-1)/2, and some tree needs that many. With N = 2^d leaves, L(d) grows as
((1 + sqrt(33))/4)^d = N^0.7537..., and so does the expected time to find the value and a maximin plan.
"""

from fractions import Fraction
from itertools import product
from typing import Any

import sympy

from exactgames import evaluate_perfect_tree
from proofs._all_sizes import Formulas, is_never_negative
from proofs._table import Source, Standing, rows
from proofs._tools import claim, say

ROWS = rows(
    Source.MILTERSEN,
    "Section 3",
    (Standing.GENERAL, "A plan in a perfect tree with N leaves has about sqrt(N) actions."),
    (
        Standing.GENERAL,
        "Theorem 10: the value and a maximin plan take O(N^0.7537...) steps in expectation. "
        "The lecture puts off the proof. The exponent is exact for this algorithm.",
    ),
    (Standing.CORRECTED, "Algorithm 1 evaluates the tree as a formula in max(-a, -b), once it has a case for a leaf."),
)


def hardest_leaf(index: int, depth: int) -> int:
    """A tree that the first player loses, in which each winner has only the right-hand move."""
    mover_wins = False
    for level in reversed(range(depth)):
        mover_wins = not (mover_wins and index >> level & 1)
    return 1 if mover_wins == (depth % 2 == 0) else -1


def step(won: Any, lost: Any) -> tuple[Any, Any]:
    """W(d) and L(d), from W(d-1) and L(d-1)."""
    return lost + won / 2, 2 * won


def prove() -> None:
    claim(
        all(
            min(a, b) == -max(-a, -b) and max(-a, -b) == (1 if -1 in (a, b) else -1)
            for a, b in product((1, -1), repeat=2)
        ),
        "To its mover a node is worth max(-a, -b), where the children are worth a and b to theirs. That is 1 exactly "
        "if a child is lost. So the algorithm, which reads a leaf and stops at the first lost child, is always right.",
    )
    say(
        "By induction, it reads at most W(d) leaves below a won node and L(d) below a lost one, in expectation. "
        "A lost node reads both children, which are won: 2 W(d-1). A won node reads one lost child, and at worst a won "
        "one half of the time: L(d-1) + W(d-1)/2. If each winner has just one winning move, these bounds are met."
    )
    prove_growth()
    cross_check()


def prove_growth() -> None:
    s, t = sympy.symbols("s t", nonnegative=True)
    won, lost = step(s + 2 * t, s + 3 * t)
    claim(
        is_never_negative(lost - won) and is_never_negative(3 * won - 2 * lost),
        "From W <= L <= 3W/2 at one depth follows the same at the next. So L(d) bounds every tree.",
    )
    rate = (1 + sympy.sqrt(33)) / 4
    pair = sympy.Matrix([1, 2 / rate])
    claim(
        sympy.simplify(sympy.Matrix(step(*pair)) - rate * pair).is_zero_matrix and bool(sympy.sqrt(2) < rate < 2),
        "Let g = (1 + sqrt(33))/4, between sqrt(2) and 2. A step multiplies (W, L) = (1, 2/g) by g, and it keeps "
        "inequalities. The start (1, 1) lies between g/2 times that pair and the pair itself. So g^d <= L(d) <= 2 "
        "g^(d-1).",
    )
    shift, scale = sympy.Matrix([4, 5]) / 3, sympy.Rational(7, 3)
    claim(
        sympy.Matrix(step(*-shift)) + sympy.ones(2, 1) == -shift and all(each >= 1 for each in scale * pair - shift),
        "Counting all the nodes that are visited adds 1 to both recurrences. Then 7/3 g^d (1, 2/g) - (4/3, 5/3) solves "
        "them and starts at (1, 1) or above. So the expected time is O(g^d) too.",
    )
    claim(
        Formulas({}).always("sum(2**a, a, 0, k - 1) == 2**k - 1 and sum(2**a, a, 1, k) == 2*2**k - 2", "k"),
        "The winner's plan is the winning moves that the search found, and every plan of the loser is maximin. A plan "
        "branches only at the opponent's moves. So with k moves of his own, the first player's has 2^k - 1 actions and "
        "the second's 2^(k+1) - 2. Since k is d/2 rounded up or down, that is about sqrt(N), and O(g^d).",
    )
    low, high = Fraction(168614, 10**5), Fraction(168615, 10**5)
    claim(
        (4 * low - 1) ** 2 < 33 < (4 * high - 1) ** 2 and low**10000 > 2**7537 and high**10000 < 2**7538,
        "The 10,000th power of g lies between 2^7537 and 2^7538, so g^d = N^0.7537...",
    )


def cross_check() -> None:
    pairs = [(Fraction(1), Fraction(1))]
    for _ in range(10):
        pairs.append(step(*pairs[-1]))
    lost = [each for _, each in pairs]
    claim(
        lost[:5] == [1, 2, 3, Fraction(11, 2), Fraction(35, 4)] and lost[10] == Fraction(52595, 256),
        "As a cross-check of the library's algorithm: L = 1, 2, 3, 11/2, 35/4, ..., and L(10) = 52595/256.",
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
