"""Exact solutions of two-person zero-sum games, with proofs.

>>> import exactgames as eg
>>> solution = eg.solve([[1, -2], [-7, 8]])
>>> solution.value, solution.row.odds, solution.column.odds
(Fraction(-1, 3), (5, 1), (5, 4))
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from exactgames import catalog
    from exactgames import checker as checker
    from exactgames import testing as testing
    from exactgames.answers.verdicts import Check, Judgement
    from exactgames.api import (
        equilibria,
        lean_proof,
        optimal_sets,
        parse,
        pure_optima,
        read,
        solve,
        subgame_perfect,
        tabulate,
        verify,
        write,
    )
    from exactgames.core.game import Game
    from exactgames.core.solution import Solution
    from exactgames.errors import CertificateError, GameError, InternalError, LimitError
    from exactgames.finite.findings import OptimalSets, PureOptima
    from exactgames.finite.optimal_set import OptimalSet
    from exactgames.finite.replies import Replies
    from exactgames.finite.responses import BestResponse
    from exactgames.finite.strategy import MixedStrategy
    from exactgames.kinds.bimatrix.equilibria import Equilibria
    from exactgames.kinds.bimatrix.game import BimatrixGame
    from exactgames.kinds.bimatrix.notions.dominance import Dominance
    from exactgames.kinds.bimatrix.notions.pareto import ParetoOptima
    from exactgames.kinds.bimatrix.notions.safety import SafetyLevels
    from exactgames.kinds.bimatrix.profiles import Equilibrium, NashSubset
    from exactgames.kinds.bitree.building import rules
    from exactgames.kinds.bitree.equilibria import TreeEquilibria
    from exactgames.kinds.bitree.game import GeneralSumTree
    from exactgames.kinds.bitree.perfection import SubgamePerfect
    from exactgames.kinds.continuous.game import ContinuousGame
    from exactgames.kinds.continuous.implicit_number import ImplicitNumber
    from exactgames.kinds.continuous.optima.family import OptimalFamily
    from exactgames.kinds.continuous.solution import ContinuousSolution
    from exactgames.kinds.infinite.game import InfiniteGame
    from exactgames.kinds.infinite.solution import InfiniteSolution
    from exactgames.kinds.matrix.game import MatrixGame
    from exactgames.kinds.matrix.solution import MatrixSolution
    from exactgames.kinds.recursion.game import RecursionGame
    from exactgames.kinds.recursion.solution import RecursionSolution
    from exactgames.kinds.sized.game import SizedGame
    from exactgames.kinds.sized.solution import SizedSolution
    from exactgames.kinds.square.game import SquareGame
    from exactgames.kinds.square.solution import SquareSolution
    from exactgames.kinds.square.strategies import IntervalStrategy
    from exactgames.kinds.staged.game import StagedGame
    from exactgames.kinds.staged.nodes import Next, Simultaneous
    from exactgames.kinds.staged.solution import StagedSolution
    from exactgames.kinds.table import SizeTable
    from exactgames.kinds.tree.behaviour import BehaviourStrategy
    from exactgames.kinds.tree.game import TreeGame
    from exactgames.kinds.tree.nodes import Chance, Move
    from exactgames.kinds.tree.perfect import evaluate_perfect_tree
    from exactgames.kinds.tree.solution import TreeSolution
    from exactgames.publishing.publisher import Publication, publish
    from exactgames.symbolic.cover import Piece, SymbolicSolution
    from exactgames.teaching.checking import check
    from exactgames.teaching.converting import convert, convert_solution
    from exactgames.teaching.drawing import Picture, draw
    from exactgames.teaching.exercises.exercises import Exercises, generate
    from exactgames.teaching.explaining import Explanation, explain
    from exactgames.teaching.grading.auditing import Audit, audit
    from exactgames.teaching.grading.grades import Grades
    from exactgames.teaching.grading.grading import grade
    from exactgames.teaching.notions import iterated_dominance, pareto_optima, safety_levels
    from exactgames.teaching.playing import Simulation, simulate
    from exactgames.teaching.responding import best_response, exploitability, respond

__version__ = "0.2.0"

__all__ = [
    "Audit",
    "BehaviourStrategy",
    "BestResponse",
    "BimatrixGame",
    "CertificateError",
    "Chance",
    "Check",
    "ContinuousGame",
    "ContinuousSolution",
    "Dominance",
    "Equilibria",
    "Equilibrium",
    "Exercises",
    "Explanation",
    "Game",
    "GameError",
    "GeneralSumTree",
    "Grades",
    "ImplicitNumber",
    "InfiniteGame",
    "InfiniteSolution",
    "InternalError",
    "IntervalStrategy",
    "Judgement",
    "LimitError",
    "MatrixGame",
    "MatrixSolution",
    "MixedStrategy",
    "Move",
    "NashSubset",
    "Next",
    "OptimalFamily",
    "OptimalSet",
    "OptimalSets",
    "ParetoOptima",
    "Picture",
    "Piece",
    "Publication",
    "PureOptima",
    "RecursionGame",
    "RecursionSolution",
    "Replies",
    "SafetyLevels",
    "Simulation",
    "Simultaneous",
    "SizeTable",
    "SizedGame",
    "SizedSolution",
    "Solution",
    "SquareGame",
    "SquareSolution",
    "StagedGame",
    "StagedSolution",
    "SubgamePerfect",
    "SymbolicSolution",
    "TreeEquilibria",
    "TreeGame",
    "TreeSolution",
    "audit",
    "best_response",
    "catalog",
    "check",
    "convert",
    "convert_solution",
    "draw",
    "equilibria",
    "evaluate_perfect_tree",
    "explain",
    "exploitability",
    "generate",
    "grade",
    "iterated_dominance",
    "lean_proof",
    "optimal_sets",
    "pareto_optima",
    "parse",
    "publish",
    "pure_optima",
    "read",
    "respond",
    "rules",
    "safety_levels",
    "simulate",
    "solve",
    "subgame_perfect",
    "tabulate",
    "verify",
    "write",
]

# A name is loaded when it is first used: FLINT and SymPy take longer to load than most games take to solve.
_HOMES = {
    "api": [
        "equilibria",
        "lean_proof",
        "optimal_sets",
        "parse",
        "pure_optima",
        "read",
        "solve",
        "subgame_perfect",
        "tabulate",
        "verify",
        "write",
    ],
    "kinds.continuous.optima.family": ["OptimalFamily"],
    "kinds.continuous.game": ["ContinuousGame"],
    "kinds.continuous.implicit_number": ["ImplicitNumber"],
    "kinds.continuous.solution": ["ContinuousSolution"],
    "core.game": ["Game"],
    "core.solution": ["Solution"],
    "errors": ["CertificateError", "GameError", "InternalError", "LimitError"],
    "finite.findings": ["OptimalSets", "PureOptima"],
    "kinds.infinite.game": ["InfiniteGame"],
    "kinds.recursion.game": ["RecursionGame"],
    "kinds.recursion.solution": ["RecursionSolution"],
    "kinds.infinite.solution": ["InfiniteSolution"],
    "kinds.sized.game": ["SizedGame"],
    "kinds.sized.solution": ["SizedSolution"],
    "kinds.matrix.game": ["MatrixGame"],
    "finite.optimal_set": ["OptimalSet"],
    "finite.replies": ["Replies"],
    "finite.responses": ["BestResponse"],
    "kinds.matrix.solution": ["MatrixSolution"],
    "finite.strategy": ["MixedStrategy"],
    "kinds.square.game": ["SquareGame"],
    "kinds.square.solution": ["SquareSolution"],
    "kinds.square.strategies": ["IntervalStrategy"],
    "kinds.bimatrix.equilibria": ["Equilibria"],
    "kinds.bimatrix.game": ["BimatrixGame"],
    "kinds.bimatrix.notions.dominance": ["Dominance"],
    "kinds.bimatrix.notions.pareto": ["ParetoOptima"],
    "kinds.bimatrix.notions.safety": ["SafetyLevels"],
    "teaching.notions": ["iterated_dominance", "pareto_optima", "safety_levels"],
    "kinds.bimatrix.profiles": ["Equilibrium", "NashSubset"],
    "kinds.staged.game": ["StagedGame"],
    "kinds.staged.nodes": ["Next", "Simultaneous"],
    "kinds.staged.solution": ["StagedSolution"],
    "symbolic.cover": ["Piece", "SymbolicSolution"],
    "teaching.checking": ["check"],
    "teaching.converting": ["convert", "convert_solution"],
    "answers.verdicts": ["Check", "Judgement"],
    "publishing.publisher": ["Publication", "publish"],
    "teaching.exercises.exercises": ["Exercises", "generate"],
    "teaching.explaining": ["Explanation", "explain"],
    "teaching.drawing": ["Picture", "draw"],
    "teaching.grading.auditing": ["Audit", "audit"],
    "teaching.grading.grades": ["Grades"],
    "teaching.grading.grading": ["grade"],
    "teaching.playing": ["Simulation", "simulate"],
    "teaching.responding": ["best_response", "exploitability", "respond"],
    "kinds.tree.behaviour": ["BehaviourStrategy"],
    "kinds.table": ["SizeTable"],
    "kinds.tree.game": ["TreeGame"],
    "kinds.tree.nodes": ["Chance", "Move"],
    "kinds.tree.perfect": ["evaluate_perfect_tree"],
    "kinds.bitree.building": ["rules"],
    "kinds.bitree.equilibria": ["TreeEquilibria"],
    "kinds.bitree.perfection": ["SubgamePerfect"],
    "kinds.bitree.game": ["GeneralSumTree"],
    "kinds.tree.solution": ["TreeSolution"],
}


def _load(name: str) -> object:
    if name in ("catalog", "checker", "testing"):
        return import_module(f"exactgames.{name}")
    for home, names in _HOMES.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(f"exactgames.{home}"), name))
    raise AttributeError(f"module 'exactgames' has no attribute {name!r}")


if not TYPE_CHECKING:  # or a type checker would accept any misspelt name
    __getattr__ = _load


def __dir__() -> list[str]:
    return [*__all__, "__version__", "checker"]
