"""What small work costs: many 3×3 games in a loop, and one whole run of the command."""

import sys

from benchmarks.matrix import by_exactgames, by_sympy, uniform
from benchmarks.timing import EXACTGAMES, best_of, print_header, print_row, speed_up, whole_process


def run() -> None:
    print_header("Work", "exactgames", "Peer", "Speed-up")
    games = [uniform(3, seed)[0] for seed in range(1000)]
    ours, values = best_of(lambda: list(map(by_exactgames, games)))
    theirs, their_values = best_of(lambda: list(map(by_sympy, games)))
    assert values == their_values
    print_row("1,000 random 3×3 games, against SymPy's `linprog`", ours, theirs, speed_up(theirs / ours))

    ours, output = whole_process([EXACTGAMES, "solve", "ace-eight"], runs=20)
    theirs, _ = whole_process([sys.executable, "-c", "import sympy"], runs=20)
    assert output and "-1/3" in output
    print_row('`exactgames solve ace-eight`, against `python -c "import sympy"`', ours, theirs, speed_up(theirs / ours))
