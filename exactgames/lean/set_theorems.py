"""Writes the theorems that some constraints describe exactly a player's optimal strategies, with their evidence.

The conditions of optimality say that x is a mixture, and does at least as well as the value against each reply.
Weighted by an optimal strategy of the opponent, some of them add up to 0, so those are equations. If that strategy is
from the relative interior of its set, no other condition is an equation (Goldman and Tucker 1956, "Theory of Linear
Programming"). The order of the conditions here is that of `optimality` in optimal_sets.lean.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from exactgames.exact.digits import integer_text, rational_text
from exactgames.exact.rationals import dot, over_common_denominator
from exactgames.finite.findings import OptimalSets
from exactgames.kinds.matrix.solution import MatrixSolution
from exactgames.lean.descriptions import Comparison, Term, by_constraints, by_parameter
from exactgames.lean.farkas import Condition, Multipliers, System
from exactgames.lean.spelling import comment, listed, string, wrapped
from exactgames.report.text import plain

RELATIONS = {"=": ("=", "Constraint.eq"), ">=": ("≥", "Constraint.ge"), "<=": ("≤", "Constraint.le")}


class SetTheorem(NamedTuple):
    """The text of a `theorem`, and of the definition that holds its `evidence`. `steps` measures Lean's work."""

    theorem: str
    evidence: str
    steps: int


def set_theorems(solution: MatrixSolution, sets: OptimalSets) -> Iterator[SetTheorem]:
    """Yield a theorem for each player's constraints, and another if the report gives the set with a parameter."""
    for side, (own, other) in enumerate([(sets.row, sets.column), (sets.column, sets.row)]):
        player = Player(solution, side, other._polytope.interior)
        remark = f"{solution.game.players[side]}: {plain(own._remark())}"
        if own.dimension == 1 and not all(inequality._is_sign for inequality in own.inequalities):
            yield player.theorem("optimal_set", by_constraints(own), solution.game.players[side])
            yield player.theorem("optimal_segment", list(by_parameter(*own._polytope.vertices())), remark)
        else:
            yield player.theorem("optimal_set", by_constraints(own), remark)


class Player:
    """One player's conditions of optimality. `reply` is from the relative interior of the opponent's optimal set."""

    def __init__(self, solution: MatrixSolution, side: int, reply: Sequence[Fraction]) -> None:
        game, sign = solution.game, -1 if side else 1
        self.name, self.letter = ("column", "y") if side else ("row", "x")
        self.labels = game.columns if side else game.rows
        size = len(self.labels)
        against = game.payoffs if side else zip(*game.payoffs, strict=True)
        surpluses = [[-sign * solution.value, *(sign * entry for entry in entries)] for entries in against]
        self.conditions = [
            Condition(True, [-1] + [1] * size),
            *(Condition(False, [int(k == place) for k in range(size + 1)]) for place in range(1, size + 1)),
            *(Condition.of(False, surplus) for surplus in surpluses),
        ]
        constant, *earnings = (dot(reply, column) for column in zip(*surpluses, strict=True))
        weights = [constant, *(-constant - earned for earned in earnings), *reply]
        for place, surplus in enumerate(surpluses, size + 1):
            weights[place] /= over_common_denominator(surplus)[1]
        self.slackness = {place: weight for place, weight in enumerate(weights) if weight}
        self.known = [Condition(True, self.conditions[place].form) for place in self.slackness] + self.conditions

    def theorem(self, title: str, comparisons: list[Comparison], remark: str) -> SetTheorem:
        """Return the theorem that a strategy is optimal exactly if it meets the comparisons."""
        name, size = f"{self.name}_{title}", len(self.labels)
        stated = [comparison.condition(size) for comparison in comparisons]
        forward = list(map(System(self.known).derive, stated))
        backward = list(map(System(stated).derive, self.conditions))
        base = 1 + max(
            weight_of(self.conditions, self.slackness, ()),
            *(weight_of(self.known, each, goal.form) for each, goal in zip(forward, stated, strict=True)),
            *(weight_of(stated, each, goal.form) for each, goal in zip(backward, self.conditions, strict=True)),
        )
        constraints = (f"{RELATIONS[r][1]} ({as_data(left)}) ({as_data(right)})" for left, r, right, _ in comparisons)
        evidence = [
            f"noncomputable def {name}_evidence : Description where",
            field("constraints", list(constraints)),
            f"  base := {integer_text(base)}",
            f"  slackness :=\n{wrapped(multiples(self.slackness)[1], 4)}",
            field("forward", list(map(reason, forward))),
            field("backward", list(map(reason, backward))),
        ]
        # Lean walks along a form as far as each of its terms. A multiplier costs about as much as ten such steps.
        steps = size * len(self.conditions) + sum(place for each in comparisons for _, place in each.left + each.right)
        steps += 10 * sum(map(len, [self.slackness, *forward, *backward]))
        return SetTheorem(self.statement(name, comparisons, remark), "\n".join(evidence), steps)

    def statement(self, name: str, comparisons: list[Comparison], remark: str) -> str:
        """Return the theorem as people read it, with a key to its variables."""
        variables = [f"{self.letter}{place}" for place in range(1, len(self.labels) + 1)]
        point, player = listed(variables), self.name.title()
        lines = [
            comment(remark),
            *(comment(f"  {x} is the probability of {string(k)}") for x, k in zip(variables, self.labels, strict=True)),
            f"theorem {name} ({' '.join(variables)} : Rat) :",
            f"    {player}Optimal {point} ↔",
        ]
        for number, (left, relation, right, printed) in enumerate(comparisons, 1):
            end = "∧" if number < len(comparisons) else ":="
            code = f"      {as_sum(left, self.letter)} {RELATIONS[relation][0]} {as_sum(right, self.letter)} {end}"
            lines.append(f"{code:<35} {comment(printed)}" if printed else code)
        lines.append(f"  {name}_evidence.of{player}s shape value {point} rfl (by decide +kernel)")
        return "\n".join(lines)


