"""Theorem (the case that Sakaguchi and Mazalov left open: Hi-Lo draw poker in turn, with A > 0).

For all stakes 0 < A <= B, both players have optimal pure strategies, of one of four kinds. Let r = A/B and
f(y) = 4y^3 - 6ry^2 + 3r - 1. There is a border r*, which depends on A and lies between 0.251 and 0.287.

  1  r < r*. I bets on (a1, a2) and above a3, which is the only optimum up to a set of measure 0. II bets above
     b0 after a pass, and above b1 after a bet. As the authors guessed, a1 < b0 < a2 < b1 < a3.
  2  r* <= r <= 1/3. I always bets. After a bet, II bets above the positive root of f. After a pass, II
     bets above a threshold that the proof gives.
  3  1/3 < r < (sqrt(3) - 1)/2. I always bets. After a bet, II passes between the positive roots of f.
     After a pass, II always bets.
  4  r >= (sqrt(3) - 1)/2. Both always bet.

At A = 0 < B, the authors' Theorem 4 gives strategies of kind 1, with a1 = b0 and a3 = b1. At A = B = 0, kind 4 is
optimal. So the phases cover all stakes.

Each identity below is checked as a formula, and each inequality on a whole box, in exact arithmetic.
"""

from itertools import product

from exactgames import catalog
from proofs._hands import HiLo
from proofs._in_turn import prove_gains
from proofs._in_turn_always_betting import prove_border, prove_phase_four, prove_phase_three, prove_phase_two
from proofs._in_turn_phase_one import prove_phase_one
from proofs._table import Row, Source, Standing
from proofs._tools import claim

ROWS = [
    Row(
        Source.HI_LO,
        "Open case",
        Standing.GENERAL,
        "Draw poker in turn with A > 0 has pure optima in four phases, which cover all stakes. The guessed order of "
        "the five thresholds holds in the first phase. In the other three, I always bets.",
    )
]


def prove() -> None:
    rules = HiLo(catalog.hilo_draw())
    in_turn = HiLo(catalog.hilo_draw_sequential()).payoffs
    # II's four plans are pairs of replies: one to a pass, and one to a bet.
    plans = list(product((0, 1), repeat=2))
    claim(
        in_turn
        == [[[row[plan[action]] for plan in plans] for action, row in enumerate(each)] for each in rules.payoffs],
        "The payoffs are those of the game that is played at once.",
    )
    prove_gains(rules)
    prove_border()
    prove_phase_one()
    prove_phase_two()
    prove_phase_three(rules)
    prove_phase_four(rules)
