"""Splits text into rows of cells, working out the separators from the text itself.

Where a space or a comma could also stand inside an entry, the text is split in both ways, and the reading whose rows
are equally long is kept. If both readings fit, the text is refused.
"""

import csv
import re
from collections.abc import Iterable, Mapping

from exactgames.errors import GameError, quoted
from exactgames.exact.reading import looks_numeric
from exactgames.formats.grids.grid import Grid, Row

SHIELDED = re.compile(r'"[^"]*"|\((?:[^()\n]|\([^()\n]*+\))*+\)')  # commas and spaces in here belong to a label
WORD = re.compile(r'"([^"]*)"|((?:\((?:[^()]|\([^()]*+\))*+\)|\S)+)')
COMMA = re.compile(r",(?![^(),]*(?:,[^(),]*){0,20}\))")
THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},0\d\d(?!\d)")
GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d)")
PAIRS = re.compile(r"(?:[^\s,]+\s+)?(?:[-+−–]?[\d./]+, ?[-+−–]?[\d./]+(?:\s+|$)){2,}")
MIXED = re.compile(r"(?<![^\s])([-+−–]?[1-9]\d*) (\d{1,4})/(\d{1,4})(?![^\s])")
LONE_SIGN = re.compile(r"(?<![^\s])([-+−–—])\s+(?=\S)")
AROUND_SIGN = re.compile(r"(?:\S+\s+)?[-+−–—]\s+\S+")
STARTS_NUMBER = re.compile(r"[-+−–(]*[.\d]")
GUARD = re.compile(r"^'(?=[-=+@'＝＋－＠])")  # it keeps a spreadsheet from running the cell
CONSOLE = re.compile(r">{1,3} [^\W\d][\w.()]*\s*|[^\W\d]\w* =\s*")
# Each is one cell, despite its space: a player's name beside the table, and the heading of a margin.
PHRASE = re.compile(r"^\s*Player \w{1,3}(?=\s*$|\s+\S+\s+[-−]?\d)|(?i:\b(?:row|col|column) (?:min|max)\w*)(?!\S)")
LONG_RUN = 100  # this many characters are kept from the csv module, where a line is too long for it
SIGNS = frozenset("-+−–—")
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}  # the likeliest first


def split_grid(text: str, decimal: str | None = None) -> Grid:
    """Return the grid of a matrix on one line or on several. A first line such as "sep=;" states the separator.

    >>> [row.cells for row in split_grid("1, -2; -7, 8").rows]
    [['1', '-2'], ['-7', '8']]
    """
    lines = text.split("\n")
    filled = [line for line in lines if line.strip()]
    if declared := re.fullmatch(r'"?sep=(.)"?', filled[0].strip(" ") if filled else ""):
        lines[lines.index(filled[0])] = ""
        return delimited(lines, declared[1], decimal)
    if semicolons_end_rows(filled):
        return listed("\n".join(filled).strip().split(";"), decimal)
    return delimited(lines, separator_of(filled), decimal)


def semicolons_end_rows(lines: list[str]) -> bool:
    """Tell whether every line but the last ends in its only semicolon, which is true of a single line."""
    return all(line.rstrip().endswith(";") and line.count(";") == 1 for line in lines[:-1])


def is_comment(line: str) -> bool:
    """Tell whether a line is to be skipped: a "# " comment, a Markdown code fence, or a console's ">> A" or "A ="."""
    return line.lstrip().startswith(("# ", "```")) or bool(CONSOLE.fullmatch(line))


def listed(texts: list[str], decimal: str | None = None) -> Grid:
    """Return the grid of rows that were set apart by brackets or semicolons, and so have no line numbers."""
    texts = [text.strip().removesuffix(",") for text in texts]
    while texts and not texts[-1]:
        texts.pop()
    if len(texts) > 1 and "" in texts[1:]:
        raise GameError(f"Row {texts.index('', 1) + 1} is empty. Fill it in, or take out its semicolon or brackets.")
    separator = separator_of(texts) if any(map(has_comma, texts)) else " "
    if separator != " " and not all("," in text for text in texts):
        return Grid([Row(by_commas(text) if has_comma(text) else by_spaces(text), None) for text in texts])
    grid = spaced(texts) if separator == " " else with_commas(texts, decimal)
    return grid._replace(rows=[Row(row.cells, None) for row in grid.rows])


def has_comma(text: str) -> bool:
    """Tell whether a text has a comma outside quotes and round brackets."""
    return "," in SHIELDED.sub("", text)


