"""Asks HiGHS for a basis that is probably optimal.

HiGHS runs the dual revised simplex method in floating point (Huangfu and Hall 2018, "Parallelizing the dual revised
simplex method"). Here it is kept serial, and its iterations are capped.
"""

from collections.abc import Sequence
from itertools import chain

import highspy
import numpy as np
from flint import fmpq

from exactgames.exact.floats import LARGEST_COEFFICIENT, doubles
from exactgames.lp.sparse.programme import Programme

Options = dict[str, bool | str | float]

TIE = 1e-9  # a smaller price counts as 0
DUAL_SIMPLEX, PRIMAL_SIMPLEX = 1, 4
OPTIONS: Options = {
    "output_flag": False,
    "solver": "simplex",
    "parallel": "off",
    "small_matrix_value": 1e-12,
    "primal_feasibility_tolerance": 1e-9,
    "dual_feasibility_tolerance": 1e-9,
}
# Where one of these breaks down on a nearly singular basis, the next often takes another way to the optimum.
METHODS: list[Options] = [
    {},
    {"simplex_strategy": PRIMAL_SIMPLEX},
    {"primal_feasibility_tolerance": 1e-6, "dual_feasibility_tolerance": 1e-6},
]


class Estimate:
    """The result of one run of HiGHS on a programme. None of it is guaranteed."""

    def __init__(self, programme: Programme, is_doubtful: bool = False) -> None:
        self.highs = highs = new_highs({})
        highs.setOptionValue("simplex_iteration_limit", 1000 + 50 * (len(programme.objective) + len(programme.rows)))
        if is_doubtful:  # the simplex method can stall for seconds on a programme that is only just infeasible
            highs.setOptionValue("solver", "ipm")
            highs.setOptionValue("ipm_iteration_limit", 200)
        load(highs, programme)
        run(highs)

    def has_optimum(self) -> bool:
        """Tell whether HiGHS believes that it has found an optimum."""
        return self.highs.getModelStatus() == highspy.HighsModelStatus.kOptimal

    def value(self) -> float:
        """Return the approximate maximum of the objective."""
        return -self.highs.getObjectiveValue()

    def point(self) -> list[float]:
        """Return the approximate value of each variable."""
        return list(self.highs.getSolution().col_value)

    def preferred_point(self, preference: Sequence[fmpq]) -> list[float]:
        """Return the optimum that has the most of a second objective. The estimate is then spent."""
        highs, solution, first = self.highs, self.highs.getSolution(), self.point()
        if not self.has_optimum():
            return first
        # The optima are the feasible points at which every variable and slack that has a price is 0.
        columns, rows = (np.flatnonzero(np.abs(prices) > TIE) for prices in (solution.col_dual, solution.row_dual))
        zeros, bounds = np.zeros(len(columns)), np.array(solution.row_value)[rows]
        highs.changeColsBounds(len(columns), columns.astype(np.int32), zeros, zeros)
        for row, bound in zip(rows.tolist(), bounds.tolist(), strict=True):
            highs.changeRowBounds(row, bound, bound)
        highs.changeColsCost(len(first), np.arange(len(first), dtype=np.int32), -doubles(preference))
        highs.setOptionValue("simplex_strategy", PRIMAL_SIMPLEX)
        run(highs)
        return self.point() if self.has_optimum() else first

    def basis(self) -> list[int]:
        """Return the variables that HiGHS makes basic, with slacks numbered last, or none if it finds no basis."""
        return basis_of(self.highs)


