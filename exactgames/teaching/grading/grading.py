"""Grades a class: reads a sheet of responses, and writes it again with verdicts, feedback and scores."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from exactgames.errors import GameError, located, quoted
from exactgames.formats.files.saving import require_writable, write_files
from exactgames.teaching.grading.assignment import Assignment, read_assignment
from exactgames.teaching.grading.attempts import POLICIES
from exactgames.teaching.grading.columns import sources_of
from exactgames.teaching.grading.exports import LANDMARK, export_in
from exactgames.teaching.grading.gradebook import feedback_text, gradebook_bytes, score_text
from exactgames.teaching.grading.grader import Grader
from exactgames.teaching.grading.grades import EXPORTS, Grades
from exactgames.teaching.grading.marking import Attempt, Layout, marked_attempts, standings_of
from exactgames.teaching.grading.rulings import for_columns, read_rulings, with_cases
from exactgames.teaching.grading.sheets import Sheet, read_sheet, sheet_bytes
from exactgames.teaching.grading.students import register_of
from exactgames.teaching.grading.summary import MARKED_DOWN, summary_of, tallies_of, warn_of_doubts
from exactgames.validation import as_path, as_texts, require_choice

COUNTS = "attempt counts"

StrPath = str | PathLike[str]


def added_headings(assignment: Assignment) -> list[str]:
    """Return the headings of the verdicts and the feedback."""
    return [f"{answer.column} {word}" for answer in assignment.answers for word in ("verdict", "feedback")]


def read_layout(path: Path, name: str | None, assignment: Assignment, columns: Sequence[str] | None) -> Layout:
    """Read a sheet of responses, without the columns of any earlier grading, and find its students and answers."""
    sheet = read_sheet(path, [assignment.identity, *(answer.column for answer in assignment.answers)], name, LANDMARK)
    width, added = max(map(len, sheet.rows)), added_headings(assignment)
    sheet = sheet._replace(rows=[row + [""] * (width - len(row)) for row in sheet.rows])
    end = width - 1 - (sheet.headings[-1] == COUNTS)
    if sheet.headings[end - len(added) : end] == added:
        sheet = sheet._replace(rows=[row[: end - len(added)] for row in sheet.rows])
    if not (export := export_in(sheet)).platform:
        platform = assignment.roster.platform if assignment.roster else ""
        if platform and all(sheet.place_of(answer.column) is None for answer in assignment.answers):
            raise GameError(
                f"The sheet holds no answers. Download {EXPORTS[platform]} from the quiz, "
                f"or use the assignment's headings, such as {quoted(assignment.answers[0].column)}."
            )
        if sheet.place_of(assignment.identity) is None:
            raise sheet.lacks(assignment.identity)
    sources, is_by_order = sources_of(assignment.answers, sheet, export, columns)
    register = register_of(sheet, export, assignment.identity, assignment.roster)
    return Layout(sheet, export, register, sources, is_by_order, columns is not None)


def graded_sheet(
    sheet: Sheet, assignment: Assignment, attempts: Sequence[Attempt], counting: Collection[Attempt] | None
) -> Sheet:
    """Return the sheet with verdicts, feedback and scores. If only the `counting` attempts count, a column says so."""
    added = [*added_headings(assignment), "score (exactgames)" if "score" in sheet.headings else "score"]
    added += [COUNTS] * (counting is not None)
    more = {sheet.header + 1: added}
    for attempt in attempts:
        more[attempt.number] = [
            *(cell for found in attempt.judgements for cell in (found.verdict, feedback_text(found))),
            score_text(attempt.score),
            *([] if counting is None else ["yes" if attempt in counting else "no"]),
        ]
    return sheet._replace(
        rows=[row + more.get(k, [""] * len(added) * (k > sheet.header)) for k, row in enumerate(sheet.rows, 1)]
    )


def gradebook_path(given: Path | None, platform: str, output: Path, sources: Sequence[Path]) -> Path | None:
    """Return where the gradebook's file goes, or None if no platform is known. Refuse a path that is taken."""
    if not platform:
        if given:
            raise GameError("Neither the responses nor the roster came from Moodle or Canvas. Leave out --gradebook.")
        return None
    path = given or output.with_name(f"{output.stem}.gradebook.csv")
    if path.suffix.lower() != ".csv":
        raise GameError("A gradebook imports CSV. End the file's name in .csv.")
    if path.resolve() == output.resolve():
        raise GameError(f"{quoted(str(path), 200)} is the graded sheet too. Name another file for the gradebook.")
    for source in sources:
        require_writable(path, str(source))
    return path


