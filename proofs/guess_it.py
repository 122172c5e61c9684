"""Theorem (Isaacs's Guess It, with real cards and for all hands).

A turn is one ask or one call. No card is asked about twice, answers are true and public, and any card may be called.
With m cards against n, the mover wins with P(m, n), where P(m, 0) = 1, P(0, n) = 1/(n + 1), and otherwise

    P(m, n) = (1 + nq(1 - r))/(1 + (n + 1)q),   with q = P(n, m - 1) and r = P(n - 1, m).

It is optimal to bluff with b = 1/(1 + (n + 1)q), and after answering no to call with c = ((n + 1)q - nr) b.
Gardner's table is right but for P(2, 3), P(4, 2), P(5, 2) and P(5, 5).
"""

from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import Any

import sympy

import exactgames as eg
from exactgames import catalog
from proofs._all_sizes import is_never_negative
from proofs._table import Source, Standing, rows
from proofs._tools import claim, proved_value, say

ROWS = rows(
    Source.GARDNER,
    "Guess It",
    (
        Standing.GENERAL,
        "The rules for bluffing and calling are optimal in the game with real cards, for hands of every size. "
        "The text lacks the dials, whose probabilities the script gives.",
    ),
    (Standing.GENERAL, "The mover must sometimes bluff, if both hold cards and one of them holds several."),
    (Standing.EXACT, "With one card each, asking and calling both win half of the time."),
    (
        Standing.CORRECTED,
        "Of the 25 chances in Figure 6, 21 are right. With (own cards, other's cards), (2, 3) is .511, (4, 2) is .647, "
        "(5, 2) is .681 and (5, 5) is .539. So a game for a dollar is worth $.078, and not $.076.",
    ),
    (
        Standing.CORRECTED,
        "The dials are said to gain much against a player who has none. They gain nothing from wrong frequencies of "
        "bluffing and calling, with hands of any size. Only other mistakes cost that player anything.",
    ),
)

# In thousandths. A row is the other player's number of cards, and a column the mover's.
PRINTED = [
    [500, 667, 688, 733, 750],
    [500, 556, 625, 648, 680],
    [400, 512, 548, 597, 619],
    [375, 450, 513, 543, 581],
    [333, 423, 467, 512, 538],
]


def formulas(n: Any, q: Any, r: Any) -> tuple[Any, Any, Any]:
    """P, b and c, for numbers or for symbols."""
    bluff = 1 / (1 + (n + 1) * q)
    return (1 + n * q * (1 - r)) * bluff, bluff, ((n + 1) * q - n * r) * bluff


@cache
def chance(m: int, n: int) -> Fraction:
    return Fraction(formulas(n, chance(n, m - 1), chance(n - 1, m))[0]) if m and n else Fraction(1, n + 1)


def prove() -> None:
    prove_inequalities()
    prove_strategies()
    table = {(m, n): round(1000 * chance(m, n)) for m, n in product(range(1, 6), repeat=2)}
    wrong = {(m, n): entry for (m, n), entry in table.items() if entry != PRINTED[n - 1][m - 1]}
    claim(
        wrong == {(2, 3): 511, (4, 2): 647, (5, 2): 681, (5, 5): 539},
        "The table should have P(2, 3) = .511, P(4, 2) = .647, P(5, 2) = .681 and P(5, 5) = .539.",
    )
    claim(round(1000 * (2 * chance(5, 5) - 1)) == 78, "So for a dollar a game it is worth $.078, and not $.076.")
    claim(chance(1, 1) == Fraction(1, 2), "P(1, 1) = 1/2, which a blind call earns too.")
    cross_check()


def prove_inequalities() -> None:
    """Each hypothesis is built in by substitution, in symbols that are at least 0 and are otherwise free."""
    u, v, s, t = sympy.symbols("u v s t", nonnegative=True)
    m, n, y = 1 + u, 1 + v, sympy.Symbol("y", positive=True)

    def value(n: Any, q: Any, r: Any) -> Any:
        return formulas(n, q, r)[0]

    say(
        "First, by induction on m + n: 1/(n + 1) <= P(m, n) <= 1, and P(m, n) <= m/(m + 1) if n >= 1. "
        "This is plain if a hand is empty. Otherwise:"
    )
    claim(
        is_never_negative(m / (m + 1) - value(n, 1 / m + s, 1 / (m + 1) + t)),
        "(1) From q >= 1/m and r >= 1/(m + 1) follows P <= m/(m + 1).",
    )
    claim(
        is_never_negative(value(n + 1, y, n / (n + 1) - t) - 1 / (n + 2), strictly=True),
        "(2) If n >= 2, from q > 0 and r <= (n - 1)/n follows P > 1/(n + 1).",
    )
    half = sympy.Rational(1, 2)
    claim(
        is_never_negative(value(1, 1 / (1 + s), 1 / (m + 2)) - half, strictly=True)
        and value(1, sympy.S.One, half) == half,
        "(3) If n = 1, from 0 < q <= 1 and r = 1/(m + 1) follows P > 1/2 for m >= 2, and P(1, 1) = 1/2.",
    )
    say(
        "Next, by induction on m + n: P(m + 1, n) >= P(m, n + 1). For n = 0 the left side is 1, and for m = 0 it is at "
        "least 1/(n + 1). Otherwise x = P(n - 1, m + 1), y = P(n, m) and z = P(n + 1, m - 1) have 0 < x <= y <= z."
    )
    claim(
        is_never_negative(value(n, y, y / (1 + s)) - value(n + 1, y + t, y)),
        "(4) The left side has q = y and r = x, and the right side has q = z and r = y. The left is at least the "
        "right.",
    )
    _, bluff, call = formulas(n, y + t, y)
    claim(
        all(is_never_negative(each, strictly=True) for each in (bluff, 1 - bluff, call, 1 - call)),
        "(5) So q >= r > 0 always, which puts b and c strictly between 0 and 1.",
    )