def separator_of(lines: list[str]) -> str:
    """Return the character between the cells: the first of `SEPARATORS` that the last line or half the lines have.

    If there is none, or commas stand only inside cells, return a space.
    """
    bare = [SHIELDED.sub("_" if "\t" in line else "", line).strip(" ") for line in lines[-200:]]
    if has_csv_corner(lines):
        return ","
    for separator in SEPARATORS:
        having = sum(separator in (line.strip() if separator == "\t" else line) for line in bare)
        if 2 * having > len(bare) or (having and (separator in bare[-1].strip() or 2 * having == len(bare))):
            return " " if separator == "," and are_commas_inside(bare) else separator
    return " "


def has_csv_corner(lines: list[str]) -> bool:
    """Tell whether lines open with the empty corner of a CSV file, so that a bar or a semicolon is part of a label."""
    if not lines or not re.match(r",(?!\d+\s*[;|\t])", lines[0]) or any("\t" in line for line in lines[:200]):
        return False
    rows = [SHIELDED.sub("", line).split(",") for line in lines[:200]]
    return all(len(row) == len(rows[0]) for row in rows) and not any(
        re.search("[;|]", "".join(row[1:])) for row in rows[1:]
    )


def are_commas_inside(lines: list[str]) -> bool:
    """Tell whether spaces set the cells apart, so that the commas belong to pairs, decimals or thousands."""
    if PAIRS.fullmatch(lines[-1]):
        return True
    is_tight = all(re.search(r"(?<!\d),|,(?!\d)", line) is None for line in lines)
    return is_tight and all(sum(map(looks_numeric, line.replace(",", "").split())) > 1 for line in lines[-2:])


def delimited(lines: list[str], separator: str, decimal: str | None) -> Grid:
    """Return the grid with one row for each line, split at the separator."""
    if separator == " ":
        return spaced(lines)._replace(separator=" ")
    if any('"' in line for line in lines):
        grid = Grid(by_csv(lines, separator))
    elif separator == ",":
        grid = with_commas(lines, decimal)
    else:
        grid = Grid(numbered([cell.strip() for cell in line.split(separator)] for line in lines))
    rows = without_alignment(grid.rows) if separator == "\t" else grid.rows
    if separator == "|":
        rows = [row for row in rows if not all(re.fullmatch(r":?[-+=]*:?", cell) for cell in row.cells)]
    if any("'" in line for line in lines):
        rows = [Row([GUARD.sub("", cell) for cell in row.cells], row.line) for row in rows]
    form = f"Read as a table with {SEPARATORS.get(separator, repr(separator))} between the cells."
    return Grid(rows, (form, *grid.notes), separator)


def numbered(rows: Iterable[list[str]]) -> list[Row]:
    """Return the rows with line numbers from 1."""
    return [Row(cells, number) for number, cells in enumerate(rows, 1)]


def decided(readings: Mapping[str, list[Row]], question: str) -> Grid:
    """Return the grid of the one reading whose rows of numbers are equally long.

    The readings are keyed by their notes for the user. If none fits, the first is taken. If several fit, this raises
    `GameError` with the `question`. A reading with one column counts only if no wider one fits.
    """
    widths = {
        note: {len(row.cells) for row in rows if any(map(STARTS_NUMBER.match, row.cells[1:] or row.cells))}
        for note, rows in readings.items()
    }
    fitting = [note for note, found in widths.items() if len(found) == 1]
    fitting = [note for note in fitting if min(widths[note]) > 1] or fitting
    if len(fitting) > 1:
        raise GameError(question)
    note = fitting[0] if fitting else next(iter(readings))
    return Grid(readings[note], (note,) if note else ())


def spaced(lines: list[str]) -> Grid:
    """Split lines at spaces, except those inside an entry: after a pair's comma, beside a sign, or in a mixed
    number.
    """
    last = next((line.strip() for line in reversed(lines) if line.strip()), "")
    has_pairs = ", " in last and bool(PAIRS.fullmatch(last))  # no decimal has a space after its comma
    if any(", " in line for line in lines):
        lines = [re.sub(r"(?<=\d), (?![^()]*\))", ",", line) for line in lines]
    lines = [
        PHRASE.sub(lambda found: f'"{found[0].strip()}"', line)
        if line.lower() != line.upper() and '"' not in line
        else line
        for line in lines
    ]
    plain = numbered(map(by_spaces, lines))
    has_signs = any(not SIGNS.isdisjoint(row.cells) for row in plain)
    mixed = (each for line in lines if "/" in line for each in MIXED.finditer(line) if is_proper(each))
    if found := next(filter(None, map(AROUND_SIGN.search, reversed(lines))), None) if has_signs else None:
        readings = readings_of_signs(lines)
    elif found := next(mixed, None):
        joined = (MIXED.sub(lambda each: f'"{each[0]}"' if is_proper(each) else each[0], line) for line in lines)
        readings = {"": plain, f"{quoted(found[0])} was read as one number.": numbered(map(by_spaces, joined))}
    else:
        return Grid(plain, has_pairs=has_pairs)
    return decided(readings, f"{quoted(found[0])} could be one entry or two. Put commas between the entries.")


