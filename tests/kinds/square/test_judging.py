"""Answers to games on two intervals are judged by what they guarantee."""

import random
import re
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
import sympy

import exactgames as eg
from exactgames.answers.verdicts import Rules
from exactgames.exact.algebraic import Algebraic
from exactgames.kinds.square.judging.fields import Field
from exactgames.teaching.checking import judge_of

SQUARES, SILENT, CAPPED = "(x - y)^2", "x - y + sign(y - x) x y", "x - y/2 + sign(y - x) x y/2"
SILENT_NOISY = "(x < y)(x - (1 - x) y) + (x > y)(1 - 2y)"
NOISY = "(x < y)(2x - 1) + (x > y)(1 - 2 y^2)"
SION_WOLFE = "1 - 2 (x < y)(y < x + 1/2) - (x == y) - (y == x + 1/2)"
X = sympy.Symbol("x")


@cache
def judge(game):
    payoff, _, ends = game.partition(" @ ")
    return judge_of(eg.SquareGame(payoff, dict.fromkeys("xy", f"[{ends or '0, 1'}]")))


def judged(game, part, answer, **rules):
    return judge(game).judge(part, answer, Rules(**rules))


def typed_answers():
    games = {}
    for line in Path(__file__).with_name("typed_answers.txt").read_text("utf-8").splitlines():
        if line.startswith("game "):
            rows = games[line.removeprefix("game ")] = []
        elif line and not line.startswith("#"):
            rows.append(line.split(" ", 2))
    return games


@pytest.mark.slow
@pytest.mark.parametrize(("game", "rows"), typed_answers().items(), ids=list(typed_answers()))
def test_typed_answers_get_their_verdicts(game, rows):
    assert [[part, judged(game, part, answer).verdict, answer] for part, _, answer in rows] == rows


@pytest.mark.parametrize(
    "game",
    [
        SQUARES,
        SILENT,
        CAPPED,
        SILENT_NOISY,
        NOISY,
        SION_WOLFE,
        "x - y^2 + sign(y - x) x y^2",
        "sign(x - y) - 3 x + 3 y",
    ],
)
def test_what_solve_prints_and_returns_is_exact(game):
    solution = judge(game).solution
    _, value, row, column, _ = re.split(
        r"(?m)^(?:Value|Row|Column|Proof) ", "\n" + str(solution).partition("Payoff ")[2]
    )
    definitions = "".join(line for line in row.splitlines() if "where a" in line)  # each letter is explained once
    answers = [("value", value), ("row", row), ("column", column + definitions)]
    answers += [("row", solution.row), ("row", repr(solution.row)), ("column", solution.column)]
    assert [(part, judged(game, part, each).verdict) for part, each in answers] == [(x, "exact") for x, _ in answers]


