"""Guesses the exact strategy that an answer's decimals stand for. Only the checker's test can confirm a guess."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product
from math import ceil, floor

import sympy

from exactgames.aliases import Expr, Scalar
from exactgames.answers.distributions import Distribution
from exactgames.answers.enclosures import Enclosures, Ranges
from exactgames.answers.numbers import Number, windows
from exactgames.answers.real_terms import ONE, ZERO, Term, constant, minus, over, typed
from exactgames.errors import GameError
from exactgames.exact.conversions import as_fmpq, as_fraction
from exactgames.exact.formulas import is_rational
from exactgames.exact.residues import Residue
from exactgames.kinds.square.formulas import density_formula, distribution_formula
from exactgames.kinds.square.mixtures import Mixture
from exactgames.kinds.square.numbers import plain, sign

MOST_CHOICES = 40  # of numbers for all the decimals at once


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """Return the fraction with the least denominator in a closed interval.

    >>> simplest_between(Fraction("0.425"), Fraction("0.435"))
    Fraction(3, 7)
    """
    whole = floor(low)
    return (
        Fraction(ceil(low))
        if ceil(low) <= high
        else whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole))
    )


def printed_numbers(mixture: Mixture) -> list[Scalar]:
    """Return the sizes of the numbers with which a mixture is printed."""
    found = [*mixture.places, *(each.mass for each in mixture.atoms), *(each.mass for each in mixture.densities)]

    def noted(number: Scalar) -> Expr:
        found.append(number)
        return sympy.Integer(1)

    for each in mixture.densities:
        density_formula(each, sympy.Symbol("x"), noted)
        distribution_formula(each, mixture.mass_up_to(each.start), sympy.Symbol("x"), noted)
    return [plain(each * way) for each in found for way in (1, -1)]


def lies_in(number: Scalar, ends: tuple[Fraction, Fraction]) -> bool:
    return sign(number - as_fmpq(ends[0])) >= 0 <= sign(as_fmpq(ends[1]) - number)


def ways_to_atoms(found: Distribution, mixture: Mixture, is_strict: bool) -> Iterator[str]:
    """Yield "rounded" or "truncated" if a list of places and probabilities is a given mixture in that way."""
    terms = [term for mass in found.masses for term in mass[:2]]
    is_plain = all(each.kind == "decimal" or (each.kind == "number" and is_rational(each.detail)) for each in terms)
    if not is_plain or found.stretches or mixture.densities or found.has_sides or mixture.has_sides:
        return
    numbers = [each.detail if each.kind == "decimal" else Number(each.detail) for each in terms]
    for way, box in windows(numbers, is_strict) if len(found.masses) == len(mixture.atoms) else ():
        pairs = zip(mixture.atoms, sorted(zip(box[::2], box[1::2], strict=True)), strict=True)
        if all(lies_in(atom.place, places) and lies_in(atom.mass, masses) for atom, (places, masses) in pairs):
            yield way


def guesses(found: Distribution, ranges: Ranges, known: Sequence[Scalar]) -> Iterator[Distribution]:
    """Yield distributions with a number from its range in the place of each decimal, whose total seems to be 1.

    The number is a `known` one, the simplest fraction, or the decimal itself. One may be what makes the total 1.
    """
    options = []
    for number, ends in ranges.items():
        inside = next(([each] for each in known if lies_in(each, ends)), [])
        terms = [*map(as_term, inside), constant(simplest_between(*ends)), constant(number.value)]
        options.append(list(dict.fromkeys(terms)))
    leaves, balls = list(map(typed, ranges)), Enclosures()
    alike = [tuple(each[max(k, -len(each))] for each in options) for k in (0, -2, -1)]
    for choice in dict.fromkeys([*alike, *islice(product(*options), MOST_CHOICES)]):
        chosen = dict(zip(leaves, choice, strict=True))
        for changed in chosen, *filter(None, (balanced(found, chosen, leaf, ranges, balls) for leaf in leaves[:8])):
            with suppress(GameError):
                guess = found.swapped(changed)
                if balls.ball(guess.total).contains(1) and guess.is_consistent(balls):
                    yield guess


def balanced(
    found: Distribution, chosen: dict[Term, Term], leaf: Term, ranges: Ranges, balls: Enclosures
) -> dict[Term, Term] | None:
    """Return the choice with one decimal so changed that the total is 1 if it is linear in that, and in its range."""
    with suppress(GameError):
        without, with_one = (found.swapped(chosen | {leaf: each}).total for each in (ZERO, ONE))
        solved = over(minus(ONE, without), minus(with_one, without))
        low, high = map(as_fmpq, ranges[leaf.detail])
        if low < balls.ball(solved) < high and not balls.ball(solved).overlaps(balls.ball(chosen[leaf])):
            return chosen | {leaf: solved}
    return None


def as_term(number: Scalar) -> Term:
    return constant(number.algebraic if isinstance(number, Residue) else as_fraction(number))
