"""Names the strategies, cells and mixtures of a general-sum game, so that no label can be taken for a number."""

import re
from collections.abc import Sequence

from exactgames.finite.strategy import MixedStrategy
from exactgames.report import Line, Math, Name, joined, line, listed, variant
from exactgames.report.document import Part
from exactgames.report.names import is_numeral, name_math
from exactgames.report.numbers import exact
from exactgames.report.text import plain

NOUNS = "row", "column"
MOST_NAMED = 30
WORD = re.compile(r"[^\W\d_]+|[A-Za-z]_?[0-9]+")  # a label that can be a term of a sum


def all_of(labels: Sequence[Part]) -> Line:
    """Join labels, or lines, as a list in words."""
    return listed(Name(each) if type(each) is str else each for each in labels)


def some_of(labels: Sequence[Part], full: bool) -> Line:
    """Join labels as a list in words. Unless it is `full`, a long list ends by counting the rest."""
    if full or len(labels) <= MOST_NAMED:
        return all_of(labels)
    return all_of([*labels[:MOST_NAMED], line(f"{len(labels) - MOST_NAMED:,} more")])


def strategies(side: int, *labels: str) -> Line:
    """Return some of a player's strategies as a list in words, after "row" or "column" if one is a numeral.

    >>> plain(strategies(1, "2", "3")), plain(strategies(1, "left"))
    ('columns 2 and 3', 'left')
    """
    noun = f"{NOUNS[side]}{'s' * (len(labels) > 1)} "
    return line(noun, all_of(labels)) if any(map(is_numeral, labels)) else all_of(labels)


def cell_line(row: str, column: str) -> Line:
    return line("(", strategies(0, row), ", ", strategies(1, column), ")")


def set_line(labels: Sequence[str]) -> Line:
    """Return labels in curly brackets, as a line that can break after any comma."""
    names = list(map(name_math, labels))
    names[0] = Math("{" + names[0].text, r"\{" + names[0].latex)
    names[-1] = Math(names[-1].text + "}", names[-1].latex + r"\}")
    return joined(names)


def is_sum(strategy: MixedStrategy) -> bool:
    """Tell whether print shows a strategy as a sum, in which each label follows its probability."""
    return len(strategy.support) > 1 and all(map(WORD.fullmatch, strategy))


def mixture_line(strategy: MixedStrategy, is_bracketed: bool = False) -> Line:
    """Return a pure strategy by its label, and any other as a sum or in words, in brackets if they are asked for."""
    if len(strategy.support) == 1:
        return line(Name(strategy.support[0]))
    words = line("(", strategy._line(), ")") if is_bracketed else strategy._line()
    if not is_sum(strategy):
        return words
    total = " + ".join(rf"{exact(strategy[label]).latex}\,{name_math(label).latex}" for label in strategy.support)
    return line(variant(words, Math(plain(words), total)))
