"""Reads a matrix game in stages: find the grid, take off what surrounds it, find the labels, and read the cells."""

import re
from collections.abc import Callable
from functools import partial

from exactgames import limits
from exactgames.errors import GameError, LimitError, counted, quoted
from exactgames.exact.conditions import read_conditions
from exactgames.finite.labels import PLAYERS
from exactgames.formats.grids.bracketed_pairs import refuse_adjoined_matrices, with_round_pairs
from exactgames.formats.grids.console_output import printed_grid
from exactgames.formats.grids.grid import Grid, Row
from exactgames.formats.grids.labelled_rows import labelled_grid
from exactgames.formats.grids.latex_markdown import latex_grid, markdown_grid
from exactgames.formats.grids.payoff_pairs import with_pairs
from exactgames.formats.grids.row_or_cell import semicolon_grid
from exactgames.formats.grids.separators import is_comment, split_grid
from exactgames.formats.grids.source_code import code_grid
from exactgames.formats.matrix_pairs import StrategicGame, game_of_pair
from exactgames.formats.options import LOSSES_NOTE, Options
from exactgames.formats.tables.cells import read_cells
from exactgames.formats.tables.doubtful_pairs import refuse_doubtful_pairs, refuse_hidden_pairs
from exactgames.formats.tables.labels import find_layout
from exactgames.formats.tables.player_names import without_players
from exactgames.formats.tables.summary_lines import refuse_summaries, without_summaries
from exactgames.formats.tables.titles import below_title, without_title
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.notation.markup import with_plain_signs

# The layouts that are tried first, in order, before printed output. Each returns None for text in another layout.
FORMS: list[Callable[[str], Grid | None]] = [markdown_grid, latex_grid, code_grid]
ASSUMPTION = re.compile(r'\A"?(?:#|%|<!--) assume ([^\n"]*?)(?: -->)?"?[,;\t]*(?:\n|\Z)')
COMMENT = re.compile(r"^[^\S\n]*(# .*)", re.MULTILINE)
THREE_DEEP = re.compile(r"\s*(?:\w+\s*=\s*)?(?:\[|\((?=[^()]*\]\s*\]\s*,\s*\[))\s*\[\s*\[")
LISTS_OF_LISTS = (
    "Lists nested three deep could be rows of pairs, or two matrices. Write pairs in round brackets, as in "
    "[[(3, 3), (0, 5)], [(5, 0), (1, 1)]], or two matrices as nash.Game([[3, 0], [5, 1]], [[3, 5], [0, 1]])."
)
IN_LABELS = "The cells were split at each {0}. If that is part of a label, put the label in double quotes."
ZERO_SUM = "Each cell has one payoff, so the game was read as zero-sum."
ELISIONS = {"...", "..", "…", "⋮", "⋯", "⋱", *(f"\\{kind}dots" for kind in ("", "l", "c", "v", "d"))}


def parse_table(text: str, options: Options, *notes: str) -> StrategicGame:
    """Return the matrix game in a text of any layout. A comment on the first line may state assumptions."""
    marks = max(map(text.count, ",;\t")) if len(text) > limits.CELLS else 0
    limits.require_at_most(2 * limits.CELLS, marks, "separators in the table", "Use fewer strategies.")
    text = with_round_pairs(given := with_plain_signs(text))
    had_other_brackets = text != given
    assumption = ASSUMPTION.match(text)
    text = "\n" + text[assumption.end() :] if assumption else text
    code = "\n".join("" if is_comment(line) else line for line in text.split("\n"))
    has_bare_pairs = options.decimal == "point" or (options.expects_pairs and not options.decimal)
    printed: Callable[[str], Grid | None] = partial(printed_grid, has_bare_pairs=has_bare_pairs)
    grids = (form(text if form is markdown_grid else code) for form in (*FORMS, printed))
    grid = (
        next(filter(None, grids), None)
        or below_title(code, (code_grid, printed, semicolon_grid))
        or labelled_grid(code, options.decimal)
        or split_grid(code, options.decimal)
    )
    comments = [] if code == text or "Markdown" in "".join(grid.notes) else COMMENT.findall(text)
    if comments:
        notes = (*notes, f"Dropped {counted(len(comments), 'comment')}, starting with {quoted(comments[0])}.")
    try:
        game = game_in(grid._replace(notes=(*notes, *grid.notes)), options, assumption and assumption[1])
    except GameError as error:
        if THREE_DEEP.match(code) and not isinstance(error, LimitError):
            raise GameError(LISTS_OF_LISTS) from None
        if grid.separator in ("|", ";") and could_be_csv(code, grid.separator):
            raise type(error)(f"{error} {IN_LABELS.format(grid.separator)}") from None
        raise
    if had_other_brackets and not isinstance(game, MatrixGame) and game.shape[1] == 2:
        refuse_adjoined_matrices(given)
    return game


