import pytest

from proofs import __main__ as runner
from proofs import foxholes


@pytest.mark.parametrize("name", runner.NAMES)
def test_the_proof_goes_through(name, capsys):
    assert runner.main([name]) == 0
    assert "Q.E.D." in capsys.readouterr().out


def test_a_false_claim_fails(monkeypatch, capsys):
    monkeypatch.setattr(foxholes, "CHECKED_UP_TO", 4)
    monkeypatch.setattr(foxholes, "pattern", lambda n, true=foxholes.pattern: true(n)._replace(value=0))
    assert runner.main(["foxholes"]) == 1
    assert "FALSE" in capsys.readouterr().err


def test_an_unknown_name_lists_the_proofs(capsys):
    assert runner.main(["fermat"]) == 2
    assert "morra" in capsys.readouterr().err
