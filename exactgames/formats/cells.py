"""Reads the exact number in each cell of a table."""

import re
from collections.abc import Mapping

from exactgames.errors import GameError, counted, quoted
from exactgames.exact.formulas import Exact
from exactgames.exact.parameters import require_known
from exactgames.exact.reading import GREEK_NAMES, SPELLINGS, looks_numeric, parse_rational
from exactgames.formats.grid import Row
from exactgames.formats.layout import NUMBER_LIKE, Table
from exactgames.matrix.entries import require_size

MAY_BE_THOUSANDS = re.compile(r"[-+−–]?[1-9]\d{0,2}[.,]\d{3}")


MONTH = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
DATE = re.compile(rf"\d+[-./ ]+(?:{MONTH})\w*(?:[-./ ]+\d+)?|(?:{MONTH})\w*[-./ ]+\d+|\d+([-/])\d+\1\d+", re.IGNORECASE)


class Numbers(dict[str, Exact]):
    """The value of each spelling, read once: a large game repeats few."""

    def __init__(self, decimal_comma: bool, parameters: Mapping[str, Exact], is_table: bool) -> None:
        self.decimal_comma, self.parameters, self.is_table = decimal_comma, parameters, is_table
        self.names: set[str] = set()

    def __missing__(self, cell: str) -> Exact:
        if self.decimal_comma and "." in cell:
            raise GameError(f"{quoted(cell)} has a point, but other entries have a decimal comma. Use one of the two.")
        text = cell.replace(",", ".") if self.decimal_comma else cell
        self[cell] = number = parse_rational(text) if not text or looks_numeric(text) else self.formula(text)
        return number

    def formula(self, text: str) -> Exact:
        from exactgames.exact.evaluation import evaluate
        from exactgames.exact.expressions import parse_expression

        if DATE.fullmatch(text):
            raise GameError(
                f"{quoted(text)} looks like a date. If a spreadsheet made it of a fraction, retype it as text."
            )
        if NUMBER_LIKE.fullmatch(text) or re.fullmatch(
            r"\([\d.,]+\)", text
        ):  # a missing value, or an accountant's minus
            raise GameError(f"{quoted(text)} is not a number. {SPELLINGS}")
        if self.is_table and text.isalpha() and len(text) > 2 and text.lower() not in GREEK_NAMES:
            raise GameError(
                f"{quoted(text)} is a word, not a number. If it is a parameter, put it in brackets: ({text[:20]})."
            )
        expression = parse_expression(re.sub(rf"\\(?=(?:{'|'.join(GREEK_NAMES)})(?![a-z]))", " ", text))
        self.names |= expression.names()
        return evaluate(expression, self.parameters)


def read_cells(table: Table, decimal_comma: bool, parameters: Mapping[str, Exact]) -> list[list[Exact]]:
    width, numbers = (
        len(table.body[0].cells),
        Numbers(decimal_comma, parameters, is_table=table.body[0].line is not None or len(table.body) == 1),
    )
    require_size(len(table.body), width)
    payoffs = []
    for i, row in enumerate(table.body):
        if len(row.cells) != width:
            raise GameError(
                f"{place(row, i)} has {counted(len(row.cells), 'entry', 'entries')}, but row 1 has {width}. "
                "Give every row the same number of entries."
            )
        try:
            payoffs.append([numbers[cell] for cell in row.cells])
        except GameError as error:
            j = next(j for j, cell in enumerate(row.cells) if cell not in numbers)
            raise type(error)(f"{place(row, i)}, column {j + 1}: {error}") from None
    with_comma = [cell for cell in numbers if "," in cell]
    if with_comma and all(map(MAY_BE_THOUSANDS.fullmatch, with_comma)):
        raise GameError(
            f"The comma in {quoted(with_comma[0])} could mark thousands or decimals. "
            "Write thousands without it, and decimals with a point."
        )
    require_known(parameters, numbers.names)
    return payoffs


def place(row: Row, index: int) -> str:
    return f"Row {index + 1}" + ("" if row.line in (None, index + 1) else f" (line {row.line})")
