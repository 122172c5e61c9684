"""What the solutions of all games with parameters share: pieces, each for a range of the parameters."""

import pickle
from functools import cached_property, partial
from io import BytesIO
from typing import Any

import sympy

from exactgames.core.solution import Solution


class Piece:
    """Where `when` holds, the game is worth `value`, and `row` and `column` are optimal."""

    _range: Any  # `Intervals` for one parameter, and `Inequalities` for several
    value: Any
    row: Any
    column: Any

    @cached_property
    def when(self) -> Any:
        """The condition on the parameters, in SymPy."""
        return self._range.condition()

    def __repr__(self) -> str:
        return f"<Piece when {self._range.text()}>"


class SymbolicSolution(Solution):
    """The solution of a game with parameters or square roots, in `pieces`. `value` joins their formulas."""

    pieces: Any

    @property
    def bounds(self) -> tuple[Any, Any] | None:
        """Proved rational bounds on the value; None if the game has parameters."""
        return None

    @property
    def not_unique(self) -> tuple[Any, Any] | None:
        """For each player, the condition under which several strategies are optimal; None if that is not known."""
        return None

    def __getstate__(self) -> bytes:
        FaithfulPickler(content := BytesIO()).dump(vars(self))
        return content.getvalue()

    def __setstate__(self, state: bytes) -> None:
        vars(self).update(pickle.loads(state))


class FaithfulPickler(pickle.Pickler):
    """Keeps formulas as they are written. On loading, SymPy would multiply (t + 1)/2 out and reword conditions."""

    def reducer_override(self, thing: Any) -> Any:
        kind: Any = type(thing)
        return (partial(kind, evaluate=False), thing.args) if kind in (sympy.Mul, sympy.Piecewise) else NotImplemented


def piecewise(branches: list[tuple[Any, Any]]) -> Any:
    return branches[0][0] if branches[0][1] is sympy.true else sympy.Piecewise(*branches, evaluate=False)


def piecewise_text(branches: list[tuple[str, str]]) -> str:
    return branches[0][0] if branches[0][1] == "True" else f"Piecewise({', '.join(f'({a}, {b})' for a, b in branches)})"
