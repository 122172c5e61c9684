"""A command that is stopped, or cannot write, leaves its files either all as they were or all new."""

import os
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from exactgames.formats.files.saving import write_files

posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")
COMMANDS = [
    "solve game.txt --certificate proof.json --plot figure.tex",
    "solve game.txt --all --lean Game.lean",
    "equilibria game.txt --certificate proof.json",
    "explain game.txt --plot figure.tex",
    "draw game.txt -o figure.tex",
    "convert game.txt -o game.nfg",
    "generate --shape 2x2 --roster class.txt -o new/homework",
    "grade homework.toml responses.csv -o graded.csv",
    "publish book.toml -o book --format latex",
]


def write_inputs(version):
    Path("game.txt").write_text(f"{version} -2; -7 8")
    Path("class.txt").write_text("Ann\nBob\n")
    Path("homework.toml").write_text('id = "Name"\nquestion = [{game = "game.txt", value = "Q1"}]')
    Path("responses.csv").write_text(f"Name,Q1\nAnn,-1/3\nBob,no idea {version}\n")
    Path("book.toml").write_text(f'question = [{{name = "number {version}", game = "game.txt", solution = false}}]')


def contents():
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture
def ctrl_c():
    """Gives Ctrl-C its usual meaning, which it lacks if the tests run in the background."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, earlier)


def no_space():
    raise OSError(28, "No space left on device")


def before_call(patch, name, number, trouble):
    """Cause the trouble before a function of `os` is called for the time with this number."""
    calls, function = count(1), getattr(os, name)
    patch.setattr(os, name, lambda *arguments: (next(calls) == number and trouble(), function(*arguments))[1])


@pytest.mark.parametrize("command", COMMANDS)
def test_trouble_in_writing_any_file_changes_none(run, ctrl_c, command):
    write_inputs(1)
    if not command.startswith("generate"):  # which replaces nothing
        assert run(*command.split()).exit_code == 0
    write_inputs(2)
    old = contents()
    for number in count(1):
        trouble, status = (ctrl_c, 130) if number % 2 else (no_space, 2)
        with pytest.MonkeyPatch.context() as patch:
            before_call(patch, "fsync", number, trouble)
            done = run(*command.split())
        if done.exit_code == 0:
            break
        assert (done.exit_code, contents()) == (status, old)
    assert number - 1 == sum(content not in (False, old.get(name)) for name, content in contents().items()) > 0


def test_ctrl_c_waits_until_the_last_file_is_in_place(run, ctrl_c, monkeypatch):
    write_inputs(1)
    before_call(monkeypatch, "replace", 1, ctrl_c)
    assert run(*COMMANDS[0].split()).exit_code == 130
    assert "tikzpicture" in Path("figure.tex").read_text()
    assert run("verify", "proof.json", "game.txt").exit_code == 0


def test_a_signal_that_the_program_handles_does_not_stop_the_write(tmp_path, monkeypatch):
    seen = []
    earlier = signal.signal(signal.SIGTERM, lambda number, _: seen.append(number))
    before_call(monkeypatch, "fsync", 1, lambda: signal.raise_signal(signal.SIGTERM))
    try:
        write_files({tmp_path / "a": b"new"})
    finally:
        signal.signal(signal.SIGTERM, earlier)
    assert (seen, (tmp_path / "a").read_bytes()) == ([signal.SIGTERM], b"new")


def in_a_process(preparation, command):
    script = f"import os, resource, signal\nfrom exactgames.__main__ import run\n{preparation}\nrun()"
    return subprocess.run([sys.executable, "-B", "-c", script, *command.split()], capture_output=True, text=True)


@posix
@pytest.mark.parametrize(("name", "drafts"), [("SIGTERM", 0), ("SIGKILL", 1)])
def test_a_process_that_is_ended_in_mid_write_leaves_the_old_file(run, name, drafts):
    Path("proof.json").write_text("old")
    done = in_a_process(
        f"os.fsync = lambda _: signal.raise_signal(signal.{name})", "solve morra --certificate proof.json"
    )
    assert (done.returncode, done.stderr) == (-getattr(signal, name), "")
    assert Path("proof.json").read_text() == "old"
    assert len(list(Path().glob(".*.part"))) == drafts


@posix
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_limit_on_the_size_of_files_gives_one_line_and_leaves_the_old_file(run, ending):
    Path(f"game.{ending}").write_text("old")
    done = in_a_process("resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))", f"convert blotto -o game.{ending}")
    assert done.returncode == 2 and "File too large" in done.stderr and done.stderr.count("\n") == 1
    assert contents() == {f"game.{ending}": b"old"}


@pytest.mark.parametrize("rulings", ["absent/rulings.toml", "graded.csv"])
def test_no_sheet_is_written_if_its_rulings_cannot_be(run, rulings):
    write_inputs(1)
    old = contents()
    done = run(*f"grade homework.toml responses.csv -o graded.csv --rulings {rulings}".split())
    assert (done.exit_code, contents()) == (2, old)
