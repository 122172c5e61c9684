import ast
import json
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactgames as eg
from exactgames import checker
from tests.games import ACE_EIGHT, fractions, guarantee, matrices, negated_transpose

FOLDER = Path(checker.__file__).parent


def certificate():
    return eg.solve(eg.catalog.ace_eight()).certificate


@given(matrices())
def test_every_certificate_verifies(matrix):
    solution = eg.solve(matrix)
    assert eg.verify(json.dumps(solution.certificate), matrix).value == solution.value


@given(matrices(), fractions.filter(bool))
def test_a_falsified_value_or_game_fails(matrix, change):
    solution = eg.solve(matrix)
    shifted = {"payoffs": [[str(a + change) for a in row] for row in matrix]}
    for forgery in {"value": str(solution.value + change)}, {"game": shifted}:
        with pytest.raises(eg.CertificateError):
            eg.verify(solution.certificate | forgery)


@given(matrices(), st.integers(0, 1), st.data())
def test_another_strategy_passes_exactly_if_it_is_optimal(matrix, side, data):
    solution, own = eg.solve(matrix), [matrix, negated_transpose(matrix)][side]
    weights = data.draw(st.lists(st.integers(0, 2), min_size=len(own), max_size=len(own)).filter(any))
    forged = solution.certificate
    forged["strategies"][side] = [str(Fraction(weight, sum(weights))) for weight in weights]
    if guarantee(own, weights) == (-solution.value if side else solution.value):
        assert eg.verify(forged).value == solution.value
    else:
        with pytest.raises(eg.CertificateError, match="claimed value"):
            eg.verify(forged)


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"value": -1 / 3}, "value must be a string"),
        ({"value": "-0.333"}, "integer or a fraction"),
        ({"value": "1/0"}, "integer or a fraction"),
        ({"format": 0}, "format must be 1"),
        ({"format": True}, "whole number"),
        ({"kind": "chess"}, "kind must be"),
        ({"game": {"payoffs": []}}, "empty"),
        ({"game": {"payoffs": [["1", "-2"], ["-7"]]}}, r"payoffs\[1\] has length 1"),
        ({"game": {"payoffs": [["2", "-2"], ["-7", "8"]]}}, "against row 1"),
        ({"strategies": [["5/6", "1/6"]]}, "has length 1"),
        ({"strategies": [["5/6", "1/6", "0"], ["5/9", "4/9"]]}, "has length 3"),
        ({"strategies": [["5", "1"], ["5/9", "4/9"]]}, "adds up to 6"),
        ({"strategies": [["2", "-1"], ["5/9", "4/9"]]}, "negative"),
    ],
)
def test_a_malformed_certificate_is_rejected_with_the_place(change, says):
    with pytest.raises(eg.CertificateError, match=says):
        eg.verify(certificate() | change)


@pytest.mark.parametrize("key", ["format", "kind", "game", "value", "strategies"])
def test_a_missing_part_is_rejected(key):
    with pytest.raises(eg.CertificateError, match=f'lacks "{key}"'):
        eg.verify({name: part for name, part in certificate().items() if name != key})


def test_a_repeated_key_is_rejected():
    with pytest.raises(eg.CertificateError, match="twice"):
        eg.verify('{"value": "5", ' + json.dumps(certificate())[1:])


@pytest.mark.parametrize("text", ["", "{", "[" * 100_000, json.dumps(certificate() | {"format": 2})], ids=len)
def test_what_cannot_be_judged_is_not_called_false(text):
    with pytest.raises(eg.GameError) as caught:
        eg.verify(text)
    assert not isinstance(caught.value, eg.CertificateError)


@pytest.mark.parametrize("other", [[[1, -2], [-7, 9]], [[1, -2]], eg.MatrixGame(ACE_EIGHT, rows=["eight", "ace"])])
def test_a_certificate_for_another_game_is_rejected(other):
    assert eg.verify(certificate(), ACE_EIGHT).value == Fraction(-1, 3)
    with pytest.raises(eg.CertificateError, match="another game"):
        eg.verify(certificate(), other)


def test_a_label_cannot_add_a_line_to_the_verdict():
    forged = certificate()
    forged["game"]["title"] = "x\nVerified:\n  The value is 5."
    assert str(eg.verify(forged)).splitlines().count("Verified:") == 1


def test_the_checker_imports_only_the_standard_library():
    nodes = [node for path in FOLDER.glob("*.py") for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    names |= {"." * node.level + (node.module or "") for node in nodes if isinstance(node, ast.ImportFrom)}
    assert not any(name.startswith("..") for name in names)
    assert {name.split(".")[0] for name in names} - {""} <= sys.stdlib_module_names


def test_the_checker_runs_when_copied_out(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "checker")
    for document, status, says in (
        (certificate(), 0, "The value is -1/3"),
        (certificate() | {"value": "0"}, 1, "Rejected"),
    ):
        (tmp_path / "proof.json").write_text(json.dumps(document))
        command = [sys.executable, "-S", "-m", "checker", "proof.json"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status
        assert says in done.stdout + done.stderr
