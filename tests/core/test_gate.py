"""The checker gates every answer. These tests break solvers on purpose, and expect that no answer comes out."""

import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest
import sympy
from click.testing import CliRunner

import exactgames as eg
from exactgames import checker
from exactgames.cli import main
from exactgames.finite.results import PureVerdict, RationalSolution
from exactgames.kinds.contract import kind_named
from tests.checker.kinds import KINDS, VARIANTS

CLASSROOM = Path(__file__).parent.parent / "compatibility" / "classroom"
ALL_KINDS = KINDS | VARIANTS
FORMS = "text", "markdown", "latex", "html"
COMMANDS = {
    "solve": ["solve", "ace-eight", "--certificate", "out.json"],
    "solve --all --pure": ["solve", "kuhn-poker", "--all", "--pure"],
    "solve --all --lean": ["solve", "foxholes", "--all", "--lean", "out.lean"],
    "solve --digits": ["solve", "von-neumann-poker", "bet=2", "--digits", "5"],
    "solve a parameter": ["solve", "2 0; 1 t"],
    "solve stages": ["solve", "guess-it", "mine=1", "theirs=1"],
    "solve a square": ["solve", "noisy-duel"],
    "equilibria": ["equilibria", "chicken", "--certificate", "out.json"],
    "equilibria of a tree": ["equilibria", "entry-deterrence"],
    "equilibria with notions": ["equilibria", "chicken", "--safety", "--pareto", "--dominance", "weak"],
    "explain a square": ["explain", "noisy-duel"],
    "explain a general sum": ["explain", "chicken"],
    "check a square": ["check", "noisy-duel", "--row", "1/2"],
    "check a whole list": ["check", "(3, 3) (0, 5); (5, 0) (1, 1)", "--equilibria", "(R2, C2)"],
    "explain": ["explain", "ace-eight"],
    "explain a tree": ["explain", "endgame"],
    "explain cases": ["explain", "2 0; 1 t"],
    "explain stages": ["explain", "guess-it", "mine=1", "theirs=1"],
    "respond in stages": ["respond", "guess-it", "mine=1", "theirs=1", "--row", "ask"],
    "respond by cases": ["respond", "2 0; 1 t", "--row", "1:1"],
    "fictitious play": ["explain", "ace-eight", "--method", "fictitious"],
    "value iteration": ["explain", "guess-it", "mine=1", "theirs=1", "--method", "shapley"],
    "check": ["check", "ace-eight", "--value", "-1/3"],
    "grade": ["grade", f"{CLASSROOM}/assignment.toml", f"{CLASSROOM}/responses.csv", "-o", "out.csv"],
    "audit": ["audit", f"{CLASSROOM}/answers.toml"],
    "generate": ["generate"],
    "publish": ["publish", f"{CLASSROOM}/../books/book.toml", "-o", "pages", "--format", "latex"],
    "simulate": ["play", "ace-eight", "--simulate", "3"],
}
WITHOUT_JSON = {
    "play": ["play", "ace-eight"],
    "draw an envelope": ["draw", "ace-eight", "-o", "out.tex"],
    "draw a triangle": ["draw", "0 1 -1; -1 0 1; 1 -1 0", "-o", "out.tex"],
    "draw a tree": ["draw", "endgame", "-o", "out.tex"],
    "draw a square": ["draw", "noisy-duel", "-o", "out.tex"],
    "draw best responses": ["draw", "chicken", "-o", "out.tex"],
    "draw dials": ["draw", "guess-it", "mine=1", "theirs=1", "-o", "out.tex"],
    "draw curves": ["draw", "2 0; 1 t", "-o", "out.svg"],
}
EVERY_COMMAND = COMMANDS | WITHOUT_JSON


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)


def make_checker_raise(monkeypatch, error):
    def verify(*_):
        raise error

    monkeypatch.setattr(checker, "verify", verify)


def break_solver(monkeypatch, spoil):
    for kind in map(kind_named, ("matrix", "tree", "staged", "continuous")):
        monkeypatch.setattr(kind, "solve", lambda game, sound=kind.solve: spoil(sound(game)))


