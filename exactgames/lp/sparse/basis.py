"""A basis of a sparse programme that can be solved with, and changed one variable at a time."""

from collections.abc import Iterable

from exactgames.lp.sparse.lu import Factors, remainder, subtract
from exactgames.lp.sparse.programme import ONE, ZERO, Programme, Vector

REFACTOR_AFTER = 24


class Basis:
    """The factors of an earlier basis, and the exchanges since (the product form of Dantzig and Orchard-Hays)."""

    def __init__(self, programme: Programme, guess: Iterable[int]) -> None:
        """Keep an independent part of the guess, and make it whole with slack variables."""
        self.programme = programme
        self.width, height = len(programme.objective), len(programme.rows)
        self.variables = set(guess)
        self.factorise()
        if not len(self.factors.rows) == len(self.variables) == height:
            uncovered = set(range(height)).difference(self.factors.rows)
            self.variables = {*self.factors.columns, *(self.width + i for i in uncovered)}
            self.factorise()

    def factorise(self) -> None:
        self.factors = Factors({k: self.column(k) for k in sorted(self.variables)})
        self.exchanges: list[tuple[int, int, Vector]] = []

    def column(self, variable: int) -> Vector:
        return self.programme.columns[variable] if variable < self.width else {variable - self.width: ONE}

    def solve(self, target: Vector) -> Vector:
        """The values of the basic variables that give `target`."""
        values = self.factors.solve(target)
        for entering, leaving, rates in self.exchanges:
            if amount := values.get(leaving):
                amount /= rates[leaving]
                subtract(values, amount, rates)
                values[entering] = amount
        return values

    def prices(self, gains: Vector) -> Vector:
        """The multipliers of the rows at which each basic variable just pays for its gain."""
        gains = {k: gain for k, gain in gains.items() if k in self.variables}
        for entering, leaving, rates in reversed(self.exchanges):
            if gain := remainder(gains.pop(entering, ZERO), rates, gains):
                gains[leaving] = gain / rates[leaving]
        return self.factors.solve_transposed(gains)

    def exchange(self, entering: int, leaving: int, rates: Vector) -> None:
        """Replace one variable, where `rates` solves for the column of the entering one."""
        self.variables ^= {entering, leaving}
        self.exchanges.append((entering, leaving, rates))
        if len(self.exchanges) >= REFACTOR_AFTER:
            self.factorise()
