"""The base class of all solutions, and the frame that every certificate shares."""

from typing import TYPE_CHECKING, Self

from exactgames import limits
from exactgames.aliases import AnyStrategy, Bounds, Json
from exactgames.core.certified import Certified
from exactgames.core.game import Game
from exactgames.exact.digits import decimal_text
from exactgames.exact.formulas import Exact
from exactgames.validation import require_count

if TYPE_CHECKING:
    from exactgames.report.document import Drawing

CERTIFICATE_FORMAT = 1


class Solution(Certified):
    """The `value` of a `game` to the first player, with an optimal strategy for each player: `row` and `column`.

    Without parameters, `bounds` are proved rational bounds on the value, and `value` is None if nothing more is known.
    With parameters, `bounds` is None.
    """

    game: Game
    value: Exact
    bounds: Bounds
    row: AnyStrategy
    column: AnyStrategy
    _omits_unused_choices = False  # whether a strategy lists only the choices that it uses

    @property
    def _subject(self) -> Game:
        return self.game

    def decimal(self, digits: int = 20) -> str:
        """Return the value as a decimal, correctly rounded to `digits` significant digits.

        >>> import exactgames as eg
        >>> eg.solve("sqrt(2)").decimal(5)
        '1.4142'
        """
        require_digits(digits)
        self.game._require_numeric("A decimal")
        return self._rounded_value(digits)

    def _with_digits(self, digits: int) -> Self | None:
        """Return a copy that prints its own decimals to this many digits, or None if it has only its value to round."""
        return None

    def _figure(self) -> "Drawing":
        """Draw the solution as curves. A kind offers this figure only for the solutions that have it."""
        raise NotImplementedError

    def _rounded_value(self, digits: int) -> str:
        return decimal_text(self.value, digits)


def certificate_for(game: Game, evidence: Json) -> Json:
    """Return a whole certificate: the format, the kind and the game, followed by the evidence that a kind wrote."""
    return {"format": CERTIFICATE_FORMAT, "kind": game._kind, "game": game._data()} | evidence


def require_digits(digits: int) -> None:
    """Refuse a number of digits that is not a positive whole number, or is past the limit."""
    require_count("digits", digits)
    limits.require_at_most(limits.DECIMALS, digits, "digits", "Ask for fewer.")
