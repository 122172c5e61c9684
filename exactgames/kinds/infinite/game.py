"""Defines the infinite matrix, in which a player may pick any whole number from some point on."""

from exactgames.errors import GameError
from exactgames.kinds.sized.game import IndexedGame
from exactgames.report import Line, line


class InfiniteGame(IndexedGame):
    """A matrix without end: each player picks a whole number unseen, and at least one has infinitely many choices.

    `payoff` is a formula in the picks. `picks` maps the first player's pick, and then the second's, to its range.
    `players`, `title` and `notes` are as for a `MatrixGame`.

    >>> InfiniteGame("sign(i - j)", {"i": "1..inf", "j": "1..inf"})
    <InfiniteGame 'sign(i - j)'>
    """

    _kind = "infinite"

    def _require_rational(self, task: str) -> None:
        raise GameError(
            f"{task} is not available for an infinite matrix, since it needs a list of all the choices. "
            "To study a part of the matrix, end its ranges, as in 1..9."
        )

    def _require_well_formed(self) -> None:
        super()._require_well_formed()
        if self._sizes or all(pick.high for pick in self._picks):
            raise GameError("One range must be like 1..inf, and the other ends must be numbers. Change the ranges.")

    @property
    def _heading(self) -> Line:
        return line(f"{self.title or 'Infinite matrix game'}.")
