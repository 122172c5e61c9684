"""Defines games in which each player picks a real number from an interval, unseen."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, count

from exactgames.aliases import Json
from exactgames.errors import GameError, located
from exactgames.exact.evaluation import evaluate
from exactgames.exact.expressions import LOGIC, Expression, offering
from exactgames.exact.formulas import Exact, symbol
from exactgames.exact.writing import formula_text
from exactgames.finite.labels import PLAYERS
from exactgames.kinds.sized.picking_game import PickingGame
from exactgames.kinds.sized.picks import payoff_formula, plainest, require_two_names
from exactgames.kinds.sized.rules import rule_facts
from exactgames.kinds.square.picks import (
    OFFERED,
    Interval,
    checked_interval,
    interval_of,
    picking,
    polynomial_form,
)
from exactgames.report import Block, Cases, Display, Math, Paragraph, line, linear, listed, names
from exactgames.report.arithmetic import vector
from exactgames.report.document import Variant, Versions, variant
from exactgames.report.expressions import CONDITIONS, bare, condition_math, expression_math
from exactgames.report.numbers import exact

BRACKETS = "A condition in square brackets counts as 1 if it holds, and otherwise as 0."


@dataclass(frozen=True, init=False, repr=False)
class SquareGame(PickingGame[Interval]):
    """A game on a rectangle: each player picks a real number from an interval, unseen.

    `payoff` is a formula in the two picks that is polynomial in pieces. `picks` maps the first player's pick, and then
    the second's, to its interval, as text or as a pair of ends. `players`, `title` and `notes` are as for a
    `MatrixGame`.

    >>> SquareGame("(x - y)^2")
    <SquareGame '(x - y)**2'>
    >>> SquareGame("abs(s - t)", {"s": "[-1, 1]", "t": (0, "1/2")}).intervals
    ((Fraction(-1, 1), Fraction(1, 1)), (Fraction(0, 1), Fraction(1, 2)))
    """

    _kind = "square"

    def __init__(
        self,
        payoff: str | Expression,
        picks: Mapping[str, object] | Sequence[Interval] | None = None,
        *,
        players: Iterable[object] = PLAYERS,
        title: str = "",
        notes: Iterable[str] = (),
    ) -> None:
        picks = {"x": "[0, 1]", "y": "[0, 1]"} if picks is None else picks
        if isinstance(picks, Mapping):
            picks = [interval_of(name, ends) for name, ends in picks.items()]
        if not isinstance(picks, Sequence) or [type(pick) for pick in picks] != [Interval, Interval]:
            raise GameError("Give one pick for each player, as in {'x': '[0, 1]', 'y': '[0, 1]'}.")
        with offering(OFFERED):
            payoff = payoff_formula(payoff, "abs(x - y)")
        with located("The payoff"):
            payoff = plainest(polynomial_form(payoff, {pick.name for pick in picks}))
        self._fill(payoff, list(map(checked_interval, picks)), players, title, notes)
        require_two_names(self._names, "x and y")
        if set(self._names) & self._names_in_ends:
            raise GameError("An interval cannot depend on a pick that is made unseen. Give its ends other names.")

    @property
    def _names_in_ends(self) -> set[str]:
        return {name for _, low, high in self._picks for name in low.names() | high.names()}

    @cached_property
    def intervals(self) -> tuple[tuple[Fraction, Fraction], ...]:
        """The two ends of the first player's interval, and those of the second's."""
        if self._names_in_ends:
            raise GameError(f"The ends of the intervals depend on parameters. {self._asking_for_values}")
        return tuple((Fraction(evaluate(low, {})), Fraction(evaluate(high, {}))) for _, low, high in self._picks)

    @property
    def _may_jump(self) -> bool:
        """Whether the payoff uses anything but arithmetic, abs, min and max, and so might not be continuous."""
        jumps = (node.kind in (*LOGIC, "comparison") or node.detail == ("sign",) for node in self._payoff.nodes())
        return any(jumps)

    def _numbers(self) -> Iterable[Exact]:
        return map(symbol, sorted((self._names_in_ends | self._payoff.names()) - set(self._names)))

    @property
    def _title(self) -> str:
        is_unit = all((formula_text(low), formula_text(high)) == ("0", "1") for _, low, high in self._picks)
        return self.title or ("Game on the unit square" if is_unit else "Game on two intervals")

    def _require_rational(self, task: str) -> None:
        raise GameError(
            f"{task} is not available for a game on two intervals, since it needs a list of all the choices. "
            "For a finite version, let the players pick from ranges like 0..9."
        )

    def _report(self, full: bool) -> list[Block]:
        opening = line(f"{self._title}. The players pick unseen. Payoffs go to {self.players[0]}, who maximises.")
        facts = rule_facts(self, map(picking, self._picks), self._payoff)
        terse: list[Block] = [Paragraph(opening), *(Paragraph(line(note)) for note in self.notes), facts]
        return [Versions(terse, self._statement())]

    @property
    def _payoff_letter(self) -> str:
        taken = self._payoff.names() | self._names_in_ends | set(self._names)
        return next(name for name in chain("KMP", (f"K{k}" for k in count(1))) if name not in taken)

    def _statement(self) -> list[Block]:
        """Return the game in full sentences, with its payoff displayed, and by cases if it jumps."""
        from exactgames.kinds.square.cases import payoff_cases

        first, second = (called(player).printed for player in self.players)
        title, (row, column) = f"{self.title}. " * bool(self.title), map(picking, self._picks)
        picked = line(title, first, " ", row, " and ", second, " ", column)
        opening = line(picked, ". Neither sees the other's choice. The payoff to ", first, ", who maximises, is")
        letter, picks = exact(symbol(self._payoff_letter)), vector(map(symbol, self._names))
        name, blocks = Math(letter.text + picks.text, letter.latex + picks.latex), list[Block]([Paragraph(opening)])
        if cases := payoff_cases(self._payoff):
            rows = [(piece, line(when, ",."[k == len(cases)])) for k, (piece, when) in enumerate(cases, 1)]
            blocks.append(Cases(variant(name.text, name), rows))
        else:
            blocks.append(Display([linear.chain("=", name, expression_math(self._payoff))]))
            blocks += [Paragraph(line(BRACKETS))] * has_brackets(self._payoff)
        if self._assumptions:
            blocks.append(Paragraph(line("Assume that ", listed(map(condition_math, self._assumptions)), ".")))
        return [*blocks, *(Paragraph(line(note)) for note in self.notes)]

    def _data(self) -> Json:
        """Return the game as a certificate states it."""
        intervals = [{"name": x, "low": formula_text(low), "high": formula_text(high)} for x, low, high in self._picks]
        stated = {"players": list(self.players), "intervals": intervals, "payoff": formula_text(self._payoff)}
        return stated | self._formula_keys()


def called(player: str) -> Variant:
    """Return a player's name. In print, one such as I or 2 follows the word "Player", so that a sentence reads well."""
    return variant(player, names.called(player))


def has_brackets(payoff: Expression) -> bool:
    """Tell whether a payoff has a condition that serves as a number, which print sets in square brackets."""
    tests = {id(bare(node.operands[1])) for node in payoff.nodes() if node.kind == "conditional"}
    return any(node.kind in CONDITIONS and id(node) not in tests for node in payoff.nodes())
