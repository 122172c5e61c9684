"""Proves that given values are those of a game that need never end, by a ladder for each seat.

A fixed point is not enough, since a player may keep to the value for ever without collecting it. So the seats are
put on levels, from the end of the game back. The *rungs* of a seat's ladder are mixtures. Each earns at least the value
against the replies that are still open, and closes those against which it earns more, or may end the game or reach a
lower level. A player who is content with endless play may also leave replies open, if nothing is paid on the way.
`checker.staged_endless` gives the argument, which rests on Everett (1957, "Recursive games"). The search is like that
for limit-sure winning (de Alfaro, Henzinger and Kupferman 1998, "Concurrent reachability games").

Single rungs are preferred, as they form an optimal strategy, unless they lead to a seat that needs several. So those
that avoid such seats are tried first. Where single rungs run out, a *trap* may prove that no strategy is optimal.
If nothing is paid before the end, the search succeeds exactly when the values are right.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from math import lcm
from typing import NamedTuple

from flint import fmpq

from exactgames.aliases import Scalar
from exactgames.kinds.staged.seats import Seats, Step, earnings, support, targets
from exactgames.kinds.staged.stage import Matrix, Mix, against, chances, solve_stage
from exactgames.kinds.staged.values import is_fraction
from exactgames.lp.minimax import pivoting


class Ladder(NamedTuple):
    """The `rungs` of one seat, and its `level`."""

    level: int
    rungs: list[Mix]


class Trap(NamedTuple):
    """An optimal `mix` of the opponent, and a `reply` in it against which every optimal move puts off the end."""

    mix: Mix
    reply: int


class Proof:
    """Ladders and traps for the seats of a game.

    `amounts` holds what each seat is worth, and omits those whose holder faces an unbounded loss. A seat in `tiers` has
    an unbounded value. Its amount is then only an offset from a large number, which is larger in a higher tier.
    The seats in `inexact` have several rungs, or lead to seats that do, so their strategies are only nearly optimal.
    """

    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        self.amounts: dict[int, Scalar] = {}
        self.tiers: dict[int, int] = {}
        self.ladders: dict[int, Ladder] = {}
        self.traps: dict[int, Trap] = {}
        self.inexact: set[int] = set()
        self.level = 0

    def climb(self, group: Iterable[int], is_exact: bool = False) -> list[int]:
        """Find ladders for some seats of one tier, and return the seats that are left without.

        If `is_exact`, each ladder must have a single rung.
        """

        @cache
        def ladder(seat: int, most: int, shunned: frozenset[int], _: frozenset[int]) -> list[Mix] | None:
            return self.rungs(seat, most, shunned)

        def found(seat: int, most: int, avoided: Collection[int] = ()) -> list[Mix] | None:
            later = self.seats.reach(seat, self.usable(seat))  # the rungs change only when one of these gets a level
            shunned = frozenset(each for each in later if each in avoided)
            return ladder(seat, most, shunned, frozenset(each for each in later if each in self.ladders))

        def singles(avoided: Collection[int]) -> dict[int, list[Mix]]:
            batch = {seat: rungs for seat in waiting if (rungs := found(seat, 1, avoided))}
            return batch or self.resting(waiting, avoided)

        waiting = list(group)
        while waiting:
            batch = (singles(self.inexact) if self.inexact else {}) or singles(())
            if not (batch or is_exact):
                self.traps |= self.traps_among([seat for seat in waiting if seat not in self.traps])
                order = sorted(waiting, key=lambda seat: seat not in self.traps)
                tries = ((seat, found(seat, len(self.seats.table(seat)) + 1)) for seat in order)
                batch = next(({seat: rungs} for seat, rungs in tries if rungs), {})
            if not batch:
                break
            self.ladders |= {seat: Ladder(self.level, rungs) for seat, rungs in batch.items()}
            self.inexact.update(
                seat
                for seat, (first, *others) in batch.items()
                if others or not self.inexact.isdisjoint(self.seats.reach(seat, support(first)))
            )
            self.level, waiting = self.level + 1, [seat for seat in waiting if seat not in batch]
        return waiting

    def usable(self, seat: int, avoided: Collection[int] = ()) -> list[int]:
        """Return the actions that risk no unbounded loss, and that lead to none of the `avoided` seats."""
        lines = enumerate(zip(*self.seats.table(seat), strict=True))
        return [a for a, steps in lines if all(t in self.amounts and t not in avoided for t in targets(steps))]

    def rises(self, seat: int, steps: Iterable[Step]) -> bool:
        """Tell whether some steps from a seat may reach a higher tier."""
        return any(self.tiers.get(t, 0) > self.tiers.get(seat, 0) for t in targets(steps))

    def falls(self, seat: int, step: Step) -> bool:
        """Tell whether a step from a seat with an unbounded value may end the game or reach a lower tier."""
        tier = self.tiers.get(seat, 0)
        return bool(tier) and (step.may_end or any(self.tiers.get(t, 0) < tier for _, t in step.links))

    def closes(self, seat: int, mix: Mix, line: Sequence[Step]) -> bool:
        """Tell whether a mixture that earns the seat's amount against a reply also closes it."""
        steps = [line[action] for action in support(mix)]
        if any(step.may_end for step in steps) or any(t in self.ladders for t in targets(steps)):
            return True
        return bool(earnings(mix, line, self.amounts) > self.amounts[seat])

    def securing(self, seat: int, actions: Sequence[int], lines: Sequence[Sequence[Step]], is_wide: bool) -> Mix | None:
        """Return a mixture of some actions that earns the seat's amount against some replies, if there is one.

        If `is_wide`, it uses as many actions, and earns more against as many replies, as a best one can.
        """
        actions = [a for a in actions if not any(self.falls(seat, line[a]) for line in lines)]
        if not actions:
            return None
        matrix = [[line[a].worth(self.amounts) - self.amounts[seat] for line in lines] for a in actions]
        value, mix, _ = solve_stage(matrix := matrix if lines else [[self.seats.one * 0] for _ in actions])
        if value < 0:
            return None
        weights = dict(zip(actions, chances(widest(matrix) if is_wide else mix, len(actions)), strict=True))
        spread = tuple(weights.get(a, 0) + self.seats.one * 0 for a in range(len(self.seats.table(seat)[0])))
        return used[0] if len(used := support(spread)) == 1 else spread

    def rungs(self, seat: int, most: int, avoided: Collection[int]) -> list[Mix] | None:
        """Return at most this many rungs that close every reply at a seat, or None if there are none."""
        actions, rungs = self.usable(seat, avoided), list[Mix]()
        rising, lines = self.split(seat, actions)
        while (lines or rising or not rungs) and len(rungs) < most:
            for is_wide in False, True:
                if (mix := self.securing(seat, actions, lines, is_wide)) is None:
                    return None
                left = [line for line in lines if not self.closes(seat, mix, line)]
                missed = [line for line in rising if not self.rises(seat, (line[a] for a in support(mix)))]
                if not (left or missed):
                    break
            if lines and len(left) == len(lines):
                return None
            assert mix is not None
            rungs, lines, rising = [*rungs, mix], left, missed
        return None if lines or rising else rungs

    def split(self, seat: int, actions: Sequence[int]) -> tuple[list[list[Step]], list[list[Step]]]:
        """Return the replies against which one of the actions may reach a higher tier, and the other replies."""
        marked = [(self.rises(seat, (line[a] for a in actions)), line) for line in self.seats.table(seat)]
        return [line for rises, line in marked if rises], [line for rises, line in marked if not rises]

    def resting(self, waiting: Sequence[int], avoided: Collection[int]) -> dict[int, list[Mix]]:
        """Return the largest set of seats whose holder can let play go on among them, with a mixture for each."""
        content = {s for s in waiting if s not in self.tiers and self.seats.is_content(s, self.amounts[s])}
        while True:
            found = {seat: [mix] for seat in sorted(content) if (mix := self.rest(seat, content, avoided)) is not None}
            if len(found) == len(content):
                return found
            content = set(found)

    def rest(self, seat: int, peers: set[int], avoided: Collection[int]) -> Mix | None:
        """Return a mixture that closes each reply, or else pays nothing against it and stays among the peers."""
        actions = self.usable(seat, avoided)
        while True:
            rising, lines = self.split(seat, actions)
            for is_wide in False, True:
                if (mix := self.securing(seat, actions, lines, is_wide)) is None:
                    return None
                used, left = support(mix), [line for line in lines if not self.closes(seat, mix, line)]
                kept = [a for a in actions if all(line[a].idles_in(peers) for line in left)]
                if set(used) <= set(kept) and all(self.rises(seat, (line[a] for a in used)) for line in rising):
                    return mix
            actions = kept if len(kept) < len(actions) else used

    def offers(self, waiting: Sequence[int]) -> dict[int, tuple[Mix, list[int]]]:
        """Return the opponent's widest optimal mixture, and the actions that earn the value against it, for those of
        some seats that could be in a trap.
        """
        offers: dict[int, tuple[Mix, list[int]]] = {}
        for seat in waiting:
            table = self.seats.table(seat)
            later = [seat, *targets(step for line in table for step in line)]
            is_finite = all(t in self.amounts and t not in self.tiers for t in later)
            if is_finite and not self.seats.is_content(seat, self.amounts[seat]):
                losses = [[self.amounts[seat] - step.worth(self.amounts) for step in line] for line in table]
                margins = against(mix := widest(losses), zip(*losses, strict=True))
                if not min(margins) < 0:
                    offers[seat] = mix, [a for a, margin in enumerate(margins) if margin == 0]
        return offers

    def traps_among(self, waiting: Sequence[int]) -> dict[int, Trap]:
        """Return the largest trap that some seats form together with those that are trapped already."""
        offers = self.offers(waiting)

        def trap(seat: int, within: set[int]) -> Trap | None:
            (mix, tight), table = offers[seat], self.seats.table(seat)
            return next((Trap(mix, j) for j in support(mix) if all(table[j][a].idles_in(within) for a in tight)), None)

        return closed_part(offers, lambda seat, within: trap(seat, within | set(self.traps)))

    def holds(self) -> bool:
        """Tell whether the ladders and traps of a game with finite values are valid as they stand."""
        if not all(self.traps_hold(seat, *trap) for seat, trap in self.traps.items()):
            return False
        for seat, (level, rungs) in self.ladders.items():
            peers = {t for t in self.seats.reach(seat, self.usable(seat)) if self.ladders[t].level == level}
            if any(min(rung) < 0 for rung in rungs if not isinstance(rung, int)):
                return False
            for line in self.seats.table(seat):
                for rung in rungs:
                    steps = [line[a] for a in support(rung)]
                    if (earned := earnings(rung, line, self.amounts)) < self.amounts[seat]:
                        return False
                    is_lower = any(self.ladders[t].level < level for t in targets(steps))
                    if is_lower or any(step.may_end for step in steps) or earned > self.amounts[seat]:
                        break
                else:
                    is_idle = all(line[a].idles_in(peers) for rung in rungs for a in support(rung))
                    if not (is_idle and self.seats.is_content(seat, self.amounts[seat])):
                        return False
        return True

    def traps_hold(self, seat: int, mix: Mix, reply: int) -> bool:
        """Tell whether a mixture and a reply keep a seat among the trapped ones."""
        table, amount = self.seats.table(seat), self.amounts[seat]
        weights = chances(mix, len(table))
        if self.seats.is_content(seat, amount) or min(weights) < 0 or weights[reply] == 0:
            return False
        gains = ((earnings(mix, steps, self.amounts), steps[reply]) for steps in zip(*table, strict=True))
        return all(gain < amount or (gain == amount and step.idles_in(self.traps)) for gain, step in gains)


