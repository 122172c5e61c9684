"""The parts of a report. A plain string is always text, and every renderer escapes it."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias


@dataclass(frozen=True, slots=True)
class Math:
    """A formula, as plain text and as LaTeX."""

    text: str
    latex: str


Line: TypeAlias = tuple[str | Math, ...]
Part: TypeAlias = str | Math | Line


class Paragraph(NamedTuple):
    content: Line


class Table(NamedTuple):
    """Rows of cells under a header. The first column names the rows."""

    header: Sequence[Line]
    rows: Sequence[Sequence[Line]]
    numeric: bool = True  # whether the other columns align to the right


class Facts(NamedTuple):
    """Headings, each with its lines beside it."""

    items: Sequence[tuple[str, Sequence[Line]]]


class Cases(NamedTuple):
    """A quantity that is given by different formulas under different conditions."""

    heading: str
    cases: Sequence[tuple[Math, Line]]


class Heading(NamedTuple):
    """A major one starts a page."""

    text: str
    is_major: bool = False


Point: TypeAlias = tuple[float, float]  # in centimetres


class Path(NamedTuple):
    """With a `fill`, which is a grey from 0 for black to 1 for white, it is closed."""

    points: Sequence[Point]
    pen: str = "plain"
    fill: float | None = None


class Ring(NamedTuple):
    centre: Point
    radius: float
    fill: float | None = None


class Label(NamedTuple):
    place: Point
    content: Line
    anchor: str = "center"
    is_bold: bool = False


Shape: TypeAlias = Path | Ring | Label


class Drawing(NamedTuple):
    """Later shapes cover earlier ones."""

    shapes: Sequence[Shape]
    caption: Line


Block: TypeAlias = Paragraph | Table | Facts | Cases | Heading | Drawing
Report: TypeAlias = Sequence[Block]


def line(*parts: Part) -> Line:
    """The parts, one after another."""
    return tuple(piece for part in parts for piece in (part if isinstance(part, tuple) else (part,)))


def joined(parts: Iterable[Part], separator: str = ", ") -> Line:
    """The parts with a separator between them.

    >>> joined(["a", ("b", "c")])
    ('a', ', ', 'b', 'c')
    """
    return line(*(piece for part in parts for piece in (separator, part)))[1:]


def visible(text: str) -> str:
    r"""Text on one line, with the characters that would steer a terminal or reorder the page spelt out.

    >>> print(visible("a\x1b[2Jb\n"))
    a\x1b[2Jb\n
    """
    if text.isprintable():
        return text
    return "".join(ascii(character)[1:-1] if steers(character) else character for character in text)


def steers(character: str) -> bool:
    reorders = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    return reorders or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
