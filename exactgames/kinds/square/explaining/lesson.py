"""What the parts of a worked solution share: the page, the solution, and the letters that are in use."""

from collections.abc import Sequence
from itertools import count, starmap

import sympy

from exactgames.aliases import Expr, Scalar
from exactgames.core.page import Page
from exactgames.kinds.square import wording
from exactgames.kinds.square.earnings import Ledger
from exactgames.kinds.square.explaining.payoffs import Payoff
from exactgames.kinds.square.explaining.writing import Term, call, math, relation
from exactgames.kinds.square.formulas import Legend, are_equal
from exactgames.kinds.square.numbers import sign
from exactgames.kinds.square.proofs import Prover
from exactgames.kinds.square.solution import SquareSolution
from exactgames.report import Line, Math, Table, line
from exactgames.report.document import Part, listed

FEW_LETTERS = 3  # more are explained in a table

Unknown = tuple[Expr, Scalar]  # a letter, and the number that it turns out to be


class Lesson:
    """A worked solution on its way to the `page`. Each list has an entry for each player."""

    def __init__(self, page: Page, solution: SquareSolution) -> None:
        self.page, self.solution, self.game, self.found = page, solution, solution.game, solution._found
        self.players, self.picks = wording.printed_names(self.game), [sympy.Symbol(name) for name in self.game._names]
        self.mixtures = [claim.mixture for claim in self.found.strategies]
        self.ledger = Ledger(Prover(self.game, 0), self.found.claims())
        self.payoffs = [Payoff(seat) for seat in self.ledger.prover.seats]
        self.ends = [(seat.lows[0], seat.lows[0] + seat.widths[0]) for seat in self.ledger.prover.seats]
        self.taken, self.synonyms = set(self.game._names), set[Expr]()
        self.legend = Legend(self.taken, False)
        self.kernel, self.value, *self.averages = map(self.letter, ([self.game._payoff_letter], "vwu", "HEA", "GRB"))
        self.densities, self.distributions = dict[int, Expr](), dict[int, Expr]()

    def letter(self, options: Sequence[str]) -> Expr:
        """Return the first of some letters that is free, or else the first with a free number after it."""
        used = self.taken | {name.name for _, name in self.legend.named}
        numbered = (f"{options[0]}{k}" for k in count(1))
        name = next((each for each in options if each not in used), None) or next(x for x in numbered if x not in used)
        self.taken.add(name)
        return sympy.Symbol(name)

    def density_letter(self, side: int) -> Expr:
        if side not in self.densities:
            self.densities[side] = self.letter(("fhk", "ghk")[side])
        return self.densities[side]

    def function_letters(self, side: int) -> tuple[Expr, Expr]:
        """Return the letters for a player's density and distribution function."""
        if side not in self.distributions:
            self.distributions[side] = self.numbered("F")
        return self.density_letter(side), self.distributions[side]

    def numbered(self, stem: str) -> Expr:
        """Return a free letter with a number, such as p2."""
        return self.letter([f"{stem}{k}" for k in range(1, len(self.taken) + len(self.legend.named) + 2)])

    def payoff_at(self, own: Term, reply: Term, side: int = 0) -> Math:
        return call(self.kernel, *((reply, own) if side else (own, reply)))

    def earnings(self, side: int, reply: Term | None = None, primes: int = 0) -> Math:
        """Return the symbol for what a player's strategy gives against a reply, or for a derivative of that."""
        return call(self.averages[side], self.picks[1 - side] if reply is None else reply, primes=primes)

    def is_inside(self, side: int, place: Scalar) -> bool:
        return all(sign(place - end) for end in self.ends[side])

    def choice(self, side: int, place: Scalar) -> Math:
        return math("{} = {}", self.picks[side], self.legend.math(place))

    def span(self, side: int, low: Scalar, high: Scalar, has_low: bool, has_high: bool) -> Math:
        """Return the condition that a player's pick is between two numbers, which may be the same."""
        if are_equal(low, high):
            return self.choice(side, low)
        template = f"{{}} {relation(-1, has_low)} {{}} {relation(-1, has_high)} {{}}"
        return math(template, self.legend.math(low), self.picks[side], self.legend.math(high))

    def say(self, *parts: Part) -> None:
        """Add a paragraph, and explain the letters that have been given to long numbers."""
        self.page.say(*parts)
        self.define()

    def define(self) -> None:
        meanings = self.legend.meanings()
        if len(meanings) > FEW_LETTERS:
            self.page.say("The letters stand for these numbers.")
            self.page.append(Table([line("Letter"), line("Number")], [[x[:1], x[2:]] for x in meanings], False))
        elif meanings:
            self.page.say("Here ", listed(meanings, ", and "), ".")

    def display(self, *formulas: Math, remarks: Sequence[Part] = ()) -> None:
        """Add formulas that end a sentence, and explain the letters that have been given to long numbers."""
        self.page.display(*formulas, remarks=remarks)
        self.define()

    def outcome(self, name: Expr, number: Scalar) -> Line:
        """Return the words for what an unknown is, or none if that was said. A long number takes on the name."""
        if self.legend.short(number) is not None:
            return line(math("{} = {}", name, self.legend.math(number)))
        if (known := next((each for other, each in self.legend.named if are_equal(other, number)), None)) is not None:
            is_said = known == name or name in self.synonyms
            self.synonyms.add(name)
            return () if is_said else line(math("{} = {}", name, known))
        self.legend.named.insert(0, (number, name))
        self.legend.defined += 1
        return line(math("{}", name), " is ", self.legend.described(number))

    def the_value(self) -> Line:
        """Return the letter for the value, with what it is unless that is long and was said."""
        outcome = self.outcome(self.value, self.found.amounts[0])
        return line(outcome[0], ", which", *outcome[1:]) if outcome[1:] else outcome or line(math("{}", self.value))

    def reveal(self, opening: str, unknowns: Sequence[Unknown]) -> None:
        """Say what some unknowns and the value turn out to be."""
        outcomes = list(filter(None, starmap(self.outcome, [*unknowns, (self.value, self.found.amounts[0])])))
        if all(len(each) == 1 for each in outcomes):
            if outcomes:
                self.say(f"{opening} ", listed(outcomes), ".")
            return
        rows = [sides_of(each[0]) if len(each) == 1 else [each[:1], each[2:]] for each in outcomes]  # type: ignore[arg-type]
        self.page.say(f"{opening} the following numbers.")
        self.page.append(Table([line("Letter"), line("Number")], rows, False))
        self.define()


def sides_of(equation: Math) -> list[Line]:
    """Return the two sides of an equation."""
    return [
        line(Math(*side)) for side in zip(*(x.split(" = ", 1) for x in (equation.text, equation.latex)), strict=True)
    ]
