"""Writes a game for other tools. Labels stay text, and each form reads back as the same game, or else warns."""

import io
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, cast

from exactgames.core.game import Game
from exactgames.errors import GameError, LimitError, quoted
from exactgames.exact.formulas import Exact, exact_text, is_rational
from exactgames.formats.cplex_lp import programme_text
from exactgames.formats.gambit_writer import efg_text, nfg_text
from exactgames.formats.matrix_pairs import StrategicGame, cells_of
from exactgames.kinds.bitree.game import GeneralSumTree
from exactgames.kinds.contract import kind_of
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.kinds.tree.game import TreeGame
from exactgames.kinds.tree.nodes import Move
from exactgames.report import Line, Math, Table, line, markdown
from exactgames.report.document import visible
from exactgames.report.latex_characters import warn_of_unsettable
from exactgames.report.latex_tables import whole_table
from exactgames.report.numbers import exact

ACTIVE = re.compile(r"\s*[=+\-@'＝＋－＠]|[\t\r]")  # what a spreadsheet takes for the start of a formula
SPREADSHEET_DIGITS = 10**15


def as_text(cell: str) -> str:
    """Return a CSV cell with an apostrophe in front if a spreadsheet would run it. The reader takes that off again."""
    return "'" + cell if ACTIVE.match(cell) else cell


def corner_of(game: StrategicGame) -> str:
    """Return the top left cell of a table, which names both players."""
    return " \\ ".join(game.players)


def cell_text(payoffs: Sequence[Exact]) -> str:
    """Return the text of a cell with one payoff, or with a pair.

    A parameter of several letters is put in brackets, so that it is not read back as a word.
    """
    texts = [f"({text})" if text.isalpha() and len(text) > 1 else text for text in map(exact_text, payoffs)]
    return f"({', '.join(texts)})" if len(texts) > 1 else texts[0]


def assumed(game: StrategicGame, form: str) -> list[str]:
    """Return the game's assumptions as one comment line made from the template `form`, or no line if it has none."""
    return [form.format(f"assume {', '.join(map(str, game._assumptions))}")] if game._assumptions else []


def csv_text(game: StrategicGame) -> str:
    """Return the game as CSV. Every label is in quotes, so that nothing in it can be taken for a separator."""

    def label(text: str) -> str:
        return '"' + as_text(visible(text)).replace('"', '""') + '"'

    def cell(payoffs: Sequence[Exact]) -> str:
        return cell_text(payoffs) if len(payoffs) == 1 and is_rational(payoffs[0]) else label(cell_text(payoffs))

    lines = [",".join(map(label, [corner_of(game), *game.columns]))]
    lines += [",".join([label(name), *map(cell, row)]) for name, row in zip(game.rows, cells_of(game), strict=True)]
    text = "\r\n".join([*assumed(game, '"# {}"'), *lines, ""])
    return text if text.isascii() else "\ufeff" + text  # or Excel would take it for Windows-1252


def workbook_bytes(title: str, rows: Sequence[Sequence[object]]) -> bytes:
    """Return an xlsx file with one sheet, called `title`. Strings are stored as text, whatever they start with."""
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    if len(rows) > 2**20 or any(len(row) > 2**14 or any(len(str(each)) >= 2**15 for each in row) for row in rows):
        raise LimitError(
            "A workbook is limited to 1,048,576 rows, 16,384 columns and 32,767 characters in a cell. Write CSV."
        )
    book, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet(title)

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, "\n".join(map(visible, value.split("\n"))) or None)
        text.data_type, text.number_format = "s" if value else "n", "@"
        return text

    try:
        for row in rows:
            sheet.append(list(map(cell, row)))
        book.save(content)
    except OSError as error:  # openpyxl puts each sheet in a temporary file first
        raise GameError(f"Cannot write the workbook's temporary file: {error.strerror}. Write CSV.") from None
    finally:
        with suppress(Exception):
            sheet.close()  # or a sheet that was left open would print a traceback as Python ends
    return content.getvalue()


def workbook_of(game: StrategicGame) -> bytes:
    """Return the game as an xlsx file. Only integers that a spreadsheet holds exactly are stored as numbers."""

    def cell(payoffs: Sequence[Exact]) -> int | str:
        is_plain = len(payoffs) == 1 and type(payoffs[0]) is int and abs(payoffs[0]) < SPREADSHEET_DIGITS
        return payoffs[0] if is_plain else cell_text(payoffs)

    rows = [[name, *map(cell, row)] for name, row in zip(game.rows, cells_of(game), strict=True)]
    return workbook_bytes(
        "Game", [*([each] for each in assumed(game, "# {}")), [corner_of(game), *game.columns], *rows]
    )


def table_of(game: StrategicGame) -> Table:
    """Return the game as a report's table, to be rendered as LaTeX or Markdown."""

    def cell(payoffs: Sequence[Exact]) -> Line:
        first, *others = map(exact, payoffs)
        if others:
            return line(Math("", f"({first.latex}, {others[0].latex})"))
        return line(Math("", f"({first.latex})") if first.text.isalpha() and len(first.text) > 1 else first)

    body = [[line(name), *map(cell, row)] for name, row in zip(game.rows, cells_of(game), strict=True)]
    return Table([line(label) for label in (corner_of(game), *game.columns)], body)


def tex_text(game: StrategicGame) -> str:
    """Return the game as one LaTeX table, however wide, with no macros, so that it can be read back."""
    text = "\n".join([*assumed(game, "% {}"), whole_table(table_of(game)), ""])
    warn_of_unsettable(text)
    return text


def as_tree(game: StrategicGame) -> TreeGame | GeneralSumTree:
    """Return a game as a tree in which the second player moves without seeing the first player's move."""
    leaves = game._entries if isinstance(game, MatrixGame) else cells_of(game)
    replies = (Move(game.players[1], dict(zip(game.columns, row, strict=True)), "at the start") for row in leaves)
    root = Move(game.players[0], dict(zip(game.rows, replies, strict=True)))
    if isinstance(game, MatrixGame):
        return TreeGame(root, game.players, title=game.title, constant_sum=game.constant_sum)
    return GeneralSumTree(root, game.players, title=game.title)


# The writer of efg takes a tree, and the others take a game in strategic form.
WRITERS: dict[str, Callable[[Any], str | bytes]] = {
    "csv": csv_text,
    "xlsx": workbook_of,
    "tex": tex_text,
    "md": lambda game: "\n".join([*assumed(game, "<!-- {} -->\n"), markdown.render([table_of(game)]), ""]),
    "nfg": nfg_text,
    "efg": efg_text,
    "lp": programme_text,
}


def written(game: Game, form: str) -> bytes:
    """Return the bytes of a game in the format with the file ending `form`.

    A tree becomes its strategic form, except in efg, where a matrix becomes a tree.
    """
    form = {"latex": "tex", "markdown": "md"}.get(form := form.lower().lstrip("."), form)
    if form not in WRITERS:
        raise GameError(
            f"{quoted(form)} is not a form that can be written. End the name in one of {', '.join(WRITERS)}."
        )
    kind = kind_of(game)
    if form == "lp" and kind.is_general_sum:
        raise GameError("A general-sum game has no linear programme. Write it as .nfg, or in another form.")
    tree = kind.extensive_form(game)
    if tree is None:
        game = kind.strategic_form(game)
    if form in ("nfg", "efg", "lp"):
        game._require_rational(f"The .{form} format")
    content = WRITERS[form](
        (tree or as_tree(cast(StrategicGame, game))) if form == "efg" else kind_of(game).strategic_form(game)
    )
    return content.encode(errors="replace") if isinstance(content, str) else content
