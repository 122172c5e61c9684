import json
import pickle
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exactgames as eg
from exactgames import catalog
from exactgames.symbolic import wording
from tests.games import matrices
from tests.report.pictures import paths, words
from tests.trees import random_tree

t = sympy.Symbol("t")
ENTRIES = [-1, 0, 0, 1, 2, t, -t, 1 - t, 2 * t - 1, t**2, 1 / t, t / (t - 1)]
entries = st.sampled_from(ENTRIES)
points = st.lists(st.fractions(-4, 4, max_denominator=4), max_size=4)


def at(strategy, point):
    """A strategy of formulas as one of numbers."""
    return {key: at(part, point) if hasattr(part, "items") else part.subs(point) for key, part in strategy.items()}


def assert_right_at(solution, point):
    """Every piece that holds has the numeric value and optimal strategies, and one holds if the game is defined."""
    holding = [piece for piece in solution.pieces if piece.when.subs(point)]
    try:
        numeric = solution.game.subs(point)
    except eg.GameError:
        assert not holding
        return None
    value = eg.solve(numeric).value
    assert holding
    assert solution.value.subs(point) == value
    for piece in holding:
        assert piece.value.subs(point) == value
        assert eg.exploitability(numeric, row=at(piece.row, point), column=at(piece.column, point)) == 0
    return numeric


def assert_right_on_the_line(game, samples):
    solution = eg.solve(game)
    eg.verify(json.dumps(solution.certificate), game)
    ends = {relation.rhs for piece in solution.pieces for relation in piece.when.atoms(sympy.Rel)}
    for x in {*map(sympy.Rational, samples), *ends, sympy.Integer(0), sympy.Integer(1)}:
        if x.is_Rational and (numeric := assert_right_at(solution, {t: x})):
            sets = eg.optimal_sets(numeric)
            assert [bool(where.subs(t, x)) for where in solution.not_unique] == [
                not sets.row.is_unique,
                not sets.column.is_unique,
            ]
        elif not x.is_Rational:  # at an irrational breakpoint, the formulas on both sides meet
            near = [
                solution.value.subs(t, sympy.Rational(str(x.evalf(30))) + sympy.Rational(side, 10**20))
                for side in (-1, 1)
            ]
            assert abs(near[0] - near[1]) < 1e-12
            if not x.has(sympy.CRootOf) and all(power.exp.q <= 2 for power in x.atoms(sympy.Pow)):
                assert abs((eg.solve(game.subs({t: x})).value - near[0]).evalf(30)) < 1e-12
    assert str(solution)


@pytest.mark.slow
@given(matrices([entries], side=3).map(eg.MatrixGame).filter(lambda game: game.symbols), points)
def test_the_pieces_of_a_matrix_agree_with_the_numeric_solver(game, samples):
    assert_right_on_the_line(game, samples)


@pytest.mark.slow
@given(st.randoms(use_true_random=True), points)
def test_the_pieces_of_a_tree_agree_with_the_numeric_solver(generator, samples):
    game = random_tree(generator, depth=3, payoff=lambda: generator.choice(ENTRIES))
    assert_right_on_the_line(game if game.symbols else catalog.endgame(p=t), samples)


def test_the_textbook_example():
    solution = eg.solve([[0, 2], [t, 1]])
    assert [(piece.when, piece.value) for piece in solution.pieces] == [
        (t <= 0, 0),
        ((t > 0) & (t <= 1), t),
        (t > 1, 2 * t / (t + 1)),
    ]
    assert solution.row["R1"].subs(t, 3) == Fraction(1, 2)
    assert solution.not_unique == (sympy.Eq(t, 0), sympy.Eq(t, 1))
    assert r"$t > 1$ & $\frac{2 t}{t + 1}$" in solution.latex()
    assert pickle.loads(pickle.dumps(solution)).value == solution.value


def test_breakpoints_are_exact():
    solution = eg.solve("x 6 4; -2 x 1; 1 3 x")
    assert solution.pieces[-1].when == (sympy.Symbol("x") > 5 + sympy.sqrt(10))
    assert "r1 is the root of t^5 - t - 1 near 1.167303978." in str(eg.solve("t^5; t+1"))


def test_assumptions_narrow_and_probabilities_imply_their_range():
    assert [piece.value for piece in eg.solve("0 2; t 1", assume="t >= 1").pieces] == [2 * t / (t + 1)]
    assert eg.solve("0 2; t 1", assume=[t**2 <= 2, t**2 >= 2, t > 0]).pieces[0].when == sympy.Eq(t, sympy.sqrt(2))
    assert "Solved for 0 <= p <= 1." in str(eg.solve(catalog.endgame(p="p")))
    assert eg.solve(catalog.endgame(p=t)).value.subs(t, 2) is sympy.nan


def test_long_strategies_are_left_out_unless_asked(monkeypatch):
    monkeypatch.setattr(wording, "SHOWN_TERMS", 3)
    solution = eg.solve("0 2; t 1")
    assert ("always R1" in solution.text(), "always R1" in solution.text(full=True)) == (False, True)


def test_json_can_be_read_by_sympy():
    data = json.loads(eg.solve("0 2; E 1").json())
    names = {name: sympy.Symbol(name) for name in data["symbols"]}
    assert sympy.sympify(data["value"], names).subs(names["E"], 3) == Fraction(3, 2)
    assert [piece["when"] for piece in data["pieces"]] == ["E <= 0", "(E > 0) & (E <= 1)", "E > 1"]
    assert json.loads(eg.solve("t 1; t 1", assume="t < 0").json())["players"][1]["strategy"] == {"C1": "1", "C2": "0"}


