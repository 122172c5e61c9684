"""Works out a game by its supports, which are the sets of strategies that the players use.

Each player's mixture must make all the strategies in the opponent's support pay the same, and no other pay more. That
is a linear condition on each mixture apart. In a degenerate game the supports may differ in size, and the solutions
may form a polytope, whose vertices are then listed.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple

from flint import fmpz_mat

from exactgames import limits
from exactgames.core.page import Page
from exactgames.exact.rationals import dot, over_common_denominator
from exactgames.finite.strategy import MixedStrategy
from exactgames.kinds.bimatrix.envelope import LETTERS
from exactgames.kinds.bimatrix.explaining.steps import Found, pure_in, used
from exactgames.kinds.bimatrix.game import BimatrixGame
from exactgames.kinds.bimatrix.names import set_line, strategies
from exactgames.kinds.bimatrix.profiles import Equilibrium
from exactgames.kinds.bimatrix.wording import blend_line
from exactgames.polytope.cones import extreme_rays
from exactgames.report import Facts, Line, Math, Table, joined, line, listed
from exactgames.report.document import Versions, capitalised
from exactgames.report.linear import chain, linear
from exactgames.report.numbers import exact

Support = tuple[int, ...]

MOST_PAIRS = 105  # of supports that are all tried, as in a game of 3 x 4
MOST_WORKED = 20  # equilibria whose equations are written out in a larger game


class Trial(NamedTuple):
    """One player's half of a pair of supports: the reasoning, and the extreme mixtures, which are none if it fails."""

    words: Line
    corners: Sequence[MixedStrategy] = ()


class Entry(NamedTuple):
    """A `pair` of supports, the `word` that says whether it works, and the `reasons`."""

    pair: Line
    word: str
    reasons: Sequence[Line]


class Mixer:
    """One player's mixtures, and what the opponent's strategies pay against them.

    The unknown probabilities are numbered as the strategies are in the `whole` game, before any was deleted.
    """

    def __init__(self, game: BimatrixGame, whole: BimatrixGame, side: int) -> None:
        self.labels, self.replies, self.payoffs = game._labels(side), game._labels(1 - side), game._own(1 - side)
        self.side = side
        numbers = (whole._labels(side).index(label) + 1 for label in self.labels)
        self.unknowns = [Math(f"{LETTERS[side]}{k}", f"{LETTERS[side]}_{{{k}}}") for k in numbers]

    def lead(self, own: Support, ahead: int, behind: int) -> tuple[int, ...]:
        """Return a positive multiple of what one reply pays more than another, against each strategy in `own`."""
        return tuple(over_common_denominator([self.payoffs[ahead][k] - self.payoffs[behind][k] for k in own])[0])

    def solutions(self, own: Support, best: Support) -> list[list[int]]:
        """Return a basis of the weights on `own` that make the `best` replies pay the same."""
        matrix, count = fmpz_mat([list(self.lead(own, best[0], reply)) for reply in best]).nullspace()
        return [list(map(int, row)) for row in matrix.transpose().tolist()[:count]]

    def corners(self, own: Support, best: Support) -> list[MixedStrategy]:
        """Return the extreme mixtures of `own` to which all of `best` are best responses."""
        conditions = [self.lead(own, best[0], reply) for reply in range(len(self.replies))]
        conditions += [self.lead(own, reply, best[0]) for reply in best]
        rays = extreme_rays(len(own), conditions, limits.FACE_VERTICES) or []
        weights = [dict(zip(own, ray, strict=True)) for ray in sorted(rays, reverse=True)]
        return [MixedStrategy(self.labels, [each.get(k, 0) for k in range(len(self.labels))]) for each in weights]

    def equations(self, own: Support, best: Support) -> Line:
        """Return the words that say when the `best` replies pay the same. A long chain may break after each sign."""
        sums = [linear((self.payoffs[reply][k], self.unknowns[k]) for k in own) for reply in best]
        signed = [part for each in sums[1:] for part in (" ", Math(f"= {each.text}", f"= {each.latex}"))]
        return line(self.names(best), " pay the same if ", sums[0], *signed)

    def names(self, replies: Support) -> Line:
        """Return some replies as the subject that starts a sentence."""
        return capitalised(strategies(1 - self.side, *(self.replies[k] for k in replies)))

    def trial(self, own: Support, best: Support) -> Trial:
        """Seek the mixtures that use exactly `own`, and to which all of `best` are best responses."""
        basis, mine = self.solutions(own, best), strategies(self.side, *(self.labels[k] for k in own))
        if len(own) == 1:
            earned = [exact(self.payoffs[reply][own[0]]) for reply in best]
            words = line(self.names(best), " pay " if best[1:] else " pays ", listed(earned), " against ", mine)
            return self.compared(words, own, best, [Fraction(1)]) if basis else Trial(line(words, ", which differ."))
        if not any(map(sum, basis)):
            return Trial(line(self.equations(own, best), ", which no probabilities satisfy."))
        if len(basis) == 1:
            chances = [Fraction(weight, sum(basis[0])) for weight in basis[0]]
            values = [chain("=", self.unknowns[k], exact(chance)) for k, chance in zip(own, chances, strict=True)]
            words = line(self.equations(own, best), ", so ", listed(values))
            if min(chances) <= 0:
                return Trial(line(words, ", which are not all positive."))
            level = dot(chances, (self.payoffs[best[0]][k] for k in own))
            return self.compared(line(words, ". They then pay ", exact(level)), own, best, chances)
        corners = self.corners(own, best)
        subject = line(self.names(best), " are best responses together" if best[1:] else " is a best response")
        if len({label for corner in corners for label in corner.support}) < len(own):
            return Trial(line(subject, " to no mixture that uses exactly ", mine, "."))
        blends = blend_line(self.side, corners)
        return Trial(line(subject, " to ", blends, ", and to no other mixture of ", mine, "."), corners)

    def compared(self, words: Line, own: Support, best: Support, chances: Sequence[Fraction]) -> Trial:
        """Finish a trial that has one solution, by seeing whether another reply pays more against it."""
        earned = [dot(chances, (row[k] for k in own)) for row in self.payoffs]
        if (top := max(earned)) > earned[best[0]]:
            better = strategies(1 - self.side, self.replies[earned.index(top)])
            return Trial(line(words, ", but ", better, " pays ", exact(top), "."))
        given = dict(zip(own, chances, strict=True))
        mixture = MixedStrategy._from(self.labels, [given.get(k, 0) for k in range(len(self.labels))])
        return Trial(line(words, ", and no other pays more." if len(best) < len(earned) else "."), [mixture])


