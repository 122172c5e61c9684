"""Writes linear expressions, equations and inequalities as an author would write them."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from exactgames.exact.digits import integer_text
from exactgames.exact.rationals import Rational
from exactgames.report.document import Math
from exactgames.report.latex_characters import escaped
from exactgames.report.names import name_math
from exactgames.report.numbers import exact

RELATIONS = {"=": "=", ">=": r"\ge", "<=": r"\le", ">": ">", "<": "<", "!=": r"\ne"}


def letter(name: str) -> Math:
    """Return a variable's name as `Math`, in italics if it is one Latin letter and otherwise upright."""
    return Math(name, name if re.fullmatch("[A-Za-z]", name) else rf"\text{{{escaped(name)}}}")


def variables_for(labels: Sequence[str]) -> list[Math]:
    """Return a variable for the probability of each label.

    It has the form P(label), but in plain text it is the label itself if no label could be misread in a sum.

    >>> [variable.text for variable in variables_for(["A", "B"]) + variables_for(["1", "(1,2)"])]
    ['A', 'B', 'P(1)', 'P(1,2)']
    """
    if all(label.isidentifier() for label in labels):
        return [Math(label, f"P({name_math(label).latex})") for label in labels]
    bare = [re.sub(r"^\(([^()]*)\)$", r"\1", label) for label in labels]
    inner = bare if len(set(bare)) == len(labels) else labels
    return [Math(f"P({label})", f"P({name_math(label).latex})") for label in inner]


def linear(
    terms: Iterable[tuple[Rational, Math]],
    constant: Rational = 0,
    times: str = "",
    is_rising: bool = False,
    in_order: bool = False,
) -> Math:
    """Return the sum of a constant and of terms (factor, variable), starting with a positive term if there is one.

    Terms that are 0 are left out. In the plain text, `times` stands between a number and its variable. If the sum
    `is_rising`, the constant goes before the terms. With `in_order`, even a negative first term stays first.

    >>> s = letter("s")
    >>> linear([(-1, s)], 1).text, linear([(3, s)], Fraction(1, 3)).text, linear([(Fraction(-3, 2), s)]).text
    ('1 - s', '3s + 1/3', '-3s/2')
    """
    parts = [(factor < 0, multiple(abs(Fraction(factor)), variable, times)) for factor, variable in terms if factor]
    if constant or not parts:
        parts.insert(0 if is_rising else len(parts), (constant < 0, exact(abs(Fraction(constant)))))
    if not in_order:
        parts.insert(0, parts.pop(next((k for k, (negative, _) in enumerate(parts) if not negative), 0)))
    return signed_sum([("-" if is_negative else "+", part) for is_negative, part in parts])


def multiple(factor: Fraction, variable: Math, times: str) -> Math:
    """Return a positive multiple of a variable, such as 3s/2, without a factor or a divisor of 1."""
    if factor == 1:
        return variable
    is_close = len(variable.text) == 1 and variable.text.islower()
    above = "" if factor.numerator == 1 else integer_text(factor.numerator) + (times or ("" if is_close else " "))
    below = "" if factor.denominator == 1 else "/" + integer_text(factor.denominator)
    return Math(above + variable.text + below, exact(factor).latex + ("" if is_close else r"\,") + variable.latex)


def chain(relation: str, *sides: Math) -> Math:
    """Return the expressions with a relation between each and the next, as in A = D = 1/3."""
    text, latex = f" {relation} ", f" {RELATIONS[relation]} "
    return Math(text.join(side.text for side in sides), latex.join(side.latex for side in sides))


def related(*parts: Math | str) -> Math:
    """Return expressions with the relations that stand between them as text, as in 0 < x <= 1."""
    shown = [Math(part, RELATIONS[part]) if isinstance(part, str) else part for part in parts]
    return Math(" ".join(part.text for part in shown), " ".join(part.latex for part in shown))


def signed_sum(terms: Sequence[tuple[str, Math]]) -> Math:
    """Return the sum of some terms, each of which comes with its sign "+" or "-". The sum of no terms is 0."""
    if not terms:
        return exact(0)
    signs = [terms[0][0].strip("+"), *(f" {sign} " for sign, _ in terms[1:])]
    pairs = [(sign, term) for sign, (_, term) in zip(signs, terms, strict=True)]
    return Math("".join(sign + term.text for sign, term in pairs), "".join(sign + term.latex for sign, term in pairs))
