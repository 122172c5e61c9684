"""Matrix games, from a list of integers to the checked solution with its probabilities."""

import random
import re
import shutil
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import lcm
from pathlib import Path
from tempfile import TemporaryDirectory

from sympy import Matrix
from sympy.solvers.simplex import linprog

import exactgames as eg
from benchmarks import peers
from benchmarks.timing import (
    EXACTGAMES,
    Timing,
    best_of,
    fastest,
    peak_megabytes,
    print_header,
    print_row,
    speed_up,
    whole_process,
    within,
)

Rows = list[list[int]]
Scaled = tuple[Rows, int]  # integer payoffs, and what they were multiplied by

LIMIT_SECONDS = 90


def uniform(n: int, seed: int = 1) -> Scaled:
    generator = random.Random(seed)
    return [[generator.randint(-100, 100) for _ in range(n)] for _ in range(n)], 1


def foxholes(n: int) -> Scaled:
    return [[int(hole - spot in (0, 1)) for hole in range(n)] for spot in range(n - 1)], 1


def alternating_hilbert(n: int) -> Scaled:
    scale = lcm(*range(1, 2 * n))
    return [[(-1) ** (i + j) * scale // (i + j + 1) for j in range(n)] for i in range(n)], scale


def near_ties(n: int) -> Scaled:
    """Each strategy twice, with noise of about 1e-22."""
    base, noise, scale = uniform(n // 2)[0], uniform(n, seed=2)[0], 10**24
    return [[base[i // 2][j // 2] * scale + noise[i][j] for j in range(n)] for i in range(n)], scale


# Each game, and the peers over which its speed-up is taken.
GAMES: dict[str, tuple[Callable[[], Scaled], str]] = {
    "random 50×50": (partial(uniform, 50), "exact"),
    "random 200×200": (partial(uniform, 200), "exact"),
    "random 500×500": (partial(uniform, 500), "exact"),
    "random 1000×1000": (partial(uniform, 1000), "HiGHS"),
    "Foxholes, 1001 holes": (partial(foxholes, 1001), "any"),
    "(−1)^(i+j)/(i+j+1), 40×40": (partial(alternating_hilbert, 40), "any"),
    "near ties, 100×100": (partial(near_ties, 100), "exact"),
}


def by_exactgames(rows: Rows) -> Fraction:
    solution: eg.MatrixSolution = eg.solve(rows)
    assert solution.row.probabilities and solution.column.probabilities  # they are built on first use
    return solution.value


def by_sympy(rows: Rows) -> Fraction:
    shift = 1 - min(map(min, rows))
    least, _ = linprog([-1] * len(rows[0]), Matrix([[a + shift for a in row] for row in rows]), [1] * len(rows))
    return Fraction(-int(least.q), int(least.p)) - shift


def by_lrs(rows: Rows, scale: int, folder: Path, limit: float) -> Timing:
    if not shutil.which("lrs"):
        return peers.ABSENT
    height = len(rows)
    signs = [[0, *(int(k == i) for k in range(height)), 0] for i in range(height)]
    system = [[-1, *[1] * height, 0], *signs, *([0, *column, -1] for column in zip(*rows, strict=True))]
    seconds, output = peers.run_lrs(system, f"lponly\nmaximize {'0 ' * (height + 1)}1", folder, limit)
    found = output and re.search(r"(?:Obj=|has value)\s*(\S+)", output)
    return Timing(seconds, Fraction(found[1]) / scale) if found else Timing(seconds, remark="failed" if output else "")


def programme(rows: Rows, scale: int) -> peers.Problem:
    names = [f"x{i}" for i in range(len(rows))]
    replies = [dict(zip(names, column, strict=True)) | {"v": -1} for column in zip(*rows, strict=True)]
    total = peers.Constraint(dict.fromkeys(names, 1), "=", 1)
    return peers.Problem("v", [total, *(peers.Constraint(terms, ">=", 0) for terms in replies)], ["v"], scale)


def exact_peers(rows: Rows, scale: int, truth: Fraction, folder: Path, limit: float) -> list[Timing]:
    """Each peer in turn, stopped once it is clearly slower than the best so far."""
    problem = programme(rows, scale)
    runs: list[Callable[[float], Timing]] = [
        partial(peers.glpsol, problem, folder),
        partial(peers.qsopt, problem, folder),
        partial(by_lrs, rows, scale, folder),
        lambda limit: within(limit, lambda: by_sympy(rows) / scale),
        partial(peers.gambit, lambda _: eg.convert(eg.MatrixGame(rows), "pygambit"), scale),
    ]
    timings: list[Timing] = []
    for run_peer in runs:
        timings.append(run_peer(min(limit, 3 + (fastest(timings) or limit))).judged(truth))
    return timings


def measure(name: str, folder: Path) -> None:
    build, rival = GAMES[name]
    rows, scale = build()
    seconds, value = best_of(partial(by_exactgames, rows))
    path = folder / "game.txt"
    path.write_text("\n".join(" ".join(map(str, row)) for row in rows))
    command: list[str | Path] = [EXACTGAMES, "solve", path]
    floats = peers.highs(rows, scale, LIMIT_SECONDS).judged(value / scale)
    exact = exact_peers(rows, scale, value / scale, folder, floats.seconds if rival == "HiGHS" else LIMIT_SECONDS)
    best = fastest({"exact": exact, "HiGHS": [floats], "any": [*exact, floats]}[rival]) or LIMIT_SECONDS
    verdict = speed_up(best / seconds)
    print_row(
        name,
        seconds,
        whole_process(command)[0],
        peak_megabytes(["-m", "exactgames", *command[1:]]),
        *exact,
        floats,
        verdict,
    )


def run() -> None:
    sys.set_int_max_str_digits(0)  # for the peers' answers
    names = ["glpsol", "QSopt_ex", "lrs", "SymPy", "pygambit", "HiGHS, floats"]
    print_header("Game", "exactgames", "whole process", "MB", *names, "Speed-up")
    with TemporaryDirectory() as folder:
        for name in GAMES:
            measure(name, Path(folder))
