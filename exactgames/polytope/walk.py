"""Lists the vertices of a region one at a time, by walking along its edges.

The list is complete once every edge of every vertex has been followed. At a degenerate vertex the columns of a
tableau show only some of the edges, and finding the rest can be costly. So the cheap ways to new vertices come
first, and a region with very many vertices yields them fast.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from exactgames.exact.rationals import dot
from exactgames.lp.tableau import Tableau
from exactgames.polytope.cones import Ray, extreme_rays
from exactgames.polytope.region import Region
from exactgames.progress import announce

Support = frozenset[int]  # the variables that are positive at a vertex, which tell it from all others
Vertex = tuple[dict[int, int], int]  # their numerators, and the denominator

FIRST_RAYS = 200
PROBES = 30


class Walk:
    """Iterates over the position of each vertex, once."""

    def __init__(self, region: Region, facets: set[int]) -> None:
        self.region, self.facets = region, facets
        self.seen: set[Support] = set()
        self.unexplored: deque[tuple[Tableau[int], Support]] = deque()  # each with a tableau that stands near it
        self.degenerate: deque[Tableau[int]] = deque()
        self.random = Random(0)

    def __iter__(self) -> Iterator[list[int]]:
        start, most_rays = self.region.tableau.copy(), FIRST_RAYS + self.region.dimension
        yield from self.discover(start, [standing_at(start)])
        while self.unexplored or self.degenerate:
            announce("Listing vertices", len(self.seen))
            if self.unexplored:
                yield from self.follow_plain_edges()
                continue
            tableau = self.degenerate.popleft()
            rays = extreme_rays(self.region.dimension, tight_rows(tableau, self.facets), most_rays)
            if rays is None:
                self.degenerate.append(tableau)
                most_rays *= 2
                yield from self.probe(tableau)
            else:
                yield from self.discover(tableau, neighbours_along(tableau, rays))

    def discover(self, near: Tableau[int], vertices: Iterable[Vertex]) -> Iterator[list[int]]:
        for values, denominator in vertices:
            if (support := frozenset(values)) not in self.seen:
                self.seen.add(support)
                self.unexplored.append((near, support))
                yield [values.get(k, 0) for k in range(self.region.dimension)] + [denominator]

    def follow_plain_edges(self) -> Iterator[list[int]]:
        near, support = self.unexplored.popleft()
        tableau = near.copy()
        tableau.enter(support)
        if tight_rows(tableau, self.facets):
            self.degenerate.append(tableau)
        yield from self.discover(tableau, plain_neighbours(tableau))

    def probe(self, tableau: Tableau[int]) -> Iterator[list[int]]:
        """Maximise in scattered directions, for as long as that keeps finding vertices."""
        misses = 0
        while misses < PROBES:
            tableau, known = tableau.copy(), len(self.seen)
            tableau.aim_at({k: int(self.random.random() * 2001) - 1000 for k in sorted(self.facets)})
            tableau.maximise()
            yield from self.discover(tableau, [standing_at(tableau)])
            while self.unexplored:
                yield from self.follow_plain_edges()
            misses = misses + 1 if len(self.seen) == known else 0


def standing_at(tableau: Tableau[int]) -> Vertex:
    return {k: value for k, value in tableau.values().items() if value}, tableau.denominator


def tight_rows(tableau: Tableau[int], facets: set[int]) -> list[Ray]:
    """What the facets through a vertex ask of a direction, beyond keeping the non-basic variables non-negative."""
    rows = (row for k, row in zip(tableau.basic, tableau.rows, strict=True) if not row[-1] and k in facets)
    return [tuple(-entry for entry in row[:-1]) for row in rows if max(row) > 0]


def plain_neighbours(tableau: Tableau[int]) -> Iterator[Vertex]:
    for variable, column in zip(tableau.nonbasic, zip(*tableau.rows, strict=True), strict=False):
        yield step(tableau, {variable: 1}, column)


def neighbours_along(tableau: Tableau[int], rays: Iterable[Ray]) -> Iterator[Vertex]:
    for ray in rays:
        rising = {variable: rate for variable, rate in zip(tableau.nonbasic, ray, strict=True) if rate}
        yield step(tableau, rising, [dot(row, ray) for row in tableau.rows])


def step(tableau: Tableau[int], rising: dict[int, int], falling: Sequence[int]) -> Vertex:
    """Go as far as possible in a direction, given how fast the non-basic and the basic variables change."""
    room, rate = 1, 0  # the length of the step is room / rate
    for row, fall in zip(tableau.rows, falling, strict=True):
        if fall > 0 and row[-1] * rate < room * fall:
            room, rate = row[-1], fall
    values = {k: rise * room * tableau.denominator for k, rise in rising.items() if room}
    for k, row, fall in zip(tableau.basic, tableau.rows, falling, strict=True):
        if value := row[-1] * rate - room * fall:
            values[k] = value
    return values, tableau.denominator * rate
