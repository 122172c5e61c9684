"""Writes a game with formulas as a linear programme whose coefficients are polynomials in its parameters.

The programme is that of the sequence form (von Stengel 1996, "Efficient computation of behavior strategies"), as in
`kinds.tree.programme`. A matrix is a sequence form with one information set for each player. If the first player has N
sequences, variable s is the weight of that player's sequence s, and variable N + t is the slack in the constraint for
the second player's sequence t. The reduced costs are the other way round: the first player's slacks, and the second
player's weights.
"""

from collections import defaultdict
from functools import reduce

from exactgames import limits
from exactgames.errors import GameError
from exactgames.exact.multivariate import Polynomial, factors
from exactgames.finite.game import FiniteGame
from exactgames.parametric.ordered import CURE, Formulas, Programme
from exactgames.parametric.ring import Ratio, Ring, ratio
from exactgames.symbolic.domain import domain_of

CONSTANT = -1  # the key of an affine form's constant term

Affine = dict[int, Polynomial]  # an affine form, as the coefficient of each variable


class Model:
    """A finite game in polynomials, which builds its linear programme and reads the answer from the optimum.

    `sides` holds each player's sequences, `entries` the payoff of each pair of sequences, and `domain` the conditions
    on the parameters. The programme's payoffs are multiplied by `scale`, which clears their denominators.
    """

    def __init__(self, game: FiniteGame) -> None:
        self.game, self.ring = game, Ring(game.symbols)
        sides, entries, _ = game._any_form
        size = sum(sequences.count - 1 for sequences in sides)  # the empty sequence is no action
        limits.require_at_most(limits.SYMBOLIC_SEQUENCES, size, "strategies or actions for a game with formulas", CURE)
        self.sides, self.zero = sides, self.ring.read(0)
        self.domain = domain_of(self.ring, game)
        self.entries = {pair: self.ring.read(entry) for pair, entry in entries.items()}
        if self.ring.radicands and len(game.symbols) > 1:
            raise GameError(
                "Square roots together with several parameters are not supported. Give all but one a value."
            )
        self.scale = self.common_denominator()

    def common_denominator(self) -> Polynomial:
        """Return a common denominator of the entries that is a square, and so is positive wherever the game is defined.

        Raise `LimitError` if the answer's degree could be too high.
        """
        common = reduce(lambda a, b: a * b / a.gcd(b), (entry.below for entry in self.entries.values()), self.ring.one)
        scale = reduce(lambda a, b: a * b, (f for f, power in factors(common) if power % 2), common)
        degree = max(int((entry.above * scale / entry.below).total_degree()) for entry in self.entries.values())
        size = min(sequences.count - 1 for sequences in self.sides)
        limits.require_at_most(limits.ANSWER_DEGREE, degree * size, "factors in a term of the answer", CURE)
        return scale

    @property
    def watched(self) -> tuple[range, range]:
        """The variables whose values are the first player's weights, and those whose costs are the second player's."""
        own, other = self.sides
        return range(1, own.count), range(own.count + 1, own.count + other.count)

    def programme(self) -> Programme:
        """Return the linear programme, in the basis in which both players take their first action everywhere."""
        (own, other), one = self.sides, self.ring.one
        chances: dict[int, Affine] = {0: {CONSTANT: one}}
        basic: dict[int, Affine] = {}
        for _, parent, (first, *others) in own.decisions:
            chances |= {s: {s: one} for s in others}
            basic[first] = chances[first] = chances[parent] | dict.fromkeys(others, -one)
        worths: list[Affine] = [defaultdict(lambda: one - one) for _ in range(other.count)]
        for (s, t), entry in self.entries.items():
            accumulate(worths[t], entry.above * self.scale / entry.below, chances[s])
        for _, parent, (first, *others) in reversed(other.decisions):
            bound = worths[first] | {own.count + first: -one}
            accumulate(worths[parent], one, bound)
            for t in others:
                basic[own.count + t] = accumulate(worths[t], -one, bound)
        nonbasic = [variable for variables in self.watched for variable in variables if variable not in basic]

        def row(form: Affine) -> list[Polynomial]:
            return [-form.get(variable, one - one) for variable in nonbasic] + [form.get(CONSTANT, one - one)]

        return Programme(list(map(row, basic.values())), row(worths[0]), list(basic), nonbasic)

    def value(self, formulas: Formulas) -> Ratio:
        """Return the value of the game to the first player."""
        return self.unscaled(formulas.objective)

    def unscaled(self, amount: Ratio) -> Ratio:
        """Convert an amount from the programme's scaled payoffs back to the game's own."""
        return ratio(amount.above, amount.below * self.scale)

    def plan(self, formulas: Formulas, side: int) -> list[Ratio]:
        """Return the weight of each of a player's sequences, the empty one first."""
        known = formulas.costs if side else formulas.values
        return [self.ring.read(1), *(known.get(variable, self.zero) for variable in self.watched[side])]

    def guarantees(self, formulas: Formulas, side: int) -> list[Ratio]:
        """Return, for each of the opponent's information sets, a gain that this player's weights secure from
        there on.
        """
        other, plan = self.sides[1 - side], self.plan(formulas, side)
        slacks = formulas.costs if side else formulas.values
        worths, bounds = [self.zero] * other.count, []
        for pair, entry in self.entries.items():
            worths[pair[1 - side]] += (-entry if side else entry) * plan[pair[side]]
        for _, parent, (first, *_) in reversed(other.decisions):
            bounds.append(worths[first] - self.unscaled(slacks.get(self.watched[1 - side][first - 1], self.zero)))
            worths[parent] += bounds[-1]
        return bounds[::-1]


def accumulate(total: Affine, factor: Polynomial, form: Affine) -> Affine:
    """Add `factor` times an affine form to `total` in place, and return `total`."""
    for variable, coefficient in form.items():
        total[variable] += factor * coefficient
    return total
