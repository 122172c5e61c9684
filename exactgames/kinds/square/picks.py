"""Reads and prints a pick from an interval, and refuses a payoff that is not polynomial in pieces."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from exactgames import limits
from exactgames.errors import GameError, located, quoted
from exactgames.exact.evaluation import evaluate
from exactgames.exact.expressions import Expression, parse_expression
from exactgames.exact.formulas import exact_text, is_rational
from exactgames.exact.parameters import exact_values
from exactgames.exact.writing import expression_for, formula_text
from exactgames.kinds.sized.picks import INFINITY, plainest
from exactgames.report import Line, Math, line
from exactgames.report.expressions import expression_math

FUNCTIONS = "abs", "min", "max", "sign", "sgn"
OFFERED = "The functions of a pick from an interval are abs, min, max and sign"
POLYNOMIAL = "Write the payoff with + - * /, whole powers, abs, min, max, sign and comparisons."


class Interval(NamedTuple):
    """A player's choice of a real number `name` from `low` to `high`, both included."""

    name: str
    low: Expression
    high: Expression

    def replaced(self, formulas: Mapping[str, Expression]) -> "Interval":
        """Return the interval with formulas in the place of some names in its ends."""
        return Interval(self.name, self.low.replaced(formulas), self.high.replaced(formulas))


def parse_interval(text: str) -> tuple[Expression, Expression]:
    """Return the two ends of an interval such as [0, 1]."""
    inside = text.strip()[1:-1]
    ends = re.split(r"[,;](?![^(]*\))", inside) if ";" not in inside else inside.split(";")
    if not re.fullmatch(r"[\[(\]].*[\])\[]", text.strip()) or len(ends) != 2 or not all(map(str.strip, ends)):
        raise GameError(
            f"{quoted(text.strip())} is not an interval. Write its two ends, as in [0, 1], or whole numbers as 1..10."
        )
    if any(INFINITY.fullmatch(end.strip().lstrip("-−")) for end in ends):
        raise GameError(f"the interval {quoted(text.strip())} has no end. Give it two, as in [0, 100].")
    if text.strip() != f"[{inside}]":
        raise GameError(f"the interval {quoted(text.strip())} must hold both its ends. Write {quoted(f'[{inside}]')}.")
    return parse_expression(ends[0]), parse_expression(ends[1])


def worked_out(expression: Expression) -> Expression:
    """Return a formula without names as its value, which must be rational. Any other is left as it is."""
    if expression.names() or expression.stems():
        return expression
    if not is_rational(value := evaluate(expression, {})):
        raise GameError(f"{quoted(exact_text(value))} is not rational. Put a fraction in its place.")
    return expression_for(value)


def polynomial_form(expression: Expression, picks: set[str]) -> Expression:
    """Return a payoff with its constant roots, exponents and the like worked out. Refuse them in the `picks`."""
    kind, detail, operands = expression
    if not expression.names() | expression.stems():
        value = evaluate(expression, {})  # so that 1/0 is refused here
        if kind == "power" and is_rational(value) and abs(evaluate(operands[1], {})) > limits.DEGREE:
            return expression_for(value)
    if kind == "power" and not operands[1].names() & picks:
        exponent = worked_out(operands[1])
        if exponent.names() or type(evaluate(exponent, {})) is int:
            return expression._replace(operands=(polynomial_form(operands[0], picks), exponent))
    is_other_function = kind == "call" and detail[0] not in FUNCTIONS
    if kind in ("power", "indexed") or is_other_function or (kind == "product" and "%" in detail):
        if expression.names() & picks or expression.stems():
            raise GameError(f"{quoted(formula_text(expression))} is not polynomial in pieces. {POLYNOMIAL}")
        return worked_out(expression)
    return expression._replace(operands=tuple(polynomial_form(part, picks) for part in operands))


def interval_of(name: object, ends: object) -> Interval:
    """Return the pick that a name and an interval state. The interval is text, or a pair of numbers."""
    if not isinstance(name, str) or not isinstance(ends, str | tuple | list):
        raise GameError("Give each pick a name and an interval, as in {'x': '[0, 1]', 'y': (0, 1)}.")
    with located(f"The pick {quoted(name)}"):
        if isinstance(ends, str):
            return Interval(name, *parse_interval(ends))
        if len(ends) != 2:
            raise GameError("an interval has two ends. Give them as in (0, 1).")
        low, high = map(expression_for, exact_values({"low": ends[0], "high": ends[1]}).values())
    return Interval(name, low, high)


def checked_interval(pick: Interval) -> Interval:
    """Return a pick with its ends worked out. Refuse ends that are in the wrong order."""
    with located(f"The interval of {pick.name}"):
        low, high = (plainest(worked_out(end)) for end in (pick.low, pick.high))
        if not low.names() | high.names() and evaluate(low, {}) >= evaluate(high, {}):
            ends = quoted(f"[{formula_text(low)}, {formula_text(high)}]")
            raise GameError(f"{ends} is empty or a single point. Give it two different ends, the smaller first.")
    return Interval(pick.name, low, high)


def interval_math(low: Math, high: Math) -> Math:
    """Return a closed interval."""
    return Math(f"[{low.text}, {high.text}]", f"[{low.latex}, {high.latex}]")


def picking(pick: Interval) -> Line:
    """Return the words for a pick, such as "picks x from [0, 1]"."""
    ends = interval_math(expression_math(pick.low), expression_math(pick.high))
    return line("picks ", expression_math(Expression("name", pick.name)), " from ", ends)
