"""What is certified beside the value: uniqueness, saddle points, centres, cut lists and the lack of a pure optimum."""

import json
from fractions import Fraction
from itertools import product
from random import Random

import pytest
import sympy

import exactgames as eg
from exactgames import catalog
from exactgames.finite import optimal_set
from exactgames.kinds.matrix import solution as matrix_solution
from exactgames.kinds.tree import pure
from exactgames.symbolic import solver, uniqueness
from tests.checker.mutants import DELETED, mutant
from tests.oracles.corners import are_unique, saddle_points
from tests.trees import random_tree

T = sympy.Symbol("t")


def simultaneous(rows):
    replies = [eg.Move("B", {f"c{j}": a for j, a in enumerate(row)}, "unseen") for row in rows]
    return eg.TreeGame(eg.Move("A", {f"r{i}": reply for i, reply in enumerate(replies)}), ["A", "B"])


def tied(random, entry=lambda random: random.randint(0, 2), side=4):
    width = random.randint(1, side)
    return [[entry(random) for _ in range(width)] for _ in range(random.randint(2, side))]


def assert_rejected(result, path, change, says):
    with pytest.raises(eg.CertificateError, match=says):
        eg.verify(mutant(json.dumps(result.certificate), path, change))


@pytest.mark.parametrize("make", [eg.MatrixGame, simultaneous])
def test_the_remarks_on_a_matrix_are_the_true_ones_and_no_others_pass(make):
    for seed in range(60):
        rows = tied(Random(seed))
        solution = eg.solve(make(rows))
        certificate = solution.certificate
        assert certificate["unique"] == are_unique(rows)
        assert list(product(*certificate["pure_bounds"]["saddles"])) == saddle_points(rows)
        assert "No certificate" not in str(solution) and solution.verified
        for side in 0, 1:
            assert_rejected(solution, ("unique", side), not certificate["unique"][side], "unique is wrong")
        if certificate.pop("families", None):
            with pytest.raises(eg.CertificateError, match="do not prove each other unique"):
                eg.verify(certificate | {"unique": [True, True]})


def test_verify_states_the_remarks():
    assert eg.verify(eg.solve("1 -2; -7 8").certificate).claims[3:] == (
        "Neither player has any other optimal strategy.",
        "Without mixing, the maximin is -2 and the minimax is 1. There is no saddle point.",
    )
    claims = eg.verify(eg.solve("1 1; 0 2").certificate).claims
    assert claims[3:5] == ("Row has only one optimal strategy.", "Column has more than one optimal strategy.")
    assert "  2 P[C1] >= 1" in claims and claims[-1].endswith("cross: rows R1; columns C1.")
    last = eg.verify(eg.solve("1 t", assume="t < 5").certificate).claims[-2:]
    assert last[0] == "Row has only one optimal strategy throughout."
    assert last[1] == "Column has more than one optimal strategy exactly if t >= 1 and t <= 1."


def test_a_large_matrix_claims_only_what_its_report_shows():
    certificate = eg.solve([[int(i == j) for j in range(13)] for i in range(13)]).certificate
    assert "unique" not in certificate and certificate["pure_bounds"]["minimax"] == "1"


@pytest.mark.parametrize(
    ("path", "change", "says"),
    [
        (("pure_bounds", "maximin"), "0", "maximin is wrong"),
        (("pure_bounds", "minimax"), "2", "minimax is wrong"),
        (("pure_bounds", "saddles", 0), [], r"saddles\[0\] is wrong"),
        (("pure_bounds", "saddles", 1), [0, 1], r"saddles\[1\] is wrong"),
        (("unique",), DELETED, 'lacks "unique"'),
        (("families", "strategies", 1), ["0", "1"], "pays 2"),
        (("families", "strategies", 1), ["1", "0"], "strictly"),
        (("families", "optimal_sets", 1, "dimension"), 0, "dimension must be 1"),
        (("families", "optimal_sets", 1, "vertices", 0), DELETED, "leaves out 1"),
    ],
)
def test_a_forged_remark_is_rejected(path, change, says):
    assert_rejected(eg.solve("1 1; 0 2"), path, change, says)


