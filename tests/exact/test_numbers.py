import sys
from decimal import Context, Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from exactgames import GameError
from exactgames.exact.digits import decimal_bounds, decimal_text, rational_text
from exactgames.exact.reading import parse_rational, to_rational


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("+3", 3),
        ("½", Fraction(1, 2)),
        ("−1¾", Fraction(-7, 4)),
        ("−7", -7),
        ("–1/2", Fraction(-1, 2)),
        ("1/-2", Fraction(-1, 2)),
        (".8", Fraction(4, 5)),
        ("5.", 5),
        ("1e400", 10**400),
        ("2.5E-3", Fraction(1, 400)),
        ("12.5%", Fraction(1, 8)),
        (0.1, Fraction(1, 10)),
        (-2 / 7, Fraction(-2, 7)),
        (0.3333, Fraction(3333, 10000)),
        (0.1 + 0.2, Fraction("0.30000000000000004")),
        (1e-300, Fraction(1, 10**300)),
        (1e23, 10**23),
        (np.float32(0.1), Fraction(1, 10)),
        (np.float32(1 / 3), Fraction(1, 3)),
        (np.float64(1 / 3), Fraction(1, 3)),
        (np.int8(-3), -3),
        (np.True_, 1),
        (Decimal("0.125"), Fraction(1, 8)),
        (sympy.Rational(2, 6), Fraction(1, 3)),
        (sympy.Float(0.25), Fraction(1, 4)),
        (sympy.Float("0.1234567890123456789012345"), Fraction("0.1234567890123456789012345")),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_number_is_read_as_it_was_meant(written, meant):
    assert to_rational(written) == meant


@pytest.mark.parametrize(
    "written", ["", "1/0", "1/0.0", "nan", "1_000", "--1", "1e999999999", float("inf"), Decimal("NaN"), None, 1j, [1]]
)
def test_what_is_no_number_is_refused(written):
    with pytest.raises(GameError):
        to_rational(written)


@given(st.fractions(), st.integers(1, 25))
def test_decimals_are_correctly_rounded(number, digits):
    wanted = Context(prec=digits).divide(Decimal(number.numerator), Decimal(number.denominator))
    assert Decimal(decimal_text(number, digits)) == wanted


@given(st.fractions().filter(bool))
def test_decimal_bounds_enclose_the_number(number):
    lower, upper = decimal_bounds(number, 5)
    assert lower <= number <= upper <= lower + abs(number) / 10**4


def test_long_numbers_need_no_change_to_the_digit_limit():
    limit, number = sys.get_int_max_str_digits(), Fraction(-(7**9000), 10**8000 + 1)
    assert parse_rational(rational_text(number)) == number
    assert sys.get_int_max_str_digits() == limit


def test_numpys_print_options_do_not_change_a_number():
    with np.printoptions(legacy="1.13"):
        assert to_rational(np.float64(0.1234567890123456)) == Fraction("0.1234567890123456")
        assert to_rational(np.float32(0.12345678)) == Fraction("0.12345678")
