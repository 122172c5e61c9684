"""Says which games can be written for Lean. Any other is refused before it is solved."""

from exactgames import limits
from exactgames.core.game import Game
from exactgames.errors import GameError
from exactgames.kinds.contract import kind_of
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.kinds.tree.game import TreeGame

CERTIFICATE = "A certificate (--certificate) proves the answer too, and needs no Lean."


def require_statable(game: Game, called: str) -> MatrixGame:
    """Return a game if it is a matrix of rationals within Lean's limits. Messages name the task `called`."""
    if not isinstance(game, MatrixGame):
        raise GameError(f"{called} needs a zero-sum or constant-sum matrix of rational numbers. {way_on(game)}")
    game._require_rational(called)
    height, width = game.shape
    limits.require_at_most(limits.LEAN_SIDE, max(height, width), "strategies for Lean", CERTIFICATE)
    limits.require_at_most(limits.LEAN_CELLS, height * width, "cells for Lean", CERTIFICATE)
    return game


def way_on(game: Game) -> str:
    """Say what can be done with a game that is not a matrix."""
    if kind_of(game).is_general_sum:
        return "For a proof of this game's equilibria, use equilibria with --certificate."
    if isinstance(game, TreeGame):
        return "Write this tree's strategic form with `exactgames convert GAME -o matrix.csv`, and solve that file."
    if game._kind in ("sized", "unsized"):
        return game._asking_for_values
    return "For this kind of game, use a certificate (--certificate)."
