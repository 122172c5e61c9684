"""Decides the signs of polynomials in a solution's thresholds and stakes, at one root or over a region of stakes."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import reduce
from math import prod
from operator import mul

import sympy

from exactgames.exact.conversions import as_rational
from exactgames.exact.formulas import Exact, exact_text, is_rational, normal
from exactgames.exact.multivariate import (
    Polynomial,
    as_formula,
    bernstein,
    by_powers,
    factors,
    from_formula,
    is_never_negative,
    shortened,
    variable,
)
from exactgames.exact.points import Point
from exactgames.exact.systems import Root
from exactgames.kinds.continuous.gains import HALVINGS, Betting, Cell, Profile
from exactgames.kinds.continuous.strategies import Strategies
from exactgames.parametric.atoms import Atom, atom
from exactgames.parametric.prover import Prover
from exactgames.parametric.ring import Ratio, constant_sign
from exactgames.symbolic.pieces import to_formula


class Signs(ABC):
    """A way to decide the signs of polynomials in the betting's variables and some further `unknowns`."""

    halvings = HALVINGS

    def __init__(self, betting: Betting, unknowns: Sequence[str]) -> None:
        self.betting, self.context = betting, betting.context_with(unknowns)
        self.zero, self.hand = self.context.constant(0), self.context.gen(0)

    @abstractmethod
    def polynomial(self, number: Exact) -> Polynomial:
        """Convert one of the solution's thresholds or probabilities into a polynomial."""

    @abstractmethod
    def formula(self, above: Polynomial, below: Polynomial) -> Exact:
        """Return the quotient of two polynomials as a formula for the user."""

    @abstractmethod
    def text(self, polynomial: Polynomial) -> str:
        """Write a polynomial that holds neither hand for a certificate."""

    @abstractmethod
    def sign(self, polynomial: Polynomial) -> int | None:
        """Return the sign of a polynomial that holds neither hand, or None if it is not decided.

        The sign is 0 if it is always 0, or else 1 if it is never negative and -1 if it is never positive.
        """

    def rely_on(self, nonzero: Polynomial) -> None:  # noqa: B027
        """Record that a conclusion fails for stakes at which this polynomial is 0."""

    def profile(self, strategies: Strategies) -> Profile:
        """Convert strategies into a profile of polynomials."""
        behaviours = [
            [[list(map(self.polynomial, mix.probabilities)) for mix in behaviour.values()] for behaviour in cells]
            for cells in strategies.behaviours
        ]
        return Profile(self.betting, list(map(self.polynomial, strategies.grid)), behaviours)

    def cleaned(self, polynomial: Polynomial) -> Polynomial:
        """Return the polynomial without those terms in the hands whose coefficients are proved to be 0."""
        z, w, *_ = self.context.gens()
        rows = enumerate(by_powers(polynomial, "z"))
        terms = (c * z**i * w**j for i, row in rows for j, c in enumerate(by_powers(row, "w")) if self.sign(c) != 0)
        return sum(terms, self.zero)

    def never_negative(self, polynomial: Polynomial, cell: Cell) -> bool | None:
        """Tell whether a polynomial is at least 0 for all hands z in a cell. The result is None if undecided."""
        return is_never_negative(bernstein(polynomial, "z", *cell), self.sign, self.halvings)


