"""Games for every size get formulas that are proved, or are called a conjecture, or else a table."""

import json
from fractions import Fraction

import pytest
import sympy

import exactgames as eg
from exactgames.kinds.sized import solver
from exactgames.kinds.sized.sampling import horizon
from tests.oracles.sized import Sized, confirm

n, b = sympy.symbols("n b")


@pytest.mark.parametrize(
    ("payoff", "value"),
    [
        ("-(i == j)", -1 / n),
        ("abs(i - j)", (n - 1) / 2),
        ("(i == j) - (i > j)", 1 / (2**n - 1)),
        ("(i == j)*i", 1 / sympy.harmonic(n)),
        ("(i == j)*i**2", 1 / sympy.harmonic(n, 2)),
        ("(i == j)*i*(i + 1)", (n + 1) / n),
        ("(i == j)*2**i", 2**n / (2**n - 1)),
        ("2*(i == j) - (abs(i - j) == 1)", 12 / (n * (n + 1) * (n + 2))),
    ],
)
def test_a_textbook_family_is_proved(payoff, value):
    solution = eg.solve(Sized(payoff).game())
    assert solution.proved and solution.verified and not solution.checked
    assert sympy.simplify(solution.value - value) == 0
    confirm(Sized(payoff), solution)


def test_foxholes_has_a_formula_for_each_parity():
    solution = eg.solve(eg.catalog.foxholes(n="n"))
    assert solution.proved
    assert [solution.value.subs(n, size) for size in (2, 5, 6, 1001)] == [1, *(Fraction(1, k) for k in (3, 3, 501))]
    assert "even n >= 2" in str(solution) and "odd n >= 3" in str(solution)


def test_a_real_parameter_stays_free():
    family = Sized("(i >= j)*b**(i - j)")
    solution = eg.solve(family.game(), assume="0 < b < 1")
    assert solution.proved and sympy.simplify(solution.value - 1 / (n - (n - 1) * b)) == 0
    for rate in Fraction(1, 1000), Fraction(999, 1000):
        confirm(family, solution, (2, 3, 17), b=rate)


@pytest.mark.slow
def test_a_pattern_that_changes_at_a_constant_is_proved_on_both_sides_of_it():
    family = Sized("(i == j)*(1 + (n > 30))")
    solution = eg.solve(family.game())
    assert solution.proved
    confirm(family, solution, (2, 29, 30, 31, 32, 100))


@pytest.mark.slow
def test_a_pattern_that_changes_beyond_reach_is_not_taken_for_the_whole(monkeypatch):
    monkeypatch.setattr(solver, "SEARCH_SECONDS", 3)
    solution = eg.solve(Sized("(i == j)*(1 + (i > 1000))").game())
    assert (solution.proved, solution.value, solution.row) == (False, None, None)
    assert solution.checked[5] == Fraction(1, 5)
    assert "No formula was found" in str(solution)


@pytest.mark.parametrize(("payoff", "size"), [("i == j", 0), ("n/30 > 40", 1200), ("i - 30 > j + 40", 70)])
def test_constants_that_combine_are_looked_past(payoff, size):
    assert horizon(Sized(payoff).game()) >= size


def test_a_conjecture_is_called_one_in_every_format():
    solution = eg.solve(eg.SizedGame("(i == j) factorial(i)", {"i": "1..n", "j": "1..n"}))
    assert not solution.proved and solution.value.subs(n, 3).doit() == solution.checked[3] == Fraction(3, 5)
    for page in solution.text(), solution.markdown(), solution.latex(), solution.json():
        assert "conjecture" in page
    assert json.loads(solution.json())["proved"] is False
    assert solution.certificate["value"] is None and "only a conjecture" in str(eg.verify(solution.certificate))


@pytest.mark.slow
def test_a_linear_recurrence_is_found():
    family = Sized("4*(i == j) - (abs(i - j) == 1)")
    solution = eg.solve(family.game())
    assert not solution.proved and solution.value.has(sympy.sqrt(3))
    for size in 2, 40:
        assert sympy.radsimp(solution.value.subs(n, size).expand()).expand() == eg.solve(family.matrix(size)).value


