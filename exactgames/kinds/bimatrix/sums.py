"""Finds out whether the payoffs of a general-sum game have a constant sum after all, and says why it has no value."""

from collections.abc import Iterable
from typing import TypeVar

from exactgames.errors import GameError
from exactgames.exact.formulas import Exact, exact_text, normal

Place = TypeVar("Place")

INSTEAD = "`exactgames equilibria`, or in Python exactgames.equilibria(game)."


def two_sums(pairs: Iterable[tuple[Place, Exact, Exact]]) -> dict[Exact, Place]:
    """Return the first two different sums of some pairs of payoffs, each with its place, or else the only sum."""
    sums: dict[Exact, Place] = {}
    for place, first, second in pairs:
        sums.setdefault(normal(first + second), place)
        if len(sums) > 1:
            break
    return sums


def no_value(pairs: Iterable[tuple[str, Exact, Exact]], everywhere: str, cure: str) -> GameError:
    """Return the refusal to solve a game with these payoffs. The `cure` is for one with the same sum `everywhere`."""
    sums = [(exact_text(total)[:40], place) for total, place in two_sums(pairs).items()]
    if len(sums) == 1:
        return GameError(f"The payoffs add up to {sums[0][0]} {everywhere}. For a value, {cure}. Or use {INSTEAD}")
    places = ", but to ".join(map(" ".join, sums))
    return GameError(f"The payoffs add up to {places}. A general-sum game has no value. Use {INSTEAD}")
