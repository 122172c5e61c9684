"""A seeded sample of the sweep: no changed certificate may crash the checker, or make it accept a false claim."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from random import Random

import pytest

from exactgames import checker
from tests.checker.kinds import KINDS, VARIANTS
from tests.checker.mutants import DELETED, changes, field, mutant, places, traps
from tests.checker.second_opinion import confirm
from tests.checker.sweep import original, outcomes


def one_place_of_each_field(kind):
    fields = defaultdict(list)
    for path, node in places(json.loads(original(kind))):
        fields[re.sub(r"(\.positive|\.otherwise)+", ".branch", field(path))].append((path, node))
    return [Random(f"{kind} {name}").choice(listed) for name, listed in fields.items()]


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS | VARIANTS)
def test_no_change_crashes_the_checker_or_proves_a_false_claim(kind):
    certificate, random = json.loads(original(kind)), Random(kind)
    for path, node in one_place_of_each_field(kind):
        near = [change for change in changes(path, node, junk=[]) if change is not DELETED] or [DELETED]
        for change in random.choice(near), *traps(certificate, path, node):
            assert set(outcomes(kind, path, change)) <= {"accepted", "rejected"}, (path, change)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS | VARIANTS)
def test_every_field_is_read(kind):
    """No field may hold a float, so a checker that accepts one there has not looked."""
    needs_hints = len(json.loads(original(kind))["game"].get("symbols", [])) > 1
    for path, _ in one_place_of_each_field(kind):
        if path != ("game", "title") and (path[0] != "points" or needs_hints):
            with pytest.raises(checker.Rejected):
                checker.verify(mutant(original(kind), path, 0.5))


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "bounded stages"])
def test_the_second_opinion_notices_a_false_value(kind):
    certificate = json.loads(original(kind))
    verified = checker.verify(certificate)
    confirm(certificate, certificate["game"], verified)
    answer = certificate.get("pieces", [certificate])[0]
    answer["value"] += " + 1/1000"
    with pytest.raises(AssertionError):
        confirm(certificate, certificate["game"], replace(verified, value=certificate["value"]))
