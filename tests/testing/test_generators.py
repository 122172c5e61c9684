"""The generated games are as hard as they claim, shrink well, and can be pasted."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import Phase
from hypothesis import strategies as st

import exactgames as eg
from exactgames import testing
from tests.testing.sampling import SEEDS, run, sample

NAMES = {name: getattr(eg, name) for name in ("MatrixGame", "BimatrixGame", "TreeGame", "StagedGame")}
NAMES |= {name: getattr(eg, name) for name in ("Move", "Chance", "Next", "Simultaneous")}
NAMES |= {"Fraction": Fraction, "Planted": testing.Planted}
GENERATORS = [getattr(testing, name) for name in testing.__all__ if name.endswith("_games")]


def pasted(source):
    return eval(source, dict(NAMES))  # noqa: S307


def needs_mixing(game):
    optima = eg.pure_optima(game, verify=False)
    return optima.row is None or optima.column is None


def paths(node, before=()):
    """Yield each node that is not a leaf, with the nodes that lead to it and the branch taken at each."""
    if not node.is_leaf:
        yield node, before
    for action, child in zip(node.actions, node.children, strict=True):
        yield from paths(child, (*before, (node, action)))


def features(game):
    found, deals = set(), {}
    for node, before in paths(game.root):
        if node.is_chance:
            found |= {"unequal chances"} if len(set(node.chances)) > 1 else set()
            continue
        found |= {"moves twice" for earlier, _ in before if earlier.player == node.player}
        seen = deals.setdefault((node.player, node.information_set), [])
        seen.append(tuple(action for earlier, action in before if earlier.is_chance))
        found |= {"wide set"} if len(seen) > 1 else set()
        found |= {"private deal"} if len(set(seen)) > 1 else set()
    return found


def smallest(games, is_wanted):
    """Return the game that Hypothesis shrinks a failure to, and the source that it prints for it."""
    failures = []

    def test(game):
        if is_wanted(game):
            failures.append(game)
            raise AssertionError

    with pytest.raises(AssertionError) as caught:
        run(test, games, 1, phases=(Phase.generate, Phase.shrink))
    return failures[-1], caught.value.__notes__[0].partition("game=")[2].rpartition(",")[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("generator", [testing.tree_games, testing.degenerate_games])
def test_most_games_need_mixing(generator, seed):
    assert sum(map(needs_mixing, sample(generator(), seed))) >= 60


def test_trees_hide_things():
    games = sample(testing.tree_games(), 1)
    found = list(map(features, games))
    for feature in "private deal", "wide set", "unequal chances", "moves twice":
        assert sum(feature in each for each in found) >= 25, feature
    assert any(len(each) == 4 for each in found)
    assert all(game.has_perfect_recall for game in games)


@pytest.mark.parametrize("limit", [1, 2, 3, 5, 40])
def test_trees_keep_to_their_arguments(limit):
    for game in sample(testing.tree_games(limit, st.sampled_from([2, 7])), 1, 10):
        nodes = [game.root, *(child for node, _ in paths(game.root) for child in node.children)]
        payoffs = [node.payoff for node in nodes if node.is_leaf]
        assert len(payoffs) <= limit
        assert set(payoffs) <= {2, 7}


@pytest.mark.parametrize("limit", [1, 2, 3])
def test_matrices_and_stages_keep_to_their_arguments(limit):
    for generator in testing.badly_scaled_games, testing.nearly_singular_games:
        assert all(max(game.shape) <= limit for game in sample(generator(limit), 1, 10))
    for game in sample(testing.staged_games(limit, limit), 1, 10):
        assert max(len(game.states), *(len(side) for stage in game.stages.values() for side in stage[:2])) <= limit


def test_the_numerically_hard_games_are_so():
    singular = [np.array(game, float) for game in sample(testing.nearly_singular_games(), 1, 40)]
    assert all(np.linalg.svd(each, compute_uv=False)[-1] < 1e-4 for each in singular)
    sizes = [[abs(a) for row in game.payoffs for a in row if a] for game in sample(testing.badly_scaled_games(), 1)]
    assert sum(max(each) > 10**6 * min(each) for each in sizes) >= 40


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_game_can_be_pasted(generator):
    for game in sample(generator(), 2, 25):
        assert pasted(repr(game)) == game


@pytest.mark.parametrize(
    ("generator", "is_wanted", "is_small"),
    [
        (testing.tree_games, needs_mixing, lambda game: game.size <= 11),
        (testing.degenerate_games, needs_mixing, lambda game: max(game.shape) <= 3),
        (
            testing.badly_scaled_games,
            lambda game: max(map(max, game.payoffs)) > 10**3,
            lambda game: game.shape == (2, 2),
        ),
        (testing.nearly_singular_games, needs_mixing, lambda game: max(game.shape) <= 3),
        (testing.staged_games, lambda game: len(game.states) > 1, lambda game: len(repr(game)) < 200),
        (testing.planted_games, lambda planted: planted.value > 0, lambda planted: planted.game.shape == (1, 1)),
        (testing.bimatrix_games, lambda game: game.shape[0] > 1, lambda game: game.shape == (2, 1)),
    ],
)
def test_a_failure_shrinks_and_is_printed_as_source(generator, is_wanted, is_small):
    game, source = smallest(generator(), is_wanted)
    assert is_small(game)
    assert pasted(source) == game
