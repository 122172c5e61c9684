"""Draws each player's strategy on an interval, and under it what that strategy gives against every reply.

The strategies and their guarantees are exact. The curves through them are worked out in floats, on the unit square.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np
import sympy
from flint import fmpq, fmpq_poly

from exactgames.aliases import Scalar
from exactgames.exact.conversions import as_fraction
from exactgames.exact.floats import Floats, as_double, from_double
from exactgames.exact.residues import Residue
from exactgames.kinds.contract import Figure
from exactgames.kinds.square.game import SquareGame
from exactgames.kinds.square.indifference import slope
from exactgames.kinds.square.mixtures import SIDES, Density, Findings, Mixture
from exactgames.kinds.square.numbers import nearly, plain, sign
from exactgames.kinds.square.regions import regions_drawing
from exactgames.kinds.square.sampling import Choices, Seat
from exactgames.kinds.square.solution import SquareSolution
from exactgames.report import Line, line, listed
from exactgames.report.canvas import HAIR, Canvas, abreast, fitted
from exactgames.report.document import Drawing, Point
from exactgames.report.formulas import formula
from exactgames.report.numbers import exact
from exactgames.report.sheet import Sheet, short_decimal

WIDTH, HEIGHT = 4.0, 2.8  # of one panel
DOWN = 4.6  # from an upper panel to the one under it
STEPS = 160
NODES = 24  # at which a density is known, for its integrals
MOST_LABELLED = 8  # places of one mixture
MOST_DOTTED = 12  # jumps
BITS = 400  # since the terms of a long polynomial nearly cancel

Mark = tuple[float, Line]  # a share of an axis, and its label


def decimal_line(number: fmpq, digits: int = 3) -> Line:
    """Return a rounded decimal, with no zeros at the end of its fraction."""
    return line(short_decimal(as_fraction(number), digits)[0])


def number_line(number: Scalar, digits: int = 3) -> Line:
    """Return a short fraction as it is, and any other number as a rounded decimal."""
    if not isinstance(number := plain(number), Residue) and len(str(number)) <= 8 and number.q % 25:
        return line(exact(as_fraction(number)))
    return decimal_line(nearly(number), digits)


def share_of(seat: Seat, place: Scalar, whose: int = 0) -> float:
    """Return how far along the player's interval a place is, or along the opponent's."""
    return as_double(nearly((place - seat.lows[whose]) / seat.widths[whose]))


def place_mark(seat: Seat, place: Scalar, whose: int = 0) -> Mark:
    """Return the mark for a place, with enough digits to tell it from the rest of its interval."""
    distance = int(abs(seat.lows[whose] / seat.widths[whose]).floor())
    return share_of(seat, place, whose), number_line(place, 2 + len(str(distance)))


def heights_of(seat: Seat, density: Density, shares: Floats) -> Floats:
    """Return a density at some shares of the interval, as if that had the length 1."""
    above, below, radicand = (
        fmpq_poly([nearly(each, BITS) for each in part]) for part in (density.above, density.below, density.radicand)
    )
    top, bottom = slope(above, below, radicand) * seat.widths[0], below**2
    places = [seat.place(from_double(share)) for share in shares]
    return np.sqrt([as_double((top(x) / bottom(x)) ** 2 / abs(radicand(x))) for x in places])


class Earnings(NamedTuple):
    """The `payoffs` against some `replies`, to the first player and in units of the seat's scale."""

    replies: Choices
    payoffs: Floats

    @classmethod
    def of(cls, seat: Seat, mixture: Mixture) -> "Earnings":
        replies = seat.replies([share_of(seat, place) for place in mixture.places], STEPS)
        jumps = replies.places[replies.sides != 0]
        distances = np.abs(replies.places[:, None] - jumps).min(axis=1, initial=1)
        kept = (distances == 0) | (distances > 1e-9)  # a point of the grid may differ from a jump only by rounding
        replies = Choices(replies.places[kept], replies.sides[kept])
        total = np.zeros(len(replies.places))
        for place, mass, side in mixture.atoms:
            choice = Choices(np.array([share_of(seat, place)]), np.array([float(side)]))
            total += as_double(nearly(mass)) * seat.table(choice, replies, is_threat=True)[0]
        for density in mixture.densities:
            ends = share_of(seat, density.start), share_of(seat, density.stop)
            degree = min(len(density.above) - 2, NODES) if density.is_polynomial else NODES
            for edges in pairwise(np.linspace(*ends, 2 if density.is_polynomial else 9)):
                fit = np.polynomial.Chebyshev.interpolate(partial(heights_of, seat, density), degree, edges)
                total += seat.integrals(np.array(edges), replies, fit, degree)[0]
        return cls(replies, total * seat.way)


