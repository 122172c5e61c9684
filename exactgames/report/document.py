"""Defines the blocks of a report and the lines in them.

A plain string is always text, and every renderer escapes it. Plain text is meant for a terminal, and the other formats
for print. `Name`, `Variant` and `ReadingNote` are strings that the two show differently.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias


@dataclass(frozen=True, slots=True)
class Math:
    """A formula, spelt both as plain text and as LaTeX."""

    text: str
    latex: str


Line: TypeAlias = tuple[str | Math, ...]
Part: TypeAlias = str | Math | Line


class Name(str):
    """The label of a strategy, an action or a state. In print it has a type of its own, so that a label such as 1
    cannot be taken for a number, and one such as R1 gets a real subscript.
    """

    __slots__ = ()


class Variant(str):
    """Terse words for a terminal, in whose place print has the line `printed`. Make one with `variant`."""

    printed: Line
    terse: Line


class Preface(str):
    """Words that introduce a game only in general terms. A problem that tells the game's story leaves them out."""

    __slots__ = ()


class ReadingNote(str):
    """A remark on how a file was read. It is for whoever gave the file, so LaTeX and Markdown leave out a paragraph
    that holds one.
    """

    __slots__ = ()


class Paragraph(NamedTuple):
    """A block of running text and formulas."""

    content: Line


class Table(NamedTuple):
    """A block with rows of cells under a header. The first column names the rows."""

    header: Sequence[Line]
    rows: Sequence[Sequence[Line]]
    numeric: bool = True  # whether the other columns align to the right
    footer: int = 0  # how many of the last rows are totals, which print sets under a rule
    is_bare: bool = False  # whether print leaves out the header and the first column, and shows a matrix in brackets


class Display(NamedTuple):
    """A block of formulas, each on a line of its own. In print they are centred, and aligned at their first relation.

    Each may have a remark beside it, in `remarks`. `end` is the punctuation after the last formula.
    """

    formulas: Sequence[Math]
    end: str = "."
    remarks: Sequence[Line] = ()


class Facts(NamedTuple):
    """A block that lists short headings, each with its lines beside it."""

    items: Sequence[tuple[str, Sequence[Line]]]


class Cases(NamedTuple):
    """A block that gives a quantity by cases. Each case is a formula and the condition under which it holds."""

    heading: str
    cases: Sequence[tuple[Math, Line]]


class Heading(NamedTuple):
    """The title of a section. A major heading is one level higher, and starts a new page in LaTeX."""

    text: str
    is_major: bool = False


Point: TypeAlias = tuple[float, float]  # in centimetres


class Path(NamedTuple):
    """Straight lines through some points, drawn with one of the pens in `drawing.PENS`.

    If it has a `fill`, which is a grey from 0 for black to 1 for white, the path is closed and filled.
    """

    points: Sequence[Point]
    pen: str = "plain"
    fill: float | None = None


class Ring(NamedTuple):
    """A circle. If it has a `fill`, it is filled with that grey, as a `Path` is."""

    centre: Point
    radius: float
    fill: float | None = None


class Label(NamedTuple):
    """Text in a drawing. `anchor`, a key of `drawing.ANCHORS`, names the point of the text that lies at `place`."""

    place: Point
    content: Line
    anchor: str = "center"
    is_bold: bool = False


Shape: TypeAlias = Path | Ring | Label


class Drawing(NamedTuple):
    """A block that holds a picture and its caption. Later shapes cover earlier ones."""

    shapes: Sequence[Shape]
    caption: Line


class Versions(NamedTuple):
    """A part of a report that a terminal and a book lay out differently. It is to blocks what `Variant` is to words."""

    terse: "Report"
    printed: "Report"


class Topic(Versions):
    """Blocks that concern only the things with these `names`, so that a short answer which does not ask for any of
    them can leave the blocks out. Make one with `about`.
    """

    names: frozenset[str]


PlainBlock: TypeAlias = Paragraph | Table | Display | Facts | Cases | Heading | Drawing
Block: TypeAlias = PlainBlock | Versions
Report: TypeAlias = Sequence[Block]


def line(*parts: Part) -> Line:
    """Return one line that has the parts one after another. A part that is itself a line is spliced in."""
    pieces: list[str | Math] = []
    for part in parts:
        pieces += part if isinstance(part, tuple) else (part,)
    return tuple(pieces)


def joined(parts: Iterable[Part], separator: str = ", ") -> Line:
    """Return one line that has the parts with a separator between them.

    >>> joined(["a", ("b", "c")])
    ('a', ', ', 'b', 'c')
    """
    return line(*[piece for part in parts for piece in (separator, part)])[1:]


def listed(parts: Iterable[Part], last: str = " and ") -> Line:
    """Return the parts as a sentence lists them.

    >>> "".join(listed("abc"))
    'a, b and c'
    """
    *others, final = parts
    return line(joined(others), last, final) if others else line(final)


def capitalised(content: Line) -> Line:
    """Return a line with a capital letter, unless it starts with a label or a formula."""
    first, *rest = content
    return (first[:1].upper() + first[1:], *rest) if type(first) is str else content


def variant(terse: str | Line, *printed: Part) -> Variant:
    """Return a part that a terminal shows as `terse`, and print as the other parts."""
    parts = line(terse)
    made = Variant("".join([part.text if isinstance(part, Math) else part for part in parts]))
    made.terse, made.printed = parts, line(*printed)
    return made


def about(names: Iterable[str], blocks: Report) -> Topic:
    """Return blocks that concern only the value or only some players, under the headings that those have in `Facts`."""
    made = Topic(blocks, blocks)
    made.names = frozenset(names)
    return made


def without_topics(report: Report, names: Iterable[str]) -> list[Block]:
    """Return the printed form of a report, without the blocks that are `about` nothing but these names."""
    unwanted = frozenset(names)
    return [
        each
        for block in report
        if not (isinstance(block, Topic) and block.names <= unwanted)
        for each in (without_topics(block.printed, unwanted) if isinstance(block, Versions) else [block])
    ]


def in_print(content: Line) -> Line:
    """Return a line with each `Variant` replaced by its printed form."""
    return line(*(in_print(part.printed) if isinstance(part, Variant) else part for part in content))


def one_version(report: Report, is_printed: bool) -> list[PlainBlock]:
    """Return the blocks of a report, with the printed or the terse form in the place of each `Versions`."""
    return [
        each
        for block in report
        for each in (one_version(block[is_printed], is_printed) if isinstance(block, Versions) else [block])
    ]


def for_readers(report: Report) -> list[PlainBlock]:
    """Return the blocks of a report without the notes about reading, and without paragraphs that are empty in print."""
    return [
        block
        for block in one_version(report, is_printed=True)
        if not isinstance(block, Paragraph)
        or (any(in_print(block.content)) and not isinstance(block.content[0], ReadingNote))
    ]


def visible(text: str) -> str:
    r"""Return the text on one line, with escapes for the characters that would steer a terminal or reorder the page.

    >>> print(visible("a\x1b[2Jb\n"))
    a\x1b[2Jb\n
    """
    if text.isprintable():
        return text
    return "".join(ascii(character)[1:-1] if steers(character) else character for character in text)


def steers(character: str) -> bool:
    """Tell whether a character is a control code, a surrogate, a line separator, or a control of text direction."""
    reorders = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    return reorders or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")


STOP = variant("", ".")  # ends a line that is a sentence only in print
