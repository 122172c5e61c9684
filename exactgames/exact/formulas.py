"""Exact numbers that may hold roots or parameters. Those are SymPy expressions; rational ones never load SymPy."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from exactgames.errors import GameError, quoted
from exactgames.exact.digits import integer_text, rational_text
from exactgames.exact.rationals import signum
from exactgames.exact.reading import looks_numeric, simplified, to_rational

Exact: TypeAlias = Any  # an int, a Fraction, or a SymPy expression that is not rational


def is_rational(number: Exact) -> bool:
    return type(number) is int or type(number) is Fraction


def normal(number: Any) -> Exact:
    """The result of some arithmetic in its plainest type."""
    if is_rational(number):
        return simplified(number)
    return simplified(Fraction(number.p, number.q)) if number.is_Rational else number


def symbol(name: str) -> Exact:
    import sympy

    return sympy.Symbol(name)


def to_exact(given: object, values: Mapping[str, Exact] | None = None) -> Exact:
    """The exact value of a number, a SymPy expression, or the text of either, with `values` for some names."""
    if type(given) is int:
        return given
    if isinstance(given, str) and not looks_numeric(given):
        from exactgames.exact.evaluation import evaluate
        from exactgames.exact.expressions import parse_expression

        return evaluate(parse_expression(given), values or {})
    if hasattr(given, "free_symbols") and not getattr(given, "is_Number", False):
        return from_sympy(given, values or {})
    return to_rational(given)


def from_sympy(expression: Any, values: Mapping[str, Exact]) -> Exact:
    """The expression rebuilt in plain symbols and exact numbers, refusing whatever the grammar would."""
    from exactgames.exact.evaluation import power

    if getattr(expression, "is_Symbol", False):
        return values[expression.name] if expression.name in values else symbol(expression.name)
    if getattr(expression, "is_Number", False):
        return to_rational(expression)
    kind = type(expression).__name__
    if kind not in ("Add", "Mul", "Pow"):
        raise GameError(
            f"{quoted(str(expression))} is not built from numbers, parameters and roots by + - * / and powers. "
            "Put a parameter in its place."
        )
    result, *others = (from_sympy(part, values) for part in expression.args)
    if kind == "Pow":
        return power(result, *others)
    for other in others:
        result = normal(result + other if kind == "Add" else result * other)
    return result


def symbols_in(numbers: Iterable[Exact]) -> tuple[str, ...]:
    """The names of the parameters, in alphabetical order."""
    return tuple(sorted({name.name for number in numbers if not is_rational(number) for name in number.free_symbols}))


def sign(number: Exact) -> int:
    """-1, 0 or 1, for a number without parameters."""
    if is_rational(number):
        return signum(number)
    if names := symbols_in([number]):
        raise GameError(
            f"the sign of {quoted(exact_text(number))} depends on {', '.join(names)}. Give {names[0]} a value."
        )
    from exactgames.exact.radicals import from_radicals

    return signum(from_radicals(number))


def is_zero(number: Exact) -> bool:
    """Whether a number is 0 whatever its parameters are."""
    return bool(number.together().as_numer_denom()[0].expand() == 0) if symbols_in([number]) else sign(number) == 0


def positive_first(total: Any, order: object = None) -> list[Any]:
    """The terms of a sum in SymPy's order, but led by a positive one: d - c, and not -c + d."""
    terms: list[Any] = total.as_ordered_terms()
    terms.insert(0, terms.pop(next((k for k, term in enumerate(terms) if not term.could_extract_minus_sign()), 0)))
    return terms


def exact_text(number: Exact) -> str:
    """A number in SymPy's syntax, at any length."""
    if is_rational(number):
        return rational_text(number)
    from sympy.printing.str import StrPrinter

    printer = StrPrinter()
    printer._print_Integer = lambda integer: integer_text(integer.p)
    printer._print_Rational = lambda rational: rational_text(Fraction(rational.p, rational.q))
    printer._as_ordered_terms = positive_first
    return str(printer.doprint(number))
