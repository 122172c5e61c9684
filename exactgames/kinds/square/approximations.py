"""Turns a solution whose densities are power series into mixtures of rational numbers, to be tested exactly."""

from collections.abc import Sequence
from functools import cache

from flint import arb, arb_poly, fmpq, fmpq_poly

from exactgames.aliases import Scalar
from exactgames.exact.conversions import dyadic
from exactgames.exact.precision import precision
from exactgames.kinds.square.densities import DensityGuess
from exactgames.kinds.square.mixtures import Density, Mixture, Shape
from exactgames.kinds.square.programmes import decimal, shares
from exactgames.kinds.square.proofs import Prover
from exactgames.kinds.square.series import SeriesBasis
from exactgames.kinds.square.shapes import shape_of
from exactgames.kinds.square.supports import Layout

FIRST_BITS = 200
MOST_PLACES = 120


def approximation(prover: Prover, layouts: Sequence[Layout]) -> DensityGuess[SeriesBasis] | None:
    """Return a solution of the equations for the first layout that seems to solve the game."""
    basis_of = cache(lambda strip: SeriesBasis(strip, FIRST_BITS))
    for layout in layouts:
        bases = list(map(basis_of, layout.strips))
        if all(basis.count for basis in bases) and (guess := DensityGuess(prover, layout, bases)).is_solved():
            return guess
    return None


def sharpened(guess: DensityGuess[SeriesBasis], places: int) -> DensityGuess[SeriesBasis]:
    """Return the same solution, with enough bits for this many decimal places."""
    if (bits := 4 * places + 100) > FIRST_BITS:
        bases = [SeriesBasis(strip, bits) for strip in guess.layout.strips]
        old, guess = guess.system, DensityGuess(guess.prover, guess.layout, bases)
        guess.system.point, guess.system.free = old.point[:], old.free
    guess.system.refine(max(bits, FIRST_BITS) - 60)
    return guess


def rounded(guess: DensityGuess[SeriesBasis], places: int) -> tuple[list[Mixture], list[Scalar]]:
    """Return mixtures that are right to about this many decimal places, and about what they earn."""
    mixtures, earnings = [], []
    for side, basis in enumerate(guess.bases):
        ends, earned, masses, factors = guess.parts(guess.system.point, side)
        *atoms, mass = shares([*masses, fmpq(1) - sum(masses)], places)
        mixtures.append(guess.mixture(side, atoms, pieces_of(basis, factors, ends, mass, places)))
        earnings.append(earned)
    return mixtures, earnings


def shapes_of(guess: DensityGuess[SeriesBasis]) -> tuple[Shape | None, ...]:
    """Return the formula that each player's density follows, if it is recognised."""
    parts = [guess.parts(guess.system.point, side) for side in (0, 1)]
    return tuple(shape_of(basis, factors, ends) for basis, (ends, *_, factors) in zip(guess.bases, parts, strict=True))


def pieces_of(
    basis: SeriesBasis, factors: Sequence[fmpq], ends: Sequence[fmpq], mass: fmpq, places: int
) -> list[Density]:
    """Return a polynomial density for each cell of a support, in the numbers of the game, with this total mass."""
    shortest = min(cell.stop - cell.start for cell in basis.cells if cell.start < ends[1] and ends[0] < cell.stop)
    finer = places + len(str((1 / shortest).floor())) - 1  # a steep density needs a more exact end
    low, high = (min(max(decimal(end, finer), fmpq(0)), fmpq(1)) for end in ends)
    spans, integrals = [], []
    for cell in basis.cells:
        if (start := max(low, cell.start)) < (stop := min(high, cell.stop)):
            with precision(basis.bits):
                moved = arb_poly([arb((start + stop) / 2 - cell.centre), arb((stop - start) / 2)])
                terms = basis.density_on(cell, factors).integral()(moved).coeffs()
            whole = fmpq_poly([0, *(decimal(dyadic(term.mid()), places + 2) for term in terms[1:])])
            slack = fmpq(len(whole) ** 2, 10 ** (places + 2)) - min(whole.derivative()(-1), whole.derivative()(1))
            integrals.append(whole + fmpq_poly([0, max(slack, fmpq(0))]))  # so that the density stays above 0
            spans.append((basis.strip.seat.place(start), basis.strip.seat.place(stop)))
    masses = [whole(1) - whole(-1) for whole in integrals]
    integrals[masses.index(max(masses))] += fmpq_poly([0, (mass - sum(masses)) / 2])
    return [
        Density(start, stop, tuple(whole(fmpq_poly([-start - stop, 2]) / (stop - start)).coeffs()))
        for (start, stop), whole in zip(spans, integrals, strict=True)
    ]
