"""Spells numbers, lists and the user's text in Lean. The user's text goes only into strings and comments of a line."""

from collections.abc import Iterable, Sequence
from textwrap import fill

from exactgames.exact.digits import rational_text
from exactgames.exact.rationals import Rational
from exactgames.report.document import steers, visible

WIDTH = 120
LONG_LIST = 32  # from this length on, Lean reads a list in parts


def string(text: str) -> str:
    r"""Return a string literal. Half of a surrogate pair, which Lean cannot hold, becomes U+FFFD.

    >>> print(string('say "hi"\n\\'))
    "say \"hi\"\u000a\\"
    """

    def spelt(character: str) -> str:
        if steers(character):
            return "\\ufffd" if "\ud800" <= character <= "\udfff" else f"\\u{ord(character):04x}"
        return "\\" * (character in '"\\') + character

    return f'"{"".join(map(spelt, text))}"'


def comment(text: str) -> str:
    r"""Return a comment that only the end of its line can close.

    >>> print(comment("-/ a\nb"))
    -- -/ a\nb
    """
    return f"-- {visible(text)}"


def listed(items: Iterable[str]) -> str:
    """Return a list on one line."""
    return f"[{', '.join(items)}]"


def typed(items: list[str], kind: str) -> list[str]:
    """Give each item of a long list its type, which Lean would otherwise take minutes to infer."""
    return items if len(items) < LONG_LIST else [f"({item} : {kind})" for item in items]


def vector(numbers: Iterable[Rational]) -> str:
    """Return a list of rationals on one line."""
    return listed(typed(list(map(rational_text, numbers)), "Rat"))


def matrix(rows: Sequence[Sequence[Rational]]) -> str:
    """Return a list of rows, each on a line of its own, with the columns aligned."""
    texts = [list(map(rational_text, row)) for row in rows]
    widths = [min(max(map(len, column)), WIDTH // 4) for column in zip(*texts, strict=True)]
    lines = [listed(typed(list(map(str.rjust, row, widths)), "Rat")) for row in texts]
    return "  [" + ",\n   ".join(typed(lines, "List Rat")) + "]"


def wrapped(code: str, indent: int) -> str:
    """Break code at its spaces into indented lines. It must hold no string and no comment."""
    margin = " " * indent
    return fill(
        code,
        WIDTH,
        initial_indent=margin,
        subsequent_indent=margin + "  ",
        break_long_words=False,
        break_on_hyphens=False,
    )
