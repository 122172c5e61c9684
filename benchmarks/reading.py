"""Reading files: the time beside that of solving, and how it grows with the size."""

import tempfile
from functools import partial
from pathlib import Path
from random import Random

import exactgames as eg
from benchmarks.timing import best_of, print_header, print_row


def run() -> None:
    print_header("File", "MB", "Read", "Seconds for a MB", "Solved")
    with tempfile.TemporaryDirectory() as folder:
        for side, ending in (
            (250, "csv"),
            (500, "csv"),
            (1000, "csv"),
            (2000, "csv"),
            (250, "xlsx"),
            (250, "tex"),
            (250, "nfg"),
        ):
            generator, path = Random(side), Path(folder, f"game.{ending}")
            game = eg.MatrixGame([[generator.randint(-100, 100) for _ in range(side)] for _ in range(side)])
            eg.write(game, path)
            (seconds, read), size = best_of(partial(eg.read, path), runs=3), path.stat().st_size / 1e6
            assert read == game
            solving = best_of(partial(eg.solve, game), runs=3)[0] if side == 1000 else ""
            print_row(f"{side}×{side} {ending}", size, seconds, seconds / size, solving)
