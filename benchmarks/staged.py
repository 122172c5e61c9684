"""Staged games: the catalogue's largest, and how time and memory grow with the number of states."""

from fractions import Fraction
from functools import partial
from typing import Any

import exactgames as eg
from benchmarks.timing import best_of, peak_megabytes, print_header, print_row


def race(states: int) -> Any:
    """A chain of choices, chance moves and mixed stages, whose values stay short."""

    def stage(k: int) -> Any:
        onward = eg.Next(k + 1)
        if k == states - 1:
            return 0
        if k % 3 == 0:
            return [[onward + 2, onward - 1], [onward - 1, onward + 1]]
        if k % 3 == 1:
            return eg.Move("Column", {"on": onward, "pay": onward + 1})
        return eg.Chance({"heads": (Fraction(1, 2), onward + 1), "tails": (Fraction(1, 2), onward - 1)})

    return eg.solve(eg.StagedGame(stage, 0)).value


def solved(build: Any, *arguments: int) -> Any:
    return eg.solve(build(*arguments))


def run() -> None:
    print_header("Game", "States", "Built and solved", "Result")
    for build, *arguments in (eg.catalog.guess_it, 14, 14), (eg.catalog.guess_it, 20, 20), (eg.catalog.tic_tac_toe,):
        seconds, solution = best_of(partial(solved, build, *arguments), runs=3)
        name = " ".join([build.__name__.replace("_", "-"), *map(str, arguments)])
        print_row(name, f"{len(solution.game.states):,}", seconds, "bounds" if solution.value is None else "exact")
    print()
    print_header("States", "Built and solved", "Microseconds a state", "MB")
    for states in 10_000, 100_000, 1_000_000:
        seconds, _ = best_of(partial(race, states), runs=3)
        memory = peak_megabytes(["-c", f"from benchmarks.staged import race; race({states})"])
        print_row(f"{states:,}", seconds, seconds / states * 1e6, memory)
