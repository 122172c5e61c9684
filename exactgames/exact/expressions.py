"""Parses arithmetic as authors write it, such as `2 (t + 1)/3`, into a syntax tree.

Lark builds an LALR(1) parser from the grammar in expression.lark. No text is ever run as Python. Text with two
plausible readings, such as `1/2t`, is refused.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple, cast

from lark import Lark, Token, Transformer, UnexpectedInput

from exactgames import limits
from exactgames.errors import GameError, quoted
from exactgames.exact.indices import indexed_name
from exactgames.exact.reading import GREEK_NAMES, parse_rational, plain_spelling

FUNCTIONS = "The functions are sign, abs, min, max, sqrt, floor, ceil, binomial and factorial"
UNCLEAR_DIVISOR = "it is unclear where a divisor ends. Add brackets, as in 1/(2t) or (1/2) t."
UNCLEAR_MODULUS = "it is unclear where the number after % ends. Add brackets, as in i % (2n) or (i % 2) n."
KEYWORDS = "if", "else", "and", "or", "not"
LOGIC = "conditional", "disjunction", "conjunction", "denial"
OTHER_FUNCTIONS = re.compile(r"(?:a|arc)?(?:sin|cos|tan)h?|exp|log|ln|floor|ceil|sqrt|sign|sgn|abs|min|max")
NOT_NUMBERS = re.compile(r"nan|inf|infinity|oo|zoo|null|none|true|false", re.IGNORECASE)
# A number may follow a bracket or a name as a factor if it is the base of a power such as 2^i.
LATER_BASE = re.compile(r"(?<=(?:\)|[^\W\d]) )([0-9]+)(?=(?:\^|\*\*)[-(]*[^\W\d])")
SPELLINGS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "·": "*", "÷": "/", "²": "^2 ", "³": "^3 "})


class Expression(NamedTuple):
    """A node of the syntax tree.

    `kind` names a rule of the grammar, such as "sum" or "call". `detail` is the value of a number or the text of a
    name. For every other kind it is a tuple of the operators that stand with the `operands`, or of the name of the
    function or the indexed symbol. The operands of a "conditional" are in the order of `a if condition else b`.
    """

    kind: str
    detail: Any
    operands: tuple["Expression", ...] = ()

    def names(self) -> set[str]:
        """Return the names that occur in the expression, other than those of functions."""
        return {self.detail} if self.kind == "name" else set().union(*(part.names() for part in self.operands))

    def nodes(self) -> Iterator["Expression"]:
        """Yield this node and every node below it."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.operands

    def stems(self) -> set[str]:
        """Return the names of the symbols whose index is a formula, as d is in d[i]. With a number, d[1] is a name."""
        return {node.detail[0] for node in self.nodes() if node.kind == "indexed"}

    def replaced(self, formulas: Mapping[str, "Expression"]) -> "Expression":
        """Return the expression with formulas in the place of some names, all at once."""
        if self.kind == "name":
            return formulas.get(self.detail, self)
        return self._replace(operands=tuple(part.replaced(formulas) for part in self.operands))


class Builder(Transformer[Token, Expression]):
    """A transformer that makes an `Expression` of each rule of the grammar, as the parser meets it."""

    def __default__(self, kind: str, children: list[Token | Expression], meta: object) -> object:
        if kind.startswith("_"):
            return super().__default__(kind, children, meta)  # type: ignore[no-untyped-call]
        operators = tuple(str(child) for child in children if isinstance(child, Token))
        return Expression(str(kind), operators, tuple(child for child in children if isinstance(child, Expression)))

    def product(self, children: list[Any]) -> Expression:
        """Build a product, reading "1/2 t" as t/2.

        Any other factors side by side after a slash are refused, since they could be inside the divisor or outside it.
        """
        operators, operands = list[str](), [children[0]]
        for operator, operand in zip(children[1::2], children[2::2], strict=True):
            if operator == "%" and unsigned(operand).kind == "juxtaposed":
                raise GameError(UNCLEAR_MODULUS)
            if operator == "/" and unsigned(operand).kind == "juxtaposed":
                divisor, *factors = operand.operands
                if divisor.kind != "number" or unsigned(operands[-1]).kind != "number":
                    raise GameError(UNCLEAR_DIVISOR)
                operators += "/" + "*" * len(factors)
                operands += operand.operands
            else:
                operators.append(str(operator))
                operands.append(operand)
        return Expression("product", tuple(operators), tuple(operands))

    def factorial(self, children: list[Expression]) -> Expression:
        return Expression("call", ("factorial", "!"), tuple(children))

    def indexed(self, children: list[Any]) -> Expression:
        """Build an indexed symbol. If its indices are plain numbers, it is a name like any other."""
        stem, indices = self.name(children[:1]).detail, tuple(children[1:])
        if all(index.kind == "number" for index in indices):
            return Expression("name", indexed_name(stem, [index.detail for index in indices]))
        return Expression("indexed", (stem,), indices)

    def number(self, children: list[Token]) -> Expression:
        return Expression("number", parse_rational(children[0]))

    def name(self, children: list[Token]) -> Expression:
        """Build a parameter's node, refusing words such as `log`, `if` or `nan` that must mean something else."""
        name = str(children[0])
        if OTHER_FUNCTIONS.fullmatch(name):
            raise GameError(f"{quoted(name)} cannot be used here. {FUNCTIONS}, each followed by brackets.")
        if name in KEYWORDS:
            raise GameError(
                f"{quoted(name)} cannot be used here. Write it as in 1 if x > 1 and y > 1 else -1, or 2 (not x == y)."
            )
        if not name.isidentifier() or re.fullmatch(r"sqrt\w+", name):
            raise GameError(
                f"{quoted(name)} cannot name a parameter. Write numbers and powers plainly, as in sqrt(2) t^4."
            )
        if NOT_NUMBERS.fullmatch(name) or name == "NA":
            raise GameError(f"{quoted(name)} is neither a number nor a parameter. Write a finite number.")
        return Expression("name", name)


