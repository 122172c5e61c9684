"""All the equilibria of general-sum games, with the checker's run, against lrsnash."""

import random
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import exactgames as eg
from benchmarks.timing import best_of, print_header, print_row, speed_up, whole_process

Rows = list[list[int]]

# The side, the greatest payoff, and the number of games.
RANDOM = [(6, 99, 9), (10, 99, 9), (14, 99, 9), (16, 99, 5), (10, 1, 9), (14, 1, 5), (14, 3, 5)]
ALONE = [(20, 99, 3), (24, 99, 3)]


def random_game(side: int, top: int, seed: int) -> list[Rows]:
    dice = random.Random(seed)
    return [[[dice.randint(0, top) for _ in range(side)] for _ in range(side)] for _ in range(2)]


def by_exactgames(matrices: Sequence[Rows]) -> int:
    found = eg.equilibria(eg.BimatrixGame(matrices[0], matrices[1]))
    assert found.verified
    return len(found)


def by_lrsnash(matrices: Sequence[Rows], count: int) -> float:
    """The time of lrsnash, which must find as many equilibria."""
    with TemporaryDirectory() as folder:
        blocks = ["\n".join(" ".join(map(str, row)) for row in matrix) for matrix in matrices]
        (path := Path(folder, "game")).write_text(
            "\n\n".join([f"{len(matrices[0])} {len(matrices[0][0])}", *blocks, ""])
        )
        seconds, output = whole_process(["lrsnash", path], runs=3)
    assert output is not None
    assert sum(line.startswith("2 ") for line in output.splitlines()) == count
    return seconds


def report(name: str, games: Sequence[Sequence[Rows]], has_peer: bool = True) -> None:
    """Print the medians for some games."""
    ours = [best_of(partial(by_exactgames, game), runs=3) for game in games]
    cells: list[object] = ["", ""]
    if has_peer and shutil.which("lrsnash"):
        theirs = [by_lrsnash(game, count) for game, (_, count) in zip(games, ours, strict=True)]
        ratio = median(peer / own for peer, (own, _) in zip(theirs, ours, strict=True))
        cells = [median(theirs), speed_up(ratio)]
    print_row(name, len(games), f"{median(count for _, count in ours):,}", median(own for own, _ in ours), *cells)


def run() -> None:
    print_header("Games", "Number", "Extreme equilibria", "exactgames", "lrsnash", "Speed-up")
    for side, top, count in RANDOM:
        report(f"{side}×{side}, payoffs 0 to {top}", [random_game(side, top, seed) for seed in range(count)])
    identity = [[int(i == j) for j in range(12)] for i in range(12)]
    report("12×12, both payoffs the identity", [[identity, identity]])
    for side, top, count in ALONE:
        report(f"{side}×{side}, payoffs 0 to {top}", [random_game(side, top, k) for k in range(count)], has_peer=False)