def introduction(page: Page, mixers: Sequence[Mixer]) -> None:
    first, second = (
        line(listed(each.unknowns), " be the probabilities of ", strategies(each.side, *each.labels)) for each in mixers
    )
    page.say(
        "A player's support is the set of strategies that have a positive probability. In an equilibrium, all the "
        "strategies in a player's support pay the same, and no other pays more. ",
        line("Let ", first, ". Let ", second, ". Each player's probabilities add up to 1."),
    )


def verdict(game: BimatrixGame, supports: Sequence[Support], works: bool, reasons: Sequence[Line]) -> Entry:
    """Return whether a pair of supports works, and why."""
    first, second = (set_line([game._labels(side)[k] for k in own]) for side, own in enumerate(supports))
    return Entry(line(first, " and ", second), "Works" if works else "Fails", reasons)


def verdicts(entries: Sequence[Entry]) -> Versions:
    """Return the verdicts as a list for a terminal, and as a table in print."""
    rows = [[pair, line(word), joined(reasons, " ")] for pair, word, reasons in entries]
    table = Table([line("Supports"), line("Verdict"), line("Reason")], rows, numeric=False)
    return Versions([Facts([(word, [pair, *reasons]) for pair, word, reasons in entries])], [table])


def is_small(game: BimatrixGame) -> bool:
    return bool((2 ** game.shape[0] - 1) * (2 ** game.shape[1] - 1) <= MOST_PAIRS)


def every_pair(page: Page, game: BimatrixGame, whole: BimatrixGame) -> Found:
    """Try every pair of supports in which someone mixes, and say why it works or fails."""
    introduction(page, mixers := [Mixer(game, whole, side) for side in (0, 1)])
    page.say("The stars have settled the supports of one strategy each. Here is every other pair.")
    found = pure_in(game)
    sizes = sorted(product(*(range(1, count + 1) for count in game.shape)), key=lambda pair: (sum(pair), pair))
    facts = []
    for height, width in sizes[1:]:
        for rows, columns in product(*map(combinations, map(range, game.shape), (height, width))):
            trials = [mixers[0].trial(rows, columns), mixers[1].trial(columns, rows)]
            # The half with fewer unknowns gives the plainer reason.
            failures = [each for each in (trials if height <= width else trials[::-1]) if not each.corners]
            reasons = [each.words for each in failures[:1] or trials]
            facts.append(verdict(game, (rows, columns), not failures, reasons))
            found.update((used(x), used(y)) for x, y in product(trials[0].corners, trials[1].corners))
    page.append(verdicts(facts))
    return found


def working_pairs(page: Page, game: BimatrixGame, whole: BimatrixGame, mixed: Sequence[Equilibrium]) -> Found:
    """Solve the equations of the supports of these extreme equilibria, and return what they give."""
    introduction(page, mixers := [Mixer(game, whole, side) for side in (0, 1)])
    pairs = (2 ** game.shape[0] - 1) * (2 ** game.shape[1] - 1)
    page.say(
        f"There are {pairs:,} pairs of supports, which is too many to try by hand. A search by computer finds ",
        "the extreme equilibria, and only their supports are worked out here. Where an unused strategy ties with "
        "those in use, it has an equation too."
        if mixed
        else "no extreme equilibrium but the pure ones.",
    )
    found, facts = Found(), []
    for each in mixed:
        chances = [
            [strategy[label] for label in m.labels] for strategy, m in zip((each.row, each.column), mixers, strict=True)
        ]
        supports, trials = [tuple(k for k, chance in enumerate(own) if chance) for own in chances], []
        for mixer, own, support in zip(mixers, chances, supports, strict=True):
            earned = [dot(own, row) for row in mixer.payoffs]
            trials.append(mixer.trial(support, tuple(k for k, amount in enumerate(earned) if amount == max(earned))))
        facts.append(verdict(game, supports, True, [trial.words for trial in trials]))
        found.update((used(x), used(y)) for x, y in product(trials[0].corners, trials[1].corners))
    page.extend([verdicts(facts)] if facts else [])
    return found
