"""Runs every command of an installed exactgames, in a folder outside the checkout.

Run this file with the Python of a fresh environment, as `ENVIRONMENT/bin/python -I tests/installed.py`. It finds what
the tests in a checkout cannot: a data file that the wheel lacks, or a dependency that only the extras bring. If
EXACTGAMES_LEAN names Lean's program, it also checks the file that `--lean` writes.
"""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

CHECKOUT = Path(__file__).resolve().parents[1]
PROGRAM = Path(sys.executable).with_name("exactgames")
ACCEPTED = "independent checker accepts"
BOOK = "stored/books/book.toml"
CLASS = "stored/classroom"

# Each command, with a text that it must print. Between them they load every dependency.
PRINTS = {
    "--version": "exactgames",
    "list": "foxholes",
    "solve '0 2; t 1' --certificate proof.json": ACCEPTED,
    "verify proof.json": "t",
    "solve foxholes --all --lean Foxholes.lean": "B + C = 1/3",
    "solve leduc": ACCEPTED,
    "solve latin.csv": "Müller",
    "convert ace-eight -o game.xlsx": "",
    "solve game.xlsx": "-1/3",
    "equilibria chicken": ACCEPTED,
    "explain ace-eight --format markdown": "### Oddments",
    "respond ace-eight --row 5/6,1/6": "-1/3",
    "check ace-eight --value -1/3": "xact",
    "draw ace-eight -o figure.png": "",
    "play ace-eight --simulate 3 --seed 1": "-1/3",
    "generate --seed 1": "Question 1",
    f"grade {CLASS}/assignment.toml {CLASS}/responses.csv -o grades.csv": "",
    f"audit {CLASS}/answers.toml": "1 finding",
    f"publish {BOOK} -o html --format html": "",
    f"publish {BOOK} -o latex --format latex": "",
    f"publish {BOOK} -o markdown --format markdown": "",
}
WRITTEN = "Foxholes.lean", "figure.png", "grades.csv", "html/index.html", "latex/*.tex", "markdown/*.md"


def run(*words: str | Path) -> str:
    """Return what a program prints. Stop if it fails."""
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", check=False)
    due = int("audit" in words)  # the stored answers hold a misprint
    if done.returncode != due or "Warning" in done.stderr:
        sys.exit(f"{shlex.join(map(str, words))} ended with status {done.returncode}.\n{done.stdout}{done.stderr}")
    return done.stdout


def files_in(package: Path) -> set[Path]:
    return {
        path.relative_to(package) for path in package.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    }


def try_everything() -> None:
    package = Path(run(sys.executable, "-c", "import exactgames; print(exactgames.__path__[0])").strip())
    assert package.resolve() != CHECKOUT / "exactgames", "The checkout is in use, and not an installed copy."
    missing = files_in(CHECKOUT / "exactgames") - files_in(package)
    assert not missing, f"These files were not installed: {missing}"
    listed = run(PROGRAM, "--help").split("Commands:\n")[1].splitlines()
    untried = {line.split()[0] for line in listed} - {command.split()[0] for command in PRINTS}
    assert not untried, f"Add these commands to PRINTS: {untried}"

    shutil.copytree(CHECKOUT / "tests/compatibility", "stored")
    Path("latin.csv").write_bytes(",links,über\nMüller,1,-2\nSchäfer,-7,8\n".encode("cp1252"))
    for command, expected in PRINTS.items():
        print("exactgames", command, flush=True)
        printed = " ".join(run(PROGRAM, *shlex.split(command)).split())
        assert expected in printed, printed
    for pattern in WRITTEN:
        assert any(path.stat().st_size for path in Path().glob(pattern)), f"{pattern} was not written."
    if lean := os.environ.get("EXACTGAMES_LEAN"):
        assert run(lean, "Foxholes.lean") == ""


if __name__ == "__main__":
    os.environ.pop("PYTHONPATH", None)
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        try_everything()
        os.chdir(CHECKOUT)
