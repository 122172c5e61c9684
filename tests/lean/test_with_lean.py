"""Lean accepts the files that are written, and rejects them once they say something false."""

from fractions import Fraction

import pytest

import exactgames as eg
from exactgames import catalog
from exactgames.lean.spelling import string
from tests.lean.samples import AWKWARD, awkward_game, random_game

pytestmark = pytest.mark.lean

CLASSICS = "ace_eight", "blotto", "fingers", "foxholes", "morra", "odds_and_evens"
LONG = Fraction(10**60 + 7, 3**90)
EDGES = {
    "one cell": [["-7/2"]],
    "one row": [[3, -1, "1/2", -1]],
    "one column": [[3], [-1], [3]],
    "all zero": [[0] * 3] * 2,
    "long fractions": [[LONG, -2, 1], [-7, 1 / LONG, 1], [-7, 1 / LONG, 2]],
    "long rows": [[(j * j + 5 * i * j) % 11 - 5 for j in range(34)] for i in range(2)],
    "long columns": [[(i * i + 5 * i * j) % 11 - 5 for j in range(2)] for i in range(34)],
    "negative slopes": [[0, 3, -3], [0, -1, 2], [0, -5, 1], [-1, 9, 9]],
}


def with_sets(game):
    return eg.lean_proof(eg.optimal_sets(game))


@pytest.mark.parametrize("name", CLASSICS)
def test_the_optimal_sets_of_a_classic_are_proved(name, proved):
    assert {"row_optimal_set", "column_optimal_set"} < set(proved(with_sets(getattr(catalog, name)())))


def test_a_solution_alone_is_proved(proved):
    assert proved(eg.lean_proof(eg.solve(catalog.blotto()))) == ["shape", "row_guarantee", "column_guarantee"]


@pytest.mark.parametrize("name", EDGES)
def test_an_unusual_game_is_proved(name, proved):
    assert "row_optimal_set" in proved(with_sets(EDGES[name]))


@pytest.mark.parametrize("seed", range(6))
def test_a_random_game_is_proved(seed, proved):
    assert "row_optimal_set" in proved(with_sets(random_game(seed)))


def test_losses_with_a_constant_sum_are_proved(proved):
    text = eg.lean_proof(eg.solve(eg.parse("(1, 4) (3, 2); (9/2, 1/2) (0, 5)", losses=True)))
    assert "column_share" in proved(text + "example : constantSum = -5 ∧ value = -27/13 := by decide +kernel\n")


def test_awkward_labels_reach_lean_as_they_are(proved):
    codes = [list(map(ord, label)) for label in AWKWARD]
    same = f"example : rows.map (·.toList.map Char.toNat) = {codes} := by decide +kernel\n"
    assert "row_optimal_set" in proved(with_sets(awkward_game()) + same + f"example := {string(chr(0xD800))}\n")


def test_the_gunners_family_can_be_used_in_a_proof_of_ones_own(proved):
    own = (
        "theorem own (b : Rat) (low : 0 ≤ b) (high : b ≤ 1/3) : RowOptimal [1/3, b, 1/3 - b, 1/3] := by\n"
        "  rw [row_optimal_set]; grind\n"
    )
    assert "own" in proved(with_sets(catalog.foxholes()) + own)


@pytest.mark.parametrize(
    ("every", "changes"),
    [
        (False, {"[[1, 1, 0, 0, 0]": "[[0, 1, 0, 0, 0]"}),
        (False, {"[[1, 1, 0, 0, 0]": "[[2, 1, 0, 0, 0]"}),
        (False, {"[[1, 1, 0, 0, 0]": "[[1, 1, 0, 0, 0, 9]"}),
        (False, {"value : Rat := 1/3": "value : Rat := 1/4"}),
        (False, {"[1/3, 1/3, 0, 1/3]": "[1/3, 1/3, 1/3, 1/3]"}),
        (True, {"[[1, 1, 0, 0, 0]": "[[1, 0, 0, 0, 0]"}),  # the strategies stay optimal, but the family shrinks
        (True, {"x3 ≥ 0 :=": "x3 ≥ 1/9 :="}),
        (True, {"x3 ≥ 0 :=": "x3 ≥ 1/9 :=", "(.var 2) (.number (0))": "(.var 2) (.number (1/9))"}),
        (True, {"x3 ≥ 0 :=": "x3 ≥ -1 :=", "(.var 2) (.number (0))": "(.var 2) (.number (-1))"}),
    ],
)
def test_a_file_that_is_changed_to_say_something_false_fails(every, changes, lean):
    text = eg.lean_proof((eg.optimal_sets if every else eg.solve)(catalog.foxholes()))
    for old, new in changes.items():
        assert text.count(old) == 1
        text = text.replace(old, new)
    done = lean(text)
    first_error = int(done.stdout.split(":")[1])
    assert done.returncode == 1
    assert first_error > text[: text.index("/-! ## 4.")].count("\n"), "a theorem fails, and not the syntax"
