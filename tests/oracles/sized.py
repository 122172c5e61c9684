"""Judges games for every size by building their matrices with Python's own arithmetic, at near and far sizes."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

import sympy

import exactgames as eg
from tests.oracles.infinite import function
from tests.oracles.matrices import value_by_supports
from tests.oracles.solving import solve

SHAPES = [
    "{a}*(i == j) + {b}*(i > j) + {c}*(i < j)",
    "(i == j)*({p}*i + {q}) + {c}",
    "{p}*abs(i - j) + {a}",
    "(i >= j)*({p}/{q})**(i - j)",
    "{a}*max(i, j) + {b}*min(i, j) + {c}*i",
    "{a}*i*j + {b}*i + {c}*j + n",
    "(i == j)*({p}/{q})**i",
    "{p}*((i + j) % 2) + {a}*(i == 1)",
    "{p}*(j == i) + {p}*(j == i + 1) + {c}",
]
SETTINGS = Fraction(-2), Fraction(1, 2), Fraction(5, 3)
SIZES = *range(2, 12), 53, 54


class Sized(NamedTuple):
    """The first player picks from 1..n, and the second from 1..n + `extra`."""

    payoff: str
    extra: int = 0

    def game(self):
        return eg.SizedGame(self.payoff, {"i": "1..n", "j": f"1..n + {self.extra}"}).assuming("n >= 2")

    def matrix(self, n, **reals):
        payoff, size = function(self.payoff, "i", "j", "n", *reals), Fraction(n)
        rows, columns = range(1, n + 1), range(1, n + self.extra + 1)
        return [[payoff(Fraction(i), Fraction(j), size, *reals.values()) for j in columns] for i in rows]


def confirm(family, solution, sizes=SIZES, **reals):
    """Assert that the formulas give the value and two optimal strategies at each size."""
    for n in sizes:
        matrix, values = family.matrix(n, **reals), {"n": n, **reals}
        value = sympy.sympify(solution.value).subs(values).doit().expand()
        assert n > 3 or value == value_by_supports(matrix)
        if solution.row is not None:
            x, y = (list(strategy.subs(values).values()) for strategy in (solution.row, solution.column))
            assert min(*x, *y) >= 0 and sum(x) == sum(y) == 1
            assert (
                min(sum(p * a for p, a in zip(x, column, strict=True)) for column in zip(*matrix, strict=True)) == value
            )
            assert max(sum(q * a for q, a in zip(y, row, strict=True)) for row in matrix) == value


def confirm_sized(certificate, game):
    """Assert what a certificate claims at the first few sizes of each case, for a few values of any real parameter."""
    size, picks = game["size"], game["picks"]
    reals = [name for name in game["symbols"] if name != size]
    for case, setting in product(certificate["cases"][:6], product(SETTINGS, repeat=len(reals))):
        for n in range(case["first"], case.get("last", case["first"] + 6) + 1, case["step"])[:7]:
            values = {size: Fraction(n), **dict(zip(reals, setting, strict=True))}

            def at(text, values=values, **more):
                return function(text, *values, *more)(*values.values(), *map(Fraction, more.values()))

            if not all(map(at, game.get("assumptions", []))):
                continue
            x, y = mixtures = [dict.fromkeys(range(int(at(p["low"])), at(p["high"]) // 1 + 1), 0) for p in picks]
            for mixture, pick, runs in zip(mixtures, picks, case["strategies"], strict=True):
                for run in runs:
                    for choice in range(int(at(run["first"])), at(run["last"]) // 1 + 1, run["step"]):
                        mixture[choice] += at(run["probability"], **{pick["name"]: choice})
                assert min(mixture.values()) >= 0 and sum(mixture.values()) == 1
            pay = {(i, j): at(game["payoff"], **{picks[0]["name"]: i, picks[1]["name"]: j}) for i in x for j in y}
            value = at(certificate["value"] or case["value"])
            assert min(sum(x[i] * pay[i, j] for i in x) for j in y) == value
            assert max(sum(y[j] * pay[i, j] for j in y) for i in x) == value


def draw(rng):
    numbers = {name: f"({rng.randint(-3, 3)})" for name in "abc"} | {name: rng.randint(1, 4) for name in "pq"}
    return Sized(rng.choice(SHAPES).format(**numbers), rng.choice([0, 0, 1]))


def check(family):
    solution = solve(family.game())
    assert all(value == value_by_supports(family.matrix(n)) for n, value in solution.checked.items() if n <= 3)
    if solution.value is None:
        raise eg.GameError("No formula was found.")
    confirm(family, solution)
