"""Checks bounds on the value of a game with uniform hands, from a pair of step strategies. Equal bounds are the value.

Fix one player's steps. On each cell of the grid, what the other wins at each of his choices is a polynomial in his
hand. Written in the Bernstein basis, it is an average of its coefficients, with weights of equal integrals.
So he wins at most the mean, over the coefficients, of the best that he could do if they were his payoffs.

If the bounds do not meet, a `symmetry` may still fix the value. `continuous_symmetry` checks it, and says why a value
exists.

A step strategy plays the same behaviour for all the hands in each cell of the grid. The bound is this project's own. It
joins the best response of `tree` to the properties of the Bernstein basis (Farouki, 2012, "The Bernstein polynomial
basis: a centennial retrospective").
"""

from fractions import Fraction
from itertools import pairwise
from math import comb

from .continuous_game import Continuous, read_continuous
from .continuous_symmetry import require_symmetry
from .document import Number, Part
from .numerals import abridge, show
from .outcome import Verified, require
from .sequences import Sequences
from .tree_game import Behaviour


def verify_continuous(certificate: Part, given: Part | None) -> Verified:
    """Check a certificate for a game with hands and numeric stakes, which must be the `given` game if there is one."""
    game = read_continuous(certificate, given)
    if "root" not in certificate:
        return verify_steps(certificate, game)
    require("symmetry" not in certificate, 'A certificate cannot have both "root" and "symmetry".')
    from .continuous_roots import verify_root

    return verify_root(certificate, game)


def verify_steps(certificate: Part, game: Continuous) -> Verified:
    """Check that two step strategies on a rational grid guarantee the certificate's `bounds`."""
    grid, (lower, upper) = certificate["grid"].numbers(), certificate["bounds"].numbers(2)
    require(
        grid[:1] == [0] and grid[-1:] == [1] and all(a < b for a, b in pairwise(grid)), "grid must rise from 0 to 1."
    )
    if "symmetry" in certificate:
        require_symmetry(game, certificate["symmetry"], certificate["value"].number())
    elif certificate["value"].content is not None:
        require(lower == certificate["value"].number() == upper, "value must be equal to both bounds, or null.")
    for side, listed in enumerate(certificate["strategies"].parts(2)):
        steps = [game.tree.read_behaviour(cell, side) for cell in listed.parts(len(grid) - 1)]
        outcome = against_best_response(game, side, grid, steps)
        require(
            outcome <= upper if side else outcome >= lower,
            f"{game.tree.players[side]}'s strategy guarantees only {abridge(outcome)}.",
        )
    if lower == upper:
        return Verified(
            "continuous",
            Fraction(lower),
            str(game),
            (f"The value is {show(lower)}.", "Both step strategies are optimal."),
        )
    if "symmetry" in certificate:
        value = Fraction(certificate["value"].number())
        secured = f"The step strategies guarantee {show(lower)} and {show(upper)}, and are not proved optimal."
        return Verified("continuous", value, str(game), (f"The value is {show(value)}, by symmetry.", secured))
    claims = f"The value is from {show(lower)} to {show(upper)}.", "The step strategies guarantee these bounds."
    return Verified("continuous", None, str(game), claims)


def against_best_response(game: Continuous, side: int, grid: list[Number], steps: list[Behaviour]) -> Number:
    """Return a bound on what the first player wins when `side` plays these steps and the other does best against them.

    It is a lower bound for side 0, and an upper bound for side 1.
    """
    own, other = Sequences(game.tree, side), Sequences(game.tree, 1 - side)
    reach, cells, plans = game.tree.chance_reach(), list(pairwise(grid)), list(map(own.plan, steps))
    # Each term is c w^i z^j in the fixed player's hand w and the other's hand z, paid where w < z or where w > z.
    terms = [
        (
            own.at_node[leaf],
            other.at_node[leaf],
            (i, j)[side],
            (j, i)[side],
            c * reach[leaf],
            is_above == (side == 1),
        )
        for leaf, polynomials in game.payoffs.items()
        for polynomial, is_above in zip(polynomials, (True, False), strict=True)
        for i, j, c in polynomial
    ]
    degree = max((i + j + 1 for _, _, i, j, _, _ in terms), default=1)
    # For each choice s and power i: the integral of w^i over the hands that make s, in earlier cells and in all cells.
    before: dict[tuple[int, int], Number] = {(s, i): 0 for s, _, i, _, _, _ in terms}
    whole = {
        (s, i): sum(plan[s] * integral(i, *cell) for plan, cell in zip(plans, cells, strict=True)) for s, i in before
    }
    total: Number = 0
    for (low, high), plan in zip(cells, plans, strict=True):
        wins: list[list[Number]] = [
            [0] * (degree + 1) for _ in range(other.count)
        ]  # the coefficient of each power of z
        for s, t, i, j, c, is_lower in terms:
            # The integral of w^i over the hands below z that make choice s is `start` + `slope` z^(i + 1).
            slope = Fraction(plan[s], i + 1)
            start = before[s, i] - slope * low ** (i + 1)
            wins[t][j] += c * (start if is_lower else whole[s, i] - start)
            wins[t][i + j + 1] += c * (slope if is_lower else -slope)
        for worth in map(list, zip(*(bernstein(win, low, high) for win in wins), strict=True)):
            for earlier, actions in reversed(other.sets):
                worth[earlier] += (max if side else min)(worth[t] for t in actions)
            total += worth[0] * Fraction(high - low, degree + 1)
        before = {(s, i): mass + plan[s] * integral(i, low, high) for (s, i), mass in before.items()}
    return total


def integral(power: int, low: Number, high: Number) -> Fraction:
    """Return the integral of z to this power, from `low` to `high`."""
    return Fraction(high ** (power + 1) - low ** (power + 1), power + 1)


def bernstein(coefficients: list[Number], low: Number, high: Number) -> list[Number]:
    """Return the Bernstein coefficients on [low, high] of a polynomial, which is given by its coefficients from
    z^0 up.
    """
    n = len(coefficients) - 1
    local = [
        (high - low) ** k * sum(comb(m, k) * c * low ** (m - k) for m, c in enumerate(coefficients) if m >= k and c)
        for k in range(n + 1)
    ]
    return [sum(Fraction(comb(r, k), comb(n, k)) * local[k] for k in range(r + 1)) for r in range(n + 1)]
