"""The minimax problem of a matrix A, as a pair of dual linear programmes:

minimise v subject to A y <= v, sum(y) = 1, y >= 0
maximise v subject to x A >= v, sum(x) = 1, x >= 0
"""

from exactgames.lp.minimax.problem import Matrix, Saddle
from exactgames.lp.minimax.solver import solve_minimax

__all__ = ["Matrix", "Saddle", "solve_minimax"]
