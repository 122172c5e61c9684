import json
import pickle
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactgames as eg
from exactgames import catalog, limits
from exactgames.kinds.tree import solver as tree_solver
from exactgames.lp.sparse import guessing, symmetry
from tests.trees import trees

any_trees = trees() | trees(chance=False) | trees(forgetful=True)


@given(any_trees)
def test_the_tree_and_its_strategic_form_have_one_value(game):
    solution = eg.solve(game)
    assert solution.value == eg.solve(game.strategic_form()).value
    assert eg.exploitability(game, row=solution.row, column=solution.column) == 0
    assert eg.verify(json.dumps(solution.certificate), game).value == solution.value


@given(trees(depth=5))
def test_every_shortcut_gives_the_same_value(game):
    value = eg.solve(game).value
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tree_solver, "REDUCED_SEQUENCES", 0)
        patch.setattr(tree_solver, "WORTHWHILE", 1)
        patch.setattr(guessing, "UNGUIDED_SIZE", 0)
        patch.setattr(symmetry, "WORTHWHILE", 1)
        assert eg.verify(tree_solver.solve_sequence_form(game).certificate).value == value


@given(trees())
def test_mixed_and_behaviour_strategies_convert_without_loss(game):
    matrix = game.strategic_form()
    uniform = [Fraction(1, len(matrix.rows))] * len(matrix.rows)
    behaviour = game.to_behaviour(row=uniform)
    guarantee = eg.best_response(matrix, row=uniform).value
    assert eg.best_response(game, row=behaviour).value == eg.best_response(game, row=uniform).value == guarantee
    assert eg.best_response(matrix, row=game.to_mixed(row=behaviour)).value == guarantee
    assert game.to_mixed(column=eg.solve(game).column) in eg.optimal_sets(matrix).column


@given(any_trees)
def test_pure_optima_agree_with_the_strategic_form(game):
    optima, matrix = eg.pure_optima(game), game.strategic_form()
    assert (optima.row is not None, optima.column is not None) == (
        matrix.maximin == optima.value,
        matrix.minimax == optima.value,
    )
    assert eg.verify(optima.certificate).value == optima.value


@given(trees(depth=3) | trees(depth=3, forgetful=True), st.randoms(use_true_random=True))
def test_the_optimal_sets_hold_just_the_unexploitable_strategies(game, generator):
    sets, matrix = eg.optimal_sets(game), game.strategic_form()
    assert eg.verify(sets.certificate).value == sets.value
    assert all(eg.exploitability(game, row=vertex) == 0 for vertex in (*sets.row.vertices, sets.row.central))
    assert all(vertex in sets.column for vertex in eg.optimal_sets(matrix).column.vertices.listed)
    plan = {generator.choice(matrix.rows): 1}
    assert (plan in sets.row) == (eg.exploitability(game, row=plan) == 0)
    assert str(sets)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("build", "value"),
    [
        (lambda: catalog.morra_sequential(coins=4), "-62339201976/1002348575275"),
        (lambda: catalog.kuhn_poker(ranks=13), "-5/78"),
        (catalog.leduc, "-1454920850547486749701863871533/16995463438839962469905132501930"),
        (catalog.liars_dice, "-7/258"),
    ],
)
def test_large_trees(build, value):
    assert eg.solve(build()).value == Fraction(value)


def test_a_wrong_basis_is_repaired(monkeypatch):
    true_guess = guessing.guess_basis
    monkeypatch.setattr(guessing, "guess_basis", lambda programme: true_guess(programme)[::2])
    assert eg.solve(catalog.kuhn_poker(ranks=13)).value == Fraction(-5, 78)


