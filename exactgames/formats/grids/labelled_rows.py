"""Finds rows whose labels end in a colon or a bar, as in `Row 1: 1 -2` and `T | 1 -2`."""

import re
from typing import NamedTuple

from exactgames.errors import GameError, quoted
from exactgames.formats.grids.grid import CAPTION, Grid, Label, Row, counts_up, is_surely_label, is_word
from exactgames.formats.grids.payoff_pairs import DECIMAL, GROUPED
from exactgames.formats.grids.row_or_cell import are_rows, could_be_pairs, doubtful_row, is_row, pair_or_row
from exactgames.formats.grids.separators import MIXED, has_comma, listed

LABELLED = re.compile(r'((?:\([^()]*\)|[^:|,;"(])*+)(\||:(?=[\s(\[]))([^:|;]+);?\s*')
BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
RULE = re.compile(r"[-=+|_\s]*")
CSV_HEADER = re.compile(r"\s*(?:[^,]*\\[^,]*)?,")
LETTER_THEN_NUMBERS = re.compile(r"[^\W\d]\w*+(?:, ?[-+−.\d][-+./\d]*+)++")  # as in the CSV row a|b,1,2
MARKS = {":": "colon", "|": "bar"}


class Labelled(NamedTuple):
    """A line split into its label, the colon or bar after that, and the text of its entries."""

    label: str
    mark: str
    entries: str


def labelled_grid(text: str, decimal: str | None) -> Grid | None:
    """Return the grid of a text that ends in two or more labelled rows, or None if it does not.

    None is also returned if the colon or bar may be an ordinary separator, or part of a label in a CSV file.
    """
    if "\t" in text or not any(mark in text for mark in MARKS):
        return None
    above, below = split_at_labels(text)
    if len(below) < 2 or any(map(CSV_HEADER.match, above.values())):
        return None
    labels, marks, texts = map(list, zip(*below.values(), strict=True))
    if len(set(marks)) > 1 or len(set(labels)) < len(labels):
        return None
    could_be_numbers = all(DECIMAL.fullmatch(each) or GROUPED.fullmatch(each) for each in texts)
    if (could_be_numbers and (decimal or marks[0] == "|")) or not are_rows(texts):
        return None
    grid = listed(texts, decimal)
    firsts = [row.cells[0] for row in grid.rows]
    if marks[0] == "|":
        require_labels(labels)
        if not re.search(r"\s\||\|\s", text) and all(LETTER_THEN_NUMBERS.fullmatch(each) for each in texts):
            raise GameError(
                f"{quoted(f'{labels[-1]}|{firsts[-1]}')} could be one label, or a label and a payoff. "
                "Put spaces around the bar, or put the label in double quotes."
            )
    elif has_comma(texts[-1]) and all(first[:1].isalpha() for first in firsts):
        if any(map(is_surely_label, firsts[1:])):
            return None
        raise GameError(
            f"{quoted(f'{labels[-1]}: {firsts[-1]}')} could be one label, or a label and a payoff. "
            "Put a comma after each label, and the label in quotes."
        )
    if could_be_pairs(texts):
        raise pair_or_row(texts[0])
    rows = [Row(cells_above(line), number) for number, line in above.items()]
    rows += [Row([Label(label), *row.cells], n) for label, row, n in zip(labels, grid.rows, below, strict=True)]
    grid = Grid(rows, grid.notes, " ", has_pairs=grid.has_pairs, doubtful_row=doubtful_row(texts))
    return grid.noting(f"What stands before each {MARKS[marks[0]]} was read as a label.")


def split_at_labels(text: str) -> tuple[dict[int, str], dict[int, Labelled]]:
    """Return the lines above the final run of labelled rows, and those rows, each keyed by its line number.

    A text on one line is split at semicolons instead.
    """
    above = {number: line for number, line in enumerate(text.split("\n"), 1) if not RULE.fullmatch(line)}
    if len(above) == 1:
        above = dict(enumerate(filter(str.strip, above.popitem()[1].split(";")), 1))
    below = {}
    for number in sorted(above, reverse=True):
        if not (row := labelled(above[number])):
            break
        below[number] = row
        del above[number]
    return above, dict(sorted(below.items()))


def labelled(line: str) -> Labelled | None:
    """Split a line at the colon or bar after its label, or return None if it has no such form."""
    if not (found := LABELLED.fullmatch(line)) or not re.search(r"\w", found[3]):
        return None
    entries = found[3].strip()
    inside = entries[1:-1].strip()
    if BRACKETED.fullmatch(entries) and could_be_row(inside):
        entries = inside
    return Labelled(found[1].strip(), found[2], entries)


def is_labelled_row(line: str) -> bool:
    """Tell whether a line is a label followed by what could be several entries."""
    return bool((row := labelled(line)) and could_be_row(row.entries))


def could_be_row(text: str) -> bool:
    """Tell whether a text could hold several entries. `1 1/2` could, and the other rows then decide."""
    return is_row(text) or bool(MIXED.fullmatch(text))


def require_labels(labels: list[str]) -> None:
    """Refuse numbers before a bar unless they are an index, since a bar may also set off a column of payoffs."""
    numbers = labels[1:] if is_word(labels[0]) else labels
    if labels[0] and not all(map(is_word, labels)) and not counts_up(numbers):
        raise GameError(
            f"{quoted(labels[-1])} before the bar could be a label or a payoff. "
            "Put a colon after a label, or a space after a payoff."
        )


def cells_above(line: str) -> list[str]:
    """Split a line above the labelled rows into cells, but keep a caption such as "Exercise 3" whole."""
    return [line.strip()] if CAPTION.fullmatch(line.strip()) else listed([line]).rows[0].cells
