"""The formulas of an answer about a real pick, in a plain form that is easy to bound, differentiate and show.

A term is an `Expression` of one of these kinds:

| Kind | Detail | Operands |
|---|---|---|
| "number" | A rational or an `Algebraic` | |
| "decimal" | A `Number` that may have been rounded | |
| "constant" | "e" or "pi" | |
| "pick" | | |
| "sum", "product" | | Any number |
| "power" | A rational exponent | The base |
| "log", "exp" | | The argument |
| "integral" | | A function of the pick, and two ends |
"""

from collections.abc import Mapping
from fractions import Fraction
from math import prod

import sympy

from exactgames import limits
from exactgames.aliases import Expr, Scalar
from exactgames.answers.grammar.parser import TOO_DEEP, Chart
from exactgames.answers.grammar.tokens import tokens_of
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.answers.numbers import (
    MOST_POWER,
    TOO_HIGH,
    TOO_MANY_ROOTS,
    Amount,
    Number,
    number_in,
    root_degree,
    value_of,
)
from exactgames.errors import GameError, quoted
from exactgames.exact.digits import length
from exactgames.exact.expressions import Expression
from exactgames.exact.formulas import Exact, exact_text, is_rational
from exactgames.exact.radicals import from_radicals, to_sympy
from exactgames.exact.signs import sign

Term = Expression
MOST_DEGREE = 64  # of all the roots in one formula together
PICK = Term("pick", None)
CONSTANTS = {name: Term("constant", name) for name in ("e", "pi")}
UNKNOWN = "Only + - * /, powers, roots, ln and exp are understood here. Write it with those."


def constant(value: Scalar) -> Term:
    return Term("number", value)


ZERO, ONE = constant(0), constant(1)


def typed(number: Number) -> Term:
    """Return the term for a rational number, which may have been rounded."""
    return Term("decimal", number) if number.places else constant(number.value)


def plus(*terms: Term) -> Term:
    kept = tuple(each for each in terms if each != ZERO)
    return Term("sum", None, kept) if len(kept) > 1 else next(iter(kept), ZERO)


def times(*factors: Term) -> Term:
    kept = tuple(each for each in factors if each != ONE)
    return ZERO if ZERO in kept else Term("product", None, kept) if len(kept) > 1 else next(iter(kept), ONE)


def minus(first: Term, *others: Term) -> Term:
    return plus(first, times(constant(-1), plus(*others)))


def raised(base: Term, exponent: Fraction | int) -> Term:
    return base if exponent == 1 else Term("power", Fraction(exponent), (base,))


def over(above: Term, below: Term) -> Term:
    return Term("product", None, (above, raised(below, -1)))


def integral(function: Term, start: Term, stop: Term) -> Term:
    return Term("integral", None, (function, start, stop))


def has_pick(term: Term) -> bool:
    return term == PICK or (term.kind != "integral" and any(map(has_pick, term.operands)))


def swapped(term: Term, replacements: Mapping[Term, Term]) -> Term:
    """Return a term with others in the place of some of its leaves."""
    if not term.operands:
        return replacements.get(term, term)
    return term._replace(operands=tuple(swapped(each, replacements) for each in term.operands))


def derivative(term: Term) -> Term:
    """Return the derivative in the pick."""
    kind, detail, parts = term
    if not has_pick(term) or kind == "pick":
        return ONE if kind == "pick" else ZERO
    if kind == "sum":
        return plus(*map(derivative, parts))
    if kind == "product":
        return plus(*(times(*parts[:k], derivative(each), *parts[k + 1 :]) for k, each in enumerate(parts)))
    if kind == "power":
        return times(constant(detail), raised(parts[0], detail - 1), derivative(parts[0]))
    return times(term if kind == "exp" else raised(parts[0], -1), derivative(parts[0]))


def digits_in(term: Term) -> int:
    """Return about how many digits a term would have if it were multiplied out."""
    value = term.detail.value if term.kind == "decimal" else term.detail
    if not term.operands:
        return length(value) if is_rational(value) else 1
    return sum(map(digits_in, term.operands)) * (abs(int(value.numerator)) if term.kind == "power" else 1)


def checked(term: Term) -> Term:
    """Return a term, unless it is so large that it could stall the grading of a class."""
    for size, _ in enumerate(term.nodes()):
        limits.require_at_most(limits.TERMS, size, "terms in a formula", "Simplify it.")

    def height(node: Term) -> int:
        own = abs(node.detail.numerator) * node.detail.denominator if node.kind == "power" else 1
        return max(own, 1) * max(map(height, node.operands), default=1)

    if height(term) > MOST_POWER:
        raise GameError(TOO_HIGH)
    limits.require_at_most(limits.DISTRIBUTION_DIGITS, digits_in(term), "digits in a formula", "Use shorter numbers.")
    return term


def from_sympy(formula: Exact | Expr, letters: Mapping[str, Term]) -> Term:
    """Return the term for a number or a SymPy expression, in which `letters` have the given meanings."""
    if not hasattr(formula, "free_symbols") or formula.is_Float or formula.is_Rational:
        number = number_in(float(formula) if getattr(formula, "is_Float", False) else formula)
        return typed(number) if is_rational(number.value) else from_sympy(number.value, letters)
    if isinstance(formula, sympy.CRootOf):
        return constant(from_radicals(formula))
    if formula.is_Symbol or formula in (sympy.E, sympy.pi):
        return named(formula.name, letters) if formula.is_Symbol else CONSTANTS[str(formula).lower()]
    if formula.is_Pow and formula.exp.is_Rational:
        return raised(from_sympy(formula.base, letters), Fraction(formula.exp.p, formula.exp.q))
    kind = {"Add": "sum", "Mul": "product", "log": "log", "exp": "exp"}.get(type(formula).__name__)
    if kind is None:
        raise GameError(UNKNOWN)
    return Term(kind, None, tuple(from_sympy(each, letters) for each in formula.args))