def weight_of(known: list[Condition], multipliers: Multipliers, goal: Sequence[int]) -> int:
    """Bound the coefficients that arise as a combination is compared with its goal. Lean's base must be greater."""
    amounts, scale = over_common_denominator(list(multipliers.values()))
    forms = [known[place].form if place < len(known) else [1] for place in multipliers]
    return dot(map(abs, [scale, *amounts]), (sum(map(abs, form)) for form in [goal, *forms]))  # type: ignore[no-any-return]


def as_sum(terms: list[Term], letter: str) -> str:
    """Write a sum for people.

    >>> as_sum([Term(-1, 2), Term(Fraction(-3, 2), 1), Term(4, 0)], "x")
    '-x2 - 3/2 * x1 + 4'
    """

    def spelt(factor: Fraction | int, place: int) -> str:
        if not place:
            return rational_text(factor)
        return {1: "", -1: "-"}.get(factor, f"{rational_text(factor)} * ") + f"{letter}{place}"  # type: ignore[arg-type]

    return spelt(*terms[0]) + "".join(f" {'-' if a < 0 else '+'} {spelt(max(a, -a), k)}" for a, k in terms[1:])


def as_data(terms: list[Term]) -> str:
    """Write a sum as a `Linear`, whose meaning is just what `as_sum` writes.

    >>> as_data([Term(-1, 2), Term(Fraction(-3, 2), 1), Term(4, 0)])
    '.add (.sub (.neg (.var 1)) (.times (3/2) 0)) (.number (4))'
    """

    def spelt(factor: Fraction | int, place: int) -> str:
        if not place:
            return f".number ({rational_text(factor)})"
        if abs(factor) == 1:
            return f".var {place - 1}" if factor > 0 else f".neg (.var {place - 1})"
        return f".times ({rational_text(factor)}) {place - 1}"

    text = spelt(*terms[0])
    for factor, place in terms[1:]:
        text = f"{'.sub' if factor < 0 else '.add'} ({text}) ({spelt(max(factor, -factor), place)})"
    return text


def multiples(multipliers: Multipliers) -> tuple[int, str]:
    """Return the common denominator of some multipliers, and their numerators as `Multiples`."""
    amounts, scale = over_common_denominator(list(multipliers.values()))
    terms = zip(multipliers, amounts, strict=True)
    steps = [f"{'.minus' if amount < 0 else '.plus'} {place} {integer_text(abs(amount))}" for place, amount in terms]
    return scale, " <| ".join([*steps, ".done"])


def reason(multipliers: Multipliers) -> str:
    """Write multipliers as a `Reason`."""
    scale, text = multiples(multipliers)
    return f"Reason.mk {integer_text(scale)} <| {text}"


def field(name: str, items: list[str]) -> str:
    """Write a field of a structure whose value is a list, with each item on a new line."""
    return f"  {name} := [\n" + ",\n".join(wrapped(item, 4) for item in items) + "]"
