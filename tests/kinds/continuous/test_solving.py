import json
import pickle
from fractions import Fraction
from itertools import pairwise

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exactgames as eg
from benchmarks.bets import poker
from benchmarks.continuous import random_betting
from exactgames import catalog
from exactgames.lp.sparse import guessing
from exactgames.symbolic.evidence import piecewise
from tests.report.pictures import labels

OPENING = "players I II\ndeal x to I, y to II from [0, 1]\n"
stakes = st.fractions(0, 6, max_denominator=5)


@pytest.mark.slow
@given(stakes, stakes.filter(bool))
def test_stud_poker_in_turn_has_the_published_solution(a, gap):
    b, solution = a + gap, eg.solve(catalog.hilo_stud_sequential(a, a + gap))
    assert solution.value == -(b - a) * (a + 1) / (4 * (b + 1))
    assert solution.thresholds["b0"] == (b - a) / (2 * (b + 1)) == solution.thresholds["b1"] - Fraction(1, 2)


@pytest.mark.slow
@given(stakes.filter(bool))
def test_borel_and_von_neumann(bet):
    assert eg.solve(catalog.borel_poker(bet)).value == -((bet / (bet + 2)) ** 2)
    assert eg.solve(catalog.von_neumann_poker(bet)).value == bet / ((bet + 1) * (bet + 4))


@pytest.mark.parametrize("seed", range(12))
def test_a_random_betting_tree_solves_exactly_and_agrees_with_a_finite_deck(seed):
    rules = random_betting(seed)
    solution = eg.solve(rules)
    assert eg.verify(json.dumps(solution.certificate), rules).value == solution.value is not None
    finite = rules.replace("deal x to I, y to II from [0, 1]", "deal x to I from 1..16\ndeal y to II from 1..16")
    assert abs(eg.solve(finite).value - solution.value) < 0.02


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        ("payoff: max(x, y) + abs(x - y) + (x > y)", "3/2"),
        ("I keep: x\nI swap: 1 - x", "3/4"),
        ("chance c = 1 with 1/3, 0 with 2/3 seen by II\nII a: c\nII b: y", "1/6"),
    ],
)
def test_polynomial_payoffs_and_chance(rules, value):
    solution = eg.solve(OPENING + rules)
    assert eg.verify(solution.certificate).value == Fraction(value)


def test_closed_forms_are_derived_from_the_rules():
    a, b, bet = sympy.symbols("A B bet")
    low, n = (b - a) / (2 * (b + 1)), (bet + 1) * (bet + 4)
    wanted = {
        catalog.hilo_stud: {"value": 0, "b0": 2 * low},
        catalog.hilo_stud_sequential: {"value": -low * (a + 1) / 2, "b0": low, "b1": low + sympy.S.Half},
        catalog.borel_poker: {"value": -((bet / (bet + 2)) ** 2), "b0": bet / (bet + 2)},
        catalog.von_neumann_poker: {"value": bet / n, "a1": bet / n, "a2": (bet**2 + 4 * bet + 2) / n},
    }
    for build, formulas in wanted.items():
        solution = eg.solve(build())
        (piece,), certificate = solution.pieces, solution.certificate
        found = {"value": piece.value, **solution.thresholds}
        assert [sympy.cancel(found[name] - formula) for name, formula in formulas.items()] == [0] * len(formulas)
        assert eg.verify(json.dumps(certificate), build()).kind == "continuous"
        forged = piecewise([certificate["pieces"][0] | {"value": certificate["pieces"][0]["value"] + " + 1/100"}])
        with pytest.raises(eg.CertificateError, match="does not have optimal"):
            eg.verify(certificate | forged)


def test_a_stake_below_the_ante_needs_another_piece():
    rules = OPENING + "I check: sign(x - y)\nI bet, II fold: 1\nI bet, II call: s sign(x - y)"
    solution = eg.solve(rules, assume="s >= 0")
    eg.verify(solution.certificate)
    assert len(solution.pieces) > 1
    for stake in 0, Fraction(1, 2), 1, 2, 7:
        assert solution.value.subs("s", stake) == eg.solve(eg.parse(rules, {"s": stake})).value


def test_the_simplest_strategy_is_shown():
    solution = pickle.loads(pickle.dumps(eg.solve(catalog.von_neumann_poker(2))))
    assert dict(solution.thresholds) == {"b0": Fraction(5, 9), "a1": Fraction(1, 9), "a2": Fraction(7, 9)}
    assert [stretch.mix.support for stretch in solution.row["at the start"]] == [("bet",), ("check",), ("bet",)]
    assert len(eg.solve(catalog.hilo_stud_sequential(2, 10)).row["at the start"]) == 2


