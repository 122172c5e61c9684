"""Puts formulas together for a worked solution, as plain text and as LaTeX at once."""

from collections.abc import Iterable, Sequence
from functools import reduce

import sympy
from flint import fmpq, fmpq_poly

from exactgames.aliases import Expr, Scalar
from exactgames.checker.cells import Poly, Quotient
from exactgames.kinds.square.formulas import Naming
from exactgames.kinds.square.numbers import coordinates, divided, long_division, nearly, plain, sign
from exactgames.report import Math, arithmetic
from exactgames.report.formulas import formula

MARKS = {"<=": r"\le", ">=": r"\ge", "*": r"\,"}
LONG = 90  # the characters of a formula that fills a line

Term = Math | Expr


def as_math(term: Term) -> Math:
    return term if isinstance(term, Math) else formula(sympy.S(term))


def math(template: str, *terms: Term) -> Math:
    r"""Return a formula with the terms in the places of the template's braces.

    >>> math("{} <= {}", 0, sympy.Symbol("x") ** 2)
    Math(text='0 <= x^2', latex='0 \\le x^{2}')
    """
    parts, latex = list(map(as_math, terms)), reduce(lambda text, pair: text.replace(*pair), MARKS.items(), template)
    return Math(template.format(*(part.text for part in parts)), latex.format(*(part.latex for part in parts)))


def chain(separator: str, terms: Iterable[Term]) -> Math:
    listed = list(terms)
    return math(separator.join(["{}"] * len(listed)), *listed)


def call(function: Term, *arguments: Term, primes: int = 0) -> Math:
    """Return a function or one of its derivatives at some arguments."""
    name, inside = as_math(function), chain(", ", arguments)
    text, latex = ("'" * primes,) * 2 if primes < 4 else (f"^({primes})", f"^{{({primes})}}")
    opening = r"\!" * (r"\frac" in inside.latex)
    return Math(f"{name.text}{text}({inside.text})", f"{name.latex}{latex}{opening}{bracketed(inside).latex}")


def subscripted(name: Term, *indices: Term) -> Math:
    head, index = as_math(name), chain("" if are_short(indices, 1) else ",", indices)
    return Math(f"{head.text}_{index.text}", f"{{{head.latex}}}_{{{index.latex}}}")


def bracketed(term: Term) -> Math:
    return arithmetic.bracketed(as_math(term))


def looks_negative(factor: Expr) -> bool:
    """Tell whether a factor reads better with its sign turned and a minus before it."""
    return bool(
        factor < 0 if factor.is_number else all(x.could_extract_minus_sign() for x in sympy.Add.make_args(factor))
    )


def weighted(pairs: Iterable[tuple[Expr, Term]]) -> Math:
    """Return a sum of terms in the given order, each with a factor before it. Those whose factor is 0 are left out."""
    template, terms = "", list[Term]()
    for factor, term in pairs:
        if factor != 0:
            is_negative = looks_negative(factor)
            size = -factor if is_negative else factor
            is_bare = not size.is_Add or (term == 1 and not is_negative)
            parts = [size if is_bare else bracketed(size)] * (size != 1 or term == 1) + [term] * (term != 1)
            is_monomial = size.is_Rational and not isinstance(term, Math) and not term.is_Add
            template += (" - " if is_negative else " + ") + "{}"
            terms.append(size * term if is_monomial else chain("*", parts))
    return math(template[3:] if template.startswith(" +") else f"-{template[3:]}" if template else "0", *terms)


def integral(low: Term, high: Term, integrand: Term, variable: Expr) -> Math:
    a, b, inner, name = map(as_math, (low, high, integrand, variable))
    text = f"integral({inner.text}, {name.text} = {a.text}..{b.text})"
    return Math(text, rf"\int_{{{a.latex}}}^{{{b.latex}}} {inner.latex}\,d{name.latex}")


def relation(way: int, or_equal: bool = False) -> str:
    """Return the mark that says that one number less another has this sign."""
    return "=><"[way] + "=" * (or_equal and way != 0)


def are_short(terms: Iterable[Term], most: int = LONG) -> bool:
    return all(len(as_math(term).text) <= most for term in terms)


def shortest(expression: Expr) -> Expr:
    """Return a formula either multiplied out or in factors, whichever is shorter."""
    return min(sympy.expand(expression), sympy.factor(expression), key=lambda each: len(str(each)))


