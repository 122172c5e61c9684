"""Solves the differential equation by which a player's mixing keeps the opponent indifferent on a cell.

The opponent's gain D from one action over the other is linear in the running moments m_i of the player's probability c.
Since m_i' = z^i c, D stays 0 exactly if drift + slope c = 0, where drift is the partial derivative dD/dz and slope is
the sum of z^i dD/dm_i.

The equation is integrated by the Taylor series method (Corliss and Chang 1982, "Solving ordinary differential equations
using Taylor series"), in steps that are short beside the distance to the nearest root of the slope. The results have
many digits, but no proved bound on their error.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from flint import arb, arb_poly, fmpq, fmpq_poly

from exactgames.exact.conversions import dyadic
from exactgames.exact.floats import rough_roots
from exactgames.exact.multivariate import Polynomial, replaced, univariate, value_at, variable
from exactgames.exact.precision import precision
from exactgames.kinds.continuous.gains import Profile, running, whole

MOST_STEPS = 40
PRECISION = 256


class Unsolvable(Exception):
    """Raised when no strategies of the outline at hand can be found, so that the search should try another."""


class Flow:
    """The differential equation for the density by which the player `side` mixes two actions on a cell.

    It keeps the opponent indifferent at the opponent's `information_set`. `gain`, `drift` and `slope` are the
    polynomials D, drift and slope that the module describes.
    """

    def __init__(self, profile: Profile, side: int, cell: int, information_set: int) -> None:
        self.profile, self.side, self.cell, self.information_set = profile, side, cell, information_set
        used, powers = profile.used(1 - side, cell), profile.betting.powers
        ties = [
            each
            for each in profile.surpluses
            if (each.side, each.cell, each.deviation.information_set) == (1 - side, cell, information_set)
            and used.issuperset(each.deviation.taken)
        ]
        if len(ties) != 2:
            raise Unsolvable
        self.gain = max(ties, key=lambda each: each.deviation.kept).amount  # the later action over the earlier
        self.drift = self.gain.derivative("z")
        self.slope = sum((self.gain.derivative(running(i)) * profile.context.gen(0) ** i for i in powers), profile.zero)
        if self.slope.is_zero():
            raise Unsolvable

    def at(self, polynomial: Polynomial, end: int) -> Polynomial:
        """Evaluate a polynomial in the hand and the running moments at the cell's start (0) or its stop (1)."""
        context = self.profile.context
        values = {
            running(i): end * variable(context, whole(self.side, self.cell, i)) for i in self.profile.betting.powers
        }
        return replaced(polynomial, values | {"z": self.profile.grid[self.cell + end]})

    def smooth_fits(self, point: Sequence[fmpq]) -> Iterator[Polynomial]:
        """Yield the equations that make the density meet the pure play beyond an end of the cell without a jump.

        An end needs one if, at this point, a jump would make the opponent leave the pure action played beyond it.
        """
        for end, direction in enumerate((-1, 1)):
            if 0 <= self.cell + direction < len(self.profile.cells):
                ours, theirs = (self.pure_beyond(side, direction) for side in (self.side, 1 - self.side))
                if ours and theirs and direction * ours * theirs * self.at(self.slope, end)(*point) < 0:
                    yield self.at(self.drift + self.slope * int(ours > 0), end)

    def pure_beyond(self, side: int, direction: int) -> int:
        """Tell which of the two mixed actions a player always takes in the next cell in this direction.

        The result is 1 for the later action, -1 for the earlier, and 0 for neither.
        """
        here, there = (self.profile.behaviours[side][cell] for cell in (self.cell, self.cell + direction))
        pairs = [pair for mixes in zip(here, there, strict=True) for pair in zip(*mixes, strict=True)]
        first, second = (beyond for chance, beyond in pairs if not chance.is_constant())
        return int(second.is_one()) - int(first.is_one())

    def path(self, point: Mapping[str, fmpq], bits: int, steps: int = 1) -> list[tuple[fmpq, fmpq, list[fmpq]]]:
        """Integrate the equation to about `bits` bits, with the unknowns set to `point`.

        Return the hand, the density and the moments, at `steps` + 1 evenly spaced hands from the cell's start to its
        stop. Raise `Unsolvable` if the slope has a root in or near the cell.
        """
        names, powers = self.profile.context.names(), self.profile.betting.powers
        low, high = (value_at(end, point) for end in self.profile.cells[self.cell])
        values: dict[str | int, fmpq] = {name: point.get(name, fmpq(0)) for name in names[1:]}
        slope, free = (univariate(each.subs(values)) for each in (self.slope, self.drift))
        weights = [univariate(self.drift.derivative(running(i)).subs(values)) for i in powers]
        gaps = (pole - min(max(pole.real, float(low)), float(high)) for pole in rough_roots(slope))
        distance = min(map(abs, gaps), default=1.0)
        if slope.is_zero() or distance * MOST_STEPS <= 4 * float(high - low):
            raise Unsolvable
        # A step of a quarter of the way to the nearest pole gains two bits with each term.
        parts = max(1, ceil(4 * float(high - low) / min(distance, 1.0) / steps))
        width, found = (high - low) / (parts * steps), []
        with precision(PRECISION):
            moments = [arb(0) for _ in powers]
            for k in range(parts * steps + 1):
                last = k == parts * steps
                chance, following = advanced(
                    slope, free, weights, moments, low + k * width, width, 1 if last else bits // 2 + 2
                )
                if k % parts == 0:
                    found.append((low + k * width, dyadic(chance.mid()), [dyadic(each.mid()) for each in moments]))
                moments = following
        return found


def advanced(
    slope: fmpq_poly, free: fmpq_poly, weights: list[fmpq_poly], moments: list[arb], hand: fmpq, width: fmpq, terms: int
) -> tuple[arb, list[arb]]:
    """Take one Taylor step of `terms` terms, and return the density at `hand` and the moments at `hand + width`.

    The drift is `free` plus each moment times its polynomial in `weights`.
    """
    shift = fmpq_poly([hand, width])

    def local(polynomial: fmpq_poly) -> list[arb]:
        """Return a polynomial's coefficients in the variable that runs from 0 to 1 over the step."""
        return [arb(c) for c in polynomial(shift).coeffs()]

    def product(short: list[arb], series: list[arb], n: int) -> arb:
        """Return coefficient n of the product, from as much of the series as is known."""
        return sum((c * series[n - k] for k, c in enumerate(short) if 0 <= n - k < len(series)), arb(0))

    divisor, constant = local(slope), local(free)
    factors = [local(fmpq_poly([0] * i + [width])) for i in range(len(weights))]
    coupled = [(local(weight), factors[i], [moments[i]]) for i, weight in enumerate(weights) if weight]
    chance: list[arb] = []
    for n in range(terms):
        known = sum((product(weight, series, n) for weight, _, series in coupled), product(divisor, chance, n))
        chance.append(-(known + (constant[n] if n < len(constant) else 0)) / divisor[0])
        for _, factor, series in coupled:
            series.append(product(factor, chance, n) / (n + 1))
    gained = ((arb_poly(factor) * arb_poly(chance)).integral()(arb(1)) for factor in factors)
    return chance[0], [(moment + more).mid() for moment, more in zip(moments, gained, strict=True)]
