import json
import pickle
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given

import exactgames as eg
from exactgames import catalog
from exactgames.exact.rationals import over_common_denominator
from tests.games import matrices, negated_transpose, random_matrix, tied
from tests.polytope.test_polytope import brute_vertices


def brute_optima(matrix, value):
    forms = [tuple(over_common_denominator([*column, -value])[0]) for column in zip(*matrix, strict=True)]
    return sorted(brute_vertices(len(matrix), [(*[1] * len(matrix), -1)], forms), reverse=True)


@given(matrices([tied], side=5))
def test_the_sets_agree_with_brute_force(matrix):
    sets = eg.optimal_sets(matrix)
    sides = [
        (sets.row, sets.solution.row, brute_optima(matrix, sets.value)),
        (sets.column, sets.solution.column, brute_optima(negated_transpose(matrix), -sets.value)),
    ]
    for optima, shown, wanted in sides:
        assert [vertex.probabilities for vertex in optima.vertices] == wanted
        assert shown.probabilities == wanted[0]
        assert optima.is_unique == (len(wanted) == 1)
        assert optima.central in optima
        for pure in range(len(shown)):
            vector = tuple(int(k == pure) for k in range(len(shown)))
            assert (vector in optima) == (vector in wanted)


@given(matrices([tied], side=5))
def test_the_central_strategy_does_not_depend_on_the_order(matrix):
    central = eg.optimal_sets(matrix).row.central.probabilities
    assert eg.optimal_sets([row[::-1] for row in matrix[::-1]]).row.central.probabilities == central[::-1]


@pytest.mark.parametrize(
    ("game", "family"),
    [
        (catalog.foxholes(), "A = D = 1/3, B + C = 1/3"),
        (catalog.foxholes(n=7), "A = F = 1/4, B + C = D + E = 1/4, D >= B"),
        (catalog.morra(), "(1,2) s, (2,1) 1 - s for 4/7 <= s <= 3/5"),
        ([[0], [0], [-1]], "R1 + R2 = 1, R3 = 0"),
        (catalog.ace_eight(), "ace 5/6, eight 1/6"),
    ],
)
def test_families_read_as_an_author_writes_them(game, family):
    assert str(eg.optimal_sets(game).row) == family


def test_a_plain_solution_says_whether_it_is_unique():
    solution = eg.solve(catalog.foxholes())
    assert "Not unique: A = D = 1/3, B + C = 1/3" in str(solution)
    assert [player["unique"] for player in json.loads(solution.json())["players"]] == [False, True]


def test_foxholes():
    gunner = eg.optimal_sets(catalog.foxholes()).row
    assert list(map(str, gunner.equations + gunner.inequalities)) == [
        "A = 1/3",
        "B + C = 1/3",
        "D = 1/3",
        "B >= 0",
        "C >= 0",
    ]
    assert (gunner.equations[1].coefficients, gunner.equations[1].bound) == ({"B": 1, "C": 1}, Fraction(1, 3))
    assert gunner.central.odds == (2, 1, 1, 2)
    assert {"A": 1 / 3, "C": "1/3", "D": Fraction(1, 3)} in gunner
    assert [0.333, 0.334, 0, 0.333] not in gunner
    assert [1, 1, 0, 1] not in gunner
    assert pickle.loads(pickle.dumps(gunner)).vertices == gunner.vertices


@pytest.mark.parametrize(("strategy", "says"), [([1], "needs 4"), ({"E": 1}, "no strategy 'E'"), ("ABCD", "not a str")])
def test_a_strategy_of_the_wrong_shape_is_an_error(strategy, says):
    with pytest.raises(eg.GameError, match=says):
        _ = strategy in eg.optimal_sets(catalog.foxholes()).row


def test_a_huge_set_is_cut_and_says_so():
    sets = eg.optimal_sets(catalog.blotto(8, 6, 3), max_vertices=50)
    attacker = sets.row
    assert (attacker.dimension, len(attacker.inequalities), attacker.vertices.is_cut) == (22, 46, True)
    assert all(vertex in attacker for vertex in islice(attacker.vertices, 50))
    for whole in len, list, lambda vertices: vertices[-1]:
        with pytest.raises(eg.LimitError, match="max_vertices"):
            whole(attacker.vertices)
    assert "The list is cut at 50. A larger --max-vertices" in str(sets)
    assert [player["vertices_cut"] for player in json.loads(sets.json())["players"]] == [True, False]
    assert "Its vertices include these 51:" in eg.verify(sets.certificate).claims  # which proves "more than 50"


def test_a_list_that_just_reaches_the_limit_is_whole():
    sets = eg.optimal_sets(catalog.blotto(), max_vertices=49)
    assert (len(sets.row.vertices), len(sets.column.vertices)) == (49, 5)


def test_a_large_random_game_has_unique_optima():
    sets = eg.optimal_sets(random_matrix(60, 60))
    assert list(sets.row.vertices) == [sets.solution.row]
    assert eg.verify(sets.certificate).value == sets.value


def test_a_list_that_is_cut_at_one_vertex_says_so_in_the_singular():
    assert "with more than 1 vertex:" in str(eg.optimal_sets(catalog.morra(), max_vertices=1))
