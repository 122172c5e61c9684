"""The range of one parameter, cut into points and open intervals on which some polynomials keep their signs."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from exactgames.exact.algebraic import Algebraic, real_roots
from exactgames.exact.multivariate import Polynomial, univariate
from exactgames.parametric.ordered import Requirement
from exactgames.parametric.ring import Ring, constant_sign

T = TypeVar("T")


class Span(NamedTuple):
    """An interval, with None for an infinite end. A point is a closed one from itself to itself."""

    low: Algebraic | None
    high: Algebraic | None
    has_low: bool = False
    has_high: bool = False

    @property
    def is_point(self) -> bool:
        return self.low is not None and self.low == self.high

    def keeps(self, point: Algebraic) -> bool:
        """Whether it holds a point that lies between its ends, or on one."""
        return self.has_high if point == self.high else self.has_low or point != self.low

    def touches(self, following: "Span") -> bool:
        return self.high == following.low and (self.has_high or following.has_low)

    def through(self, following: "Span") -> "Span":
        return Span(self.low, following.high, self.has_low, following.has_high)


def joined(spans: Iterable[Span]) -> list[Span]:
    """Spans in increasing order, with those that touch made one."""
    result: list[Span] = []
    for span in spans:
        if result and result[-1].touches(span):
            span = result.pop().through(span)
        result.append(span)
    return result


class Probe:
    """Gives signs at a point, or just to the right of it, and remembers which polynomials it was asked about."""

    def __init__(self, ring: Ring, point: Algebraic | None, is_exact: bool) -> None:
        self.ring, self.point, self.is_exact = ring, point, is_exact
        self.asked: list[Polynomial] = []

    def sign(self, polynomial: Polynomial) -> int:
        return self.ring.sign(polynomial, self.plain_sign)

    def plain_sign(self, polynomial: Polynomial) -> int:
        if polynomial.is_constant():
            return constant_sign(polynomial)
        self.asked.append(polynomial)
        function = univariate(polynomial)
        if self.point is None:  # far to the left
            return constant_sign(polynomial) * (-1 if function.degree() % 2 else 1)
        while not (sign := self.point.sign_of(function)) and not self.is_exact:
            function = function.derivative()
        return sign

    def meets(self, requirements: Iterable[Requirement]) -> bool:
        return all(
            (below := self.sign(formula.below)) and below * self.sign(formula.above) in signs
            for formula, signs in requirements
        )


class Line:
    """Walks along the parameter, and remembers the real roots of the polynomials that it meets."""

    def __init__(self, ring: Ring) -> None:
        self.ring = ring
        self.roots: dict[str, list[Algebraic]] = {}

    def walk(self, decide: Callable[[Probe], T], within: Span) -> Iterator[tuple[Span, Probe, T]]:
        """What `decide` says on each point and interval. It says the same until a sign that it asked for changes."""
        point = within.low
        while True:
            if point is not None and within.keeps(point):
                probe = Probe(self.ring, point, is_exact=True)
                yield Span(point, point, True, True), probe, decide(probe)
            if point is not None and point == within.high:
                return
            probe = Probe(self.ring, point, is_exact=False)
            outcome = decide(probe)
            roots = (root for polynomial in probe.asked for root in self.roots_of(polynomial))
            ends = [root for root in roots if point is None or root > point]
            end = min([*ends, *([] if within.high is None else [within.high])], default=None)
            yield Span(point, end), probe, outcome
            if end is None:
                return
            point = end

    def holds(self, requirements: list[Requirement], within: Span) -> bool:
        return all(holds for _, _, holds in self.walk(lambda probe: probe.meets(requirements), within))

    def roots_of(self, polynomial: Polynomial) -> list[Algebraic]:
        key = str(polynomial / polynomial.leading_coefficient())
        if key not in self.roots:
            self.roots[key] = real_roots(univariate(polynomial).numer())
        return self.roots[key]
