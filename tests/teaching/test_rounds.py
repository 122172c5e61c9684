"""The iterative methods, against their definitions worked in plain fractions."""

import json
import random
from fractions import Fraction

import pytest

import exactgames as eg
from exactgames import limits

FERGUSON = "2 -1 6; 0 1 -1; -2 2 1"
TWO_STATES = "G = [4 + 3/10 G, 2/5 H; 1 + 2/5 H, 3 + 1/2 G]\nH = [1/2 G, -5; -4, 1 + 1/2 H]"


def data(game, method, steps=None):
    return json.loads(eg.explain(game, method, steps=steps).json())


def words(game, method, steps=None):
    return " ".join(eg.explain(game, method, steps=steps).text().split())


def small_value(a, b, c, d):
    floor, ceiling = max(min(a, b), min(c, d)), min(max(a, c), max(b, d))
    return floor if floor == ceiling else (a * d - b * c) / (a + d - b - c)


def test_fictitious_play_gives_the_table_of_the_textbook():
    found = data(FERGUSON, "fictitious", 15)
    assert "".join(each["row"][1] for each in found["rounds"]) == "131232111222232"
    assert "".join(each["column"][1] for each in found["rounds"]) == "212211122222211"
    assert [found["rounds"][-1][key] for key in ("best_lower", "best_upper")] == ["5/13", "1/2"]
    assert found["empirical"][1]["strategy"] == {"C1": "2/5", "C2": "3/5", "C3": "0"}
    assert (found["methods"], found["value"]) == (["fictitious"], "1/2")


@pytest.mark.parametrize("seed", range(15))
def test_each_round_of_fictitious_play_replies_best_to_the_history(seed):
    draw = random.Random(seed)
    height, width = draw.randint(1, 5), draw.randint(1, 14)
    a = [[Fraction(draw.randint(-3, 3), draw.randint(1, 2)) for _ in range(width)] for _ in range(height)]
    rows, columns, lowers, uppers = [], [], [], []
    for k, each in enumerate(data(a, "fictitious", 12)["rounds"], 1):
        rows.append(max(range(height), key=lambda i: sum(a[i][j] for j in columns)))
        columns.append(min(range(width), key=lambda j: sum(a[i][j] for i in rows)))
        across, down = [sum(a[i][j] for i in rows) for j in range(width)], [sum(r[j] for j in columns) for r in a]
        lowers.append(min(across) / k)
        uppers.append(max(down) / k)
        assert (each["row"], each["column"]) == (f"R{rows[-1] + 1}", f"C{columns[-1] + 1}")
        assert list(map(Fraction, each["against_columns"] + each["against_rows"])) == across + down
        bounds = [Fraction(each[key]) for key in ("lower", "upper", "best_lower", "best_upper")]
        assert bounds == [lowers[-1], uppers[-1], max(lowers), min(uppers)]


def test_a_tree_is_played_in_its_strategic_form():
    tree = eg.catalog.endgame()
    assert data(tree, "fictitious")["rounds"] == data(tree.strategic_form(), "fictitious", 10)["rounds"]


@pytest.mark.parametrize("seed", range(15))
def test_value_iteration_follows_its_definition_and_its_bounds_hold(seed):
    draw = random.Random(seed)
    # The second state may lead to the first for certain, so that one stage alone need not contract.
    weights = [Fraction(1, 2), Fraction(-1, 3), Fraction(1, 5)], [Fraction(1), Fraction(-1), Fraction(2, 3)]
    cells = [[(draw.randint(-4, 4), draw.choice(weights[k])) for _ in range(4)] for k in (0, 1)]

    def rules(k):
        a, b, c, d = (payoff + weight * eg.Next(1 - k) for payoff, weight in cells[k])
        return [[a, b], [c, d]]

    def step(values):
        return [small_value(*(payoff + weight * values[1 - k] for payoff, weight in cells[k])) for k in (0, 1)]

    limit, values = [0.0, 0.0], [Fraction(0), Fraction(0)]
    for _ in range(200):
        limit = step(limit)
    for each in data(eg.StagedGame(rules, 0), "shapley")["rounds"]:
        assert list(map(Fraction, each["values"].values())) == (values := step(values))
        assert all(
            Fraction(each["lower"][k]) - 1e-9 <= limit[int(k)] <= Fraction(each["upper"][k]) + 1e-9 for k in "01"
        )


def test_the_bound_is_attained_where_play_surely_goes_round_twice():
    game = eg.StagedGame({"a": 1 + eg.Next("b"), "b": 1 + eg.Next("a") / 2}.get, "a")
    assert data(game, "shapley", 1)["rounds"][0]["upper"]["a"] == "4" == str(eg.solve(game).value)


def test_a_recursion_reaches_its_value():
    game = eg.parse("G(n) = [1, 0; 0, G(n-1)]; G(1) = 1").subs({"n": 3})
    rounds = data(game, "shapley", 4)["rounds"]
    assert [each["values"]["G(3)"] for each in rounds] == ["0", "0", "1/3", "1/3"]
    assert rounds[-1]["lower"] == rounds[-1]["upper"]


def test_endless_play_has_no_bounds():
    assert {each["lower"] for each in data("G = [G, 1; 1, 0]", "shapley")["rounds"]} == {None}
    assert "the estimates give no bounds" in words("G = [G, 1; 1, 0]", "shapley")


def test_rounds_stop_when_the_fractions_explode():
    found = data(TWO_STATES, "shapley", 1000)
    assert found["stopped_early"]
    assert 5 < len(found["rounds"]) < 20
    assert "of the 1,000 that were wanted" in " ".join(found["text"].split())


@pytest.mark.parametrize(
    ("game", "method", "steps", "message"),
    [
        (FERGUSON, "auto", 3, "Steps are the rounds of"),
        (FERGUSON, "pivot", 3, "Steps are the rounds of"),
        *((FERGUSON, "fictitious", bad, "whole number from 1 up") for bad in (0, -1, 2.5, "3", True)),
        (FERGUSON, "fictitious", limits.ROUNDS + 1, "Too many steps"),
        ("1e900 0; 0 1", "fictitious", 1000, "Too many digits"),
        (FERGUSON, "shapley", None, "use the method fictitious"),
        (TWO_STATES, "fictitious", None, "use the method shapley"),
        ("2 0; 1 t", "fictitious", None, "t=1"),
        ("G(n) = [1, 0; 0, G(n-1)]; G(1) = 1", "shapley", None, "n=2"),
        ("(1, 1) (0, 0); (0, 0) (1, 2)", "fictitious", None, "zero-sum"),
    ],
)
def test_a_request_that_makes_no_sense_names_the_cure(game, method, steps, message):
    with pytest.raises(eg.GameError, match=message):
        eg.explain(game, method, steps=steps)
