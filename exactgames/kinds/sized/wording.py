"""Writes the solution of a game for every size as a report."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import sympy

from exactgames.aliases import Expr
from exactgames.exact.formulas import normal, symbol
from exactgames.exact.rationals import Rational
from exactgames.finite.wording import called
from exactgames.kinds.sized.game import SizedGame
from exactgames.kinds.sized.patterns import Mixture, Pattern, Run, value_cases
from exactgames.report import Block, Cases, Display, Facts, Line, Math, Paragraph, Report, Table, joined, line, variant
from exactgames.report.document import Part, Versions, about
from exactgames.report.formulas import formula
from exactgames.report.linear import chain, related
from exactgames.report.numbers import exact

CONJECTURE = "These formulas are a conjecture. They are not proved for every size."
NO_FORMULA = (
    "No formula was found that fits the solutions at small sizes and could be checked past the rules' constants."
)
DOTS = Math("...", r"\dots")
HARMONIC = Math("H(k) = 1 + 1/2 + ... + 1/k", r"H_k = 1 + \tfrac{1}{2} + \dots + \tfrac{1}{k}")
SHOWN_EXCEPTIONS = 6


def compared(*parts: "Expr | str") -> Math:
    """Return a chain such as 2 <= n <= 9, whose relations are given as text."""
    return related(*(each if isinstance(each, str) else exact(each) for each in parts))


def sizes_line(pattern: Pattern, name: str) -> Line:
    """Return the sizes of a pattern in words, such as "even n >= 2"."""
    size, (first, step, last, *_) = symbol(name), pattern
    if first == last:
        return line(compared(size, "=", first))
    if step > 2:
        shown = [compared(size, "=", first), exact(first + step), exact(first + 2 * step), DOTS]
        return joined(shown if last is None else [*shown[:2], DOTS, exact(last)])
    bounds = compared(size, ">=", first) if last is None else compared(first, "<=", size, "<=", last)
    return line(("odd " if first % 2 else "even ") * (step == 2), bounds)


def run_line(run: Run, mixture: Mixture) -> Line:
    """Return a run in words, such as "i = 1, 3, ..., n: 2/(n + 1)"."""
    first, step, last, weight = run
    later = [] if first == last else [exact(normal(first + step)), DOTS, exact(normal(last))]
    how = " in proportion to " if mixture.is_unscaled else " with probability "
    each = " each" * (bool(later) and symbol(mixture.pick) not in weight.free_symbols)
    return line(joined([compared(symbol(mixture.pick), "=", normal(first)), *later]), how, exact(normal(weight)), each)


def mixture_lines(game: SizedGame, patterns: Sequence[Pattern], side: int, full: bool = True) -> list[Line]:
    """Return a player's strategy, under a heading for each class of sizes if there are several."""
    lines, singles = [], [each for each in patterns if each.first == each.last and not full]
    for pattern in (each for each in patterns if each not in singles[SHOWN_EXCEPTIONS:]):
        runs = [run_line(run, pattern.mixtures[side]) for run in pattern.mixtures[side].runs]
        heading = line("for ", sizes_line(pattern, game.size), ":")
        lines += runs if len(patterns) == 1 else [heading, *(line("  ", each) for each in runs)]
    more = [each.first for each in singles[SHOWN_EXCEPTIONS:]]
    return lines + (
        [line(f"for {game.size} = {listed_sizes(more)}, see --full (in Python, text(full=True))")] if more else []
    )


