"""Polynomials in named variables. The algebra is FLINT's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise, starmap
from math import comb, gcd, lcm, prod
from typing import Any, TypeAlias, TypeVar

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly

from exactgames.exact.conversions import as_fmpq, as_rational

Polynomial: TypeAlias = fmpq_mpoly
Context: TypeAlias = fmpq_mpoly_ctx
T = TypeVar("T")


def context_of(names: Iterable[str]) -> Context:
    return fmpq_mpoly_ctx.get(tuple(names), "lex")


def variable(context: Context, name: str) -> Polynomial:
    return context.gen(context.variable_to_index(name))


def constant_of(polynomial: Polynomial) -> fmpq:
    return polynomial(*[fmpq(0)] * polynomial.context().nvars())


def value_at(polynomial: Polynomial, point: Mapping[str, fmpq]) -> fmpq:
    """With 0 for each variable that the point leaves out."""
    return polynomial(*(point.get(name, fmpq(0)) for name in polynomial.context().names()))


def terms_of(polynomial: Polynomial) -> list[Polynomial]:
    return [polynomial.context().term(c, powers) for powers, c in polynomial.terms()]


def names_in(polynomial: Polynomial) -> list[str]:
    return [name for name, degree in zip(polynomial.context().names(), polynomial.degrees(), strict=True) if degree > 0]


def replaced(polynomial: Polynomial, values: Mapping[str, Polynomial]) -> Polynomial:
    context = polynomial.context()
    return polynomial.compose(
        *(values.get(name, own) for name, own in zip(context.names(), context.gens(), strict=True))
    )


def by_powers(polynomial: Polynomial, name: str) -> list[Polynomial]:
    """The coefficients of one variable, from its power 0 up."""
    coefficients, divisor = [], variable(polynomial.context(), name)
    while not polynomial.is_zero():
        polynomial, rest = divmod(polynomial, divisor)
        coefficients.append(rest)
    return coefficients


def bernstein(polynomial: Polynomial, name: str, low: Polynomial, high: Polynomial) -> list[Polynomial]:
    """The coefficients of which the polynomial is an average, while one variable runs from `low` to `high`."""
    local = by_powers(replaced(polynomial, {name: low + (high - low) * variable(low.context(), name)}), name)
    degree = len(local) - 1
    return [
        sum((local[k] * fmpq(comb(r, k), comb(degree, k)) for k in range(r + 1)), low - low) for r in range(degree + 1)
    ]


def is_never_negative(coefficients: Sequence[Any], sign: Callable[[Any], int | None], halvings: int) -> bool | None:
    """Whether a polynomial with these Bernstein coefficients is nowhere negative; None if halving does not tell."""
    signs = list(map(sign, coefficients))
    if -1 in signs[:1] + signs[-1:]:
        return False
    if set(signs) <= {0, 1}:
        return True
    if not halvings:
        return None
    rows = [list(coefficients)]
    while len(rows[-1]) > 1:  # de Casteljau's algorithm
        rows.append([(a + b) / 2 for a, b in pairwise(rows[-1])])
    left = is_never_negative([row[0] for row in rows], sign, halvings - 1)
    return left and is_never_negative([row[-1] for row in reversed(rows)], sign, halvings - 1)


def primitive(polynomial: Polynomial) -> Polynomial:
    """The positive multiple whose coefficients are the smallest whole numbers."""
    coefficients = polynomial.coeffs()
    return polynomial * fmpq(lcm(*(int(c.q) for c in coefficients)), gcd(*(int(c.p) for c in coefficients)) or 1)


def factors(polynomial: Polynomial) -> list[tuple[Polynomial, int]]:
    """The irreducible factors, primitive and with a positive leading coefficient, and their powers."""
    found = [(primitive(factor / factor.leading_coefficient()), int(power)) for factor, power in polynomial.factor()[1]]
    return sorted(found, key=lambda pair: (pair[0].total_degree(), len(pair[0]), str(pair[0])))


def without_squares(polynomial: Polynomial) -> Polynomial:
    """Divided by its greatest square factor, which changes no sign but 0."""
    return polynomial / prod((factor ** (power - power % 2) for factor, power in factors(polynomial)), start=1)


def distinct(items: Iterable[T]) -> list[T]:
    """Without repeats, told by their text, since FLINT's polynomials cannot be hashed."""
    return list({str(item): item for item in items}.values())


def univariate(polynomial: Polynomial, variable: int = 0) -> fmpq_poly:
    """A polynomial that holds only this variable."""
    terms = {int(powers[variable]): coefficient for powers, coefficient in polynomial.terms()}
    return fmpq_poly([terms.get(power, 0) for power in range(max(terms, default=0) + 1)])


def from_formula(formula: Any, meanings: Mapping[str, Polynomial], context: Context) -> Polynomial:
    """A rational or a SymPy expression, with a polynomial for each symbol. Raises ValueError if it is no polynomial."""
    if getattr(formula, "is_Rational", True):
        return context.constant(as_fmpq(formula))
    if formula.is_Symbol and formula.name in meanings:
        return meanings[formula.name]
    if formula.is_Pow and formula.exp.is_Integer and formula.exp > 0:
        return from_formula(formula.base, meanings, context) ** int(formula.exp)
    if not (formula.is_Add or formula.is_Mul):
        raise ValueError(formula)
    first, *others = (from_formula(part, meanings, context) for part in formula.args)
    return sum(others, first) if formula.is_Add else prod(others, start=first)


def as_formula(polynomial: Polynomial, meanings: Mapping[str, Any] | None = None) -> Any:
    """A Fraction or a SymPy expression. A variable without a meaning becomes the symbol of its own name."""
    import sympy

    if polynomial.is_constant():
        return Fraction(int(constant_of(polynomial).p), int(constant_of(polynomial).q))
    return in_sympy(
        polynomial, [(meanings or {}).get(name, sympy.Symbol(name)) for name in polynomial.context().names()]
    )


def in_sympy(polynomial: Polynomial, bases: Sequence[Any]) -> Any:
    """The sum of its terms, with `bases[k]` for variable k."""
    import sympy

    def term(powers: Sequence[int], coefficient: fmpq) -> Any:
        return sympy.Mul(as_rational(coefficient), *(bases[k] ** int(e) for k, e in enumerate(powers) if e))

    return sympy.Add(*starmap(term, polynomial.terms()))


def shortened(polynomial: Polynomial, zeros: Sequence[Polynomial]) -> Polynomial:
    """A polynomial with the same value where `zeros` vanish, after cancelling terms for as long as that shortens it."""

    def size(each: Polynomial) -> tuple[int, int]:
        return len(each), sum(int(sum(powers)) for powers in each.monoms())

    def neighbours(each: Polynomial) -> list[Polynomial]:
        divisions = ((divmod(term, part), zero) for term in terms_of(each) for zero in zeros for part in terms_of(zero))
        return distinct(each - quotient * zero for (quotient, rest), zero in divisions if rest.is_zero())

    while True:
        near = sorted(neighbours(polynomial), key=size)[:8]
        best = min([polynomial, *near, *(far for each in near for far in neighbours(each))], key=size)
        if best is polynomial:
            return polynomial
        polynomial = best
