"""Checks the parameters of catalogue games, which come as numbers from Python and as text from the command line."""

from exactgames.errors import GameError
from exactgames.exact.digits import rational_text
from exactgames.exact.rationals import Rational
from exactgames.exact.reading import to_rational


def number(name: str, given: object) -> Rational:
    try:
        return to_rational(given)
    except GameError as error:
        raise type(error)(f"Parameter {name}: {error}") from None


def whole_number(name: str, given: object, least: int) -> int:
    """A parameter that counts something."""
    value = number(name, given)
    if not isinstance(value, int) or value < least:
        raise GameError(f"Parameter {name} is {rational_text(value)[:40]}. Give a whole number of at least {least}.")
    return value
