"""Defines games in which each player picks a whole number unseen, and one formula gives the payoff."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from exactgames.aliases import Json
from exactgames.errors import GameError, quoted
from exactgames.exact.compiling import Formula, compiled
from exactgames.exact.conditions import read_conditions
from exactgames.exact.evaluation import evaluate
from exactgames.exact.expressions import Expression
from exactgames.exact.formulas import Exact, exact_text, symbol, symbols_in
from exactgames.exact.parameters import exact_values, require_known
from exactgames.exact.writing import formula_text
from exactgames.finite.labels import PLAYERS
from exactgames.finite.wording import called
from exactgames.kinds.matrix.entries import require_size
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.kinds.sized.picking_game import PickingGame
from exactgames.kinds.sized.picks import (
    Pick,
    among,
    parse_ends,
    payoff_formula,
    picking,
    plainest_end,
    require_two_names,
)
from exactgames.kinds.sized.rules import payoff_blocks, rule_facts
from exactgames.report import Block, Line, Math, Paragraph, line, listed
from exactgames.report.arithmetic import vector
from exactgames.report.document import Versions
from exactgames.report.expressions import condition_math, expression_math
from exactgames.report.numbers import exact


@dataclass(frozen=True, init=False, repr=False)
class IndexedGame(PickingGame[Pick]):
    """A matrix that is given by a formula: the `payoff` of the two `picks`, which are made unseen.

    The first pick is the first player's. `picks` may also map each name to its range, as {"i": "1..n", "j": "0..n"}.
    """

    def __init__(
        self,
        payoff: str | Expression,
        picks: Mapping[str, str] | Sequence[Pick],
        *,
        players: Iterable[object] = PLAYERS,
        title: str = "",
        notes: Iterable[str] = (),
    ) -> None:
        if isinstance(picks, Mapping) and all(isinstance(text, str) for text in (*picks, *picks.values())):
            picks = [Pick(name, *parse_ends(text)) for name, text in picks.items()]
        if not isinstance(picks, Sequence) or [type(pick) for pick in picks] != [Pick, Pick]:
            raise GameError("Give one pick for each player, as in {'i': '1..n', 'j': '1..n'}.")
        payoff = payoff_formula(payoff, "abs(i - j)")
        picks = [Pick(name, plainest_end(low), high and plainest_end(high)) for name, low, high in picks]
        self._fill(payoff, picks, players, title, notes)
        self._require_well_formed()

    def _require_well_formed(self) -> None:
        """Refuse names with two roles, indexed symbols, and a range that is empty at every size."""
        require_two_names(self._names, "i and j")
        if set(self._names) & set(self._sizes):
            raise GameError("A range cannot depend on a pick that is made unseen. Give its ends other names.")
        for formula in self._payoff, *(end for pick in self._picks for end in pick.ends):
            for stem in sorted(formula.stems()):
                raise GameError(f"{stem}[...] stands for ever more symbols as the ranges grow. Give them fixed ends.")
        for side, pick in enumerate(self._picks):
            if pick.high and not pick.low.names() | pick.high.names():
                self._choices(side, {})

    @cached_property
    def _sizes(self) -> tuple[str, ...]:
        """The names in the ends of the ranges, in alphabetical order."""
        return tuple(sorted({name for pick in self._picks for end in pick.ends for name in end.names()}))

    @cached_property
    def _is_rational(self) -> bool:
        return not self.symbols and not any(node.detail == ("sqrt",) for node in self._payoff.nodes())

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """The names of the game's size and other parameters, in alphabetical order."""
        assumed = symbols_in(each.difference for each in self._assumptions)
        return tuple(sorted({*self._sizes, *assumed, *self._payoff.names()} - set(self._names)))

    def _numbers(self) -> Iterable[Exact]:
        return map(symbol, self.symbols)

    def _choices(self, side: int, values: Mapping[str, Exact]) -> range:
        """Return the numbers that a player may pick at the size in `values`. The range must have an end."""
        name = self._picks[side].name
        low, high = (None if end is None else evaluate(end, values) for end in self._picks[side][1:])
        if high is None:
            raise GameError(f"{name} has infinitely many values, so they cannot be listed.")
        if type(low) is not int or type(high) is not int or low > high:
            raise GameError(
                f"{name} is picked from {quoted(f'{exact_text(low)}..{exact_text(high)}')}. "
                "A range needs two whole numbers, the smaller first. Change the size, or the range."
            )
        return range(low, high + 1)

    @cached_property
    def _compiled(self) -> Formula:
        return compiled(self._payoff)

    def _payoff_at(self, values: Mapping[str, Exact]) -> Exact:
        """Return the payoff when the picks, and any parameters, have these values. Other parameters stay symbols."""
        try:
            return self._compiled(values)
        except GameError as error:
            place = ", ".join(f"{name} = {exact_text(value)[:40]}" for name, value in values.items())
            raise type(error)(f"The payoff at {place}: {error}") from None

    @property
    def _heading(self) -> Line:
        """What the first line of the report says after the title."""
        raise NotImplementedError

    def _report(self, full: bool) -> list[Block]:
        opening = line(self._heading, f" The players pick unseen. Payoffs go to {self.players[0]}, who maximises.")
        facts = rule_facts(self, map(picking, self._picks), self._payoff)
        notes = [Paragraph(line(note)) for note in self.notes]
        return [Versions([Paragraph(opening), *notes, facts], [*self._rules(), *notes])]

    @property
    def _entry(self) -> Math:
        """The name of the payoff in print, such as A(i, j)."""
        picks = [exact(symbol(pick.name)) for pick in self._picks]
        letter, pair = self._free_letter("AMKU"), vector(picks)
        return Math(letter + pair.text, letter + pair.latex)

    def _free_letter(self, letters: str) -> str:
        """Return the first of some letters that the game does not use."""
        taken = {*self.symbols, *self._names}
        return next((each for each in letters if each not in taken), letters[-1])

    def _rules(self) -> list[Block]:
        """Return the rules in sentences, as the text of a problem."""
        (first, second), title = self.players, f"{self.title.rstrip('.')}. " * bool(self.title)
        sizes = [line("Let ", exact(symbol(name)), " be a whole number") for name in self._sizes]
        conditions = list(map(condition_math, self._assumptions))
        if conditions:
            sizes = [line(*sizes, ", and assume that " if sizes else "Assume that ", listed(conditions))]
        row, column = map(among, self._picks)
        opening = line(
            title, *(line(each, ". ") for each in sizes), f"{called(first)} picks ", row,
            f", and {called(second)} picks ", column,
            f". Neither sees the other's choice. Then {called(second)} pays {called(first)}",
        )  # fmt: skip
        return payoff_blocks(opening, self._entry, self._payoff)

    def _data(self) -> Json:
        """Return the game as a certificate states it."""
        return {
            "players": list(self.players),
            "picks": [
                {"name": name, "low": formula_text(low), "high": formula_text(high) if high else "inf"}
                for name, low, high in self._picks
            ],
            "payoff": formula_text(self._payoff),
            "symbols": list(self.symbols),
            "assumptions": list(map(str, self._assumptions)),
        }

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_compiled"}  # closures cannot be pickled


