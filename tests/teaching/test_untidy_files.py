"""Rosters, responses and rulings as people and spreadsheets leave them."""

import pytest

import exactgames as eg
from exactgames.teaching.exercises.roster import read_class

ROSTER = "Name,Student ID\nZoë,1001\nBob,1002\n"
ASSIGNMENT = 'id = "Élève"\nquestion = [{game = "1 -2; -7 8", value = "Game value"}]'
RESPONSES = "Élève,Game value\nann,-1/3\nbob,see my notes\n"


@pytest.fixture
def roster(tmp_path):
    def read(text):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return read_class(tmp_path / "roster.csv").ids

    return read


@pytest.fixture
def scores(tmp_path):
    def grade(responses=RESPONSES, rulings=""):
        for name, text in {"hw.toml": ASSIGNMENT, "in.csv": responses, "hw.rulings.toml": rulings}.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        return dict(eg.grade(tmp_path / "hw.toml", tmp_path / "in.csv", tmp_path / "out.csv").scores)

    return grade


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("title", ["Games A\n\n", "# Exported today\n# By me\n", "Students of mine,\n"])
def test_a_title_above_a_roster_is_skipped_and_named(roster, title, separator):
    with pytest.warns(UserWarning, match="above the roster's header"):
        assert roster((title + ROSTER).replace(",", separator)) == ["1001", "1002"]


def test_a_heading_inside_a_list_is_asked_about(roster):
    with pytest.raises(eg.GameError, match="could be a heading or an id"):
        roster("Games A\nStudent\nann\n")
    assert roster("ID\nann\nstudent\n") == ["ann", "student"]
    assert roster("ann,Tutor\nbob,Student\n") == ["ann", "bob"]


def test_a_code_fence_is_no_student(roster, scores):
    assert roster(f"```csv\n{ROSTER}```\n") == ["1001", "1002"]
    assert scores(f"```\n{RESPONSES}```") == {"ann": 1, "bob": 0}


def test_a_heading_may_have_separate_accents(scores):
    assert scores(RESPONSES.replace("É", "E\u0301")) == {"ann": 1, "bob": 0}


@pytest.mark.parametrize(("row", "says"), [("Total,2", r"row 4 \('Total'\)"), (",points", r"row 4 \(no id\)")])
def test_a_row_that_may_be_no_student_is_named(scores, row, says):
    with pytest.warns(UserWarning, match=says):
        assert scores(RESPONSES + row)["ann"] == 1


def test_a_ruling_finds_its_column_or_says_that_it_is_unused(scores):
    ruling = '[[ruling]]\ncolumn = "{}"\nanswer = "see my notes"\nruling = "exact"'
    assert scores(rulings=ruling.format("game\xa0value"))["bob"] == 1
    assert scores(rulings=ruling.format("Game value").replace("exact", "Ｅxact."))["bob"] == 1
    with pytest.warns(UserWarning, match="were not used.*Did you mean 'Game value'"):
        assert scores(rulings=ruling.format("Game valve"))["bob"] == 0


def test_refusals_name_their_cause(scores):
    with pytest.raises(eg.GameError, match="The sheet is empty"):
        scores("")
    with pytest.raises(eg.GameError, match="without quotes"):
        scores(rulings='format = "1"')
