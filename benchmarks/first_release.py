"""Runs a command of this checkout and of the first release, in turn, and measures each as a whole process."""

import atexit
import compileall
import io
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from benchmarks.timing import CHECKOUT, Cost, cost_of, print_header, print_row, speed_up

COMMIT = "6c45b10"


@cache
def first_release() -> Path:
    """Return a folder that holds the package as it was first released."""
    atexit.register(shutil.rmtree, folder := tempfile.mkdtemp())
    archive = subprocess.check_output(["git", "archive", COMMIT, "exactgames"], cwd=CHECKOUT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    compileall.compile_dir(folder, quiet=1)
    return Path(folder)


def solving_now(game: Sequence[str | Path], limit: float = 600) -> Cost | None:
    """The cost of `solve`, which runs the checker."""
    return cost_of(["-m", "exactgames", "solve", *game], limit=limit)


def solving_at_first(game: Sequence[str | Path], limit: float = 600) -> Cost | None:
    """The cost of `solve --certificate` and then `verify` in the first release."""
    with tempfile.TemporaryDirectory() as folder:
        proof, source = Path(folder, "proof.json"), first_release()
        solving = cost_of(["-m", "exactgames", "solve", *game, "--certificate", proof], source, limit)
        checking = solving and cost_of(["-m", "exactgames", "verify", proof], source, limit)
    if not (solving and checking) or solving.status or checking.status:
        return None
    return Cost(solving.seconds + checking.seconds, max(solving.megabytes, checking.megabytes), 0, solving.output)


def print_comparison_header() -> None:
    print_header("Work", "Seconds", "MB", "First release: seconds", "MB", "Ratio")


def print_comparison(work: str, now: Cost | None, first: Cost | None = None) -> None:
    """Print a row. A cost that is None was not measured, or did not finish."""
    assert now is None or now.status == 0, work
    cells = [cell for cost in (now, first) for cell in (cost[:2] if cost else ("–", "–"))]
    print_row(work, *cells, speed_up(first.seconds / now.seconds) if now and first else "–")
