"""Forged certificates for games on two intervals. Most stand beside a true one that differs in a single point."""

import json
from fractions import Fraction
from random import Random

import pytest
import sympy

from exactgames import checker
from exactgames.checker.document import Part
from exactgames.checker.square import Reader
from tests.checker.mutants import mutant
from tests.checker.sweep import original
from tests.oracles.integrating import ties_with
from tests.oracles.square_claims import Reading
from tests.oracles.squares import draw_duel, draw_jumping, draw_kinked

t = sympy.Symbol("t")
TINY = f"1/{10**70}"  # less than the error of the checker's approximations
HALF_ROOT = {"polynomial": ["-1", "0", "2"], "interval": ["70710/100000", "70711/100000"]}
THETA = ["0", "1"]
EVEN = {"start": "0", "stop": "1", "density": ["1"]}
NOISY_DUEL = "(x < y)*(2*x - 1) + (x > y)*(1 - 2*y)"


def coefficients(polynomial):
    return list(map(str, sympy.Poly(polynomial, t).all_coeffs()[::-1]))


def atom(place, side=None, probability="1"):
    return {"place": place, "probability": probability} | ({"side": side} if side else {})


def mixture(*parts, cuts=(), **more):
    atoms, densities = ([part for part in parts if key in part] for key in ("place", "start"))
    return {"atoms": atoms, "densities": densities, "cuts": list(cuts)} | more


def certificate(payoff, bounds, first, second, **more):
    intervals = [{"name": name, "low": "0", "high": "1"} for name in "xy"]
    game, is_tight = {"players": ["I", "II"], "intervals": intervals, "payoff": payoff}, bounds[0] == bounds[1]
    claims = {"value": bounds[0] if is_tight else None, "has_value": is_tight or None, "bounds": list(bounds)}
    evidence = {"strategies": [first, second], "threats": [None, None], "exclusions": [None, None], "curves": ["x - y"]}
    return {"format": 1, "kind": "square", "game": game} | claims | evidence | more


def securing(payoff, amount, *parts, cuts=(), **more):
    """The claim that the first player secures an amount, beside an idle one for the second."""
    return certificate(payoff, [amount, str(10**30)], mixture(*parts, cuts=cuts), mixture(atom("0")), **more)


def refuse(forged, says="is not shown to secure", error=checker.Rejected):
    with pytest.raises(error, match=says):
        checker.verify(forged)


@pytest.mark.parametrize(
    ("payoff", "best", "parts", "cuts"),
    [
        ("y != 0", "0", [atom("0")], []),
        ("y != 1", "0", [atom("0")], []),
        ("x != y", "1/2", [atom("1/3", None, "1/2"), atom("1", None, "1/2")], []),
        ("2*y**2 != 1", "0", [atom("0")], []),  # at a reply that no cut can name
        ("1 - (1/3 < y < 1/3 + 1/10**50)", "0", [atom("0")], ["1/3"]),
        ("y if y > 0 else 1", "0", [atom("0")], []),  # a limit that no reply attains
        ("(3*y - 1)**2", "0", [atom("0")], ["1/3"]),
        ("1/(y - 2)", "-1", [atom("0")], []),
        ("x != y", "1", [atom("1/2", "below")], ["1/2"]),  # a spread never ties
        ("1 - (y < x)*(y > 1/2)", "0", [atom("1/2", "above")], ["1/2"]),  # the reply gets between
        ("1 - (x < y)*(y < 1/2)", "0", [atom("1/2", "below")], ["1/2"]),
        ("1 - (y < x)*(y > 0)", "0", [atom("0", "above")], []),
        ("1 - (x < y)*(y < 1)", "0", [atom("1", "below")], []),
        ("1 - (x**3 < y < x**2)", "0", [atom("0", "above")], []),
        ("1 - (0 < (3*y - 1)**2 < x)", "0", [atom("0", "above")], ["1/3"]),
        ("abs(x - y)", "1/4", [EVEN], ["1/2"]),
        ("x != y", "1", [EVEN], []),
        ("(x > y) + 2*(x < y)", "1", [EVEN], []),
        ("(x - y)**2 > 0", "1", [EVEN], []),
        ("(x - y)**2*(3*y - 1)**2 > 0", "0", [EVEN], ["1/3"]),  # a comparison that is a tie for every x
    ],
)
def test_a_strategy_secures_its_worst_case_and_no_more(payoff, best, parts, cuts):
    checker.verify(securing(payoff, best, *parts, cuts=cuts))
    refuse(securing(payoff, str(Fraction(best) + Fraction(TINY)), *parts, cuts=cuts))
    mirrored = f"-({payoff.translate(str.maketrans('xy', 'yx'))})"
    strategies = mixture(atom("0")), mixture(*parts, cuts=cuts)
    checker.verify(certificate(mirrored, ["-99", str(-Fraction(best))], *strategies))
    refuse(certificate(mirrored, ["-99", str(-Fraction(best) - Fraction(TINY))], *strategies))


