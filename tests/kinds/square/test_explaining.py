"""The worked solutions of games on two intervals say what is taught, and every formula in them is true."""

import random
import re
from fractions import Fraction
from functools import cache

import pytest
import sympy

from exactgames import SquareGame, solve
from exactgames.core.gate import Gate
from exactgames.core.page import Page
from exactgames.kinds.contract import kind_of
from exactgames.kinds.square.explaining.convexity import BOTH, CONCAVE, CONVEX, bends_of
from exactgames.report.latex import document
from exactgames.teaching.explaining import Explanation
from tests.kinds.square.reading import NEAR, ROUNDING, Reading, Reference, assert_table_is_right
from tests.report.typography import faults

SILENT = "x - y + sign(y - x)*x*y"
MIXED = "(x < y)*(x - (1 - x)*y) + (x > y)*(1 - 2*y)"
NOISY = "(x < y)*(2*x - 1) + (x > y)*(1 - 2*y**2)"
SION_WOLFE = "1 - 2*(x < y)*(y < x + 1/2) - (x == y) - (y == x + 1/2)"
LOGARITHM = "x - y*(y <= x)"
QUINTIC = "3*x**3*y**3 - 5*x**2*y**2 + 2*x*y**3 - 4*x**3*y + 3*x*y + x**2 - y/2 - x/3"

LESSONS = {  # for each payoff, the methods, and some things that must be said
    "x*y - x/3 - y/2": ("saddle", "K_x = y - 1/3", "it is y = 1/3 that keeps Row indifferent"),
    "2*x*y**2 - x**2 - y": ("saddle", "which gives x = y^2", "which gives y = 1/(4*x)"),
    "x + y": ("saddle", "Row goes as high as", "Column goes as low as"),
    "y**3 - 3*x*y + x**3": ("convexity", "K_yy = 6*y is never negative", "so p = 8/9", "(3*y + 2)*(3*y - 1)^2/27"),
    "max(x*(1 - 2*y), y*(1 - 2*x))": ("convexity", "p - 2*(1 - p) = 0, so p = 2/3"),
    "x*y - abs(x - y)": ("convexity", "The payoff is concave in x", "maximises the minimum"),
    "(x - y)**2 - (x - y)**4": ("moments indifference", "4*m1*y^3 + (1 - 6*m2)*y^2", "(8*x^2 - 8*x + 1)^2/64"),
    QUINTIC: ("moments indifference", "c1*y*(y - y1)^2", "too long to print"),
    "1/(1 + 4*(x - y)**2)": ("indifference", "H'(y1) = 0"),
    "abs(x - y) <= 1/5": ("indifference", "H(1/2) = p2 = v", "y = 3/5 2/3 1/3"),
    "x**2 + y**2 < 1/2": ("saddle", "0 <= y < sqrt(2)/2 1 1"),
    "(x**3 + y**3 + y < 1/2) + x - x**2": ("saddle", "the root of"),
    f"{NOISY} + (x == y)*(x - y**2)": ("timing", "2*y - 1 = 1 - 2*y^2", "nobody needs to avoid it"),
    NOISY: ("timing", "A tie pays 0, which there is less than v. So Row must avoid it.", "Why Row has no optimal"),
    "(y < x)*(1 - 2*y) + (y > x)*(2*x**2 - 1)": ("timing", "So Column must avoid it.", "Why Column has no optimal"),
    "x*(x < 1/2) + y": ("", "Then every choice gives less than v."),
    SILENT: ("indifference", "x*f'(x) + 3*f(x) = 0", "C*(a + 1)*(3*a - 1)/(2*a^2) = 0", "a = 1/3, C = 1/4 and v = 0"),
    MIXED: ("indifference", "f(x) = C/(x^2 + 2*x - 1)^(3/2)", "and probability p at y = 1", "p = 1 - sqrt(6)/3"),
    "x - y/2 + sign(y - 2*x)*x*y": ("indifference", "a < y/2 < b", "-16*x^2*g'(2*x) - 24*x*g(2*x)"),
    "abs(x - y)*(1 - abs(x - y))": ("indifference", "f'(x) = 0", "C/6 = v"),
}


