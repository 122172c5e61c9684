"""Games with parameters as whole commands, against the first release: a long sweep, and games that are refused.

The first release takes minutes over the refusals, so it is given them only if EXACTGAMES_LONG is set.
"""

import os
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.first_release import (
    first_release,
    print_comparison,
    print_comparison_header,
    solving_at_first,
    solving_now,
)
from benchmarks.timing import Cost, cost_of

REFUSED_SEEDS = 6, 1000, 1002, 1003
REFUSED = "-2, 3, b-1, 0; b+3, -3, a, a+2; 1, a-1, 2, 0; 0, b+1, 0, a-1"


def linear(size: int, seed: int) -> str:
    """Each entry is a + bt, with a from -9 to 9 and b from 1 to 9."""
    draws = random.Random(seed)
    rows = ([f"{draws.randint(-9, 9)} + {draws.randint(1, 9)}t" for _ in range(size)] for _ in range(size))
    return "\n".join(map(", ".join, rows))


def several(seed: int) -> str:
    """A matrix of up to 4×4 small numbers, to up to seven of which one of two or three parameters is added."""
    draws = random.Random(seed)
    height, width = draws.choice([(2, 4), (3, 3), (3, 3), (3, 4), (4, 4)])
    names = draws.choice(["ab", "ab", "abc"])
    cells = [str(draws.randint(-3, 3)) for _ in range(height * width)]
    for k, place in enumerate(draws.sample(range(len(cells)), draws.randint(len(names), 7))):
        cells[place] = f"{names[k % len(names)]}{draws.randint(-3, 3):+}"
    return "; ".join(", ".join(cells[k : k + width]) for k in range(0, len(cells), width))


def refusal(cost: Cost | None) -> Cost | None:
    """Return the cost of a command that had to be refused, as that of one that did its job."""
    assert cost is None or cost.status != 0
    return cost and cost._replace(status=0)


def run() -> None:
    is_long = bool(os.environ.get("EXACTGAMES_LONG"))
    print_comparison_header()
    with TemporaryDirectory() as folder:
        game = Path(folder, "game.txt")
        for seed in 1, 2, 3:
            game.write_text(linear(10, seed))
            print_comparison(f"10×10, linear in t, seed {seed}", solving_now([game]), solving_at_first([game]))
        for text in REFUSED, *map(several, REFUSED_SEEDS):
            game.write_text(text)
            first = cost_of(["-m", "exactgames", "solve", game], first_release()) if is_long else None
            print_comparison(f"Refusing `{text}`", refusal(solving_now([game])), refusal(first))
