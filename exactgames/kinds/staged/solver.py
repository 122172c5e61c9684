"""Solves a staged game, by the method that its numbers and its cycles call for.

A game with a parameter goes to `parameter`, and one in which play can go on for ever to `endless`. Any
other game ends whatever the players do. For such a game `induction` tries rational values first,
`algebraic` tries irrational ones next, and bounds are the last resort. Each of those modules describes its method.
"""

from collections.abc import Sequence
from contextlib import suppress

from exactgames import limits
from exactgames.errors import LimitError
from exactgames.exact.conversions import as_fmpq, as_fraction
from exactgames.exact.digits import decimal_text
from exactgames.kinds.staged import graph
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.graph import is_cycle, stopping_order
from exactgames.kinds.staged.induction import (
    Answer,
    Components,
    Irrational,
    TooLong,
    depths_of,
    solve_exactly,
    solve_within_bounds,
)
from exactgames.kinds.staged.solution import NumericStagedSolution, StagedSolution
from exactgames.kinds.staged.symmetry import symmetry_of

PRECISIONS = 128, 512, 2048  # in bits


def solve_staged(game: StagedGame) -> StagedSolution:
    """Solve a staged game, or raise `GameError` if no method does."""
    states, components = game._states, graph.components(game._states)
    cycles = [each for each in components if is_cycle(states, each)]
    if not game._is_rational:
        from exactgames.kinds.staged.parameter import solve_with_parameter

        solution = solve_with_parameter(game, components)
        game._require_plain_payments(k for each in cycles for k in each if solution._is_endless)
        return solution
    orders = {each[0]: stopping_order(states, each) for each in cycles}
    if endless := [each for each in cycles if len(orders[each[0]]) < len(each)]:
        game._require_plain_payments(k for each in endless for k in each)
        return with_endless_play(game, components)
    cure = "Merge states that are alike, or end the game after a fixed number of stages."
    limits.require_at_most(limits.CYCLE_STATES, max(map(len, cycles), default=0), "states in a cycle", cure)
    order = [k for each in components for k in orders.get(each[0], each)]
    return with_ending_play(game, components, order)


def with_endless_play(game: StagedGame, components: Components) -> NumericStagedSolution:
    """Solve a game that need never end: exactly if possible, and otherwise between bounds."""
    from exactgames.kinds.staged.endless import solve_endless
    from exactgames.kinds.staged.endless_bounds import solve_between_bounds
    from exactgames.kinds.staged.endless_values import NotFound

    try:
        plays, proof = solve_endless(game, components)
    except NotFound as error:
        if (bounded := solve_between_bounds(game, components)) is None:
            raise LimitError(str(error)) from None
        return NumericStagedSolution(game, bounded[0], (), bounded[1])
    return NumericStagedSolution(game, Answer(plays), (), proof)


def with_ending_play(game: StagedGame, components: Components, order: Sequence[int]) -> NumericStagedSolution:
    """Solve a game that surely ends: exactly if possible, and otherwise between bounds.

    The precision of the bounds rises until those of the first state round to the same decimal, or a symmetry gives its
    value, or `PRECISIONS` runs out.
    """
    states = game._states
    depths = depths_of(states, components)
    with suppress(TooLong):
        try:
            return NumericStagedSolution(game, Answer(solve_exactly(states, components, depths)), order)
        except Irrational:
            from exactgames.kinds.staged.algebraic import solve_algebraic

            if plays := solve_algebraic(states, components, depths):
                return NumericStagedSolution(game, Answer(plays), order)
    for precision in PRECISIONS:
        answer = solve_within_bounds(states, components, precision)
        assert answer.uppers is not None
        if precision == PRECISIONS[0] and (symmetry := symmetry_of(states, answer)):
            value = answer.uppers[0] = as_fmpq(symmetry.value)
            answer.plays[0] = answer.plays[0]._replace(value=value)
            return NumericStagedSolution(game, answer, order, None, symmetry)
        if len({decimal_text(as_fraction(end)) for end in (answer.plays[0].value, answer.uppers[0])}) == 1:
            break
    return NumericStagedSolution(game, answer, order)
