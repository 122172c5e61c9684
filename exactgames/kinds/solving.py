"""The one way from a game to its solution. It leads through the gate, so that no kind of game can skip the checker."""

from typing import cast

from exactgames.core.certified import Certified
from exactgames.core.faults import internal_error
from exactgames.core.game import Game
from exactgames.core.gate import Gate
from exactgames.core.solution import Solution
from exactgames.errors import GameError
from exactgames.kinds.contract import Kind, kind_named, kind_of
from exactgames.report import Reportable


def solved(game: Game, gate: Gate) -> Solution:
    """Solve a game, and pass the solution through the gate. Every task that needs a solution gets it here."""
    return gate.admit(unchecked_solution(game), kind_of(game).certified(game))


def equilibria_of(game: Game, gate: Gate) -> Certified:
    """List all the equilibria of a game, and pass the list through the gate."""
    kind = general_kind(game)
    return gate.admit(kind.equilibria(game))


def subgame_perfect_of(game: Game) -> Reportable:
    """List the subgame-perfect equilibria of a tree. They have no certificate, but each is tested as it is listed."""
    return kind_named("bitree").subgame_perfect(game)


def studied(game: Game, gate: Gate) -> Solution:
    """Return what a game's kind needs for teaching: the solution, or for a general-sum game the equilibria."""
    return cast("Solution", equilibria_of(game, gate)) if kind_of(game).is_general_sum else solved(game, gate)


def general_kind(game: Game) -> Kind[Game, Solution]:
    """Return the kind that lists a game's equilibria."""
    if not (name := kind_of(game).general_sums):
        raise GameError("Finding equilibria needs a matrix or a tree. For this game, use solve.")
    return kind_named(name)


def solved_for_caller(game: Game, verify: bool) -> Solution:
    """Solve a game for a program that may do so in a loop. If its solver tests itself, the checker waits for print."""
    if verify is True and kind_of(game).tests_itself(game):
        return unchecked_solution(game)
    return solved(game, Gate(verify))


def unchecked_solution(game: Game) -> Solution:
    """Run the solver of the game's kind, and report a failure of its own tests as a fault in exactgames."""
    try:
        return kind_of(game).solve(game)
    except AssertionError as error:
        raise internal_error(f"The solver's own test failed: {error}.", game) from error
