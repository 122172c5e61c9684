"""Solves a matrix game or a tree with formulas, by parametric linear programming on its sequence form.

With one parameter or none, `parametric.sweep` runs the parametric simplex method. With several, `parametric.branches`
runs the criss-cross method and branches on signs. Those modules describe the methods and give their sources. This one
turns their cases into pieces, and joins cases that have the same answer.
"""

from functools import partial

from exactgames.errors import GameError, LimitError
from exactgames.exact.multivariate import Polynomial, factors
from exactgames.finite.game import FiniteGame
from exactgames.parametric.atoms import Atom
from exactgames.parametric.line import Line, Probe, Span, joined
from exactgames.parametric.ordered import Formulas, Requirement
from exactgames.parametric.prover import Prover
from exactgames.parametric.regions import Case, split_into_cases
from exactgames.parametric.ring import Ratio
from exactgames.parametric.sweep import NOT_NEGATIVE, Sweep
from exactgames.symbolic.advice import values_to_fix
from exactgames.symbolic.domain import EMPTY, domain_atoms
from exactgames.symbolic.evidence import answer_evidence, branching_evidence, sweep_evidence
from exactgames.symbolic.model import Model
from exactgames.symbolic.pieces import Answer, FormulaPiece, Style, answer_for
from exactgames.symbolic.ranges import Inequalities, Intervals
from exactgames.symbolic.solution import FormulaSolution
from exactgames.symbolic.uniqueness import uniqueness_evidence


def solve_symbolic(game: FiniteGame) -> FormulaSolution:
    """Solve a finite game for all allowed values of its parameters. Raise `GameError` if there are no such values."""
    constants = [f"{name} is a parameter here, not the constant." for name in game.symbols if name in ("pi", "π")]
    model = Model(game._changed(notes=(*game.notes, *constants)) if constants else game)
    return by_branching(model) if len(game.symbols) > 1 else by_sweeping(model)


def by_sweeping(model: Model) -> FormulaSolution:
    """Solve a game with at most one parameter, and find where each player's optimum is unique."""
    sweep = Sweep(model.ring, model.programme(), model.domain, model.watched)
    stretches, ambiguous = sweep.run()
    if not stretches:
        raise GameError(EMPTY if model.game.symbols else UNDEFINED)
    line, pieces = Line(model.ring), list[FormulaPiece]()

    is_negative = NeverPositive(line, [span for span, _ in stretches])
    for span, formulas in stretches:
        answer = answer_for(model, formulas, Style(partial(are_chances_on, line, span), is_negative), span)
        where = Intervals.of(model.game.symbols, [span])
        if pieces and pieces[-1]._answer == answer:
            where = pieces.pop()._range.union(where)
        pieces.append(FormulaPiece(where, *answer))
    not_unique = Intervals.of(model.game.symbols, ambiguous[0]), Intervals.of(model.game.symbols, ambiguous[1])
    evidence = sweep_evidence(model, stretches) | uniqueness_evidence(model, ambiguous, sweep.order.work)
    return FormulaSolution(model.game, tuple(pieces), not_unique, evidence)


UNDEFINED = "A payoff or a probability divides by zero, or takes a root of a negative number. Correct it."


def are_chances_on(line: Line, span: Span, ratios: list[Ratio]) -> bool:
    """Tell whether the quotients are defined and not negative throughout a span."""
    return line.holds([Requirement(each, NOT_NEGATIVE) for each in ratios], span)


class NeverPositive:
    """Tells whether a polynomial is never positive on some spans, which must come in increasing order."""

    def __init__(self, line: Line, spans: list[Span]) -> None:
        self.line, self.whole = line, joined(spans)
        self.places = [(span.low, span.is_point) for span in (spans[-1], *spans[:: len(spans) // 6 + 1])]
        self.known: dict[str, bool] = {}

    def __call__(self, polynomial: Polynomial) -> bool:
        if (key := str(polynomial)) not in self.known:
            ring = self.line.ring
            # Most are positive at one of a few places, which saves finding their roots.
            self.known[key] = all(Probe(ring, *place).sign(polynomial) <= 0 for place in self.places) and all(
                are_chances_on(self.line, span, [Ratio(-polynomial, ring.one)]) for span in self.whole
            )
        return self.known[key]


def by_branching(model: Model) -> FormulaSolution:
    """Solve a game with several parameters. The pieces may overlap, and uniqueness is not determined."""
    prover, (domain, nonzero) = Prover(model.ring), domain_atoms(model.ring, model.domain)
    atoms = [each for each, _ in domain]
    if not prover.samples.find(atoms) and prover.refute(atoms):
        raise GameError(EMPTY)
    try:
        cases, cover = split_into_cases(prover, model.programme(), model.watched, atoms, nonzero)
    except LimitError as error:
        raise LimitError(f"{error} {values_to_fix(model, prover.samples, atoms)}") from None
    if not cases:
        raise GameError(EMPTY)

    def is_negative(factor: Polynomial) -> bool:
        return not prover.samples.within([*atoms, Atom(factor, True)]) and bool(
            prover.samples.within([*atoms, Atom(-factor, True)])
        )

    groups: list[tuple[Answer, list[Case]]] = []
    for case in sorted(
        cases, key=lambda case: (case.point is None, has_quotients(case.formulas), case.formulas.length)
    ):
        answer = answer_for(model, case.formulas, Style(partial(are_constant_or_strict, case), is_negative))
        group = next((members for known, members in groups if known == answer), None)
        groups.append((answer, [case])) if group is None else group.append(case)
    pieces = tuple(FormulaPiece(Inequalities.of(model.ring, atoms, members), *answer) for answer, members in groups)
    answers = [answer_evidence(model, case.formulas) for case in cases]
    return FormulaSolution(model.game, pieces, None, branching_evidence(model.ring, domain, cases, answers, cover))


def has_quotients(formulas: Formulas) -> bool:
    """Tell whether any value or cost has a parameter in its denominator."""
    return any(not formula.below.is_constant() for formula in formulas.nonnegative)


def are_constant_or_strict(case: Case, ratios: list[Ratio]) -> bool:
    """Tell whether the case's own inequalities fix the sign of each factor of the quotients, strictly in denominators.

    The quotients are then probabilities throughout the case.
    """
    weak = [each.polynomial for each in case.region.atoms]
    strict = [each.polynomial for each in case.region.atoms if each.strict]
    return all(is_made_of(each.above, weak) and is_made_of(each.below, strict) for each in ratios)


def is_made_of(polynomial: Polynomial, parts: list[Polynomial]) -> bool:
    """Tell whether each irreducible factor of a polynomial is one of the parts, up to its sign."""
    return all(factor in parts or -factor in parts for factor, _ in factors(polynomial))