def could_be_csv(text: str, mark: str) -> bool:
    """Tell whether each line has equally many commas, and below the first the `mark` stands only before them."""
    lines = [line for line in text.split("\n") if line.strip()]
    is_even = len({line.count(",") for line in lines}) == 1 and "," in text
    return is_even and len(lines) > 1 and not any(mark in line.partition(",")[2] for line in lines[1:])


def parse_workbook(content: bytes, options: Options) -> StrategicGame:
    """Return the matrix game in the bytes of an xlsx file."""
    from exactgames.formats.files.workbook import cell_text, sheet_values

    title, values, notes = sheet_values(content, options.sheet)
    rows = [[with_plain_signs(cell_text(value)) for value in row] for row in values]
    width = max(map(len, values), default=0)
    assumption = ASSUMPTION.match(rows[0][0]) if rows and rows[0] else None
    padded = [Row(cells + [""] * (width - len(cells)), number) for number, cells in enumerate(rows, 1) if cells]
    grid = Grid(
        padded[bool(assumption) :], notes=(f"Read the sheet {title!r} of a workbook.", *notes), separator="cell"
    )
    return game_in(grid, options, assumption and assumption[1])


def game_in(grid: Grid, options: Options, assumption: str | None) -> StrategicGame:
    """Return the matrix game in a grid. `assumption` is the text of any conditions on its parameters."""
    if row := next((row for row in grid.rows if not ELISIONS.isdisjoint(row.cells)), None):
        place = f"Line {row.line}" if row.line else "A row"
        raise GameError(f"{place} has dots where entries were left out. Print the whole matrix, or save it as CSV.")
    if not options.labels:
        grid = without_summaries(without_players(without_title(grid)) if grid.labels is None else grid)
    grid = with_pairs(grid, options)
    table = find_layout(grid, options.labels)
    matrices, remarks = read_cells(table, grid, options)
    if not options.labels:
        refuse_summaries(matrices[0], table)
    notes, players = [*grid.notes, *table.notes, *remarks], grid.players or table.players or PLAYERS
    if options.losses:
        matrices = [[[-entry for entry in row] for row in matrix] for matrix in matrices]
        loser = "each player" if len(matrices) > 1 else players[0]
        notes.append(LOSSES_NOTE.format(loser))
    title = grid.title or table.title
    if len(matrices) > 1:
        game = game_of_pair(matrices[0], matrices[1], notes, table.rows, table.columns, players, title)
        if not isinstance(game, MatrixGame):
            refuse_doubtful_pairs(table, are_labels_guessed=not (options.labels or grid.labels or table.players))
    else:
        if options.expects_pairs:
            notes.append(ZERO_SUM)
            if not options.labels:
                refuse_hidden_pairs(table, grid)
        game = MatrixGame(matrices[0], table.rows, table.columns, players=players, title=title, notes=notes)
    return game.assuming(read_conditions(assumption, options.parameters)) if assumption else game