@pytest.mark.slow
@pytest.mark.parametrize("draw", [draw_kinked, draw_duel, draw_jumping])
def test_no_random_mixture_secures_more_than_floats_find(draw):
    rng, places, accepted = Random(draw.__name__), ["0", "1/4", "1/3", "1/2", "2/3", "3/4", "1"], 0
    for _ in range(12):
        payoff, (start, stop) = draw(rng).payoff, sorted(rng.sample(places, 2), key=Fraction)
        parts = [atom(rng.choice(places[1:-1]), rng.choice([None, "below", "above"]), "1/3") for _ in range(3)]
        if draw is draw_duel:
            parts[0] = {"start": start, "stop": stop, "density": [str(1 / (Fraction(stop) - Fraction(start)) / 3)]}
        stated = securing(payoff, "0", *parts)
        reading = Reading(stated, stated["game"])
        found = Fraction(reading.secured(stated["strategies"][0], 0)).limit_denominator(10**6)
        ties = ties_with(reading.payoff, 0, [float(Fraction(place)) for place in places])
        cuts = list(map(str, sorted({Fraction(tie).limit_denominator(1_000) for tie in ties} - {0, 1})))
        refuse(securing(payoff, str(found + Fraction(1, 10**4)), *parts, cuts=cuts))
        try:
            accepted += bool(checker.verify(securing(payoff, str(found - Fraction(1, 100)), *parts, cuts=cuts)))
        except checker.Rejected:  # the worst order of a reply and several spreads may be one that cannot arise
            assert any("side" in part for part in parts)
    assert accepted > 8


def test_a_spread_is_not_trusted_near_a_tie_that_no_cut_names():
    """At the root, and wherever it is cut, every comparison is false. The loss is only for replies very near it."""
    refuse(securing("1 - (0 < (2*y**2 - 1)**2 < x)", "1", atom("0", "above")))


def test_an_irrational_amount_is_compared_exactly():
    def claim(amount):
        return securing("y**3 - 3*y/2", amount, atom("0"), cuts=[THETA], root=HALF_ROOT)

    checker.verify(claim(["0", "-1"]))
    refuse(claim([TINY, "-1"]))


def test_rounded_coefficients_cannot_hide_a_loss():
    refuse(certificate("-(x - y)**2", ["-9", f"-{TINY}"], mixture(atom("0")), mixture(atom(THETA)), root=HALF_ROOT))


@pytest.mark.parametrize(
    ("parts", "says"),
    [
        ([atom("0", "below")], "out of range"),
        ([atom("1", "above")], "out of range"),
        ([atom("2")], "out of range"),
        ([atom("0", "left")], "side must be"),
        ([atom("0", None, "2"), atom("1", None, "-1")], "negative"),
        ([atom("0", None, "1/2")], "add up to 1"),
        ([], "add up to 1"),
        ([EVEN | {"start": "1", "stop": "0", "density": ["-1"]}], "empty or out of range"),
        ([EVEN | {"stop": "2", "density": ["1/2"]}], "empty or out of range"),
        ([EVEN | {"density": ["-1", "4"]}], "not shown to be positive"),
        ([EVEN | {"density": ["7", "-36", "36"]}], "not shown to be positive"),  # negative only in the middle
        ([EVEN | {"density": []}], "add up to 1"),
    ],
)
def test_a_mixture_must_be_a_distribution_on_the_interval(parts, says):
    refuse(securing("1", "0", *parts), says)


def by_integral(above, below=1, radicand=1, roots=("1", "1"), more=()):
    integrals = [{"weight": coefficients(w), "above": coefficients(a)} for w, a in [(1, above), *more]]
    parts = {"below": coefficients(below), "radicand": coefficients(radicand), "roots": list(roots)}
    return {"start": "0", "stop": "1", "integrals": integrals} | parts


RISING_ROOT = by_integral(1, 1, 1 + 3 * t, ["1", "2"], [(t, (3 * t - 2) / 9)])  # its mean is 4/9


@pytest.mark.parametrize(
    ("density", "says"),
    [
        (by_integral(8 * t**2 - 8 * t + 1, 4 * t - 2), "free of poles"),  # it rises on both sides of its pole
        (by_integral(-1, t), "free of poles"),
        (by_integral(-1, t - 1), "free of poles"),
        (by_integral(t, 0), "free of poles"),
        (by_integral(t, 1, 0, ["0", "0"]), "wrong roots"),
        (by_integral(t, 1, 4), "wrong roots"),
        (by_integral(sympy.Rational(1, 3), 1, 1 + 3 * t, ["-1", "2"]), "wrong roots"),
        (by_integral(2 * t - 1, 2, (2 * t - 1) ** 2), "wrong roots"),
        (by_integral(t, more=[(t, t**2)]), "integral of .* is wrong"),
        (by_integral(t, more=[(2 * t, t**2)]), "does not end in 1"),
        (by_integral(t, more=[(0, 0)]), "does not end in 1"),
        (by_integral(t), "lacks an integral"),
        (by_integral(t) | {"integrals": []}, "first weight"),
        (by_integral(t, more=[(t, t**2 / 2)]) | {"density": ["0", "2"]}, "must not have both"),
    ],
)
def test_a_density_with_a_pole_a_wrong_root_or_a_wrong_integral(density, says):
    refuse(securing("x", "0", density), says)


