import json
import pickle
from fractions import Fraction
from functools import cache
from random import Random

import pytest
import sympy

import exactgames as eg
from exactgames import Next, checker, limits
from exactgames.exact import relations
from tests.checker.mutants import changes, mutant, places

ROOT = sympy.sqrt
PAYMENT = "G = [3, 2; 1, 1 + G]"
EVERETT = "G = [G, 1; 1, 0]"
RING = "G1 = [G2, 1; 1, 0]\nG2 = [G3, 0; 0, 2]\nG3 = [G1, 1; 1, 0]"
PURGATORY = "A = [B, 0; A, B]\nB = [C, 0; A, C]\nC = [1, 0; A, 1]"
DISCOUNT = "assume 0 < b < 1\nG = [1 + b G, 0; 0, 2 + b G]"
TEMPTING = "S = [U, 0; 0, 1]\nU = [1 + U]"
RELAY = "G = [H; 1]\nH = [G; 1]"


def solved(text):
    solution = pickle.loads(pickle.dumps(eg.solve(text)))
    assert solution.verified and solution.latex() and solution.markdown() and str(eg.explain(text))
    eg.verify(json.dumps(solution.certificate), text)
    return solution


@pytest.mark.parametrize(
    ("text", "value", "trapped"),
    [
        (PAYMENT, 1 + ROOT(2), []),
        ("G = [G, 2; 0, G]\nforever: 1", 1, []),
        ("forever: 5\nG = [G, 2; 0, G]", 2, []),
        ("S = [-G]\nG = [G]\nforever: 1", -1, []),
        ("S = [2 + G]\nG = [G]\nforever: 1", 3, []),
        ("G = [1 + G, 1]", 1, []),
        ("G = [H, 1]\nH = [G; 2]", 1, []),
        (RING, Fraction(5, 4) - ROOT(5) / 4, []),
        (EVERETT, 1, ["G"]),
        (PURGATORY, 1, ["A", "B", "C"]),
        ("G = [G, H; H, 0]\nH = [3, 2; 1, 1 + H]", 1 + ROOT(2), ["G"]),
        ("G = [1 + G; 0]", sympy.oo, []),
        ("G = [G - 1, 0]", -sympy.oo, []),
        ("G = [1 + G, G; 0, 1 + G]", sympy.oo, []),
        ("G = [3 + H; 0]\nH = [-1 + G]", sympy.oo, []),
        ("S = [U, 0; 0, U]\nU = [1 + U]", sympy.oo, []),
        (TEMPTING, 1, []),
    ],
)
def test_games_that_need_never_end(text, value, trapped):
    solution = solved(text)
    data = json.loads(solution.json())
    assert solution.value == value
    assert data.get("no_optimal_strategy", {}).get("Row", []) == trapped
    assert ("No optimal strategy" in str(solution)) == bool(trapped)
    assert data.get("unbounded", False) == (abs(value) == sympy.oo) == (solution.bounds is None)


def test_forever_in_python():
    game = eg.StagedGame(lambda _: [[Next("G"), 2], [0, Next("G")]], "G", forever="q")
    assert game.subs({"q": 1}) == eg.parse("G = [G, 2; 0, G]\nforever: 1") != eg.parse("G = [G, 2; 0, G]")
    assert [eg.solve(game).value.subs("q", q) for q in (-1, 1, 3)] == [0, 1, 2]


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        DISCOUNT,
        "G = [0, 1; 3, -(1-b) G]",
        "G = [G, 1; 1, b]",
        "G = [3, 2; 1, b + G]",
        "assume 0 < b < 1\nG = [1 + b H, 0; 0, 2]\nH = [0, 1; 1, b G]",
    ],
)
def test_a_formula_agrees_with_the_games_that_it_covers(text):
    solution = solved(text)
    for b in Fraction(1, 7), Fraction(1, 2), Fraction(9, 10):
        assert abs((solution.value.subs("b", b) - eg.solve(solution.game.subs({"b": b})).value).evalf(40)) < 1e-30


@pytest.mark.parametrize("entry", ["-(1-p) H", "2 - (1 - p)*H", "(1-p) (-H)", "-H (1 - p)", "p (1-p) H", "-p H"])
def test_a_minus_before_a_probability_swaps_the_roles(entry):
    assert "Solved for 0 <= p <= 1" in str(eg.solve(f"G = [{entry}, 5]\nH = [1; 2]"))


