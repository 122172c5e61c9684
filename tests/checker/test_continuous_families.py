"""The certificate of the optimal families of a game with continuous hands."""

import json
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from functools import cache
from random import Random

import pytest

import exactgames as eg
from exactgames import catalog, checker
from exactgames.kinds.continuous.optima import conditions, family, rehearsal
from tests.checker.mutants import DELETED, mutant, places
from tests.oracles.continuous import ANTE, SHOWDOWN, grown
from tests.oracles.hand_families import confirm_families

GAMES = {
    "rational": lambda: catalog.von_neumann_poker(2),
    "theorem 4": lambda: catalog.hilo_draw_sequential(0, "3/2"),
    "open case": lambda: catalog.hilo_draw_sequential("1/10", 1),
    "two roots of one cubic": lambda: catalog.hilo_draw_sequential("7/20", 1),
    "theorem 2": catalog.hilo_stud_sequential,
    "von Neumann": catalog.von_neumann_poker,
    "Borel": catalog.borel_poker,
    "narrowed": lambda: catalog.hilo_stud_sequential(1, 1),
}


@cache
def original(name):
    sets = eg.optimal_sets(GAMES[name]())
    assert sets.verified
    assert not any("famil" in part for part in json.loads(sets.json())["uncertified"])
    return json.dumps(sets.certificate)


def with_families(name):
    certificate = json.loads(original(name))
    return certificate, certificate["optimal_sets"]["families"]


def is_rejected(certificate):
    try:
        checker.verify(certificate)
    except checker.Rejected:
        return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "unique"),
    [
        ("rational", "I"),
        ("theorem 4", "II"),
        ("open case", "I"),
        ("two roots of one cubic", "I"),
        ("theorem 2", "II"),
        ("von Neumann", "I"),
        ("Borel", "II"),
    ],
)
def test_uniqueness_and_its_absence_are_claimed(name, unique):
    claims = [claim.strip().partition(" one optimal strategy")[0] for claim in checker.verify(original(name)).claims]
    assert f"{unique} has only" in claims
    assert f"{'I' if unique == 'II' else 'II'} has more than" in claims


def test_the_claims_state_the_conditions_and_the_exceptions():
    assert (
        "  Integral((1)*P[at the start: bet], (x, b0, b1)) = b1 - 2*b0" in checker.verify(original("theorem 4")).claims
    )
    assert checker.verify(original("theorem 2")).claims.count("Except where A - B = 0:") == 2


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rational", "Borel"])
def test_each_word_of_a_claim_is_checked(name):
    certificate, _ = with_families(name)
    for path, node in places(certificate):
        if path[:2] == ("optimal_sets", "families") and path[3:4] in [("unique",), ("allowed",), ("conditions",)]:
            if isinstance(node, list | dict) and len(path) > 5:
                continue
            change = not node if isinstance(node, bool) else f"{node} + 1/1000" if isinstance(node, str) else DELETED
            assert is_rejected(mutant(original(name), path, change)), path


@pytest.mark.parametrize("name", ["rational", "open case", "von Neumann"])
def test_the_conditions_can_be_neither_weaker_nor_stronger(name):
    for place, relation in (0, "<="), (0, ">="), (1, "="), (1, ">="):
        certificate, (_, second) = with_families(name)
        second["conditions"][place]["relation"] = relation
        assert is_rejected(certificate)


def test_a_condition_cannot_be_dropped_together_with_its_steps():
    certificate, (_, second) = with_families("rational")
    del second["conditions"][1]
    for key in "necessity", "sufficiency":
        second[key] = [step for step in second[key] if all(name != 1 for name, _, _ in step)]
    second["sufficiency"] = second["sufficiency"][:2]
    with pytest.raises(checker.Rejected, match="every strategy which meets the conditions is optimal"):
        checker.verify(certificate)


def test_a_condition_that_some_optima_break_cannot_be_added():
    certificate, (_, second) = with_families("rational")
    extra = deepcopy(second["conditions"][1]) | {"bound": "x/4 - 1/36 + 1/18"}
    second["conditions"].append(extra)
    with pytest.raises(checker.Rejected, match="every optimal strategy meets"):
        checker.verify(certificate)
    second["necessity"].append([[2, None, "-1"], [2, None, "1"]])  # which is circular
    with pytest.raises(checker.Rejected, match="is not proved"):
        checker.verify(certificate)


def test_the_second_optimum_must_differ_and_be_optimal():
    certificate, (_, second) = with_families("rational")
    first = certificate["optimal_sets"]["strategies"][1]
    second["second"] = [[cell] for cell in first]
    with pytest.raises(checker.Rejected, match="differ from the first"):
        checker.verify(certificate)
    second["second"] = [[[["1/2", "1/2"]]] if k == 1 else [cell] for k, cell in enumerate(first)]
    with pytest.raises(checker.Rejected, match="best response"):
        checker.verify(certificate)


