"""What makes the checker fast must not change any verdict."""

import json
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest

from exactgames import checker
from exactgames.checker import numerals
from exactgames.checker.matrix import extreme_reply
from exactgames.checker.polynomials import Polynomial
from exactgames.checker.quotients import Quotient
from exactgames.checker.residues import Residue
from exactgames.checker.sturm import Cutter
from tests.checker.mutants import mutant
from tests.checker.sweep import original


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("least", [True, False])
def test_leading_bits_never_rule_out_the_best_reply(seed, least):
    random = Random(seed)
    # The weights share their leading bits or nearly do, and the replies are shuffles, so the last bits decide.
    weights = [2**2000 + random.getrandbits(random.choice([5, 1970, 1975])) for _ in range(6)] + [0, 1]
    mixture, entries = [Fraction(w, sum(weights)) for w in weights], [-9, 9, 2, 0, Fraction(1, 3), -4]
    replies = [[*random.sample(entries, 6), 5, random.randint(-9, 9)] for _ in range(20)]
    payoffs = [sum(p * entry for p, entry in zip(mixture, reply, strict=True)) for reply in replies]
    best = min(payoffs) if least else max(payoffs)
    assert extreme_reply(mixture, replies, least) == (payoffs.index(best), best)


@pytest.mark.parametrize("change", [[False, 0], [0, False], [0.0, 0], [0, 0.0], {"0": 0, "1": 0}, [0, 0, 0]])
def test_a_node_cannot_pass_for_one_that_python_finds_equal(change):
    place = json.loads(original("tree's optimal sets"))["game"]["nodes"].index([0, 0])
    with pytest.raises(checker.Rejected, match=rf"nodes\[{place}\]"):
        checker.verify(mutant(original("tree's optimal sets"), ("game", "nodes", place), change))


@pytest.mark.parametrize("second", ["10", ["1", "0", "0"], [1, 0], {"1": 0, "0": 0}, [["1"], "0"]])
def test_a_mixture_cannot_pass_for_an_earlier_one(second):
    sets = [{"name": name, "actions": ["l", "r"]} for name in "ab"]
    game = {"players": ["A", "B"], "information_sets": [sets, []], "nodes": [[0, 0], [0, 1], "0", "0", "0"]}
    certificate = {"format": 1, "kind": "tree", "game": game, "value": "0"}
    assert checker.verify(certificate | {"strategies": [[["1", "0"], ["1", "0"]], []]})
    with pytest.raises(checker.Rejected, match=r"strategies\[0\]\[1\]"):
        checker.verify(certificate | {"strategies": [[["1", "0"], second], []]})


@pytest.mark.parametrize("length", [1, 599, 600, 601, 1200, 1201, 2401, 4000])
def test_a_long_numeral_is_read_exactly(length):
    digits = "".join(Random(length).choices("0123456789", k=length))
    assert numerals.parse(f"-{digits}/7") == Fraction(-int(digits), 7)


def test_unreduced_quotients_agree_with_fractions():
    random = Random(0)
    for _ in range(300):
        pairs = [(random.randint(-4, 4), random.randint(1, 12)) for _ in range(3)]
        (a, b, c), (x, y, z) = [Quotient(*pair) for pair in pairs], [Fraction(*pair) for pair in pairs]
        result = -(z * a + b * c + 2) - (y + c)
        assert result.denominator > 0
        assert Fraction(result.numerator, result.denominator) == -(z * x + y * z + 2) - (y + z)


def test_products_over_one_denominator_are_exact():
    random = Random(0)
    for _ in range(50):
        left, right = ([(k, Fraction(random.randint(-5, 5), random.randint(1, 6))) for k in range(5)] for _ in "lr")
        assert Polynomial(left) * Polynomial(right) == Polynomial((m + n, a * b) for m, a in left for n, b in right)


@pytest.mark.parametrize("seed", range(40))
def test_skipping_unwanted_intervals_loses_no_cell(seed):
    random = Random(seed)
    deciding, *others = [(random.randint(1, 3), *(random.randint(-6, 6) for _ in range(3))) for _ in range(5)]

    def is_wanted(cell):
        return cell.sign(deciding) >= 0

    def described(cells):
        return [([cell.sign(each) for each in (deciding, *others)], cell.roots_before) for cell in cells]

    every = Cutter().cells({deciding, *others}, set(), lambda _: True)
    assert described(Cutter().cells({deciding}, set(others), is_wanted)) == described(filter(is_wanted, every))


def test_a_matrix_loads_no_other_kind():
    script = (
        f"import sys; from exactgames import checker; checker.verify({json.loads(original('matrix'))!r});"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    ours = {name.rpartition(".")[2] for name in loaded if name.startswith("exactgames.checker.")}
    assert ours == {"document", "linear", "matrix", "matrix_game", "matrix_remarks", "numerals", "outcome"}


def one_stage(value, row, column):
    """A certificate for a matrix that is worth 1/5, at the mixtures (2/5, 3/5, 0) and (2/5, 3/5)."""
    state = {"name": "G", "actions": [["a", "b", "c"], ["l", "r"]], "entries": [["2", "-1"], ["-1", "1"], ["0", "0"]]}
    proof = {"value": value, "values": [value], "order": [0], "strategies": [[row, column]]}
    return {"format": 1, "kind": "staged", "game": {"players": ["A", "B"], "states": [state]}} | proof


@pytest.mark.parametrize("root", [{}, {"root": {"polynomial": "3*x**2 - 2", "interval": ["0", "1"]}}])
def test_clearing_the_denominators_of_a_stage_hides_no_fault(root):
    row, column, tiny = ["4/10", "9/15", "0/7"], ["2/5", "21/35"], Fraction(1, 10**300)
    assert checker.verify(one_stage("3/15", row, column) | root).value == Fraction(1, 5)
    shifted = [str(Fraction(2, 5) + tiny), str(Fraction(3, 5) - tiny)]
    for forged in [
        *((str(Fraction(1, 5) + change), row, column) for change in (tiny, -tiny)),
        ("1/5", [*shifted, "0"], column),
        ("1/5", row, shifted),
        ("1", ["2", "3", "0"], ["2", "3"]),
        ("1/5", ["4/5", "6/5", "-1"], column),
        ("0", ["0", "0", "0"], ["0", "0"]),
    ]:
        with pytest.raises(checker.Rejected, match="does not secure"):
            checker.verify(one_stage(*forged) | root)


def test_unreduced_residues_agree_with_fractions():
    random, x = Random(0), Fraction(5, 7)

    def at_x(number):
        return sum(c * x**k for k, c in enumerate(reversed(number.coefficients))) / number.below

    for _ in range(100):
        a, b, c = (
            Residue(Polynomial(enumerate(random.choices(range(-4, 5), k=4))), random.randint(1, 12)) for _ in "abc"
        )
        result = 1 - (Fraction(-2, 3) * a + b * c + 2) - (a - Fraction(1, 6))
        assert result.below > 0
        assert at_x(result) == 1 - (Fraction(-2, 3) * at_x(a) + at_x(b) * at_x(c) + 2) - (at_x(a) - Fraction(1, 6))