def named(name: str, letters: Mapping[str, Term]) -> Term:
    if (found := letters.get(name) or CONSTANTS.get(name)) is None:
        raise GameError(f"It does not say what {quoted(name)} is. Write its value instead.")
    return found


def degree_of(root: Expression) -> int:
    """Return a bound on the degree that a node adds to the number in which it stands."""
    if root.kind == "number" and not is_rational(root.detail):
        return int(prod(each.poly.degree() for each in root.detail.atoms(sympy.CRootOf)))
    return root_degree(root)


def require_few_roots(chart: Chart) -> None:
    """Refuse an answer with a formula that has so many roots that comparing it exactly could take minutes."""
    place = 0
    while place < chart.size:
        sums = chart.parse("SUM", place)
        amount, place, _ = max(sums, key=lambda each: each[1], default=(None, place + 1, 0))
        degrees = [degree_of(node) for node in set(amount.formula.nodes())] if amount else [1]
        if prod(degrees) > max(MOST_DEGREE, *degrees):
            raise GameError(TOO_MANY_ROOTS.format(f"{MOST_DEGREE} for the product of their orders"))


class Translator:
    """Makes terms of the amounts of one answer. `letters` holds the meanings of the letters that are known.

    The grammar keeps the precision only of a number that stands alone, so that of a number in a formula is looked up
    among the `decimals` of the text. Those that are never found stay in `lost`, as 0.38 does in 0.38/3.
    """

    def __init__(self, text: str, words: Vocabulary) -> None:
        limits.require_at_most(limits.DISTRIBUTION_LENGTH, len(text), "characters in the answer", "Shorten it.")
        chart = Chart(tokens_of(text), words)
        try:
            require_few_roots(chart)
        except RecursionError:
            raise GameError(TOO_DEEP) from None
        parses = [parse for k in range(chart.size) for parse in chart.parse("NUMERAL", k)]
        # The "2,0" of [-2,0] is no decimal.
        found = [each for each, _, cost in parses if each.places and not (cost and type(each.formula.detail) is int)]
        numbers = [Number(each.formula.detail, each.places, each.written) for each in found]
        self.decimals = {each.value: each for each in sorted(numbers, key=lambda each: -each.places)}
        self.long = {
            token.text for token in chart.tokens if len(token.text.partition(".")[2]) > 1 and token.kind == "number"
        }
        self.letters, self.used = dict[str, Term](), set[str]()

    def of(self, amount: Amount) -> Term:
        formula, places, written = amount
        if places and formula.kind == "number":
            return typed(Number(formula.detail, places, written))
        return checked(self.term(formula))

    def term(self, formula: Expression) -> Term:
        kind, detail, operands = formula
        if kind == "number":
            if is_rational(detail) and (found := self.decimals.get(abs(detail))):
                return times(constant(-1 if detail < 0 else 1), typed(found))
            return from_sympy(detail, {})
        if kind == "name":
            self.used.add(detail)
            return named(detail, self.letters)
        if kind == "applied":
            return Term(operands[0].detail, None, (self.term(operands[1]),))
        if kind == "power":
            base, exponent = self.term(operands[0]), operands[1]
            if base == CONSTANTS["e"]:
                return Term("exp", None, (self.term(exponent),))
            if exponent.names() or not is_rational(value := value_of(exponent, sign, {})):
                raise GameError("An exponent must be a rational number.")
            return raised(base, value)
        parts = [self.term(each) for each in operands]
        if kind == "call" and detail == ("sqrt",):
            return raised(parts[0], Fraction(1, 2))
        if kind in ("group", "signed"):
            return minus(ZERO, *parts) if detail == ("-",) else parts[0]
        if kind == "sum":
            return plus(
                parts[0], *(minus(ZERO, x) if mark == "-" else x for mark, x in zip(detail, parts[1:], strict=True))
            )
        if kind in ("product", "juxtaposed", "spaced"):
            return over(*parts) if detail == ("/",) else Term("product", None, tuple(parts))
        raise GameError(UNKNOWN)


def in_sympy(term: Term, pick: str) -> Expr:
    """Return a term without integrals as SymPy has it. A decimal is a symbol, so that it is shown as it was typed."""
    kind, detail, operands = term
    parts = [in_sympy(each, pick) for each in operands]
    match kind:
        case "number":
            return sympy.Rational(detail.numerator, detail.denominator) if is_rational(detail) else to_sympy(detail)
        case "decimal" | "constant" | "pick":
            return sympy.Symbol(str(detail or pick))
        case "power":
            return sympy.Pow(parts[0], sympy.Rational(detail.numerator, detail.denominator))
    return {"sum": sympy.Add, "product": sympy.Mul, "log": sympy.log, "exp": sympy.exp}[kind](*parts)


def term_text(term: Term, pick: str = "") -> str:
    """Return a term without integrals as text for feedback."""
    return exact_text(in_sympy(term, pick)).replace("**", "^")
