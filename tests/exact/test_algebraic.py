from fractions import Fraction

import pytest
import sympy
from flint import fmpz_poly
from hypothesis import given
from hypothesis import strategies as st

from exactgames.exact.algebraic import Algebraic, real_roots
from exactgames.exact.radicals import from_radicals, to_sympy
from exactgames.lp.minimax import pivoting

polynomials = st.lists(st.integers(-4, 4), min_size=2, max_size=4).filter(any).map(fmpz_poly)
numbers = polynomials.map(real_roots).filter(bool).flatmap(st.sampled_from)


@given(numbers, numbers)
def test_arithmetic_is_exact_and_ordered(a, b):
    assert (a + b) - b == a
    assert b == 0 or a * b / b == a
    assert float(a * b) == pytest.approx(float(a) * float(b))
    assert (a < b, a == b, a > b) == (a - b < 0, a - b == 0, b - a < 0)


@given(numbers)
def test_sympy_gets_the_same_number(a):
    assert float(to_sympy(a)) == pytest.approx(float(a))
    assert (a * a).root(2) == max(a, -a)


@given(numbers.filter(lambda a: a != 0), st.integers(-3, 6))
def test_powers(a, exponent):
    assert a**exponent * a == a ** (exponent + 1)
    assert a**0 == 1


def test_close_numbers_are_told_apart():
    root = Algebraic.of(2).root(2)
    assert root < Algebraic.of(2 + Fraction(1, 10**200)).root(2)
    assert root.decimal(30) == "1.41421356237309504880168872421"


@pytest.mark.parametrize(
    ("coefficients", "text"),
    [
        ([-1, -1, 1], "1/2 + sqrt(5)/2"),
        ([-2, 0, 0, 1], "2**(1/3)"),
        ([1, 0, -10, 0, 1], "sqrt(2*sqrt(6) + 5)"),
        ([-1, -1, 0, 0, 0, 1], "CRootOf(x**5 - x - 1, 0)"),
    ],
)
def test_radicals_where_they_are_short(coefficients, text):
    assert str(to_sympy(real_roots(fmpz_poly(coefficients))[-1])) == text


def test_the_tableau_pivots_on_algebraic_numbers():
    zero, one = Algebraic.of(0), Algebraic.of(1)
    tableau = pivoting.optimal_tableau([[Algebraic.of(2).root(2), zero], [zero, one]], one)
    assert -tableau.objective[-1] / tableau.denominator == from_radicals(2 - sympy.sqrt(2))
