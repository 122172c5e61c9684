"""Compares the formulas and ranges that a solution shows with those in its certificate.

A solver with parameters writes each answer twice: in SymPy for the user, factored and with neighbouring pieces joined,
and as text for the checker. This module works back from the first to the second, so that what is printed is what was
checked. Any difference raises `Disagreement`.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from operator import add, mul
from typing import TypeVar

import sympy

from exactgames.aliases import Json
from exactgames.core.certified import Disagreement
from exactgames.exact.formulas import Exact, is_rational, normal
from exactgames.exact.inputs import to_exact
from exactgames.exact.radicals import from_radicals, root_text
from exactgames.exact.signs import is_zero
from exactgames.finite.sequences import Sequences
from exactgames.finite.strategy import MixedStrategy
from exactgames.parametric.ring import Ratio, Ring
from exactgames.symbolic.cover import Piece
from exactgames.symbolic.ranges import Comparison, End, Intervals

P = TypeVar("P", bound=Piece)

Stated = Json  # one piece of a certificate
Bound = tuple[str, bool] | None  # the text of an interval's end, and whether the interval includes it
Inequality = tuple[str, bool]  # the text of a polynomial p, and True for p > 0 or False for p >= 0


class HasRoot(Exception):
    """A formula holds a root, and so is not a quotient of polynomials."""


class Agreement:
    """Compares one solution with its certificate. `symbols` names the game's parameters."""

    def __init__(self, symbols: Sequence[str]) -> None:
        self.ring = Ring(symbols)
        self.ratio, self.inequality = cache(self.as_ratio), cache(self.read_inequality)

    def as_ratio(self, formula: Exact) -> Ratio:
        """Convert a formula to a quotient of polynomials, or raise `HasRoot`.

        Unlike the input of a game, an answer may have any degree.
        """
        if is_rational(formula) or formula.is_Atom:
            return self.ring.read(formula)
        if not formula.is_Pow:
            parts, combine = list(map(self.ratio, formula.args)), add if formula.is_Add else mul
            if all(part.below.is_one() for part in parts):  # most are polynomials, which need no cancelling
                return Ratio(reduce(combine, (part.above for part in parts)), self.ring.one)
            return reduce(combine, parts)
        if not formula.exp.is_Integer:
            raise HasRoot
        power = Ratio(*(part ** abs(int(formula.exp)) for part in self.ratio(formula.base)))
        return power if formula.exp > 0 else self.ratio(1) / power

    def require_product(self, factors: Sequence[Exact], text: str, what: str) -> None:
        """Require that the product of some formulas equals the `text` in a certificate.

        `what` names the quantity in the error.
        """
        try:
            agrees = self.ring.ratio_text(reduce(mul, map(self.ratio, factors))) == text
        except HasRoot:
            agrees = False
        # SymPy rewrites products of roots, so equal formulas can differ as text.
        if not (agrees or is_zero(normal(sympy.Mul(*factors) - to_exact(text)))):
            raise Disagreement(what)

    def require_plan(
        self, sequences: Sequences, mixes: Iterable[MixedStrategy], texts: Sequence[str], start: Exact = 1
    ) -> None:
        """Require that a behaviour strategy gives each sequence the weight that the certificate states.

        `mixes` has the mixture at each information set. `texts` begins with the empty sequence, whose weight is
        `start`.
        """
        paths = {0: [start]}
        for (_, parent, branches), mix in zip(sequences.decisions, mixes, strict=True):
            for sequence, chance in zip(branches, mix.probabilities, strict=True):
                # The second branch of a Piecewise is for where the information set is not reached.
                paths[sequence] = [
                    *paths[parent],
                    chance.args[0].expr if isinstance(chance, sympy.Piecewise) else chance,
                ]
        for sequence, text in enumerate(texts):
            self.require_product(paths[sequence], text, "a strategy")

    def pairs(self, pieces: Sequence[P], evidence: Json) -> Iterator[tuple[P, Stated]]:
        """Pair each piece that is shown with each piece of the certificate that it stands for.

        Raise `Disagreement` unless those make up exactly the same range.
        """
        if not self.ring.symbols:
            return iter([(pieces[0], evidence)])
        pair_up = self.along_line if isinstance(pieces[0]._range, Intervals) else self.by_regions
        return pair_up(pieces, evidence)

    def along_line(self, pieces: Sequence[P], evidence: Json) -> Iterator[tuple[P, Stated]]:
        """Yield the pairs for one parameter, where each interval that is shown must be a run of adjoining
        stated ones.
        """
        stated = [(*self.stated_bounds(each["when"]), each) for each in reversed(evidence["pieces"])]
        for piece in pieces:
            for low, high, has_low, has_high in piece._range.ends:
                start, stop = shown_bound(low, has_low), shown_bound(high, has_high)
                while stated and stated[-1][0] == start:
                    _, end, each = stated.pop()
                    yield piece, each
                    if end == stop:
                        break
                    start = end and (end[0], not end[1])
                else:
                    raise Disagreement("the range of a piece")
        if stated:
            raise Disagreement("the number of pieces")

    def require_intervals(self, shown: Intervals, whens: list[list[str]], what: str) -> None:
        """Require that some intervals are those of a certificate, one by one. `what` names them in the error."""
        ends = [(shown_bound(low, has_low), shown_bound(high, has_high)) for low, high, has_low, has_high in shown.ends]
        if ends != list(map(self.stated_bounds, whens)):
            raise Disagreement(what)

    def stated_bounds(self, when: list[str]) -> tuple[Bound, Bound]:
        """Read the two ends of an interval from a certificate's conditions, such as "t >= 0" and "t < 1"."""
        parts = (each.removeprefix(f"{self.ring.symbols[0]} ").partition(" ") for each in when)
        bounds = {relation[0]: (text, relation.endswith("=")) for relation, _, text in parts}
        return bounds.get(">"), bounds.get("<")

    def by_regions(self, pieces: Sequence[P], evidence: Json) -> Iterator[tuple[P, Stated]]:
        """Yield the pairs for several parameters. The domain and each region must have the stated inequalities."""
        domain = frozenset(self.inequality(text) for text, _ in evidence["domain"])
        stated = [(frozenset(map(self.inequality, each["when"])), each) for each in evidence["pieces"]]
        shown = [(self.inequalities(region), piece) for piece in pieces for region in piece._range.regions]
        if any(self.inequalities(piece._range.domain) != domain for piece in pieces):
            raise Disagreement("the domain")
        if {region for region, _ in shown} != {region for region, _ in stated}:
            raise Disagreement("the regions")
        for region, piece in shown:
            # Two pieces can have one region, with different strategies that are both optimal.
            twins = [each for other, each in stated if other == region]
            place = [each for other, each in shown if other == region].index(piece)
            yield piece, twins[min(place, len(twins) - 1)]

    def read_inequality(self, text: str) -> Inequality:
        """Read a certificate's inequality, such as "a - b >= 0", into normal form."""
        polynomial, relation, _ = text.rsplit(" ", 2)
        return self.normalised(to_exact(polynomial), relation == ">")

    def inequalities(self, comparisons: Iterable[Comparison]) -> frozenset[Inequality]:
        """Return the comparisons that are shown as inequalities in normal form.

        An equation gives two, and a != b gives (a - b)² > 0.
        """
        found = set()
        for left, relation, right in comparisons:
            gap = right - left if relation.startswith("<") else left - right
            sides = [gap, -gap] if relation == "=" else [gap**2] if relation == "!=" else [gap]
            found |= {self.normalised(side, relation in ("<", ">", "!=")) for side in sides}
        return frozenset(found)

    def normalised(self, formula: Exact, is_strict: bool) -> Inequality:
        """Return the normal form of formula > 0 or formula >= 0, in which the leading coefficient is 1 or -1."""
        polynomial = self.ratio(formula).above
        return str(polynomial and polynomial / abs(polynomial.leading_coefficient())), is_strict


def shown_bound(end: End | None, is_held: bool) -> Bound:
    """Return the end of an interval that is shown as a certificate would state it, or None if it is infinite."""
    if end is None:
        return None
    # A root without radicals is shown by the very polynomial and place that `number` holds.
    return root_text(from_radicals(end.exact) if end.polynomial is None else end.number), is_held
