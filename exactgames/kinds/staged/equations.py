"""Writes the entries and the equations of a staged game in terms of the values of its states."""

import re
from collections.abc import Mapping

from exactgames.exact.formulas import Exact, is_rational, normal, symbol
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.graph import Entry
from exactgames.kinds.staged.seats import support
from exactgames.kinds.staged.stage import Mix
from exactgames.report import Line, Math, line
from exactgames.report.arithmetic import bracketed, operation, quotient
from exactgames.report.document import Name
from exactgames.report.linear import chain, letter, linear
from exactgames.report.numbers import exact

SHORT_NAME = 12  # if any state has a longer name, the values are numbered
LONG_ENTRY = 12  # the most links of an entry that are written out


class Symbols:
    """Gives the value of each state a symbol: v(name), or if names are long, v with a number in order of first use."""

    def __init__(self, game: StagedGame) -> None:
        self.game, self.numbers = game, dict[int, int]()
        self.letter = next(each for each in "vwu" if each not in game.symbols)
        self.are_numbered = max(map(len, game.states)) > SHORT_NAME

    def __getitem__(self, k: int) -> Math:
        if self.are_numbered:
            number = self.numbers.setdefault(k, len(self.numbers) + 1)
            return Math(f"{self.letter}{number}", f"{self.letter}_{{{number}}}")
        if len(self.game._states) == 1:
            return letter(self.letter)
        argument = self.game._state_argument(k)
        return Math(self.letter + argument.text, self.letter + argument.latex)

    def convention(self) -> Line:
        """Return the sentence that introduces the symbols."""
        if self.are_numbered:
            return line("The values are numbered as they come up.")
        return line(
            "Write ",
            self[0],
            " for the value of ",
            self.game._state_part(0),
            ", and so on" * (len(self.game._states) > 1),
            ".",
        )

    def entry(self, entry: Entry) -> Math:
        """Return an entry as its payoff and a weighted sum of values."""
        shown = entry._replace(links=entry.links[:LONG_ENTRY])
        total = self.game._entry_math(shown, [self[target] for _, target in shown.links])
        return total if shown == entry else Math(f"{total.text} + ...", rf"{total.latex} + \cdots")

    def filled(self, entry: Entry, values: Mapping[int, Exact]) -> Math:
        """Return an entry of rational numbers with these values in it, as a sum that is not worked out."""
        terms = [exact(entry.payoff)] * (entry.payoff != 0) + [
            exact(values[t]) if w == 1 else operation("*", w, values[t]) for w, t in entry.links[:LONG_ENTRY]
        ]
        return operation("+", *terms, *[Math("...", r"\cdots")] * (len(entry.links) > LONG_ENTRY))

    def cleared(self, k: int, row: Mix, column: Mix, later: Mapping[int, Exact]) -> Math | None:
        """Return the equation of a state that leads back only to itself, as a polynomial in its value that is 0.

        The state must have a `stage_equation`. Return None if it holds for every value.
        """
        import sympy

        v = symbol("v")
        rows = [
            [sympy.S(payoff) + sum(w * later.get(t, v) for w, t in links) for payoff, links in entries]
            for entries in self.game._states[k].rows
        ]
        if isinstance(row, int) and isinstance(column, int):
            difference = v - rows[row][column]
        else:
            (a, b), (c, d) = ([rows[i][j] for j in support(column)] for i in support(row))
            difference = v * (a + d - b - c) - (a * d - b * c)
        if normal(difference.expand()) == 0 or not all(map(is_rational, self.game._numbers())):
            return None
        factors = sympy.Poly(difference, v).monic().clear_denoms()[1].all_coeffs()
        own = self[k]
        powers = [Math(f"{own.text}^2", f"{own.latex}^2"), own][3 - len(factors) :]
        return chain("=", linear(zip(map(int, factors), powers, strict=False), int(factors[-1])), exact(0))


def stage_equation(symbols: Symbols, k: int, row: Mix, column: Mix) -> tuple[Math, Line] | None:
    """Return what state k is worth under this play, and the reason, if both play purely or both mix two actions."""
    state, rows, columns = symbols.game._states[k], support(row), support(column)
    if isinstance(row, int) and isinstance(column, int):
        chosen = [
            Name(actions[choice]) for actions, choice in zip(state.actions, (row, column), strict=True) if actions
        ]
        reason = line("if the choice is ", *chosen) if len(chosen) == 1 else ()
        reason = line("if ", chosen[0], " and ", chosen[1], " make a saddle point") if len(chosen) == 2 else reason
        return symbols.entry(state.rows[row][column]), reason
    if not len(rows) == len(columns) == 2:
        return None
    a, b, c, d = (enclosed(symbols.entry(state.rows[i][j])) for i in rows for j in columns)
    above = operation("-", operation("*", a, d), operation("*", b, c))
    below = operation("-", operation("+", a, d), b, c)
    if len(state.rows) == len(state.rows[0]) == 2:
        return quotient(above, below), line("if both players mix")
    (first, second), (third, fourth) = (
        [Name(state.actions[s][n]) for n in own] for s, own in enumerate((rows, columns))
    )
    return quotient(above, below), line("if ", first, " is mixed with ", second, ", and ", third, " with ", fourth)


def enclosed(term: Math) -> Math:
    """Return a term in brackets if it is a sum or starts with a minus."""
    return bracketed(term) if re.search(r"^-| [-+] ", term.text) else term
