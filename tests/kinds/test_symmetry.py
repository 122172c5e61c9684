"""A game that is the same for both players gets its exact value, and a game that only nearly is does not."""

import json
from fractions import Fraction
from itertools import permutations, product
from random import Random

import pytest

import exactgames as eg
from exactgames import catalog, checker, limits
from exactgames.checker import Rejected
from exactgames.checker.continuous_game import Continuous
from exactgames.checker.continuous_symmetry import require_symmetry
from exactgames.checker.document import Part
from exactgames.finite.isomorphism import Graph, isomorphism
from exactgames.kinds.continuous.steps import solver as steps
from exactgames.kinds.continuous.steps.payoffs import kernels_of
from exactgames.kinds.continuous.steps.symmetry import symmetry_of
from exactgames.kinds.square.symmetry import symmetry_of as square_symmetry
from tests.checker.kinds import HANDS, VARIANTS, rough_square
from tests.checker.mutants import mutant, places

DRAW = """
II stay secretly, I pass : sign(y - x) + c
II stay secretly, I bet  : 3/10 (1 - y + y sign(x - y)) + c
II draw secretly, I bet  : max(x, y)^2 sign(x - y) + c
II draw secretly, I pass : -3/10 (1 - x - x sign(x - y)) + c
"""


@pytest.fixture
def without_exact_methods(monkeypatch):
    monkeypatch.setattr("exactgames.kinds.square.solver.Search.exact", lambda _: None)


def value_by_symmetry(game):
    """The value that the solver finds from the rules alone, once the checker has accepted the pairing."""
    if found := symmetry_of(kernels_of(game)):
        require_symmetry(Continuous(Part(game._data())), Part(found[1]), found[0])
    return found and found[0]


@pytest.mark.slow
def test_mixing_hi_lo_is_worth_exactly_nothing_and_its_strategies_stay_unproved():
    solution = eg.solve(catalog.hilo_draw("3/10", 1))
    data = json.loads(solution.json())
    assert solution.value == solution.steps.value == eg.verify(solution.certificate, solution.game).value == 0
    assert solution.bounds == (0, 0) and solution.decimal() == data["value"] == "0" and "bounds" not in data
    assert 0 < solution.epsilon == Fraction(data["epsilon"]) < 1e-6
    assert not any(threshold["proved"] for threshold in data["thresholds"].values())
    for text in solution.text(), solution.markdown(), solution.latex():
        assert all(words in " ".join(text.split()) for words in ("its value is exactly", "not proved optimal"))
    with pytest.raises(eg.GameError, match="thresholds are not proved"):
        solution.decimal(name="b0")


def test_other_names_and_orders_and_a_constant(monkeypatch):
    monkeypatch.setattr(steps, "FIRST_CELLS", 3)
    monkeypatch.setattr(steps, "MOST_ROUNDS", 1)
    monkeypatch.setattr("exactgames.kinds.continuous.thresholds.solver.optima", lambda *_: [])
    game = eg.parse(HANDS + DRAW).subs({"c": "2/7"})
    solution = eg.solve(game)
    assert solution.value == Fraction(2, 7) and solution.epsilon > 0
    assert [eg.check(game, value=v).value.verdict for v in ("2/7", "0.286", "0.2857")] == ["exact", *["rounded"] * 2]
    assert eg.check(game, value="2000001/7000000").value.verdict == "wrong"
    assert "By symmetry" in str(eg.explain(game))
    near = eg.solve(eg.parse(HANDS + DRAW.replace("-3/10", "-3000001/10000000")).subs({"c": 0}))
    assert near.value is None and "symmetry" not in near.certificate


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        ("I out: 1\nI in, II out: 1\nI in, II in: 1 + x - y", 1),
        ("I out: 0\nI in, II out: 0\nI in, II in: x^2 - y^2", 0),  # II moves only if it matters
        ("I out: 0\nI in, II out: 1\nI in, II in: x^2 - y^2", None),
        ("I a secretly, II a: x + y\nI a secretly, II b: -x - y\nI b secretly, II a: -x - y\n"
         "I b secretly, II b: x + y", 0),  # as in matching pennies, the two pairings are not inverse
        ("chance c = 1 with 1/2, -1 with 1/2\nI a secretly, II a: c x\nI a secretly, II b: x\n"
         "I b secretly, II a: -y\nI b secretly, II b: 0", 0),
        ("chance c = 1 with 1/3, -1 with 2/3\nI a secretly, II a: c x\nI a secretly, II b: x\n"
         "I b secretly, II a: -y\nI b secretly, II b: 0", None),
        (DRAW.replace(" secretly", "").replace(" + c", ""), None),  # the same payoffs, but I hears II
    ],
)  # fmt: skip
def test_only_the_payoffs_of_strategies_count(rules, value):
    assert value_by_symmetry(eg.parse(HANDS + rules)) == value


