"""Games with continuous hands: the catalogue's, and how often random betting trees solve exactly."""

import random
from collections.abc import Iterator
from functools import partial

import exactgames as eg
from benchmarks.timing import best_of, figure, print_header, print_row
from exactgames.catalog.index import ENTRIES

GAMES = [
    "hilo-stud A=1 B=3",
    "hilo-stud-sequential A=2 B=10",
    "von-neumann-poker bet=2",
    "hilo-draw A=0 B=3/2",
    "hilo-draw A=3/10 B=1",
    "hilo-draw-sequential A=1/10 B=1",
]
TREES = 100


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


def certified(game: eg.ContinuousGame) -> eg.ContinuousSolution:
    solution: eg.ContinuousSolution = eg.solve(game)
    eg.verify(solution.certificate, game)
    return solution


def run() -> None:
    print_header("Game", "Solved and verified", "Result")
    for command in GAMES:
        name, *settings = command.split()
        game = ENTRIES[name].game(dict(setting.split("=") for setting in settings))
        seconds, solution = best_of(partial(certified, game), runs=3)
        gap = float(solution.bounds[1] - solution.bounds[0])
        print_row(command, seconds, "exact" if solution.value is not None else f"bounds {gap:.0e} apart")
    results = [best_of(partial(certified, eg.parse(random_betting(seed))), runs=1) for seed in range(TREES)]
    exact = sum(solution.value is not None for _, solution in results)
    slowest = figure(max(seconds for seconds, _ in results))
    print_row(f"{TREES} random betting trees", f"at most {slowest}", f"{exact} exact (target {TREES * 95 // 100})")
