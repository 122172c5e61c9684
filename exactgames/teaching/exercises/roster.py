"""Reads the students from a list or a sheet, such as Moodle's participants or Canvas's gradebook."""

import re
from collections import Counter
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from exactgames.errors import GameError, counted, located, quoted, suggestion, warn
from exactgames.teaching.grading.classlist import CANVAS, EMAIL, MOODLE, NAMES, ClassList, key_of, meaning_of
from exactgames.teaching.grading.sheets import HEADER_ROWS, Sheet, loose, read_sheet
from exactgames.teaching.grading.students import IDENTIFIERS
from exactgames.validation import as_path, as_texts

HEADING = re.compile(r"(?:student|user|sis|sis user)?[ _]?(?:id|number)|students?|username|email", re.IGNORECASE)
LEADING = (
    "student",
    "lastname",
    "firstname",
    "id",
    "sis user id",
    "sis login id",
    "integration id",
    "root account",
    "section",
)
TEST_LOGIN = re.compile("[0-9a-f]{40}")  # Canvas makes this up for its test student, whose name it translates


def is_header_row(cells: Sequence[str]) -> bool:
    """Tell whether a row has a heading that rosters are known to have."""
    is_known = any(HEADING.fullmatch(cell) or meaning_of(cell) not in ("", "name") for cell in cells)
    return is_known or "".join(cells[:1]).lower() == "name"


def without_title(rows: list[list[str]]) -> list[list[str]]:
    """Return the rows from the header on, and warn if that skips any. A title has fewer cells than the header.

    In a single column a title cannot be told from an id, so anything above a heading is refused.
    """
    cells = [[cell.strip() for cell in row if cell.strip()] for row in rows[:HEADER_ROWS]]
    is_header = list(map(is_header_row, cells))
    if not (start := is_header.index(True) if any(is_header) else 0):
        return rows
    if max(map(len, cells[:start])) < len(cells[start]):
        warn(f"Skipped {counted(start, 'row')} above the roster's header, starting with {quoted(cells[0][0])}.")
        return rows[start:]
    if len(cells[start]) == 1:
        raise GameError(
            f"{quoted(cells[start][0])} could be a heading or an id. "
            "Delete the rows above it, or put the heading ID in the first row."
        )
    return rows


def canvas_places(sheet: Sheet) -> list[int]:
    """Return the places of the leading columns, in Canvas's order, if this is its gradebook. Otherwise return none."""
    names = list(map(loose, sheet.headings))
    if "id" not in names or not {"student", "lastname"} & {*names}:
        return []
    has_points = any(loose(cell) == "points possible" for row in sheet.rows[1:4] for cell in row)
    return [names.index(name) for name in LEADING if name in names] if has_points or "sis login id" in names else []


def canvas_students(sheet: Sheet) -> tuple[list[list[str]], list[str]]:
    """Return the rows of Canvas's gradebook that are students, and a description of each other row."""
    students, skipped, place = list[list[str]](), list[str](), list(map(loose, sheet.headings)).index("id")
    for row in sheet.rows[1:]:
        cells = dict(zip(map(meaning_of, sheet.headings), row, strict=True))
        is_called_test = sorted(re.findall(r"\w+", loose(" ".join(row[:place])))) == ["student", "test"]
        has_test_login = row is sheet.rows[-1] and TEST_LOGIN.fullmatch(cells.get("login", ""))
        if not row[place] and not students and not any(row[place:]):
            skipped.append(f"the row {quoted(row[0])}" if row[0] else "the row about posting")
        elif (is_called_test or has_test_login) and not cells.get("sis id"):
            skipped.append("the test student")
        else:
            students.append(
                [*row[:place], row[place].removesuffix(".0"), *row[place + 1 :]]
            )  # as a data frame writes it
    return students, skipped


def fault_in(cells: Sequence[str]) -> str:
    """Return why a column cannot give the ids, or empty text if it can."""
    if "" in cells:
        return f"is empty for {counted(cells.count(''), 'student')}"
    counts = Counter(map(key_of, cells))
    return next((f"has {quoted(cell)} more than once" for cell in cells if counts[key_of(cell)] > 1), "")


