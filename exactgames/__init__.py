"""Exact solutions of two-person zero-sum games, with proofs.

>>> import exactgames as eg
>>> solution = eg.solve([[1, -2], [-7, 8]])
>>> solution.value, solution.row.odds, solution.column.odds
(Fraction(-1, 3), (5, 1), (5, 4))
"""

from exactgames import catalog
from exactgames.api import optimal_sets, parse, read, solve, verify
from exactgames.errors import CertificateError, GameError, LimitError
from exactgames.matrix.all_optima import OptimalSets
from exactgames.matrix.game import MatrixGame
from exactgames.matrix.optimal_set import OptimalSet
from exactgames.matrix.solution import MatrixSolution
from exactgames.matrix.strategy import MixedStrategy

__version__ = "0.1.0"

__all__ = [
    "CertificateError",
    "GameError",
    "LimitError",
    "MatrixGame",
    "MatrixSolution",
    "MixedStrategy",
    "OptimalSet",
    "OptimalSets",
    "catalog",
    "optimal_sets",
    "parse",
    "read",
    "solve",
    "verify",
]
