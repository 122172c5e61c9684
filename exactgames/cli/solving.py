"""The commands that solve a game, verify its certificate, and list the classics."""

from functools import partial
from pathlib import Path
from typing import Any

import click

import exactgames
from exactgames import limits
from exactgames.api import sets_of
from exactgames.catalog.index import ENTRIES
from exactgames.cli.arguments import Source, source_bytes
from exactgames.cli.command import Command, game_arguments, output_options
from exactgames.cli.output import emit, json_text, rendered
from exactgames.cli.waiting import progress_display
from exactgames.errors import CertificateError, GameError
from exactgames.formats.saving import require_writable, write_file
from exactgames.matrix.findings import AllFindings, PureOptima
from exactgames.matrix.results import Solution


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
@click.option("--plot", type=Path, metavar="FILE", help="Also save the game's figure, as `draw` does.")
@click.option("--certificate", type=Path, metavar="FILE", help="Also write a proof that `verify` checks.")
@click.option("--digits", type=click.IntRange(min=1), metavar="N", help="With continuous hands, give N-digit decimals.")
@click.option("--full", is_flag=True, help="Print every exact number of a large game, not a summary.")
@output_options
def solve(
    source: Source,
    every: bool,
    max_vertices: int | None,
    pure: bool,
    plot: Path | None,
    certificate: Path | None,
    digits: int | None,
    full: bool,
    form: str,
) -> None:
    """Find the value of GAME and optimal strategies.

    GAME is - for standard input, a file, a name from `exactgames list`, or the game's text.
    The payoffs go to the first player, who in a matrix picks a row.

    \b
    Examples:
      exactgames solve "1 -2; -7 8"
      exactgames solve foxholes n=7 --all --certificate proof.json
      exactgames solve "0 2; t 1" --assume "t >= 0" --plot value.svg
      exactgames solve my-poker.game --pure
    """
    if max_vertices and not every:
        raise GameError("--max-vertices goes with --all. Add --all, or leave it out.")
    for path in filter(None, (certificate, plot)):
        require_writable(path, source.argument)
    with progress_display():
        given = source.load()
        if pure or (every and not isinstance(given, exactgames.ContinuousGame)):
            given._require_rational("--pure" if pure else "--all")
        if digits and not (isinstance(given, exactgames.ContinuousGame) and not given.symbols):
            raise GameError("--digits needs continuous hands and numeric stakes. Leave it out.")
        solution = exactgames.solve(given)
        solution = solution._with_digits(digits) if digits else solution
        found = findings(solution, every, pure, max_vertices or limits.VERTICES)
        result = rendered(found, form, full)
        if certificate:
            write_file(certificate, json_text(found.certificate).encode() + b"\n")
        if plot:
            from exactgames.teaching.figures.pictures import picture_of

            picture_of(given, None, solution).save(plot)
    emit(result)


def findings(solution: Solution, every: bool, pure: bool, max_vertices: int) -> Any:
    """A solution with what --all and --pure add to it."""
    sets = sets_of(solution, max_vertices) if every else None
    plans = PureOptima(solution, solution._pure_verdicts()) if pure else None
    return AllFindings(solution, sets, plans) if sets and plans else sets or plans or solution


@click.command(cls=Command)
@click.argument("certificate")
@partial(game_arguments, required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def verify(certificate: str, source: Source | None, as_json: bool) -> None:
    """Check a CERTIFICATE with the independent checker.

    With GAME, the certificate must be about that game. The exit status is 0 if it is valid, 1 if it is not,
    and 2 if it cannot be read.

    \b
    Example:
      exactgames verify proof.json foxholes n=7
    """
    try:
        with progress_display("Checking the certificate"):
            verified = exactgames.verify(source_bytes(certificate), source and source.load())
    except CertificateError as error:
        click.echo(f"Rejected: {error}", err=True)
        if as_json:
            emit(json_text({"valid": False, "reason": str(error)}))
        raise SystemExit(1) from None
    facts = {"valid": True, "kind": verified.kind, "game": verified.game, "claims": list(verified.claims)}
    emit(json_text(facts) if as_json else str(verified))


@click.command("list", cls=Command)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def list_games(as_json: bool) -> None:
    """List the classic games, with the defaults of their parameters.

    \b
    Example:
      exactgames list
    """
    games = [{"name": name, "parameters": entry.defaults, "rules": entry.summary} for name, entry in ENTRIES.items()]
    if as_json:
        emit(json_text(games))
        return
    for name, entry in ENTRIES.items():
        usage = " ".join([name, *(f"{key}={value}" for key, value in entry.defaults.items())])
        emit(f"{usage}\n    {entry.summary}")
