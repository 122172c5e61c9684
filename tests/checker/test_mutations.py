"""Changes one field of a certificate at a time. The checker must not crash, nor accept another value for the game."""

import json
from functools import cache
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactgames as eg
from exactgames import catalog, checker, limits
from tests.checker.test_tree import forgetful


def bounded_stages():
    with patch.object(limits, "CYCLE_DEGREE", 1):
        return eg.solve("G = [0, 1; 3, -G/2]")


KINDS = {
    "matrix": lambda: eg.pure_optima(catalog.ace_eight()),
    "optimal sets": lambda: eg.optimal_sets(catalog.foxholes(n=6)),
    "tree": lambda: eg.pure_optima(catalog.morra_sequential()),
    "tree's optimal sets": lambda: eg.optimal_sets(catalog.kuhn_poker()),
    "plans": lambda: eg.optimal_sets(forgetful()),
    "roots": lambda: eg.solve("sqrt(2) 0; 0 sqrt(3)"),
    "one parameter": lambda: eg.solve("t^3 1; t+1 2", assume="t > -5"),
    "tree with a parameter": lambda: eg.solve(catalog.endgame(p="p")),
    "continuous hands": lambda: eg.solve(catalog.von_neumann_poker(2)),
    "symbolic stakes": lambda: eg.solve(catalog.hilo_stud()),
    "irrational thresholds": lambda: eg.solve(catalog.hilo_draw(0, "3/2")),
    "stages": lambda: eg.solve(catalog.guess_it(2, 1)),
    "bounded stages": bounded_stages,
    "discounted stages": lambda: eg.solve("G = [1 + G/2, 0; 0, H/2]\nH = 1"),
    "an endless stage": lambda: eg.solve("G = [G, 1; 1, 0]"),
    "stages with a parameter": lambda: eg.solve("G = [t, 0; 0, H]\nH = [1; t]"),
    "several parameters": lambda: eg.solve("a 0; 0 1/b", assume="a/b >= 0"),
}
DELETED = object()
JUNK = [DELETED, None, True, -1, 0, 1, 7, 10**30, 0.5, [], {}, [[]], [0, 0], ["1"], {"sum": []}]
JUNK += [
    "",
    "0",
    "1",
    "-1",
    "1/2",
    "x",
    "t",
    "a",
    "1/t",
    "0 > 0",
    "t > 0",
    "a >= 0",
    "sqrt(-1)",
    "9**9**9",
    "(",
    "\ud800",
]


@cache
def original(kind):
    certificate = KINDS[kind]().certificate
    return json.dumps(certificate), list(places(certificate))


def places(node, path=()):
    yield path
    for key, child in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield from places(child, (*path, key))


@pytest.mark.parametrize("kind", KINDS)
@given(generator=st.randoms(use_true_random=True))
def test_no_change_crashes_the_checker_or_proves_another_value(kind, generator):
    text, paths = original(kind)
    certificate, (*route, last), junk = json.loads(text), generator.choice(paths[1:]), generator.choice(JUNK)
    parent = certificate
    for key in route:
        parent = parent[key]
    if junk is DELETED:
        del parent[last]
    else:
        parent[last] = junk
    try:
        verified = checker.verify(certificate, json.loads(text)["game"])
    except checker.Rejected as error:
        assert str(error)
    else:
        assert verified.value in (checker.verify(text).value, None)
        assert str(verified).encode()
