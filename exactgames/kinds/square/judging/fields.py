"""One field for all the numbers of an answer, which grows as they are met.

If θ generates the field so far and α is new, then θ + kα generates both for all but a few whole k. Its powers are then
a basis of the polynomials in θ and α, so one linear system gives its equation, and θ and α in terms of it.
"""

from collections.abc import Callable, Sequence
from itertools import count, product
from math import isclose
from typing import TypeVar

from flint import fmpq, fmpq_mat, fmpq_poly

from exactgames.aliases import Scalar
from exactgames.exact.algebraic import Algebraic, root_within
from exactgames.exact.residues import Residue
from exactgames.kinds.square.formulas import algebraic
from exactgames.kinds.square.numbers import nearly, plain, root_among, sign, value_at

MOST_DEGREE = 32
MOST_DIMENSION = 150  # the product of the degrees of two fields that are joined
MOST_BITS = 400_000  # that product squared, times the length of the longest coefficient of their equations

T = TypeVar("T")


class NoExactForm(Exception):
    """An answer has a number or a density that the checker's test cannot take."""


class Grown(Exception):
    """The field has a new generator, so all that was worked out in the old one must be worked out again."""


class Field:
    """The numbers that are polynomials in a `root`, or the rationals if that is None.

    It starts as the field of some `familiar` numbers, which are recognised without the cost of joining two fields.
    """

    def __init__(self, familiar: Sequence[Scalar], tick: Callable[[], None]) -> None:
        self.familiar = [each for each in map(plain, familiar) if isinstance(each, Residue)]
        self.root, self.tick = (root := root_among(self.familiar)), tick
        self.known: dict[Algebraic, Scalar] = {root: Residue([0, 1], root)} if root else {}

    def settled(self, work: Callable[[], T]) -> T:
        """Return the result of some work, all of whose numbers are in the field as it then is."""
        while True:
            try:
                return work()
            except Grown:
                self.tick()

    def of(self, number: Scalar) -> Scalar:
        """Return an `Algebraic`, or a number of another field, as one of this field. That may raise `Grown`."""
        if isinstance(number, Residue):
            return plain(value_at(number.polynomial.coeffs(), self.of(number.root)))
        if not isinstance(number, Algebraic) or number.rational is not None:
            return getattr(number, "rational", number)
        if number not in self.known:
            twins = (
                each for each in self.familiar if isclose(nearly(each), float(number)) and each.algebraic == number
            )
            if (twin := next(twins, None)) is not None:
                return self.of(twin)
            self.adjoin(number)
        return self.known[number]

    def root_of(self, number: Scalar, degree: int) -> Scalar:
        """Return the root that is not negative."""
        self.tick()
        if sign(number) < 0 or (inner := algebraic(plain(number))).polynomial.degree() * degree > 2 * MOST_DEGREE:
            raise NoExactForm
        return self.of(inner.root(degree))

    def adjoin(self, number: Algebraic) -> None:
        self.tick()
        root, old, new = joined(self.root, number) if self.root else (number, None, Residue([0, 1], number))
        if self.root and root.polynomial.degree() == (degree := self.root.polynomial.degree()):
            powers = [new * 0 + 1]
            while len(powers) < degree:
                powers.append(powers[-1] * old)
            basis, target = (fmpq_mat([[x.polynomial[k] for x in xs] for k in range(degree)]) for xs in (powers, [new]))
            self.known[number] = Residue(basis.solve(target).entries(), self.root)
            return
        if root.polynomial.degree() > MOST_DEGREE:
            raise NoExactForm
        self.known = {key: value_at(each.polynomial.coeffs(), old) for key, each in self.known.items()} | {number: new}
        self.root = root
        raise Grown


def joined(first: Algebraic, second: Algebraic) -> tuple[Algebraic, Residue, Residue]:
    """Return a number that generates two others, and both as polynomials in it."""
    n, m = first.polynomial.degree(), second.polynomial.degree()
    size, height = n * m, max(first.polynomial.height_bits(), second.polynomial.height_bits())
    if size > MOST_DIMENSION or size**2 * height > MOST_BITS:
        raise NoExactForm
    by_first, by_second = fmpq_mat(size, size), fmpq_mat(size, size)  # they multiply; θ^i α^j is entry i m + j
    for i, j in product(range(n), range(m)):
        for k, c in enumerate(Residue([0] * (i + 1) + [1], first).polynomial.coeffs()):
            by_first[k * m + j, i * m + j] = c
        for k, c in enumerate(Residue([0] * (j + 1) + [1], second).polynomial.coeffs()):
            by_second[i * m + k, i * m + j] = c
    for factor in count(1):
        powers, step = [fmpq_mat([[int(k == 0)] for k in range(size)])], by_first + by_second * factor
        while len(powers) <= size:
            powers.append(step * powers[-1])
        basis = fmpq_mat([each.entries() for each in powers[:-1]]).transpose()
        if basis.rank() == size:
            break
    targets = fmpq_mat([each.entries() for each in (powers[-1], by_first * powers[0], by_second * powers[0])])
    last, old, new = basis.solve(targets.transpose()).transpose().tolist()
    pairs = zip(first.intervals(), second.intervals(), strict=True)
    enclosures = ((a + factor * c, b + factor * d) for (a, b), (c, d) in pairs)
    root = root_within(fmpq_poly([*last, fmpq(-1)]).numer(), enclosures)
    return root, Residue(old, root), Residue(new, root)
