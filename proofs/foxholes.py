"""Theorem (Isaacs's Foxholes, for every number n >= 2 of holes).

Spot i lies between holes i and i + 1. Let m = ceil(n/2). The value is 1/m.

If n = 2k + 1, the soldier's only optimal strategy uses the odd holes evenly. The gunner's optimal strategies are the
simplex with the k vertices G(1), ..., G(k), where G(t) uses evenly the odd spots below 2t and the even ones from 2t on.

If n = 2k, the gunner's only optimal strategy uses the odd spots evenly. The soldier's optimal strategies are the
simplex with the k + 1 vertices S(0), ..., S(k), where S(t) uses evenly the odd holes below 2t and the even ones above.

So with 5 holes the gunner gives 1/3 each to A and D, and splits the last third between B and C as he likes.
"""

from fractions import Fraction

import exactgames as eg
from exactgames import catalog
from proofs._all_sizes import Formulas
from proofs._table import Source, Standing, rows
from proofs._tools import Optima, Vector, claim, proved_optima, say, vector

ROWS = rows(
    Source.GARDNER,
    "Foxholes",
    (Standing.EXACT, "With 5 holes the value is 1/3, with the strategies of the answer, and no others are optimal."),
    (Standing.GENERAL, "With n holes the value is 1/ceil(n/2). So it is in the game of finding an ace among n cards."),
    (Standing.GENERAL, "For odd n the soldier has one optimum, and the gunner a simplex with (n - 1)/2 vertices."),
    (Standing.GENERAL, "For even n the gunner has one optimum, and the soldier a simplex with n/2 + 1 vertices."),
)

COMPARED_UP_TO = 12


def over_spots(term: str) -> str:
    """The sum of a term over the spots @ that G(t) uses."""
    return f"(sum({term.replace('@', '2*a - 1')}, a, 1, t) + sum({term.replace('@', '2*a')}, a, t, k))"


def over_holes(term: str) -> str:
    """The sum of a term over the holes @ that S(t) uses."""
    return f"(sum({term.replace('@', '2*a - 1')}, a, 1, t) + sum({term.replace('@', '2*a')}, a, t + 1, k))"


class Holes(Formulas):
    """The catalogue's rules for every n, with the number of holes as a formula in k >= 1."""

    def __init__(self, size: str) -> None:
        game = eg.solve(catalog.foxholes("n")).certificate["game"]
        ranges = [f"{pick['low']} <= {pick['name']} <= {pick['high']}" for pick in game["picks"]]
        super().__init__({"is_spot(n, i)": ranges[0], "is_hole(n, j)": ranges[1], "hit(i, j)": game["payoff"]})
        self.size = size

    def check(self, formula: str, statement: str, **ranges: str) -> None:
        """Prove a formula for all k >= 1 and all whole numbers in the `ranges`. It writes the size as {n}."""
        excuses = " or ".join(f"not ({condition})" for condition in ["k >= 1", *ranges.values()])
        text = f"{excuses} or ({formula})".format(n=f"({self.size})")
        claim(self.always(text, *ranges, "k"), statement)  # the search finds its way with k last


SPOT, HOLE = "is_spot({n}, i)", "is_hole({n}, j)"


def prove() -> None:
    say("The checker proves each numbered step for all k >= 1 at once, from the catalogue's formula for a hit.")
    prove_odd(Holes("2*k + 1"))
    prove_even(even := Holes("2*k"))
    claim(
        all(proved_optima(catalog.foxholes(n)) == stated(even, n) for n in range(2, COMPARED_UP_TO + 1)),
        f"As a cross-check, the certified optimal sets of the matrices agree for n = 2 to {COMPARED_UP_TO}.",
    )
    claim(
        stated(even, 5)
        == Optima(
            Fraction(1, 3),
            {vector("1/3", "1/3", 0, "1/3"), vector("1/3", 0, "1/3", "1/3")},
            {vector("1/3", 0, "1/3", 0, "1/3")},
        ),
        "For n = 5 the theorem gives the soldier (1/3, 0, 1/3, 0, 1/3), and the gunner A = D = B + C = 1/3.",
    )


