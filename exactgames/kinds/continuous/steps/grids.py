"""Chooses the next grid of hands, from the steps that were best on the last one."""

from itertools import chain, pairwise

from flint import fmpq

from exactgames.kinds.continuous.steps.bounds import Steps, regrets
from exactgames.kinds.continuous.steps.payoffs import Kernels

COSTLY = fmpq(1, 1000)  # a cell is costly if its regret is at least this share of the greatest
COSTLY_CELLS = 12
# The extreme hands often act alone.
NEAR_THE_ENDS = [hand for k in range(8) for hand in (fmpq(1, 4**k), 1 - fmpq(1, 4**k))]


def refined(steps: Steps) -> list[fmpq]:
    """Return a finer grid, by halving the widest of the restless cells."""
    restless = restless_cells(steps)
    widest = max(high - low for low, high in restless)
    return sorted(steps.grid + [(low + high) / 2 for low, high in restless if 4 * (high - low) >= widest])


def focused(kernels: Kernels, steps: Steps, keeps_points: bool) -> list[fmpq]:
    """Return a grid for showdown payoffs, in which the cells whose hands could gain the most are halved.

    That also finds an action that too few hands take for the steps to show it. Unless the grid `keeps_points`, cells
    that are neither costly nor restless are joined where they meet, since gains are linear across them.
    """
    losses = regrets(kernels, steps)
    least = COSTLY * max(losses)
    costly = [cell for cell, loss in zip(pairwise(steps.grid), losses, strict=True) if loss >= least]
    kept = steps.grid if keeps_points else [steps.grid[0], *chain(*restless_cells(steps), *costly), steps.grid[-1]]
    return sorted({*kept, *((low + high) / 2 for low, high in costly)})


def closer(kernels: Kernels, steps: Steps) -> list[fmpq]:
    """Return a grid that halves the cells near a change and those whose hands could gain most, and joins the others."""
    by_regret = sorted(zip(regrets(kernels, steps), pairwise(steps.grid), strict=True))
    cells = [*restless_cells(steps), *(cell for _, cell in by_regret[-COSTLY_CELLS:])]
    return sorted({*NEAR_THE_ENDS, *(hand for low, high in cells for hand in (low, (low + high) / 2, high))})


def restless_cells(steps: Steps) -> list[tuple[fmpq, fmpq]]:
    """Return the cells in and next to which a strategy changes, or all the cells if there are none."""
    cells, plans = list(pairwise(steps.grid)), list(zip(*steps.plans, strict=True))
    restless = [cell for k, cell in enumerate(cells) if any(plan != plans[k] for plan in plans[max(k - 1, 0) : k + 2])]
    return restless or cells