class Panel(Sheet):
    """One pair of axes. Places on it are shares of its width and its height."""

    def __init__(self, title: str, pick: str) -> None:
        super().__init__((0, 0), (1, 1), (WIDTH, HEIGHT))
        self.stroke([(0, HEIGHT), (0, 0), (WIDTH + 0.15, 0)])
        self.write((WIDTH + 0.25, 0.08), line(formula(sympy.Symbol(pick))), "west")
        self.write((WIDTH / 2, HEIGHT + 0.7), fitted(line(title), WIDTH + 0.9))

    def point(self, across: float, up: float) -> Point:
        return WIDTH * float(across), HEIGHT * float(up)

    def mark(self, axis: int, marks: Sequence[Mark]) -> None:
        """Label an axis with those marks that have room, the first ones first."""
        self.ticks(axis, [(Fraction(float(share)), text) for share, text in marks])

    def curve(self, points: Sequence[tuple[float, float]], pen: str = "bold", fill: float | None = None) -> None:
        self.stroke([self.point(*each) for each in points], pen, fill)

    def spot(self, across: float, up: float, is_open: bool = False, size: float = 1) -> None:
        self.ring(self.point(across, up), size * (0.07 if is_open else 0.06), float(is_open))


def end_marks(seat: Seat, whose: int) -> list[Mark]:
    return [place_mark(seat, seat.place(fmpq(end), whose), whose) for end in (0, 1)]


def runs_of(densities: Sequence[Density]) -> list[list[Density]]:
    """Return the densities in groups that lie end to end."""
    runs: list[list[Density]] = []
    for each in densities:
        runs.append([*runs.pop(), each] if runs and not sign(runs[-1][-1].stop - each.start) else [each])
    return runs


def landmarks(mixture: Mixture) -> list[Scalar]:
    """Return the places of a mixture that are worth a label, the likeliest atoms first."""
    atoms = sorted(mixture.atoms, key=lambda atom: -nearly(atom.mass))
    ends = [end for run in runs_of(mixture.densities) for end in (run[0].start, run[-1].stop)]
    places = [*(atom.place for atom in atoms), *ends]
    return places if len(places) <= MOST_LABELLED else [min(places), max(places)]


