"""Solves the equations of a guess to many digits, and recognises the numbers that solve them.

The equations may be too many or too few, so each step of Newton's method uses a pseudo-inverse. Only that is in
doubles. The residuals are worked out with as many bits as are wanted, so repeated steps go on adding digits.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from flint import arb, arb_poly, fmpq, fmpq_poly

from exactgames.aliases import Scalar
from exactgames.exact.conversions import dyadic
from exactgames.exact.floats import Floats, as_double, from_double
from exactgames.exact.precision import precision
from exactgames.exact.relations import recognised
from exactgames.kinds.square.numbers import plain

RANK_TOLERANCE = 1e-11
SETTLED = 1e-19
MOST_HALVINGS = 12
PIN_DENOMINATORS = 1, 2, 3, 4, 5, 10, 20, 100, 1_000, 100_000
RECOGNITION_BITS = 200, 900, 4_000

Residuals = Callable[[Sequence[arb]], Sequence[arb]]


class System:
    """Some equations, given by their `residuals`, and a `point` at which the unknowns in `free` may move.

    `tick` is called at each step, and may raise an exception to end the work.
    """

    def __init__(
        self, residuals: Residuals, start: Sequence[float | fmpq], free: Sequence[int], tick: Callable[[], None]
    ) -> None:
        self.residuals, self.free, self.tick, self.bits = residuals, list(free), tick, 200
        self.point = [each if isinstance(each, fmpq) else from_double(each) for each in start]

    @property
    def rough(self) -> Floats:
        return np.array(list(map(float, self.point)))

    def errors(self, point: Sequence[fmpq], bits: int) -> list[arb]:
        self.tick()
        with precision(bits):
            return [each.mid() for each in self.residuals(list(map(arb, point)))]

    def slopes(self) -> Floats:
        """Return the Jacobian in the free unknowns, by difference quotients."""
        here, step, columns = self.errors(self.point, self.bits), fmpq(1, 2**70), []
        for k in self.free:
            there = self.errors([x + step * (j == k) for j, x in enumerate(self.point)], self.bits)
            columns.append([float(b - a) * 2.0**70 for a, b in zip(here, there, strict=True)])
        return np.array(columns).reshape(len(self.free), len(here)).T

    def step(self, inverse: Floats, bits: int) -> tuple[fmpq, fmpq]:
        """Move once towards a solution. Return the largest residual before the move, and the largest move."""
        errors = self.errors(self.point, bits)
        if not all(each.is_finite() for each in errors):
            return fmpq(1), fmpq(10**9)
        exact = list(map(dyadic, errors))
        if not (size := max(map(abs, exact))):
            return size, size
        moves = [size * from_double(x) for x in inverse @ np.array([float(-each / size) for each in exact])]
        longest = max(map(abs, moves), default=fmpq(0))
        start = self.point
        for halvings in range(MOST_HALVINGS):  # a long move may leave the region where the equations make sense
            with precision(bits):
                pairs = zip(self.free, moves, strict=True)
                moved = {k: dyadic(arb(start[k] + x / 2**halvings).mid()) for k, x in pairs}
            self.point = [moved.get(k, x) for k, x in enumerate(start)]
            if longest * 10**9 < 1 or all(abs(each) < 3 * size for each in self.errors(self.point, bits)):
                break
        return size, longest

    def inverse(self) -> Floats | None:
        slopes = self.slopes()
        return np.asarray(np.linalg.pinv(slopes, RANK_TOLERANCE), float) if np.all(np.abs(slopes) < 1e100) else None

    def settle(self) -> bool:
        """Run Newton's method, and tell whether it ends at a solution."""
        least, idle, inverse = np.inf, 0, self.inverse()
        while idle < 5 and inverse is not None:
            error, move = map(as_double, self.step(inverse, self.bits))
            if move > 1e6:
                return False
            if error < SETTLED / 1e6 or move < SETTLED or (error < SETTLED and error > least / 2):
                return error < SETTLED
            is_quick = error < least / 30 and move < 1e-3
            inverse = inverse if is_quick else self.inverse()
            least, idle = (error, 0) if error < 0.8 * least else (least, idle + 1)
        return False

    def refine(self, bits: int) -> bool:
        """Go on until the moves are below 2^-bits, and tell whether that was reached."""
        inverse, last = self.inverse(), fmpq(1)
        while inverse is not None:
            move = self.step(inverse, bits + self.bits)[1]
            if move * 2**bits < 1 or move > last / 4:
                return bool(move * 2**bits < 1)
            last = move
        return False

    def pin(self, is_plausible: Callable[[Floats], bool]) -> bool:
        """While the solutions form a family, fix one unknown at a simple fraction that leaves a plausible solution.

        An earlier unknown is preferred. Tell whether the solution that is left is plausible.
        """
        while (inverse := self.inverse()) is not None and self.free:
            mobility = 1 - np.diag(inverse @ self.slopes())
            if mobility.max() < 1e-3:
                break
            chosen, start = self.free.pop(int(np.argmax(mobility > mobility.max() / 10))), self.point
            for fraction in fractions_near(start[chosen]):
                self.point = [fraction if k == chosen else x for k, x in enumerate(start)]
                if self.settle() and is_plausible(self.rough):
                    break
            else:
                return False
        return is_plausible(self.rough)

    def recognitions(self, numbers: Callable[[Sequence[arb]], Sequence[arb]] = list) -> Iterator[list[Scalar]]:
        """Yield exact guesses at some numbers that depend on the solution, from ever more of its digits."""
        for bits in RECOGNITION_BITS:
            if not self.refine(bits + 20):
                return
            with precision(bits + 100):
                near = [dyadic(each.mid()) for each in numbers(list(map(arb, self.point)))]
            if found := recognised(near, bits):
                yield list(map(plain, found))


def fractions_near(number: fmpq) -> list[fmpq]:
    """Return fractions on both sides of a number, the simplest first."""
    pairs = [[fmpq((number * q).floor() + k, q) for k in (0, 1)] for q in PIN_DENOMINATORS]
    return list(dict.fromkeys(each for pair in pairs for each in sorted(pair, key=lambda x: abs(x - number))))


class Bivariate:
    """A polynomial in x and y that takes balls."""

    def __init__(self, terms: Iterable[tuple[Sequence[int], fmpq]]) -> None:
        known = {(int(i), int(j)): coefficient for (i, j), coefficient in terms}
        height, width = (1 + max((key[k] for key in known), default=0) for k in (0, 1))
        rows = [fmpq_poly([known.get((i, j), 0) for j in range(width)]) for i in range(height)]
        self.rows = [(row.numer(), row.denom()) for row in rows]  # only whole polynomials take balls

    def __call__(self, x: arb, y: arb) -> arb:
        return arb_poly([above(y) / below for above, below in self.rows])(x)
