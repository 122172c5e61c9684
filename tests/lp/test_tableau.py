from dataclasses import dataclass
from fractions import Fraction

import pytest
from flint import fmpz_poly

from exactgames.lp.errors import Infeasible, Unbounded
from exactgames.lp.minimax import pivoting
from exactgames.lp.tableau import Tableau


def test_an_example_that_cycles_under_dantzigs_rule_ends():
    # Beale's example in Chvátal's form. The denominator 2 makes it whole, and the factor 4 keeps divisions exact.
    rows = [[2, -22, -10, 36, 0], [2, -6, -2, 4, 0], [4, 0, 0, 0, 4]]
    tableau = Tableau(rows, [-10, 57, 9, 24, 0], basic=[4, 5, 6], nonbasic=[0, 1, 2, 3], denominator=1)
    tableau.maximise()
    assert Fraction(tableau.objective[-1], tableau.denominator) == 1


def test_programmes_without_an_optimum_say_why():
    with pytest.raises(Unbounded):
        Tableau([[-1, 1]], [-1, 0], [1], [0], 1).maximise()
    with pytest.raises(Infeasible):
        Tableau([[1, -1]], [0, 0], [1], [0], 1).make_feasible()


@dataclass(frozen=True)
class AtInfinity:
    """Polynomials in t, ordered by their values for large t."""

    polynomial: fmpz_poly

    def __add__(self, other):
        return AtInfinity(self.polynomial + other.polynomial)

    def __sub__(self, other):
        return AtInfinity(self.polynomial - other.polynomial)

    def __mul__(self, other):
        return AtInfinity(self.polynomial * other.polynomial)

    def __floordiv__(self, other):
        return AtInfinity(self.polynomial / other.polynomial)  # raises unless exact

    def __neg__(self):
        return AtInfinity(-self.polynomial)

    def __lt__(self, other):
        return (self.polynomial - getattr(other, "polynomial", other)).leading_coefficient() < 0

    def __gt__(self, other):
        return (self.polynomial - getattr(other, "polynomial", other)).leading_coefficient() > 0


def test_pivoting_works_over_another_ordered_ring():
    t = fmpz_poly([0, 1])
    matrix = [[AtInfinity(fmpz_poly(entry)) for entry in row] for row in [[0, 2], [t, 1]]]
    tableau = pivoting.optimal_tableau(matrix, AtInfinity(fmpz_poly(1)))
    assert -tableau.objective[-1].polynomial * (t + 1) == 2 * t * tableau.denominator.polynomial
