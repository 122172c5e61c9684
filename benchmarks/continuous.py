"""Games with continuous hands: the catalogue's, a sweep of their stakes, and random betting trees."""

import random
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any, cast

import highspy
import numpy as np
import sympy

import exactgames as eg
from benchmarks.timing import best_of, figure, print_header, print_row
from exactgames.catalog.index import ENTRIES

GAMES = [
    "hilo-stud A=1 B=3",
    "hilo-stud-sequential A=2 B=10",
    "von-neumann-poker bet=2",
    "borel-poker bet=2",
    "hilo-stud",
    "hilo-stud-sequential",
    "hilo-draw A=0 B=3/2",
    "hilo-draw A=3/10 B=1",
    "hilo-draw-sequential A=0 B=3/2",
    "hilo-draw-sequential A=1/10 B=1",
    "hilo-draw-sequential A=1 B=3",
    "hilo-draw-sequential A=7/20 B=1",
]
TREES = 100
POINTS = 40
CELLS = 300


def random_stakes(seed: int) -> tuple[Fraction, Fraction]:
    """B from 1/10 to 20, and A/B up to 2/5, beyond which both players always bet."""
    generator = random.Random(seed)
    high = Fraction(round(10 * 200 ** generator.random()), 100)
    return high * Fraction(generator.randint(0, 400), 1000), high


def discretised_value(game: eg.ContinuousGame, cells: int) -> float:
    """The value if each hand is the middle of one of some equal cells, for players who move once. It is in floats."""
    hands = (np.arange(cells) + 0.5) / cells
    above, below = (
        np.array(
            [
                [sympy.lambdify(game.hands, entry)(hands[:, None], hands) + 0 * np.outer(hands, hands) for entry in row]
                for row in betting.strategic_form().payoffs
            ]
        )
        for betting in (game._above, game._below)
    )
    payoffs = (above + below + (above - below) * np.sign(hands[:, None] - hands)) / (2 * cells**2)
    plans, replies = payoffs.shape[:2]
    highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.silent()
    chances, secured = highs.addVariables(plans * cells), highs.addVariables(cells, lb=-highspy.kHighsInf)
    for hand in range(cells):
        highs.addConstr(chances[hand::cells].sum() == 1)
        for reply in range(replies):
            row = np.append(payoffs[:, reply, :, hand].ravel() * cells, -1)
            highs.addRow(0, highspy.kHighsInf, len(row), np.append(np.arange(plans * cells), secured[hand].index), row)
    highs.maximize(secured.sum())
    return float(highs.getObjectiveValue()) / cells


def random_betting(seed: int) -> str:
    """The rules of a game of up to three moves, each with two or three actions, and with showdown payoffs."""
    generator = random.Random(seed)

    def plays(moves: list[str]) -> Iterator[str]:
        if len(moves) == 3 or (moves and generator.random() < 0.35):
            fold, stake = generator.choice([-1, 1]), generator.choice([-1, 1, 1, 2, 3, 4, 5])
            yield f"{', '.join(moves)} : {fold if generator.random() < 0.35 else f'{stake} sign(x - y)'}"
            return
        for action in "abc"[: generator.choice([2, 2, 2, 3])]:
            yield from plays([*moves, f"{('I', 'II')[len(moves) % 2]} {action}"])

    return "\n".join(["players I II", "deal x to I, y to II from [0, 1]", *plays([])])


def solve_in_pieces(game: eg.Game) -> eg.SymbolicSolution:
    solution = eg.solve(game)
    assert isinstance(solution, eg.SymbolicSolution)
    return solution


def certified(game: eg.Game) -> eg.Solution:
    solution = eg.solve(game)
    assert solution.verified
    return solution


def gap(solution: eg.Solution) -> float:
    """How far the strategies may be from optimal. It can be positive although the value is known exactly."""
    return float(solution.epsilon) if isinstance(solution, eg.ContinuousSolution) else 0  # formulas are exact


def run() -> None:
    print_header("Game", "Solved and verified", "Result")
    for command in GAMES:
        name, *settings = command.split()
        game = ENTRIES[name].game(dict(setting.split("=") for setting in settings))
        seconds, solution = best_of(partial(certified, game), runs=3)
        print_row(command, seconds, f"optimal within {gap(solution):.0e}" if gap(solution) else "exact")
    for name in "hilo-stud", "hilo-stud-sequential", "hilo-draw", "hilo-draw-sequential":
        games = [ENTRIES[name].game(dict(zip("AB", map(str, random_stakes(k)), strict=True))) for k in range(POINTS)]
        results = [best_of(partial(certified, game), runs=1) for game in games]
        exact = sum(not gap(solution) for _, solution in results)
        miss = max(
            abs(discretised_value(cast(eg.ContinuousGame, each.game), CELLS) - float(each.bounds[0]))
            for _, each in results
        )
        rest = f", the rest within {max(gap(each) for _, each in results):.0e}" * (exact < POINTS)
        slowest = figure(max(seconds for seconds, _ in results))
        print_row(
            f"{name}, {POINTS} stakes",
            f"at most {slowest}",
            f"{exact} exact{rest}; off the discretisation by {miss:.0e}",
        )
    for build in eg.catalog.hilo_draw, eg.catalog.hilo_draw_sequential:
        seconds, phases = best_of(partial(solve_in_pieces, build()), runs=1)
        print_row(build.__name__.replace("_", "-"), seconds, f"{len(phases.pieces)} phases, with no certificate")
    results = [best_of(partial(certified, eg.parse(random_betting(seed))), runs=1) for seed in range(TREES)]
    exact = sum(not gap(solution) for _, solution in results)
    slowest = figure(max(seconds for seconds, _ in results))
    print_row(f"{TREES} random betting trees", f"at most {slowest}", f"{exact} exact")
