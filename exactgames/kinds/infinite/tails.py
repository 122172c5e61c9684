"""Guesses the limit of the payoff as one player's choice grows, while the opponent's stays fixed.

The limit may depend on the residue class of the choice, so each class has its own `Tail`. Comparisons are decided at a
distant point, remainders are frozen, and SymPy takes the limit of what is left. The checker proves it afterwards.
"""

from fractions import Fraction
from functools import reduce
from itertools import count
from typing import NamedTuple

from exactgames.aliases import Expr
from exactgames.errors import GameError
from exactgames.exact.evaluation import ARITHMETIC, evaluate
from exactgames.exact.expressions import Expression, parse_expression
from exactgames.exact.formulas import exact_text, is_rational
from exactgames.exact.rationals import Rational
from exactgames.exact.writing import expression_for, formula_text
from exactgames.kinds.infinite.probing import Axis, Board

MOST_PERIOD = 30
EXCEPTIONS = 12  # this many of the opponent's first choices may have limits that the general formula misses
CLOSE = Fraction(1, 10)


class Tail(NamedTuple):
    """The choice "infinity" along `first`, `first + step` and so on. It pays `limit`, a formula in the reply."""

    first: int
    step: int
    limit: Expression


class NoLimit(Exception):
    """The payoff seems to have no finite limit, or has one that this module cannot find."""


def tails_of(board: Board, side: int) -> list[Tail]:
    """Return a tail for each different limit that seems to exist. A player with finitely many choices has none."""
    axis = board.axes[side]
    if axis.high is not None:
        return []
    step, found = period(board, side), dict[Expression, Tail]()
    for first in range(axis.low, axis.low + step):
        try:
            limit = limit_against_all(board, side, first, step)
        except (NoLimit, GameError):
            continue
        found.setdefault(limit, Tail(first, step, limit))
    return list(found.values())


def period(board: Board, side: int) -> int:
    """Return the least period with which the remainders and the signs of powers in the payoff repeat, far out."""
    axis, other = board.axes[side], board.axes[1 - side]
    parts = [part for node in board.game._payoff.nodes() for part in repeating(node) if axis.name in part.names()]

    def pattern(start: int) -> list[object]:
        places = ({axis.name: start + k, other.name: reply} for k in range(60) for reply in other.near(2, 0))
        return [evaluate(part, values) for values in places for part in parts]

    try:
        first = pattern(axis.horizon)
        return next((step for step in range(1, MOST_PERIOD + 1) if pattern(axis.horizon + step) == first), 1)
    except GameError:
        return 1


def repeating(node: Expression) -> list[Expression]:
    """Return the part of a formula's outermost operation that may be periodic, or nothing if it has none.

    That part is the remainder in a % b, the fractional part of x in floor(x), and (-1)^n in (-2)^n.
    """
    kind, detail, parts = node
    if kind == "product" and "%" in detail:
        end = len(detail) - detail[::-1].index("%")
        return [Expression(kind, detail[:end], parts[: end + 1])]
    if kind == "call" and detail[0] == "floor":
        return [Expression("product", ("%",), (parts[0], expression_for(1)))]
    if kind == "power" and not parts[0].names() and evaluate(parts[0], {}) < 0:
        return [Expression(kind, detail, (expression_for(-1), parts[1]))]
    return []


def limit_against_all(board: Board, side: int, first: int, step: int) -> Expression:
    """Return the limit as a formula in the reply, with a case for each early reply that the general formula misses."""
    axis, other, payoff = board.axes[side], board.axes[1 - side], board.game._payoff
    replies = other.among(range(other.low, other.low + EXCEPTIONS))
    typical = min(other.reach, max([replies[-1], *other.landmarks]) + 7)

    def against(reply: int) -> Expression:
        return limit_of(payoff.replaced({other.name: expression_for(reply)}), axis, first, step, {})

    def fits(limit: Expression, reply: int) -> bool:
        paid = board.gain(side, distant(axis, first, step), reply) * (1 - 2 * side)
        try:
            return bool(abs(evaluate(limit, {other.name: reply}) - paid) < CLOSE)
        except GameError:
            return False

    limit = limit_of(payoff, axis, first, step, {other.name: typical})
    for reply in reversed(replies):
        if not fits(limit, reply):
            case = parse_expression(f"{other.name} == {reply}")
            limit = Expression("conditional", (), (against(reply), case, limit))
    return limit


def distant(axis: Axis, first: int, step: int) -> int:
    """Return the last of first, first + step, ... that is not past the horizon, where the search stops looking."""
    return axis.horizon - (axis.horizon - first) % step


