"""Divides a set of indices into a few cases, each with one formula. The first case whose tests hold applies.

A formula is guessed away from the edges, where small indices are often irregular. The points at which it then fails
must lie on a few lines or planes, which become earlier cases.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from time import monotonic
from typing import NamedTuple, TypeAlias

from exactgames.aliases import Expr
from exactgames.exact.rationals import dot
from exactgames.kinds.recursion.domains import Test, forms
from exactgames.kinds.recursion.rules import Point

Content: TypeAlias = tuple[Expr, ...]  # a value, or the probabilities of a mixture
Split: TypeAlias = list[tuple[Test, ...]]

MOST_CASES = 14
MOST_EXCEPTIONS = 5  # lines or single points that one formula may miss
MODULI = 2, 3, 4, 5, 6, 7, 8, 10, 12
RICH_SPLITS = 4  # formulas that are not rational take long to try, so they get only the plainest divisions
MARGINS = 0, 1, 3


class Case(NamedTuple):
    tests: tuple[Test, ...]
    content: Content

    def holds(self, point: Point) -> bool:
        return all(test.holds(point) for test in self.tests)


def case_at(cases: Sequence[Case], point: Point) -> Case:
    return next(case for case in cases if case.holds(point))


def directions(points: Sequence[Point]) -> list[Point]:
    """Return the linear forms by which the points can be grouped. Of forms that give the same groups, one is kept."""
    found: dict[tuple[int, ...], Point] = {}
    for form in forms(len(points[0])):
        totals, labels = [dot(form, point) for point in points], dict[int, int]()
        if len(set(totals)) > 1:
            found.setdefault(tuple([labels.setdefault(total, len(labels)) for total in totals]), form)
    return list(found.values())


def splits(points: Sequence[Point], ways: Sequence[Point]) -> Iterator[Split]:
    """Yield ways to divide the points into classes: not at all, by a comparison, by one index, or by remainders."""
    yield [()]
    for form in ways if len(ways) > 1 else ():
        totals = sorted({dot(form, point) for point in points})
        if min(form) < 0 and totals[0] < -MARGINS[-1] and totals[-1] > MARGINS[-1]:
            yield [(Test(form, ">=", 0),), ()]
        if len(totals) <= MOST_CASES // 2:
            yield [*((Test(form, "==", total),) for total in totals[:-1]), ()]
    for modulus in MODULI if len(ways) == 1 else MODULI[:2]:
        for form in (each for each in ways if max(map(abs, each)) == 1):
            yield [*((Test(form, "==", rest, modulus),) for rest in range(modulus - 1)), ()]
    if len(points[0]) == 2 and len(ways) > 1:
        pairs = [(Test((1, 0), "==", a, 2), Test((0, 1), "==", b, 2)) for a, b in ((0, 0), (0, 1), (1, 0))]
        yield [*pairs, ()]


def cores(points: Sequence[Point], ways: Sequence[Point]) -> Iterator[Sequence[Point]]:
    """Yield the points without ever wider margins, since those near an edge often follow another formula."""
    seen = []
    for margin in MARGINS:
        core = points
        for form in (each for each in ways if sum(map(abs, each)) == 1 or sum(each) == 0):
            if len(totals := sorted({dot(form, point) for point in points})) > 2 * margin + 4:
                core = [point for point in core if totals[margin] <= dot(form, point) <= totals[-1 - margin]]
        if core and core not in seen:
            seen.append(core)
            yield core
    if len(ways) == 1:
        ordered = sorted(points, key=lambda point: dot(ways[0], point))
        yield from (ordered[-count:] for count in (24, 12) if count + 2 * MARGINS[-1] < len(points))


@dataclass(frozen=True)
class Search:
    """A search for cases. `guess` proposes contents for some points, and `fits` tests one at a point."""

    guess: Callable[[Sequence[Point], bool], Iterable[Content]]
    fits: Callable[[Content, Point], bool]
    deadline: float

    def cases(self, points: Sequence[Point]) -> list[Case] | None:
        """Return cases that fit all the points, or None. Rational functions are tried before all other formulas."""
        found = self.divided(points, False) or self.divided(points, True)
        return found and self.pruned(found, points)

    def divided(self, points: Sequence[Point], is_rich: bool) -> list[Case] | None:
        ways = directions(points)
        for split in islice(splits(points, ways), RICH_SPLITS if is_rich else None):
            cases, rest, misses = list[Case](), points, list[Point]()
            for tests in split:
                own = [point for point in rest if all(test.holds(point) for test in tests)]
                rest = [point for point in rest if not all(test.holds(point) for test in tests)]
                if not own:
                    continue
                if (content := self.content(own, is_rich)) is None or (len(own) < 3 and len(split) > 1):
                    break
                cases.append(Case(tests, content))
                misses += [point for point in own if not self.fits(content, point)]
            else:
                first = self.exceptions(misses, points, ways, is_rich)
                if first is not None and len(first) + len(cases) <= MOST_CASES:
                    return [*first, *cases[:-1], cases[-1]._replace(tests=())]
        if 1 < len(points) <= MOST_EXCEPTIONS and (first := self.exceptions(points, points, ways, is_rich)):
            return [*first[:-1], first[-1]._replace(tests=first[-1].tests[1:])]
        return None

    def content(self, points: Sequence[Point], is_rich: bool) -> Content | None:
        """Return a content that fits the points, at least away from their edges."""
        for core in cores(points, directions(points)):
            if monotonic() > self.deadline:
                break
            for content in self.guess(core, is_rich):
                if all(self.fits(content, point) for point in core):
                    return content
        return None

    def exceptions(
        self, misses: Sequence[Point], points: Sequence[Point], ways: Sequence[Point], is_rich: bool
    ) -> list[Case] | None:
        """Return cases that take care of the points which a formula misses, or None."""
        planes, rest = list[Test](), misses
        while rest and ways and len(planes) <= MOST_EXCEPTIONS:
            (form, total), _ = Counter((form, dot(form, x)) for form in ways for x in rest).most_common(1)[0]
            planes.append(Test(form, "==", total))
            rest = [point for point in rest if not planes[-1].holds(point)]
        if rest or len(planes) > MOST_EXCEPTIONS:
            below = [Test(form, "<=", max(dot(form, point) for point in misses)) for form in ways]
            planes = sorted(below, key=lambda test: sum(map(test.holds, points)))[:1]
            if not planes or all(map(planes[0].holds, points)):
                return None
        found = list[Case]()
        for plane in sorted(planes):
            own = [point for point in points if plane.holds(point)]
            points = [point for point in points if not plane.holds(point)]
            if own and (inner := self.divided(own, is_rich)) is None:
                return None
            found += [Case((plane, *tests), content) for tests, content in (inner or () if own else ())]
        return found

    def pruned(self, cases: list[Case], points: Sequence[Point]) -> list[Case]:
        """Leave out each case whose points the later cases fit as well."""
        for k in reversed(range(len(cases) - 1)):
            own = (point for point in points if case_at(cases, point) is cases[k])
            if all(self.fits(case_at(cases[k + 1 :], point).content, point) for point in own):
                cases = cases[:k] + cases[k + 1 :]
        return cases