@contextmanager
def offering(functions: str) -> Iterator[None]:
    """Let the refusal of an unknown function offer these `functions`, for a kind of game that has only some."""
    try:
        yield
    except GameError as error:
        raise type(error)(str(error).replace(FUNCTIONS, functions)) from None


def unsigned(expression: Expression) -> Expression:
    """Return the expression without its leading plus and minus signs."""
    while expression.kind == "signed":
        (expression,) = expression.operands
    return expression


@cache
def parser() -> Lark:
    """Return the parser, which is built on first use."""
    return Lark.open("expression.lark", rel_to=__file__, parser="lalr", transformer=Builder())


def parse_expression(text: str) -> Expression:
    """Return the syntax tree of an expression, or raise a `GameError` that says what cannot be read.

    >>> sorted(parse_expression("2 sign(x - y) + 3ab").names())
    ['ab', 'x', 'y']
    """
    plain = plain_spelling(text, "({})").translate(SPELLINGS)
    plain = re.sub(r"√\s*([\d.]+|[^\W\d]\w*)", r" sqrt(\1)", plain).replace("√", " sqrt")
    if not plain.strip():
        raise GameError("it is empty. Write a number there, 0 if nothing is paid.")
    refuse_ambiguity(plain)
    plain = LATER_BASE.sub(r"(\1)", plain)
    try:
        expression = cast(Expression, parser().parse(plain))
    except UnexpectedInput as error:
        has_ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        where = "ends too soon" if has_ended else f"cannot be read from {quoted(plain[error.pos_in_stream :], 15)} on"
        is_conditional = len(re.findall(r"\bif\b", plain)) > len(re.findall(r"\belse\b", plain))
        example = "a conditional such as 1 if x > y else -1" if is_conditional else "arithmetic such as 2 (t + 1)/3"
        raise GameError(f"{quoted(text.strip())} {where}. Write {example}.") from None
    require_shallow(expression)
    return expression


def parse_entry(text: str) -> Expression:
    """Return the syntax tree of a lone number or formula, such as a cell of a table.

    There "1 or 2", "5 % more" and "3!" are more likely remarks than formulas, so they are read only inside brackets.
    """
    waiting = [expression := parse_expression(text)]
    while waiting:
        node = waiting.pop()
        if node.kind in LOGIC or (node.operands and {"%", "!"} & set(node.detail)):
            raise GameError(
                f"{quoted(text.strip())} could hold a remark. If it is all one formula, put it in brackets."
            )
        if node.kind not in ("group", "call"):
            waiting += node.operands
    return expression


def refuse_ambiguity(text: str) -> None:
    """Raise `GameError` for what looks like a call of an unknown function, or for a divisor as unclear as in 1/2t."""
    for name in re.findall(r"(?<![^\W\d])([^\W\d_]{2,})\(", text):
        is_known = OTHER_FUNCTIONS.fullmatch(name) or name in (*KEYWORDS, "binomial", "factorial")
        if not is_known and name.lower() not in GREEK_NAMES:
            raise GameError(
                f"{quoted(name)} is not a known function. {FUNCTIONS}. For a product, write {name[:20]}*(...)."
            )
    if re.search(r"[\w)]\s+mod\s+[\w(]", text):
        raise GameError("'mod' would be read as a parameter. Write a remainder with %, as in (i + j) % 2.")
    if re.search(r"/\s*[\d.]++(?![eE][-+]?\d)(?:[^\W\d]|\()", text):  # "1/2t" is ambiguous, though "1/2 t" is not
        raise GameError(UNCLEAR_DIVISOR)


def require_shallow(expression: Expression) -> None:
    """Raise `LimitError` if the tree is nested too deeply to be evaluated by recursion."""
    level, depth = [expression], 0
    while level := [operand for node in level for operand in node.operands]:
        depth += 1
        limits.require_at_most(limits.NESTING, depth, "levels in an expression", "Use fewer brackets.")