@cache
def worked(payoff, first="x", second="y", ends="[0, 1]", players=("Row", "Column")):
    """Return the solution and the explanation of a game, which is solved only once."""
    solution = solve(game := SquareGame(payoff, {first: ends, second: ends}, players=players))
    methods = kind_of(game).explain(game, solution, "auto", page := Page([], Gate(True)))
    return solution, Explanation(tuple(methods), tuple(page))


def assert_all_is_true(payoff, solution, explanation):
    reading, reference = Reading(explanation), Reference(payoff, solution)
    tables = list(reading.tables("What .* can secure"))
    for side, table in enumerate(tables if len(tables) == 2 else ()):
        assert_table_is_right(reading, reference, table, side, reference.strategies[side].guarantee)
    for left, right in reading.equations():
        assert abs(left - right) < 10 * ROUNDING
    return len(tables)


@pytest.mark.slow
@pytest.mark.parametrize("payoff", LESSONS)
def test_the_argument_suits_the_solution_and_is_true(payoff):
    (solution, explanation), (methods, *phrases) = worked(payoff), LESSONS[payoff]
    assert explanation.methods[: explanation.methods.index("guarantees")] == tuple(methods.split())
    assert [each for each in phrases if each not in Reading(explanation).text] == []
    assert assert_all_is_true(payoff, solution, explanation) == 2 or payoff.startswith("1/")
    assert faults(explanation) == faults(solution) == []


def test_the_equations_for_the_constants_are_read_and_hold():
    for payoff, count in (SILENT, 3), (MIXED, 6), ("abs(x - y) <= 1/5", 8):
        equations = list(Reading(worked(payoff)[1]).equations())
        assert len(equations) == count
        assert all(abs(sympy.N(left - right, 30)) < 1e-20 for left, right in equations)


@pytest.mark.parametrize("seed", range(6))
def test_random_polynomial_games_are_explained_truly(seed):
    dice = random.Random(seed)
    payoff = " + ".join(f"({dice.randint(-4, 4)})*x**{i}*y**{j}" for i in range(3) for j in range(4))
    assert assert_all_is_true(payoff, *worked(payoff, ends="[-1, 1]")) == 2


def test_a_game_without_a_value_has_four_tables():
    solution, explanation = worked(SION_WOLFE)
    reading, reference = Reading(explanation), Reference(SION_WOLFE, solution)
    assert explanation.methods == ("guarantees", "threats")
    assert assert_all_is_true(SION_WOLFE, solution, explanation) == 2
    below_half, (lower, upper) = Fraction(1, 2) - NEAR, reading.tables("What .* cannot secure")
    assert_table_is_right(reading, reference, lower, 1, 1 / 3, [(below_half, 1 / 3), (1, 2 / 3)])
    assert_table_is_right(reading, reference, upper, 0, 3 / 7, [(0, 2 / 7), (below_half, 1 / 7), (1, 4 / 7)])
    assert "The lower value is at most 1/3." in reading.text
    assert "The upper value is at least 3/7." in reading.text


def test_bounds_are_called_bounds_and_still_get_their_equation():
    text = Reading(worked(LOGARITHM)[1]).text
    for phrase in "x*f'(x) + 2*f(x) = 0", "f(x) = C/x^2", "g(y) = D/y", "No exact solution", "These prove nothing":
        assert phrase in text
    assert "they give the value" not in text


def test_pages_without_an_exact_value_keep_to_the_house_style():
    assert [faults(page) for payoff in (SION_WOLFE, LOGARITHM) for page in worked(payoff)] == [[]] * 4


