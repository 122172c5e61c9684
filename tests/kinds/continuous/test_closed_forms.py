"""Showdown games with symbolic stakes, judged by best replies on a grid of hands and by the numeric solver."""

import json
import pickle
from copy import deepcopy
from fractions import Fraction
from functools import cache
from random import Random

import pytest
import sympy

import exactgames as eg
from exactgames.checker.document import Part
from exactgames.checker.formulas import Formulas
from exactgames.checker.several_parameters import read_premise, verify_proof
from exactgames.kinds.continuous.closed_forms import at_samples
from exactgames.kinds.continuous.closed_forms.positivity import FramingProver
from exactgames.parametric.atoms import atom
from exactgames.parametric.ring import Ring
from exactgames.symbolic.evidence import atom_text, piecewise, proof_evidence
from tests.oracles.continuous import ANTE, SHOWDOWN, grown

B, C = sympy.symbols("B C")
OPENING = "players I II\ndeal x to I, y to II from [0, 1]\n"
RAISE = f"""{OPENING}I check: sign(x - y)
I bet, II fold: 1
I bet, II call: (1 + B) sign(x - y)
I bet, II raise, I fold: -(1 + B)
I bet, II raise, I call: (1 + B + R) sign(x - y)
"""
RAISE_OF_THREE = RAISE.replace("R)", "3)")
# The model of Bellman and Blackwell (1949), with bets of two sizes.
TWO_BETS = f"""{OPENING}I fold: -1
I one, II fold: 1
I one, II call: (1 + C) sign(x - y)
I other, II fold: 1
I other, II call: (1 + B) sign(x - y)
"""
ONE_OPEN_BET = TWO_BETS.replace("C)", "1)")


@cache
def solved(rules, assume):
    solution = eg.solve(rules, assume=assume)
    eg.verify(json.dumps(solution.certificate), eg.parse(rules).assuming(assume))
    return solution


def assert_agrees_with_numbers(rules, solution, **stakes):
    point = {sympy.Symbol(name): sympy.Rational(stake) for name, stake in stakes.items()}
    values = {piece.value.subs(point) for piece in solution.pieces if piece.when.subs(point)}
    assert list(values) == [eg.solve(eg.parse(rules, stakes)).value]


def test_a_raise_is_solved_for_every_bet():
    (piece,) = solved(RAISE_OF_THREE, "B > 0").pieces
    assert piece.when == (B > 0)
    assert [str(piece.value.subs(B, bet)) for bet in (1, 2, 5)] == ["49/598", "3/31", "625/7338"]


@pytest.mark.parametrize(
    ("assume", "stake"),
    [("B >= 0", "0"), ("1 <= B <= 2", "2"), ("B = 7/3", "7/3"), ("B > 0, B != 1", "1/9"), ("B^3 + B > 1", "7/10")],
)
def test_the_pieces_are_the_range_that_is_assumed(assume, stake):
    solution = solved(RAISE_OF_THREE, assume)
    assert_agrees_with_numbers(RAISE_OF_THREE, solution, B=stake)
    assert not any(piece.when.subs(B, sympy.Rational(-1, 9)) for piece in solution.pieces)
    assert ("r1 is the root of B^3 + B - 1" in str(solution)) == ("^" in assume)


def test_a_single_irrational_stake_is_solved():
    assert solved(RAISE_OF_THREE, "B^2 = 2, B > 0").pieces[0].value == solved(RAISE_OF_THREE, "B > 0").pieces[0].value


def test_stakes_beyond_any_grid_get_the_formulas_of_milder_ones(monkeypatch):
    def only_mild(kernels, solve=at_samples.exact_solution):
        return solve(kernels) if kernels[0].size < 1000 else None

    monkeypatch.setattr(at_samples, "exact_solution", only_mild)
    assert eg.solve(RAISE_OF_THREE, assume="B > 10^6").pieces[0].value.subs(B, 2) == Fraction(3, 31)


def test_pieces_end_at_rational_and_irrational_stakes():
    solution, root = pickle.loads(pickle.dumps(solved(ONE_OPEN_BET, "B > 0"))), (2 * sympy.sqrt(10) - 2) / 9
    ranges = [sympy.Interval.Lopen(0, root), sympy.Interval.Lopen(root, 1), sympy.Interval.open(1, sympy.oo)]
    assert [piece.when.as_set() for piece in solution.pieces] == ranges
    for stake in "1/10", "12/25", "49/100", "1", "3":
        assert_agrees_with_numbers(ONE_OPEN_BET, solution, B=stake)


@pytest.mark.slow
def test_several_stakes_are_covered_up_to_their_borders():
    solution = solved(RAISE, "B >= 0, R >= 0")
    for bet, more in (0, 0), (0, 2), (2, 0), (2, 3):
        assert_agrees_with_numbers(RAISE, solution, B=bet, R=more)
    solution = solved(TWO_BETS, "0 < C < B <= 5")
    assert len(solution.pieces) == 2
    for small, large in ("1/10", "5"), ("2", "3"):
        assert_agrees_with_numbers(TWO_BETS, solution, B=large, C=small)


