"""Polynomial inequalities in several parameters, and sample points that show that some of them can hold together.

The samples are seeded random points. If none satisfies a system of inequalities, a coordinate search looks for one that
does: it changes one parameter at a time to the value that satisfies the most inequalities. Finding no point proves
nothing.
"""

from collections.abc import Sequence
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
        """Return the inequality that holds exactly where this one fails."""
        return Atom(-self.polynomial, not self.strict)

    def holds_at(self, point: Sequence[fmpq]) -> bool:
        return self.polynomial(*point) > 0 if self.strict else self.polynomial(*point) >= 0


def atom(polynomial: Polynomial, strict: bool) -> Atom:
    """Return the inequality with its polynomial scaled to coprime integers, so that positive multiples compare
    equal.
    """
    return Atom(primitive(polynomial), strict)


class Texts:
    """Gives the text of a polynomial, which serves as its key, and writes it only once for each object."""

    def __init__(self) -> None:
        self.known: dict[int, tuple[str, Polynomial]] = {}  # holding the object keeps its identity from being reused

    def __call__(self, polynomial: Polynomial) -> str:
        if id(polynomial) not in self.known:
            self.known[id(polynomial)] = str(polynomial), polynomial
        return self.known[id(polynomial)][0]


class Samples:
    """A growing list of rational points, which can show that a region is not empty but never that it is.

    A set of these points is an integer whose bit k stands for point k.
    """

    def __init__(self, ring: Ring) -> None:
        self.ring, self.random, self.text_of = ring, Random(0), Texts()
        self.points = [self.random_point() for _ in range(SAMPLES)]
        # For each atom: the set of points that satisfy it, and the set of those that have been tested.
        self.masks: dict[tuple[str, bool], tuple[int, int]] = {}

    def random_point(self) -> list[fmpq]:
        """Return a point with small round coordinates, or with finer ones on a random scale.

        The ring's variables that are not parameters get 0.
        """
        choice, spread = self.random.choice, self.random.choice([0, 0, 1, 4, 12, 200])
        point = [
            fmpq(self.random.randint(-97 * spread // 2, 97 * spread), 97) if spread else choice(PLAIN_VALUES)
            for _ in self.ring.symbols
        ]
        return point + [fmpq(0)] * (len(self.ring.variables) - len(point))

    def within(self, atoms: Sequence[Atom]) -> int:
        """Return the set of the known points that satisfy all the atoms, as a bit mask."""
        inside, met = self.nearest(atoms)
        return inside if met == len(atoms) else 0

    def nearest(self, atoms: Sequence[Atom]) -> tuple[int, int]:
        """Return the set of the known points that satisfy the most of the first atoms, and how many that is."""
        inside = (1 << len(self.points)) - 1
        for met, each in enumerate(atoms):
            mask, tried = self.masks.get(key := (self.text_of(each.polynomial), each.strict), (0, 0))
            untried = inside & ~tried
            while untried:
                untried ^= 1 << (k := untried.bit_length() - 1)
                mask |= each.holds_at(self.points[k]) << k
            self.masks[key] = mask, tried | inside
            if not inside & mask:
                return inside, met
            inside &= mask
        return inside, len(atoms)

    def points_in(self, atoms: Sequence[Atom]) -> list[list[fmpq]]:
        """Return the known points that satisfy all the atoms, those with the largest denominators first."""
        mask = self.within(atoms)
        inside = [point for k, point in enumerate(self.points) if mask >> k & 1]
        return sorted(inside, key=lambda point: -sum(value.q for value in point))

    def find(self, atoms: Sequence[Atom]) -> bool:
        """Tell whether some sample satisfies all the atoms. If none does yet, search for such a point and keep it."""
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
    """Return values of coordinate `axis` at, between and beyond the roots of the atoms' polynomials.

    The other coordinates are fixed as in `point`. Irrational roots are approximated, and the point's own value is
    included.
    """
    fixed: dict[str | int, fmpq] = {k: value for k, value in enumerate(point) if k != axis}
    marks = {point[axis]}
    for polynomial, _ in atoms:
        if function := univariate(polynomial.subs(fixed), axis):
            roots = real_roots(function.numer())
            marks |= {fmpq((r.interval[0] * 4096).floor(), 4096) if r.rational is None else r.rational for r in roots}
    ends = sorted(marks)
    return [ends[0] - 1, *ends, *((a + b) / 2 for a, b in pairwise(ends)), ends[-1] + 1]
