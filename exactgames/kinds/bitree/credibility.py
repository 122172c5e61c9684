"""Decides whether an equilibrium of the reduced strategic form is subgame-perfect.

A plan says nothing at the information sets that its own moves avoid. So the question is whether those gaps can be
filled, with mixtures if need be, to make an equilibrium of every subgame. The payoffs of all such fillings of a subgame
form a finite union of boxes, which is worked out from the smallest subgames up. Each box can produce a filling for any
of its points.

That is exact, except where a stage with hidden moves leads to a subgame with a continuum of payoffs. There only the
corners are tried, and a failure decides nothing.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import permutations, product
from math import prod
from typing import NamedTuple

from exactgames import limits
from exactgames.errors import LimitError
from exactgames.exact.rationals import Rational, dot, over_common_denominator
from exactgames.finite.strategy import MixedStrategy, always
from exactgames.kinds.bimatrix.game import BimatrixGame
from exactgames.kinds.bimatrix.profiles import earnings
from exactgames.kinds.bitree.subgames import TOO_HARD, Moves, Stage, Subgame, Subgames
from exactgames.kinds.tree.layout import CHANCE, LEAF, Pair
from exactgames.polytope.cones import extreme_rays

Mixture = Sequence[Rational]
Filling = tuple[Moves, list[tuple["Box", Pair]]]  # moves in a stage, and the payoffs that inner subgames must give


class Box(NamedTuple):
    """The pairs of payoffs from `low` to `high`. `filling` says how to reach any one of them."""

    low: Pair
    high: Pair
    filling: Callable[[Pair], Filling] = lambda _: ({}, [])


class Verdict(NamedTuple):
    """The `moves` of a subgame-perfect equilibrium, or else a subgame that `fails`. With neither, it is undecided."""

    moves: Moves | None = None
    fails: Subgame | None = None


def verdict_on(subgames: Subgames, given: Moves) -> Verdict:
    """Look for a subgame-perfect equilibrium that has the given moves."""
    layout, doubtful = subgames.layout, set[int]()
    boxes = {node: [Box(pair, pair)] for node, (owner, pair) in enumerate(layout.nodes()) if owner == LEAF}
    for subgame in subgames.upwards:
        owner, detail = layout.owners[subgame.root], layout.details[subgame.root]
        below, is_hidden = [boxes.pop(node) for node in subgame.inner], len(subgame.nodes) > 1
        subgames.spend(len(below))
        if not doubtful.isdisjoint(subgame.inner) or (is_hidden and any(b.low != b.high for bs in below for b in bs)):
            doubtful.add(subgame.root)
        if not all(below):
            found: Iterable[Box] = ()
        elif is_hidden:
            found = of_stage(subgames, subgame, given, below)
        elif owner == CHANCE:
            found = averages(subgames, detail.probabilities, below)
        else:
            mover = Mover(subgames, owner, detail, below)
            found = mover.playing(given[owner, detail]) if (owner, detail) in given else mover.choosing()
        boxes[subgame.root] = largest(subgames, found)
        if not boxes[subgame.root] and subgame.root not in doubtful:
            return Verdict(fails=subgame)
    moves, waiting = Moves(), [(box, box.low) for box in boxes[0][:1]]
    while waiting:
        box, payoffs = waiting.pop()
        own, inner = box.filling(payoffs)
        moves |= own
        waiting += inner
    return Verdict(moves if boxes[0] else None)


def largest(subgames: Subgames, boxes: Iterable[Box]) -> list[Box]:
    """Return the boxes that lie in no other."""
    distinct = list({box[:2]: box for box in boxes}.values())
    wide = [box for box in distinct if box.low != box.high]
    subgames.spend(len(distinct) * len(wide))

    def is_inside(box: Box, other: Box) -> bool:
        return box is not other and all(other.low[k] <= box.low[k] and box.high[k] <= other.high[k] for k in (0, 1))

    return [box for box in distinct if not any(is_inside(box, other) for other in wide)]


def pair_for(side: int, own: Rational, other: Rational) -> Pair:
    """Return a player's payoff and the opponent's in the order of the players."""
    return Pair(other, own) if side else Pair(own, other)


def share(low: Rational, high: Rational, point: Rational) -> Rational:
    """Return how far a point lies along the way from `low` to `high`, from 0 to 1."""
    return Fraction(point - low) / (high - low) if high != low else 0


def averages(subgames: Subgames, weights: Mixture, below: list[list[Box]], level: int | None = None) -> list[Box]:
    """Return the weighted sums of one box from each list. The side `level`, if given, must get the same in all."""
    sums: list[Box] = []
    for place, (weight, boxes) in enumerate(zip(weights, below, strict=True)):
        subgames.spend(4 * len(boxes) * max(len(sums), 1))
        found = (added(before, weight, box, level) for before in (sums if place else [None]) for box in boxes)
        sums = largest(subgames, (box for box in found if level is None or box.low[level] <= box.high[level]))
    return sums


def added(before: Box | None, weight: Rational, box: Box, level: int | None) -> Box:
    """Return a sum with one more weighted box. For the side `level`, the two ranges are intersected instead."""
    low, high = ([weight * each for each in corner] for corner in box[:2])
    for k in (0, 1):
        if k == level:
            both = [box, before or box]
            low[k], high[k] = max(each.low[k] for each in both), min(each.high[k] for each in both)
        elif before:
            low[k], high[k] = low[k] + before.low[k], high[k] + before.high[k]

    def filling(payoffs: Pair) -> Filling:
        def within(part: Box) -> Pair:
            shares = [share(low[k], high[k], payoffs[k]) * (part.high[k] - part.low[k]) for k in (0, 1)]
            return Pair(*(payoffs[k] if k == level else part.low[k] + shares[k] for k in (0, 1)))

        return {}, [(part, within(part)) for part in (before, box) if part]

    return Box(Pair(*low), Pair(*high), filling)


class Mover:
    """A player at a node after each of whose actions a subgame starts. An action that is not used pays its least."""

    def __init__(self, subgames: Subgames, side: int, number: int, below: list[list[Box]]) -> None:
        self.subgames, self.side, self.number = subgames, side, number
        self.actions = subgames.layout.sets[side][number].actions
        self.threats = [min(boxes, key=lambda box: box.low[side]) for boxes in below]
        assured = max(box.low[side] for box in self.threats)
        self.below = [
            [
                box._replace(low=pair_for(side, max(box.low[side], assured), box.low[1 - side]))
                for box in boxes
                if box.high[side] >= assured
            ]
            for boxes in below
        ]

    def filling(self, mix: MixedStrategy, used: list[tuple[Box, Pair]]) -> Filling:
        unused = [(box, box.low) for box, weight in zip(self.threats, mix.odds, strict=True) if not weight]
        return {(self.side, self.number): mix}, used + unused

    def through(self, mix: MixedStrategy, box: Box) -> Box:
        """Return a box of the subgames that a mixture uses as one of this node."""
        return box._replace(filling=lambda payoffs: self.filling(mix, [(box, payoffs)]))

    def playing(self, mix: MixedStrategy) -> list[Box]:
        """Return the payoffs with which this mixture is a best response."""
        used = [k for k, weight in enumerate(mix.odds) if weight]
        below = [self.below[k] for k in used]
        sums = averages(self.subgames, [mix.probabilities[k] for k in used], below, self.side) if used[1:] else below[0]
        return [self.through(mix, box) for box in sums]

    def choosing(self) -> Iterator[Box]:
        """Yield the payoffs with which any mixture is a best response. Mixtures of two actions reach them all."""
        options = [(action, box) for action, boxes in enumerate(self.below) for box in boxes]
        self.subgames.spend(len(options) ** 2)
        yield from (self.through(always(self.actions, action), box) for action, box in options)
        own, other = self.side, 1 - self.side
        for (i, less), (j, more) in permutations(options, 2):
            low, high = max(less.low[own], more.low[own]), min(less.high[own], more.high[own])
            if i != j and low <= high and less.high[other] < more.low[other]:
                yield self.between(i, less, j, more, low, high)

    def between(self, i: int, less: Box, j: int, more: Box, low: Rational, high: Rational) -> Box:
        """Return the mixtures of two actions that pay the mover the same, from `low` to `high`."""
        side, start, stop = self.side, less.low[1 - self.side], more.high[1 - self.side]

        def filling(payoffs: Pair) -> Filling:
            chances: list[Rational] = [0] * len(self.actions)
            chances[j] = share(start, stop, payoffs[1 - side])
            chances[i] = 1 - chances[j]
            ends = (i, less, start), (j, more, stop)
            used = [(box, pair_for(side, payoffs[side], end)) for k, box, end in ends if chances[k]]
            return self.filling(MixedStrategy._from(self.actions, chances), used)

        return Box(pair_for(side, low, start), pair_for(side, high, stop), filling)


def of_stage(subgames: Subgames, subgame: Subgame, given: Moves, below: list[list[Box]]) -> Iterator[Box]:
    """Yield the payoffs of the equilibria of a stage with hidden moves, with a corner for each inner subgame."""
    corners = [
        [
            (box, point)
            for point, box in {Pair(*p): b for b in boxes for p in product(*zip(*b[:2], strict=True))}.items()
        ]
        for boxes in below
    ]
    subgames.spend(prod(map(len, corners)) * len(corners))
    for inner in product(*corners):
        stage = subgames.stage(subgame, [point for _, point in inner])
        form, (x, y) = stage.game.strategic_form(), (stage.mixture(side, given) for side in (0, 1))
        subsets: list[tuple[list[Mixture], list[Mixture]]]
        if x and y:
            subsets = [([x], [y])] * (is_best(form, 0, x, y) and is_best(form, 1, y, x))
        elif x or y:
            subsets = [([x], partners(form, 0, x)) if x else (partners(form, 1, y or ()), [y or ()])]
        else:
            subsets = [
                ([mix.probabilities for mix in each.rows], [mix.probabilities for mix in each.columns])
                for each in subgames.equilibria(stage).subsets
            ]
        yield from (of_subset(stage, each, list(inner)) for each in subsets if all(each))


def is_best(form: BimatrixGame, side: int, own: Mixture, against: Mixture) -> bool:
    """Tell whether a player's mixture is a best response."""
    return bool(dot(own, gains := earnings(form._own(side), against)) == max(gains))


