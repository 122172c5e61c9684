"""A teacher's way from a platform's roster to its gradebook, with the exports as Moodle and Canvas write them."""

import csv
import io
import json
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

import exactgames as eg
from exactgames.cli import main
from exactgames.teaching.exercises.roster import read_class

PARTICIPANTS = """"First name","Last name","ID number","Email address",Groups
Ida,Fable,S001,Ida@example.org,Monday
Ida,Story,,story@example.org,Monday
Zoë,=Tale,S003,zoe@example.org,Friday
"""
GRADEBOOK = """Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (901),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,2.00,(read only)
"Fable, Ida",101,S001,ifable,Games A,1.50,75.00
"Story, Joe",102,,jstory,Games A,EX,
"=Tale, Zoë",103,S003,ztale,Games B,N/A,
"Student, Test",199,,0123456789abcdef0123456789abcdef01234567,Games A,,
"""
EMAILS = ["Ida@example.org", "story@example.org", "zoe@example.org"]
MOODLE = ["Last name", "First name", "Email address", "State", "Started on", "Completed", "Time taken", "Grade/10.00"]
CANVAS = ["name", "id", "sis_id", "section", "section_id", "section_sis_id", "submitted", "attempt"]
ONE_GAME = 'id = "Student"\nquestion = [{game = "1 -2; -7 8", row = "a", column = "b", value = "c"}]'
RIGHT = "5/6, 1/6", "5/9, 4/9", "-1/3"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(name, content):
    if not isinstance(content, str):
        csv.writer(text := io.StringIO()).writerows(content)
        content = text.getvalue()
    Path(name).write_bytes(content.encode())
    return Path(name)


def rows_of(name):
    return list(csv.reader(Path(name).read_text("utf-8-sig").splitlines()))


def attempt(email, *answers, started="5 March 2026  9:00 AM", state="Finished"):
    return ["Last", "First", email, state, started, started if state == "Finished" else "-", "1 min", "0.00", *answers]


def moodle(*attempts):
    return [[*MOODLE, *(f"Response {k + 1}" for k in range(len(attempts[0]) - len(MOODLE)))], *attempts]


def canvas(*attempts):
    """Each attempt is an id, its number and its answers."""
    questions = [cell for k in range(len(attempts[0]) - 2) for cell in (f"{501 + k}: Answer, please.", "1.0")]
    return [[*CANVAS, *questions, "n correct", "n incorrect", "score"]] + [
        [
            "A Name",
            student,
            "",
            "Games A",
            "7",
            "",
            "2026-03-05 09:12:00 UTC",
            number,
            *(cell for answer in answers for cell in (answer, "0.0")),
            "0",
            "1",
            "0.0",
        ]
        for student, number, *answers in attempts
    ]


def cloze(*parts, word="part"):
    return "; ".join(f"{word} {k}: {part}" for k, part in enumerate(parts, 1))


def grade(rows, assignment=ONE_GAME, **options):
    path = written("work.toml", assignment) if isinstance(assignment, str) else assignment
    return eg.grade(path, written("quiz.csv", rows), "graded.csv", **options)


def verdicts(rows, assignment=ONE_GAME, **options):
    """Return the verdicts on the first row."""
    grade(rows, assignment, **options)
    return [cell for heading, cell in zip(*rows_of("graded.csv")[:2], strict=True) if heading.endswith(" verdict")]


def generated(roster, **options):
    """Return the assignment for a roster, and each student's right answers."""
    eg.generate("2x2", roster=written("class.csv", roster), **options).save("hw", "text")
    return Path("hw/assignment.toml"), {student: answers for student, *answers in rows_of("hw/key.csv")[1:]}