@pytest.mark.parametrize("seed", range(6))
def test_two_rounds_in_any_order_and_a_near_miss(seed):
    random, centre = Random(seed), Fraction(seed, 3)
    table = {key: [random.randint(-2, 2) for _ in range(3)] for key in product(range(2), repeat=4)}

    def half(key, x, y):
        return "({} {x} + {} {x} {y}^2 + {} sign({x} - {y}))".format(*table[key], x=x, y=y)

    def payoff(a, b, c, d, spoilt):
        amount = f"{half((a, b, c, d), 'x', 'y')} - {half((b, a, d, c), 'y', 'x')} + {centre}"
        return f"(a == {a})*(b == {1 - b})*({amount} + {int((a, b, c, d) == spoilt)} x^3/1000000)"

    def rules(spoilt):
        lines = random.sample(["I picks a from 0..1 secretly", "II picks b from 0..1 secretly"], 2)
        for c, d in random.sample(pairs := list(product(range(2), repeat=2)), 4):
            moves = f"II d{1 - d} secretly, I c{c}" if seed % 2 else f"I c{c} secretly, II d{1 - d}"
            lines.append(f"show a, show b, {moves}: " + " + ".join(payoff(a, b, c, d, spoilt) for a, b in pairs))
        return eg.parse(HANDS + "\n".join(lines))

    assert value_by_symmetry(rules(None)) == centre
    assert value_by_symmetry(rules(random.choice(list(table)))) is None


def test_the_search_for_a_pairing_agrees_with_trying_them_all():
    random = Random(0)
    for _ in range(150):
        first, second = (set(random.sample(list(permutations(range(4), 2)), 4)) for _ in range(2))
        good = [list(p) for p in permutations(range(4)) if {(p[a], p[b]) for a, b in first} == second]
        found = isomorphism(*(Graph("aaaa", [(a, b, 0) for a, b in edges]) for edges in (first, second)))
        assert found in good if good else found is None


@pytest.mark.parametrize(
    ("payoff", "found"),
    [
        ("(x - y)/(1 + x y) + 2", (2, True)),
        ("max(x, y) (x - y) + abs(x - 1/3) - abs(y - 1/3)", (0, True)),
        ("(x + y - 1)(1 + x (1 - y))", (0, True)),  # y is reversed
        ("(x - 1/2)(y - 1/2)", (0, True)),  # only one pick is reversed
        ("(x > y) + (x == y)/2", (Fraction(1, 2), False)),
        ("sign(x - y) max(x, y) + (x == y)(x - y)", (0, False)),
        ("(x >= y) x^2 - (x < y) y^2", None),  # ties favour the first player
        ("(x - y)/(1 + x y) + x^3 y/1000000", None),
        ("sign(x - y) x y + (x == 1/3)(y == 1/4)", None),  # at a single point
    ],
)
def test_symmetry_on_a_square(payoff, found):
    symmetry = square_symmetry(eg.SquareGame(payoff))
    assert (symmetry and (Fraction(str(symmetry.centre)), symmetry.is_continuous)) == found


def test_two_different_intervals():
    rules = "players I II\nI picks x from [0, 1] secretly\nII picks y from [2, 4] secretly\npayoff: x^3 - ({})^3"
    assert square_symmetry(eg.parse(rules.format("y/2 - 1"))).centre == 0
    assert square_symmetry(eg.parse(rules.format("y/2"))) is None