def draw_densities(panel: Panel, seat: Seat, densities: Sequence[Density]) -> None:
    """Draw the densities as shaded areas, and mark the heights of the highest and the lowest point."""
    outlines = []
    for run in runs_of(densities):
        grids = [np.linspace(share_of(seat, each.start), share_of(seat, each.stop), 2 + 80 // len(run)) for each in run]
        outlines.append((np.concatenate(grids), np.concatenate(list(map(partial(heights_of, seat), run, grids)))))
    top, least = (float(end(end(heights) for _, heights in outlines)) for end in (max, min))
    for shares, heights in outlines:
        points = list(zip(shares, 0.9 * heights / top, strict=True))
        panel.curve([(shares[0], 0), *points, (shares[-1], 0)], "faint", 0.87)
        panel.curve(points)
    marks = [(0.9 * each / top, from_double(each) / seat.widths[0]) for each in (top, least)]
    panel.mark(1, [(share, decimal_line(height)) for share, height in marks if share > 0.01])


def draw_atoms(panel: Panel, seat: Seat, mixture: Mixture) -> None:
    """Draw the atoms as stems. One with a side is dashed, and ends in an arrow that points to that side."""
    atoms = sorted(mixture.atoms, key=lambda atom: -nearly(atom.mass))
    unit = 0.9 / (1 if mixture.densities else as_double(nearly(atoms[0].mass)))
    are_few, labels = len(atoms) <= MOST_LABELLED, []
    for place, mass, side in atoms:
        x, y = share_of(seat, place) + 0.012 * side, as_double(nearly(mass)) * unit
        panel.curve([(x, 0), (x, y)], "dashed" if side else "bold" if are_few else "plain")
        if side:
            panel.curve([(x, y - 0.04), (x + 0.04 * side, y), (x, y + 0.04)], "plain", 1.0)
        else:
            panel.spot(x, y, size=1 if are_few else 0.4)
        labels.append((panel.point(x, y), line(number_line(mass), f" (just {SIDES[side]})" if side else "")))
    for point, text in labels if are_few else labels[:1]:
        panel.beside(point, text, (0, 0, WIDTH + 0.6, HEIGHT + 0.5))


def draw_earnings(panel: Panel, replies: Choices, heights: Floats) -> list[float]:
    """Draw a curve that is broken at its jumps. If they are few, give them dots and return where they are."""
    stroke, dots, jumps = list[tuple[float, float]](), list[tuple[bool, float, float]](), list[float]()
    for place in map(float, np.unique(replies.places)):
        here = replies.places == place
        at: dict[float, float] = dict(zip(replies.sides[here], heights[here], strict=True))
        before, after = (at.get(side, at[0]) for side in (-1, 1))
        if limits := [each for each in (before, after) if abs(each - at[0]) * HEIGHT > 5 * HAIR]:
            if stroke:
                panel.curve([*stroke, (place, before)])
            stroke, jumps = [], [*jumps, place]
            dots += [(False, place, at[0]), *((True, place, limit) for limit in limits)]
        stroke.append((place, after))
    if len(stroke) > 1:
        panel.curve(stroke)
    if len(jumps) > MOST_DOTTED:
        return []
    for is_open, place, height in sorted(dots, reverse=True):
        panel.spot(place, height, is_open)
    return jumps


def caption_of(players: Sequence[str], found: Findings) -> Line:
    """Return the words that explain the marks of a figure, and that say what its dashed lines are."""
    mixtures = [claim.mixture for claim in found.strategies]
    parts = ["a stem is a single number with its probability"] * any(each.atoms for each in mixtures)
    parts += ["a shaded area is a density"] * any(each.densities for each in mixtures)
    parts += ["a dashed stem is spread over a very short interval on one side of its place"] * any(
        each.has_sides for each in mixtures
    )
    meaning = {
        True: "The dashed line is the value.",
        False: "The game has no value. Each dashed line is what the strategy secures.",
        None: "Each dashed line is what the strategy secures, which is only a bound.",
    }
    return line(
        "The upper panels show the strategies, in which ",
        listed(parts, ", and "),
        f". The lower ones show the payoff to {players[0]} against each reply. ",
        meaning[found.has_value],
    )


class Columns:
    """The two columns of a solution's figure, one for each player. Their lower panels have the same scale."""

    def __init__(self, solution: SquareSolution) -> None:
        self.game, self.found = solution.game, solution._found
        self.seats = [Seat(self.game, side) for side in (0, 1)]
        self.curves = list(map(Earnings.of, self.seats, (claim.mixture for claim in self.found.strategies)))
        self.shift, self.scale = self.seats[0].shift, self.seats[0].scale
        self.levels = [as_double(nearly((amount - self.shift) / self.scale)) for amount in self.found.amounts]
        self.extremes = [float(end([*self.levels, *(end(each.payoffs) for each in self.curves)])) for end in (min, max)]
        self.has_dots = False

    def heights(self, payoffs: Floats | Sequence[float]) -> Floats:
        """Return the shares of a lower panel's height at which some payoffs are drawn."""
        low, high = self.extremes
        span = 1.2 * max(high - low, 0.01)  # errors of rounding must not be magnified
        return np.asarray(0.5 + (np.array(payoffs) - (low + high) / 2) / span)

    def upper(self, side: int) -> Panel:
        seat, mixture = self.seats[side], self.found.strategies[side].mixture
        panel = Panel(f"The strategy of {self.game.players[side]}", self.game._names[side])
        if mixture.densities:
            draw_densities(panel, seat, mixture.densities)
        if mixture.atoms:
            draw_atoms(panel, seat, mixture)
        panel.mark(0, [*(place_mark(seat, place) for place in landmarks(mixture)), *end_marks(seat, 0)])
        return panel

    def lower(self, side: int) -> Panel:
        found, seat, (replies, payoffs) = self.found, self.seats[side], self.curves[side]
        panel = Panel(f"What it {'pays' if side else 'earns'} against each reply", self.game._names[1 - side])
        level, *shares = self.heights([self.levels[side], *self.extremes])
        panel.curve([(0, level), (1, level)], "dashed")
        jumps = draw_earnings(panel, replies, self.heights(payoffs))
        self.has_dots |= bool(jumps)
        digits = 2 + len(str(abs(self.shift / self.scale).floor() * 10 + 1))
        texts = [decimal_line(self.shift + self.scale * from_double(round(end, 9)), digits) for end in self.extremes]
        secured = number_line(found.amounts[side], digits if found.is_exact else digits + 4)
        panel.mark(1, [(level, secured), *zip(shares, texts, strict=True)])
        cuts = found.strategies[side].cuts[:MOST_DOTTED] if found.is_exact else ()
        places = [
            *landmarks(found.strategies[1 - side].mixture),
            *cuts,
            *(seat.place(from_double(x), 1) for x in jumps),
        ]
        panel.mark(0, [*end_marks(seat, 1), *(place_mark(seat, place, 1) for place in places)])
        return panel

    def column(self, side: int) -> Canvas:
        column = Canvas()
        column.add(self.upper(side), 0, DOWN)
        column.add(self.lower(side), 0, 0)
        return column


def strategies_drawing(solution: SquareSolution) -> Drawing:
    """Return the figure, with its columns as far apart as their labels need."""
    columns = Columns(solution)
    shapes = abreast([columns.column(side) for side in (0, 1)], 0.3).shapes
    dots = " At a jump, a full dot is the payoff and an open one is only a limit." * columns.has_dots
    caption = line(caption_of(solution.game.players, solution._found), dots, " Decimals are rounded.")
    return Drawing(shapes, caption)


STRATEGIES = Figure(
    lambda solution, _: strategies_drawing(cast(SquareSolution, solution())),
    unsolved=lambda game: regions_drawing(cast(SquareGame, game)),
)