def readings_of_signs(lines: list[str]) -> dict[str, list[Row]]:
    """Return the readings of lines such as `1 - 2`, as two entries and as one, keyed by their notes."""
    apart = [LONE_SIGN.sub(r"\1", line) for line in lines]
    joined = [LONE_SIGN.sub(r"\1", re.sub(r"(?<=\S)\s+([-+−–—])\s+", r"\1", line)) for line in lines]
    readings = {"A sign before a space was read as that of the next entry.": numbered(map(by_spaces, apart))}
    if joined != apart:
        readings["A sign between spaces was read as part of a sum."] = numbered(map(by_spaces, joined))
    return readings


def is_proper(mixed: re.Match[str]) -> bool:
    """Tell whether the fraction in a match of `MIXED` lies strictly between 0 and 1, as in a mixed number."""
    return 0 < int(mixed[2]) < int(mixed[3])


def with_commas(lines: list[str], decimal: str | None) -> Grid:
    """Split lines at commas, except those that group thousands.

    A comma before three digits may do so if other commas have a space after them, or if the digits start with 0.
    """
    plain = numbered(map(by_commas, lines))
    is_spaced = any(", " in line for line in lines)
    doubtful = (GROUPED.search(line) if is_spaced else ",0" in line and THOUSANDS.search(line) for line in lines)
    if found := next(filter(None, doubtful), None):
        joined = numbered(by_commas(GROUPED.sub(lambda each: each[0].replace(",", ""), line)) for line in lines)
        note = f"{quoted(found[0])} was read as one number."
        question = f"{quoted(found[0])} could be one number or two. For one, use --decimal point; for two, a space."
        if decimal == "point":
            return Grid(joined, (note,))
        if all(len(row.cells) == 1 for row in joined):
            raise GameError(question)
        return decided({"": plain, note: joined}, question)
    if len(lines) > 1 and all(re.fullmatch(r"\s*([-+−]?\d+,\d+)?\s*", line) for line in lines):
        return Grid(plain, ("Commas were read as separating entries. For decimals, write 1.5 and not 1,5.",))
    return Grid(plain)


def without_alignment(rows: list[Row]) -> list[Row]:
    """Drop the empty cells from rows that were lined up with runs of tabs, if that makes the rows equally long."""
    if len({len(row.cells) for row in rows if any(row.cells)}) == 1:
        return rows
    packed = [Row([cell for cell in row.cells if cell], row.line) for row in rows]
    is_rectangle = len({len(row.cells) for row in packed if row.cells}) == 1
    no_column_is_half_empty = all(row.cells[0] and row.cells[-1] for row in rows if any(row.cells))
    return packed if is_rectangle and no_column_is_half_empty else rows


def by_spaces(text: str) -> list[str]:
    """Split a text at the spaces outside quotes and round brackets."""
    if '"' in text or "(" in text:
        return [inside or word for inside, word in WORD.findall(text)]
    return text.split()


def by_commas(text: str) -> list[str]:
    """Split a text at the commas outside round brackets, and take the quotes off each cell."""
    cells = COMMA.split(text) if "(" in text else text.split(",")
    if "'" not in text and '"' not in text:
        return list(map(str.strip, cells))
    return [cell.strip().strip("\"'") if cell.strip()[-1:] == cell.strip()[:1] else cell.strip() for cell in cells]


def by_csv(lines: list[str], separator: str) -> list[Row]:
    """Split lines by the rules of CSV, in which a quoted cell may hold separators and line breaks.

    The `csv` module stops at a long cell, by a limit that is shared with the whole program. So long runs of ordinary
    characters are taken out while it reads, and only a stray quotation mark can still reach that limit.
    """
    mark, taken = "\1" if separator == "\0" else "\0", list[str]()
    if max(map(len, lines)) > csv.field_size_limit():
        special = re.escape(separator) + '"\r'
        run = re.compile(f"[^{special} ][^{special}]{{{LONG_RUN},}}|{mark}")
        taken = [found for line in lines for found in run.findall(line)]
        lines = [run.sub(mark, line) for line in lines]
    reader = csv.reader((line.strip(" ") + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    runs = iter(taken)
    rows = ([re.sub(mark, lambda _: next(runs), cell) for cell in cells] for cells in reader) if taken else reader
    try:
        return [Row([" ".join(cell.split("\n")).strip() for cell in cells], reader.line_num) for cells in rows]
    except csv.Error as error:
        raise GameError(f"Line {reader.line_num}: {error}. Check the quotation marks on and above it.") from None
