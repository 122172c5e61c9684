"""Games on two intervals whose solutions are published, or are worked out by hand here."""

import json
import pickle
from fractions import Fraction
from functools import cache

import pytest
import sympy
from sympy import Rational, sqrt

import exactgames as eg
from exactgames import catalog, limits
from exactgames.exact import relations

x, y = sympy.symbols("x y")
HALF, THIRD = Fraction(1, 2), Fraction(1, 3)
SILENT = "x - y + sign(y - x) x y"
BID = "x - y (y <= x)"


@cache
def solved(payoff, interval="[0, 1]"):
    return eg.solve(eg.SquareGame(payoff, {"x": interval, "y": interval}))


def is_same(a, b):
    return abs(sympy.N(sympy.sympify(a) - sympy.sympify(b), 60)) < 1e-50


@pytest.mark.parametrize(
    ("payoff", "value", "row", "column"),
    [
        ("(x - y)^2", "1/4", {0: HALF, 1: HALF}, {HALF: 1}),
        ("abs(x - y)", "1/2", {0: HALF, 1: HALF}, {HALF: 1}),
        ("x y - x/3 - y/2", "-1/6", {HALF: 1}, {THIRD: 1}),
        ("y^3 - 3 x y + x^3", "1/27", {0: Fraction(8, 9), 1: Fraction(1, 9)}, {THIRD: 1}),
        ("16 y^6 - 3 x y + x^2", "16/729", {0: Fraction(211, 243), 1: Fraction(32, 243)}, {THIRD: 1}),
        ("(x >= y)(y + 1)", "1", {1: 1}, {0: 1}),
        ("7", "7", {0: 1}, {0: 1}),
    ],
)
def test_rational_atoms(payoff, value, row, column):
    solution = solved(payoff)
    assert (solution.value, solution.row.atoms, solution.column.atoms) == (Fraction(value), row, column)
    assert solution.verified
    assert solution.bounds == (solution.value, solution.value)


def test_algebraic_atoms():
    solution = solved("2 x y^2 - x^2 - y", "[-1, 1]")
    assert is_same(solution.value, -3 / (4 * sympy.cbrt(4)))
    assert is_same(*solution.column.atoms, 1 / sympy.cbrt(4))
    assert solution.bounds[0] < solution.value < solution.bounds[1] < solution.bounds[0] + Fraction(1, 10**19)
    assert solution.decimal(8) == "-0.47247039"


def test_a_payoff_with_a_divisor():
    solution = solved("1/(1 + 4 (x - y)^2)")
    assert solution.value == Fraction(3, 5)
    assert solution.column.atoms == {0: Fraction(4, 9), HALF: Fraction(1, 9), 1: Fraction(4, 9)}


@pytest.mark.parametrize(
    ("interval", "scale"), [("[-3, 5]", 8), ("[10^30, 10^30 + 1/10^20]", Fraction(1, 10**20)), ("[0, 10^300]", 10**300)]
)
def test_any_interval(interval, scale):
    assert solved("(x - y)^2", interval).value == Fraction(scale) ** 2 / 4


@pytest.mark.parametrize("scale", ["10^400", "1/10^400"])
def test_any_size_of_payoff(scale):
    assert solved(f"({scale}) (x - y)^2 + 1").value == eg.solve(scale).value / 4 + 1


def test_the_silent_duel():
    solution = solved(SILENT)
    assert (solution.value, solution.row.atoms, solution.row.support) == (0, {}, ((THIRD, 1),))
    assert solution.column.density.subs(y, Rational(1, 2)) == 2
    assert [solution.row.distribution.subs(x, Rational(k, 4)) for k in (1, 2, 4)] == [0, Rational(5, 8), 1]
    assert "1/(4*x^3)" in solution.text()
    assert json.loads(solution.json())["players"][0]["densities"] == [
        {"from": "1/3", "to": "1", "probability": "1", "density": "1/(4*x**3)", "distribution": "9/8 - 1/(8*x**2)"}
    ]


