"""Reduces a matrix by the iterated deletion of dominated strategies, and explains each deletion.

Strict dominance is used before weak, and within each a pure strategy before a mixture. To see whether a mixture
dominates a strategy, subtract that strategy's payoffs from those of each other one, and solve the resulting game. The
dominance is strict if its value is positive, and weak if it is 0. Here a strategy also counts as weakly dominated by
one that has the same payoffs.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from exactgames.exact.rationals import dot
from exactgames.kinds.matrix.explaining.steps import Found, Work, labels_of, mixed, named, optimum_of, own_rows
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.kinds.matrix.solver import solve_matrix
from exactgames.report import Line, line
from exactgames.report.arithmetic import vector

WARNING = "A weak deletion keeps the value and some optimal strategies, but others may be lost."


class Deletion(NamedTuple):
    """A reason to delete the strategy of player `side` that has the index `loser`. `mixture` dominates it, and maps the
    indices of other strategies to their probabilities.
    """

    side: int
    loser: int
    mixture: dict[int, Fraction]
    is_strict: bool


def pure_deletions(game: MatrixGame) -> Iterator[Deletion]:
    """Yield a deletion for each pair of a player's strategies in which one dominates the other, at least weakly."""
    for side in 0, 1:
        for (winner, better), (loser, worse) in permutations(enumerate(own_rows(game, side)), 2):
            if all((a <= b) if side else (a >= b) for a, b in zip(better, worse, strict=True)):
                yield Deletion(
                    side, loser, {winner: Fraction(1)}, all(a != b for a, b in zip(better, worse, strict=True))
                )


def mixed_deletions(game: MatrixGame) -> Iterator[Deletion]:
    """Yield a deletion for each strategy that a mixture of the others dominates, if the player has at least three."""
    for side in (side for side in (0, 1) if game.shape[side] > 2):
        rows = own_rows(game, side)
        for loser, worse in enumerate(rows):
            others = [k for k in range(len(rows)) if k != loser]
            found = solve_matrix(
                MatrixGame([[(a - b) * (1 - 2 * side) for a, b in zip(rows[k], worse, strict=True)] for k in others])
            )
            if found.value >= 0:
                yield Deletion(
                    side,
                    loser,
                    {k: p for k, p in zip(others, found.row.probabilities, strict=True) if p},
                    found.value > 0,
                )


def without(game: MatrixGame, side: int, loser: int) -> MatrixGame:
    """Return the game without the strategy of player `side` that has the index `loser`."""
    rows, columns = ([k for k in range(size) if (axis, k) != (side, loser)] for axis, size in enumerate(game.shape))
    entries = [[game._entries[i][j] for j in columns] for i in rows]
    return MatrixGame(entries, [game.rows[i] for i in rows], [game.columns[j] for j in columns], players=game.players)


def next_deletion(game: MatrixGame, aim: Found, by_mixtures: bool, weakly: bool) -> Deletion | None:
    """Return the plainest deletion that is allowed. One that spares the optimum `aim` comes before any other."""
    found = [each for each in pure_deletions(game) if weakly or each.is_strict]
    if by_mixtures and not any(each.is_strict for each in found):
        found += mixed_deletions(game)
    return min(
        found,
        key=lambda each: (labels_of(game, each.side)[each.loser] in aim[each.side], not each.is_strict),
        default=None,
    )


def reason_for(game: MatrixGame, deletion: Deletion) -> Line:
    """Return the sentence that deletes a strategy."""
    side, loser, mixture, is_strict = deletion
    labels, rows = labels_of(game, side), own_rows(game, side)
    better = [dot(list(mixture.values()), column) for column in zip(*(rows[k] for k in mixture), strict=True)]
    winner = line("playing " * (len(mixture) > 1), mixed(side, {labels[k]: p for k, p in mixture.items()}))
    opening = line("Delete ", named(side, labels[loser]), ", which ")
    if better == list(rows[loser]):
        return line(opening, "gives the same payoffs as ", winner, ".")
    relation = (("at least", "at most"), ("greater than", "less than"))[is_strict][side]
    return line(
        opening,
        (f"is {'strictly' if is_strict else 'weakly'} dominated by ", *winner),
        (": each entry of ", vector(better), f" is {relation} the corresponding entry of ", vector(rows[loser]), "."),
    )


def reduced(work: Work, game: MatrixGame, by_mixtures: bool = True, weakly: bool = True) -> MatrixGame:
    """Delete dominated strategies until none is left, write each step on the page, and return the remaining game. If
    nothing is deleted, that is the same object, and nothing is written.
    """
    whole = game
    while deletion := next_deletion(game, work.aim, by_mixtures, weakly):
        if game is whole:
            work.begin("dominance", "Dominance", game)
        side, loser, _, is_strict = deletion
        work.page.say(reason_for(game, deletion), f" {WARNING}" * (not is_strict and not work.has_warned))
        work.has_warned |= not is_strict
        is_lost, game = labels_of(game, side)[loser] in work.aim[side], without(game, side, loser)
        if is_lost:
            work.aim = optimum_of(game)
    return game
