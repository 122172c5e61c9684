"""The theorem on Hi-Lo draw poker in turn, against the general solver, and the prover of inequalities that it uses."""

from fractions import Fraction
from itertools import product

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exactgames as eg
from proofs._boxes import one_is_positive
from proofs._in_turn import D, f, r, t, u

x, y = sympy.symbols("x y")

# The actions by rising hands: I's, and II's after a bet.
PLAY = {
    1: ("pass bet pass bet", "pass bet"),
    2: ("bet", "pass bet"),
    3: ("bet", "bet pass bet"),
    4: ("bet", "bet"),
}


def phase_by_the_theorem(a, ratio):
    if ratio > Fraction(1, 3):
        return 4 if 2 * ratio**2 + 2 * ratio >= 1 else 3
    root = max(sympy.real_roots(f(t).subs(r, ratio))).evalf(30)
    return 1 if D.subs({t: root, r: ratio, u: a / (1 + a)}) < 0 else 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("a", "ratio", "phase"),
    [
        ("1/10", "1/10", 1),
        ("1/10", "0.25", 1),
        ("1/10", "0.26", 2),
        ("1", "0.26", 1),
        ("1", "0.27", 2),
        ("10", "0.275", 1),
        ("10", "0.287", 2),
        ("1", "1/3", 2),
        ("9/5", "0.36", 3),
        ("3", "0.37", 4),
    ],
)
def test_the_solver_finds_the_phase_that_the_theorem_gives(a, ratio, phase):
    a, ratio = Fraction(a), Fraction(ratio)
    assert phase_by_the_theorem(a, ratio) == phase
    solution = eg.solve(eg.catalog.hilo_draw_sequential(a, a / ratio))
    plays = solution.row["at the start"], solution.column["after I bet"]
    assert tuple(" ".join(action for each in play for action in each.mix.support) for play in plays) == PLAY[phase]
    if phase == 1:
        order = sorted(solution.thresholds, key=lambda name: Fraction(solution.decimal(name=name)))
        assert order == ["a1", "b0", "a2", "b1", "a3"]


@pytest.mark.parametrize(
    ("formulas", "holds"),
    [
        ([x**2 - x + Fraction(26, 100)], True),
        ([x - Fraction(1, 3), Fraction(2, 5) - x], True),
        ([(x - 2) / (y - 2)], True),
        ([x * y], False),  # zero along two edges
        ([(3 * x - 1) ** 2 + (3 * y - 1) ** 2], False),  # zero at one point that is no corner of a box
        ([1 / (3 * x - 1) ** 2], False),  # undefined on a line
        ([x - y, y - x], False),
    ],
)
def test_only_strict_inequalities_on_the_whole_box_are_proved(formulas, holds, monkeypatch):
    monkeypatch.setattr("proofs._boxes.MAX_BOXES", 2000)
    assert one_is_positive(formulas, {x: (0, 1), y: (0, 1)}) == holds


@given(st.lists(st.integers(-5, 5), min_size=6, max_size=6), st.integers(0, 9), st.integers(0, 9))
def test_a_polynomial_with_a_zero_in_the_box_is_never_proved_positive(coefficients, i, j):
    polynomial = sum(each * x**m * y**n for each, (m, n) in zip(coefficients, product(range(3), range(2)), strict=True))
    polynomial -= polynomial.subs({x: sympy.Rational(i, 3) - 1, y: sympy.Rational(j, 9)})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("proofs._boxes.MAX_BOXES", 100)
        assert not one_is_positive([polynomial], {x: (-1, 2), y: (0, 1)})
