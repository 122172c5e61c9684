"""Every vertex of both optimal sets, against lrs on the same constraints with the value given."""

import re
from fractions import Fraction
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import exactgames as eg
from benchmarks import peers
from benchmarks.matrix import Rows, foxholes
from benchmarks.timing import EXACTGAMES, best_of, print_header, print_row, speed_up, whole_process


def by_exactgames(rows: Rows) -> tuple[Fraction, list[int]]:
    sets = eg.optimal_sets(rows, verify=False)  # lrs checks nothing either
    return sets.value, [len(sets.row.vertices), len(sets.column.vertices)]


def by_lrs(rows: Rows, value: Fraction, folder: Path) -> tuple[float, int]:
    """The time and the number of vertices for the row player."""
    seconds, output = peers.run_lrs(
        [
            [-1, *[1] * len(rows)],
            *([0, *(int(k == i) for k in range(len(rows)))] for i in range(len(rows))),
            *([-value, *column] for column in zip(*rows, strict=True)),
        ],
        "",
        folder,
        limit=600,
    )
    found = re.search(r"vertices=(\d+)", output or "")
    assert found, "lrs did not finish"
    return seconds, int(found[1])


def run() -> None:
    print_header("Work", "exactgames", "lrs, 21 holes", "Speed-up")
    rows = foxholes(21)[0]
    ours, (value, counts) = best_of(partial(by_exactgames, rows), runs=20)
    with TemporaryDirectory() as folder:
        first = by_lrs(rows, value, Path(folder))
        second = by_lrs([[-a for a in column] for column in zip(*rows, strict=True)], -value, Path(folder))
    assert counts == [first[1], second[1]]
    theirs = first[0] + second[0]
    print_row("Foxholes, 21 holes", ours, theirs, speed_up(theirs / ours))
    ours, _ = best_of(partial(by_exactgames, foxholes(101)[0]))
    print_row("Foxholes, 101 holes", ours, theirs, speed_up(theirs / ours))
    seconds, output = whole_process([EXACTGAMES, "solve", "blotto", "attackers=8", "defenders=6", "--all"])
    assert output and "The list is cut" in output
    print_row("Blotto, 8 against 6, cut at 1,000 vertices, whole process", seconds, "", "")
