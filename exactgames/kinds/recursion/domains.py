"""Describes a set of indices by linear conditions, and finds a rank that falls as play goes on.

Both are guessed from the states that play reaches from small starts. A bound counts only if it stays the same when
larger starts are added.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from math import gcd
from typing import NamedTuple

from exactgames.exact.rationals import RELATIONS, dot
from exactgames.kinds.recursion.rules import Pattern, Point, State, variables_of

MOST_HOLES = 4


class Test(NamedTuple):
    """The condition that a linear `form` in the indices, or its remainder for a `modulus`, relates so to a `bound`."""

    form: Point
    relation: str
    bound: int
    modulus: int = 0

    def holds(self, point: Point) -> bool:
        total = dot(self.form, point)
        return RELATIONS[self.relation](total % self.modulus if self.modulus else total, self.bound)

    def on(self, pattern: Pattern) -> "Test":
        """Return the same condition, for indices that match a pattern, in terms of the pattern's variables."""
        form = tuple(dot(self.form, [x.factor * (x.name == name) for x in pattern]) for name in variables_of(pattern))
        bound = self.bound - dot(self.form, [x.offset for x in pattern])
        return self._replace(form=form, bound=bound % self.modulus if self.modulus else bound)


class Domain(NamedTuple):
    """The indices that pass all the `tests`, apart from some `holes`."""

    tests: tuple[Test, ...] = ()
    holes: tuple[Point, ...] = ()

    def holds(self, point: Point) -> bool:
        return point not in self.holes and all(test.holds(point) for test in self.tests)


@cache
def forms(count: int) -> list[Point]:
    """Return the linear forms that may bound so many indices, the plainest first."""
    found = [each for each in product(range(-2, 3), repeat=count) if gcd(*each) == 1]
    plain = [each for each in found if max(map(abs, each)) == 1 or sum(map(bool, each)) == 2]
    return sorted(plain, key=lambda form: (sum(map(abs, form)), sum(form) != 0, -sum(form), [-each for each in form]))


def steady_bounds(fewer: Collection[Point], points: Collection[Point]) -> dict[Point, int]:
    """Return the least value of each linear form among the `points`, if it is also the least among `fewer` points.

    A bound that does not move when more points are added is likely to be a true edge of the domain.
    """
    if not fewer:
        return {}
    lows = {form: min(dot(form, point) for point in points) for form in forms(len(next(iter(points))))}
    return {form: low for form, low in lows.items() if low == min(dot(form, point) for point in fewer)}


def hull(bounds: Mapping[Point, int], around: Iterable[Point]) -> Domain:
    """Return the domain with these lower bounds. A bound is dropped if the others exclude the same points `around`."""
    tests = [Test(form, ">=", low) for form, low in bounds.items()]
    failures = {frozenset(k for k, test in enumerate(tests) if not test.holds(point)) for point in around}
    kept = set(range(len(tests)))
    for k in reversed(range(len(tests))):
        if all(each & kept != {k} for each in failures):
            kept.remove(k)
    return Domain(tuple(tests[k] for k in sorted(kept)))


def ranks(
    moves: Collection[tuple[State, State]], bounds: Mapping[str, Mapping[Point, int]], arities: Mapping[str, int]
) -> dict[str, list[tuple[Point, int]]] | None:
    """Return for each family a list of forms, each with a constant to add, that falls lexicographically in every move.

    A form is cut short for a family with fewer indices. The last entry of a list only orders the families.
    """
    found: dict[str, list[tuple[Point, int]]] = {family: [] for family in arities}

    def lowest(form: Point, family: str) -> int | None:
        own = form[: arities[family]]
        return bounds[family].get(own) if any(own) and bounds[family] else 0

    lows = {form: [lowest(form, family) for family in arities] for form in forms(max(arities.values()))}
    usable = {form: min(each) for form, each in lows.items() if None not in each}  # type: ignore[type-var]
    while moves:
        falls = {form: [dot(form, a.indices) - dot(form, b.indices) for a, b in moves] for form in usable}
        helpful = [form for form, each in falls.items() if min(each) >= 0 and any(each)]
        if not helpful:
            break
        best = max(helpful, key=lambda form: sum(map(bool, falls[form])))
        moves = [move for move, fall in zip(moves, falls[best], strict=True) if not fall]
        for family, arity in arities.items():
            found[family].append((best[:arity], -min(0, usable[best] or 0)))
    levels = family_levels({(a.family, b.family) for a, b in moves}, list(arities))
    if levels is None:
        return None
    return {
        family: [*each, *[((0,) * arities[family], levels[family])] * bool(moves)] for family, each in found.items()
    }


def family_levels(steps: set[tuple[str, str]], families: Sequence[str]) -> dict[str, int] | None:
    """Number the families so that each step goes down, or return None if the steps go round."""
    levels = dict.fromkeys(families, 0)
    for _ in families:
        levels = {family: max((levels[b] + 1 for a, b in steps if a == family), default=0) for family in families}
    return levels if all(levels[a] > levels[b] for a, b in steps) else None