@pytest.mark.parametrize(
    ("text", "column", "ids"),
    [
        (PARTICIPANTS, "Email address", EMAILS),
        ("First name,Surname,ID number,Email address\nIda,F,007,\nJo,S,008,j@x.org", "ID number", ["007", "008"]),
        ("Vorname,Nachname,E-Mail-Adresse,Gruppen\nIda,F,i@x.org,A", "E-Mail-Adresse", ["i@x.org"]),
        ("Imię,Nazwisko,Adres\nIda,F,i@x.org", "Adres", ["i@x.org"]),
        (GRADEBOOK, "ID", ["101", "102", "103"]),
        (GRADEBOOK.replace("Student, Test", "Prova, Studente"), "ID", ["101", "102", "103"]),
        ("LastName;FirstName;ID;SIS Login ID;Section;HW\nPoints Possible;;;;;2,00\nF;Ida;101;i;A;1,50", "ID", ["101"]),
        ("Section,ID,Student\n,,Points Possible\nA,101.0,Ida", "ID", ["101"]),
        ("Student,ID,Section\nann,1,A", "Student", ["ann"]),
        ("Name,Email address\nAnn,a@x.org", "Name", ["Ann"]),
        ("First name,Last name,Username,Email address\nIda,F,if,i@x.org", "Username", ["if"]),
        ("Matrikel,Mail\n17,a@x.org", "Matrikel", ["17"]),
    ],
)
def test_the_ids_come_from_a_column_that_identifies_students(text, column, ids):
    roster = read_class(written("class.csv", text))
    assert (roster.identity, roster.ids) == (column, ids)


@pytest.mark.parametrize(
    ("text", "column", "says"),
    [
        ("First name,Last name,Groups\nIda,Fable,A", None, "No column identifies the students.*--id"),
        (PARTICIPANTS, "ID number", "'ID number' is empty for 1 student"),
        (PARTICIPANTS, "First name", "has 'Ida' more than once"),
        (PARTICIPANTS, "Email adress", "Did you mean 'Email address'"),
        (GRADEBOOK, "Current Score", "has no column"),
    ],
)
def test_a_column_that_cannot_give_ids_is_refused(text, column, says):
    with pytest.raises(eg.GameError, match=says):
        read_class(written("class.csv", text), column)


def test_a_file_gives_the_games_of_its_ids():
    made = eg.generate("2x2", roster=str(written("class.csv", GRADEBOOK)), id="sis login id")
    assert made.id_column == "SIS Login ID"
    assert made.exercises == eg.generate("2x2", roster=["ifable", "jstory", "ztale"]).exercises


def test_each_handout_has_its_own_file_and_only_its_own_problems():
    ids = ["a/b", "A.B", "../a b", "con", "李"]
    made = eg.generate("2x2", roster=ids)
    made.save("hw", "text")
    names = ["a-b.txt", "A-B_2.txt", "a-b_3.txt", "student_con.txt", "student.txt"]
    assert {path.name for path in Path("hw/handouts").iterdir()} == set(names)
    for student, name in zip(ids, names, strict=True):
        assert Path("hw/handouts", name).read_text("utf-8") == eg.generate("2x2", roster=[student]).text() + "\n"


def test_a_handout_is_a_document_with_the_name_on_it(compiled):
    eg.generate("2x2", roster=written("class.csv", PARTICIPANTS)).save("hw")
    assert "Ida Story" in (text := Path("hw/handouts/Ida-Story_story-example-org.tex").read_text("utf-8"))
    assert "1 page" in compiled(text)


def test_from_moodle_to_its_gradebook():
    assignment, key = generated(PARTICIPANTS)
    ida, story, _ = key.values()
    rows = moodle(
        attempt("ida@EXAMPLE.org", cloze(ida[0], "", "99")),
        attempt("ida@example.org", cloze(*ida)),
        attempt("story@example.org", cloze(story[0], story[1], "<b>hm</b>")),
        attempt("guest@example.org", cloze(*ida)),
        attempt("zoe@example.org", "-", state="-", started="-"),
    )
    grades = grade(rows, assignment)
    assert grades.scores == ((EMAILS[0], 3), (EMAILS[1], 2))
    assert (grades.missing, grades.unknown, grades.withheld) == ((EMAILS[2],), ("guest@example.org",), (EMAILS[1],))
    assert grades.columns["Q1c"] == "Response 1, part 3" and "best attempt counts" in str(grades)
    assert [row[-1] for row in rows_of("graded.csv")] == ["attempt counts", "no", "yes", "yes", "no", ""]
    assert [row[:2] for row in rows_of("graded.gradebook.csv")] == [
        ["Email address", "hw"],
        *([email, score] for email, score in zip(EMAILS, ["3", "", ""], strict=True)),
    ]
    rulings = Path("hw/assignment.rulings.toml")
    rulings.write_text(rulings.read_text().replace('ruling = ""', 'ruling = "wrong"'))
    before = grade(rows, assignment), Path("graded.csv").read_bytes()
    assert rows_of("graded.gradebook.csv")[2][1] == "2"
    assert (grade(rows_of("graded.csv"), assignment).scores, Path("graded.csv").read_bytes()) == (
        before[0].scores,
        before[1],
    )


