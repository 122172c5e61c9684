"""Tidies the regions that branching found: drops the needless ones and their needless inequalities, with proofs."""

from collections.abc import Sequence
from typing import NamedTuple

from exactgames.parametric.atoms import Atom
from exactgames.parametric.branches import Branches, Region
from exactgames.parametric.ordered import Formulas, Programme
from exactgames.parametric.prover import Proof, Prover, Split, Within
from exactgames.parametric.ring import Polynomial, distinct, factors

COVER_DEPTH = 3


class Case(NamedTuple):
    """Within the domain, `when` implies each of the `facts`, and those make the formulas optimal."""

    region: Region
    when: list[Atom]
    facts: list[tuple[Atom, Proof]]
    has_point: bool  # whether a point of it is known

    @property
    def formulas(self) -> Formulas:
        return self.region.formulas


class Cases(NamedTuple):
    cases: list[Case]
    cover: Proof  # that each point of the domain is in some case


def split_into_cases(prover: Prover, programme: Programme, domain: list[Atom], nonzero: Sequence[Polynomial]) -> Cases:
    branches = Branches(prover, nonzero)
    cover, regions = branches.run(programme, domain), branches.regions
    inhabited = [prover.samples.find([*domain, *region.atoms]) for region in regions]
    for region in sorted(regions, key=lambda region: prover.samples.within([*domain, *region.atoms]).bit_count()):
        others = [other for other in regions if other is not region]
        if rerouted := without(prover, cover, domain, region, others):
            del inhabited[[other is region for other in regions].index(True)]
            cover, regions = rerouted, others
    cases = [simplified(prover, domain, region, known) for region, known in zip(regions, inhabited, strict=True)]
    return Cases(cases, completed(prover, cover, domain))


def without(prover: Prover, proof: Proof, premises: list[Atom], region: Region, others: list[Region]) -> Proof | None:
    """The proof with each use of a region replaced by the others, if that can be done."""
    if isinstance(proof, Split):
        claim = Atom(proof.polynomial, True)
        positive = without(prover, proof.positive, [*premises, claim], region, others)
        otherwise = positive and without(prover, proof.otherwise, [*premises, claim.negated()], region, others)
        return positive and otherwise and Split(proof.polynomial, positive, otherwise)
    if isinstance(proof, Within) and proof.region == region.atoms:
        return covered(prover, premises, others, COVER_DEPTH)
    return proof


def covered(prover: Prover, premises: list[Atom], regions: list[Region], depth: int) -> Proof | None:
    points = prover.samples.within(premises)
    shares = [points & prover.samples.within(region.atoms) for region in regions]
    union = 0
    for share in shares:
        union |= share
    if union != points:
        return None
    if not points and (refutation := prover.refute(premises)):
        return refutation
    for region, share in zip(regions, shares, strict=True):
        if share == points and all(prover.implies(premises, each) for each in region.atoms):
            return Within(region.atoms, [])
    if depth == 0 or not points:
        return None
    best = regions[shares.index(max(shares, key=int.bit_count))]
    for each in best.atoms:
        claim = each if each.strict else each.negated()
        if 0 != points & prover.samples.within([claim]) != points:
            positive = covered(prover, [*premises, claim], regions, depth - 1)
            otherwise = positive and covered(prover, [*premises, claim.negated()], regions, depth - 1)
            return positive and otherwise and Split(claim.polynomial, positive, otherwise)
    return None


def completed(prover: Prover, proof: Proof, premises: list[Atom]) -> Proof:
    """The proof with its leaves filled in."""
    if isinstance(proof, Split):
        claim = Atom(proof.polynomial, True)
        positive = completed(prover, proof.positive, [*premises, claim])
        return Split(proof.polynomial, positive, completed(prover, proof.otherwise, [*premises, claim.negated()]))
    if isinstance(proof, Within):
        return Within(proof.region, [surely(prover.implies(premises, each)) for each in proof.region])
    return proof


def simplified(prover: Prover, domain: list[Atom], region: Region, has_point: bool) -> Case:
    when, dropped = list(region.atoms), []
    for each in sorted(region.atoms, key=lambda each: (-each.polynomial.total_degree(), -len(each.polynomial))):
        rest = [other for other in when if other != each]
        if proof := prover.implies([*domain, *rest], each):
            when = rest
            dropped.append((each, proof))
    # A later fact may use an earlier one, and those dropped last were proved from the fewest atoms.
    even = (f * f for formula in region.formulas.nonnegative for f, power in factors(formula.above) if power > 1)
    squares = [(Atom(square, False), surely(prover.implies([], Atom(square, False)))) for square in distinct(even)]
    return Case(region, when, dropped[::-1] + squares, has_point)


def surely(proof: Proof | None) -> Proof:
    assert proof is not None, "this step was proved before, or is immediate"
    return proof
