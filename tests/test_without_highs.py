"""The library works without the packages that a browser lacks, and loads the large ones only when it uses them."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import exactgames as eg
from exactgames import catalog

MISSING = ["highspy", "matplotlib", "chardet", "openpyxl", "rich"]
BOOK = Path(__file__).parents[1] / "examples" / "book"
OPENING = f"""
import pickle, sys
from pathlib import Path
sys.modules.update(dict.fromkeys(sys.argv[1:]))
import exactgames as eg
from exactgames import catalog
BOOK = Path({str(BOOK)!r})

def show(game, has_figure=False):
    solution = eg.solve(game)
    assert solution.verified and str(solution) and str(eg.explain(game))
    assert not has_figure or eg.draw(solution).latex()
    print(solution.value)
"""


def printed(script, blocked=(), given=b""):
    command = [sys.executable, "-c", OPENING + script, *MISSING, *blocked]
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout.decode().splitlines()


def test_small_games_of_rational_numbers_need_neither_sympy_nor_numpy():
    script = """
show("1 -2; -7 8", True)
show(catalog.kuhn_poker(), True)
show(catalog.guess_it(1, 2), True)
show("G = [1 + H/2, 0; 0, 2]\\nH = [4, 0; 0, 4]")
print(eg.check("1 -2; -7 8", row="5:1", value="-0.33").correct)
print(eg.check(catalog.kuhn_poker(), row="uniform", column="1/2, 1/2", value="-1/18").value.verdict)
print(eg.check(catalog.guess_it(1, 2), value="1/2").correct)
for game in catalog.battle_of_the_sexes(), catalog.entry_deterrence():
    assert str(eg.equilibria(game)) and str(eg.explain(game)) and eg.draw(game).latex()
print(eg.check(catalog.battle_of_the_sexes(), row="1, 0", column="0, 1").correct)
"""
    expected = ["-1/3", "-1/18", "1/2", "1", "True", "exact", "True", "False"]
    assert printed(script, ["numpy", "sympy", "mpmath"]) == expected


@pytest.mark.slow
def test_the_kinds_that_use_floats_are_solved_with_numpy_alone():
    script = """
show(catalog.von_neumann_poker(bet=2), True)
show(eg.read(BOOK / "distance.game"), True)
assert "are traced" in eg.draw(catalog.sion_wolfe(), unsolved=True).latex(standalone=True)
print(eg.solve(catalog.foxholes(100)).value)
print(eg.solve(catalog.leduc()).value)
"""
    assert printed(script) == ["1/9", "1/4", "1/50", str(eg.solve(catalog.leduc()).value)]


def test_the_kinds_that_have_formulas_need_no_numpy():
    script = """
print(eg.check("0 2; t 1", value="2t/(t + 1)", assume="t > 1").correct)
print(eg.solve("a b; c d").verified)
print(all(eg.solve(eg.read(BOOK / f"{name}.game")).verified for name in ("call", "overbid", "inspection")))
from exactgames.answers.verdicts import Rules
from exactgames.core.gate import Gate
from exactgames.kinds.contract import kind_of
stored = pickle.load(sys.stdin.buffer)
print(kind_of(stored.game).judge(stored, Gate(True)).judge_parts({"value": "1/9"}, Rules())["value"].verdict)
"""
    stored = pickle.dumps(eg.solve(catalog.von_neumann_poker(bet=2)))
    assert printed(script, ["numpy"], stored) == ["True", "True", "True", "exact"]