def prove_odd(holes: Holes) -> None:
    say("Let n = 2k + 1, so that m = k + 1.")
    holes.check(
        "sum(j % 2, j, 1, {n}) == k + 1 and sum(j % 2 * hit(i, j), j, 1, {n}) == 1",
        "(1) There are m odd holes, and each spot hits exactly one of them.",
        i=SPOT,
    )
    holes.check(
        f"{over_spots('1')} == {over_spots('is_spot({n}, @)')} == k + 1 "
        f"and {over_spots('hit(@, j)')} == 1 + (j == 2*t)",
        "(2) G(t) uses m spots. It hits hole 2t with probability 2/m, and every other hole with 1/m.",
        t="1 <= t <= k",
        j=HOLE,
    )
    say("So the value is 1/m, the even mixture of the odd holes is optimal, and so is every mixture of the G(t).")
    holes.check("is_spot({n}, max(1, j - 1)) and hit(max(1, j - 1), j) == 1", "(3) Some spot hits each hole.", j=HOLE)
    say(
        "Take an optimal soldier. By (2), G(t) hits him with (1 + his chance of hole 2t)/m, so he uses no even hole. "
        "By (3), no hole has more than 1/m. So each of the m odd holes has exactly 1/m, and his optimum is unique."
    )
    holes.check("sum(hit(i, 2*t), t, 1, k) == 1", "(4) Each spot hits exactly one of the k even holes.", i=SPOT)
    holes.check(
        "hit(i, j) == (i == j) if i >= j else 1", "(5) Spot j hits hole j, and no later spot does.", i=SPOT, j=HOLE
    )
    say(
        "Take an optimal gunner, who hits hole j with h(j) >= 1/m. By (1), the h(j) of the m odd holes add up to 1, "
        "so each is 1/m. Put w(t) = m h(2t) - 1 >= 0. By (4), the w(t) add up to m - k = 1. By (2), the mixture of "
        "the G(t) with these weights has the same h. By (5), h fixes the chances of the spots 1, 2, ... one after "
        "another. So he plays that mixture. By (2), no other weights give this h, so the G(t) are the vertices of a "
        "simplex."
    )


def prove_even(holes: Holes) -> None:
    say("Let n = 2k, so that m = k.")
    holes.check(
        "sum(i % 2, i, 1, {n} - 1) == k and sum(i % 2 * hit(i, j), i, 1, {n} - 1) == 1",
        "(6) There are m odd spots, and exactly one of them hits each hole.",
        j=HOLE,
    )
    holes.check(
        f"{over_holes('1')} == {over_holes('is_hole({n}, @)')} == k and {over_holes('hit(i, @)')} == 1 - (i == 2*t)",
        "(7) S(t) uses m holes. Spot 2t, if there is one, never hits it, and every other spot hits it with 1/m.",
        t="t <= k",
        i=SPOT,
    )
    say("So the value is 1/m, the even mixture of the odd spots is optimal, and so is every mixture of the S(t).")
    holes.check("is_hole({n}, i) and hit(i, i) == 1", "(8) Spot i hits hole i.", i=SPOT)
    say(
        "Take an optimal gunner. By (7), he hits S(t) with (1 - his chance of spot 2t)/m, so he uses no even spot. By "
        "(6) and (8), each odd spot i is then the only way to hit hole i, and needs at least 1/m. So each of the m "
        "odd spots has exactly 1/m, and his optimum is unique."
    )
    holes.check(
        "sum(hit(2*t, j), t, 1, k - 1) + hit(1, j) + hit({n} - 1, j) == 1 + (j == 2) + (j == {n} - 1)",
        "(9) The k - 1 even spots, spot 1 and spot n - 1 together hit each hole once, and holes 2 and n - 1 once more.",
        j=HOLE,
    )
    holes.check(
        f"{over_holes('@ == 2')} == (t == 0) and {over_holes('@ == {n} - 1')} == (t == k)",
        "(10) Only S(0) uses hole 2, and only S(k) uses hole n - 1.",
        t="t <= k",
    )
    holes.check("hit(i, j) == (i <= j <= i + 1)", "(11) Spot i hits holes i and i + 1, and no others.", i=SPOT, j=HOLE)
    say(
        "Take an optimal soldier, who uses hole j with y(j) and is hit from spot i with h(i) <= 1/m. By (6), the h(i) "
        "of the m odd spots add up to 1, so each is 1/m. Put w(0) = m y(2), w(k) = m y(n - 1), and w(t) = 1 - m h(2t) "
        "for the other t. None is negative, and by (9) they add up to (k - 1) - m + m h(1) + m h(n - 1) = 1. By (7) "
        "and (10), the mixture of the S(t) with these weights has the same h and the same y(2). By (11), these fix "
        "y(1), y(3), y(4), ... one after another. So he plays that mixture. By (7) and (10), no other weights give "
        "this strategy, so the S(t) are the vertices of a simplex."
    )


def stated(holes: Holes, n: int) -> Optima:
    """The value and the vertices that the theorem gives for n holes."""
    k, m = n // 2, (n + 1) // 2

    def mixture(formula: str, count: int, t: int = 0) -> Vector:
        return tuple(holes.at(formula, k=k, t=t, c=choice) / m for choice in range(1, count + 1))

    if n % 2:
        return Optima(
            Fraction(1, m), {mixture(over_spots("@ == c"), n - 1, t) for t in range(1, k + 1)}, {mixture("c % 2", n)}
        )
    return Optima(
        Fraction(1, m), {mixture("c % 2", n - 1)}, {mixture(over_holes("@ == c"), n, t) for t in range(k + 1)}
    )
