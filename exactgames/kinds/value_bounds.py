"""What the solutions of games that may have no value share: the words and the JSON for bounds on it."""

from fractions import Fraction
from typing import Protocol

from exactgames.aliases import Json
from exactgames.exact.digits import rational_text
from exactgames.report import Line, Math, line, variant
from exactgames.report.document import Part

Range = tuple[Fraction, Fraction]

NO_VALUE = line(variant("none: this game has no value", "This game has no value."))
NO_DECIMAL = "This game has no value, so there is no decimal of it. Use the bounds."
UNDECIDED = line("It is not proved that the game has a value, nor that these strategies are the best.")


class Bounded(Protocol):
    """A solution that bounds the lower value, the upper value, and both together."""

    @property
    def bounds(self) -> Range: ...
    @property
    def lower_value(self) -> Range: ...
    @property
    def upper_value(self) -> Range: ...


def range_keys(solution: Bounded) -> Json:
    """Return the three ranges of a solution as keys of its JSON."""
    ranges = {"bounds": solution.bounds, "lower_value": solution.lower_value, "upper_value": solution.upper_value}
    return {key: list(map(rational_text, ends)) for key, ends in ranges.items()}


def lies_in(low: Math, high: Math) -> Line:
    """Return the words for a number that lies in a range, which may be a single point."""
    return line("is ", low) if low == high else line("lies between ", low, " and ", high)


def both_values(lower: Line, upper: Line) -> Line:
    """Return the sentence that says where the lower and the upper value lie."""
    return line("The lower value ", lower, ", and the upper value ", upper, ".")


def secured(side: int, amount: Part) -> Line:
    """Return the words for what a player's strategy secures, such as "earns at least 1"."""
    return line("pays at most " if side else "earns at least ", amount)


def no_optimum_found(player: Part) -> Line:
    """Return the caution for a player who is only known to approach the value."""
    return line("No optimal strategy of ", player, " was found. It is not proved that there is none.")
