"""Theorem (Miltersen's reduction).

Chance picks an item in proportion to its size, I sees it and picks one of m bins, and II wins 1 by guessing the bin.
The value is -1/m, and I has a pure maximin strategy exactly if the items split into m parts of equal sum. So deciding
whether a pure maximin strategy exists is NP-hard, even when every chance move is uniform.
"""

from fractions import Fraction
from itertools import combinations_with_replacement, product

import sympy

import exactgames as eg
from exactgames import catalog
from proofs._table import Source, Standing, rows
from proofs._tools import claim, say

ROWS = rows(
    Source.MILTERSEN,
    "Section 1",
    (Standing.GENERAL, "Guessing one of m numbers is worth -1/m to the one who hides it, and both must mix evenly."),
    (
        Standing.ARGUED,
        "Lemma 2: the game of an instance has a pure maximin strategy exactly if the items split evenly. "
        "The bins end at m - 1, where the text has m.",
    ),
    (
        Standing.ARGUED,
        "Proposition 1: deciding whether there is a pure maximin strategy is as hard as exact bin packing.",
    ),
    (
        Standing.CORRECTED,
        "That holds with uniform chance moves too, but the copies of an item must share an information set. "
        "Otherwise {1, 3} with two bins is a counter-example.",
    ),
)


def splits_evenly(items: tuple[int, ...], bins: int) -> bool:
    loads = (
        {sum(size for size, place in zip(items, places, strict=True) if place == k) for k in range(bins)}
        for places in product(range(bins), repeat=len(items))
    )
    return any(len(different) == 1 for different in loads)


def reduction_holds(items: tuple[int, ...], bins: int, uniform: bool) -> bool:
    game = catalog.bin_packing(items, bins, uniform)
    optima = eg.pure_optima(game)
    value = eg.verify(optima.certificate, game).value
    is_packed = optima.row is not None and len(set(map(sum, catalog.partition(optima.row)))) == 1
    return value == Fraction(-1, bins) and is_packed == (optima.row is not None) == splits_evenly(items, bins)


def prove() -> None:
    guessing = eg.SizedGame("-(i == j)", {"i": "1..m", "j": "1..m"}).assuming("m >= 1")
    solution = eg.solve(guessing)
    eg.verify(solution.certificate, guessing)
    claim(
        solution.certificate["proved"] and sympy.cancel(solution.value + 1 / sympy.Symbol("m")) == 0,
        "For every m, the checker accepts that the negated identity matrix has the value -1/m.",
    )
    say(
        "Let a strategy of I lead to bin j with probability p(j). II sees nothing, and so gets the greatest p(j). The "
        "p(j) add up to 1, so this is 1/m if all are equal, and more otherwise. The same holds for II's guesses. So "
        "the even mixtures are the only optima of the matrix. In the tree, I can mix evenly whatever the item, so it "
        "is worth -1/m too, and a strategy of I is optimal exactly if it makes all bins equally likely."
    )
    say(
        "A pure strategy is a partition of the items, and p(j) is then bin j's share of the total size. So it is "
        "optimal exactly if the parts have equal sums. That is Lemma 2. Equally likely copies of an item that share "
        "one information set give the same pure strategies and the same p(j)."
    )
    say(
        "With more bins than items the answer is no. Otherwise the tree has at most n^3 leaves for n items, or n^2 "
        "times the total size with copies. That is a polynomial in the length of the instance, in binary and in unary "
        "respectively. Both players move once, and so have perfect recall. Proposition 1 follows."
    )
    instances = [(items, bins) for items in combinations_with_replacement(range(1, 5), 4) for bins in (2, 3)]
    for uniform, version in (False, "with weighted items"), (True, "with equally likely copies of each item"):
        claim(
            all(reduction_holds(items, bins, uniform) for items, bins in instances),
            f"As a cross-check {version}, the solver agrees with trying every partition on all {len(instances)} "
            "ways to put four items of sizes 1 to 4 into 2 or 3 bins.",
        )
    claim(
        not splits_evenly((1, 3), 2) and eg.pure_optima(catalog.bin_packing([1, 1, 1, 1], bins=2)).row is not None,
        "The copies must share an information set. If I could tell them apart, {1, 3} would be four items of size 1, "
        "and he would have a pure maximin strategy although {1, 3} does not split.",
    )