class AtRoot(Signs):
    """Decides signs at one isolated `root`, for one value of the `stakes`.

    `equations` are those of the root before the stakes were filled in, and serve to shorten formulas.
    """

    def __init__(self, betting: Betting, root: Root, stakes: Point, equations: Sequence[Polynomial]) -> None:
        super().__init__(betting, root.names)
        self.root, self.stakes = root, dict[str | int, object](stakes)
        self.equations = [each.project_to_context(self.context) for each in equations]
        self.symbols = dict(zip(betting.stakes, map(sympy.Symbol, betting.game.symbols), strict=True))

    def polynomial(self, number: Exact) -> Polynomial:
        return from_formula(number, {name: variable(self.context, name) for name in self.root.names}, self.context)

    def formula(self, above: Polynomial, below: Polynomial) -> Exact:
        parts = (sympy.sympify(as_formula(shortened(each, self.equations), self.symbols)) for each in (above, below))
        return normal(sympy.cancel(next(parts) / next(parts)))

    def text(self, polynomial: Polynomial) -> str:
        return exact_text(as_formula(polynomial, self.symbols))

    def sign(self, polynomial: Polynomial) -> int | None:
        return self.root.sign(polynomial.subs(self.stakes))  # type: ignore[arg-type]


class OverRegion(Signs):
    """Decides signs for all the stakes that satisfy the inequalities `atoms`.

    Each formula in the strategies becomes an unknown. `provisos` collects the factors that conclusions need to be
    nonzero, and that are not proved to be.
    """

    halvings = 1

    def __init__(self, betting: Betting, strategies: Strategies, prover: Prover, atoms: Sequence[Atom]) -> None:
        mixes = (mix for cells in strategies.behaviours for behaviour in cells for mix in behaviour.values())
        numbers = [*strategies.grid, *(chance for mix in mixes for chance in mix.probabilities)]
        formulas = dict.fromkeys(number for number in map(normal, numbers) if not is_rational(number))
        self.names: Mapping[Exact, str] = {formula: f"v{k}" for k, formula in enumerate(formulas)}
        super().__init__(betting, list(self.names.values()))
        self.prover, self.atoms, self.ring = prover, atoms, prover.ring
        self.meanings = list(map(self.ring.read, [0, 0, *map(sympy.Symbol, betting.game.symbols), *formulas]))
        self.factor_signs: dict[str, int | None] = {}
        self.provisos: list[Polynomial] = []

    def polynomial(self, number: Exact) -> Polynomial:
        name = self.names.get(number)
        return variable(self.context, name) if name else from_formula(number, {}, self.context)

    def ratio(self, polynomial: Polynomial) -> Ratio:
        """Convert a polynomial into a rational function of the stakes, by filling in the unknowns' formulas."""
        total = self.ring.read(0)
        for powers, coefficient in polynomial.terms():
            parts = (x for x, e in zip(self.meanings, powers, strict=True) for _ in range(e))
            total += reduce(mul, parts, self.ring.read(as_rational(coefficient)))
        return total

    def formula(self, above: Polynomial, below: Polynomial) -> Exact:
        return to_formula(self.ring, self.ratio(above) / self.ratio(below), lambda each: self.factor_sign(each) == -1)

    def text(self, polynomial: Polynomial) -> str:
        return self.ring.ratio_text(self.ratio(polynomial))

    def sign(self, polynomial: Polynomial) -> int | None:
        whole = mul(*self.ratio(polynomial))
        signs = [self.factor_sign(factor) for factor, power in factors(whole) if power % 2]
        return None if None in signs else constant_sign(whole) * prod(filter(None, signs))

    def factor_sign(self, factor: Polynomial) -> int | None:
        """Return 1 if a factor is proved never negative on the region, -1 if never positive, and otherwise None."""
        if str(factor) not in self.factor_signs:
            proved = (side for side in (1, -1) if self.prover.implies(self.atoms, atom(side * factor, False)))
            self.factor_signs[str(factor)] = next(proved, None)
        return self.factor_signs[str(factor)]

    def rely_on(self, nonzero: Polynomial) -> None:
        for factor, _ in factors(self.ratio(nonzero).above):
            self.exclude(factor)

    def exclude(self, factor: Polynomial) -> None:
        """Add a factor to the provisos, unless it is proved not to be 0 on the region."""
        side = self.factor_sign(factor)
        if factor not in self.provisos and not (side and self.prover.implies(self.atoms, atom(side * factor, True))):
            self.provisos.append(factor)
