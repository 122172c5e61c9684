"""How long Lean takes to check the files of `--lean`. The program `lean` must be on the path."""

import random
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import exactgames as eg
from benchmarks.timing import cost_of, print_header, print_row

BECOME_LEAN = "import os, sys; os.execvp('lean', ['lean', sys.argv[1]])"


def random_matrix(height: int, width: int) -> eg.MatrixGame:
    chance = random.Random(0)
    return eg.MatrixGame([[chance.randint(-99, 99) for _ in range(width)] for _ in range(height)])


def run() -> None:
    if not shutil.which("lean"):
        print("Lean is not installed.")
        return
    results: dict[str, eg.Solution | eg.OptimalSets] = {
        "Foxholes, 5 holes": eg.solve(eg.catalog.foxholes()),
        "Foxholes, 5 holes, with `--all`": eg.optimal_sets(eg.catalog.foxholes()),
        "Random 20×20, with `--all`": eg.optimal_sets(random_matrix(20, 20)),
        "Random 100×100": eg.solve(random_matrix(100, 100)),
    }
    print_header("Game", "Seconds", "MB")
    with TemporaryDirectory() as folder:
        file = Path(folder) / "Game.lean"
        for name, result in results.items():
            file.write_text(eg.lean_proof(result), "utf-8")
            cost = cost_of(["-c", BECOME_LEAN, file], limit=3600)
            assert cost and (cost.status, cost.output) == (0, ""), name
            print_row(name, cost.seconds, cost.megabytes)
