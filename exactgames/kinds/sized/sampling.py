"""Solves a game exactly at single sizes. Formulas are guessed from these solutions, and tested on those matrices."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import chain, islice, product
from math import ceil, lcm, prod
from time import monotonic
from typing import NamedTuple

from exactgames.errors import GameError
from exactgames.exact.conditions import SIGNS
from exactgames.exact.evaluation import evaluate
from exactgames.exact.expressions import Expression
from exactgames.exact.formulas import Exact, is_rational
from exactgames.exact.rationals import Rational, over_common_denominator
from exactgames.exact.signs import sign
from exactgames.kinds.sized.game import SizedGame
from exactgames.kinds.sized.patterns import Pattern, put
from exactgames.lp.minimax import pivoting, solve_minimax
from exactgames.progress import announce

Setting = tuple[Rational, ...]  # a value for each real parameter

LEAST_SEARCH = 1_000  # the sizes among which the least is sought
MOST_PIVOTED = 6_400  # entries; past this a sample takes seconds
MOST_ENTRIES = 70_000
VALUES_TRIED = 2_000


class OutOfReach(Exception):
    """The time is up, or a matrix is too large to be worth solving."""


class Sample(NamedTuple):
    """The value of one matrix, and an optimal mixture for each player, from choices to probabilities."""

    value: Rational
    mixtures: list[dict[int, Rational]]


def simple_numbers() -> Iterator[Fraction]:
    """Yield rational numbers in which a parameter's values are sought. Whole ones are too often special."""
    for denominator in 3, 5, 7, 11, 101, 1009:
        yield from (Fraction(k, denominator) for k in range(1, 4 * denominator) if k % denominator)
        yield from (Fraction(-k, denominator) for k in range(1, 4 * denominator) if k % denominator)


