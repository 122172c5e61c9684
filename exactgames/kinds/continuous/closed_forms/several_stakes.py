"""Covers the range of several symbolic stakes with regions, each with formulas that are optimal throughout it.

The search keeps a set of stakes that is still to be covered. It takes the known region that holds the most samples of
that set, or solves the game at one of them for a new region, and then turns to the stakes beyond each of the region's
borders. A set without samples must be proved empty. These steps are themselves the proof that the regions cover.
"""

from collections.abc import Iterator, Sequence
from random import Random

from flint import fmpq

from exactgames.exact.multivariate import Polynomial, distinct, factors
from exactgames.kinds.continuous.closed_forms.at_samples import PARTS, Point, Sampler
from exactgames.kinds.continuous.closed_forms.from_samples import Generalised
from exactgames.parametric.atoms import Atom, atom
from exactgames.parametric.branches import Region
from exactgames.parametric.ordered import Formulas
from exactgames.parametric.prover import Proof, Prover, Split, Within
from exactgames.parametric.regions import Case

TRIES = 3  # the samples of one set at which formulas are sought that rest on no tie
SPARE_SAMPLES = 6  # in search of formulas that reach further
SCATTERED = 200
GENERIC = 50  # spare samples are drawn from this many, with the largest denominators


class Uncovered(Exception):
    """Some stakes have no formulas, or a set of them could not be proved empty."""


class OverRegions:
    """The search for formulas on the `domain` of several stakes, in which the `nonzero` polynomials are never 0.

    `found` has each case with its formulas, and `used` has the cases that the proof needs.
    """

    def __init__(self, sampler: Sampler, prover: Prover, domain: list[Atom], nonzero: Sequence[Polynomial]) -> None:
        self.sampler, self.prover, self.domain, self.nonzero = sampler, prover, domain, nonzero
        self.samples, self.random = prover.samples, Random(0)
        self.found: list[tuple[Case, Generalised]] = []
        self.used: list[tuple[Case, Generalised]] = []

    def run(self) -> Proof:
        """Return a proof that the cases in `used` cover the domain, or raise `Uncovered`."""
        self.extend(self.domain)
        for _ in range(SPARE_SAMPLES):
            case, _ = max(self.found, key=lambda each: self.samples.within([*self.domain, *each[0].when]).bit_count())
            beyond = (point for each in case.when for point in self.samples.points_in([*self.domain, each.negated()]))
            if (points := self.sampler.untried(beyond)) and not self.sampler.is_spent:
                point = self.random.choice(points[:GENERIC])
                if (answer := self.sampler.formulas_at(point)) and answer.gap.above.is_zero():
                    self.add(answer, point)
        return self.cover(self.domain)

    def cover(self, premises: list[Atom]) -> Proof:
        """Return a proof that all the stakes that meet the premises lie in cases that are `used`."""
        if refutation := self.prover.refute(premises):
            return refutation
        if not self.samples.find(premises):
            raise Uncovered
        chosen = self.widest(premises) or self.extend(premises)
        if all(chosen is not each for each in self.used):
            self.used.append(chosen)
        return self.within(chosen[0], premises, 0)

    def within(self, case: Case, premises: list[Atom], done: int) -> Proof:
        """Cover the premises by a case and what lies beyond its borders, of which the first `done` are premises."""
        if done == len(case.when):
            return Within(case.region.atoms, [self.prover.direct_proof(premises, each) for each in case.when])
        border = case.when[done]
        if border in premises:
            return self.within(case, premises, done + 1)
        inside, beyond = self.within(case, [*premises, border], done + 1), self.cover([*premises, border.negated()])
        return Split(border.polynomial, inside, beyond) if border.strict else Split(-border.polynomial, beyond, inside)

    def widest(self, premises: list[Atom]) -> tuple[Case, Generalised] | None:
        """Return the known case that holds the most samples that meet the premises, or None if none holds any.

        A case that is in use comes before any other.
        """

        def share(each: tuple[Case, Generalised]) -> int:
            return self.samples.within([*premises, *each[0].when]).bit_count()

        return max(filter(share, self.used), key=share, default=None) or max(
            filter(share, self.found), key=share, default=None
        )

    def extend(self, premises: list[Atom]) -> tuple[Case, Generalised]:
        """Solve the game at stakes that meet the premises, and return the new case."""
        self.scatter(premises)
        tied = None
        for point in self.sampler.untried(self.samples.points_in(premises))[:TRIES]:
            if not self.sampler.is_spent and (answer := self.sampler.formulas_at(point)):
                if answer.gap.above.is_zero():
                    return self.add(answer, point)
                tied = tied or (answer, point)
        if tied is None:
            raise Uncovered
        return self.add(*tied)

    def scatter(self, premises: list[Atom]) -> None:
        """If few samples meet the premises, add more around them, since the few may well lie on borders."""
        points, count = self.samples.points_in(premises), len(self.prover.ring.symbols)
        for turn in range(SCATTERED if 0 < len(points) < GENERIC else 0):
            start, unit = self.random.choice(points), fmpq(1, PARTS * 4 ** (turn % 5))
            moved = [x + unit * self.random.randint(-PARTS, PARTS) for x in start[:count]] + start[count:]
            if all(each.holds_at(moved) for each in premises):
                self.samples.points.append(moved)

    def add(self, answer: Generalised, point: Point) -> tuple[Case, Generalised]:
        """Record the case around a point, described by those inequalities that are not proved from the others."""
        atoms = sorted(
            distinct(self.atoms_of(answer, point)),
            key=lambda a: (a.polynomial.total_degree(), len(a.polynomial), str(a)),
        )
        when, inside = atoms[:], self.samples.within([*self.domain, *atoms])
        for each in reversed(atoms):
            if self.samples.within([*self.domain, *(other for other in when if other != each)]) == inside:
                when.remove(each)
        proofs: list[tuple[Atom, Proof]] = []
        for each in atoms:
            if each not in when:
                proof = self.prover.implies(self.domain, each) or (
                    when and self.prover.implies([*self.domain, *when], each)
                )
                proofs.append((each, proof)) if proof else when.append(each)
        squared = (f for formula in answer.nonnegative for f, power in factors(formula.above) if power > 1)
        proofs += [(Atom(root * root, False), self.prover.square_proof(root)) for root in distinct(squared)]
        region = Region(tuple(when), Formulas(answer.value, {}, {}))
        example = self.samples.points_in([*self.domain, *when])[-1][: len(self.prover.ring.symbols)]
        self.found.append((Case(region, when, proofs, example), answer))
        return self.found[-1]

    def atoms_of(self, answer: Generalised, point: Point) -> Iterator[Atom]:
        """Yield inequalities that hold at the point and make the formulas optimal. They fix the signs of factors."""

        def signed(factor: Polynomial, is_strict: bool) -> Atom:
            return atom(factor if factor(*point) > 0 else -factor, is_strict)

        formulas = distinct([*answer.nonnegative, answer.gap, -answer.gap])
        poles = distinct([*self.nonzero, *(factor for each in formulas for factor, _ in factors(each.below))])
        yield from (signed(factor, True) for factor in poles)
        for above, below in formulas:
            if above(*point):
                yield from (signed(f, False) for f, power in factors(above) if power % 2 and f not in poles)
            elif not above.is_zero():
                yield atom(above * below(*point), False)
