"""Large matrices that are nearly constant, on each of the ways through `thin`."""

import copy
import pickle
import random
from fractions import Fraction

import numpy as np
import pytest

import exactgames as eg
from exactgames.lp.minimax import solve_minimax, thin
from exactgames.lp.sparse import highs, symmetry
from exactgames.lp.sparse.programme import is_optimal
from exactgames.lp.sparse.refining import refined
from exactgames.lp.sparse.simplex import Simplex
from tests.games import proved_value


def band(n, width, usual=0, other=1):
    return [[other if (j - i) % n < width else usual for j in range(n)] for i in range(n)]


def grid(side):
    cells = [divmod(k, side) for k in range(side * side)]
    return [[int(abs(a - c) + abs(b - d) <= 1) for c, d in cells] for a, b in cells]


def scattered(n, count):
    dice = random.Random(0)
    return [[int(j in ones) for j in range(n)] for ones in ({i, *dice.sample(range(n), count)} for i in range(n))]


def shuffled(matrix):
    dice = random.Random(0)
    columns = dice.sample(range(len(matrix[0])), len(matrix[0]))
    return [[row[j] for j in columns] for row in dice.sample(matrix, len(matrix))]


def changed(matrix):
    matrix[3][4], matrix[50][52] = 2, 3
    return matrix


def sparse_value(matrix):
    saddle = thin.solve_thin(*thin.departures(matrix), len(matrix[0]))
    assert Fraction(saddle.numerator, saddle.denominator) == proved_value(matrix, saddle.x, saddle.y)
    return Fraction(saddle.numerator, saddle.denominator)


@pytest.mark.parametrize(("usual", "other"), [(0, 1), (1, 0), (-3, 5), (255, 256), (10**30, 7)])
def test_a_shuffled_band_is_worth_its_average(usual, other):
    assert sparse_value(shuffled(band(250, 7, usual, other))) == Fraction(7 * other + 243 * usual, 250)


@pytest.mark.parametrize("build", [lambda: grid(12), lambda: changed(grid(12)), lambda: changed(band(250, 7))])
def test_the_order_of_the_strategies_does_not_matter(build):
    assert sparse_value(build()) == sparse_value(shuffled(build()))


def test_false_symmetries_cost_only_time(monkeypatch):
    matrix = changed(grid(12))
    value, alike = sparse_value(matrix), np.zeros(len(matrix), np.uint64)
    monkeypatch.setattr(symmetry, "stable_colours", lambda *_: (alike, alike))
    assert sparse_value(matrix) == value


def test_many_pivots_give_way_to_the_interior_point_method():
    estimate = highs.ImpatientEstimate(thin.programme_for(thin.departures(grid(20))[0], 400))
    assert estimate.highs.getInfo().ipm_iteration_count > 0
    assert estimate.value() == pytest.approx(float(1 / sparse_value(grid(20))))


def test_a_matrix_that_would_fill_in_is_left_to_the_dense_pipeline():
    matrix = scattered(250, 6)
    assert thin.solve_thin(*thin.departures(matrix), 250) is None
    saddle = solve_minimax(matrix)
    assert eg.solve(matrix).value == proved_value(matrix, saddle.x, saddle.y)


def test_a_wide_band_without_a_guess_is_left_to_the_dense_pipeline(monkeypatch):
    monkeypatch.setattr(highs.Estimate, "has_optimum", lambda _: False)
    assert thin.solve_thin(*thin.departures(changed(band(250, 7))), 250) is None


def test_a_game_that_is_held_as_bytes_is_like_any_other():
    rows = band(100, 3)
    game, twin = eg.MatrixGame([list(map(bool, row)) for row in rows]), eg.MatrixGame(band(100, 3, other="1"))
    assert game._packed
    assert not twin._packed
    assert pickle.loads(pickle.dumps(game)) == copy.copy(game) == game == twin
    assert hash(game) == hash(twin)
    assert eg.solve(game).certificate == eg.solve(twin).certificate


@pytest.mark.parametrize("entry", [-1, 256, 10**30, 0.5, "1/3"])
def test_an_entry_that_is_no_byte_is_read_as_it_is(entry):
    rows = band(100, 3)
    rows[-1][-1] = entry
    assert eg.MatrixGame(rows).payoffs[-1][-2:] == (0, Fraction(entry))


def test_weights_that_fade_below_doubles_need_hardly_any_exact_pivots(monkeypatch):
    matrix = [[int(j - i in (-6, -5, -3, -2, 0, 3, 6)) for j in range(700)] for i in range(700)]
    pivots, pivot = [], Simplex.pivot
    monkeypatch.setattr(Simplex, "pivot", lambda *given: pivots.append(1) or pivot(*given))
    assert 0 < sparse_value(matrix) < Fraction(7, 700)
    assert len(pivots) < 20


@pytest.mark.parametrize("low", [0, -3])
def test_refining_mends_any_basis(low):
    dice = random.Random(low)
    rows = [{j: dice.randint(low, 3) or 1 for j in {i, *dice.sample(range(30), 4)}} for i in range(30)]
    programme = thin.programme_for(rows, 30)
    simplex = refined(programme, range(0, 60, 2))
    assert is_optimal(programme, simplex.solve())
    assert simplex.pivots == 0


def test_another_method_is_tried_where_one_breaks_down(monkeypatch):
    def run_only_the_primal_method(solver):
        if solver.getOptions().simplex_strategy == highs.PRIMAL_SIMPLEX:
            run(solver)

    run = highs.run
    monkeypatch.setattr(highs, "run", run_only_the_primal_method)
    assert highs.ImpatientEstimate(thin.programme_for(thin.departures(band(100, 3))[0], 100)).has_optimum()
