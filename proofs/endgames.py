"""Theorem (Miltersen's two poker endgames).

I holds the winner with probability 1/4, the ante is 1 and the bet 2. The value is -1/4. I must always bet the winner
and bluff with probability 1/6, and II must call with probability 1/2.

If I's card is one of 24, and the 6 spades win, the cards can do the mixing: betting on the spades and the aces is
a pure maximin strategy. It is one of 816. II has none.
"""

from fractions import Fraction
from math import comb

import exactgames as eg
from exactgames import catalog
from proofs._table import Source, Standing, rows
from proofs._tools import Optima, claim, proved_optima, say, vector

ROWS = rows(
    Source.MILTERSEN,
    "Section 1",
    (
        Standing.EXACT,
        "In the basic endgame both optima are unique, and I bluffs with 1/6. The text lacks the figure, "
        "so the scale of the stakes is ours.",
    ),
    (Standing.EXACT, "With 24 cards, betting on the spades and the aces is a pure maximin strategy."),
)


def prove() -> None:
    # A realisation plan is 1, and then the probability of each action at each information set.
    claim(
        proved_optima(catalog.endgame())
        == Optima(Fraction(-1, 4), {vector(1, 0, 1, "5/6", "1/6")}, {vector(1, "1/2", "1/2")}),
        "In the basic game the value is -1/4, and the only optima are to bluff with 1/6 and to call with 1/2.",
    )

    game = catalog.endgame_24()
    certificate = eg.solve(game).certificate
    hands = [name.removeprefix("holding ") for name in game.information_sets[0]]
    spades_and_aces = [["0", "1"] if hand.endswith("s") or hand.startswith("A") else ["1", "0"] for hand in hands]
    certificate["pure"] = [{"exists": True, "strategy": spades_and_aces}, None]
    claim(
        eg.verify(certificate, game).value == Fraction(-1, 4),
        "With 24 cards the value is still -1/4, and the checker accepts betting on spades and aces as optimal.",
    )

    say("I's payoff depends only on how many winners and how many losers he bets, so try each pair of counts.")

    def guarantee(winners: int, losers: int) -> Fraction:
        bets = [k < winners for k in range(6)] + [k < losers for k in range(18)]
        plan = {name: "bet" if bet else "check" for name, bet in zip(game.information_sets[0], bets, strict=True)}
        return eg.best_response(game, row=plan).value

    optimal = [(w, b) for w in range(7) for b in range(19) if guarantee(w, b) == Fraction(-1, 4)]
    claim(
        optimal == [(6, 3)] and comb(18, 3) == 816,
        "Only 6 winners with 3 of the 18 losers are optimal: 816 strategies.",
    )
    claim(
        all(eg.exploitability(game, column={"after I bet": action}) > 0 for action in ("fold", "call")),
        "II has two pure strategies, and a best response punishes each.",
    )
