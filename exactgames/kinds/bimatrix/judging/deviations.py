"""Finds who gains by leaving a pair of strategies, and searches some boxes for an equilibrium.

Neither needs the list of all equilibria, so a pair can be judged in a game that is too large to solve.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from exactgames import limits
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.answers.mixtures import echo
from exactgames.answers.numbers import Number, shown
from exactgames.answers.programmes import form_of, lowest
from exactgames.exact.rationals import Rational, dot
from exactgames.kinds.bimatrix.game import BimatrixGame
from exactgames.kinds.bimatrix.profiles import earnings

Point = tuple[Rational, ...]
Pair = Sequence[Point]
Interval = tuple[Rational, Rational]
Box = Sequence[Interval]


class Deviation(NamedTuple):
    """The player on one `side` has `earned` so much, and would get `best` by switching to the choice `label`."""

    side: int
    label: str
    earned: Rational
    best: Rational


class Table:
    """A game as judging sees it. `own[side][k][j]` is what a player's choice k earns against the other's choice j."""

    def __init__(self, game: BimatrixGame) -> None:
        game._require_rational("Checking an answer about equilibria")
        self.players, self.labels, self.own = game.players, (game.rows, game.columns), (game._own(0), game._own(1))
        self.words = [
            Vocabulary(game.players, side, {"": self.labels[side]}, others=self.labels[1 - side]) for side in (0, 1)
        ]

    def earnings(self, side: int, theirs: Point) -> list[Rational]:
        """Return what each of a player's choices earns against a strategy of the other."""
        return earnings(self.own[side], theirs)

    def payoffs(self, pair: Pair) -> list[Rational]:
        return [dot(pair[side], self.earnings(side, pair[1 - side])) for side in (0, 1)]

    def deviations(self, pair: Pair) -> list[Deviation]:
        """Return the best deviation of each player who has a profitable one."""
        found = []
        for side in (0, 1):
            earnings = self.earnings(side, pair[1 - side])
            if (best := max(earnings)) > (earned := dot(pair[side], earnings)):
                found.append(Deviation(side, self.labels[side][earnings.index(best)], earned, best))
        return found

    def told(self, deviation: Deviation, is_hint: bool = False) -> str:
        """Return a sentence that names a deviation, and unless it `is_hint`, what that gains."""
        side, label, earned, best = deviation
        if is_hint:
            return f"{self.players[side]} gains by switching to {label}."
        gain, before, after = map(shown, (best - earned, earned, best))
        return f"{self.players[side]} gains {gain} by switching to {label}, which earns {after} and not {before}."

    def written(self, side: int, point: Point) -> str:
        return written(list(map(Number, point)), self.labels[side])

    def pair_text(self, pair: Pair) -> str:
        return f"({self.written(0, pair[0])}, {self.written(1, pair[1])})"

    def equilibrium_in(
        self, boxes: Sequence[Box | None], payoffs: Sequence[Interval | None] = (None, None)
    ) -> list[Point] | None:
        """Return an equilibrium whose strategies lie in the `boxes`, and whose payoffs in the intervals, if one exists.

        Each choice must be unplayed or a best response. One linear programme for each player finds a strategy that
        meets the demands so far, and the search branches on a choice that is still neither.
        """

        @cache
        def strategy(side: int, unplayed: frozenset[int], replies: frozenset[int]) -> list[Fraction] | None:
            """Return probabilities, and then a bound on the opponent's earnings that the `replies` reach."""
            size = len(self.labels[side])
            slacks = [(*(-a for a in row), 1, 0) for row in self.own[1 - side]]
            equations = [(*[1] * size, 0, -1), *(form_of({k: 1}, size + 1) for k in unplayed)]
            bounds = [form_of({k: 1}, size + 1) for k in range(size)]
            for k, ends in [*enumerate(boxes[side] or ()), (size, payoffs[1 - side])]:
                bounds += [form_of({k: 1}, size + 1, -ends[0]), form_of({k: -1}, size + 1, ends[1])] if ends else []
            return lowest(form_of({size: 1}, size + 1), equations + [slacks[k] for k in replies], bounds + slacks)

        # A choice is a side and a place. Each node has those that must be unplayed, and those that must be best.
        used = {(side, k) for side in (0, 1) for k, (low, _) in enumerate(boxes[side] or ()) if low > 0}
        idle = set[tuple[int, int]]()
        for side, box in enumerate(boxes):
            if box and all(low == high for low, high in box):
                earnings = self.earnings(1 - side, tuple(low for low, _ in box))
                idle |= {(1 - side, k) for k, earned in enumerate(earnings) if earned < max(earnings)}
        waiting, count = [(idle, used)], 0
        while waiting:
            count += 1
            limits.require_at_most(limits.ROUNDING_CASES, count, "cases to try", "Give both strategies exactly.")
            unplayed, best = waiting.pop()
            found = [
                strategy(side, *(frozenset(k for s, k in each if s == owner) for each, owner in demands))
                for side in (0, 1)
                for demands in [((unplayed, side), (best, 1 - side))]
            ]
            if found[0] is None or found[1] is None:
                continue
            pair, tops = [tuple(found[0][:-1]), tuple(found[1][:-1])], (found[1][-1], found[0][-1])
            faults = (
                (side, k)
                for side in (0, 1)
                for k, earned in enumerate(self.earnings(side, pair[1 - side]))
                if pair[side][k] and earned < tops[side]
            )
            if (choice := next(faults, None)) is None:
                return list(pair)
            waiting += [(unplayed, best | {choice}), (unplayed | {choice}, best)]
        return None


def written(mixture: list[Number], labels: tuple[str, ...]) -> str:
    """Write a strategy as half of a pair: a label, or probabilities in brackets."""
    text = echo(mixture, labels)
    if len(mixture) != len(labels):
        return text
    return text.removeprefix("always ") if [x.value for x in mixture if x.value != 0] == [1] else f"({text})"
