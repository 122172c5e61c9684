"""Reads and extends the file of the instructor's rulings on answers that need review.

Cases are only ever appended to the file, so none of the instructor's edits is lost.
"""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from exactgames.errors import located, quoted, suggestion, warn
from exactgames.formats.files.decoding import decode, file_bytes
from exactgames.teaching.grading.settings import FORMAT, in_toml, load, require
from exactgames.teaching.grading.sheets import loose

OPENING = f"""# Rule on each answer once, and grade again. A ruling is what the student meant, such as "5/6",
# or one of the verdicts exact, rounded, incomplete, wrong and blank.
format = {FORMAT}
"""
KEPT_LENGTH = 200


class Case(NamedTuple):
    """An `answer` in a `column`, to which one ruling applies. `game` is empty unless each student has their own.

    If the verdict depends on the student's other answers to the question, `beside` holds those.
    """

    column: str
    answer: str
    game: str
    beside: str = ""

    @classmethod
    def of(cls, column: str, answer: str, game: str, beside: str = "") -> "Case":
        """Return the case of an answer, with its text tidied."""
        return cls(column, tidied(answer), game, tidied(beside))


def tidied(text: str) -> str:
    """Return text with single spaces. A long one is cut and given a hash of the whole."""
    text = " ".join(text.split())
    if len(text) <= KEPT_LENGTH:
        return text
    return f"{text[:100]}... {sha256(text.encode(errors='replace')).hexdigest()[:16]}"


def read_rulings(path: Path) -> dict[Case, str]:
    """Return the ruling on each case in the file, which is empty for a case that has not been ruled on.

    A missing file holds no cases. If a case comes twice, a ruling wins over an empty one.
    """
    if not path.exists():
        return {}
    with located(str(path)):
        require(settings := load(path), {"ruling": (list,)})
        for number, each in enumerate(settings.get("ruling", []), 1):
            with located(f"Ruling {number}"):
                require(each, dict.fromkeys([*Case._fields, "ruling"], (str,)), "column", "answer")
    listed = sorted(settings.get("ruling", []), key=lambda each: bool(each.get("ruling")))
    return {
        Case.of(each["column"], each["answer"], each.get("game", ""), each.get("beside", "")): each.get(
            "ruling", ""
        ).strip()
        for each in listed
    }


def for_columns(rulings: dict[Case, str], columns: Sequence[str]) -> dict[Case, str]:
    """Return the rulings with their columns spelt as the assignment spells them. Warn of a ruling on any other."""
    spelt = dict[str, str]()
    for name in dict.fromkeys(case.column for case in rulings):
        matches = [column for column in columns if loose(column) == loose(name)]
        spelt[name] = matches[0] if len(matches) == 1 else name
        if spelt[name] not in columns and any(ruling for case, ruling in rulings.items() if case.column == name):
            warn(
                f"The rulings on {quoted(name)} were not used: no question has that column.{suggestion(name, columns)}"
            )
    listed = sorted(rulings.items(), key=lambda each: bool(each[1]))  # a ruling wins over an empty one
    return {case._replace(column=spelt[case.column]): ruling for case, ruling in listed}


def with_cases(path: Path, cases: dict[Case, str]) -> bytes:
    """Return the file's content with an empty ruling appended for each case, and its remark as a comment."""
    text = decode(file_bytes(path))[0] if path.exists() else OPENING
    for case, remark in cases.items():
        keys = "".join(f"{key} = {in_toml(value)}\n" for key, value in case._asdict().items() if value)
        text += f'\n[[ruling]]  # {in_toml(remark)[1:-1]}\n{keys}ruling = ""\n'
    return text.encode(errors="replace")
