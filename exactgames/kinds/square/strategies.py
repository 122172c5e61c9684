"""The strategy of a player who picks a real number, as programs and JSON get it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import sympy
from flint import fmpq

from exactgames import limits
from exactgames.aliases import Expr, Json, Scalar
from exactgames.errors import GameError, located
from exactgames.exact.conversions import as_fmpq
from exactgames.exact.formulas import Exact, exact_text
from exactgames.exact.reading import to_rational
from exactgames.kinds.square import wording
from exactgames.kinds.square.formulas import (
    Legend,
    density_formula,
    distribution_formula,
    in_sympy,
    number_text,
    public,
)
from exactgames.kinds.square.game import SquareGame
from exactgames.kinds.square.mixtures import SIDES, Claim, Density, Mixture, Shape
from exactgames.kinds.square.numbers import plain, sign
from exactgames.kinds.square.proofs import OutOfTime, Prover
from exactgames.kinds.square.shapes import shape_formulas
from exactgames.report.text import plain as plain_text

MOST_HALVINGS = 400


@dataclass(frozen=True, repr=False)
class IntervalStrategy:
    """A probability distribution on a player's interval, which has `atoms` and a `density`.

    A number is a `Fraction` if it is rational, and otherwise a SymPy expression. If some probability is `beside` a
    point, the strategy only approaches its `guarantee`, and `within` gives one that comes close enough.

    >>> from exactgames import SquareGame, solve
    >>> strategy = solve(SquareGame("x - y + sign(y - x) x y")).row
    >>> strategy.atoms, strategy.support
    ({}, ((Fraction(1, 3), Fraction(1, 1)),))
    >>> strategy.density
    Piecewise((1/(4*x**3), (x >= 1/3) & (x <= 1)), (0, True))
    """

    _game: SquareGame
    _side: int
    _claim: Claim

    def __hash__(self) -> int:
        return hash((self._game, self._side))

    @property
    def pick(self) -> Expr:
        """The SymPy symbol in which the density and the distribution function are written."""
        return sympy.Symbol(self._game._names[self._side])

    @property
    def guarantee(self) -> Exact:
        """The payoff to the first player that the strategy secures, or approaches, against every reply."""
        return public(self._claim.amount)

    @cached_property
    def atoms(self) -> dict[Exact, Exact]:
        """The single numbers that are played, each with its probability."""
        return {public(place): public(mass) for place, mass, side in self._claim.mixture.atoms if not side}

    @cached_property
    def beside(self) -> dict[tuple[Exact, str], Exact]:
        """The probabilities that are spread evenly over a very short interval "below" or "above" some number."""
        return {(public(place), SIDES[side]): public(mass) for place, mass, side in self._claim.mixture.atoms if side}

    @cached_property
    def support(self) -> tuple[tuple[Exact, Exact], ...]:
        """The intervals on which the density has one formula, and is not 0."""
        return tuple((public(each.start), public(each.stop)) for each in self._claim.mixture.densities)

    @cached_property
    def density(self) -> Expr:
        """The density as a SymPy expression, which is 0 outside the `support`."""
        cases = [
            (density_formula(each, self.pick), (self.pick >= in_sympy(each.start)) & (self.pick <= in_sympy(each.stop)))
            for each in self._claim.mixture.densities
        ]
        return sympy.Piecewise(*cases, (0, True))

    @cached_property
    def distribution(self) -> Expr:
        """The probability that the number played is at most `pick`. What is `beside` a number counts as at it."""
        mixture, cases = self._claim.mixture, list[tuple[Expr, Expr]]()
        places = sorted(mixture.places)
        for start, stop in pairwise([None, *places]):
            if start is None:
                cases.append((0, self.pick < in_sympy(stop)))
            elif sign(stop - start):
                inside = [each for each in mixture.densities if sign(start - each.start) >= 0 < sign(each.stop - start)]
                growth = sum(distribution_formula(each, fmpq(0), self.pick) for each in inside[1:])
                mass = mixture.mass_up_to(start)
                shown = distribution_formula(inside[0], mass, self.pick) + growth if inside else in_sympy(mass)
                cases.append((shown, self.pick < in_sympy(stop)))
        return sympy.Piecewise(*cases, (1, True))

    def within(self, epsilon: object) -> "IntervalStrategy":
        """Return a strategy with nothing `beside` a point, which is proved to fall short by at most `epsilon`.

        >>> from exactgames import SquareGame, solve
        >>> solve(SquareGame("x (x < 1/2) + y")).row.within("1/100").support
        ((Fraction(49, 100), Fraction(1, 2)),)
        """
        with located("epsilon"):
            if (allowed := as_fmpq(to_rational(epsilon))) <= 0:
                raise GameError("it must be positive. Give a number such as 1/100.")
        if not (mixture := self._claim.mixture).has_sides:
            return self
        prover = Prover(self._game, limits.SQUARE_SECONDS)
        seat = prover.seats[self._side]
        width = min(allowed / abs(seat.scale), fmpq(1, 10)) * seat.widths[0]
        try:
            for halvings in range(MOST_HALVINGS if seat.takes_densities else 0):
                amount = self._claim.amount - seat.way * allowed
                if claim := prover.proved(self._side, spread(mixture, width / 2**halvings), amount):
                    return IntervalStrategy(self._game, self._side, claim)
        except OutOfTime:
            pass
        raise GameError("No interval was proved to be short enough. Use the description of the strategy instead.")

    def _data(self) -> Json:
        mixture = cut_at_atoms(self._claim.mixture)
        atoms = [
            {"place": number_text(place), "probability": number_text(mass)} | ({"side": SIDES[side]} if side else {})
            for place, mass, side in mixture.atoms
        ]
        densities = [
            {key: number_text(x) for key, x in (("from", each.start), ("to", each.stop), ("probability", each.mass))}
            | {"density": exact_text(density_formula(each, self.pick))}
            | {"distribution": exact_text(distribution_formula(each, mixture.mass_up_to(each.start), self.pick))}
            for each in mixture.densities
        ]
        return {"pick": self.pick.name, "atoms": atoms, "densities": densities}

    def _close_to(self, shape: Shape) -> Json:
        """Return the density and the distribution function that the strategy approximates, with rounded numbers."""
        start = (mixture := self._claim.mixture).densities[0].start
        parts = shape_formulas(shape, start, mixture.mass_up_to(start), self.pick, lambda c: in_sympy(c).evalf(7))
        density, total = (None if part is None else exact_text(part) for part in parts)
        return {"density": density, "distribution": total}

    def __repr__(self) -> str:
        lines = wording.mixture_lines(self._claim.mixture, self.pick, Legend(self._game._names, False))
        return "; ".join(map(plain_text, lines))


def cut_at_atoms(mixture: Mixture) -> Mixture:
    """Return a mixture with no atom inside a density, so that one formula gives the distribution function on each.

    Only a density without a root can have had one inside, so the `roots` at the new ends are still right.
    """
    parts = []
    for each in mixture.densities:
        inner = [x for x, _, _ in mixture.atoms if sign(x - each.start) > 0 < sign(each.stop - x)]
        ends = pairwise([each.start, *inner, each.stop])
        parts += [each._replace(start=start, stop=stop) for start, stop in ends if sign(stop - start)]
    return Mixture(mixture.atoms, tuple(parts))


def spread(mixture: Mixture, width: Scalar) -> Mixture:
    """Return a mixture with each atom that has a side spread evenly over an interval of some width on that side."""
    evens = [
        Density.even(plain(place - width * (side < 0)), plain(place + width * (side > 0)), mass)
        for place, mass, side in mixture.atoms
        if side
    ]
    atoms = tuple(atom for atom in mixture.atoms if not atom.side)
    return Mixture(atoms, tuple(sorted([*mixture.densities, *evens], key=lambda each: each.start)))
