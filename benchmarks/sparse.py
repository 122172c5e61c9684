"""Sparse matrices of zeros and ones, from a list of rows to the checked solution, against `glpsol --xcheck`.

Times are processor seconds.
"""

import random
import resource
import time
from collections.abc import Callable
from functools import partial
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from benchmarks import peers
from benchmarks.first_release import print_comparison, print_comparison_header, solving_at_first, solving_now
from benchmarks.matrix import Rows, by_exactgames, foxholes, programme
from benchmarks.timing import print_header, print_row, speed_up

T = TypeVar("T")

SIDE = 1000
LIMIT_SECONDS = 20


def band(n: int, width: int = 9) -> Rows:
    return [[int((j - i) % n < width) for j in range(n)] for i in range(n)]


def open_band(n: int) -> Rows:
    """A band that does not wrap round. Some of its optimal weights are far too small for doubles to tell from 0."""
    return [[int(j - i in (-6, -5, -3, -2, 0, 3, 6)) for j in range(n)] for i in range(n)]


def grid(n: int) -> Rows:
    """Both players pick one of about 0.9 n cells of a square board. Row wins if they are equal or share a side."""
    side = round(sqrt(0.9 * n))
    cells = [divmod(k, side) for k in range(side * side)]
    return [[int(abs(a - c) + abs(b - d) <= 1) for c, d in cells] for a, b in cells]


def scattered(n: int, count: int) -> Rows:
    """Ones on the diagonal, and in `count` random places of each row."""
    dice = random.Random(1)
    return [[int(j in ones) for j in range(n)] for ones in ({i, *dice.sample(range(n), count)} for i in range(n))]


def shuffled(rows: Rows) -> Rows:
    dice = random.Random(1)
    columns = dice.sample(range(len(rows[0])), len(rows[0]))
    return [[row[j] for j in columns] for row in dice.sample(rows, len(rows))]


def changed(rows: Rows) -> Rows:
    dice, rows = random.Random(1), list(map(list, rows))
    for row in dice.sample(rows, 5):
        row[dice.randrange(len(row))] ^= 1
    return rows


GAMES: dict[str, Callable[[int], Rows]] = {
    "Foxholes": lambda n: foxholes(n + 1)[0],
    "Cyclic band of width 9": band,
    "Grid with its neighbours": grid,
}


def least_time(work: Callable[[], T], clock: Callable[[], float]) -> tuple[float, T]:
    """The shortest time of up to five runs, and the result."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1:
        start = clock()
        result = work()
        times.append(clock() - start)
    return min(times), result


def childrens_time() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def compare(name: str, rows: Rows, folder: Path) -> None:
    ours, value = least_time(partial(by_exactgames, rows), time.process_time)
    run_peer = partial(peers.glpsol, programme(rows, 1), folder, LIMIT_SECONDS, runs=1)
    theirs, peer = least_time(run_peer, childrens_time)
    if (peer := peer.judged(value)).value is None:
        print_row(name, ours, peer, "–")
    else:
        print_row(name, ours, theirs, speed_up(theirs / ours))


def saved(rows: Rows, folder: Path) -> Path:
    (path := folder / "game.txt").write_text("\n".join(" ".join(map(str, row)) for row in rows))
    return path


def run() -> None:
    with TemporaryDirectory() as place:
        folder = Path(place)
        print_header("Game", "exactgames", "glpsol", "Speed-up")
        for name, build in GAMES.items():
            compare(name, rows := build(SIDE), folder)
            compare("The same, shuffled", shuffled(rows), folder)
            compare("The same, with five entries changed", changed(rows), folder)
        for count in 2, 4, 8:
            compare(f"The diagonal and {count} random ones in each row", scattered(SIDE, count), folder)
        compare("An open band of seven diagonals", open_band(SIDE), folder)
        print()
        print_comparison_header()
        for name, build in GAMES.items():
            path = saved(build(SIDE), folder)
            print_comparison(name, solving_now([path]), solving_at_first([path]))