def test_the_pair_must_be_optimal():
    certificate, _ = with_families("rational")
    certificate["optimal_sets"]["grid"][2] = "1/2"
    with pytest.raises(checker.Rejected, match="best response"):
        checker.verify(certificate)


@pytest.mark.parametrize("side", [0, 1])
def test_nothing_is_claimed_at_stakes_where_it_fails(side):
    certificate, families = with_families("theorem 2")
    families[side]["except"] = []
    assert is_rejected(certificate)


def test_a_fact_about_the_stakes_needs_its_proof():
    certificate, (first, _) = with_families("theorem 2")
    first["except"] = []
    first["facts"] = [[statement.replace(">=", ">"), proof] for statement, proof in first["facts"]]
    with pytest.raises(checker.Rejected, match="positive sum"):
        checker.verify(certificate)


def test_an_action_is_ruled_out_only_by_a_loss_that_is_at_best_zero():
    certificate, (_, second) = with_families("narrowed")
    (term,) = second["narrowing"]
    for forged in [], [[*term[:2], f"-({term[2]})"]], [[*term[:2], "0"]], [[term[0], None, term[2]]]:
        second["narrowing"] = forged
        assert is_rejected(certificate)


def test_the_gate_stops_a_family_that_lacks_a_condition(monkeypatch):
    shortest = conditions.shortest
    monkeypatch.setattr(conditions, "shortest", lambda found: shortest([each for each in found if each.is_equation]))
    with pytest.raises(eg.InternalError, match="meets the conditions is optimal"):
        eg.optimal_sets(catalog.von_neumann_poker(2))


def test_the_certificate_is_written_from_what_is_shown():
    sets = eg.optimal_sets(catalog.von_neumann_poker(2))
    equation, inequality = sets.column._requirements
    shown = replace(sets.column, _requirements=(equation._replace(bound=Fraction(1, 4)), inequality))
    with pytest.raises(eg.InternalError):
        family.OptimalFamilies(sets.solution, sets.row, shown).text()


@pytest.mark.parametrize(
    ("sides", "parts"), [({0}, ["the uniqueness or family of II"]), (set(), ["uniqueness", "the families"])]
)
def test_a_family_beyond_the_checker_is_labelled(monkeypatch, sides, parts):
    monkeypatch.setattr(rehearsal.Rehearsal, "is_within_reach", lambda _self, _section, side: side in sides)
    sets = eg.optimal_sets(catalog.von_neumann_poker(2))
    assert json.loads(sets.json())["uncertified"] == parts
    for written in sets.text(), sets.latex(), sets.markdown():
        assert f"No certificate covers {' or '.join(parts)}." in " ".join(written.split())
    assert not any("II has" in claim for claim in checker.verify(sets.certificate).claims)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(7))
def test_the_families_of_a_random_game_are_its_optimal_strategies(seed):
    random = Random(seed)
    bet = Fraction(random.randint(1, 6), 2)

    def fold(side, level):
        return {ANTE: (2 * side - 1) * (1 + level * bet)}

    game = grown(random, fold, lambda level: {SHOWDOWN: 1 + level * bet}, raises=1).game()
    certificate = eg.optimal_sets(game).certificate
    assert all(certificate["optimal_sets"]["families"])
    confirm_families(certificate, {})


@pytest.mark.parametrize(
    ("name", "point"),
    [
        ("theorem 2", {"A": 0, "B": 2}),
        ("theorem 2", {"A": 3, "B": 5}),
        ("von Neumann", {"bet": 7}),
        ("Borel", {"bet": 1}),
    ],
)
def test_symbolic_families_are_the_optimal_strategies_at_given_stakes(name, point):
    confirm_families(with_families(name)[0], {key: Fraction(x) for key, x in point.items()})


def test_the_oracle_notices_a_missing_condition():
    certificate, (_, second) = with_families("rational")
    del second["conditions"][1]
    with pytest.raises(AssertionError, match="do not describe"):
        confirm_families(certificate, {})


def test_a_verdict_on_all_optima_rests_on_a_checked_family(monkeypatch):
    def verdict():
        return eg.check(catalog.von_neumann_poker(2), column="call if y > 5/9", all=True)

    assert (verdict().column.verdict, "unchecked" in str(verdict())) == ("incomplete", False)
    with monkeypatch.context() as patch:
        patch.setattr(rehearsal.Rehearsal, "is_within_reach", lambda *_: False)
        assert "No certificate covers the uniqueness or family of II." in " ".join(str(verdict()).split())
    shortest = conditions.shortest
    monkeypatch.setattr(conditions, "shortest", lambda found: shortest([each for each in found if each.is_equation]))
    with pytest.raises(eg.InternalError, match="meets the conditions is optimal"):
        verdict()