def test_a_tree_that_is_no_matrix_cannot_make_the_remarks():
    with pytest.raises(eg.CertificateError, match="two simultaneous choices"):
        eg.verify(eg.solve(catalog.endgame()).certificate | {"unique": [True, True]})


@pytest.mark.parametrize(
    ("path", "change", "says"),
    [
        (("central",), ["1", "0", "0"], "not inside"),
        (("central",), ["1/2", "1/2", "1/2"], "not inside"),
        (("some_vertices", 0), ["1/2", "1/2", "0"], "not a vertex"),
        (("some_vertices", 0), ["2", "0", "0"], "not a vertex"),
        (("some_vertices",), [["1", "0", "0"]] * 2, "twice"),
    ],
)
def test_a_forged_centre_or_cut_list_is_rejected(path, change, says):
    assert_rejected(eg.optimal_sets("0 0 0", max_vertices=1), ("optimal_sets", 1, *path), change, says)


def test_a_pure_optimum_is_refuted_exactly_if_no_plan_secures_the_value():
    games = [random_tree(Random(seed)) for seed in range(150)]
    games += [catalog.bin_packing([Random(7 * k + n).randint(1, 5) for n in range(4)], bins=3) for k in range(12)]
    searches = []
    for game in games:
        optima, matrix = eg.pure_optima(game), game.strategic_form()
        claims = eg.verify(optima.certificate).claims
        for name, secured in zip(game.players, (matrix.maximin, matrix.minimax), strict=True):
            assert (f"{name} has no pure optimal strategy." in claims) == (secured != optima.value)
        searches += filter(None, optima.certificate.get("no_pure", []))
    assert len(searches) > 20 and any(len(group) > 1 for each in searches for group in each["replies"])


def test_no_search_refutes_a_packing_that_exists():
    fits, overflows = (eg.pure_optima(catalog.bin_packing(items, bins=2)) for items in ([1, 1, 2], [1, 1, 4]))
    search = overflows.certificate["no_pure"][0]
    replies = [reply for group in search["replies"] for reply in group]
    for groups in search["replies"], [replies], [[reply] for reply in replies]:
        for branches in (each for length in range(5) for each in product(range(3), repeat=length)):
            with pytest.raises(eg.CertificateError, match="no_pure"):
                eg.verify(fits.certificate | {"no_pure": [{"replies": groups, "branches": branches}, None]})


def test_a_forged_search_is_rejected():
    optima = eg.pure_optima(catalog.kuhn_poker())
    replies, branches = optima.certificate["no_pure"][0].values()
    for key, change, says in [
        ("branches", branches[:-1], "ends before"),
        ("branches", [*branches, 0], "goes on after"),
        ("branches", [1, *branches], "not a set that is reached"),
        ("replies", replies[:1], "no_pure"),
        ("replies", [[reply for group in replies for reply in group]], "not twins"),
        ("replies", [], "empty list"),
    ]:
        assert_rejected(optima, ("no_pure", 0, key), change, says)


def stated_unique(certificate, point):
    ranges = certificate["uniqueness"]["not_unique"]
    return [not any(all(sympy.sympify(b).subs(T, point) for b in when) for when in own) for own in ranges]


def test_uniqueness_with_a_parameter_agrees_with_the_games_at_single_values():
    for seed in range(20):
        rows = tied(Random(seed), lambda random: random.choice([0, 1, 1, 2, T, 1 - T]), side=3)
        rows[0][0] = T
        certificate = eg.solve(rows).certificate
        for point in (sympy.Rational(k, 2) for k in range(-3, 6)):
            at_point = [[sympy.sympify(a).subs(T, point) for a in row] for row in rows]
            assert stated_unique(certificate, point) == are_unique(at_point)


