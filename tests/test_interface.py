"""Every kind of game, side by side: each offers the same things under the same names, or says why not."""

import json
import pickle
import subprocess
import sys
from fractions import Fraction
from functools import cache

import pytest
import sympy
from click.testing import CliRunner

import exactgames as eg
from exactgames.catalog.naming import named_game, parse_settings
from exactgames.cli import main

NUMERIC = {
    "matrix": (["ace-eight"], "-0.333333"),
    "roots": (["sqrt(2) 0; 0 1"], "0.585786"),
    "tree": (["endgame"], "-0.250000"),
    "stages": (["guess-it", "mine=1", "theirs=1"], "0.500000"),
    "irrational stages": (["G = [0, 1; 3, -G]"], "0.645751"),
    "hands": (["von-neumann-poker", "bet=2"], "0.111111"),
    "irrational hands": (["hilo-draw-sequential", "A=0", "B=3/2"], None),
}
SYMBOLIC = {
    "parameter": ["0 2; t 1"],
    "parameters": ["a 0; 0 b"],
    "tree with a parameter": ["endgame", "p=p"],
    "stages with a parameter": ["G = [t, 0; 0, H]\nH = [1; t]"],
    "stakes": ["von-neumann-poker"],
    "phases": ["players I II\nassume 0 < t < 1\ndeal x to I, y to II from [0, 1]\nI a: x\nI b: t"],
}
ARGUMENTS = {kind: arguments for kind, (arguments, _) in NUMERIC.items()} | SYMBOLIC
COMMANDS = [
    "solve --all",
    "solve --pure",
    "solve --digits 5 --json",
    "solve --standalone",
    "solve --certificate proof.json --plot figure.tex",
    "explain --format markdown",
    "check --value 7 --row uniform",
    "draw -o figure.tex",
    "convert --to csv",
    "convert --to efg",
    "play --simulate 3 --format latex",
    "play --rounds 1",
]


@cache
def solved(kind):
    name, *settings = ARGUMENTS[kind]
    return eg.solve(named_game(name, parse_settings(settings), {}))


@pytest.mark.parametrize("kind", ARGUMENTS)
def test_a_solution_has_the_same_parts_and_they_can_be_pickled(kind):
    solution = solved(kind)
    assert isinstance(solution, eg.Solution)
    assert isinstance(solution.game, eg.Game)
    assert (solution.bounds is None) == (kind in SYMBOLIC)
    parts = solution, solution.game, solution.row, solution.column
    twin, game, row, column = pickle.loads(pickle.dumps(parts))
    assert (twin, twin.json(), game) == (solution, solution.json(), solution.game)
    assert (list(row), list(column)) == (list(solution.row), list(solution.column))


@pytest.mark.parametrize("kind", NUMERIC)
def test_a_numeric_value_has_bounds_and_decimals(kind):
    solution, rounded = solved(kind), NUMERIC[kind][1]
    low, high = solution.bounds
    assert low - Fraction(1, 10**29) <= Fraction(solution.decimal(30)) <= high + Fraction(1, 10**29)
    assert solution.decimal(6) == (rounded or f"{float(low):.6g}")
    printed = CliRunner().invoke(main, ["solve", *ARGUMENTS[kind], "--digits", "30", "--json"]).stdout
    assert json.loads(printed)["decimal"] == solution.decimal(30)


