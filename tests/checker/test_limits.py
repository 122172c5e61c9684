"""Past a limit the checker cannot judge. The limits that take long to reach are lowered."""

import json

import pytest

from exactgames import checker
from tests.checker.mutants import mutant
from tests.checker.sweep import original

ENTRY = "game", "payoffs", 0, 0
WIDE_SET = {"name": "wide", "actions": list(map(str, range(10_000)))}


@pytest.mark.parametrize(
    ("kind", "path", "change", "says"),
    [
        ("matrix", ("value",), "1" * 10_000_001, "10,000,000 digits"),
        ("roots", ("value",), "1" * 10_000_001, "10,000,000 characters"),
        ("roots", ("value",), "(" * 5_000, "nested too deeply"),
        ("plans", ("plans",), [[[]] * 5_001, [[]] * 5_000], "25,000,000 cells"),
        ("roots", ("game", "symbols"), list("abcdefghijk"), "10 parameters"),
        ("roots", ENTRY, " + ".join(f"sqrt({k})" for k in range(2, 9)), "6 square roots"),
        ("irrational thresholds", ("root", "unknowns"), [f"u{k}" for k in range(41)], "40 unknowns"),
        ("continuous hands", ("game", "nodes", 1, "above", 0, 0), 40, "39 for the power"),
        ("one parameter", ENTRY, "t**4001", "4,000 for an exponent"),
        ("one parameter", ENTRY, "t**4000*t", "4,000 for the degree"),
        ("one parameter", ENTRY, "(2**4000)**501", "2,000,000 bits"),
    ],
    ids=lambda argument: str(argument)[:20],
)
def test_just_past_a_limit(kind, path, change, says):
    with pytest.raises(checker.Unreadable, match=says):
        checker.verify(mutant(original(kind), path, change))


def test_an_optimal_set_with_too_many_coordinates():
    game = {"players": ["A", "B"], "information_sets": [[WIDE_SET], []], "nodes": [[0, 0], *["0"] * 10_000]}
    claims = {"value": "0", "strategies": [[["1/10000"] * 10_000], []], "optimal_sets": [{}, {}]}
    with pytest.raises(checker.Unreadable, match="10,000 coordinates"):
        checker.verify({"format": 1, "kind": "tree", "game": game} | claims)


@pytest.mark.parametrize(
    ("kind", "limit"),
    [
        ("matrix", "document.MOST_BYTES"),
        ("matrix", "document.MOST_SCALED_BITS"),
        ("optimal sets", "vertices.MOST_RAYS"),
        ("tree's optimal sets", "tree_sets.MOST_CONDITIONS"),
        ("irrational thresholds", "continuous_roots.MOST_CONDITIONS"),
        ("irrational thresholds", "intervals.MOST_HALVINGS"),
        ("discounted stages", "residues.MOST_HALVINGS"),
        ("one parameter", "polynomials.MOST_PRODUCTS"),
        ("equilibria", "bimatrix.MOST_NODES"),
        ("equilibria", "bimatrix.MOST_PAIRS"),
        ("equilibria", "bimatrix.MOST_EQUILIBRIA"),
        ("equilibria", "bimatrix.MOST_SUBSETS"),
        ("a symmetric square", "cells.MOST_DEGREE"),
        ("symmetric hands", "continuous_symmetry.MOST_COEFFICIENTS"),
        ("roots", "formula_uniqueness.MOST_MINORS"),
        ("an infinite matrix", "infinite.MOST_CHOICES"),
        ("every size with a parameter", "leaves.MOST_BASE_BITS"),
        ("every size with a parameter", "leaves.MOST_FACTORS"),
        ("atoms in a field", "number_field.MOST_DEGREE"),
        ("an infinite matrix", "orthants.MOST_LEAVES"),
        ("every size with a parameter", "orthants.MOST_REALS"),
        ("a recursion", "recursion_game.MOST_INDICES"),
        ("a recursion", "recursion_game.MOST_LINES"),
        ("a recursion", "recursion_game.MOST_BITS"),
        ("every size with a parameter", "sized.MOST_SIZES"),
        ("every size with a parameter", "sized.MOST_ENTRIES"),
        ("a symmetric square that jumps", "square.MOST_CURVES"),
        ("no optimal strategy on a square", "square.MOST_STEPS"),
        ("a symmetric square", "square_game.MOST_DEGREE"),
        ("a symmetric square", "square_mixtures.MOST_PARTS"),
        ("a symmetric square that jumps", "square_symmetry.MOST_CASES"),
        ("a symmetric square", "terms.MOST_CHARACTERS"),
        ("an infinite matrix", "terms.MOST_SUMMANDS"),
        ("a search for a pure optimum", "tree_pure.MOST_AMOUNTS"),
    ],
)
def test_a_true_certificate_past_a_lowered_limit(kind, limit, monkeypatch):
    certificate = original(kind)  # first, since some solvers search with the checker's own tests
    monkeypatch.setattr(f"exactgames.checker.{limit}", 0)
    with pytest.raises(checker.Unreadable, match="limit of 0"):
        checker.verify(certificate)


def test_a_lack_of_memory_is_no_verdict(monkeypatch):
    def exhausted(_):
        raise MemoryError

    monkeypatch.setattr(checker, "load", exhausted)
    with pytest.raises(checker.Unreadable, match="memory"):
        checker.verify(original("matrix"))


def test_long_white_space_is_read_at_once():
    certificate = json.loads(original("roots"))
    certificate["strategies"][0][0] += " " * 1_000_000
    assert checker.verify(certificate)


def test_a_root_of_a_reducible_polynomial_needs_no_endless_halving():
    text = original("discounted stages").replace("2*x**2 + 5*x - 2", "(2*x**2 + 5*x - 2)*(x + 7)")
    assert checker.verify(text).claims[1].startswith("The value is x,")
    with pytest.raises(checker.Rejected, match="not that of the first state"):
        checker.verify(mutant(text, ("value",), "x + (x + 7)/10**100"))
