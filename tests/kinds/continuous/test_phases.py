import json
import pickle

import pytest
import sympy

import exactgames as eg
from exactgames import catalog
from tests.report.pictures import collisions, fills_at, labels, words

OPENING = "players I II\ndeal x to I, y to II from [0, 1]\n"
B, b0, b1, s = sympy.symbols("B b0 b1 s")


@pytest.fixture(scope="module")
def in_turn():
    return eg.solve(catalog.hilo_draw_sequential())


def test_the_quintic_is_derived():
    solution = pickle.loads(pickle.dumps(eg.solve(catalog.hilo_draw_sequential(0))))
    root, (phase,) = solution.thresholds["b1"], solution.pieces
    assert sympy.expand(root.equations[0].lhs / 2 - b1**2 * (B * b1**3 + 2 * b1 - B)) == -sympy.S.Half
    assert sympy.expand(phase.value.formula + b0 * (b1 - b0)) == 0
    assert float(root.subs(B="3/2")) == pytest.approx(0.78730826691275314, abs=1e-15)
    assert float(solution.value.subs({B: "3/2"})) == pytest.approx(-0.13601265594008888, abs=1e-15)
    assert {"The value", "b0", "a1", "b1"} <= set(words(eg.draw(solution)))
    assert "Integral(alpha(x), (x, b0, b1)) = b1 - 2*b0" in eg.optimal_sets(solution.game).row.constraints


@pytest.mark.slow
def test_four_phases_are_found_with_their_borders(in_turn):
    data = json.loads(in_turn.json())
    assert [len(piece["thresholds"]) for piece in data["pieces"]] == [5, 2, 2, 0]
    assert [border["side"] for border in data["pieces"][2]["borders"]] == ["3*A > B", "2*A**2 + 2*A*B < B**2"]
    assert (data["coverage_proved"], data["value"]) == (False, None)
    assert "is not proved" in " ".join(str(in_turn).split())


def test_a_phase_answers_only_for_its_own_stakes(in_turn):
    assert in_turn.pieces[0].value.subs(A="1/4", B=2).decimal() == "-0.14890598060526375594"
    with pytest.raises(eg.GameError, match="not proved to hold"):
        in_turn.pieces[0].value.subs(A=1, B=2)
    with pytest.raises(eg.GameError, match="needs numeric stakes"):
        in_turn.value.subs(A=1)
    with pytest.raises(eg.GameError, match="no certificate"):
        eg.verify(in_turn.certificate)


def test_roots_of_low_degree_are_formulas():
    first, second = eg.solve(OPENING + "I a: x^2\nI b: s", assume="s >= 0").pieces
    assert (first.thresholds["a1"], second.value) == (sympy.sqrt(s), s)
    assert first.value.subs(s, sympy.Rational(1, 4)) == sympy.Rational(5, 12)


def test_the_diagram_shows_each_phase_where_it_holds():
    picture = eg.draw(eg.solve(OPENING + "I a: x\nI b: s - t", assume="0 <= t <= s <= 3"))
    greys = [fills_at(picture, (s * 8 / 3, t * 7 / 3)) for s, t in [(1.6, 1.1), (2.6, 2.1), (2.9, 0.3), (0.5, 2.1)]]
    assert greys[0] == greys[1] != greys[2] != greys[3] == []
    named = [fills_at(picture, place) for text, place in labels(picture) if text.isdigit() and min(place) > 0]
    assert sorted(named) == sorted(greys[1:3])
    assert collisions(picture) == []


def test_the_conditions_of_a_phase_keep_its_probabilities_from_being_negative():
    rules = """
        I a secretly, II a: s sign(x - y) + x
        I a secretly, II b: x - sign(x - y)
        I b secretly, II a: x - sign(x - y)
        I b secretly, II b: x + sign(x - y)
    """
    phases = eg.solve(OPENING + rules, assume="-2 <= s <= 2").pieces
    chances = [
        (chance, phase)
        for phase in phases
        for stretches in (*phase._strategies.of(0).values(), *phase._strategies.of(1).values())
        for stretch in stretches
        for chance in stretch.mix.values()
        if getattr(chance, "free_symbols", None)
    ]
    assert chances
    assert all(any(each.startswith(f"{chance} >= 0") for each in phase.conditions) for chance, phase in chances)
