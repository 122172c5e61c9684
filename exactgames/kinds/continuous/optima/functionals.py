"""Expresses what the opponent's hand z loses by a deviation, as an affine functional of unknown probabilities f.

Each f lies between 0 and 1. So if each kernel keeps one sign, the functional is least when f is 1 where its kernel is
negative and 0 elsewhere. Bernstein coefficients prove those signs (Cargo and Shisha 1966, "The Bernstein form of a
polynomial").
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from exactgames.exact.multivariate import Polynomial, bernstein, by_powers, replaced
from exactgames.kinds.continuous.gains import Cell, Sided
from exactgames.kinds.continuous.optima.signs import Signs

Unknown = tuple[int, int]  # a cell, and the sequence whose probability there is not known


class Source(NamedTuple):
    """The opponent's loss on the cell `run` by changing the way `kept` for `taken`, perhaps at one `end` of it."""

    run: int
    kept: tuple[int, ...]
    taken: tuple[int, ...]
    end: int | None = None


@dataclass(frozen=True)
class Functional:
    """The sum of `constant` and, for each unknown probability f, the integral of K(z, w) f(w) over f's cell.

    The polynomial K is called a kernel, and `kernels` holds two for each unknown: one for w < z and one for w > z. The
    opponent's hand z runs over the cell `within`, and only there may the two differ. If `within` is None, the
    functional does not depend on z. For the certificate, `makeup` gives it as a sum of multiples of the opponent's
    losses, starting with the one that it was derived from.
    """

    signs: Signs
    cells: Sequence[Cell]
    within: int | None
    constant: Polynomial
    kernels: Mapping[Unknown, Sided]
    makeup: Mapping[Source, Polynomial]

    def mapped(self, change: Callable[[Polynomial], Polynomial]) -> "Functional":
        """Return the functional with `change` applied to its constant and to each kernel."""
        kernels = {key: (change(below), change(above)) for key, (below, above) in self.kernels.items()}
        return replace(self, constant=change(self.constant), kernels=kernels)

    def __mul__(self, factor: Polynomial | int) -> "Functional":
        makeup = {source: share * factor for source, share in self.makeup.items()}
        return replace(self.mapped(lambda each: each * factor), makeup=makeup)

    def __sub__(self, other: "Functional") -> "Functional":
        nothing, kernels = (self.signs.zero,) * 2, dict(self.kernels)
        for key, (below, above) in other.kernels.items():
            kernels[key] = kernels.get(key, nothing)[0] - below, kernels.get(key, nothing)[1] - above
        makeup = {**self.makeup, **{x: self.makeup.get(x, 0) - share for x, share in other.makeup.items()}}
        return replace(self, constant=self.constant - other.constant, kernels=kernels, makeup=makeup).cleaned()

    def cleaned(self) -> "Functional":
        """Return the functional without the terms that are 0, and without a cell for z if it does not depend on z."""
        clean = self.mapped(self.signs.cleaned)
        kernels = {key: pair for key, pair in sorted(clean.kernels.items()) if any(pair)}
        is_steady = all(a == b and a.degrees()[0] < 1 for a, b in [(clean.constant,) * 2, *kernels.values()])
        return replace(clean, within=None if is_steady else self.within, kernels=kernels)

    def at_end(self, end: int) -> "Functional":
        """Return the functional with z at its cell's start (0) or stop (1). It must be a multiple of one loss."""
        if self.within is None:
            return self
        hand = self.cells[self.within][end]
        fixed = self.mapped(lambda each: replaced(each, {"z": hand}))
        kernels = {key: (pair[1 - end], pair[1 - end]) for key, pair in fixed.kernels.items()}
        makeup = {source._replace(end=end): share for source, share in self.makeup.items()}
        return replace(fixed, within=None, kernels=kernels, makeup=makeup).cleaned()

    @property
    def source(self) -> Source:
        """The loss that this functional was derived from."""
        return next(iter(self.makeup))

    @property
    def size(self) -> tuple[int, int]:
        """A measure of how long it is to read: the number of integrals, and then the terms weighted by degree."""
        kernels = [kernel for _, _, kernel in self.pieces()]
        return len(kernels), sum(len(each) * (1 + int(each.total_degree())) for each in [self.constant, *kernels])

    def pieces(self) -> Iterator[tuple[Unknown, Cell, Polynomial]]:
        """Yield each integral's unknown, limits and kernel. An integral is split at z if its two kernels differ."""
        for key, (below, above) in self.kernels.items():
            (low, high), hand = self.cells[key[0]], self.signs.hand
            parts = [((low, high), below)] if below == above else [((low, hand), below), ((hand, high), above)]
            yield from ((key, limits, kernel) for limits, kernel in parts if kernel)

    def without(self, equation: "Functional") -> "Functional":
        """Eliminate the first term of an equation that does not depend on z, as in a step of Gaussian elimination.

        The result is a positive multiple of this functional, less a multiple of the equation.
        """
        key, (_, kernel) = next(iter(equation.kernels.items()))
        *others, pivot = by_powers(kernel, "w")
        ours = by_powers(self.kernels[key][1], "w")[len(others) :] if key in self.kernels else []
        if not ours:
            return self
        self.signs.rely_on(pivot)
        side = self.signs.sign(pivot) or pivot
        return self * (pivot * side) - equation * (ours[0] * side)

    def holds(self, polynomial: Polynomial) -> bool:
        """Tell whether a polynomial in z is proved never to be negative on this functional's cell."""
        return bool(self.signs.never_negative(polynomial, self.cells[self.within or 0]))

    def sign_of(self, kernel: Polynomial, limits: Cell) -> int | None:
        """Return 1 or -1 if the kernel is proved to have that sign or be 0 for w between the limits, and else None."""
        coefficients = bernstein(kernel, "w", *limits)
        return next((side for side in (1, -1) if all(self.holds(side * each) for each in coefficients)), None)

    def least(self) -> Polynomial | None:
        """Return the least value over all the unknowns, as a polynomial in z.

        The result is None unless each kernel is proved to keep one sign.
        """
        total = self.constant
        for _, (low, high), kernel in self.pieces():
            if (side := self.sign_of(kernel, (low, high))) is None:
                return None
            if side < 0:
                total += replaced(kernel.integral("w"), {"w": high}) - replaced(kernel.integral("w"), {"w": low})
        return total

    def is_never_negative(self) -> bool:
        """Tell whether it is proved to be at least 0, whatever the unknowns and the hand z are."""
        return (least := self.least()) is not None and self.holds(least)

    def never_falls(self) -> bool:
        """Tell whether it is proved not to fall as z rises, whatever the unknowns are.

        Besides the derivatives of the kernels, its slope holds f(z) times the jump of the kernel at w = z.
        """
        least = self.mapped(lambda each: each.derivative("z")).least()
        jumps = [replaced(below - above, {"w": self.signs.hand}) for below, above in self.kernels.values()]
        falls = [jump for jump in jumps if not self.holds(jump)]
        return least is not None and all(self.holds(-jump) for jump in falls) and self.holds(sum(falls, least))

    def forced(self) -> dict[Unknown, int]:
        """Return the values, 0 or 1, that the unknowns must take if the functional is not to be negative.

        They are forced if its greatest value is exactly 0, and otherwise the result is empty. It must not depend on z.
        """
        least = (self * -1).least()
        if least is None or self.signs.sign(least) != 0:
            return {}
        for _, _, kernel in self.pieces():
            self.signs.rely_on(by_powers(kernel, "w")[-1])
        return {key: int(self.sign_of(kernel, limits) == 1) for key, limits, kernel in self.pieces()}
