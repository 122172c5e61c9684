"""The exact exploitability of strategies in floating point. These tests need no other library."""

import pickle
import subprocess
import sys
from fractions import Fraction
from random import Random

import numpy as np
import pytest

import exactgames as eg
from exactgames.interop.doubles import Reader
from exactgames.teaching import responding

GAME = eg.MatrixGame([[1, -2], [-7, 8]])


def random_floats(game, side, generator):
    weights = {name: [generator.random() for _ in actions] for name, actions in game.information_sets[side].items()}
    return {name: [w / sum(each) for w in each] for name, each in weights.items()}


def by_the_stated_rule(floats):
    numbers = [Fraction(repr(p)) for p in floats]
    numbers[numbers.index(max(numbers))] += 1 - sum(numbers)
    return numbers


@pytest.mark.parametrize("row", [[5 / 6, 1 / 6], np.array([5 / 6, 1 / 6], np.float32), {"R1": 5 / 6, "R2": "1/6"}])
def test_floats_that_round_simple_fractions_are_those_fractions(row):
    assert eg.exploitability(GAME, row=row) == 0


def test_the_greatest_probability_takes_up_the_difference():
    row = [0.1234567890123456, 0.8765432109876546]
    low = Fraction("0.1234567890123456")
    assert eg.respond(GAME, row=row).against.probabilities == (low, 1 - low)
    assert eg.exploitability(GAME, row=row) == Fraction(-1, 3) - (low - 7 * (1 - low))
    assert eg.best_response("(2, 1) (0, 0); (0, 0) (1, 2)", row=row).payoffs == (1 - low, 2 * (1 - low))


@pytest.mark.parametrize("seed", range(3))
def test_a_tree_in_floats_is_the_strategy_that_the_rule_gives(seed):
    game, generator = eg.catalog.kuhn_poker(), Random(seed)
    row, column = (random_floats(game, side, generator) for side in (0, 1))
    x, y = ({name: by_the_stated_rule(floats) for name, floats in each.items()} for each in (row, column))
    x, y = game.to_mixed(row=x).probabilities, game.to_mixed(column=y).probabilities
    payoffs = np.array(game.strategic_form().payoffs, object)
    assert eg.exploitability(game, row=row, column=column) == max(payoffs @ y) - min(x @ payoffs)
    assert eg.exploitability(game, row=list(map(float, x))) == pytest.approx(Fraction(-1, 18) - min(x @ payoffs))


def test_the_result_for_leduc_poker_is_short_enough_to_print():
    game = eg.catalog.leduc()
    row, column = (random_floats(game, side, Random(side)) for side in (0, 1))
    assert len(str(eg.exploitability(game, row=row, column=column))) < 400


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ([float("nan"), 1.0], "'R1' is nan"),
        ([0.0, float("inf")], "'R2' is inf"),
        (np.array([np.nan, 1], np.float32), "'R1' is nan"),
        ([-1e-6, 1.0], "'R1' is -1e-06"),
        ([Fraction(-1, 10**17), 1.0], "'R1' is negative"),
        (np.array(1.0), "must have one dimension"),
        (np.array([[0.5], [0.5]]), "must have one dimension"),
        ([-1, 2.0], "'R1' is negative"),
        ([0.25, 0.25], "add up to 1/2,"),
        ([0.0, 0.0], "add up to 0,"),
        ([0.5, 0.500001], "add up to 1.000001,"),
        ([1e308, 1e308], "too far from 1"),
        ([1.0], "has 1 probabilities"),
        (["0.5", "0.50000000001"], "Give exact fractions"),
    ],
)
def test_what_is_no_distribution_is_refused(row, message):
    with pytest.raises(eg.GameError, match=message):
        eg.exploitability(GAME, row=row)
    with pytest.raises(eg.GameError, match=f"At 'after I bet'.*{message.replace('R1', 'fold').replace('R2', 'call')}"):
        eg.exploitability(eg.catalog.endgame(), column={"after I bet": row})


def test_a_game_is_solved_only_once(monkeypatch):
    solved, game = [], eg.parse("0 2; 3 1")
    monkeypatch.setattr(responding, "solve", lambda game: solved.append(game) or eg.solve(game))
    assert [eg.exploitability(game, row=[p, 1 - p]) for p in (0.5, 1.0)] == [0, Fraction(3, 2)]
    assert solved == [game] == [pickle.loads(pickle.dumps(game))]


@pytest.mark.parametrize(
    ("doubles", "exact", "notes"),
    [
        ([0.25, 0.75], ["1/4", "3/4"], []),
        ([1 / 3] * 3, ["1/3"] * 3, ["read"]),
        ([0.7, 1 - 0.7], ["7/10", "3/10"], ["read", "chances"]),
        ([2**-0.5, 1 - 2**-0.5], ["0.7071067811865476", "0.2928932188134524"], ["read"]),
        ([2**-0.5, 0.2928932188135], ["0.7071067811865", "0.2928932188135"], ["read", "chances"]),
    ],
)
def test_the_doubles_of_a_chance_move_become_exact_with_a_note(doubles, exact, notes):
    reader = Reader()
    assert (reader.chances(doubles), list(reader.notes)) == (list(map(Fraction, exact)), notes)


@pytest.mark.parametrize("doubles", [[0.333333] * 3, [1.5, -0.5], [float("nan"), 1.0]])
def test_doubles_that_are_no_chance_move_are_refused(doubles):
    with pytest.raises(eg.GameError):
        Reader().chances(doubles)


def test_no_other_library_is_loaded_for_our_own_objects():
    script = (
        "import sys, exactgames as eg; eg.exploitability(eg.convert('1 0; 0 1'), row=[0.5, 0.5]);"
        "sys.exit(bool({'nashpy', 'pygambit', 'pyspiel', 'open_spiel'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_conversion_that_cannot_be_made_names_the_cure(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    for game, library, message in [
        (GAME, "openspiel", "pip install open_spiel"),
        (GAME, "gambit", "Use nashpy, pygambit, openspiel"),
        ("t 0; 0 1", "nashpy", "Give values"),
        (eg.catalog.borel_poker(), "nashpy", "Deal from a finite deck"),
    ]:
        with pytest.raises(eg.GameError, match=message):
            eg.convert(game, library)
    with pytest.raises(eg.GameError, match="Make it with convert"):
        eg.convert_solution(eg.solve(GAME), GAME)
