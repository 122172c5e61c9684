import os
import shutil
import subprocess

import pytest
from hypothesis import HealthCheck, settings

# Seeded, so that every run tries the same games. EXAMPLES=5000 makes a long run.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", "60")),
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before the markers select the tests
def pytest_collection_modifyitems(items):
    for item in items:
        if {"compiled", "pdflatex"} & set(getattr(item, "fixturenames", ())):
            item.add_marker("tex")


@pytest.fixture
def compiled(tmp_path):
    """Compiles a LaTeX document, and gives the log."""
    if not shutil.which("pdflatex") or subprocess.run(["kpsewhich", "tikz.sty"], capture_output=True).returncode:
        pytest.skip("pdflatex or TikZ is not installed")

    def run(source):
        (tmp_path / "page.tex").write_text(source, encoding="utf-8")
        done = subprocess.run(["pdflatex", "-halt-on-error", "page.tex"], cwd=tmp_path, capture_output=True, input=b"")
        assert done.returncode == 0, done.stdout[-800:]
        return done.stdout.decode(errors="replace")

    return run
