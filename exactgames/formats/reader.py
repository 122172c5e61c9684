"""Runs the stages of reading, and says which file an error is in."""

import re
from collections.abc import Mapping
from os import PathLike, fspath
from typing import Any

from exactgames.errors import located
from exactgames.exact.formulas import Exact
from exactgames.formats.cells import read_cells
from exactgames.formats.decoding import decode, file_bytes
from exactgames.formats.grid import split_grid
from exactgames.formats.layout import find_layout
from exactgames.matrix.game import MatrixGame

# A table may have a title such as "Players and payoffs", so rules are known by their payoffs or their deals too.
PLAYERS_LINE = re.compile(r"^[ \t\ufeff]*players?[ \t]+[^\s,;]", re.IGNORECASE | re.MULTILINE)
RULE_LINE = re.compile(
    r"^[^\S\n]*(?:(?:deal|chance|payoff|assume)\b|\w+ picks |[^\W\d]\w* [^\n:]*:[^\n]*\w)", re.MULTILINE
)
DEFINITION = re.compile(r"^[ \t]*([^\W\d]\w*)[ \t]*=", re.MULTILINE)


def read_game(path: str | PathLike[str], parameters: Mapping[str, Exact]) -> Any:
    return decode_game(file_bytes(path), fspath(path), parameters)


def decode_game(content: bytes, source: str, parameters: Mapping[str, Exact]) -> Any:
    """The game in the bytes of a file or a stream, which errors call `source`."""
    with located(source):
        text, *notes = decode(content)
        return parse_game(text, parameters, *notes)


def parse_game(text: str, parameters: Mapping[str, Exact], *notes: str) -> Any:
    opening = text[:100_000].replace("\r", "\n").lstrip("\ufeff")
    if are_stages(opening):
        from exactgames.formats.stages import parse_stages

        return parse_stages(text.lstrip("\ufeff"), parameters, *notes)
    if are_rules(opening):
        from exactgames.formats.rules_language import parse_rules

        return parse_rules(text.lstrip("\ufeff"), parameters, *notes)
    grid = split_grid(text)
    table = find_layout(grid.rows)
    payoffs = read_cells(table, grid.decimal_comma, parameters)
    return MatrixGame(payoffs, table.rows, table.columns, title=table.title, notes=[*notes, *grid.notes, *table.notes])


def are_stages(text: str) -> bool:
    """One named matrix is a plain one, unless it mentions itself or a game with a like name, as G1 might G2."""
    names = DEFINITION.findall(text := re.sub("#.*", "", text))
    if not names or not re.search(r"=\s*\[(?!\s*\[)", text):
        return False
    stem = names[0].rstrip("0123456789")
    return len(names) > 1 or len(re.findall(rf"(?<![^\W\d]){stem}\d*\b", text[text.index("=") :])) > 0


def are_rules(text: str) -> bool:
    rule_lines = len(RULE_LINE.findall(text))
    if PLAYERS_LINE.search(text):
        return rule_lines > 0 or bool(re.search(r"^players \S+ \S+$", text, re.MULTILINE))
    return rule_lines > 1 and bool(RULE_LINE.match(text.rstrip().rpartition("\n")[2]))
