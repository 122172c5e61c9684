from fractions import Fraction
from itertools import combinations, product

import pytest
from flint import fmpq_mat
from hypothesis import given
from hypothesis import strategies as st

from exactgames.lp.errors import Infeasible
from exactgames.polytope import Polytope, coordinate, survey, walk


def brute_vertices(size, equations, inequalities):
    """Every feasible point at which some constraints meet alone."""
    conditions, found = [*(coordinate(j, size) for j in range(size)), *inequalities], set()
    for count in range(size + 1):
        for tight in combinations(conditions, count):
            echelon, rank = fmpq_mat([*equations, *tight]).rref()
            if rank == size and echelon[size - 1, size - 1] == 1:
                point = tuple(-Fraction(str(echelon[j, size])) for j in range(size))
                if all(value_at(form, point) >= 0 for form in conditions):
                    found.add(point)
    return found


def value_at(form, point):
    return sum(a * x for a, x in zip(form, (*point, 1), strict=True))


@st.composite
def systems(draw):
    size = draw(st.integers(1, 5))
    return size, [(*[1] * size, -2)], draw(st.lists(st.tuples(*[st.integers(-1, 1)] * (size + 1)), max_size=5))


@pytest.mark.parametrize("by_walking", [False, True])
@given(system=systems())
def test_both_routes_agree_with_brute_force(by_walking, system):
    wanted = brute_vertices(*system)
    with pytest.MonkeyPatch.context() as patch:
        if by_walking:
            patch.setattr(survey, "extreme_rays", lambda dimension, _, most: None if dimension > 1 else [(1,)])
            patch.setattr(walk, "FIRST_RAYS", 0)
        if not wanted:
            with pytest.raises(Infeasible):
                Polytope(*system)
            return
        polytope = Polytope(*system)
        assert sorted(polytope.vertices()) == sorted(wanted)
    assert polytope.dimension == rank(wanted) - 1
    assert brute_vertices(system[0], polytope.equations, polytope.facets) == wanted
    for facet, witness in zip(polytope.facets, polytope.witnesses(), strict=True):
        assert [form for form in polytope.facets if value_at(form, witness) < 0] == [facet]
        assert value_at(facet, polytope.centre) > 0
        assert value_at(facet, polytope.interior) > 0
    assert polytope.centre in polytope


def rank(points):
    return fmpq_mat([[str(x) for x in (*point, 1)] for point in points]).rref()[1]


def test_a_cube_yields_some_vertices_without_listing_all():
    size = 40
    cube = Polytope(size, [], [(*(-a for a in coordinate(j, size)[:-1]), 1) for j in range(size)])
    assert (cube.dimension, len(cube.facets), len(set(cube.vertices(most=500)))) == (size, 2 * size, 500)
    assert cube.centre == (Fraction(1, 2),) * size


def test_every_vertex_of_a_cross_polytope_is_degenerate_and_found(monkeypatch):
    monkeypatch.setattr(survey, "extreme_rays", lambda *_, most: None)
    facets = [(*signs, 1 - sum(signs)) for signs in product((-1, 1), repeat=5)]
    assert len(Polytope(5, [], facets).vertices()) == 10
