"""The sample book in examples/, which has a problem of every kind."""

import re
from pathlib import Path

import pytest

import exactgames as eg
from exactgames.publishing.book import question_in, read_book
from exactgames.publishing.latex_edition import LatexEdition
from tests.report.markup import web_faults
from tests.report.typography import faults

BOOK = Path(__file__).parents[2] / "examples/book/book.toml"
KINDS = {path.parent.name for path in Path(eg.__file__).parent.glob("kinds/*/kind.py")} - {"unsized"}


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """The folder of the book in LaTeX, and its problems."""
    folder, problems, write = tmp_path_factory.mktemp("book"), [], LatexEdition.problem
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(LatexEdition, "problem", lambda self, problem: problems.append(problem) or write(self, problem))
        assert not eg.publish(BOOK, folder, "latex").faults
    return folder, problems


@pytest.mark.slow
def test_it_has_every_kind_and_each_certificate_verifies(published):
    folder, problems = published
    assert [each.question for each in problems] == list(map(question_in, read_book(BOOK).entries))
    assert {each.game._kind for each in problems} == KINDS
    for each in problems:
        assert eg.verify((folder / f"certificates/{each.slug}.json").read_bytes()).claims


def test_it_compiles_with_no_overfull_line(published, pdflatex):
    status, log = pdflatex(published[0] / "book.tex")
    assert status == 0, log[-800:]
    assert re.findall(r"Overfull.*|Missing character.*", log) == []


def test_a_copy_editor_would_mark_nothing(published):
    marked = {each.slug: faults([*each.statement, *each.answer, *each.solution]) for each in published[1]}
    assert {slug: found for slug, found in marked.items() if found} == {}


def test_every_page_and_every_kind_of_solution_is_typeset_for_the_web(published):
    problems = published[1]
    for each in problems:
        assert web_faults([*each.statement, *each.answer, *each.solution, *each.figures.values()]) == [], each.slug
    for game in {each.game._kind: each.game for each in reversed(problems)}.values():
        result = (eg.equilibria if game._kind in ("bimatrix", "bitree") else eg.solve)(game, verify=False)
        assert web_faults([*game._report(True), *result._report(True)]) == [], game._kind