def test_a_small_game_keeps_the_thresholds_that_were_released():
    assert dict(eg.solve(catalog.borel_poker(1)).thresholds) == {"b0": Fraction(1, 3), "a1": Fraction(2, 9)}


def value_of_poker(bets):
    """The value from the equations of indifference, which is also the share of hands that bluff.

    Let that share be a. II calls a bet b with the best 2 (1 - a) / (2 + b) of the hands, so that a bluff earns what a
    check does at a. I passes from one bet to the next where they earn the same, and has b / (2 + b) bluffs for each
    hand that bets b in earnest.
    """
    a, x = sympy.symbols("a x")
    calls = [2 * (1 - a) / (2 + bet) for bet in bets]
    earnings = [2 * x - 1, *(1 - c + (1 + bet) * (2 * x - 2 + c) for bet, c in zip(bets, calls, strict=True))]
    cuts = [*(sympy.solve(left - right, x)[0] for left, right in pairwise(earnings)), 1]
    bluffs = sum((high - low) * bet / (2 + bet) for bet, (low, high) in zip(bets, pairwise(cuts), strict=True))
    return Fraction(str(sympy.solve(bluffs - a, a)[0]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bets", "has_highs"),
    [(range(1, 9), True), ([1, 3, 10, 30, 100], True), ([1, 2, 50, 1000], True), (range(1, 5), False)],
)
def test_many_sizes_of_bet_are_solved_exactly_and_without_mixing(bets, has_highs, monkeypatch):
    monkeypatch.setattr(guessing, "has_highs", lambda: has_highs)
    solution = eg.solve(poker(bets))
    assert solution.verified and solution.value == value_of_poker(bets)
    assert all(len(stretch.mix.support) == 1 for stretch in solution.row["at the start"])
    for stretches in solution.column.values():
        assert [stretch.mix.support for stretch in stretches] == [("fold",), ("call",)]


def test_the_plot_has_a_panel_for_each_information_set():
    found = labels(eg.draw(eg.solve(catalog.borel_poker(2))))
    assert [text for text, _ in found if "," in text] == ["I, at the start", "II, after I bet"]
    across = {text: x for text, (x, _) in found}  # of labels that come twice, those of the second player
    assert [across[text] / across["1/2"] for text in ("fold", "call")] == pytest.approx([0.5, 1.5])


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        (OPENING + "payoff: sign(x - 1/2)", "Line 3: .*polynomial on each side"),
        (OPENING + "payoff: 1/(1 + x)", "not a polynomial"),
        (OPENING + "payoff: x^50", "Too many factors"),
        (OPENING + "payoff: x / B", "not a polynomial in the hands and the stakes"),
        (OPENING + "I a: a1 x\nI b: 1 - x", "'a1' names a number in the answer"),
        (OPENING + "let high = x > y\nshow high, I a: 1", "Line 4: .*cannot be shown"),
        (OPENING + "chance c = 1 with x, 0 with 1 - x\npayoff: c", "Line 3: .*chance move"),
        ("players I II\ndeal x to I from [0, 1]\npayoff: x", "Line 2: both players need a hand"),
        ("players I II\ndeal x to I, y to both from [0, 1]\npayoff: x", "Line 2: each player gets one"),
        ("players I II\ndeal x to I, y to II from [0, 2]\npayoff: x", "Line 2: .*Rescale"),
    ],
)
def test_what_is_outside_the_class_is_refused(rules, says):
    with pytest.raises(eg.GameError, match=says):
        eg.solve(rules)


def test_stakes_outside_the_assumptions_are_refused():
    with pytest.raises(eg.GameError, match="'B >= A' does not hold"):
        catalog.hilo_stud(A=3, B=1)


@pytest.mark.parametrize(
    "change",
    [
        {"value": "1/8"},
        {"value": "1/8", "bounds": ["1/8", "1/8"]},
        {"value": None, "bounds": ["0", "1/10"]},
        {"grid": ["0", "1/8", "5/9", "7/9", "1"]},
        {"grid": ["0", "1/9", "5/9", "7/9", "2"]},
    ],
)
def test_a_changed_certificate_is_rejected(change):
    certificate = eg.solve(catalog.von_neumann_poker(2)).certificate
    with pytest.raises(eg.CertificateError):
        eg.verify(certificate | change)
    with pytest.raises(eg.CertificateError, match="another game"):
        eg.verify(certificate, catalog.von_neumann_poker(3))
