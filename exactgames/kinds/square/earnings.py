"""Works out exactly what a mixture gives against every reply, as one formula on each stretch of replies.

The formulas are the checker's own. Their polynomials are the checker's too, but have the solver's numbers in them. An
atom with a side counts as its limit against each single reply.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from flint import fmpq, fmpq_poly

from exactgames.aliases import Scalar
from exactgames.checker.cells import Cell, Effort, Gap, Point, Poly, Quotient, Undecided
from exactgames.checker.document import Part
from exactgames.checker.number_field import Real, parts_of
from exactgames.checker.square_guarantees import Parts
from exactgames.exact.algebraic import real_roots
from exactgames.exact.residues import Residue
from exactgames.kinds.square.mixtures import Claim
from exactgames.kinds.square.numbers import divided, nearly, plain, root_among, sign, written
from exactgames.kinds.square.proofs import Prover, rational_factor
from exactgames.kinds.square.sampling import rational_roots

MOST_HALVINGS = 16
NOTHING = Quotient(Poly())


class Tangled(Exception):
    """The formula changes at replies that are outside the field of the findings, and that could not be isolated."""


class Stretch(NamedTuple):
    """The replies from `low` to `high`, with or without these ends, against which a mixture gives `earned`.

    If the findings are rational, an end may be a root with a field of its own.
    """

    low: Scalar
    high: Scalar
    earned: Quotient
    has_low: bool = False
    has_high: bool = False

    @classmethod
    def point(cls, place: Scalar, amount: Scalar) -> "Stretch":
        return cls(place, place, Quotient(Poly([amount])), True, True)

    @property
    def is_point(self) -> bool:
        return self.high is self.low

    def at(self, reply: Scalar) -> Scalar | None:
        """Return the value of the formula, or None if it divides by 0 there."""
        above, below = (plain(each.at(reply)) for each in self.earned)
        return divided(above, below) if sign(below) else None

    def reaches(self, point: "Stretch") -> bool:
        """Tell whether the formula also holds at a point."""
        value = self.at(point.low)
        return value is not None and not sign(value - point.at(point.low))


class Ledger:
    """Tells what the mixtures of some claims give."""

    def __init__(self, prover: Prover, claims: Sequence[Claim]) -> None:
        self.prover, self.reader = prover, prover.reader(claims)
        self.effort = Effort()
        self.root = root_among(number for claim in claims for number in claim.numbers())

    def real(self, number: Scalar) -> Real:
        """Return a number as the checker holds it."""
        return self.reader.real(Part(written(number)))

    def scalar(self, number: Real) -> Scalar:
        """Return a number of the checker as the solver holds it."""
        above, below = parts_of(number)
        polynomial = fmpq_poly(list(above)) / below
        return plain(Residue(polynomial, self.root)) if self.root else polynomial[0]

    def poly(self, polynomial: Poly) -> Poly:
        return Poly(map(self.scalar, polynomial.coefficients))

    def parts(self, side: int, claim: Claim) -> Parts:
        return self.reader.claim(Part(claim.evidence()), side, 0, False).parts

    def against(self, parts: Parts, reply: Scalar, total: Quotient = NOTHING) -> Scalar:
        """Return what some parts give against one reply, and a `total` with them."""
        place = self.real(reply)
        return divided(*(self.scalar(each.at(place)) for each in earned_on(Point(place), parts, total)))

    def stretches(self, side: int, claim: Claim) -> list[Stretch]:
        """Return the longest stretches on which a player's mixture has one formula, in order, or raise `Tangled`."""
        parts, seat = self.parts(side, claim), self.prover.seats[side]
        low, high = (seat.place(fmpq(end), 1) for end in (0, 1))
        first, last = (Stretch.point(end, self.against(parts, end)) for end in (low, high))
        return merged([first, *self.between(low, high, parts, NOTHING, claim.cuts), last])

    def between(
        self, low: Scalar, high: Scalar, parts: Parts, total: Quotient, cuts: Iterable[Scalar], halvings: int = 0
    ) -> Iterator[Stretch]:
        """Yield the open intervals and the points into which an open interval falls."""
        gap, pending, questions = Gap(self.real(low), self.real(high), self.effort), [], list[Poly]()
        for part in parts:
            try:
                total = total.plus(part.earns(gap))
            except Undecided as undecided:
                pending.append(part)
                questions += [each for each in [undecided.question] if isinstance(each, Poly)]
        if not pending:
            yield Stretch(low, high, Quotient(*map(self.poly, total)))
            return
        options = (cuts, (root for question in questions for root in self.roots(question)))
        inner = ([cut for cut in each if sign(cut - low) > 0 < sign(high - cut)] for each in options)
        if not (inside := sorted(next(filter(None, inner), []), key=nearly)):
            if self.root is None and (cases := self.around_root(gap, pending, total, questions[0])):
                yield from cases
                return
            inside, halvings = [(low + high) / 2], halvings + 1
        middle = inside[len(inside) // 2]
        if halvings > MOST_HALVINGS * (self.root is None):
            raise Tangled
        yield from self.between(low, middle, pending, total, inside, halvings)
        yield Stretch.point(middle, self.against(pending, middle, total))
        yield from self.between(middle, high, pending, total, inside, halvings)

    def roots(self, question: Poly) -> list[Scalar]:
        """Return those roots of a polynomial of the checker that are easily found in the field."""
        constant, *others = self.poly(question).coefficients
        return [divided(-constant, others[0])] if len(others) == 1 else rational_roots(rational_factor(question))

    def around_root(self, gap: Gap, parts: Parts, total: Quotient, question: Poly) -> list[Stretch]:
        """Cut a rational gap at the one root of a polynomial in it. Return no stretches if that does not settle it."""
        low, high = self.scalar(gap.low), self.scalar(gap.high)
        roots = [root for root in real_roots(rational_factor(question).numer()) if root > low and root < high]
        if len(roots) != 1:
            return []
        ways = Point(gap.low, 1).sign(question), 0, Point(gap.high, -1).sign(question)
        try:
            earned = [Quotient(*map(self.poly, earned_on(gap.assuming(question, k), parts, total))) for k in ways]
        except Undecided:
            return []
        cut = Residue([0, 1], roots[0])
        amount = Stretch(cut, cut, earned[1]).at(cut)
        return [Stretch(low, cut, earned[0]), Stretch.point(cut, amount), Stretch(cut, high, earned[2])]


def earned_on(cell: Cell, parts: Parts, total: Quotient) -> Quotient:
    return reduce(Quotient.plus, (part.earns(cell) for part in parts), total)


def merged(stretches: Sequence[Stretch]) -> list[Stretch]:
    """Join each point to the neighbours whose formulas hold there, and join those if they are the same."""
    result: list[Stretch] = []
    for each in stretches:
        last = result[-1] if result else None
        if last and each.is_point and last.reaches(each):
            result[-1] = last._replace(has_high=True)
        elif last and last.has_high and (joint := last.at(each.low)) is not None:
            is_joined = each.reaches(Stretch.point(each.low, joint))
            if is_joined and (last.is_point or not last.earned.minus(each.earned).above):
                result[-1] = each._replace(low=last.low, has_low=last.has_low)
            else:
                result.append(each._replace(has_low=is_joined))
        else:
            result.append(each)
    return result
