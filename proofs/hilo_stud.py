"""Theorem (Sakaguchi and Mazalov's Theorems 1 and 2, for all stakes 0 <= A <= B).

Hi-Lo stud poker is fair, and the only optimal strategy says Hi with a hand above (B - A)/(B + 1).

If I speaks first, the value is -(B - A)(A + 1)/(4(B + 1)). Let b0 = (B - A)/(2(B + 1)) and b1 = b0 + 1/2. II must say
Hi above b1 after Hi, and above b0 after Lo. I must say Lo below b0 and Hi above b1. In between he may say Hi with any
probability alpha whose integral is m = 1/2 - b0. The one exception is that for A = B, II may do anything after Hi.

Strategies that differ only on a set of hands of probability 0 count as the same.
"""

import sympy

import exactgames as eg
from exactgames import catalog
from proofs._hands import A, B, HiLo, prove_family, sign_between, x
from proofs._table import Source, Standing, rows
from proofs._tools import claim, pieces_of, say

ROWS = [
    *rows(
        Source.HI_LO,
        "Abstract",
        (
            Standing.CORRECTED,
            "Whoever moves first is said to give away something about his hand. In stud poker he must if A < B, "
            "but for A = B he always says Hi.",
        ),
    ),
    *rows(
        Source.HI_LO,
        "Theorem 1",
        (
            Standing.GENERAL,
            "Stud poker is fair, and both say Hi above (B - A)/(B + 1). Nothing else is optimal, even for A = B.",
        ),
    ),
    *rows(
        Source.HI_LO,
        "Theorem 2",
        (Standing.GENERAL, "In stud poker in turn, I's family and II's thresholds are optimal, and b1 - b0 = 1/2."),
        (Standing.CORRECTED, "The value is -(B - A)(A + 1)/(4(B + 1)). Our copy has sqrt(4) for the factor 1/4."),
        (
            Standing.CORRECTED,
            "The value is negative, I has infinitely many optima, among them the stated bluff, and II has one. "
            "All this needs A < B. For A = B the value is 0, I has one optimum, and II infinitely many.",
        ),
    ),
]

STAKES = {A: sympy.Symbol("a", nonnegative=True), B: sympy.Symbol("a", nonnegative=True) + sympy.Dummy(positive=True)}


def prove() -> None:
    b0, half, rules = (B - A) / (2 * (B + 1)), sympy.Rational(1, 2), HiLo(catalog.hilo_stud())
    value = -b0 * (A + 1) / 2
    for game, wanted in (catalog.hilo_stud(), 0), (catalog.hilo_stud_sequential(), value):
        solution = eg.solve(game)
        eg.verify(solution.certificate, game)
        (piece,) = pieces_of(solution)
        claim(sympy.cancel(piece.value - wanted) == 0, f"{game.title}: the checker accepts the value {piece.value}.")
    say("Let A < B.")
    below, above = rules.gains([2 * b0], (1, 1))
    claim(
        (sign_between(below, x, 0, 2 * b0, STAKES), sign_between(above, x, 2 * b0, 1, STAKES)) == (-1, 1),
        "At once: against the threshold, Hi loses below it and gains above. So it is the only optimum.",
    )
    found = prove_family(rules, b0, b0 + half, (b0, half - b0), STAKES, {})
    claim(sympy.cancel(found - value) == 0, "Integrating I's best payoffs gives the same value.")
    say(
        "The value is negative. One member of the family is Hi from b0 to 1/2, and Lo from there to b1. "
        "Every member says Lo with the lowest hands and Hi with the highest, so the word tells II something."
    )
    prove_equal_stakes(rules)


def prove_equal_stakes(rules: HiLo) -> None:
    say("Let A = B, so that b0 = 0, and the family is just always Hi.")
    lower, higher = ([[entry.subs(B, A) for entry in row] for row in table] for table in rules.payoffs)
    claim(
        higher == [[-1, A], [A, A]] and lower == [[1, -A], [-A, -A]],
        "The higher hand wins A, except that it loses 1 after two Los. So always Hi earns exactly 0, for either "
        "player.",
    )
    below, mass = sympy.symbols("below mass")
    gain = (higher[1][0] - higher[0][0]) * below + (lower[1][0] - lower[0][0]) * (mass - below)
    claim(
        sympy.expand(gain - (A + 1) * (2 * below - mass)) == 0,
        "Let M be the mass of the hands with which a player says Lo, or as the second to speak says Lo after Lo. "
        "Let L(x) of it lie below x. Then an opponent with the hand x gains (A + 1)(2 L(x) - M) by Hi "
        "over Lo. If the opponent speaks second, this is his choice after Lo.",
    )
    say(
        "If M > 0, that is negative for the lowest hands. The opponent then earns more than 0 by saying Lo with "
        "those, and Hi otherwise. If M = 0, every play earns exactly 0. So a strategy is optimal exactly if M = 0: at "
        "once, and for I in turn, it is always Hi. For II in turn it is Hi after Lo, and anything after Hi."
    )
