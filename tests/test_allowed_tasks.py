"""Tries each cell of the table of what each kind of game allows, and uses the results as a program would."""

import json
import pickle
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import exactgames as eg
from exactgames.cli import main
from tests.compatibility.surface import STORED

ENDLESS = "players I II\nI picks i from 1..inf secretly\nII picks j from 1..inf\npayoff: sign(j - i)"
GAMES = {
    "Matrix": ["ace-eight"],
    "Tree": ["endgame"],
    "Matrix with roots": ["sqrt(2) 0; 0 1"],
    "Tree with roots": ["endgame", "bet=sqrt(2)"],
    "Matrix with parameters": ["t 0; 0 1", "--assume", "t > 5"],
    "Tree with parameters": ["endgame", "p=p", "--assume", "0 < p < 1"],
    "Staged game": ["guess-it", "mine=1", "theirs=1"],
    "Matrix for every n": ["players I II\nI picks i from 1..n secretly\nII picks j from 1..n\npayoff: i == j"],
    "Recursion with free indices": [f"{STORED}/games/recursion.game"],
    "Infinite matrix": [ENDLESS],
    "Game on two intervals": ["silent-duel"],
    "Continuous hands": ["von-neumann-poker", "bet=2"],
    "Continuous hands with symbolic stakes": ["borel-poker"],
    "General-sum matrix": ["battle-of-the-sexes"],
    "General-sum tree": ["entry-deterrence"],
}
TASKS = {
    "solve": "solve",
    "--all": "solve --all",
    "--pure": "solve --pure",
    "--digits": "solve --digits 5",
    "--lean": "solve --lean proof.lean",
    "equilibria": "equilibria",
    "respond": "respond --row uniform",
    "explain": "explain",
    "check": "check --value 7",
    "draw": "draw -o figure.tex",
    "convert": "convert --to csv",
    "play": "play --simulate 2",
}
OWN_WORDS = {
    ("Infinite matrix", "respond"): "respond --row 1",
    ("General-sum matrix", "check"): "check --value (7,7)",
    ("General-sum tree", "check"): "check --value (7,7)",
}


def table():
    page = (Path(__file__).parent.parent / "docs/reference.md").read_text("utf-8")
    lines = re.search(r"^\| Kind of game .*?\n\n", page, re.MULTILINE | re.DOTALL)[0].strip().splitlines()
    (_, *tasks), _, *rows = ([cell.strip(" `") for cell in line.strip("|").split("|")] for line in lines)
    return {kind: dict(zip(tasks, cells, strict=True)) for kind, *cells in rows}


def test_the_table_has_every_kind():
    assert list(table()) == list(GAMES)


@pytest.mark.parametrize("kind", GAMES)
def test_each_cell_works_or_is_refused_with_a_reason_and_a_way_on(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for task, cell in table()[kind].items():
        words = OWN_WORDS.get((kind, task), TASKS[task]).split()
        done = CliRunner().invoke(main, [*words, *GAMES[kind]])
        if cell == "Yes":
            assert done.exit_code == (task == "check"), (task, done.output)
        else:
            assert (cell, done.exit_code, done.stdout) == ("No", 2, ""), task
            message = " ".join(done.stderr.split())
            assert ". " in message and "this kind of game. " not in message, message


@pytest.mark.parametrize(
    ("game", "assume", "example"),
    [
        ("t 0; 0 1", None, "t=1"),
        ("t 0; 0 1", "0 < t < 1", "t=1/2"),
        ("t 0; 0 1", "t > 1000", "t=1001"),
        ("t 0; 0 1", "t < 0", "t=-1"),
        ("a 0; 0 b", "0 < a < b", "a=1 b=2"),
        ("t 0; 0 1", "t^2 < 1/1000, t != 0", "t=VALUE"),
        (eg.SizedGame("i == j", {"i": "1..n", "j": "1..n"}), "n > 19/2", "n=10"),
    ],
)
def test_the_values_that_a_refusal_suggests_are_allowed(game, assume, example):
    with pytest.raises(eg.GameError, match=f"as in {example}\\.$"):
        eg.optimal_sets(game, assume=assume)


@pytest.mark.parametrize("kind", ["Matrix with parameters", "Game on two intervals", "Continuous hands"])
def test_dice_are_refused_where_there_is_no_recipe(kind):
    done = CliRunner().invoke(main, ["explain", "--dice", *GAMES[kind]])
    assert done.exit_code == 2 and "the dice out" in " ".join(done.stderr.split())


@pytest.mark.parametrize(
    "game", [eg.catalog.guess_it(1, 1), eg.catalog.silent_duel(), eg.catalog.entry_deterrence()], ids=repr
)
def test_a_worked_solution_survives_a_pickle(game):
    worked = eg.explain(game)
    assert json.loads(pickle.loads(pickle.dumps(worked)).json()) == json.loads(worked.json())


def test_check_takes_the_solution_of_a_recursion_as_it_is():
    solution = eg.solve(eg.read(STORED / "games/recursion.game"))
    assert eg.check(solution.game, row=solution.row, column=solution.column, value=solution.value).correct


def test_check_asks_for_one_mixture_of_a_sequence():
    solution = eg.solve(eg.InfiniteGame("i == j", {"i": "1..inf", "j": "1..inf"}))
    assert "at(n)" in eg.check(solution.game, column=solution.column).column.feedback
