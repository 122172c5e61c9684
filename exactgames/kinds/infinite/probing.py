"""Looks at an infinite matrix in finitely many places, to guess a best reply. Nothing that it finds is a proof.

It tries the first choices, those near each constant of the rules, those at which a comparison in the payoff changes,
and a ladder of ever more distant ones. From the best of these it then climbs.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations, pairwise
from math import floor

from exactgames.errors import GameError
from exactgames.exact.compiling import compiled
from exactgames.exact.evaluation import evaluate
from exactgames.exact.expressions import Expression
from exactgames.exact.formulas import is_rational
from exactgames.exact.rationals import Rational, signum
from exactgames.kinds.infinite.game import InfiniteGame

MOST_LANDMARKS = 8
SHORT_REACH = 1_200  # of a player's own choices, where a pick in an exponent makes distant payoffs very long


def switches(formula: Expression) -> Iterator[Expression]:
    """Yield each quantity on whose sign a case of the formula depends."""
    for kind, detail, parts in formula.nodes():
        if kind == "comparison" or (kind == "call" and detail[0] in ("min", "max")):
            pairs = pairwise(parts) if kind == "comparison" else combinations(parts, 2)
            yield from (Expression("sum", ("-",), pair) for pair in pairs)
        elif kind == "call" and detail[0] in ("abs", "sign"):
            yield parts[0]
        elif kind == "conditional" and parts[1].kind == "sum":
            yield parts[1]


def constants(formula: Expression) -> Iterator[int]:
    """Yield the size of each number in a formula, and of each part that has no names, such as 10^6."""
    for node in formula.nodes():
        with suppress(GameError):
            if not node.names() and is_rational(number := evaluate(node, {})):
                yield floor(abs(number))


def grows_fast(formula: Expression) -> bool:
    """Tell whether a pick stands in an exponent, a factorial or a binomial coefficient."""
    return any(
        parts[-1].names() and not (kind == "power" and is_unit(parts[0]))
        for kind, detail, parts in formula.nodes()
        if kind == "power" or (kind == "call" and detail[0] in ("factorial", "binomial"))
    )


def is_unit(formula: Expression) -> bool:
    """Tell whether a formula is the constant 1 or -1."""
    return not formula.names() and evaluate(formula, {}) in (1, -1)


class Axis:
    """One player's choices, and the places among them that are worth a look.

    The search gives the player no choice past `reach`, and tries replies as far as `horizon`.
    """

    def __init__(self, game: InfiniteGame, side: int) -> None:
        self.name, low, high = game._picks[side]
        self.low: int = evaluate(low, {})
        self.high: int | None = high and evaluate(high, {})
        ends = [abs(evaluate(end, {})) for pick in game._picks for end in pick.ends]
        sizes = {*constants(game._payoff), *ends}
        scale: int = max(sizes) + 64
        self.reach: int
        self.horizon: int
        if grows_fast(game._payoff):
            self.reach = self.low + min(2 * scale, SHORT_REACH)
            self.horizon = self.low + 4 * (self.reach - self.low)
        else:
            self.reach, self.horizon = 64 * scale, (64 * scale) ** 3
        if self.high is not None:
            self.reach, self.horizon = min(self.reach, self.high), min(self.horizon, self.high)
        marks = [*sizes, *(-size for size in sizes)]
        self.landmarks = [k for k in self.among(marks, self.reach) if k > self.low + 3][-MOST_LANDMARKS:]
        steps = (4**k for k in range((self.horizon - self.low).bit_length() // 2 + 1))
        self.ladder = self.among([self.low, *(self.low + step for step in steps), *self.landmarks, self.horizon])

    def among(self, numbers: Iterable[int], last: int | None = None) -> list[int]:
        """Return in order those of some numbers that are choices, as far as `last` or else the horizon."""
        return sorted({k for k in numbers if self.low <= k <= (self.horizon if last is None else last)})

    def near(self, count: int, radius: int) -> list[int]:
        """Return the first `count` choices, and those within `radius` of a landmark."""
        around = (mark + step for mark in self.landmarks for step in range(-radius, radius + 1))
        return self.among([*range(self.low, self.low + count), *around])

    def turns(self, formula: Expression, values: dict[str, int]) -> list[int]:
        """Return the choices around which a case of a formula changes, when its other names have these values."""
        found = list[int]()
        for switch in switches(formula):
            if self.name in switch.names():
                with suppress(GameError):  # a part may be undefined where the payoff does not need it
                    found += self.sign_changes(switch, values)
        return self.among(k + step for k in found for step in (-1, 0, 1, 2))

    def sign_changes(self, switch: Expression, values: dict[str, int]) -> Iterator[int]:
        """Yield, for each step of the ladder over which a quantity changes sign, a choice just before it does."""
        formula = compiled(switch)

        @cache
        def sign_at(choice: int) -> int:
            return signum(formula(values | {self.name: choice}))

        for low, high in pairwise(self.among([*self.ladder, *values.values()])):
            if sign_at(low) != sign_at(high):
                while high - low > 1:
                    middle = (low + high) // 2
                    low, high = (middle, high) if sign_at(middle) == sign_at(low) else (low, middle)
                yield low

    def lowest(self, height: Callable[[int], Rational], tries: list[int]) -> int:
        """Return a choice at which `height` seems least, given the places to try first, in order."""
        place = min(range(len(tries)), key=lambda k: height(tries[k]))
        best, left, right = tries[place], tries[max(place - 1, 0)], tries[min(place + 1, len(tries) - 1)]
        while max(best - left, right - best) > 1:
            middle = (left + best) // 2 if best - left > right - best else (best + right) // 2
            if height(middle) < height(best):
                best, left, right = (middle, left, best) if middle < best else (middle, best, right)
            else:
                left, right = (middle, right) if middle < best else (left, middle)
        return best


class Board:
    """The game as the search sees it: an axis for each side, and payoffs that are worked out only once."""

    def __init__(self, game: InfiniteGame) -> None:
        self.game, self.axes = game, (Axis(game, 0), Axis(game, 1))
        self.payoff: Callable[[int, int], Rational] = cache(self.payoff_at)
        self.turns = cache(self.turns_against)

    def payoff_at(self, row: int, column: int) -> Rational:
        values = {self.axes[0].name: row, self.axes[1].name: column}
        if not is_rational(payoff := self.game._payoff_at(values)):
            place = ", ".join(f"{name} = {choice}" for name, choice in values.items())
            raise GameError(f"The payoff at {place} is irrational. An infinite matrix needs rational payoffs.")
        return payoff  # type: ignore[no-any-return]

    def gain(self, side: int, own: int, other: int) -> Rational:
        """Return what a player gains by one choice against another."""
        return -self.payoff(other, own) if side else self.payoff(own, other)

    def turns_against(self, side: int, other: int) -> list[int]:
        """Return the choices of a player around which a case of the payoff changes, against one of the opponent's."""
        return self.axes[side].turns(self.game._payoff, {self.axes[1 - side].name: other})
