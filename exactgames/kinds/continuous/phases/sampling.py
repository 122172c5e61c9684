"""Finds the phases of a game: the regions of the stakes on which one outline of strategies is optimal.

It solves the game at sample stakes, and carries each solution to its neighbours by Newton's method, which is numerical
continuation (Allgower and Georg 1990, "Numerical Continuation Methods"). It then bisects between samples of different
phases, where thin phases may hide. Nothing here is a proof.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations, product
from math import sqrt
from random import Random
from typing import NamedTuple

from flint import fmpq

from exactgames.errors import GameError
from exactgames.exact.conversions import as_fraction
from exactgames.exact.floats import as_double
from exactgames.kinds.continuous.gains import Betting
from exactgames.kinds.continuous.game import NO_ROOTS, ContinuousGame
from exactgames.kinds.continuous.steps.payoffs import kernels_of
from exactgames.kinds.continuous.steps.solver import rounds
from exactgames.kinds.continuous.thresholds.guess import Outline, Sketch
from exactgames.kinds.continuous.thresholds.newton import Search
from exactgames.kinds.continuous.thresholds.solver import FEWEST_ROUNDS, optima
from exactgames.parametric.atoms import Atom, Samples
from exactgames.parametric.ring import Ring
from exactgames.progress import announce
from exactgames.symbolic.domain import EMPTY, domain_atoms, domain_of

ROUGH_BITS = 64
SAMPLES = 32
MOST_SOLVES = 30
SEARCHING_HALVINGS = 7  # a phase that this many bisections do not hit is not found
BORDER_HALVINGS = 13
MODERATE = 4  # the largest size of a moderate stake

Stakes = tuple[fmpq, ...]  # a value for each of the game's symbols
Territories = dict[Outline, dict[Stakes, Sketch]]


class Border(NamedTuple):
    """The place where two phases meet: their `outlines`, and stakes in each of them that lie close together."""

    outlines: tuple[Outline, Outline]
    points: tuple[Stakes, Stakes]


def between(first: Stakes, second: Stakes, share: fmpq = fmpq(1, 2)) -> Stakes:  # noqa: B008
    """Return the stakes at this share of the way from the first to the second."""
    return tuple(a + share * (b - a) for a, b in zip(first, second, strict=True))


def distance(first: Stakes, second: Stakes) -> float:
    """Return a distance between stakes that is relative to their size, since they matter mostly through ratios."""
    pairs = zip(map(as_double, first), map(as_double, second), strict=True)
    return sum(abs(a - b) / (abs(a) + abs(b) + 0.02) for a, b in pairs)


def is_moderate(stakes: Stakes) -> bool:
    """Tell whether no stake is so small or so large that stretches are likely to be thin."""
    return all(fmpq(1, 20) < abs(x) <= MODERATE for x in stakes)


class Atlas:
    """The record of the stakes at which each outline seems optimal, which grows with each question put to it.

    `territories` maps the outline of each phase to those stakes, and them to the sketch there. `outside` holds the
    outlines and stakes that were tried together in vain, and `unsolved` the stakes at which solving found no sketch.
    `atoms` are the inequalities that the stakes must satisfy.
    """

    def __init__(self, game: ContinuousGame, territories: Territories | None = None) -> None:
        self.game, self.search, self.ring = game, Search(Betting(game), ROUGH_BITS), Ring(game.symbols)
        self.atoms = [each for each, _ in domain_atoms(self.ring, domain_of(self.ring, game))[0]]
        if self.ring.radicands:
            raise GameError(NO_ROOTS)
        self.territories = {outline: dict(known) for outline, known in (territories or {}).items()}
        self.outside: set[tuple[Outline, Stakes]] = set()
        self.unsolved: list[Stakes] = []
        self.solves = 0

    def padded(self, stakes: Stakes) -> list[fmpq]:
        """Return the stakes as a point of the ring, with zeros for its unused square roots."""
        return [*stakes, *[fmpq(0)] * (len(self.ring.variables) - len(stakes))]

    def allows(self, stakes: Stakes) -> bool:
        """Tell whether the stakes satisfy the game's assumptions."""
        point = self.padded(stakes)
        return all(each.holds_at(point) for each in self.atoms)

    def game_at(self, stakes: Stakes) -> ContinuousGame:
        return self.game.subs(dict(zip(self.game.symbols, map(as_fraction, stakes), strict=True)))

    def samples(self) -> list[Stakes]:
        """Return the allowed stakes to try first, with the moderate ones in front.

        Round numbers are avoided, because they are likely to lie on a border.
        """
        finder, chooser = Samples(self.ring), Random(0)
        if not finder.find(self.atoms):
            raise GameError(EMPTY)
        known = [tuple(point[: len(self.game.symbols)]) for point in finder.points_in(self.atoms)]
        # The edge of the range may have phases of its own, which are left out unless the assumptions ask for it.
        edges = [each for each, _ in self.atoms if Atom(-each, False) not in self.atoms]

        def is_inside(point: Stakes) -> bool:
            return self.allows(point) and all(each(*self.padded(point)) for each in edges)

        found = [point for point in known if all(x.q == 97 for x in point) and is_inside(point)][:SAMPLES]
        for _ in range(50 * SAMPLES):
            start, size = chooser.choice(known + found), 97 * 4 ** chooser.randrange(8)
            nearby = tuple(x + fmpq(chooser.randint(-97, 97), size) for x in start)
            options = nearby, between(start, chooser.choice(known), fmpq(chooser.randint(1, 96), 97))
            found += [point for point in options if point not in found and is_inside(point)][: SAMPLES - len(found)]
        return sorted(found or known[:1], key=is_moderate, reverse=True)

    def holds(self, outline: Outline, stakes: Stakes) -> bool:
        """Tell whether an outline seems optimal at these stakes, by Newton's method from a known sample near by."""
        known = self.territories[outline]
        if stakes not in known and (outline, stakes) not in self.outside:
            self.search.stakes = dict(zip(self.search.betting.stakes, stakes, strict=True))
            sketch = self.search.settled(known[self.start(outline, stakes)], repairs=0)
            if sketch and sketch.outline == outline:
                known[stakes] = sketch
            else:
                self.outside.add((outline, stakes))
        return stakes in known

    def start(self, outline: Outline, stakes: Stakes) -> Stakes:
        """Choose the sample to continue from: one near by, whose stretches are not so thin that a step crushes them."""
        known = self.territories[outline]
        return min(known, key=lambda point: distance(point, stakes) / sqrt(known[point].thinnest))

    def reaches(self, outline: Outline, stakes: Stakes) -> bool:
        """Tell whether an outline `holds` at these stakes, approaching them in short steps if one long step fails."""
        if not self.holds(outline, stakes):
            start = self.start(outline, stakes)
            for k in range(1, SEARCHING_HALVINGS):
                self.holds(outline, between(stakes, start, fmpq(1, 2**k)))
            self.outside.discard((outline, stakes))
        return self.holds(outline, stakes)

    def nearest(self, stakes: Stakes) -> list[Outline]:
        """Return the known outlines, in order of the distance from these stakes to their nearest sample."""
        return sorted(self.territories, key=lambda each: min(distance(stakes, p) for p in self.territories[each]))

    def phase_at(self, stakes: Stakes, likely: Iterable[Outline] = (), solves: bool = False) -> Outline | None:
        """Return the outline of a phase that holds at these stakes, trying the `likely` ones first, or else None.

        If `solves` is true and no known phase holds, the game is solved afresh, which may find a new phase.
        """
        for outline in dict.fromkeys([*likely, *self.nearest(stakes)]):
            if self.holds(outline, stakes):
                return outline
        return self.solved_at(stakes) if solves and self.solves < MOST_SOLVES else None

    def solved_at(self, stakes: Stakes) -> Outline | None:
        """Solve the game afresh at these stakes, and record the sketch. Return its outline, or None on failure."""
        self.solves += 1
        announce("Looking for phases", len(self.territories))
        game = self.game_at(stakes)
        kernels, search = kernels_of(game), Search(Betting(game), ROUGH_BITS)
        for found in rounds(kernels, FEWEST_ROUNDS):
            for sketch in optima(search, kernels, found):
                self.territories.setdefault(sketch.outline, {})[stakes] = sketch
                return sketch.outline
        self.unsolved.append(stakes)
        return None

    def explore(self) -> None:
        """Find the phases at the samples, and then those between them."""
        for stakes in self.samples():
            self.phase_at(stakes, solves=True)
        tried: set[frozenset[Outline]] = set()
        while pairs := [pair for pair in combinations(self.territories, 2) if frozenset(pair) not in tried]:
            tried.add(frozenset(pairs[0]))
            self.border(*pairs[0], SEARCHING_HALVINGS, solves=True)
        # Drop each outline whose samples the other outlines cover, trying the most intricate first.
        for outline in sorted(self.territories, key=lambda each: (not each.is_curved, -len(str(each)))):
            known = self.territories.pop(outline)
            if not all(self.phase_at(stakes) for stakes in known):
                self.territories[outline] = known

    def border(self, first: Outline, second: Outline, halvings: int, solves: bool = False) -> Border | None:
        """Bisect between the nearest samples of two phases, and return their border.

        The nearest moderate samples are tried first. The result is None if another phase seems to lie between the two.
        """
        ours, theirs = self.territories[first].keys(), self.territories[second].keys()
        pairs = sorted(product(sorted(ours - theirs), sorted(theirs - ours)), key=lambda pair: distance(*pair))
        for pair in dict.fromkeys([pair for pair in pairs if all(map(is_moderate, pair))][:1] + pairs[:1]):
            inner, outer = self.bisected((first, second), pair, halvings, solves)
            if distance(inner, outer) * 1.5**halvings <= distance(*pair):
                return Border((first, second), (inner, outer))
        return None

    def bisected(
        self, outlines: Sequence[Outline], ends: tuple[Stakes, Stakes], halvings: int, solves: bool = False
    ) -> tuple[Stakes, Stakes]:
        """Bring stakes in two phases closer together by bisection. It stops at a midpoint that is in neither phase."""
        for _ in range(halvings):
            middle = between(*ends)
            found = self.phase_at(middle, outlines, solves) if self.allows(middle) else None
            if found not in outlines:
                break
            ends = (middle, ends[1]) if found == outlines[0] else (ends[0], middle)
        return ends

    def borders(self) -> list[Border]:
        """Return the border of each pair of phases that meet.

        Between two phases with densities it bisects less, since their equations are not algebraic and closer stakes
        would give no formula.
        """
        found = (
            self.border(first, second, SEARCHING_HALVINGS if first.is_curved and second.is_curved else BORDER_HALVINGS)
            for first, second in combinations(self.territories, 2)
        )
        return list(filter(None, found))
