"""Judges games on two intervals, by integrating the printed strategies and by a fine grid.

A game is drawn on the unit square. The solver gets it stretched to other intervals and to another scale of payoffs,
and its answer is shrunk back with many digits before any float is used.
"""

import json
import re
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import mpmath
import numpy as np
import sympy

import exactgames as eg
from tests.oracles.integrating import (
    WAYS,
    WIDTH,
    Mixture,
    Payoff,
    beside,
    earnings,
    fitted,
    mass_of,
    matrix_value,
    replies_to,
)
from tests.oracles.solving import solve
from tests.oracles.square_claims import confirm_square

DIGITS = 800  # since a density of high degree on a tiny interval cancels many
UNIT = Fraction(0), Fraction(1)
TINY = Fraction(1, 10**20)
RANGES = [(-1, 1), (0, 10), (-7, -2), (Fraction(1, 3), Fraction(5, 7)), (0, TINY), (-(10**20), 10**20), (1, 1 + TINY)]
ACCURACIES = ["t", "t", "t", "t**2", "t**3", "2*t - t**2", "(t + t**2)/2", "t/2", "3*t/4", "(1 + 3*t)/4"]


class Square(NamedTuple):
    payoff: str  # in x and y, from 0 to 1
    ranges: tuple = UNIT, UNIT
    scale: Fraction = Fraction(1)
    shift: Fraction = Fraction(0)

    def text(self):
        shares = {
            name: name if (a, b) == UNIT else f"(({name} - ({a}))/({b - a}))"
            for name, (a, b) in zip("xy", self.ranges, strict=True)
        }
        text = re.sub(r"\b[xy]\b", lambda name: shares[name[0]], self.payoff)
        return text if (self.scale, self.shift) == (1, 0) else f"({self.scale})*({text}) + ({self.shift})"

    def game(self):
        return eg.SquareGame(self.text(), dict(zip("xy", self.ranges, strict=True)))


def stretched(rng, payoff):
    ranges = [tuple(map(Fraction, rng.choice(RANGES))) if rng.random() < 0.4 else UNIT for _ in "xy"]
    scale, shift = rng.choice([(1, 0)] * 8 + [(3, -5), (TINY, 0), (1 / TINY, 0), (1, 1 / TINY)])
    return Square(payoff, tuple(ranges if rng.random() < 0.4 else ranges[:1] * 2), Fraction(scale), Fraction(shift))


def polynomial(rng, degree, terms):
    powers = rng.sample([(i, j) for i in range(degree + 1) for j in range(degree + 1) if i + j], terms)
    text = " + ".join(f"{rng.choice([-4, -3, -2, -1, 1, 2, 3, 4])}*x**{i}*y**{j}" for i, j in powers)
    return re.sub(r"\*[xy]\*\*0|\*\*1", "", text)


def straight(rng):
    """A linear formula that is 0 somewhere inside the square."""
    a, b = rng.choice([(1, -1), (1, -1), (1, 1), (2, -1), (1, -2), (1, 0), (0, 1)])
    x, y = (Fraction(rng.randint(1, 3), rng.choice([4, 4, 5, 6])) for _ in "xy")
    return f"{a}*x + {b}*y - ({(a * x + b * y) * (a * b >= 0 or rng.random() < 0.5)})"


def draw_polynomial(rng):
    """A saddle point in a corner is the usual lot of a random polynomial, so most get a term that rules it out."""
    degree = rng.randint(2, 4)
    chase = rng.choice(["", " + 6*(x - y)**2", " + 9*(2*x - 1)*(2*y - 1)", " - 5*(x + y - 1)**2"])
    return stretched(rng, polynomial(rng, degree, rng.randint(2, 6)) + chase)


def draw_kinked(rng):
    def small():
        return polynomial(rng, rng.choice([1, 1, 2]), 2)

    kinks = [
        f"{rng.choice([-3, -1, 2, 5])}*abs({straight(rng)}) + {small()}",
        f"abs({straight(rng)}) - {rng.choice(['1/2', 1, 2])}*abs({straight(rng)})",
        f"{rng.choice(['min', 'max'])}({small()}, {small()} + {rng.randint(-1, 1)})",
        f"{rng.choice(['min', 'max'])}(abs({straight(rng)}), 1/{rng.randint(2, 5)})",
        f"abs(x - y)*({rng.randint(1, 3)} + {small()})",
    ]
    return stretched(rng, rng.choice(kinks))


def draw_duel(rng):
    """Each shot is silent or noisy. After a noisy miss, the opponent waits until the end."""
    first, second = rng.choice(ACCURACIES), rng.choice(ACCURACIES)
    (p, last_p), (q, last_q) = (
        [f"({accuracy.replace('t', t)})" for t in (name, "1")] for accuracy, name in ((first, "x"), (second, "y"))
    )
    early = f"{p} - (1 - {p})*{rng.choice([q, last_q])}"
    late = f"(1 - {q})*{rng.choice([p, last_p])} - {q}"
    tie = rng.choice([f"{p} - {q}", f"{p} - {q}", "0", early, late, f"({early} + {late})/2", "-1/4", "1"])
    return stretched(rng, f"(x < y)*({early}) + (x > y)*({late}) + (x == y)*({tie})")


