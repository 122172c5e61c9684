import json
import pickle
import random
from fractions import Fraction
from itertools import pairwise

import pytest
import sympy
from flint import fmpq

import exactgames as eg
from benchmarks.continuous import random_betting
from exactgames import catalog
from exactgames.exact.conversions import as_fmpq
from exactgames.kinds.continuous.steps.programme_builder import Draft
from exactgames.lp.sparse import solve_programme

START = "at the start"


def test_theorem_2_for_symbolic_stakes():
    row, column = json.loads(eg.optimal_sets(catalog.hilo_stud_sequential()).json())["players"]
    assert (row["unique"], column["unique"], row["caveat"]) == (False, True, "This is not claimed where A = B.")
    low, high = "(B - A)/(2*(B + 1))", "(2*B - A + 1)/(2*(B + 1))"
    assert row["constraints"][:4] == [
        f"at the start, 0 < x < {low}: Lo",
        f"at the start, {low} < x < {high}: Lo or Hi",
        f"at the start, {high} < x < 1: Hi",
        f"Integral(alpha(x), (x, {low}, {high})) = (A + 1)/(2*(B + 1))",
    ]
    assert len(row["constraints"]) == 5


def test_theorem_4():
    sets = eg.optimal_sets(catalog.hilo_draw_sequential(0, "3/2"))
    assert (sets.row.is_unique, sets.column.is_unique) == (False, True)
    assert sets.row.constraints[3:-1] == ("Integral(alpha(x), (x, b0, b1)) = b1 - 2*b0",)
    early = [(0, "b0", "pass"), ("b0", "b1 - b0", "bet"), ("b1 - b0", "b1", "pass"), ("b1", 1, "bet")]
    assert {START: early} in sets.row
    assert {START: [(0, "0.512", "pass"), ("0.512", 1, "bet")]} not in sets.row
    assert sets.solution.row in sets.row
    assert sets.solution.column in sets.column


def test_at_equal_stakes_the_second_player_is_free():
    sets = pickle.loads(pickle.dumps(eg.optimal_sets(catalog.hilo_stud_sequential(1, 1))))
    assert (sets.row.is_unique, sets.column.is_unique) == (True, False)
    assert {"after I Hi": {"Hi": "y", "Lo": "1 - y"}, "after I Lo": "Hi"} in sets.column
    assert {"after I Hi": "Hi", "after I Lo": "Lo"} not in sets.column


@pytest.mark.parametrize(
    ("middle", "is_optimal"),
    [
        ([("1/4", "3/4", {"Hi": "1/2", "Lo": "1/2"})], True),
        ([("1/4", "3/4", {"Hi": "2x - 1/2", "Lo": "3/2 - 2x"})], True),
        ([("1/4", "sqrt(2)/4", "Lo"), ("sqrt(2)/4", "(sqrt(2) + 1)/4", "Hi"), ("(sqrt(2) + 1)/4", "3/4", "Lo")], True),
        ([("1/4", "sqrt(2)/4", "Lo"), ("sqrt(2)/4", "3/4", "Hi")], False),
        ([{"from": "1/4", "to": "3/4", "mix": {"Hi": "500001/1000000", "Lo": "499999/1000000"}}], False),
    ],
)
def test_a_strategy_is_tested_exactly(middle, is_optimal):
    family = eg.optimal_sets(catalog.hilo_stud_sequential(1, 3)).row
    assert ({START: [(0, "1/4", "Lo"), *middle, ("3/4", 1, "Hi")]} in family) == is_optimal


def test_the_right_mass_is_not_enough_for_von_neumanns_caller():
    family = eg.optimal_sets(catalog.von_neumann_poker(2)).column
    ends = [(0, "1/9", "fold"), ("7/9", 1, "call")]
    assert {"after I bet": [ends[0], ("1/9", "7/9", {"call": "1/3", "fold": "2/3"}), ends[1]]} in family
    assert {"after I bet": [ends[0], ("1/9", "1/3", "call"), ("1/3", "7/9", "fold"), ends[1]]} not in family


