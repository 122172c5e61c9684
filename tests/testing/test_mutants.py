"""The default generators and assertions pass right solvers, and catch each usual bug within 100 examples."""

from functools import cache

import pytest

from exactgames import testing
from tests.testing.sampling import SEEDS, sample
from tests.testing.solvers import cfr, shapley, simplex


def try_cfr(solver, game):
    row, column = solver(game).solve()
    testing.assert_optimal(game, row=row, column=column, tolerance=0.25)


def try_simplex(solver, game):
    value, row, column = solver(game.payoffs).solve()
    testing.assert_optimal(game, row=row, column=column)
    testing.assert_value(game, value)


def try_shapley(solver, game):
    value, row, column = solver(game).solve()
    testing.assert_optimal(game, row=row, column=column, tolerance=1e-6)
    testing.assert_value(game, value, tolerance=1e-6)


@cache
def examples(generator, seed):
    return list(dict.fromkeys(sample(generator(), seed)))


TREES, STAGES = (try_cfr, testing.tree_games), (try_shapley, testing.staged_games)
DEGENERATE, SCALED, SINGULAR = (
    (try_simplex, generator)
    for generator in (testing.degenerate_games, testing.badly_scaled_games, testing.nearly_singular_games)
)
RIGHT = [
    (cfr.Cfr, *TREES),
    (shapley.Shapley, *STAGES),
    *((simplex.Simplex, *s) for s in (DEGENERATE, SCALED, SINGULAR)),
]
MUTANTS = [
    *((mutant, *TREES) for mutant in cfr.Cfr.__subclasses__()),
    *((mutant, *STAGES) for mutant in shapley.Shapley.__subclasses__()),
    (simplex.Transposed, *DEGENERATE),
    (simplex.WrongSign, *DEGENERATE),
    (simplex.NoRuleAgainstCycling, *DEGENERATE),
    (simplex.SkipsRatiosOfZero, *DEGENERATE),
    (simplex.ValueLeftShifted, *DEGENERATE),
    (simplex.SmallIsZero, *SCALED),
    (simplex.SmallIsZero, *SINGULAR),
]


@pytest.mark.slow
@pytest.mark.parametrize(("solver", "attempt", "generator"), RIGHT)
def test_a_right_solver_passes(solver, attempt, generator):
    for game in examples(generator, SEEDS[0]):
        attempt(solver, game)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("mutant", "attempt", "generator"), MUTANTS)
def test_a_bug_is_caught(mutant, attempt, generator, seed):
    with pytest.raises(AssertionError, match=r"Not optimal|is not one|is not within"):
        for game in examples(generator, seed):
            attempt(mutant, game)
