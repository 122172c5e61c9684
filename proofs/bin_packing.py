"""Theorem (Miltersen's reduction).

Chance picks an item in proportion to its size, I sees it and picks one of m bins, and II wins 1 by guessing the bin.
The value is -1/m, and I has a pure maximin strategy exactly if the items split into m parts of equal sum. So deciding
whether a pure maximin strategy exists is NP-hard, even when every chance move is uniform.
"""

from fractions import Fraction
from itertools import combinations_with_replacement, product

import exactgames as eg
from exactgames import catalog
from proofs._tools import claim, say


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
    say("II guesses the likeliest bin, so I gets -1/m if all bins are equally likely and less otherwise.")
    say("A pure strategy is a partition, and makes each bin as likely as its share of the total size.")
    instances = [(items, bins) for items in combinations_with_replacement(range(1, 5), 4) for bins in (2, 3)]
    for uniform, version in (False, "with weighted items"), (True, "with equally likely copies of each item"):
        claim(
            all(reduction_holds(items, bins, uniform) for items, bins in instances),
            f"Checked {version}, on all {len(instances)} ways to put four items of sizes 1 to 4 into 2 or 3 bins: "
            'each "yes" is certified and reads back as a partition, and each "no" agrees with trying every partition.',
        )
    claim(
        not splits_evenly((1, 3), 2) and eg.pure_optima(catalog.bin_packing([1, 1, 1, 1], bins=2)).row is not None,
        "The copies must share an information set. If I could tell them apart, {1, 3} would be four items of size 1, "
        "and he would have a pure maximin strategy although {1, 3} does not split.",
    )
