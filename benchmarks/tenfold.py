"""How time and memory grow: each large workload at its usual size and at ten times that, as a whole command.

The size of a tree is its nodes, and that of a matrix its cells. Continuous poker has a block for each threshold and a
row in it for each action, so its size is the square of the number of bets. Two workloads stop short of ten times, at
the most that the limits allow: Liar's dice, and poker with 20 bets. Large staged games get only bounds, so a campaign
shows how the exact work grows with the digits of the answer.
"""

from collections.abc import Callable
from functools import partial
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import exactgames as eg
from benchmarks import sparse
from benchmarks.bets import poker
from benchmarks.first_release import solving_now
from benchmarks.large_trees import reading
from benchmarks.long_numbers import HARD_SEED, campaign, discounted
from benchmarks.matrix import Rows
from benchmarks.sweeps import linear
from benchmarks.timing import CHECKOUT, Cost, print_header, print_row, speed_up


class Workload(NamedTuple):
    """A `name` with a place for a number, its `usual` and its `large` number, and what measures the work for one."""

    name: str
    usual: int
    large: int
    measure: Callable[[int], Cost | None]


def from_catalog(command: str) -> Callable[[int], Cost | None]:
    return lambda number: solving_now(command.format(number).split())


def from_file(text_for: Callable[[int], str], name: str = "game.txt") -> Callable[[int], Cost | None]:
    def measure(number: int) -> Cost | None:
        with TemporaryDirectory() as folder:
            (path := Path(folder, name)).write_text(text_for(number), encoding="utf-8")
            return solving_now([path])

    return measure


def matrix_cost(build: Callable[[int], Rows], side: int) -> Cost | None:
    with TemporaryDirectory() as folder:
        return solving_now([sparse.saved(build(side), Path(folder))])


def reading_cost(ranks: int) -> Cost | None:
    with TemporaryDirectory() as folder:
        eg.write(eg.catalog.leduc(ranks), path := Path(folder, "game.efg"))
        return reading(path, CHECKOUT)


poker_cost = from_file(lambda sizes: poker(range(1, sizes + 1)), "poker.game")
WORKLOADS = [
    Workload("Liar's dice with {} sides", 6, 7, from_catalog("liars-dice sides={}")),
    Workload("Leduc with {} ranks", 9, 19, from_catalog("leduc ranks={}")),
    Workload("Continuous poker with {} sizes of bet", 8, 25, poker_cost),
    Workload("Continuous poker with {} sizes of bet", 20, 33, poker_cost),
    Workload("A matrix of side {}, linear in t", 10, 32, from_file(partial(linear, seed=1))),
    *(
        Workload(f"{name}, of side about {{}}", sparse.SIDE, round(sparse.SIDE * sqrt(10)), partial(matrix_cost, build))
        for name, build in sparse.GAMES.items()
    ),
    Workload("Reading Leduc with {} ranks from an .efg file", 7, 15, reading_cost),
    Workload("A discounted game of {} states", 6, 60, from_file(partial(discounted, HARD_SEED))),
    Workload("Guess It with {} cards each", 14, 46, from_catalog("guess-it mine={0} theirs={0}")),
    Workload("A campaign of {} days", 18, 23, from_file(campaign)),
]


def run() -> None:
    print_header("Work", "Seconds", "MB", "Larger: seconds", "MB", "Growth in time", "In memory")
    for name, *numbers, measure in WORKLOADS:
        usual, large = map(measure, numbers)
        assert usual and not usual.status and not (large and large.status), name
        cells: list[object] = ["stopped", "–", "–", "–"]
        if large:
            cells = [*large[:2], speed_up(large.seconds / usual.seconds), speed_up(large.megabytes / usual.megabytes)]
        remark = " (the larger has bounds)" if large and "only bounded" in large.output else ""
        print_row(name.format("{}, then {}".format(*numbers)) + remark, *usual[:2], *cells)
