"""The rest of the package knows a kind of game only by its contract."""

import ast
import sys
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest

import exactgames as eg
from exactgames.kinds.contract import Kind, kind_named
from exactgames.report import Facts, Paragraph, line

PACKAGE = Path(eg.__file__).parent


@dataclass(frozen=True, repr=False)
class Gift(eg.Game):
    """The second player pays the first. Its certificate states it as a 1 x 1 matrix."""

    _kind = "gift"

    amount: int
    players: tuple = ("A", "B")
    _assumptions: tuple = field(default=())

    def _numbers(self):
        return [self.amount]

    def _substituted(self, values):
        return {}

    def _report(self, full):
        return [Paragraph(line("A gift."))]

    def _data(self):
        return {"payoffs": [[str(self.amount)]]}


@dataclass(frozen=True, repr=False)
class GiftSolution(eg.Solution):
    game: Gift
    value: Fraction

    @property
    def certificate(self):
        evidence = {"value": str(self.value), "strategies": [["1"], ["1"]]}
        return {"format": 1, "kind": "matrix", "game": self.game._data()} | evidence

    def _body(self, full):
        return [Facts([("Value", [line(str(self.value))])])]

    def _content(self):
        return {"value": str(self.value)}

    def _argument(self, full):
        return [line("Nobody has a choice.")]


class GiftKind(Kind):
    def solve(self, game):
        return GiftSolution(game, Fraction(min(game.amount, 100)))  # wrong on purpose for a large gift


@pytest.fixture
def gift_kind(monkeypatch):
    monkeypatch.setitem(sys.modules, "exactgames.kinds.gift.kind", SimpleNamespace(KIND=GiftKind()))
    yield
    kind_named.cache_clear()


def test_a_new_kind_is_solved_through_the_gate_without_asking_for_it(gift_kind):
    assert "independent checker accepts" in str(eg.solve(Gift(3)))
    assert "unchecked" in str(eg.solve(Gift(3), verify=False))
    with pytest.raises(eg.InternalError):
        eg.solve(Gift(101))


TASKS = {
    "optimal_sets": eg.optimal_sets,
    "pure_optima": eg.pure_optima,
    "explain": eg.explain,
    "draw": eg.draw,
    "best_response": lambda game: eg.best_response(game, row="1"),
    "exploitability": lambda game: eg.exploitability(game, row="1"),
    "check": lambda game: eg.check(game, value="3"),
    "simulate": lambda game: eg.simulate(game, 1),
    "write": lambda game: eg.write(game, "gift.csv"),
}


@pytest.mark.parametrize("task", TASKS)
def test_a_kind_that_only_solves_gets_a_plain_refusal_before_any_solving(task, gift_kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(eg.GameError, match=r"not available for this kind|has no figure|hold only matrices and trees"):
        TASKS[task](Gift(101))


def class_tests(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("isinstance", "issubclass"):
            yield ast.unparse(node.args[1])
        elif isinstance(node, ast.MatchClass):
            yield ast.unparse(node.cls)
        elif isinstance(node, ast.Compare) and ast.unparse(node.left).startswith("type("):
            yield ast.unparse(node.comparators[0])


def test_outside_the_kinds_no_code_asks_which_kind_it_has():
    outside = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] not in ("kinds", "checker")]
    tables = "MatrixGame", "BimatrixGame"  # the readers and writers of tables handle both one payoff and two
    allowed = {"formats": tables, "lean": ("MatrixGame", "MatrixSolution")}  # Lean gets only matrices
    asked = [
        name
        for path in outside
        for name in class_tests(path)
        if name not in allowed.get(path.relative_to(PACKAGE).parts[0], ())
    ]
    tested = [name for name in asked if "Game" in name or "Solution" in name]
    assert sorted(tested) == ["Game", "Solution", "Solution", "Solution", "Solution | OptimalSets"]


def test_a_title_does_not_make_a_game_guess_it():
    real = eg.catalog.guess_it(1, 1)
    lookalike = eg.StagedGame(lambda _: [[1, 0], [0, 1]], "start", title=real.title, notes=real.notes)
    assert eg.simulate(lookalike, 5).rounds == 5
    with pytest.raises(eg.GameError, match="has no figure"):
        eg.draw(lookalike)
    assert "When to bluff" in eg.draw(real._changed(title="Another name", notes=())).latex()
