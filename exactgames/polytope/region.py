"""Linear programmes over {z >= 0 : every form >= 0}, each starting from where the last one ended."""

from collections.abc import Sequence
from copy import copy
from fractions import Fraction

from exactgames.lp.tableau import Tableau
from exactgames.polytope.flat import Form


class Region:
    """A bounded region. Variable k of its tableau is the value of `forms[k]`, and the first forms are coordinates.

    Raises `Infeasible` if it is empty.
    """

    def __init__(self, dimension: int, forms: Sequence[Form]) -> None:
        self.dimension, self.forms = dimension, forms
        rows = [[-entry for entry in form[:-1]] + [form[-1]] for form in self.forms[dimension:]]
        basic, nonbasic = list(range(dimension, len(self.forms))), list(range(dimension))
        self.tableau = Tableau(rows, [0] * (dimension + 1), basic, nonbasic, 1)
        self.tableau.make_feasible()

    def copy(self) -> "Region":
        """A region that pivots on its own, so that no answer depends on what was asked before it."""
        twin = copy(self)
        twin.tableau = self.tableau.copy()
        return twin

    def position(self, tableau: Tableau[int]) -> list[int]:
        """The numerators of the coordinates at which a tableau stands, and then their denominator."""
        values = tableau.values()
        return [values.get(k, 0) for k in range(self.dimension)] + [tableau.denominator]

    def greatest(self, variable: int) -> Fraction:
        self.tableau.aim_at({variable: 1})
        self.tableau.maximise()
        return Fraction(self.tableau.objective[-1], self.tableau.denominator)

    def reason(self, variable: int, redundant: set[int]) -> dict[int, Fraction]:
        """Multiples of irredundant variables, whose sum this redundant variable exceeds by a constant."""
        tableau = self.tableau
        # Free of their own bounds, the redundant variables stay basic once they are, and so out of the reason.
        tableau.free = redundant
        for s in [s for s, k in enumerate(tableau.nonbasic) if k in redundant]:
            r = tableau.blocking_row(s)
            assert r is not None, "the region is bounded"
            tableau.pivot(r, s)
        tableau.aim_at({variable: -1})
        tableau.maximise()
        tableau.free = ()
        costs = zip(tableau.nonbasic, tableau.objective, strict=False)
        return {k: Fraction(cost, tableau.denominator) for k, cost in costs if cost}
