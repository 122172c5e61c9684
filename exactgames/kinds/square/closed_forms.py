"""Finds exact solutions whose densities, and the integrals of those, are rational or have one square root."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from itertools import product

import numpy as np
from flint import arb, arb_poly, fmpq, fmpq_poly

from exactgames.aliases import Scalar
from exactgames.exact.floats import Floats
from exactgames.kinds.square.densities import Basis, DensityGuess, Integrals
from exactgames.kinds.square.indifference import Family, families, slope
from exactgames.kinds.square.mixtures import Density, Findings
from exactgames.kinds.square.numbers import combination, coordinates, plain, sign
from exactgames.kinds.square.proofs import Prover
from exactgames.kinds.square.supports import Layout, Strip


class ClosedBasis(Basis):
    """The densities of a `family`, each scaled so that it is about 1 in the middle of the support."""

    def __init__(self, strip: Strip, family: Family) -> None:
        super().__init__(strip)
        x, (_, aboves, below, radicand) = strip.middle, family
        sizes = [abs(slope(row[0], below, radicand)(x) / (below(x) ** 2 or 1)) or fmpq(1) for row in aboves]
        scales = [fmpq(2) ** (size.q.bit_length() - size.p.bit_length()) for size in sizes]
        scaled = [[each * scale for each in row] for row, scale in zip(aboves, scales, strict=True)]
        self.family = family._replace(aboves=scaled)
        self.aboves = [self.family.integrals(weight) for weight in self.weights]
        self.count, self.samples = len(aboves), strip.degree + 2

    def root(self, x: arb) -> arb:
        return arb_poly(self.family.radicand)(x).sqrt()

    def integrals(self, factors: Sequence[arb], ends: Sequence[arb]) -> Integrals:
        common = reduce(fmpq_poly.gcd, (each for row in self.aboves for each in row), self.family.below)
        aboves = [
            sum((arb_poly(each // common) * factor for each, factor in zip(row, factors, strict=True)), arb_poly())
            for row in self.aboves
        ]
        below = arb_poly(self.family.below // common)

        def at(x: arb) -> list[arb]:
            outer = self.root(x) / below(x)
            return [above(x) * outer for above in aboves]

        return at

    def rough(self, factors: Floats, ends: Sequence[float]) -> Callable[[Floats], Floats]:
        _, aboves, below, radicand = self.family
        centre = fmpq_poly([self.strip.middle, 1])

        def values(polynomial: fmpq_poly, x: Floats) -> Floats:
            coefficients = [float(c) for c in polynomial(centre).coeffs()[::-1]]
            return np.asarray(np.polyval(coefficients, x - float(self.strip.middle)), float)

        def density(x: Floats) -> Floats:
            total = np.zeros_like(x)
            for factor, row in zip(factors, aboves, strict=True):
                top = slope(row[0], below, radicand)
                common = top.gcd(below**2)
                total += factor * values(top // common, x) / values(below**2 // common, x)
            return np.asarray(total / np.sqrt(values(radicand, x)))

        return density

    def density(self, factors: Sequence[Scalar], ends: Sequence[Scalar], roots: Sequence[Scalar]) -> Density:
        """Return an exact density, in the numbers of the game."""
        seat, (weights, aboves, below, radicand) = self.strip.seat, self.family
        share = fmpq_poly([-seat.lows[0], 1]) / seat.widths[0]
        used = [row if sign(factor) else [fmpq_poly()] * len(row) for row, factor in zip(aboves, factors, strict=True)]
        sums = [combination(factors, column) for column in zip(*used, strict=True)]
        common = reduce(fmpq_poly.gcd, (part for each in sums for part in coordinates(each)), below)
        lower = (below // common)(share)
        lead, integrals = lower.leading_coefficient(), []
        for weight, column in zip(weights, zip(*used, strict=True), strict=True):
            size = weight(share).leading_coefficient()
            above = combination(factors, [(each // common)(share) / (size * lead) for each in column])
            integrals.append((tuple((weight(share) / size).coeffs()), above))
        start, stop = (plain(seat.place(end)) for end in ends)
        parts = tuple((lower / lead).coeffs()), tuple(radicand(share).coeffs()), tuple(roots)
        density = Density(start, stop, integrals[0][1], *parts, tuple(integrals[1:]))
        return density._replace(moments=()) if density.is_polynomial else density


def bases_of(strip: Strip) -> list[ClosedBasis]:
    return [ClosedBasis(strip, family) for family in families(strip.jump, strip.degree, strip.weights, strip.middle)]


def closed_solutions(prover: Prover, layouts: Sequence[Layout]) -> Iterator[Findings]:
    """Yield the exact solutions that some layouts lead to."""
    bases = cache(bases_of)
    for layout in layouts:
        for pair in product(*map(bases, layout.strips)):
            guess = DensityGuess(prover, layout, pair)
            yield from filter(None, [solution(guess)])


def solution(guess: DensityGuess[ClosedBasis]) -> Findings | None:
    """Return the exact solution, if the equations have one that is recognised and passes the test."""

    def with_roots(point: Sequence[arb]) -> list[arb]:
        return [*point, *(basis.root(end) for k, basis in enumerate(guess.bases) for end in guess.parts(point, k)[0])]

    if not guess.is_solved():
        return None
    for numbers in guess.system.recognitions(with_roots):
        point, roots, mixtures = numbers[:-4], (numbers[-4:-2], numbers[-2:]), []
        for side, basis in enumerate(guess.bases):
            ends, _, masses, factors = guess.parts(point, side)
            mixtures.append(guess.mixture(side, masses, [basis.density(factors, ends, roots[side])]))
        value = guess.prover.seats[0].amount(point[2])
        if found := guess.prover.solved(mixtures, value, [each.places for each in mixtures]):
            return found
    return None
