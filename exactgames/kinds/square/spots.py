"""Locates the atoms of a solution roughly, by solving the game on a grid that is made finer where it is used."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from exactgames.exact.floats import Floats
from exactgames.kinds.square.programmes import UNUSED
from exactgames.kinds.square.sampling import Seat
from exactgames.lp.minimax.rough import rough_mixtures

STEPS = 240
ZOOMS = 4
ZOOM = 8
MOST_USED = 60
MOST_SPOTS = 16
BESIDE = 1e-10  # a grid point this far from a landmark stands for the points on that side of it


class Spot(NamedTuple):
    """Some neighbouring grid points in use, as one atom with a `mass` at their centre, the `place`.

    They lie within `width` of it, and `anchor` is the heaviest. A spot with no mass is a reply that is nearly best.
    """

    place: float
    mass: float
    width: float
    anchor: float
    is_fixed: bool


class Sketch(NamedTuple):
    """The `spots` of each player, the best replies that each does not use, and the first player's `earnings`.

    `points` are the grid points that each player uses, and `masses` their probabilities.
    """

    spots: list[list[Spot]]
    unused: list[list[Spot]]
    earnings: float
    points: list[Floats]
    masses: list[Floats]


def sketches(seats: list[Seat]) -> Iterator[Sketch]:
    """Yield sketches of a solution, first of the game as it is, and then with its ties evened out.

    A tie that pays much more or less than the points beside it makes both players spread out on a grid.
    """
    seat = seats[0]

    def evened(x: Floats, y: Floats) -> Floats:
        return (
            seat.payoffs(x, y, 0, np.where(y > 0, -1.0, 1.0)) + seat.payoffs(x, y, 0, np.where(y < 1, 1.0, -1.0))
        ) / 2

    yield from zoomed(seats, seat.payoffs)
    yield from zoomed(seats, evened) if seat.has_jumps else ()


def zoomed(seats: list[Seat], payoffs: Callable[[Floats, Floats], Floats]) -> Iterator[Sketch]:
    """Yield ever sharper sketches of a solution, for as long as it seems to consist of a few atoms."""
    step, grids = 1 / STEPS, [first_grid(seat) for seat in seats]
    for _ in range(ZOOMS):
        table = payoffs(grids[0][:, None], grids[1])
        mixtures = rough_mixtures(table)
        used = [grid[masses > UNUSED] for grid, masses in zip(grids, mixtures, strict=True)]
        spots = [spots_of(grid, masses, step) for grid, masses in zip(grids, mixtures, strict=True)]
        if max(map(len, used)) > MOST_USED or max(map(len, spots)) > MOST_SPOTS:
            return
        earnings = float(mixtures[0] @ table @ mixtures[1])
        regrets = earnings - table @ mixtures[1], mixtures[0] @ table - earnings
        unused = [best_replies(*each, step) for each in zip(grids, regrets, spots, strict=True)]
        yield Sketch(spots, unused, earnings, used, [masses[masses > UNUSED] for masses in mixtures])
        step /= ZOOM
        for side in 0, 1:
            centres = np.append(used[side], [spot.place for spot in unused[side][:8]])
            fine = np.add.outer(np.round(centres / step), np.arange(-2 * ZOOM, 2 * ZOOM + 1)) * step
            grids[side] = merged(np.append(grids[side], fine))


def merged(points: Floats) -> Floats:
    """Return the points that lie from 0 to 1, in order and without repeats."""
    points = np.sort(np.clip(points, 0, 1))
    return points[np.diff(points, prepend=-1) > BESIDE / 100]


def first_grid(seat: Seat) -> Floats:
    """Return an even grid, with the points at which the payoff changes its formula whatever the reply."""
    marks = [*map(float, seat.landmarks())]
    for number, curve in enumerate(seat.curves):
        marks += [] if curve.degrees()[1] else [x for x in seat.curve(number).crossings(np.zeros(1), 1)[0] if 0 < x < 1]
    beside = np.add.outer(marks, [-BESIDE, 0, BESIDE] if seat.has_jumps else [0])
    return merged(np.append(np.arange(STEPS + 1) / STEPS, beside))


def spots_of(grid: Floats, masses: Floats, step: float) -> list[Spot]:
    """Return a spot for each cluster of neighbouring grid points that have some probability."""
    used, spots = np.flatnonzero(masses > UNUSED), []
    for run in np.split(used, np.flatnonzero(np.diff(grid[used]) > 3.5 * step) + 1):
        centre, anchor = float(np.average(grid[run], weights=masses[run])), float(grid[run[masses[run].argmax()]])
        end = round(centre) if min(grid[run[0]], 1 - grid[run[-1]]) < 2 * BESIDE else None
        width = step + grid[run[-1]] - grid[run[0]]
        spots.append(Spot(centre if end is None else end, masses[run].sum(), width, anchor, end is not None))
    return spots


def best_replies(grid: Floats, regrets: Floats, spots: list[Spot], step: float) -> list[Spot]:
    """Return the unused replies that are nearly best: each dip of the regret, and some points of each level stretch."""
    is_level = regrets < 1e-9
    is_even = np.abs(grid * 24 - np.round(grid * 24)) < 1e-12
    padded = np.pad(regrets, 1, constant_values=np.inf)
    is_dip = (regrets < padded[:-2]) & (regrets <= padded[2:]) & (regrets < 30 * step**2)
    found: list[Spot] = []
    for k, x in enumerate(grid):
        if is_level[k] or is_dip[k]:
            is_flat = is_level[np.abs(grid - x) < 3 / STEPS].all()
            is_new = all(abs(x - spot.place) > 3 * spot.width for spot in (*spots, *found))
            if is_new and (is_even[k] if is_flat else is_dip[k]):
                found.append(Spot(x, 0, step, x, bool(is_flat) or x in (0, 1)))
    return found
