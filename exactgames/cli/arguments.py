"""Works out which game the arguments GAME and NAME=VALUE stand for."""

import os
import re
import sys
from collections.abc import Iterable
from typing import Any

from exactgames import api
from exactgames.catalog import index
from exactgames.errors import GameError, quoted, suggestion
from exactgames.exact.conditions import read_conditions
from exactgames.exact.parameters import exact_values
from exactgames.exact.reading import looks_numeric

FILE_NAME = re.compile(r"[^;\n]*[^\W\d]?\.[A-Za-z]\w{0,4}")


def load_game(argument: str, settings: Iterable[str], assumptions: Iterable[str] = ()) -> Any:
    values = parse_settings(settings)
    game = named_game(argument, values)
    if not assumptions:
        return game
    # An assumption may be about a parameter that has just been given a value.
    numbers = {name: value for name, value in values.items() if name not in game.symbols and "," not in value}
    return game.assuming(read_conditions(list(assumptions), exact_values(numbers)))


def named_game(argument: str, values: dict[str, str]) -> Any:
    """The game on standard input, in a file, in the catalogue, or in the argument itself, in that order."""
    name = argument.strip()
    entry = index.find(name)
    if name == "-":
        from exactgames.formats import decode_game

        return decode_game(source_bytes(name), "Standard input", exact_values(values))
    if os.path.exists(name) and not (entry and os.path.isdir(name)):  # noqa: PTH110, PTH112 (Path fails on long text)
        return api.read(name, values)
    if entry:
        return entry.game(values)
    if is_name(name):
        hint = suggestion(name, index.ENTRIES) or " Check the path, or see `exactgames list`."
        raise GameError(f"There is no file or catalogue game called {quoted(name, 200)}.{hint}")
    return api.parse(argument, values)


def is_name(text: str) -> bool:
    """Whether text is a lone word or a path, which is never read as a game."""
    if not text or looks_numeric(text):
        return False
    return bool(FILE_NAME.fullmatch(text)) or not re.search(r"[\s,;\[]", text) or not re.search(r"[\d;\n]", text)


def parse_settings(settings: Iterable[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for setting in settings:
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not (equals and name.isidentifier()):
            raise GameError(
                f"{quoted(setting.strip())} is not of the form NAME=VALUE, as in n=7. "
                'A game\'s text needs quotes around it, as in "1 -2; -7 8".'
            )
        if name in values:
            raise GameError(f"{name} is set twice. Set it once.")
        values[name] = value
    return values


def source_bytes(argument: str) -> bytes:
    """The content of a file, or of standard input for "-"."""
    from exactgames.formats.decoding import file_bytes, stream_bytes

    return stream_bytes(sys.stdin.buffer) if argument == "-" else file_bytes(argument.strip())
