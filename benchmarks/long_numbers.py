"""Staged games whose exact answers are long, against the first release: `solve` with its check, as a whole process.

The discounted games have irrational values, and the others have fractions of many thousands of digits. The longer
of the two campaigns has about ten times the digits of the shorter.
"""

import os
import tempfile
from pathlib import Path
from random import Random

from benchmarks.first_release import print_comparison, print_comparison_header, solving_at_first, solving_now

HARD_SEED = 3  # its values have degree 28


def discounted(seed: int, states: int = 6) -> str:
    """A game of 2×2 stages, in which each entry goes on to a random state with probability 9/10."""
    dice = Random(seed)

    def entry(is_diagonal: bool) -> str:
        payoff = dice.randint(3, 9) if is_diagonal else dice.randint(-9, 2)
        return f"{payoff} + 9/10*G{dice.randint(0, states - 1)}"

    return "\n".join(f"G{k} = [{entry(True)}, {entry(False)}; {entry(False)}, {entry(True)}]" for k in range(states))


def campaign(days: int) -> str:
    """A chain of mixed stages that skip a day or two, so that the digits of the values grow exponentially."""
    stages = [f"D{k} = [3 + D{k + 1}/2, -1; D{k + 2}/3 - 2, 4]" for k in range(days)]
    return "\n".join([*stages, f"D{days} = [1]", f"D{days + 1} = [2]"])


def run() -> None:
    print_comparison_header()
    seeds = range(1, 9) if os.environ.get("EXACTGAMES_LONG") else (HARD_SEED, 4)
    with tempfile.TemporaryDirectory() as folder:

        def saved(name: str, text: str) -> list[str]:
            (path := Path(folder, f"{name}.txt")).write_text(text, encoding="utf-8")
            return [str(path)]

        usual = {f"Six discounted states, seed {seed}": saved(str(seed), discounted(seed)) for seed in seeds}
        usual["guess-it 14 14"] = ["guess-it", "mine=14", "theirs=14"]
        usual |= {f"A campaign of {days} days": saved(f"campaign{days}", campaign(days)) for days in (18, 23)}
        for work, game in usual.items():
            print_comparison(work, solving_now(game), solving_at_first(game))
