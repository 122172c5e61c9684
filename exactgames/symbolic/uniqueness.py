"""Writes the proof of where each player's optimum is unique, for a game with at most one parameter.

A second sweep looks at the optimal face of the tableau, and at that of its dual. If a player's weights vary on the
face, two of its vertices show that. If they do not, every variable that is 0 on the whole face has a positive cost at
some vertex of the other face (Goldman and Tucker 1956, "Theory of Linear Programming"). Those that can be non-basic
together then give a square system, which only the one optimum solves.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from exactgames.aliases import Json
from exactgames.lp.tableau import Tableau
from exactgames.parametric.line import Probe, Span
from exactgames.parametric.ordered import Element, Formulas
from exactgames.parametric.sweep import Sweep
from exactgames.symbolic.evidence import answer_evidence, bounds
from exactgames.symbolic.model import Model

CERTIFIED_WORK = 100_000  # of the first sweep, past which the proof would slow the solution noticeably
CERTIFIED_UNKNOWNS = 19  # the checker can expand any determinant of this order

Optimum = Tableau[Element]


def uniqueness_evidence(model: Model, ambiguous: Sequence[list[Span]], work: int) -> Json:
    """Return the key that proves each player's optimum unique outside the `ambiguous` spans, and only there.

    Return nothing if the game is too large, or if the `work` of solving it was too much to repeat.
    """
    unknowns = (own.count - 1 + len(other.decisions) for own, other in (model.sides, model.sides[::-1]))
    if work > CERTIFIED_WORK or max(unknowns) > CERTIFIED_UNKNOWNS:
        return {}
    sweep = Sweep(model.ring, model.programme(), model.domain, model.watched)

    def when(span: Span) -> list[str]:
        return bounds(model.ring.symbols[0], span) if model.ring.symbols else []

    cases = [
        {"when": when(span), "answers": [answer_evidence(model, each, span) for each in found[0]], "players": found[1]}
        for span, _, found in sweep.line.walk(lambda probe: case_at(sweep, probe), Span(None, None))
        if found
    ]
    return {"uniqueness": {"not_unique": [list(map(when, own)) for own in ambiguous], "cases": cases}}


def case_at(sweep: Sweep, probe: Probe) -> tuple[list[Formulas], list[Json]] | None:
    """Return some optimal answers at the probe and each player's proof, or None outside the domain."""
    if not probe.meets(sweep.domain):
        return None
    sweep.order.is_positive = lambda polynomial: probe.sign(polynomial) > 0
    asked = len(probe.asked)
    primal = sweep.optimise(probe)
    tableaux = primal, primal.dual()
    optima, proofs, needed = ([tableaux[0]], [tableaux[1]]), list[Json](), list[Element]()
    for side, (own, other) in enumerate((sweep.watched, sweep.watched[::-1])):
        if varying := second_optimum(tableaux[side], own):
            variable, second, difference = varying
            optima[side].append(second)
            proofs.append({"varies": own.index(variable) + 1})
            needed.append(difference)
            continue
        optima[1 - side].extend(widening(tableaux[1 - side]))
        forced = {k for optimum in optima[1 - side] for k, value in optimum.values().items() if value > 0}
        square = tableaux[side].copy()
        square.enter(set(square.basic + square.nonbasic) - forced)
        zeros = forced.intersection(square.nonbasic)
        avoided, used = ([k for k, variable in enumerate(each, 1) if variable in zeros] for each in (own, other))
        proofs.append({"avoided": avoided, "used": used})
        needed.append(square.denominator)
    # The case lasts as long as the signs that its proofs need, and not only as long as those that led to them.
    del probe.asked[asked:]
    needed += [
        entry for optimum in optima[0] + optima[1] for entry in (optimum.denominator, *optimum.values().values())
    ]
    for entry in needed:
        probe.sign(entry.polynomial)
    first, pairs = Formulas.of(primal), zip_longest(*([Formulas.of(each).values for each in own] for own in optima))
    answers = [Formulas(first.objective, values or first.values, costs or first.costs) for values, costs in pairs]
    return [answer for k, answer in enumerate(answers) if answer not in answers[:k]], proofs


def second_optimum(optimal: Optimum, variables: range) -> tuple[int, Optimum, Element] | None:
    """Return one of the variables, an optimum at which it has another value, and a multiple of the difference."""
    face = optimal.copy()
    face.keep_optimal_face()
    for variable in variables if face.nonbasic else ():
        for direction in 1, -1:
            trial = face.copy()
            trial.aim_at({variable: direction})
            before = trial.objective[-1]
            trial.maximise()
            if (gain := trial.objective[-1] * face.denominator - before * trial.denominator) > 0:
                return variable, trial, gain
    return None


def widening(optimal: Optimum) -> Iterator[Optimum]:
    """Yield further optima, until each variable that is positive at any optimum has been so at one."""
    face = optimal.copy()
    face.keep_optimal_face()
    zeros = set(face.basic + face.nonbasic)
    while zeros := zeros - {k for k, value in face.values().items() if value > 0}:
        face = face.copy()
        face.aim_at(dict.fromkeys(zeros, 1))
        face.maximise()
        if not face.objective[-1] > 0:
            return
        yield face
