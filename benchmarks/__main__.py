"""`python -m benchmarks [SUITE...]` prints a Markdown table for each suite."""

import compileall
import os
import sys
from importlib import import_module
from pathlib import Path

import exactgames

SUITES = [
    "matrix",
    "sparse",
    "overhead",
    "optimal_sets",
    "trees",
    "large_trees",
    "exploitability",
    "symbols",
    "sweeps",
    "continuous",
    "bets",
    "staged",
    "long_numbers",
    "tenfold",
    "books",
    "square",
    "equilibria",
    "reading",
    "teaching",
    "checker",
    "lean",
    "site",
]

# The libraries read these as they load.
os.environ.update(dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"))

# An installed package has its bytecode, which a checkout may lack.
compileall.compile_dir(Path(exactgames.__file__).parent, quiet=1)

for suite in sys.argv[1:] or SUITES:
    if suite not in SUITES:
        sys.exit(f"There is no suite {suite!r}. The suites are {', '.join(SUITES)}.")
    print(f"\n{suite}\n", flush=True)
    import_module(f"benchmarks.{suite}").run()
