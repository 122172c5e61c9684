"""Calculus and signs for formulas in the two hands, whose other variables are a root's coordinates or the stakes.

A formula is a polynomial in the hands. Its denominator holds neither hand, and is proved not to be 0 when it is read.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise, zip_longest
from math import comb

from .document import Part
from .formulas import Formulas
from .krawczyk import Root
from .outcome import require
from .polynomials import BITS, Formula, Polynomial, Ratio, exponent
from .several_parameters import Premise, read_premise, verify_proof

ZERO, UNIT = Formula.of(0), Formula.of(1)
ANY_SIGN = frozenset({-1, 0, 1})

Cell = tuple[Formula, Formula]  # the hands from one point of a grid to the next


class Hand:
    """One player's hand, which is the variable with this `number`. `formula` is that variable as a formula."""

    def __init__(self, number: int) -> None:
        self.number, self.formula = number, Formula(Ratio.of(Polynomial.variable(number)))

    def is_in(self, formula: Formula) -> bool:
        return any(exponent(monomial, self.number) for monomial in formula.ratio.above.terms)

    def coefficients(self, formula: Formula) -> list[Formula]:
        """Return the coefficient of each power of the hand, from 0 up."""
        terms = [(exponent(monomial, self.number), monomial, c) for monomial, c in formula.ratio.above.terms.items()]
        parts = (
            Polynomial((monomial - (k << BITS * self.number), c) for k, monomial, c in terms if k == power)
            for power in range(max((k for k, _, _ in terms), default=-1) + 1)
        )
        return [Formula(Ratio(part, formula.ratio.below)) if part else ZERO for part in parts]

    def at(self, formula: Formula, hand: Formula) -> Formula:
        """Return the formula with `hand` in the place of this hand."""
        return polynomial_at(self.coefficients(formula), hand)

    def slope(self, formula: Formula) -> Formula:
        return polynomial_at([c * k for k, c in enumerate(self.coefficients(formula)) if k], self.formula)

    def integral(self, formula: Formula, low: Formula, high: Formula) -> Formula:
        primitive = [ZERO, *(c * Fraction(1, k) for k, c in enumerate(self.coefficients(formula), 1))]
        return polynomial_at(primitive, high) - polynomial_at(primitive, low)

    def bernstein(self, formula: Formula, low: Formula, high: Formula) -> list[Formula]:
        """Return the Bernstein coefficients, of which each value from `low` to `high` is a weighted average."""
        local: list[Formula] = []  # in the share of the way from low to high, by Horner's rule
        for c in reversed(self.coefficients(formula)):
            pairs = zip_longest([x * low for x in local], [c, *(x * (high - low) for x in local)], fillvalue=ZERO)
            local = [a + b for a, b in pairs]
        n = len(local) - 1
        return [sum((local[k] * Fraction(comb(r, k), comb(n, k)) for k in range(r + 1)), ZERO) for r in range(n + 1)]


def polynomial_at(coefficients: Sequence[Formula], point: Formula) -> Formula:
    result = ZERO
    for c in reversed(coefficients):
        result = c if is_blank(result) or is_blank(point) else result * point + c
    return result


def is_blank(formula: Formula) -> bool:
    """Tell whether a formula is 0 whatever its variables are."""
    return not formula.ratio.above


