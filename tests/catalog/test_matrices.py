from fractions import Fraction

import pytest

import exactgames as eg
from exactgames import catalog


@pytest.mark.parametrize(
    ("game", "value"),
    [
        (catalog.fingers(), 3),
        (catalog.odds_and_evens(), 0),
        (catalog.ace_eight(), Fraction(-1, 3)),
        (catalog.foxholes(), Fraction(1, 3)),
        (catalog.foxholes(n=2), 1),
        (catalog.foxholes(n=1001), Fraction(1, 501)),
        (catalog.morra(coins=3), 0),
        (catalog.blotto(attackers=12, defenders=10, fields=4), Fraction(2, 3)),
        (catalog.blotto(attackers=1, defenders=0, fields=1), 1),
    ],
    ids=repr,
)
def test_values(game, value):
    assert eg.solve(game).value == value


def test_morra_has_the_published_table():
    assert catalog.morra().payoffs == ((0, 2, -3, 0), (-2, 0, 0, 3), (3, 0, 0, -4), (0, -3, 4, 0))


def test_spots_are_lettered_past_z():
    assert catalog.foxholes(n=29).rows[-3:] == ("Z", "AA", "AB")


@pytest.mark.parametrize("n", [1, 2.5, "many", None, 10**9])
def test_bad_parameters_are_refused(n):
    with pytest.raises(eg.GameError, match=r"Parameter n|limit"):
        catalog.foxholes(n=n)
