"""Tests the printed pages of games with continuous hands."""

import pytest

import exactgames as eg
from exactgames import catalog
from tests.report.typography import faults

GAMES = {
    "symbolic": catalog.von_neumann_poker(),
    "numeric": catalog.borel_poker(bet=2),
    "in turn": catalog.hilo_stud_sequential(A=1, B=2),
    "root": catalog.hilo_draw(A=0, B=1),
    "phase": catalog.hilo_draw(A=0),
}


def words(result):
    return " ".join(result.text().split())


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_pages_have_no_faults_of_typography(game):
    assert faults(game) == faults(eg.optimal_sets(game)) == faults(eg.explain(game)) == []


def test_the_game_states_its_rules():
    found = words(catalog.von_neumann_poker(bet=2))
    assert "First, I chooses check or bet. After I chooses bet, II chooses fold or call." in found
    assert "Play If x > y If x < y I: check 1 -1 I: bet, II: fold 1 1 I: bet, II: call 3 -3" in found
    assert "Without seeing that choice, II chooses Lo or Hi." in words(catalog.hilo_stud())
    assert words(catalog.borel_poker()).endswith("Assume that bet >= 0.")


def test_the_worked_solution_has_the_equations_their_solution_and_the_family():
    found = words(eg.explain(catalog.von_neumann_poker(bet=2)))
    assert "Player I is indifferent between bet and check: 4*b0 - 3 = 2*a1 - 1." in found
    assert all(each in found for each in ("a1 = 1/9", "a2 = 7/9", "b0 = 5/9", "v = 1/9"))
    assert "The strategy of Player II is one of many that are optimal." in found
    assert "after Player I's bet 1/9 < y < 7/9 fold or call" in found
    assert "exactly which strategies are optimal. The independent checker accepts this." in found
    assert "No certificate" not in found


def test_formulas_in_the_stakes_are_named_once(compiled):
    latex = eg.optimal_sets(GAMES["symbolic"]).latex(standalone=True)
    assert r"\int\limits_{a_{1}}^{a_{2}}" in latex
    assert "$a_{1} < x < a_{2}$" in latex
    assert "Overfull" not in compiled(latex)
