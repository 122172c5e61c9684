"""The commands that write a textbook's page."""

from pathlib import Path

import click

import exactgames
from exactgames.cli.arguments import Source
from exactgames.cli.command import Command, game_arguments, output_options
from exactgames.cli.output import emit, rendered
from exactgames.cli.waiting import progress_display
from exactgames.errors import GameError
from exactgames.formats.saving import require_writable
from exactgames.report import Reportable
from exactgames.report.document import visible

METHODS = ["auto", "saddle", "dominance", "oddments", "graph", "indifference", "pivot", "lp"]

standalone_option = click.option("--standalone", is_flag=True, help="Write a whole LaTeX document, not a fragment.")


def page_text(page: Reportable, form: str, standalone: bool) -> str:
    if standalone and form not in ("text", "latex"):
        raise GameError("--standalone writes LaTeX. Leave out the other format.")
    return page.latex(standalone=True) if standalone else rendered(page, form, full=False)


@click.command(cls=Command)
@game_arguments
@click.option("--method", type=click.Choice(METHODS), default="auto", help="The default goes in teaching order.")
@click.option("--plot", type=Path, metavar="FILE", help="Also save the game's figure, as `draw` does.")
@standalone_option
@output_options
def explain(source: Source, method: str, plot: Path | None, standalone: bool, form: str) -> None:
    """Work out the solution of GAME, step by step.

    \b
    Examples:
      exactgames explain ace-eight
      exactgames explain morra --method pivot --format latex
    """
    if plot:
        require_writable(plot, source.argument)
    with progress_display():
        text = page_text(exactgames.explain(game := source.load(), method), form, standalone)
        if plot:
            exactgames.draw(game).save(plot)
    emit(text)


@click.command(cls=Command)
@game_arguments
@click.option("-o", "--output", type=Path, required=True, metavar="FILE", help="It ends in .tex, .svg, .pdf or .png.")
@click.option(
    "--figure", type=click.Choice(["tree", "envelope", "triangle", "dials", "curves"]), help="If several suit the game."
)
@standalone_option
def draw(source: Source, output: Path, figure: str | None, standalone: bool) -> None:
    """Draw a figure of GAME and its solution.

    \b
    Examples:
      exactgames draw kuhn-poker -o kuhn.tex
      exactgames draw guess-it -o dials.pdf
    """
    require_writable(output, source.argument)
    with progress_display():
        exactgames.draw(source.load(), figure).save(output, standalone=standalone)


@click.command(cls=Command)
@click.option("--shape", default="3x3", show_default=True, help="Rows by columns.")
@click.option(
    "--count", type=click.IntRange(min=1), default=1, metavar="N", help="How many; with a roster, for each student."
)
@click.option("--seed", default="0", metavar="S", help="The same seed gives the same exercises.")
@click.option("--entries", default="-9..9", show_default=True, help="The range of the payoffs.")
@click.option(
    "--max-denominator", type=click.IntRange(min=1), default=12, show_default=True, metavar="N", help="In the answers."
)
@click.option(
    "--type", "kind", type=click.Choice(["mixed", "saddle", "dominance", "family"]), default="mixed", show_default=True
)
@click.option("--roster", type=Path, metavar="FILE", help="The students' ids, as a list, CSV or xlsx.")
@click.option("-o", "--output", type=Path, metavar="FOLDER", help="Write problems, solutions, a key and an assignment.")
@standalone_option
@output_options
def generate(
    shape: str,
    count: int,
    seed: str,
    entries: str,
    max_denominator: int,
    kind: str,
    roster: Path | None,
    output: Path | None,
    standalone: bool,
    form: str,
) -> None:
    """Make exercises that have pleasant answers.

    \b
    Examples:
      exactgames generate --shape 2x3 --count 5 --seed 1
      exactgames generate --roster class.csv --count 2 -o homework --standalone
    """
    from exactgames.teaching.exercises.roster import read_roster

    with progress_display("Building exercises"):
        students = read_roster(roster) if roster else None
        made = exactgames.generate(
            shape, count, seed=seed, entries=entries, max_denominator=max_denominator, type=kind, roster=students
        )
        text = page_text(made, form, standalone)
        if output:
            made.save(output, "latex" if standalone or form == "json" else form, standalone=standalone)
    for group in made.repeats:
        click.echo(visible(f"These students have the same game: {', '.join(group)}."), err=True)
    emit(
        text
        if not output or form == "json"
        else visible(f"Wrote the problems, solutions, key and assignment to {output}.")
    )
