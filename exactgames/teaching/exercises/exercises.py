"""Generates a set of exercises, and writes its problem sheets, worked solutions, key and assignment."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from random import Random
from typing import NamedTuple

from exactgames import limits
from exactgames.aliases import JsonValue
from exactgames.core.certified import verdict_keys
from exactgames.core.gate import Gate, warning
from exactgames.errors import GameError, quoted
from exactgames.finite.findings import OptimalSets
from exactgames.formats.files.decoding import file_bytes
from exactgames.formats.files.saving import write_files, writing
from exactgames.formats.writer import as_text
from exactgames.kinds.matrix.game import TEXTBOOK_SIDE
from exactgames.kinds.matrix.solution import MatrixSolution
from exactgames.progress import announce
from exactgames.report import Block, Heading, Paragraph, Report, Reportable, line, variant
from exactgames.teaching.exercises.building import TYPES, Wish, build, fingerprint
from exactgames.teaching.exercises.handouts import handouts
from exactgames.teaching.exercises.roster import class_list_of
from exactgames.teaching.explaining import Explanation, explain
from exactgames.teaching.grading.classlist import ClassList
from exactgames.teaching.grading.settings import FORMAT, in_toml
from exactgames.validation import as_path, require_choice, require_count, seed_text

ENDINGS = {"text": "txt", "markdown": "md", "latex": "tex"}
PARTS = {"row": "a", "column": "b", "value": "c"}


class Exercise(NamedTuple):
    """One exercise: the id of its `student`, its `number` on that student's sheet, and its `solution`.

    `student` is None without a roster, `number` counts from 1, and the game is `solution.game`.
    """

    student: str | None
    number: int
    solution: MatrixSolution


@dataclass(frozen=True, repr=False)
class Exercises(Reportable):
    """The outcome of `generate`, which prints as the problem sheets and iterates over its `exercises`.

    `repeats` holds each group of students who happened to get the same game.
    """

    exercises: tuple[Exercise, ...]
    repeats: tuple[tuple[str, ...], ...]
    _wants_all: bool
    _unchecked: str = ""
    _roster: ClassList | None = None

    @property
    def id_column(self) -> str | None:
        """The heading of the roster's column that gave the ids, or None if it had no heading."""
        return (self._roster and self._roster.identity) or None

    def __iter__(self) -> Iterator[Exercise]:
        return iter(self.exercises)

    def __len__(self) -> int:
        return len(self.exercises)

    def solutions(self) -> Explanation:
        """Return the worked solutions of all the exercises as one document.

        >>> "Question 2" in generate("2x2", 2).solutions().text()
        True
        """
        blocks = list[Block]()
        for student, number, solution in self:
            blocks += [
                Heading(f"{f'{student}: ' * bool(student)}Question {number}", is_major=True),
                *explain(solution.game, verify=not self._unchecked)._blocks,
            ]
        return Explanation((), tuple(blocks), self._unchecked)

    def save(self, folder: str | PathLike[str], format: str = "latex", *, standalone: bool = False) -> None:
        """Write the problems and the worked solutions to a folder, with key.csv and assignment.toml for `grade`.

        With a roster, the folder `handouts` in it gets each student's problems as a document of its own.
        `format` is "text", "markdown" or "latex", and with `standalone` LaTeX files are whole documents. Nothing is
        written if that would overwrite a file with different content.

        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     generate("2x2").save(folder, "markdown")
        ...     sorted(path.name for path in Path(folder).iterdir())
        ['assignment.toml', 'key.csv', 'problems.md', 'solutions.md']
        """
        require_choice("format", format, ENDINGS)

        def text_of(page: Reportable) -> str:
            return page._printed(format, standalone=standalone) + "\n"

        files = {
            f"problems.{ENDINGS[format]}": text_of(self),
            f"solutions.{ENDINGS[format]}": text_of(self.solutions()),
            "key.csv": self._key(),
            "assignment.toml": self._assignment(),
        }
        if self._roster:
            own = defaultdict[str, list[Exercise]](list)
            for exercise in self:
                own[exercise.student or ""].append(exercise)
            problems = {student: replace(self, exercises=tuple(each)) for student, each in own.items()}
            for stem, page in handouts(problems, self._roster).items():
                files[f"handouts/{stem}.{ENDINGS[format]}"] = page._printed(format, standalone=True) + "\n"
            files["assignment.toml"] += f"\n{self._roster.toml()}" * (len(self._roster.columns) > 1)
        write_folder(as_path("folder", folder), {name: text.encode() for name, text in files.items()})

    def _key(self) -> str:
        """Return the right answers as CSV, in the form of a sheet of responses that `grade` accepts."""
        rows, text = defaultdict[str, list[str]](list), io.StringIO()
        for student, _, solution in self:
            for own in solution._optima:
                corners = [f"({', '.join(map(str, vertex.probabilities))})" for vertex in own.vertices.listed]
                rows[student or "key"].append(corners[0] if own.is_unique else f"conv{{{', '.join(corners)}}}")
            rows[student or "key"].append(f"v = {solution.value}")
        header = [
            f"Q{number}{letter}" for number in sorted({each.number for each in self}) for letter in PARTS.values()
        ]
        csv.writer(text).writerows(
            [["Student", *header], *([as_text(student), *answers] for student, answers in rows.items())]
        )
        return text.getvalue()

    def _assignment(self) -> str:
        """Return the TOML assignment with which `grade` marks answers to these exercises."""
        lines, questions = (
            [f"format = {FORMAT}", 'id = "Student"'],
            defaultdict[int, list[tuple[str | None, str]]](list),
        )
        for student, number, solution in self:
            questions[number].append((student, in_toml(str([list(row) for row in solution.game._entries]))))
        for number, games in questions.items():
            lines += [
                "",
                "[[question]]",
                f'name = "Q{number}"',
                *(f'{part} = "Q{number}{letter}"' for part, letter in PARTS.items()),
            ]
            lines += ["all = true"] * self._wants_all
            lines += [
                f"game = {game}" if student is None else f"game.{in_toml(student)} = {game}" for student, game in games
            ]
        return "\n".join(lines) + "\n"

    def _report(self, full: bool) -> Report:
        wanted = "all the optimal strategies" if self._wants_all else "an optimal strategy"
        task = variant(
            f"Entries are paid to Row, who maximises. Find {wanted} of (a) Row and (b) Column, and (c) the value.",
            "In each game, Row picks a row, and at the same time Column picks a column. The entry is paid to Row. ",
            f"Find (a) {wanted} of Row, (b) {wanted} of Column, and (c) the value.",
        )
        blocks = list[Block]()
        for student, number, solution in self:
            blocks += [Heading(student or "Exercises", is_major=True), Paragraph(line(task))] if number == 1 else []
            blocks += [Heading(f"Question {number}"), solution.game._report(True)[-1]]
        return blocks + warning(self._unchecked)

    def _data(self) -> JsonValue:
        return [
            {
                "student": student,
                "number": number,
                "payoffs": solution.game._data()["payoffs"],
                "value": str(solution.value),
                "row": solution.row._data(),
                "column": solution.column._data(),
                **verdict_keys(self._unchecked),
            }
            for student, number, solution in self
        ]


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Write files into a folder, making it if necessary. Write nothing if one of them exists with other content."""
    paths = {folder / name: content for name, content in files.items()}
    for path, content in paths.items():
        with writing(path):
            is_taken = path.is_dir() or (path.exists() and file_bytes(path) != content)
        if is_taken:
            raise GameError(f"{quoted(str(path), 200)} holds something else, which would be lost. Name another folder.")
    write_files(paths, makes_folders=True)


def pair_of(given: object, pattern: str, error: str) -> tuple[int, int]:
    """Return two integers that are given as a pair, or as text that matches `pattern`. Otherwise raise `error` as a
    `GameError`.
    """
    found = re.fullmatch(pattern, given.replace("−", "-").strip()) if isinstance(given, str) else None
    pair = tuple(map(int, found.groups())) if found else given
    if not (isinstance(pair, tuple | list) and len(pair) == 2 and all(type(each) is int for each in pair)):
        raise GameError(error)
    return pair[0], pair[1]


def generate(
    shape: Sequence[int] | str = (3, 3),
    count: int = 1,
    *,
    seed: int | str | None = 0,
    entries: Sequence[int] | str = (-9, 9),
    max_denominator: int = 12,
    type: str = "mixed",
    roster: Iterable[object] | PathLike[str] | None = None,
    verify: bool = True,
    id: str | None = None,
) -> Exercises:
    """Return `count` different matrix games as exercises, with their solutions.

    `shape` is the numbers of rows and columns, as a pair or as text like "2x3". `entries` is the range of the integer
    payoffs, as a pair or as text like "-9..9". No denominator in an answer exceeds `max_denominator`. The `type` is one
    of these:

    - "mixed": the solution is unique and mixed, and no pure strategy dominates another;
    - "saddle": the solution is unique, and is a saddle point;
    - "dominance": the solution is unique, and dominated strategies can be deleted first;
    - "family": a player has many optimal strategies, and the exercise asks for them all.

    The same `seed` gives the same exercises, and None gives new ones each time. With a `roster` of ids, each student
    gets `count` exercises, which depend on the seed and the id but not on the rest of the roster. The roster may also
    be a file, such as Moodle's participants or Canvas's gradebook: a `Path`, or a name that ends in .csv or .xlsx. `id`
    is then the heading of the ids, which is otherwise chosen.

    Each solution first passes the independent checker. With `verify=False` that is skipped, and the sheets say so.

    >>> exercises = generate("2x3", 2, seed=1)
    >>> [(each.number, each.solution.game.shape) for each in exercises]
    [(1, (2, 3)), (2, (2, 3))]
    """
    wish = Wish(
        pair_of(shape, r"(\d{1,9}) ?[xX×] ?(\d{1,9})", "The shape must be like 3x3."),
        pair_of(entries, r"([-+]?\d{1,9}) ?\.\. ?([-+]?\d{1,9})", "The entries must be a range like -9..9."),
        max_denominator,
        type,
    )
    require_possible(wish, count)
    seed, gate = seed_text(seed), Gate(verify)
    listed = class_list_of(roster, id)
    students = [None] if listed is None else listed.ids
    if not students or "" in students or len(set(students)) < len(students):
        raise GameError("The roster is empty, or has an id that is empty or comes twice. Give each student one.")
    limits.require_at_most(limits.EXERCISES, count * len(students), "exercises", "Lower --count.")
    exercises, owners = list[Exercise](), defaultdict[tuple[object, ...], list[str]](list)
    for student in students:
        dice, seen = Random(json.dumps([seed, student])), set[tuple[object, ...]]()
        for number in range(1, count + 1):
            announce("Building exercises", len(exercises))
            exercises.append(Exercise(student, number, solution := gate.admit(build(dice, wish, seen))))
            gate.admit(OptimalSets(solution, *solution._optima))  # the key gives every optimal strategy
            owners[fingerprint(list(map(list, solution.game._entries)))].append(student or "")
    return Exercises(
        tuple(exercises),
        tuple(tuple(each) for each in owners.values() if len(each) > 1),
        type == "family",
        gate.unchecked,
        listed,
    )


def require_possible(wish: Wish, count: int) -> None:
    """Refuse a request that is malformed, or that plainly no game can meet."""
    require_choice("type", wish.type, TYPES)
    require_count("count", count)
    require_count("max_denominator", wish.most)
    if not 2 <= min(wish.shape) <= max(wish.shape) <= TEXTBOOK_SIDE:
        raise GameError(f"Each player needs from 2 to {TEXTBOOK_SIDE} strategies. Change --shape.")
    if wish.entries[0] >= wish.entries[1]:
        raise GameError("The entries need a range of at least two numbers, the lower first. Widen --entries.")
    if wish.most <= wish.core > 1:
        raise GameError(
            f"Mixing {wish.core} strategies unevenly needs a denominator of {wish.core + 1} or more. Raise "
            "--max-denominator."
        )
