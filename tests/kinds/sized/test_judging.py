"""Answers to games for every size are wrong only at a named size, and right only with a proof."""

import json
import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random

import pytest

import exactgames as eg
from exactgames.answers import grammar
from exactgames.answers.spreads import spread_readings
from exactgames.answers.verdicts import VERDICTS, Rules
from exactgames.teaching.checking import judge_of
from tests.answers.test_reading_back import printed_answers

PAYOFFS = {
    "geometric": "(i == j) - (i > j)",
    "distance": "abs(i - j)",
    "harmonic": "(i == j) i",
    "miss": "-(i == j)",
    "binomial": "(-1)^(i + j) binomial(i - 1, j - 1)",
    "discount": "(i >= j) b^(i - j)",
}


@cache
def judge_for(name):
    if name == "foxholes":
        return judge_of(eg.catalog.foxholes("n"))
    game = eg.SizedGame(PAYOFFS[name], {"i": "1..n", "j": "1..n"}).assuming("n >= 2")
    return judge_of(game.assuming("0 < b < 1") if "b" in game.symbols else game)


# Each line is a verdict and an answer. A model wrote both.
ANSWERS = {
    ("geometric", "value"): r"""
        exact 1/(2^n - 1)
        exact v = \frac{1}{2^{n}-1}
        exact 1/(1 + 2 + 4 + ... + 2^(n-1))
        exact The value is 1/(2**n - 1) for all n >= 2.
        exact v_n = 1/(2^n - 1)
        exact (2^n - 1)^-1
        exact 1/(2ⁿ − 1)
        exact 2/(2ⁿ⁺¹ − 2)
        wrong 1/(n^2 - n + 1)
        wrong 1/(2^n - 1) + floor(n/40/2)
        wrong 1/2^n
        wrong 1/(2^(n-1))
        wrong -1/(2^n - 1)
        wrong 1/(2^n - 1) if n < 1000, else 0
        incomplete 1/(2^n - 1) for n >= 3
        review 1/(2^m - 1)
        review 1/(2^n - 1) if n < 100000, else 0
        review 1/(1 + ... + 2^(n-1))
        review 1/(2^n - 1) + binomial(n, n + 1)
        review 2^2^2^2^2^n
    """,
    ("foxholes", "value"): r"""
        exact 2/n if n is even, 2/(n+1) if n is odd
        exact 2/n (n even), 2/(n+1) (n odd)
        exact n even: 2/n; n odd: 2/(n+1)
        exact 2/n if n % 2 == 0 else 2/(n+1)
        exact 2/n for even n and 2/(n+1) otherwise
        exact 2/n if n ≡ 0 (mod 2), 2/(n+1) if n = 1 mod 2
        exact 1/k if n = 2k, 1/(k+1) if n = 2k+1
        exact 1/ceil(n/2)
        exact 1/k where k = ceil(n/2)
        exact 2/n if even, 2/(n+1) if odd
        exact 2/(n + n % 2)
        exact 2/(n + (n \bmod 2))
        exact \begin{cases} 2/n & n \text{ even} \\ 2/(n+1) & n \text{ odd} \end{cases}
        exact 1/floor((n+1)/2)
        exact 1/((n+1)//2)
        exact 2/(n + (n mod 2))
        exact 1/⌈n/2⌉
        exact \frac{1}{\left\lceil \frac{n}{2} \right\rceil}
        exact $1/\lceil n/2 \rceil$
        exact 4/(2n + 1 - (-1)^n)
        exact 1/ceil(n/2) = 1/floor((n+1)/2)
        wrong 2/n
        wrong 1/floor(n/2)
        wrong 2/n if n is odd, 2/(n+1) if n is even
        wrong 1/n!
        incomplete 2/n if n is even
        review 1/ceil(n/2) = 1/floor(n/2)
        review 2/(n + n mod 2)
        review 2/n or 2/(n+1)
        review 1/[n/2]
        review 1/F_n
    """,
    ("harmonic", "value"): r"""
        exact 1/H_n
        exact 1/H(n)
        exact 1/Hₙ
        exact \frac{1}{H_{n}}
        exact 1/(1 + 1/2 + ... + 1/n)
        exact 1/(1/n + 1/(n-1) + ... + 1)
        exact 1/(1 + \frac12 + \frac13 + \cdots + \frac{1}{n})
        exact 1/H_n, where H_n = 1 + 1/2 + ... + 1/n
        exact 1/H_n where H_n is the nth harmonic number
        exact 1/\sum_{k=1}^n 1/k
        exact \left(\sum_{i=1}^{n} \frac{1}{i}\right)^{-1}
        exact 1/sum(1/k, k=1..n)
        exact 1/(H_{n+1} - 1/(n+1))
        wrong H_n
        wrong 1/H_{n+1}
        wrong 1/(1 + 2 + ... + n)
        wrong 1/H_n^{(2)}
        review 1/H_n, where H_n = 1 + 2 + ... + n
        review 1/(1 + 1/3 + ... + 1/n)
        review 1/ln(n)
    """,
    ("distance", "value"): r"""
        exact (n-1)/2
        exact \binom{n}{2}/n
        exact C(n, 2)/n
        wrong n/2
    """,
    ("discount", "value"): r"""
        exact 1/(n - (n-1)b)
        wrong 1/(n - nb)
    """,
    ("discount", "row"): r"""
        exact (1-b, ..., 1-b, 1)/(n - (n-1)b)
        wrong uniform
    """,
    ("binomial", "value"): r"""
        review 1/(2^n - 1)
        wrong 1/(2^n + 1)
    """,
    ("miss", "row"): r"""
        exact uniform
        exact 1/n each
        exact 1/n
        exact p_i = 1/n for all i
        exact p_i = 1/n, i = 1, ..., n
        exact (1/n, ..., 1/n)
        exact (1/n, 1/n, \dots, 1/n)
        exact 1/n (1, 1, ..., 1)
        exact Pick each number with probability 1/n
        exact choose uniformly at random from 1..n
        exact all n rows equally likely
        exact uniform on {1, ..., n}
        exact pick a number at random
        exact 1/n in each hole
        wrong 1/(n-1) each
        wrong 1
        wrong always n
        wrong uniform on 1..n-1
        review uniform except 1
        review uniform on 1-n
        review uniform on 0..n-1
        review i from 1..n
        review k with probability 1 where k = n
        review (1/2, 1/2)
        review Column: uniform
    """,
    ("geometric", "row"): r"""
        exact p_i = 2^(n-i)/(2^n - 1)
        exact p_k = \frac{2^{n-k}}{2^n-1} for k = 1, \ldots, n
        exact 2^(n-i)/(2^n - 1)
        exact proportional to 2^(-i)
        exact p_i ∝ (1/2)^i
        exact (2^(n-1), 2^(n-2), ..., 1)/(2^n - 1)
        exact 2^(n-1) : ... : 4 : 2 : 1
        wrong p_i = 2^(i-1)/(2^n - 1)
        wrong p_i = 2^(n-i)
        wrong uniform
        review weight 2^(n-i) on i
    """,
    ("geometric", "column"): r"""
        exact q_j = 2^(j-1)/(2^n - 1)
        exact proportional to (1, 2, 4, ..., 2^(n-1))
        exact (1/(2^n-1), 2/(2^n-1), 4/(2^n-1), ..., 2^(n-1)/(2^n-1))
        wrong proportional to j
    """,
    ("harmonic", "row"): r"""
        exact proportional to 1/i
        exact p_i = 1/(i H_n)
        exact p(i) = (1/i)/(1 + 1/2 + ... + 1/n)
        exact play row i with probability inversely proportional to i
        exact (1, 1/2, 1/3, ..., 1/n)/H_n
        exact p_i = (1/i)/\sum_{i=1}^n 1/i
        wrong proportional to i
        wrong p_i = 1/i
    """,
    ("distance", "row"): r"""
        exact 1 and n with probability 1/2 each
        exact (1/2, 0, ..., 0, 1/2)
        exact (0.5,0,...,0,0.5)
        exact p_1 = p_n = 1/2
        exact p_1 = 1/2, p_n = 1/2, 0 otherwise
        exact 1/2 on 1, 1/2 on n
        exact 1: 1/2, n: 1/2
        exact the first and the last with equal probability
        exact both ends equally likely
        exact pick 1 or n with probability 1/2
        wrong 1 and n - 1 with probability 1/2 each
        wrong (1/2, 1/2, 0, ..., 0)
        wrong uniform
        wrong (0, 1/2, 0, ..., 0, 1/2, 0)
        review 1 with probability 1/2, otherwise n
        review 1 or n
        review (1/2, 0, ..., 1/2)
    """,
    ("distance", "column"): r"""
        exact uniform
        exact (n+1)/2 if n is odd; n/2 and n/2 + 1 with probability 1/2 each if n is even
        exact floor((n+1)/2) and ceil((n+1)/2) with probability 1/2 each
        wrong ceil(n/2)
        wrong (n+1)/2
        incomplete (n+1)/2 if n is odd
    """,
    ("foxholes", "column"): r"""
        exact the odd holes with equal probability
        exact q_j = 1/ceil(n/2) if j is odd, 0 otherwise
        exact 1, 3, 5, ... with probability 1/ceil(n/2) each
        exact n even: (2/n, 0, 2/n, 0, ..., 2/n, 0); n odd: (2/(n+1), 0, ..., 0, 2/(n+1))
        exact if n is even, the even holes with equal probability; if n is odd, the odd holes with equal probability
        wrong hide uniformly in the even-numbered holes
        wrong uniform
        wrong odd holes with probability 2/n each
        review the odd holes
    """,
    ("foxholes", "row"): r"""
        wrong the odd holes with equal probability
        wrong 1, 3, ..., n with equal probability
    """,
    ("binomial", "row"): r"""
        review p_i = \binom{n}{i}/(2^n - 1)
        wrong uniform
    """,
}
CASES = [
    (name, part, *each.strip().split(" ", 1))
    for (name, part), lines in ANSWERS.items()
    for each in lines.split("\n")[1:-1]
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "part", "verdict", "answer"), CASES)
def test_typed_answers(name, part, verdict, answer):
    found = judge_for(name).judge(part, answer, Rules())
    assert found.verdict == verdict, found
    assert verdict != "wrong" or re.search(r"\bn = \d", found.feedback)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["foxholes", "harmonic", "binomial"])
