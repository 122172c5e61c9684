"""Continuous poker with many sizes of bet, as a whole process and beside the first release.

The first release does not finish with 20 sizes, so it is given them only if EXACTGAMES_LONG is set.
"""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from benchmarks.first_release import print_comparison, print_comparison_header, solving_at_first, solving_now


def poker(bets: Iterable[int]) -> str:
    """The rules in which I checks to a showdown for 1 or makes one of these bets, and II then folds or calls."""
    lines = ["players I II", "deal x to I, y to II from [0, 1]", "I check : sign(x - y)"]
    for bet in bets:
        lines += [f"I bet{bet}, II fold : 1", f"I bet{bet}, II call : {1 + bet} sign(x - y)"]
    return "\n".join(lines)


def run() -> None:
    is_long = bool(os.environ.get("EXACTGAMES_LONG"))
    print_comparison_header()
    with tempfile.TemporaryDirectory() as folder:
        for sizes in 8, 20:
            (path := Path(folder, "poker.game")).write_text(poker(range(1, sizes + 1)))
            now = solving_now([path])
            assert now is None or "only bounded" not in now.output, sizes
            first = solving_at_first([path]) if sizes == 8 or is_long else None
            print_comparison(f"Continuous poker, {sizes} sizes of bet", now, first)