class Samples:
    """The exact solutions of a game at any size, for a few `settings` of its real parameters."""

    def __init__(self, game: SizedGame, deadline: float) -> None:
        self.game, self.deadline = game, deadline
        self.reals = tuple(name for name in game.symbols if name != game.size)
        self.constants = sorted({size for size in constants_in(game._payoff) if size > 2})[-3:]
        self.settings = self.some_settings()
        self.matrix, self.solved = cache(self.matrix_at), cache(self.solved_at)
        sizes = range(0 if self.is_bounded_below else 1, LEAST_SEARCH)
        least = next((n for n in sizes if self.allows(self.values(n)) and all(self.choices(n))), None)
        if least is None:
            raise GameError(
                f"No {game.size} below {LEAST_SEARCH} has choices for both players and meets the assumptions. "
                f"Check those, or give {game.size} a value."
            )
        self.least = least

    @property
    def is_bounded_below(self) -> bool:
        return not self.allows({self.game.size: -1})

    def allows(self, values: Mapping[str, Exact]) -> bool:
        """Tell whether some values meet all those assumptions that they settle."""
        differences = ((put(each.difference, values), each.relation) for each in self.game._assumptions)
        return all(sign(x) in SIGNS[relation] for x, relation in differences if not getattr(x, "free_symbols", ()))

    def some_settings(self) -> list[Setting]:
        options = []
        for name in self.reals:
            own = [each for each in self.game._assumptions if {x.name for x in each.difference.free_symbols} == {name}]
            ends = [x for each in own for x in (each.left, each.right) if is_rational(x)]
            near = (end + x for x in simple_numbers() for end in ends)
            tried = dict.fromkeys(chain(islice(simple_numbers(), 100), islice(near, VALUES_TRIED), ends))
            allowed = (x for x in tried if self.allows({name: x}))
            options.append(list(islice(allowed, max(3, 7 - len(self.reals)))))
        found = [each for each in product(*options) if self.allows(dict(zip(self.reals, each, strict=True)))]
        if not found or len(self.reals) > 3:
            raise GameError(f"No formula was found for so many cases. Give values, as in {self.reals[0]}=1/2.")
        return found

    def other_settings(self) -> Iterator[Setting]:
        """Yield allowed values of the parameters that are unlike those from which formulas are guessed.

        Each parameter in turn is small and whole, or at or beside a constant of the rules or a bound, or far away.
        """
        conditions, far = self.game._assumptions, horizon(self.game) + 100
        marks = [0, 1, 2, far, *self.constants, *(x for each in conditions for x in (each.left, each.right))]
        marks += [evaluate(node, {}) for node in self.game._payoff.nodes() if not node.names()]
        marks = [side * Fraction(mark) for mark in filter(is_rational, marks) for side in (1, -1)]
        marks += [1 / mark for mark in marks if mark]
        numbers = dict.fromkeys(mark + Fraction(step, far) for step in (0, 1, -1) for mark in marks)
        for place, number in product(range(len(self.reals)), numbers):
            setting = (*self.settings[0][:place], number, *self.settings[0][place + 1 :])
            if setting not in self.settings and self.allows(dict(zip(self.reals, setting, strict=True))):
                yield setting

    def values(self, size: int, setting: Setting | None = None) -> dict[str, Exact]:
        return {self.game.size: size} | dict(zip(self.reals, setting or self.settings[0], strict=True))

    def choices(self, size: int) -> list[range]:
        """Return each player's choices, which are none if the ranges make no game at this size."""
        try:
            return [self.game._choices(side, {self.game.size: size}) for side in (0, 1)]
        except GameError:
            return [range(0), range(0)]

    def entries(self, size: int) -> int:
        return prod(max(0, each.stop - each.start) for each in self.choices(size))

    def require_time(self) -> None:
        if monotonic() > self.deadline:
            raise OutOfReach

    def matrix_at(self, size: int, setting: Setting) -> list[list[Rational]]:
        self.require_time()
        if not 0 < self.entries(size) <= MOST_ENTRIES:
            raise OutOfReach
        (rows, columns), values, (i, j) = self.choices(size), self.values(size, setting), self.game._picks
        found = [[self.game._payoff_at({**values, i.name: a, j.name: b}) for b in columns] for a in rows]
        if not all(is_rational(entry) for row in found for entry in row):
            raise GameError(f"Formulas are found only for rational payoffs. Give a size, as in {self.game.size}=5.")
        return found

    def solved_at(self, size: int, setting: Setting, is_reversed: bool) -> Sample:
        """Solve one matrix. Of several optima, take the one that most prefers the first choices, or else the last."""
        announce("Solving single sizes", size)
        turn, rows = -1 if is_reversed else 1, self.matrix(size, setting)
        entries, scale = over_common_denominator([entry for row in rows[::turn] for entry in row[::turn]])
        matrix = [entries[start : start + len(rows[0])] for start in range(0, len(entries), len(rows[0]))]
        if len(entries) <= MOST_PIVOTED:
            x, y = pivoting.greatest_weights(pivoting.optimal_tableau(matrix, 1))
        else:
            x, y = list((saddle := solve_minimax(matrix)).x), list(saddle.y)
        value = Fraction(max(sum(a * q for a, q in zip(row, y, strict=True)) for row in matrix), sum(y) * scale)
        sides = zip(self.choices(size), (x[::turn], y[::turn]), (sum(x), sum(y)), strict=True)
        return Sample(value, [{k: Fraction(w, total) for k, w in zip(ks, ws, strict=True)} for ks, ws, total in sides])

    def value_of(self, pattern: Pattern, size: int, setting: Setting) -> Exact | None:
        """Return the value that a pattern gives at one size, or None if its formula is undefined there."""
        try:
            return put(pattern.value, self.values(size, setting))
        except (TypeError, ValueError, ZeroDivisionError):
            return None

    def tried(self, pattern: Pattern, size: int, setting: Setting) -> Sample | None:
        """Return what a pattern gives at one size, if that solves the matrix there."""
        if self.entries(size) > MOST_ENTRIES:  # before the mixtures are listed, which may be as long as the size
            raise OutOfReach
        values, (rows, columns) = self.values(size, setting), self.choices(size)
        try:
            value, (x, y) = put(pattern.value, values), (each.at(values) for each in pattern.mixtures)
        except (TypeError, ValueError, ZeroDivisionError):  # a formula is undefined at this size
            return None
        if not all(is_rational(p) and p >= 0 for p in (*x.values(), *y.values())) or not is_rational(value):
            return None
        if not (set(x) <= set(rows) and set(y) <= set(columns) and sum(x.values()) == sum(y.values()) == 1):
            return None
        matrix = self.matrix(size, setting)
        lower = min(earned(x, rows, column) for column in zip(*matrix, strict=True))
        return Sample(value, [x, y]) if lower == value == max(earned(y, columns, row) for row in matrix) else None

    def fits(self, pattern: Pattern, size: int) -> bool:
        return all(self.tried(pattern, size, setting) for setting in self.settings[:: max(1, len(self.settings) // 2)])


def earned(
    mixture: Mapping[int, Rational], choices: range, payoffs: "list[Rational] | tuple[Rational, ...]"
) -> Rational:
    return sum(p * payoff for choice, p in mixture.items() if p and (payoff := payoffs[choice - choices.start]))


def constants_in(expression: Expression) -> list[int]:
    """Return the size of each constant part of a formula, as the greater of its numerator and its denominator."""
    if expression.names():
        return [size for part in expression.operands for size in constants_in(part)]
    number = evaluate(expression, {})
    return [max(abs(number.numerator), number.denominator) if is_rational(number) else ceil(abs(number))]


def horizon(game: SizedGame) -> int:
    """Return a size past which no constant of the rules is likely to change the game's pattern.

    Constants may combine, as in n/30 > 40 and i - 30 > j + 40, so each comparison counts with the product of its own.
    """

    def reach(node: Expression) -> int:
        sizes = [size for size in constants_in(node) if size] or [1]
        own = max(prod(sizes), sum(sizes)) if node.kind in ("comparison", "call") else max(sizes)
        return max([own, *(reach(part) for part in node.operands if part.names())])

    ends = [end for pick in game._picks for end in (pick.low, pick.high) if end is not None]
    return max(map(reach, [game._payoff, *ends]))


def period(game: SizedGame) -> int:
    """Return a number of sizes after which the remainders and roundings in the payoff are likely to repeat."""
    remainders = (
        operand
        for node in game._payoff.nodes()
        if node.kind == "product"
        for operator, operand in zip(node.detail, node.operands[1:], strict=True)
        if operator == "%"
    )
    roundings = (node for node in game._payoff.nodes() if node.detail in (("floor",), ("ceil",)))
    return lcm(*(size for node in chain(remainders, roundings) for size in constants_in(node) if size))