@pytest.mark.parametrize("nudge", [Fraction(1, 10**40), 10**400], ids=["near ties", "beyond a double"])
def test_payoffs_that_doubles_cannot_tell_apart(nudge):
    @eg.rules("Ann", "Bob")
    def game(table, ann, bob):
        x, y = table.deal(range(8), ann, bob)
        win = (1 if x // 2 > y // 2 else -1) + nudge * (x == 3)
        return win if ann.picks("check", "bet") == "check" else 1 if bob.picks("fold", "call") == "fold" else 2 * win

    solution = eg.solve(game)
    assert eg.verify(solution.certificate, game).value == solution.value


def test_kuhn_poker_has_the_known_family():
    sets = eg.optimal_sets(catalog.kuhn_poker())
    assert str(sets.row) == "bet J with a, bet K with 3a, call Q with a + 1/3, for 0 <= a <= 1/3"
    assert (sets.row.dimension, len(sets.row.vertices), sets.column.is_unique) == (1, 2, True)
    always_bets_k = next(vertex for vertex in sets.row.vertices if vertex["holding K"]["bet"] == 1)
    assert always_bets_k.unreached == ("holding K, after Ann check, Beth bet",)
    assert sum(always_bets_k["holding K, after Ann check, Beth bet"].values()) == 1


def test_depth_is_not_limited_by_recursion():
    node = 0
    for k in range(20_000):
        node = eg.Move("AB"[k % 2], {"stop": 1 if k % 2 else -1, "go": node})
    solution = pickle.loads(pickle.dumps(eg.solve(eg.TreeGame(node, ["A", "B"]))))
    assert (solution.value, solution.row.is_pure, solution.column.is_pure) == (0, True, True)
    assert eg.verify(solution.certificate).value == 0
    assert "backward induction" in str(solution)


def test_imperfect_recall_is_reported_and_solved_in_plans():
    def again(left, right):
        return eg.Move("driver", {"exit": left, "go": right}, information_set="junction")

    game = eg.TreeGame(again(0, again(4, 1)), ["driver", "road"])
    solution = eg.solve(game)
    assert (solution.value, solution.row.support) == (1, ("go",))
    assert "imperfect recall" in str(solution)
    with pytest.raises(eg.GameError, match="imperfect recall"):
        game.to_behaviour(row=solution.row)


def test_a_best_response_names_the_punishment():
    reply = eg.best_response(catalog.endgame(), row={"with the winner": "bet", "with the loser": [0, 1]})
    assert (reply.value, reply.strategy["after I bet"].support) == (Fraction(-3, 2), ("call",))


@pytest.mark.parametrize(
    ("strategy", "says"),
    [
        ({"with the winner": "bet"}, "does not say what to do"),
        ({"with the winer": {"bet": 1}}, "Did you mean 'with the winner'"),
        ({"with the winner": "raise", "with the loser": "bet"}, "no strategy 'raise'"),
        ({"with the winner": [0.83, 0.16], "with the loser": "bet"}, "add up to 99/100"),
    ],
)
def test_a_bad_strategy_names_the_set(strategy, says):
    with pytest.raises(eg.GameError, match=says):
        eg.best_response(catalog.endgame(), row=strategy)


def test_a_dozen_items_are_packed_or_found_not_to_fit():
    items = [913, 377, 710, 428, 655, 917, 502, 841, 657, 333, 999, 668]
    optima = eg.pure_optima(catalog.bin_packing(items, bins=4))
    assert list(map(sum, catalog.partition(optima.row))) == [2000] * 4
    refusal = eg.pure_optima(
        catalog.bin_packing([items[0] + 1, items[1] - 2, items[2] + 4, items[3] - 3, *items[4:]], bins=4)
    )
    assert (refusal.row, refusal.certified) == (None, (True, True))
    assert "uncertified" not in str(refusal)


def test_work_past_a_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "SEARCH_STEPS", 2000)
    game = catalog.leduc(ranks=2)
    for work in game.strategic_form, lambda: eg.pure_optima(catalog.leduc()), lambda: str(eg.optimal_sets(game)):
        with pytest.raises(eg.LimitError):
            work()
