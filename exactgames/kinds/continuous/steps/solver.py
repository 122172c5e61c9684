"""Finds step strategies on ever finer grids of hands, by adaptive refinement.

Each round finds both players' best steps on the grid and assesses them exactly, and `grids` then halves some cells.
With showdown payoffs, each round also tries to make the steps exact, and the bounds then meet. The method is this
project's own, and builds on the linear programmes of `float_guess`, `showdown_guess` and `exact_showdown`.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from flint import fmpq

from exactgames import limits
from exactgames.exact.conversions import as_fraction
from exactgames.kinds.continuous.game import ContinuousGame
from exactgames.kinds.continuous.solution import BOUND_UNIT, ContinuousSolution, Symmetry
from exactgames.kinds.continuous.steps.bounds import Steps, assess, merged
from exactgames.kinds.continuous.steps.exact_showdown import exact_steps, simplest, structure_of
from exactgames.kinds.continuous.steps.float_guess import best_steps
from exactgames.kinds.continuous.steps.grids import closer, focused, refined
from exactgames.kinds.continuous.steps.payoffs import Kernels, actions_in, is_large, kernels_of
from exactgames.kinds.continuous.steps.showdown_guess import best_showdown_steps
from exactgames.kinds.continuous.steps.symmetry import symmetry_of
from exactgames.kinds.continuous.strategies import Strategies
from exactgames.kinds.tree.behaviour import BehaviourStrategy
from exactgames.lp.sparse import whole_numbers
from exactgames.progress import announce

FIRST_CELLS = 24
WANTED_GAP = fmpq(9, 10**7)  # bounds are rounded outwards, and must still be at most 1e-6 apart
SHOWDOWN_ROUNDS = 12  # the exact structure is sought for this many refinements, even if the bounds are close
MOST_ROUNDS = 30
MOST_CELLS = 1500
PLAIN_CELLS = 100  # `closed_in` starts from the first grid that is finer than this
MOST_CLOSE_CELLS = 400


class Round(NamedTuple):
    """The result on one grid: step strategies, and the bounds on the value that they prove."""

    steps: Steps
    lower: fmpq
    upper: fmpq


def solve_showdown(game: ContinuousGame) -> ContinuousSolution:
    """Solve a game whose stakes are numbers, and whose payoffs depend only on who has the higher hand."""
    kernels = kernels_of(game)
    return solution_from(game, kernels, find_steps(kernels))


def find_steps(kernels: Kernels) -> Round:
    """Refine the grid for as long as a showdown game may need, and return the best round."""
    found = list(rounds(kernels, SHOWDOWN_ROUNDS))
    if kernels[0].is_showdown and found[-1].lower < found[-1].upper:
        start = next((steps for steps, _, _ in found if len(steps.grid) > PLAIN_CELLS), found[-1].steps)
        if exact := closed_in(kernels, start):
            return Round(exact, *assess(kernels, exact))
    return found[-1]


def closed_in(kernels: Kernels, steps: Steps) -> Steps | None:
    """Return optimal steps for a showdown game, or None, from grids that close in on each change in some `steps`.

    That finds a stretch of hands which is too thin for `rounds`, as it is near stakes at which the stretch vanishes.
    """
    for _ in range(SHOWDOWN_ROUNDS):
        if len(grid := closer(kernels, steps)) > MOST_CLOSE_CELLS:
            break
        announce("Closing in on the thresholds", len(grid) - 1)
        steps = Steps(grid, (best_showdown_steps(kernels[0], grid), best_showdown_steps(kernels[1], grid)))
        if exact := exact_steps(kernels, structure_of(steps)):
            return simplest(kernels, exact)
    return None


def rounds(kernels: Kernels, fewest: int) -> Iterator[Round]:
    """Yield a round for each of a series of ever finer grids.

    It stops when the bounds meet, when they are close after at least `fewest` refinements, or at `MOST_ROUNDS` or
    `MOST_CELLS`.
    """
    size = actions_in(kernels)
    limits.require_at_most(limits.BETTING_ACTIONS, size, "actions in the betting", "Use a smaller betting tree.")
    grid = [fmpq(k, FIRST_CELLS) for k in range(FIRST_CELLS + 1)]
    is_large_showdown = kernels[0].is_showdown and is_large(kernels)
    guess = best_showdown_steps if is_large_showdown else best_steps
    for turn in range(MOST_ROUNDS):
        announce("Refining the grid of hands", len(grid) - 1)
        steps = Steps(grid, (guess(kernels[0], grid), guess(kernels[1], grid)))
        if kernels[0].is_showdown and (exact := exact_steps(kernels, structure_of(steps))):
            steps = simplest(kernels, exact)
        lower, upper = assess(kernels, steps)
        if lower == upper and assess(kernels, merged(steps)) == (lower, upper):
            steps = merged(steps)
        yield Round(steps, lower, upper)
        if lower == upper or (upper - lower <= WANTED_GAP and turn >= fewest) or len(grid) > MOST_CELLS:
            return
        # If no structure has shown after many rounds, points stay, so that the bounds can only improve.
        grid = focused(kernels, steps, keeps_points=turn >= SHOWDOWN_ROUNDS) if is_large_showdown else refined(steps)


def solution_from(game: ContinuousGame, kernels: Kernels, found: Round) -> ContinuousSolution:
    """Turn a round into a solution. Bounds that do not meet are rounded outwards, and a symmetry is then sought."""
    low, high = as_fraction(found.lower), as_fraction(found.upper)
    if low < high:
        low, high = Fraction(floor(low * BOUND_UNIT), BOUND_UNIT), Fraction(ceil(high * BOUND_UNIT), BOUND_UNIT)
    behaviours = tuple(
        tuple(
            BehaviourStrategy._realising(game._above._layout, side, kernels[side].own, whole_numbers(plan)[0])
            for plan in plans
        )
        for side, plans in enumerate(found.steps.plans)
    )
    grid = tuple(map(as_fraction, found.steps.grid))
    strategies = Strategies(game, grid, behaviours, are_rough=low < high)
    if low < high and (symmetric := symmetry_of(kernels)):
        value, pairings = symmetric
        symmetry = Symmetry(tuple(map(tuple, pairings)), (low, high))
        return ContinuousSolution(game, (value, value), strategies, _symmetry=symmetry)
    return ContinuousSolution(game, (low, high), strategies)
