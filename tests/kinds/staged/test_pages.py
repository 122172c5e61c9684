"""The printed pages of staged games and recursions."""

import re
from fractions import Fraction

import pytest

import exactgames as eg
from tests.report.typography import faults

TWO_STATES = "G = [4 + 3/10 G, 2/5 H; 1 + 2/5 H, 3 + 1/2 G]\nH = [1/2 G, -5; -4, 1 + 1/2 H]"
GAMES = {
    "a small Guess It": lambda: eg.catalog.guess_it(1, 1),
    "Guess It": lambda: eg.catalog.guess_it(3, 3),
    "Mini Blackjack": eg.catalog.mini_blackjack,
    "a small deck": lambda: eg.catalog.mini_blackjack(2, 2),
    "an infinite deck": eg.catalog.mini_blackjack_infinite,
    "swapped roles": lambda: "G = [0, 1; 3, -G]",
    "two states": lambda: TWO_STATES,
    "no optimum": lambda: "G = [G, 1; 1, 0]",
    "unbounded": lambda: "G = [1 + G, 2 + G; 0, 0]",
    "a parameter": lambda: "G = [t, 0; 0, 1 + G/2]",
    "a recursion": lambda: "G(n) = [1, 0; 0, G(n-1)]; G(1) = 1",
    "one case": lambda: eg.parse("G(n) = [1, 0; 0, G(n-1)]; G(1) = 1").subs({"n": 3}),
    "two indices": lambda: "G(m, n) = [G(m-1, n-1), 1; 0, G(m, n-1)] for 0 < m < n; G(0, n) = 1; G(n, n) = 0",
}


def words(game, **options):
    return " ".join(eg.explain(game, **options).text().split())


@pytest.mark.parametrize("name", GAMES)
def test_pages_keep_the_house_style(name):
    game = GAMES[name]()
    assert faults(eg.solve(game)) + faults(eg.explain(game)) == []


def test_rounds_and_replies_keep_the_house_style():
    results = [
        eg.explain(TWO_STATES, "shapley"),
        eg.explain(eg.catalog.guess_it(2, 2), "shapley"),
        eg.explain("2 -1 6; 0 1 -1; -2 2 1", "fictitious"),
        eg.respond(eg.catalog.guess_it(2, 2), row="1:1:0"),
        eg.respond("2 0; 1 t", row="1:1"),
    ]
    assert [fault for result in results for fault in faults(result)] == []


def test_a_cycle_gets_its_equation():
    # The matrix [0, 1; 3, -v] is worth 3/(v + 4).
    assert "v^2 + 4v - 3 = 0" in words("G = [0, 1; 3, -G]")


def test_a_stage_is_solved_by_indifference():
    text = words("G = [H, 0; 0, 1]\nH = [3, 0; 0, 1]")
    assert "3p = 1 - p" in text
    assert "p = 4/7 and q = 4/7" in text
    assert "v(G) = 3/7" in text


def test_a_stage_with_many_optima_gives_them_all():
    assert "weighted averages of (1, 0) and (0, 1)" in words("G = [H, 2; 1, 3]\nH = 1")


def test_dice_appear_only_on_request():
    game = "G = [H, 0; 0, 1]\nH = 5"
    assert ("die" in words(game), "die" in words(game, dice=True)) == (False, True)


def test_each_row_of_a_table_of_states_follows_from_the_rows_above():
    game, values = eg.catalog.mini_blackjack(2, 2), {}

    def term(text):
        if found := re.fullmatch(r"([\d/]*)[ *]?(v\d+)(?:/(\d+))?", text):
            return Fraction(found[1] or 1) * values[found[2]] / int(found[3] or 1)
        return Fraction(text)

    for name, steps in re.findall(r"  (v\d+) = (.*)", eg.explain(game).text()):
        working, value = steps.split(" = ")[0], Fraction(steps.split(" = ")[-1])
        if working.startswith("m"):
            assert {"max": max, "min": min}[working[:3]](map(term, working[4:-1].split(", "))) == value
        else:
            assert sum(map(term, working.replace(" - ", " + -").split(" + "))) == value
        values[name] = value
    assert (len(values), value) == (len(game.states), Fraction(-1, 6))


def test_print_gives_the_play_of_many_states_in_tables():
    page = eg.solve(eg.catalog.mini_blackjack()).markdown()
    assert "Ann plays as follows." in page
    assert "always" not in page


def test_a_chance_of_winning_is_not_said_to_favour_anyone():
    solution = eg.solve(eg.catalog.guess_it(1, 2))
    assert "favours" not in solution.latex() + solution.text()


def test_value_iteration_in_one_state_ends_with_the_exact_equation():
    assert "v^2 + 4 v - 4 = 0" in words("G = [1 + G/2, 0; 0, 2]", method="shapley").replace("4v", "4 v")


def test_a_recursion_prints_its_assumptions():
    assert "Assume that" in eg.parse("G(n) = [1, 0; 0, G(n-1)]\nG(1) = 1\nassume n >= 2").latex()
