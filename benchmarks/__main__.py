"""`python -m benchmarks [SUITE...]` prints a Markdown table for each suite."""

import os
import sys
from importlib import import_module

SUITES = ["matrix", "overhead", "optimal_sets", "trees", "symbols", "continuous", "staged", "reading", "teaching"]

# The libraries read these as they load.
os.environ.update(dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"))

for suite in sys.argv[1:] or SUITES:
    if suite not in SUITES:
        sys.exit(f"There is no suite {suite!r}. The suites are {', '.join(SUITES)}.")
    print(f"\n{suite}\n", flush=True)
    import_module(f"benchmarks.{suite}").run()
