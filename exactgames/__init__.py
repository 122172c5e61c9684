"""Exact solutions of two-person zero-sum games, with proofs.

>>> import exactgames as eg
>>> solution = eg.solve([[1, -2], [-7, 8]])
>>> solution.value, solution.row.odds, solution.column.odds
(Fraction(-1, 3), (5, 1), (5, 4))
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from exactgames import catalog
from exactgames.api import best_response, exploitability, optimal_sets, parse, pure_optima, read, solve, verify, write
from exactgames.continuous.game import ContinuousGame
from exactgames.continuous.solution import ContinuousSolution
from exactgames.errors import CertificateError, GameError, LimitError
from exactgames.matrix.findings import OptimalSets, PureOptima
from exactgames.matrix.game import MatrixGame
from exactgames.matrix.optimal_set import OptimalSet
from exactgames.matrix.responses import BestResponse
from exactgames.matrix.solution import MatrixSolution
from exactgames.matrix.strategy import MixedStrategy
from exactgames.staged.game import StagedGame
from exactgames.staged.nodes import Next, Simultaneous
from exactgames.tree.behaviour import BehaviourStrategy
from exactgames.tree.game import TreeGame
from exactgames.tree.nodes import Chance, Move
from exactgames.tree.perfect import evaluate_perfect_tree
from exactgames.tree.rules import rules
from exactgames.tree.solution import TreeSolution

if TYPE_CHECKING:
    from exactgames.continuous.families import OptimalFamily
    from exactgames.continuous.implicit import ImplicitNumber
    from exactgames.staged.solution import StagedSolution
    from exactgames.symbolic.solution import SymbolicSolution
    from exactgames.teaching.checking.judge import check
    from exactgames.teaching.checking.verdicts import Check, Judgement
    from exactgames.teaching.exercises.exercises import Exercises, generate
    from exactgames.teaching.explaining.explanation import Explanation, explain
    from exactgames.teaching.figures.pictures import Picture, draw
    from exactgames.teaching.grading.auditing import Audit, audit
    from exactgames.teaching.grading.grading import Grades, grade
    from exactgames.teaching.playing.matches import Simulation, simulate

__version__ = "0.1.0"

__all__ = [
    "Audit",
    "BehaviourStrategy",
    "BestResponse",
    "CertificateError",
    "Chance",
    "Check",
    "ContinuousGame",
    "ContinuousSolution",
    "Exercises",
    "Explanation",
    "GameError",
    "Grades",
    "ImplicitNumber",
    "Judgement",
    "LimitError",
    "MatrixGame",
    "MatrixSolution",
    "MixedStrategy",
    "Move",
    "Next",
    "OptimalFamily",
    "OptimalSet",
    "OptimalSets",
    "Picture",
    "PureOptima",
    "Simulation",
    "Simultaneous",
    "StagedGame",
    "StagedSolution",
    "SymbolicSolution",
    "TreeGame",
    "TreeSolution",
    "audit",
    "best_response",
    "catalog",
    "check",
    "draw",
    "evaluate_perfect_tree",
    "explain",
    "exploitability",
    "generate",
    "grade",
    "optimal_sets",
    "parse",
    "pure_optima",
    "read",
    "rules",
    "simulate",
    "solve",
    "verify",
    "write",
]


# These need FLINT or SymPy, which take longer to load than most games take to solve.
_LATE = {
    "OptimalFamily": "continuous.families",
    "ImplicitNumber": "continuous.implicit",
    "StagedSolution": "staged.solution",
    "Audit": "teaching.grading.auditing",
    "audit": "teaching.grading.auditing",
    "Check": "teaching.checking.verdicts",
    "Judgement": "teaching.checking.verdicts",
    "check": "teaching.checking.judge",
    "Grades": "teaching.grading.grading",
    "grade": "teaching.grading.grading",
    "Exercises": "teaching.exercises.exercises",
    "generate": "teaching.exercises.exercises",
    "Explanation": "teaching.explaining.explanation",
    "explain": "teaching.explaining.explanation",
    "Picture": "teaching.figures.pictures",
    "draw": "teaching.figures.pictures",
    "Simulation": "teaching.playing.matches",
    "simulate": "teaching.playing.matches",
    "SymbolicSolution": "symbolic.solution",
}


def __getattr__(name: str) -> Any:
    if name not in _LATE:
        raise AttributeError(f"module 'exactgames' has no attribute {name!r}")
    return getattr(import_module(f"exactgames.{_LATE[name]}"), name)
