"""Splits text into rows of cells, working out the separators from the text itself."""

import csv
import re
from typing import NamedTuple

from exactgames.errors import GameError, quoted
from exactgames.exact.reading import looks_numeric

SHIELDED = re.compile(r'"[^"]*"|\([^()\n]*\)')  # commas and spaces in here belong to a label
WORD = re.compile(r'"([^"]*)"|((?:\([^()]*\)|\S)+)')
COMMA = re.compile(r",(?![^(),]*(?:,[^(),]*){0,20}\))")
THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},0\d\d(?!\d)")
DECIMAL_COMMA = re.compile(r"(?:^|[\s;|\"])[-+−–]?\d+,\d+(?:[eE][-+]?\d+)? ?%?(?=$|[\s;|\"])")
NESTED = re.compile(r"[\[{]\s*[\[{](.*)[\]}]\s*,?\s*[\]}]", re.DOTALL)
BETWEEN_ROWS = re.compile(r"[\]}]\s*(?:,\s*)?[\[{]")
INVISIBLE = str.maketrans(dict.fromkeys("\ufeff\u200b\x1a"))


class Row(NamedTuple):
    cells: list[str]
    line: int | None  # in the text, where each row has a line of its own


class Grid(NamedTuple):
    rows: list[Row]
    decimal_comma: bool = False
    notes: tuple[str, ...] = ()


def split_grid(text: str) -> Grid:
    """The cells of a matrix in brackets, on one line, or on several.

    >>> [row.cells for row in split_grid("1, -2; -7, 8").rows]
    [['1', '-2'], ['-7', '8']]
    """
    lines = re.split(r"\r\r?\n|\r|\n", text.translate(INVISIBLE))
    lines = ["" if is_comment(line) else line for line in lines]
    filled = [line for line in lines if line.strip()]
    body = "\n".join(filled).strip()
    if declared := re.fullmatch(r'"?sep=(.)"?', filled[0].strip(" ") if filled else ""):
        lines[lines.index(filled[0])] = ""
        return delimited(lines, declared[1])
    if nested := NESTED.fullmatch(body):
        return listed([" ".join(row.split()) for row in BETWEEN_ROWS.split(nested[1])])
    if body[:1] + body[-1:] == "[]" and "]" not in body[:-1]:
        return listed(re.split("[;\n]", body[1:-1]))
    if len(filled) == 1 or all(line.rstrip().endswith(";") and line.count(";") == 1 for line in filled[:-1]):
        return listed(body.split(";"))
    return delimited(lines, separator_of(filled))


def is_comment(line: str) -> bool:
    """A line that starts with "# ", or the fence of a Markdown code block."""
    return line.lstrip().startswith(("# ", "```"))


def listed(texts: list[str]) -> Grid:
    """Rows that were set apart by brackets or semicolons."""
    texts = [text.strip().removesuffix(",") for text in texts]
    while texts and not texts[-1]:
        texts.pop()
    if len(texts) > 1 and "" in texts[1:]:
        raise GameError(f"Row {texts.index('', 1) + 1} is empty. Fill it in, or take out its semicolon or brackets.")
    rows = [Row(by_commas(text) if "," in SHIELDED.sub("", text) else by_spaces(text), None) for text in texts]
    if len(texts) > 1 and all(re.fullmatch(r"[-+−]?\d+,\d+", text) for text in texts):
        return Grid(rows, notes=("Commas were read as separating entries. For decimals, write 1.5 and not 1,5.",))
    return Grid(rows)


def separator_of(lines: list[str]) -> str:
    """The character between cells: the first likely one that the last line has, or else a space."""
    bare = [SHIELDED.sub("", line).strip(" ") for line in lines[-200:]]
    for separator in "\t;|,":
        having = sum(separator in (line.strip() if separator == "\t" else line) for line in bare)
        if 2 * having > len(bare) or (having and (separator in bare[-1].strip() or 2 * having == len(bare))):
            if separator == "," and all(len(DECIMAL_COMMA.findall(line)) == line.count(",") for line in bare):
                spaced = all(sum(map(looks_numeric, line.replace(",", ".").split())) > 1 for line in bare[-2:])
                return " " if spaced else ","
            return separator
    return " "


def delimited(lines: list[str], separator: str) -> Grid:
    """Rows that each have a line."""
    if separator == " ":
        rows = [Row(by_spaces(line), number) for number, line in enumerate(lines, 1)]
    elif any('"' in line for line in lines):
        rows = by_csv(lines, separator)
    elif separator == ",":
        rows = [Row(by_commas(line), number) for number, line in enumerate(lines, 1)]
    else:
        rows = [Row([cell.strip() for cell in line.split(separator)], number) for number, line in enumerate(lines, 1)]
    if separator == "\t":
        rows = without_alignment(rows)
    if separator == "|":
        rows = [row for row in rows if not all(re.fullmatch(r":?-*:?", cell) for cell in row.cells)]
    if separator != "," and any("," in line and DECIMAL_COMMA.search(line) for line in lines):
        return Grid(rows, decimal_comma=True, notes=("Commas inside numbers were read as decimal commas.",))
    if separator == "," and all(re.fullmatch(r"\s*([-+−]?\d+,\d+)?\s*", line) for line in lines):
        return Grid(rows, notes=("Commas were read as separating entries. For decimals, write 1.5 and not 1,5.",))
    return Grid(rows)


def without_alignment(rows: list[Row]) -> list[Row]:
    """Rows of numbers that were lined up with runs of tabs, which leave rows of unequal length."""
    if len({len(row.cells) for row in rows if any(row.cells)}) == 1:
        return rows
    packed = [Row([cell for cell in row.cells if cell], row.line) for row in rows]
    is_rectangle = len({len(row.cells) for row in packed if row.cells}) == 1
    no_column_is_half_empty = all(row.cells[0] and row.cells[-1] for row in rows if any(row.cells))
    return packed if is_rectangle and no_column_is_half_empty else rows


def by_spaces(text: str) -> list[str]:
    if '"' in text or "(" in text:
        return [inside or word for inside, word in WORD.findall(text)]
    return text.split()


def by_commas(text: str) -> list[str]:
    if ",0" in text and (grouped := THOUSANDS.search(text)):
        raise GameError(
            f"{quoted(grouped[0])} could be one number or two. "
            "Write thousands without a comma, or put a space after each comma that separates entries."
        )
    cells = COMMA.split(text) if "(" in text else text.split(",")
    return [cell.strip().strip("\"'") if cell.strip()[-1:] == cell.strip()[:1] else cell.strip() for cell in cells]


def by_csv(lines: list[str], separator: str) -> list[Row]:
    reader = csv.reader((line.strip(" ") + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    try:
        return [Row([" ".join(cell.split("\n")).strip() for cell in cells], reader.line_num) for cells in reader]
    except csv.Error as error:
        raise GameError(f"Line {reader.line_num}: {error}. Check the quotation marks on and above it.") from None
