"""No assertion passes what is not a strategy or a number, however wide its tolerance is."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

import exactgames as eg
from exactgames import Move, Next, testing
from tests.testing.sampling import sample

NAN, INF, HALVES, WIDE = float("nan"), float("inf"), [0.5, 0.5], 1000
MATRIX = eg.MatrixGame([[1, -1], [-1, 1]])
GENERAL = eg.BimatrixGame([[1, 0], [0, 1]], [[0, 2], [2, 0]])
STAGED = eg.StagedGame({"a": [[1, -1], [-1, 1 + Next("b") / 2]], "b": [[1, -1], [-1, 1]]}.get, "a")


def pennies(kind, win, loss):
    guesses = (Move("Bob", {"C1": a, "C2": b}, "guess") for a, b in [(win, loss), (loss, win)])
    return kind(Move("Ann", dict(zip(["R1", "R2"], guesses, strict=True)), "hide"), ["Ann", "Bob"])


TREE, GENERAL_TREE = pennies(eg.TreeGame, 1, -1), pennies(eg.GeneralSumTree, (1, 0), (0, 2))
CALLS = {
    "matrix": lambda x, t: testing.assert_optimal(MATRIX, row=x, tolerance=t),
    "tree": lambda x, t: testing.assert_optimal(TREE, row={"hide": x}, tolerance=t),
    "plans": lambda x, t: testing.assert_optimal(TREE, row=x, tolerance=t),
    "stages": lambda x, t: testing.assert_optimal(STAGED, row={"a": HALVES, "b": x}, tolerance=t),
    "pair": lambda x, t: testing.assert_equilibrium(GENERAL, x, HALVES, tolerance=t),
    "tree pair": lambda x, t: testing.assert_equilibrium(GENERAL_TREE, {"hide": x}, {"guess": HALVES}, tolerance=t),
    "list": lambda x, t: testing.assert_all_equilibria(GENERAL, [(x, HALVES)], tolerance=t),
}
NO_STRATEGIES = [
    ([0.5], "has 1 probability, and needs 2"),
    ([0.5, 0.5, 0], "has 3 probabilities"),
    ([], "no probabilities"),
    (0.5, "of type float"),
    ([NAN, 1], "nan, which is not finite"),
    ([Decimal("NaN"), 1], "not finite"),
    (np.array([INF, -INF]), "inf, which is not finite"),
    ([1.001, -0.001], "negative"),
    ([1 + Fraction(1, 10**20), Fraction(-1, 10**20)], "negative"),
    ([0.25, 0.25], "add up to 1/2"),
    ([0.5, 0.500001], "add up to"),
    ([0, 0], "add up to 0"),
    ({"R1": 0.5}, "add up to 1/2"),
    ({"R1": 0.5, "R3": 0.5}, "no choice 'R3'"),
    ([True, False], "truth value"),
    (np.array([True, False]), "truth value"),
    ([None, 1], "NoneType"),
    ([0.5 + 0j, 0.5], "complex"),
    (["p", "1 - p"], "is not one"),
    (["nan", "1"], "is not one"),
    ("nan", "is not one"),
    ("R1 1/4, R2 1/4", "add up to 1/2"),
    (b"\0\1", "bytes"),
    ({0.25, 0.75}, "set"),
    (np.array([HALVES]), r"shape \(1, 2\)"),
    (np.array([HALVES]).T, r"shape \(2, 1\)"),
    ([[0.5], [0.5]], "must be one number"),
]


@pytest.mark.parametrize("call", CALLS)
def test_what_is_no_distribution_fails(call):
    for given, reason in NO_STRATEGIES:
        with pytest.raises(AssertionError, match=reason):
            CALLS[call](given, WIDE)


@pytest.mark.parametrize("call", CALLS)
def test_a_distribution_passes_in_any_form(call):
    noisy = [0.5, 0.5 + 1e-12], [1 + 1e-12, -1e-12], np.array([1, 2], np.float32) / np.float32(3)
    for given in *noisy, np.array([0, 1]), ("1/2", Fraction(1, 2)), {"R2": 1}, "R1", "1:3":
        CALLS[call](given, WIDE)


@pytest.mark.parametrize("tolerance", [NAN, INF, -1, True, None, "wide", [1], np.array([1.0])], ids=repr)
def test_what_is_no_tolerance_fails(tolerance):
    for call in *CALLS.values(), lambda _, t: testing.assert_value(MATRIX, 0, tolerance=t):
        with pytest.raises(AssertionError, match="The tolerance is not one"):
            call(HALVES, tolerance)


@pytest.mark.parametrize("value", [NAN, -INF, False, np.False_, None, "nan", "t", "", [0], np.zeros((1, 1))], ids=repr)
def test_what_is_no_value_fails(value):
    for game in MATRIX, TREE, STAGED:
        with pytest.raises(AssertionError, match="The value is not a number"):
            testing.assert_value(game, value, tolerance=WIDE)


@pytest.mark.parametrize(
    ("game", "given", "reason"),
    [
        (TREE, {}, "does not say what to do at 'hide'"),
        (TREE, {"hide": HALVES, "guess": HALVES}, "no information set 'guess'"),
        (TREE, {"Hide": HALVES}, "Did you mean 'hide'"),
        (STAGED, {"a": HALVES}, "does not say what to do at 'b'"),
        (STAGED, HALVES, "does not say what to do at 'b'"),
        (STAGED, {"a": HALVES, "b": HALVES, "c": HALVES}, "no move in the state 'c'"),
        (eg.MatrixGame([[0], [0]], ["1", "2"]), {1: 0, "1": 1}, "names '1' twice"),
    ],
)
def test_a_missing_or_unknown_place_fails(game, given, reason):
    with pytest.raises(AssertionError, match=reason):
        testing.assert_optimal(game, row=given, tolerance=WIDE)


@pytest.mark.parametrize("pairs", [None, "R1, C1", [HALVES], HALVES, [[HALVES]], [], [(None, HALVES)]], ids=repr)
def test_what_is_no_list_of_pairs_fails(pairs):
    with pytest.raises(AssertionError):
        testing.assert_all_equilibria(GENERAL, pairs, tolerance=WIDE)


def test_only_a_set_that_the_strategy_avoids_may_be_left_out():
    game = eg.TreeGame(Move("Ann", {"stop": 2, "go": Move("Ann", {"x": 1, "y": 0}, "later")}, "first"), ["Ann", "Bob"])
    for strategy in {"first": [1, 0]}, {"stop/*": 1}, [1, 0, 0], "first: stop":
        testing.assert_optimal(game, row=strategy, column={})
    with pytest.raises(AssertionError, match="what to do at 'later'"):
        testing.assert_optimal(game, row={"first": [1, 1e-12]}, tolerance=WIDE)


def test_with_imperfect_recall_a_strategy_mixes_plans():
    later = [Move("Ann", {"x": a, "y": 1 - a}, "later") for a in (0, 1)]
    game = eg.TreeGame(Move("Ann", dict(zip("lr", later, strict=True)), "first"), ["Ann", "Bob"])
    testing.assert_optimal(game, row=eg.solve(game).row)
    with pytest.raises(AssertionError, match="imperfect recall"):
        testing.assert_optimal(game, row={"first": HALVES, "later": HALVES}, tolerance=WIDE)


def test_small_losses_in_many_stages_add_up():
    game = eg.StagedGame(lambda _: [[Next("G") * 0.99], [Next("G") * 0.99 - 0.01]], "G")
    testing.assert_optimal(game, row=[0, 1], tolerance=1)
    with pytest.raises(AssertionError, match="secures -1, and optimal play secures 0"):
        testing.assert_optimal(game, row=[0, 1], tolerance=0.99)


def test_putting_off_the_win_for_ever_is_not_optimal():
    game = eg.StagedGame(lambda _: Move("Row", {"wait": Next("G"), "win": 1}), "G")
    testing.assert_optimal(game, row=HALVES)
    with pytest.raises(AssertionError, match="secures 0"):
        testing.assert_optimal(game, row=[1, 0], tolerance=0.5)


def test_a_state_off_the_path_is_tested_too():
    game = eg.StagedGame({"a": Move("Row", {"stop": 5, "go": Next("b")}), "b": [[1], [0]]}.get, "a")
    with pytest.raises(AssertionError, match="from the state 'b' on"):
        testing.assert_optimal(game, row={"a": [1, 0], "b": [0, 1]})


def test_irrational_strategies_are_tested_exactly():
    game = eg.parse("G = [0, 1; 3, -G]")
    solution, wrong = eg.solve(game), {"G": ["sqrt(2)/2", "1 - sqrt(2)/2"]}
    testing.assert_optimal(game, row=solution.row, column=solution.column)
    testing.assert_optimal(game, row=wrong, tolerance=0.5)
    for tolerance in 0, 0.001:
        with pytest.raises(AssertionError, match="Not optimal"):
            testing.assert_optimal(game, row=wrong, tolerance=tolerance)


def test_the_exact_solution_of_a_generated_staged_game_passes():
    for game in sample(testing.staged_games(), 1, 12):
        solution = eg.solve(game)
        testing.assert_optimal(game, row=solution.row, column=solution.column)
        testing.assert_value(game, solution.value)


def test_a_multiple_of_a_root_is_read_as_that_root():
    x = sympy.Symbol("x")
    half = sympy.CRootOf(2 * x**2 - 1, 1, radicals=False)  # half the square root of 2
    game = eg.MatrixGame([[sympy.sqrt(2), 2]])
    assert eg.check(game, value=2 * half).value.verdict == "exact"
    assert eg.check(game, value=3 * half).value.verdict == "wrong"