def test_what_is_printed_reads_back(name):
    judge = judge_for(name)
    solution = judge.solution
    answers = [(part, answer) for part, answer, _ in printed_answers(solution)]
    answers += [("value", solution.value), ("value", json.loads(solution.json())["value"])]
    for part, answer in [*answers, ("row", solution.row), ("column", solution.column)]:
        found = judge.judge(part, answer, Rules())
        assert found.verdict == "exact" if solution.proved else found.feedback.startswith("It is right"), (
            answer,
            found,
        )
    assert len(answers) > 9


def test_many_cases_with_many_runs_have_one_reading():
    runs = [f"i = {first}, {first + 4}, ..., n - {4 - first} with probability 1/n each" for first in range(1, 4)]
    answer = "\n".join(f"for n = {n}, {n + 4}, {n + 8}, ...:\n" + "\n".join(runs) for n in range(4, 8))
    judge = judge_for("miss")
    (reading,) = spread_readings(answer, judge.words(0), judge.game.symbols)
    assert [len(case.content.stretches) for case in reading.content] == [3, 3, 3, 3]


def test_an_unknown_word_goes_to_review_and_nothing_raises():
    dice = Random(0)
    for name, part, _, answer in dice.sample(CASES, 25):
        words = answer.split(" ")
        words.insert(dice.randint(0, len(words)), "zyzzyva")
        assert judge_for(name).judge(part, " ".join(words), Rules()).verdict == "review", words
        pieces, donor = (re.findall(r"\w+|\s+|.", each) for each in (answer, dice.choice(CASES)[3]))
        start = dice.randint(0, len(pieces))
        pieces[start : start + dice.randint(0, 2)] = donor[dice.randrange(len(donor)) :][: dice.randint(0, 3)]
        assert judge_for(name).judge(part, "".join(pieces), Rules()).verdict in VERDICTS


