"""Marks each row of a sheet, and settles which row counts for each student."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from exactgames.answers.verdicts import Judgement
from exactgames.errors import located
from exactgames.progress import announce
from exactgames.teaching.grading.assignment import Assignment
from exactgames.teaching.grading.attempts import Timeline
from exactgames.teaching.grading.classlist import key_of
from exactgames.teaching.grading.columns import Source
from exactgames.teaching.grading.exports import Export
from exactgames.teaching.grading.grader import Grader
from exactgames.teaching.grading.rulings import Case
from exactgames.teaching.grading.sheets import Sheet
from exactgames.teaching.grading.students import Register


class Layout(NamedTuple):
    """How a `sheet` is read: the `export` that it is, the `register` of its students, and the source of each answer.

    `is_by_order` tells that the answers were matched to the questions of a quiz by their order, and
    `is_chosen` that the user stated that order.
    """

    sheet: Sheet
    export: Export
    register: Register
    sources: Sequence[Source]
    is_by_order: bool
    is_chosen: bool


@dataclass(eq=False)
class Attempt:
    """One `row` of a sheet, which has this `number` there, counting from 1.

    `judgements` has one for each answer, and `cases` has the case that a ruling on it would name, if there is one.
    `ceiling` is the most that the `score` can become when the answers under review are ruled on.
    """

    number: int
    row: Sequence[str]
    student: str
    is_known: bool
    is_finished: bool
    judgements: list[Judgement] = field(default_factory=list)
    cases: list[Case | None] = field(default_factory=list)
    score: Fraction = Fraction(0)
    ceiling: Fraction = Fraction(0)


class Standing(NamedTuple):
    """The attempt that `counts` for a student, among the `rivals` that could count after some ruling."""

    counts: Attempt
    rivals: Sequence[Attempt]

    @property
    def is_settled(self) -> bool:
        """Whether the score stands, however the answers under review are ruled on."""
        return all(each.ceiling <= self.counts.score for each in self.rivals)


def marked_attempts(layout: Layout, assignment: Assignment, grader: Grader) -> list[Attempt]:
    """Judge each row that has an id or an answer."""
    sheet, timeline, attempts = layout.sheet, Timeline(layout.sheet, layout.export), list[Attempt]()
    places = [layout.register.place, *(source.place for source in layout.sources)]
    for number, row in enumerate(sheet.rows[sheet.header + 1 :], sheet.header + 2):
        announce("Grading", len(attempts))
        if not any(row[k].strip() for k in places) or not timeline.is_begun(row):
            continue
        with located(f"Row {number}"):
            attempt = Attempt(number, row, *layout.register.student(row), timeline.is_finished(row))
        cells = {
            answer.column: grader.cell(answer, attempt.student, source, row, layout.export)
            for answer, source in zip(assignment.answers, layout.sources, strict=True)
        }
        for answer in assignment.answers:
            found, case = grader.judgement(answer, attempt.student, cells)
            attempt.judgements.append(found)
            attempt.cases.append(case)
            attempt.score += answer.marks[found.verdict]
            attempt.ceiling += max(answer.marks.values()) if found.verdict == "review" else answer.marks[found.verdict]
        attempts.append(attempt)
    return attempts


def standings_of(attempts: Sequence[Attempt], layout: Layout, policy: str) -> list[Standing]:
    """Return the standing of each known student who finished an attempt. The `policy` is one of `POLICIES`."""
    groups, timeline = defaultdict[str, list[Attempt]](list), Timeline(layout.sheet, layout.export)
    for attempt in (each for each in attempts if each.is_known and each.is_finished):
        groups[attempt.student if layout.register.links else key_of(attempt.student)].append(attempt)
    if policy == "best":
        return [Standing(max(own, key=lambda each: each.score), own) for own in groups.values()]
    chosen = [own[timeline.order([each.row for each in own])[-(policy == "last")]] for own in groups.values()]
    return [Standing(attempt, [attempt]) for attempt in chosen]
