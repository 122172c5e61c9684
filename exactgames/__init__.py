"""Exact solutions of two-person zero-sum games, with proofs.

>>> import exactgames as eg
>>> solution = eg.solve([[1, -2], [-7, 8]])
>>> solution.value, solution.row.odds, solution.column.odds
(Fraction(-1, 3), (5, 1), (5, 4))
"""

from exactgames import catalog
from exactgames.api import parse, read, solve, verify
from exactgames.errors import CertificateError, GameError, LimitError
from exactgames.matrix.game import MatrixGame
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
    "catalog",
    "parse",
    "read",
    "solve",
    "verify",
]
