"""The public functions. Each takes a game in any form and hands it to the code for its kind."""

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from exactgames import limits
from exactgames.errors import CertificateError, GameError
from exactgames.matrix.all_optima import OptimalSets, all_optima
from exactgames.matrix.game import MatrixGame
from exactgames.matrix.solution import MatrixSolution
from exactgames.matrix.solver import solve_matrix

if TYPE_CHECKING:
    from exactgames.checker import Verified


def solve(game: Any) -> MatrixSolution:
    """The exact value of a game, and an optimal strategy for each player.

    `game` is a game object, a list of rows, a NumPy array, a SymPy matrix, a pandas frame, or the text of a game.

    >>> solve("1 -2; -7 8").value
    Fraction(-1, 3)
    """
    return solve_matrix(as_game(game))


def optimal_sets(game: Any, *, max_vertices: int = limits.VERTICES) -> OptimalSets:
    """Every optimal strategy of each player. At most `max_vertices` vertices are listed for each.

    >>> sets = optimal_sets("1 1 0 0 0; 0 1 1 0 0; 0 0 1 1 0; 0 0 0 1 1")
    >>> print(sets.row)
    R1 = R4 = 1/3, R2 + R3 = 1/3
    >>> sets.row.dimension, len(sets.row.vertices), sets.column.is_unique, ["1/3", "1/6", "1/6", "1/3"] in sets.row
    (1, 2, True, True)
    """
    if type(max_vertices) is not int or max_vertices < 1:
        raise GameError("max_vertices must be a whole number of at least 1.")
    return all_optima(solve(game), max_vertices)


def parse(text: str) -> MatrixGame:
    """The game that a piece of text states. The text is never taken for a path.

    >>> parse("1 -2; -7 8") == MatrixGame([[1, -2], [-7, 8]])
    True
    """
    from exactgames.formats import parse_game

    if not isinstance(text, str):
        raise GameError(f"parse takes text, not a {type(text).__name__}. To open a file, use exactgames.read(path).")
    return parse_game(text)


def read(path: str | PathLike[str]) -> MatrixGame:
    """The game in a file. Its form is recognised from the content."""
    from exactgames.formats import read_game

    if not isinstance(path, str | PathLike):
        raise GameError(f"read takes a path, not a {type(path).__name__}. For text, use exactgames.parse(text).")
    return read_game(path)


def verify(certificate: Mapping[str, Any] | str | bytes, game: Any = None) -> "Verified":
    """What a certificate proves, according to the independent checker.

    The certificate is a dictionary or JSON text. With `game`, it must also be about that game.
    Raises `CertificateError` if it proves nothing, and `GameError` if it cannot be read.

    >>> verify(solve([[1, -2], [-7, 8]]).certificate).value
    Fraction(-1, 3)
    """
    from exactgames import checker

    try:
        return checker.verify(certificate, None if game is None else as_game(game)._data())
    except checker.Unreadable as error:
        raise GameError(str(error)) from None
    except checker.Rejected as error:
        raise CertificateError(str(error)) from None


def as_game(given: Any) -> MatrixGame:
    if type(given) is list:
        return MatrixGame(given)
    if isinstance(given, MatrixGame):
        return given
    if isinstance(given, PathLike):
        raise GameError("A path is not a game. Open it first, with exactgames.read(path).")
    if callable(given):
        raise GameError("A function is not a game. Call it first, as in catalog.morra().")
    return parse(given) if isinstance(given, str) else MatrixGame(given)
