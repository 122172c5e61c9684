"""A small document model, in which each result describes itself once, and its renderers."""

from exactgames.report.document import Block, Cases, Facts, Heading, Line, Math, Paragraph, Report, Table, joined, line
from exactgames.report.reportable import Reportable

__all__ = [
    "Block",
    "Cases",
    "Facts",
    "Heading",
    "Line",
    "Math",
    "Paragraph",
    "Report",
    "Reportable",
    "Table",
    "joined",
    "line",
]
