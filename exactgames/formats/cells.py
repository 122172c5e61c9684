"""Reads the exact number in each cell of a table."""

import re

from exactgames.errors import GameError, counted, quoted
from exactgames.exact.rationals import Rational
from exactgames.exact.reading import parse_rational
from exactgames.formats.grid import Row
from exactgames.formats.layout import Table
from exactgames.matrix.entries import require_size

MAY_BE_THOUSANDS = re.compile(r"[-+−–]?[1-9]\d{0,2}[.,]\d{3}")


class Numbers(dict[str, Rational]):
    """The value of each spelling, read once: a large game repeats few."""

    def __init__(self, decimal_comma: bool) -> None:
        self.decimal_comma = decimal_comma

    def __missing__(self, cell: str) -> Rational:
        if self.decimal_comma and "." in cell:
            raise GameError(f"{quoted(cell)} has a point, but other entries have a decimal comma. Use one of the two.")
        self[cell] = number = parse_rational(cell.replace(",", ".") if self.decimal_comma else cell)
        return number


def read_cells(table: Table, decimal_comma: bool) -> list[list[Rational]]:
    width, numbers = len(table.body[0].cells), Numbers(decimal_comma)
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
    return payoffs


def place(row: Row, index: int) -> str:
    return f"Row {index + 1}" + ("" if row.line in (None, index + 1) else f" (line {row.line})")