@pytest.mark.parametrize("seed", range(3))
def test_no_reply_gains_in_any_piece_of_a_random_game(seed):
    rng = Random(seed)
    pots = [sympy.S.One]
    for _ in range(3):
        pots.append(pots[-1] + rng.choice([B, 2 * B, 1, 3] if pots[1:] else [B]))
    betting = grown(rng, lambda side, k: {ANTE: (2 * side - 1) * pots[k]}, lambda k: {SHOWDOWN: pots[k]}, raises=1)
    for piece in eg.solve(betting.game(), assume="B >= 0").pieces:
        low, *ends = sorted(float(bound.rhs) for bound in sympy.And.make_args(piece.when))
        high = min([*ends, low + 10])
        for stake in map(Fraction, (low, rng.uniform(low, high), high)):
            fixed = betting.mapped(lambda amount, stake=stake: float(amount.subs(B, stake)))
            value = float(piece.value.subs(B, stake))
            assert fixed.secured(piece, {"B": stake}) == pytest.approx((value, value), abs=fixed.error())


def shifted(piece, *path):
    piece = place = deepcopy(piece)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] += " + 1/1000"
    return piece


@pytest.mark.parametrize(
    ("forge", "says"),
    [
        (lambda a, b, c: [a, c], "leave out"),
        (lambda a, b, c: [a, b | {"when": [b["when"][0], "B < 1"]}, c], "leave out"),
        (lambda a, b, c: [a, b, c | {"when": ["B > 99/100"]}], "does not have optimal"),
        (lambda a, b, c: [a | {"when": ["B > 0", "B <= 1"]}, c], "does not have optimal"),
        (lambda a, b, c: [a, shifted(b, "value"), c], "does not have optimal"),
        (lambda a, b, c: [a, shifted(b, "masses", 1, 0, 1), c], "does not have optimal"),
        (lambda a, b, c: [a, shifted(b, "guarantees", 0, 1, 0), c], "does not have optimal"),
    ],
)
def test_forged_intervals_are_rejected(forge, says):
    certificate = solved(ONE_OPEN_BET, "B > 0").certificate
    with pytest.raises(eg.CertificateError, match=says):
        eg.verify(certificate | piecewise(forge(*certificate["pieces"])))


@pytest.mark.parametrize(
    ("positive", "is_empty"),
    [
        ([B, C, -((1 + B + C) ** 7)], True),
        ([B, C, (39 * B * C - 20 * B**2 - 20 * C**2) * (1 + B) ** 3 - 1], True),
        ([B - 1, 2 - B, C - 1, 5 - C, B**5 * C - 161], True),
        ([-(B**6 + C**4 - B * C + 1)], True),
        ([B - 1, 2 - B, C - 1, 5 - C, B**5 * C - 159], False),
    ],
)
def test_inequalities_of_high_degree_are_refuted_only_if_they_clash(positive, is_empty):
    ring = Ring("BC")
    atoms = [atom(ring.read(sympy.expand(each)).above, bool(sympy.degree(each, B) > 1)) for each in positive]
    proof = FramingProver(ring).refute(atoms)
    assert bool(proof) == is_empty
    if proof:
        formulas = Formulas(["B", "C"])
        premises = [read_premise(formulas, Part(atom_text(ring, each), "when")) for each in atoms]
        verify_proof(formulas, Part(proof_evidence(ring, proof, atoms, []), "proof"), premises, [])


def refusal(rules, assume):
    with pytest.raises(eg.GameError) as caught:
        eg.solve(rules, assume=assume)
    return str(caught.value)


def test_a_refusal_names_what_is_left_and_its_advice_works(monkeypatch):
    monkeypatch.setattr(at_samples, "MOST_SAMPLES", 1)
    assert refusal(ONE_OPEN_BET, "B > 0") == (
        "No closed forms were found for 0 < B < 1. Give B a value, or assume a range that leaves those out."
    )
    assert len(eg.solve(ONE_OPEN_BET, assume="B >= 1").pieces) == 1
    advice = refusal(TWO_BETS, "B > 0, C >= 3")
    assert "Leave only one open, as with C=3." in advice
    narrower = advice.partition("you may also assume ")[2].rstrip(".")
    assert "B > 0" not in narrower
    assert len(eg.solve(TWO_BETS, assume=f"B > 0, C >= 3, {narrower}").pieces) == 1


def test_a_refusal_without_any_formulas_suggests_no_range(monkeypatch):
    monkeypatch.setattr(at_samples, "exact_solution", lambda _: None)
    assert refusal(RAISE_OF_THREE, "B > 0") == "No closed forms were found for B > 0. Give B a value."
    assert "assume" not in refusal(RAISE, "B > 0, R > 0")


def test_numeric_stakes_get_stretches_that_are_too_thin_for_the_usual_grid(monkeypatch):
    bet = Fraction(1, 10**5)
    assert eg.solve(eg.catalog.von_neumann_poker(bet)).value == bet / ((bet + 1) * (bet + 4))
    monkeypatch.setattr("exactgames.kinds.continuous.steps.solver.MOST_CELLS", 100)  # finer grids only take longer
    ending = "I reraise, II fold: 7/2\nI bet, II raise, I reraise, II call: (31/2) sign(x - y)\n"
    game = eg.parse(f"{RAISE}I bet, II raise, {ending}", {"B": 2, "R": "1/2"})
    assert eg.solve(game).value == Fraction(110695, 1022247)


def test_a_root_is_refused_without_asking_for_values_that_would_be_refused_too():
    assert refusal(f"{OPENING}I check: 0\nI bet: sqrt(2) B sign(x - y)", "B > 0").endswith(
        "or a stake in the root's place."
    )