@pytest.mark.parametrize("seed", range(6))
def test_verdicts_agree_with_the_matrices(seed):
    dice = Random(seed)
    name, side = dice.choice(["distance", "miss", "harmonic"]), dice.randrange(2)
    a, b, c = (dice.randint(0, 1) for _ in range(3))
    found = judge_for(name).judge(
        ["row", "column"][side], f"proportional to (1 + {a} (i - 1)(n - i))/i^{b * c}", Rules()
    )

    def is_optimal(n):
        weights = [Fraction(1 + a * (i - 1) * (n - i), i ** (b * c)) for i in range(1, n + 1)]
        matrix = judge_for(name).game.subs({"n": n})
        return eg.check(matrix, **{["row", "column"][side]: [each / sum(weights) for each in weights]}).correct

    if found.verdict == "wrong":
        assert not is_optimal(int(re.search(r"n = (\d+)", found.feedback)[1]))
    else:
        assert all(map(is_optimal, range(2, 9)))


def test_feedback_names_the_size_and_the_reply():
    found = judge_for("foxholes").judge("row", "the odd holes with equal probability", Rules())
    assert found.feedback == (
        "At n = 3, Soldier can punish it by picking j = 3. Gunner then wins 0 on average, and the value is 1/2."
    )
    assert "1/2" not in judge_for("foxholes").judge("value", "2/n", Rules(is_hint=True)).feedback


def test_python_objects_are_answers_too():
    for answer in {1: "1/2", "n": Fraction(1, 2)}, [0.5, 0, ..., 0, 0.5]:
        assert judge_for("distance").judge("row", answer, Rules()).verdict == "exact"


def test_a_verdict_that_rests_on_some_sizes_names_them():
    found = judge_for("binomial").judge("value", "1/(2^n - 1)", Rules())
    assert found.verdict == "review"
    assert re.fullmatch(r"It is right at n = 2 to \d+.*\. The game is not solved for every size\.", found.feedback)


def test_sizes_that_an_assumption_excludes_are_not_tried():
    game = eg.SizedGame("i == j", {"i": "1..n", "j": "1..n"}).assuming("2 <= n <= 6")
    assert eg.check(game, value="1/n if n <= 6, else 0").value.verdict != "wrong"


def test_the_rules_for_sizes_add_only_to_those_rules_that_they_mean_to():
    """Rules are known by their names alone, so a name that is used twice would change how other answers are read."""
    folder = Path(grammar.__file__).parent
    own, others = set(), set()
    for path in folder.glob("*.py"):
        names = re.findall(r'\b(?:define|rule|terminal)\(\s*"(\w+)"', path.read_text(encoding="utf-8"))
        (own if path.stem in ("wholes", "allotments") else others).update(names)
    assert own & others == {"PRIMARY", "PRODUCT", "SUM", "TEST", "CASE", "CLAIM"}