def closed_part(seats: Collection[int], reason: Callable[[int, set[int]], Trap | None]) -> dict[int, Trap]:
    """Return the largest part of some seats in which each has a reason to belong, given the others."""
    within = set(seats)
    while True:
        found = {seat: trap for seat in sorted(within) if (trap := reason(seat, within))}
        if len(found) == len(within):
            return found
        within = set(found)


def widest(matrix: Matrix) -> tuple[Scalar, ...]:
    """Return an optimal mixture of a matrix's rows that lies in the relative interior of the set of them all.

    It uses every row that any optimal mixture uses, and earns more than the value against every column that any does.
    """
    is_rational = is_fraction(matrix[0][0])
    if is_rational:
        scale = lcm(*(int(entry.denominator) for row in matrix for entry in row))
        matrix = [[int((entry * scale).numerator) for entry in row] for row in matrix]
    one, width = matrix[0][0] * 0 + 1, len(matrix[0])
    tableau, unseen, points = pivoting.optimal_tableau(matrix, one), set(range(width + len(matrix))), list[Matrix]()
    while unseen:
        face = tableau.dual()
        face.keep_optimal_face()
        face.aim_at(dict.fromkeys(unseen, 1))
        face.maximise()
        values, below = face.values(), fmpq(face.denominator) if is_rational else face.denominator
        if not (seen := {k for k in unseen if k in values and values[k] != 0}):
            break
        points.append([values.get(width + i, one * 0) / below for i in range(len(matrix))])
        unseen -= seen
    return tuple(sum(weights) / len(points) for weights in zip(*points, strict=True))
