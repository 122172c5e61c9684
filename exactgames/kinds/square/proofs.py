"""Puts a guess to the exact test, which is the checker's own, and learns which cuts its certificate needs."""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from functools import reduce
from itertools import pairwise
from time import monotonic

from flint import fmpq, fmpq_poly

from exactgames.aliases import Json, Scalar
from exactgames.checker import Rejected
from exactgames.checker.cells import Gap, Poly
from exactgames.checker.document import Part
from exactgames.checker.number_field import Real, near, parts_of
from exactgames.checker.square import Reader
from exactgames.checker.square_game import Square
from exactgames.checker.square_guarantees import Guarantee
from exactgames.errors import GameError
from exactgames.exact.conversions import as_fraction
from exactgames.exact.multivariate import Polynomial, by_powers, primitive, univariate
from exactgames.kinds.square.game import SquareGame
from exactgames.kinds.square.mixtures import Claim, Findings, Mixture
from exactgames.kinds.square.numbers import divided, nearly, plain, root_among, root_evidence, sign, value_at, written
from exactgames.kinds.square.sampling import Seat, rational_roots


class OutOfTime(Exception):
    """The search has used up its time."""


class Prover:
    """A `game` with its two `seats`, and the time at which work on it must stop."""

    def __init__(self, game: SquareGame, seconds: float) -> None:
        game._require_numeric("A game on two intervals")
        self.game, self.seats = game, [Seat(game, side) for side in (0, 1)]
        require_bounded(game)
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        self.deadline = monotonic() + seconds

    def tick(self) -> None:
        if monotonic() > self.deadline:
            raise OutOfTime

    def curve_texts(self) -> tuple[str, ...]:
        """Return the curves that have been met so far, as a certificate states them. A search can meet more."""
        seat = self.seats[0]
        return tuple(curve_text(primitive(seat.unstretched(curve)), self.game._names) for curve in seat.curves)

    def reader(self, claims: Sequence[Claim]) -> Reader:
        """Return the checker's reader for a certificate that has these claims."""
        return Reader(Part({"game": self.game._data()} | setting(claims, self.curve_texts())))

    def proved(
        self, side: int, mixture: Mixture, amount: Scalar, hints: Iterable[Scalar] = (), is_strategy: bool = True
    ) -> Claim | None:
        """Return the claim that a mixture secures an amount, or None if the checker's test fails.

        `hints` are the replies against which the mixture may earn just that amount.
        """
        claim = Claim(mixture, plain(amount), self.cuts(side, mixture, hints))
        with suppress(Rejected):
            reader, part = self.reader([claim]), Part(claim.evidence())
            stated = reader.claim(part, side, reader.real(Part(written(amount))), is_strategy)
            trial = Trial(stated, self)
            trial.prove(reader.cuts(part))
            if trial.learnt:
                claim = claim._replace(cuts=self.cuts(side, mixture, [*claim.cuts, *trial.learnt]))
                stated.prove(reader.cuts(Part(claim.evidence())))
            return claim
        return None

    def solved(self, mixtures: Sequence[Mixture], value: Scalar, best: Sequence[Sequence[Scalar]]) -> Findings | None:
        """Return the proof that two mixtures secure a value, if there is one. `best` has each player's best replies."""
        first = self.proved(0, mixtures[0], value, best[1])
        second = first and self.proved(1, mixtures[1], value, best[0])
        return Findings((first, second)) if first and second else None

    def cuts(self, side: int, mixture: Mixture, hints: Iterable[Scalar]) -> tuple[Scalar, ...]:
        """Return the replies at which a curve meets a place of the mixture, together with the hints, in order."""
        seat, found = self.seats[side], list(hints)
        for curve in seat.curves:
            if curve.degrees()[1] == 1:
                parts = [univariate(part).coeffs() for part in by_powers(seat.unstretched(curve), "y")]
                pairs = [[value_at(part, place) for part in parts] for place in mixture.places]
                found += [divided(-constant, slope) for constant, slope in pairs if sign(slope)]
        low, high = seat.place(0, 1), seat.place(1, 1)
        inside = (plain(cut) for cut in found if sign(cut - low) > 0 < sign(high - cut))
        ordered = [low, *sorted(inside, key=lambda cut: nearly(cut, 200))]
        return tuple(cut for before, cut in pairwise(ordered) if sign(cut - before))


class Trial(Guarantee):
    """The checker's test of a claim, which also cuts at the rational roots of whatever it cannot decide."""

    def __init__(self, claim: Guarantee, prover: Prover) -> None:
        super().__init__(claim.seat, claim.parts, claim.amount)
        self.prover, self.learnt = prover, list[fmpq]()

    def count_cell(self) -> None:
        self.prover.tick()
        super().count_cell()

    def more_cuts(self, gap: Gap, questions: Sequence[Hashable]) -> Sequence[Real]:
        roots = {root for each in questions if isinstance(each, Poly) for root in rational_roots(rational_factor(each))}
        inside = sorted(root for root in roots if is_inside(as_fraction(root), gap))
        self.learnt += inside
        return list(map(as_fraction, inside))


def setting(claims: Sequence[Claim], curves: Sequence[str]) -> Json:
    """Return the keys of a certificate that some claims rely on: the curves, and the root of their field."""
    root = root_among(number for claim in claims for number in claim.numbers())
    needed = list(curves) if any(claim.mixture.densities for claim in claims) else []
    return {"curves": needed} | ({"root": root_evidence(root)} if root else {})


def is_inside(number: Real, gap: Gap) -> bool:
    """Tell whether a number is in an open interval of the checker."""
    return near(number - gap.low) > 0 < near(gap.high - number)


def rational_factor(polynomial: Poly) -> fmpq_poly:
    """Return the greatest factor with rational coefficients of a polynomial of the checker."""
    rows = [fmpq_poly(list(above)) / below for above, below in map(parts_of, polynomial.coefficients)]
    columns = (fmpq_poly([row[k] for row in rows]) for k in range(max(map(len, rows), default=0)))
    return reduce(fmpq_poly.gcd, columns, fmpq_poly())


def curve_text(curve: Polynomial, names: Sequence[str]) -> str:
    """Return a polynomial in the two picks as a certificate states it."""
    terms = [
        "*".join([str(c), *(name if k == 1 else f"{name}**{k}" for name, k in zip(names, powers, strict=True) if k)])
        for powers, c in curve.terms()
    ]
    return " + ".join(term.removeprefix("1*") for term in terms).replace("+ -1*", "- ").replace("+ -", "- ")


def require_bounded(game: SquareGame) -> None:
    """Refuse a game whose payoff the checker cannot show to be defined everywhere."""
    try:
        Square(Part(game._data()))
    except Rejected as error:
        cure = "Narrow the intervals, or change the divisor." if "divisor" in str(error) else "Simplify the payoff."
        raise GameError(f"{error} {cure}") from None
