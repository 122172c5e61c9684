"""The public functions that solve, read, write and verify. Each takes a game in any form, and asks its kind."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from os import PathLike
from typing import TYPE_CHECKING, Any, cast, overload

from exactgames import limits
from exactgames.aliases import JsonValue
from exactgames.core.certified import Certified
from exactgames.core.game import Game
from exactgames.core.gate import Gate
from exactgames.core.solution import Solution
from exactgames.errors import CertificateError, GameError, quoted
from exactgames.exact.conditions import read_conditions
from exactgames.exact.parameters import exact_values
from exactgames.finite.findings import OptimalSets, PureOptima
from exactgames.formats.options import Options
from exactgames.interop.libraries import GAMBIT, SPIEL, library_of
from exactgames.kinds.contract import kind_of
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.kinds.solving import equilibria_of, general_kind, solved_for_caller, subgame_perfect_of
from exactgames.kinds.tree.nodes import Node
from exactgames.report import Reportable
from exactgames.validation import as_path, require_count

if TYPE_CHECKING:
    from exactgames.checker import Verified
    from exactgames.kinds.bimatrix.equilibria import Equilibria
    from exactgames.kinds.bitree.equilibria import TreeEquilibria
    from exactgames.kinds.bitree.game import GeneralSumTree
    from exactgames.kinds.bitree.perfection import SubgamePerfect
    from exactgames.kinds.continuous.game import ContinuousGame
    from exactgames.kinds.continuous.solution import ContinuousSolution
    from exactgames.kinds.infinite.game import InfiniteGame
    from exactgames.kinds.infinite.solution import InfiniteSolution
    from exactgames.kinds.matrix.solution import MatrixSolution
    from exactgames.kinds.recursion.game import RecursionGame
    from exactgames.kinds.recursion.solution import RecursionSolution
    from exactgames.kinds.sized.game import SizedGame
    from exactgames.kinds.sized.solution import SizedSolution
    from exactgames.kinds.square.game import SquareGame
    from exactgames.kinds.square.solution import SquareSolution
    from exactgames.kinds.staged.game import StagedGame
    from exactgames.kinds.staged.solution import StagedSolution
    from exactgames.kinds.table import SizeTable
    from exactgames.kinds.tree.game import TreeGame
    from exactgames.kinds.tree.solution import TreeSolution
    from exactgames.symbolic.cover import SymbolicSolution

NAME = re.compile(r"[A-Za-z]{2,}(?:[-/][A-Za-z]+)+|[^\s,;]*\.[A-Za-z]\w{1,4}")


# Whether a game has parameters or roots is known only at run time, which is why three of the results are unions.
@overload
def solve(
    game: Sequence[Sequence[float | Fraction]], *, assume: object = None, verify: bool = True
) -> "MatrixSolution": ...
@overload
def solve(game: MatrixGame, *, assume: object = None, verify: bool = True) -> "MatrixSolution | SymbolicSolution": ...
@overload
def solve(game: "TreeGame", *, assume: object = None, verify: bool = True) -> "TreeSolution | SymbolicSolution": ...
@overload
def solve(game: "StagedGame", *, assume: object = None, verify: bool = True) -> "StagedSolution": ...
@overload
def solve(game: "RecursionGame", *, assume: object = None, verify: bool = True) -> "RecursionSolution": ...
@overload
def solve(
    game: "ContinuousGame", *, assume: object = None, verify: bool = True
) -> "ContinuousSolution | SymbolicSolution": ...
@overload
def solve(game: "SizedGame", *, assume: object = None, verify: bool = True) -> "SizedSolution": ...
@overload
def solve(game: "InfiniteGame", *, assume: object = None, verify: bool = True) -> "InfiniteSolution": ...
@overload
def solve(game: "SquareGame", *, assume: object = None, verify: bool = True) -> "SquareSolution": ...
@overload
def solve(game: object, *, assume: object = None, verify: bool = True) -> Solution: ...
def solve(game: object, *, assume: object = None, verify: bool = True) -> Solution:
    """Return the exact value of a game, and an optimal strategy for each player.

    `game` is a game object, a list of rows, a NumPy array, a SymPy matrix, a pandas frame, the text of a game, or a
    game of Nashpy's, pygambit's or OpenSpiel's. With parameters, the answer covers all their values, or those that
    `assume` allows, as in "0 <= t <= 1".

    The independent checker accepts the answer before it is returned, unless `verify` is false. The solver of a matrix
    or a tree of rational numbers ends in an exact test of its own, so there the checker waits until it is printed.

    >>> solve("1 -2; -7 8").value
    Fraction(-1, 3)
    """
    return solved_for_caller(as_game(game, assume), verify)


@overload
def equilibria(game: "TreeGame | GeneralSumTree", *, verify: bool = True) -> "TreeEquilibria": ...
@overload
def equilibria(game: object, *, verify: bool = True) -> "Equilibria": ...
def equilibria(game: object, *, verify: bool = True) -> "Equilibria":
    """Return all the Nash equilibria of a matrix or a tree, whether or not its payoffs have a constant sum.

    `game` is anything that `solve` takes, or two matrices as `(A, B)`, a list of rows of pairs, or a game of Nashpy's.
    The independent checker confirms that each is an equilibrium and that none is missing, unless `verify` is false.

    >>> [str(each.row) for each in equilibria("(2, 1) (0, 0); (0, 0) (1, 2)")]
    ['always R1', 'always R2', 'R1 2/3, R2 1/3']
    """
    return cast("Equilibria", equilibria_of(as_general_game(game), Gate(verify)))


def subgame_perfect(game: object) -> "SubgamePerfect":
    """Return the subgame-perfect equilibria of a tree, even if its strategic form is too large for `equilibria`.

    With perfect information this is backward induction, with every way of breaking ties. No certificate covers the
    result, but each profile in it has passed an exact test of best responses in every subgame.

    >>> from exactgames import catalog
    >>> found = subgame_perfect(catalog.centipede(100))
    >>> print(len(found), found[0].row["move 1"], *found[0].payoffs)
    1 always take 2 0
    """
    return cast("SubgamePerfect", subgame_perfect_of(as_game(game)))


def tabulate(
    game: object, parameters: Mapping[Any, object], *, assume: object = None, verify: bool = True
) -> "SizeTable":
    """Solve a game at each of several sizes, and return the table of the solutions.

    `game` is a game with parameters, its text, or a function that builds it, such as one of the catalogue. In
    `parameters`, a size has a `range` or text such as "2..10", and any other parameter may have one value. The
    independent checker accepts each row before the table is returned, unless `verify` is false.

    >>> table = tabulate("n 0; 0 1", {"n": range(1, 4)})
    >>> [str(solution.value) for solution in table.solutions.values()]
    ['1/2', '2/3', '3/4']
    """
    from inspect import signature

    from exactgames.kinds.tabulating import size_table

    if not isinstance(parameters, Mapping):
        raise GameError(
            f"Sizes are set by a mapping, such as {{'n': range(2, 11)}}, not by a {type(parameters).__name__}."
        )
    settings = {str(name): value for name, value in parameters.items()}
    if callable(game):
        try:
            signature(game).bind(**settings)
        except TypeError as error:
            raise GameError(f"The function cannot be called with these parameters: {error}.") from None

    def build(values: dict[str, object]) -> Game:
        if callable(game):
            made = as_game(game(**values))
        else:
            made = parse(game, values) if isinstance(game, str) else as_game(game).subs(values)
        if assume is None:
            return made
        numbers = {name: value for name, value in values.items() if name not in made.symbols}
        return made.assuming(read_conditions(assume, exact_values(numbers), made.symbols))

    return size_table(build, settings, Gate(verify))


def optimal_sets(
    game: object, *, assume: object = None, max_vertices: int = limits.VERTICES, verify: bool = True
) -> OptimalSets:
    """Return the set of all optimal strategies of each player, with at most `max_vertices` vertices listed for each.

    The independent checker accepts the result before it is returned, unless `verify` is false.

    >>> sets = optimal_sets("1 1 0 0 0; 0 1 1 0 0; 0 0 1 1 0; 0 0 0 1 1")
    >>> print(sets.row)
    R1 = R4 = 1/3, R2 + R3 = 1/3
    >>> sets.row.dimension, len(sets.row.vertices), sets.column.is_unique, ["1/3", "1/6", "1/6", "1/3"] in sets.row
    (1, 2, True, True)
    """
    require_count("max_vertices", max_vertices)
    game = as_game(game, assume)
    kind = kind_of(game)
    kind.require(game, "optimal_sets", "Describing every optimum")
    return Gate(verify).admit(kind.optimal_sets(solved_for_caller(game, verify), max_vertices))


def pure_optima(game: object, *, verify: bool = True) -> PureOptima:
    """Return a pure optimal strategy of each player, or None for a player who must mix.

    The independent checker accepts the result before it is returned, unless `verify` is false.

    >>> optima = pure_optima("0 1 2; 1 0 1; 2 1 0")
    >>> optima.row, optima.column.support
    (None, ('C2',))
    """
    kind = kind_of(game := as_game(game))
    kind.require(game, "pure_optima", "Finding pure optima")
    return Gate(verify).admit(kind.pure_optima(solved_for_caller(game, verify)))


def lean_proof(result: Solution | OptimalSets) -> str:
    """Return the text of a Lean 4 file that proves a result of `solve` or `optimal_sets` for a matrix of rationals.

    Save it in UTF-8. This does not run Lean.

    >>> "def value : Rat := -1/3" in lean_proof(solve("1 -2; -7 8"))
    True
    """
    from exactgames.lean.scope import require_statable
    from exactgames.lean.writer import lean_text

    if isinstance(result, Certified):
        require_statable(result._subject, "A proof in Lean")
    if not isinstance(result, Solution | OptimalSets):
        raise GameError(
            f"lean_proof takes a result, not a {type(result).__name__}. Give it solve(game) or optimal_sets(game)."
        )
    return lean_text(result, result._standing, "A proof in Lean")


def parse(
    text: str,
    parameters: Mapping[str, object] | None = None,
    *,
    labels: str | None = None,
    decimal: str | None = None,
    losses: bool = False,
) -> Game:
    """Return the game that a piece of text states, with values for any `parameters`. The text is never taken for a
    path.

    Three options settle what a table leaves open. `labels` says which sides have labels: "none", "rows", "columns" or
    "both". `decimal` is "point" or "comma". With `losses`, the entries are what the first player pays.

    >>> parse("1 -2; -7 8") == MatrixGame([[1, -2], [-7, 8]])
    True
    """
    if not isinstance(text, str):
        raise GameError(f"parse takes text, not a {type(text).__name__}. To open a file, use exactgames.read(path).")
    return game_in_text(text, Options(exact_values(parameters), labels, decimal, losses))


def game_in_text(text: str, options: Options) -> Game:
    """Return the game that a piece of text states."""
    from exactgames.formats.reader import parse_game

    if len(text.split(maxsplit=1)) == 1:
        refuse_name(text)
    return parse_game(text, options)


def refuse_name(text: str) -> None:
    """Refuse a lone word that looks like a name, such as kuhn-poker, which would otherwise be read as arithmetic."""
    from exactgames.catalog import index

    if entry := index.find(text.strip()):
        raise GameError(f"Text is never a name. For that classic, use exactgames.catalog.{entry.build.__name__}().")
    if NAME.fullmatch(text.strip()):
        raise GameError(f"{quoted(text)} looks like a name, not a game. Use exactgames.read(path), or the catalogue.")


def read(
    path: str | PathLike[str],
    parameters: Mapping[str, object] | None = None,
    *,
    labels: str | None = None,
    decimal: str | None = None,
    losses: bool = False,
    sheet: str | None = None,
) -> Game:
    """Return the game in a file. Its form is recognised from the content, and the options are those of `parse`.

    `sheet` names one sheet of a workbook.

    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = Path(folder, "game.txt").write_text("1 -2; -7 t")
    ...     read(Path(folder, "game.txt"), {"t": 8}) == parse("1 -2; -7 8")
    True
    """
    from exactgames.formats.reader import read_game

    if not isinstance(path, str | PathLike):
        raise GameError(f"read takes a path, not a {type(path).__name__}. For text, use exactgames.parse(text).")
    return read_game(path, Options(exact_values(parameters), labels, decimal, losses, sheet))


def write(game: object, path: str | PathLike[str]) -> None:
    """Save a game in the form that the path ends in: csv, xlsx, tex, md, nfg, efg or lp.

    It issues a `UserWarning` if a label had to be respelt, or if a program that reads this form cannot read this game.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     write([[1, -2], [-7, 8]], f"{folder}/game.nfg")
    ...     solve(read(f"{folder}/game.nfg")).value
    Fraction(-1, 3)
    """
    from exactgames.formats.files.saving import write_file
    from exactgames.formats.writer import written

    target = as_path("path", path)
    write_file(target, written(as_game(game), target.suffix))


def verify(
    certificate: Mapping[str, JsonValue] | str | bytes, game: object = None, *, assume: object = None
) -> "Verified":
    """Run the independent checker on a certificate, and return what it proves.

    The certificate is a dictionary or JSON text. If `game` is given, the certificate must be about that game. This
    raises `CertificateError` if the certificate proves nothing, and `GameError` if it cannot be read.

    >>> verify(solve([[1, -2], [-7, 8]]).certificate).value
    Fraction(-1, 3)
    """
    from exactgames import checker
    from exactgames.checker.document import load

    if game is None and assume is not None:
        raise GameError("assume is about a game. Give the game, or leave it out.")
    try:
        stated = None
        if game is not None:
            document = load(certificate) if isinstance(certificate, str | bytes) else certificate
            given = as_general_game(game) if is_of_equilibria(document) else game
            certificate, stated = document, as_certified(as_game(given, assume), document)._data()
        return checker.verify(certificate, stated)
    except checker.Unreadable as error:
        raise GameError(str(error)) from None
    except checker.Rejected as error:
        raise CertificateError(str(error)) from None


def is_of_equilibria(certificate: JsonValue) -> bool:
    """Tell whether a certificate lists the equilibria of a game."""
    return isinstance(certificate, Mapping) and certificate.get("kind") == "bimatrix"


def as_certified(game: Game, certificate: JsonValue) -> Game:
    """Return a game as a certificate would state it. One of equilibria gives both payoffs, even if their sum is 0."""
    if is_of_equilibria(certificate) and kind_of(game).general_sums:
        return general_kind(game).with_both_payoffs(game)
    return kind_of(game).certified(game)


def as_game(given: object, assume: object = None) -> Game:
    """Return a game object for a game in any form, narrowed by `assume`. Explain the usual mistakes."""
    if assume is not None:
        return as_game(given).assuming(assume)
    if type(given) is list:
        return game_of_payoffs(given)
    if isinstance(given, Game):
        return given
    if isinstance(given, Solution):
        raise GameError("A solution is not a game. Give solution.game.")
    if isinstance(given, Reportable) and hasattr(given, "game"):
        raise GameError("A result is not a game. Give result.game.")
    if isinstance(given, Node):
        raise GameError("A node is not yet a game. Name the players, as in TreeGame(node, ['Ann', 'Bob']).")
    if isinstance(given, PathLike):
        raise GameError("A path is not a game. Open it first, with exactgames.read(path).")
    if library_of(given) in (GAMBIT, SPIEL):
        from exactgames.interop.exchange import game_from

        return game_from(given)
    if callable(given):
        raise GameError("A function is not a game. Call it first, as in catalog.morra(), or decorate it with @rules.")
    return parse(given) if isinstance(given, str) else game_of_payoffs(given)


def as_strategy(strategy: object, side: int, game: Game, given_game: object) -> object:
    """Return a player's part of pygambit's profile or OpenSpiel's policy as plain data, and anything else as it is.

    `game` is what `as_game` made of `given_game`.
    """
    if library_of(strategy) not in (GAMBIT, SPIEL):
        return strategy
    from exactgames.interop.exchange import strategy_from

    return strategy_from(strategy, side, game, given_game)


def as_general_game(given: object) -> Game:
    """Return what `as_game` does, for a task that is meant for general-sum games. A cell such as 3,1 is then a pair."""
    return game_in_text(given, Options({}, expects_pairs=True)) if isinstance(given, str) else as_game(given)


def game_of_payoffs(given: object) -> Game:
    """Return the game of a matrix, or failing that, of an object with both players' payoffs."""
    try:
        return MatrixGame(given)
    except GameError as error:
        problem = error
    from exactgames.formats.objects import game_of_both

    if game := game_of_both(given):
        return game
    raise problem
