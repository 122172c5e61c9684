"""Lays out the solutions of one game at several sizes as a table, whatever its kind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactgames.aliases import Json
from exactgames.core.certified import in_words, verdict_keys
from exactgames.core.gate import warning
from exactgames.core.solution import Solution
from exactgames.errors import counted
from exactgames.exact.digits import integer_text
from exactgames.exact.formulas import symbol
from exactgames.finite.strategy import MixedStrategy
from exactgames.finite.wording import value_line
from exactgames.report import (
    Block,
    Cases,
    Facts,
    Heading,
    Line,
    Paragraph,
    Report,
    Reportable,
    Table,
    joined,
    line,
    variant,
)
from exactgames.report.arithmetic import vector
from exactgames.report.document import ReadingNote, one_version
from exactgames.report.expressions import condition_math
from exactgames.report.linear import chain
from exactgames.report.numbers import exact, odds
from exactgames.report.text import WIDTH, plain

Point = int | tuple[int, ...]  # one size, or one for each of several names

SEE_BELOW = line("see below")
ODDS = "Each strategy is given as odds, in the order of the player's choices."
VECTORS = variant("", "Each strategy is optimal, and lists the probabilities of the player's choices in order.")
SHORT_VECTOR = 8
LEFT_OUT = variant("For the strategies, use --full or --json (in Python, text(full=True)).")
ACCEPTED = "The independent checker accepts each row."
EACH_BELOW = "Each solution below says how much of it is proved."
ACCEPTED_IN_PART = f"The independent checker accepts each value in the table. {EACH_BELOW}"


@dataclass(frozen=True, repr=False)
class SizeTable(Reportable):
    """The solutions of a game at several values of the whole numbers that `sizes` names.

    `solutions` maps each value to its solution. If there are several sizes, its keys are tuples.

    >>> from exactgames import catalog, tabulate
    >>> table = tabulate(catalog.foxholes, {"n": range(2, 6)})
    >>> table.sizes, table.solutions[5].value, table.verified
    (('n',), Fraction(1, 3), True)
    """

    sizes: tuple[str, ...]
    solutions: Mapping[Any, Solution]

    @property
    def verified(self) -> bool:
        """Whether the independent checker accepted every row."""
        return not self._unchecked

    @property
    def _unchecked(self) -> str:
        """The first size at which the checker gave no verdict, with the reason. It is empty if there is none."""
        reasons = {point: each._standing.unchecked for point, each in self.solutions.items()}
        if len(set(reasons.values())) == 1:
            return next(iter(reasons.values()))
        return next(f"At {setting(self.sizes, point)}: {reason}" for point, reason in reasons.items() if reason)

    @property
    def _verdict(self) -> str:
        """What the checker accepted. A row that is printed whole, as a conjecture is, speaks for itself."""
        shown = [each for each in self.solutions.values() if value_cell(each) != SEE_BELOW]
        parts = [part for each in shown if not isinstance(each.value, Fraction) for part in each._uncertified()]
        parts = [part for part in dict.fromkeys(parts) if part != "uniqueness"]  # the table does not speak of that
        sentences = [ACCEPTED if len(shown) == len(self.solutions) else ACCEPTED_IN_PART if shown else EACH_BELOW]
        sentences += [f"No certificate covers {in_words(parts)}."] if parts else []
        return " ".join([*sentences, "Nothing is claimed for other sizes."])

    def _report(self, full: bool) -> Report:
        games = [solution.game for solution in self.solutions.values()]
        title = games[0].title if len({game.title for game in games}) == 1 else ""
        opening = f"{title + ', at' if title else 'A table of'} {counted(len(games), 'size')}."
        texts = [f"{opening} Payoffs go to {games[0].players[0]}, who maximises."]
        for note in dict.fromkeys(note for game in games for note in game.notes):
            points = [point for point, each in self.solutions.items() if note in each.game.notes]
            places = joined((setting(self.sizes, point) for point in points), "; ")
            local = variant(
                f"At {plain(places)}: {note}", () if isinstance(note, ReadingNote) else line("At ", places, ": ", note)
            )
            texts.append(note if len(points) == len(games) else local)
        proof = warning(self._unchecked) or [Facts([("Proof", [line(self._verdict)])])]
        rows = list(self.solutions.items())
        return [*(Paragraph(line(text)) for text in texts), *table_blocks(self.sizes, rows, full, proof)]

    def _data(self) -> Json:
        rows = [
            {"at": dict(zip(self.sizes, map(integer_text, numbers_in(point)), strict=True))} | solution._data()
            for point, solution in self.solutions.items()
        ]
        return {"kind": "table", "sizes": list(self.sizes), "rows": rows} | verdict_keys(self._unchecked)


def numbers_in(point: Point) -> tuple[int, ...]:
    """Return the sizes of a row as a tuple, even if there is only one."""
    return point if isinstance(point, tuple) else (point,)


def setting(sizes: Sequence[str], point: Point) -> str:
    """Return the words for a row, such as "m = 1, n = 3"."""
    values = joined(chain("=", exact(symbol(x)), exact(k)) for x, k in zip(sizes, numbers_in(point), strict=True))
    return variant(plain(values), values)


def table_blocks(
    size: str | Sequence[str], rows: Sequence[tuple[Point, Solution]], full: bool = False, closing: Report = ()
) -> list[Block]:
    """Return a table with a row for each value of the parameter `size`, given with the solution at that value.

    It shows the values, and the strategies too if they fit the page. A solution that needs more than a cell is printed
    whole further down, as all are if `full` is true. The caller says what the checker made of the rows, which it can
    do in the blocks `closing`, just under the table.
    """
    sizes = [size] if isinstance(size, str) else size
    cells = [value_cell(solution) for _, solution in rows]
    table = [[*(line(exact(symbol(name))) for name in sizes), line("Value")]]
    table += [
        [*(line(exact(n)) for n in numbers_in(point)), cell] for (point, _), cell in zip(rows, cells, strict=True)
    ]
    table, remark = with_strategies(table, [solution for _, solution in rows])
    blocks: list[Block] = [Table(table[0], table[1:], numeric=False)]
    if remark is VECTORS or (remark and not (remark == LEFT_OUT and (full or set(cells) == {SEE_BELOW}))):
        blocks.append(Paragraph(line(remark)))
    blocks += closing
    for (point, solution), cell in zip(rows, cells, strict=True):
        if full or cell == SEE_BELOW:
            blocks += [Heading(setting(sizes, point)), *solution._report(full)]
    return blocks


def value_cell(solution: Solution) -> Line:
    """Return the value in one line, or `SEE_BELOW` if it comes with a caution, or needs several lines."""
    if solution._cautions() or solution._standing.doubts or solution.value is None:
        return SEE_BELOW
    if isinstance(solution.value, Fraction) and not solution.game.symbols:
        return value_line(solution.value, False)
    if solution._content().get("proved") is False:
        return SEE_BELOW
    body = one_version(solution._body(False), is_printed=False)
    facts = {heading: lines for block in body if isinstance(block, Facts) for heading, lines in block.items}
    cases = [case for block in body if isinstance(block, Cases) and block.heading == "Value" for case in block.cases]
    if len(cases) == 1 and len(getattr(solution, "pieces", ())) > 0 and "Where" not in facts:
        formula, when = cases[0]
        if plain(when).startswith("all "):  # such words refer to a line that the table does not have
            when = joined(map(condition_math, solution.game._conditions))
        cell = line(formula, " for " * bool(when), when)
    elif not solution.game.symbols and len(facts.get("Value", ())) == 1:
        cell = facts["Value"][0]
    else:
        return SEE_BELOW
    return cell if len(plain(cell)) <= WIDTH - 10 else SEE_BELOW


def with_strategies(table: list[list[Line]], solutions: Sequence[Solution]) -> tuple[list[list[Line]], str]:
    """Return the table with a column for each player, if each makes one choice and there is room, and a remark."""
    pairs = [only_mixtures(solution) for solution in solutions]
    if all(pairs):
        players = list(map(line, solutions[0].game.players))
        has_gaps = any(each._omits_unused_choices for each in solutions)  # bare odds would mislead
        for remark in [""] if has_gaps else ["", ODDS]:
            as_vectors = not remark and not has_gaps and all(len(mix) <= SHORT_VECTOR for x in pairs for mix in x)
            write = (
                (lambda mix: line(odds(mix.odds)))
                if remark
                else in_words_or_vector
                if as_vectors
                else MixedStrategy._line
            )
            columns = [players, *(list(map(write, pair)) for pair in pairs)]
            wide = [[*row, *more] for row, more in zip(table, columns, strict=True)]
            if sum(max(len(plain(cell)) + 2 for cell in column) for column in zip(*wide, strict=True)) <= WIDTH:
                return wide, VECTORS if as_vectors else remark
    return table, LEFT_OUT


def in_words_or_vector(mix: MixedStrategy) -> Line:
    return line(variant(plain(mix._line()), vector(mix.probabilities)))


def only_mixtures(solution: Solution) -> list[MixedStrategy]:
    """Return both strategies if each is one rational mixture over the player's own choices, and otherwise nothing."""
    is_plain = isinstance(solution.value, Fraction) and not solution.game.symbols and not solution._cautions()
    if not is_plain or not getattr(solution.game, "has_perfect_recall", True):
        return []
    sides: list[Sequence[MixedStrategy]] = [
        getattr(strategy, "_mixes", ()) for strategy in (solution.row, solution.column)
    ]
    if any(len(mixes) != 1 or type(mixes[0]) is not MixedStrategy for mixes in sides):
        return []
    return [mixes[0] for mixes in sides]
