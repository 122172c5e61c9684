"""Solves a staged game with cycles for every value of one parameter, such as a discount or the pay of endless play.

The sweep is that of `parameter`. At a point, or just right of it, `closed_forms` guesses the values of each cycle from
a sample nearby, and `ladders` proves them with the signs at that very place. The answer stands as far as its ladders
do. A game that surely ends is no special case, since its ladders have one rung each.
"""

from collections.abc import Iterator
from fractions import Fraction
from time import monotonic

from flint import fmpq

from exactgames import limits
from exactgames.aliases import Expr, Json, Scalar
from exactgames.errors import GameError, LimitError, quoted
from exactgames.exact.algebraic import Algebraic
from exactgames.exact.formulas import Exact
from exactgames.exact.multivariate import Polynomial
from exactgames.exact.radicals import algebraic_text
from exactgames.kinds.staged.closed_forms import NoFormula, Sample
from exactgames.kinds.staged.endless import Endless
from exactgames.kinds.staged.endless_values import climbs
from exactgames.kinds.staged.evidence import endless_evidence, plays_evidence
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.graph import is_cycle
from exactgames.kinds.staged.induction import Components
from exactgames.kinds.staged.ladders import Ladder, Proof, Trap
from exactgames.kinds.staged.near_optimal import Secured
from exactgames.kinds.staged.numbers import Formula
from exactgames.kinds.staged.piecewise_solution import PiecewiseStagedSolution, StagedPiece
from exactgames.kinds.staged.seats import Seats, own
from exactgames.kinds.staged.stage import Mix, Play, matrix_of, rational, solve_stage
from exactgames.kinds.staged.values import EPSILON
from exactgames.parametric.line import Line, Probe, Span
from exactgames.parametric.ordered import Requirement
from exactgames.parametric.ring import Ratio, Ring, ratio
from exactgames.progress import announce
from exactgames.symbolic.domain import EMPTY, domain_of
from exactgames.symbolic.evidence import bounds, piecewise
from exactgames.symbolic.pieces import to_formula
from exactgames.symbolic.ranges import Intervals

DISTANCES = 37, 4_099, 1_048_583, 2**40 + 15  # the samples lie 1 over these from the point