class SizedGame(IndexedGame):
    """A matrix for every `size`: each player picks a whole number unseen, from a range that may depend on the size.

    `payoff` is a formula in the picks, the size and any other parameters. `picks` maps the first player's pick, and
    then the second's, to its range. `players`, `title` and `notes` are as for a `MatrixGame`.

    >>> game = SizedGame("abs(i - j)", {"i": "1..n", "j": "1..n"}).assuming("n >= 2")
    >>> game.size, game.subs({"n": 3}).shape
    ('n', (3, 3))
    """

    _kind = "sized"

    def _require_well_formed(self) -> None:
        super()._require_well_formed()
        if len(self._sizes) != 1 or not all(pick.high for pick in self._picks):
            raise GameError("The ranges must have ends that depend on exactly one size, as 1..n does. Change them.")

    @property
    def size(self) -> str:
        """The name of the whole number on which the ranges depend."""
        return self._sizes[0]

    def subs(self, parameters: Mapping[Any, object]) -> Any:
        """Return the game with values for some parameters. With a number for the size, it is a `MatrixGame`.

        >>> SizedGame("(i == j) t", {"i": "1..n", "j": "1..n"}).subs({"n": 2, "t": 3}) == MatrixGame(
        ...     [[3, 0], [0, 3]], ["1", "2"], ["1", "2"]
        ... )
        True
        """
        values = exact_values(parameters)
        require_known(values, self.symbols)
        if self.size not in values or symbols_in([values[self.size]]):
            return super().subs(values)
        if type(size := values[self.size]) is not int:
            raise GameError(
                f"{self.size} bounds a range, so it cannot be {quoted(exact_text(size))}. Give a whole number."
            )
        assumptions = read_conditions(self._assumptions, values)
        rows, columns = (self._choices(side, values) for side in (0, 1))
        require_size(rows.stop - rows.start, columns.stop - columns.start)
        first, second = self._names
        payoffs = [[self._payoff_at({first: i, second: j, **values}) for j in columns] for i in rows]
        matrix = MatrixGame(payoffs, rows, columns, players=self.players, title=self.title, notes=self.notes)
        return matrix._changed(_assumptions=assumptions)

    @property
    def _usual_sizes(self) -> Mapping[str, int]:
        return {self.size: 7}

    def _require_rational(self, task: str) -> None:
        raise GameError(f"{task} needs a game of one size. {self._asking_for_values}")

    @property
    def _heading(self) -> Line:
        return line(f"{self.title or 'Matrix game'}, for every ", expression_math(Expression("name", self.size)), ".")

    def _data(self) -> Json:
        return super()._data() | {"size": self.size}
