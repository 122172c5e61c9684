"""What an author meets who types a book, and uses its pieces in a document of their own."""

import json
import re
from pathlib import Path

import pytest

from exactgames.publishing.prose import paragraphs
from exactgames.report import markdown

from .test_publishing import PENNIES, entry, text


def test_numbers_are_right_in_bookmarks_running_heads_and_exponents(publish, pdflatex):
    publish(entry("Café 2", "ace-eight"))
    Path("mine.tex").write_text(
        r"""\documentclass[twocolumn]{article}\input{out/macros}\usepackage{hyperref}\pagestyle{headings}
        \begin{document}\tableofcontents\section{v \gamevalue{Café 2}}\input{out/solutions/cafe-2}\clearpage
        \sbox0{$2^\gamevalue{cafe-2}$}\sbox2{$2^{-\tfrac13}$}\ifdim\wd0=\wd2 \typeout{SAME}\fi end\end{document}""",
        "utf-8",
    )
    for _ in range(2):
        status, log = pdflatex(Path("mine.tex").resolve())
        assert status == 0 and "SAME" in log and "Token not allowed" not in log
    assert "v -1/3}" in Path("mine.out").read_text().replace(r"\000", "").replace(r"\040", " ")


def test_a_mixture_with_cases_is_quoted_as_one_vector_in_each(publish):
    publish(entry("a", "0 2; t 1"))
    assert r"\begin{cases} (1, 0) & \text{if } t \leq 0 \\ (0, 1) & \text{if } 0 < t \le 1 \\" in text("macros.tex")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("`3.14`", "$3.14$"),
        ("`0.25 x + 1/4`", r"$0.25 x + \frac{1}{4}$"),
        ("`2 * 0.50`", r"$2 \cdot 0.50$"),
        ("`50%`", r"$50\%$"),
        ("`x`3", "$x$&#8288;3"),
        ("`x``y`", "$x$&#8288;$y$"),
        ("a. First", r"a\. First"),
        ("iv) Fourth", r"iv\) Fourth"),
        ("Table: one", r"Table\: one"),
        ("http://a.invalid/b_c", r"http\://a.invalid/b\_c"),
    ],
)
def test_prose_is_printed_as_it_was_typed(typed, written):
    assert markdown.render(paragraphs(typed)) == written


@pytest.mark.parametrize(
    ("typed", "is_latex"),
    [
        ('"Let $x$ be"', True),
        (r"'\emph{all}'", True),
        (r'"2 \times 2"', True),
        (r'"\frac12"', True),
        ('"Pay $5, or ($6), or $7."', False),
        (r'"One,\r\n\ttwo"', False),
    ],
)
def test_latex_in_the_prose_is_warned_of(typed, is_latex, publish):
    assert publish(f"text = {typed}\n{PENNIES}text = {typed}").stderr.count("seems to hold LaTeX") == 2 * is_latex


@pytest.mark.parametrize(
    ("book", "cure"),
    [
        (PENNIES + 'parts = "value"', 'as in parts = ["value"'),
        (PENNIES.replace("[[question]]", "[question]"), "double brackets"),
        ("question = []", "Add a table [[question]]"),
    ],
)
def test_a_slip_in_the_toml_is_told_its_cure(book, cure, publish):
    assert cure in publish(book).stderr


def test_a_title_and_an_author_stay_text_in_the_settings(publish):
    words = json.dumps("A & B <b>x</b> &amp; {{< meta a >}} *c* $5")
    publish(f"title = {words}\nauthor = {words}\n{PENNIES}", "markdown")
    for name in "_quarto.yml", "_config.yml", "myst.yml":
        assert not re.search(r"</?b|&amp|\{\{", text(name))
    assert "&#123;&#60;" not in text("_quarto.yml")  # even half of a shortcode stops Quarto
    assert json.loads(text("_config.yml"))["author"].replace("\N{WORD JOINER}", "") == json.loads(words)
    assert json.loads(text("_quarto.yml"))["book"]["title"].endswith("&#42;c&#42; &#36;5")


def test_markdown_has_alt_text_and_a_heading_for_every_page(publish):
    publish(entry("ace", "ace-eight", figure="envelope"), "markdown")
    assert re.search(r"!\[Each line is .* v = -1/3\.\]\(figures/ace\.svg\)  \nEach line", text("solutions.md"))
    assert "## Problem 1\n" in text("problems.md") and "- [Answers](answers.md)" in text("index.md")
