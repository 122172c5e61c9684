"""Guesses one player's weights as formulas, from optimal strategies at equally spaced sizes.

The k-th size is first + k * step. The choices in use must form runs whose ends are linear in k. Weights are fitted, and
not probabilities, since their total is often far more complicated than they are.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, pairwise, product
from typing import NamedTuple

import sympy

from exactgames.aliases import Expr
from exactgames.exact.formulas import Exact
from exactgames.exact.rationals import Rational
from exactgames.kinds.sized.sampling import Setting
from exactgames.kinds.sized.sequences import A, K, Points, fitted, rational

MOST_RUNS = 16
MOST_SINGLES = 4  # a run of so few choices needs no formula
MOST_FIXED = 12  # the choices of a run whose length does not grow

Mixtures = Mapping[tuple[int, Setting], Mapping[int, Rational]]  # for each k and each setting of the parameters


class Line(NamedTuple):
    """The whole number start + slope * k."""

    start: int
    slope: int

    def at(self, k: Exact) -> Exact:
        return self.start + self.slope * k


class Stretch(NamedTuple):
    """`length` choices, `step` apart, from `first` on."""

    first: Line
    step: int
    length: Line

    @property
    def is_single(self) -> bool:
        return self.length == (1, 0)

    def choices(self, k: int) -> range:
        return range(self.first.at(k), self.first.at(k) + self.step * self.length.at(k), self.step)

    def split(self, length: Line) -> tuple["Stretch", "Stretch"]:
        (start, slope), step, count = self
        later = Line(start + step * length.start, slope + step * length.slope)
        return self._replace(length=length), Stretch(
            later, step, Line(count.start - length.start, count.slope - length.slope)
        )

    def singles(self) -> list["Stretch"]:
        start, slope = self.first
        return [Stretch(Line(start + self.step * place, slope), 1, Line(1, 0)) for place in range(self.length.start)]


Guess = list[tuple[Stretch, Expr]]  # each stretch with its weight, as a formula in K, A and the parameters


def line_through(numbers: Sequence[int]) -> Line | None:
    slopes = {b - a for a, b in pairwise(numbers)}
    return Line(numbers[0], slopes.pop()) if len(slopes) == 1 else None


def runs_in(mixture: Mapping[int, Rational], step: int) -> list[tuple[int, int]]:
    """Return the first choice and the length of each run of used choices that are `step` apart."""
    groups = (groupby(list(mixture)[offset::step], key=lambda choice: mixture[choice] != 0) for offset in range(step))
    runs = [list(run) for each in groups for is_used, run in each if is_used]
    return [(run[0], len(run)) for run in runs]


def stretches_in(mixtures: Mixtures, step: int) -> list[Stretch] | None:
    """Return the runs of used choices, if they are the same for all parameters, and linear in the size."""
    shapes: dict[int, list[tuple[int, int]]] = {}
    for (k, _), mixture in mixtures.items():
        if shapes.setdefault(k, runs := runs_in(mixture, step)) != runs or not len(runs) == len(shapes[0]) <= MOST_RUNS:
            return None
    found = []
    for runs_by_size in zip(*shapes.values(), strict=True):
        first, count = map(line_through, zip(*runs_by_size, strict=True))
        if first is None or count is None or count.slope < 0:
            return None
        found.append(Stretch(first, step, count))
    return found


def shape_of(stretch: Stretch, mixtures: Mixtures, reals: Sequence[Expr]) -> Expr | None:
    """Return a formula for the weights along a stretch, up to a factor. Places are counted from either end in turn."""
    for turn, place in (1, A), (-1, stretch.length.at(K) - 1 - A):
        points: Points = {}
        for (k, setting), mixture in mixtures.items():
            weights = [mixture[choice] for choice in stretch.choices(k)[::turn]]
            points |= {(a, k, *setting): Fraction(weight, weights[0]) for a, weight in enumerate(weights)}
        if (found := fitted(points, [A, K, *reals])) is not None:
            return found.xreplace({A: place})
    return None


def divisions(stretch: Stretch, constants: Sequence[int]) -> Iterator[list[Stretch]]:
    """Yield the ways to cut a stretch into parts that may each follow one formula, the simplest first.

    Weights often change their formula near an end, in the middle, or at one of the `constants` of the rules.
    """
    start, slope = stretch.length
    yield [stretch] if start > MOST_SINGLES or slope else stretch.singles()
    if not slope:
        yield from [stretch.singles()] * (MOST_SINGLES < start <= MOST_FIXED)
        return
    for ends in (each for each in (1, 2) if start > 2 * each):
        head, rest = stretch.split(Line(ends, 0))
        middle, tail = rest.split(Line(start - 2 * ends, slope))
        yield [*head.singles(), middle, *tail.singles()]
    if slope % 2 == 0 and start > 1:
        yield list(stretch.split(Line((start + 1) // 2, slope // 2)))
    for constant, shift in product(constants, (0, 1, -1)):
        for length in (
            Line((constant - stretch.first.start) // stretch.step + shift, 0),
            Line(start - constant + shift, slope),
        ):
            if 0 < length.start < start:
                yield [x for part in stretch.split(length) for x in next(divisions(part, ()))]


def shapes_of(stretch: Stretch, mixtures: Mixtures, reals: Sequence[Expr], constants: Sequence[int]) -> Guess | None:
    for parts in divisions(stretch, constants):
        shapes: Guess = []
        for part in parts:
            if (shape := sympy.Integer(1) if part.is_single else shape_of(part, mixtures, reals)) is None:
                break
            shapes.append((part, shape))
        else:
            return shapes
    return None


def ends_of(stretch: Stretch) -> list[Line]:
    """Return the places within a stretch of its first choice and its last."""
    return list(dict.fromkeys([Line(0, 0), Line(stretch.length.start - 1, stretch.length.slope)]))


def scaled(stretch: Stretch, shape: Expr, earlier: Guess, mixtures: Mixtures, reals: Sequence[Expr]) -> Expr | None:
    """Return a stretch's `shape`, times the factor that puts its weights on the scale of the `earlier` stretches.

    That factor comes from the ratio of the weights at two ends. Ends that lie close together are tried first, because
    their ratio tends to have the simplest formula.
    """
    pairs = [
        (own, other, end, weight) for own in ends_of(stretch) for other, weight in earlier for end in ends_of(other)
    ]
    pairs.sort(key=lambda each: abs(stretch.choices(2)[each[0].at(2)] - each[1].choices(2)[each[2].at(2)]))
    for fit in rational, fitted:
        for own, other, end, weight in pairs[:6]:
            points: Points = {
                (k, *setting): Fraction(mixture[stretch.choices(k)[own.at(k)]], mixture[other.choices(k)[end.at(k)]])
                for (k, setting), mixture in mixtures.items()
            }
            if (ratio := fit(points, [K, *reals])) is not None:
                return shape * ratio * weight.subs(A, end.at(K)) / shape.subs(A, own.at(K))
    return None


def guessed(mixtures: Mixtures, step: int, reals: Sequence[Expr], constants: Sequence[int]) -> Guess | None:
    """Return formulas for the weights in some mixtures, whose choices are read `step` apart, or None if none fit."""
    shapes: Guess = []
    for stretch in stretches_in(mixtures, step) or ():
        if (found := shapes_of(stretch, mixtures, reals, constants)) is None:
            return None
        shapes += found
    guess: Guess = []
    for stretch, shape in sorted(shapes, key=lambda each: each[0].is_single):
        if (weight := scaled(stretch, shape, guess, mixtures, reals) if guess else shape) is None:
            return None
        guess.append((stretch, weight))
    return joined(sorted(guess, key=lambda each: each[0].first.at(2))) or None


def joined(guess: Guess) -> Guess:
    """Give a single choice back to the run beside it, if that run's formula holds for it too."""
    for (first, before), (second, after) in pairwise(guess):
        step, count = max(first.step, second.step), Line(*map(sum, zip(first.length, second.length, strict=True)))
        is_adjacent = all(first.choices(k)[-1] + step == second.first.at(k) for k in (0, 1))
        if not is_adjacent or first.is_single == second.is_single:
            continue
        whole, place, single = (
            (before, first.length.at(K), after) if second.is_single else (after.subs(A, A - 1), 0, before)
        )
        if sympy.cancel(whole.subs(A, place) - single) == 0:
            position = guess.index((first, before))
            return joined([*guess[:position], (Stretch(first.first, step, count), whole), *guess[position + 2 :]])
    return guess
