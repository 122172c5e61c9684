"""Finds a reply against which a typed strategy earns too little, and proves that it does.

Floats propose the replies. The proof is a bound in ball arithmetic, which holds whatever numbers the answer's decimals
were rounded from. Where a reply ties with an atom, the signs are decided exactly.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from flint import acb, acb_poly, arb, arb_poly, fmpq
from numpy.polynomial import Chebyshev

from exactgames.aliases import Scalar
from exactgames.answers.distributions import Distribution, Mass, Stretch
from exactgames.answers.enclosures import BITS, Enclosures
from exactgames.checker.cells import Poly
from exactgames.exact.conversions import as_fmpq
from exactgames.exact.floats import Floats
from exactgames.exact.multivariate import Polynomial, by_powers, univariate
from exactgames.exact.residues import Residue
from exactgames.kinds.square.numbers import divided, nearly, plain, sign, value_at
from exactgames.kinds.square.pieces import Signs
from exactgames.kinds.square.sampling import Choices, Seat

SIMPLE = sorted({Fraction(k, n) for n in range(1, 13) for k in range(n + 1)}, key=lambda x: (x.denominator, x))
STEPS = 200
NEAREST = 9  # the most decimals by which a reply stands off from a place
NOISE = 1e-7  # of floats, as a share of the payoff's spread
MOST_TRIED = 8
MOST_CELLS = 600
PARTS_OF_WINDOW = 8
THINNEST = 2.0**-80  # of a cell that is halved to find a curve


def around(number: Scalar) -> arb:
    """Return a ball around a rational number or one of a field."""
    if not isinstance(number := plain(number), Residue):
        return arb(number)
    return arb(nearly(number, BITS)) * arb(1, 2.0 ** (2 - BITS))


def centred(polynomial: arb_poly, x: arb) -> arb:
    """Return a polynomial's values in a ball, from its Taylor series at the middle, which is tight where it is flat."""
    values: arb = polynomial(arb_poly([x.mid(), 1]))(arb(0, x.rad()))
    return values


class Slice:
    """What a player earns against one `reply`, as a function of that player's pick. Both are on the seat's scales."""

    def __init__(self, seat: Seat, reply: Scalar) -> None:
        self.seat, self.reply = seat, divided(reply - seat.lows[1], seat.widths[1])
        self.known: dict[str, tuple[Poly, arb_poly]] = {}

    def restricted(self, polynomial: Polynomial) -> tuple[Poly, arb_poly]:
        """Return a polynomial with the reply put in, exactly and in balls."""
        if (key := str(polynomial)) not in self.known:
            parts = by_powers(polynomial, "x") if polynomial else []
            exact = [plain(value_at(univariate(part, 1).coeffs(), self.reply)) for part in parts]
            self.known[key] = Poly(exact), arb_poly(list(map(around, exact)))
        return self.known[key]

    def exactly(self, place: Scalar, side: int) -> Scalar:
        """Return the earnings at a place in the game, or their limit from one side."""
        x = divided(place - self.seat.lows[0], self.seat.widths[0])

        def sign_of(curve: int) -> int:
            polynomial = self.restricted(self.seat.curves[curve])[0]
            rest, order = polynomial.without_root(x) if side and polynomial else (polynomial, 0)
            return sign(rest.at(x)) * (side if order % 2 else 1)

        above, below = (self.restricted(each)[0].at(x) for each in self.seat.piece_at(self.seat.leaf(sign_of)))
        return divided(plain(above), plain(below))

    def leaves(self, x: arb) -> list[Signs]:
        """Return the leaves of the tree of questions that the picks in a ball may reach."""
        found, waiting = [], [Signs()]
        for signs in waiting:
            if isinstance(curve := self.seat.node(signs), int):
                value = self.restricted(self.seat.curves[curve])[1](x)
                options = [1] if value > 0 else [-1] if value < 0 else [0] if value.is_zero() else [-1, 0, 1]
                waiting += [(*signs, option) for option in options]
            else:
                found.append(signs)
            if len(waiting) > MOST_CELLS:
                return []
        return found

    def piece(self, leaf: Signs) -> list[arb_poly]:
        return [self.restricted(each)[1] for each in self.seat.piece_at(leaf)]

    def scaled(self, place: arb) -> arb:
        return (place - self.seat.lows[0]) / self.seat.widths[0]

    def within(self, places: arb) -> arb:
        """Return a ball that holds the earnings of all the places in a ball, and their limits."""
        x = self.scaled(places)
        values = [centred(above, x) / centred(below, x) for above, below in map(self.piece, self.leaves(x))]
        return reduce(arb.union, values) if values else arb("nan")

    def cells(self, start: arb, stop: arb) -> Iterator[tuple[arb, arb, Signs | None]]:
        """Cut an interval into long cells that lie in one piece, and short ones, with no leaf, that may not."""
        waiting, run, count = [(start, stop)], None, 0
        while waiting:
            low, high = waiting.pop()
            leaves, count = self.leaves(self.scaled(low.union(high))), count + 1
            if len(leaves) != 1 and count < MOST_CELLS and high - low > (stop - start) * THINNEST:
                half = ((low + high) / 2).mid()
                waiting += [(half, high), (low, half)]
                continue
            leaf = leaves[0] if len(leaves) == 1 else None
            if run and (leaf is None or run[2] != leaf):
                yield run
                run = None
            run = (run[0] if run else low, high, leaf)
        yield from filter(None, [run])


