"""Matches a game with another library's copy of it. Libraries respell names, so everything is matched by position."""

from fractions import Fraction
from typing import Any, cast

from exactgames.core.game import Game
from exactgames.errors import GameError
from exactgames.exact.rationals import Rational
from exactgames.formats.matrix_pairs import StrategicGame, cells_of
from exactgames.kinds.bitree.building import AnyTree
from exactgames.kinds.tree.layout import CHANCE, LEAF

Mixtures = list[list[Any] | None]  # one player's probabilities at each information set, in order, or None if unstated

ROUNDING = Fraction(1, 10**12)  # relative to the size of a number, how far its copy in doubles may be off


def require_finite(game: Game, task: str) -> StrategicGame | AnyTree:
    """Return the game if it is a matrix or a tree of rational numbers, which is all that the other libraries have."""
    game._require_rational(task)
    return cast("StrategicGame | AnyTree", game)


def outline(game: StrategicGame | AnyTree) -> tuple[object, list[Rational]]:
    """Return the shape of a game without its names, and all its numbers. Two unseen choices count as a matrix."""
    if isinstance(game, AnyTree) and not game._layout.is_simultaneous:
        layout = game._layout
        moves = [len(each.outcomes) if owner == CHANCE else each for owner, each in layout.nodes() if owner != LEAF]
        sizes = [[len(each.actions) for each in sets] for sets in layout.sets]
        return (layout.owners, moves, sizes), list(layout.numbers())
    matrix = game._matrix if isinstance(game, AnyTree) else game
    return matrix.shape, [payoff for row in cells_of(matrix) for cell in row for payoff in cell]


def require_same(ours: Game, copy: Game, what: str) -> None:
    """Refuse `what`, which belongs to the game `copy`, unless that is our game but for names and rounding."""
    if ours is copy:
        return
    (shape, numbers), (other_shape, others) = (outline(require_finite(game, what)) for game in (ours, copy))
    pairs = zip(numbers, others, strict=True)
    if (shape, len(numbers)) != (other_shape, len(others)) or not all(a == b or is_near(a, b) for a, b in pairs):
        raise GameError(
            f"{what} is for another game, or for one whose moves come in another order. "
            "Give the other library's own game, or make that with convert."
        )


def is_near(exact: Rational, rounded: Rational) -> bool:
    return abs(Fraction(exact - rounded)) <= ROUNDING * abs(Fraction(exact))


def named(game: Game, side: int, mixtures: Mixtures) -> object:
    """Return a player's mixtures as a strategy is given: a list for a matrix, and for a tree a mapping from sets."""
    if not isinstance(game, AnyTree):
        return mixtures[0] or []
    pairs = zip(game._layout.sets[side], mixtures, strict=True)
    return {each.name: mixture for each, mixture in pairs if mixture is not None}
