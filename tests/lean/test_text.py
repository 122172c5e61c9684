"""What the file says, and when it is refused. These tests need no Lean."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

import exactgames as eg
from exactgames import catalog, checker, limits
from exactgames.cli import main, solving
from tests.lean.samples import awkward_game, random_game


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, ["solve", *arguments], catch_exceptions=False)


def table(text, name):
    body = re.search(rf"def {name} : List \(List Rat\) :=\n(.*?)\n\n", text, re.DOTALL)[1]
    return [list(map(Fraction, re.findall(r"-?[\d/]+", row))) for row in body.splitlines()]


def code_of(text):
    """Leave out strings and comments of a line, from left to right as Lean does."""
    return re.sub(r'/-.*?-/|"(?:\\.|[^"\\])*"|--[^\n]*', "", text, flags=re.DOTALL).split()


def test_the_entries_are_neither_scaled_nor_shifted_and_dominated_rows_stay():
    text = eg.lean_proof(eg.solve("1/2 -20; -70 0.25; -99 -99"))
    assert table(text, "payoffs") == [[Fraction(1, 2), -20], [-70, Fraction(1, 4)], [-99, -99]]


def test_losses_are_stated_as_given():
    text = eg.lean_proof(eg.solve(eg.parse("1 -2; -7 8", losses=True)))
    assert table(text, "losses") == [[1, -2], [-7, 8]]
    assert "losses.map fun row => row.map fun a => -a" in text


def test_a_constant_sum_states_both_payoffs():
    text = eg.lean_proof(eg.solve("(1, 4) (3, 2); (5, 0) (0, 5)"))
    assert (table(text, "payoffs"), table(text, "columnPayoffs")) == ([[1, 3], [5, 0]], [[4, 2], [0, 5]])


def test_the_users_text_changes_no_code():
    awkward, plain = awkward_game(), eg.MatrixGame(awkward_game().payoffs)
    assert code_of(eg.lean_proof(eg.optimal_sets(awkward))) == code_of(eg.lean_proof(eg.optimal_sets(plain)))


def test_a_solution_that_the_checker_rejects_is_not_written(monkeypatch, tmp_path):
    def reject(*_):
        raise checker.Rejected("Broken on purpose.")

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(checker, "verify", reject)
    with pytest.raises(eg.InternalError, match="Broken on purpose"):
        eg.lean_proof(eg.solve("1 -2; -7 8"))


def test_nothing_is_taken_on_trust():
    text = eg.lean_proof(eg.optimal_sets("(1, 4) (3, 2); (5, 0) (0, 5)"))
    assert not re.search("import|sorry|admit|axiom|native|unsafe|macro|notation|implemented_by|debug", text)


def test_each_constraint_is_the_one_that_is_printed():
    for seed in range(150):
        sets = eg.optimal_sets(random_game(seed))
        stated = re.findall(r"^      (.*?) (?:∧|:=) +-- (.*)$", eg.lean_proof(sets), re.MULTILINE)
        spelling = str.maketrans({"x": "R", "y": "C", "≥": ">=", "≤": "<="})
        assert [code.translate(spelling).replace(" * ", "*") for code, _ in stated] == [text for _, text in stated]
        assert tuple(text for _, text in stated) == sets.row.constraints + sets.column.constraints


def test_a_segment_is_also_stated_with_its_parameter():
    words = " ".join(eg.lean_proof(eg.optimal_sets(catalog.morra())).split())
    assert "x1 = 0 ∧ x3 = 1 - x2 ∧ x4 = 0 ∧ 4/7 ≤ x2 ∧ x2 ≤ 3/5 :=" in words


@pytest.mark.parametrize("flags", [[], ["--pure"], ["--all"], ["--all", "--pure", "--json", "--no-verify"]])
def test_the_command_writes_what_python_gives_and_prints_as_usual(run, flags):
    assert run("foxholes", *flags, "--lean", "F.lean").stdout == run("foxholes", *flags).stdout
    result = (eg.optimal_sets if "--all" in flags else eg.solve)(catalog.foxholes(), verify="--no-verify" not in flags)
    assert Path("F.lean").read_text("utf-8") == eg.lean_proof(result)


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["0 2; t 1"], "Give values, as in t=1"),
        (["sqrt(2) 0; 0 1"], "Put fractions"),
        (["kuhn-poker"], "exactgames convert"),
        (["chicken"], "use equilibria"),
        (["guess-it"], "use a certificate"),
        (["hilo-stud"], "use a certificate"),
        (["foxholes", "n=n"], "Give values, as in n="),
        (["foxholes", "n=2..5"], "Give one size"),
        (["foxholes", "n=102"], "Too many cells for Lean"),
        (["1 " * (limits.LEAN_SIDE + 1)], "Too many strategies for Lean"),
        (["foxholes", "--certificate", "./F.lean"], "name the same file"),
        (["F.lean"], "would be lost"),
    ],
)
def test_a_refusal_comes_before_solving_and_loses_nothing(run, monkeypatch, arguments, cure):
    monkeypatch.setattr(solving, "solved", lambda *_: pytest.fail("the game was solved"))
    Path("F.lean").write_text("1 2; 3 4")
    done = run(*arguments, "--lean", "F.lean")
    assert (done.exit_code, done.stdout, Path("F.lean").read_text()) == (2, "", "1 2; 3 4")
    assert cure in done.stderr


@pytest.mark.parametrize("limit", ["LEAN_STEPS", "LEAN_CHARACTERS"])
def test_a_proof_that_is_too_long_leaves_no_file_at_all(run, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 10)
    done = run("foxholes", "--all", "--lean", "F.lean", "--certificate", "proof.json")
    assert (done.exit_code, list(Path().iterdir())) == (2, [])
    assert "Too many" in done.stderr


def test_python_says_what_it_takes():
    for given in "1 2; 3 4", catalog.foxholes(), eg.pure_optima("1 2; 3 4"):
        with pytest.raises(eg.GameError, match=r"solve\(game\) or optimal_sets\(game\)"):
            eg.lean_proof(given)
    with pytest.raises(eg.GameError, match="strategic form"):
        eg.lean_proof(eg.solve(catalog.endgame()))