def grade(
    assignment: StrPath,
    responses: StrPath,
    output: StrPath,
    *,
    rulings: StrPath | None = None,
    sheet: str | None = None,
    verify: bool = True,
    columns: Iterable[object] | None = None,
    attempts: str | None = None,
    gradebook: StrPath | None = None,
    title: str | None = None,
    wrong: bool = False,
) -> Grades:
    r"""Grade a CSV or xlsx file of `responses` to an `assignment`, which is a TOML file, and return a summary.

    The responses are written to `output` with verdicts, feedback and scores. Answers that need review are added to the
    file `rulings`, which for homework.toml is by default homework.rulings.toml beside it. With `wrong`, so are those
    that were marked wrong. Rule on them there, and grade again. `sheet` names the sheet of a workbook to read.

    The responses may be Moodle's Responses report or Canvas's Student Analysis. Unless the assignment names their
    columns, the quiz's questions are taken in order, or in the order of their numbers in `columns`. `attempts` is
    "best", "last" or "first", and says which of a student's attempts counts. For a quiz the default is "best". The
    scores also go to the file `gradebook`, which for graded.csv is by default graded.gradebook.csv, under the heading
    `title`.

    Each game's solution first passes the independent checker. With `verify=False` that is skipped, and the feedback
    says so.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     homework, responses = Path(folder, "homework.toml"), Path(folder, "responses.csv")
    ...     _ = homework.write_text('id = "Name"\nquestion = [{game = "1 -2; -7 8", value = "Q1"}]')
    ...     _ = responses.write_text("Name,Q1\nAnn,-1/3\nBob,1/3\n")
    ...     grades = grade(homework, responses, Path(folder, "graded.csv"))
    >>> [(student, int(score)) for student, score in grades.scores]
    [('Ann', 1), ('Bob', 0)]
    """
    assignment, responses = as_path("assignment", assignment), as_path("responses", responses)
    output, gradebook = as_path("output", output), as_path("gradebook", gradebook) if gradebook else None
    rulings = as_path("rulings", rulings) if rulings else assignment.parent / f"{assignment.stem}.rulings.toml"
    require_choice("attempts", policy := "best" if attempts is None else attempts, POLICIES)
    if output.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise GameError("The graded sheet is CSV or xlsx. End its name in .csv or .xlsx.")
    for source in responses, assignment, rulings:
        require_writable(output, str(source))
    questions, known = read_assignment(assignment, verify), read_rulings(rulings)
    known = for_columns(known, [answer.column for answer in questions.answers])
    with located(str(responses)):
        layout = read_layout(responses, sheet, questions, None if columns is None else as_texts("columns", columns))
    platform = layout.export.platform or (questions.roster.platform if questions.roster else "")
    gradebook = gradebook_path(gradebook, platform, output, [responses, assignment, rulings])
    if rulings.resolve() in (output.resolve(), gradebook and gradebook.resolve()):
        raise GameError(f"{quoted(str(rulings), 200)} would hold the grades too. Name another file for the rulings.")
    with located(str(responses)):
        marked = marked_attempts(layout, questions, Grader(questions, known))
        standings = standings_of(marked, layout, policy)

    # Where the assignment names the columns, every row has its score unless a choice of attempts was asked for.
    is_one_each = layout.is_by_order or attempts is not None
    counting = [each.counts for each in standings] if is_one_each else marked
    groups = [each.rivals for each in standings] if is_one_each else [[each] for each in marked]
    tallies = tallies_of(groups, ("review", *MARKED_DOWN))
    grades = replace(
        summary_of(marked, counting, tallies, questions, layout, rulings),
        attempts=policy if is_one_each or gradebook else None,
        gradebook=gradebook,
        withheld=tuple(each.counts.student for each in standings if gradebook and not each.is_settled),
        _rows=len(marked) if is_one_each else None,
        _most=questions.most,
        _lists_wrong=wrong,
    )
    warn_of_doubts(marked, layout, grades)

    table = graded_sheet(layout.sheet, questions, marked, set(counting) if is_one_each else None)
    table = table._replace(separator="\t") if output.suffix.lower() == ".tsv" else table
    files = {output: sheet_bytes(table, output.suffix)}
    if gradebook:
        files[gradebook] = gradebook_bytes(platform, str(title or questions.title), questions, layout, standings)
    listed = {case: each for case, each in tallies.items() if wrong or each.found.verdict == "review"}
    if new := {case: each.remark for case, each in listed.items() if case not in known}:
        files[rulings] = with_cases(rulings, new)
    write_files(files)
    return grades
