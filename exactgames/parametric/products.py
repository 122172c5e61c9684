"""The products of inequalities and squares among which `prover` looks for a vanishing sum.

Neighbouring branches share nearly all their inequalities, so each product is expanded once and kept for a while.
"""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import combinations, combinations_with_replacement, product, starmap
from operator import attrgetter, mul, neg
from typing import NamedTuple

from flint import fmpq

from exactgames.exact.multivariate import Polynomial, factors
from exactgames.parametric.atoms import Atom, Texts
from exactgames.parametric.ring import Ring

MOST_TERMS = 500  # candidates in one linear programme
MOST_ATOMS = 40
KEPT = 30_000  # products

Column = tuple[bytes, bytes]  # the number of each monomial as a C int, and its coefficient as a double


class Term(NamedTuple):
    """One term of a vanishing sum: `coefficient` times the square of `square` times the polynomials of the
    `premises`.
    """

    coefficient: fmpq
    square: Polynomial
    premises: tuple[Atom, ...]


class Product:
    """A square times some atoms, given by its text and their numbers. Products of lower `rank` are tried first.

    Few products ever take part in a proof, so the exact `term` and `polynomial` are worked out on demand.
    """

    __slots__ = "column", "is_strict", "premises", "rank", "square"

    def __init__(self, square: str, premises: tuple[int, ...], degree: int, is_strict: bool) -> None:
        self.square, self.premises, self.is_strict = square, premises, is_strict
        self.rank = 4 * degree + len(premises)
        self.column: Column | None = None


class Products:
    """Numbers the atoms of one ring, and lists their products."""

    def __init__(self, ring: Ring, text_of: Texts) -> None:
        self.text_of = text_of
        self.numbers: dict[tuple[str, bool], int] = {}
        self.atoms: list[Atom] = []
        self.degrees: list[int] = []
        # For each atom: the first one that has the same polynomial up to sign, and whether that sign differs.
        self.twins: list[tuple[int, bool]] = []
        self.first_twins: dict[str, tuple[int, bool]] = {}
        self.repeated: dict[int, list[str]] = {}
        self.monomials: dict[tuple[int, ...], int] = {}
        variables = ring.variables[: len(ring.symbols)]
        sums = (a + side * b for a, b in combinations([*variables, ring.one], 2) for side in (1, -1))
        self.squares = {str(each): each for each in (*variables, *sums)}  # polynomials to square, by their text
        self.simple_squares = list(self.squares)
        self.squares["1"] = ring.one
        self.product, self.expanded = lru_cache(KEPT)(self.describe), lru_cache(KEPT)(self.expand)

    def number_of(self, atom: Atom) -> int:
        """Return the place of an atom in `atoms`, and enter it there if it is new."""
        number = self.numbers.setdefault((text := self.text_of(atom.polynomial), atom.strict), len(self.atoms))
        if number == len(self.atoms):
            self.atoms.append(atom)
            self.degrees.append(int(atom.polynomial.total_degree()))
            self.twins.append(self.first_twins.setdefault(text, (number, False)))
            self.first_twins.setdefault(str(-atom.polynomial), (number, True))
        return number

    def describe(self, premises: tuple[int, ...], square: str) -> Product:
        degrees = [self.degrees[k] for k in premises]
        own = 0 if square == "1" else 2 * int(self.squares[square].total_degree())
        degree = -1 if -1 in degrees else own + sum(degrees)  # the degree of 0 is -1
        return Product(square, premises, degree, not own and all(self.atoms[k].strict for k in premises))

    def squares_in(self, number: int) -> list[str]:
        """Return the text of each power of a factor whose square divides an atom's polynomial."""
        if number not in self.repeated:
            roots = (f ** (power // 2) for f, power in factors(self.atoms[number].polynomial) if power > 1)
            self.squares |= (found := {str(root): root for root in roots})
            self.repeated[number] = list(found)
        return self.repeated[number]

    def simplest(self, numbers: Sequence[int], length: int) -> list[Product]:
        """Return as many products of at most `length` of these atoms as one linear programme may have, those of the
        lowest rank first. Of a long list of atoms, only the last ones are used.
        """
        numbers = list(dict.fromkeys(numbers))[-(MOST_ATOMS if length < 3 else 12) :]
        repeated = (root for number in numbers for root in self.squares_in(number))
        squares = dict.fromkeys(["1", *repeated, *self.simple_squares] if length > 1 else ["1"])
        found: list[Product] = []
        for count in range(length + 1):
            choices = combinations_with_replacement(numbers, count)
            found += starmap(self.product, product(choices, squares if count < length - 1 or count == 1 else ["1"]))
        return sorted(found, key=attrgetter("rank"))[:MOST_TERMS]

    def term(self, each: Product, coefficient: fmpq) -> Term:
        return Term(coefficient, self.squares[each.square], tuple(self.atoms[k] for k in each.premises))

    def polynomial(self, square: str, premises: Sequence[int]) -> Polynomial:
        return reduce(mul, [self.atoms[k].polynomial for k in premises], self.squares[square] ** 2)

    def exact_rows(self, products: Sequence[Product]) -> list[dict[int, fmpq]]:
        """Return a row for each monomial, which maps the place of each product that has it to its coefficient."""
        rows = defaultdict[tuple[int, ...], dict[int, fmpq]](dict)
        for k, each in enumerate(products):
            for powers, coefficient in self.polynomial(each.square, each.premises).terms():
                rows[powers][k] = coefficient
        return list(rows.values())

    def column(self, each: Product) -> Column:
        """Return the coefficients of a product in doubles. Those that differ only in sign share the work."""
        if each.column is None:
            twins = [self.twins[k] for k in each.premises]
            columns = self.expanded(each.square, tuple(sorted([number for number, _ in twins])))
            each.column = columns[sum([is_opposite for _, is_opposite in twins]) % 2]
        return each.column

    def expand(self, square: str, premises: tuple[int, ...]) -> tuple[Column, Column]:
        """Return the column of a product, and that of its negative."""
        from exactgames.exact.floats import as_double

        polynomial, monomials = self.polynomial(square, premises), self.monomials
        names = array("i", [monomials.setdefault(each, len(monomials)) for each in polynomial.monoms()]).tobytes()
        doubles = [as_double(each, 0) for each in polynomial.coeffs()]
        return (names, array("d", doubles).tobytes()), (names, array("d", map(neg, doubles)).tobytes())
