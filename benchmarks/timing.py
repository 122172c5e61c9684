"""Clocks, and the tables that show their readings.

A time is the best of a few runs, in wall-clock seconds, except that a `Cost` is the processor time of one run.
"""

import json
import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")

EXACTGAMES = str(Path(sys.executable).with_name("exactgames"))
REPEAT_SECONDS = 3
CHECKOUT = Path(__file__).parents[1]
# A small parent starts the command, since a child inherits its parent's peak of memory.
PARENT = (
    "import json, resource, subprocess, sys;"
    "done = subprocess.run(sys.argv[2:], capture_output=True, text=True, timeout=float(sys.argv[1]));"
    "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
    "print(json.dumps([used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, done.returncode, done.stdout]))"
)


class Cost(NamedTuple):
    """The processor time of a process, its peak of memory, its exit status and its output."""

    seconds: float
    megabytes: float
    status: int
    output: str


class Timing(NamedTuple):
    """How long a solver took, and its value. With no value, it was stopped after that time, or did not run."""

    seconds: float
    value: Fraction | float | None = None
    remark: str = ""

    def __str__(self) -> str:
        return self.remark or ("" if self.value is not None else ">") + figure(self.seconds)

    def judged(self, truth: Fraction) -> "Timing":
        """This timing, or a remark if the value is not the true one. A float must have 7 digits right."""
        error = abs(Fraction(self.value) - truth) if self.value is not None else 0
        allowed = (abs(truth) or 1) / Fraction(10**7) if isinstance(self.value, float) else 0
        return self if error <= allowed else Timing(self.seconds, remark="wrong")


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}" if number >= 1 else f"{number:.2g}"


def best_of(work: Callable[[], T], runs: int = 7) -> tuple[float, T]:
    """The shortest time of several runs, or of one if it is long, and the result."""
    times: list[float] = []
    while len(times) < runs and sum(times) < REPEAT_SECONDS:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def whole_process(command: Sequence[str | Path], limit: float = 600, runs: int = 7) -> tuple[float, str | None]:
    """The time of a command and its output, which is None if it was stopped at the limit."""
    try:
        return best_of(lambda: subprocess.run(command, capture_output=True, text=True, timeout=limit).stdout, runs)
    except subprocess.TimeoutExpired:
        return limit, None


def cost_of(arguments: Sequence[str | Path], source: Path = CHECKOUT, limit: float = 600) -> Cost | None:
    """Run Python with these arguments on the package in `source`. Return None if it is stopped at the limit."""
    command = [sys.executable, "-c", PARENT, str(limit), sys.executable, "-P", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONPATH": str(source)}, check=False)
    return None if done.returncode else Cost(*json.loads(done.stdout))


def peak_megabytes(arguments: Sequence[str | Path]) -> float:
    """The most memory that Python holds when it is run with these arguments."""
    cost = cost_of(arguments)
    assert cost and not cost.status, arguments
    return cost.megabytes


def within(limit: float, work: Callable[[], Fraction | float]) -> Timing:
    """Time a call in a child process, which can be stopped at the limit."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(Timing(*best_of(work))))
    child.start()
    sender.close()
    try:
        timing: Timing = receiver.recv() if receiver.poll(limit + REPEAT_SECONDS) else Timing(limit)
    except EOFError:
        timing = Timing(limit, remark="failed")
    child.kill()
    child.join()
    return timing


def fastest(timings: Iterable[Timing]) -> float | None:
    """The least time in which any gave the right value."""
    return min((timing.seconds for timing in timings if timing.value is not None), default=None)


def print_header(*cells: str) -> None:
    print_row(*cells)
    print("|---" * len(cells) + "|")


def print_row(*cells: object) -> None:
    texts = [figure(cell) if isinstance(cell, float) else str(cell) for cell in cells]
    print(f"| {' | '.join(texts)} |", flush=True)


def speed_up(ratio: float) -> str:
    return f"{figure(ratio)}×"
