"""No message advises what the user has already done, or values that the user's own assumptions forbid."""

import re

import pytest

import exactgames as eg
from exactgames import limits
from exactgames.parametric.prover import TOO_INTRICATE

HANDS = """players I II
deal x to I, y to II from [0, 1]
I check: sign(x - y)
I bet, II fold: 1
I bet, II call: s sign(x - y)
"""


def refusal(task, *arguments):
    with pytest.raises(eg.GameError) as caught:
        task(*arguments)
    return str(caught.value)


def test_assume_is_suggested_only_to_those_who_assumed_nothing():
    assert refusal(eg.optimal_sets, HANDS).endswith("narrow them to one piece with --assume.")
    assert refusal(eg.optimal_sets, HANDS + "assume s >= 0").endswith("tighten the assumptions to one piece.")


def test_intricate_cases_ask_for_a_smaller_range(monkeypatch):
    monkeypatch.setattr(limits, "BRANCHES", 1)
    message = refusal(eg.solve, eg.parse("a 0; 0 b").assuming("a > b"))
    assert TOO_INTRICATE in message
    assert "--assume" not in message


@pytest.mark.parametrize("assumed", ["a > 1000", "0 < a < 1/100, b != 1", "3 < a < b", "a + b < 0", "a = 7/3"])
def test_the_values_that_are_suggested_meet_the_assumptions(assumed):
    game = eg.parse("a 0; 0 b").assuming(assumed)
    values = dict(re.findall(r"(\w)=([-\d/]+)", refusal(eg.pure_optima, game)))
    assert game.subs(values).symbols == ()


def test_a_staged_game_is_told_to_fix_all_but_one_parameter_within_its_range():
    game = eg.parse("G = [a, H; b, c]\nH = [1; 2]").assuming("c > 5")
    assert refusal(eg.solve, game).endswith("Give values, as in b=1/2 c=6.")


def test_a_lower_bound_is_not_asked_for_twice():
    message = refusal(eg.parse("assume n >= -1\nG(n) = [G(n - 1), 0; 0, 1]").subs, {"n": 2})
    assert "To let an index go below -1, assume a bound that is lower." in message
