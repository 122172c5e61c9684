"""Shows the lines of a recursion in a report."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from exactgames.exact.expressions import Expression
from exactgames.exact.formulas import symbol
from exactgames.exact.writing import Binding, written
from exactgames.finite.labels import numbered
from exactgames.kinds.recursion.rules import ONE, ZERO, Cell, Pattern, Reference, Rule, called
from exactgames.report import Block, Line, Math, Paragraph, Table, line
from exactgames.report.document import Display, Name, Versions
from exactgames.report.expressions import bare, expression_math
from exactgames.report.linear import chain, signed_sum
from exactgames.report.numbers import exact


def game_math(family: str, indices: Sequence[Math]) -> Math:
    """Return the name of a game with its indices."""
    name = exact(symbol(family)).latex
    return Math(called(family, [each.text for each in indices]), called(name, [each.latex for each in indices]))


def pattern_math(family: str, pattern: Pattern) -> Math:
    return game_math(family, [exact(position.formula) for position in pattern])


def head_line(rule: Rule) -> Line:
    return line(pattern_math(rule.family, rule.pattern), guard_line(rule))


def guard_line(rule: Rule) -> Line:
    return () if rule.guard is None else line(" for ", expression_math(rule.guard))


def enclosed(formula: Expression, least: Binding) -> Math:
    """Return a formula, in brackets unless it binds as tightly as `least`."""
    math = expression_math(formula)
    return math if written(formula)[1] >= least else Math(f"({math.text})", rf"\left({math.latex}\right)")


def signed_term(reference: Reference) -> tuple[str, Math]:
    """Return the sign of a game in an entry, and the game with its probability."""
    weight, sign = bare(reference.weight), "+"
    if weight.kind == "signed":
        weight, sign = weight.operands[0], weight.detail[0]
    elif weight.kind == "product" and (first := bare(weight.operands[0])).kind == "signed":
        weight, sign = weight._replace(operands=(first.operands[0], *weight.operands[1:])), first.detail[0]
    game = game_math(reference.family, list(map(expression_math, reference.indices)))
    if bare(weight) == ONE:
        return sign, game
    factor = enclosed(weight, Binding.PRODUCT)
    return sign, Math(f"{factor.text} {game.text}", rf"{factor.latex}\,{game.latex}")


def cell_math(cell: Cell) -> Math:
    """Return an entry as its payoff plus a weighted sum of games."""
    if not cell.references:
        return expression_math(cell.payoff)
    payoff = [("+", enclosed(cell.payoff, Binding.SUM))] * (cell.payoff != ZERO)
    return signed_sum([*payoff, *map(signed_term, cell.references)])


def matrix_table(corner: Line, rows: Sequence[Sequence[Math]]) -> Table:
    body = [[line(Name(label)), *map(line, row)] for label, row in zip(numbered("R", len(rows)), rows, strict=True)]
    return Table([corner, *(line(Name(label)) for label in numbered("C", len(rows[0])))], body)


def rule_blocks(rules: Sequence[Rule]) -> Iterator[Block]:
    """Yield a table for each line that is a matrix, and an equation for each other line."""
    for has_moves, run in groupby(rules, lambda rule: rule.has_moves):
        own = list(run)
        if has_moves:
            yield from (matrix_table(head_line(rule), [list(map(cell_math, row)) for row in rule.rows]) for rule in own)
            continue
        equations = [chain("=", pattern_math(rule.family, rule.pattern), cell_math(rule.rows[0][0])) for rule in own]
        guards = [() if rule.guard is None else line("for ", expression_math(rule.guard)) for rule in own]
        is_base = not any(each for rule in own for each in rule.references())
        opening = f"The base case{'s are' if own[1:] else ' is'}" if is_base else "Where nobody has a choice,"
        yield Versions(
            [Paragraph(line(equation, guard_line(rule))) for equation, rule in zip(equations, own, strict=True)],
            [Paragraph(line(opening)), Display(equations, remarks=guards if any(guards) else ())],
        )
