"""Theorem (Isaacs's Guess It, and four misprints in Gardner's table).

With m cards against n, the mover wins with P(m, n) = (1 + nq(1 - r))/(1 + (n + 1)q), where q = P(n, m - 1) and
r = P(n - 1, m). He bluffs with 1/(1 + (n + 1)q), and the other player calls with ((n + 1)q - nr)/(1 + (n + 1)q).
This is checked for up to 8 cards each. Gardner's table is right but for P(2, 3), P(4, 2), P(5, 2) and P(5, 5).

For hands up to (2, 2), (1, 3) and (3, 1), the game with real cards has the same value. There a turn is one ask or one
call, no card is asked about twice, answers are true and public, and any card may be called.
"""

from fractions import Fraction
from itertools import combinations, product
from typing import Any

import exactgames as eg
from exactgames import catalog
from proofs._tools import claim, proved_value

# In thousandths. A row is the other player's number of cards, and a column the mover's.
PRINTED = [
    [500, 667, 688, 733, 750],
    [500, 556, 625, 648, 680],
    [400, 512, 548, 597, 619],
    [375, 450, 513, 543, 581],
    [333, 423, 467, 512, 538],
]


def prove() -> None:
    solution = eg.solve(catalog.guess_it(8, 8))
    eg.verify(solution.certificate, solution.game)

    def chance(m: int, n: int) -> Fraction:
        return Fraction(solution.at((m, n)).value) if m and n else Fraction(1, n + 1)

    def follows_formulas(m: int, n: int) -> bool:
        q, r = chance(n, m - 1), chance(n - 1, m)
        found = chance(m, n), solution.row[m, n]["bluff"], solution.column[m, n]["call"]
        return [each * (1 + (n + 1) * q) for each in found] == [1 + n * q * (1 - r), 1, (n + 1) * q - n * r]

    claim(
        all(follows_formulas(*hands) for hands in product(range(1, 9), repeat=2)), "The formulas hold in all 64 states."
    )
    table = {(m, n): round(1000 * chance(m, n)) for m, n in product(range(1, 6), repeat=2)}
    wrong = {(m, n): entry for (m, n), entry in table.items() if entry != PRINTED[n - 1][m - 1]}
    claim(
        wrong == {(2, 3): 511, (4, 2): 647, (5, 2): 681, (5, 5): 539},
        "The table should have P(2, 3) = .511, P(4, 2) = .647, P(5, 2) = .681 and P(5, 5) = .539.",
    )
    claim(round(1000 * (2 * chance(5, 5) - 1)) == 78, "So for a dollar a game it is worth $.078, and not $.076.")
    for m, n in (1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1):
        game = with_cards(m, n)
        claim(
            proved_value(game) == chance(m, n),
            f"With cards, ({m}, {n}) has {game.size:,} nodes and the value {chance(m, n)}.",
        )


def with_cards(m: int, n: int) -> Any:
    @eg.rules("Mover", "Other")
    def game(table: Any, *players: Any) -> int:
        cards = range(1, m + n + 2)
        hidden = table.chance(dict.fromkeys(cards, Fraction(1, len(cards))))
        rest = [card for card in cards if card != hidden]
        options = list(combinations(rest, m))
        first = table.chance(dict.fromkeys(options, Fraction(1, len(options))))
        hands, unasked, side = (first, tuple(card for card in rest if card not in first)), list(cards), 0
        for player, hand in zip(players, hands, strict=True):
            player.sees(hand)
        while True:
            verb, card = players[side].picks(*product(["ask"], unasked), *product(["call"], cards))
            if verb == "call":
                return int((card == hidden) != side)
            unasked.remove(card)
            players[side].sees(card in hands[1 - side])
            side = 1 - side

    return game
