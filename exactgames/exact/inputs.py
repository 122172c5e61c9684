"""Turns what a user gives, whether a number, text or a SymPy expression, into an exact number."""

from collections.abc import Mapping

from exactgames.aliases import Expr
from exactgames.errors import GameError, quoted
from exactgames.exact.formulas import Exact, normal, symbol
from exactgames.exact.reading import looks_numeric, to_rational


def to_exact(given: object, values: Mapping[str, Exact] | None = None, takes_roots: bool = False) -> Exact:
    """Return the exact value of a number, a SymPy expression, or the text of either.

    Names in `values` are replaced by their values, and other names become parameters. A `CRootOf` is refused
    unless the caller `takes_roots`.

    >>> to_exact("0.25"), to_exact("2 (t + 1)/3", {"t": 2}), to_exact("t/2")
    (Fraction(1, 4), 2, t/2)
    """
    if type(given) is int:
        return given
    if isinstance(given, str) and not looks_numeric(given):
        from exactgames.exact.evaluation import evaluate
        from exactgames.exact.expressions import parse_entry

        return evaluate(parse_entry(given), values or {})
    if hasattr(given, "free_symbols") and not getattr(given, "is_Number", False):
        return from_sympy(given, values or {}, takes_roots)
    return to_rational(given)


def from_sympy(expression: Expr, values: Mapping[str, Exact], takes_roots: bool = False) -> Exact:
    """Rebuild a SymPy expression from plain symbols and exact numbers, refusing whatever the grammar would refuse."""
    from exactgames.exact.evaluation import power

    if getattr(expression, "is_Symbol", False):
        return values[expression.name] if expression.name in values else symbol(expression.name)
    if getattr(expression, "is_Number", False):
        return to_rational(expression)
    kind = type(expression).__name__
    if kind == "ComplexRootOf" and takes_roots:
        return expression
    if kind not in ("Add", "Mul", "Pow"):
        raise GameError(
            f"{quoted(str(expression))} is not built from numbers, parameters and roots by + - * / and powers. "
            "Put a parameter in its place."
        )
    result, *others = (from_sympy(part, values, takes_roots) for part in expression.args)
    if kind == "Pow":
        return power(result, *others)
    for other in others:
        result = normal(result + other if kind == "Add" else result * other)
    return result
