"""Reads conditions on parameters, such as `0 <= a <= b`, into single comparisons of exact numbers."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from exactgames.errors import GameError, located, quoted
from exactgames.exact.formulas import Exact, exact_text, normal, symbols_in
from exactgames.exact.indices import ANY_INDEX, instances
from exactgames.exact.inputs import to_exact
from exactgames.exact.signs import sign

if TYPE_CHECKING:
    from exactgames.exact.expressions import Expression

SIGNS = {">": {1}, ">=": {0, 1}, "=": {0}, "!=": {-1, 1}}  # the signs of left - right that each relation allows
MIRRORED = {"<": ">", "<=": ">="}
# The comma of d[1, 2] or of max(1, 2) separates nothing.
SEPARATOR = re.compile(r"[;&]|\band\b|,(?![^\[\]]{0,100}\]|[^()<>=]{0,100}\))")
EXAMPLE = 'Write comparisons such as "0 <= t < 1, b > 0".'
NO_PARITY = (
    "it needs a remainder or a whole part of {0}, and only comparisons of sums, products and roots can be assumed. "
    "Give {0} a value, or for even numbers write 2 {0} in the game in the place of {0}."
)
NO_CASES = (
    "it has cases that depend on {0}, and only comparisons of sums, products and roots can be assumed. "
    "Write it without them, as -1 < t < 1 says abs(t) < 1."
)


class Condition(NamedTuple):
    """The comparison `left relation right`, where the relation is a key of `SIGNS`."""

    left: Exact
    relation: str
    right: Exact

    @property
    def difference(self) -> Exact:
        """The left side minus the right side."""
        return normal(self.left - self.right)

    def __str__(self) -> str:
        return f"{exact_text(self.left)} {self.relation} {exact_text(self.right)}"


def condition(left: Exact, relation: str, right: Exact) -> Condition:
    """Return a comparison as a `Condition`, with its sides swapped if the relation is < or <=."""
    if relation in MIRRORED:
        return Condition(right, MIRRORED[relation], left)
    return Condition(left, "=" if relation == "==" else relation, right)


def read_conditions(
    given: object, values: Mapping[str, Exact] | None = None, symbols: Collection[str] = ()
) -> tuple[Condition, ...]:
    """Return the distinct conditions in text, SymPy relations, `Condition`s or a list of those.

    Names in `values` are replaced by their values. A condition that has no parameter left is dropped if it holds, and
    raises `GameError` if it does not. One such as `d[i] > 0` is repeated for each such name in `symbols` or `values`.

    >>> list(map(str, read_conditions("0 <= a < b and c != 1", {"c": 2})))
    ['a >= 0', 'b > a']
    """
    kept = []
    for source, each in split(given, values or {}, symbols):
        if symbols_in([each.difference]):
            kept.append(each)
        elif sign(each.difference) not in SIGNS[each.relation]:
            raise GameError(f"The assumption {quoted(source, 80)} does not hold. Change it, or the parameters' values.")
    return tuple(dict.fromkeys(kept))


def split(given: Any, values: Mapping[str, Exact], symbols: Collection[str]) -> Iterable[tuple[str, Condition]]:
    """Yield each single comparison in the input, after the text that it came from."""
    if isinstance(given, str):
        for text in SEPARATOR.split(given):
            with located(f"The assumption {quoted(text.strip(), 80)}"):
                for instance in for_each_index(text, values, symbols):
                    yield from ((text.strip(), each) for each in parse_chain(instance, values))
    elif isinstance(given, Condition):
        yield str(given), Condition(to_exact(given.left, values), given.relation, to_exact(given.right, values))
    elif getattr(given, "is_Relational", False):
        yield str(given), condition(to_exact(given.lhs, values), given.rel_op, to_exact(given.rhs, values))
    elif isinstance(given, list | tuple) or type(given).__name__ == "And":
        for part in getattr(given, "args", given):
            yield from split(part, values, symbols)
    elif given is not None:
        raise GameError(f"An assumption cannot be of type {type(given).__name__}. {EXAMPLE}")


def for_each_index(text: str, values: Mapping[str, Exact], symbols: Collection[str]) -> list[str]:
    """Return a condition once for each symbol that an index such as that of d[i] leaves open."""
    if not (found := ANY_INDEX.search(text)):
        return [text]
    if not (texts := list(instances(text, {*symbols, *values}, values))):
        raise GameError(
            f"the game has no symbol that {quoted(found[0])} stands for. "
            "If their number depends on a size, set that size, or put the assumption on an `assume` line of the rules."
        )
    return texts


def parse_chain(text: str, values: Mapping[str, Exact]) -> list[Condition]:
    """Return one condition for each link of a chain of comparisons such as `0 <= a < b`."""
    from exactgames.exact.expressions import parse_expression

    if not text.strip() or re.search(r"\bor\b|\|", text):
        raise GameError(f"it must be one or more comparisons that all hold. {EXAMPLE}")
    expression = parse_expression(text)
    while expression.kind == "group":
        (expression,) = expression.operands
    if expression.kind != "comparison":
        raise GameError(f"it compares nothing. {EXAMPLE}")
    sides = pairwise(sides_of(expression, values))
    return [condition(left, relation, right) for relation, (left, right) in zip(expression.detail, sides, strict=True)]


def sides_of(comparison: "Expression", values: Mapping[str, Exact]) -> Iterator[Exact]:
    """Return the value of each side of a comparison. Refuse what no inequality between formulas can state."""
    from exactgames.exact.evaluation import evaluate

    def sign_of(number: Exact) -> int:
        for name in symbols_in([number]):
            raise GameError(NO_CASES.format(name))
        return sign(number)

    for node in comparison.nodes():
        is_call = node.kind == "call" and node.detail[0] in ("floor", "ceil")
        if is_call or (node.kind == "product" and "%" in node.detail):
            parts = node.operands if is_call else node.operands[: node.detail.index("%") + 2]
            for name in symbols_in(evaluate(part, values, sign_of) for part in parts):
                raise GameError(NO_PARITY.format(name))
    return (evaluate(side, values, sign_of) for side in comparison.operands)
