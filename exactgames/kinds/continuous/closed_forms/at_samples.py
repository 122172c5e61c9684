"""Solves a showdown game at sample stakes, and returns formulas that are optimal there."""

from collections.abc import Iterable

from flint import fmpq

from exactgames.exact.conversions import as_fraction
from exactgames.kinds.continuous.closed_forms.from_samples import Generalised, Generaliser
from exactgames.kinds.continuous.game import ContinuousGame
from exactgames.kinds.continuous.steps.bounds import Steps
from exactgames.kinds.continuous.steps.payoffs import Kernels, kernels_of
from exactgames.kinds.continuous.steps.solver import PLAIN_CELLS, SHOWDOWN_ROUNDS, closed_in, rounds
from exactgames.parametric.ring import Ring
from exactgames.progress import announce

MOST_SAMPLES = 60
MOST_FAILURES = 6  # each costs all the rounds of the grid
MODERATE = 4
PARTS = 101  # new samples have this prime in their denominators, so that ties by accident are rare

Point = list[fmpq]  # a value for each variable of the ring, with the stakes first


def exact_solution(kernels: Kernels) -> Steps | None:
    """Return optimal steps, or None if no grid of moderate size shows their structure."""
    for steps, lower, upper in rounds(kernels, SHOWDOWN_ROUNDS):
        if lower == upper:
            return steps
        if len(steps.grid) > PLAIN_CELLS:
            break
    return closed_in(kernels, steps)


class Sampler:
    """Solves one game at sample stakes, within an allowance. `tried` lists the stakes so far."""

    def __init__(self, game: ContinuousGame, ring: Ring) -> None:
        self.game, self.ring = game._changed(_assumptions=()), ring  # a sample may lie just beside the allowed stakes
        self.forms = game._above._any_form, game._below._any_form
        self.entries = [
            {pair: ring.read(entry) / ring.read(form.scale) for pair, entry in form.entries.items()}
            for form in self.forms
        ]
        self.tried: list[Point] = []
        self.failures = 0

    @property
    def is_spent(self) -> bool:
        return len(self.tried) >= MOST_SAMPLES or self.failures >= MOST_FAILURES

    def formulas_at(self, point: Point) -> Generalised | None:
        """Return formulas that are optimal at these stakes, or None if no exact solution is found there."""
        self.tried.append(point)
        announce("Solving at sample stakes", len(self.tried))
        values = dict(zip(self.ring.symbols, map(as_fraction, point), strict=False))
        numeric = self.game.subs({name: values[name] for name in self.game.symbols})
        if (steps := exact_solution(kernels_of(numeric))) is None:
            self.failures += 1
            return None
        return Generaliser(self.ring, self.forms[0].sides, self.entries, point, steps).run()

    def untried(self, points: Iterable[Point]) -> list[Point]:
        """Return the points that are new. Moderate stakes come first, as a coarse grid tells their thresholds apart."""
        return sorted((point for point in points if point not in self.tried), key=lambda p: max(map(abs, p)) > MODERATE)
