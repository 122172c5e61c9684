import json
import pickle
import re
from fractions import Fraction

import pytest
import sympy

import exactgames as eg
from benchmarks.continuous import discretised_value, random_stakes
from exactgames import catalog

OPENING = "players I II\ndeal x to I, y to II from [0, 1]\n"
x = sympy.Symbol("x")


@pytest.fixture(scope="module")
def open_case():
    return eg.solve(catalog.hilo_draw_sequential("1/10", 1))


@pytest.mark.slow
def test_the_open_case_is_exact(open_case):
    assert open_case.decimal() == "-0.091177012705162597051" == open_case.value.decimal()
    assert open_case.decimal(30, name="a3") == "0.700014804478078265814663775446"
    assert sympy.degree(open_case.minimal_polynomial("b1")) == 58
    assert float(pickle.loads(pickle.dumps(open_case)).thresholds["a1"]) == pytest.approx(0.12616412697479062)
    assert open_case.row in eg.optimal_sets(open_case.game).row


def test_a_root_of_high_degree_is_given_by_its_equations(open_case):
    data = json.loads(open_case.json())
    roots = {name: sympy.Rational(each["decimal"]) for name, each in data["thresholds"].items()}
    assert {each["exact"] for each in data["thresholds"].values()} == {None}
    zeros = [equation.removesuffix(" = 0") for equation in data["equations"]] + [f"{data['value']} - {data['decimal']}"]
    assert max(abs(each.subs(roots)) for each in eg.MatrixGame([zeros]).payoffs[0]) < 1e-17


@pytest.mark.parametrize(
    ("path", "change"),
    [
        (["value"], lambda old: old + " + 1/10**30"),
        (["root", "equations", 0], lambda old: old + " + 1/10**20"),
        (["root", "box", 0], lambda _: ["0", "1"]),
        (["root", "inverse", 0], lambda old: ["0"] * len(old)),
        (["grid", 1], lambda old: old + " - 1/10**30"),
        (["strategies", 1, 0, 0], lambda old: old[::-1]),
    ],
)
def test_a_changed_root_certificate_is_rejected(open_case, path, change):
    part = certificate = open_case.certificate
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = change(part[path[-1]])
    with pytest.raises(eg.CertificateError):
        eg.verify(certificate)


def test_a_point_on_a_border_of_phases():
    solution = eg.solve(catalog.hilo_draw_sequential(1, 3))
    assert eg.verify(solution.certificate, solution.game).value == solution.value == Fraction(-1, 48)


def test_a_threshold_of_low_degree_is_a_sympy_number():
    solution = eg.solve(OPENING + "I a: 2 x^2\nI b: 1")
    assert (solution.thresholds["a1"], solution.minimal_polynomial("a1")) == (sympy.sqrt(2) / 2, 2 * x**2 - 1)
    assert solution.value == (2 + sympy.sqrt(2)) / 3


@pytest.mark.parametrize(
    "rules",
    [
        "I check: sign(x - y)\nI bet, II fold: 1\nI bet, II call: (2 + max(x, y)) sign(x - y)",
        "I fold: -1\nI bet, II fold: 1\nI bet, II call: 3 sign(x - y) + x - y",
        "I a secretly, II a: x - y\nI a secretly, II b: x y\nI b secretly, II a: 1/4\nI b secretly, II b: x^2 - y",
    ],
)
def test_a_game_from_outside_the_catalogue(rules):
    solution = eg.solve(OPENING + rules)
    eg.verify(solution.certificate, OPENING + rules)
    assert float(solution.decimal()) == pytest.approx(discretised_value(solution.game, 40), abs=1e-3)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("build", [catalog.hilo_draw, catalog.hilo_draw_sequential])
def test_random_stakes_agree_with_a_discretisation(build, seed):
    solution = eg.solve(build(*random_stakes(seed)))
    eg.verify(solution.certificate, solution.game)
    assert solution.bounds[1] - solution.bounds[0] <= 1e-6
    assert float(solution.bounds[0]) == pytest.approx(discretised_value(solution.game, 40), abs=5e-3)


@pytest.mark.slow
def test_forced_mixing_is_bounded_and_says_so(monkeypatch):
    monkeypatch.setattr("exactgames.kinds.continuous.steps.solver.symmetry_of", lambda _: None)
    solution = eg.solve(catalog.hilo_draw("3/10", 1))
    assert ["--full" in solution.text(full=full) for full in (False, True)] == [True, False]
    assert all(words in solution.markdown() for words in ("is only bounded", "not proved optimal", "T_{1} &="))
    lower, upper = solution.bounds
    assert lower <= 0 <= upper <= lower + Fraction(1, 10**6)
    assert solution.value is eg.verify(solution.certificate, solution.game).value is None
    assert tuple(map(Fraction, re.search(r"only bounded: from (\S+) to (\S+)", str(solution)).groups())) == (
        lower,
        upper,
    )
    assert not any(threshold["proved"] for threshold in json.loads(solution.json())["thresholds"].values())
    with pytest.raises(eg.GameError, match="only bounded"):
        solution.decimal(name="b0")
    a, r, (_, middle, _) = sympy.Rational(3, 10), sympy.Rational(3, 10), solution.row["at the start"]
    square, d = 1 + 2 * a * x - x**2, 1 + a * r
    turn = d * sympy.atan((r - x) / sympy.sqrt(square)) - (2 * r - (1 - 3 * r + 2 * r**3) / (3 * d)) * sympy.sqrt(d)
    published = 1 - (x + r + turn / sympy.sqrt(square)).diff(x)
    assert abs((middle.mix["bet"] - published).subs(x, sympy.Rational(1, 5))) < 1e-17
