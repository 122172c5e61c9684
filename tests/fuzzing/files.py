"""Reads damaged files of a class or a book. Each function works in the current folder, which is a scratch one."""

import io
import shutil
import zipfile
from functools import cache, partial
from pathlib import Path

import exactgames as eg
from exactgames.formats.writer import written
from tests.compatibility.surface import STORED

CLASSES = [("", "responses.csv"), ("equilibria", "responses.csv"), ("moodle", "quiz.csv"), ("canvas", "quiz.csv")]
BOOK = """title = "A *small* book"
author = "Nobody"
text = "A preface, with `x^2/2 <= sqrt(t)`.\\n\\n- one\\n- **two**"
[[question]]
name = "Ace, eight"
game = "ace-eight"
text = "Ann shows a card, and wins `1/3`."
ask = "What is it worth?"
parts = ["row"]
against = "1/2, 1/2"
figure = false
hint = "Draw the lines."
[[question]]
name = "rounds"
game = "1 0; 0 t t=2"
method = "fictitious"
steps = 3
dice = true
figure = false
"""


def saved(path, text):
    Path(path).write_bytes(text.encode(errors="surrogatepass"))
    return Path(path)


def stored(name):
    return (STORED / "classroom" / name).read_text("utf-8")


def graded(folder, sheet, name, text):
    """Grade a stored class, with `text` in the place of its file `name`."""
    place = Path("classroom")
    shutil.rmtree(place, ignore_errors=True)
    shutil.copytree(STORED / "classroom" / folder, place, ignore=lambda _, names: [n for n in names if "." not in n])
    saved(place / name, text)
    return eg.grade(place / "assignment.toml", place / sheet, place / "graded.csv")


def of_classes(name=None):
    """Return each class's file of this name as a sample, or without a name its sheet of responses."""
    files = [(folder, sheet, name or sheet) for folder, sheet in CLASSES]
    return [
        (partial(graded, folder, sheet, each), stored(Path(folder, each)))
        for folder, sheet, each in files
        if (STORED / "classroom" / folder / each).exists()
    ]


def audits():
    return [
        (lambda text: eg.audit(saved("answers.toml", text)), stored(name))
        for name in ("answers.toml", "equilibria/answers.toml")
    ]


def rosters():
    def read(text):
        shutil.rmtree("handouts", ignore_errors=True)
        return eg.generate("2x2", roster=saved("roster.csv", text)).save("handouts", "text")

    return [(read, text) for text in (stored("moodle/roster.csv"), stored("canvas/roster.csv"), "ID\n101\n102\n")]


def books():
    def read(form, text):
        shutil.rmtree("book", ignore_errors=True)
        return eg.publish(saved("book.toml", text), "book", form)

    return [(partial(read, form), BOOK) for form in ("latex", "markdown")]


@cache
def workbook_parts():
    with zipfile.ZipFile(io.BytesIO(written(eg.parse("L R; T 1 1/3; B -2.5 0"), "xlsx"))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def workbooks():
    def read(part, text):
        with zipfile.ZipFile("game.xlsx", "w") as archive:
            for name, content in (workbook_parts() | {part: text}).items():
                archive.writestr(name, content.encode(errors="surrogatepass"))
        return eg.read("game.xlsx")

    return [
        (partial(read, name), text)
        for name, text in workbook_parts().items()
        if "theme" not in name and "docProps" not in name  # which no reader needs, and which hold the date
    ]
