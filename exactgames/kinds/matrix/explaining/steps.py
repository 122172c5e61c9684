"""Holds the state of a worked solution of a matrix, and the phrases that its hand methods share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from exactgames.core.page import Page
from exactgames.exact.rationals import Rational, dot
from exactgames.finite.strategy import evenly
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.kinds.matrix.solver import solve_matrix
from exactgames.report import Heading, Line, Math, line
from exactgames.report.arithmetic import vector
from exactgames.report.document import Name, listed
from exactgames.report.linear import chain, letter, linear
from exactgames.report.names import name_math
from exactgames.report.numbers import exact

KINDS = "row", "column"
VALUE = letter("v")
MERGED_LETTERS = "XY", "UW", "GH", "MN"  # for the rows and columns that symmetry merges, in each round of it
SHORT_LABEL = 8  # the most characters in a label that stands in a subscript


class Found(NamedTuple):
    """The strategies that a method found, as each player's probabilities by label. Those that are left out are 0."""

    row: dict[str, Fraction]
    column: dict[str, Fraction]


class Work:
    """A worked solution of a matrix in progress.

    `aim` is an optimum of the game in hand. It settles free choices, so that the steps lead to the solver's optimum
    where they can. `used` names the methods that have helped, and `labels` holds every label on the page.
    """

    def __init__(self, page: Page, game: MatrixGame) -> None:
        self.page, self.aim, self.used = page, optimum_of(game), list[str]()
        self.labels = {*game.rows, *game.columns}
        self.shown, self._heading = game, ""
        self.has_warned = False  # of what a weak deletion may lose

    @property
    def has_begun(self) -> bool:
        """Whether any section has been started."""
        return bool(self._heading)

    def show(self, game: MatrixGame) -> None:
        """Show what deletions have left of the game, unless it is the last matrix on the page."""
        if game is not self.shown:
            self.page.say("This leaves the following game.")
            show_matrix(self.page, game)
            self.shown = game

    def head(self, heading: str) -> None:
        """Start a section, unless it would repeat the heading of the last."""
        if heading != self._heading:
            self.page.append(Heading(heading))
            self._heading = heading

    def begin(self, method: str, heading: str, game: MatrixGame) -> None:
        """Start the section of a method that applies to the game."""
        self.show(game)
        self.head(heading)
        self.used.append(method)


def optimum_of(game: MatrixGame) -> Found:
    """Return the solver's optimum, without the strategies that it does not use."""
    solution = solve_matrix(game)
    return Found(*({name: own[name] for name in own.support} for own in (solution.row, solution.column)))


def own_rows(game: MatrixGame, side: int) -> Sequence[Sequence[Fraction]]:
    """Return the entries of each strategy of player `side`: the rows, or the columns. Their signs are not changed."""
    return list(zip(*game.payoffs, strict=True)) if side else game.payoffs


def labels_of(game: MatrixGame, side: int) -> Sequence[str]:
    return game.columns if side else game.rows


def averages(game: MatrixGame, side: int, mixture: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """Return what the first player wins against each reply to a mixture of player `side`."""
    weights = [mixture.get(name, 0) for name in labels_of(game, side)]
    replies = zip(labels_of(game, 1 - side), own_rows(game, 1 - side), strict=True)
    return {name: Fraction(dot(weights, reply)) for name, reply in replies}


def show_matrix(page: Page, game: MatrixGame) -> None:
    """Put the payoffs on the page, with their labels."""
    rows = zip(game.rows, game.payoffs, strict=True)
    page.table(["", *map(Name, game.columns)], ([Name(name), *row] for name, row in rows))


def named(side: int, *labels: str) -> Line:
    """List strategies in a sentence. Labels that could be taken for numbers follow the word "row" or "column".

    >>> "".join(named(0, "ace")), "".join(named(1, "1", "3"))
    ('ace', 'columns 1 and 3')
    """
    is_clear = all(label[:1].isalpha() for label in labels)
    return line(() if is_clear else f"{KINDS[side]}{'s' * (len(labels) > 1)} ", listed(map(Name, labels)))


def numbers(entries: Iterable[Rational]) -> Line:
    """List numbers in a sentence."""
    return listed(map(exact, entries))


def mixed(side: int, mixture: Mapping[str, Fraction]) -> Line:
    """Write a mixture as the object of the verb "plays"."""
    used = {name: chance for name, chance in mixture.items() if chance}
    if len(set(used.values())) == 1:
        return evenly(named(side, *used), len(used))
    if len(used) > 2 * len(levels := sorted(set(used.values()), reverse=True)):
        groups = ((chance, [name for name in used if used[name] == chance]) for chance in levels)
        parts = (line(named(side, *own), " with probability ", exact(p), " each" * (len(own) > 1)) for p, own in groups)
        return listed(parts, ", and ")
    return line(named(side, *used), " with probabilities ", numbers(used.values()))


def chances_of(game: MatrixGame, side: int) -> dict[str, Math]:
    """Return a variable for the probability of each strategy. Its subscript comes from the label where it can, so that
    it stays the same when other strategies are deleted.
    """
    labels = labels_of(game, side)
    merged = [pair[side] for pair in MERGED_LETTERS if all(re.fullmatch(rf"{pair[side]}\d+", k) for k in labels)]
    name = merged[0].lower() if merged else "pq"[side]
    ends = [found[1] for label in labels if (found := re.fullmatch("[A-Za-z]?([0-9]+)", label))]
    if len(set(ends)) < len(labels):
        if max(map(len, labels)) <= SHORT_LABEL:
            return {k: Math(f"{name}({k.strip('()')})", f"{name}_{{{name_math(k).latex}}}") for k in labels}
        ends = [str(k) for k in range(1, len(labels) + 1)]
    return {label: Math(name + end, f"{name}_{{{end}}}") for label, end in zip(labels, ends, strict=True)}


def let_play(game: MatrixGame, side: int, labels: Sequence[str]) -> Line:
    """Return the words that introduce the probabilities of some of a player's strategies."""
    chances = chances_of(game, side)
    return line(
        f"Let {game._called[side]} play ",
        named(side, *labels),
        " with probabilities " if len(labels) > 1 else " with probability ",
        listed(chances[name] for name in labels),
    )


def payoff_against(game: MatrixGame, side: int, labels: Sequence[str], reply: str) -> Math:
    """Return the average payoff against a reply, as a formula in the probabilities of the strategies `labels`."""
    column = own_rows(game, 1 - side)[labels_of(game, 1 - side).index(reply)]
    entries, chances = dict(zip(labels_of(game, side), column, strict=True)), chances_of(game, side)
    return linear(((entries[name], chances[name]) for name in labels), in_order=True)


def free_letters(game: MatrixGame, letters: str) -> list[Math]:
    """Return the letters as variables, with those last that are also labels."""
    return list(map(letter, sorted(letters, key=(game.rows + game.columns).__contains__)))


def adding_to_one(chances: Iterable[Math]) -> Math:
    return chain("=", linear((1, each) for each in chances), exact(1))


def against(side: int, replies: Iterable[str]) -> list[Line]:
    """Return the remarks that name the reply to player `side` beside each of some formulas."""
    return [line("against ", named(1 - side, reply)) for reply in replies]


def assigned(variables: Sequence[Math], values: Sequence[Rational | Math]) -> Math:
    """Return an equation such as (p1, p2) = (1/3, 2/3)."""
    return chain("=", vector(variables), vector(values))
