"""What users rely on: a line of surface.txt may only gain optional arguments, and a stored file is never rewritten."""

import csv
import json
import re
import shutil
from fractions import Fraction

import pytest

import exactgames as eg
from exactgames.cli import main
from tests.checker.kinds import KINDS, VARIANTS
from tests.compatibility.surface import PINNED, STORED, surface


@pytest.mark.slow
def test_the_public_surface_is_the_pinned_one():
    assert surface() == PINNED.read_text("utf-8").splitlines()


@pytest.mark.parametrize("name", main.commands)
def test_each_help_has_an_example(name):
    assert f"exactgames {name}" in main.commands[name].help


@pytest.mark.parametrize("path", sorted(STORED.glob("certificates/*.json")), ids=lambda path: path.stem)
def test_a_stored_certificate_verifies(path):
    verified, stated = eg.verify(path.read_bytes()), json.loads(path.read_bytes())
    assert verified.kind == stated["kind"]
    assert any("value" in claim or "equilibria" in claim for claim in verified.claims)
    if re.fullmatch(r"[-\d/]+", str(stated.get("value"))):
        assert verified.value == Fraction(stated["value"])


def test_each_kind_of_certificate_is_stored():
    assert {"-".join(kind.replace("'s", "").split()) for kind in KINDS | VARIANTS} <= {
        path.stem for path in STORED.glob("certificates/*")
    }


@pytest.mark.parametrize("path", sorted(STORED.glob("games/*.game")), ids=lambda path: path.stem)
def test_a_stored_game_is_still_the_game_of_its_certificate(path):
    certificate = json.loads(path.with_suffix(".json").read_bytes())
    assert eg.verify(certificate, eg.read(path)).kind == certificate["kind"]


def test_a_stored_assignment_and_its_rulings_give_the_same_grades(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "stored") / "classroom"
    grades = eg.grade(folder / "assignment.toml", folder / "responses.csv", tmp_path / "graded.csv")
    assert grades.scores == (("ann", 9), ("bob", Fraction(5, 2)))
    assert grades.review == (("Q1c", "see my notes", 1),)


def test_a_stored_assignment_on_equilibria_gives_the_same_scores(tmp_path):
    folder = shutil.copytree(STORED / "classroom/equilibria", tmp_path / "stored")
    grades = eg.grade(folder / "assignment.toml", folder / "responses.csv", tmp_path / "graded.csv")
    # Ann and Bob have the same row with different columns. So have Cy and Di, and only Cy's has a ruling.
    assert grades.scores == (("ann", 7), ("bob", 0), ("cy", 5), ("di", 0))
    assert grades.review == (("Q1 row", "the obvious one", 1), ("Q1 column", "R", 1))
    audit = eg.audit(folder / "answers.toml")
    assert (audit.checked, [(x.name, x.judgement.verdict) for x in audit.findings]) == (5, [("short", "incomplete")])


@pytest.mark.parametrize(
    ("platform", "scores"),
    [("moodle", (("ida@example.org", 3), ("joe@example.org", 2))), ("canvas", (("101", 2), ("102", 3)))],
)
def test_a_stored_course_gives_the_same_games_and_gradebook(tmp_path, platform, scores):
    folder = shutil.copytree(STORED / "classroom" / platform, tmp_path / platform)
    assert eg.grade(folder / "assignment.toml", folder / "quiz.csv", tmp_path / "graded.csv").scores == scores
    stored, new = (
        [row[: 2 if platform == "moodle" else None] for row in csv.reader(path.read_text("utf-8").splitlines())]
        for path in (folder / "graded.gradebook.csv", tmp_path / "graded.gradebook.csv")
    )
    assert new == stored  # but for the wording of Moodle's feedback
    eg.generate("2x2", seed=2 if platform == "moodle" else 3, roster=folder / "roster.csv").save(tmp_path, "text")
    assert (tmp_path / "assignment.toml").read_text("utf-8") == (folder / "assignment.toml").read_text("utf-8")


def test_a_stored_audit_finds_the_same():
    audit = eg.audit(STORED / "classroom/answers.toml")
    assert (audit.checked, [finding.name for finding in audit.findings]) == (3, ["misprinted"])


def test_a_stored_book_is_published_whole(tmp_path):
    done = eg.publish(STORED / "books/book.toml", tmp_path, "latex")
    assert (len(done.questions), dict(done.faults)) == (6, {})