def limit_of(formula: Expression, axis: Axis, first: int, step: int, values: dict[str, int]) -> Expression:
    """Return the limit of a formula along a progression. Its cases are decided with `values` for its other names."""
    settled = eventual(formula, axis.name, first, values | {axis.name: distant(axis, first, step)})
    return algebraic_limit(settled, axis.name) if settled.names() else folded(settled)


def number_at_infinity(limit: Expression, axis: Axis, tail: Tail) -> Rational | None:
    """Return the limit of one player's limit, as the other player goes along a tail. It is None if none is found."""
    try:
        number = evaluate(limit_of(limit, axis, tail.first, tail.step, {}), {})
    except (NoLimit, GameError):
        return None
    return number if is_rational(number) else None


def eventual(formula: Expression, name: str, first: int, far: dict[str, int]) -> Expression:
    """Return the formula as it is from some point on, where `name` is in the residue class of `first`.

    The result has `name` only in sums, products and powers. `far` gives all the names values that lie past that point.
    """

    def settled(part: Expression) -> Expression:
        return eventual(part, name, first, far)

    def frozen(part: Expression) -> Expression:
        return folded(part.replaced({name: expression_for(first)}))

    if name not in formula.names() or formula.kind == "name":
        return formula
    if formula.kind == "conditional" and not (condition := settled(formula.operands[1])).names() - {name}:
        return settled(formula.operands[0 if evaluate(condition, far) else 2])
    kind, detail, parts = node = formula._replace(operands=tuple(map(settled, formula.operands)))
    if name not in node.names():
        return folded(node)
    if periodic := repeating(node):
        fixed = frozen(periodic[0])
        if kind == "call":
            return Expression("sum", ("-",), (parts[0], fixed))
        if kind == "power":
            size = abs(evaluate(parts[0], {}))
            growth = Expression(kind, detail, (expression_for(size), parts[1]))
            return fixed if size == 1 else Expression("product", ("*",), (fixed, growth))
        end = len(periodic[0].detail)
        return Expression(kind, detail[end:], (fixed, *parts[end + 1 :])) if detail[end:] else fixed
    if kind == "comparison" or detail == ("sign",):
        return expression_for(evaluate(node, far))
    if detail == ("abs",):
        return Expression("signed", ("-" if evaluate(parts[0], far) < 0 else "+",), parts)
    if detail in (("min",), ("max",)):
        return (min if detail == ("min",) else max)(parts, key=lambda part: evaluate(part, far))
    return node


def folded(formula: Expression) -> Expression:
    """Return a formula as its value if it has no names."""
    return formula if formula.names() else expression_for(evaluate(formula, {}))


def algebraic_limit(formula: Expression, name: str) -> Expression:
    """Return the limit of sums, products and powers. Any other part that is free of `name` is carried along unread."""
    import sympy

    variable, labels = sympy.Symbol("t", positive=True), (f"c{k}" for k in count())
    carried: dict[Expression, Expr] = {}

    def converted(node: Expression) -> Expr:
        kind, detail, parts = node
        if not node.names():
            return sympy.Rational(evaluate(node, {}))
        if node == Expression("name", name):
            return variable
        if kind == "group" or kind == "signed":
            return -converted(parts[0]) if detail == ("-",) else converted(parts[0])
        if kind in ("sum", "product", "juxtaposed") and "%" not in detail:
            steps = zip(detail or "*" * len(parts), map(converted, parts[1:]), strict=False)
            return reduce(
                lambda a, b: a / b[1] if b[0] == "/" else ARITHMETIC[b[0]](a, b[1]), steps, converted(parts[0])
            )
        if kind == "power" and not (parts[0].names() and parts[1].names()):
            return converted(parts[0]) ** converted(parts[1])
        if name not in node.names():
            return carried.setdefault(node, sympy.Symbol(next(labels), positive=True))
        if kind == "conditional" and name not in parts[1].names():
            truth = converted(Expression("comparison", ("!=",), (parts[1], expression_for(0))))
            return truth * converted(parts[0]) + (1 - truth) * converted(parts[2])
        raise NoLimit

    try:
        limit = sympy.limit(converted(formula), variable, sympy.oo)
    except (NotImplementedError, ValueError, TypeError, RecursionError, sympy.PoleError):
        raise NoLimit from None
    if limit.has(sympy.oo, -sympy.oo, sympy.zoo, sympy.nan, sympy.Limit, sympy.AccumBounds, sympy.Function):
        raise NoLimit
    restored = parse_expression(exact_text(limit)).replaced({each.name: node for node, each in carried.items()})
    return parse_expression(formula_text(restored))
