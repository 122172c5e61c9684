"""Looks for a second optimal strategy, by moving a little probability between allowed actions.

This is a search by perturbation, and the project's own. It tries one or two shifts at a time, and tests exactly whether
the opponent can gain against the result. Success proves that the optimum is not unique, and failure proves nothing.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from flint import fmpq

from exactgames.exact.multivariate import Polynomial
from exactgames.kinds.continuous.gains import Behaviour, Profile
from exactgames.kinds.continuous.optima.conditions import Optimality

LITTLE = fmpq(1, 1000)  # the scale of a shift, as a share of the source's probability
MOST_TRIES = 300
PARTS = 5  # a cell in which probability moves is cut into this many equal parts
WINDOWS = 1, 3  # the parts in which probability moves


class Shift(NamedTuple):
    """A move of probability from the sequence `source` to `target`, at one information set.

    It applies to the hands in the part of `cell` that has the number `window`.
    """

    cell: int
    window: int
    source: int
    target: int


def second_optimum(optimality: Optimality) -> list[list[Behaviour]] | None:
    """Return another optimal strategy, as behaviours for the equal parts of each cell, or None if none is found."""
    for shifts in islice(candidates(optimality), MOST_TRIES):
        # Two shifts move the same mass of hands, since the conditions are mostly about such masses.
        masses = [mass_of(optimality, shift) for shift in shifts]
        shares = masses[::-1] if len(shifts) == 2 else [optimality.signs.zero + 1]
        profile = shifted(optimality, list(zip(shifts, shares, strict=True)))
        replies = (each for each in profile.surpluses if each.side != optimality.side)
        if all(optimality.signs.never_negative(each.amount, profile.cells[each.cell]) for each in replies):
            for mass in masses:
                optimality.signs.rely_on(mass)
            behaviours = iter(profile.behaviours[optimality.side])
            return [list(islice(behaviours, parts_in(cell, shifts))) for cell in range(len(optimality.allowed))]
    return None


def candidates(optimality: Optimality) -> Iterator[Sequence[Shift]]:
    """Yield the shifts to try together: pairs in opposite directions, then single shifts, and then the other pairs."""
    shifts = [
        Shift(cell, window, source, target)
        for cell, allowed in enumerate(optimality.allowed)
        for source in sorted(optimality.optimal.used(optimality.side, cell) - {0})
        for target in optimality.branches_with(source)
        if target != source and target in allowed
        for window in WINDOWS
    ]
    pairs = [(a, b) for a, b in combinations(shifts, 2) if (a.cell, a.window) != (b.cell, b.window)]
    yield from ((a, b) for a, b in pairs if (a.source, a.target) == (b.target, b.source))
    yield from ([shift] for shift in shifts)
    yield from ((a, b) for a, b in pairs if (a.source, a.target) != (b.target, b.source))


def parts_in(cell: int, shifts: Sequence[Shift]) -> int:
    return PARTS if any(shift.cell == cell for shift in shifts) else 1


def mass_of(optimality: Optimality, shift: Shift) -> Polynomial:
    """Return the mass of the hands in a shift's cell that play its source."""
    low, high = optimality.optimal.cells[shift.cell]
    return (high - low) * optimality.optimal.plans[optimality.side][shift.cell][shift.source]


def shifted(optimality: Optimality, shifts: Sequence[tuple[Shift, Polynomial]]) -> Profile:
    """Return the optimal profile after the shifts. Each moves `LITTLE` times its share of the source's probability."""
    optimal, side = optimality.optimal, optimality.side
    grid, behaviours = [optimal.grid[0]], (list[Behaviour](), list[Behaviour]())
    for cell, (low, high) in enumerate(optimal.cells):
        parts = parts_in(cell, [shift for shift, _ in shifts])
        for window in range(parts):
            grid.append(low + (high - low) * fmpq(window + 1, parts))
            mixes = optimality.plain_behaviour(cell)
            for k, parent, branches in optimality.sequences.decisions:
                if parent in optimal.used(side, cell):
                    mixes[k] = list(optimal.behaviours[side][cell][k])
                for shift, share in shifts:
                    if shift[:2] == (cell, window) and shift.source in branches:
                        amount = mixes[k][shift.source - branches.start] * share * LITTLE
                        mixes[k][shift.source - branches.start] -= amount
                        mixes[k][shift.target - branches.start] += amount
            behaviours[side].append(mixes)
            behaviours[1 - side].append(optimal.behaviours[1 - side][cell])
    return Profile(optimal.betting, grid, behaviours)
