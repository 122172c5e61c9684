"""The command that lists the classics."""

from collections.abc import Iterator
from typing import Any

import click

from exactgames.catalog.index import ENTRIES
from exactgames.cli.command import Command, output_options
from exactgames.cli.output import Style, emit
from exactgames.report import Paragraph, Report, Reportable, line


class Listing(Reportable):
    def usages(self) -> Iterator[tuple[str, str]]:
        for name, entry in ENTRIES.items():
            yield " ".join([name, *(f"{key}={value}" for key, value in entry.defaults.items())]), entry.summary

    def _report(self, full: bool) -> Report:
        return [Paragraph(line(f"{usage}: {rules}")) for usage, rules in self.usages()]

    def _data(self) -> Any:
        return [{"name": name, "parameters": entry.defaults, "rules": entry.summary} for name, entry in ENTRIES.items()]

    def text(self, *, full: bool = False) -> str:
        return "\n".join(f"{usage}\n    {rules}" for usage, rules in self.usages())


@click.command("list", cls=Command)
@output_options
def list_games(style: Style) -> None:
    """List the classic games, with the defaults of their parameters.

    \b
    Example:
      exactgames list
    """
    emit(style.render(Listing()))