def with_piece(solution, k, **changes):
    pieces = list(solution.pieces)
    pieces[k] = replace(pieces[k], **changes)
    return replace(solution, pieces=tuple(pieces))


def test_every_command_that_solves_is_tried_here():
    tried = {words[0] for words in EVERY_COMMAND.values()}
    assert set(main.commands) - tried == {"verify", "convert", "list"}


@pytest.mark.parametrize("name", EVERY_COMMAND)
def test_a_rejected_result_gives_no_output_and_a_report(name, run, monkeypatch):
    make_checker_raise(monkeypatch, checker.Rejected("Broken on purpose."))
    done = run(*EVERY_COMMAND[name])
    assert (done.exit_code, done.stdout, list(Path().glob("out.*"))) == (3, "", [])
    assert "fault in exactgames" in done.stderr
    assert f"exactgames {eg.__version__}" in done.stderr
    (saved,) = Path().glob("exactgames-fault-*.json")
    assert saved.name in done.stderr
    monkeypatch.undo()
    assert eg.verify(json.loads(Path(done.stderr.split()[-1]).read_text())["certificate"]).claims


@pytest.mark.parametrize("name", EVERY_COMMAND)
@pytest.mark.parametrize("cause", ["skipped", "past a limit", None])
def test_output_says_exactly_when_it_is_unchecked(name, cause, run, monkeypatch):
    if cause:
        make_checker_raise(monkeypatch, ZeroDivisionError() if cause == "skipped" else checker.Unreadable("Too long."))
    words = EVERY_COMMAND[name] + ["--no-verify"] * (cause == "skipped")
    done = run(*words)
    assert done.exit_code in (0, 1)
    files = [path.read_text("utf-8") for path in Path().glob("out.*") if path.suffix != ".json"]
    assert {"unchecked" in text for text in filter(None, [done.stdout, *files])} == {bool(cause)}
    assert not (cause and "Proof" in done.stdout)
    if name in COMMANDS:
        data = json.loads(run(*words, "--json").stdout)
        data = data[0] if name == "generate" else data
        assert (data["verified"], "unchecked" in data) == (not cause, bool(cause))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ALL_KINDS)
def test_every_kind_of_result_says_whether_it_was_checked(kind, monkeypatch):
    result = ALL_KINDS[kind]()
    assert result.verified
    assert all("independent checker accepts" in " ".join(getattr(result, form)().split()) for form in FORMS)
    make_checker_raise(monkeypatch, checker.Rejected("Broken on purpose."))
    assert pickle.loads(pickle.dumps(result)).verified
    with pytest.raises(eg.InternalError, match="Broken on purpose"):
        again = ALL_KINDS[kind]()
        if isinstance(again, RationalSolution):  # the checker waits until such a solution is printed
            again.text()


def test_a_rational_solution_is_checked_only_when_it_is_printed(monkeypatch):
    break_solver(monkeypatch, lambda solution: replace(solution, value=solution.value + 1))
    for game in [[1, -2], [-7, 8]], eg.catalog.endgame():
        solution = eg.solve(game)
        for form in (*FORMS, "json", "__repr__"):
            with pytest.raises(eg.InternalError, match="rejected") as caught:
                getattr(solution, form)()
        assert caught.value.report["certificate"]["value"] == str(solution.value)
        assert "unchecked" in str(eg.solve(game, verify=False))


