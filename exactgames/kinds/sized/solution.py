"""The solution of a game for every size: proved formulas, a conjecture, or only a table of sizes."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import sympy

from exactgames.aliases import Expr, Json
from exactgames.core.solution import Solution, certificate_for
from exactgames.errors import GameError
from exactgames.exact.formulas import Exact, exact_text, normal, symbol
from exactgames.exact.parameters import exact_values, require_known
from exactgames.exact.rationals import Rational
from exactgames.kinds.sized.game import SizedGame
from exactgames.kinds.sized.patterns import Pattern, text_of, value_cases
from exactgames.kinds.sized.wording import CONJECTURE, NO_FORMULA, at_sizes, mixture_lines, sized_report
from exactgames.report import Line, Report, line, text
from exactgames.report.numbers import exact


class Checked(NamedTuple):
    """The exact solution of one size, with these values `at` the place of any real parameters."""

    at: Mapping[str, Rational]
    pattern: Pattern


@dataclass(frozen=True, repr=False)
class SizedStrategy:
    """One player's strategy for every size. It prints as its formulas, and `subs` gives it at one size."""

    _game: SizedGame
    _side: int
    _patterns: tuple[Pattern, ...]

    def subs(self, parameters: Mapping[Any, object]) -> dict[int, Exact]:
        """Return the probability of each number that the player may pick, given the size and any other parameters."""
        game, values = self._game, exact_values(parameters)
        require_known(values, game.symbols)
        size = values.get(game.size)
        pattern = next((each for each in self._patterns if type(size) is int and each.covers(size)), None)
        if pattern is None:
            least = min(each.first for each in self._patterns)
            raise GameError(f"Give {game.size} a whole number that the formulas cover, such as {least}.")
        return dict.fromkeys(game._choices(self._side, values), 0) | pattern.mixtures[self._side].at(values)

    def __repr__(self) -> str:
        return "\n".join(map(text.plain, mixture_lines(self._game, self._patterns, self._side)))


@dataclass(frozen=True, repr=False)
class SizedSolution(Solution):
    """The solution of a `SizedGame`. Its `value` is a SymPy expression in the size.

    If it is not `proved`, the formulas are a conjecture, and `checked` has the sizes that were solved exactly, with
    their values. Where no formula fits, `value`, or `row` and `column`, are None.

    >>> import exactgames as eg
    >>> solution = eg.solve(eg.SizedGame("(i == j) i", {"i": "1..n", "j": "1..n"}))
    >>> solution.value, solution.proved
    (1/harmonic(n), True)
    >>> solution.row.subs({"n": 2})
    {1: Fraction(2, 3), 2: Fraction(1, 3)}
    """

    game: SizedGame
    _patterns: tuple[Pattern, ...]
    proved: bool
    _checked: Sequence[Checked] = ()

    bounds = None

    @cached_property
    def value(self) -> Exact:
        """The value to the first player, for each size that the game allows."""
        if not self._patterns:
            return None
        *earlier, last = value_cases(self._patterns, self.game.size)
        size = symbol(self.game.size)
        return sympy.Piecewise(*((each.value, condition(each, size)) for each in earlier), (last.value, True))

    @property
    def row(self) -> SizedStrategy | None:
        """The first player's strategy."""
        return self._strategy(0)

    @property
    def column(self) -> SizedStrategy | None:
        """The second player's strategy."""
        return self._strategy(1)

    @property
    def checked(self) -> dict[int, Exact]:
        """The exact value at each size that was solved by itself. It is empty if the formulas are proved."""
        return {each.pattern.first: normal(each.pattern.value) for each in self._checked}

    def _strategy(self, side: int) -> SizedStrategy | None:
        has_formulas = self._patterns and self._patterns[-1].mixtures
        return SizedStrategy(self.game, side, self._patterns) if has_formulas else None

    @property
    def certificate(self) -> Json:
        if self.proved:
            *earlier, last = value_cases(self._patterns, self.game.size)
            value = "".join(f"({text_of(x.value)}) if {condition_text(x, self.game.size)} else " for x in earlier)
            cases = [
                each.evidence() | ({"proofs": list(each.proofs)} if each.proofs else {}) for each in self._patterns
            ]
            return certificate_for(
                self.game, {"proved": True, "value": value + text_of(last.value), "cases": deepcopy(cases)}
            )
        cases = [pattern.evidence() | checked_keys(at, pattern) for at, pattern in self._checked]
        return certificate_for(self.game, {"proved": False, "value": None, "cases": cases})

    def _body(self, full: bool) -> Report:
        return sized_report(self.game, self._patterns, self.proved, self._checked, full)

    def _argument(self, full: bool) -> list[Line]:
        if self.proved:
            size = exact(symbol(self.game.size))
            return [line("For every ", size, ", no reply does better than the value against either strategy.")]
        return [line("The game is solved exactly only at ", at_sizes(self.game.size, list(self.checked)), ".")]

    def _uncertified(self) -> list[str]:
        return ["the conjectured formulas"] if self._patterns and not self.proved else []

    def _content(self) -> Json:
        game = self.game

        def case(pattern: Pattern) -> Json:
            players = [
                {"name": name, "pick": each.pick, "scaled": not each.is_unscaled, "runs": each.content()}
                for name, each in zip(game.players, pattern.mixtures, strict=False)
            ]
            sizes = {"first": pattern.first, "step": pattern.step, "last": pattern.last}
            return sizes | {"value": exact_text(pattern.value), "players": players}

        status = [] if self.proved else [CONJECTURE if self._patterns else NO_FORMULA]
        return {
            "kind": game._kind,
            "size": game.size,
            "symbols": list(game.symbols),
            "notes": [*game.notes, *status],
            "value": None if self.value is None else exact_text(self.value),
            "proved": self.proved,
            "cases": list(map(case, self._patterns)),
            "checked": [{"size": pattern.first} | checked_keys(at, pattern) for at, pattern in self._checked],
        }


def checked_keys(at: Mapping[str, Rational], pattern: Pattern) -> Json:
    return {"value": exact_text(pattern.value)} | (
        {"at": {name: exact_text(x) for name, x in at.items()}} if at else {}
    )


def condition(pattern: Pattern, size: Expr) -> Expr:
    """Return the condition under which a case of the value applies, given that no earlier one does."""
    if pattern.first == pattern.last:
        return sympy.Eq(size, pattern.first)
    bounds = [] if pattern.last is None else [size >= pattern.first, size <= pattern.last]
    return sympy.And(*bounds, *[sympy.Eq(size % pattern.step, pattern.first % pattern.step)] * (pattern.step > 1))


def condition_text(pattern: Pattern, size: str) -> str:
    """Return the same condition in the syntax of certificates."""
    bounds = [] if pattern.last is None else [f"{pattern.first} <= {size} <= {pattern.last}"]
    return " and ".join(
        [*bounds, f"{size} % {pattern.step} == {pattern.first % pattern.step}"][
            : 1 if bounds and pattern.step == 1 else 2
        ]
    )