def test_from_canvas_to_its_gradebook():
    written("class.csv", GRADEBOOK)
    done = CliRunner().invoke(main, "generate --shape 2x2 --roster class.csv -o hw")
    assert "with the ids in 'ID'" in done.output and "the test student" in done.output
    ida, joe, _ = ([cell.replace(",", "\\,") for cell in row[1:]] for row in rows_of("hw/key.csv")[1:])
    written("quiz.csv", canvas(("101", 2, ",".join([*ida[:2], "99"])), ("102", 1, ",".join(joe)), ("101", 1, ",,")))
    words = "grade hw/assignment.toml quiz.csv -o graded.xlsx --attempts first --gradebook in.csv --title HW --json"
    assert json.loads(CliRunner().invoke(main, words).output)["missing"] == ["103"]
    assert Path("in.csv").read_text("utf-8").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,HW",
        "    Points Possible,,,,,3",
        '"Fable, Ida",101,S001,ifable,Games A,0',
        '"Story, Joe",102,,jstory,Games A,3',
        '"\'=Tale, Zoë",103,S003,ztale,Games B,',
    ]


@pytest.mark.parametrize(
    "rows",
    [
        moodle(attempt("i@x.org", *RIGHT)),
        moodle(attempt("i@x.org", cloze("5/6", "1/6"), cloze("0,5555555555555556", "4/9"), "'-1/3")),
        moodle(attempt("i@x.org", cloze("5/6; 1/6", *RIGHT[1:], word="Teil"))),
        moodle(attempt("i@x.org", cloze("5/6", "1/6", "5/9", "4/9", "-1/3"))),
        moodle(attempt("i@x.org", cloze(*RIGHT[:2]), RIGHT[2])),
        moodle(attempt("i@x.org", "row 2: 1/6; row 1: 5/6", "column 1: 5/9; column 2: 4/9", RIGHT[2])),
        canvas(("101", 1, "5/6,1/6", r"0\,56,0\,44", "-0,33")),
        canvas(("101", 1, r"(\frac56,\,\frac16)", r"5/9\, 4/9", r"-0\,33")),
        canvas(("101", 1, r"5/6\, 1/6,5/9\,4/9,-1/3")),
        canvas(("101", 1, "5/6,1/6,5/9,4/9", "-1/3")),
    ],
)
def test_the_answers_are_found_however_the_quiz_divides_them(rows):
    assert [int(score) for _, score in grade(rows).scores] == [3]


def test_a_translated_report_with_questions_and_right_answers():
    header = ["Nachname", "Vorname", "E-Mail-Adresse", "Status", "Begonnen", "Beendet", "Dauer", "Bewertung/10,00"]
    rows = [
        [*header, "Frage 1", "Antwort 1", "Richtige Antwort 1"],
        attempt("i@x.org", "?", cloze(*RIGHT, word="Teil"), "*", started="5. März 2026 13:00"),
        attempt("i@x.org", "?", "-", "*", started="5. März 2026 09:00"),
        attempt("i@x.org", "?", "-", "*", started="6. März 2026 09:00", state="In Bearbeitung"),
    ]
    assert grade(rows, attempts="last").scores == (("i@x.org", 3),)
    rows[2][4] = "1. Mai 2026 09:00"
    with pytest.raises(eg.GameError, match="cannot be put in order"):
        grade(rows, attempts="last")


