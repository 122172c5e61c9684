"""Guesses where two densities lie: on intervals that one curve carries into each other, with atoms at the ends."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from flint import fmpq, fmpq_poly

from exactgames.aliases import Scalar
from exactgames.exact.floats import rough_roots
from exactgames.exact.multivariate import Polynomial, by_powers, primitive
from exactgames.kinds.square.indifference import UNIT, columns_of, differential_equation, span_of, straightened
from exactgames.kinds.square.lattice import lattice_points
from exactgames.kinds.square.numbers import value_at
from exactgames.kinds.square.pieces import ONE, X, Y
from exactgames.kinds.square.programmes import Programme, simplest
from exactgames.kinds.square.sampling import SURVEY, Seat

CLEARANCE = 0.002
ATOM_CHOICES = 6


class Strip:
    """One player's view of a `curve` of degree 1 in each pick, near a support from about `start` to about `stop`.

    Against a reply on the opponent's support, `before` is the payoff below the curve's x, and `after` that above it.
    `at_ends` are the payoffs of the points at, or just inside, the ends of the player's interval.
    """

    def __init__(self, seat: Seat, curve: Polynomial, start: float, stop: float) -> None:
        self.seat, self.curve, self.start, self.stop = seat, curve, start, stop
        self.line = [part.coeffs() for part in columns_of(curve)]
        self.middle = simplest(start + (stop - start) * 0.4812)
        reply, step = self.across(self.middle), fmpq(1, 10**9)
        places = self.middle - step, self.middle + step, fmpq(0), fmpq(1)
        pieces = [seat.piece_through(x, reply) for x in places]
        self.is_usable = 0 < reply < 1 and all(piece.below == ONE for piece in pieces) and pieces[0] != pieces[1]
        self.before, self.after, *self.at_ends = (piece.above for piece in pieces)
        self.degree = max(len(by_powers(piece.above, "y")) for piece in pieces) - 1

    def across(self, x: Scalar) -> Scalar:
        """Return the y of the curve's point with this x."""
        constant, factor = (value_at(part, x) for part in self.line)
        return (factor * 0 - constant) / factor

    @cached_property
    def jump(self) -> Polynomial:
        return straightened(self.before - self.after, self.curve, self.degree)

    @cached_property
    def singular(self) -> list[complex]:
        """The points at which a solution of the equation of indifference may have a pole or a branch."""
        leading = differential_equation(self.jump, self.degree)[-1]
        return rough_roots(leading // leading.gcd(leading.derivative()))

    @cached_property
    def regular(self) -> tuple[float, float]:
        """The longest open interval around the middle of the support that has no singular point."""
        walls = [-0.5, 1.5, *(root.real for root in self.singular if abs(root.imag) < 1e-12)]
        return max(x for x in walls if x <= float(self.middle)), min(x for x in walls if x > float(self.middle))

    def inside(self, end: float | fmpq) -> float | fmpq:
        """Return the guess at an end of the support, moved clear of the singular points unless it is fixed."""
        low, high = self.regular
        return end if isinstance(end, fmpq) else min(max(end, low + CLEARANCE), high - CLEARANCE)

    @property
    def weights(self) -> list[fmpq_poly]:
        """The polynomials against which a density on the support must be integrated, whatever the reply."""
        replies = self.seat.replies([self.start, self.stop], 48)
        x, y = (each.ravel() for each in np.meshgrid(self.start + (self.stop - self.start) * SURVEY, replies.places))
        pieces = [self.seat.piece_at(leaf).above for leaf, _ in self.seat.regions(x, y, x * 0, y * 0)]
        return span_of([UNIT, *(part for piece in (*pieces, self.before, self.after) for part in columns_of(piece))])


class Layout(NamedTuple):
    """A guess at the shape of a solution. An end of the first player's support is a fraction if it is fixed.

    `atoms` has four masses for each player in turn, each None if there is no atom: at the two ends of the interval, and
    at the two ends of the support.
    """

    strips: list[Strip]
    ends: tuple[float | fmpq, float | fmpq]
    atoms: list[float | None]
    earnings: float


def support_of(programme: Programme) -> tuple[float, float] | None:
    """Return the first and the last edge of the cells and the inner atoms that a mixture uses."""
    count, edges = len(programme.atoms), list(map(float, programme.edges))
    used = [
        float(x) for (x, _), mass in zip(programme.atoms, programme.masses, strict=False) if mass > 1e-6 and 0 < x < 1
    ]
    used += [edge for k, mass in enumerate(programme.masses[count:]) if mass > 1e-6 for edge in edges[k : k + 2]]
    return (min(used), max(used)) if len(set(used)) > 2 else None


def layouts(programmes: Sequence[Programme]) -> Iterator[Layout]:
    """Yield layouts for the mixtures that the two players' programmes found, the likeliest first."""
    seats, (own, theirs) = [each.seat for each in programmes], map(support_of, programmes)
    if not (own and theirs and all(seat.takes_densities for seat in seats)):
        return
    reach = 3 / len(programmes[0].edges)
    marks = lattice_points(seats[0], 1)[0]
    ends: list[list[float | fmpq]] = [[*(mark for mark in marks if abs(float(mark) - end) < reach), end] for end in own]
    for curve in [curve for curve in seats[0].curves if tuple(curve.degrees()) == (1, 1)]:
        factor = columns_of(curve)[1]
        if factor(simplest(own[0])) * factor(simplest(own[1])) <= 0:
            continue
        strips = [Strip(seats[0], curve, *own)]
        images = sorted(float(strips[0].across(simplest(end))) for end in own)
        if strips[0].is_usable and np.abs(np.subtract(images, theirs)).max() < 3 * reach:
            strips.append(Strip(seats[1], primitive(curve.compose(Y, X)), *images))
            spans = [(strips[0].inside(start), strips[0].inside(stop)) for start, stop in product(*ends)]
            choices = [atom_choices(programmes, strips, span, reach) for span in spans if strips[1].is_usable]
            for rank in zip(*choices, strict=True):
                yield from (Layout(strips, *each, programmes[0].earnings) for each in zip(spans, rank, strict=True))


def atom_choices(
    programmes: Sequence[Programme], strips: Sequence[Strip], span: Sequence[float | fmpq], reach: float
) -> list[list[float | None]]:
    """Return the likeliest ways to put atoms at the ends of the intervals, and at the ends of the supports.

    Where the payoff jumps, the opponent would gain by coming just before or after an atom of the second sort, unless
    the payoff changes its formula at that end, as when a shot becomes sure to hit.
    """
    masses = []
    for programme, strip in zip(programmes, strips, strict=True):
        edges, (atoms, cells) = (
            np.array(list(map(float, programme.edges))),
            np.split(programme.masses, [len(programme.atoms)]),
        )
        inner = cells + np.append(0, atoms[1:-1])  # each cell, with the atom at its start
        near = [np.abs(edges[:-1] - end) < reach for end in (strip.start, strip.stop)]
        excess = [float(np.maximum(inner[each] - np.median(inner[inner > 0]), 0).sum()) for each in near]
        fixed = [strips[0].across(end) if strip.seat.side else end for end in span if isinstance(end, fmpq)]
        is_kink = not strip.jump.compose(X, X)
        masses += [atoms[0], atoms[-1]]
        for outer, end, mass in zip((0, 1), (strip.start, strip.stop), excess, strict=True):
            is_landmark = any(abs(float(each) - end) < 3 * reach for each in fixed)
            masses.append(mass if (is_kink or is_landmark) and outer not in fixed else None)
    choices = product(*([None] if mass is None else [None, float(mass)] for mass in masses))

    def cost(choice: Sequence[float | None]) -> float:
        return sum((mass or 0) if used is None else 0.01 for mass, used in zip(masses, choice, strict=True))

    return list(map(list, sorted(choices, key=cost)[:ATOM_CHOICES]))
