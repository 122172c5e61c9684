import pytest

import exactgames as eg
from exactgames import catalog
from exactgames.exact.multivariate import context_of, without_squares

x, y = context_of("xy").gens()


@pytest.mark.parametrize(("whole", "rest"), [(-2 * (x - y) ** 3 * x**2, 2 * (y - x)), (x * y, x * y), (x - x, 0)])
def test_squares_are_divided_out(whole, rest):
    assert without_squares(whole) == rest


def test_a_probability_may_touch_0_where_halving_never_looks():
    family = eg.optimal_sets(catalog.hilo_stud_sequential(1, 1)).column
    assert {"after I Hi": {"Hi": "(3y - 1)^2/4", "Lo": "1 - (3y - 1)^2/4"}, "after I Lo": "Hi"} in family
