"""Draws the envelope of a player who has two strategies, and the optimal set of one who has three.

The envelope is the textbook's graphical method. Against each reply, the payoff is a line in the probability of the
player's first strategy. The worst of the lines at each probability is what the player can be sure of, and the best
point of that envelope gives the value. A mixture of three strategies is drawn in a triangle, with its probabilities as
barycentric coordinates.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import atan2, sqrt
from string import ascii_uppercase
from typing import cast

from exactgames import limits
from exactgames.core.gate import Gate
from exactgames.errors import GameError
from exactgames.finite.findings import OptimalSets
from exactgames.finite.strategy import MixedStrategy
from exactgames.kinds.contract import Figure
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.kinds.matrix.solution import MatrixSolution
from exactgames.report import Line, Math, Name, line, listed
from exactgames.report.arithmetic import vector
from exactgames.report.canvas import ROW, Canvas, abreast, fitted
from exactgames.report.document import Drawing, Point
from exactgames.report.envelopes import LineSheet
from exactgames.report.linear import chain, letter
from exactgames.report.sheet import equated, number

SIDE = 4.6  # the length of a triangle's side
CORNERS = [(0.0, 0.0), (SIDE, 0.0), (SIDE / 2, SIDE * sqrt(3) / 2)]
MIXTURES = "Each point of a triangle is a mixture of the strategies at its corners."


def lines_of(game: MatrixGame, side: int) -> list[tuple[str, Fraction, Fraction]]:
    """Return the name of each reply, with its payoffs when player `side` gives the first of two strategies the
    probabilities 0 and 1.
    """
    pairs = game.payoffs if side else zip(*game.payoffs, strict=True)
    return [
        (name, second, first) for name, (first, second) in zip(game.rows if side else game.columns, pairs, strict=True)
    ]


def envelope_of(game: MatrixGame, side: int) -> list[tuple[Fraction, Fraction]]:
    """Return points of the envelope as pairs of a probability and a payoff: at 0, at 1, and wherever two lines
    cross.
    """
    lines = [(start, stop - start) for _, start, stop in lines_of(game, side)]
    crossings = {(c - a) / (b - d) for (a, b), (c, d) in combinations(lines, 2) if b != d}
    chances = sorted({Fraction(0), Fraction(1), *(p for p in crossings if 0 < p < 1)})
    return [(p, (max if side else min)(a + b * p for a, b in lines)) for p in chances]


def two_sided(game: MatrixGame) -> int:
    """Return the side of the first player who has exactly two strategies, or raise `GameError` if neither has."""
    if 2 not in game.shape:
        raise GameError("An envelope needs a player who has exactly two strategies. Choose another figure.")
    return game.shape.index(2)


def checked_envelope(solution: MatrixSolution, gate: Gate) -> Drawing:
    """Draw the envelope, once the checker accepts the value and the mixture that it marks."""
    drawing, side = envelope_drawing(game := solution.game), two_sided(game)
    (best, value), marked = peak_of(envelope_of(game, side), side), [solution.row, solution.column]
    marked[side] = MixedStrategy._from((game.rows, game.columns)[side], [best, 1 - best])
    gate.admit(replace(solution, value=value)._with_strategies(*marked))
    return drawing


def peak_of(corners: Sequence[tuple[Fraction, Fraction]], side: int) -> tuple[Fraction, Fraction]:
    """Return the corner of an envelope that is best for the player."""
    return (min if side else max)(corners, key=lambda corner: corner[1])


def line_sheet(game: MatrixGame, level: Fraction | None = None) -> LineSheet:
    """Return a sheet with the line of each reply."""
    limits.require_at_most(limits.DRAWN_LEAVES // 4, max(game.shape), "lines to draw", "Delete dominated strategies.")
    return LineSheet(lines_of(game, two_sided(game)), level)


def titles(game: MatrixGame) -> tuple[Line, Line]:
    """Return the names of an envelope's two axes."""
    first = (game.rows, game.columns)[two_sided(game)][0]
    return line(letter("p"), ", the probability of ", Name(first)), line(f"Payoff to {game._called[0]}")


def lines_caption(game: MatrixGame) -> str:
    replier = game._called[1 - two_sided(game)]
    return f"Each line is the expected payoff to {game._called[0]} if {replier} keeps to one strategy."


def lines_drawing(game: MatrixGame) -> Drawing:
    """Draw only the line of each reply."""
    sheet = line_sheet(game)
    sheet.finish(*titles(game))
    return Drawing(sheet.shapes, line(lines_caption(game)))


