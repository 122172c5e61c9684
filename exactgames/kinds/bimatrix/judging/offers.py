"""One player's half of an answer, as a polytope of strategies with the boxes that it may be rounded from."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from exactgames import limits
from exactgames.answers.behaviours import Described
from exactgames.answers.families import Family, Region
from exactgames.answers.mixtures import echo
from exactgames.answers.numbers import windows
from exactgames.answers.programmes import form_of, lowest
from exactgames.answers.strategies import is_nearly_distribution, not_distribution
from exactgames.errors import GameError
from exactgames.exact.formulas import is_rational
from exactgames.exact.rationals import Rational, dot, over_common_denominator
from exactgames.finite.labels import Labels
from exactgames.kinds.bimatrix.judging.deviations import Box, Point, written
from exactgames.polytope.cones import extreme_rays

WAYS = "exact", "rounded", "truncated"


class Offer(NamedTuple):
    """A strategy or a family of them, which is all the blends of some `corners`.

    `boxes` holds, for each of the `WAYS`, the box that each corner stands for. `fault` says why the numbers as written
    are no strategy; there are then no corners, unless rounding may be the cause. In a family, `letters` has the values
    of the answer's letters at each corner, and `region` is kept if it leaves out part of its boundary.
    """

    read_as: str
    in_pair: str  # the same, as half of a pair
    corners: Sequence[Point] = ()
    boxes: Sequence[Sequence[Box]] = ()
    fault: str = ""
    places: int = 0
    letters: Sequence[dict[str, Rational]] = ({},)
    region: Region | None = None

    @property
    def is_family(self) -> bool:
        return len(self.corners) > 1

    def holds(self, point: Point) -> bool:
        if self.region:
            return self.region.holds(point)
        if point in self.corners or not self.is_family:
            return point in self.corners
        size = len(self.corners)
        equations = [(*column, -x) for *column, x in zip(*self.corners, point, strict=True)]
        return lowest(form_of({}, size), equations, [form_of({k: 1}, size) for k in range(size)]) is not None


def around(point: Point, radius: Rational = 0) -> Box:
    return [(x - radius, x + radius) for x in point]


def is_inside(point: Point, box: Box) -> bool:
    return all(low <= x <= high for x, (low, high) in zip(point, box, strict=True))


def offer_of(found: Described, labels: Labels, is_strict: bool) -> Offer:
    """Return the strategies that a reading describes."""
    mixture = found.mixtures[""]
    names = echo(mixture, labels), written(mixture, labels)
    if len(mixture) != len(labels):
        return Offer(*names, fault=f"This has {len(mixture)} probabilities, and needs {len(labels)}.")
    if found.is_family:
        return family_offer(found, labels, is_strict)
    if not all(is_rational(each.value) for each in mixture):
        raise GameError("A probability must be a fraction or a decimal here. Write, say, 1/2.")
    if (fault := not_distribution([mixture])) and not is_nearly_distribution([mixture]):
        return Offer(*names, fault=fault)
    exact, total = around(tuple(each.value for each in mixture)), sum(each.value for each in mixture)
    boxes = [exact, *(box for _, box in windows(mixture, is_strict)), exact, exact][: len(WAYS)]
    corner = tuple(Fraction(each.value, total) for each in mixture)
    return Offer(*names, [corner], [[box] for box in boxes], fault, max(each.places for each in mixture))


def family_offer(found: Described, labels: Labels, is_strict: bool) -> Offer:
    """Return a family. If its letters have no end, as in "q >= 1/2", the probabilities' own signs give them one."""
    mixture, bounds = found.mixtures[""], ", ".join(map(str, found.conditions))
    read_as = found.read_as or echo(mixture, labels) + f" for {bounds}" * bool(bounds)
    region = Region(Family([each.value for each in mixture], found.conditions, read_as))
    settings, far = vertices_of(region), region.inequalities[-1][-1]
    if any(abs(x) == far for setting in settings for x in setting):
        region.inequalities[:0] = region.weights
        settings = vertices_of(region)
    if not settings or any(all(dot(form, [*each, 1]) == 0 for each in settings) for form in region.strict):
        raise GameError("No strategy meets its conditions. Correct them.")
    at = {tuple(dot(weight, [*each, 1]) for weight in region.weights): each for each in settings}
    places = max(found.places, *(each.places for each in mixture))
    if any(min(corner) < 0 or sum(corner) != 1 for corner in at):
        if places:
            raise GameError("Read exactly, its probabilities are no distribution. If they are rounded, give fractions.")
        return Offer(read_as, f"({read_as})", fault="Some of its probabilities are negative, or do not add up to 1.")
    unit = Fraction(places >= 2 - is_strict, 10**places)
    boxes = [[around(corner, radius) for corner in at] for radius in (0, unit / 2, unit - unit / 10**20)]
    letters = [dict(zip(map(str, region.names), each, strict=True)) for each in at.values()]
    return Offer(read_as, f"({read_as})", list(at), boxes, "", places, letters, region if region.strict else None)


def vertices_of(region: Region) -> list[list[Rational]]:
    """Return the values of the letters at each vertex of a region. Its last inequality has the bound on them all."""
    size, far = len(region.names), region.inequalities[-1][-1]
    forms = [*region.inequalities, *region.equations, *([-a for a in form] for form in region.equations)]
    shifted = [over_common_denominator([*form[:-1], form[-1] - far * sum(form[:-1])])[0] for form in forms]
    if (rays := extreme_rays(size + 1, list(map(tuple, shifted)), limits.FAMILY_CORNERS)) is None:
        raise GameError(
            f"The family has too many corners to be judged: the limit is {limits.FAMILY_CORNERS:,}. "
            "Give it as a mixture of its extreme strategies."
        )
    return sorted([Fraction(x, ray[-1]) - far for x in ray[:-1]] for ray in rays if ray[-1])