@pytest.mark.parametrize(
    ("strategy", "says"),
    [
        ([1, 0], "is a mapping"),
        ({"at the stat": "bet"}, "Did you mean"),
        ({}, "does not say"),
        ({START: "raise"}, "no action 'raise'"),
        ({START: [(0, "1/2", "bet")]}, "do not end at 1"),
        ({START: [(0, "1/2", "bet"), ("1/3", 1, "fold")]}, "stretch 2 is out of place"),
        ({START: {"bet": "2x", "fold": "1 - 2x"}}, "at least 0"),
        ({START: {"bet": "1/(1 + x)", "fold": "x/(1 + x)"}}, "not a number or a polynomial in x"),
        ({START: [(0, 1)]}, "not a stretch"),
    ],
)
def test_a_malformed_strategy_is_refused(strategy, says):
    family = eg.optimal_sets(catalog.borel_poker(2)).row
    with pytest.raises(eg.GameError, match=says):
        assert strategy in family


def extreme_member(family, seed):
    """A random corner of the step strategies that meet the stated conditions, found without the game's payoffs."""
    game, side, chooser = family._strategies.game, family._side, random.Random(seed)
    sequences, sets = game._above._any_form.sides[side], game.information_sets[side]
    ends = family._strategies.grid
    grid = sorted({*ends, *(Fraction(low + 2 * high, 3) for low, high in pairwise(ends))})
    cells, draft = list(pairwise(grid)), Draft()
    labels = [None, *((name, action) for name, actions in sets.items() for action in actions)]
    for cell in cells:
        draft.require({(cell, 0): fmpq(1)}, fmpq(1), equal=True)
        draft.require_flow(sequences, cell)
        allowed = [(name, a) for name, low, high, some in family._allowances if low <= cell[0] < high for a in some]
        draft.require({(cell, s): fmpq(1) for s, label in enumerate(labels) if s and label not in allowed})
    meanings = {function: labels.index((name, action)) for function, name, action in family._functions}
    for integrals, relation, bound, hands in family._requirements:
        for hand in [x for x in grid if hands[0] <= x <= hands[1]] if hands else [0]:
            at, row, turn = {sympy.Symbol(game.hands[1 - side]): hand}, {}, -1 if relation == ">=" else 1
            for integral in sympy.Add.make_args(integrals):
                (factor, function), (_, low, high) = integral.function.as_coeff_Mul(), integral.limits[0].subs(at)
                for cell in (cell for cell in cells if low <= cell[0] < high):
                    key = cell, meanings[function]
                    row[key] = row.get(key, 0) + as_fmpq(turn * factor * (cell[1] - cell[0]))
            draft.require(row, as_fmpq(turn * sympy.S(bound).subs(at)), equal=relation == "=")
    objective = {name: fmpq(chooser.randint(-9, 9)) for name in draft.numbers}
    found = dict(zip(draft.numbers, solve_programme(draft.programme(objective))[1], strict=True))
    return {
        name: [
            (*cell, {a: str(found[cell, s] / found[cell, parent]) for a, s in zip(actions, branches, strict=True)})
            if found[cell, parent]
            else (*cell, actions[0])
            for cell in cells
        ]
        for (name, actions), (_, parent, branches) in zip(sets.items(), sequences.decisions, strict=True)
    }


@pytest.mark.parametrize("seed", range(1, 9))
def test_whatever_meets_the_stated_conditions_is_optimal(seed):
    sets = eg.optimal_sets(random_betting(seed))
    assert all(extreme_member(family, k) in family for family in (sets.row, sets.column) for k in range(2))


def test_what_is_only_bounded_has_no_families():
    with pytest.raises(eg.GameError, match="optimal strategies are not known"):
        eg.optimal_sets(catalog.hilo_draw("3/10", 1))