@pytest.mark.parametrize("kind", SYMBOLIC)
def test_with_parameters_there_are_pieces_and_no_decimal(kind):
    solution = solved(kind)
    assert isinstance(solution, eg.SymbolicSolution)
    assert all(isinstance(piece, eg.Piece) for piece in solution.pieces)
    with pytest.raises(eg.GameError, match="Give values, as in"):
        solution.decimal()


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("kind", ARGUMENTS)
def test_each_command_works_or_says_why_not(kind, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, *flags = command.split()
    done = CliRunner().invoke(main, [name, *ARGUMENTS[kind], *flags], input="q\n", catch_exceptions=False)
    if done.stderr.startswith("Error: "):
        assert (done.exit_code, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
        assert done.stderr.count(". ") >= 1, "a refusal gives its reason, and then the cure"
    else:
        assert done.stdout or list(tmp_path.iterdir())
        assert done.exit_code == 0 or name == "check"


@pytest.mark.parametrize("command", ["list", "verify -", "solve ace-eight", "check ace-eight --row 5:1", "generate"])
def test_each_result_can_be_a_whole_latex_document(command):
    certificate = json.dumps(solved("matrix").certificate)
    done = CliRunner().invoke(main, [*command.split(), "--standalone"], input=certificate)
    assert done.stdout.startswith(r"\documentclass")


def test_each_function_that_allows_parameters_takes_assumptions():
    game, narrow = "0 2; t 1", "t >= 1"
    assert not eg.check(game, value="2t/(t+1)").correct
    assert eg.check(game, value="2t/(t+1)", assume=narrow).correct
    assert eg.explain(game, assume=narrow) == eg.explain(eg.parse(game).assuming(narrow)) != eg.explain(game)
    assert eg.draw(game, assume=narrow) == eg.draw(eg.solve(game, assume=narrow)) != eg.draw(game)
    assert eg.verify(eg.solve(game, assume=narrow).certificate, game, assume=narrow).kind == "matrix"
    assert len(eg.optimal_sets(eg.catalog.hilo_stud(), assume="A < B").solution.pieces) == 1


def test_both_kinds_of_optimal_set_give_their_constraints_as_in_json():
    for game in eg.catalog.morra(), eg.catalog.von_neumann_poker(2):
        sets = eg.optimal_sets(game)
        assert list(sets.column.constraints) == json.loads(sets.json())["players"][1]["constraints"]


def test_importing_the_package_loads_nothing_else_of_it():
    script = "import sys, exactgames; print([name for name in sys.modules if name.startswith('exactgames.')])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_a_seed_means_the_same_in_python_and_on_the_command_line():
    played = CliRunner().invoke(main, ["play", "ace-eight", "--simulate", "99", "--seed", "7", "--json"]).stdout
    assert played == eg.simulate(eg.catalog.ace_eight(), 99, seed=7).json() + "\n"
    assert CliRunner().invoke(main, ["generate", "--seed", "7"]).stdout == f"{eg.generate(seed=7)}\n"


@pytest.mark.parametrize("name", ["kuhn-poker", "Ace-Eight", "my-game", "games/cards", "cards.csv"])
def test_a_name_is_not_read_as_arithmetic(name):
    with pytest.raises(eg.GameError, match=r"exactgames\.(catalog|read)"):
        eg.solve(name)


def test_a_strategy_is_spelt_alike_wherever_one_is_taken():
    tree = "players A B\nA stop: 0\nA go, A left: 3\nA go, A right: 3"
    assert eg.best_response(tree, row="uniform").value == Fraction(3, 2)
    assert "It then earns A 3/2" in eg.check(tree, row="uniform").row.feedback
    assert eg.exploitability("1 -2; -7 8", row="5:1", column="5/9, 4/9") == 0
    assert eg.exploitability(eg.catalog.endgame(), row="winner: bet; loser: bet 1/6") == 0


def test_a_constant_sum_gives_both_values_with_formulas_too():
    keys = json.loads(eg.solve("(t,1-t) (0,1); (0,1) (1,0)", assume="t > 0").json())
    assert keys["constant_sum"] == "1"
    assert sympy.sympify(keys["column_value"]).subs("t", 3) == Fraction(1, 4)
    assert "(to Row, and sqrt(2) - 1 to Column)" in str(eg.solve("(sqrt(2), 1-sqrt(2)) (0, 1); (0, 1) (1, 0)"))


def test_the_checker_gives_no_value_in_unknowns_of_its_own():
    assert eg.verify(solved("irrational stages").certificate).value is None
    assert eg.verify(solved("irrational hands").certificate).value is None


def test_each_state_of_a_game_with_a_parameter_is_worked_out():
    page = str(eg.explain("G = [1, H; 0, 2]\nH = [t, 0; 0, 1]"))
    assert "t/(t + 1)" in page[page.index("State H") : page.index("State G")]
