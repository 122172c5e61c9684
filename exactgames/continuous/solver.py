"""Solves a game with continuous hands: exactly where it finds the structure, and otherwise within proved bounds."""

from collections.abc import Sequence
from itertools import pairwise

from flint import fmpq

from exactgames import limits
from exactgames.continuous.discretising import best_steps
from exactgames.continuous.game import ContinuousGame
from exactgames.continuous.kernel import Kernel
from exactgames.continuous.showdown import exact_steps, simplest, structure_of
from exactgames.continuous.solution import ContinuousSolution, solution_from
from exactgames.continuous.steps import Steps, assess, merged
from exactgames.progress import announce

FIRST_CELLS = 24
WANTED_GAP = fmpq(9, 10**7)  # bounds are rounded outwards, and must still be at most 1e-6 apart
SHOWDOWN_ROUNDS = 12  # to go on looking for the exact structure, even once the bounds are close
MOST_ROUNDS = 30
MOST_CELLS = 1500


def solve_continuous(game: ContinuousGame) -> ContinuousSolution:
    kernels = Kernel(game, 0), Kernel(game, 1)
    return solution_from(game, kernels, *find_steps(kernels))


def find_steps(kernels: Sequence[Kernel]) -> tuple[Steps, fmpq, fmpq]:
    """Step strategies, and the lower and upper bounds that they prove."""
    size = sum(kernel.own.count - 1 for kernel in kernels)
    limits.require_at_most(limits.BETTING_ACTIONS, size, "actions in the betting", "Use a smaller betting tree.")
    grid = [fmpq(k, FIRST_CELLS) for k in range(FIRST_CELLS + 1)]
    for turn in range(MOST_ROUNDS):
        announce("Refining the grid of hands", len(grid) - 1)
        steps = Steps(grid, (best_steps(kernels[0], grid), best_steps(kernels[1], grid)))
        if kernels[0].is_showdown and (exact := exact_steps(kernels, structure_of(steps))):
            steps = simplest(kernels, exact)
        lower, upper = assess(kernels, steps)
        if lower == upper:
            coarse = merged(steps)
            steps = coarse if assess(kernels, coarse) == (lower, upper) else steps
            break
        is_close = upper - lower <= WANTED_GAP and (turn >= SHOWDOWN_ROUNDS or not kernels[0].is_showdown)
        if is_close or len(grid) > MOST_CELLS:
            break
        grid = refined(steps)
    return steps, lower, upper


def refined(steps: Steps) -> list[fmpq]:
    """Halve the widest of the cells in and next to which a strategy changes."""
    cells, plans = list(pairwise(steps.grid)), list(zip(*steps.plans, strict=True))
    restless = [cell for k, cell in enumerate(cells) if any(plan != plans[k] for plan in plans[max(k - 1, 0) : k + 2])]
    widest = max(high - low for low, high in restless or cells)
    return sorted(steps.grid + [(low + high) / 2 for low, high in restless or cells if 4 * (high - low) >= widest])
