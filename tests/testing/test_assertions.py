import pytest
from hypothesis import find, given

import exactgames as eg
from exactgames import testing


@given(testing.planted_games())
def test_a_planted_solution_is_one(planted):
    testing.assert_value(planted.game, planted.value)
    testing.assert_optimal(planted.game, row=planted.row, column=planted.column)


@given(testing.symmetric_games(), testing.degenerate_games())
def test_the_kinds_are_what_they_say(symmetric, degenerate):
    assert eg.solve(symmetric).value == 0
    assert not eg.optimal_sets(degenerate).row.is_unique


@given(testing.tree_games())
def test_trees_have_perfect_recall(game):
    assert game.has_perfect_recall
    testing.assert_optimal(game, row=eg.solve(game).row, column=eg.solve(game).column)


@pytest.mark.slow
def test_games_shrink():
    assert find(testing.matrix_games(), lambda game: not game.saddle_points).shape == (2, 2)
    assert find(testing.tree_games(), lambda game: not game.has_perfect_information).size <= 7


def test_a_failure_names_the_punishing_reply():
    testing.assert_optimal("1 -2; -7 8", row=[0.8333333333, 0.1666666666], tolerance=1e-8)
    with pytest.raises(AssertionError, match="Column can punish it by playing C1"):
        testing.assert_optimal("1 -2; -7 8", row=[0.83, 0.17], tolerance=1e-8)
    with pytest.raises(AssertionError, match="The value is -1/3"):
        testing.assert_value("1 -2; -7 8", -0.33)


def test_an_irrational_value_is_compared_exactly():
    testing.assert_value("sqrt(2) 0; 0 1", "2 - sqrt(2)")
    testing.assert_value("sqrt(2) 0; 0 1", 0.5858, tolerance=1e-4)
    with pytest.raises(AssertionError, match=r"The value is about 0\.585786"):
        testing.assert_value("sqrt(2) 0; 0 1", "2 - sqrt(2) + 1e-60")


SEXES = eg.BimatrixGame([[2, 0], [0, 1]], [[1, 0], [0, 2]])
PURE = [([1, 0], [1, 0]), ([0, 1], [0, 1])]


@given(testing.bimatrix_games(3))
def test_all_equilibria_pass_as_floats_and_one_fewer_fail(game):
    pairs = [[list(map(float, half.probabilities)) for half in each[:2]] for each in eg.equilibria(game)]
    testing.assert_all_equilibria(game, iter(pairs), tolerance=1e-9)
    with pytest.raises(AssertionError, match="The list misses 1 of"):
        testing.assert_all_equilibria(game, pairs[1:] * 2, tolerance=1e-9)


@pytest.mark.slow
def test_bimatrix_games_shrink():
    assert find(testing.bimatrix_games(3), lambda game: len(game.pure_equilibria) > 1).shape in [(1, 2), (2, 1)]


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        (PURE, r"misses 1 of 3 extreme equilibria: \(\(R1: 2/3, R2: 1/3\), \(C1: 1/3, C2: 2/3\)\)"),
        ([*PURE, ([1, 0], [0, 1])], r"Entry 3: \(R1, C2\) is not an equilibrium. Row gains 1 by switching to R2"),
        ([([float("nan"), 1], [0, 1])], "The strategy of Row is not one"),
        ([([1, 0], [1, 1])], "add up to 2"),
        ([([1, 0, 0], [1, 0])], "has 3 probabilities"),
        ([([2, -1], [1, 0])], "has the probability -1"),
    ],
)
def test_a_faulty_list_is_named(pairs, message):
    with pytest.raises(AssertionError, match=message):
        testing.assert_all_equilibria(SEXES, pairs, tolerance=1e-9)


def test_the_tolerance_bounds_the_gain():
    testing.assert_equilibrium(SEXES, [0.667, 0.333], [0.333, 0.667], tolerance=0.001)
    with pytest.raises(AssertionError, match="gains"):
        testing.assert_equilibrium(SEXES, [0.667, 0.333], [0.333, 0.667], tolerance=0.0001)


def test_a_general_sum_game_has_no_optimal_strategy():
    with pytest.raises(eg.GameError, match="assert_equilibrium"):
        testing.assert_optimal(SEXES, row=[1, 0])