class ImpatientEstimate(Estimate):
    """An estimate by the simplex method if that ends after about one pivot for each row, and otherwise by the
    interior-point method, which is several times faster on a programme that needs many pivots.
    """

    def __init__(self, programme: Programme) -> None:
        self.highs = highs = new_highs({"ipm_iteration_limit": 200})
        size = len(programme.objective) + len(programme.rows)
        load(highs, programme)
        usual: Options = {"simplex_strategy": DUAL_SIMPLEX, "simplex_iteration_limit": 1000 + 50 * size}
        methods: list[Options] = [{"simplex_iteration_limit": 50 + 3 * size // 5}, {"solver": "ipm"}, *METHODS]
        for method in methods:
            highs.clearSolver()
            for name, setting in (OPTIONS | usual | method).items():
                highs.setOptionValue(name, setting)
            run(highs)
            if self.has_optimum():
                break


class Balancer(Estimate):
    """Estimates one small programme after another, each of which asks for columns that cancel.

    For these, starting HiGHS and writing a `Programme` would cost more than the run itself.
    """

    def __init__(self) -> None:
        self.highs = new_highs({})
        self.size = 0  # the rows and variables of the last programme

    def weigh(self, gains: Sequence[float], columns: Sequence[tuple[bytes, bytes]], is_doubtful: bool) -> None:
        """Find the weights, at most 1 in all, that gain most among those with which the columns add up to 0.

        Each column is packed as the 32-bit names of its rows and the doubles in them. The rows are put in the order in
        which they first occur, and the limit on the total comes last. If a gain `is_doubtful`, a run without
        presolving, which takes half the time, first tries to rule it out. Weights always come from the usual run.
        """
        highs, width = self.highs, len(gains)
        names, values = zip(*columns, strict=True)
        flat, variables = np.frombuffer(b"".join(names), np.int32), np.arange(width, dtype=np.int32)
        first = np.full(flat.max(initial=0) + 1, len(flat))
        np.minimum.at(first, flat, np.arange(len(flat)))
        order = np.argsort(rows := first[flat].astype(np.min_scalar_type(len(flat))), kind="stable")
        starts = np.append(np.flatnonzero(np.diff(rows[order].astype(np.int32), prepend=-1)), len(flat))
        places = np.repeat(variables, np.fromiter(map(len, names), np.int32) // 4)[order]
        entries = np.frombuffer(b"".join(values))[order].clip(-LARGEST_COEFFICIENT, LARGEST_COEFFICIENT)
        lower, upper = np.zeros(len(starts)), np.zeros(len(starts))
        lower[-1], upper[-1], self.size = -np.inf, 1, len(starts) + width
        highs.clearModel()
        highs.setOptionValue("simplex_iteration_limit", 1000 + 50 * self.size)
        highs.addVars(width, np.zeros(width), np.full(width, np.inf))
        highs.changeColsCost(width, variables, -np.array(gains, np.float64))
        places, entries = np.append(places, variables), np.append(entries, np.ones(width))
        highs.addRows(len(starts), lower, upper, len(entries), starts.astype(np.int32), places, entries)
        if is_doubtful:
            highs.setOptionValue("presolve", "off")
            run(highs)
            highs.setOptionValue("presolve", "choose")
            if self.has_optimum() and self.value() <= 0:
                return
            highs.passModel(highs.getLp())  # this forgets the run
        run(highs)


def new_highs(options: Options) -> highspy.Highs:
    """Return a solver with the usual options and these."""
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    for name, setting in (OPTIONS | options).items():
        highs.setOptionValue(name, setting)
    return highs


def basis_of(highs: highspy.Highs) -> list[int]:
    """Return the basic variables after a run, with slacks numbered last, or none if it left no basis."""
    basis = highs.getBasis()
    if not basis.valid:
        return []
    basic = highspy.HighsBasisStatus.kBasic.value
    return [k for k, status in enumerate(chain(basis.col_status, basis.row_status)) if status.value == basic]


def run(highs: highspy.Highs) -> None:
    """Run HiGHS, and leave no scheduler behind that this run started.

    The first run in a thread starts a scheduler for that thread, and a later run that asks for another size fails. So
    one of ours would break the caller's own use of HiGHS.
    """
    highs.setOptionValue("threads", 1)
    if highs.run() == highspy.HighsStatus.kError and highs.getModelStatus() == highspy.HighsModelStatus.kNotset:
        highs.setOptionValue("threads", 0)  # the caller has a larger scheduler, and 0 accepts any size
        highs.run()
    else:
        highspy.Highs.resetGlobalScheduler(True)


def load(highs: highspy.Highs, programme: Programme) -> None:
    """Pass a programme to HiGHS as NumPy arrays. The objective is negated, since HiGHS minimises."""
    width, height = len(programme.objective), len(programme.rows)
    lowest, upper = np.zeros(width), doubles(programme.bounds)
    lowest[list(programme.free)] = -np.inf
    lower = np.full(height, -np.inf)
    lower[list(programme.equations)] = upper[list(programme.equations)]
    starts = np.cumsum([0, *map(len, programme.rows)], dtype=np.int32)
    places = np.fromiter(chain.from_iterable(programme.rows), dtype=np.int32)
    entries = doubles(chain.from_iterable(row.values() for row in programme.rows))
    highs.addVars(width, lowest, np.full(width, np.inf))
    highs.changeColsCost(width, np.arange(width, dtype=np.int32), -doubles(programme.objective))
    highs.addRows(height, lower, upper, len(entries), starts[:-1], places, entries)
