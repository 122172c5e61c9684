"""Typed answers to each kind of game. A sample is the function that judges it, and its text."""

from functools import cache, partial

import exactgames as eg
from exactgames.answers.verdicts import Rules
from exactgames.teaching.checking import judge_of, pair_judge_of
from tests.answers.test_typed_answers import ANSWERS, judge_for
from tests.kinds.bimatrix import test_judging as pairs
from tests.kinds.sized import test_judging as sized
from tests.kinds.square import test_judging as square

ENDLESS = "players I II\nI picks i from 1..inf secretly\nII picks j from 1..inf\npayoff: "
OTHERS = {
    ENDLESS + "(i == j) - (i > 2)": {
        "value": ["0", "v = 1/2"],
        "row": ["1 with 1/2, 2 with 1/2", "(1/2, 1/2, 0, ...)"],
    },
    ENDLESS + "sign(i - j)": {"value": ["no value", "lower value -1, upper value 1"], "column": ["none", "always 3"]},
    "G(n) = [1, 0; 0, G(n-1)]; G(1) = 1": {"value": ["1/n", "v_n = 1/(n + 1)"], "row": ["(1/n, (n-1)/n)", "p = 1/n"]},
    "G = [G, 1; 1, 0]": {"value": ["1"], "row": ["(1 - e, e)", "no optimal strategy"], "column": ["(1, 0)"]},
}

judge_of_text, judge_of_pairs = cache(judge_of), cache(pair_judge_of)


def judged(make_judge, part, rules, text, **others):
    """Return the verdicts on an answer. The judge is made only now, so that a short run solves few games."""
    return make_judge().judge_parts({part: text, **others}, rules)


def to_finite_games():
    """Matrices, parameters, trees, stages and continuous hands."""
    return [
        (
            partial(judged, partial(judge_for, *case["game"]), case["part"], Rules(case.get("all", False))),
            case["answer"],
        )
        for case in ANSWERS
    ]


def to_every_size():
    return [
        (partial(judged, partial(sized.judge_for, name), part, Rules()), text)
        for name, part, _, text in sized.CASES
        if name != "binomial"  # whose search for a formula is long
    ]


def to_endless_games():
    """Infinite matrices, recursions and stages that need never end."""
    return [
        (partial(judged, partial(judge_of_text, game), part, Rules()), text)
        for game, parts in OTHERS.items()
        for part, texts in parts.items()
        for text in texts
    ]


def to_two_intervals():
    return [
        (partial(judged, partial(square.judge, game), part, Rules()), text)
        for game, rows in square.typed_answers().items()
        if game in (square.SQUARES, square.SILENT, square.NOISY)
        for part, _, text in rows
    ]


def about_equilibria():
    def asking(game, part, **others):
        return partial(judged, partial(judge_of_pairs, game), part, Rules(), **others)

    return [
        *((asking(game, "equilibria"), text) for (game, _), texts in pairs.LISTS.items() for text in texts),
        *((asking(game, "column", row=row), text) for game, row, text, _ in pairs.PAIRS if isinstance(text, str)),
        *((asking(pairs.OPERA, "value"), text) for text in ("(2/3, 2/3)", "Ann gets 2, Bob gets 1")),
    ]


def as_opponents():
    """Strategies to respond to, in which a fault is an error and not a verdict."""
    return [
        (lambda text, case=case: eg.respond(judge_for(*case["game"]).game, **{case["part"]: text}), case["answer"])
        for case in ANSWERS
        if case["part"] != "value" and case["game"][0] in ("ace-eight", "morra", "kuhn-poker")
    ]
