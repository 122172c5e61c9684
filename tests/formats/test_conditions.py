"""Assumptions, on the command line and in rules."""

import pytest
from click.testing import CliRunner

import exactgames as eg
from exactgames.cli import main

BLIND = "players I II\n{}\nI picks i from 1..n secretly\nII picks j from 1..n\npayoff: {}"
DIAGONAL = BLIND.format("", "(i == j) d[i]")


def assumed(game):
    return sorted(map(str, game._assumptions))


@pytest.mark.parametrize(
    ("condition", "payoff", "expected"),
    [
        ("d[i] > 0", "d[i]", ["d_1 > 0", "d_2 > 0"]),
        ("2d[k] > 1", "d[i]", ["2*d_1 > 1", "2*d_2 > 1"]),
        ("a[i, i] > 0", "a[i, j]", ["a_1_1 > 0", "a_2_2 > 0"]),
        ("a[2, j] > 0", "a[i, j]", ["a_2_1 > 0", "a_2_2 > 0"]),
        ("d[i] > max(0, 1), d[1] < 5", "d[i]", ["5 > d_1", "d_1 > 1", "d_2 > 1"]),
    ],
)
def test_an_index_means_the_same_in_the_rules_and_outside_them(condition, payoff, expected):
    assert assumed(eg.parse(BLIND.format(f"assume {condition}", payoff), {"n": 2})) == expected
    assert assumed(eg.parse(BLIND.format("", payoff), {"n": 2}).assuming(condition)) == expected


def test_an_index_with_a_value_limits_one_symbol():
    assert assumed(eg.parse(BLIND.format("assume d[n] > 0", "d[i]"), {"n": 3})) == ["d_3 > 0"]


@pytest.mark.parametrize(
    ("settings", "printed"),
    [
        (["n=2", "d[1]=2"], "2*d_2/(d_2 + 2)   for d_2 > 0"),
        (["n=1..2"], "d_1*d_2/(d_1 + d_2)"),
        (["n=2", "d[1]=-2"], "does not hold"),
        ([], "set that size"),
    ],
)
def test_the_command_limits_every_indexed_symbol(settings, printed):
    assert printed in CliRunner().invoke(main, ["solve", DIAGONAL, *settings, "--assume", "d[i] > 0"]).output


@pytest.mark.parametrize(
    ("condition", "cure"),
    [("n % 2 == 0", "write 2 n in the game"), ("floor(n/2) = n/2", "write 2 n in the game"), ("abs(n) < 5", "-1 < t")],
)
def test_what_cannot_be_assumed_has_a_way_on_and_is_checked_once_it_has_a_value(condition, cure):
    rules = BLIND.format(f"assume {condition}", "i == j")
    with pytest.raises(eg.GameError, match=f"Line 2: .*{cure}"):
        eg.parse(rules)
    assert 4 * eg.solve(eg.parse(rules, {"n": 4})).value == 1
    with pytest.raises(eg.GameError, match="does not hold"):
        eg.parse(rules, {"n": 5})
