"""Chooses a figure from those that a game's kind offers, draws it, and saves it as TikZ or as an image."""

import io
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from exactgames import api
from exactgames.core.game import Game
from exactgames.core.gate import Gate
from exactgames.core.solution import Solution
from exactgames.errors import GameError
from exactgames.formats.files.saving import write_file
from exactgames.kinds.contract import Figure, kind_of
from exactgames.kinds.solving import studied
from exactgames.report import drawing, latex
from exactgames.report.document import Drawing
from exactgames.report.latex_characters import warn_of_unsettable
from exactgames.validation import as_path

if TYPE_CHECKING:
    import matplotlib.figure

TIKZ_ENDINGS = ".tex", ".tikz"
ENDINGS = *TIKZ_ENDINGS, ".svg", ".pdf", ".png"
UNCHECKED = "This figure shows an unchecked solution."


@dataclass(frozen=True, repr=False)
class Picture:
    """A figure of a game, as `draw` returns it. A notebook shows it as an image."""

    _source: Drawing

    def latex(self, *, standalone: bool = False) -> str:
        r"""Return the figure as TikZ code for `\input`, or with `standalone` as a whole LaTeX document.

        A figure shrinks to fit the line and the page. One that is far too large raises `GameError`.

        >>> draw("1 -2; -7 8").latex(standalone=True).startswith(r"\documentclass")
        True
        """
        text = latex.document(latex.captioned(self._source)) if standalone else f"{latex.tikz(self._source)}\n"
        warn_of_unsettable(text)
        return text

    def plot(self) -> "matplotlib.figure.Figure":
        """Return the figure as a new matplotlib `Figure`, which you can change before you save it.

        >>> type(draw("1 -2; -7 8").plot()).__name__
        'Figure'
        """
        return drawing.figure_of(self._source)

    def save(self, path: str | PathLike[str], *, standalone: bool = False) -> None:
        """Write the figure to a file, whose ending chooses TikZ (.tex or .tikz), SVG, PDF or PNG.

        With `standalone`, a TikZ file is a whole LaTeX document.

        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     draw("1 -2; -7 8").save(path := Path(folder, "envelope.tex"))
        ...     "tikzpicture" in path.read_text()
        True
        """
        write_file(target := as_path("path", path), self._content(target, standalone))

    def _content(self, path: Path, standalone: bool = False) -> bytes:
        """Return what `save` writes to a path."""
        ending = require_ending(path)
        return self.latex(standalone=standalone).encode() if ending in TIKZ_ENDINGS else self._bytes(ending[1:])

    def _bytes(self, form: str) -> bytes:
        """Return the figure as the content of an image file, with no date in it."""
        import matplotlib

        content, undated = io.BytesIO(), {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
        with matplotlib.rc_context({"svg.hashsalt": "exactgames"}):  # or the ids in an SVG would be random
            self.plot().savefig(content, format=form, dpi=150, metadata=undated.get(form))
        return content.getvalue()

    def _repr_png_(self) -> bytes:
        return self._bytes("png")

    def __repr__(self) -> str:
        return "<Picture>"


def require_ending(path: Path) -> str:
    """Return the path's ending in lower case. Raise `GameError` if no figure can be saved with that ending."""
    if path.suffix.lower() not in ENDINGS:
        raise GameError("A figure is TikZ, SVG, PDF or PNG. End the file's name in .tex, .svg, .pdf or .png.")
    return path.suffix.lower()


def chosen_figure(game: Game, name: str | None) -> Figure:
    """Return the figure of this name, or without a name the likeliest one."""
    if not (possible := kind_of(game).figures(game)):
        raise GameError(
            "This game has no figure. There are figures of trees, of continuous hands, of Guess It, of games on two "
            "intervals, of games with one real parameter and no free size, and of matrices of rational numbers in "
            "which a player has two or three strategies. Use explain for a worked solution with tables."
        )
    if name not in (None, *possible):
        raise GameError(f"This game has no such figure. It has: {', '.join(possible)}.")
    return possible[name or next(iter(possible))]


def unsolved_picture(game: Game, name: str | None) -> Picture:
    """Draw the figure of this name, or else the first that has such a form, without solving the game."""
    game = kind_of(game).drawn(game, name)
    chosen_figure(game, name)
    forms = {each: figure.unsolved for each, figure in kind_of(game).figures(game).items() if figure.unsolved}
    if not forms:
        raise GameError("Every figure of this game shows its solution, so none can be drawn unsolved. Draw it solved.")
    if name not in (None, *forms):
        raise GameError(f"That figure is nothing without the solution. These can be unsolved: {', '.join(forms)}.")
    return Picture(forms[name or next(iter(forms))](game))


def require_drawable(game: Game, name: str | None, path: Path) -> None:
    """Refuse a figure that cannot be saved as `path`, before the game is solved and any other file is written."""
    chosen_figure(kind_of(game).drawn(game, name), name)
    require_ending(path)


def picture_of(game: Game, name: str | None, gate: Gate, held: Solution | None = None) -> Picture:
    """Draw a figure from a solution that has passed the gate: the one that the user holds, or else a new one."""
    if (form := kind_of(game).drawn(game, name)) is not game:
        game, held = form, None
    figure = chosen_figure(game, name)
    source = figure.draw(lambda: studied(game, gate) if held is None else gate.readmit(held), gate)
    return Picture(drawing.with_note(source, UNCHECKED) if gate.unchecked and figure.shows_solution else source)


def draw(
    game: object, figure: str | None = None, *, assume: object = None, verify: bool = True, unsolved: bool = False
) -> Picture:
    """Return a figure of a game and its solution.

    `figure` is "tree", "envelope", "triangle", "dials", "curves" or "strategies", or for a general-sum game
    "responses", "envelope" or "payoffs". By default it is the first that suits the game. Give a solution in the place
    of its game to avoid solving it again. `assume` narrows the game's parameters, as in `solve`.

    A solution that the figure shows first passes the independent checker. With `verify=False` that is skipped, and the
    figure says so. With `unsolved`, the game is not solved, and the figure is the one for the page of the problem.

    >>> "tikzpicture" in draw("1 -2; -7 8", "envelope").latex()
    True
    """
    if isinstance(game, Solution) and assume is None:
        posed, held = game.game, game
    else:
        posed, held = api.as_game(game, assume), None
    return unsolved_picture(posed, figure) if unsolved else picture_of(posed, figure, Gate(verify), held)