def test_a_search_without_time_prints_what_it_has(monkeypatch):
    monkeypatch.setattr(solver, "SEARCH_SECONDS", -1)
    solution = eg.solve(Sized("abs(i - j)").game())
    assert not solution.proved and solution.checked[4] == Fraction(3, 2)


def test_a_size_outside_the_formulas_is_refused():
    with pytest.raises(eg.GameError, match="such as 2"):
        eg.solve(Sized("abs(i - j)").game()).row.subs({"n": 1})


@pytest.mark.slow
@pytest.mark.parametrize(("payoff", "assumption"), [("(i == j)*(i > b)", "b > 0"), ("(i == j)*b**i", "b > 0")])
def test_a_formula_that_fits_only_the_sampled_values_of_a_parameter_is_no_conjecture(payoff, assumption):
    """The first game is worth 0 from b = 1 on, and the formula for the second is 0/0 there."""
    with pytest.raises(eg.GameError, match=r"fails at b = 1\. Assume a range without"):
        eg.solve(Sized(payoff).game(), assume=assumption)


def test_a_conjecture_may_have_a_parameter():
    solution = eg.solve(Sized("binomial(i, j)*b").game(), assume="b > 0")
    assert not solution.proved and solution.value == b


def test_a_power_of_a_formula_is_printed_whole():
    solution = eg.solve(Sized("(i == j) + b*(i > j)").game(), assume="0 < b < 1")
    assert solution.proved and solution.value == b / (1 - (1 - b) ** n)
    assert "b*(1 - b)^(n - i)/(1 - (1 - b)^n)" in str(solution)


@pytest.mark.parametrize(
    ("payoff", "end", "assumption", "message"),
    [
        ("(i == j) sqrt(2)", "n", "n > 1", "without roots"),
        ("i == j", "sqrt(n)", "n > 1", "without roots"),
        ("(i == j) b", "n", "b > sqrt(2)", "without roots"),
        ("(i == j) (b - i)", "n", "b > n", "ties a parameter to the size"),
        ("i == j", "n", "2n > 7", "Assume n >= 4"),
        ("i == j", "n", "n^2 > 10", "Assume n >= 4"),
        ("i == j", "n", "n < 0", "No n below 1000 has choices"),
        ("i/(i - j)", "n", "n > 1", "^The payoff at n = 8, i = 1, j = 1"),
    ],
)
def test_rules_that_no_proof_could_cover_are_refused_with_a_cure(payoff, end, assumption, message):
    with pytest.raises(eg.GameError, match=message):
        eg.solve(eg.SizedGame(payoff, {"i": f"1..{end}", "j": "1..n"}), assume=assumption)


def test_the_plain_bound_that_a_refusal_asks_for_is_enough():
    assert eg.solve(eg.SizedGame("i == j", {"i": "1..n", "j": "1..n"}), assume="2n > 7, n >= 4").value == 1 / n


def test_writing_a_table_asks_for_the_size(tmp_path):
    with pytest.raises(eg.GameError, match="Give a size, as in n=7"):
        eg.write(Sized("i == j").game(), tmp_path / "game.csv")


def test_a_huge_constant_leaves_a_table():
    solution = eg.solve(Sized("(i == j)*factorial(i)*(1 + (n > 10**15))").game())
    assert solution.value is None and solution.checked[3] == Fraction(3, 5)


def test_a_conjecture_is_tried_over_a_whole_period_of_a_remainder(monkeypatch):
    """The value is 1, except at 27, 56, 85, ..., where it is 2. Without a proof, only the tests can notice that."""
    monkeypatch.setattr(solver, "proved", lambda *_: None)
    monkeypatch.setattr(solver, "MODULI", (1,))
    solution = eg.solve(Sized("1 + (n % 29 == 27)").game())
    assert solution.value is None and solution.checked[5] == 1
