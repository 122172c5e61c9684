"""States the rules of a game whose payoff is a formula: as a list for a terminal, and as a display for a book."""

from collections.abc import Iterable

from exactgames.core.game import Game
from exactgames.exact.expressions import Expression
from exactgames.report import Block, Display, Facts, Line, Math, Paragraph, joined, line
from exactgames.report.expressions import CONDITIONS, bare, condition_math, expression_math, latex, operand

BRACKETS = "A statement in square brackets counts as one if it is true, and as zero if it is false."


def rule_facts(game: Game, pickings: Iterable[Line], payoff: Expression) -> Facts:
    """Return the rules as a terminal lists them: what each player picks, the payoff, and any assumptions."""
    facts = [(player, [picking]) for player, picking in zip(game.players, pickings, strict=True)]
    facts.append(("Payoff", [line(expression_math(payoff))]))
    if game._assumptions:
        facts.append(("Assume", [joined(map(condition_math, game._assumptions))]))
    return Facts(facts)


def payoff_blocks(opening: Line, entry: Math, payoff: Expression) -> list[Block]:
    """Return a sentence that starts with `opening`, and ends by displaying that `entry` equals the payoff."""
    rows, rest = list[str](), bare(payoff)
    while rest.kind == "conditional":
        chosen, condition, otherwise = rest.operands
        test = latex(condition) + r" \ne 0" * (bare(condition).kind not in CONDITIONS)
        rows.append(rf"{operand(chosen)} & \text{{if }} {test},")
        rest = bare(otherwise)
    last = operand(rest)
    if rest.kind in CONDITIONS:
        rows.append(rf"1 & \text{{if }} {latex(rest)},")
        last = "0"
    if rows:
        last = r"\begin{cases} " + r" \\ ".join([*rows, rf"{last} & \text{{otherwise.}}"]) + r" \end{cases}"
    formula = Math(f"{entry.text} = {expression_math(payoff).text}", f"{entry.latex} = {last}")
    blocks: list[Block] = [Paragraph(opening), Display([formula], "" if rows else ".")]
    return blocks + [Paragraph(line(BRACKETS))] * (r"\left[" in last)
