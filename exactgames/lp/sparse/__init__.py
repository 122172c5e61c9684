"""General sparse linear programmes, solved exactly."""

from exactgames.lp.sparse.programme import Optimum, Programme, whole_numbers
from exactgames.lp.sparse.solver import likely_optima, solve_programme

__all__ = ["Optimum", "Programme", "likely_optima", "solve_programme", "whole_numbers"]
