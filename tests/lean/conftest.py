import os
import re
import shutil
import subprocess

import pytest

STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}


@pytest.fixture
def lean(tmp_path):
    """Runs Lean on a text. If EXACTGAMES_LEAN names the program, as in CI, a missing one fails and is not skipped."""
    program = os.environ.get("EXACTGAMES_LEAN") or shutil.which("lean") or pytest.skip("Lean is not installed")

    def run(text):
        (tmp_path / "Game.lean").write_text(text, "utf-8")
        return subprocess.run([program, "Game.lean"], cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run


@pytest.fixture
def proved(lean):
    """Asserts that Lean accepts a text without a warning, and that its theorems rest on the standard axioms alone."""

    def run(text):
        names = re.findall(r"^theorem (\w+)", text[text.rindex("\n/-! ## 4.") :], re.MULTILINE)
        done = lean(text + "".join(f"#print axioms {name}\n" for name in names))
        assert (done.returncode, done.stderr) == (0, ""), done.stdout[:2000]
        reports = re.findall(r"'(\w+)' (?:depends on axioms: \[(.*)\]|does not depend on any axioms)\n", done.stdout)
        assert [name for name, _ in reports] == names
        assert len(done.stdout.splitlines()) == len(names), done.stdout[:2000]
        assert {axiom for _, axioms in reports for axiom in re.findall(r"[\w.]+", axioms)} <= STANDARD_AXIOMS
        return names

    return run
