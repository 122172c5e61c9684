"""Seeks a proof that a player has no optimal strategy: steps of the opponent that rule out all the player's choices."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from flint import fmpq

from exactgames.checker import Rejected
from exactgames.checker.cells import Cell
from exactgames.checker.document import Part
from exactgames.kinds.square.mixtures import Atom, Claim, Findings, Mixture, Step
from exactgames.kinds.square.numbers import sign, written
from exactgames.kinds.square.proofs import Prover

MOST_STEPS = 4


def steps_against(prover: Prover, findings: Findings, side: int) -> Iterator[Step]:
    """Yield what the opponent of a player might try: the known strategy with its atoms moved, and single points."""
    own, (mixture, value, cuts) = findings.strategies[side], findings.strategies[1 - side]
    seat = prover.seats[1 - side]
    low, high = seat.place(fmpq(0)), seat.place(fmpq(1))
    places = [*mixture.places, *own.cuts, low, high][:12]
    points = [Mixture((Atom(place, fmpq(1), way),)) for place in places for way in (0, -1, 1)]
    moved = [mixture._replace(atoms=tuple(atom._replace(side=way) for atom in mixture.atoms)) for way in (0, -1, 1)]
    for each in mixture, *moved, *points:
        if all(not atom.side or sign(atom.place - (high if atom.side > 0 else low)) for atom in each.atoms):
            claim = Claim(each, value, prover.cuts(1 - side, each, [*cuts, *own.mixture.places]))
            yield from [("approach", claim)] * (each in points and each.has_sides)
            yield "threat", claim


def exclusion(prover: Prover, findings: Findings, side: int) -> tuple[Step, ...]:
    """Return steps that rule out an optimal strategy for a player, or none if no such steps are found."""
    options = list(steps_against(prover, findings, side))
    reader = prover.reader([*findings.claims(), *(claim for _, claim in options)])
    value = reader.real(Part(written(findings.strategies[0].amount)))

    def left_after(steps: Sequence[Step]) -> list[Cell] | None:
        left = None
        with suppress(Rejected):
            for method, claim in steps:
                prover.tick()
                left = reader.left_after(Part(claim.evidence() | {"method": method}), side, value, left)
            return left
        return None

    chosen: list[Step] = []
    while len(chosen) < MOST_STEPS:
        results = [
            (left, step) for step in options if step not in chosen and (left := left_after([*chosen, step])) is not None
        ]
        if not results:
            break
        left, step = min(results, key=lambda pair: (sum(not isinstance(cell, tuple) for cell in pair[0]), len(pair[0])))
        chosen.append(step)
        if not left:
            return tuple(chosen)
    return ()
