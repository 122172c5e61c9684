"""Reads and validates the TOML files of assignments, rulings and audits, and solves the games that they name."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from pathlib import Path

from exactgames.aliases import Json
from exactgames.answers.judge import Judge, PairJudge
from exactgames.answers.verdicts import Rules
from exactgames.catalog.naming import named_game, parse_settings
from exactgames.core.game import Game
from exactgames.errors import GameError, quoted, suggestion
from exactgames.exact.indices import parameter_name
from exactgames.formats.files.decoding import decode, file_bytes
from exactgames.teaching.checking import is_about_equilibria, judge_of, pair_judge_of

FORMAT = 1
KINDS = {str: "text in quotes", bool: "true or false", list: "a list of tables", dict: "a table", int: "a number"}


def load(path: Path) -> Json:
    """Return the content of a TOML file without its `format` key. Refuse a format that this version does not read."""
    text = re.sub(r"\r\r?\n?", "\n", decode(file_bytes(path))[0])
    try:
        settings = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise GameError(f"This is not TOML: {error}. {cure_for(str(error), text)}") from None
    except ValueError:  # Python converts only so many digits
        raise GameError("It holds a number with thousands of digits. Shorten it, or put it in quotes.") from None
    if isinstance(stated := settings.pop("format", FORMAT), str):
        raise GameError(f"format must be a number, without quotes. Write format = {FORMAT}.")
    if stated != FORMAT:
        raise GameError(f"This version reads only format {FORMAT}. Upgrade exactgames.")
    return settings


def cure_for(message: str, text: str) -> str:
    """Return the cure for a fault in TOML. A word processor's space or quote looks right, so it is named."""
    if not (place := re.search(r"at line (\d+), column (\d+)", message)):
        return "Correct it."
    line = text.split("\n")[int(place[1]) - 1]
    character = line[int(place[2]) - 1 :][:1]
    if not character.isascii() and not character.isalnum():
        return (
            f"A {unicodedata.name(character, 'special character').lower()} stands there. Type a plain space or quote."
        )
    return f"Correct it. The line reads {quoted(line, 60)}."


def require(table: object, kinds: Mapping[str, tuple[type, ...]], *needed: str) -> None:
    """Refuse a table unless each key is in `kinds` with a value of a type listed there, and the `needed` keys are
    filled in.
    """
    if not isinstance(table, dict):
        raise GameError("This must be a table, with keys and values.")
    for key, value in table.items():
        if key not in kinds:
            raise GameError(
                f"There is no key {quoted(key)}.{suggestion(key, kinds) or ' Use ' + ', '.join(kinds) + '.'}"
            )
        if type(value) not in kinds[key]:
            raise GameError(f"{key} must be {' or '.join(KINDS[kind] for kind in kinds[key] if kind in KINDS)}.")
    for key in (key for key in needed if not table.get(key)):
        raise GameError(f"The key {key} is missing. Add it.")


def in_toml(text: str) -> str:
    """Return text as a quoted TOML string."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


class Judges:
    """The games that a file names, each with its judges, which are made when first needed so that it is solved once."""

    def __init__(self, folder: Path, verify: bool) -> None:
        self.folder, self.verify = folder, verify
        self.games: dict[str, Game] = {}
        self.made: dict[tuple[str, bool], Judge | PairJudge] = {}

    @property
    def unchecked(self) -> str:
        """The reason that some game's solution is unchecked, or empty text if the checker accepted them all."""
        return next(filter(None, (judge.gate.unchecked for judge in self.made.values())), "")

    def of(self, game: str, parts: Collection[str], rules: Rules) -> Judge | PairJudge:
        """Return the judge of a question that has these parts."""
        if game not in self.games:
            self.games[game] = game_named(game, self.folder)
        is_joint = is_about_equilibria(self.games[game], parts, rules)
        if (game, is_joint) not in self.made:
            self.made[game, is_joint] = (pair_judge_of if is_joint else judge_of)(self.games[game], self.verify)
        return self.made[game, is_joint]


def game_named(game: str, folder: Path) -> Game:
    """Return the game in a text, or else the one that a catalogue name or a path from `folder` stands for, with any
    NAME=VALUE after it.
    """
    name, settings = game.strip(), list[str]()
    while (
        (last := name.rpartition(" "))[0]
        and parameter_name(last[2].partition("=")[0]).isidentifier()
        and "=" in last[2]
        and not set(last[2].partition("=")[2]) & set("[\n")
    ):
        name, settings = last[0].rstrip(), [last[2], *settings]
    return named_game(name, parse_settings(settings), {}, folder)