def test_a_duel_at_shrinking_distances_on_another_interval():
    solution = solved("(y - x)/10 + sign(x - y)(1 - x/10)(1 - y/10)", "[0, 10]")
    assert solution.row.support == ((0, Fraction(20, 3)),)
    assert solution.row.density.subs(x, 5) == Rational(1, 5)
    assert "by the density 25/(10 - x)^3" in solution.text()


def test_a_duel_in_which_one_shot_is_sure_to_hit_from_halfway():
    solution = solved("min(1, 2x) - y + sign(y - x) min(1, 2x) y")
    assert (solution.value, solution.row.atoms, solution.column.atoms) == (THIRD, {HALF: THIRD}, {})
    assert "F(x) = 8/9 - 1/(18*x^2), until it jumps at 1/2." in " ".join(solution.text().split())


def test_a_number_is_not_defined_by_a_polynomial_in_a_pick():
    text = eg.solve(eg.SquareGame("(t < s)(2 t^3 - 1) + (t > s)(1 - 2 s^2)", {"t": (0, 1), "s": (0, 1)})).text()
    assert "the root of z^3 + z^2 - 1 that" in text


def test_the_distribution_function_counts_an_atom_inside_a_density():
    solution = solved("(x - y)^2 - abs(x - y) + abs(y - 1/2)/3")
    assert (solution.row.atoms, solution.row.support) == ({HALF: THIRD}, ((Fraction(1, 6), Fraction(5, 6)),))
    assert json.loads(solution.json())["players"][0]["densities"] == [
        {"from": "1/6", "to": "1/2", "probability": "1/3", "density": "1", "distribution": "x - 1/6"},
        {"from": "1/2", "to": "5/6", "probability": "1/3", "density": "1", "distribution": "x + 1/6"},
    ]
    assert [solution.row.distribution.subs(x, Rational(k, 6)) * 6 for k in range(7)] == [0, 0, 1, 4, 5, 6, 6]


def test_silent_against_noisy():
    solution = eg.solve(catalog.silent_noisy_duel())
    assert solution.value == 5 - 2 * sqrt(6)
    assert solution.column.atoms == {1: 1 - sqrt(6) / 3}
    density, start = solution.column.density.args[0][0], solution.column.support[0][0]
    assert not (density * (y**2 + 2 * y - 1) ** Rational(3, 2)).free_symbols
    assert abs(sympy.Integral(density, (y, start, 1)).evalf() - sqrt(6) / 3) < 1e-12


def test_unequal_accuracies_need_an_atom_and_a_cubic():
    solution = eg.solve(catalog.silent_duel(n=2))
    assert solution.decimal(4) == "0.2482"
    assert (list(solution.row.atoms), list(solution.column.atoms)) == ([], [1])
    assert "the root of 5*t^3 + 3*t - 2 that is about 0.4810891" in solution.text()


def test_earnings_that_leave_the_value_at_an_irrational_reply():
    assert solved("abs(x^2 - y^2 - 1/5)").value == HALF


def test_a_curve_that_only_the_search_meets_is_in_the_certificate():
    solution = solved("abs(x - y)(1 - abs(x - y)) - ((y < 1/3) if x == 1/2 else 0)")
    assert (solution.value, solution.verified) == (Fraction(1, 6), True)


def test_even_densities():
    assert solved("abs(x - y)(1 - abs(x - y))").value == Fraction(1, 6)
    assert solved("x == y").column.support == ((0, 1),)


def test_atoms_at_the_ends_of_a_density():
    solution = solved("abs(x - y) - (x - y)^2 + x y/5")
    assert set(solution.row.atoms) == set(solution.row.support[0])
    assert solution.has_value


