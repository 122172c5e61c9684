"""Runs other solvers on a linear programme: `apt-get install glpk-utils qsopt-ex lrslib` and `pip install pygambit`."""

import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import highspy
import numpy as np

from benchmarks.timing import Timing, whole_process, within

ABSENT = Timing(0, remark="not installed")


class Constraint(NamedTuple):
    terms: Mapping[str, int]
    relation: str
    bound: int


class Problem(NamedTuple):
    """Maximise one variable, which is `scale` times the value of the game."""

    objective: str
    constraints: Sequence[Constraint]
    free: Sequence[str]
    scale: int = 1

    def write(self, folder: Path) -> Path:
        """In CPLEX's format."""
        lines = ["Maximize", f" obj: {self.objective}", "Subject To"]
        for k, (terms, relation, bound) in enumerate(self.constraints):
            body = "\n ".join(f"{'-' if a < 0 else '+'} {abs(a)} {name}" for name, a in terms.items() if a)
            lines.append(f" c{k}: {body} {relation} {bound}")
        path = folder / "game.lp"
        path.write_text("\n".join([*lines, "Bounds", *(f" {name} free" for name in self.free), "End\n"]))
        return path


def glpsol(problem: Problem, folder: Path, limit: float, runs: int = 7) -> Timing:
    """GLPK's simplex method with an exact check and repair. It prints the value as a float."""
    if not shutil.which("glpsol"):
        return ABSENT
    if any(abs(a) > 2**53 for constraint in problem.constraints for a in constraint.terms.values()):
        return Timing(0, remark="rounds the input")
    answer = folder / "glpsol.txt"
    seconds, output = whole_process(["glpsol", "--lp", problem.write(folder), "--xcheck", "-w", answer], limit, runs)
    if output is None:
        return Timing(seconds)
    found = re.search(r"^s bas \d+ \d+ f f (\S+)", answer.read_text(), re.MULTILINE)
    return Timing(seconds, float(found[1]) / problem.scale) if found else Timing(seconds, remark="failed")


def qsopt(problem: Problem, folder: Path, limit: float) -> Timing:
    if not shutil.which("esolver"):
        return ABSENT
    answer = folder / "qsopt.sol"
    answer.write_text("")
    seconds, output = whole_process(["esolver", "-O", answer, "-L", problem.write(folder)], limit)
    if output is None:
        return Timing(seconds)
    found = re.search(r"Value = (\S+)", answer.read_text())
    return Timing(seconds, Fraction(found[1]) / problem.scale) if found else Timing(seconds, remark="failed")


def run_lrs(rows: Sequence[Sequence[object]], options: str, folder: Path, limit: float) -> tuple[float, str | None]:
    """lrs on the inequalities row · (1, x) >= 0, of which the first is an equation."""
    path, body = folder / "game.ine", "\n".join(" ".join(map(str, row)) for row in rows)
    size = f"{len(rows)} {len(rows[0])} rational"
    path.write_text(f"game\nH-representation\nlinearity 1 1\nbegin\n{size}\n{body}\nend\n{options}\n")
    return whole_process(["lrs", path], limit)


def highs(matrix: Sequence[Sequence[int]], scale: int, limit: float) -> Timing:
    """HiGHS in floating point, on one thread with its default method, from the same list of integers."""

    def solve() -> float:
        payoffs = np.array(matrix, dtype=float) / scale
        height, width = payoffs.shape
        table = np.block([[payoffs.T, -np.ones((width, 1))], [np.ones((1, height)), np.zeros((1, 1))]])
        rows, columns = np.nonzero(table)
        starts = np.searchsorted(rows, np.arange(width + 1)).astype(np.int32)
        lower, upper = np.append(np.zeros(width), 1), np.append(np.full(width, np.inf), 1)
        solver = highspy.Highs()  # type: ignore[no-untyped-call]
        solver.setOptionValue("output_flag", False)
        solver.setOptionValue("parallel", "off")
        solver.addVars(height + 1, np.append(np.zeros(height), -np.inf), np.full(height + 1, np.inf))
        solver.changeColCost(height, -1)
        solver.addRows(width + 1, lower, upper, len(rows), starts, columns.astype(np.int32), table[rows, columns])
        solver.run()
        return float(-solver.getObjectiveValue())

    return within(limit, solve)


def gambit(build: Callable[[Any], Any], scale: int, limit: float) -> Timing:
    """Gambit's linear programme in rationals. `build` makes the game, given the module."""
    if not find_spec("pygambit"):
        return ABSENT
    import pygambit

    def value() -> Fraction:
        game = build(pygambit)
        found, first = pygambit.nash.lp_solve(game, rational=True), next(iter(game.players))
        is_before_17 = hasattr(found, "equilibria")
        return Fraction(found.equilibria[0].payoff(first) if is_before_17 else found.equilibrium.payoffs[first]) / scale

    return within(limit, value)