def test_a_player_called_i_is_not_taken_for_the_author():
    solution, explanation = worked(NOISY, players=("I", "II"))
    assert "So Player I must avoid it." in Reading(explanation).text
    assert not re.search(r"(?<!Player )\bII?\b", solution.latex() + explanation.latex())
    assert "The strategy of I earns" in solution.text()


@pytest.mark.parametrize(
    ("payoff", "said"),
    [
        ("x*y - x/3 - y/2", "of Row is one of many: any other that gives x the same mean is optimal too."),
        ("y**2 - y", "of Row is one of many: the payoff does not depend on x"),
        ("abs(x - y) <= 1/5", "is one of many: it stays optimal if any part of the probability at"),
        ("(x - y)**2", "Whether either player has others is not decided here."),
        ("(x - y)**2 - (x - y)**4", "Whether either player has others is not decided here."),
    ],
)
def test_an_optimum_is_called_one_of_many_only_where_others_are_known(payoff, said):
    solution, explanation = worked(payoff)
    text, reference = Reading(explanation).text, Reference(payoff, solution)
    assert said in text
    for pick, old, new in re.findall(r"probability at (\w) = (\S+) is moved to \w = (\S+)\.", text):
        side = "xy".index(pick)
        atoms = [(Fraction(new) if x == Fraction(old) else x, mass) for x, mass in reference.atoms[side]]
        averages = [reference.average(side, Fraction(k, 200), atoms) for k in range(201)]
        assert (max if side else min)(averages) == pytest.approx(float(solution.value))


def test_letters_keep_clear_of_the_names_of_the_picks():
    payoff = "f - v + sign(v - f)*f*v/10"
    text = Reading(worked(payoff, "f", "v", "[0, 10]")[1]).text
    assert "G(f) <= w <= H(v)" in text
    assert "h(f) = C/f^3" in text
    assert "a = 10/3, C = 25 and w = 0" in text


@pytest.mark.parametrize(
    ("payoff", "in_x", "in_y"),
    [
        ("(x - y)^2", {CONVEX}, {CONVEX}),
        ("x y^3 - x^2", {CONCAVE}, {CONVEX}),
        ("x y", BOTH, BOTH),
        ("(x - y)^3", set(), set()),
        ("y^4 - 2 y^3 + 1.49 y^2", BOTH, set()),  # its second derivative is negative only near 1/2
        ("y^4 - 2 y^3 + 1.5 y^2", BOTH, {CONVEX}),
        ("x - 2 abs(x - y)", {CONCAVE}, {CONCAVE}),
        ("abs(x - y)/(-3)", {CONCAVE}, {CONCAVE}),
        ("abs(x - y^2)", {CONVEX}, set()),
        ("(x - 1/2) abs(y - 1/2)", set(), set()),
        ("max(x, y) - min(x^2, y)", set(), {CONVEX}),
        ("1/(1 + max(x, y))", set(), set()),
        ("y^2 + (x < 1/2)", set(), set()),
    ],
)
def test_only_proved_convexity_is_claimed(payoff, in_x, in_y):
    assert [bends_of(SquareGame(payoff), side) for side in (0, 1)] == [in_x, in_y]


def test_latex_compiles_and_fits_the_page(compiled):
    odd = worked("(alpha - when_2)**2", "alpha", "when_2", "[-1, 3]", ("50% & {co}", r"\input $"))[1]
    explanations = [odd, *(worked(payoff)[1] for payoff in [*LESSONS, SION_WOLFE, LOGARITHM])]
    solutions = [worked(payoff)[0] for payoff in [*LESSONS, SION_WOLFE, LOGARITHM]]
    body = "\n\n".join(each._render("latex", False) for each in [*explanations, *solutions])
    log = compiled(document(r"\newgeometry{textwidth=12cm}" + body))
    assert "Overfull \\hbox" not in log
    assert r"\int_{a}^{y}" in worked(SILENT)[1].markdown()
