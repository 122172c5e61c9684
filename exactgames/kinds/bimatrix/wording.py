"""Lays out the equilibria of a general-sum game as a book would: a numbered list, and each continuum as a family."""

from collections.abc import Sequence
from fractions import Fraction

from exactgames.errors import counted
from exactgames.finite.strategy import MixedStrategy
from exactgames.kinds.bimatrix.names import is_sum, mixture_line, strategies
from exactgames.kinds.bimatrix.profiles import Equilibrium, NashSubset
from exactgames.report import Block, Facts, Line, Math, Name, Paragraph, Table, joined, line, listed, variant
from exactgames.report.arithmetic import vector
from exactgames.report.document import STOP, Versions
from exactgames.report.linear import chain, letter, linear
from exactgames.report.numbers import exact
from exactgames.report.text import plain

MOST_LISTED = 100
MOST_FAMILIES = 30
MOST_CORNERS = 12
TABLE_WIDTH = 90
LETTERS = "prtx", "qsuy"  # for each player, the first that is not a label
FULL = variant("For the rest, use --full or --json (in Python, text(full=True)).")
SUMS = variant("", " In a mixture, the number before a strategy is its probability.")


def strategy_line(strategy: MixedStrategy) -> Line:
    return line(Name(strategy.support[0])) if len(strategy.support) == 1 else strategy._line()


def segment_lines(
    side: int, ends: Sequence[MixedStrategy], payoffs: Sequence[Fraction], name: Math
) -> tuple[Line, Line]:
    """Return the blends of two strategies in terms of one probability, and what the opponent gets against them."""
    first, second = (end.probabilities for end in ends)
    start, stop = next(pair for pair in zip(first, second, strict=True) if pair[0] != pair[1])

    def between(a: Fraction, b: Fraction) -> Math:
        slope = (b - a) / (stop - start)
        return linear([(slope, name)], a - slope * start, is_rising=True)

    chances = [(label, between(a, b)) for label, a, b in zip(ends[0], first, second, strict=True) if a or b]
    used = [
        line(strategies(side, label), variant(" with ", " with " if k else " with probability "), chance)
        for k, (label, chance) in enumerate(chances)
    ]
    low, high = map(exact, sorted((start, stop)))
    span = chain("<=", low, name, high)
    return line(joined(used[:-1]), variant(", ", " and "), used[-1], ", for ", span), line(between(*payoffs))


def blend_lines(
    side: int, corners: Sequence[MixedStrategy], payoffs: Sequence[Fraction], name: Math, full: bool
) -> tuple[Line, Line]:
    """Return the words for the blends of some strategies, and for what the opponent gets against them."""
    if len(corners) == 2:
        return segment_lines(side, corners, payoffs, name)
    low, high = exact(min(payoffs)), exact(max(payoffs))
    earned = line(low) if low == high else line("from ", low, " to ", high)
    if len(corners) == 1:
        return played(side, corners[0]), earned
    if len(corners) > MOST_CORNERS and not full:
        return line(f"any blend of {len(corners):,} extreme strategies"), earned
    return blend_line(side, corners), earned


def played(side: int, strategy: MixedStrategy, is_bracketed: bool = False) -> Line:
    """Return a strategy for use in a sentence."""
    return strategies(side, *strategy.support) if len(strategy.support) == 1 else mixture_line(strategy, is_bracketed)


def blend_line(side: int, corners: Sequence[MixedStrategy]) -> Line:
    """Return the words for the mixtures that have these extreme points."""
    return line("any blend of " * (len(corners) > 1), listed(played(side, each, True) for each in corners))


def family_lines(players: Sequence[str], subset: NashSubset, full: bool) -> list[Line]:
    """Return each player's strategies in a Nash subset, and the payoffs. Each payoff depends on the opponent alone."""
    lines, earned, labels = [], [], {*subset.rows[0], *subset.columns[0]}
    for side, corners in enumerate((subset.rows, subset.columns)):
        gains = {each[side].odds: each.payoffs[1 - side] for each in subset.equilibria}  # type: ignore[union-attr]
        name = next((each for each in LETTERS[side] if each not in labels), LETTERS[side][0])
        blends, gain = blend_lines(side, corners, [gains[corner.odds] for corner in corners], letter(name), full)
        lines.append(line(players[side], variant(": ", " plays "), blends, STOP))
        earned.append(gain)
    return [*lines, line(f"{players[0]} gets ", earned[1], f", and {players[1]} gets ", earned[0], ".")]


