"""Finds plain values of a game's parameters that meet its conditions, for a message to suggest."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice, product

from exactgames.errors import GameError
from exactgames.exact.conditions import Condition, read_conditions
from exactgames.exact.formulas import is_rational

MOST_TRIALS = 200


def allowed_values(names: Sequence[str], conditions: Sequence[Condition], usual: str) -> dict[str, str] | None:
    """Return a value for each name such that the conditions hold, or None if none are found.

    The `usual` value comes first. The others are small numbers, and those at, beside and between the stated bounds.

    >>> allowed_values("ab", read_conditions("1000 < a < b"), "1")
    {'a': '1001', 'b': '1002'}
    """
    ends = sorted({Fraction(side) for each in conditions for side in (each.left, each.right) if is_rational(side)})
    near = [*(end + step for step in (1, 2, -1, 0) for end in ends), *((a + b) / 2 for a, b in combinations(ends, 2))]
    candidates: list[str | int | Fraction] = [usual, 1, 2, "1/2", *near, 3, 10, "1/10", -1]
    options = list(dict.fromkeys(Fraction(each) for each in candidates))
    for values in islice(product(options, repeat=len(names)), MOST_TRIALS):
        with suppress(GameError):
            read_conditions(conditions, dict(zip(names, values, strict=True)))
            return dict(zip(names, map(str, values), strict=True))
    return None
