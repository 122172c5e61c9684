"""Finds simple values of parameters that their conditions allow, for the examples in messages."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, pairwise

from exactgames.errors import GameError
from exactgames.exact.conditions import Condition, read_conditions
from exactgames.exact.formulas import is_rational, normal, symbol, symbols_in

SIMPLE = tuple(map(Fraction, ("1", "2", "1/2", "3", "0", "-1", "1/4", "10")))
TRIES = 300  # since only a message depends on the search


def allowed_settings(
    liked: Mapping[str, Fraction], conditions: Sequence[Condition], whole: Collection[str] = ()
) -> list[str]:
    """Return a setting for each parameter, such that the conditions hold. If none are found, each says VALUE.

    A parameter gets its number in `liked` if that is allowed. Those in `whole` get whole numbers.

    >>> allowed_settings({"p": Fraction(1), "n": Fraction(7)}, read_conditions("0 < p < 1, n >= 20"), whole=["n"])
    ['p=1/2', 'n=20']
    """
    for values in islice(attempts(liked, {}, conditions, whole), TRIES):
        if len(values) == len(liked):
            return [f"{name}={number}" for name, number in values.items()]
    return [f"{name}=VALUE" for name in liked]


def attempts(
    liked: Mapping[str, Fraction], values: dict[str, Fraction], conditions: Sequence[Condition], whole: Collection[str]
) -> Iterator[dict[str, Fraction]]:
    """Search depth first for allowed values of the next parameters. Yield those found so far at every try."""
    yield values
    for name in islice(liked, len(values), len(values) + 1):
        for number in dict.fromkeys([liked[name], *near_borders(name, conditions), *SIMPLE]):
            if name not in whole or (number.denominator == 1 and number >= 0):
                yield values
                with suppress(GameError, ZeroDivisionError):
                    left = read_conditions(conditions, {name: number})
                    yield from attempts(liked, values | {name: number}, left, whole)


def near_borders(name: str, conditions: Sequence[Condition]) -> list[Fraction]:
    """Return numbers between, at and beside the places where a condition that is linear in this parameter changes."""
    borders = set[Fraction]()
    for difference in (each.difference for each in conditions):
        if symbols_in([difference]) == (name,):
            slope, start = normal(difference.diff(symbol(name))), normal(difference.subs(symbol(name), 0))
            if is_rational(slope) and is_rational(start) and slope:
                borders.add(-Fraction(start) / slope)
    ends = sorted(borders)
    beside = (Fraction(end // 1 + step) for step in (1, 0, -1) for end in ends if end // 1 + step != end)
    return [*((low + high) / 2 for low, high in pairwise(ends)), *filter(None, ends), *beside]
