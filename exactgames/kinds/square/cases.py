"""Writes a payoff that jumps by cases, as a book would.

That is done if all its comparisons test one quantity, such as y - x, against numbers. The cases are then the ranges of
that quantity, and neighbours with the same formula are joined.
"""

from collections.abc import Callable
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import sympy

from exactgames import limits
from exactgames.aliases import Expr
from exactgames.exact.conversions import as_rational
from exactgames.exact.evaluation import ARITHMETIC
from exactgames.exact.expressions import Expression
from exactgames.exact.rationals import RELATIONS
from exactgames.report import Math
from exactgames.report.formulas import formula
from exactgames.report.linear import related

MOST_CASES = 9
CALLS = {"abs": sympy.Abs, "min": sympy.Min, "max": sympy.Max}

Decide = Callable[[Expr, Expr], int]  # gives the sign of one side of a comparison less the other


class NotByCases(Exception):
    """The payoff is not of the form that can be written by cases."""


class Case(NamedTuple):
    """The `payoff` for the range from `low` to `high`, where None stands for no end."""

    payoff: Expr
    low: Expr | None
    high: Expr | None
    has_low: bool
    has_high: bool


def payoff_where(expression: Expression, decide: Decide) -> Expr:
    """Return a formula with the outcome of each comparison in its place."""
    kind, detail, operands = expression
    if kind in ("number", "name"):
        return as_rational(detail) if kind == "number" else sympy.Symbol(detail)
    values = [payoff_where(each, decide) for each in operands]
    match kind:
        case "group" | "signed":
            return -values[0] if detail == ("-",) else values[0]
        case "power" if (
            values[1].is_Integer and abs(values[1]) <= limits.SQUARE_DEGREE and not values[0].has(sympy.Pow)
        ):
            return values[0] ** values[1]
        case "call" if detail[0] in CALLS:
            return CALLS[detail[0]](*values)
        case "call" if detail[0] in ("sign", "sgn"):
            return sympy.Integer(decide(values[0], sympy.S.Zero))
        case "comparison":
            links = [RELATIONS[mark](decide(*pair), 0) for mark, pair in zip(detail, pairwise(values), strict=True)]
            return sympy.Integer(int(all(links)))
        case "conditional" if values[1].is_Rational:
            return values[0 if values[1] else 2]
        case "conjunction" | "disjunction" | "denial" if all(each.is_Rational for each in values):
            return sympy.Integer(int((all if kind == "conjunction" else any)(values) != (kind == "denial")))
        case "sum" | "product" if "%" not in detail:
            steps = zip(detail or "*" * len(values), values[1:], strict=False)
            return reduce(
                lambda a, step: a / step[1] if step[0] == "/" else ARITHMETIC[step[0]](a, step[1]), steps, values[0]
            )
    raise NotByCases


class Scale:
    """The one `quantity` that a payoff compares, and the `cuts` with which it is compared."""

    def __init__(self, payoff: Expression) -> None:
        found: list[tuple[Expr, Expr]] = []

        def note(left: Expr, right: Expr) -> int:
            found.append((left, right))
            return 1

        payoff_where(payoff, note)
        if not (found := [(left, right) for left, right in found if not (left - right).is_Rational]):
            raise NotByCases
        self.quantity = (found[0][0] - found[0][1]).as_coeff_Add()[1].primitive()[1]
        cuts = {self.measured(left - right)[1] for left, right in found}
        if max(cuts) <= 0 > min(cuts) or (cuts == {0} and self.quantity.could_extract_minus_sign()):
            self.quantity, cuts = -self.quantity, {-each for each in cuts}
        self.cuts = sorted(cuts)

    def measured(self, difference: Expr) -> tuple[Expr, Expr]:
        """Return the factor and the cut for which a difference is that factor times the quantity less the cut."""
        constant, rest = difference.as_coeff_Add()
        size, shape = rest.primitive()
        if shape not in (self.quantity, -self.quantity):
            raise NotByCases
        factor = size if shape == self.quantity else -size
        return factor, -constant / factor

    def deciding(self, amount: Expr) -> Decide:
        """Return what decides the comparisons where the quantity is this amount."""

        def decide(left: Expr, right: Expr) -> int:
            if (left - right).is_Rational:
                return int(sympy.sign(left - right))
            factor, cut = self.measured(left - right)
            if cut not in self.cuts:  # one comparison holds another
                raise NotByCases
            return int(sympy.sign(factor * (amount - cut)))

        return decide

    def on_cut(self, payoff: Expr, cut: Expr) -> Expr:
        """Return a formula as it is on a cut, with one name fewer if the quantity can be solved for it."""
        for term in sorted(sympy.Add.make_args(self.quantity), key=str):
            factor, name = term.as_coeff_Mul()
            if name.is_Symbol and not (self.quantity - term).has(name):
                return payoff.xreplace({name: (cut - self.quantity + term) / factor})
        return payoff

    def condition(self, case: Case) -> Math:
        """Return the range of a case. With the one cut 0, a difference is shown as its two sides, as in x < y."""
        middle, low, high = self.quantity, case.low, case.high
        if self.cuts == [0]:
            middle = sympy.Add(*(x for x in sympy.Add.make_args(middle) if not x.could_extract_minus_sign())) or middle
            low, high = (end if end is None else middle - self.quantity for end in (low, high))
        below, above = ("<=" if has_end else "<" for has_end in (case.has_low, case.has_high))
        if high is None:
            return related(formula(middle), below.replace("<", ">"), formula(low))
        if low is None or low == high:
            return related(formula(middle), above if low is None else "=", formula(high))
        return related(formula(low), below, formula(middle), above, formula(high))


def ranges_of(payoff: Expression, scale: Scale) -> list[Case]:
    """Return the cases from the lowest to the highest. A cut joins each neighbour whose formula holds there too."""
    cuts = scale.cuts
    samples = [cuts[0] - 1, *((low + high) / 2 for low, high in pairwise(cuts)), cuts[-1] + 1]
    first, *others = (payoff_where(payoff, scale.deciding(each)) for each in samples)
    cases = [Case(first, None, None, False, False)]
    for cut, after in zip(cuts, others, strict=True):
        before, tie = cases.pop(), payoff_where(payoff, scale.deciding(cut))
        on_cut = scale.on_cut(tie, cut)
        joins_before, joins_after = (scale.on_cut(each, cut) == on_cut for each in (before.payoff, after))
        if joins_before and before.payoff == after:
            cases.append(before)
            continue
        cases.append(before._replace(high=cut, has_high=joins_before))
        if not joins_before and not joins_after:
            cases.append(Case(min(tie, on_cut, key=lambda each: len(str(each))), cut, cut, True, True))
        cases.append(Case(after, cut, None, joins_after and not joins_before, False))
    return cases


def payoff_cases(payoff: Expression) -> list[tuple[Math, Math]]:
    """Return each formula of a payoff with its condition, or nothing if the payoff is better shown as it stands.

    >>> from exactgames import SquareGame
    >>> [(piece.text, when.text) for piece, when in payoff_cases(SquareGame("x + 2 (y <= x)")._payoff)]
    [('x', 'x < y'), ('x + 2', 'x >= y')]
    """
    try:
        cases = ranges_of(payoff, scale := Scale(payoff))
    except (NotByCases, ValueError):  # SymPy refuses the maximum of a quotient by 0
        return []
    if not 1 < len(cases) <= MOST_CASES or any(each.payoff.has(sympy.zoo, sympy.nan) for each in cases):
        return []
    return [(formula(each.payoff), scale.condition(each)) for each in cases]
