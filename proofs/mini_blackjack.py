"""Theorem (Prisner's Mini Blackjack).

With six 1s and six 2s the game is worth -3/44 to Ann. Of all decks with up to 20 of each card, she is ahead only with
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
from proofs._tools import claim, proved_value, say

MOST = 20


def prove() -> None:
    decks = [deck for deck in product(range(MOST + 1), repeat=2) if sum(deck) >= 2]
    values = {deck: proved_value(catalog.mini_blackjack(*deck)) for deck in decks}
    for ones in range(1, 7):
        say(f"{ones} ones, and 1 to 6 twos: {', '.join(str(values[ones, twos]) for twos in range(1, 7))}")
    claim(values[6, 6] == Fraction(-3, 44), "With six of each, the value is -3/44.")
    ahead = [deck for deck in decks if values[deck] > 0]
    claim(ahead == [(1, 2), (2, 1), (3, 0), (5, 0)], f"Of {len(decks)} decks, Ann is ahead only with {ahead}.")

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