@pytest.mark.parametrize(("tie", "lacking"), [("x - y^2", None), ("0", 0), ("1", 1)])
def test_a_tie_in_a_noisy_duel_can_leave_a_player_without_an_optimal_strategy(tie, lacking):
    solution = solved(f"(x < y)(2x - 1) + (x > y)(1 - 2 y^2) + (x == y)({tie})")
    assert solution.value == sqrt(5) - 2
    for side, (strategy, data) in enumerate(
        zip((solution.row, solution.column), solution._data()["players"], strict=True)
    ):
        assert data["optimal"] is data["has_optimal"] is (side != lacking)
        assert bool(strategy.beside) == (side == lacking)
        assert abs(strategy.within("1/1000").guarantee - solution.value) <= Rational(1, 1000)
        assert not strategy.within("1/1000").beside
    assert ("No optimal strategy exists." in solution.text()) == (lacking is not None)


def test_epsilon_must_be_positive():
    with pytest.raises(eg.GameError, match="must be positive"):
        solved("x (x < 1/2) + y").row.within(0)


def test_no_value():
    solution = eg.solve(catalog.sion_wolfe())
    data = json.loads(solution.json())
    assert (data["value"], data["has_value"], data["bounds"]) == (None, False, ["1/3", "3/7"])
    assert (solution.lower_value, solution.upper_value) == ((THIRD, THIRD), (Fraction(3, 7), Fraction(3, 7)))
    with pytest.raises(eg.GameError, match="no value"):
        solution.decimal()


def test_bounds_are_labelled_and_can_be_narrowed():
    solution = solved(BID)
    assert (solution.value, solution.has_value) == (None, None)
    assert "only bounded" in solution.text()
    narrower = solution.narrowed(15)
    assert solution.bounds[0] <= narrower.bounds[0] < 1 / sympy.E < narrower.bounds[1] <= solution.bounds[1]
    assert narrower.verified
    assert narrower.decimal(15) == "0.367879441171442"
    assert json.loads(solution.json())["players"][1]["close_to"] == {
        "density": "1/y",
        "distribution": "log(y) + 1",
    }


def test_the_noise_of_rounding_is_not_printed_as_a_constant():
    text = solved("(x < y)(y - x) + (x > y)(1 - x)").text()
    assert "F(x) = c1/(1 - x)." in text
    assert "F(y) = -log(1 - y)." in text
    assert "c2" not in text


@pytest.mark.slow
def test_a_density_that_is_steep_at_its_start_gets_close_bounds():
    low, high = solved("(x < y)(x^3 - (1 - x^3)(2y/3)) + (x > y)(1 - 4y/3) + (x == y)(x^3 - 2y/3)").bounds
    assert high - low < Fraction(3, 10**6)


def test_atoms_that_are_not_recognised_give_close_bounds(monkeypatch):
    monkeypatch.setattr(relations, "DEGREES", ())
    solution = eg.solve(eg.SquareGame("2 x y^2 - x^2 - y", {"x": (-1, 1), "y": (-1, 1)}))
    assert solution.value is None
    assert solution.bounds[0] < -3 / (4 * sympy.cbrt(4)) < solution.bounds[1] < solution.bounds[0] + Fraction(1, 10**18)
    assert "is continuous" in solution.text()


def test_with_no_time_the_answer_is_a_refusal(monkeypatch):
    monkeypatch.setattr(limits, "SQUARE_SECONDS", -1)
    with pytest.raises(eg.LimitError, match="No bounds were proved"):
        eg.solve(eg.SquareGame(SILENT))


@pytest.mark.parametrize("payoff", [SILENT, BID, "(x - y)^2 - (x - y)^4", "x (x < 1/2) + y"])
def test_a_solution_can_be_stored_and_printed(payoff):
    solution = solved(payoff)
    assert pickle.loads(pickle.dumps(solution)).certificate == solution.certificate
    assert eg.verify(json.dumps(solution.certificate), solution.game).kind == "square"
    assert all("Value" in text for text in (solution.text(full=True), solution.latex(), solution.markdown()))
