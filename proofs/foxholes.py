"""Theorem (Isaacs's Foxholes).

With 5 holes the value is 1/3. The soldier must use holes 1, 3 and 5 evenly. The gunner must give 1/3 each to
A and D, and may split the last third between B and C as he likes.

The patterns for odd and even n are checked here for each n up to 60. docs/classics.md argues them for all n.
"""

from collections.abc import Iterable
from fractions import Fraction

from exactgames import catalog
from proofs._tools import Optima, Vector, claim, proved_optima, say, vector

CHECKED_UP_TO = 60


def evenly(chosen: Iterable[int], count: int) -> Vector:
    """The even mixture of some of the choices 1, ..., count."""
    used = set(chosen)
    return tuple(Fraction(k in used, len(used)) for k in range(1, count + 1))


def pattern(n: int) -> Optima:
    """Spot i lies between holes i and i + 1. Each vertex takes odd choices up to some place, and even ones after."""
    k, value = n // 2, Fraction(1, (n + 1) // 2)
    if n % 2:
        gunner = {evenly([*range(1, 2 * j, 2), *range(2 * j, n, 2)], n - 1) for j in range(1, k + 1)}
        return Optima(value, gunner, {evenly(range(1, n + 1, 2), n)})
    soldier = {evenly([*range(1, 2 * j, 2), *range(2 * j + 2, n + 1, 2)], n) for j in range(k + 1)}
    return Optima(value, {evenly(range(1, n, 2), n - 1)}, soldier)


def prove() -> None:
    five = proved_optima(catalog.foxholes(n=5))
    claim(five.value == Fraction(1, 3), "With 5 holes the value is 1/3.")
    claim(five.column == {vector("1/3", 0, "1/3", 0, "1/3")}, "The soldier's only optimum is (1/3, 0, 1/3, 0, 1/3).")
    claim(
        five.row == {vector("1/3", "1/3", 0, "1/3"), vector("1/3", 0, "1/3", "1/3")},
        "The gunner's optima are the segment from (1/3, 1/3, 0, 1/3) to (1/3, 0, 1/3, 1/3): A = D = 1/3, B + C = 1/3.",
    )

    say("With n holes the value is 1/ceil(n/2).")
    holds = {n: proved_optima(catalog.foxholes(n)) == pattern(n) for n in range(2, CHECKED_UP_TO + 1)}
    claim(
        all(holds[n] for n in holds if n % 2),
        "For n = 2k + 1 the soldier must use the odd holes evenly, and the gunner's set is a simplex with k vertices. "
        f"(Checked up to n = {CHECKED_UP_TO}.)",
    )
    claim(
        all(holds[n] for n in holds if n % 2 == 0),
        "For n = 2k the gunner must use the odd spots evenly, and the soldier's set is a simplex with k + 1 vertices. "
        f"(Checked up to n = {CHECKED_UP_TO}.)",
    )
