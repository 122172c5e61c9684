"""Solves a staged game for every value of one parameter. A game with cycles goes on to `returning`.

The method is the sweep of `parametric.sweep`, with backward induction in the place of one linear programme. At a point,
or just right of it, every stage is solved over the rational functions of the parameter, ordered by their signs there.
Those plays stay optimal until a probability or a player's margin against some reply turns negative, or a formula has a
pole. The sweep then solves the game again from that point on.
"""

from collections.abc import Iterator
from typing import NamedTuple

from exactgames import limits
from exactgames.aliases import Expr
from exactgames.errors import GameError
from exactgames.exact.formulas import Exact
from exactgames.kinds.staged.evidence import plays_evidence
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.graph import is_cycle
from exactgames.kinds.staged.induction import Components
from exactgames.kinds.staged.numbers import Formula
from exactgames.kinds.staged.piecewise_solution import PiecewiseStagedSolution, StagedPiece
from exactgames.kinds.staged.returning import solve_returning
from exactgames.kinds.staged.stage import PartialPlays, Play, against, matrix_of, solve_stage
from exactgames.parametric.line import Line, Probe, Span
from exactgames.parametric.ordered import Requirement
from exactgames.parametric.ring import Ratio, Ring
from exactgames.parametric.sweep import NOT_NEGATIVE
from exactgames.progress import announce
from exactgames.symbolic.domain import EMPTY, domain_of
from exactgames.symbolic.evidence import bounds, piecewise
from exactgames.symbolic.pieces import to_formula
from exactgames.symbolic.ranges import Intervals


class Solved(NamedTuple):
    """The play in every state as formulas, and requirements on the parameter under which all those plays are
    optimal.
    """

    plays: list[Play]
    requirements: list[Requirement]


def solve_with_parameter(game: StagedGame, components: Components) -> PiecewiseStagedSolution:
    """Solve the game for every allowed value of its parameter.

    Raise `GameError` if the game has square roots or several parameters, or if no value is allowed.
    """
    ring = Ring(game.symbols)
    domain = domain_of(ring, game)
    if ring.radicands:
        raise GameError("A staged game cannot hold square roots. Use fractions, or a parameter in the root's place.")
    if len(game.symbols) > 1:
        cure = f"Give values, as in {' '.join(game._example_settings('1/2')[1:])}."
        raise GameError(f"A staged game can have only one parameter. {cure}")
    if any(is_cycle(game._states, each) for each in components):
        return solve_returning(game, components)
    order = [k for each in components for k in each]
    stretches, line = list[tuple[Span, Solved]](), Line(ring)

    def decide(probe: Probe) -> Solved | None:
        """Return plays that are optimal at the probe, or None outside the domain.

        Those of the last stretch are kept if they still are.
        """
        if not probe.meets(domain):
            return None
        if stretches and Probe(ring, probe.point, probe.is_exact).meets(stretches[-1][1].requirements):
            solved = stretches[-1][1]
        else:
            solved = solved_at(game, order, ring, Probe(ring, probe.point, probe.is_exact))
        probe.meets(solved.requirements)  # only these signs decide how far the answer holds
        return solved

    for count, (span, _, solved) in enumerate(line.walk(decide, Span(None, None))):
        announce("Sweeping the parameter", count)
        while solved and stretches and (last := stretches[-1])[0].touches(span):
            if last[1] is not solved and not line.holds(solved.requirements, last[0]):
                break
            span = stretches.pop()[0].through(span)
        stretches += [(span, solved)] if solved else []
    if not stretches:
        raise GameError(EMPTY)
    return solution_of(game, order, ring, stretches)


def solved_at(game: StagedGame, order: list[int], ring: Ring, probe: Probe) -> Solved:
    """Solve every state with the signs at the probe, and collect the requirements that keep those plays optimal."""

    def lift(number: Exact) -> Formula:
        return Formula(ring.read(number), probe.sign)

    plays: PartialPlays = [None] * len(order)
    values, requirements = plays[:], dict[str, Requirement]()
    for k in order:
        matrix = matrix_of(game._states[k], values, lift)
        plays[k] = solve_stage(matrix)
        values[k] = plays[k].value
        degree = max(int(part.total_degree()) for part in values[k].ratio)
        limits.require_at_most(limits.ANSWER_DEGREE, degree, "factors in a value", "Give the parameter a value.")
        for surplus in surpluses(matrix, plays[k]):
            if not all(part.is_constant() for part in surplus.ratio):
                requirements[str(surplus.ratio)] = Requirement(surplus.ratio, NOT_NEGATIVE)
        for pole in [values[k].ratio.below] * (not values[k].ratio.below.is_constant()):
            requirements[str(pole)] = Requirement(Ratio(pole, ring.one), frozenset({-1, 1}))
    return Solved(plays, list(requirements.values()))


def surpluses(matrix: list[list[Formula]], play: Play) -> Iterator[Formula]:
    """Yield the amounts that must not be negative for a play to be optimal.

    They are each player's margin over the value against every reply, and every probability.
    """
    yield from (gain - play.value for gain in against(play.row, zip(*matrix, strict=True)))
    yield from (play.value - loss for loss in against(play.column, matrix))
    yield from (chance for mix in play[1:] if not isinstance(mix, int) for chance in mix)


def solution_of(
    game: StagedGame, order: list[int], ring: Ring, stretches: list[tuple[Span, Solved]]
) -> PiecewiseStagedSolution:
    """Return a solution with one piece for each stretch, written both in SymPy and as text for the certificate."""

    def formula(number: Formula) -> Expr:
        return to_formula(ring, number.ratio)

    pieces, answers = [], []
    for span, (plays, _) in stretches:
        public = tuple(
            Play(formula(value), *(mix if isinstance(mix, int) else tuple(map(formula, mix)) for mix in mixes))
            for value, *mixes in plays
        )
        pieces.append(StagedPiece(Intervals.of(game.symbols, [span]), game, public))
        answer = plays_evidence(plays, lambda number: ring.ratio_text(number.ratio))
        answers.append({"when": bounds(game.symbols[0], span), "value": answer["values"][0], "order": order} | answer)
    return PiecewiseStagedSolution(game, tuple(pieces), piecewise(answers))