t, a, b = sympy.symbols("t a b")
SPOILT = {
    "a value": ("2 0; 1 t", lambda s: with_piece(s, -1, value=t)),
    "a value with a root": ("sqrt(2) 0; 0 sqrt(3)", lambda s: with_piece(s, 0, value=sympy.sqrt(6))),
    "a strategy": ("2 0; 1 t", lambda s: with_piece(s, -1, row=s.pieces[0].row)),
    "a behaviour": (eg.catalog.endgame(p="p"), lambda s: with_piece(s, 0, column=s.pieces[-1].column)),
    "a piece that swallows the next": (
        "2 0; 1 t",
        lambda s: replace(s, pieces=with_piece(s, 1, _range=s.pieces[1]._range.union(s.pieces[2]._range)).pieces[:2]),
    ),
    "a missing piece": ("2 0; 1 t", lambda s: replace(s, pieces=s.pieces[:2])),
    "a missing region": ("a 0; 0 b", lambda s: replace(s, pieces=s.pieces[1:])),
    "swapped regions": (
        "a 0; 0 b",
        lambda s: with_piece(with_piece(s, 0, _range=s.pieces[1]._range), 1, _range=s.pieces[0]._range),
    ),
    "the play in a state": ("G = [t, 0; 0, H]\nH = [1; t]", lambda s: with_piece(s, 0, _plays=s.pieces[-1]._plays)),
    "the value of hands": (
        eg.catalog.von_neumann_poker("B"),
        lambda s: with_piece(s, 0, _solution=replace(s.pieces[0]._solution, bounds=(0, 0))),
    ),
    "an irrational value of hands": (eg.catalog.hilo_draw(0, "3/2"), lambda s: replace(s, _formula=s._formula + 1)),
    "another game": ("2 0; 1 t", lambda s: replace(s, game=s.game.assuming("t > 0"))),
}


@pytest.mark.parametrize("name", SPOILT)
def test_what_is_shown_must_be_what_is_certified(name, monkeypatch):
    game, spoil = SPOILT[name]
    break_solver(monkeypatch, spoil)
    with pytest.raises(eg.InternalError, match=r"differs from its certificate|rejected"):
        eg.solve(game)


def test_the_strategies_beside_a_finding_are_checked_too(monkeypatch):
    wrong = eg.solve("0 0; 1 1").row
    with monkeypatch.context() as patch:
        verdicts = PureVerdict(wrong, {"exists": True}), PureVerdict(None, None)
        patch.setattr(eg.MatrixSolution, "_pure_verdicts", lambda _: verdicts)
        with pytest.raises(eg.InternalError):
            eg.pure_optima("1 1; 0 0")
    break_solver(monkeypatch, lambda solution: replace(solution, row=wrong))
    with pytest.raises(eg.InternalError):
        eg.optimal_sets("1 1; 0 0")


def test_a_crash_of_the_checker_or_a_failed_test_of_a_solver_is_a_fault(run, monkeypatch):
    make_checker_raise(monkeypatch, KeyError("oops"))
    assert run("solve", "1 2; 3 0").exit_code == 3

    def fail(_):
        raise AssertionError("a player can do better")

    break_solver(monkeypatch, fail)
    with pytest.raises(eg.InternalError, match="a player can do better"):
        eg.solve("1 2; 3 0")


@pytest.mark.parametrize(
    ("make", "parts"),
    [
        (lambda: eg.solve("1 -2; -7 8"), []),
        (lambda: eg.optimal_sets("1 2; 0 3"), []),
        (lambda: eg.solve("2 0; 1 t"), []),
        (lambda: eg.solve(eg.catalog.endgame()), []),
        (lambda: eg.pure_optima(eg.catalog.kuhn_poker()), []),
        (lambda: eg.optimal_sets(eg.catalog.von_neumann_poker(2)), []),
    ],
)
def test_parts_that_no_certificate_covers_are_named(make, parts):
    result = make()
    assert json.loads(result.json())["uncertified"] == parts
    assert ("No certificate covers" in " ".join(result.text().split())) == bool(parts)


def test_drawing_checks_a_solution_that_was_not_checked_and_leaves_it_as_it_is():
    solution = eg.solve(eg.catalog.endgame(), verify=False)
    assert "unchecked" not in eg.draw(solution).latex()
    assert not solution.verified


def test_verify_must_be_true_or_false():
    with pytest.raises(eg.GameError, match="True or False"):
        eg.solve([[1]], verify="no")


@pytest.mark.parametrize("name", [r"\alpha", "x_{1}", "t'", "sqrt"])
def test_a_parameter_that_no_certificate_can_name_is_solved_unchecked(name):
    solution = eg.solve([[sympy.Symbol(name), 1]], assume=sympy.Symbol(name) > 1)
    assert (solution.value.subs(sympy.Symbol(name), 2), solution.verified) == (1, False)
    assert "cannot hold the name" in str(solution)
