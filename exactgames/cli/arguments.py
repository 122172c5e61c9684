"""Works out which game the arguments GAME and NAME=VALUE stand for."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from exactgames.catalog.naming import named_game, parse_settings
from exactgames.core.game import Game
from exactgames.errors import GameError, quoted
from exactgames.exact.conditions import read_conditions
from exactgames.exact.parameters import exact_values
from exactgames.formats.files.saving import require_writable
from exactgames.formats.options import Options
from exactgames.report.document import ReadingNote


@dataclass(frozen=True)
class Source:
    """The argument GAME, with the arguments and options that say how to read it.

    `settings` holds each NAME=VALUE, `assumptions` each --assume, and `table` the options for reading a table.
    """

    argument: str
    settings: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    table: Mapping[str, Any] = field(default_factory=dict)  # keyword arguments of `Options`
    notes: list[str] = field(default_factory=list)  # gathers what was assumed or repaired in reading

    @property
    def ranges(self) -> list[str]:
        """The settings such as n=2..10, which ask for a table of sizes."""
        return [f"{name}={value}" for name, value in parse_settings(self.settings).items() if ".." in value]

    @cached_property
    def standard_input(self) -> bytes:
        """The content of standard input, which a table of sizes needs for every row."""
        return source_bytes("-")

    def expecting_pairs(self) -> "Source":
        """Return the source for a task that is meant for general-sum games, where a cell such as 3,1 is a pair."""
        return replace(self, table={**self.table, "expects_pairs": True})

    def load(self) -> Game:
        """Return the game, with its parameters set and the assumptions applied."""
        for setting in self.ranges:
            raise GameError(f"{quoted(setting)} asks for a table of sizes, which only solve prints. Give one value.")
        return self.load_with(parse_settings(self.settings))

    def load_with(self, settings: Mapping[str, object]) -> Game:
        """Return the game with these values for its parameters, and the assumptions applied."""
        values = {name: str(value) for name, value in settings.items()}
        if self.argument.strip() == "-":
            from exactgames.formats.reader import decode_game

            game = decode_game(self.standard_input, "Standard input", Options(exact_values(values), **self.table))
        else:
            game = named_game(self.argument, values, self.table)
        self.notes.extend(note for note in game.notes if isinstance(note, ReadingNote))
        if not self.assumptions:
            return game
        # An assumption may be about a parameter that has just been given a value.
        numbers = {name: value for name, value in values.items() if name not in game.symbols and "," not in value}
        return game.assuming(read_conditions(list(self.assumptions), exact_values(numbers), game.symbols))

    def load_to_draw(self, path: Path | None, figure: str | None = None) -> Game:
        """Return the game. If `path` is given, first make sure that the game has a figure that can be saved there."""
        if path is None:
            return self.load()
        from exactgames.teaching.drawing import require_drawable

        require_writable(path, self.argument)
        require_drawable(game := self.load(), figure, path)
        return game


def source_bytes(argument: str) -> bytes:
    """Return the content of a file, or of standard input if the argument is "-"."""
    from exactgames.formats.files.decoding import file_bytes, stream_bytes

    return stream_bytes(sys.stdin.buffer) if argument == "-" else file_bytes(argument.strip())
