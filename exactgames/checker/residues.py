"""Numbers that are polynomials in x, a real root of a given polynomial. Halving its interval decides their signs."""

from collections.abc import Iterable
from fractions import Fraction

from .document import Number, Part, printable
from .formulas import Formulas
from .intervals import Interval, exactly
from .outcome import Rejected, require
from .polynomials import Formula, Ratio
from .sturm import dense, remainder, sign_at

MOST_HALVINGS = 20_000


class Residues:
    def __init__(self, part: Part) -> None:
        self.formulas, self.text = Formulas(["x"], is_closed=True), part["polynomial"].text()
        self.modulus = dense(self.formulas.polynomial(part["polynomial"]))
        self.low, self.high = map(Fraction, part["interval"].numbers(2))
        changes_sign = sign_at(self.modulus, self.low) * sign_at(self.modulus, self.high) < 0
        require(self.low < self.high and changes_sign, "The polynomial does not change sign on root.interval.")

    def read(self, part: Part) -> Formula:
        return Formula(Ratio.of(self.formulas.polynomial(part)))

    def enclosure(self, coefficients: Iterable[Number]) -> Interval:
        total = exactly(0)
        for coefficient in coefficients:
            total = total.times(Interval(self.low, self.high)).plus(exactly(coefficient))
        return total

    def halve(self) -> None:
        middle = (self.low + self.high) / 2
        if sign_at(self.modulus, middle) == sign_at(self.modulus, self.low):
            self.low = middle
        else:
            self.high = middle

    def sign(self, number: Formula | Number) -> int:
        rest = remainder(dense(Formula.of(number).ratio.above), self.modulus)
        for _ in range(MOST_HALVINGS // 100):
            low, high = self.enclosure(rest)
            if not rest or low > 0 or high < 0:
                return (low > 0) - (high < 0)
            for _ in range(100):
                self.halve()
        raise Rejected("A sign at the root was not decided.")

    def claims(self, text: str, value: Formula) -> list[str]:
        terms = value.ratio.above
        around = self.enclosure(terms.terms.get(k, 0) for k in range(terms.degree, -1, -1))
        root = f"x is a root of {printable(self.text)[:200]}, {Interval(self.low, self.high)}."
        return [root, f"The value is {text}, which is {around}."]
