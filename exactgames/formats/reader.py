"""Runs the stages of reading, and says which file an error is in."""

from os import PathLike, fspath

from exactgames.errors import GameError
from exactgames.formats.cells import read_cells
from exactgames.formats.decoding import decode, file_bytes
from exactgames.formats.grid import split_grid
from exactgames.formats.layout import find_layout
from exactgames.matrix.game import MatrixGame


def read_game(path: str | PathLike[str]) -> MatrixGame:
    return decode_game(file_bytes(path), fspath(path))


def decode_game(content: bytes, source: str) -> MatrixGame:
    """The game in the bytes of a file or a stream, which errors call `source`."""
    try:
        return parse_game(*decode(content))
    except GameError as error:
        raise type(error)(f"{source}: {error}") from None


def parse_game(text: str, *notes: str) -> MatrixGame:
    grid = split_grid(text)
    table = find_layout(grid.rows)
    payoffs = read_cells(table, grid.decimal_comma)
    return MatrixGame(payoffs, table.rows, table.columns, title=table.title, notes=[*notes, *grid.notes, *table.notes])