def test_a_minus_before_a_probability_swaps_the_roles_in_python():
    p = sympy.Symbol("p")
    lottery = eg.Chance({"a": (p, 0), "b": (1 - p, -Next("H"))})
    for entry in -(1 - p) * Next("H"), -Next("H") * (1 - p), lottery:
        game = eg.StagedGame({"G": [[entry, 5]], "H": 2}.get, "G")
        assert eg.solve(game).value.subs(p, Fraction(1, 4)) == Fraction(-3, 2)
    assert "Solved for 1 <= p <= 2" in str(eg.solve("G = [(p - 1) H, 5]\nH = [1; 2]"))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("G = [1 + G, G - 1; G - 1, 1 + G]", "may have no limit"),
        ("G = [-G]\nforever: 1", "may have no limit"),
        ("S = [U/2 + D/2, U/2 + D/2]\nU = [1 + U]\nD = [-1 + D]", "both players risk an unbounded loss"),
        ("G = [1 + b*G]", "where b = 1, since it seems to be unbounded. Leave it out with assume b != 1"),
        ("assume 0 < b < 1\nG = [1 + b G, 0, 0; 0, 2 + b G, 0; 0, 0, 3 + b G]", "degree 3 or more"),
        ("G = [G, 1]\nforever: G", "is a game"),
        ("G = [G, 1]\nforever = 1", "with a colon"),
        ("G = [G, 1]\nforever: 1\nforever: 2", "given twice"),
    ],
)
def test_what_has_no_proved_value_is_refused(text, says):
    with pytest.raises(eg.GameError, match=says):
        eg.solve(text)


def test_a_fair_bet_that_can_be_repeated_for_ever_is_refused():
    bet = eg.Chance({"win": ("1/2", 1 + Next(0)), "lose": ("1/2", Next(0) - 1)})
    with pytest.raises(eg.GameError, match="cancel on average"):
        eg.solve(eg.StagedGame(lambda _: eg.Move("Row", {"bet": bet, "stop": 0}), 0))


def test_a_long_cycle_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "ENDLESS_STATES", 2)
    with pytest.raises(eg.LimitError, match="limit is 2"):
        eg.solve(RING)


def test_values_that_are_not_recognised_get_bounds(monkeypatch):
    monkeypatch.setattr(relations, "DEGREES", ())
    solution = solved(RING)
    low, high = solution.bounds
    assert solution.value is None and low < Fraction(5, 4) - ROOT(5) / 4 < high < low + Fraction(1, 10**25)


@pytest.mark.parametrize(
    ("text", "answer", "verdict"),
    [
        (RELAY, {"row": "G: R1; H: R1"}, "wrong"),
        (RELAY, {"row": "G: R1; H: R2"}, "exact"),
        (PAYMENT, {"column": "0.414, 0.586"}, "rounded"),
        (EVERETT, {"row": "R1"}, "wrong"),
        (EVERETT, {"row": "No optimal strategy exists."}, "exact"),
        (EVERETT, {"column": "no optimal strategy"}, "wrong"),
        ("G = [H; 0]; H = [H, 1; 1, 0]\nforever: q", {"row": "no optimal strategy"}, "review"),
        ("G = [H; 2]; H = [H, 1; 1, 0]", {"row": "does not exist"}, "wrong"),
        ("G = [1, 0; 0, H]; H = [1, 0; 0, 1]", {"row": "there is no optimal strategy"}, "wrong"),
        ("G = [G; 1]\nforever: 1", {"row": "R1"}, "exact"),
        ("G = [G; 1]\nforever: q", {"row": "R1"}, "review"),
        ("G = [1 + G; 0]", {"value": "unbounded"}, "exact"),
        ("G = [1 + G; 0]", {"value": "-inf"}, "wrong"),
        ("G = [1 + G; 0]", {"value": "7"}, "wrong"),
        ("G = [1 + G; 0]", {"row": "R1"}, "review"),
        (DISCOUNT, {"value": "(sqrt(b^2 - 2b + 9) + 3b - 3)/(2b (2 - b))"}, "exact"),
    ],
)
def test_answers_are_judged(text, answer, verdict):
    assert f" {verdict}" in str(eg.check(text, **answer)).split("\n")[0]


