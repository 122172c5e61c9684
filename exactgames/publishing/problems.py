"""Solves one question of a book, and describes all its pages, for any format."""

from collections.abc import Sequence
from typing import NamedTuple

from exactgames.aliases import Json
from exactgames.core.certified import Certified, in_words
from exactgames.core.game import Game
from exactgames.core.gate import Gate
from exactgames.core.solution import Solution
from exactgames.errors import GameError, warn
from exactgames.finite.optimal_set import CENTRES
from exactgames.kinds.contract import kind_of
from exactgames.kinds.solving import studied
from exactgames.publishing.asking import request, require_one_task, result_for, short_answer, short_form, without_game
from exactgames.publishing.book import Question, slug_of
from exactgames.publishing.prose import paragraphs
from exactgames.publishing.quantities import quantities_of
from exactgames.report import Block, Facts, Line, Paragraph, Reportable, Table, line
from exactgames.report.document import Drawing, Preface, for_readers, in_print
from exactgames.teaching.drawing import picture_of, unsolved_picture
from exactgames.teaching.explaining import explanation_of, require_explainable


class Problem(NamedTuple):
    """A question with everything that is printed for it.

    `figures` holds each drawing under the stem of its file, whether a page shows it or not. `standing` says in a
    sentence how far the `certificate` covers the answer. `methods` are those that the worked solution used.
    """

    question: Question
    game: Game
    solved: Solution
    statement: list[Block]
    answer: list[Block]
    solution: list[Block]
    methods: tuple[str, ...]
    figures: dict[str, Drawing]
    quantities: dict[str, Line]
    certificate: Json
    standing: str
    unchecked: str

    @property
    def slug(self) -> str:
        return slug_of(self.question.name)

    def stem_of(self, drawing: Drawing) -> str:
        """Return the stem of the file of a drawing on one of the pages."""
        return next(stem for stem, each in self.figures.items() if each == drawing)


def problem_of(question: Question, game: Game, verify: bool) -> Problem:
    """Solve the game once, and write the problem, the short answer and the worked solution from that solution."""
    require_one_task(question)
    require_explainable(game, question.method, question.steps, question.dice)
    solution = studied(game, gate := Gate(verify))
    result = result_for(question, game, solution, gate)
    form = short_form(question, game, result)
    unsolved, solved = drawings_of(question, game, solution, gate)
    if question.against is not None or question.pure:
        worked, methods, findings = list(result._report(False)), tuple[str, ...](), list[Block]()
    else:
        explanation = explanation_of(game, solution, gate, question.method, question.steps, question.dice)
        worked, methods = list(explanation._report(False)), explanation.methods
        findings = [Facts(explanation._findings)] if explanation._findings else []
    if question.figure is False:
        worked = [block for block in worked if not isinstance(block, Drawing)]
    elif solved and isinstance(question.figure, str) and solved not in worked:
        worked.append(solved)
    slug, proved = slug_of(question.name), result if isinstance(result, Certified) else solution
    others = [block for block in worked if isinstance(block, Drawing) and block != solved]
    figures = {slug: solved, f"{slug}_unsolved": unsolved} | {f"{slug}_{k}": each for k, each in enumerate(others, 1)}
    return Problem(
        question,
        game,
        solution,
        statement_of(question, game, result, unsolved),
        merged([*findings, *short_answer(question, game, result, form)]),
        without_game(worked, game) if question.rules else untitled(worked, game.title),
        methods,
        {stem: drawing for stem, drawing in figures.items() if drawing},
        {} if kind_of(game).is_general_sum else quantities_of(solution),
        proved.certificate,
        standing_of(proved, is_answer=proved is result, is_short=bool(form)),
        gate.unchecked,
    )


def merged(blocks: Sequence[Block]) -> list[Block]:
    """Join the first two blocks if both are lists of facts, so that their headings line up."""
    if len(blocks) > 1 and isinstance(blocks[0], Facts) and isinstance(blocks[1], Facts):
        return [Facts([*blocks[0].items, *blocks[1].items]), *blocks[2:]]
    return list(blocks)


def drawings_of(
    question: Question, game: Game, solution: Solution, gate: Gate
) -> tuple[Drawing | None, Drawing | None]:
    """Return the unsolved figure and the solved one, where they exist. Only one that was asked for by name must."""
    name = question.figure if isinstance(question.figure, str) else None
    possible = kind_of(game).figures(game)
    if question.figure is False or not (name or possible):
        return None, None
    try:
        solved = picture_of(game, name, gate, solution)._source
        has_unsolved = any(each.unsolved for key, each in possible.items() if name in (None, key))
        return unsolved_picture(game, name)._source if has_unsolved else None, solved
    except GameError as error:
        if name:
            raise
        warn(f"The figure is left out. {error}")
        return None, None


def statement_of(question: Question, game: Game, result: Reportable, unsolved: Drawing | None) -> list[Block]:
    """Return the page of the problem. A figure stands on it if it was named, or if it shows what the opening leaves
    out, as that of a tree does.
    """
    opening, whole = list(game._opening(False)), list(game._report(False))
    has_table = any(isinstance(block, Table) for block in for_readers(opening))
    shows_rules = unsolved is not None and opening != whole and not has_table
    blocks: list[Block] = [*paragraphs(question.text)]
    if question.rules:
        rules = opening if shows_rules else whole
        blocks += untitled(rules, game.title, bool(question.text)) if question.title or question.text else rules
    if unsolved and (isinstance(question.figure, str) or (shows_rules and question.rules)):
        blocks.append(unsolved)
    if isinstance(question.ask, str):
        return [*blocks, *paragraphs(question.ask)]
    return [*blocks, *([Paragraph(request(question, game, result))] if question.ask else [])]


def untitled(blocks: Sequence[Block], title: str, has_story: bool = False) -> list[Block]:
    """Return a game's report without the title that opens it, for a problem that the author has introduced.

    If the problem `has_story` of its own, the general words that introduce the game go too.
    """
    first, *others = for_readers(blocks)
    if not isinstance(first, Paragraph):
        return [first, *others]
    parts = list(filter(None, in_print(first.content)))
    if has_story and (prefaces := [k for k, part in enumerate(parts) if isinstance(part, Preface)]):
        k = prefaces[0]
        del parts[k : k + 1 + (parts[k + 1 : k + 2] == [" "])]
    if title and isinstance(parts[0], str) and parts[0].startswith(opening := title.rstrip(".") + "."):
        parts[0] = parts[0].removeprefix(opening).lstrip()
    return [Paragraph(line(*parts)), *others]


def standing_of(proved: Certified, is_answer: bool, is_short: bool) -> str:
    """Say whether the checker accepted a problem's certificate, and what that leaves out."""
    if not proved.verified:
        return "It is unchecked."
    if not is_answer:
        return "Accepted. It covers the solution of the game, but not the answer to this question."
    left_out = proved._uncertified()
    if is_short:  # a short form prints no central strategy
        left_out = [each for each in left_out if each != CENTRES]
    return f"Accepted. It does not cover {in_words(left_out)}." if left_out else "Accepted."
