"""Guesses the values of a cycle that need never end, as the limit of games with a vanishing discount.

Let play be cut off before each stage with a small probability, and then pay what endless play would. That game has one
fixed point, which tends to the value as the probability vanishes (Bewley and Kohlberg 1976, "The asymptotic theory of
stochastic games"). Newton's method follows it down, each time from the last solution. Nothing here is a proof.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from time import monotonic
from typing import NamedTuple

from flint import arb, arb_mat, fmpq

from exactgames.aliases import Scalar
from exactgames.exact.conversions import dyadic, rounded
from exactgames.exact.precision import precision
from exactgames.kinds.staged.graph import State
from exactgames.kinds.staged.stage import Matrix, Play, chances, matrix_of, rational, solve_stage
from exactgames.progress import announce

FIRST_BITS, MOST_BITS = 16, 16_384
NEWTON_STEPS = 40
EASY_STEPS = 12  # after a solution in so few steps, the next stride is twice as long
SHORTEST_STRIDE = 1 / 256

Values = dict[int, fmpq]


class Estimate(NamedTuple):
    """The `values` of a cycle that is cut off with probability 2^-bits, and the values `before`,
    with half as many bits.
    """

    bits: int
    values: Values
    before: Values

    @property
    def accuracy(self) -> int:
        """About how many bits of the limit the values have. Their errors are the squares of those before."""
        change = max(abs(value - self.before[k]) for k, value in self.values.items())
        gained = int(change.q.bit_length() - change.p.bit_length()) if change else self.bits
        return min(gained, self.bits // 2) * 9 // 5

    @property
    def growing(self) -> list[int]:
        """The states whose values seem to grow without bound."""
        return [k for k, value in self.values.items() if abs(value) > 2 * abs(self.before[k]) > 2]


class Discounted:
    """Some `states` by their indices, where endless play pays `forever`.

    `exits(bits)` gives the values of the other states to which they lead, to that many bits.
    """

    def __init__(self, states: Mapping[int, State], exits: Callable[[int], Values], forever: Scalar) -> None:
        self.states, self.exits, self.forever = states, exits, forever
        self.places = {k: place for place, k in enumerate(states)}

    def estimates(self, deadline: float) -> Iterator[Estimate]:
        """Yield estimates with twice as many bits each time, until Newton's method fails or the time is up."""
        values, reached, stride, goal = dict.fromkeys(self.states, fmpq(self.forever)), 0.0, 1.0, FIRST_BITS
        before = None
        while goal <= MOST_BITS and stride >= SHORTEST_STRIDE and monotonic() < deadline:
            announce("Lowering the discount", int(reached))
            bits = min(reached + stride, goal)
            cut = fmpq(round(2 ** (20 - bits % 1)), 2 ** (20 + int(bits)))
            if not (found := self.solved(values, cut, 2 * goal + 32, deadline, cut * cut / 2**16)):
                stride = (bits - reached) / 4
                continue
            values, _, steps = found
            reached, stride = bits, min(goal, stride * (2 if steps <= EASY_STEPS else 1))
            if reached == goal:
                if before is not None:
                    yield Estimate(goal, values, before)
                before, goal = values, 2 * goal

    def solved(
        self, values: Values, cut: fmpq, bits: int, deadline: float, tolerance: fmpq
    ) -> tuple[Values, dict[int, Matrix], int] | None:
        """Return the fixed point near some values, its matrices, and the number of Newton steps, or None."""
        exits = self.exits(2 * bits)
        for steps in range(NEWTON_STEPS):
            later = exits | {k: value + cut * (self.forever - value) for k, value in values.items()}
            matrices = {k: matrix_of(state, later) for k, state in self.states.items()}
            plays = {k: solve_stage(matrix) for k, matrix in matrices.items()}
            if all(abs(plays[k].value - value) <= tolerance for k, value in values.items()):
                return values, matrices, steps
            if monotonic() > deadline:
                break
            changes = self.step(values, plays, cut, 2 * bits)
            values = {k: rounded(value + changes[self.places[k]], bits) for k, value in values.items()}
        return None

    def step(self, values: Values, plays: Mapping[int, Play], cut: fmpq, bits: int) -> list[fmpq]:
        """Return the Newton step, which changes the values into those that the plays would earn for ever."""
        gaps = [fmpq(plays[k].value - value) for k, value in values.items()]
        with precision(bits + max(0, *(int(gap.p.bit_length() - gap.q.bit_length()) for gap in gaps))):
            slopes, kept = arb_mat(len(gaps), len(gaps)), arb(1 - cut)
            for place, (k, state) in enumerate(self.states.items()):
                x, y = chances(plays[k].row, len(state.rows)), chances(plays[k].column, len(state.rows[0]))
                slopes[place, place] += 1
                for (p, q), entry in zip(product(map(arb, x), map(arb, y)), state.entries(), strict=True):
                    for weight, target in entry.links:
                        if target in self.places:
                            slopes[place, self.places[target]] -= kept * p * q * rational(weight)
            found = slopes.solve(arb_mat([[gap] for gap in gaps]), algorithm="approx")
            return [dyadic(change.mid()) for change in found.entries()]
