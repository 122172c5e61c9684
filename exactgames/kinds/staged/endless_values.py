"""Finds the exact values of a staged game in which play need never end.

The values are found one strongly connected component at a time. A single state that repeats is worth the fixed point
of its stage that is nearest to what endless play pays, and a sweep finds that. For any other cycle, `vanishing` guesses
the values and `exact.relations` makes them exact. A guess stands only if `ladders` proves it. States whose values are
unbounded are set aside first, together with the moves that would let the opponent reach them.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from math import inf
from time import monotonic

from flint import fmpq

from exactgames import limits
from exactgames.aliases import Scalar
from exactgames.errors import GameError, LimitError, quoted
from exactgames.exact.algebraic import Algebraic
from exactgames.exact.conversions import rounded
from exactgames.exact.relations import recognised
from exactgames.exact.residues import Residue
from exactgames.kinds.staged.cycles import cycle_of
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.graph import State, stopping_order
from exactgames.kinds.staged.induction import Irrational, rational_plays
from exactgames.kinds.staged.ladders import Ladder, Proof
from exactgames.kinds.staged.numbers import Formula
from exactgames.kinds.staged.seats import Seats, own
from exactgames.kinds.staged.stage import bits, matrix_of, rational, solve_stage
from exactgames.kinds.staged.values import approximation, is_fraction, is_unbounded, plainest
from exactgames.kinds.staged.vanishing import Discounted, Estimate

CURE = "Let the game go on with a probability below 1, as in 0.99 G."
SURE_BITS = 1024  # what a discount this small suggests is not expected to change


class NotFound(LimitError):
    """The exact values of a cycle are too long to recognise, or take too long to find."""


def climbs(proof: Proof, component: Iterable[int]) -> bool:
    """Find ladders for all the seats of some states, tier by tier, and tell whether that succeeded."""
    groups = dict[int, list[int]]()
    for seat in sorted(2 * k + side for k in component for side in (0, 1) if 2 * k + side in proof.amounts):
        groups.setdefault(proof.tiers.get(seat, 0), []).append(seat)
    return not any(proof.climb(groups[tier]) for tier in sorted(groups, reverse=True))


class Search:
    """Finds the `values` of a game's states, which are fractions, infinite, or residues of one `root`.

    `unbounded` holds the tier and the offset of each seat whose holder can win any amount.
    """

    def __init__(self, game: StagedGame) -> None:
        self.game, self.states, self.deadline = game, game._states, monotonic() + limits.ENDLESS_SECONDS
        self.values: dict[int, Scalar] = {}
        self.unbounded: dict[int, tuple[int, fmpq]] = {}
        self.root: Algebraic | None = None

    def lift(self, number: Scalar) -> Scalar:
        """Return a rational number or a residue as an element of the field of the values."""
        if isinstance(number, Residue):
            return number
        fraction = fmpq(number if is_fraction(number) else rational(number))
        return fraction if self.root is None else Residue([fraction], self.root)

    def proof(self, known: Iterable[int]) -> Proof:
        """Return a proof without ladders, which has the amounts of some states. One without a value counts as 0."""
        proof = Proof(Seats(self.states, self.game.forever, self.lift))
        for k in known:
            value = self.values.get(k, 0)
            for seat in 2 * k, 2 * k + 1:
                if seat in self.unbounded:
                    proof.tiers[seat], proof.amounts[seat] = self.unbounded[seat][0], self.lift(self.unbounded[seat][1])
                elif not is_unbounded(value):
                    proof.amounts[seat] = own(self.lift(value), seat)
        return proof

    def trial(self, members: Iterable[int]) -> Proof:
        """Return a proof in which the states that some members lead to have ladders already."""
        members = set(members)
        exits = {target for k in members for target in self.states[k].successors()} - members
        proof = self.proof(members | exits)
        proof.ladders = {2 * k + side: Ladder(-1, []) for k in exits for side in (0, 1)}
        return proof

    def solve(self, component: list[int]) -> None:
        """Find the values of a component, given those of the later ones."""
        while members := [k for k in component if k not in self.values]:
            stages = {k: self.reduced(k) for k in members}
            if any(k in self.values for k in members):
                continue
            (k, stage), *_ = stages.items()
            exits = {t: self.values[t] for each in stages.values() for t in each.successors() if t not in stages}
            is_plain = all(is_fraction(plainest(value)) for value in exits.values())
            if len(members) == 1 and k not in stage.successors():
                lifted = {t: self.lift(value) for t, value in exits.items()}
                self.values[k] = value = solve_stage(matrix_of(stage, lifted, self.lift)).value
                if is_fraction(value):
                    limits.require_at_most(limits.EXACT_DIGITS, bits(value) * 3 // 10, "digits in a value", CURE)
            elif len(members) == 1 and is_plain:
                self.sweep(k, stage, {t: plainest(value) for t, value in exits.items()})
            elif not (is_plain and self.solves_stopping(component, stages, exits)):
                limits.require_at_most(limits.ENDLESS_STATES, len(members), "states in a cycle without end", CURE)
                self.approach(stages, exits)

    def reduced(self, k: int) -> State:
        """Return a state without the rows and columns that risk an unbounded loss.

        If a player has no other, the state's own value is recorded as unbounded.
        """
        state = self.states[k]
        risks = [
            [
                {(w > 0) == (self.values[t] > 0) for w, t in links if is_unbounded(self.values.get(t))}
                for _, links in row
            ]
            for row in state.rows
        ]
        rows = [i for i, row in enumerate(risks) if not any(False in each for each in row)]
        columns = [j for j, column in enumerate(zip(*risks, strict=True)) if not any(True in each for each in column)]
        if not (rows or columns):
            raise GameError(
                f"In {quoted(state.name, 100)}, both players risk an unbounded loss, so no value is found. {CURE}"
            )
        if not (rows and columns):
            self.set_unbounded({2 * k + (not rows): fmpq(0)})
        return state._replace(rows=tuple(tuple(state.rows[i][j] for j in columns) for i in rows))

    def set_unbounded(self, offsets: Mapping[int, fmpq]) -> None:
        """Record some seats, with their offsets, as a new tier below all those found so far."""
        tier = len(self.states) - len(self.unbounded)
        self.unbounded |= {seat: (tier, offset) for seat, offset in offsets.items()}
        self.values |= {seat // 2: own(inf, seat) for seat in offsets}

    def solves_stopping(self, component: list[int], stages: Mapping[int, State], exits: Mapping[int, Scalar]) -> bool:
        """Solve a cycle that play surely leaves, if its values are fractions, and tell whether they are."""
        if len(stopping_order(self.states, component)) == len(component) <= limits.CYCLE_STATES:
            with suppress(Irrational):
                plain = {t: plainest(value) for t, value in exits.items()}
                plays = rational_plays(cycle_of(stages, list(stages), plain))
                self.values |= {k: play.value for k, play in plays.items()}
                return True
        return False

    def sweep(self, k: int, stage: State, exits: Mapping[int, Scalar]) -> None:
        """Find the value of a single state that repeats, and that otherwise leads only to fractions."""
        forever = rational(self.game.forever)
        side = int(solve_stage(matrix_of(stage, {**exits, k: forever})).value < forever)
        if (root := nearest_fixed_point(k, stage, exits, forever, side)) is None:
            self.set_unbounded({2 * k + side: fmpq(0)})
        elif root.rational is not None:
            self.values[k] = own(root.rational, side)
        elif self.root is None:
            self.root, self.values[k] = root, own(Residue([0, 1], root), side)
        else:
            self.approach({k: stage}, exits)

    def approach(self, stages: Mapping[int, State], exits: Mapping[int, Scalar]) -> None:
        """Find the values of a cycle from those with a vanishing discount, or else find some that are unbounded."""

        def near(accuracy: int) -> dict[int, fmpq]:
            return {t: approximation(value, accuracy) for t, value in exits.items()}

        for estimate in Discounted(stages, near, rational(self.game.forever)).estimates(self.deadline):
            if estimate.growing and self.proves_growth(estimate):
                return
            if estimate.growing and estimate.bits >= SURE_BITS:
                raise GameError(
                    f"The value of {self.names(estimate.growing)} seems unbounded, but that is not proved. {CURE}"
                )
            kept = self.root, dict(self.values)
            if self.adopts(estimate) and self.is_fixed(stages):
                if climbs(self.trial(stages), stages):
                    return
                if estimate.bits >= SURE_BITS:
                    raise self.unproved(stages)
            self.root, self.values = kept
        raise NotFound(f"The values of {self.names(stages)} were not found. {CURE}")

    def adopts(self, estimate: Estimate) -> bool:
        """Record the exact numbers that an estimate seems to approach, if there are any, in a common field."""
        old = [] if self.root is None else [approximation(Residue([0, 1], self.root), estimate.bits)]
        if (found := recognised([*old, *estimate.values.values()], estimate.accuracy)) is None:
            return False
        if old and is_fraction(found[0]):
            return False
        self.root = next((number.root for number in found if isinstance(number, Residue)), None)
        for k, value in self.values.items():
            if isinstance(value, Residue):
                self.values[k] = Residue(value.polynomial(found[0].polynomial), found[0].root)
        self.values |= dict(zip(estimate.values, found[len(old) :], strict=True))
        return True

    def is_fixed(self, stages: Mapping[int, State]) -> bool:
        """Tell whether each of some stages has the value that is recorded for it."""
        values = {t: self.lift(self.values[t]) for stage in stages.values() for t in stage.successors()}
        return all(
            solve_stage(matrix_of(each, values, self.lift)).value == self.values[k] for k, each in stages.items()
        )

    def proves_growth(self, estimate: Estimate) -> bool:
        """Find a tier among the states whose values seem to grow, and tell whether there is one.

        Offsets of 0 will do unless some payments on the way round go the wrong way. The estimates then give others.
        """
        growing = {2 * k + (estimate.values[k] < 0): abs(estimate.values[k]) for k in estimate.growing}
        for places in None, 4, estimate.bits // 2:
            group = list(growing)
            while group:
                proof = self.trial(estimate.values)
                offsets = {seat: growing[seat] - growing[group[0]] for seat in group}
                offsets = {seat: fmpq(0) if places is None else rounded(x, places) for seat, x in offsets.items()}
                for seat in growing:
                    del proof.amounts[seat ^ 1]
                proof.amounts |= {seat: self.lift(offset) for seat, offset in offsets.items()}
                proof.tiers |= dict.fromkeys(group, len(self.states) - len(self.unbounded))
                if not (failed := proof.climb(group)):
                    self.set_unbounded(offsets)
                    return True
                group = [seat for seat in group if seat not in failed]
        return False

    def names(self, members: Iterable[int]) -> str:
        names = [quoted(self.states[k].name) for k in sorted(members)]
        return ", ".join(names[:3]) + " and others" * (len(names) > 3)

    def unproved(self, members: Iterable[int]) -> GameError:
        """Return the error for states whose values seem to be found, but have no ladders."""
        return GameError(
            f"No value is proved for {self.names(members)}. Payments, or swaps of the roles, can go back and forth "
            f"there for ever, so the total may have no limit. {CURE}"
        )


def nearest_fixed_point(
    k: int, stage: State, exits: Mapping[int, Scalar], start: Scalar, side: int
) -> Algebraic | None:
    """Return the first fixed point of state k's stage from `start` on, in the direction that favours one side.

    It is returned as that side's gain, and is None if there is no fixed point.
    """
    from exactgames.parametric.line import Line, Probe, Span
    from exactgames.parametric.ring import Ratio, Ring

    ring = Ring(["v"])

    def is_fixed(probe: Probe) -> bool:
        value = own(Formula(Ratio(ring.variables[0], ring.one), probe.sign), side)
        matrix = matrix_of(stage, {**exits, k: value}, lambda number: value * 0 + rational(number))
        return bool(solve_stage(matrix).value == value)

    cells = Line(ring).walk(is_fixed, Span(Algebraic.of(own(start, side)), None, has_low=True))
    return next((span.low for span, _, found in cells if found), None)