def id_place(sheet: Sheet, meanings: Sequence[str], platform: str, wanted: str | None) -> int:
    """Return the place of the ids: the column that is `wanted`, or the first likely one that is filled and unique."""
    headings = sheet.headings
    if wanted is not None:
        if (place := sheet.place_of(wanted)) is None:
            hint = suggestion(wanted, headings) or f" Choose from {', '.join(map(quoted, headings[:12]))}."
            raise GameError(f"The roster has no column {quoted(wanted)}.{hint}")
        places = [place]
    elif platform == CANVAS:
        places = [meanings.index("id")]
    else:
        places = [k for k, heading in enumerate(headings) if HEADING.fullmatch(heading)]
        is_full_name = loose(headings[0]) == "name" and not {*NAMES[:2]} & {*meanings}
        is_numbered = not meanings[0] and all(re.search(r"\d", cell) for cell in sheet.cells(0))
        places += [0] * (not places and (is_full_name or is_numbered))
        places += [k for each in IDENTIFIERS for k, meaning in enumerate(meanings) if meaning == each]
    faults = {k: fault_in(sheet.cells(k)) for k in places}
    for place in (k for k, fault in faults.items() if not fault):
        return place
    reasons = "; ".join(f"{quoted(headings[k])} {fault}" for k, fault in faults.items())
    raise GameError(
        f"No column identifies the students: {reasons or 'none is headed like an id or holds e-mail addresses'}. "
        f"Give each student one id, or choose {'a column with --id' if wanted is None else 'another column'}."
    )


def read_class(path: Path, wanted: str | None = None) -> ClassList:
    """Return the students in a file, with the columns that name and identify them.

    The ids are in the column that is `wanted`, or else in one that is headed like an id or holds e-mail addresses.
    Without a header, they are in the first column.
    """
    with located(str(path)):
        rows = [row for row in read_sheet(path, [], None).rows if any(map(str.strip, row))] or [[""]]
        if wanted is None or loose(wanted) not in map(loose, rows[0]):
            rows = without_title(rows)
        width = max(map(len, rows))
        sheet = Sheet([[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows], 0)
        meanings = [meaning_of(heading, sheet.cells(k)) for k, heading in enumerate(sheet.headings)]
        heads_emails = width > 1 and any(
            meaning == "email" and heading and not EMAIL.fullmatch(heading)
            for meaning, heading in zip(meanings, sheet.headings, strict=True)
        )
        if wanted is None and not heads_emails and not is_header_row(sheet.headings):
            return ClassList.of_ids(row[0] for row in sheet.rows)
        skipped = list[str]()
        if leading := canvas_places(sheet):
            platform = CANVAS
            sheet = Sheet([[row[k] for k in leading] for row in sheet.rows], 0)
            students, skipped = canvas_students(sheet)
            sheet, meanings = Sheet([sheet.headings, *students], 0), [meanings[k] for k in leading]
        else:
            platform = MOODLE if is_moodle(sheet.headings, meanings) else ""
        place = id_place(sheet, meanings, platform, wanted)
        kept = [k for k, meaning in enumerate(meanings) if leading or meaning or k == place]
        headings, *students = ([row[k] for k in kept] for row in sheet.rows)
        sheet.place_of(sheet.headings[place])  # refuses a heading that comes twice
        return ClassList(sheet.headings[place], headings, students, platform, skipped)


def is_moodle(headings: Sequence[str], meanings: Sequence[str]) -> bool:
    """Tell whether a roster is laid out as Moodle's are, with two names and then identifiers under its headings."""
    has_own = any(loose(heading) in ("email address", "id number") for heading in headings)
    is_translated = loose(headings[0]) not in ("first name", "last name", "surname") and "email" in meanings
    return sorted(meanings[:2]) == ["first name", "last name"] and (has_own or is_translated)


def class_list_of(roster: object, wanted: str | None) -> ClassList | None:
    """Return the students that `generate` was given as a file or as ids, or None if it was given none."""
    if isinstance(roster, PathLike) or (isinstance(roster, str) and roster.lower().endswith((".csv", ".xlsx"))):
        return read_class(as_path("roster", roster), None if wanted is None else str(wanted))
    if wanted is not None:
        raise GameError("--id names a column of a roster's file. Give such a file, or leave it out.")
    return None if roster is None else ClassList.of_ids(each.strip() for each in as_texts("roster", roster))
