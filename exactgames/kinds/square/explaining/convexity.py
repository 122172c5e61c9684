"""Proves that a payoff is convex or concave in one pick, where a few rules suffice.

A single formula is convex if its second derivative is never negative, which Bernstein coefficients show. Sums, maxima
and positive multiples of convex functions are convex. A payoff that passes is also continuous.
"""

from itertools import pairwise, product
from math import prod

from flint import fmpq

from exactgames.exact.expressions import Expression
from exactgames.exact.multivariate import Polynomial, bernstein, constant_of, factors
from exactgames.exact.rationals import signum
from exactgames.kinds.square.explaining.payoffs import derivative
from exactgames.kinds.square.game import SquareGame
from exactgames.kinds.square.pieces import ONE, Evaluation, Pieces, Question
from exactgames.parametric.ring import Ratio

CONVEX, CONCAVE = 1, -1
BOTH = frozenset((CONVEX, CONCAVE))
HALVINGS = 3

Ends = tuple[fmpq, fmpq]
UNIT: Ends = fmpq(0), fmpq(1)


def is_never_negative(polynomial: Polynomial, xs: Ends = UNIT, ys: Ends = UNIT, halvings: int = HALVINGS) -> bool:
    """Tell whether a polynomial is shown to be at least 0 on a rectangle."""
    if min(polynomial(x, y) for x, y in product(xs, ys)) < 0:
        return False
    rows = bernstein(polynomial, "x", ONE * xs[0], ONE * xs[1])
    if all(constant_of(each) >= 0 for row in rows for each in bernstein(row, "y", ONE * ys[0], ONE * ys[1])):
        return True
    quarters = product(*(pairwise([low, (low + high) / 2, high]) for low, high in (xs, ys)))
    return halvings > 0 and all(is_never_negative(polynomial, a, b, halvings - 1) for a, b in quarters)


def signs_of(function: Ratio) -> frozenset[int]:
    """Return each of 1 and -1 whose product with a function is shown to be at least 0 on the unit square."""
    if not (polynomial := function.above * function.below):
        return BOTH
    odd = [factor for factor, power in factors(polynomial) if power % 2]
    ways = [next((way for way in BOTH if is_never_negative(factor * way)), 0) for factor in odd]
    return BOTH & {signum(polynomial.leading_coefficient()) * prod(ways)}


def bends_of(game: SquareGame, side: int) -> frozenset[int]:
    """Return those of `CONVEX` and `CONCAVE` that the payoff is proved to be in one player's pick."""
    pieces, pick = Pieces(game, side), game._names[side]

    def single(expression: Expression) -> Ratio | None:
        try:
            return Evaluation(pieces, ()).of(expression)
        except Question:
            return None

    def turned(found: frozenset[int], ways: frozenset[int]) -> frozenset[int]:
        return frozenset(bend * way for bend in found for way in ways)

    def bends(expression: Expression) -> frozenset[int]:
        if (function := single(expression)) is not None:
            return signs_of(derivative(derivative(function, "x"), "x"))
        kind, detail, operands = expression
        if pick not in expression.names() and not game._may_jump:
            return BOTH
        if kind in ("group", "signed", "sum"):
            marks = ("+", *detail) if kind == "sum" else detail or ("+",)
            ways = (frozenset([-1 if mark == "-" else 1]) for mark in marks)
            return BOTH.intersection(*map(turned, map(bends, operands), ways))
        if kind == "call" and detail[0] in ("max", "min"):
            return frozenset([CONVEX if detail[0] == "max" else CONCAVE]).intersection(*map(bends, operands))
        if kind == "call" and detail[0] == "abs" and bends(operands[0]) == BOTH:
            return frozenset([CONVEX])
        if kind == "product":
            found, marks = None, ("*", *(detail or "*" * len(operands)))
            ways_of_rest = frozenset([1])
            for mark, operand in zip(marks, operands, strict=False):
                if pick not in operand.names() and (factor := single(operand)) is not None:
                    ways_of_rest = turned(ways_of_rest, signs_of(factor))
                elif found is None and mark == "*":
                    found = bends(operand)
                else:
                    return frozenset()
            return turned(found or frozenset(), ways_of_rest)
        return frozenset()

    return bends(game._payoff)
