"""Sums up the marked rows of a sheet, as the `Grades` that `grade` returns and the cases for the rulings file."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from exactgames.answers.verdicts import RIGHT, VERDICTS, Judgement
from exactgames.core.frozen import FrozenMapping
from exactgames.errors import counted, quoted, warn
from exactgames.teaching.grading.assignment import Assignment
from exactgames.teaching.grading.classlist import ClassList, key_of
from exactgames.teaching.grading.gradebook import feedback_text
from exactgames.teaching.grading.grades import Grades, Mistake, Pending, Score, Wrong
from exactgames.teaching.grading.marking import Attempt, Layout
from exactgames.teaching.grading.rulings import Case

SUMMARY = re.compile(r"(?:(?:grand|overall|class|group) )?(?:totals?|sum|average|mean|median):?", re.IGNORECASE)
MARKED_DOWN = "wrong", "incomplete"
SUSPECT = 5  # so many answers without a right one suggest that a column is mismatched


class Tally(NamedTuple):
    """The judgement that was `found` on a case, and the `students` who gave that answer."""

    found: Judgement
    students: list[str]

    @property
    def remark(self) -> str:
        """The comment on the case in the rulings file."""
        if self.found.verdict == "review":
            return self.found.feedback
        who = self.students[0] if len(self.students) == 1 else counted(len(self.students), "student")
        return f"Marked {self.found.verdict}, from {who}. {feedback_text(self.found)}"


def tallies_of(groups: Sequence[Sequence[Attempt]], verdicts: Collection[str]) -> dict[Case, Tally]:
    """Return the cases that got one of these verdicts, with the commonest first. Each group counts as one student."""
    tallies = dict[Case, Tally]()
    for group in groups:
        own = {
            case: found
            for attempt in group
            for case, found in zip(attempt.cases, attempt.judgements, strict=True)
            if case and found.verdict in verdicts
        }
        for case, found in own.items():
            tallies.setdefault(case, Tally(found, [])).students.append(group[0].student)
    return dict(sorted(tallies.items(), key=lambda each: -len(each[1].students)))


def warn_of_doubts(attempts: Sequence[Attempt], layout: Layout, grades: Grades) -> None:
    """Warn of rows that may be no students, and of answers that may have been matched to the wrong question."""
    doubtful = [
        f"row {each.number} ({quoted(each.student) if each.student else 'no id'})"
        for each in attempts
        if not each.student or SUMMARY.fullmatch(each.student)
    ]
    if doubtful:
        listed = ", ".join(doubtful[:5]) + ", ..." * (len(doubtful) > 5)
        warn(f"These were graded, but may be no students: {listed}. Give each a student's id, or delete it.")
    suspect = [
        column
        for column, counts in grades.verdicts.items()
        if counts["wrong"] + counts["review"] >= SUSPECT and not any(counts[each] for each in (*RIGHT, "incomplete"))
    ]
    if suspect and layout.is_by_order:
        cure = "correct the order that you gave" if layout.is_chosen else "give that with --columns"
        warn(f"Nobody has {', '.join(suspect)} right. If the quiz asks in another order, {cure}.")


def summary_of(
    attempts: Sequence[Attempt],
    counting: Sequence[Attempt],
    tallies: dict[Case, Tally],
    assignment: Assignment,
    layout: Layout,
    rulings: Path,
) -> Grades:
    """Return the summary of all the `attempts`, in which the scores and verdicts are those of the `counting` ones."""
    verdicts, mistakes = defaultdict[str, Counter[str]](Counter), Counter[tuple[str, str]]()
    for attempt in counting:
        for answer, found in zip(assignment.answers, attempt.judgements, strict=True):
            verdicts[answer.column][found.verdict] += 1
            mistakes[answer.column, found.mistake] += 1
    columns = [answer.column for answer in assignment.answers]
    roster = assignment.roster or ClassList.of_ids([])
    begun = dict.fromkeys(each.student for each in attempts if each.is_known)
    finished = {key_of(each.student) for each in attempts if each.is_finished}
    sources = zip(columns, layout.sources, strict=True)
    places = dict.fromkeys([layout.register.place, *(link.place for link in layout.register.links)])
    return Grades(
        tuple(Score(each.student, each.score) for each in counting),
        FrozenMapping({name: FrozenMapping({each: verdicts[name][each] for each in VERDICTS}) for name in columns}),
        tuple(Mistake(column, mistake, count) for (column, mistake), count in mistakes.most_common() if mistake),
        tuple(
            Pending(case.column, case.answer, len(students))
            for case, (found, students) in tallies.items()
            if found.verdict == "review"
        ),
        rulings,
        assignment.judges.unchecked,
        wrong=tuple(
            Wrong(case.column, case.answer, found.read_as, len(students), case.game)
            for case, (found, students) in tallies.items()
            if found.verdict != "review"
        ),
        columns=FrozenMapping({name: source.described(layout.sheet) for name, source in sources}),
        missing=tuple(student for student in roster.ids if student not in begun),
        unknown=tuple(dict.fromkeys(each.student for each in attempts if each.student and not each.is_known)),
        unfinished=tuple(student for student in begun if key_of(student) not in finished),
        _platform=layout.export.platform,
        _identifiers=tuple(layout.sheet.headings[k] for k in places),
        _roster=roster,
    )