@pytest.mark.parametrize(
    ("game", "value"),
    [
        ("sqrt(2) 0; 0 1", 2 - sympy.sqrt(2)),
        ("sqrt(2) -sqrt(2); -sqrt(2) sqrt(2)", 0),
        ("sqrt(2) sqrt(3); sqrt(6) 0", 3 * sympy.sqrt(2) / (sympy.sqrt(3) + sympy.sqrt(6) - sympy.sqrt(2))),
        ("sqrt(3+2sqrt(2)) 0; 0 1+sqrt(2)", (1 + sympy.sqrt(2)) / 2),
    ],
)
def test_roots_as_payoffs(game, value):
    solution = eg.solve(game)
    assert abs(sympy.N(solution.value - value, 50)) < 1e-45
    assert solution.bounds[0] <= value <= solution.bounds[1]
    assert eg.verify(solution.certificate, game).kind == "matrix"


def test_roots_and_a_parameter_together():
    for game in "sqrt(2) t; 1 sqrt(3)", "sqrt(t) 1; 2-t 0":
        solution = eg.solve(game)
        eg.verify(solution.certificate, game)
        for x in 0, Fraction(1, 4), 1, 2, 9:
            assert abs(sympy.N(solution.value.subs(t, x) - eg.solve(eg.parse(game, {"t": x})).value, 40)) < 1e-30


def test_a_forgetful_player_mixes_plans():
    second = eg.Move("A", {"l": t, "r": 0}, "second"), eg.Move("A", {"l": 0, "r": 2}, "second")
    game = eg.TreeGame(eg.Move("A", dict(zip("lr", second, strict=True))), ["A", "B"])
    solution = eg.solve(game)
    assert [piece.value for piece in solution.pieces] == [2, t]
    assert "imperfect recall" in str(solution)
    assert eg.verify(solution.certificate, game).kind == "matrix"


@pytest.mark.parametrize(
    ("game", "assume", "says"),
    [
        ("sin(t) 0; 0 1", None, "Row 1, column 1: 'sin' cannot be used"),
        ([[sympy.pi]], None, "not built from"),
        ("0 2; t 1", "t > 1, t < 0", "No values"),
        ("a b; 0 1", "a > b, b > a + 1", "No values"),
        ("0 2; t 1", "", "one or more comparisons"),
        ("0 2; t 1", "t", "compares nothing"),
        ("0 2; t 1", "t < 0 or t > 1", "all hold"),
        ("0 2; t 1", "s > 0", "no parameter 's'"),
        ("a b c; d e f; g h i", None, "Too many parameters"),
        ("t^1000 0; 0 1", None, "Too many factors"),
        ("((t+1)^60+1)^60 0; 0 1", None, "Too many factors"),
        ("(a+b+c+d+e+f)^50 0; 0 1", None, "Too many terms"),
        ("2^(1/3) 0; 0 1", None, "square roots"),
        ("sqrt(2) a; b 0", None, "several parameters"),
    ],
)
def test_refusals(game, assume, says):
    with pytest.raises(eg.GameError, match=says):
        eg.solve(game, assume=assume)


@pytest.mark.parametrize("work", [eg.optimal_sets, eg.pure_optima, lambda game: eg.best_response(game, row=[1, 0])])
def test_what_needs_numbers_says_so(work):
    with pytest.raises(eg.GameError, match="Give values, as in t=1"):
        work("0 2; t 1")


def test_the_plot_has_the_value_and_both_strategies():
    picture = eg.draw(eg.solve("0 2; t 1"))
    (value,) = paths(picture, "bold")
    (left, bottom), (right, top) = value.points[0], value.points[-1]  # where t is -1/2 and 3/2
    for across, up in value.points:
        t = 2 * (across - left) / (right - left) - 0.5
        assert 1.2 * (up - bottom) / (top - bottom) == pytest.approx(max(0, min(t, 2 * t / (t + 1))), abs=1e-3)
    assert len(value.points) < 12
    assert [text for text in words(picture) if text[0] in "RC"] == ["R1", "R2", "C1", "C2"]


@pytest.mark.parametrize(
    ("game", "assume", "values"),
    [
        ("2 0; 1 t", "t >= 0", {0: 0, "1/2": "1/2", 1: 1, 3: "3/2"}),
        ("2 0; 1 -t", "t <= 0", {0: 0, "-1/2": "1/2", -3: "3/2"}),
        ("2 0; 1 t", "t (t - 3) = 0", {0: 0, 3: "3/2"}),
        ("0 t; 2 0", "t >= 0", {0: 0, "1/2": "2/5"}),
        ("[[1-t, -t], [t/3, sqrt(t)]]", None, {0: 0, 1: "1/3", 4: "4/3", 16: 4}),
    ],
)
def test_formulas_that_owe_their_optimality_to_a_tie_at_one_point_hold_only_there(game, assume, values):
    solution = eg.solve(game, assume=assume)
    eg.verify(solution.certificate)
    assert {x: solution.value.subs(t, x) for x in values} == {x: sympy.Rational(v) for x, v in values.items()}
