"""No damaged input crashes a reader or makes it hang. EXACTGAMES_LONG=1 tries a hundred times as many."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fuzzing.readers import READERS


@pytest.mark.skipif(sys.platform != "linux", reason="the caps on time and memory are those of Linux")
def test_each_reader_answers_or_refuses():
    short = [] if os.environ.get("EXACTGAMES_LONG") else ["--share", "0.01", *READERS]
    done = subprocess.run(
        [sys.executable, "-m", "tests.fuzzing", *short], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    counts = {name: int(read) for name, read in re.findall(r"^(.*): \d+ inputs, (\d+) read", done.stdout, re.MULTILINE)}
    assert counts.keys() >= READERS.keys()
    assert sum(map(bool, counts.values())) > len(counts) * 3 / 4  # or the samples would be too damaged to get far
