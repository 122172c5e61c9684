"""Runs the `console` examples of the manual, and its notebook. Its Python examples are doctests."""

import doctest
import re
import shlex
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbclient import NotebookClient

from exactgames.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if "```console" in page.read_text("utf-8")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_print_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.MULTILINE):
        program, *arguments = shlex.split(command)
        if program == "cat" and not Path(arguments[0]).exists():  # the page is showing the reader a file to write
            Path(arguments[0]).write_text(shown, "utf-8")
            continue
        printed = (
            Path(arguments[0]).read_text("utf-8") if program == "cat" else CliRunner().invoke(main, arguments).output
        )
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), f"$ {command}\n{printed}"


@pytest.mark.slow
def test_the_notebook_runs_and_typesets_its_results():
    notebook = NotebookClient(nbformat.read(ROOT / "docs/tour.ipynb", as_version=4), timeout=120).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())]
    assert "-1/3" in shown[0]["text/plain"]
    assert all(data.keys() - {"text/plain"} for data in shown)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)$", prose(target), flags=re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
