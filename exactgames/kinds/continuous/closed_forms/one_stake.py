"""Covers the range of one symbolic stake with intervals, each with formulas that are optimal throughout it.

The formulas from one sample are optimal on some intervals, whose ends are roots of polynomials and are found exactly.
The next sample lies in the first gap that is left. From left to right, the formulas that reach furthest are then
taken, which gives as few pieces as these formulas allow.
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from flint import fmpq

from exactgames.errors import GameError
from exactgames.exact.algebraic import Algebraic
from exactgames.exact.multivariate import distinct
from exactgames.kinds.continuous.closed_forms.at_samples import PARTS, Point, Sampler
from exactgames.kinds.continuous.closed_forms.from_samples import Generalised
from exactgames.parametric.line import Line, Span, joined
from exactgames.parametric.ordered import Requirement
from exactgames.parametric.sweep import NOT_NEGATIVE

EXTREME = fmpq(100)
SPARE_SAMPLES = 2  # for each piece, in search of formulas that reach further


class Covered(NamedTuple):
    """An interval of the stake, and formulas that are optimal throughout it, or None for a gap."""

    span: Span
    answer: Generalised | None


def spans_where(line: Line, requirements: list[Requirement]) -> list[Span]:
    """Return the intervals and single points at which all the requirements are met, from left to right."""
    cells = line.walk(lambda probe: probe.meets(requirements), Span(None, None))
    return joined(span for span, _, holds in cells if holds)


class AlongLine:
    """The search for formulas on the `domain` of one stake. `found` pairs each with an interval of optimality."""

    def __init__(self, sampler: Sampler, domain: Sequence[Span]) -> None:
        self.sampler, self.domain = sampler, domain
        self.line, self.random = Line(sampler.ring), Random(0)
        self.found: list[Covered] = []

    def run(self, first: Sequence[Point]) -> list[Covered]:
        """Return pieces that make up the domain, with gaps if the allowance ran out. Start at the `first` samples."""
        for point in first:
            self.sample(point)
        while not self.sampler.is_spent and (gaps := [span for span, answer in self.pieces() if answer is None]):
            self.sample(self.point_in(gaps[0]))
        if len(pieces := self.pieces()) > len(self.domain):
            for span, _ in pieces * SPARE_SAMPLES:
                if not self.sampler.is_spent and len(self.pieces()) > len(self.domain):
                    self.sample(self.point_in(span))
        return self.pieces()

    def sample(self, point: Point) -> None:
        """Solve the game at a point, and record the intervals on which the formulas from there are optimal.

        Masses are bounded on such an interval, so they have no pole at its ends, and the ends belong to it.
        """
        answer, stake = self.sampler.formulas_at(point), Algebraic.of(point[0])
        if answer is not None and (alone := Span(stake, stake, True, True)) in self.domain:
            self.found.append(Covered(alone, answer))
        elif answer is not None and answer.gap.above.is_zero():
            requirements = [Requirement(each, NOT_NEGATIVE) for each in distinct(answer.nonnegative)]
            self.found += [Covered(span, answer) for span in spans_where(self.line, requirements) if not span.is_point]
        elif answer is None and point[0] and not 1 / EXTREME <= abs(point[0]) <= EXTREME:
            # The grid cannot tell the thresholds apart, but formulas from milder stakes may reach this far.
            milder = EXTREME * self.share() if abs(point[0]) > 1 else 1 / (EXTREME * self.share())
            with suppress(GameError):  # the rules make no game there
                self.sample([milder * point[0] / abs(point[0]), *point[1:]])

    def share(self) -> fmpq:
        """Return a random fraction from about 1/5 to 4/5."""
        return fmpq(self.random.randint(PARTS // 5, PARTS * 4 // 5), PARTS)

    def pieces(self) -> list[Covered]:
        """Divide the domain from left to right into the fewest pieces, and the gaps between them."""
        pieces = []
        for rest in self.domain:
            while True:
                options = [each for each in self.found if holds_start(each.span, rest)]
                if options:
                    (_, end, _, has_end), answer = max(options, key=lambda each: reach(each.span.high))
                else:
                    later = (low for (low, _, _, _), _ in self.found if low is not None and is_after(low, rest.low))
                    end, has_end, answer = min(later, default=None), False, None
                if reach(end) >= reach(rest.high):
                    pieces.append(Covered(rest, answer))
                    break
                pieces.append(Covered(rest._replace(high=end, has_high=has_end), answer))
                rest = rest._replace(low=end, has_low=not has_end)
        return pieces

    def point_in(self, span: Span) -> Point:
        """Return a rational sample well inside a span, or, if that is one irrational point, ever nearer to it."""
        low, high = inner_ends(span, len(self.sampler.tried))
        stake = low + (high - low) * self.share()
        if span.is_point and span.low is not None and span.low.rational is not None:
            stake = span.low.rational
        return [stake, *[fmpq(0)] * (len(self.sampler.ring.variables) - 1)]


def reach(high: Algebraic | None) -> tuple[bool, Algebraic]:
    """Return a key that orders upper ends, with None for infinity last."""
    return (True, Algebraic.of(0)) if high is None else (False, high)


def is_after(number: Algebraic, low: Algebraic | None) -> bool:
    return low is None or number > low


def holds_start(span: Span, other: Span) -> bool:
    """Tell whether a span holds the start of another: all of it if it is a point, and otherwise some interval."""
    if span.low is not None and (
        is_after(span.low, other.low) or (span.low == other.low and other.has_low > span.has_low)
    ):
        return False
    return (
        span.high is None
        or is_after(span.high, other.low)
        or (other.is_point and span.high == other.low and span.has_high)
    )


def inner_ends(span: Span, closeness: int) -> tuple[fmpq, fmpq]:
    """Return the ends of a rational interval in the moderate part of a span.

    For a single point it is an interval around that point, which halves with each step of `closeness`.
    """
    if span.low is None or span.high is None:
        low = None if span.low is None else fmpq(span.low.interval[1].ceil())
        high = None if span.high is None else fmpq(span.high.interval[0].floor())
    else:
        unit = fmpq(1, 2**closeness if span.is_point else 1)
        while not span.is_point and not span.low + 8 * unit < span.high:
            unit /= 2
        low, high = (next(a for a, b in end.intervals() if b - a <= unit) for end in (span.low, span.high))
        low, high = (((end / unit).floor() + shift) * unit for end, shift in ((low, 2), (high, 0)))
        if span.is_point:
            return high - unit, low
    if low is not None and low >= 0:
        return low, 2 * low + 2 if high is None else min(high, 4 * low + 4)
    if high is not None and high <= 0:
        return 2 * high - 2 if low is None else max(low, 4 * high - 4), high
    return max(low or fmpq(-4), fmpq(-4)), min(high or fmpq(4), fmpq(4))
