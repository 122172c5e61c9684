"""Two ways to prove a statement for infinitely many numbers at once."""

from collections.abc import Mapping
from fractions import Fraction
from time import monotonic
from typing import Any

import sympy

from exactgames.checker.document import Part
from exactgames.checker.orthants import Claim, replay
from exactgames.checker.terms import Function, number_of, parse_term
from exactgames.proving import find_proof

MOST_SECONDS = 300  # the search need not end on a false claim


class Formulas:
    """Functions of whole numbers in the checker's language, such as {"double(n)": "2*n"}. Each sees those before it."""

    def __init__(self, definitions: Mapping[str, str]) -> None:
        self.functions: dict[str, Function] = {}
        for head, body in definitions.items():
            name, *parameters = head.replace("(", ",").removesuffix(")").replace(" ", "").split(",")
            self.functions[name] = Function(tuple(parameters), parse_term(body, parameters, self.arities))

    @property
    def arities(self) -> dict[str, int]:
        return {name: len(function.parameters) for name, function in self.functions.items()}

    def at(self, formula: str, **values: int) -> Fraction:
        return number_of(parse_term(formula, values, self.arities), values, self.functions)

    def always(self, formula: str, *wholes: str) -> bool:
        """Tell whether the checker accepts a proof that a formula holds for all whole numbers from 0 up."""
        statement = Claim(formula, wholes, self.functions)
        proof: Any = find_proof(statement, monotonic() + MOST_SECONDS)
        if proof is not None:
            replay(statement, Part(proof))
        return proof is not None


def is_never_negative(formula: Any, strictly: bool = False) -> bool:
    """Tell whether the signs of its coefficients show that a quotient of polynomials is at least 0, or `strictly` more.

    Every symbol must be declared nonnegative or positive.
    """
    above, below = map(sympy.expand, sympy.fraction(sympy.cancel(formula)))
    return bool(below.is_positive and (above.is_positive if strictly else above.is_nonnegative))
