import re
from importlib import import_module
from itertools import product
from math import perm

import pytest
import sympy

from exactgames import catalog, solve
from proofs import __main__ as runner
from proofs import _decks, foxholes, guess_it, morra
from proofs._all_sizes import Formulas, is_never_negative
from proofs._table import Row, Source, Standing
from proofs._tools import FalseClaim


def script(name):
    return import_module(f"proofs.{name.replace('-', '_')}")


@pytest.mark.parametrize("name", runner.NAMES)
def test_the_proof_goes_through_and_then_prints_its_rows(name, capsys):
    assert runner.main([name]) == 0
    _, end, table = capsys.readouterr().out.partition("Q.E.D.")
    assert end
    assert table.count(f"[{name}]") == len(getattr(script(name), "ROWS", []))


def test_a_whole_run_ends_with_all_five_sources_and_nothing_sampled(monkeypatch, capsys):
    for name in runner.NAMES:
        monkeypatch.setattr(script(name), "prove", lambda: None)  # the test above runs each of them
    assert runner.main([]) == 0
    table = capsys.readouterr().out.rpartition("Q.E.D.")[2]
    assert all(source.title in table for source in Source)
    assert re.search(r"\d+ cited", table)
    assert not re.search(r"\d+ sampled", table)


def test_a_false_claim_fails_and_prints_no_row(monkeypatch, capsys):
    monkeypatch.setattr(morra, "PRINTED", [[0] * 4] * 4)
    assert runner.main(["morra"]) == 1
    out, err = capsys.readouterr()
    assert "FALSE" in err
    assert "[morra]" not in out


def test_a_wrong_vertex_of_foxholes_fails_in_the_general_proof(monkeypatch, capsys):
    monkeypatch.setattr(foxholes, "over_spots", foxholes.over_holes)
    assert runner.main(["foxholes"]) == 1
    assert "(2) G(t)" in capsys.readouterr().err


def test_a_wrong_frequency_of_calling_fails_in_the_general_proof(monkeypatch, capsys):
    def calling_less(n, q, r, true=guess_it.formulas):
        value, bluff, call = true(n, q, r)
        return value, bluff, call / 2

    monkeypatch.setattr(guess_it, "formulas", calling_less)
    assert runner.main(["guess-it"]) == 1
    assert "(7) Against that" in capsys.readouterr().err


def test_a_formula_that_fails_at_one_large_number_is_not_proved():
    assert Formulas({"gap(k)": "k - 1000"}).always("gap(k) != 0 or k == 1000", "k")
    assert not Formulas({"gap(k)": "k - 1000"}).always("gap(k) != 0", "k")


def test_signs_of_coefficients_prove_only_what_is_true():
    s = sympy.Symbol("s", nonnegative=True)
    assert is_never_negative(s / (1 + s))
    assert not is_never_negative(s / (1 + s), strictly=True)
    assert not is_never_negative(1 / (1 - s))


@pytest.mark.parametrize("deck", [(8, 0), (0, 8), (7, 1), (4, 4), (6, 6), (13, 9), (30, 2)])
def test_the_polynomials_of_mini_blackjack_give_the_solvers_value(deck):
    totals = _decks.totals(*map(_decks.RING.constant, deck), (0, 0))
    value = solve(catalog.mini_blackjack(*deck)).value
    assert max(int(total(0, 0)) for total in totals) == value * perm(sum(deck), _decks.CARDS)


@pytest.mark.parametrize("deck", [(20, 3), (0, 8), (8, 0), (7, 1), (8, 8), (13, 19), (21, 10)])
def test_the_search_through_all_decks_misses_none(monkeypatch, deck):
    def ahead_only_there(ones, twos, _):
        return [_decks.RING.constant(int(any((ones(*at), twos(*at)) == deck for at in product(range(22), repeat=2))))]

    monkeypatch.setattr(_decks, "totals", ahead_only_there)
    if min(deck) < _decks.CARDS:
        assert _decks.large_decks_with_ann_ahead() == [deck]
    else:  # a cone that holds the deck is split for ever, so the proof fails
        with pytest.raises(FalseClaim):
            _decks.large_decks_with_ann_ahead()


def test_a_row_must_name_a_place_in_its_source():
    with pytest.raises(ValueError, match="At once"):
        Row(Source.MORRA, "Theorem 9", Standing.EXACT, "The game is fair.")


def test_an_unknown_name_lists_the_proofs(capsys):
    assert runner.main(["fermat"]) == 2
    assert "morra" in capsys.readouterr().err
