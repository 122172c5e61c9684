"""Finds out whether a game on two intervals stays the same when the players change places.

There are four ways to lay the two intervals onto each other. For each, one pair of points gives the only centre that
the payoff could be symmetric about, and the checker's own test then decides.
"""

from contextlib import suppress
from fractions import Fraction
from itertools import product

from exactgames.checker import Rejected
from exactgames.checker.document import Part
from exactgames.checker.square_game import Square
from exactgames.checker.square_symmetry import is_continuous, is_symmetric
from exactgames.checker.terms import number_of
from exactgames.exact.conversions import as_fmpq
from exactgames.kinds.square.game import SquareGame
from exactgames.kinds.square.mixtures import Findings, Symmetry


def symmetry_of(game: SquareGame) -> Symmetry | None:
    """Return a symmetry of the game, or None if none was found."""
    square = Square(Part(game._data()))
    (x, y), (first, second) = square.names, square.ranges
    for reversals in product((False, True), repeat=2):
        corners = {x: first[0], y: second[0]}, {x: first[reversals[1]], y: second[reversals[0]]}
        with suppress(Rejected):  # the payoff has too many cases
            centre = sum(Fraction(number_of(square.payoff, corner)) for corner in corners) / Fraction(2)
            if is_symmetric(square, list(reversals), centre):
                return Symmetry(reversals, as_fmpq(centre), is_continuous(square.payoff))
    return None


def with_symmetry(game: SquareGame, found: Findings) -> Findings:
    """Add any symmetry to findings that leave the value open. It is left out if a threat passes its centre."""
    if found.has_value is not None:
        return found
    symmetric = found._replace(symmetry=symmetry_of(game))
    return symmetric if symmetric.has_value is None else found
