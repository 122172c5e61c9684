"""The search for equilibria, by each of its paths, and what it prints."""

import json
import pickle
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from click.testing import CliRunner

import exactgames as eg
from exactgames import limits
from exactgames.cli import main
from exactgames.kinds.bimatrix import batches, floating, pruning, solver
from tests.oracles import bimatrices

WINKELS = "(1,1) (3,2); (1,0) (3,-1); (3,-2) (1,2); (3,4) (1,-1); (5/2,-1) (5/2,6); (5/2,6) (5/2,-1)"


def random_game(side, top, seed=0):
    dice = Random(seed)
    return eg.BimatrixGame(*([[dice.randint(0, top) for _ in range(side)] for _ in range(side)] for _ in range(2)))


def give_up(_):
    raise batches.Unresolved


@pytest.mark.slow
@pytest.mark.parametrize("path", ["floats", "exact", "mixtures", "noise"])
def test_each_path_agrees_with_brute_force(monkeypatch, path):
    monkeypatch.setattr(solver, "LISTED_SIDE", 0)
    if path == "exact":
        monkeypatch.setattr(floating.FloatSearch, "tree", give_up)
    if path == "mixtures":
        monkeypatch.setattr(pruning, "FEW_CELLS", 0)
    if path == "noise":

        def rough_pivot(tables, *rest, pivot=batches.pivot):
            pivot(tables, *rest)
            tables[:] = tables.round(1) + 0.01

        monkeypatch.setattr(batches, "pivot", rough_pivot)
    for seed in range(60):
        bimatrices.check(bimatrices.draw(Random(seed)))


@pytest.mark.parametrize("top", [1, 99])
def test_floats_and_exact_pivots_agree_on_a_larger_game(monkeypatch, top):
    found = eg.equilibria(game := random_game(10, top))
    monkeypatch.setattr(floating.FloatSearch, "tree", give_up)
    assert list(eg.equilibria(game)) == list(found)
    assert len(found) > 5


def test_coordination_has_an_equilibrium_for_each_support():
    identity = [[int(i == j) for j in range(8)] for i in range(8)]
    assert len(eg.equilibria(eg.BimatrixGame(identity, identity))) == 2**8 - 1


def test_indifferent_players_have_one_subset():
    found = eg.equilibria(eg.BimatrixGame([[0] * 9] * 9, [[0] * 9] * 9))
    assert (len(found), len(found.subsets), len(found.subsets[0].rows)) == (81, 1, 9)


def test_a_long_chain_of_dominance_by_mixtures():
    claims = [[min(i, j) + 2 * ((i < j) - (i > j)) for j in range(2, 41)] for i in range(2, 41)]
    (only,) = eg.equilibria(eg.BimatrixGame(claims, list(zip(*claims, strict=True))))
    assert only.payoffs == (2, 2)


@pytest.mark.parametrize("seed", range(10))
def test_a_zero_sum_game_agrees_with_its_optimal_sets(seed):
    rows = random_game(5, 2, seed).payoffs[0]
    found, sets = eg.equilibria(eg.MatrixGame(rows)), eg.optimal_sets(eg.MatrixGame(rows))
    vertices = ([vertex.odds for vertex in each.vertices] for each in (sets.row, sets.column))
    assert {(each.row.odds, each.column.odds) for each in found} == set(product(*vertices))
    assert eg.verify(found.certificate, eg.MatrixGame(rows)).kind == "bimatrix"


def test_overlapping_families():
    found = eg.equilibria(WINKELS)
    assert (len(found), len(found.pure), len(found.subsets), len(found.components)) == (12, 2, 7, 1)
    assert list(found)[:2] == list(found.pure)
    text = " ".join(found.text().split())
    assert "R3 with p, R4 with 1 - p, for 0 <= p <= 5/9 Column: C1 Row gets 3, and Column gets 4 - 6p." in text
    assert "Families 1, 2, 3, 4, 5, 6 and 7 form one component." in text
    assert list(pickle.loads(pickle.dumps(found))) == list(found)


def test_a_family_avoids_a_letter_that_is_a_label():
    game = eg.BimatrixGame([[0, 0]], [[0, 0]], ["a"], ["p", "q"])
    assert "p with s, q with 1 - s, for 0 <= s <= 1" in eg.equilibria(game).text()


def test_a_zero_sum_game_is_called_so():
    assert eg.equilibria("1 -2; -7 8").text().startswith("Zero-sum game, 2 x 2.")


def test_json_lists_zeros_and_payoffs():
    data = json.loads(eg.equilibria("(3, 3) (0, 5); (5, 0) (1, 1)").json())
    (only,) = data["equilibria"]
    assert only == {"strategies": [{"R1": "0", "R2": "1"}, {"C1": "0", "C2": "1"}], "payoffs": ["1", "1"], "pure": True}
    assert (data["subsets"], data["components"], data["verified"]) == ([[0]], [[0]], True)


def test_a_long_list_says_that_it_is_cut():
    identity = [[int(i == j) for j in range(7)] for i in range(7)]
    found = eg.equilibria(eg.BimatrixGame(identity, identity))
    assert "Only the first 100 are listed" in found.text()
    assert "127." in found.text(full=True)


@pytest.mark.parametrize("limit", ["SEARCH_NODES", "EQUILIBRIA", "BIMATRIX_CELLS"])
def test_past_a_limit_no_partial_list_is_given(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(eg.LimitError, match="grows exponentially"):
        eg.equilibria(random_game(10, 99))


def test_the_command_writes_a_certificate(tmp_path):
    proof = str(tmp_path / "proof.json")
    assert CliRunner().invoke(main, ["equilibria", WINKELS, "--certificate", proof]).exit_code == 0
    assert "There are no others." in CliRunner().invoke(main, ["verify", proof, WINKELS]).output
    assert CliRunner().invoke(main, ["verify", proof, WINKELS.replace("6", "7")]).exit_code == 1


@pytest.mark.parametrize(
    ("task", "message"),
    [
        (lambda: eg.solve(WINKELS), "exactgames equilibria"),
        (lambda: eg.BimatrixGame([[1, 2]], [[1], [2]]), "A is 1 x 2, and B is 2 x 1"),
        (lambda: eg.BimatrixGame([[1]], [["1/0"]]), "B: Row 1, column 1"),
        (lambda: eg.equilibria(eg.BimatrixGame([["t"]], [[1]])), "as in t=1"),
        (lambda: eg.equilibria(eg.catalog.silent_duel()), "use solve"),
    ],
)
def test_refusals(task, message):
    with pytest.raises(eg.GameError, match=message):
        task()


def test_a_parameter_can_be_given_a_value():
    game = eg.BimatrixGame([["t", 0], [0, 1]], [[1, 0], [0, "t"]]).subs({"t": 3})
    assert eg.equilibria(game)[2].payoffs == (Fraction(3, 4), Fraction(3, 4))
