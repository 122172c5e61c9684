"""The closing table: each claim of the five sources, and how far it is proved.

A script lists what it settles as `ROWS = [Row(...), ...]`. They enter the table only once its `prove()` has returned.
"""

import textwrap
from collections import Counter
from dataclasses import dataclass
from enum import Enum

WIDTH = 120


class Source(Enum):
    """A source's title, and its places in the order of reading."""

    GARDNER = 'Gardner, "Game Theory, Guess It, Foxholes"', ("The theory", "Guess It", "Foxholes")
    MORRA = '"Two Coin Morra"', ("At once", "In turn")
    MILTERSEN = (
        'Miltersen, "Pure Maximin Strategies and Perfect Information Games"',
        ("Section 1", "Section 2", "Section 3"),
    )
    PRISNER = (
        'Prisner, "Game Theory Through Examples": the contents, and the summary of Chapter 19',
        ("Chapter 19", "Contents"),
    )
    HI_LO = (
        'Sakaguchi and Mazalov, "Two-Person Hi-Lo Poker: Stud and Draw"',
        ("Abstract", "Theorem 1", "Theorem 2", "Table (3.1)", "Theorem 3", "Theorem 4", "Example 2", "Open case"),
    )

    def __init__(self, title: str, places: tuple[str, ...]) -> None:
        self.title, self.places = title, places


class Standing(Enum):
    """How far a claim is proved: the label in the table, and what it means."""

    GENERAL = "proved for all", "Proved for all parameters. The script checks the algebra and prints the argument."
    EXACT = "proved exactly", "Proved in exact arithmetic for the particular games that the claim is about."
    ARGUED = "proved in prose", "Proved for all games by a printed argument. The script only cross-checks it."
    CORRECTED = "corrected", "Wrong as printed. The row gives the correction, which is proved."
    CITED = (
        "cited",
        "Not proved here: a theorem that the source only quotes, a remark, or a figure that our copy lacks.",
    )
    PARTIAL = "proved in part", "Proved for some of the parameters. The row says what is left."
    SAMPLED = "sampled", "Checked at some values of the parameters, which is no proof."

    def __init__(self, label: str, meaning: str) -> None:
        self.label, self.meaning = label, meaning


@dataclass(frozen=True)
class Row:
    """A claim in our own words, with its place in a source."""

    source: Source
    place: str
    standing: Standing
    statement: str

    def __post_init__(self) -> None:
        if self.place not in self.source.places:
            raise ValueError(f"{self.place!r} is not a place in {self.source.title}. Use one of {self.source.places}.")


def rows(source: Source, place: str, *claims: tuple[Standing, str]) -> list[Row]:
    """Return the rows of several claims in one place."""
    return [Row(source, place, standing, statement) for standing, statement in claims]


def table(rows: list[tuple[str, Row]]) -> str:
    """Lay out the rows, each of which comes with the name of its script, and count them by their standing."""
    entries = [(row, f"{row.statement} [{name}]" if name else row.statement) for name, row in rows]
    lines = ["=== The claims of the sources ==="]
    for source in Source:
        own = [
            (row, text)
            for place in source.places
            for row, text in entries
            if (row.source, row.place) == (source, place)
        ]
        lines += ["", source.title] if own else []
        lines += [beside(f"  {row.place:<13}{row.standing.label:<17}", text) for row, text in own]
    counts = Counter(row.standing for _, row in rows)
    totals = [beside(f"  {counts[each]:>3} {each.label:<17}", each.meaning) for each in Standing if counts[each]]
    return "\n".join([*lines, "", "In all", *totals])


def beside(margin: str, text: str) -> str:
    return textwrap.fill(
        text, WIDTH, initial_indent=margin, subsequent_indent=" " * len(margin), break_on_hyphens=False
    )
