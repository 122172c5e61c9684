"""A payoff that jumps is printed by cases, which cover every point once and agree with the formula."""

import random
import re
from fractions import Fraction
from itertools import product

import pytest

from exactgames import SquareGame, catalog
from exactgames.kinds.square.cases import payoff_cases
from tests.kinds.square.reading import WORDS


def cases_of(game):
    return [(piece.text, when.text) for piece, when in payoff_cases(game._payoff)]


def worked_out(text, x, y):
    code = re.sub(r"(\d+)", r"Fraction(\1)", text.replace("^", "**").replace(" = ", " == ").lower())
    return eval(code, {"Fraction": Fraction, **WORDS, "x": x, "y": y})  # noqa: S307, the tests' own payoffs


def test_the_classics_read_as_in_a_book():
    assert cases_of(catalog.noisy_duel()) == [("2*x - 1", "x < y"), ("0", "x = y"), ("1 - 2*y", "x > y")]
    assert cases_of(catalog.sion_wolfe()) == [
        ("1", "y - x < 0"),
        ("0", "y - x = 0"),
        ("-1", "0 < y - x < 1/2"),
        ("0", "y - x = 1/2"),
        ("1", "y - x > 1/2"),
    ]
    assert r"\begin{cases}" in catalog.silent_duel().latex()
    assert "sign(y - x)" in catalog.silent_duel().text()


@pytest.mark.parametrize("quantity", ["x - y", "2*y - 3*x", "x + y", "x*y", "abs(x - y)", "x", "-y", "y - x**2"])
def test_the_cases_agree_with_the_payoff(quantity):
    dice, grid, shown = random.Random(quantity), [Fraction(k, 4) for k in range(-4, 5)], 0

    def term():
        cut, piece = dice.choice(["0", "0", "1/2", "-1/4"]), dice.choice(["1", "x", "y", "(x - y)", "x*y**2"])
        mark = dice.choice(["<", "<=", "==", ">", ">=", "!="])
        tests = f"({quantity} {mark} {cut})", f"({cut} {mark} {quantity} < 1)", f"sign({cut} - 2*({quantity}))"
        return f"{dice.choice(tests)}*{piece}"

    for _ in range(12):
        payoff = f"{term()} - {term()}"
        shown += bool(cases := cases_of(SquareGame(payoff)))
        for x, y in product(grid, repeat=2) if cases else ():
            found = [worked_out(piece, x, y) for piece, when in cases if worked_out(when, x, y)]
            assert found == [worked_out(payoff, x, y)], (payoff, x, y)
    assert shown > 8


def test_other_payoffs_stand_as_given_and_their_brackets_are_explained():
    game = SquareGame("(x < y) + (x + y < 1)")
    assert cases_of(game) == cases_of(SquareGame("abs(x - y)")) == []
    assert "A condition in square brackets counts as 1" in game.latex()
    assert "brackets" not in game.text() + SquareGame("abs(x - y)").latex()
