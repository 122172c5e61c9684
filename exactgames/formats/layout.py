"""Finds the title, the labels and the payoffs in a grid of cells."""

import re
from typing import NamedTuple

from exactgames.errors import GameError, counted, quoted
from exactgames.exact.reading import GREEK_NAMES
from exactgames.formats.grid import Row
from exactgames.matrix.labels import Labels, made_unique

MONTH = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
# A cell that is meant as a number, stands for a missing one, or was turned into a date must never be taken for a label.
NUMBER_LIKE = re.compile(
    r"[-+−–—\s$€£.,'’]*\d[-+−–—\s\d$€£.,'’/%*eE]*|[-+−–—?.]+|[-+−]?(?:nan|inf|infinity|∞|na|n/a|null|#[a-z/0]+[!?]?)"
    rf"|\d\d?[-.] ?(?:{MONTH})(?:[-. ]+\d+)?|(?:{MONTH})-\d\d",
    re.IGNORECASE,
)
FORMULA_LIKE = re.compile(r"[a-zα-ω]\d?|[-+−\\].*|[\d.]+\s*[^\W\d]|.*(?:[+*^]|sqrt|√).*|\w?\s*[-/]\s*\w")
INDEX_HEADING = re.compile(r"#|no\.?|id|index|rows?|names?|strateg(?:y|ies)|unnamed: 0", re.IGNORECASE)
TWO_PLAYERS = re.compile(r"\w[\w ]*\\ *[^\W\da-z][\w ]*|[^\W\d][\w ]+(?:\\| / )[\w ]+|[^\W\d]{3,}\d?/[^\W\d]{3,}\d?")
CORNER = re.compile(r"(\S.*?) \\ (\S.*)|([^\W\d][\w ]*)\\([^\W\da-z][\w ]*)")
CAPTION = re.compile(r"[^\W\d]{4,} [\d.]+:?")
SUMMARY = re.compile(
    r"(?:(?:rows?|col|columns?|grand)[\s._-]*(?:min|max|sum|total)\w*|min|max|totals?|sum)\.?"
    r"|\W*(?:min|max)(?:im(?:um|a))?\.?(?:\s*[_(].*| (?:(?:of|in|per|over) .*|(?:row|col|payoff|gain|loss|value)\w*))",
    re.I,
)
LISTED_NUMBERS = re.compile(r"[\[{]\s*[-−]?\d[\d./]*[,;\s]+[-−]?\d")


class Table(NamedTuple):
    body: list[Row]
    rows: Labels | None
    columns: Labels | None
    title: str
    notes: list[str]
    players: tuple[str, str] | None
    left: int  # how many columns of the grid stand left of the payoffs


def is_word(cell: str) -> bool:
    return bool(cell) and not NUMBER_LIKE.fullmatch(cell)


def is_surely_label(cell: str) -> bool:
    """Whether a cell is a label even where no header or label column says so: "ace" or "T", but not "t" or "2t"."""
    return is_word(cell) and not FORMULA_LIKE.fullmatch(cell) and cell not in GREEK_NAMES


def has_number(row: Row) -> bool:
    return any(cell and not is_word(cell) for cell in row.cells)


def find_layout(grid: list[Row], labels: str | None = None, keeps_summaries: bool = False) -> Table:
    """The payoffs, apart from a title, a header and labels to their left. `labels` may say which sides have any."""
    rows = [row for row in grid if any(row.cells)]
    if not rows:
        raise GameError('The game is empty. Give its rows, such as "1 -2; -7 8".')
    top = next((k for k, row in enumerate(rows) if filled(row) > 1), 0)
    corner = CORNER.fullmatch(next(filter(None, rows[top].cells))) if filled(rows[top]) > 1 else None
    labels = labels or (corner and "both")
    if labels:
        top = 0 if any(map(has_number, rows[:top])) and not corner else top
        above, header, body = rows[:top], rows[top] if labels in ("columns", "both") else None, rows[top:]
        body = body[bool(header) :]
        if not body:
            raise GameError("The table has labels, but no payoffs. Add its rows.")
    else:
        above, header, body = parts_of(rows)
    header, body, left = without_margins(header, body)
    notes = [f"Skipped the line {quoted(text_of(row))} above the table." for row in above[1:]]
    labelled = labels in ("rows", "both") if labels else has_row_labels(header, body)
    if not labels:
        require_one_table(grid, body)
        require_prose(above, header, body)
        refuse_numbering(header, body, labelled)
        notes += guesses(header, body, labelled)
    row_labels = column_labels = None
    if labelled:
        row_labels, renamed = made_unique((label_in(row.cells[0] if row.cells else "") for row in body), "R")
        body, notes = [Row(row.cells[1:], row.line) for row in body], notes + renamed
    if header:
        column_labels, renamed = made_unique(map(label_in, names_in(header, len(body[0].cells), labelled)), "C")
        notes += renamed
    for side, kind in () if keeps_summaries else ((row_labels, "row"), (column_labels, "column")):
        refuse_summary(side, kind)
    names = tuple(dict.fromkeys(name.strip() for name in corner.groups() if name)) if corner else ()
    players = (names[0], names[1]) if len(names) == 2 else None
    return Table(body, row_labels, column_labels, text_of(above[0]) if above else "", notes, players, left + labelled)


