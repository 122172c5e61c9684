"""Defines rules that become a game once their sizes have values."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from exactgames.aliases import Json
from exactgames.core.game import Game
from exactgames.errors import GameError
from exactgames.exact.conditions import Condition, read_conditions
from exactgames.exact.formulas import Exact, exact_text, symbol, symbols_in
from exactgames.exact.indices import has_stem
from exactgames.exact.inputs import to_exact
from exactgames.exact.parameters import exact_values, require_known
from exactgames.report import Block, Paragraph, line


@dataclass(frozen=True, repr=False)
class UnsizedGame(Game):
    """Rules in which ranges depend on the free names `sizes`. `subs` reads them again, with values for those.

    `_reader` turns the `_text` into a game. `_values` pairs each parameter of the text with its value, which at first
    is its own symbol, and `_stems` are the indexed symbols. `_advice` says why and how to set the sizes.
    """

    _kind = "unsized"

    _reader: Callable[..., Game]
    _text: str
    _values: tuple[tuple[str, Exact], ...]
    _stems: tuple[str, ...]
    sizes: tuple[str, ...]
    _advice: str
    players: tuple[str, ...]
    title: str = field(compare=False)
    notes: tuple[str, ...] = field(compare=False)
    _assumptions: tuple[Condition, ...] = ()  # only those that were added to the text's own

    @cached_property
    def _is_rational(self) -> bool:
        return False

    def _numbers(self) -> Iterable[Exact]:
        return (value for _, value in self._values)

    def _substituted(self, values: Mapping[str, Exact]) -> dict[str, object]:
        return {"_values": tuple((name, to_exact(value, values)) for name, value in self._values)}

    def _knowing(self, names: Iterable[str]) -> "UnsizedGame":
        """Return the rules with those of the names that are its indexed symbols listed among its parameters."""
        new = [name for name in names if name not in dict(self._values)]
        added = [(name, symbol(name)) for name in new if any(has_stem(name, stem) for stem in self._stems)]
        return self._changed(_values=(*self._values, *added))

    def assuming(self, conditions: object) -> Any:
        """Return the rules with their parameters narrowed."""
        return Game.assuming(self._knowing(symbols_in(c.difference for c in read_conditions(conditions))), conditions)

    def subs(self, parameters: Mapping[Any, object]) -> Any:
        """Return the game that the rules state with these values. It is of another class once its sizes are set."""
        values = exact_values(parameters)
        twin = self._knowing(values)
        require_known(values, twin.symbols)
        assumptions = read_conditions(self._assumptions, values)
        settings = {name: to_exact(value, values) for name, value in twin._values}
        return self._reader(self._text, settings, *self.notes).assuming(assumptions)

    @property
    def _asking_for_values(self) -> str:
        return self._advice

    def _require_rational(self, task: str) -> None:
        raise self._refusal()

    def _refusal(self) -> GameError:
        """Return the error with which every task answers."""
        return GameError(self._advice)

    def _report(self, full: bool) -> list[Block]:
        opening = f"{self.title or 'A game'} between {' and '.join(self.players)}. {self._advice}"
        return [Paragraph(line(text)) for text in (opening, *self.notes)]

    def _data(self) -> Json:
        values = {name: exact_text(value) for name, value in self._values}
        return {"players": list(self.players), "rules": self._text, "values": values} | self._formula_keys()

    def __repr__(self) -> str:
        return f"<Rules that need {', '.join(self.sizes)}>"