def forged(text, **keys):
    certificate = eg.solve(text).certificate
    certificate.get("pieces", [certificate])[0].update(keys)
    return certificate


def claiming(text, value):
    """A certificate which says that the first actions are optimal in a game of one state, with this value."""
    guarantees = [[[str(value), 0], [str(-value), 0]]]
    keys = {"value": str(value), "values": [str(value)], "strategies": [[0, 0]], "guarantees": guarantees}
    return {"format": 1, "kind": "staged", "game": eg.parse(text)._data()} | keys


@pytest.mark.parametrize(
    "certificate",
    [
        lambda: claiming("G = [G]\nforever: 1", 0),
        lambda: claiming("G = [G]", 1),
        lambda: claiming("G = [-G]\nforever: 1", 0),
        lambda: claiming("G = [1 + G, G - 1; G - 1, 1 + G]", 0) | {"strategies": [[["1/2", "1/2"]] * 2]},
        lambda: forged(EVERETT, epsilon="1/10000"),
        lambda: forged(EVERETT, strategies=[[0, 0]]),
        lambda: forged(EVERETT, traps=[[0, 0, 0, 0]]),
        lambda: forged("G = [G; 1]", traps=[[0, 0, 0, 0]]),
        lambda: forged("G = [1 + G; 0]", least="1000000"),
        lambda: forged("G = [1 + G; 0]", game=eg.parse("G = [G; 0]")._data()),
        lambda: forged("G = [1 + G; 0]", game=eg.parse("G = [1 + 0.9999 G; 0]")._data()),
        lambda: forged(DISCOUNT, guarantees=[[["0", 0], ["0", 0]]]),
        lambda: json.loads(json.dumps(forged(DISCOUNT)).replace("sqrt(b**2 - 2*b + 9)", "(-sqrt(b**2 - 2*b + 9))")),
        lambda: json.loads(json.dumps(forged(DISCOUNT)).replace('"b > 0"', '"b >= 0"')),
    ],
)
def test_a_false_claim_is_rejected(certificate):
    with pytest.raises(checker.Rejected):
        checker.verify(certificate())


def test_a_certificate_is_about_one_payoff_for_endless_play():
    with pytest.raises(eg.CertificateError, match="another amount"):
        eg.verify(eg.solve("G = [G, 1]").certificate, "G = [G, 1]\nforever: 1/2")


@pytest.mark.slow
@pytest.mark.parametrize(
    "text", ["A = [B, 0; A, B]\nB = [1, 0; A, 1]", TEMPTING, "G = [G, 2; 0, G]\nforever: 1", "G = [1 + G, G; 0, 1 + G]"]
)
def test_no_change_proves_another_value(text):
    original, random = json.dumps(eg.solve(text).certificate), Random(text)
    for path, node in places(json.loads(original)):
        for change in random.sample(listed := list(changes(path, node)), min(3, len(listed))):
            try:
                verified = checker.verify(altered := mutant(original, path, change))
            except checker.Rejected:
                continue
            if verified.value is not None:
                assert str(verified.value) == value_of(json.dumps(altered["game"])), (path, change)


@cache
def value_of(text):
    def entry(written):
        payoff, *links = [written] if isinstance(written, str) else written
        return sum((Fraction(weight) * Next(k) for weight, k in links), Fraction(payoff))

    data = json.loads(text)
    tables = [[list(map(entry, row)) for row in state["entries"]] for state in data["states"]]
    return str(eg.solve(eg.StagedGame(tables.__getitem__, 0, forever=data.get("forever", 0))).value)


@pytest.mark.parametrize(
    ("start", "action"),
    [
        ("G = [H; 1]", "R2"),
        ("G = [1; H]", "R1"),
        ("G = [H, H; 2, 0; 0, 2]", "R2"),
        ("G = [K; 1]\nK = [H]", "R2"),
        ("G = [H; K]\nK = [G; 1]", "R2"),
    ],
)
def test_a_state_with_an_optimal_strategy_avoids_one_without(start, action):
    solution = solved(start + "\nH = [H, 1; 1, 0]")
    assert solution.value == 1
    assert solution.row["G"].support[0] == action
    assert 0 not in solution._short_seats
