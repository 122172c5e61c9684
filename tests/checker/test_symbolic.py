import pytest

import exactgames as eg
from exactgames import catalog
from exactgames.symbolic.evidence import piecewise

GAMES = {
    "a matrix": eg.parse("x 6 4; -2 x 1; 1 3 x"),
    "a pole": eg.parse("1/t 0; 0 1"),
    "a tree": catalog.endgame(p="p"),
    "several parameters": eg.parse("a b; c d"),
    "a tree with several": catalog.endgame(p="p", bet="b"),
}


def with_pieces(certificate, pieces):
    """A forgery whose stated value agrees with its pieces, so that only the proofs can expose it."""
    return certificate | piecewise(pieces)


@pytest.mark.parametrize("name", GAMES)
def test_a_changed_piece_is_rejected(name):
    certificate = eg.solve(GAMES[name]).certificate
    pieces = certificate["pieces"]
    for k, piece in enumerate(pieces):
        first, second = piece["strategies"]
        changes = [
            {"value": f"{piece['value']} + 1/1000"},
            {"when": piece["when"][1:]},
            {"strategies": [first[::-1], second[::-1]]},
        ]
        for replacement in [[], *([piece | change] for change in changes)]:
            forged = with_pieces(certificate, pieces[:k] + replacement + pieces[k + 1 :])
            is_implied = (
                name == "a tree" and replacement and replacement[0]["when"] != piece["when"] and k == 0
            )  # by p >= 0
            if not is_implied:
                with pytest.raises(eg.CertificateError):
                    eg.verify(forged)


def test_one_uncovered_point_is_noticed():
    certificate = eg.solve("t^2 2").certificate
    pieces = [piece | {"when": [bound.replace("=", "") for bound in piece["when"]]} for piece in certificate["pieces"]]
    with pytest.raises(eg.CertificateError, match="leave out"):
        eg.verify(with_pieces(certificate, pieces))


def test_a_formula_may_not_be_used_where_it_is_undefined():
    certificate = eg.solve("t").certificate
    with pytest.raises(eg.CertificateError, match="does not have optimal"):
        eg.verify(with_pieces(certificate, [certificate["pieces"][0] | {"value": "t**2/t"}]))


@pytest.mark.parametrize(
    "value", ["sqrt(2)", "2 - sqrt(3)", "2 - 14142135623730950488/10**19", "2 -", "__import__('os')", "1/0"]
)
def test_a_wrong_algebraic_value_is_rejected(value):
    with pytest.raises(eg.CertificateError):
        eg.verify(eg.solve("sqrt(2) 0; 0 1").certificate | {"value": value})


@pytest.mark.parametrize("premise", [["a > 0", "1"], ["a**2 > 0", "a"], ["-1 >= 0", "1"], ["0 > 0", "0"]])
def test_a_premise_that_the_game_does_not_give_is_rejected(premise):
    with pytest.raises(eg.CertificateError, match="does not follow"):
        eg.verify(eg.solve("a b", assume="a >= 0").certificate | {"domain": [premise]})


@pytest.mark.parametrize(
    "terms", [[], [["1", "0", []]], [["1", "1", []], ["-1", "1", []]], [["1", "1", [0]], ["1", "1", [1]]]]
)
def test_a_false_proof_of_emptiness_is_rejected(terms):
    certificate = eg.solve("a b", assume="a = b").certificate
    with pytest.raises(eg.CertificateError):
        eg.verify(certificate | {"cover": {"sum": terms}})


def test_a_needless_division_cannot_cut_a_hole_in_the_given_game():
    certificate = eg.solve("0 2; t 1").certificate
    certificate["game"]["payoffs"][1][0] = "t + 0/(t - 5)"
    false_piece = certificate["pieces"][0] | {"when": ["t >= 5", "t <= 5"], "value": "999"}
    with pytest.raises(eg.CertificateError, match="divides by something"):
        eg.verify(with_pieces(certificate, [*certificate["pieces"], false_piece]), "0 2; t 1")


def test_the_given_game_must_match_with_its_assumptions():
    certificate = eg.solve("0 2; t 1", assume="t > 1").certificate
    assert "Assuming t > 1." in str(eg.verify(certificate, eg.parse("0 2; t 1").assuming("t > 1")))
    for other in "0 2; t 1", "0 2; 2t 1", "0 2; s 1", "0 2; 3 1":
        with pytest.raises(eg.CertificateError, match="another game"):
            eg.verify(certificate, other)