def expanded(polynomial: Poly, variable: Expr, name: Naming) -> Math:
    """Return a polynomial by falling powers, or by rising ones if only that lets it start with a positive term."""
    terms = [(c, variable**k) for k, c in enumerate(polynomial.coefficients) if sign(c)]
    if len(polynomial.coefficients) < 2:
        return as_math(name(terms[0][0]) if terms else 0)
    is_rising = sign(terms[0][0]) > 0 > sign(terms[-1][0])
    return weighted((name(c), power) for c, power in terms[:: 1 if is_rising else -1])


def fraction(above: Sequence[Math], below: Sequence[Math]) -> Math:
    """Return one product over another. A factor that is a sum must be in brackets."""
    top, bottom = chain("*", above or [1]), chain("*", below)
    if not below:
        return top
    upper, lower = (
        unbracketed(whole.latex) if len(own) == 1 else whole.latex for whole, own in ((top, above), (bottom, below))
    )
    return Math(f"{top.text}/{bracketed(bottom).text if below[1:] else bottom.text}", rf"\frac{{{upper}}}{{{lower}}}")


def unbracketed(factor: str) -> str:
    """Return the LaTeX of a single factor without the brackets around it, which a fraction's bar makes needless."""
    for opening, closing in (r"\left(", r"\right)"), ("(", ")"):
        if factor.startswith(opening) and factor.endswith(closing) and "(" not in factor[len(opening) :]:
            return factor[len(opening) : -len(closing)]
    return factor


def rational_part(polynomial: Poly) -> fmpq_poly:
    """Return the greatest monic factor of a polynomial that has rational coefficients."""
    return reduce(fmpq_poly.gcd, coordinates(polynomial.coefficients), fmpq_poly())


def without(polynomial: Poly, factor: fmpq_poly) -> Poly:
    """Return a polynomial divided by one of its factors, which is monic."""
    return Poly(long_division(polynomial.coefficients, factor.coeffs())[0])


def cancelled(function: Quotient) -> Quotient:
    """Return a quotient with no common rational factor, and with a monic divisor."""
    common = rational_part(function.above).gcd(rational_part(function.below))
    above, below = (without(each, common) for each in function)
    scale = divided(fmpq(1), below.coefficients[-1])
    return Quotient(above * scale, below * scale)


def factors_of(polynomial: Poly, roots: Sequence[Scalar]) -> tuple[Scalar, list[tuple[Poly, int]]]:
    """Return a constant and some factors with their powers: rational ones, ones for the `roots`, and what is left."""
    rest = without(polynomial, common := rational_part(polynomial))
    constant, rational = common.factor()
    found = [(Poly(map(plain, factor.coeffs())), int(power)) for factor, power in rational]
    for root in roots:
        rest, power = rest.without_root(root)
        found += [(Poly([-root, plain(1)]), power)] * (power > 0)
    lead: Scalar = rest.coefficients[-1]
    found += [(rest * divided(fmpq(1), lead), 1)] * (len(rest.coefficients) > 1)
    return plain(lead * constant), found


def factored(function: Quotient, roots: Sequence[Scalar], ends: Sequence[Scalar], variable: Expr, name: Naming) -> Math:
    """Return a quotient in factors, each of which is turned so that it is positive at a point between the `ends`."""
    if not function.above:
        return as_math(0)
    (top, above), (bottom, below) = (factors_of(each, roots) for each in cancelled(function))
    inside: Scalar = (38 * nearly(ends[0]) + 63 * nearly(ends[1])) / 101  # not the middle, which is often a root
    constant, parts = divided(top, bottom), (list[Math](), list[Math]())
    for level, factors in enumerate((above, below)):
        for factor, power in sorted(factors, key=lambda pair: sum(map(bool, map(sign, pair[0].coefficients)))):
            way = -1 if power % 2 and sign(factor.at(inside)) < 0 else 1
            constant *= way
            is_alone = len(above) == power == 1 and not below and not sign(constant - 1)
            base = expanded(factor * way, variable, name)
            base = base if is_alone or base == as_math(variable) else bracketed(base)
            parts[level].append(Math(f"{base.text}^{power}", f"{base.latex}^{{{power}}}") if power > 1 else base)
    scales: tuple[list[Math], list[Math]]
    if not (scale := name(plain(constant))).is_Rational or not (above or below):
        scales = [bracketed(scale) if scale.is_Add and (above or below) else as_math(scale)], []
    else:
        scales = [as_math(scale.p)] * (scale.p != 1), [as_math(scale.q)] * (scale.q != 1)
    return fraction(scales[0] + parts[0], scales[1] + parts[1])
