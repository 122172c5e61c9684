"""The formulas of a payoff in the game's own numbers, as one player sees them: x is the own pick and y the reply."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import sympy
from flint import fmpq

from exactgames.aliases import Expr, Scalar
from exactgames.exact.multivariate import Polynomial, by_powers, in_sympy, univariate
from exactgames.kinds.square.explaining.writing import shortest
from exactgames.kinds.square.numbers import divided, plain, sign, value_at
from exactgames.kinds.square.pieces import ONE, Pieces, Signs, constant
from exactgames.parametric.ring import Ratio, ratio


def derivative(function: Ratio, name: str) -> Ratio:
    above, below = function
    return ratio(above.derivative(name) * below - above * below.derivative(name), below**2)


def substituted(function: Ratio, name: str, inner: Ratio) -> Ratio:
    """Return a function with another in the place of x or of y."""

    def put(polynomial: Polynomial) -> Ratio:
        total = constant(0)
        for part in reversed(by_powers(polynomial, name)):
            total = total * inner + Ratio(part, ONE)
        return total

    return put(function.above) / put(function.below)


def polynomial_at(polynomial: Polynomial, x: Scalar, y: Scalar) -> Scalar:
    return value_at([value_at(univariate(part).coeffs(), x) for part in by_powers(polynomial, "y")], y)


def evaluated(function: Ratio, x: Scalar, y: Scalar = 0) -> Scalar:
    return divided(*(plain(polynomial_at(each, x, y)) for each in function))


def solved_for(polynomial: Polynomial, name: str) -> Ratio | None:
    """Return the root of a polynomial that has the degree 1 in x or in y, as a function of the other."""
    parts = by_powers(polynomial, name)
    return ratio(-parts[0], parts[1]) if len(parts) == 2 else None


class Split(NamedTuple):
    """A payoff with one `curve`, on which x is the function `edge` of y.

    `sides` are its formulas for a smaller and for a greater x, and `tie` is its formula in y on the curve.
    """

    curve: Polynomial
    edge: Ratio
    sides: tuple[Ratio, Ratio]
    tie: Ratio

    @property
    def limits(self) -> list[Ratio]:
        """The two formulas on the curve, as functions of y."""
        return [substituted(piece, "x", self.edge) for piece in self.sides]

    @property
    def is_continuous(self) -> bool:
        return not any((limit - self.tie).above for limit in self.limits)


class Payoff:
    """What the first player wins, with the pick of the owner of the `pieces` as x."""

    def __init__(self, pieces: Pieces) -> None:
        self.pieces = pieces
        self.picks = [sympy.Symbol(name) for name in pieces.game._names[:: pieces.way]]

    def piece(self, leaf: Signs) -> Ratio:
        pieces = self.pieces
        return ratio(*map(pieces.unstretched, pieces.piece_at(leaf))) * constant(pieces.scale) + constant(pieces.shift)

    @property
    def whole(self) -> Ratio | None:
        """The payoff, if it has one formula everywhere."""
        return None if isinstance(self.pieces.node(()), int) else self.piece(())

    def through(self, x: Scalar, y: Scalar) -> tuple[Ratio, bool]:
        """Return the formula that applies at a point, and whether it also applies all around."""
        pieces = self.pieces
        leaf = pieces.leaf(lambda curve: sign(polynomial_at(pieces.unstretched(pieces.curves[curve]), x, y)))
        return self.piece(leaf), all(leaf)

    @cached_property
    def split(self) -> Split | None:
        """The payoff's two sides, if one curve divides it, which gives x as a function of y."""
        pieces = self.pieces
        if not isinstance(first := pieces.node(()), int) or any(isinstance(pieces.node((k,)), int) for k in (-1, 0, 1)):
            return None
        curve = pieces.unstretched(pieces.curves[first])
        if not (edge := solved_for(curve, "x")) or curve.degrees()[1] < 1 or edge.below.total_degree() > 1:
            return None
        ways = {sign(curve.derivative("x")(fmpq(0), pieces.place(fmpq(end), 1))) for end in (0, 1)}
        if len(ways) > 1:
            return None
        way = ways.pop()
        try:
            found = Split(
                curve, edge, (self.piece((-way,)), self.piece((way,))), substituted(self.piece((0,)), "x", edge)
            )
            return found if found.limits else None
        except ZeroDivisionError:  # a formula need not be defined on a curve that misses the rectangle
            return None

    def formula(self, function: Ratio, picks: Sequence[Expr] = ()) -> Expr:
        """Return a function as SymPy holds it, in the two picks or in what stands for them."""
        above, below = (in_sympy(each, picks or self.picks) for each in function)
        return shortest(above) if below == 1 else sympy.factor(above / below)
