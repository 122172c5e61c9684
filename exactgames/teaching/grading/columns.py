"""Finds where a sheet holds each answer: in the column that the assignment names, or else by the order of a quiz."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from exactgames.errors import GameError, counted, quoted
from exactgames.teaching.grading.assignment import Answer
from exactgames.teaching.grading.classlist import CANVAS
from exactgames.teaching.grading.exports import Export, Question
from exactgames.teaching.grading.sheets import Sheet

NAMED_PART = re.compile(r"(.+?),? part ([1-9]\d{0,3})", re.IGNORECASE | re.DOTALL)
LATEX = re.compile(r"\\[^,]|,\s*\\,")  # in such a cell, a backslash and a comma are a thin space
OF_A_QUIZ = re.compile(r"(?:response \d+|\d+(?::.*)?)(?:,? part \d+)?", re.IGNORECASE)  # a name that is meant literally
BY_HAND = 'name the columns in the assignment, as in row = "{} part 1"'


class Cell(NamedTuple):
    """The `text` of an answer. If it could not be taken out of its cell for certain, `doubt` says why."""

    text: str
    doubt: str = ""


class Source(NamedTuple):
    """Where an answer is: in the column at `place`, which may hold a `question` of a quiz.

    `parts` are the places of its parts within the cell, or None for the whole cell. `width` is the number of parts
    that the cell must have, or 0 if that is not known.
    """

    place: int
    question: Question | None = None
    parts: range | None = None
    width: int = 0

    def read(self, row: Sequence[str], export: Export) -> Cell:
        """Return the answer in a row. Several parts are the entries of one vector."""
        cell = row[self.place]
        if self.question is None:
            return Cell(cell)
        parts = export.parts(self.question, cell)
        if parts and self.parts:
            if len(parts) != (self.width or len(parts)) or len(parts) < self.parts.stop:
                return Cell(cell, f"The cell has {counted(len(parts), 'part')}, so this answer cannot be picked out.")
            parts = parts[self.parts.start : self.parts.stop]
        elif parts and export.platform == CANVAS and all(parts) and ("\\," not in cell or LATEX.search(cell)):
            return Cell(cell)
        if any(parts) and not all(parts):
            return Cell(cell, "Some of its parts are empty.")
        return Cell(("; " if any("," in part for part in parts) else ", ").join(filter(None, parts)))

    def described(self, sheet: Sheet) -> str:
        """Return the heading and the parts, as the summary shows them."""
        heading = " ".join(sheet.headings[self.place].split())
        heading = heading if len(heading) <= 60 else f"{heading[:57]}..."
        if not self.parts:
            return heading + ", all parts as one vector" * bool(self.question and self.question.word)
        first, last = self.parts.start + 1, self.parts.stop
        return f"{heading}, " + (f"part {first}" if first == last else f"parts {first} to {last}")


def named_source(name: str, sheet: Sheet, export: Export) -> Source | None:
    """Return the column with this name, or the part that a name like "Response 1 part 2" stands for, or else None."""
    questions = {question.place: question for question in export.questions}
    if (place := sheet.place_of(name)) is not None:
        return Source(place, questions.get(place))
    if (found := NAMED_PART.fullmatch(name)) and (place := sheet.place_of(found[1])) in questions:
        widths = export.widths(questions[place], sheet)
        if widths and int(found[2]) > max(widths):
            raise GameError(f"{quoted(found[1])} has {counted(max(widths), 'part')}. Correct {quoted(name)}.")
        return Source(place, questions[place], range(int(found[2]) - 1, int(found[2])), max(widths, default=0))
    return None


def chosen_questions(export: Export, names: Sequence[str], sheet: Sheet) -> list[Question]:
    """Return the questions that have these numbers or headings, in this order."""
    by_number, by_place = ({getattr(each, key): each for each in export.questions} for key in ("number", "place"))
    chosen = []
    for name in map(str.strip, names):
        if (question := by_number.get(name) or by_place.get(sheet.place_of(name))) is None:
            raise GameError(f"The quiz has no question {quoted(name)}. Choose from {', '.join(by_number)}.")
        if question in chosen:
            raise GameError(f"The question {quoted(name)} is chosen twice. Give it once.")
        chosen.append(question)
    return chosen


def fillings(question: Question, widths: set[int], run: Sequence[Answer], is_loose: bool) -> Iterator[list[Source]]:
    """Yield each way in which a question, whose cells have so many parts, can hold just this `run` of answers.

    Each answer takes one part, or each takes as many as it has entries. With `is_loose`, a comma may be the student's
    own, so one answer fits any cell.
    """
    if len(run) == 1:
        if is_loose or not widths or not run[0].size or widths & {1, run[0].size}:
            yield [Source(question.place, question)]
        return
    is_whole = {answer.column for answer in run} == set(run[0].question.values())
    for sizes in dict.fromkeys([(1,) * len(run), tuple(answer.size for answer in run)]):
        if all(sizes) and (sum(sizes) in widths or (not widths and is_whole and max(sizes) == 1)):
            ends = list(accumulate(sizes))
            yield [
                Source(question.place, question, range(end - size, end), ends[-1])
                for size, end in zip(sizes, ends, strict=True)
            ]


def sources_in_order(
    answers: Sequence[Answer], questions: Sequence[Question], sheet: Sheet, export: Export, are_chosen: bool = False
) -> list[Source]:
    """Deal the answers out to the questions in order. Refuse unless the numbers of parts allow exactly one way."""
    widths = [export.widths(question, sheet) for question in questions]
    is_loose = export.platform == CANVAS and len(questions) == len(answers)

    # After each question, this holds up to two ways to have dealt out each number of answers.
    ways: dict[int, list[list[Source]]] = {0: [[]]}
    for question, own in zip(questions, widths, strict=True):
        before, ways = ways, {}
        longest = 1 if export.holds_vectors(question, sheet) else len(answers)  # one strategy is not several answers
        for start, dealt in before.items():
            for end in range(start + 1, min(start + longest, len(answers)) + 1):
                for more in fillings(question, own, answers[start:end], is_loose):
                    ways[end] = [*ways.get(end, []), *(each + more for each in dealt)][:2]
    if len(found := ways.get(len(answers), [])) == 1:
        return found[0]
    listed = ", ".join(
        question.number + (f" with {max(own)} parts" if max(own, default=1) > 1 else "")
        for question, own in zip(questions, widths, strict=True)
    )
    example = questions[0].number if export.platform == CANVAS else questions[0].heading
    source = "--columns names" if are_chosen else "the quiz has"
    cure = "Change that list" if are_chosen else "List the questions that hold the answers with --columns"
    raise GameError(
        f"The assignment has {counted(len(answers), 'answer')}, and {source} "
        f"{counted(len(questions), 'question')} ({listed}). They "
        f"{'can be matched in more than one way' if found else 'do not match'}. {cure}, "
        f"or {BY_HAND.format(example)}."
    )


def sources_of(
    answers: Sequence[Answer], sheet: Sheet, export: Export, chosen: Sequence[str] | None
) -> tuple[list[Source], bool]:
    """Return the source of each answer, and whether they were matched by order and not by name."""
    if chosen is not None:
        if not export.platform:
            raise GameError("--columns chooses among the questions of a Moodle or Canvas quiz. Leave it out.")
        if not chosen:
            raise GameError("--columns names no question. Name some, or leave it out.")
        return sources_in_order(answers, chosen_questions(export, chosen, sheet), sheet, export, True), True
    named = [named_source(answer.column, sheet, export) for answer in answers]
    if export.platform and not any(named):
        if misnamed := [answer.column for answer in answers if OF_A_QUIZ.fullmatch(answer.column)]:
            raise sheet.lacks(misnamed[0])
        return sources_in_order(answers, export.questions, sheet, export), True
    for answer in (answer for answer, source in zip(answers, named, strict=True) if source is None):
        raise sheet.lacks(answer.column)
    return [source for source in named if source], False