class Answer:
    """Formulas for the values and the ladders of a game, which are found at one `probe` and can be tested at others.

    Each answer has a `ring` of its own, since it has its own square roots. `numbers` lists all its formulas.
    """

    def __init__(self, game: StagedGame, components: Components, place: Probe, deadline: float) -> None:
        self.game, self.ring, self.deadline = game, Ring(game.symbols), deadline
        self.domain, self.probe = domain_of(self.ring, game), Probe(self.ring, place.point, place.is_exact)
        self.fixed = place.point.rational if place.is_exact and place.point else None
        self.values: dict[int, Formula] = {}
        self.numbers: list[Formula] = []
        proof = Proof(Seats(game._states, game.forever, self.lift))
        for component in components:
            self.solve(proof, component)
        self.proof, self.fixed = self.polished(Endless.of(proof)), None
        self.plays = self.proof.plays([self.polish(self.values[k]) for k in range(len(game._states))])
        self.short = self.proof.short_seats(self.plays)

    def sign(self, polynomial: Polynomial) -> int:
        return self.probe.sign(polynomial)

    def lift(self, number: Exact) -> Formula:
        """Return a number of the game as a formula, with the parameter filled in if the probe is a rational point."""
        formula = self.ring.read(number)
        return Formula(formula if self.fixed is None else ratio(*(x.subs({0: self.fixed}) for x in formula)), self.sign)

    def solve(self, proof: Proof, component: list[int]) -> None:
        """Find the values and the ladders of a component, or raise `GameError`."""
        reason = ""
        for guess in self.guesses(component):
            if isinstance(guess, NoFormula):
                reason = str(guess) or reason
                continue
            self.values |= {k: Formula(self.ring.simplified(formula), self.sign) for k, formula in guess.items()}
            proof.amounts |= {s: own(self.values[k], s) for k in component for s in (2 * k, 2 * k + 1)}
            kept = dict(proof.ladders), dict(proof.traps)
            if self.are_defined([self.values[k] for k in component]) and climbs(proof, component):
                return
            proof.ladders, proof.traps = kept
        name, point = self.game.symbols[0], self.probe.point
        place = "is very low" if point is None else f"{'=' if self.probe.is_exact else 'is just above'} "
        is_number = point is not None and self.probe.is_exact and self.fixed is not None
        cure = (
            f"Leave it out with assume {name} != {self.fixed}" if is_number else "Assume a range that leaves this out"
        )
        raise GameError(
            f"No formula is found for the value of {quoted(self.game.states[min(component)])} where {name} {place}"
            f"{algebraic_text(point)[:60] if point else ''}{f', since {reason}' if reason else ''}. "
            f"{cure}, or give a value, as in {self.game._example_settings('1/2')[0]}."
        )

    def guesses(self, component: list[int]) -> Iterator[dict[int, Ratio] | NoFormula]:
        """Yield formulas that may be the values of a component at the probe, or the reason why a sample gives none."""
        states = self.game._states
        if not is_cycle(states, component):
            value = solve_stage(matrix_of(states[component[0]], self.values, self.lift)).value
            degree = max(int(part.total_degree()) for part in value.ratio)
            limits.require_at_most(limits.ANSWER_DEGREE, degree, "factors in a value", "Give the parameter a value.")
            yield {component[0]: value.ratio}
            return
        exits = {t: self.values[t].ratio for k in component for t in states[k].successors() if t not in component}
        known = len(self.ring.radicands)
        for value in self.samples():
            self.ring.forget_roots(known)
            if Probe(self.ring, Algebraic.of(value), True).meets(self.domain):
                try:
                    sample = Sample(self.ring, states, component, exits, value)
                    yield sample.formulas(self.game.forever, self.fixed is not None, self.deadline)
                except NoFormula as failure:
                    yield failure

    def samples(self) -> Iterator[fmpq]:
        """Yield values of the parameter that come ever closer to the probe."""
        if self.fixed is not None:
            yield self.fixed
        elif self.probe.point is None:
            yield from (fmpq(-distance) for distance in DISTANCES)
        else:
            near = next(high for low, high in self.probe.point.intervals() if (high - low) * 2**60 < 1)
            sides = (1, -1) if self.probe.is_exact else (1,)
            yield from (near + fmpq(side, distance) for distance in DISTANCES for side in sides)

    def are_defined(self, numbers: list[Formula]) -> bool:
        """Tell whether the square roots are real at the probe, and no denominator of some formulas is 0 there."""
        is_real = all(self.sign(radicand) >= 0 for radicand in self.ring.radicands)
        return is_real and all(self.sign(number.ratio.below) for number in numbers)

    def polish(self, number: Scalar) -> Formula:
        """Return a formula in its simplest form, with no root below the line unless that would bring in a pole."""
        formula = plain = self.ring.simplified((self.lift(0) + number).ratio)
        for root in reversed(range(len(self.ring.radicands))):
            a, b = self.ring.split(formula.below, root)
            conjugate = a - b * self.ring.variables[self.ring.first_root + root]
            if not b.is_zero() and self.sign(conjugate):
                formula = self.ring.simplified(ratio(formula.above * conjugate, formula.below * conjugate))
        if formula != plain:
            poles = [Requirement(Ratio(formula.below, self.ring.one), frozenset({-1, 1}))]
            cells = Line(self.ring).walk(lambda at: at.meets(self.domain) and not at.meets(poles), Span(None, None))
            formula = plain if any(has_pole for _, _, has_pole in cells) else formula
        self.numbers.append(Formula(formula, self.sign))
        return self.numbers[-1]

    def polished(self, proof: Endless) -> Endless:
        """Return a proof with all its formulas in their simplest forms."""

        def mixture(mix: Mix) -> Mix:
            return mix if isinstance(mix, int) else tuple(map(self.polish, mix))

        return proof._replace(
            secured={s: Secured(mixture(mix), self.polish(amount)) for s, (mix, amount) in proof.secured.items()},
            ladders={s: Ladder(level, list(map(mixture, rungs))) for s, (level, rungs) in proof.ladders.items()},
            traps={s: Trap(mixture(mix), reply) for s, (mix, reply) in proof.traps.items()},
        )

    def holds(self, place: Probe) -> bool:
        """Tell whether the answer is right at a place, which then records the signs on which that depends."""
        self.probe = Probe(self.ring, place.point, place.is_exact)
        self.probe.asked = place.asked
        if not self.are_defined(self.numbers):
            return False
        exact, shown = (Proof(Seats(self.game._states, self.game.forever, self.lift)) for _ in range(2))
        exact.amounts = {seat: own(self.plays[seat // 2].value, seat) for seat in self.proof.ladders}
        exact.ladders, exact.traps = self.proof.ladders, self.proof.traps
        shown.amounts = {seat: amount for seat, (_, amount) in self.proof.secured.items()}
        shown.ladders = {s: Ladder(exact.ladders[s].level, [mix]) for s, (mix, _) in self.proof.secured.items()}
        room = rational(EPSILON) * bool(self.short)
        is_near = not any(shown.amounts[seat] + room < amount for seat, amount in exact.amounts.items())
        return is_near and exact.holds() and shown.holds()

    def piece(self, span: Span) -> tuple[StagedPiece, Json]:
        """Return the answer on a span, both in SymPy and as text for the certificate."""

        def text(number: Formula) -> str:
            return self.ring.ratio_text(number.ratio)

        def formula(number: Formula) -> Expr:
            return to_formula(self.ring, number.ratio, lambda factor: inside.sign(factor) < 0)

        def formulas(mix: Mix) -> Mix:
            return mix if isinstance(mix, int) else tuple(map(formula, mix))

        inside = Probe(self.ring, span.low, span.is_point)
        plays = tuple(Play(formula(value), *map(formulas, mixes)) for value, *mixes in self.plays)
        where = Intervals.of(self.game.symbols, [span])
        keys = plays_evidence(self.plays, text)
        keys |= endless_evidence(self.proof, len(plays), text, EPSILON if self.short else Fraction(0))
        stated = {"when": bounds(self.game.symbols[0], span), "value": keys["values"][0]} | keys
        return StagedPiece(where, self.game, plays, tuple(self.short), tuple(self.proof.traps)), stated


def solve_returning(game: StagedGame, components: Components) -> PiecewiseStagedSolution:
    """Solve the game for every allowed value of its parameter, or raise `GameError`."""
    ring, deadline = Ring(game.symbols), monotonic() + 2 * limits.ENDLESS_SECONDS
    domain, line, stretches = domain_of(ring, game), Line(ring), list[tuple[Span, Answer]]()
    cure = f"Give a value, as in {game._example_settings('1/2')[0]}."
    largest = max(map(len, components))
    limits.require_at_most(limits.FORMULA_CYCLE_STATES, largest, "states in a cycle with a parameter", cure)

    def decide(probe: Probe) -> Answer | None:
        """Return an answer that is right at the probe, or None outside the domain."""
        if not probe.meets(domain):
            return None
        if monotonic() > deadline:
            raise LimitError(f"The formulas were not found within {2 * limits.ENDLESS_SECONDS} seconds. {cure}")
        is_kept = stretches and stretches[-1][1].holds(Probe(ring, probe.point, probe.is_exact))
        answer = stretches[-1][1] if is_kept else Answer(game, components, probe, deadline)
        answer.holds(probe)  # only these signs decide how far the answer holds
        return answer

    for count, (span, _, answer) in enumerate(line.walk(decide, Span(None, None))):
        announce("Sweeping the parameter", count)
        while answer and stretches and (last := stretches[-1])[0].touches(span):
            if last[1] is not answer and not all(holds for _, _, holds in line.walk(answer.holds, last[0])):
                break
            span = stretches.pop()[0].through(span)
        stretches += [(span, answer)] if answer else []
    if not stretches:
        raise GameError(EMPTY)
    pieces, stated = zip(*(answer.piece(span) for span, answer in stretches), strict=True)
    cells = line.walk(lambda probe: probe.meets(domain) and not surely_ends(game, ring, probe), Span(None, None))
    return PiecewiseStagedSolution(game, pieces, piecewise(list(stated)), any(found for _, _, found in cells))


def surely_ends(game: StagedGame, ring: Ring, probe: Probe) -> bool:
    """Tell whether play ends whatever the players do, where the parameter is at the probe."""
    seats = Seats(game._states, game.forever, lambda number: Formula(ring.read(number), probe.sign))
    rest = set(range(2 * len(game._states)))
    while True:
        steps = {seat: (step for line in seats.table(seat) for step in line) for seat in rest}
        kept = {s for s in rest if any(not x.may_end and all(t in rest for _, t in x.links) for x in steps[s])}
        if kept == rest:
            return not rest
        rest = kept
