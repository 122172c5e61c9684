"""Splits a payoff into pieces, each a quotient of polynomials, as one player sees it on the unit square.

The player's own pick is called x and the reply y. Both are stretched to run from 0 to 1, and the payoff is turned and
scaled so that the player maximises a number of about size 1. A *curve* is an irreducible factor of a comparison. The
signs of the curves decide which piece applies, in a tree of questions that grows only where it is asked.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import pairwise, product
from math import log10, prod

from flint import fmpq

from exactgames import limits
from exactgames.aliases import Scalar
from exactgames.exact.conversions import as_fmpq
from exactgames.exact.evaluation import ARITHMETIC, evaluate
from exactgames.exact.expressions import Expression
from exactgames.exact.multivariate import Polynomial, context_of, factors
from exactgames.exact.rationals import RELATIONS, signum
from exactgames.kinds.square.game import SquareGame
from exactgames.parametric.ring import Ratio

PLANE = context_of(("x", "y"))
X, Y = PLANE.gens()
ONE = PLANE.constant(1)

Signs = tuple[int, ...]  # the answers to the questions so far


class Question(Exception):
    """The payoff depends on the sign of the curve whose number is this exception's argument."""


def constant(number: Scalar) -> Ratio:
    return Ratio(ONE * number, ONE)


def require_degree(piece: Ratio, power: int = 1) -> Ratio:
    """Return a piece, unless a power of it has too high a degree."""
    degree = max(int(each) for polynomial in piece for each in polynomial.degrees()) * power
    limits.require_at_most(limits.SQUARE_DEGREE, degree, "factors of one pick in a term", "Lower the payoff's degree.")
    return piece


class Pieces:
    """The payoff of a `game` as player `side` sees it. `curves` lists those that have been met so far."""

    def __init__(self, game: SquareGame, side: int) -> None:
        self.game, self.side, self.way = game, side, -1 if side else 1
        ends = [tuple(map(as_fmpq, game.intervals[player])) for player in (side, 1 - side)]
        self.lows, self.widths = [low for low, _ in ends], [high - low for low, high in ends]
        self.picks = {
            game._names[player]: Ratio(low + width * variable, ONE)
            for player, low, width, variable in zip((side, 1 - side), self.lows, self.widths, (X, Y), strict=True)
        }
        self.curves: list[Polynomial] = []
        self.factored: dict[str, tuple[int, list[int]]] = {}
        self.tree: dict[Signs, int | Ratio] = {}
        self.shift, self.scale = fmpq(0), fmpq(self.way)
        self.shift, self.scale = self.frame()
        self.tree.clear()

    def frame(self) -> tuple[fmpq, fmpq]:
        """Return a round number near the middle of the payoffs, and a power of 10 that is about their spread."""
        payoffs = [self.at(x, y) * self.way for x, y in product([fmpq(k, 7) for k in range(8)], repeat=2)]
        spread = (max(payoffs) - min(payoffs)) or max(map(abs, payoffs)) or fmpq(1)
        scale = fmpq(10) ** round(log10(int(spread.p)) - log10(int(spread.q)))
        return ((max(payoffs) + min(payoffs)) / (20 * scale) + fmpq(1, 2)).floor() * 10 * scale, scale * self.way

    def at(self, x: fmpq, y: fmpq) -> fmpq:
        """Return the payoff at a rational point."""
        above, below = self.piece_through(x, y)
        return above(x, y) / (below(x, y) or 1)  # a game with a divisor of 0 is refused later

    def place(self, share: Scalar, whose: int = 0) -> Scalar:
        """Return the number in the game for which x stands, or y if `whose` is 1."""
        return self.lows[whose] + self.widths[whose] * share

    def amount(self, earnings: Scalar) -> Scalar:
        """Return the payoff in the game for which some earnings stand."""
        return self.shift + self.scale * earnings

    def unstretched(self, polynomial: Polynomial) -> Polynomial:
        """Return a polynomial in x and y as one in the numbers of the game for which they stand."""
        return polynomial.compose((X - self.lows[0]) / self.widths[0], (Y - self.lows[1]) / self.widths[1])

    def node(self, signs: Signs) -> int | Ratio:
        """Return the piece that some answers lead to, or else the number of the curve that must be asked next."""
        if signs not in self.tree:
            try:
                payoff = Evaluation(self, signs).of(self.game._payoff)
                self.tree[signs] = (payoff - constant(self.shift)) / constant(self.scale)
            except Question as question:
                self.tree[signs] = question.args[0]
        return self.tree[signs]

    def leaf(self, sign_of: Callable[[int], int]) -> Signs:
        """Return the answers that lead to a piece, where each curve has the sign that `sign_of` gives its number."""
        signs: Signs = ()
        while isinstance(found := self.node(signs), int):
            signs += (sign_of(found),)
        return signs

    def piece_through(self, x: fmpq, y: fmpq) -> Ratio:
        """Return the piece that applies at a rational point."""
        return self.piece_at(self.leaf(lambda curve: signum(self.curves[curve](x, y))))

    def piece_at(self, leaf: Signs) -> Ratio:
        found = self.node(leaf)
        assert isinstance(found, Ratio)
        return found

    def factors_of(self, polynomial: Polynomial) -> tuple[int, list[int]]:
        """Return the sign of a polynomial's constant factor, and the numbers of the curves that are its others."""
        if (key := str(polynomial)) not in self.factored:
            found = [factor for factor, power in factors(polynomial) for _ in range(2 - power % 2)]
            self.curves += [factor for k, factor in enumerate(found) if factor not in self.curves + found[:k]]
            limits.require_at_most(
                limits.SQUARE_CURVES, len(self.curves), "curves between the payoff's pieces", "Use fewer comparisons."
            )
            lead = signum(polynomial.leading_coefficient()) if polynomial else 0
            self.factored[key] = lead, list(map(self.curves.index, found))
        return self.factored[key]