class Punishment(NamedTuple):
    """A `reply`, and what the strategy then earns the first player: in a `ball`, and `exactly` if that is known."""

    reply: Scalar
    ball: arb
    exactly: Scalar | None


class Punisher:
    """Tries replies against a distribution that must secure an `amount`.

    `atoms` has the exact place and probability of each of its masses, either of which may be None. `typed` evaluates
    its terms as they were typed, and `loose` for all that they may stand for.
    """

    def __init__(
        self,
        seat: Seat,
        found: Distribution,
        atoms: Sequence[tuple[Scalar | None, Scalar | None]],
        amount: Scalar,
        typed: Enclosures,
        loose: Enclosures,
    ) -> None:
        self.seat, self.found, self.atoms, self.typed, self.loose = seat, found, atoms, typed, loose
        self.needed = divided(amount - seat.shift, seat.scale)

    def share(self, number: arb, whose: int = 0) -> float:
        return float((number - self.seat.lows[whose]) / self.seat.widths[whose])

    def rough_gains(self, replies: Sequence[Scalar], balls: Enclosures) -> Floats:
        """Return about the most that the strategy can earn beyond the amount, against each of some replies."""
        seat, needed, masses = self.seat, float(around(self.needed)), self.found.masses
        choices = Choices(np.array([self.share(around(each), 1) for each in replies]), np.zeros(len(replies)))
        total, rows = np.zeros(len(replies)), []
        for mass in masses:
            place = balls.ball(mass.place)
            places = np.clip([self.share(x) for x in (place.lower(), place.mid(), place.upper())], 0, 1)
            rows.append(seat.table(Choices(places, np.full(3, float(mass.side))), choices).max(axis=0) - needed)
        for stretch in self.found.stretches:
            ends = [self.share(self.typed.ball(end)) for end in stretch[:2]]

            def height(x: float, stretch: Stretch = stretch) -> float:
                return float(self.typed.ball(stretch.density, arb(x) * seat.widths[0] + seat.lows[0]) * seat.widths[0])

            if ends[0] < ends[1]:
                density = Chebyshev.interpolate(np.vectorize(height), 48, ends)
                total += seat.integrals(np.linspace(*ends, 5), choices, density, 24).sum(axis=0)  # type: ignore[call-overload]
            total -= needed * float(self.typed.ball(stretch.probability))
        if self.found.stretches:
            return np.asarray(
                total + sum(float(self.typed.ball(x.probability)) * row for x, row in zip(masses, rows, strict=True))
            )
        chances, table = [balls.ball(each.probability) for each in masses], np.array(rows)
        least, most = np.array([[max(float(x.lower()), 0), float(x.upper())] for x in chances]).T[:, :, None]
        bounds = [shift + np.maximum(least * (table - shift), most * (table - shift)).sum(axis=0) for shift in table]
        return np.asarray(np.min(bounds, axis=0))

    def candidates(self, marks: Sequence[Scalar]) -> list[Scalar]:
        """Return the replies that seem to punish the most, with simple ones first if they do half as much harm.

        The `marks` are replies at which the earnings may jump or be least.
        """
        low, high = (self.seat.place(fmpq(end), 1) for end in (0, 1))
        unit = fmpq(10) ** (len(str(((high - low) * 10**30).floor())) - 31)

        def near(places: Sequence[Scalar], digits: int, steps: range) -> list[Scalar]:
            step = unit / 10**digits
            found = {((nearly(x) / step + fmpq(1, 2)).floor() + k) * step for x in places for k in steps}
            return sorted(each for each in found if low <= each <= high)

        def rank(replies: Sequence[Scalar]) -> None:
            gains = np.nan_to_num(self.rough_gains(replies, self.loose), nan=np.inf)
            first = int(np.argmax(gains <= gains.min() + 1e-13))
            ranked.append((float(gains[first]), replies[first]))

        ranked: list[tuple[float, Scalar]] = []
        rank([*(self.seat.place(as_fmpq(x), 1) for x in SIMPLE), *marks])
        rank([self.seat.place(fmpq(k, STEPS), 1) for k in range(STEPS + 1)])
        for digits in range(2, NEAREST + 1):
            if digits > 3 and min(gain for gain, _ in ranked) < -100 * 10.0**-digits:
                break
            best = min(ranked, key=lambda pair: pair[0])[1]
            rank([*near([low, high, *marks], digits, range(-2, 3)), *near([best], digits, range(-10, 11))])
        worst = min(gain for gain, _ in ranked)
        ranked.sort(key=lambda pair: max(pair[0], worst / 2))
        return [*(reply for gain, reply in ranked if gain < NOISE), *marks][:MOST_TRIED] if worst < NOISE else []

    def mass_gain(self, against: Slice, mass: Mass, place: Scalar | None, balls: Enclosures) -> arb:
        """Return a ball around what an atom earns beyond the amount, for each unit of its probability."""
        if place is not None and not any(node.detail in balls.ranges for node in mass.place.nodes()):
            return around(against.exactly(place, mass.side) - self.needed)
        ball = balls.ball(mass.place)
        cuts = [ball.lower() + (ball.upper() - ball.lower()) * k / PARTS_OF_WINDOW for k in range(PARTS_OF_WINDOW + 1)]
        return reduce(arb.union, (against.within(a.union(b)) for a, b in pairwise(cuts))) - around(self.needed)

    def stretch_gain(self, against: Slice, stretch: Stretch, balls: Enclosures) -> arb:
        """Return a ball around the integral of a density times what its picks earn beyond the amount."""
        density, needed = balls.function(stretch.density), around(self.needed)
        start, stop, total = balls.ball(stretch.start), balls.ball(stretch.stop), arb(0)
        if not start < stop:
            return arb("nan")

        def roughly(places: arb) -> arb:  # over any part of the ball
            width = arb(0).union(2 * places.rad())
            return (
                (against.within(places) - needed) * density(acb(places), False).real * width if places.rad() else width
            )

        for low, high, leaf in against.cells(start.upper(), stop.lower()):
            if leaf is None:
                total += roughly(low.union(high))
                continue
            above, below = map(acb_poly, against.piece(leaf))

            def gain(x: acb, is_analytic: bool, above: acb_poly = above, below: acb_poly = below) -> acb:
                share = (x - self.seat.lows[0]) / self.seat.widths[0]
                return (above(share) / below(share) - needed) * density(x, is_analytic)

            total += balls.integral(gain, low, high)
        return total + roughly(start) + roughly(stop)

    def gains(self, against: Slice, balls: Enclosures) -> tuple[list[tuple[arb, arb]], arb]:
        """Return each atom's probability and gain, and the gain of all the densities together."""
        pairs = zip(self.found.masses, self.atoms, strict=True)
        atoms = [(balls.ball(each.probability), self.mass_gain(against, each, x, balls)) for each, (x, _) in pairs]
        return atoms, sum((self.stretch_gain(against, each, balls) for each in self.found.stretches), arb(0))

    def is_short(self, against: Slice) -> bool:
        """Tell whether every distribution that the answer may stand for earns less than the amount.

        The probabilities add up to 1, so any shift can be taken off every gain and added to the total. The best shift
        is one of the atoms' gains, as in a knapsack.
        """
        atoms, rest = self.gains(against, self.loose)
        spread = sum((self.loose.ball(each.probability) for each in self.found.stretches), arb(0))
        tops = [(max(chance.lower(), arb(0)), chance.upper(), gain.upper()) for chance, gain in atoms]
        if not all(top.is_finite() for *_, top in tops):
            return False
        for shift in arb(0), *(top for *_, top in tops):
            parts = [(least * (top - shift)).max(most * (top - shift)) for least, most, top in tops]
            if sum(parts, shift + rest - shift * spread) < 0:
                return True
        return False

    def punishment(self, marks: Sequence[Scalar]) -> Punishment | None:
        """Return a reply that is proved to punish the strategy, with the earnings once its total is scaled to 1."""
        for reply in self.candidates(marks):
            if self.is_short(against := Slice(self.seat, reply)):
                atoms, rest = self.gains(against, self.typed)
                gain = sum((chance * each for chance, each in atoms), rest) / self.typed.ball(self.found.total)
                exactly = None
                if not self.found.stretches and all(each is not None for pair in self.atoms for each in pair):
                    pairs = zip(self.atoms, self.found.masses, strict=True)
                    earned = sum(p * against.exactly(x, mass.side) for (x, p), mass in pairs)
                    exactly = plain(self.seat.amount(divided(earned, sum(p for _, p in self.atoms))))
                return Punishment(reply, self.seat.amount(gain + around(self.needed)), exactly)
        return None
