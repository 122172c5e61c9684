"""Describes all of a player's optimal strategies in a tree with perfect recall, by linear conditions.

The method is complementary slackness for the linear programme in `programme`. Let x be a realisation plan of the player
(a weight for each sequence), and y an optimal realisation plan of the opponent. Then x is optimal exactly if each of x
and y is a best response to the other. The first says that x avoids every action that is not best against y. The second
says that at each set that y reaches, the actions that y uses are equally good against x, and no way of going on from
another action is better. All of this is linear in x.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from exactgames import limits
from exactgames.aliases import Json, JsonValue
from exactgames.core.certified import Disagreement
from exactgames.exact.rationals import Rational, over_common_denominator
from exactgames.finite.constraint import Constraint
from exactgames.finite.labels import Labels, made_unique
from exactgames.finite.optimal_set import OptimalSet
from exactgames.finite.sequences import Decision, SequenceForm
from exactgames.kinds.tree.behaviour import BehaviourStrategy
from exactgames.kinds.tree.families import behavioural_family
from exactgames.kinds.tree.game import TreeGame
from exactgames.polytope import Form, Point, Polytope, coordinate
from exactgames.report import Line, line

Vector = frozenset[tuple[int, int]]  # a sparse linear function of the weights, as pairs (sequence, coefficient)


@dataclass(frozen=True, repr=False)
class TreeOptimalSet(OptimalSet):
    """An optimal set whose coordinates are the probabilities of a player's sequences, the empty one first.

    `_shown` is the optimal strategy that the report prints. `_opponent` is an optimal strategy of the opponent, or the
    opponent's whole optimal set, from which an interior point is taken.
    """

    _game: TreeGame
    _side: int
    _shown: BehaviourStrategy
    _opponent: "BehaviourStrategy | TreeOptimalSet"

    @cached_property
    def _labels(self) -> Labels:
        sets = self._game._layout.sets[self._side]
        return made_unique(["start", *(f"{each.name}: {action}" for each in sets for action in each.actions)], "")[0]

    @cached_property
    def _polytope(self) -> Polytope:
        if isinstance(self._opponent, TreeOptimalSet):
            return polytope_against(self._game._form, self._side, self._opponent._polytope.interior)
        return polytope_against(self._game._form, self._side, self._game._realisation(1 - self._side, self._opponent))

    @cached_property
    def equations(self) -> tuple[Constraint, ...]:
        """Independent linear equations that hold on the whole set, given that the empty sequence has probability 1."""
        return self._constraints(self._polytope.equations[1:], "=")  # the first says that the start has probability 1

    def _strategy_at(self, point: Point) -> BehaviourStrategy:
        sequences, weights = self._game._form.sides[self._side], over_common_denominator(point)[0]
        return BehaviourStrategy._realising(self._game._layout, self._side, sequences, weights)

    def _point_of(self, strategy: object) -> Sequence[Rational]:
        return self._game._realisation(self._side, strategy)

    def _family(self) -> Line:
        return behavioural_family(self._polytope, self._game._form.sides[self._side], self._shown)

    def _member_line(self, strategy: BehaviourStrategy) -> Line:
        if self._game._layout.is_simultaneous:
            return strategy._line()
        changes = strategy._line(unlike=self._shown)
        return line("as above, but ", changes) if changes else line("as above")

    def _evidence(self) -> tuple[JsonValue, Json]:
        polytope = self._polytope
        if not isinstance(self._opponent, TreeOptimalSet):
            # The checker derives its conditions from the interior point of the opponent's set, so the reasons in the
            # certificate must refer to the conditions that this realisation plan gives.
            inner = polytope_against(self._game._form, 1 - self._side, polytope.interior).interior
            polytope = polytope_against(self._game._form, self._side, inner)
            if not polytope.is_described_like(self._polytope):
                raise Disagreement("the constraints of an optimal set")
        return self._strategy_at(polytope.interior)._evidence(), self._claim(polytope)


def polytope_against(form: SequenceForm, side: int, reply: Sequence[Rational]) -> Polytope:
    """Return the polytope of this player's optimal realisation plans, given the opponent's optimal `reply`."""
    own, other = form.sides[side], form.sides[1 - side]
    limits.require_at_most(
        limits.SET_SEQUENCES, own.count, "sequences to describe every optimum", "Use a smaller game."
    )
    values, _ = own.best_plan(form.gains(side, over_common_denominator(reply)[0]))
    usable = {0}
    for _, parent, sequences in own.decisions:
        best = max(values[s] for s in sequences)
        usable.update(s for s in sequences if parent in usable and values[s] == best)

    def dense(vector: Vector, less: Vector, constant: int = 0) -> Form:
        """Return `vector` minus `less` as a form, with a coefficient for every sequence and then the constant."""
        entries = dict(vector)
        for s, coefficient in less:
            entries[s] = entries.get(s, 0) - coefficient
        return (*(entries.get(s, 0) for s in range(own.count)), constant)

    equations = [dense(frozenset([(0, 1)]), frozenset(), -1)]
    equations += [coordinate(s, own.count) for s in range(own.count) if s not in usable]
    for _, parent, sequences in own.decisions:
        equations.append(dense(frozenset((s, 1) for s in sequences), frozenset([(parent, 1)])))
    outcomes, inequalities = continuations(form, side, usable, reply), list[Form]()
    for decision in other.decisions:
        if reply[decision.parent]:
            (standard,) = outcomes[first_used(decision, reply)]
            for t in decision.sequences:
                differences = sorted(dense(vector, standard) for vector in outcomes[t])
                (equations if reply[t] else inequalities).extend(differences)
            require_few(len(inequalities))
    return Polytope(own.count, equations, inequalities)


def continuations(form: SequenceForm, side: int, usable: set[int], reply: Sequence[Rational]) -> list[set[Vector]]:
    """Return, for each sequence of the opponent, the player's gain from there on for each way the opponent can go on.

    Each gain is a linear function of the weights of the player's `usable` sequences. Where `reply` plays the sequence,
    the opponent goes on by the first action that `reply` uses at each set, which leaves one way.
    """
    other = form.sides[1 - side]
    terms: list[list[tuple[int, int]]] = [[] for _ in range(other.count)]
    for s, t, gain in form.payoffs(side):
        if gain and s in usable:
            terms[t].append((s, gain))
    outcomes = [{frozenset(own_terms)} for own_terms in terms]
    for decision in reversed(other.decisions):
        actions = [first_used(decision, reply)] if reply[decision.parent] else decision.sequences
        options = set().union(*(outcomes[t] for t in actions))
        require_few(len(options) * len(outcomes[decision.parent]))
        outcomes[decision.parent] = {
            added(so_far, option) for so_far in outcomes[decision.parent] for option in options
        }
    return outcomes


def first_used(decision: Decision, reply: Sequence[Rational]) -> int:
    """Return the first sequence of a decision to which the realisation plan `reply` gives any weight."""
    return next(t for t in decision.sequences if reply[t])


def added(left: Vector, right: Vector) -> Vector:
    total = dict(left)
    for s, coefficient in right:
        total[s] = total.get(s, 0) + coefficient
    return frozenset(term for term in total.items() if term[1])


def require_few(count: int) -> None:
    """Raise `LimitError` if the opponent has too many ways to deviate for all of them to be listed."""
    what = "ways for the opponent to deviate, which bound the optimal set"
    limits.require_at_most(
        limits.CONTINUATIONS, count, what, "Use a smaller game, or ask for just one optimal strategy."
    )
