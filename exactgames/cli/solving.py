"""The command `solve`, which prints a game's solution and can save its certificate and its figure."""

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import click

import exactgames
from exactgames import limits
from exactgames.aliases import Json
from exactgames.catalog.naming import parse_settings
from exactgames.cli.arguments import Source
from exactgames.cli.command import Command, game_arguments, output_options, plot_option, verify_option
from exactgames.cli.output import Style
from exactgames.cli.waiting import progress_display
from exactgames.core.certified import Certified
from exactgames.core.gate import Gate
from exactgames.core.solution import require_digits
from exactgames.errors import GameError
from exactgames.finite.findings import AllFindings
from exactgames.formats.files.saving import require_writable, write_files
from exactgames.kinds.contract import kind_of
from exactgames.kinds.solving import solved
from exactgames.report import Facts, Report, Reportable, line
from exactgames.report.json_text import json_text
from exactgames.report.numbers import decimal


@dataclass(frozen=True)
class WithDecimal(Reportable):
    """A `result`, followed by its `value` as the decimal that --digits asks for."""

    result: Reportable
    value: str

    def _report(self, full: bool) -> Report:
        return [*self.result._report(full), Facts([("Decimals", [line("value is about ", decimal(self.value))])])]

    def _data(self) -> Json:
        return self.result._data() | {"decimal": self.value}


@click.command(cls=Command)
@game_arguments
@click.option("--all", "every", is_flag=True, help="Describe every optimal strategy.")
@click.option(
    "--max-vertices",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"With --all, list at most N vertices for each player. The default is {limits.VERTICES}.",
)
@click.option("--pure", is_flag=True, help="Say whether each player has a pure optimal strategy.")
@plot_option
@click.option("--certificate", type=Path, metavar="FILE", help="Also write a proof that `verify` checks.")
@click.option("--lean", type=Path, metavar="FILE", help="Also write a proof that Lean 4 checks, for a matrix.")
@click.option("--digits", type=click.IntRange(min=1), metavar="N", help="Give decimals of N significant digits.")
@click.option("--full", is_flag=True, help="Print every exact number of a large game, not a summary.")
@verify_option
@output_options
def solve(
    source: Source,
    every: bool,
    max_vertices: int | None,
    pure: bool,
    plot: Path | None,
    certificate: Path | None,
    lean: Path | None,
    digits: int | None,
    full: bool,
    verify: bool,
    style: Style,
) -> None:
    """Find the value of GAME and optimal strategies.

    GAME is - for standard input, a file, a name from `exactgames list`, or the game's text.
    The payoffs go to the first player, who in a matrix picks a row.

    \b
    Examples:
      exactgames solve "1 -2; -7 8"
      exactgames solve foxholes n=7 --all --certificate proof.json
      exactgames solve foxholes --all --lean Foxholes.lean
      exactgames solve foxholes n=2..10
      exactgames solve "0 2; t 1" --assume "t >= 0" --plot value.svg
      exactgames solve my-poker.game --pure
    """
    if max_vertices and not every:
        raise GameError("--max-vertices goes with --all. Add --all, or leave it out.")
    outputs = {"--plot": plot, "--certificate": certificate, "--lean": lean}
    if source.ranges:
        others = {"--all": every, "--pure": pure, **outputs, "--digits": digits}
        print_table(source, [option for option, given in others.items() if given], full, verify, style)
        return
    for path in filter(None, (certificate, lean)):
        require_writable(path, source.argument)
    with progress_display():
        given = source.load_to_draw(plot)
        require_apart({option: path for option, path in outputs.items() if path})
        if lean:
            from exactgames.lean.scope import require_statable

            require_statable(given, "--lean")
        if pure:
            kind_of(given).require(given, "pure_optima", "--pure")
        if every:
            kind_of(given).require(given, "optimal_sets", "--all")
        if digits:
            given._require_numeric("--digits")
            require_digits(digits)
        solution = solved(given, gate := Gate(verify))
        if digits and (rounded := solution._with_digits(digits)):
            solution, digits = rounded, None
        found = findings(solution, every, pure, max_vertices or limits.VERTICES)
        if found is not solution:
            gate.admit(found)
        picture = plot and exactgames.draw(solution, verify=verify)
        result = style.render(WithDecimal(found, solution.decimal(digits)) if digits else found, full)
        files = {plot: picture._content(plot)} if plot and picture else {}
        if certificate:
            files[certificate] = json_text(found.certificate).encode() + b"\n"
        if lean:
            files[lean] = lean_file(found, solution)
        write_files(files)
    style.emit(result)


def require_apart(outputs: dict[str, Path]) -> None:
    """Refuse two options that name the same file, since one would replace what the other wrote."""
    for (first, one), (second, other) in combinations(outputs.items(), 2):
        if one.resolve() == other.resolve() and (one.is_file() or not one.exists()):
            raise GameError(f"{first} and {second} name the same file. Give each its own.")


def lean_file(found: Any, solution: Any) -> bytes:
    """Return the content of the file for Lean, which proves the optimal sets if they were `found`."""
    from exactgames.lean.writer import lean_text

    sets = found.sets if isinstance(found, AllFindings) else found
    return lean_text(sets if isinstance(sets, exactgames.OptimalSets) else solution, found._standing, "--lean").encode()


def print_table(source: Source, options: list[str], full: bool, verify: bool, style: Style) -> None:
    """Print the table of sizes that a setting such as n=2..10 asks for. Refuse `options` that are about one game."""
    from exactgames.kinds.tabulating import size_table

    if options:
        raise GameError(f"{options[0]} is about one game, not a table of sizes. Give one size, or leave it out.")
    with progress_display():
        result = style.render(size_table(source.load_with, parse_settings(source.settings), Gate(verify)), full)
    style.emit(result)


def findings(solution: Any, every: bool, pure: bool, max_vertices: int) -> Certified:
    """Return the solution together with its optimal sets if `every` is set, and its pure optima if `pure` is."""
    kind = kind_of(solution.game)
    sets = kind.optimal_sets(solution, max_vertices) if every else None
    plans = kind.pure_optima(solution) if pure else None
    return AllFindings(solution, sets, plans) if sets and plans else sets or plans or solution
