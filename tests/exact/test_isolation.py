from random import Random

import pytest
from flint import fmpz_poly

import exactgames as eg
from exactgames.exact import isolation

X = fmpz_poly([0, 1])


@pytest.mark.parametrize("seed", range(40))
def test_bisection_finds_the_roots_that_flint_finds(seed, monkeypatch):
    draws = Random(seed)
    sizes = [10 ** draws.choice([0, 1, 6, 30]) for _ in range(draws.randint(2, 9))]
    whole = fmpz_poly([*(draws.randint(-size, size) for size in sizes), draws.choice([1, -3, 10**20])])
    for factor in (each for each, _ in whole.factor()[1] if each.degree() > 1):
        expected = isolation.isolated(factor)
        with monkeypatch.context() as patch:
            patch.setattr(isolation, "LONG_BITS", 0)
            found = isolation.isolated(factor)
        for (low, high), (least, most) in zip(found, expected, strict=True):
            assert low <= most and least <= high and factor(low) * factor(high) < 0


def test_roots_that_agree_in_hundreds_of_digits_are_told_apart():
    far = 10**400
    around_one = ((X - far) ** 2 - 5) ** 2 - 24  # far ± √2 ± √3
    around_two = (X**2 - 2 * far**2 - 3) ** 2 - 24 * far**2  # ± far √2 ± √3
    for polynomial in around_one, around_two:
        ends = isolation.isolated(polynomial)
        assert len(ends) == 4 and all(polynomial(low) * polynomial(high) < 0 for low, high in ends)


SIX_ROOTS = "sqrt2 + sqrt3 + sqrt5 + sqrt7 + sqrt11 + sqrt13"


@pytest.mark.parametrize("answer", ["sqrt2 - " + "9" * 400, f"{SIX_ROOTS} + 9999999999", "9" * 5000 + ".4"])
def test_an_answer_with_a_long_number_is_marked_wrong(answer):
    assert eg.check("sqrt(2) 0; 0 1", value=answer).value.verdict == "wrong"


def test_a_very_long_number_beside_roots_is_for_review():
    found = eg.check("sqrt(2) 0; 0 1", value=f"sqrt(249)/({'9' * 5000} + sqrt(2))").value
    assert found.verdict == "review" and "2,000" in found.feedback
