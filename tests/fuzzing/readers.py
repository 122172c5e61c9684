"""The table of readers, each with its samples."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import exactgames as eg
from exactgames.exact.conditions import read_conditions
from exactgames.exact.inputs import to_exact
from exactgames.formats.options import Options
from exactgames.formats.reader import parse_game
from exactgames.notation.numbers import read_number
from tests.fuzzing import answers, files, games
from tests.fuzzing.damage import damaged, damaged_toml

Sample = tuple[Callable[[str], object], str]  # a way to read, and a text that is read in that way

OPTIONS = [Options({}), Options({}), Options({}, expects_pairs=True)]
TABLE_OPTIONS = [*OPTIONS, Options({}, labels="both"), Options({}, decimal="comma", losses=True)]


class Reader(NamedTuple):
    """A reader's `samples`, how many `inputs` a long run gives it, and the way to `damage` a sample."""

    samples: Callable[[], list[Sample]]
    inputs: int
    damage: Callable[..., str] = damaged


def each_with(texts, *ways):
    return [(way, text) for text in texts for way in ways]


def games_in(texts, options=OPTIONS):
    return each_with(texts, *(partial(parse_game, options=each) for each in options))


def games_as(form, options=OPTIONS):
    return lambda: games_in(games.game_texts()[form], options)


def condition(text):
    return read_conditions(text, {"n": 3}, ["a", "b", "d_1", "d_2"])


READERS = {
    "numbers": Reader(lambda: each_with(games.NUMBERS, lambda text: read_number(text, None, to_exact)[0]), 3000),
    "formulas": Reader(
        lambda: each_with(games.FORMULAS, partial(to_exact, values={"n": 3}), lambda text: eg.SquareGame(text)), 3000
    ),
    "conditions": Reader(lambda: each_with(games.CONDITIONS, condition), 3000),
    "tables": Reader(games_as("tables", TABLE_OPTIONS), 4000),
    "latex": Reader(games_as("latex", TABLE_OPTIONS), 3000),
    "code": Reader(games_as("code"), 4000),
    "nfg": Reader(games_as("nfg"), 2000),
    "efg": Reader(games_as("efg"), 2000),
    "xml": Reader(games_as("xml"), 2000),
    "lp": Reader(games_as("lp"), 1000),
    "rules": Reader(games_as("rules"), 4000),
    "stages and recursions": Reader(games_as("stages and recursions"), 4000),
    "workbooks": Reader(files.workbooks, 500),
    "answers to finite games": Reader(answers.to_finite_games, 2000),
    "answers for every size": Reader(answers.to_every_size, 500),
    "answers to endless games": Reader(answers.to_endless_games, 500),
    "answers on two intervals": Reader(answers.to_two_intervals, 500),
    "answers about equilibria": Reader(answers.about_equilibria, 1000),
    "opponents": Reader(answers.as_opponents, 500),
    "assignments": Reader(partial(files.of_classes, "assignment.toml"), 300, damaged_toml),
    "rulings": Reader(partial(files.of_classes, "assignment.rulings.toml"), 200, damaged_toml),
    "responses": Reader(files.of_classes, 400),
    "rosters": Reader(files.rosters, 400),
    "audits": Reader(files.audits, 300, damaged_toml),
    "books": Reader(files.books, 300, damaged_toml),
}
# These samples change whenever a test of a reader does, so a short run leaves them out.
LONG_READERS = {"layouts in the tests": Reader(lambda: games_in(games.texts_in_tests()), 10_000)}