def draw_jumping(rng):
    def relation():
        return rng.choice(["<", "<=", ">", ">="])

    def below():
        return rng.choice(["<", "<="])

    width, smooth = Fraction(rng.randint(1, 2), rng.randint(3, 6)), polynomial(rng, 1, rng.randint(1, 3))
    jumps = [
        f"({straight(rng)} {relation()} 0)*{rng.choice([-2, -1, 1, 3])} + {smooth}",
        f"({straight(rng)} {relation()} 0)*({smooth})",
        f"({straight(rng)} {relation()} 0) - ({straight(rng)} {relation()} 0)",
        f"(abs(x - y) {relation()} {width})*({rng.choice(['1', '1', '1 + x', '2 - y'])})",
        f"1 - 2*(x {below()} y {below()} x + {width}) - {rng.randint(0, 1)}*(x == y)",
        f"sign({straight(rng)}) + {smooth}",
    ]
    return stretched(rng, rng.choice(jumps))


@cache
def real_root(root):
    """A real CRootOf with many digits. SymPy's own way can take many minutes if the coefficients are long."""
    with mpmath.workdps(2 * DIGITS):
        roots = mpmath.polyroots([int(each) for each in root.poly.all_coeffs()], maxsteps=2000, extraprec=2000)
        return sympy.Float(sorted(each.real for each in roots if not each.imag)[root.index], DIGITS)


@cache
def precise(text, name="x"):
    """A printed formula as a function of one name, with many digits."""
    formula = sympy.sympify(text)
    formula = formula.xreplace({root: real_root(root) for root in formula.atoms(sympy.CRootOf)})
    return sympy.lambdify(sympy.Symbol(name), formula.evalf(DIGITS), "mpmath")


def number(stated):
    return mpmath.mpf(precise(str(stated))(None))


def printed_mixture(player, ends):
    low, width = number(ends[0]), number(ends[1] - ends[0])

    def share(text):
        return float((number(text) - low) / width)

    atoms = [(share(atom["place"]), float(number(atom["probability"])), atom.get("side")) for atom in player["atoms"]]
    densities = [beside(place, WAYS[side], mass, WIDTH) for place, mass, side in atoms if side]
    for stated in player["densities"]:
        density, total = (precise(stated[key], player["pick"]) for key in ("density", "distribution"))
        parts = fitted(lambda t, f=density: f(low + width * t) * width, share(stated["from"]), share(stated["to"]))
        growth = total(number(stated["to"])) - total(number(stated["from"]))
        for mass in growth, number(stated["probability"]):
            assert abs(sum(map(mass_of, parts)) - mass) < 1e-8, "a density does not have its printed mass"
        densities += parts
    return Mixture([(place, mass) for place, mass, side in atoms if not side], densities)


def judge(case, answer):
    """Assert what a solution's JSON says."""
    payoff, players = Payoff(case.payoff), answer["players"]

    def shrunk(text):
        return float((number(text) - number(case.shift)) / number(case.scale))

    with mpmath.workdps(DIGITS):
        mixtures = [printed_mixture(player, ends) for player, ends in zip(players, case.ranges, strict=True)]
        low, high = amounts = [shrunk(player["guarantee"]) for player in players]
        stated = list(map(shrunk, [answer["value"]] * 2 if answer["has_value"] else answer["bounds"]))
        inner = [shrunk(answer[key][k]) for key, k in (("lower_value", 1), ("upper_value", 0)) if key in answer]
    is_by_symmetry = answer["has_value"] and players[0]["guarantee"] != players[1]["guarantee"]
    is_stated = low <= stated[0] <= high if is_by_symmetry else np.allclose(stated, amounts, 0, 1e-9)
    assert low <= high and is_stated, f"{stated} is stated, and {amounts} secured"
    for side, (player, mixture) in enumerate(zip(players, mixtures, strict=True)):
        mixture.require_distribution()
        is_spread = any("side" in atom for atom in player["atoms"])
        assert player["optimal"] == (bool(answer["has_value"]) and not is_spread and not is_by_symmetry)
        replies = replies_to(payoff, side, mixture, mixtures[1 - side].places())
        losses = (amounts[side] - earnings(payoff, side, mixture, replies)) * (1 - 2 * side)
        assert max(losses) < (100 * WIDTH if is_spread else 1e-8), f"{max(losses)} lost at {replies[losses.argmax()]}"
    if not re.search("[<>=]|sign", case.payoff):
        grid = np.linspace(0, 1, 121)
        table = payoff(grid[:, None], grid)
        error = max(abs(np.diff(table, axis=axis)).max() for axis in (0, 1)) / 2 + 1e-6
        assert answer["has_value"] is not False
        assert low - error < matrix_value(table) < high + error, "a fine grid has another value"
        assert all(player["has_optimal"] is not False for player in players)
    assert answer["has_value"] is not False or low <= inner[0] < inner[1] <= high


def check(case):
    solution = solve(case.game())
    judge(case, json.loads(solution.json()))
    certificate = solution.certificate
    if any(certificate["threats"] + certificate["exclusions"]):  # the JSON has only their conclusions
        confirm_square(certificate, certificate["game"], case)
