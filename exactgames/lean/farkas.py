"""Finds the multipliers by which one system of linear conditions implies another.

They exist by Farkas's lemma (1902, "Theorie der einfachen Ungleichungen"). The equations are eliminated first, so that
a linear programme is needed only for an inequality that is not a multiple of a known one.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from exactgames.exact.rationals import Rational, over_common_denominator, primitive
from exactgames.lp.errors import Infeasible
from exactgames.lp.tableau import Tableau

Multipliers = dict[int, Fraction]  # by the place of a known condition


class Condition(NamedTuple):
    """The condition that form[0] + form[1] x1 + ... + form[n] xn is 0, or is at least 0."""

    is_equation: bool
    form: Sequence[int]

    @classmethod
    def of(cls, is_equation: bool, form: Sequence[Rational]) -> "Condition":
        """Return a condition with rational coefficients, times their least common denominator."""
        return cls(is_equation, over_common_denominator(form)[0])


class Combination(NamedTuple):
    """A `form`, and the `multipliers` of the known conditions that went into it."""

    form: list[Fraction]
    multipliers: Multipliers

    def plus(self, factor: Fraction, other: "Combination") -> "Combination":
        """Return this combination with a multiple of another added to it."""
        changed = {k: self.multipliers.get(k, 0) + factor * amount for k, amount in other.multipliers.items()}
        form = [a + factor * b if b else a for a, b in zip(self.form, other.form, strict=True)]
        return Combination(form, self.multipliers | changed)


class System:
    """Some known conditions, from which others can be derived. The place past the last stands for 1 >= 0.

    Here x + y = 1 and x >= 0 give 2 - y >= 0:

    >>> known = System([Condition(True, [-1, 1, 1]), Condition(False, [0, 1, 0])])
    >>> {place: int(amount) for place, amount in known.derive(Condition(False, [2, 0, -1])).items()}
    {0: -1, 1: 1, 2: 1}
    """

    def __init__(self, conditions: Sequence[Condition]) -> None:
        truism = Condition(False, [1] + [0] * (len(conditions[0].form) - 1))
        self.pivots: list[tuple[int, Combination]] = []
        inequalities = []
        # Short equations go first, since they lead to short proofs.
        for place, known in sorted(enumerate([*conditions, truism]), key=lambda pair: sum(map(bool, pair[1].form))):
            alone = Combination(list(map(Fraction, known.form)), {place: Fraction(1)})
            if not known.is_equation:
                inequalities.append(alone)
            elif any((equation := self.reduced(alone)).form):
                self.pivots.append((max(k for k, a in enumerate(equation.form) if a), equation))
        self.rays: dict[tuple[int, ...], Combination] = {}
        for inequality in map(self.reduced, inequalities):
            if any(inequality.form):
                self.rays.setdefault(direction(inequality.form), inequality)

    def reduced(self, combination: Combination) -> Combination:
        """Add multiples of the equations until none of the variables that they determine is left."""
        for k, equation in self.pivots:
            if combination.form[k]:
                combination = combination.plus(-combination.form[k] / equation.form[k], equation)
        return combination

    def derive(self, goal: Condition) -> Multipliers:
        """Return multipliers whose combination is the goal. Those of inequalities are positive."""
        rest = self.reduced(Combination([-Fraction(a) for a in goal.form], {}))
        if any(rest.form) and not goal.is_equation:
            for amount, inequality in self.spanning([-a for a in rest.form]):
                rest = rest.plus(amount, inequality)
        assert not any(rest.form), "each description of an optimal set implies the other"
        return {place: amount for place, amount in sorted(rest.multipliers.items()) if amount}

    def spanning(self, form: list[Fraction]) -> list[tuple[Fraction, Combination]]:
        """Return positive multiples of the reduced inequalities that add up to a form, or none if there are none."""
        goal = direction(form)
        rays = [goal] if goal in self.rays else list(self.rays)
        rows = [[sign * a for a in row] for row in zip(*rays, goal, strict=True) if any(row) for sign in (1, -1)]
        slacks = list(range(len(rays), len(rays) + len(rows)))
        tableau = Tableau(rows, [1] * len(rays) + [0], slacks, list(range(len(rays))), 1)
        try:
            tableau.make_feasible()
        except Infeasible:
            return []
        unit = stretch(form, goal) / tableau.denominator
        used = [(rays[k], amount) for k, amount in tableau.values().items() if k < len(rays) and amount]
        return [(amount * unit / stretch(self.rays[ray].form, ray), self.rays[ray]) for ray, amount in used]


def direction(form: Sequence[Rational]) -> tuple[int, ...]:
    """Return the shortest vector of integers that is a positive multiple of a form."""
    return primitive(over_common_denominator(form)[0])


def stretch(form: Sequence[Fraction], ray: Sequence[int]) -> Fraction:
    """Return the factor that takes the direction of a form to the form."""
    return next(a / b for a, b in zip(form, ray, strict=True) if b)
