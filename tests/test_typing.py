"""What a type checker, and so an editor, makes of a user's program; and the examples that its docstrings show."""

import inspect
import re
from pathlib import Path

import pytest
from mypy import api

import exactgames as eg

PROGRAM = """
from fractions import Fraction
import exactgames as eg

solution = eg.solve([[1, 2], [3, 0]])
value: Fraction = solution.value
odds: tuple[int, ...] = solution.row.odds
solution.valeu  # wrong
solution.row.odsd  # wrong
eg.slove  # wrong
eg.solve("1 2; 3 0").row.odds
eg.solve("1 2; 3 0").valeu  # wrong
eg.solve(eg.catalog.ace_eight()).row.odds
eg.solve(eg.catalog.kuhn_poker()).valeu  # wrong
eg.solve(eg.catalog.guess_it()).epsilon
eg.solve(eg.catalog.borel_poker(2)).valeu  # wrong
players: tuple[str, ...] = eg.parse("1 2").players
eg.parse("1 2").palyers  # wrong
eg.read("game.csv").subs({"t": 1}).palyers  # wrong
eg.optimal_sets("1 2").row.is_unique
eg.optimal_sets("1 2").row.is_uniqeu  # wrong
eg.pure_optima("1 2").colunm  # wrong
eg.verify(solution.certificate).calims  # wrong
eg.check("1 2", value=1).corect  # wrong
eg.explain("1 2").metods  # wrong
eg.draw("1 2").svae  # wrong
eg.simulate("1 2", 1).solution.valeu  # wrong
eg.best_response("1 2", row="R1").valeu  # wrong
eg.generate().exercises[0].solution.valeu  # wrong
eg.grade("a.toml", "in.csv", "out.csv").socres  # wrong
eg.audit("a.toml").findigns  # wrong
eg.testing.matrix_games
eg.checker.verify
"""


@pytest.mark.slow
def test_mypy_finds_each_misspelt_name_and_nothing_else(monkeypatch):
    monkeypatch.chdir(Path(eg.__file__).parent.parent)
    report, _, _ = api.run(
        ["--config-file", "", "--ignore-missing-imports", "--follow-imports", "silent", "-c", PROGRAM]
    )
    wrong = {number for number, text in enumerate(PROGRAM.split("\n"), 1) if text.endswith("# wrong")}
    assert set(map(int, re.findall(r"^<string>:(\d+): error", report, re.MULTILINE))) == wrong, report


MODULES = eg, eg.catalog, eg.checker, eg.testing
PUBLIC = [getattr(module, name) for module in MODULES for name in module.__all__]


@pytest.mark.parametrize("function", list(filter(inspect.isfunction, PUBLIC)), ids=lambda function: function.__name__)
def test_every_public_function_has_an_example(function):
    assert ">>>" in function.__doc__
