"""Says which games can be written for Lean. Any other is refused before it is solved."""

from exactgames import limits
from exactgames.core.game import Game
from exactgames.errors import GameError
from exactgames.kinds.contract import kind_of
from exactgames.kinds.matrix.game import MatrixGame

CERTIFICATE = "A certificate (--certificate) proves the answer too, and needs no Lean."


def require_statable(game: Game, called: str) -> MatrixGame:
    """Return a game if it is a matrix of rationals within Lean's limits. Messages name the task `called`."""
    if not isinstance(game, MatrixGame):
        way_on = kind_of(game).way_to_a_matrix(game)
        raise GameError(f"{called} needs a zero-sum or constant-sum matrix of rational numbers. {way_on}")
    game._require_rational(called)
    height, width = game.shape
    limits.require_at_most(limits.LEAN_SIDE, max(height, width), "strategies for Lean", CERTIFICATE)
    limits.require_at_most(limits.LEAN_CELLS, height * width, "cells for Lean", CERTIFICATE)
    return game