class Evaluation:
    """Works out the payoff, with the given `signs` for the curves in the order in which they first matter."""

    def __init__(self, pieces: Pieces, signs: Sequence[int]) -> None:
        self.pieces, self.signs, self.answers = pieces, signs, dict[int, int]()

    def answer(self, curve: int) -> int:
        if curve not in self.answers:
            if len(self.answers) == len(self.signs):
                raise Question(curve)
            self.answers[curve] = self.signs[len(self.answers)]
        return self.answers[curve]

    def sign(self, piece: Ratio) -> int:
        return prod(lead * prod(map(self.answer, curves)) for lead, curves in map(self.pieces.factors_of, piece))

    def of(self, expression: Expression) -> Ratio:
        kind, detail, operands = expression
        if not expression.names():
            return constant(as_fmpq(evaluate(expression, {})))
        values = map(self.of, operands)
        match kind:
            case "name":
                return self.pieces.picks[detail]
            case "group" | "signed":
                return -next(values) if detail == ("-",) else next(values)
            case "power":
                return self.raised(next(values), evaluate(operands[1], {}))
            case "call":
                return self.called(detail[0], list(values))
            case "comparison":
                links = zip(detail, pairwise(values), strict=True)
                return constant(int(all(RELATIONS[relation](self.sign(a - b), 0) for relation, (a, b) in links)))
            case "conditional":
                return self.of(operands[0 if self.sign(self.of(operands[1])) else 2])
            case "conjunction":
                return constant(int(all(map(self.sign, values))))
            case "disjunction" | "denial":
                return constant(int(any(map(self.sign, values)) != (kind == "denial")))
        total = next(values)
        for mark, value in zip(detail or "*" * len(operands), values, strict=False):
            total = require_degree(quotient(total, value) if mark == "/" else ARITHMETIC[mark](total, value))
        return total

    def raised(self, base: Ratio, count: int) -> Ratio:
        above, below = require_degree(base if count >= 0 else quotient(constant(1), base), abs(count))
        limits.require_at_most(limits.DEGREE, abs(count), "factors in a power", "Use a smaller exponent.")
        return Ratio(above ** abs(count), below ** abs(count))

    def called(self, function: str, arguments: list[Ratio]) -> Ratio:
        if function in ("min", "max"):
            return reduce(lambda a, b: a if (self.sign(a - b) > 0) == (function == "max") else b, arguments)
        return constant(self.sign(arguments[0])) * (arguments[0] if function == "abs" else constant(1))


def quotient(above: Ratio, below: Ratio) -> Ratio:
    """Return a quotient. No divisor is 0 in the game, so if this one is, the signs asked for are not met anywhere."""
    return above / below if below.above else constant(0)