def test_blanks_and_broken_cells():
    assert verdicts(moodle(attempt("i@x.org", "-", cloze("", ""), "'-"))) == ["blank"] * 3
    assert verdicts(moodle(attempt("i@x.org", cloze("", "5/6"), cloze("5/9", ""), "1"))) == ["review"] * 2 + ["wrong"]
    whole = r"5/6\,1/6,5/9\,4/9,-1/3"
    assert verdicts(canvas(("1", 1, r"5/6\,1/6,-1/3"), ("2", 1, whole), ("3", 1, whole))) == ["review"] * 3
    assert verdicts([["Student", "a", "b", "c"], ["ann", "-", *RIGHT[1:]]])[0] == "review"


def test_an_assignment_names_a_question_or_a_part():
    named = 'id = "{}"\nquestion = [{{game = "1 -2; -7 8", row = "{}", value = "{}"}}]'.format
    rows = moodle(attempt("i@x.org", cloze("yes", "-1/3"), cloze("5/6", "1/6")))
    assert verdicts(rows, named("Email address", "Response 2", "Response 1 part 2")) == ["exact"] * 2
    assert verdicts(canvas(("101", 1, "yes,-1/3", r"0\,83,0\,17")), named("id", "502", "501 part 2")) == [
        "rounded",
        "exact",
    ]
    assert rows_of("graded.gradebook.csv")[::2] == [
        ["Student", "ID", "Section", "work"],
        ["A Name", "101", "Games A", "2"],
    ]
    with pytest.raises(eg.GameError, match="no column 'Response 3'"):
        grade(rows, named("Email address", "Response 3", "Response 4"))


def test_a_ruling_on_a_whole_cell_still_holds():
    written("work.rulings.toml", f'ruling = [{{column = "Response 1", answer = "{cloze(5, 1)}", ruling = "exact"}}]')
    assignment = 'id = "Email address"\nquestion = [{game = "1 -2; -7 8", row = "Response 1"}]'
    grades = grade(moodle(attempt("i@x.org", cloze(5, 1)), attempt("i@x.org", "-")), assignment)
    assert grades.scores == (("i@x.org", 1), ("i@x.org", 0))
    assert [row[:2] for row in rows_of("graded.gradebook.csv")[1:]] == [["i@x.org", "1"]]


def test_a_match_that_is_not_certain_is_refused():
    with pytest.raises(eg.GameError, match=r"3 answers, and the quiz has 4 questions.*do not match.*--columns"):
        grade(rows := moodle(attempt("i@x.org", "I agree", *RIGHT[::-1])))
    assert verdicts(rows, columns=[4, 3, "Response 2"]) == ["exact"] * 3
    two = 'id = "S"\nquestion = [{game = "morra", row = "a", column = "b"}, {game = "morra", row = "c", column = "d"}]'
    with pytest.raises(eg.GameError, match="more than one way"):
        grade(moodle(attempt("i@x.org", "-", cloze(1, 2), "-"), attempt("j@x.org", "-", "1", "-")), two)


def test_the_entries_of_one_strategy_are_not_taken_for_two_answers():
    with pytest.raises(eg.GameError, match="do not match"):
        grade(canvas(("101", 1, "5/6,1/6", "0.56,0.44")))


def test_an_export_without_answers_is_named_as_such():
    with pytest.raises(eg.GameError, match="Download Canvas's Student Analysis"):
        grade(GRADEBOOK, generated(GRADEBOOK)[0])


def test_a_quiz_in_another_order_is_noticed():
    with pytest.warns(UserWarning, match="Nobody has a, b right"):
        grade(moodle(*(attempt(f"{k}@x.org", RIGHT[1], RIGHT[0], RIGHT[2]) for k in range(5))))


