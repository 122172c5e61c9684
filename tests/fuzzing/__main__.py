"""`python -m tests.fuzzing [--share S] [--seed N] [READER...]` prints the counts, and exits with 1 after any fault."""

import argparse
import re
import resource
import shutil
import signal
import sys
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from exactgames.errors import GameError, OutputWarning
from exactgames.report import Reportable
from tests.compatibility.surface import STORED
from tests.fuzzing.readers import LONG_READERS, READERS, Reader

SECONDS = 15  # of the processor for one input, which is above the limit on proving an answer optimal
BYTES = 2 * 2**30
LONG_RUN = re.compile(r"(.{1,200}?)\1{19,}", re.DOTALL)


class Hang(BaseException):
    """It is no `Exception`, so that no reader can catch it."""


def interrupt(*_: object) -> None:
    raise Hang


def outcome(read: Callable[[str], object], text: str, seconds: float) -> str:
    """Return "read", "refused", or a fault with the line of the library at which it arose."""
    try:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            if isinstance(result := read(text), Reportable):
                str(result)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except GameError:
        return "refused"
    except (Exception, Hang) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if "exactgames" in Path(frame.filename).parts] or frames
        return f"{type(error).__name__} at {own[-1].filename}:{own[-1].lineno}"
    return "read"


def fuzz(name: str, reader: Reader, options: argparse.Namespace) -> int:
    """Try one reader, print each distinct fault with its first input, and return the number of faults."""
    samples, counts, start = reader.samples(), Counter[str](), time.process_time()
    for number in range(max(3, round(reader.inputs * options.share))):
        random = Random(f"{name} {options.seed} {number}")
        (read, sample), (_, other) = random.choice(samples), random.choice(samples)
        result = outcome(read, text := reader.damage(sample, other, random), options.seconds)
        if result not in ("read", "refused", *counts):
            shown = LONG_RUN.sub(lambda run: f"<{len(run[0]) // len(run[1])} times {run[1]}>", text)
            print(f"  {result}\n    input {number}: {shown!a:.2000}", flush=True)
        counts[result] += 1
    faults = counts.total() - counts["read"] - counts["refused"]
    print(
        f"{name}: {counts.total()} inputs, {counts['read']} read, {counts['refused']} refused, {faults} faults "
        f"({time.process_time() - start:.0f} s)",
        flush=True,
    )
    return faults


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", help="the readers to try; by default all")
    parser.add_argument("--share", type=float, default=1, help="the number of inputs, as a share of a long run's")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=SECONDS, help="the processor time that counts as a hang")
    options, readers = parser.parse_args(), READERS | LONG_READERS
    resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))
    signal.signal(signal.SIGPROF, interrupt)
    warnings.simplefilter("error")
    warnings.simplefilter("ignore", OutputWarning)
    with TemporaryDirectory() as scratch, chdir(scratch):
        shutil.copytree(STORED / "games", "games")  # which a stored assignment names
        return sum(fuzz(name, readers[name], options) for name in options.readers or readers) > 0


if __name__ == "__main__":
    sys.exit(main())
