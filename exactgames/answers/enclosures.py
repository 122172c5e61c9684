"""Bounds the `real_terms` of an answer in ball arithmetic, which proves that the true value lies in each ball.

A decimal may stand for a whole range of numbers, and a ball then holds the values for all of them. Integrals are
FLINT's (Johansson 2018, "Numerical integration in arbitrary-precision ball arithmetic"). The caller sets the precision
to `BITS`.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from operator import add, mul

from flint import acb, arb

from exactgames import limits
from exactgames.aliases import Scalar
from exactgames.answers.numbers import Number
from exactgames.answers.real_terms import Term
from exactgames.errors import GameError
from exactgames.exact.conversions import as_fmpq, as_fraction, dyadic
from exactgames.exact.digits import decimal_text
from exactgames.exact.formulas import is_rational

BITS = 128
MOST_SAMPLES = 3_000  # of one integral
HUGE = 2**4000

Function = Callable[[acb, bool], acb]  # the flag asks for NaN wherever the function is not analytic
Ranges = Mapping[Number, tuple[Fraction, Fraction]]


def ball_of(number: Scalar) -> arb:
    """Return a ball around a rational number or an `Algebraic`."""
    if is_rational(number):
        return arb(as_fmpq(number))
    low, high = next((a, b) for a, b in number.intervals() if (b - a) * 2**BITS <= abs(a))
    return arb(low).union(arb(high))


def middle(ball: arb) -> Fraction:
    return as_fraction(dyadic(ball.mid())) if abs(ball.mid()) * HUGE > 1 else Fraction(0)


def short_decimal(ball: arb, digits: int = 6) -> str:
    """Return a narrow ball as a decimal, with no zeros at its end."""
    text = "0" if ball.contains(0) else decimal_text(middle(ball), digits)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def ball_text(ball: arb, digits: int = 6) -> str:
    return f"about {short_decimal(ball, digits)}"


def operation(kind: str, exponent: Fraction, parts: list[acb], is_analytic: bool) -> acb:
    if kind in ("sum", "product"):
        return reduce(add if kind == "sum" else mul, parts)
    if kind != "power":
        return parts[0].exp() if kind == "exp" else parts[0].log(analytic=is_analytic)
    if exponent.denominator > 2:
        return (parts[0].log(analytic=is_analytic) * arb(as_fmpq(exponent))).exp()
    return (parts[0].sqrt(analytic=is_analytic) if exponent.denominator == 2 else parts[0]) ** exponent.numerator


class Enclosures:
    """Evaluates terms, in which each decimal stands for its range if `ranges` has one, and otherwise for itself."""

    def __init__(self, ranges: Ranges | None = None) -> None:
        self.ranges, self.known, self.steps = ranges or {}, dict[Term, acb | Function](), 0

    def compiled(self, term: Term) -> acb | Function:
        """Return a term's value, or a function if it depends on the pick."""
        if term not in self.known:
            self.known[term] = self.compile(term)
        return self.known[term]

    def compile(self, term: Term) -> acb | Function:
        kind, detail, operands = term
        match kind:
            case "number":
                return acb(ball_of(detail))
            case "decimal":
                return acb(reduce(arb.union, map(ball_of, [detail.value, *self.ranges.get(detail, ())])))
            case "constant":
                return acb({"pi": arb.pi, "e": arb.const_e}[detail]())
            case "pick":
                return lambda x, _: x
            case "integral":
                return acb(self.integral(self.function(operands[0]), self.ball(operands[1]), self.ball(operands[2])))
        parts = list(map(self.compiled, operands))

        def function(x: acb, is_analytic: bool) -> acb:
            self.steps += len(parts)
            if self.steps > limits.DISTRIBUTION_STEPS:
                return acb("nan")
            values = [each if isinstance(each, acb) else each(x, is_analytic) for each in parts]
            return operation(kind, detail, values, is_analytic)

        return function(acb(0), False) if all(isinstance(each, acb) for each in parts) else function

    def function(self, term: Term) -> Function:
        found = self.compiled(term)
        return (lambda *_: found) if isinstance(found, acb) else found

    def ball(self, term: Term, at: arb | int = 0) -> arb:
        """Return a term's value, at some pick if it depends on that. Raise `GameError` if no real value is found."""
        return self.real(self.function(term)(acb(at), False))

    def integral(self, function: Function, start: arb, stop: arb) -> arb:
        """Return the integral of a function, whose ends may be known only roughly."""
        total = acb.integral(function, start.mid(), stop.mid(), rel_tol=2.0**-100, eval_limit=MOST_SAMPLES)
        for end in start, stop:
            total += function(acb(end), False) * arb(0, end.rad()) if end.rad() else 0
        return self.real(total)

    def real(self, value: acb) -> arb:
        limits.require_at_most(limits.DISTRIBUTION_STEPS, self.steps, "steps to work out the answer", "Simplify it.")
        if not (value.is_finite() and value.imag.contains(0) and abs(value.real) < HUGE):
            raise GameError("A formula was not shown to be real and bounded. Check it, and the ends of its interval.")
        return value.real
