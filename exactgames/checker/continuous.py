"""Checks bounds on the value of a game with uniform hands, from a pair of step strategies. Equal bounds are the value.

Fix one player's steps. On each cell of the grid, what the other wins at each of his choices is a polynomial in his
hand. Written in the Bernstein basis, it is an average of its coefficients, with weights of equal integrals.
So he wins at most the mean, over the coefficients, of the best that he could do if they were his payoffs.
"""

from fractions import Fraction
from itertools import pairwise
from math import comb
from typing import Any

from .document import Number, Part
from .numerals import abridge, show
from .outcome import Verified, require
from .tree import read_behaviour
from .tree_game import Tree
from .tree_plans import chance_reach
from .tree_sets import Side

MOST_POWER = 40

Terms = list[tuple[int, int, Number]]  # i, j and the coefficient of x^i y^j


class Continuous:
    """A betting tree whose leaves pay one polynomial if the first player's hand x is above y, and another if below."""

    def __init__(self, game: Part) -> None:
        parts = game["nodes"].parts()
        leaves = {k: part for k, part in enumerate(parts) if isinstance(part.content, dict) and "above" in part}
        require(
            not any(isinstance(part.content, str) for part in parts),
            f"{game.place}.nodes has a leaf without polynomials.",
        )
        shape: list[Any] = ["0" if k in leaves else part.content for k, part in enumerate(parts)]
        self.tree = Tree(Part({**game.content, "nodes": shape}, game.place))
        self.payoffs = {k: (read_terms(part["above"]), read_terms(part["below"])) for k, part in leaves.items()}

    def __str__(self) -> str:
        texts = (
            text
            for k, node in enumerate(self.tree.nodes)
            for text in (
                [" if x > y, else ".join(map(written, self.payoffs[k]))]
                if k in self.payoffs
                else map(show, node.probabilities)
            )
        )
        hands = "{} holds x and {} holds y, independent and uniform on [0, 1].".format(*self.tree.players)
        return f"{hands}\n{self.tree.described(lambda _: next(texts))}"


def read_terms(part: Part) -> Terms:
    terms = (term.parts(3) for term in part.parts())
    return [(i.whole_number(below=MOST_POWER), j.whole_number(below=MOST_POWER), c.number()) for i, j, c in terms]


def written(terms: Terms) -> str:
    return " + ".join(show(c) + f" x^{i}" * (i > 0) + f" y^{j}" * (j > 0) for i, j, c in terms) or "0"


def read_game(certificate: Part, given: Part | None) -> Continuous:
    game = Continuous(certificate["game"])
    if given is not None:
        other = Continuous(given)
        game.tree.require_same(other.tree)
        require(game.payoffs == other.payoffs, "The certificate is for another game: the payoffs differ.")
    return game


def verify_steps(certificate: Part, game: Continuous) -> Verified:
    grid, (lower, upper) = certificate["grid"].numbers(), certificate["bounds"].numbers(2)
    require(
        grid[:1] == [0] and grid[-1:] == [1] and all(a < b for a, b in pairwise(grid)), "grid must rise from 0 to 1."
    )
    if certificate["value"].content is not None:
        require(lower == certificate["value"].number() == upper, "value must be equal to both bounds, or null.")
    for side, listed in enumerate(certificate["strategies"].parts(2)):
        steps = [Side(game.tree, side, read_behaviour(cell, game.tree, side)) for cell in listed.parts(len(grid) - 1)]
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
    claims = f"The value is from {show(lower)} to {show(upper)}.", "The step strategies guarantee these bounds."
    return Verified("continuous", None, str(game), claims)


def against_best_response(game: Continuous, side: int, grid: list[Number], steps: list[Side]) -> Number:
    """A bound on what the first player wins when `side` plays these steps and the other does best against them."""
    other = Side(game.tree, 1 - side, [[0] * len(actions) for actions in game.tree.actions[1 - side]])
    reach, cells = chance_reach(game.tree), list(pairwise(grid))
    # Each term is c w^i z^j in the fixed player's hand w and the other's hand z, paid where w < z or where w > z.
    terms = [
        (
            steps[0].at_node[leaf],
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
    before: dict[tuple[int, int], Number] = {(s, i): 0 for s, _, i, _, _, _ in terms}
    whole = {
        (s, i): sum(step.point[s] * integral(i, *cell) for step, cell in zip(steps, cells, strict=True))
        for s, i in before
    }
    total: Number = 0
    for (low, high), step in zip(cells, steps, strict=True):
        wins: list[list[Number]] = [[0] * (degree + 1) for _ in other.point]  # the coefficient of each power of z
        for s, t, i, j, c, is_lower in terms:
            # The integral of w^i over the hands below z that make choice s is `start` + `slope` z^(i + 1).
            slope = Fraction(step.point[s], i + 1)
            start = before[s, i] - slope * low ** (i + 1)
            wins[t][j] += c * (start if is_lower else whole[s, i] - start)
            wins[t][i + j + 1] += c * (slope if is_lower else -slope)
        for worth in map(list, zip(*(bernstein(win, low, high) for win in wins), strict=True)):
            for earlier, actions in reversed(other.sets):
                worth[earlier] += (max if side else min)(worth[t] for t in actions)
            total += worth[0] * Fraction(high - low, degree + 1)
        before = {(s, i): mass + step.point[s] * integral(i, low, high) for (s, i), mass in before.items()}
    return total


def integral(power: int, low: Number, high: Number) -> Fraction:
    return Fraction(high ** (power + 1) - low ** (power + 1), power + 1)


def bernstein(coefficients: list[Number], low: Number, high: Number) -> list[Number]:
    """The Bernstein coefficients on [low, high] of a polynomial, which is given by its coefficients from z^0 up."""
    n = len(coefficients) - 1
    local = [
        (high - low) ** k * sum(comb(m, k) * c * low ** (m - k) for m, c in enumerate(coefficients) if m >= k and c)
        for k in range(n + 1)
    ]
    return [sum(Fraction(comb(r, k), comb(n, k)) * local[k] for k in range(r + 1)) for r in range(n + 1)]
