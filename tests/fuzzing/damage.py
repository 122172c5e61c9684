"""The ways in which a sample is damaged."""

import json
import re
import tomllib
from random import Random

from tests.checker.mutants import DELETED, DOUBLED, mutant, places

TOKEN = re.compile(r"\\?[^\W\d]+|\d+|[^\S\n]+|.", re.DOTALL)
MARKS = [*"()[]{}<>=+-*/^%!|&,;:.'\"`#$_~?@\\ \t\n\r", "..", "...", "**", "==", "<=", "!=", "->", "\\\\", "\n\n", '""']
UNUSUAL = [*"\0\x0b\x0c\x1c\x85\xa0\xad\u0301\u200b\u2028\u202e\ufeff\ud800²½①٣１−–×·√∞≤…πßİ€😀"]
NUMBERS = ["0", "-0", "00", "1", "2", "-1", "1/2", "0.5", ".5", "1.", "1,5", "1e3", "1e-400", "1e999999", "50%", "1/0"]
NUMBERS += ["0/0", "0^0", "0^-1", "(-1)^(1/2)", "sqrt(2)", "sqrt(-1)", "9^9^9", "99!", "9" * 25, "9" * 400, "9" * 5000]
NUMBERS += ["nan", "inf", "-inf", "t", "n", "1/t", "1/(t - t)", "2^t", "d[1]", "d[i]", "pi", "e", "I", "(1 < 2)"]
WORDS = ["if", "else", "and", "or", "not", "None", "lambda", "max(", "abs(", "floor(", "log(", "\\frac", "\\sqrt{"]
PIECES = MARKS * 2 + UNUSUAL + NUMBERS + WORDS
VALUES = [True, False, 0, -1, 2, 10**30, 0.5, float("inf"), float("nan"), "", " ", [], [[]], [1], ["a"], {}, {"a": 1}]


def damaged(text: str, other: str, random: Random) -> str:
    """Return a text after a few changes. Some bring in parts of `other`, which is a sample for the same reader."""
    for _ in range(random.choice([1, 1, 1, 2, 2, 3, 6])):
        pattern = TOKEN if random.random() < 0.85 else re.compile(r".*\n?")
        parts, others = pattern.findall(text) or [""], pattern.findall(other) or [""]
        start, source = random.randrange(len(parts)), random.randrange(len(others))
        end, way = start + random.choice([1, 1, 1, 2, 3, 5]), random.randrange(100)
        if way < 15:
            del parts[start:end]
        elif way < 40:
            parts[start : start + way % 2] = [random.choice(PIECES)]
        elif way < 58:
            parts[random.choice([k for k, part in enumerate(parts) if part.isdigit()] or [0])] = random.choice(NUMBERS)
        elif way < 78:
            parts[start : random.choice([start, end])] = others[source : source + random.choice([1, 1, 2, 4, 8])]
        elif way < 88:
            parts[start] = random.choice(parts)
        elif way < 93:
            parts[start:end] *= 2
        elif way < 97:
            parts = parts[:start] if way % 2 else parts[start:]
        else:  # a long run shows a pattern that backtracks, or a recursion without a limit
            run = "".join(parts[start:end]) if way < 99 else random.choice(MARKS)
            parts.insert(start, run * (random.choice([60, 600, 6000]) // max(len(run), 1)))
        text = "".join(parts)
    return text


def damaged_toml(text: str, other: str, random: Random) -> str:
    """Return damaged TOML. Most changes are made to one value, so that the file is still TOML."""
    if random.random() < 0.2:
        return damaged(text, other, random)
    settings = tomllib.loads(text)
    path, node = random.choice(list(places(settings)))
    if isinstance(node, str) and random.random() < 0.6:
        change = damaged(node, other, random)
    else:
        change = random.choice([*VALUES, DELETED, DOUBLED if isinstance(path[-1], int) else DELETED])
    return "\n".join(entries(mutant(json.dumps(settings), path, change)))


def entries(table: dict) -> list[str]:
    return [f"{in_toml(key)} = {in_toml(value)}" for key, value in table.items()]


def in_toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(entries(value)) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(in_toml, value)) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
