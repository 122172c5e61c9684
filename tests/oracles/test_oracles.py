"""The oracles must be right themselves, and must notice a wrong answer."""

import json
from fractions import Fraction
from types import SimpleNamespace

import pytest
import sympy

from tests.oracles import continuous, cycles, domains, endless, parameters, recursions, squares, staged
from tests.oracles.bimatrices import Bimatrix
from tests.oracles.continuous import ANTE, SHOWDOWN, Betting
from tests.oracles.evaluating import TOLERANCE, Point, evaluate, holds
from tests.oracles.families import FAMILIES
from tests.oracles.formulas import Formula
from tests.oracles.infinite import Table
from tests.oracles.matrices import Matrix, value_by_supports
from tests.oracles.recursions import Recursion
from tests.oracles.running import attempt
from tests.oracles.sized import Sized
from tests.oracles.solving import solve
from tests.oracles.squares import Square
from tests.oracles.staged import Outcome, Stages
from tests.oracles.trees import Choice, Lottery, Tree

t = sympy.Symbol("t")
HALF = Fraction(1, 2)


def test_supports_give_known_values():
    assert value_by_supports([[1, -2], [-7, 8]]) == Fraction(-1, 3)
    assert value_by_supports([[0, 1, -1], [-1, 0, 1], [1, -1, 0]]) == 0
    assert value_by_supports([[1, 0, 0], [0, HALF, 0], [0, 0, 1]]) == Fraction(1, 4)


def test_the_strategic_form_averages_over_chance():
    guess = Choice(1, ("left", "right"), [4, 0])
    tree = Tree(Lottery([HALF, HALF], [Choice(0, ("go", "stop"), [guess, 2]), guess._replace(children=[0, 6])]))
    assert tree.strategic_form() == [[2, 3], [1, 4]]


def test_value_iteration_encloses_a_known_value():
    # This is G = 1 + G/2.
    values, error = staged.iterated(Stages({0: [[[Outcome(HALF, Fraction(1), 0), Outcome(HALF, Fraction(1))]]]}), HALF)
    assert abs(values[0] - 2) <= error < 1e-11


def test_bisection_finds_a_value_that_iteration_nears_slowly():
    again, win, lose = [Outcome(1, Fraction(0), 0)], [Outcome(1, Fraction(1))], [Outcome(1, Fraction(0))]
    low, high = endless.bounds(Stages({0: [[again, win], [win, lose]]}))
    assert 1 - 1e-11 < low <= 1 <= high


def test_the_grid_punishes_a_player_who_never_bluffs():
    reply = Choice(1, ("fold", "call"), [{ANTE: 1}, {SHOWDOWN: 3}])
    poker = Betting(Choice(0, ("check", "bet"), [{SHOWDOWN: 1}, reply]))
    check, bet, ninth = {"check": 1, "bet": 0}, {"check": 0, "bet": 1}, Fraction(1, 9)

    def guarantee(*stretches):
        return poker.guarantee({"at the start": stretches}, 0)

    assert poker.error() < 1e-4
    optimal = guarantee((0, ninth, bet), (ninth, 7 * ninth, check), (7 * ninth, 1, bet))
    assert optimal == pytest.approx(1 / 9, abs=poker.error())
    assert guarantee((0, 7 * ninth, check), (7 * ninth, 1, bet)) < 1 / 9 - 0.1
    assert continuous.lines(reply, secret=False) == ["II fold : (1)", "II call : (3)*sign(x - y)"]


def test_an_irrational_breakpoint_falls_on_the_right_side():
    root = sympy.CRootOf(t**3 - 3 * t + 1, 1)
    point = Point({"t": evaluate(root)})
    assert abs(evaluate(t**3 - 3 * t, point) + 1) < TOLERANCE and 0 < point["t"] < 1
    assert [holds(each, point) for each in (t <= root, t < root, t**3 + 1 >= 3 * t)] == [True, False, True]


def test_the_points_include_each_end_and_breakpoint_with_its_neighbours():
    values = {point["t"] for point in domains.on_line("t", [3], [SimpleNamespace(when=t > 1)])}
    assert values >= {2, *(mark + step for mark in (1, 3) for step in (-domains.BESIDE, 0, domains.BESIDE))}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"when": t > 0}, "no piece holds"),
        ({"when": t >= -1}, "outside the domain"),
        ({"value": sympy.Piecewise((1, sympy.Eq(t, 0)), (t, True))}, "the value is 0, not 1"),
        ({"row": {"R1": 0, "R2": 1}}, "the row strategy guarantees"),
        ({"row": {"R1": 2, "R2": -1}}, "negative"),
    ],
)
def test_a_fault_in_a_piece_is_noticed(monkeypatch, change, message):
    case = parameters.Case(Matrix([[Formula("t", lambda p: p["t"], ("t",))], [-1]]), [domains.Assumption("t", ">=", 0)])
    right = {"value": sympy.Piecewise((t, t >= 0)), "row": {"R1": 1, "R2": 0}, "column": {"C1": 1}}
    answer = SimpleNamespace(**right, pieces=[SimpleNamespace(**right | {"when": t >= 0} | change)])
    monkeypatch.setattr(parameters, "solve", lambda *_, **__: answer)
    with pytest.raises(AssertionError, match=message):
        parameters.check(case)


