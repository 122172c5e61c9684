"""Derives the conditions under which a strategy is optimal.

Fix one optimal strategy of the opponent. Since equilibria of a zero-sum game are interchangeable (von Neumann and
Morgenstern 1944, "Theory of Games and Economic Behavior"), a strategy is optimal exactly if the two are best responses
to each other. So it may take only the actions that tie with the best, and it must leave the opponent no gain from any
deviation.

That is a complete description, and the rest is shortening it. Probabilities that the conditions force to 0 or 1 are
fixed, and equations are reduced by Gaussian elimination. An inequality that is monotone in the hand is stated for one
hand only, and one that follows from the others is dropped.
"""

from collections.abc import Iterator, Mapping, Set
from functools import reduce
from itertools import chain, groupby, product
from typing import NamedTuple

from exactgames.exact.multivariate import Polynomial, bernstein
from exactgames.kinds.continuous.gains import Profile, Surplus
from exactgames.kinds.continuous.optima.functionals import Functional, Source, Unknown
from exactgames.kinds.continuous.optima.signs import Signs


class Condition(NamedTuple):
    """The requirement that a functional is 0 if `is_equation` is true, and otherwise that it is at least 0."""

    functional: Functional
    is_equation: bool


class Optimality:
    """The conditions on all the optimal strategies of the player `side`, derived from one `optimal` profile.

    `allowed` holds the sequences that the player may use on each cell of that profile. `runs` groups neighbouring cells
    that agree in these and in the opponent's play. At each information set one allowed action is the plain choice,
    which takes the probability that the others leave. The weights of the others on each run are the `unknowns`, which
    must meet the `conditions`. In the profile `plain`, the player makes only plain choices.

    For the certificate, `narrowing` has the functionals that forced some unknowns, and `steps` is as in `Shortest`.
    """

    def __init__(self, signs: Signs, optimal: Profile, side: int) -> None:
        self.signs, self.optimal, self.side, self.sequences = signs, optimal, side, signs.betting.sides[side]
        self.allowed = [set(optimal.used(side, cell)) for cell in range(len(optimal.cells))]
        for owner, cell, deviation, amount in optimal.surpluses:
            if owner == side and not self.allowed[cell].issuperset(deviation.taken):
                # A surplus is never negative, so it is 0 throughout if its mean is, and else only at single hands.
                mean = sum(bernstein(amount, "z", *optimal.cells[cell]), signs.zero)
                if signs.sign(mean) == 0:
                    self.allowed[cell].update(deviation.taken)
                else:
                    signs.rely_on(mean)
        self.narrowing: list[Functional] = []
        while forced := self.derive():
            for (run, sequence), chance in forced.items():
                for cell in self.runs[run]:
                    self.allowed[cell] -= self.rivals(sequence) if chance else self.after(sequence)

    def derive(self) -> Mapping[Unknown, int]:
        """Set the `runs`, the `unknowns` and the `conditions`, and return an empty mapping.

        If a condition forces some unknowns to be 0 or 1, return those values instead, without setting `conditions`.
        """
        optimal, other = self.optimal, 1 - self.side
        alike = groupby(range(len(optimal.cells)), lambda cell: (self.allowed[cell], optimal.plans[other][cell]))
        self.runs = [list(run) for _, run in alike]
        behaviours = [[optimal.behaviours[other][run[0]] for run in self.runs]]
        behaviours.insert(self.side, [self.plain_behaviour(run[0]) for run in self.runs])
        grid = [*(optimal.grid[run[0]] for run in self.runs), optimal.grid[-1]]
        self.plain = Profile(self.signs.betting, grid, behaviours)
        self.unknowns = [
            (k, s)
            for k, run in enumerate(self.runs)
            for s in sorted(self.allowed[run[0]] - {0})
            if s != self.plain_choice(run[0], self.branches_with(s))
        ]
        found = list(self.all_conditions()) if self.unknowns else []
        ends = (
            each.at_end(end) * side
            for (each, is_equation), end in product(found, (0, 1))
            for side in (1, -1)[: 1 + is_equation]
        )
        for each in ends:
            if forced := each.forced():
                self.narrowing.append(each)
                return forced
        self.conditions, self.steps = shortest(found)
        return {}

    def branches_with(self, sequence: int) -> range:
        """Return the sequences of all the actions at the information set where this sequence ends."""
        return next(branches for _, _, branches in self.sequences.decisions if sequence in branches)

    def after(self, sequence: int) -> set[int]:
        """Return the sequence and all that continue it."""
        later = (s for _, _, branches in self.sequences.following[sequence] for s in branches)
        return {sequence}.union(*map(self.after, later))

    def rivals(self, sequence: int) -> Set[int]:
        """Return the sequences that are ruled out if this one is certain."""
        others = [
            s
            for _, _, branches in self.sequences.decisions
            if any(sequence in self.after(t) for t in branches)
            for s in branches
        ]
        return set().union(*(self.after(s) for s in others if sequence not in self.after(s)))

    def plain_choice(self, cell: int, branches: range) -> int:
        """Choose the action of an information set that takes the probability which the unknown ones leave.

        It avoids the action of the highest hand, because by custom that is the one whose probability is named.
        """
        options = [s for s in branches if s in self.allowed[cell]] or [branches[0]]
        return min(options, key=lambda s: s in self.optimal.used(self.side, -1))

    def plain_behaviour(self, cell: int) -> list[list[Polynomial]]:
        """Return the behaviour that makes the plain choice at every information set, on this cell."""
        return [
            [self.signs.zero + int(s == self.plain_choice(cell, branches)) for s in branches]
            for _, _, branches in self.sequences.decisions
        ]

    def plain_sequel(self, cell: int, sequence: int) -> list[int]:
        """Return the sequence and the plain choices that follow it."""
        choices = (self.plain_choice(cell, branches) for _, _, branches in self.sequences.following[sequence])
        return [sequence, *(s for choice in choices for s in self.plain_sequel(cell, choice))]

    def functional(self, surplus: Surplus) -> Functional:
        """Return the opponent's surplus against the plain choices, plus what each unknown weight adds to it."""
        other, here, (_, kept, taken), amount = surplus
        payoffs, kernels, zero = self.signs.betting.kernels[other], {}, self.signs.betting.context.constant(0)
        for run, sequence in self.unknowns:
            cell = self.runs[run][0]
            ours = [
                (s, weight)
                for first, weight in ((sequence, 1), (self.plain_choice(cell, self.branches_with(sequence)), -1))
                for s in self.plain_sequel(cell, first)
            ]
            terms = list(product(ours, [*((t, 1) for t in kept), *((t, -1) for t in taken)]))
            below, above = (
                sum(
                    (a * b * payoffs[s, t][k] for (s, a), (t, b) in terms if (s, t) in payoffs), zero
                ).project_to_context(self.signs.context)
                for k in (0, 1)
            )
            kernels[run, sequence] = (below if run <= here else above), (below if run < here else above)
        makeup = {Source(here, tuple(sorted(kept)), tuple(sorted(taken))): self.signs.zero + 1}
        return Functional(self.signs, self.plain.cells, here, amount, kernels, makeup).cleaned()

    def all_conditions(self) -> Iterator[Condition]:
        """Yield the conditions under which the opponent gains by no deviation.

        Where the opponent takes both ways, even just at a threshold, they must gain the same, which gives an equation.
        """
        for surplus in self.plain.surpluses:
            other, cell, (_, _, taken), _ = surplus
            if other != self.side and (functional := self.functional(surplus)).kernels:
                yield Condition(functional, self.plain.used(other, cell).issuperset(taken))
                for end, neighbour in enumerate((cell - 1, cell + 1)):
                    if 0 <= neighbour < len(self.runs) and self.plain.used(other, neighbour).issuperset(taken):
                        yield Condition(functional.at_end(end), True)


