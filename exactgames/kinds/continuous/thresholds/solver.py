"""Solves a game with continuous hands and numeric stakes, by guessing the form of the solution and proving it.

Steps alone solve a showdown game. For other payoffs, each round of steps is simplified into sketches, Newton's method
refines them, and the first that is proved optimal is the answer. The method is this project's own. It automates the
classical way to solve poker models, which is to guess the order of the thresholds and solve the equations of
indifference (as in Ferguson and Ferguson 2003, "On the Borel and von Neumann poker models").
"""

from collections.abc import Iterator
from contextlib import suppress

from exactgames.errors import LimitError
from exactgames.kinds.continuous.gains import Betting
from exactgames.kinds.continuous.game import ContinuousGame
from exactgames.kinds.continuous.solution import ContinuousSolution
from exactgames.kinds.continuous.steps.payoffs import Kernels, kernels_of
from exactgames.kinds.continuous.steps.solver import WANTED_GAP, Round, find_steps, rounds, solution_from
from exactgames.kinds.continuous.thresholds.exact_solution import rooted_solution
from exactgames.kinds.continuous.thresholds.guess import Sketch
from exactgames.kinds.continuous.thresholds.guess_from_steps import sketches
from exactgames.kinds.continuous.thresholds.mixing_series import Unsolvable
from exactgames.kinds.continuous.thresholds.mixing_solution import mixing_solution
from exactgames.kinds.continuous.thresholds.newton import Search
from exactgames.kinds.continuous.thresholds.proof import proved
from exactgames.progress import announce

FEWEST_ROUNDS = 5  # the structure is sought for this many refinements, even if the bounds are close
EFFORT = 25_000  # the evaluations of polynomials after which no further sketch of a round is tried


def solve_numeric(game: ContinuousGame) -> ContinuousSolution:
    """Solve a game whose stakes are numbers."""
    kernels = kernels_of(game)
    if kernels[0].is_showdown:
        return solution_from(game, kernels, find_steps(kernels))
    return solve_polynomial(game, kernels)


def solve_polynomial(game: ContinuousGame, kernels: Kernels) -> ContinuousSolution:
    """Return the solution for the first sketch that is proved optimal.

    If there is none, return the bounds from the steps, with any densities that seem optimal.
    """
    search, curved = Search(Betting(game)), None
    for found in rounds(kernels, FEWEST_ROUNDS):
        for sketch in [] if curved else optima(search, kernels, found):
            if sketch.outline.is_curved:
                curved = sketch
                break
            if equilibrium := proved(search.system(sketch), sketch):
                return rooted_solution(equilibrium)
        if curved and found.upper - found.lower <= WANTED_GAP:
            break
    steps = solution_from(game, kernels, found)
    return mixing_solution(search.system(curved), curved, steps) if curved and not steps._is_exact else steps


def optima(search: Search, kernels: Kernels, found: Round) -> Iterator[Sketch]:
    """Yield the sketches from one round of steps that seem optimal, with their free cuts pinned."""
    announce("Looking for the structure", len(found.steps.grid) - 1)
    with suppress(LimitError):  # a tree with too many plans still gets its bounds
        for sketch in search.optima(sketches(kernels, found.steps, found.upper - found.lower), search.effort + EFFORT):
            with suppress(Unsolvable):
                yield search.pinned(sketch)
