"""Recursions with free indices: formulas that are proved, conjectures, and tables."""

import json
import pickle

import pytest
import sympy

import exactgames as eg

m, n, b = sympy.symbols("m n b")
INSPECTION = "G(m, n) = [1, G(m-1, n-1); 0, G(m, n-1)]; G(0, n) = 0; G(n, n) = 1"
ENDURANCE = "G(n) = [G(n-1), 0; 0, G(n-2)]; G(0) = G(1) = 1"


@pytest.mark.parametrize(
    ("text", "values", "value", "domain"),
    [
        (INSPECTION, {}, m / n, (m >= 0) & (n >= 1) & (n - m >= 0)),
        (INSPECTION, {"m": 2}, 2 / n, n >= 2),
        (INSPECTION, {"m": "n - 1"}, (n - 1) / n, n >= 1),
        ("G_{n+1} = [-1, 1; 1, G_n]; G_1 = 0", {}, (n - 1) / (n + 1), n >= 1),
        ("G(n) = [n, 0; 0, G(n-1)]; G(1) = 1", {}, 1 / sympy.harmonic(n), n >= 1),
        ("G(n) = [1, 0; 0, G(n-1)/2]; G(0) = 1", {}, 1 / (2 ** (n + 1) - 1), n >= 0),
        ("G(n) = [1, 0; 0, H(n)]; H(n) = [1, 0; 0, G(n-1)]; G(0) = 1", {}, 1 / (2 * n + 1), n >= 0),
        ("G(n) = [1, 0; 0, G(n+1)]; G(38) = 1", {}, 1 / (39 - n), (n >= 0) & (-n >= -38)),
        ("assume b > 0; G(n) = [b, 0; 0, G(n-1)]; G(1) = 1", {}, b / (b + n - 1), (n >= 1) & (b > 0)),
    ],
)
def test_a_formula_is_proved(text, values, value, domain):
    solution = eg.solve(game := eg.parse(text, values))
    assert (solution.value, solution.when, solution.proved) == (value, domain, True)
    assert eg.verify(json.dumps(solution.certificate), game).kind == "recursion"
    assert "onjecture" not in solution.text() + solution.json()


@pytest.mark.parametrize(
    "text",
    [
        "G(n) = [n+3, n+2; n+1, G(n-1)]; G(0) = 1",
        "G(n) = [-G(n-1); -G(n-2)]; G(0) = -1; G(1) = 1",
        "G(n) = [1 if n < 100 else 2, 0; 0, G(n-1)]; G(1) = 1",
    ],
)
def test_a_formula_in_cases_agrees_with_the_staged_game(text):
    solution = eg.solve(game := eg.parse(text))
    assert solution.proved
    for size in 1, 2, 99, 100, 303:
        assert solution.value.subs(n, size) == eg.solve(game.subs({"n": size})).value


def test_an_end_at_which_the_formula_fails_is_left_out():
    solution = eg.solve("G(n) = 1 + b G(n-1); G(0) = 0")
    assert solution.proved
    assert sympy.cancel(solution.value - (1 - b**n) / (1 - b)) == 0
    assert [bool(solution.when.subs({n: 3, b: end})) for end in (0, 1)] == [True, False]


def test_a_conjecture_says_so_in_every_format():
    solution = eg.solve(ENDURANCE)
    assert (solution.value, solution.proved) == (1 / sympy.fibonacci(n + 1), False)
    for printed in solution.text(), solution.markdown(), solution.latex(), solution.html(), solution.json():
        assert "are a conjecture" in printed
    assert "not proved" in eg.explain(ENDURANCE).text()
    data = json.loads(solution.json())
    assert (data["proved"], data["checked"]["up_to"], eg.verify(solution.certificate).value) == (False, 80, None)


def test_a_change_past_the_small_cases_is_not_overlooked():
    solution = eg.solve("G(n) = [G(n-1), 0; 0, G(n-2) + (n == 10^6)]; G(0) = G(1) = 1")
    assert (solution.value, solution.proved) == (None, False)
    assert "could not be proved, or tested" in " ".join(solution.text().split())