def parts_of(rows: list[Row]) -> tuple[list[Row], Row | None, list[Row]]:
    """The lines above the table, its header, and its body."""
    start = next((k for k, row in enumerate(rows) if starts_table(row, rows[-1])), 0)
    while start and is_row_of_formulas(rows[start - 1], rows[start], is_first=start == 1):
        start -= 1
    above, body = rows[:start], rows[start:]
    if above and could_head(above[-1], body):
        return above[:-1], above[-1], body
    return (above, body[0], body[1:]) if len(body) > 1 and is_numbered_header(body) else (above, None, body)


def guesses(header: Row | None, body: list[Row], labelled: bool) -> list[str]:
    if header:
        return [] if labelled else ["The first row was read as labels."]
    edges = [("row", "columns", body[0].cells[labelled:])]
    edges += [] if labelled else [("column", "rows", [row.cells[0] for row in body if row.cells])]
    return ["The first column was read as labels."] * labelled + [
        f"The first {edge} was read as payoffs with parameters. If it holds labels, use --labels {side}."
        for edge, side, cells in edges
        if body[0].line is not None and len(body) > 1 and all(map(str.isidentifier, cells))
    ]


def names_in(header: Row, width: int, labelled: bool) -> list[str]:
    names = header.cells[1:] if labelled and len(header.cells) == width + 1 else header.cells
    if len(names) != width:
        raise GameError(
            f"The header {quoted(text_of(header))} has {counted(len(names), 'label')}, but row 1 has "
            f"{counted(width, 'entry', 'entries')}. Give each column one label, in quotes if it has spaces."
        )
    return names


def label_in(cell: str) -> str:
    return getattr(cell, "whole", cell)


def text_of(row: Row) -> str:
    return " ".join(filter(None, row.cells))


def filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def number_count(row: Row) -> int:
    return sum(1 for cell in row.cells if cell and not is_word(cell))


def starts_table(row: Row, last: Row) -> bool:
    """Whether a row has payoffs. A title such as "Exercise 3" has a number too, but is shorter than a row."""
    if not has_number(row):
        return False
    words = sum(map(is_word, row.cells))
    is_prose = row.line is not None and words >= 2 and is_word(row.cells[0]) and not any(map(is_word, last.cells[1:]))
    is_caption = words and not is_word(last.cells[0]) and CAPTION.fullmatch(text_of(row))
    return not ((is_prose and words * 2 > filled(row) != filled(last)) or (is_caption and row.line is not None))


def is_row_of_formulas(row: Row, below: Row, is_first: bool) -> bool:
    """Whether a row without plain numbers must still be taken for payoffs, so that it is not silently lost."""
    if filled(row) != filled(below) or not row.cells[0]:
        return False
    if not is_surely_label(next(filter(None, below.cells))):
        return row.line is None or not any(map(is_surely_label, row.cells))
    if any(map(is_surely_label, row.cells[1:])) and row.line is not None:
        return False
    if is_first and row.line is not None and not INDEX_HEADING.fullmatch(row.cells[0]):
        raise GameError(
            f"Line {row.line} could be a header or hold parameters. Say which with --labels both or --labels rows."
        )
    return not is_first or row.line is None


def could_head(row: Row, body: list[Row]) -> bool:
    """Whether the line above the payoffs labels their columns, rather than being a title."""
    if CAPTION.fullmatch(text_of(row)):
        return False
    payoffs = number_count(body[0])
    is_aligned = filled(row) > 1 and (row.line is None or len(row.cells) == len(body[0].cells))
    return is_aligned or payoffs <= filled(row) <= payoffs + 1


def is_numbered_header(rows: list[Row]) -> bool:
    """Whether the first row labels the columns although it has numbers: its corner is empty, missing or "A \\ B"."""
    first, second = rows[0].cells, rows[1].cells
    edge = next(k for k, cell in enumerate(second) if cell)
    corner = first[edge] if edge < len(first) else ""
    if not corner or (rows[0].line is not None and TWO_PLAYERS.fullmatch(corner)):
        firsts = [row.cells[edge] for row in rows[1:] if edge < len(row.cells)]
        labelled = all(map(is_word, firsts))
        return labelled or bool(corner) or (counts(first[edge + 1 :]) and counts(firsts))
    if is_word(corner) and numbers_both_sides(rows[0], rows[1:]):
        if len(corner) > 1 and (is_surely_label(corner) or corner.isupper()):
            return True
        raise GameError(
            f"The first row and column count up after {quoted(corner)}, so they could hold labels or payoffs. "
            "Say which with --labels both or --labels none."
        )
    is_short = len(first) == len(second) - 1
    return is_short and all(is_word(row.cells[0]) for row in rows[1:])


