"""Turns the exact solution of a showdown game at sample stakes into formulas in the stakes.

The masses of hands that play each sequence on each stretch satisfy linear equations, if the actions that tie at the
sample are taken to tie in general. Gauss-Jordan elimination over the rational functions of the stakes gives the
formulas, and the remaining inequalities say where they hold. The method is this project's own. It treats the programme
of `steps.exact_showdown` as parametric linear programming treats an optimal basis.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from flint import fmpq

from exactgames.finite.sequences import Sequences
from exactgames.kinds.continuous.steps.bounds import Steps
from exactgames.parametric.ring import Ratio, Ring

CONSTANT = "constant"

Affine = dict[Hashable, Ratio]  # the coefficient of each mass, named (side, stretch, sequence), and of CONSTANT
Entries = dict[tuple[int, int], Ratio]  # the payoff to the first player for each pair of sequences


class Generalised(NamedTuple):
    """A solution in which each number is a rational function of the stakes.

    A mass is the measure of the hands in a stretch that play a sequence. A guarantee is what a player gains at least,
    from one of the opponent's information sets onwards, against the hand at the end of a stretch.
    """

    value: Ratio
    masses: list[list[list[Ratio]]]  # by player, stretch and sequence
    guarantees: list[list[list[Ratio]]]  # by player, end of a stretch, and information set of the opponent
    nonnegative: list[Ratio]  # the formulas are optimal at the stakes where none of these is negative and `gap` is 0
    gap: Ratio  # between what the two players secure; identically 0, unless the sample has a tie that others lack


def combined(terms: Iterable[tuple[Ratio, Affine]]) -> Affine:
    """Return the sum of the affine forms, each times its factor, without the terms that cancel."""
    total: Affine = {}
    for factor, form in terms:
        for name, coefficient in form.items():
            total[name] = total[name] + factor * coefficient if name in total else factor * coefficient
    return {name: coefficient for name, coefficient in total.items() if not coefficient.above.is_zero()}


class Generaliser:
    """Extends `steps`, which are optimal at the sample stakes `point`, to formulas in the stakes.

    `entries` are the payoffs of the sequence form for when the first hand is above the second, and for when it is
    below. `sampled` holds each mass that is positive at the sample, and the others are taken to be 0 for all stakes.
    """

    def __init__(
        self, ring: Ring, sides: Sequence[Sequences], entries: Sequence[Entries], point: list[fmpq], steps: Steps
    ) -> None:
        self.ring, self.sides, self.entries, self.point = ring, sides, entries, point
        self.one, self.count = ring.read(1), len(steps.grid) - 1
        self.sampled: dict[Hashable, fmpq] = {CONSTANT: fmpq(1)}
        for side, plans in enumerate(steps.plans):
            for c, ((low, high), plan) in enumerate(zip(pairwise(steps.grid), plans, strict=True)):
                self.sampled |= {(side, c, s): chance * (high - low) for s, chance in enumerate(plan) if chance}

    def mass(self, side: int, stretch: int, sequence: int) -> Affine:
        """Return the mass of hands that play a sequence on a stretch, as an affine form."""
        return {(side, stretch, sequence): self.one} if (side, stretch, sequence) in self.sampled else {}

    def difference(self, left: Affine, *others: Affine) -> Affine:
        return combined([(self.one, left), *((-self.one, other) for other in others)])

    def at_sample(self, form: Affine) -> fmpq:
        """Evaluate an affine form at the sample's stakes and masses."""
        return sum(
            (c.above(*self.point) / c.below(*self.point) * self.sampled[name] for name, c in form.items()), fmpq(0)
        )

    def replies(self, side: int, end: int) -> tuple[Affine, list[Affine], list[Affine]]:
        """Work out the opponent's best response with the hand at grid point `end`, choosing as at the sample.

        Return the player's gain against it, the part of that gain from each of the opponent's information sets onwards,
        and the surplus that the opponent would lose by each action.
        """
        other, terms = self.sides[1 - side], [list[tuple[Ratio, Affine]]() for _ in range(self.sides[1 - side].count)]
        for c in range(self.count):
            for pair, entry in self.entries[(c < end) == (side == 0)].items():
                terms[pair[1 - side]].append((-entry if side else entry, self.mass(side, c, pair[side])))
        guarantees, surpluses = [], []
        for _, parent, branches in reversed(other.decisions):
            worths = [combined(terms[t]) for t in branches]
            guarantees.append(min(worths, key=self.at_sample))
            surpluses += [self.difference(worth, guarantees[-1]) for worth in worths]
            terms[parent].append((self.one, guarantees[-1]))
        return combined(terms[0]), guarantees[::-1], surpluses

    def run(self) -> Generalised:
        """Return the formulas."""
        stretches = range(self.count)
        replies = [[self.replies(side, end) for end in range(self.count + 1)] for side in (0, 1)]
        surpluses = [surplus for ends in replies for _, _, forms in ends for surplus in forms]
        equations = [self.difference({CONSTANT: self.one}, *(self.mass(0, c, 0) for c in stretches))]
        for c in stretches:
            equations.append(self.difference(self.mass(0, c, 0), self.mass(1, c, 0)))
            for side, sequences in enumerate(self.sides):
                for _, parent, branches in sequences.decisions:
                    equations.append(
                        self.difference(self.mass(side, c, parent), *(self.mass(side, c, s) for s in branches))
                    )
        solved = self.solve(equations + [surplus for surplus in surpluses if self.at_sample(surplus) == 0])

        def formula(form: Affine) -> Ratio:
            return combined((c, solved[name]) for name, c in form.items()).get(CONSTANT, self.ring.read(0))

        masses = [
            [[formula(self.mass(side, c, s)) for s in range(own.count)] for c in stretches]
            for side, own in enumerate(self.sides)
        ]

        def secured(side: int) -> Ratio:
            ends = pairwise(formula(gain) for gain, _, _ in replies[side])
            doubled = (mass[0] * (a + b) for mass, (a, b) in zip(masses[0], ends, strict=True))
            return sum(doubled, self.ring.read(0)) / self.ring.read(2)

        guarantees = [[list(map(formula, forms)) for _, forms, _ in ends] for ends in replies]
        nonnegative = [mass for cells in masses for cell in cells for mass in cell] + list(map(formula, surpluses))
        value = secured(0)
        return Generalised(value, masses, guarantees, nonnegative, value + secured(1))

    def solve(self, equations: list[Affine]) -> dict[Hashable, Affine]:
        """Solve the equations for the masses, by Gauss-Jordan elimination.

        Each mass is returned as a form with only a constant term. An equation that follows from the others at
        the sample is skipped, and a mass that they leave open keeps its value there.
        """
        solved: dict[Hashable, Affine] = {name: {name: self.one} for name in self.sampled}
        kept = (
            {name: self.one, CONSTANT: Ratio(-mass * self.ring.one, self.ring.one)}
            for name, mass in self.sampled.items()
            if name != CONSTANT
        )
        for equation in chain(equations, kept):
            rest = combined((c, solved[name]) for name, c in equation.items())
            pivot = next((name for name, c in rest.items() if name != CONSTANT and c.above(*self.point)), None)
            for name, form in solved.items():
                if pivot in form:
                    solved[name] = combined([(self.one, form), (-(form[pivot] / rest[pivot]), rest)])
        return solved