def numbers_text(places: Sequence[int]) -> str:
    """Return the numbers of some things, counted from 1, as a list in words."""
    numbers = [str(place + 1) for place in places]
    return f"{', '.join(numbers[:-1])} and {numbers[-1]}"


def count_line(found: Sequence[Equilibrium], components: Sequence[Sequence[int]]) -> Line:
    """Return the sentence that says how many equilibria there are."""
    pure, total = sum(each.is_pure for each in found), len(found)
    kinds = f"{pure:,} pure and {total - pure:,} mixed" if 0 < pure < total else f"all {'pure' if pure else 'mixed'}"
    if total == 1:
        return line(f"There is just one equilibrium, which is {'pure' if pure else 'mixed'}.")
    if len(components) == total:
        return line(f"There are {total:,} equilibria, {kinds}.")
    parts = counted(len(components), "connected component")
    extreme = variant(f"These {total:,} are extreme", f"The table lists the {total:,} extreme ones")
    return line(f"There are infinitely many equilibria, in {parts}. ", extreme, f", {kinds}.")


def extreme_block(players: Sequence[str], found: Sequence[Equilibrium]) -> Block:
    """Return the extreme equilibria as a table. If that is too wide for a terminal, it gets three lines for each."""
    rows = [
        [line(f"{number}."), mixture_line(each.row), mixture_line(each.column), line(vector(each.payoffs))]
        for number, each in enumerate(found, 1)
    ]
    header = [line(text) for text in ("", *players, "Payoffs")]
    table = Table(header, rows, numeric=False)
    if sum(max(len(plain(cell)) for cell in column) for column in zip(header, *rows, strict=True)) <= TABLE_WIDTH:
        return table
    terse = [
        (
            f"{number}.",
            [line(players[k], ": ", strategy_line(x)) for k, x in enumerate((row, column))]
            + [line("Payoffs: ", vector(payoffs))],
        )
        for number, (row, column, payoffs) in enumerate(found, 1)
    ]
    return Versions([Facts(terse)], [table])


def listing(
    players: Sequence[str],
    found: Sequence[Equilibrium],
    subsets: Sequence[Sequence[int]],
    components: Sequence[Sequence[int]],
    full: bool,
) -> list[Block]:
    """Return the report on the equilibria. `subsets` and `components` give the places of their members."""
    shown = found if full else found[:MOST_LISTED]
    has_sums = any(is_sum(each.row) or is_sum(each.column) for each in shown)
    blocks = [Paragraph(line(count_line(found, components), SUMS if has_sums else ())), extreme_block(players, shown)]
    blocks += [Paragraph(line(f"Only the first {len(shown)} are listed here. ", FULL))] * (len(shown) < len(found))
    families, facts = [places for places in subsets if len(places) > 1], []
    for number, places in enumerate(families if full else families[:MOST_FAMILIES], 1):
        lines = family_lines(players, NashSubset(tuple(found[place] for place in places)), full)
        corners = line(variant("", "equilibria "), numbers_text(places))
        if len(places) > MOST_CORNERS and not full:
            corners = line(f"{len(places):,} extreme equilibria")
        ends = line(f"Its {'ends' if len(places) == 2 else 'corners'} are ", corners, ".")
        facts.append((f"Family {number}", [*lines, ends]))
    if len(facts) < len(families):
        facts.append(("Others", [line(f"There are {len(families):,} families in all. ", FULL)]))
    else:
        homes = {place: number for number, members in enumerate(components) for place in members}
        groups: dict[int, list[int]] = {}
        for number, places in enumerate(families):
            groups.setdefault(homes[places[0]], []).append(number)
        lines = [
            line(f"Families {numbers_text(each)} form one component.") for each in groups.values() if len(each) > 1
        ]
        facts += [(variant("Joined", "Components"), lines)] * bool(lines)
    return [*blocks, Facts(facts)]
