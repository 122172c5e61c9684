"""Exact polytopes in the non-negative orthant: their dimension, facets, vertices and centre."""

from exactgames.polytope.flat import Form, Point, coordinate
from exactgames.polytope.polytope import Polytope

__all__ = ["Form", "Point", "Polytope", "coordinate"]
