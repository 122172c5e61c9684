"""The constraints that a report gives for an optimal set, term by term, so that a theorem can repeat them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from exactgames.exact.rationals import Rational
from exactgames.finite.constraint import Constraint
from exactgames.finite.optimal_set import OptimalSet
from exactgames.lean.farkas import Condition


class Term(NamedTuple):
    """A `factor` times the probability in some `place`, counted from 1. Place 0 holds the number 1."""

    factor: Rational
    place: int


class Comparison(NamedTuple):
    """Two sums of terms, with a `relation` between them: "=", ">=" or "<=". `printed` is its text with the labels."""

    left: list[Term]
    relation: str
    right: list[Term]
    printed: str = ""

    def condition(self, size: int) -> Condition:
        """Return the condition on `size` probabilities that the greater side, less the other, must meet."""
        form, sign = [Fraction(0)] * (size + 1), -1 if self.relation == "<=" else 1
        for terms, weight in (self.left, sign), (self.right, -sign):
            for factor, place in terms:
                form[place] += weight * factor
        return Condition.of(self.relation == "=", form)


def side_of(*terms: Term) -> list[Term]:
    """Return the terms that are not 0, starting with a positive one if there is one, as a report does."""
    kept = [term for term in terms if term.factor] or [Term(0, 0)]
    kept.insert(0, kept.pop(next((k for k, term in enumerate(kept) if term.factor > 0), 0)))
    return kept


def by_constraints(optima: OptimalSet) -> list[Comparison]:
    """Return `optima.constraints`, in their order and with their sides."""
    places = {label: place for place, label in enumerate(optima._labels, 1)}

    def comparison(constraint: Constraint) -> Comparison:
        left = [Term(factor, places[label]) for label, factor in constraint.coefficients.items()]
        right = [Term(constraint.bound, 0)]
        if not constraint.bound:
            left, right = [term for term in left if term.factor > 0], [Term(-a, k) for a, k in left if a < 0]
        return Comparison(side_of(*left), constraint.relation, side_of(*right), str(constraint))

    return list(map(comparison, optima.equations + optima.inequalities))


def by_parameter(first: Sequence[Fraction], second: Sequence[Fraction]) -> Iterator[Comparison]:
    """Describe the segment between two points. As in a report, the first probability that varies is the parameter."""
    ends = list(enumerate(zip(first, second, strict=True), 1))
    lead, (start, end) = next((place, (a, b)) for place, (a, b) in ends if a != b)
    for place, (a, b) in ends:
        if place != lead:
            slope = (b - a) / (end - start)
            yield Comparison([Term(1, place)], "=", side_of(Term(slope, lead), Term(a - slope * start, 0)))
    yield Comparison([Term(min(start, end), 0)], "<=", [Term(1, lead)])
    yield Comparison([Term(1, lead)], "<=", [Term(max(start, end), 0)])
