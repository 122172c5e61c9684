"""The command in a process of its own, whose standard output is not a willing terminal."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import exactgames as eg

COMMAND = [sys.executable, "-m", "exactgames"]
pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX pipes and devices")


def solving(**options):
    return subprocess.run([*COMMAND, "solve", "ace-eight"], stderr=subprocess.PIPE, text=True, **options)


def test_a_pipe_that_nobody_reads_ends_it_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = solving(stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, "")


def test_a_closed_output_is_an_error():
    done = solving(preexec_fn=lambda: os.close(1))
    assert done.returncode == 2
    assert done.stderr.startswith("Error: Cannot write to standard output")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_disk_is_an_error():
    with Path("/dev/full").open("w") as full:
        done = solving(stdout=full)
    assert done.returncode == 2
    assert done.stderr.startswith("Error: Cannot write to standard output")


def test_ctrl_c_while_the_command_loads_shows_no_traceback():
    script = """if True:
        import signal, sys
        from exactgames.__main__ import run

        signal.signal(signal.SIGINT, signal.default_int_handler)  # which is ignored if the tests run in the background
        sys.addaudithook(lambda event, about: event == "import" and about[0] == "click" and signal.raise_signal(2))
        run()
    """
    done = subprocess.run([sys.executable, "-c", script, "list"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "Interrupted.\n")


def test_a_converted_game_keeps_its_labels_in_an_ascii_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    table = ",é,β\n石,1,-2\nB,-7,8".encode()
    written = subprocess.check_output([*COMMAND, "convert", "-", "--to", "csv"], input=table, env=environment)
    game = eg.parse(written.decode())
    assert (game.rows, game.columns) == (("石", "B"), ("é", "β"))