@pytest.mark.usefixtures("without_exact_methods")
def test_a_continuous_payoff_gets_its_value_but_no_optimal_strategy():
    solution, third = VARIANTS["a symmetric square"](), Fraction(1, 3)
    data = json.loads(solution.json())
    assert solution.has_value and solution.value == eg.verify(solution.certificate).value == third
    assert solution.bounds == solution.lower_value == solution.upper_value == (third, third)
    assert data["value"] == "1/3" and "bounds" not in data and not any(each["optimal"] for each in data["players"])
    verdicts = [eg.check(solution.game, value=v).value.verdict for v in ("1/3", "0.3333334", "no value")]
    assert verdicts == ["exact", "wrong", "wrong"]
    assert eg.check(solution.game, row=solution.row).row.verdict == "review"


@pytest.mark.usefixtures("without_exact_methods")
def test_a_payoff_that_jumps_is_not_said_to_have_a_value():
    solution = rough_square("sign(x - y)(1 - x - y - x y)")
    assert solution.value is solution.has_value is eg.verify(solution.certificate).value is None
    assert json.loads(solution.json())["value_if_any"] == "0" and "if there is a value, it is 0" in solution.text()
    assert [eg.check(solution.game, value=v).value.verdict for v in ("0", "1/100000")] == ["review", "wrong"]
    with pytest.raises(Rejected):
        checker.verify(solution.certificate | {"value": "0", "has_value": True})


@pytest.mark.parametrize("seed", range(3))
def test_stages_with_mirrored_states_and_a_near_miss(seed, monkeypatch):
    """The chance of winning a race is 1/2 if each state has a mirror image, in whatever order its actions are."""
    monkeypatch.setattr(limits, "CYCLE_DEGREE", 1)
    random = Random(seed)
    wins = {key: Fraction(random.randint(0, 4), 4) for key in product((-1, 0, 1), range(3), range(3))}
    orders = {lead: random.sample(range(3), 3) for lead in (-1, 0, 1)}

    def race(error):
        def entry(lead, i, j):
            win = (wins[lead, i, j] + 1 - wins[-lead, j, i]) / 2 + error * (lead == 1)
            return win / 2 + eg.Next(max(-1, min(1, lead + (i - j + 1) % 3 - 1))) / 2

        return eg.StagedGame(lambda lead: [[entry(lead, i, j) for j in orders[lead]] for i in range(3)], 0)

    solution = eg.solve(race(0))
    assert solution.value == solution.at(0).value == eg.verify(solution.certificate).value == Fraction(1, 2)
    assert solution.at(1).value is None and 0 < solution.epsilon < 1e-20
    assert "not proved optimal" in " ".join(solution.text().split())
    assert eg.solve(race(Fraction(1, 10**60))).value is None


@pytest.mark.parametrize("kind", ["symmetric hands", "symmetric stages", "a symmetric square"])
def test_forgeries_are_rejected(kind):
    certificate = VARIANTS[kind]().certificate
    forgeries = [certificate | {"value": v} for v in (None, str(Fraction(certificate["value"]) + Fraction(1, 10**50)))]
    forgeries.append({key: part for key, part in certificate.items() if key != "symmetry"})
    for path, node in places(certificate):
        is_lone_group = kind == "symmetric stages" and len(path) == 3 and path[1] in (2, 3)
        if path[:1] == ("symmetry",) and isinstance(node, int) and not is_lone_group:
            forgeries.append(mutant(json.dumps(certificate), path, not node if isinstance(node, bool) else node + 1))
    for forged in forgeries:
        with pytest.raises(Rejected):
            checker.verify(forged)


def test_a_pairing_must_keep_the_information_sets():
    game = Continuous(Part(eg.parse(HANDS + "I a, II a: 0\nI a, II b: 0\nI b, II a: 0\nI b, II b: 0\n"
                                    "I c: 0\nI d: 0")._data()))  # fmt: skip
    with pytest.raises(Rejected, match="information sets"):
        require_symmetry(game, Part([list(range(5))] * 2), 0)