class Signs(ABC):
    """Reads formulas in some `names` and the two `hands`, and proves their signs."""

    halvings = 40  # how deeply a cell may be bisected to prove one sign

    def __init__(self, names: Sequence[str], hands: Sequence[str]) -> None:
        self.formulas = Formulas([*names, *hands], is_closed=True)
        self.hands = Hand(len(names)), Hand(len(names) + 1)
        self.known = cache(self.possible)

    @abstractmethod
    def possible(self, polynomial: Polynomial) -> frozenset[int]:
        """Return a set that holds every sign that a polynomial without hands takes. `known` is this with a cache."""

    def factors(self, polynomial: Polynomial) -> Counter[Polynomial]:
        """Return a polynomial as a product. Small factors keep the common denominators of sums small."""
        return Counter([polynomial])

    def read(self, part: Part, *allowed: Hand) -> Formula:
        """Read a formula that is proved to be defined, and holds no hands but the `allowed` ones."""
        above, below = self.formulas.read(part)
        result = Formula(Ratio.of(above))
        if any(hand.is_in(result) for hand in self.hands if hand not in allowed):
            raise part.fault("holds a hand that it may not hold")
        for whole in below.elements():
            divisor = Formula(Ratio.of(whole))
            if any(hand.is_in(divisor) for hand in self.hands) or not self.is_nonzero(divisor):
                raise part.fault("divides by something that may be 0")
            for factor in self.factors(whole).elements():
                result *= Formula(Ratio.of(factor).inverse())
        return result

    def of(self, number: Formula) -> frozenset[int]:
        """Return a set that holds every sign that a formula without hands takes."""
        above, below = number.ratio
        if not above:
            return frozenset({0})
        signs = self.known(above)
        for factor, power in below.items():
            signs = frozenset(a * b**power for a in signs for b in self.known(factor) if b)
        return signs

    def is_zero(self, number: Formula) -> bool:
        return self.of(number) == {0}

    def is_nonzero(self, number: Formula) -> bool:
        return 0 not in self.of(number)

    def is_positive(self, number: Formula) -> bool:
        return -1 not in self.of(number) and self.is_nonzero(number)

    def cleaned(self, formula: Formula) -> Formula:
        """Return a formula without those terms in the hands whose coefficients are proved to be 0."""
        x, y = self.hands
        rows = [y.coefficients(row) for row in x.coefficients(formula)]
        kept = ([ZERO if self.is_zero(c) else c for c in row] for row in rows)
        return polynomial_at([polynomial_at(row, y.formula) for row in kept], x.formula)

    def holds(self, formula: Formula, hand: Hand, cell: Cell) -> bool:
        """Tell whether a formula in one hand is proved never to be negative on a cell."""
        return self.is_never_negative(hand.bernstein(formula, *cell), self.halvings)

    def is_never_negative(self, coefficients: list[Formula], halvings: int) -> bool:
        """Tell whether a polynomial with these Bernstein coefficients is proved never to be negative."""
        doubtful = [-1 in self.of(each) for each in coefficients]
        if not any(doubtful):
            return True
        if doubtful[0] or doubtful[-1] or not halvings:
            return False
        rows = [coefficients]
        while len(rows[-1]) > 1:  # de Casteljau's algorithm
            rows.append([(a + b) * Fraction(1, 2) for a, b in pairwise(rows[-1])])
        halves = [row[0] for row in rows], [row[-1] for row in reversed(rows)]
        return all(self.is_never_negative(half, halvings - 1) for half in halves)


class AtRoot(Signs):
    """Signs at one root of some equations. If there is no `root`, every number is rational."""

    def __init__(self, root: Root | None, hands: Sequence[str]) -> None:
        super().__init__(root.names if root else [], hands)
        self.root = root

    def possible(self, polynomial: Polynomial) -> frozenset[int]:
        low, high = self.root.value(polynomial) if self.root else (polynomial.leading,) * 2
        return frozenset(sign for sign, may in ((-1, low < 0), (0, low <= 0 <= high), (1, high > 0)) if may)


class OverRegion(Signs):
    """Signs for all the stakes in a `domain` at which none of a `family`'s polynomials `except` is 0.

    A polynomial is divided by those, by the family's `factors`, and by its `facts`, which are inequalities that it
    proves on the domain as `several_parameters` describes. The signs are known if only a constant is left.
    """

    halvings = 1

    def __init__(self, stakes: Formulas, hands: Sequence[str], domain: list[Premise], family: Part) -> None:
        super().__init__(stakes.symbols, hands)
        self.table: dict[Polynomial, frozenset[int]] = {}
        for part in family["except"].parts():
            self.note(stakes.polynomial(part), {-1, 1})
        for entry in family["facts"].parts():
            statement, proof = entry.parts(2)
            fact = read_premise(stakes, statement)
            verify_proof(stakes, proof, [*domain, fact.opposite()], [])
            self.note(fact.polynomial, {1} if fact.is_strict else {0, 1})
        for part in family["factors"].parts():
            self.note(stakes.polynomial(part), {-1, 0, 1})

    def note(self, factor: Polynomial, signs: set[int]) -> None:
        """Record that a polynomial has one of these signs."""
        require(not factor.is_constant, "A factor, a fact or an exception of a family must hold a parameter.")
        if factor.leading < 0:
            factor, signs = -factor, {-sign for sign in signs}
        self.table[factor] = self.table.get(factor, ANY_SIGN) & signs

    def factors(self, polynomial: Polynomial) -> Counter[Polynomial]:
        found = Counter[Polynomial]()
        for factor in self.table:
            while polynomial.degree >= factor.degree and (quotient := polynomial.over(factor)):
                polynomial, found[factor] = quotient, found[factor] + 1
        return found + Counter([polynomial])

    def possible(self, polynomial: Polynomial) -> frozenset[int]:
        signs = frozenset({1})
        for factor, power in self.factors(polynomial).items():
            own = {1 if factor.leading > 0 else -1} if factor.is_constant else self.table.get(factor, ANY_SIGN)
            signs = frozenset(a * b**power for a in signs for b in own)
        return signs
