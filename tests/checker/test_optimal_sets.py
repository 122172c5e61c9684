from fractions import Fraction

import pytest
from hypothesis import given

import exactgames as eg
from exactgames import catalog
from exactgames.checker.linear import PRIME
from tests.games import fractions, matrices, tied

GAMES = [catalog.foxholes(n=7), catalog.morra(), catalog.morra(coins=3)]


@given(matrices([tied, fractions], side=6))
def test_every_certificate_of_completeness_verifies(matrix):
    sets = eg.optimal_sets(matrix)
    assert f"It has exactly {len(sets.row.vertices)} vert" in str(eg.verify(sets.certificate, matrix))


def test_a_game_that_is_singular_modulo_the_checkers_prime():
    assert eg.verify(eg.optimal_sets([[PRIME, 0], [0, PRIME]]).certificate).value == Fraction(PRIME, 2)


def forgeries(claim, centre):
    """Each is a set of changes that makes the claim false."""
    vertices = claim["vertices"]
    yield {"dimension": claim["dimension"] + 1}
    yield {"vertices": [*vertices, centre]}
    yield {"vertices": [*vertices, vertices[0]]}
    yield {key: [*claim[key], claim[key][0]] for key in ("inequalities", "witnesses")}
    for key in "vertices", "equations", "inequalities":
        for k, row in enumerate(claim[key]):
            before, after = claim[key][:k], claim[key][k + 1 :]
            yield {key: before + after}
            for change in Fraction(1, 100), Fraction(-1, 100):
                yield {key: [*before, [*row[:-1], str(Fraction(row[-1]) + change)], *after]}
    # A facet dropped together with its witness, its part in the reasons, and the vertices.
    last = len(claim["inequalities"]) - 1
    reasons = [[term for term in reason if term[0] != last] for reason in claim["reasons"]]
    yield {key: claim[key][:-1] for key in ("inequalities", "witnesses")} | {"reasons": reasons, "vertices": None}


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_changed_vertex_or_constraint_is_rejected(game):
    certificate = eg.optimal_sets(game).certificate
    first, second = certificate["optimal_sets"]
    for changes in forgeries(first, certificate["strategies"][0]):
        with pytest.raises(eg.CertificateError):
            eg.verify(certificate | {"optimal_sets": [first | changes, second]})


def test_one_optimum_cannot_pass_for_the_only_one():
    certificate = eg.solve(catalog.morra()).certificate
    point = certificate["strategies"][0]
    equations = [[*(str(int(j == k)) for j in range(4)), point[k]] for k in range(4)]
    claim = {"dimension": 0, "equations": equations, "inequalities": [], "witnesses": [], "reasons": []}
    with pytest.raises(eg.CertificateError, match="not proved"):
        eg.verify(certificate | {"optimal_sets": [claim | {"vertices": [point]}] * 2})
