"""The base class of all games. Any number in a game may be a formula, and its parameters may have assumptions."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import fields
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Self

from exactgames.aliases import Json
from exactgames.errors import GameError
from exactgames.exact.conditions import Condition, read_conditions
from exactgames.exact.formulas import Exact, is_rational, symbols_in
from exactgames.exact.parameters import exact_values, require_known
from exactgames.report import Line, Report, Reportable, line
from exactgames.report.numbers import exact

KEEP_SYMBOLIC = "Leave it out of the assumptions, or keep a catalogue game's parameter symbolic, as in p=p."


class Game(Reportable):
    """A game of any kind. Payoffs go to the first of its two `players`.

    `title` is its name, if it has one, and `notes` say what was assumed or repaired in reading it.
    """

    _kind: ClassVar[str]  # the name of its folder in `kinds`

    players: tuple[str, ...]
    title: str
    notes: tuple[str, ...]
    _assumptions: tuple[Condition, ...]

    @abstractmethod
    def _numbers(self) -> Iterable[Exact]:
        """Yield every payoff and probability of the game."""

    @abstractmethod
    def _substituted(self, values: Mapping[str, Exact]) -> dict[str, object]:
        """Return the new content of each field that changes when the parameters take these values."""

    def _opening(self, full: bool) -> Report:
        """Return the blocks that introduce the game at the top of a solution's report."""
        return self._report(full)

    @cached_property
    def _is_rational(self) -> bool:
        """Whether every payoff and probability is a rational number, with no assumption left over."""
        return not self._assumptions and all(map(is_rational, self._numbers()))

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """The names of the game's parameters, in alphabetical order."""
        if self._is_rational:
            return ()
        return symbols_in([*self._numbers(), *(each.difference for each in self._assumptions)])

    def assuming(self, conditions: object) -> Self:
        """Return the game with its parameters narrowed, by text such as "0 <= t < 1, b > 0" or by SymPy relations.

        >>> import exactgames as eg
        >>> eg.solve(eg.parse("t 1").assuming("t >= 1")).value
        Piecewise((1, t >= 1))
        """
        added = read_conditions(conditions, symbols=self.symbols)
        require_known(symbols_in(each.difference for each in added), self.symbols, KEEP_SYMBOLIC)
        return self._changed(_assumptions=tuple(dict.fromkeys(self._assumptions + added))) if added else self

    def subs(self, parameters: Mapping[Any, object]) -> Self:
        """Return the game with numbers, or other formulas, in the place of some of its parameters.

        >>> import exactgames as eg
        >>> eg.parse("a 0; 0 b").subs({"a": 2, "b": "1 - p"}).symbols
        ('p',)
        """
        values = exact_values(parameters)
        require_known(values, self.symbols)
        return self._changed(_assumptions=read_conditions(self._assumptions, values), **self._substituted(values))

    @property
    def _conditions(self) -> tuple[Condition, ...]:
        """All the conditions that the parameters must satisfy: the assumptions, and any that the rules imply."""
        return self._assumptions

    @property
    def _remainder(self) -> Line:
        """A sentence that gives the constant sum of the two payoffs. It is empty if that sum is 0."""
        total = getattr(self, "constant_sum", 0)
        return line(" The two payoffs always add up to ", exact(total), ".") if total else ()

    def _changed(self, **changes: object) -> Self:
        """Return a copy with some fields replaced, without running the constructor's checks again."""
        twin = object.__new__(type(self))
        vars(twin).update({field.name: getattr(self, field.name) for field in fields(self)} | changes)  # type: ignore[arg-type]
        return twin

    def _require_rational(self, task: str) -> None:
        """Refuse the named task unless the game is a matrix or a tree of rational numbers."""
        if not self._is_rational:
            cure = self._asking_for_values if self.symbols else "Put fractions in the place of its square roots."
            raise GameError(f"{task} needs a game of rational numbers. {cure}")

    def _require_numeric(self, task: str) -> None:
        """Refuse the named task if the game has parameters."""
        if self.symbols:
            raise GameError(f"{task} needs a game without parameters. {self._asking_for_values}")

    @property
    def _asking_for_values(self) -> str:
        """The sentence that tells the user to give the parameters values."""
        return f"Give values, as in {' '.join(self._example_settings())}."

    def _example_settings(self, usual: str = "1") -> list[str]:
        """Return a setting such as t=1 for each parameter. It has the `usual` value unless the conditions forbid it."""
        from exactgames.core.examples import allowed_settings

        sizes = self._usual_sizes
        liked = {name: Fraction(sizes.get(name, usual)) for name in self.symbols}
        return allowed_settings(liked, self._conditions, whole=sizes)

    @property
    def _usual_sizes(self) -> Mapping[str, int]:
        """The parameters that must be whole numbers, each with a value that suits an example."""
        return {}

    def _formula_keys(self) -> Json:
        """Return the keys `symbols` and `assumptions` of a certificate, or nothing for a rational game."""
        return (
            {}
            if self._is_rational
            else {"symbols": list(self.symbols), "assumptions": list(map(str, self._assumptions))}
        )

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        """Make Hypothesis and IPython show the `repr`, and not the private fields."""
        printer.text(repr(self))