def partners(form: BimatrixGame, side: int, own: Mixture) -> list[Mixture]:
    """Return the opponent's extreme mixtures among those that form an equilibrium with a player's mixture."""
    top = max(gains := earnings(form._own(1 - side), own))
    best = [k for k, gain in enumerate(gains) if gain == top]
    rows = [[row[k] for k in best] for row in form._own(side)]
    used = [row for row, chance in zip(rows, own, strict=True) if chance]
    orders = [(used[0], row) for row in rows] + [(row, used[0]) for row in used]
    cuts = {tuple(over_common_denominator([a - b for a, b in zip(*each, strict=True)])[0]) for each in orders}
    if (rays := extreme_rays(len(best), list(cuts), limits.FACE_VERTICES)) is None:
        raise LimitError(f"A subgame has too many equilibria. {TOO_HARD}")
    chances = [{k: Fraction(weight, sum(ray)) for k, weight in zip(best, ray, strict=True)} for ray in rays]
    return [[each.get(k, 0) for k in range(len(gains))] for each in chances]


def of_subset(stage: Stage, corners: tuple[list[Mixture], list[Mixture]], inner: list[tuple[Box, Pair]]) -> Box:
    """Return the payoffs of a Nash subset. Each player's payoff depends only on the opponent's blend of corners."""
    form = stage.game.strategic_form()
    ranked = [sorted((max(earnings(form._own(side), mix)), mix) for mix in corners[1 - side]) for side in (0, 1)]

    def filling(payoffs: Pair) -> Filling:
        moves = Moves()
        for side, each in enumerate(ranked):
            (low, start), (high, stop) = each[0], each[-1]
            way = share(low, high, payoffs[side])
            moves |= stage.moves(1 - side, [a + way * (b - a) for a, b in zip(start, stop, strict=True)])
        return moves, inner

    return Box(Pair(*(each[0][0] for each in ranked)), Pair(*(each[-1][0] for each in ranked)), filling)
