"""Affine functionals of an unknown strategy, and bounds on them that hold whatever that strategy is.

The player's hand is w and the opponent's is z. The strategy makes the choice s with a probability f_s(w), which counts
the choices that lead to it. At each information set one allowed action is *plain*, and takes the probability that the
others leave. The others are *free*. Every functional is a constant plus integrals of K(z, w) f_s(w) for free choices,
where the polynomial K is called a kernel.

Each f_s lies between 0 and 1. So if each kernel keeps one sign, the functional is at least the constant plus the
integrals of the negative kernels, with equality only if f_s is almost everywhere 1 for those and 0 for the others.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from itertools import groupby
from typing import NamedTuple

from .continuous_betting import Betting, Deviation, Plan, Sided, in_use
from .continuous_signs import ZERO, Cell, is_blank
from .polynomials import Formula

Unknown = tuple[int, int]  # a stretch and a choice


class Functional(NamedTuple):
    """A `constant` plus an integral over a stretch for each of the `kernels`, which are for w < z and for w > z.

    The hand z runs over the stretch `within`, and only there may the two kernels differ. If `within` is None, the
    functional does not depend on z.
    """

    within: int | None
    constant: Formula
    kernels: Mapping[Unknown, Sided]

    def mapped(self, change: Callable[[Formula], Formula]) -> "Functional":
        kernels = {key: (change(below), change(above)) for key, (below, above) in self.kernels.items()}
        return Functional(self.within, change(self.constant), kernels)

    def times(self, factor: Formula | int) -> "Functional":
        return self.mapped(lambda each: each * factor)

    @property
    def is_polynomial(self) -> bool:
        """Whether no integral stops at z, so that the functional is a polynomial in z for each strategy."""
        return all(below == above for below, above in self.kernels.values())


class Candidates:
    """The strategies of the player `side` that make only the choices which are `allowed` on each of some cells.

    Neighbouring cells form one of the `stretches` if they agree in those choices and in the opponent's plan. `allowed`
    and `others` have these for each stretch. A plain action is not one of the `named` choices, if that can be avoided.
    """

    def __init__(
        self,
        betting: Betting,
        side: int,
        cells: Sequence[Cell],
        allowed: Sequence[Set[int]],
        others: Sequence[Plan],
        named: Set[int],
    ) -> None:
        self.betting, self.signs, self.side, self.named = betting, betting.signs, side, named
        self.w, self.z, self.sets = self.signs.hands[side], self.signs.hands[1 - side], betting.sides[side].sets
        runs = [list(run) for _, run in groupby(range(len(cells)), lambda k: (allowed[k], others[k]))]
        self.stretches = [(cells[run[0]][0], cells[run[-1]][1]) for run in runs]
        self.allowed, self.others = [allowed[run[0]] for run in runs], [others[run[0]] for run in runs]

    @property
    def are_one(self) -> bool:
        """Whether no hand has a choice, so that there is only one candidate."""
        return all(len(allowed & set(actions)) < 2 for allowed in self.allowed for _, actions in self.sets)

    def functional(self, within: int | None, constant: Formula, kernels: Mapping[Unknown, Sided]) -> Functional:
        """Return a functional in terms of the free choices, from one with kernels for any choices."""
        free: dict[Unknown, Sided] = {}
        for k, allowed in enumerate(self.allowed):
            pairs = {s: kernels.get((k, s), (ZERO, ZERO)) for s in allowed}
            for before, actions in reversed(self.sets):
                if options := [s for s in actions if s in allowed]:
                    plain = min(options, key=self.named.__contains__)
                    below, above = pairs[plain]
                    pairs[before] = pairs[before][0] + below, pairs[before][1] + above
                    free |= {(k, s): (pairs[s][0] - below, pairs[s][1] - above) for s in options if s != plain}
            constant = sum((self.w.integral(kernel, *ends) for kernel, ends in self.halves(k, pairs[0])), constant)
        return self.cleaned(Functional(within, constant, free))

    def loss(self, deviation: Deviation) -> Functional:
        """Return what the opponent's hand z loses by a deviation on one of the stretches."""
        here, kept, taken = deviation
        totals: dict[int, Sided] = {}
        for (t, s), (lower, higher) in self.betting.wins[1 - self.side].items():
            if weight := (t in kept) - (t in taken):
                below, above = totals.get(s, (ZERO, ZERO))
                totals[s] = below + lower * weight, above + higher * weight
        stretches = range(len(self.stretches))
        kernels = {(k, s): (pair[k > here], pair[k >= here]) for k in stretches for s, pair in totals.items()}
        return self.functional(here, ZERO, kernels)

    def signs_at_optima(self, deviation: Deviation, end: int | None) -> set[int]:
        """Return the signs that a loss can have against an optimal strategy, on its stretch or at one `end` of it.

        A way that the opponent uses wins the most. Since what a way wins is continuous in z, that is so at the ends of
        its stretch too.
        """
        here = deviation.cell
        near = {here, here if end is None else here + 2 * end - 1} & set(range(len(self.others)))
        return {0} if any(in_use(self.others[k]) >= set(deviation.taken) for k in near) else {0, 1}

    def cleaned(self, functional: Functional) -> Functional:
        """Return a functional without the terms that are 0, and without a stretch for z if it does not depend on z."""
        within, constant, kernels = functional.mapped(self.signs.cleaned)
        clean = Functional(within, constant, {key: x for key, x in kernels.items() if not all(map(is_blank, x))})
        holds_z = any(map(self.z.is_in, [constant, *(below for below, _ in kernels.values())]))
        return clean if holds_z or not clean.is_polynomial else clean._replace(within=None)

    def total(self, within: int | None, parts: Sequence[Functional]) -> Functional:
        kernels: dict[Unknown, Sided] = {}
        for part in parts:
            for key, (below, above) in part.kernels.items():
                so_far = kernels.get(key, (ZERO, ZERO))
                kernels[key] = so_far[0] + below, so_far[1] + above
        return self.cleaned(Functional(within, sum((part.constant for part in parts), ZERO), kernels))

    def at_end(self, functional: Functional, end: int | None) -> Functional:
        """Return a functional with z at the start (0) or the stop (1) of its stretch, or unchanged for None."""
        if functional.within is None or end is None:
            return functional
        hand = self.stretches[functional.within][end]
        _, constant, kernels = functional.mapped(lambda each: self.z.at(each, hand))
        return self.cleaned(Functional(None, constant, {key: (x[1 - end], x[1 - end]) for key, x in kernels.items()}))

    def halves(self, stretch: int, pair: Sided) -> Iterator[tuple[Formula, Cell]]:
        """Yield the kernel and the limits of an integral over a stretch. It is split at z if its two kernels differ."""
        (low, high), (below, above), z = self.stretches[stretch], pair, self.z.formula
        parts = [(below, (low, high))] if below == above else [(below, (low, z)), (above, (z, high))]
        yield from (part for part in parts if not is_blank(part[0]))

    def holds(self, formula: Formula, within: int | None) -> bool:
        """Tell whether a formula in z is proved never to be negative on a stretch, which is the first for None."""
        return self.signs.holds(formula, self.z, self.stretches[within or 0])

    def sign_of(self, kernel: Formula, ends: Cell, within: int | None) -> int | None:
        """Return 1 or -1 if a kernel is proved to have that sign or be 0 between its limits, and otherwise None."""
        coefficients = self.w.bernstein(kernel, *ends)
        return next((sign for sign in (1, -1) if all(self.holds(c * sign, within) for c in coefficients)), None)

    def least(self, functional: Functional) -> Formula | None:
        """Return the lower bound as a formula in z, or None if some kernel is not proved to keep one sign."""
        within, bound, kernels = functional
        for kernel, ends in (half for (k, _), pair in kernels.items() for half in self.halves(k, pair)):
            if (sign := self.sign_of(kernel, ends, within)) is None:
                return None
            bound += self.w.integral(kernel, *ends) if sign < 0 else ZERO
        return bound

    def is_never_negative(self, functional: Functional) -> bool:
        return (least := self.least(functional)) is not None and self.holds(least, functional.within)

    def never_falls(self, functional: Functional) -> bool:
        """Tell whether a functional is proved not to fall as z rises.

        Besides the slopes of the constant and the kernels, its slope holds f_s(z) times each kernel's jump at w = z.
        """
        least, within = self.least(functional.mapped(self.z.slope)), functional.within
        jumps = [self.w.at(below - above, self.z.formula) for below, above in functional.kernels.values()]
        falls = [jump for jump in jumps if not self.holds(jump, within)]
        return least is not None and all(self.holds(x, within) for x in [*(-jump for jump in falls), sum(falls, least)])

    def narrowed(self, functional: Functional) -> "Candidates | None":
        """Return the candidates that can keep a functional without z from being positive, if its lower bound is 0.

        Those must meet the bound, which fixes each free choice that has a kernel. The result is None if that fails.
        """
        if functional.within is not None or (least := self.least(functional)) is None or not self.signs.is_zero(least):
            return None
        allowed = [set(each) for each in self.allowed]
        for (k, s), (kernel, _) in functional.kernels.items():
            if not self.signs.is_nonzero(self.w.coefficients(kernel)[-1]):
                return None
            is_certain = self.sign_of(kernel, self.stretches[k], None) == -1
            allowed[k] -= self.rivals(s) if is_certain else {s}
        for choices in allowed:
            for before, actions in self.sets:
                choices -= set(() if before in choices else actions)
        return Candidates(self.betting, self.side, self.stretches, allowed, self.others, self.named)

    def rivals(self, choice: int) -> set[int]:
        """Return the other actions at each information set on the way to a choice."""
        rivals = set[int]()
        for before, actions in reversed(self.sets):
            if choice in actions:
                rivals, choice = rivals | set(actions) - {choice}, before
        return rivals
