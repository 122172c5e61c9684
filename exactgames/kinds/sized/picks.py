"""Reads and prints a pick from a range of whole numbers, and tidies the formulas in which picks stand."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from exactgames.errors import GameError, located, quoted
from exactgames.exact.evaluation import evaluate, require_arguments
from exactgames.exact.expressions import Expression, parse_expression
from exactgames.exact.formulas import Exact, exact_text, normal, symbol, symbols_in
from exactgames.exact.writing import expression_for, formula_text
from exactgames.report import Line, Math, line
from exactgames.report.expressions import expression_math
from exactgames.report.numbers import exact

INFINITY = re.compile(r"\s*\+?(?:inf|infinity|oo|∞)\s*", re.IGNORECASE)


class Pick(NamedTuple):
    """A player's choice of a whole number `name` from `low` to `high`, both included. None stands for no upper end."""

    name: str
    low: Expression
    high: Expression | None

    @property
    def ends(self) -> tuple[Expression, ...]:
        """The ends that the range has."""
        return (self.low,) if self.high is None else (self.low, self.high)

    def replaced(self, formulas: Mapping[str, Expression]) -> "Pick":
        """Return the pick with formulas in the place of some names in its ends."""
        return Pick(self.name, self.low.replaced(formulas), self.high and self.high.replaced(formulas))


def parse_ends(text: str) -> tuple[Expression, Expression | None]:
    """Return the two ends of a range such as 1..n or 1..inf. The second is None if the range has no end."""
    ends = re.split(r"\.\.+", text)
    if len(ends) != 2 or not all(end.strip() for end in ends) or re.search(r",\s*\.\.|\.\.\s*,", text):
        raise GameError(f"the range {quoted(text.strip())} needs just two ends, as in 1..13, 1..n or 1..inf.")
    if INFINITY.fullmatch(ends[0].strip().lstrip("-−")):
        raise GameError(f"the range {quoted(text.strip())} has no first number. Start it at one, as in 1..inf.")
    return parse_expression(ends[0]), None if INFINITY.fullmatch(ends[1]) else parse_expression(ends[1])


def plainest(expression: Expression) -> Expression:
    """Return the tree that a formula has once it is written out and read again, so that equal texts compare equal."""
    for node in expression.nodes():
        if node.kind == "call":
            require_arguments(node.detail[0], len(node.operands))
    return parse_expression(formula_text(expression))


def payoff_formula(given: object, example: str) -> Expression:
    """Return the plainest tree of a payoff that is given as text or as a tree."""
    if not isinstance(given, str | Expression):
        raise GameError(f"The payoff is a {type(given).__name__}. Give it as text, such as '{example}'.")
    with located("The payoff"):
        return plainest(parse_expression(given) if isinstance(given, str) else given)


def require_two_names(names: Sequence[str], example: str) -> None:
    """Refuse two picks unless each has a name of its own that a formula can use."""
    if names[0] == names[1] or any(parse_expression(name) != Expression("name", name) for name in names):
        raise GameError(f"The picks need two different names, such as {example}.")


def parameter_formulas(values: Mapping[str, Exact], picks: Sequence[str]) -> dict[str, Expression]:
    """Return the values of some parameters as trees. Refuse a value that mentions one of the `picks`."""
    for name in set(symbols_in(values.values())) & set(picks):
        raise GameError(f"{quoted(name)} names a pick, so it cannot be a parameter too. Choose another name.")
    return {name: expression_for(value) for name, value in values.items()}


def plainest_end(end: Expression) -> Expression:
    """Return an end of a range as `plainest` does, or as its value if it has no names."""
    if end.names():
        return plainest(end)
    if type(value := evaluate(end, {})) is not int:
        raise GameError(f"A range cannot end at {quoted(exact_text(value))}. Give it whole numbers, as in 1..13.")
    return expression_for(value)


def among(pick: Pick) -> Math:
    """Return a pick as a member of its set, such as i ∈ {1, ..., n}."""
    name, low = exact(symbol(pick.name)), expression_math(pick.low)
    if pick.high:
        last = expression_math(pick.high)
        text, latex = f"..., {last.text}", rf"\dots, {last.latex}"
    else:
        second = exact(normal(evaluate(pick.low, {}) + 1))
        text, latex = f"{second.text}, ...", rf"{second.latex}, \dots"
    return Math(f"{name.text} in {{{low.text}, {text}}}", rf"{name.latex} \in \{{{low.latex}, {latex}\}}")


def picking(pick: Pick) -> Line:
    """Return the words for a pick, such as "picks i from 1..n"."""
    name, low = expression_math(Expression("name", pick.name)), expression_math(pick.low)
    if pick.high is None:
        return line("picks ", name, " from ", Math(f"{low.text}..inf", rf"{low.latex}, \dots"), ", without end")
    high = expression_math(pick.high)
    return line("picks ", name, " from ", Math(f"{low.text}..{high.text}", rf"{low.latex}, \dots, {high.latex}"))