def test_a_density_with_a_root_is_integrated_only_where_the_root_is_known():
    checker.verify(securing("x", "4/9", RISING_ROOT))
    refuse(securing("x", str(Fraction(4, 9) + Fraction(TINY)), RISING_ROOT))
    refuse(securing("x > y", "0", RISING_ROOT), "does not cancel")


@pytest.mark.parametrize("curves", [["0", "1", "y", "x**2 - y"], ["x - y", "2*y - 2*x"], ["x*y - y**2", "x + y", "x"]])
def test_idle_curves_change_nothing(curves):
    checker.verify(securing("abs(x - y)", "1/4", EVEN, cuts=["1/2"], curves=[*curves, "x - y"]))
    refuse(securing("abs(x - y)", "251/1000", EVEN, cuts=["1/2"], curves=[*curves, "x - y"]))


@pytest.mark.parametrize("curves", [[], ["1"], ["0"], ["x - y + 1/1000"], ["x*y - y**2"]])
def test_a_density_needs_the_true_curves(curves):
    refuse(securing("x < y", "0", EVEN, curves=curves), "not a product of the curves")


@pytest.mark.parametrize("curve", ["abs(x - y)", "x/y", "x/0", "floor(x)", "x**y", "x**(1/2)", "z"])
def test_a_curve_must_be_a_polynomial(curve):
    refuse(securing("1", "0", EVEN, curves=[curve]), "polynomial|formula|exponent")


@pytest.mark.parametrize(
    "payoff",
    ["1/x", "0/y", "x**-1", "1/(x - y)", "1/(2*y**2 - 1)**2", "1/(x != y)", "1/sign(x - 1/3)", "1/x if x > 0 else 0"],
)
def test_a_payoff_must_be_defined_and_bounded_even_where_nobody_plays(payoff):
    refuse(securing(payoff, "-9", atom("1")), "divisor")


@pytest.mark.parametrize("cuts", [["1/2", "1/3"], ["1/2", "1/2"], ["0"], ["2"]])
def test_cuts_must_rise(cuts):
    refuse(securing("1", "0", EVEN, cuts=cuts), "cuts must rise")


@pytest.mark.parametrize(
    ("polynomial", "interval", "says"),
    [
        ([], ["0", "1"], "does not change sign"),
        (["1"], ["0", "1"], "does not change sign"),
        (["-1", "0", "2"], ["1", "0"], "does not change sign"),
        (["-1", "0", "2", "0"], ["0", "1"], "last coefficient"),
        (coefficients((2 * t**2 - 1) * (t - 2) * (t - 3)), ["0", "4"], "too wide"),
        (coefficients((2 * t**2 - 1) ** 3), HALF_ROOT["interval"], "too wide"),
        (coefficients((2 * t - 1) * (t + 9)), ["0", "1"], "rational"),
    ],
)
def test_a_root_must_be_the_only_one(polynomial, interval, says):
    refuse(securing("1", THETA, EVEN, root={"polynomial": polynomial, "interval": interval}), says)


def test_a_zero_that_a_reducible_polynomial_hides_gets_no_sign():
    root = HALF_ROOT | {"polynomial": coefficients((2 * t**2 - 1) * (t**6 + 3))}
    checker.verify(securing("x", "7/10", atom(THETA), root=root))
    refuse(securing("2*x**2 != 1", "1", atom(THETA), root=root), "20,000 bits", checker.Unreadable)


def test_a_threat_is_no_strategy():
    """Points that tend to 1 outbid any one reply but 1, and yet no strategy outbids them all."""
    payoff, near = "(x > y) + (y == 1) - (x == 1)", mixture(atom("1", "below"))
    verified = checker.verify(securing(payoff, "-1", atom("0"), threats=[near | {"bound": "1"}, None]))
    assert "The upper value is at least 1." in verified.claims
    refuse(securing(payoff, "1", atom("1", "below")))
    refuse(securing(payoff, "-1", atom("0"), threats=[near | {"bound": "1001/1000"}, None]))


