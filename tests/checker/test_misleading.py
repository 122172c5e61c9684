"""Certificates whose arithmetic is right, but from which a reader would learn something false."""

import json

import pytest

import exactgames as eg
from exactgames import checker
from exactgames.symbolic.evidence import piecewise
from tests.checker.mutants import mutant
from tests.checker.sweep import original


def certificate_of(kind):
    return json.loads(original(kind))


@pytest.mark.parametrize(
    ("kind", "key", "names"),
    [
        ("matrix", "players", ["B", "A"]),
        ("roots", "players", ["Column", "Row"]),
        ("a pure row", "rows", ["R2", "R1", "R3"]),
        ("tree", "players", ["C", "R"]),
        ("tree with a parameter", "players", ["II", "I"]),
        ("continuous hands", "hands", ["y", "x"]),
        ("symbolic stakes", "hands", ["y", "x"]),
    ],
)
def test_names_may_differ_from_the_given_games_but_not_change_places(kind, key, names):
    game = certificate_of(kind)["game"]
    assert checker.verify(mutant(original(kind), ("game", key), [f"other_{name}" for name in names]), game)
    with pytest.raises(checker.Rejected, match="has another place"):
        checker.verify(mutant(original(kind), ("game", key), names), game)


def test_the_play_with_a_winner_cannot_pass_for_that_with_a_loser():
    certificate = eg.solve(eg.catalog.endgame()).certificate
    certificate["game"]["information_sets"][0].reverse()
    with pytest.raises(eg.CertificateError, match='"with the loser" has another place'):
        eg.verify(certificate, eg.catalog.endgame())


def test_the_players_cannot_exchange_the_names_of_their_sets():
    certificate = eg.solve(eg.catalog.kuhn_poker()).certificate
    certificate["game"]["information_sets"].reverse()
    with pytest.raises(eg.CertificateError, match="has another place"):
        eg.verify(certificate, eg.catalog.kuhn_poker())


@pytest.mark.parametrize("kind", ["continuous hands", "symbolic stakes"])
def test_the_verdict_uses_the_names_of_the_hands(kind):
    assert "I holds u and II holds v" in checker.verify(mutant(original(kind), ("game", "hands"), ["u", "v"])).game
    with pytest.raises(checker.Rejected, match="hands has the same name twice"):
        checker.verify(mutant(original(kind), ("game", "hands"), ["x", "x"]))


def test_a_strategy_that_may_never_end_the_game_is_not_said_to_secure_bounds():
    with pytest.raises(checker.Rejected, match="no ladder"):
        checker.verify(certificate_of("an endless stage") | {"value": None})


@pytest.mark.parametrize("name", ["7", ""])
def test_an_unknown_cannot_be_named_like_a_number(name):
    with pytest.raises(checker.Rejected, match="unknowns must be names"):
        checker.verify(original("irrational thresholds").replace("b0", name))


def test_the_index_of_a_repeated_root_is_not_guessed():
    root = "CRootOf(x**2*(x - 1), 1)"  # 0 to SymPy, and 1 if different roots are counted
    certificate = eg.solve("t 1").certificate
    low, high = certificate["pieces"]
    with pytest.raises(checker.Rejected, match="repeated root"):
        checker.verify(certificate | piecewise([low | {"when": [f"t <= {root}"]}, high | {"when": [f"t > {root}"]}]))


@pytest.mark.parametrize(
    ("kind", "key"),
    [("continuous hands", "pure"), *((kind, key) for kind in ("roots", "stages") for key in ("pure", "optimal_sets"))],
)
def test_a_finding_that_cannot_be_checked_is_not_passed_over(kind, key):
    with pytest.raises(checker.Unreadable, match=key):
        checker.verify(certificate_of(kind) | {key: [{"exists": True}, None]})


def test_malformed_optimal_sets_of_hands_are_not_passed_over():
    with pytest.raises(checker.Rejected, match="optimal_sets must be an object"):
        checker.verify(certificate_of("continuous hands") | {"optimal_sets": [{"exists": True}, None]})


def test_a_formula_that_is_cut_says_so():
    value = "1" + " + 0" * 100 + " - 1 + x"
    assert "..., which is from 0.35" in str(checker.verify(certificate_of("discounted stages") | {"value": value}))


@pytest.mark.parametrize("kind", ["symbolic stakes", "stakes in pieces"])
@pytest.mark.parametrize("place", [0, 1])
def test_a_hand_cannot_also_be_a_parameter(kind, place):
    name = certificate_of(kind)["game"]["symbols"][0]
    with pytest.raises(checker.Rejected, match="both a hand and a parameter"):
        checker.verify(mutant(original(kind), ("game", "hands", place), name))


def test_a_hand_cannot_also_be_an_unknown():
    with pytest.raises(checker.Rejected, match="both a hand and an unknown"):
        checker.verify(mutant(original("irrational thresholds"), ("game", "hands", 1), "b0"))


@pytest.mark.parametrize("kind", ["continuous hands", "symbolic stakes"])
@pytest.mark.parametrize("name", ["1", "1 - x", ""])
def test_a_hand_cannot_be_named_like_a_formula(kind, name):
    with pytest.raises(checker.Rejected, match="hands must be names"):
        checker.verify(mutant(original(kind), ("game", "hands", 1), name))


def test_two_names_cannot_print_alike():
    with pytest.raises(checker.Rejected, match="same name twice"):
        checker.verify(mutant(original("matrix"), ("game", "players"), ["A\n", "A\\n"]))


def test_x_cannot_stand_for_any_of_several_roots():
    certificate = certificate_of("discounted stages")
    root = {"polynomial": "(2*x**2 + 5*x - 2)*(x - 5)*(x - 6)", "interval": ["0", "4"]}
    assert checker.verify(certificate | {"root": root})
    with pytest.raises(checker.Rejected, match="more than one root"):
        checker.verify(certificate | {"root": root | {"interval": ["0", "7"]}})


def test_a_state_called_x_is_told_apart_from_the_root():
    certificate = mutant(original("discounted stages"), ("game", "states", 1, "name"), "x")
    assert "The number x need not be the value of the state [x]." in checker.verify(certificate).claims


@pytest.mark.parametrize("name", ["x₁", "sqrt", "λ"])
def test_a_hand_may_have_any_name_that_a_game_file_allows(name):
    assert eg.verify(eg.solve(f"players I II\ndeal {name} to I, y to II from [0, 1]\nI check: 1").certificate)
