"""Polynomial inequalities in several parameters, and sample points that show when some can hold together."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from flint import fmpq

from exactgames.exact.algebraic import real_roots
from exactgames.exact.multivariate import Polynomial, primitive, univariate
from exactgames.parametric.ring import Ring

SAMPLES = 1500
LINES = 60
PLAIN_VALUES = [fmpq(n, d) for d in (1, 1, 2) for n in range(-3, 5)] + [fmpq(n, 12) for n in range(13)]


class Atom(NamedTuple):
    """The inequality polynomial > 0 if `strict`, and otherwise polynomial >= 0. Build it with `atom`."""

    polynomial: Polynomial
    strict: bool

    def negated(self) -> "Atom":
        return Atom(-self.polynomial, not self.strict)

    def holds_at(self, point: Sequence[fmpq]) -> bool:
        return self.polynomial(*point) > 0 if self.strict else self.polynomial(*point) >= 0


def atom(polynomial: Polynomial, strict: bool) -> Atom:
    return Atom(primitive(polynomial), strict)


class Samples:
    """Rational points. A set of them is a bit mask. They only ever show that a region is not empty."""

    def __init__(self, ring: Ring) -> None:
        self.ring, self.random = ring, Random(0)
        self.points = [self.random_point() for _ in range(SAMPLES)]
        self.masks: dict[tuple[str, bool], tuple[int, int]] = {}  # with how many points each has been tried on

    def random_point(self) -> list[fmpq]:
        choice, spread = self.random.choice, self.random.choice([0, 0, 1, 4, 12, 200])
        point = [
            fmpq(self.random.randint(-97 * spread // 2, 97 * spread), 97) if spread else choice(PLAIN_VALUES)
            for _ in self.ring.symbols
        ]
        return point + [fmpq(0)] * (len(self.ring.variables) - len(point))

    def within(self, atoms: Iterable[Atom]) -> int:
        """The set of the points that satisfy the atoms."""
        inside = (1 << len(self.points)) - 1
        for each in atoms:
            mask, tried = self.masks.get(key := (str(each.polynomial), each.strict), (0, 0))
            for k in range(tried, len(self.points)):
                mask |= each.holds_at(self.points[k]) << k
            self.masks[key] = mask, len(self.points)
            inside &= mask
        return inside

    def points_in(self, atoms: Iterable[Atom]) -> list[list[fmpq]]:
        """The known points that satisfy the atoms, the least round ones first."""
        mask = self.within(atoms)
        inside = [point for k, point in enumerate(self.points) if mask >> k & 1]
        return sorted(inside, key=lambda point: -sum(value.q for value in point))

    def find(self, atoms: Sequence[Atom]) -> bool:
        """Whether some point is known to satisfy the atoms, after a search along lines if none was."""
        point = self.random_point()
        for attempt in range(LINES):
            if self.within(atoms):
                return True
            axis = attempt % len(self.ring.symbols)
            options = [[*point[:axis], value, *point[axis + 1 :]] for value in crossings(atoms, point, axis)]
            self.random.shuffle(options)
            point = max(options, key=lambda option: count_met(atoms, option))
            if count_met(atoms, point) == len(atoms):
                self.points.append(point)
            elif attempt % 10 == 9:
                point = self.random_point()
        return bool(self.within(atoms))


def count_met(atoms: Sequence[Atom], point: list[fmpq]) -> int:
    return sum(each.holds_at(point) for each in atoms)


def crossings(atoms: Sequence[Atom], point: list[fmpq], axis: int) -> list[fmpq]:
    """Values of one coordinate at and between those where an atom changes, with the other coordinates fixed."""
    fixed: dict[str | int, fmpq] = {k: value for k, value in enumerate(point) if k != axis}
    marks = {point[axis]}
    for polynomial, _ in atoms:
        if function := univariate(polynomial.subs(fixed), axis):
            roots = real_roots(function.numer())
            marks |= {fmpq((r.interval[0] * 4096).floor(), 4096) if r.rational is None else r.rational for r in roots}
    ends = sorted(marks)
    return [ends[0] - 1, *ends, *((a + b) / 2 for a, b in pairwise(ends)), ends[-1] + 1]