def test_without_a_formula_there_is_a_table():
    solution = eg.solve("G(n) = [1, 0; 0, G(floor(n/2))]; G(0) = 1")
    assert (solution.value, solution.when, dict(solution.row)) == (None, None, {})
    assert "No formula was found" in solution.text()
    assert json.loads(solution.json())["values"]["G(8)"] == "1/5"


def test_a_solution_can_be_pickled():
    solution = eg.solve("assume n >= 1; " + ENDURANCE)
    assert pickle.loads(pickle.dumps(solution)).text() == solution.text()


def test_the_worked_solution_shows_the_step_of_induction():
    assert eg.explain(INSPECTION).text().count("= m/n") >= 4


@pytest.mark.parametrize(
    ("game", "part", "answer", "verdict"),
    [
        (INSPECTION, "value", "1 - (n - m)/n", "exact"),
        (INSPECTION, "value", "m/(n + 1)", "wrong"),
        (INSPECTION, "value", "m/n if m < n", "incomplete"),
        (INSPECTION, "value", "m/n if n < 1000, else 0", "review"),
        (INSPECTION, "row", "m/n, 1 - m/n", "exact"),
        (INSPECTION, "column", "C1 with probability 1/n, else C2", "exact"),
        (INSPECTION, "column", "1/2, 1/2", "wrong"),
        (INSPECTION, "column", "1/n, 1/n", "wrong"),
        ("G(n) = [1, 0; 0, G(n-1)/2]; G(0) = 1", "value", "1/(2^(n+1) - 1)", "exact"),
        ("G(n) = [1, 0; 0, G(n-1)/2]; G(0) = 1", "row", "(1/(2^(n+1) - 1), 1 - 1/(2^(n+1) - 1))", "exact"),
        ("G(n) = [1, 0; 0, G(n-1)/2]; G(0) = 1", "row", "1/2^n, 1 - 1/2^n", "wrong"),
        (INSPECTION, "value", "G(m, n) = m/n", "exact"),
        (INSPECTION, "value", "G(n, m) = m/n", "review"),
        (ENDURANCE, "value", "1/n", "wrong"),
    ],
)
def test_answers_are_judged(game, part, answer, verdict):
    assert getattr(eg.check(game, **{part: answer}), part).verdict == verdict


@pytest.mark.slow
def test_a_formula_that_fits_only_the_sampled_values_of_a_parameter_is_no_conjecture():
    """The value is 0 if b < 0, and b/(b n + 1) otherwise. A quotient of high degree fits any few such numbers."""
    solution = eg.solve("G(n) = [1, 0; 0, G(n-1)]; G(0) = b")
    assert solution.value is None and "a smaller range of b" in " ".join(str(solution).split())


def test_a_right_formula_with_a_parameter_stays_a_conjecture_without_its_proof(monkeypatch):
    monkeypatch.setattr("exactgames.kinds.recursion.solver.proof_of", lambda *_: None)
    solution = eg.solve("G(n) = [b, 0; 0, G(n-1)]; G(1) = 1", assume="b > 0")
    assert not solution.proved and solution.value == b / (b + n - 1)


def test_the_second_player_is_told_what_a_wrong_mixture_pays():
    feedback = eg.check("G(n) = [G(n-1), 1; 1, 0]; G(1) = 0", column="1/n, 1 - 1/n").column.feedback
    assert feedback == "At n = 3, Row can punish it by playing R1. It then pays 1/6 more than the value."


def test_playing_asks_for_the_indices():
    with pytest.raises(eg.GameError, match="Give values, as in n="):
        eg.simulate(ENDURANCE, 5)


def test_each_family_is_given_with_its_own_range():
    rules = "G(n) = [1 + H(n-1), 0; 0, 1 + H(n-1)]\nG(n) = 0 for n <= 0\nH(n) = 1/2 G(n)\nassume n >= -2"
    solution = eg.solve(rules)  # H(-1) is 0, but the formula of H gives -1 there
    assert "The formulas of H(n) are for n >= 0." in solution.text()
    assert json.loads(solution.json())["values_when"] == {"G(n)": "n >= -2", "H(n)": "n >= 0"}
