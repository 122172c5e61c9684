"""`exactgames verify` as a whole process. `python -m benchmarks.checker OLDER` compares it with an older version.

OLDER is the folder of a checkout, or a commit of this repository. The older version writes the certificates, and both
check them. Times are CPU seconds, and the two take turns, so that other work on the machine slows both alike.
"""

import compileall
import io
import os
import random
import resource
import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.timing import print_header, print_row, speed_up

HERE = Path(__file__).resolve().parent.parent
RUNS = 7


class Case(NamedTuple):
    name: str
    game: list[str] | Callable[[random.Random], str]  # the arguments of `solve`, or what writes the game's file
    seed: int = 1


def large_matrix(draws: random.Random) -> str:
    return "\n".join(" ".join(str(draws.randint(-100, 100)) for _ in range(1000)) for _ in range(1000))


def linear_matrix(draws: random.Random) -> str:
    rows = ([f"{draws.randint(-9, 9)} + {draws.randint(1, 9)}t" for _ in range(10)] for _ in range(10))
    return "\n".join(map(", ".join, rows))


def stochastic_game(draws: random.Random) -> str:
    def entry(is_diagonal: bool) -> str:
        return f"{draws.randint(3, 9) if is_diagonal else draws.randint(-9, 2)} + 9/10 G{draws.randint(0, 5)}"

    return "\n".join(f"G{k} = [{entry(True)}, {entry(False)}; {entry(False)}, {entry(True)}]" for k in range(6))


CASES = [
    Case("`ace-eight`", ["ace-eight"]),
    Case("`liars-dice`", ["liars-dice"]),
    Case("Random 1000×1000", large_matrix),
    Case("10×10, linear in t", linear_matrix),
    Case("Six stochastic states", stochastic_game, seed=3),
    Case("`guess-it mine=14 theirs=14`", ["guess-it", "mine=14", "theirs=14"]),
    Case("`guess-it mine=100 theirs=100`", ["guess-it", "mine=100", "theirs=100"]),
]


def cpu_seconds(checkout: Path, *arguments: str | Path) -> float:
    """Of the command as that checkout has it. Python looks for a module in the current folder first."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "exactgames", *arguments]
    settings = os.environ | {"PYTHONPATH": str(checkout)}
    subprocess.run(command, cwd=checkout, env=settings, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def checkout_of(older: str, folder: Path) -> Path:
    if Path(older, "exactgames", "__main__.py").is_file():
        return Path(older).resolve()
    archive = subprocess.run(["git", "archive", "--", older, "exactgames"], cwd=HERE, capture_output=True)
    if archive.returncode:
        sys.exit(f"{older!r} is neither the folder of a checkout nor a commit of this repository.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)  # the first releases of Python 3.11 lack it
        files.extractall(folder)
    return folder


def write_certificate(case: Case, checkout: Path, folder: Path) -> Path:
    game, certificate = folder / "game.txt", folder / "certificate.json"
    if callable(case.game):
        game.write_text(case.game(random.Random(case.seed)), "utf-8")
    cpu_seconds(checkout, "solve", *([str(game)] if callable(case.game) else case.game), "--certificate", certificate)
    return certificate


def run(older: str | None = None) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        checkouts = [checkout_of(older, folder / "older"), HERE] if older else [HERE]
        for checkout in checkouts:
            compileall.compile_dir(checkout / "exactgames", quiet=1)
        print_header("Certificate", "MB", *([older, "`verify`", "Speed-up"] if older else ["`verify`"]))
        for case in CASES:
            certificate = write_certificate(case, checkouts[0], folder)
            rounds = [[cpu_seconds(each, "verify", certificate) for each in checkouts] for _ in range(RUNS)]
            times = [min(column) for column in zip(*rounds, strict=True)]
            verdict = speed_up(times[0] / times[-1])
            print_row(case.name, certificate.stat().st_size / 1e6, *times, *([verdict] if older else []))


if __name__ == "__main__":
    if len(sys.argv) > 2:
        sys.exit("Usage: python -m benchmarks.checker [OLDER]")
    run(*sys.argv[1:])