def test_uniqueness_in_a_tree_with_a_parameter_agrees_with_the_optimal_sets():
    for seed in range(25):
        random = Random(seed)
        game = random_tree(random, depth=3, payoff=lambda random=random: random.choice([-1, 0, 1, 2, T, -T]))
        certificate = eg.solve(game).certificate
        for point in (-1, 0, Fraction(1, 2), 3) if game.symbols else ():
            sets = eg.optimal_sets(game.subs({"t": point}), verify=False)
            assert stated_unique(certificate, point) == [sets.row.is_unique, sets.column.is_unique]


@pytest.mark.parametrize(
    ("path", "change", "says"),
    [
        (("not_unique", 1), [], "contradicts"),
        (("not_unique", 0), [["t > 7"]], "contradicts"),
        (("cases", 1), DELETED, "leave out"),
        (("cases", 0, "when"), ["t <= 1"], "players is wrong"),
        (("cases", 0, "answers", 0, "strategies", 1), ["1", "0"], "does not have optimal"),
        (("cases", 0, "players", 1), {"varies": 1}, "players is wrong"),
        (("cases", 0, "players", 1, "avoided"), [], "as many equations"),
        (("cases", 0, "players", 1, "avoided"), [2], "players is wrong"),
        (("cases", 0, "players", 1, "used"), [0], "the start"),
        (("cases", 1, "answers", 1), DELETED, "players is wrong"),
        (("cases", 1, "players", 1), {"avoided": [1], "used": [1]}, "players is wrong"),
    ],
)
def test_forged_uniqueness_with_a_parameter_is_rejected(path, change, says):
    assert_rejected(eg.solve("1 t"), ("uniqueness", *path), change, says)


def test_a_singular_system_proves_no_uniqueness():
    certificate = eg.solve("t t; t t").certificate
    answer = {"value": "t", "strategies": [["1/2", "1/2"]] * 2}
    case = {"when": [], "answers": [answer], "players": [{"avoided": [], "used": [1, 2]}] * 2}
    with pytest.raises(eg.CertificateError, match="players is wrong"):
        eg.verify(certificate | {"uniqueness": {"not_unique": [[], []], "cases": [case]}})


def test_the_gate_stops_a_false_remark(monkeypatch):
    monkeypatch.setattr(matrix_solution, "pin_each_other", lambda *_: True)
    monkeypatch.setattr(
        solver, "uniqueness_evidence", lambda model, _, work: uniqueness.uniqueness_evidence(model, ([], []), work)
    )
    for game in "1 1; 0 2", "1 t":
        with pytest.raises(eg.InternalError, match="rejected"):
            str(eg.solve(game))


@pytest.mark.parametrize(
    ("module", "limit", "make", "part"),
    [
        (pure, "CERTIFIED_AMOUNTS", lambda: eg.pure_optima(catalog.kuhn_poker()), "the absence of a pure optimum"),
        (uniqueness, "CERTIFIED_WORK", lambda: eg.solve("2 0; 1 t"), "uniqueness"),
        (uniqueness, "CERTIFIED_UNKNOWNS", lambda: eg.solve("2 0; 1 t"), "uniqueness"),
        (optimal_set, "CERTIFIED_CENTRE", lambda: eg.optimal_sets("0 0"), "the central strategies"),
        (
            optimal_set,
            "CERTIFIED_CUT",
            lambda: eg.optimal_sets("0 0", max_vertices=1),
            "a list of vertices that is cut",
        ),
    ],
)
def test_a_claim_that_is_too_costly_to_certify_is_labelled(monkeypatch, module, limit, make, part):
    assert json.loads(make().json())["uncertified"] == []
    monkeypatch.setattr(module, limit, 0)
    assert json.loads(make().json())["uncertified"] == [part]
    assert f"No certificate covers {part}." in " ".join(str(make()).split())