def prove_strategies() -> None:
    m, n, q, r = sympy.symbols("m n q r", positive=True)
    value, bluff, call = formulas(n, q, r)

    def equal(*earnings: Any) -> bool:
        return all(sympy.cancel(each - value) == 0 for each in earnings)

    say(
        "Now the game. Set aside the cards that have been asked about: they cannot be asked about again, and to call "
        "one loses. We show by induction on m + n that the mover can win with at least P(m, n), and the other player "
        "with at least 1 - P(m, n). Each does so against every hand and every pure strategy of the opponent, provided "
        "that the hidden card is equally likely to be any of the remaining cards outside that hand."
    )
    say(
        "If n = 0, the mover knows the hidden card and calls it. If m = 0, a call at random wins with 1/(n + 1). "
        "No call wins more often, and after an ask the other player calls and wins. So let m, n >= 1."
    )
    say(
        "The mover asks about a random one of his m cards with probability b, and otherwise about a random one of the "
        "n + 1 others. After a yes he goes on as the second player in (n - 1, m). After a no, he calls the card at "
        "his next turn if he does not hold it, and otherwise goes on as the second player in (n, m - 1). In both "
        "smaller games the hidden card is again equally likely to be any that remains outside the opponent's hand."
    )
    yes, hidden, held = (1 - bluff) * n / (n + 1), (1 - bluff) / (n + 1) / (m + 1), bluff / m * m / (m + 1)
    claim(
        sympy.cancel(yes + (m + 1) * (hidden + held)) == 1
        and equal(*(yes * (1 - r) + (m + 1) * each for each in (held, hidden + held * (1 - q)))),
        "(6) Take one of the m + 1 cards that the opponent lacks. It is asked about and hidden with (1 - b)/((n + "
        "1)(m + 1)), and asked about and held with b/(m + 1). If the opponent then calls it, the mover wins when it "
        "is held. Otherwise he wins when it is hidden, and with at least 1 - q when it is held. The two amounts are "
        "equal, and with 1 - r after a yes they add up to P.",
    )
    say(
        "The other player goes on after a yes as the mover in (n - 1, m). After a no he calls the card with "
        "probability c, and otherwise takes it for a bluff and goes on as the mover in (n, m - 1)."
    )
    claim(
        equal(n / (n + 1) * (1 - r) + (1 - call) / (n + 1), call + (1 - call) * (1 - q)),
        "(7) Against that, an honest ask wins at most n(1 - r)/(n + 1) + (1 - c)/(n + 1) = P, and a bluff at most "
        "c + (1 - c)(1 - q) = P. A call wins at most 1/(n + 1) <= P. This completes the induction.",
    )
    say(
        "Steps (6) and (7) are equalities. So, by the same induction, an opponent who changes only the frequencies b "
        "and c gets exactly the value against these strategies."
    )
    claim(
        sympy.cancel(value - n * (1 - r) / (n + 1) - bluff * (1 + n * r) / (n + 1)) == 0,
        "(8) Against a player who always calls after a no, an honest ask wins at most n(1 - r)/(n + 1), which is "
        "b(1 + nr)/(n + 1) less than P. By (2) and (3), a blind call wins less than P too, except in (1, 1). "
        "So in every other game with m, n >= 1 the mover must sometimes bluff.",
    )


def cross_check() -> None:
    solution = eg.solve(catalog.guess_it(6, 6))
    eg.verify(solution.certificate, solution.game)
    claim(
        all(
            (solution.at((m, n)).value, solution.row[m, n]["bluff"], solution.column[m, n]["call"])
            == formulas(n, chance(n, m - 1), chance(n - 1, m))
            for m, n in product(range(1, 7), repeat=2)
        ),
        "As a cross-check, the certified solution of the catalogue's game has these P, b and c for up to 6 cards each.",
    )
    claim(
        all(proved_value(with_cards(*hands)) == chance(*hands) for hands in product((1, 2), repeat=2)),
        "The whole tree of the game with real cards has the certified value P for up to 2 cards each.",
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