def envelope_drawing(game: MatrixGame) -> Drawing:
    """Draw the line of each reply, their envelope, and its best point. The checker is not consulted."""
    line_sheet(game)  # refuses too many lines before their crossings are sought
    corners = envelope_of(game, side := two_sided(game))
    best, value = peak_of(corners, side)
    sheet, last = line_sheet(game, value), max(p for p, payoff in corners if payoff == value)
    sheet.path(corners, "bold")
    sheet.stroke([(sheet.place(0, best), 0), sheet.at((best, value)), sheet.at((0, value))], "dashed")
    if last > best:
        sheet.stroke([(sheet.place(0, last), 0), sheet.at((last, value))], "dashed")
    for chance in sorted({best, last}):
        sheet.dot((chance, value), 0.07, 0.0)
    sheet.finish(*titles(game), [best, last])
    start, stop = (equated(letter("p"), chance) for chance in (best, last))
    caption = line(
        f"{lines_caption(game)} The bold {'upper' if side else 'lower'} envelope is what {game._called[side]} can be "
        f"sure of. It is {'lowest' if side else 'highest'} ",
        line("from ", start, " to ", stop) if last > best else line("at ", start),
        ", where its height is the value ",
        equated(letter("v"), value),
        ".",
    )
    return Drawing(sheet.shapes, caption)


def three_sided(game: MatrixGame) -> list[int]:
    """Return the sides of the players who have exactly three strategies, or raise `GameError` if neither has."""
    if 3 not in game.shape:
        raise GameError("A triangle needs a player who has exactly three strategies. Choose another figure.")
    return [side for side in (0, 1) if game.shape[side] == 3]


def empty_triangles(game: MatrixGame) -> Drawing:
    """Draw the triangle of each player who has three strategies, with nothing marked in it."""
    return Drawing(abreast([triangle(game, side) for side in three_sided(game)]).shapes, line(MIXTURES))


def triangle_drawing(solution: MatrixSolution, gate: Gate) -> Drawing:
    """Draw the optimal set of each player who has three strategies, once the checker accepts the sets."""
    game, sides = solution.game, three_sided(solution.game)
    sets, parts, orders = solution._optimal_sets(len(ascii_uppercase)), [], []
    gate.admit(OptimalSets(solution, *sets))
    for side in sides:
        if sets[side].vertices.is_cut:
            raise GameError(
                "The optimal set has too many corners to label. Leave the figure out, and have them listed."
            )
        parts.append(triangle(game, side))
        mark_optima(parts[-1], sets[side].vertices.listed, "PQ"[side])
        orders.append(listed(map(Name, (game.rows, game.columns)[side])))
    marked = " The optimal mixtures are marked, with the probabilities of "
    return Drawing(abreast(parts).shapes, line(MIXTURES, marked, listed(dict.fromkeys(orders), ", or of "), "."))


def triangle(game: MatrixGame, side: int) -> Canvas:
    """Return one player's triangle, with a strategy at each corner."""
    canvas, (x, y) = Canvas(), CORNERS[2]
    left, right, top = (line(Name(label)) for label in (game.rows, game.columns)[side])
    canvas.stroke(CORNERS, "plain", 1.0)
    canvas.write((-0.2, -0.32), fitted(left, SIDE / 2), "west")
    canvas.write((SIDE + 0.2, -0.32), fitted(right, SIDE / 2), "east")
    canvas.write((x, y + 0.36), fitted(top, SIDE))
    canvas.write((x, y + 0.9), fitted(line(game._called[side]), 0.85 * SIDE), is_bold=True)
    return canvas


def mark_optima(canvas: Canvas, vertices: Sequence[MixedStrategy], stem: str) -> None:
    """Mark the polygon of the optimal `vertices` in a triangle. They are named after `stem`, and listed below it."""

    def at(mixture: MixedStrategy) -> Point:
        weighted = list(zip(map(float, mixture.probabilities), CORNERS, strict=True))
        return sum(p * x for p, (x, _) in weighted), sum(p * y for p, (_, y) in weighted)

    middle = [sum(at(vertex)[axis] for vertex in vertices) / len(vertices) for axis in (0, 1)]
    vertices = sorted(vertices, key=lambda vertex: atan2(at(vertex)[1] - middle[1], at(vertex)[0] - middle[0]))
    if len(vertices) > 1:
        canvas.stroke(list(map(at, vertices)), "bold", 0.85 if len(vertices) > 2 else None)
    for vertex in vertices:
        canvas.ring(at(vertex), 0.07, 0.0)
    within = -0.45, -0.6, SIDE + 0.45, CORNERS[2][1] + 0.6
    for k, vertex in enumerate(vertices, 1):
        name = Math(f"{stem}{k}", f"{stem}_{{{k}}}") if len(vertices) > 1 else letter(stem)
        canvas.beside(at(vertex), line(name), within)
        text = line(chain("=", name, vector(map(number, vertex.probabilities))))
        canvas.write((SIDE / 2, -0.5 - ROW * k), text)


ENVELOPE = Figure(
    lambda solution, gate: checked_envelope(cast(MatrixSolution, solution()), gate),
    unsolved=lambda game: lines_drawing(cast(MatrixGame, game)),
)
TRIANGLE = Figure(
    lambda solution, gate: triangle_drawing(cast(MatrixSolution, solution()), gate),
    unsolved=lambda game: empty_triangles(cast(MatrixGame, game)),
)
