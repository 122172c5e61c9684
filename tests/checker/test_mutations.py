"""A seeded sample of the sweep: no changed certificate may crash the checker, or make it accept a false claim."""

import json
from dataclasses import replace
from random import Random

import pytest

from exactgames import checker
from tests.checker.kinds import KINDS, VARIANTS
from tests.checker.second_opinion import confirm
from tests.checker.sweep import original, outcomes, trials

SAMPLE = 15


@pytest.mark.parametrize("kind", KINDS | VARIANTS)
def test_no_change_crashes_the_checker_or_proves_a_false_claim(kind):
    for path, change in Random(kind).sample(list(trials(kind)), SAMPLE):
        assert set(outcomes(kind, path, change)) <= {"accepted", "rejected"}, (path, change)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "bounded stages"])
def test_the_second_opinion_notices_a_false_value(kind):
    certificate = json.loads(original(kind))
    verified = checker.verify(certificate)
    confirm(certificate, certificate["game"], verified)
    answer = certificate.get("pieces", [certificate])[0]
    answer["value"] += " + 1/1000"
    with pytest.raises(AssertionError):
        confirm(certificate, certificate["game"], replace(verified, value=certificate["value"]))
