import json
import re
from itertools import product

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import exactgames as eg
from exactgames import catalog, limits
from exactgames.parametric.sums import Sums
from exactgames.parametric.witnesses import Witnesses
from tests.games import matrices
from tests.symbolic.test_one_parameter import assert_right_at

a, b, c, d = sympy.symbols("a b c d")


def assert_right_on_a_grid(game, values):
    solution = eg.solve(game)
    eg.verify(json.dumps(solution.certificate), game)
    for point in product(map(sympy.Rational, values), repeat=len(game.symbols)):
        assert_right_at(solution, dict(zip(sympy.symbols(game.symbols), point, strict=True)))
    return solution


def test_the_general_two_by_two_game():
    solution = assert_right_on_a_grid(eg.parse("a b; c d"), [0, 1, 2])
    assert len(solution.pieces) == 5
    assert {piece.value for piece in solution.pieces} == {a, b, c, d, (a * d - b * c) / (a + d - b - c)}
    assert next(piece.when for piece in solution.pieces if piece.value == a) == (a <= b) & (a >= c)


def test_the_endgame_in_its_probability_and_bet():
    solution = assert_right_on_a_grid(catalog.endgame(p=a, bet=b), [-1, 0, "1/4", "2/3", "3/4", 1, 2])
    assert [
        sympy.cancel(piece.value - value)
        for piece, value in zip(solution.pieces, [1, 4 * a * (b + 1) / (b + 2) - 1], strict=True)
    ] == [0, 0]


@pytest.mark.parametrize("poker", [catalog.vnm_poker, catalog.kuhn_poker])
def test_pokers_in_their_ante_and_stake(poker):
    assert "no point" not in str(assert_right_on_a_grid(poker(ante=a, stake=b), [0, 2, 3, 4, 7]))


@pytest.mark.slow
@settings(max_examples=max(settings().max_examples // 6, 1))
@given(
    matrices([st.sampled_from([-1, 0, 1, 2, a, b, -a, 1 - b, a * b, 1 / a])], side=2),
    st.sampled_from([None, "a > 0", "a = 2b", "a/b >= 1"]),
)
def test_the_regions_agree_with_the_numeric_solver(matrix, assumption):
    game = eg.MatrixGame([*matrix, [a + b] * len(matrix[0])])
    assert assert_right_on_a_grid(game.assuming(assumption), [-1, 0, 1, 2]).pieces


def test_a_rules_file_with_assumptions():
    text = "players I II\nassume 0 <= a <= b\nI picks x from 0 1 secretly\nII picks y from 0 1\n"
    text += "payoff: a (1 - x) (1 - y) + b x y"
    assert "Solved for a >= 0, a <= b." in str(assert_right_on_a_grid(eg.parse(text), [-1, 0, 1, 2]))
    with pytest.raises(eg.GameError, match="Line 2: the assumption '0 <= a <= b' does not hold"):
        eg.parse(text, {"a": 3, "b": 1})


def test_intricate_cases_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "BRANCHES", 5)
    with pytest.raises(eg.LimitError, match="Give a parameter a value"):
        eg.solve("a b; c d")


@pytest.mark.parametrize(
    ("text", "assumption", "left"),
    [("a b; c a", None, "a"), ("a b; b 0", "a < 0", "b"), ("a, 1/(b - 1); 0, a", "0 < b < 1", "a")],
)
def test_a_refusal_names_values_with_which_the_game_is_solved(monkeypatch, text, assumption, left):
    monkeypatch.setattr(limits, "BRANCHES", 1)
    game = eg.parse(text).assuming(assumption)
    with pytest.raises(eg.LimitError, match=f"That leaves only {left},") as refusal:
        eg.solve(game)
    solution = eg.solve(game.subs(dict(re.findall(r"(\w)=(\S+)", str(refusal.value)))))
    assert solution.verified
    assert solution.game.symbols == (left,)


def test_the_search_for_points_saves_work_and_changes_no_answer(monkeypatch):
    game, made, attempt = eg.parse("a + 30, 1; 0, b + 40; 2, a + b + 60"), [], Sums.among
    monkeypatch.setattr(Sums, "among", lambda *given: made.append(1) or attempt(*given))
    certificate, with_search = eg.solve(game).certificate, len(made)
    monkeypatch.setattr(Witnesses, "find", lambda *_: False)
    assert eg.solve(game).certificate == certificate
    assert with_search < len(made) - with_search
