"""Finds solutions with densities: the ends of the support, the atoms, and the factors of some basic densities.

Each player's mixture must have a total mass of 1, and must earn the value against every reply on the opponent's
support. The basic densities solve the equation of indifference, in closed form or as power series.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from math import cos, pi
from typing import Generic, TypeVar

import numpy as np
from flint import arb, arb_poly, ctx, fmpq, fmpq_poly

from exactgames.aliases import Scalar
from exactgames.exact.floats import Floats
from exactgames.kinds.square.equations import System
from exactgames.kinds.square.indifference import UNIT, columns_of
from exactgames.kinds.square.mixtures import Atom, Density, Mixture
from exactgames.kinds.square.numbers import value_at
from exactgames.kinds.square.proofs import Prover
from exactgames.kinds.square.sides import best_sides
from exactgames.kinds.square.supports import Layout, Strip

REPLIES = 240
NEAR_END = 8.0 ** np.arange(-8, 0)  # a density may be steep there
GRADED = np.array([0, *NEAR_END, 0.5, *(1 - NEAR_END[::-1]), 1])
CLOSE = 1e-7  # sums of floats miss the integral of a steep density by less than this
FIRST_FACTOR = 11  # the unknowns start with two ends, the value, and eight masses

Integrals = Callable[[arb], list[arb]]


class Basis(ABC):
    """Some basic densities of one player, `count` in all. The opponent is made indifferent at `samples` replies."""

    count: int
    samples: int

    def __init__(self, strip: Strip) -> None:
        self.strip = strip
        before, after = (
            [*columns_of(piece), *[fmpq_poly()] * (strip.degree + 1)][: strip.degree + 1]
            for piece in (strip.before, strip.after)
        )
        self.weights = [UNIT, *before, *after]

    @abstractmethod
    def integrals(self, factors: Sequence[arb], ends: Sequence[arb]) -> Integrals:
        """Return a function that gives an integral of a density times each of the `weights`."""

    @abstractmethod
    def rough(self, factors: Floats, ends: Sequence[float]) -> Callable[[Floats], Floats]:
        """Return a density in floats."""


B = TypeVar("B", bound=Basis)


class DensityGuess(Generic[B]):
    """The equations for a `layout`, with one of the `bases` for each player."""

    def __init__(self, prover: Prover, layout: Layout, bases: Sequence[B]) -> None:
        self.prover, self.layout, self.bases = prover, layout, bases
        self.atom_pieces = [
            [[column.coeffs() for column in columns_of(piece)] for piece in (*strip.at_ends, strip.before, strip.after)]
            for strip in layout.strips
        ]
        self.outposts = [list(self.outposts_against(side)) for side in (0, 1)]
        strip, self.last = layout.strips[0], [(object(), list[arb]())] * 2
        self.is_rising = strip.across(strip.middle + fmpq(1, 10**9)) > strip.across(strip.middle)
        start = [*layout.ends, layout.earnings, *(fmpq(0) if mass is None else mass for mass in layout.atoms)]
        start += [0.0] * sum(basis.count for basis in bases)
        free = [k for k, each in enumerate(start) if not isinstance(each, fmpq)]
        self.system = System(self.residuals, start, free, prover.tick)

    def parts(self, point: Sequence[Scalar] | Floats, side: int) -> tuple[list[Scalar], Scalar, Scalar, Scalar]:
        """Return a player's share of the unknowns: the support's ends, the earnings, the masses and the factors."""
        ends, split = list(point[:2]), FIRST_FACTOR + self.bases[0].count
        if not side:
            return ends, point[2], point[3:7], point[FIRST_FACTOR:split]
        images = list(map(self.layout.strips[0].across, ends))
        return images[:: 1 if self.is_rising else -1], -point[2], point[7:FIRST_FACTOR], point[split:]

    def residuals(self, point: Sequence[arb]) -> list[arb]:
        """Return both players' residuals. Most unknowns concern one player, so the other's are kept from last time."""
        for side in 0, 1:
            if (parts := self.parts(point, side), ctx.prec) != self.last[side][0]:
                self.last[side] = (parts, ctx.prec), self.residuals_of(side, *parts)
        return self.last[0][1] + self.last[1][1]

    def residuals_of(
        self, side: int, ends: Sequence[arb], earnings: arb, masses: Sequence[arb], factors: Sequence[arb]
    ) -> list[arb]:
        basis, (start, stop) = self.bases[side], ends
        integrals, width = basis.integrals(factors, ends), basis.strip.degree + 1
        first, last = integrals(start), integrals(stop)
        fixed = arb_poly([last[j + width] - first[j] for j in range(1, width + 1)]) - earnings
        for mass, x, columns in zip(masses, (arb(0), arb(1), start, stop), self.atom_pieces[side], strict=True):
            fixed += arb_poly([value_at(column, x) * mass for column in columns] if mass != 0 else [])
        found = [last[0] - first[0] + sum(masses) - 1]
        for k in range(basis.samples):
            x = start + (stop - start) * (1 - cos(pi * k / (basis.samples - 1))) / 2
            here = integrals(x)
            earned = fixed + arb_poly(here[1 : width + 1]) - arb_poly(here[width + 1 :])
            y: arb = basis.strip.across(x)
            found.append(earned(y))
        for reply, is_after, at_ends in self.outposts[side]:
            totals = [last[j + width * is_after] - first[j + width * is_after] for j in range(1, width + 1)]
            piece = self.atom_pieces[side][2 + is_after]
            inner = [value_at([value_at(column, x) for column in piece], reply) for x in ends]
            atoms = sum(mass * payoff for mass, payoff in zip(masses, (*at_ends, *inner), strict=True))
            found.append(value_at(totals, reply) + atoms - earnings)
        return found

    def outposts_against(self, side: int) -> Iterator[tuple[fmpq, bool, list[fmpq]]]:
        """Yield each end at which a player's opponent has an atom apart from the support. It must earn the value too.

        With it comes whether the piece `after` applies there, and what the ends of the player's interval earn.
        """
        strip, (strips, span, atoms, _) = self.layout.strips[side], self.layout
        fixed = [end if side else strips[0].across(end) for end in span if isinstance(end, fmpq)]
        for y, mass in zip((fmpq(0), fmpq(1)), atoms[4 * (1 - side) :], strict=False):
            piece = strip.seat.piece_through(strip.middle, y).above
            if mass is not None and y not in fixed and piece in (strip.before, strip.after):
                yield y, piece == strip.after, [strip.seat.at(fmpq(x), y) for x in (0, 1)]

    def is_solved(self) -> bool:
        """Solve the equations, first for the factors alone, and tell whether the result seems to solve the game."""
        system, free = self.system, self.system.free
        system.free = [k for k in free if k >= FIRST_FACTOR]
        if (inverse := system.inverse()) is None:
            return False
        system.step(inverse, system.bits)
        system.free = free
        return system.settle() and system.pin(lambda point: self.shortfall(point) < CLOSE)

    def outcome(self, point: Floats) -> tuple[list[Sequence[int]], list[float]] | None:
        """Return the best sides for the atoms and what the mixtures then secure, or None if a mixture is invalid."""
        sides, secured, exact = [], [], [arb(float(each)) for each in point]
        for side, (basis, seat) in enumerate(zip(self.bases, self.prover.seats, strict=True)):
            ends, _, masses, factors = (np.array(each, dtype=float) for each in self.parts(exact, side))
            if not -1e-12 <= ends[0] < ends[1] - 1e-6 or not ends[1] <= 1 + 1e-12 or masses.min() < -1e-12:
                return None
            ends = np.clip(ends, 0, 1)
            density, edges = basis.rough(factors, list(ends)), ends[0] + (ends[1] - ends[0]) * GRADED
            with np.errstate(all="ignore"):
                heights = density(np.linspace(ends[0], ends[1], 400))
            if not (np.isfinite(heights).all() and heights.min() > -1e-6):
                return None
            replies = seat.replies(ends, REPLIES)
            rest = seat.integrals(edges, replies, density, 40).sum(axis=0)
            ways, least = best_sides(seat, np.array([0, 1, *ends]), masses, replies, rest)
            sides.append(ways)
            secured.append(least)
        return sides, secured

    def shortfall(self, point: Floats) -> float:
        """Return the distance between what the two mixtures seem to secure."""
        found = self.outcome(point)
        return abs(sum(found[1])) if found else np.inf

    def mixture(self, side: int, masses: Sequence[Scalar], densities: Sequence[Density]) -> Mixture:
        """Return a player's mixture with these masses at the ends, and these densities."""
        found = self.outcome(self.system.rough)
        places = [*map(self.prover.seats[side].place, (fmpq(0), fmpq(1))), densities[0].start, densities[-1].stop]
        return Mixture.of(map(Atom, places, masses, found[0][side] if found else [0] * 4), densities)
