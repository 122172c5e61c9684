"""Solves a showdown game with symbolic stakes, by generalising its solutions at sample stakes.

It solves the game at a sample that no known formulas cover, extends that solution to formulas, and finds the stakes at
which they are optimal, until none are left. The method is this project's own, and builds on parametric linear
programming.
"""

from itertools import accumulate

from exactgames.aliases import Json
from exactgames.errors import GameError, LimitError
from exactgames.finite.strategy import FormulaStrategy
from exactgames.kinds.continuous.closed_forms.at_samples import Sampler
from exactgames.kinds.continuous.closed_forms.from_samples import Generalised
from exactgames.kinds.continuous.closed_forms.one_stake import AlongLine, spans_where
from exactgames.kinds.continuous.closed_forms.positivity import FramingProver
from exactgames.kinds.continuous.closed_forms.several_stakes import OverRegions, Uncovered
from exactgames.kinds.continuous.game import NO_ROOTS, ContinuousGame
from exactgames.kinds.continuous.piecewise_solution import ContinuousPiece, PiecewiseContinuousSolution
from exactgames.kinds.continuous.solution import ContinuousSolution
from exactgames.kinds.continuous.strategies import Strategies
from exactgames.kinds.tree.behaviour import BehaviourStrategy
from exactgames.parametric.atoms import Samples
from exactgames.parametric.line import Line
from exactgames.parametric.ordered import Requirement
from exactgames.parametric.ring import Ratio, Ring
from exactgames.report.text import plain
from exactgames.symbolic.domain import EMPTY, domain_atoms, domain_of
from exactgames.symbolic.evidence import bounds, branching_evidence, piecewise
from exactgames.symbolic.pieces import to_formula
from exactgames.symbolic.ranges import Inequalities, Intervals, comparisons
from exactgames.symbolic.wording import Names

LONGEST_RANGE = 100  # the characters of a range that a message suggests


def solve_closed_forms(game: ContinuousGame) -> PiecewiseContinuousSolution:
    """Solve the game for all allowed stakes, or raise a `GameError` if the formulas are not proved to cover them."""
    ring = Ring(game.symbols)
    domain = domain_of(ring, game)
    if ring.radicands:
        raise GameError(NO_ROOTS)
    return (for_one_stake if len(game.symbols) == 1 else for_several_stakes)(game, ring, domain)


def for_one_stake(game: ContinuousGame, ring: Ring, domain: list[Requirement]) -> PiecewiseContinuousSolution:
    """Solve the game on intervals of its stake. The checker decides the signs there itself, so it gets no proofs."""
    if not (spans := spans_where(Line(ring), domain)):
        raise GameError(EMPTY)
    sampler, (name,), names = Sampler(game, ring), game.symbols, Names(game.symbols)
    samples = Samples(ring).points_in([each for each, _ in domain_atoms(ring, domain)[0]])
    covered = AlongLine(sampler, spans).run(sampler.untried(samples)[:1])
    found = [(span, answer) for span, answer in covered if answer is not None]
    if len(found) < len(covered):
        gaps = Intervals.of(game.symbols, [span for span, answer in covered if answer is None])
        where = " ".join([f"{plain(gaps.words(names))}.", *map(plain, names.legend())])
        narrowing = ", or assume a range that leaves those out" * bool(found)
        raise GameError(f"No closed forms were found for {where} Give {name} a value{narrowing}.")
    pieces = tuple(
        ContinuousPiece(Intervals.of(game.symbols, [span]), in_sympy(game, ring, answer), names)
        for span, answer in found
    )
    stated = [{"when": bounds(name, span)} | evidence(ring, answer) for span, answer in found]
    return PiecewiseContinuousSolution(game, pieces, piecewise(stated))


def for_several_stakes(game: ContinuousGame, ring: Ring, domain: list[Requirement]) -> PiecewiseContinuousSolution:
    """Solve the game on regions of its stakes, with proofs of their signs and that they cover the domain."""
    prover, (cleared, nonzero) = FramingProver(ring), domain_atoms(ring, domain)
    atoms = [each for each, _ in cleared]
    if not prover.samples.find(atoms) and prover.refute(atoms):
        raise GameError(EMPTY)
    search = OverRegions(Sampler(game, ring), prover, atoms, nonzero)
    try:
        cover = search.run()
    except (Uncovered, LimitError):
        raise GameError(refusal(game, search)) from None
    cases, names = [case for case, _ in search.used], Names(game.symbols)
    pieces = tuple(
        ContinuousPiece(Inequalities.of(ring, atoms, [case]), in_sympy(game, ring, answer), names)
        for case, answer in search.used
    )
    answers = [evidence(ring, answer) for _, answer in search.used]
    return PiecewiseContinuousSolution(game, pieces, branching_evidence(ring, cleared, cases, answers, cover))


def refusal(game: ContinuousGame, search: OverRegions) -> str:
    """Say that several stakes were not covered, with values to fix and, if a short one is known, a range to assume."""
    settings = " ".join(game._example_settings()[1:])
    message = f"No closed forms were proved for all the stakes. Leave only one open, as with {settings}."
    for case, _ in search.used[:1]:
        borders = ", ".join(" ".join(map(str, each)) for each in comparisons(search.prover.ring, case.when))
        message += f" Some were proved for a part of this range, so you may also assume {borders}." * (
            0 < len(borders) < LONGEST_RANGE
        )
    return message


def in_sympy(game: ContinuousGame, ring: Ring, answer: Generalised) -> ContinuousSolution:
    """Turn the masses into a solution whose thresholds and probabilities are SymPy formulas in the stakes."""
    layout, sides = game._above._layout, game._above._any_form.sides

    def behaviour(side: int, masses: list[Ratio]) -> BehaviourStrategy:
        mixes = []
        for each, (_, parent, branches) in zip(layout.sets[side], sides[side].decisions, strict=True):
            is_reached = not masses[parent].above.is_zero()
            chances = [masses[s] / masses[parent] if is_reached else ring.read(int(s == branches[0])) for s in branches]
            mixes.append(FormulaStrategy(each.actions, [to_formula(ring, chance) for chance in chances]))
        return BehaviourStrategy(layout, side, mixes)

    grid = accumulate((masses[0] for masses in answer.masses[0]), initial=ring.read(0))
    behaviours = tuple(tuple(behaviour(side, masses) for masses in answer.masses[side]) for side in (0, 1))
    value = to_formula(ring, answer.value)
    hands = tuple(to_formula(ring, hand) for hand in grid)
    return ContinuousSolution(game, (value, value), Strategies(game, hands, behaviours))


def evidence(ring: Ring, answer: Generalised) -> Json:
    """Write the part of the certificate that proves one region's formulas."""
    masses, guarantees = (
        [[list(map(ring.ratio_text, row)) for row in rows] for rows in table]
        for table in (answer.masses, answer.guarantees)
    )
    return {"value": ring.ratio_text(answer.value), "masses": masses, "guarantees": guarantees}
