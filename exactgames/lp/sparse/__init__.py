"""General sparse linear programmes, solved exactly."""

from exactgames.lp.sparse.programme import Optimum, Programme, whole_numbers
from exactgames.lp.sparse.solver import solve_by_symmetry, solve_programme

__all__ = ["Optimum", "Programme", "solve_by_symmetry", "solve_programme", "whole_numbers"]
