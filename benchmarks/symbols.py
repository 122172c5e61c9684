"""Games with parameters, from the game to the solution with its formulas in SymPy. No other solver does this."""

import random
from functools import partial

import exactgames as eg
from benchmarks.timing import best_of, print_header, print_row
from exactgames import catalog


def linear(n: int, seed: int) -> eg.MatrixGame:
    """Every entry is a + b t, with a and b from -9 to 9."""
    draw = partial(random.Random(seed).randint, -9, 9)
    return eg.MatrixGame([[f"{draw()} + {draw()} t" for _ in range(n)] for _ in range(n)])


def measure(game: eg.Game) -> tuple[float, int, float]:
    seconds, solution = best_of(lambda: eg.solve(game), runs=1)  # a second run would find SymPy's cache filled
    assert isinstance(solution, eg.SymbolicSolution)
    return seconds, len(solution.pieces), best_of(lambda: eg.verify(solution.certificate), runs=1)[0]


def run() -> None:
    eg.solve(linear(2, 0))  # loads SymPy
    print_header("Game", "exactgames", "Pieces", "Checker")
    for n in 4, 6, 10:
        print_row(f"{n}×{n}, linear in t; the slowest of 5", *max(measure(linear(n, seed)) for seed in range(5)))
    print_row("The general 2×2 game", *measure(eg.parse("a b; c d")))
    print_row("The general 2×3 game", *measure(eg.parse("a b c; d e f")))
    print_row("Kuhn poker in its ante and stake", *measure(catalog.kuhn_poker(ante="a", stake="s")))