def listed_sizes(sizes: Sequence[int]) -> str:
    """Write some sizes with their ranges shortened.

    >>> listed_sizes([2, 3, 4, 5, 9, 10])
    '2 to 5, 9, 10'
    """
    runs = [[size for _, size in run] for _, run in groupby(enumerate(sizes), key=lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def at_sizes(name: str, sizes: Sequence[int]) -> Part:
    """Return words such as "n = 2 to 5, 9"."""
    shown = listed_sizes(sizes)
    return variant(
        f"{name} = {shown}",
        Math(f"{name} = {shown}", f"{exact(symbol(name)).latex} = " + shown.replace(" to ", r", \dots, ")),
    )


def progression(name: str, first: Expr, step: int, last: Expr) -> Math:
    """Return the equally spaced values of a pick as one formula, such as i = 1, 3, ..., n."""
    later = [] if first == last else [exact(normal(first + step)), DOTS, exact(normal(last))]
    parts = [compared(symbol(name), "=", normal(first)), *later]
    return Math(", ".join(each.text for each in parts), ", ".join(each.latex for each in parts))


def printed_answer(game: SizedGame, patterns: Sequence[Pattern], is_proved: bool, full: bool) -> list[Block]:
    """Return the value as a display and each player's strategy as a table, as a book gives them."""
    cases = [(exact(normal(each.value)), sizes_line(each, game.size)) for each in value_cases(patterns, game.size)]
    letter, seems = exact(symbol(game._free_letter("vVw"))), "is" if is_proved else "is conjectured to be"
    blocks: list[Block] = [Paragraph(line(f"The value to {called(game.players[0])} {seems}"))]
    if len(cases) == 1:
        blocks.append(Display([chain("=", letter, cases[0][0])], remarks=[line("for ", cases[0][1])]))
    else:
        blocks.append(Cases(variant(letter.text, letter), cases))
    if any(sympy.sympify(each.value).has(sympy.harmonic) for each in patterns):
        blocks.append(Paragraph(line("Here ", HARMONIC, " is a harmonic number.")))
    if not patterns[-1].mixtures:
        return [*blocks, Paragraph(line("No formula was found for the strategies."))]
    blocks = [about(["Value"], blocks)]
    omitted = [each for each in patterns if each.first == each.last and not full][SHOWN_EXCEPTIONS:]
    shown, has_classes = [each for each in patterns if each not in omitted], len(patterns) > 1
    for side, player in enumerate(game.players):
        rows, has_weights = [], any(each.mixtures[side].is_unscaled for each in shown)
        for pattern in shown:
            mixture = pattern.mixtures[side]
            for k, (first, step, last, weight) in enumerate(mixture.runs):
                sizes = [() if k else sizes_line(pattern, game.size)] * has_classes
                rows.append([*sizes, line(progression(mixture.pick, first, step, last)), line(exact(normal(weight)))])
        how = "with probabilities in proportion to these weights" if has_weights else "with these probabilities"
        header = [
            *[line("Size")] * has_classes,
            line("Choice"),
            line(f"{'Weight' if has_weights else 'Probability'} of each"),
        ]
        opening = f"It {seems} optimal for {called(player)} to "
        own: list[Block] = [Paragraph(line(f"{opening}choose {how}.")), Table(header, rows, numeric=False)]
        if len(rows) == 1 and not has_classes:
            how = "a probability in proportion to" if has_weights else "probability"
            if (run := shown[0].mixtures[side].runs[0]).first == run.last:
                own = [Paragraph(line(opening, "pick ", rows[0][0], "."))]
            else:
                pick = line(opening, "pick each of ", rows[0][0], f" with {how}")
                own = [Paragraph(pick), Display([exact(normal(run[3]))])]
        blocks.append(about([player], own))
    if omitted:
        sizes_left = at_sizes(game.size, [each.first for each in omitted])
        blocks.append(
            about(game.players, [Paragraph(line("The tables leave out the strategies for ", sizes_left, "."))])
        )
    return [*blocks, about(game.players, [Paragraph(line("There may be other optimal strategies."))])]


def sized_report(
    game: SizedGame,
    patterns: Sequence[Pattern],
    is_proved: bool,
    checked: Sequence[tuple[Mapping[str, Rational], Pattern]],
    full: bool,
) -> Report:
    """Return the game, and then its formulas, or else a table of the sizes that were solved."""
    blocks: list[Block] = list(game._opening(full))
    if not patterns:
        rows = [[line(exact(each.first)), line(exact(normal(each.value)))] for _, each in checked]
        table = Table([line(formula(symbol(game.size))), line("Value")], rows)
        return [*blocks, Paragraph(line(NO_FORMULA)), table, Facts([])]
    cases = [(exact(normal(each.value)), sizes_line(each, game.size)) for each in value_cases(patterns, game.size)]
    facts: list[tuple[str, Sequence[Line]]] = []
    if not is_proved:
        sizes, reals = at_sizes(game.size, [each.first for _, each in checked]), checked[0][0]
        sampled = line(", for sample values of " * bool(reals), joined(exact(symbol(name)) for name in reals))
        blocks.append(Paragraph(line(f"{CONJECTURE} They were checked exactly at ", sizes, sampled, ".")))
    if patterns[-1].mixtures:
        facts += [(player, mixture_lines(game, patterns, side, full)) for side, player in enumerate(game.players)]
    else:
        facts.append(
            ("Strategies", [line(f"No formula was found. Give a size, as in {game.size}={patterns[-1].first}.")])
        )
    heading = "Value" if is_proved else "Conjectured value"
    terse: list[Block] = [Cases(heading, cases), Facts(facts)]
    if len(cases) == 1:
        terse = [Facts([(heading, [line(value, " for ", when) for value, when in cases]), *facts])]
    return [*blocks, Versions(terse, printed_answer(game, patterns, is_proved, full))]