@pytest.mark.parametrize(
    ("game", "part", "answer", "verdict"),
    [
        (SQUARES, "row", {0: Fraction(1, 2), 1: "1/2"}, "exact"),
        (SQUARES, "row", {0: 0.4, 1: 0.6}, "wrong"),
        (SQUARES, "row", {}, "review"),
        (SQUARES, "row", [0.5, 0.5], "review"),
        (SQUARES, "row", object(), "review"),
        (SQUARES, "row", {X: 1}, "review"),
        (SQUARES, "column", 0.5, "exact"),
        (SQUARES, "column", float("nan"), "review"),
        (SQUARES, "column", 1, "wrong"),
        (NOISY, "column", (sympy.sqrt(5) - 1) / 2, "exact"),
        (NOISY, "column", (5**0.5 - 1) / 2, "rounded"),
        (NOISY, "value", sympy.sqrt(5) - 2, "exact"),
        (NOISY, "value", 5**0.5 - 2, "rounded"),
        (NOISY, "value", 1 / sympy.E, "wrong"),
        (SILENT, "row", sympy.Piecewise((0, sympy.Rational(1, 3) > X), (1 / (4 * X**3), True)), "exact"),
        (SILENT, "row", 2 * X, "wrong"),
        (SILENT, "row", sympy.sin(X), "review"),
        (SILENT, "row", sympy.Piecewise((1, X**2 < 1), (0, True)), "review"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_python_objects_are_answers(game, part, answer, verdict):
    assert judged(game, part, answer).verdict == verdict


def test_a_strategy_of_another_game_is_judged_in_this_one():
    assert judged(SILENT, "row", judge(CAPPED).solution.row).verdict == "wrong"


def test_feedback_names_the_reply_or_the_total():
    found = judged(SQUARES, "row", "0: 1/3, 1: 2/3")
    assert found.read_as == "x = 0 with probability 1/3; x = 1 with probability 2/3"
    assert found.feedback.endswith("by playing y = 2/3. It then earns Row 2/9, and optimal play secures 1/4.")
    assert judged(SQUARES, "row", "0: 1/3, 1: 2/3", is_hint=True).feedback.endswith("by playing y = 2/3.")
    assert judged(CAPPED, "row", "density 4/(9x^3) on [1/2, 1]").feedback == "The probabilities add up to 2/3, not 1."
    assert judged(SQUARES, "column", "1/2", wants_all=True).verdict == "review"


def sion_wolfe(x, y):
    return -1 if x < y < x + Fraction(1, 2) else 0 if y in (x, x + Fraction(1, 2)) else 1


@pytest.mark.parametrize(
    ("game", "payoff", "best"),
    [
        (SION_WOLFE, sion_wolfe, (Fraction(1, 3), Fraction(3, 7))),
        ("abs(x - y) <= 1/5", lambda x, y: abs(x - y) <= Fraction(1, 5), (Fraction(1, 3),) * 2),
        ("abs(x - y)", lambda x, y: abs(x - y), (Fraction(1, 2),) * 2),
    ],
)
def test_random_atoms_are_judged_as_trying_every_reply_judges_them(game, payoff, best):
    """The places are twentieths, so the fortieths meet every piece and every tie."""
    rng, verdicts = random.Random(1), set()
    for trial in range(30):
        side, way = trial % 2, 1 - 2 * (trial % 2)
        places = [Fraction(rng.choice(options), 20) for options in ((0, 2, 4, 5), (9, 10, 11), (16, 19, 20, 20))]

        def earned(reply, side=side, places=places):
            return Fraction(sum(payoff(*(x, reply)[:: -1 if side else 1]) for x in places)) / 3

        found = judged(game, ("row", "column")[side], ", ".join(f"{x}: 1/3" for x in places))
        is_optimal = min(way * earned(Fraction(k, 40)) for k in range(41)) == way * best[side]
        assert found.verdict == ("exact" if is_optimal else "wrong")
        if not is_optimal:
            reply, gain = map(Fraction, re.search(r"= (\S+)\. It then earns \w+ (\S+),", found.feedback).groups())
            assert gain == way * earned(reply) < way * best[side]
        verdicts.add(found.verdict)
    assert verdicts == {"exact", "wrong"}


@pytest.mark.parametrize(("start", "power"), [("1/4", -3), ("1/3", -2), ("2/5", -1), ("0", 2)])
def test_the_earnings_of_a_density_agree_with_sympy(start, power):
    found = judged(SILENT, "row", f"density proportional to x^({power}) on [{start}, 1]")
    y, gain = map(sympy.Rational, re.search(r"y = (\S+)\. It then earns Row about (\S+),", found.feedback).groups())
    start = sympy.Rational(start)
    cut = max(start, y)
    parts = ((X - y + X * y, start, cut), (X - y - X * y, cut, 1))
    earned = sum(sympy.integrate(sympy.expand(piece * X**power), (X, a, b)) for piece, a, b in parts)
    assert float(gain) == pytest.approx(float(earned / sympy.integrate(X**power, (X, start, 1))), rel=1e-5)
    assert gain < 0


@pytest.mark.parametrize(
    "answer",
    [
        "x = " + "(" * 400 + "1" + ")" * 400,
        "x = 9^9^9^9",
        "x = exp(exp(exp(99)))",
        "x = 1/0",
        "x = sqrt(-1)",
        "x = __import__('os')",
        "density (1 + x)^5000 on [0, 1]",
        "density 1/(x - 1/2)^2 on [0, 1]",
        f"x = a^200/a^200, where a = {'7' * 90}",
        "x = a, where a = b and b = a",
        ", ".join(f"{k}/200: 1/200" for k in range(200)),
        "0: 1/2, " * 10_000,
    ],
    ids=lambda each: each[:20],
)
def test_a_huge_or_senseless_strategy_goes_to_review(answer):
    assert judged(SQUARES, "row", answer).verdict == "review"


@pytest.mark.parametrize(("count", "verdict"), [(4, "wrong"), (9, "review")])
def test_only_a_few_roots_are_compared(count, verdict):
    roots = " + ".join(f"sqrt({sympy.prime(k + 1)})" for k in range(count))
    assert {judged(SQUARES, part, f"({roots})/100").verdict for part in ("column", "value")} == {verdict}


def test_a_field_grows_only_when_it_must():
    two, three, six = (Algebraic.of(n).root(2) for n in (2, 3, 6))
    field = Field([], lambda: None)
    a, b, c = field.settled(lambda: list(map(field.of, (two, three, six))))
    assert (a.algebraic, b.algebraic, field.root.polynomial.degree()) == (two, three, 4)
    assert a * b == c


def test_a_class_is_graded_and_a_book_is_audited(tmp_path):
    (tmp_path / "duel.game").write_text(
        f"players I II\nI picks x from [0, 1] secretly\nII picks y from [0, 1]\npayoff: {CAPPED}\n"
    )
    (tmp_path / "set.toml").write_text('id = "Id"\n[[question]]\ngame = "duel.game"\ncolumn = "A"\nvalue = "B"\n')
    (tmp_path / "class.csv").write_text('Id,A,B\n1,"II: density 2/(3y^3) on [1/2, 1]",0.33\n2,uniform,1/3\n')
    grades = eg.grade(tmp_path / "set.toml", tmp_path / "class.csv", tmp_path / "out.csv")
    assert [each.score for each in grades.scores] == [2, 1]
    entry = '[[answer]]\ngame = "duel.game"\nname = "{}"\ncolumn = "density {}/y^3 on [1/2, 1]"\nvalue = "1/3"\n'
    (tmp_path / "book.toml").write_text("".join(entry.format(each, each) for each in ("0.667", "0.666", "0.7", "0.8")))
    findings = eg.audit(tmp_path / "book.toml").findings
    assert [(each.name, each.judgement.mistake) for each in findings] == [
        ("0.666", "truncated"),
        ("0.8", "not a distribution"),
    ]
