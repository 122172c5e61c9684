"""Proves for every size that an answer is right, once it has passed at the sizes that were tried.

A value must equal the proved one. A strategy takes the place of the solver's own in the solution, which is then proved
again and passes the gate. The answer's conditions stay inside its formulas, so the proof also shows which case applies.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from time import monotonic

import sympy

from exactgames.aliases import Expr
from exactgames.answers.claims import is_proved
from exactgames.answers.grammar.conditions import ALWAYS
from exactgames.answers.spreads import ONE, ZERO, Spread
from exactgames.answers.whole_numbers import PICK, built, constant, fresh_name, sum_of
from exactgames.answers.whole_values import Forms, Guarded, in_one
from exactgames.checker.document import Part
from exactgames.checker.orthants import Claim
from exactgames.checker.outcome import Rejected
from exactgames.checker.sized import read_family
from exactgames.checker.terms import Function, parse_term
from exactgames.core.gate import Gate
from exactgames.exact.expressions import Expression
from exactgames.exact.writing import formula_text
from exactgames.kinds.sized.game import SizedGame
from exactgames.kinds.sized.patterns import Mixture, Pattern, Run, text_of
from exactgames.kinds.sized.proofs import proved
from exactgames.kinds.sized.solution import SizedSolution

PROOF_SECONDS = 30


def is_value(cases: Sequence[Guarded[Forms]], solution: SizedSolution) -> bool:
    """Tell whether each form of an answer is proved to equal the value of a proved solution."""
    game, deadline = solution.game, monotonic() + PROOF_SECONDS
    reals = read_family(Part(game._data())).domain.reals
    for k in range(max(len(forms) for _, forms in cases)):
        answer = in_one([Guarded(when, forms[k % len(forms)]) for when, forms in cases])
        for first, step, last, value, *_ in solution._patterns:
            try:
                equation = parse_term(f"({formula_text(answer)}) == ({text_of(value)})", game.symbols)
            except Rejected:  # it has a function that proofs do not have
                return False
            size = f"{first} + {step}*u"
            formula = f"holds({first})" if first == last else f"{size} > {last} or " * bool(last) + f"holds({size})"
            if not is_proved(Claim(formula, ("u",), {"holds": Function((game.size,), equation)}, reals), deadline):
                return False
    return True


def is_optimal(cases: Sequence[Guarded[Spread]], side: int, solution: SizedSolution, gate: Gate) -> bool:
    """Tell whether a strategy is proved to be optimal for every size."""
    game, deadline, patterns = solution.game, monotonic() + PROOF_SECONDS, list[Pattern]()
    family, pick = read_family(Part(game._data())), game._picks[side].name
    in_general = Mixture(pick, tuple(runs_of(cases, game, side)))
    for pattern in solution._patterns:
        is_listed = pattern.first == pattern.last and not family.domain.reals  # such a case needs no proof
        own = Mixture(pick, tuple(runs_at(cases, {game.size: pattern.first}))) if is_listed else in_general
        changed = pattern._replace(mixtures=(own, pattern.mixtures[1]) if side == 0 else (pattern.mixtures[0], own))
        if (found := changed if is_listed else proved(changed, family, deadline)) is None:
            return False
        patterns.append(found)
    own_gate = Gate()  # a proof that the checker cannot follow is no proof, and leaves the solution as good as it was
    if gate.verify:
        own_gate.admit(SizedSolution(game, tuple(patterns), proved=True), game)
    return not own_gate.unchecked


def runs_at(cases: Sequence[Guarded[Spread]], values: dict[str, int]) -> Iterator[Run]:
    """Yield the probabilities that an answer gives at one size, where it is known to give some."""
    weights, _ = next(each.content for each in cases if each.applies(values)).weights(values)
    return (Run.single(choice, Fraction(weight, sum(weights.values()))) for choice, weight in weights.items())


def runs_of(cases: Sequence[Guarded[Spread]], game: SizedGame, side: int) -> Iterator[Run]:
    """Yield the runs of all the cases of an answer. Each is empty at the sizes where its case does not apply."""
    pick = Expression("name", game._picks[side].name)
    for k, (_, spread) in enumerate(cases):
        applies = in_one([Guarded(when, constant(int(place == k))) for place, (when, _) in enumerate(cases)], ZERO)
        weights = [
            x.weight if x.condition == ONE else built("w if c else 0", w=x.weight, c=x.condition)
            for x in spread.stretches
        ]
        if spread.are_odds:
            names = (Expression("name", name) for name in game.symbols)
            index = Expression(
                "name",
                fresh_name(pick, *names, *weights, *(end for x in spread.stretches for end in (x.first, x.last))),
            )
            sums = (
                sum_of(
                    weight.replaced({PICK.detail: built("a + d*k", a=x.first, d=constant(x.step), k=index)}),
                    index.detail,
                    ZERO,
                    built("floor((b - a)/d)", a=x.first, b=x.last, d=constant(x.step)),
                )
                for x, weight in zip(spread.stretches, weights, strict=True)
            )
            total = Expression("sum", ("+",) * len(weights), (ZERO, *sums))
            weights = [built("w/t", w=weight, t=total) for weight in weights]
        for (first, step, last, *_), weight in zip(spread.stretches, weights, strict=True):
            if cases[0].condition != ALWAYS:
                first, last = built("a if c else 1", a=first, c=applies), built("b if c else 0", b=last, c=applies)
            yield Run(verbatim(first), step, verbatim(last), verbatim(renamed(weight, pick, game)))


def renamed(weight: Expression, pick: Expression, game: SizedGame) -> Expression:
    """Give the pick its name in a weight. A sum's index that has the same name gets another."""
    other = fresh_name(weight, pick, *(Expression("name", name) for name in game.symbols))
    return weight.replaced({pick.detail: Expression("name", other), PICK.detail: pick})


def verbatim(formula: Expression) -> Expr:
    """Return a symbol whose name is a formula, so that a certificate gets it as typed, and not as SymPy has it."""
    return sympy.Symbol(formula_text(formula))