@pytest.mark.parametrize(
    ("kind", "path", "change", "says"),
    [
        ("a square without a value", ("has_value",), True, "has_value must be false"),
        ("a square without a value", ("has_value",), 0, "has_value must be false"),
        ("a square without a value", ("value",), "1/3", "value must be null"),
        ("a square without a value", ("threats", 0, "bound"), "1/3", "has_value must be null"),
        ("a square without a value", ("threats",), [None, None], "has_value must be null"),
        ("a square without a value", ("exclusions", 0), [], "need a value"),
        ("atoms in a field", ("has_value",), False, "has_value must be true"),
        ("atoms in a field", ("value",), "1/3", "value is not"),
        ("atoms in a field", ("exclusions", 0), [], "does not rule out"),
    ],
)
def test_a_conclusion_must_follow(kind, path, change, says):
    refuse(mutant(original(kind), path, change), says)


def excluding(payoff, value, first, second, *steps):
    return certificate(payoff, [value, value], first, second, exclusions=[list(steps), None])


def test_a_player_with_an_optimal_strategy_cannot_be_excluded():
    middle = mixture(atom("1/2"), cuts=["1/2"])
    steps = middle | {"method": "threat"}, mixture(atom("1/2", "above"), cuts=["1/2"], method="approach")
    refuse(excluding(NOISY_DUEL, "0", middle, middle, steps[0]), "does not rule out")
    refuse(excluding(NOISY_DUEL, "0", middle, middle, *steps))


def test_an_exclusion_needs_every_step_and_its_own_player():
    true = json.loads(original("no optimal strategy on a square"))
    threat, approach = true["exclusions"][0]
    assert "Row has no optimal strategy." in checker.verify(true).claims
    refuse(true | {"exclusions": [[threat], None]}, "does not rule out")
    refuse(true | {"exclusions": [[approach], None]})
    refuse(true | {"exclusions": [None, [threat, approach]]}, "secure|does not rule out")
    refuse(true | {"exclusions": [[threat, threat | {"method": "approach"}], None]}, "single atom with a side")


def test_an_approach_must_be_bounded_near_the_end_of_an_interval():
    """Each x > 0 loses to every small enough y. But an even spread earns y - y(1 - y), and so it is optimal."""
    payoff = "(0 < x < y) - y*(x >= y > 0) - (x == 0)"
    spread, zero = mixture(EVEN), mixture(atom("0"))
    stated = excluding(payoff, "0", spread, zero, mixture(atom("0", "above"), method="approach"))
    stated["curves"].append("x")
    checker.verify(stated | {"exclusions": [None, None]})
    refuse(stated)


def test_an_approach_is_refused_if_its_doubt_is_wider_than_its_distance():
    """The x below the root of y earn nearly nothing, but they are so many that an even spread never loses."""
    payoff = "(y > 0)*(x if x**2 < y else -y/2) - (x == 0)"
    reader, step = Reader(Part(securing(payoff, "0"))), mixture(atom("0", "above"), method="approach")
    with pytest.raises(checker.Rejected, match="not shown to secure"):
        reader.exclude(Part([step]), 0, 0)


def test_a_true_claim_that_lacks_a_cut_is_given_up():
    refuse(securing("(2*y**2 - 1)**2", "0", atom("0")), "near y = ")


@pytest.mark.parametrize(
    ("forged", "says"),
    [
        (securing("(x**50)**2*y", "0", EVEN), "100 for the degree"),
        (securing("((x + y + 1)**20)**200", "0", EVEN), "100 for the degree"),
        (securing("(1/(1 + y))**101", "0", EVEN), "100 for the degree"),
        (securing("1", "0", EVEN, curves=["x**101"]), "100 for the degree"),
        (securing("1**201", "0", EVEN), "200 for an exponent"),
        (securing("1", "0", EVEN | {"density": ["1"] * 1_002}), "1,000 for the degree"),
        (securing("1", "0", *[EVEN] * 5_001), "5,000 parts"),
        (securing("1", "0", EVEN, curves=["x"] * 101), "100 curves"),
        (securing("1", "0", EVEN, root=HALF_ROOT | {"polynomial": ["1"] * 66}), "64 for the degree"),
        (securing("x" + " + x" * 2_000, "0", EVEN), "nested too deeply"),
        (excluding("0", "0", mixture(EVEN), mixture(EVEN), *[{}] * 21), "20 steps"),
    ],
    ids=lambda argument: argument if isinstance(argument, str) else "",
)
def test_just_past_a_limit(forged, says):
    refuse(forged, says, checker.Unreadable)


@pytest.mark.parametrize("limit", ["cells.MOST_EFFORT", "square_guarantees.MOST_CELLS", "number_field.MOST_BITS"])
def test_a_true_certificate_past_a_lowered_limit(limit, monkeypatch):
    true = original("a density with a root")
    monkeypatch.setattr(f"exactgames.checker.{limit}", 0)
    refuse(true, "limit of 0", checker.Unreadable)