class Shortest(NamedTuple):
    """Some `conditions`, and the `steps` by which they imply those that they replace, in the order of the proof.

    A step is a condition, or a functional that is never negative. It gives the sign of its functional's source.
    """

    conditions: list[Condition]
    steps: list[Condition | Functional]


def shortest(conditions: list[Condition]) -> Shortest:
    """Return equivalent conditions, without those that are proved to follow from the others."""
    zeros = sorted((each for each, is_equation in conditions if is_equation), key=lambda each: each.size)
    equations, echelon, steps = list[Condition](), list[Functional](), list[Condition | Functional]()

    def reduced(functional: Functional) -> Functional:
        return reduce(Functional.without, echelon, functional)

    def state(equation: Functional) -> None:
        equations.append(Condition(equation, True))
        steps.append(equations[-1])

    for each in (each for each in zeros if each.within is None):
        if (rest := reduced(each)).kernels:
            state(each)
            echelon.append(rest)
        else:
            steps += [rest, rest * -1]
    for each in (reduced(each) for each in zeros if each.within is not None):
        forms = chain([each], (each - other * side for other, _ in equations for side in (1, -1)))
        if (nothing := next((form for form in forms if not form.kernels), None)) is None:
            state(each)
        else:
            steps += [nothing, nothing * -1]
    known = [each * side for each in zeros if each.within is None for side in (1, -1)]
    wanted, dropped = [at_worst(each) for each, is_equation in conditions if not is_equation], list[Functional]()
    for each in sorted(wanted, key=lambda each: each.size, reverse=True):
        wanted = [other for other in wanted if other is not each]
        premises = (other for other in known + wanted if other.within in (None, each.within))
        forms = chain([each], map(reduced, [each]), (each - other for other in premises))
        if (reason := next(filter(Functional.is_never_negative, forms), None)) is None:
            wanted.append(each)
        else:
            dropped.append(reason)
    shorter = (min(each, reduced(each), key=lambda form: form.size) for each in wanted)
    inequalities = [Condition(each, False) for each in sorted(shorter, key=lambda each: each.size)]
    return Shortest(equations + inequalities, [*steps, *inequalities, *reversed(dropped)])


def at_worst(functional: Functional) -> Functional:
    """Return the functional at the end of its cell where it is least, if it is proved monotone in the hand.

    That must be so whatever the unknowns are. Otherwise it is returned unchanged.
    """
    ends = (end for end, side in enumerate((1, -1)) if (functional * side).never_falls())
    end = None if functional.within is None else next(ends, None)
    return functional if end is None else functional.at_end(end)