@pytest.mark.slow
@pytest.mark.parametrize("family", [name for name in FAMILIES if not name.startswith(("parameter", "several"))])
def test_the_answer_to_another_game_is_noticed(monkeypatch, family):
    """The other game has the same shape, so only the oracle's numbers can tell the answers apart."""
    for kind, scaled in [
        (Matrix, lambda matrix: matrix.mapped(lambda entry: entry * 2)),
        (Tree, lambda tree: Tree(Lottery([HALF, HALF], [tree.root, 0]))),
        (Stages, halved),
        (Bimatrix, lambda game: game._replace(second=[[entry + 1 for entry in row] for row in game.second])),
        (Table, lambda table: table.mapped(lambda entry: entry * 2)),
        (Sized, lambda family: family._replace(payoff=f"2*({family.payoff})")),
        (Square, lambda square: square._replace(payoff=f"2*({square.payoff}) + 1")),
        (Recursion, lambda recursion: recursion._replace(bases=tuple(base + 1 for base in recursion.bases))),
        (Betting, lambda betting: betting.mapped(lambda coefficient: coefficient * 2)),
    ]:
        monkeypatch.setattr(
            kind, "game", lambda model, *rest, game=kind.game, scaled=scaled: game(scaled(model), *rest)
        )
    failures = (trial for seed in range(10) if (trial := attempt(family, seed)).verdict == "failed")
    seed, reason = next((trial.seed, trial.reason) for trial in failures)
    assert reason.startswith("AssertionError")
    monkeypatch.undo()
    assert attempt(family, seed).verdict == "agreed"


def test_the_formula_of_another_recursion_is_noticed(monkeypatch):
    """The answer at given indices is right, so only the test of the formula can fail."""
    recursion = Recursion([[("1",), ("0",)], [("0",), ("0", "+", 0, 1)]], (1, 0), has_m=False)
    recursions.check(recursion)
    other = recursion._replace(bases=(2, 0)).game()
    monkeypatch.setattr(recursions, "solve", lambda game: solve(other if game.symbols else game))
    with pytest.raises(AssertionError, match=r"\(1, 0\)"):
        recursions.check(recursion)


@pytest.mark.parametrize(("forever", "side"), [(Fraction(3, 2), 0), (HALF, 1)])
def test_the_answer_for_another_payoff_of_endless_play_is_noticed(forever, side):
    """This is G = [G, 2; 0, G], which is worth what endless play pays. The oracle must try both players."""
    again, win, lose = [Outcome(1, Fraction(0), 0)], [Outcome(1, Fraction(2))], [Outcome(1, Fraction(0))]
    stages = Stages({0: [[again, win], [lose, again]]})
    solution = solve(stages.game(forever))
    cycles.assert_near(stages, forever, solution)
    with pytest.raises(AssertionError, match=f"side {side} secures only"):
        cycles.assert_near(stages, Fraction(1), solution)


@pytest.mark.parametrize("loss", ["(x == y)", "(0 < y - x < 1/10**5)"])
def test_a_loss_at_a_tie_or_just_beside_it_is_noticed(loss):
    square = Square("(y - 1/2)**2 - (7*x - 1)**2")  # the optimal x is on no grid of the oracle
    answer = json.loads(solve(square.game()).json())
    squares.judge(square, answer)
    with pytest.raises(AssertionError, match=r"lost at 0\.1428"):
        squares.judge(Square(f"{square.payoff} - {loss}"), answer)


def test_a_density_is_integrated_across_a_jump():
    silent_duel = Square("x - y + sign(y - x)*x*y")
    answer = json.loads(solve(silent_duel.game()).json())
    squares.judge(silent_duel, answer)
    with pytest.raises(AssertionError, match="lost at"):
        squares.judge(Square("x - y + sign(y - x - 1/10**6)*x*y"), answer)


def halved(stages):
    def entry(outcomes):
        return [outcome._replace(payoff=outcome.payoff / 2) for outcome in outcomes]

    return Stages({k: [list(map(entry, row)) for row in rows] for k, rows in stages.states.items()})
