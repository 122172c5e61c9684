"""Checks the solution of a game in which each player picks a real number from an interval.

A strategy is made of atoms and densities. It secures an amount if it earns at least that against every reply, which
`square_guarantees` confirms. If both players secure the same amount, that is the value.

In a strategy, an atom with a side stands for an even density on a short interval on that side, and the amount is
approached as the interval shrinks. Such a strategy is not called optimal.

A *threat* is a mixture whose atoms with a side stand for points that tend to their place. It is no strategy. But the
payoff is bounded, so by dominated convergence a player can come as close as one likes to its earnings, in reply to any
one strategy of the other. So if the second player's threat holds every x to at most c, the lower value is at most c.

If the two amounts differ, a `symmetry` may still leave only one number that can be the value; see `square_symmetry`.
"""

from collections.abc import Sequence
from fractions import Fraction

from .cells import Cell
from .document import Number, Part
from .number_field import Field, Irrational, Real, described, read_real, sign
from .outcome import Verified, require, require_within
from .square_exclusions import Approach
from .square_game import Square, read_curve
from .square_guarantees import Guarantee
from .square_mixtures import Seat, read_mixture
from .square_symmetry import is_continuous, is_symmetric

MOST_CURVES = 100
MOST_STEPS = 20


class Reader:
    """The game of a certificate, with what is needed to read its numbers and its mixtures."""

    def __init__(self, certificate: Part, given: Part | None = None) -> None:
        self.game = Square(certificate["game"], given)
        self.field = Field(certificate["root"]) if "root" in certificate else None
        require_within(MOST_CURVES, len(certificate["curves"].entries()), "curves")
        curves = dict.fromkeys(read_curve(part, self.game.names) for part in certificate["curves"].parts())
        self.seats = [Seat(self.game, side, list(curves)) for side in (0, 1)]

    def real(self, part: Part) -> Real:
        return read_real(part, self.field)

    def claim(self, part: Part, side: int, amount: Real, is_strategy: bool) -> Guarantee:
        """Read the claim that a strategy or a threat secures an amount. It is not yet proved."""
        return Guarantee(self.seats[side], read_mixture(part, self.seats[side], self.field, is_strategy), amount)

    def cuts(self, part: Part) -> list[Real]:
        return list(map(self.real, part["cuts"].parts()))

    def proved(self, part: Part, side: int, amount: Real, is_strategy: bool) -> Guarantee:
        """Confirm that a strategy or a threat secures an amount against every reply."""
        claim = self.claim(part, side, amount, is_strategy)
        claim.prove(self.cuts(part))
        return claim

    def left_after(self, step: Part, side: int, value: Real, choices: Sequence[Cell] | None) -> list[Cell]:
        """Return those of a player's `choices`, or of all if that is None, that a step of an exclusion leaves."""
        require(step["method"].text() in ("threat", "approach"), f'{step.place}.method must be "threat" or "approach".')
        claim = self.claim(step, 1 - side, value, False)
        if step["method"].text() == "approach":
            claim = Approach(claim.seat, claim.parts, value)
        claim.prove(self.cuts(step), choices)
        return claim.tight

    def exclude(self, part: Part, side: int, value: Real) -> None:
        """Confirm that one player has no optimal strategy, as `square_exclusions` explains."""
        require_within(MOST_STEPS, len(part.entries()), f"steps in {part.place}")
        choices = None
        for step in part.parts():
            choices = self.left_after(step, side, value, choices)
        require(choices == [], f"{part.place} does not rule out an optimal strategy.")


def verify_square(certificate: Part, given: Part | None) -> Verified:
    """Check a certificate for a game on two intervals, which must be the `given` game if there is one."""
    reader = Reader(certificate, given)
    players, bounds = reader.game.players, list(map(reader.real, certificate["bounds"].parts(2)))
    has_value: bool | None = True if bounds[0] == bounds[1] else None
    claims = []
    for side, part in enumerate(certificate["strategies"].parts(2)):
        is_spread = reader.proved(part, side, bounds[side], True).is_spread
        deed = f"{'pays at most' if side else 'earns at least'} {described(bounds[side])}"
        manner = ", up to an error that vanishes as its intervals shrink" * is_spread
        claims.append(f"The strategy of {players[side]} {deed} against every reply{manner}.")
    threats = bounds[:]  # the upper value is at least the first, and the lower value is at most the second
    for side, part in enumerate(certificate["threats"].parts(2)):
        if part.content is not None:
            threats[side] = reader.proved(part, side, reader.real(part["bound"]), False).amount
            name = ("upper value is at least", "lower value is at most")[side]
            claims.append(f"The {name} {described(threats[side])}.")
    has_value = False if sign(threats[0] - threats[1]) > 0 else has_value
    if "symmetry" in certificate:
        require(has_value is None, "symmetry is for a game whose strategies and threats leave the value open.")
        require(all(each is None for each in certificate["exclusions"].entries(2)), "symmetry allows no exclusions.")
        return verify_symmetry(certificate, reader.game, claims)
    stated = certificate["has_value"].content
    require(stated is has_value, f"has_value must be {str(has_value).lower().replace('none', 'null')}.")
    if has_value:
        require(reader.real(certificate["value"]) == bounds[0], "value is not what the two strategies secure.")
    else:
        require(certificate["value"].content is None, "value must be null, since no value is proved.")
    for side, part in enumerate(certificate["exclusions"].parts(2)):
        if part.content is not None:
            require(bool(has_value), "exclusions need a value.")
            reader.exclude(part, side, bounds[0])
            claims.append(f"{players[side]} has no optimal strategy.")
    low, high = map(described, bounds)
    verdicts = {True: f"The value is {low}.", False: "The game has no value."}
    verdict = f"If the game has a value, it is from {low} to {high}." if has_value is None else verdicts[has_value]
    value = Fraction(bounds[0]) if has_value and not isinstance(bounds[0], Irrational) else None
    return Verified("square", value, reader.game.description, (verdict, *claims))


def verify_symmetry(certificate: Part, game: Square, claims: list[str]) -> Verified:
    """Check the value that a symmetry gives. Unless the payoff is continuous, it is stated only as `if_any`."""
    exists = is_continuous(game.payoff)
    require(certificate["has_value"].content is (exists or None), f"has_value must be {'true' if exists else 'null'}.")
    centre: Number = (certificate["value"] if exists else certificate["value"]["if_any"]).number()
    reversals = [part.truth() for part in certificate["symmetry"].parts(2)]
    require(is_symmetric(game, reversals, centre), "The payoff is not shown to be symmetric about the stated value.")
    verdict = f"{'The value' if exists else 'If the game has a value, it'} is {described(centre)}, by symmetry."
    return Verified("square", Fraction(centre) if exists else None, game.description, (verdict, *claims))
