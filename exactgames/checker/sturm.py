"""Cuts the real line into points and open intervals on which given polynomials in one variable keep their signs.

By Sturm's theorem, a square-free polynomial has as many roots between a and b as its Sturm sequence loses changes of
sign from a to b. Halve an interval until the polynomials with a root in it all share one and have no other.

The theorem is from Sturm, 1835, "Mémoire sur la résolution des équations numériques".
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, reduce
from itertools import pairwise
from math import gcd

from .document import scaled
from .polynomials import Polynomial

Coefficients = tuple[int, ...]  # a polynomial in one variable, with its leading coefficient first


def dense(polynomial: Polynomial) -> Coefficients:
    """Return the coprime integer coefficients of a positive multiple of a polynomial in one variable."""
    return primitive(scaled([polynomial.terms.get(k, 0) for k in range(polynomial.degree, -1, -1)])[0])


def primitive(coefficients: list[int]) -> Coefficients:
    """Return the coefficients without leading zeros, divided by their greatest common divisor."""
    start, divisor = next((k for k, c in enumerate(coefficients) if c), len(coefficients)), gcd(*coefficients)
    return tuple(c // divisor for c in coefficients[start:])


def sign_at(polynomial: Coefficients, x: Fraction) -> int:
    """Return the sign of a polynomial at x, by Horner's rule in integers."""
    total, power, numerator, denominator = 0, 1, x.numerator, x.denominator
    for coefficient in polynomial:
        total, power = total * numerator + coefficient * power, power * denominator
    return (total > 0) - (total < 0)


def remainder(a: Coefficients, b: Coefficients) -> Coefficients:
    """Return a positive multiple of the remainder of a on division by b."""
    while len(a) >= len(b):
        factor = a[0] if b[0] > 0 else -a[0]
        a = primitive([abs(b[0]) * c - factor * (b[k] if k < len(b) else 0) for k, c in enumerate(a)])
    return a


def sequence(a: Coefficients, b: Coefficients) -> list[Coefficients]:
    """Return a, b and the negated remainders of Euclid's algorithm. The last entry is a greatest common divisor."""
    chain = [a]
    while b:
        chain.append(b)
        a, b = b, tuple(-c for c in remainder(a, b))
    return chain


def sturm_sequence(polynomial: Coefficients) -> list[Coefficients]:
    """Return the Sturm sequence. It counts distinct roots even if some are repeated, as long as neither end is
    a root.
    """
    return sequence(polynomial, derivative(polynomial))


def derivative(polynomial: Coefficients) -> Coefficients:
    """Return a positive multiple of the derivative."""
    degree = len(polynomial) - 1
    return primitive([c * (degree - k) for k, c in enumerate(polynomial[:-1])])


def sign_changes(chain: list[Coefficients], x: Fraction) -> int:
    """Count the changes of sign along a sequence of polynomials at x, ignoring zeros."""
    return sum(a != b for a, b in pairwise(filter(None, [sign_at(each, x) for each in chain])))


class Cell:
    """A point or an open interval of the line, on which each of the given polynomials has one sign.

    Those in `vanishing` are 0 there, and the others have the sign that they have at `sample`. `roots_before` counts the
    distinct roots of each polynomial to the left of the cell.
    """

    def __init__(
        self, sample: Fraction, vanishing: Iterable[Coefficients], roots_before: dict[Coefficients, int]
    ) -> None:
        self.sample, self.vanishing, self.roots_before = sample, set(vanishing), dict(roots_before)

    def sign(self, polynomial: Coefficients) -> int:
        return 0 if polynomial in self.vanishing else sign_at(polynomial, self.sample)

    def side_of_root(self, polynomial: Coefficients, index: int) -> int:
        """Return -1, 0 or 1 if the cell is left of, at or right of a polynomial's real root of this index, counted from
        0.
        """
        before = self.roots_before[polynomial]
        return 1 if before > index else 0 if before == index and polynomial in self.vanishing else -1


class Cutter:
    """Cuts the line into cells.

    It caches Sturm sequences and their changes of sign, since neighbouring pieces of an answer share polynomials and
    points. The sequences are long, so it drops those that a new call of `cells` does not need.
    """

    def __init__(self) -> None:
        self.common_divisor = cache(common_divisor)
        self.chains: dict[Coefficients, list[Coefficients]] = {}
        self.changes: dict[tuple[Coefficients, int, int], int] = {}

    def chain(self, polynomial: Coefficients) -> list[Coefficients]:
        """Return the Sturm sequence of a polynomial."""
        if polynomial not in self.chains:
            self.chains[polynomial] = sturm_sequence(polynomial)
        return self.chains[polynomial]

    def changes_at(self, polynomial: Coefficients, x: Fraction) -> int:
        """Count the changes of sign in a polynomial's Sturm sequence at x."""
        if (key := (polynomial, x.numerator, x.denominator)) not in self.changes:
            self.changes[key] = sign_changes(self.chain(polynomial), x)
        return self.changes[key]

    def count_roots(self, polynomial: Coefficients, low: Fraction, high: Fraction) -> int:
        """Count the distinct roots of a polynomial between `low` and `high`, neither of which may be a root."""
        return self.changes_at(polynomial, low) - self.changes_at(polynomial, high)

    def cells(
        self, deciding: set[Coefficients], others: set[Coefficients], is_wanted: Callable[[Cell], bool]
    ) -> Iterator[Cell]:
        """Yield the wanted cells that the roots of both sets of polynomials make, from left to right.

        `is_wanted` may look at the `deciding` polynomials only, so that the roots of the `others` need not be separated
        where no cell is wanted.
        """
        polynomials = [each for each in deciding | others if len(each) > 1]
        self.chains = {each: self.chains[each] for each in polynomials if each in self.chains}
        bound = root_bound(polynomials)
        passed, stack = dict.fromkeys(polynomials, 0), [(-bound, bound, polynomials)]
        yield from filter(is_wanted, [Cell(-bound, (), passed)])
        while stack:
            low, high, candidates = stack.pop()
            counts = {each: count for each in candidates if (count := self.count_roots(each, low, high))}
            if not counts:
                continue
            if deciding.isdisjoint(counts) and not is_wanted(Cell(low, (), passed)):
                passed |= {each: passed[each] + count for each, count in counts.items()}  # no cell here is wanted
            elif max(counts.values()) == 1 and self.count_roots(reduce(self.common_divisor, counts), low, high):
                point = Cell(low, counts, passed)
                passed |= {each: passed[each] + 1 for each in counts}
                yield from filter(is_wanted, [point, Cell(high, (), passed)])
            else:
                middle = (low + high) / 2
                while not all(sign_at(each, middle) for each in counts):
                    middle = (middle + 2 * high) / 3
                stack += [(middle, high, list(counts)), (low, middle, list(counts))]


def root_bound(polynomials: list[Coefficients]) -> Fraction:
    """Return a power of 2 that exceeds the absolute value of every root, by Fujiwara's bound (1916).

    That is twice the largest k-th root of the size of coefficient k over the leading one. Each such size is less than 2
    to the power of one more than the difference of their lengths in bits.
    """
    lengths = ([c.bit_length() for c in each] for each in polynomials)
    powers = ((bits - first + k) // k for first, *others in lengths for k, bits in enumerate(others, 1))
    return Fraction(2 ** (1 + max(0, max(powers, default=0))))


def common_divisor(a: Coefficients, b: Coefficients) -> Coefficients:
    """Return a greatest common divisor of two polynomials."""
    return sequence(a, b)[-1]
