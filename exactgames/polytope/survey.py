"""Looks at the region {z >= 0 : every form >= 0}: has it an inside, are its vertices few, which forms matter?"""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from exactgames.exact.rationals import dot
from exactgames.lp.errors import Infeasible
from exactgames.lp.minimax import solve_minimax
from exactgames.polytope.cones import Ray, extreme_rays, values_on
from exactgames.polytope.flat import Form, coordinate


class Survey(NamedTuple):
    stuck: list[int]  # some of the forms that are 0 on the whole region; none only if there are none
    inside: Sequence[int]  # a position at which all forms are positive, if none is stuck
    vertices: list[Ray] | None  # all of them, if they are few


def survey(dimension: int, forms: Sequence[Form]) -> Survey:
    """Look at a bounded region whose first forms are its coordinates."""
    vertices = extreme_rays(dimension + 1, forms[dimension:], most=2 * dimension + 40)
    if vertices is None:
        return by_minimax(forms)
    if not vertices:
        raise Infeasible
    common = lcm(*(vertex[-1] for vertex in vertices))
    shares = [common // vertex[-1] for vertex in vertices]
    centroid = [dot(shares, column) for column in zip(*vertices, strict=True)]
    return Survey([k for k, form in enumerate(forms) if dot(form, centroid) == 0], centroid, vertices)


def by_minimax(forms: Sequence[Form]) -> Survey:
    """Make the least of the forms as large as it can be. If that is 0, the forms that hold it there are stuck."""
    multipliers, position, negated_least, _ = solve_minimax([[-entry for entry in form] for form in forms])
    if negated_least > 0:
        raise Infeasible
    return Survey([] if negated_least else [k for k, weight in enumerate(multipliers) if weight], position, None)


def violating(forms: Sequence[Form], number: int) -> list[int] | None:
    """A position at which this form alone is negative; None if the others rule that out."""
    size = len(forms[0])
    rows = [[-entry for entry in form] for form in (*forms, coordinate(size - 1, size - 1))]
    rows[number] = list(forms[number])
    # The minimax problem has only non-negative weights, so a coordinate that must be negative changes sign.
    is_coordinate = number < size - 1
    for row in rows if is_coordinate else ():
        row[number] = -row[number]
    _, weights, negated_least, _ = solve_minimax(rows)
    return [-w if is_coordinate and k == number else w for k, w in enumerate(weights)] if negated_least < 0 else None


def touching_most(forms: Sequence[Form], vertices: Sequence[Ray]) -> set[int]:
    """The facets of a region with an inside: the forms that no other one beats at being 0 on vertices."""
    touched = [sum([1 << n for n, value in enumerate(values_on(form, vertices)) if not value]) for form in forms]
    return {k for k, own in enumerate(touched) if not any(own & other == own != other for other in touched)}
