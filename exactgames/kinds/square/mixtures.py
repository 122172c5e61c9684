"""Exact mixtures on an interval, which are made of atoms and densities, and how a certificate states them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from flint import fmpq

from exactgames.aliases import Json, Scalar
from exactgames.kinds.square.numbers import (
    Coefficients,
    divided,
    nearly,
    plain,
    sign,
    value_at,
    written,
)

UNIT: Coefficients = (fmpq(1),)
SIDES = {-1: "below", 1: "above"}


class Atom(NamedTuple):
    """A `mass` at a `place`, or with a `side` of -1 or 1, at points just below or above it."""

    place: Scalar
    mass: Scalar
    side: int = 0

    def evidence(self) -> Json:
        side = {"side": SIDES[self.side]} if self.side else {}
        return {"place": written(self.place), "probability": written(self.mass)} | side


class Density(NamedTuple):
    """A density from `start` to `stop`, which is given by its integral: `above` over `below`, times a square root.

    The root is that of `radicand`, and has the values `roots` at the two ends. Unless the density is a polynomial,
    `moments` pairs some monic polynomials with what is above in the integral of each one times the density.
    """

    start: Scalar
    stop: Scalar
    above: Coefficients
    below: Coefficients = UNIT
    radicand: Coefficients = UNIT
    roots: Coefficients = UNIT * 2
    moments: tuple[tuple[Coefficients, Coefficients], ...] = ()

    @classmethod
    def even(cls, start: Scalar, stop: Scalar, mass: Scalar) -> "Density":
        return cls(start, stop, (fmpq(0), divided(mass, stop - start)))

    @property
    def is_polynomial(self) -> bool:
        return len(self.below) == len(self.radicand) == 1

    @property
    def middle(self) -> fmpq:
        """A rational number about halfway from `start` to `stop`."""
        return (nearly(self.start, 200) + nearly(self.stop, 200)) / 2

    @property
    def integral_at_ends(self) -> list[Scalar]:
        pairs = zip((self.start, self.stop), self.roots, strict=True)
        return [divided(value_at(self.above, end) * root, value_at(self.below, end)) for end, root in pairs]

    @property
    def mass(self) -> Scalar:
        first, last = self.integral_at_ends
        return plain(last - first)

    def evidence(self) -> Json:
        ends = {"start": written(self.start), "stop": written(self.stop)}
        if self.is_polynomial:
            return ends | {"density": [written(c * k) for k, c in enumerate(self.above) if k]}
        parts = {"below": self.below, "radicand": self.radicand, "roots": self.roots}
        integrals = [
            {"weight": list(map(written, weight)), "above": list(map(written, above))}
            for weight, above in ((UNIT, self.above), *self.moments)
        ]
        return ends | {key: list(map(written, part)) for key, part in parts.items()} | {"integrals": integrals}


class Mixture(NamedTuple):
    """A probability distribution on an interval."""

    atoms: tuple[Atom, ...]
    densities: tuple[Density, ...] = ()

    @classmethod
    def of(cls, atoms: Iterable[Atom], densities: Iterable[Density] = ()) -> "Mixture":
        """Return a mixture with its parts in order, equal parts joined, and no atom that has no mass."""
        joined: list[Atom] = []
        for atom in sorted(atoms, key=lambda atom: (nearly(atom.place, 200), atom.side)):
            is_same = joined and joined[-1].side == atom.side and not sign(joined[-1].place - atom.place)
            mass = atom.mass + joined.pop().mass if is_same else atom.mass
            joined.append(Atom(plain(atom.place), plain(mass), atom.side))
        runs: list[Density] = []
        for density in densities:
            goes_on = runs and density.is_polynomial and runs[-1][1:4] == (density.start, *density[2:4])
            runs.append(density._replace(start=runs.pop().start) if goes_on else density)
        return cls(tuple(atom for atom in joined if sign(atom.mass)), tuple(runs))

    @property
    def has_sides(self) -> bool:
        return any(atom.side for atom in self.atoms)

    @property
    def places(self) -> list[Scalar]:
        """The places of the atoms, and the ends of the densities."""
        return [atom.place for atom in self.atoms] + [end for each in self.densities for end in each[:2]]

    def mass_up_to(self, place: Scalar) -> Scalar:
        """Return the mass of the atoms at or below a place, and of the densities that end there or sooner."""
        masses = [atom.mass for atom in self.atoms if sign(place - atom.place) >= 0]
        return plain(sum([*masses, *(each.mass for each in self.densities if sign(place - each.stop) >= 0)], fmpq(0)))

    def numbers(self) -> Iterator[Scalar]:
        yield from self.places
        yield from (atom.mass for atom in self.atoms)
        for each in self.densities:
            yield from (*each.above, *each.roots, *(c for _, above in each.moments for c in above))


class Claim(NamedTuple):
    """A `mixture` that secures an `amount`. `cuts` are the replies at which the checker must cut its proof."""

    mixture: Mixture
    amount: Scalar
    cuts: tuple[Scalar, ...] = ()

    def numbers(self) -> list[Scalar]:
        return [*self.mixture.numbers(), self.amount, *self.cuts]

    def evidence(self) -> Json:
        atoms, densities = ([part.evidence() for part in parts] for parts in self.mixture)
        return {"atoms": atoms, "densities": densities, "cuts": list(map(written, self.cuts))}


Step = tuple[str, Claim]  # "threat" or "approach", and the mixture with which the opponent rules out some choices


class Shape(NamedTuple):
    """A density whose logarithm has the derivative `above` over `below`. It is about `height` at the `anchor`."""

    above: Coefficients
    below: Coefficients
    anchor: fmpq
    height: fmpq


class Symmetry(NamedTuple):
    """A way to exchange the players, which shows that the lower and the upper value lie equally far from `centre`.

    `reversals` says whether each player's interval is reversed as it is laid onto the other's.
    """

    reversals: tuple[bool, ...]
    centre: fmpq
    is_continuous: bool  # whether the payoff is, so that there is a value


class Findings(NamedTuple):
    """What is proved of a game. Its first four fields have one entry for each player.

    A strategy secures its amount. A threat comes as near to its amount as one likes, in reply to any strategy. The
    steps of an exclusion show that a player has no optimal strategy.
    """

    strategies: tuple[Claim, ...]
    threats: tuple[Claim | None, ...] = (None, None)
    exclusions: tuple[tuple[Step, ...], ...] = ((), ())
    shapes: tuple[Shape | None, ...] = (None, None)  # not proved: the densities that the strategies approximate
    curves: tuple[str, ...] = ()  # those with which the claims were proved, as a certificate states them
    symmetry: Symmetry | None = None  # kept only if the strategies and the threats leave the value open

    @property
    def amounts(self) -> tuple[Scalar, Scalar]:
        """What the two strategies secure."""
        return self.strategies[0].amount, self.strategies[1].amount

    @property
    def lower_value(self) -> tuple[Scalar, Scalar]:
        """What the first player's strategy secures, and the most that any can."""
        threats = (claim.amount for claim in self.threats[1:] if claim)
        return self.amounts[0], min([self.amounts[1], *threats, *self.centres])

    @property
    def upper_value(self) -> tuple[Scalar, Scalar]:
        threats = (claim.amount for claim in self.threats[:1] if claim)
        return max([self.amounts[0], *threats, *self.centres]), self.amounts[1]

    @property
    def centres(self) -> list[fmpq]:
        """The centre of the symmetry, if there is one."""
        return [self.symmetry.centre] if self.symmetry else []

    @property
    def value(self) -> Scalar | None:
        """The value, if the two strategies or a symmetry prove one."""
        if self.symmetry and self.symmetry.is_continuous:
            return self.symmetry.centre
        return self.amounts[0] if self.has_value else None

    @property
    def ranges(self) -> tuple[tuple[Scalar, Scalar], ...]:
        """The narrowest bounds on the lower value, on the upper value, and on both."""
        if self.value is None:
            return self.lower_value, self.upper_value, self.amounts
        return ((self.value, self.value),) * 3

    @property
    def has_value(self) -> bool | None:
        """Whether the strategies prove that there is a value, or the threats that there is none."""
        if not sign(self.amounts[1] - self.amounts[0]):
            return True
        return False if self.lower_value[1] < self.upper_value[0] else None

    @property
    def is_exact(self) -> bool:
        """Whether both the lower and the upper value are known."""
        return not any(sign(high - low) for low, high in (self.lower_value, self.upper_value))

    def claims(self) -> list[Claim]:
        steps = [claim for steps in self.exclusions for _, claim in steps]
        return [*self.strategies, *filter(None, self.threats), *steps]