def test_no_advice_on_a_course_repeats_an_option_that_was_given():
    rows = moodle(*(attempt(f"{k}@x.org", *RIGHT) for k in range(5)))
    with pytest.warns(UserWarning, match="another order, correct the order that you gave"):
        grade(rows, columns=[2, 1, 3])
    with pytest.raises(eg.GameError, match=r"and --columns names 2 questions .* Change that list, or "):
        grade(rows, columns=[1, 2])
    with pytest.raises(eg.GameError, match=r"Give each student one id, or choose another column\.$"):
        read_class(written("class.csv", PARTICIPANTS), "First name")


@pytest.mark.parametrize(("policy", "score"), [("best", 3), ("last", 1), ("first", 2), (None, 3)])
def test_which_attempt_counts(policy, score):
    answers = {n: [*RIGHT[:n], *"-" * (3 - n)] for n in range(4)}
    rows = moodle(
        attempt("i@x.org", *answers[3], started="31 March 2026  1:00 PM"),
        attempt("i@x.org", *answers[1], started="1 April 2026  12:05 AM"),
        attempt("I@x.org", *answers[2], started="31 March 2026  11:00 AM"),
        attempt("i@x.org", *answers[0], started="2 April 2026  9:00 AM", state="In progress"),
        attempt("j@x.org", *answers[3], state="Never submitted"),
    )
    grades = grade(rows, attempts=policy)
    assert ([each.score for each in grades.scores], grades.unfinished) == ([score], ("j@x.org",))
    rows = canvas(*(("101", number, *RIGHT[:n], *[""] * (3 - n)) for number, n in [(2, 3), (10, 1), (1, 2)]))
    assert grade(rows, attempts=policy).scores == (("101", score),)


def test_a_score_is_withheld_only_if_a_ruling_can_raise_it():
    doubtful = attempt("i@x.org", "hm", *RIGHT[1:])
    assert grade(moodle(doubtful, attempt("i@x.org", *RIGHT))).withheld == ()
    assert grade(moodle(doubtful, attempt("i@x.org", "-", *RIGHT[1:]))).withheld == ("i@x.org",)


def test_students_are_found_by_whichever_identifier_the_quiz_has():
    assignment, key = generated(PARTICIPANTS)
    rows = moodle(attempt("S003", *key[EMAILS[2]]))
    rows[0][2] = "ID number"
    assert grade(rows, assignment).scores == ((EMAILS[2], 3),)
    with pytest.raises(eg.GameError, match="Row 2: Its identifiers belong to different students"):
        grade([["Email address", *rows[0]], [EMAILS[0], *rows[1]]], assignment)


def test_a_plain_list_of_ids_is_found_in_an_export():
    assignment, key = generated("S001\nS002\n")
    rows = canvas(("101", 1, *key["S002"]))
    with pytest.raises(eg.GameError, match="No column holds the ids"):
        grade(rows, assignment)
    rows[1][2] = "S002"
    assert grade(rows, assignment).scores == (("S002", 3),)


def test_a_wrong_answer_is_shown_and_overruled():
    rows = moodle(*(attempt(f"{k}@x.org", *RIGHT[:2], value) for k, value in enumerate(["0.5", "v = 1/3", "v =  1/3"])))
    assert grade(rows).wrong[0] == ("c", "v = 1/3", "1/3", 2, "")
    rulings = Path("work.rulings.toml")
    assert not rulings.exists()
    assert "c: 'v = 1/3', read as 1/3, from 2 students" in str(grade(rows, wrong=True))
    assert "from 2 students. Read as 1/3." in rulings.read_text()
    rulings.write_text(rulings.read_text().replace('ruling = ""', 'ruling = "exact"', 1))
    assert [each.score for each in grade(rows, wrong=True).scores] == [2, 3, 3]
    assert len(tomllib.loads(rulings.read_text())["ruling"]) == 2


@pytest.mark.parametrize(("name", "says"), [("quiz.csv", "would be lost"), ("graded.csv", "graded sheet too")])
def test_the_gradebook_overwrites_no_other_file(name, says):
    with pytest.raises(eg.GameError, match=says):
        grade(moodle(attempt("i@x.org", *RIGHT)), gradebook=name)
