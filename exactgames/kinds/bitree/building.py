"""Makes a `TreeGame` or a `GeneralSumTree` of a layout, as its payoffs decide, and holds the decorator `rules`."""

from collections.abc import Callable, Iterable
from typing import Protocol, SupportsFloat, cast, overload

from exactgames.errors import GameError
from exactgames.exact.signs import sole_rational
from exactgames.finite.labels import Labels, checked_labels
from exactgames.kinds.bitree.game import GeneralSumTree, one_side
from exactgames.kinds.tree.game import TreeGame
from exactgames.kinds.tree.layout import Layout, Pair
from exactgames.kinds.tree.rules import Player, Rules, Table, played_out

AnyTree = TreeGame | GeneralSumTree


def tree_of(layout: Layout, players: Labels, title: str = "", notes: Iterable[str] = ()) -> AnyTree:
    """Return the game with this layout. It is a `TreeGame` unless its leaves have pairs whose sum varies."""
    if not layout.has_pairs:
        return TreeGame(layout, players, title=title, notes=notes)
    pairs = {id(detail): detail for detail in layout.details if type(detail) is Pair}  # many leaves may share one
    sums = (first + second for first, second in pairs.values())
    if (total := sole_rational(sums)) is None:
        return GeneralSumTree(layout, players, title=title, notes=notes)
    return TreeGame(one_side(layout, 0), players, title=title, notes=notes, constant_sum=total)


class Decorator(Protocol):
    """What `rules` returns, as type checkers see it."""

    @overload
    def __call__(self, play: Callable[[Table, Player, Player], SupportsFloat], /) -> TreeGame: ...
    @overload
    def __call__(self, play: Callable[[Table, Player, Player], tuple[object, object]], /) -> AnyTree: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, play: Rules, /) -> TreeGame: ...


def rules(first: str, second: str = "", *, title: str = "") -> Decorator:
    """Return a decorator that turns a function of the rules into a `TreeGame` between the two named players.

    The function gets a table and the two players, plays the game once, and returns what the first player wins. It is
    run for every possible play, so it must depend only on what the table and the players return. It may instead return
    a tuple of both players' payoffs. If their sum varies, the game is a `GeneralSumTree`.

    >>> @rules("Ann", "Bob")
    ... def pennies(table, ann, bob):
    ...     return 1 if ann.picks("heads", "tails", secretly=True) == bob.picks("heads", "tails") else -1
    >>> dict(pennies.information_sets[1])
    {'at the start': ('heads', 'tails')}
    """
    if callable(first):
        raise GameError('Name the players, as in @rules("Ann", "Bob").')
    players = checked_labels("players", (first, second), 2)
    return cast(Decorator, lambda play: tree_of(played_out(play, players), players, title))
