"""The proof for the mixed case of Hi-Lo draw poker refuses false formulas, and its theorem agrees with quadrature."""

import mpmath
import pytest
import sympy

import exactgames as eg
from proofs import hilo_draw_mixing as proof
from proofs._tools import FalseClaim


def theorem(stake, size):
    """Return r, a, the probability of passing below a, and the probability of passing as a function of the hand."""
    r = stake / size
    values = {proof.B: size, proof.r: r}
    mass, chance = (sympy.lambdify(proof.x, each.subs(values), "math") for each in (proof.F, proof.F.diff(proof.x)))
    below = int(mass(0) > 0)
    a = float(mpmath.findroot(lambda x: mass(x) - below * x, (0, r), solver="bisect", tol=1e-13, verify=False))
    return r, a, below, lambda x: below if x < a else chance(x) if x < r else 0


def gain_of_a_bet(stake, size, x, passing, cuts):
    """Integrate the payoffs as the paper prints them under its table (3.1)."""

    def against(y):
        sign = 1 if x > y else -1
        if_passed = stake * (1 - y + y * sign) + sign
        if_bet = size * max(x, y) ** 2 * sign + stake * (1 - x - x * sign)
        return passing(y) * if_passed + (1 - passing(y)) * if_bet

    return mpmath.fp.quad(against, sorted([0, x, 1, *cuts]))


@pytest.mark.parametrize(
    ("stake", "size", "passes_below"),
    [(0.3, 1, 1), (0.35, 1, 0), (0.17, 1, 1), (0.0005, 0.01, 1), (0.0036, 0.01, 0), (32.5, 100, 1), (36, 100, 0)],
)
def test_no_hand_has_a_better_reply(stake, size, passes_below):
    r, a, below, passing = theorem(stake, size)
    assert below == passes_below
    for share in 0.1, 0.5, 0.9:
        hands = share * a, a + share * (r - a), r + share * (1 - r)
        low, middle, high = (gain_of_a_bet(stake, size, x, passing, (a, r)) for x in hands)
        assert 0 < passing(hands[1]) < 1
        assert middle == pytest.approx(0, abs=1e-11)
        assert (-low if below else low) > 1e-9
        assert high > 1e-9


@pytest.mark.slow
@pytest.mark.parametrize("stake", ["3/10", "7/20"])
def test_the_solver_starts_to_mix_where_the_theorem_does(stake):
    solution = eg.solve(eg.catalog.hilo_draw(stake, 1))
    _, a, _, _ = theorem(float(sympy.Rational(stake)), 1)
    assert float(solution.thresholds["b0"]) == pytest.approx(a, abs=1e-10)


@pytest.mark.parametrize("error", [1 / sympy.sqrt(proof.Q), proof.x - proof.r], ids=["end", "equation"])
def test_a_wrong_closed_form_is_refused(monkeypatch, error):
    monkeypatch.setattr(proof, "F", proof.F + error / 1000)
    with pytest.raises(FalseClaim):
        proof.prove_closed_form()


def test_other_rules_are_refused():
    with pytest.raises(FalseClaim, match="G' = 2E"):
        proof.prove_criterion(proof.HiLo(eg.catalog.hilo_stud()))


def test_a_formula_that_touches_zero_is_not_positive():
    assert proof.positive(proof.r - proof.x, proof.BETWEEN_0_AND_R)
    assert not proof.positive(proof.r - proof.x, proof.UP_TO_R)
    assert not proof.positive((proof.r - 2 * proof.x) ** 2, proof.BETWEEN_0_AND_R)
