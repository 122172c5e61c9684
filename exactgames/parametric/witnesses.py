"""Looks for a point in a region that holds no sample, so that no time goes into trying to prove it empty.

The search is a hit-and-run walk (Smith 1984, "Efficient Monte Carlo procedures for generating points uniformly
distributed over bounded regions"). It starts from a known point that meets as many of the first inequalities as
possible, and moves along lines without giving any of those up. Finding no point proves nothing.
"""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from flint import fmpq, fmpq_poly

from exactgames.exact.algebraic import real_roots
from exactgames.exact.multivariate import univariate
from exactgames.parametric.atoms import Atom, Samples

LINES = 8
FAR = 10**6  # the longest step
GRID = 2**20  # irrational roots are rounded to multiples of 1/GRID


class Witnesses(Samples):
    """The samples, and the further points that the walks have found.

    These are kept apart from the samples themselves, so that they have no effect on which cases an answer shows.
    """

    def __init__(self, samples: Samples) -> None:
        self.ring, self.random, self.text_of = samples.ring, Random(0), samples.text_of
        self.points, self.masks = samples.points[:], dict(samples.masks)

    def find(self, atoms: Sequence[Atom]) -> bool:
        """Tell whether a known point satisfies all the atoms, or a short walk finds one, which is then kept."""
        starts, met = self.nearest(atoms)
        if met == len(atoms):
            return True
        point = self.points[starts.bit_length() - 1]
        for step in range(LINES):
            point, met = self.moved(point, self.direction(step), atoms)
            if met == len(atoms):
                self.points.append(point)
                return True
        return False

    def direction(self, step: int) -> list[int]:
        """Return each axis in turn, since that keeps to equations in the other parameters, and then a slanting line."""
        count = len(self.ring.symbols)
        axis = step % (count + 1)
        steps = [int(k == axis) if axis < count else self.random.choice([-3, -2, -1, 1, 2, 3]) for k in range(count)]
        return steps + [0] * (len(self.ring.variables) - count)

    def moved(self, point: list[fmpq], direction: list[int], atoms: Sequence[Atom]) -> tuple[list[fmpq], int]:
        """Return a point of a line that meets as many of the first atoms as any that was tried, and their number."""
        line = [start + step * self.ring.variables[0] for start, step in zip(point, direction, strict=True)]
        functions = [univariate(each.polynomial.compose(*line)) for each in atoms]
        met, low, high = 0, fmpq(-FAR), fmpq(FAR)
        # Linear atoms that hold already confine the line to a segment, outside which the others need not be tried.
        for function, (_, strict) in zip(functions, atoms, strict=True):
            if not holds(function[0], strict):
                break
            if function.degree() == 1:
                root = -function[0] / function[1]
                low, high = (max(low, root), high) if function[1] > 0 else (low, min(high, root))
        roots = (root for function in functions for root in rough_roots(function) if low <= root <= high)
        marks = sorted([fmpq(0), *roots])
        ends = [max(low, marks[0] - 32), *marks, min(high, marks[-1] + 32)]
        inner = [between(a, b) for a, b in pairwise(ends) if a < b]
        for function, (_, strict) in zip(functions, atoms, strict=True):
            kept = [x for x in inner if holds(function(x), strict)], [x for x in marks if holds(function(x), strict)]
            if not any(kept):
                break
            (inner, marks), met = kept, met + 1
        options = inner or marks
        if met < len(atoms) and self.random.random() < 0.7:
            distance = max(options, key=functions[met])  # the nearest to meeting the next atom
        else:
            distance = self.random.choice(options)
        return [start + step * distance for start, step in zip(point, direction, strict=True)], met


def holds(value: fmpq, strict: bool) -> bool:
    return value > 0 if strict else value >= 0


def rough_roots(function: fmpq_poly) -> list[fmpq]:
    """Return the real roots of a polynomial, rounded if they are irrational."""
    if function.degree() < 2:
        return [-function[0] / function[1]] if function.degree() == 1 else []
    if function.degree() == 2:
        c, b, a = function.numer().coeffs()
        if (discriminant := b * b - 4 * a * c) < 0:
            return []
        root = (discriminant * GRID * GRID).isqrt()
        return [fmpq(side * root - b * GRID, 2 * a * GRID) for side in (1, -1)]
    roots = real_roots(function.numer())
    return [fmpq((r.interval[0] * GRID).floor(), GRID) if r.rational is None else r.rational for r in roots]


def between(low: fmpq, high: fmpq) -> fmpq:
    """Return a short fraction near the middle of an interval, so that the numbers do not grow as a walk goes on.

    >>> between(fmpq(1, 3), fmpq(1, 2))
    13/32
    """
    scale = 1 << (4 / (high - low)).ceil().bit_length()
    return fmpq(((low + high) * scale / 2).floor(), scale)
