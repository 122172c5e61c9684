"""Writes what a strategy earns against each reply as a sum without conditions, for a worked solution.

The sums are read off the matrices of two large sizes. They are kept only if the checker accepts proofs that they cover
every reply, and that each is what the strategy earns there.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, groupby, pairwise
from math import gcd, lcm, prod
from typing import NamedTuple

import sympy

from exactgames.aliases import Expr
from exactgames.answers.claims import is_proved
from exactgames.checker.document import Part
from exactgames.checker.orthants import Claim
from exactgames.checker.outcome import Rejected
from exactgames.checker.sized import read_family
from exactgames.checker.terms import Function, parse_term
from exactgames.errors import GameError
from exactgames.exact.evaluation import evaluate
from exactgames.exact.expressions import Expression
from exactgames.exact.formulas import Exact, symbol
from exactgames.exact.writing import formula_text
from exactgames.kinds.sized.game import SizedGame
from exactgames.kinds.sized.patterns import Pattern, Run, put, text_of

TYPICAL_SIZE = 20
MOST_SUMS = 8
MOST_TERMS = 5
LATER_STARTS = 4  # the sums may fail at the least sizes, where the first and the last replies run into each other


class Term(NamedTuple):
    """A part of a run of the strategy, all of whose choices have one formula as their `payoff`."""

    run: Run
    payoff: Expr
    whole: Run

    def summed(self, pick: Expr) -> Expr:
        (first, step, last, weight), count = self.run, sympy.Symbol(f"{pick}_count")
        if first == last:
            return (weight * self.payoff).xreplace({pick: first})
        return sympy.Sum(
            (weight * self.payoff).xreplace({pick: first + step * count}), (count, 0, (last - first) / step)
        )


class Earning(NamedTuple):
    """What a strategy earns against the replies first, first + step, ... up to last. An unknown `total` is None."""

    first: Expr
    step: int
    last: Expr
    terms: tuple[Term, ...]
    total: Expr | None


class Stretch(NamedTuple):
    """The same as a `Term`, at one size and against one reply. `place` counts the runs of the strategy."""

    place: int
    payoff: Expr
    first: int
    last: int


def settled(node: Expression, values: Mapping[str, Exact]) -> Expression:
    """Return the formula that a payoff has near a point, where all its conditions are decided."""
    kind, detail, parts = node
    name = detail[0] if kind == "call" else ""
    if kind in ("number", "name"):
        return node
    if kind == "conditional":
        return settled(parts[0 if evaluate(parts[1], values) else 2], values)
    if name == "abs":
        return Expression("signed", ("-" if evaluate(parts[0], values) < 0 else "+",), (settled(parts[0], values),))
    if name in ("min", "max"):
        return settled((min if name == "min" else max)(parts, key=lambda part: evaluate(part, values)), values)
    if name or "%" in detail or kind in ("comparison", "conjunction", "disjunction", "denial"):
        return Expression("number", evaluate(node, values))
    return node._replace(operands=tuple(settled(part, values) for part in parts))


@cache
def in_sympy(node: Expression) -> Expr:
    """Return a formula that is `settled`, and so has only arithmetic."""
    kind, detail, parts = node
    if not parts:
        return symbol(detail) if kind == "name" else sympy.sympify(detail, strict=True)
    first, *others = map(in_sympy, parts)
    if kind in ("signed", "group"):
        return -first if detail == ("-",) else first
    if kind == "power":
        return first ** others[0]
    if kind == "sum":
        return first + sum(-x if mark == "-" else x for mark, x in zip(detail, others, strict=True))
    return first * prod(
        1 / x if mark == "/" else x for mark, x in zip(detail or "*" * len(others), others, strict=True)
    )


def lies_within(part: Run, whole: Run) -> str:
    """Return the condition, for a claim, that one run is a part of another."""
    first, last, low, high = (f"({text_of(end)})" for end in (part.first, part.last, whole.first, whole.last))
    return f"{first} > {last} or {low} <= {first} and {last} <= {high} and ({first} - {low}) % {whole.step} == 0"


def are_apart(one: Run, other: Run) -> str:
    """Return a condition, for a claim, under which two runs have no choice in common."""
    a, b, c, d = (f"({text_of(end)})" for end in (one.first, one.last, other.first, other.last))
    step = gcd(*(run.step for run in (one, other) if run.first != run.last)) or 1
    return f"{a} > {b} or {c} > {d} or {b} < {c} or {d} < {a} or ({a} - {c}) % {step} != 0"


class Earnings:
    """The search for the sums of one player's strategy in one pattern. `reals` has samples of any parameters."""

    def __init__(self, game: SizedGame, pattern: Pattern, side: int, reals: Mapping[str, Exact]) -> None:
        self.game, self.pattern, self.side, self.reals = game, pattern, side, reals
        self.runs = pattern.mixtures[side].runs
        self.size, self.pick, self.reply = map(symbol, (game.size, game._picks[side].name, game._picks[1 - side].name))
        self.small = pattern.first + pattern.step * max(6, -((pattern.first - TYPICAL_SIZE) // pattern.step))
        self.large = self.small + pattern.step

    def proved(self, deadline: float) -> tuple[int, list[Earning]] | None:
        """Return the sums with the least size from which they are proved, or None if there are no such sums."""
        try:
            if found := self.guessed():
                for first in range(self.pattern.first, self.small, self.pattern.step)[:LATER_STARTS]:
                    if all(is_proved(claim, deadline) for claim in self.claims(found, first)):
                        return first, found
        except (GameError, Rejected):  # a part of the payoff is undefined, or no certificate can hold a formula
            pass
        return None

    def stretches(self, size: int, reply: int) -> list[Stretch]:
        values, found = {**self.reals, self.game.size: size, self.reply.name: reply}, []

        def payoff(choice: int) -> Expr:
            return in_sympy(settled(self.game._payoff, {**values, self.pick.name: choice}))

        for place, (first, step, last, _) in enumerate(self.runs):
            for formula, group in groupby(range(put(first, values), put(last, values) // 1 + 1, step), payoff):
                choices = list(group)
                found += [Stretch(place, formula, choices[0], choices[-1])] * (formula != 0)
        return found

    def groups(self, size: int, step: int) -> list[list[tuple[int, list[Stretch]]]]:
        """Divide the replies by their remainders, and then into neighbours against which the sums look alike."""
        replies, groups = self.game._choices(1 - self.side, {self.game.size: size}), []
        for start in range(step):
            sums = [(reply, self.stretches(size, reply)) for reply in replies[start::step]]
            groups += [list(group) for _, group in groupby(sums, lambda pair: [each[:2] for each in pair[1]])]
        return groups

    def guessed(self) -> list[Earning] | None:
        step = lcm(*(run.step for run in self.runs))
        small, large = self.groups(self.small, step), self.groups(self.large, step)
        shapes = [[[each[:2] for each in group[0][1]] for group in groups] for groups in (small, large)]
        if shapes[0] != shapes[1] or len(small) > MOST_SUMS * step or max(map(len, shapes[0])) > MOST_TERMS:
            return None
        found = [self.earning(first, second, step) for first, second in zip(small, large, strict=True)]
        return sorted(self.merged(found), key=lambda each: put(each.first, {self.game.size: self.small}))

    def linear(self, at_small: Expr, at_large: Expr) -> Expr:
        """Return the formula that is linear in the size, and has these two values."""
        return sympy.expand(at_small + (at_large - at_small) * (self.size - self.small) / self.pattern.step)

    def earning(
        self, small: Sequence[tuple[int, list[Stretch]]], large: Sequence[tuple[int, list[Stretch]]], step: int
    ) -> Earning:
        """Return the sum for one group of replies, which is given at both sizes."""

        def end(k: int, which: int) -> Expr:
            (reply, one), (other_reply, other) = small[0], large[0]
            slope = sympy.Rational(small[1][1][k][which] - one[k][which], step) if len(small) > 1 else sympy.S.Zero
            return slope * self.reply + self.linear(
                one[k][which] - slope * reply, other[k][which] - slope * other_reply
            )

        first, last = (self.linear(small[k][0], large[k][0]) for k in (0, -1))
        known = {self.reply: first} if first == last else {}
        terms = tuple(
            Term(self.runs[place]._replace(first=end(k, 2), last=end(k, 3)), payoff.xreplace(known), self.runs[place])
            for k, (place, payoff, *_) in enumerate(small[0][1])
        )
        total = sympy.Add(*(term.summed(self.pick) for term in terms))
        points = ({**self.reals, self.game.size: self.small, self.reply.name: reply} for reply, _ in small[:3])
        if all(put(total, point) == put(self.pattern.value, point) for point in points):
            return Earning(first, step, last, terms, self.pattern.value)
        is_plain = all(x.run.first == x.run.last or (x.run.weight * x.payoff).is_polynomial(self.pick) for x in terms)
        return Earning(first, step, last, terms, sympy.factor(total.doit()) if is_plain else None)

    def merged(self, found: list[Earning]) -> list[Earning]:
        """Join a single reply to its neighbours, if their sum has the same terms there."""

        def written(earning: Earning, reply: Expr) -> list[list[Expr]]:
            ends = (
                (x.run.first, x.run.last, x.run.weight, x.payoff.subs(self.pick, x.run.first)) for x in earning.terms
            )
            return [[sympy.expand(part.subs(self.reply, reply)) for part in each] for each in ends]

        for k, (one, other) in enumerate(pairwise(found)):
            single, many = (one, other) if one.first == one.last else (other, one)
            are_neighbours = other.first - one.last == one.step and single.first == single.last
            are_joinable = are_neighbours and one.total == other.total and many.first != many.last
            if are_joinable and written(one, single.first) == written(other, single.first):
                return self.merged([*found[:k], many._replace(first=one.first, last=other.last), *found[k + 2 :]])
        return found

    def claims(self, found: Sequence[Earning], start: int) -> Iterator[Claim]:
        """Yield the claims that the sums cover all replies and are right, from the size `start` on."""
        game, reply, pick = self.game, self.reply.name, self.pick.name
        n, reals = f"({start} + {self.pattern.step}*u)", read_family(Part(game._data())).domain.reals

        def claim(formula: str, first: str, step: int) -> Claim:
            names = [*game.symbols, reply]
            holds = Function((game.size, reply), parse_term(formula, names))
            least = Function((game.size,), parse_term(first, names))
            return Claim(f"holds({n}, least({n}) + {step}*w)", ("u", "w"), {"holds": holds, "least": least}, reals)

        def sum_of(run: Run, payoff: str) -> str:
            """Write a sum in which the inner one, of a single term, gives the pick its value."""
            count, first = "_".join([*game.symbols, pick, reply]), f"({text_of(run.first)})"
            choice = f"{first} + {run.step}*{count}"
            term = f"sum(({text_of(run.weight)})*({payoff}), {pick}, {choice}, {choice})"
            return f"sum({term}, {count}, 0, floor(({text_of(run.last)} - {first})/{run.step}))"

        low, high = map(formula_text, game._picks[1 - self.side].ends)
        groups = (
            f"({text_of(x.first)} <= {reply} <= {text_of(x.last)} and ({reply} - ({text_of(x.first)})) % {x.step} == 0)"
            for x in found
        )
        yield claim(f"({reply} > ({high})) or {' or '.join(groups)}", low, 1)
        for one, other in combinations(self.runs, 2):  # so that the weight in a run is the whole probability
            yield claim(are_apart(one, other), "0", 0)
        earned = " + ".join(sum_of(run, formula_text(game._payoff)) for run in self.runs)
        for first, step, last, terms, total in found:
            shown = " + ".join(sum_of(run, text_of(payoff)) for run, payoff, _ in terms) or "0"
            equations = f"{earned} == {shown}" + ("" if total is None else f" == {text_of(total)}")
            equations += "".join(f" and ({lies_within(term.run, term.whole)})" for term in terms)
            formula = f"{reply} > {text_of(last)} or (({low}) <= {reply} <= ({high}) and {equations})"
            yield claim(formula, text_of(first), step)
