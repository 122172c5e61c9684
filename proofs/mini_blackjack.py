"""Theorem (Prisner's Mini Blackjack).

With six 1s and six 2s the game is worth -3/44 to Ann. Of all decks, however large, she is ahead only with
(1, 2), (2, 1), (3, 0) and (5, 0) ones and twos. If each card is a 1 with probability p, the value is

    -p^2 (1 - p)^3                            up to p = 1/2,
    1 - 4p + 3p^2 + 4p^3 - 4p^4 - p^5         up to 2 - sqrt(2), and then
    -(1 - p)^2 (p^4 + p^2 - 2p + 1).

Against the house, Ann loses with a steady stake. By counting the cards and staking 1 or 10, she wins.
"""

from fractions import Fraction
from itertools import product

import sympy

import exactgames as eg
from exactgames import catalog
from proofs._decks import CARDS, large_decks_with_ann_ahead
from proofs._table import Source, Standing, rows
from proofs._tools import claim, proved_value, say

ROWS = rows(
    Source.PRISNER,
    "Chapter 19",
    (
        Standing.GENERAL,
        "The summary defines the game for a ones and b twos, and gives no results. "
        "Of all decks, Ann is ahead only with (1, 2), (2, 1), (3, 0) and (5, 0).",
    ),
    (
        Standing.EXACT,
        "It names the house, counting cards and reshuffling, without rules. With ours and six of each card, "
        "a steady stake loses and counting wins.",
    ),
)


def prove() -> None:
    claim(proved_value(catalog.mini_blackjack(6, 6)) == Fraction(-3, 44), "With six of each, the value is -3/44.")
    decks = [deck for deck in product(range(CARDS), repeat=2) if 2 <= sum(deck) < CARDS]
    ahead = [deck for deck in decks if proved_value(catalog.mini_blackjack(*deck)) > 0]
    claim(
        ahead == [(1, 2), (2, 1), (3, 0), (5, 0)],
        f"Of the {len(decks)} decks with fewer than {CARDS} cards, Ann is ahead only with {ahead}.",
    )
    say(
        f"No play uses more than {CARDS} cards. So with a larger deck, of a ones and b twos, the payoff of two pure "
        f"strategies, summed over all ways to deal {CARDS} cards, is a polynomial in a and b."
    )
    claim(
        not large_decks_with_ann_ahead(),
        "Those decks fall into finitely many cones, rays and points, on each of which a and b are linear in whole "
        "numbers u, w >= 0. On each, Beth has one strategy against which Ann's best strategies earn polynomials in u "
        "and w without a positive coefficient. So Ann is ahead with none of them.",
    )

    p, solution = sympy.Symbol("p"), eg.solve(catalog.mini_blackjack_infinite())
    eg.verify(solution.certificate, solution.game)
    ends = 0, sympy.Rational(1, 2), 2 - sympy.sqrt(2), 1
    formulas = (
        -(p**2) * (1 - p) ** 3,
        1 - 4 * p + 3 * p**2 + 4 * p**3 - 4 * p**4 - p**5,
        -((1 - p) ** 2) * (p**4 + p**2 - 2 * p + 1),
    )
    for (value, when), formula, low, high in zip(solution.value.args, formulas, ends, ends[1:], strict=False):
        where = when.as_set()
        claim(
            (sympy.expand(value - formula), where.inf, where.sup) == (0, low, high),
            f"From {low} to {high} it is {formula}.",
        )

    once, steady, counting = (
        proved_value(catalog.mini_blackjack_house(cut=cut, high=high)) for cut, high in ((12, 1), (6, 1), (6, 10))
    )
    claim(
        (once, steady) == (Fraction(-5, 66), Fraction(-127, 924)),
        f"The house game pays {once}, or {steady} to half the deck.",
    )
    claim(counting == Fraction(20, 231), f"With a choice of stakes it pays {counting}.")