def numbers_both_sides(header: Row, body: list[Row]) -> bool:
    """Whether the first row and the first column both count up from the corner."""
    is_wide = header.line is not None and len(body) > 1 and filled(header) > 2
    return is_wide and counts(header.cells[1:]) and is_numbered(body)


def is_numbered(body: list[Row]) -> bool:
    return len(body) > 1 and all(row.cells and row.cells[0] for row in body) and counts([row.cells[0] for row in body])


def counts(cells: list[str]) -> bool:
    """Whether the cells count up from 0 or 1, as an index does."""
    cells = [cell for cell in cells if cell]
    return any(cells == [str(start + k) for k in range(len(cells))] for start in (0, 1))


def without_margins(header: Row | None, body: list[Row]) -> tuple[Row | None, list[Row], int]:
    """The table without the empty columns to its left and right, and how many were on the left."""
    rows = [header, *body] if header else body
    left = min(next(k for k, cell in enumerate(row.cells) if cell) for row in rows)
    right = max(len(row.cells) - next(k for k, cell in enumerate(reversed(row.cells)) if cell) for row in rows)
    trimmed = [Row(row.cells[left:right], row.line) for row in rows]
    return (trimmed[0], trimmed[1:], left) if header else (None, trimmed, left)


def has_row_labels(header: Row | None, body: list[Row]) -> bool:
    if len(body[0].cells) < 2:
        return False
    firsts = [row.cells[0] for row in body]
    if header and (not header.cells[0] or len(header.cells) == len(body[0].cells) - 1):
        return True
    if header and (
        "\\" in header.cells[0] or INDEX_HEADING.fullmatch(header.cells[0]) or numbers_both_sides(header, body)
    ):
        return True
    if header:
        return any(firsts) and all(is_word(cell) or not cell for cell in firsts)
    return all(map(is_surely_label, firsts)) and body[0].line is not None


def require_one_table(grid: list[Row], body: list[Row]) -> None:
    """Refuse two blocks of equal size with a gap between them, which may be the two players' matrices."""
    lines = [row.line for row in body if row.line is not None]
    gaps = [k for k in range(1, len(lines)) if lines[k] - lines[k - 1] > 1]
    if len(gaps) == 1 and 2 * gaps[0] == len(lines) > 2 and not is_word(body[0].cells[0]):
        raise GameError(
            f"Line {lines[gaps[0]]} starts a second block of the same size. "
            "Give only the first player's payoffs, or use --labels none if this is one matrix."
        )


def require_prose(above: list[Row], header: Row | None, body: list[Row]) -> None:
    """Refuse to pass over a line that may belong to the table."""
    width = max(2, number_count(body[0]))
    for row in above:
        ending = list(filter(None, row.cells))[-width:]
        if (len(ending) == width and not any(map(is_word, ending))) or LISTED_NUMBERS.search(text_of(row)):
            raise GameError(
                f"The line {quoted(text_of(row))} has numbers, but does not fit the rows below it. "
                "Give one table alone, with any label that has spaces in quotes."
            )
    could_label = above and not header and filled(above[-1]) == filled(body[0]) - 1 > 1 and is_numbered(body)
    if could_label and not CAPTION.fullmatch(text_of(above[-1])):
        raise GameError(
            f"{quoted(text_of(above[-1]))} could be a title, or label the columns of numbered rows. "
            "For labels, use --labels both. Before a title, put '# '."
        )


def refuse_numbering(header: Row | None, body: list[Row], labelled: bool) -> None:
    """Refuse a table with labels on one side whose other side counts 1, 2, 3: those may be labels or payoffs."""
    if len(body) < 3 or labelled == bool(header):
        return
    side, cells = ("row", body[0].cells[1:]) if labelled else ("column", [row.cells[0] for row in body])
    if len(cells) > 1 and counts(cells):
        raise GameError(
            f"The first {side} counts {', '.join(cells[:2])}, ..., so it could hold labels or payoffs. "
            f"Say which with --labels both or --labels {'rows' if labelled else 'columns'}."
        )


def refuse_summary(labels: Labels | None, kind: str) -> None:
    if labels and len(labels) > 1 and SUMMARY.fullmatch(labels[-1]) and not SUMMARY.fullmatch(labels[0]):
        raise GameError(
            f"The last {kind}, {quoted(labels[-1])}, looks like a summary rather than a strategy. "
            "Delete it, or keep it with --labels both."
        )
