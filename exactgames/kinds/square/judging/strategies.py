"""Judges one meaning of a typed strategy by what it guarantees."""

from contextlib import suppress
from functools import cached_property
from itertools import islice

from flint import arb, fmpq

from exactgames.aliases import Scalar
from exactgames.answers.distributions import Distribution
from exactgames.answers.enclosures import Enclosures, ball_text
from exactgames.answers.numbers import shown
from exactgames.answers.real_terms import Term
from exactgames.answers.strategies import rounded
from exactgames.answers.verdicts import RIGHT, Judgement, Rules
from exactgames.exact.conversions import as_fraction
from exactgames.exact.residues import Residue
from exactgames.kinds.square.formulas import rational_math
from exactgames.kinds.square.judging.exact_forms import Forms
from exactgames.kinds.square.judging.faults import misplaced
from exactgames.kinds.square.judging.fields import Field, NoExactForm
from exactgames.kinds.square.judging.punishing import Punisher, Punishment, around
from exactgames.kinds.square.judging.unrounding import guesses, printed_numbers, ways_to_atoms
from exactgames.kinds.square.mixtures import Atom, Findings, Mixture
from exactgames.kinds.square.numbers import plain, sign
from exactgames.kinds.square.proofs import OutOfTime, Prover

MOST_GUESSES = 6  # at what some decimals stand for, that are put to the exact test
NUDGE = fmpq(1, 10**8)  # of the range, by which a single number is moved to stand just beside its place
NO_OPTIMUM = "No strategy is optimal here, though some come as close as one likes."
UNTAKEN = "Its formulas are of a kind that the exact test cannot take."


def number_shown(number: Scalar) -> str:
    if isinstance(number := plain(number), Residue):
        return shown(number.algebraic)
    return rational_math(number).text if number.q < 10**15 else shown(as_fraction(number))


class Hearing:
    """The judging of one distribution, `found`, for the player on one `side` of a game of which something is `known`.

    The most that this player can secure lies from `least` to `most`, both of which are payoffs to the first player.
    """

    def __init__(self, prover: Prover, known: Findings, side: int, found: Distribution, rules: Rules) -> None:
        self.prover, self.known, self.side, self.found, self.rules = prover, known, side, found, rules
        self.game, self.seat, self.best = prover.game, prover.seats[side], known.strategies[side].mixture
        self.own, self.other = self.game.players[side], self.game.players[1 - side]
        self.least, self.most = (known.lower_value, known.upper_value[::-1])[side]
        self.typed, self.loose = Enclosures(), Enclosures(found.leeway(rules.is_strict))
        self.read_as = found.echo(self.game._names[side], self.typed)
        self.obstacle = ""

    def judgement(self, verdict: str, feedback: str, mistake: str = "") -> Judgement:
        return Judgement(verdict, self.read_as, feedback, mistake)

    def forms(self) -> Forms:
        """Return exact arithmetic in a field that starts as that of the solution."""
        return Forms(Field(self.familiar, self.prover.tick))

    @cached_property
    def familiar(self) -> list[Scalar]:
        return [*(number for claim in self.known.claims() for number in claim.numbers()), *self.printed]

    @cached_property
    def printed(self) -> list[Scalar]:
        return [] if sign(self.most - self.least) else printed_numbers(self.best)

    def hints(self, field: Field) -> list[Scalar]:
        """Return the replies against which an optimal strategy may earn no more than it must."""
        theirs = [self.known.strategies[1 - self.side], self.known.threats[1 - self.side]]
        places = [place for claim in theirs if claim for place in claim.mixture.places]
        return list(map(field.of, [*places, *self.known.strategies[self.side].cuts]))

    def secures(self, found: Distribution, is_nudged: bool = False) -> bool:
        """Tell whether the checker's test proves that a distribution secures as much as can be secured.

        If it `is_nudged`, what is beside a place is instead one number near it, which must secure nearly as much.
        """
        forms, degree = self.forms(), max(len(above) for above, _ in self.seat.grids.values()) - 1
        try:
            mixture, amount, hints = forms.field.settled(
                lambda: (forms.mixture(found, degree), forms.field.of(self.most), self.hints(forms.field))
            )
        except NoExactForm:
            self.obstacle = UNTAKEN
            return False
        if is_nudged:
            moved = [Atom(x + side * NUDGE * self.seat.widths[0], mass) for x, mass, side in mixture.atoms]
            mixture, amount = Mixture.of(moved, mixture.densities), amount - self.seat.scale * NUDGE * 10**4
        return self.prover.proved(self.side, mixture, amount, hints) is not None

    def optimal(self, found: Distribution, way: str) -> Judgement:
        """Return the judgement on a distribution that is proved, and that the answer gives in some way."""
        aim = "the value" if self.known.value is not None else f"as much as {self.own} can be sure of"
        if not found.has_sides:
            if way == "exact":
                return self.judgement(way, f"Optimal: it secures {aim} against everything that {self.other} can do.")
            return rounded(way, self.read_as, "an optimal strategy", self.rules)
        if not self.best.has_sides:
            feedback = f"It comes as close as one likes to {aim}."
            return self.judgement("review", self.rules.told(feedback, "But some strategy secures that exactly."))
        if not all(each.is_spread for each in found.masses if each.side) and not self.secures(found, is_nudged=True):
            feedback = "It is right if the choice beside that number is random. It does not say whether it is."
            return self.judgement("review", feedback)
        if way == "exact":
            return self.judgement(way, f"Right: it comes as close as one likes to securing {aim}.")
        return rounded(way, self.read_as, "a nearly optimal strategy", self.rules)

    def as_typed(self) -> Judgement | None:
        found = self.found
        is_sound = self.typed.ball(found.total).contains(1) and found.is_consistent(self.typed)
        return self.optimal(found, "exact") if is_sound and self.secures(found) else None

    def as_shown(self) -> Judgement | None:
        """Judge atoms that are those of the solution, rounded."""
        ways = () if sign(self.most - self.least) else ways_to_atoms(self.found, self.best, self.rules.is_strict)
        return next((self.optimal(self.found, way) for way in ways), None)

    def as_rounded(self) -> Judgement | None:
        boxes = [] if sign(self.most - self.least) else self.found.windows(self.rules.is_strict)
        for way, ranges in boxes:
            for guess in islice(guesses(self.found, ranges, self.printed), MOST_GUESSES):
                if self.secures(guess):
                    return self.optimal(guess, way)
        return None

    def fault(self) -> Judgement | None:
        """Return the judgement on an answer that is proved to be no distribution."""
        found, total = self.found, self.typed.ball(self.found.total)
        fault = misplaced(found, self.game.intervals[self.side], self.game._names[self.side], self.loose)
        if not fault and not self.loose.ball(found.total).contains(1):
            forms, text = self.forms(), ball_text(total, telling_digits(total, arb(1)))
            with suppress(NoExactForm, OutOfTime):
                text = (
                    number_shown(forms.field.settled(lambda: forms.number(found.total)))
                    if not found.decimals()
                    else text
                )
            fault = f"The probabilities add up to {text}, not 1."
        return self.judgement("wrong", fault + self.advice(), "not a distribution") if fault else None

    def advice(self) -> str:
        is_short = max((each.places for each in self.found.decimals()), default=0) == 1
        return " If these are rounded, give at least two decimals." * (is_short and not self.rules.is_strict)

    def punishment(self) -> Punishment | None:
        forms, found = self.forms(), self.found

        def exactly(term: Term) -> Scalar | None:
            try:
                return forms.number(term)
            except NoExactForm:
                return None

        def work() -> tuple[list[tuple[Scalar | None, Scalar | None]], list[Scalar | None], list[Scalar], Scalar]:
            atoms = [
                (exactly(each.place), None if found.stretches else exactly(each.probability)) for each in found.masses
            ]
            ends = [exactly(end) for each in found.stretches for end in each[:2]]
            return atoms, ends, self.hints(forms.field), forms.field.of(self.least)

        atoms, ends, hints, amount = forms.field.settled(work)
        places = [Atom(x, fmpq(1)) for x in (*(place for place, _ in atoms), *ends) if x is not None]
        marks = self.prover.cuts(self.side, Mixture(tuple(places)), hints)
        # If no strategy is optimal, then none can have been rounded.
        is_hopeless = self.known.exclusions[self.side] and not found.has_sides
        is_literal = is_hopeless and self.typed.ball(found.total).contains(1)
        return Punisher(
            self.seat, found, atoms, amount, self.typed, self.typed if is_literal else self.loose
        ).punishment(marks)

    def punished(self) -> Judgement | None:
        if (found := self.punishment()) is None:
            return None
        way, is_exact = self.seat.way, not sign(self.most - self.least)
        earned = ball_text(found.ball * way, telling_digits(found.ball, around(self.least)))
        if found.exactly is not None and len(text := number_shown(found.exactly * way)) < 30 and "about" not in text:
            earned = text
        limit = " in the limit" * self.found.has_sides
        manner = "at least " if not is_exact else "or approach " * self.best.has_sides
        best = "optimal play secures " if self.known.has_value and not manner else f"{self.own} can secure {manner}"
        more = f"It then earns {self.own} {earned}{limit}, and {best}{number_shown(self.least * way)}."
        more += f" {NO_OPTIMUM}" if self.known.exclusions[self.side] else self.advice()
        reply = f"{self.game._names[1 - self.side]} = {number_shown(found.reply)}"
        hint = f"Not optimal: {self.other} can punish it by playing {reply}."
        return self.judgement("wrong", self.rules.told(hint, more), "not optimal")

    def on_existence(self) -> Judgement:
        """Judge the claim that this player has no optimal strategy."""
        if self.known.exclusions[self.side]:
            return self.judgement("exact", f"Right. {NO_OPTIMUM}")
        if (self.known.has_value and not self.best.has_sides) or (self.known.symmetry and self.known.value is not None):
            return self.judgement("wrong", f"{self.own} has an optimal strategy.", "not optimal")
        return self.judgement("review", "It was not decided whether an optimal strategy exists.")

    def verdict(self) -> Judgement:
        if not self.found.parts:
            return self.on_existence()
        found = None
        for attempt in self.as_typed, self.as_shown, self.fault, self.punished, self.as_rounded:
            with suppress(OutOfTime):
                found = found or attempt()
        if found is None:
            return self.judgement("review", self.undecided())
        is_kept = all(self.loose.ball(each).overlaps(around(self.most)) for each in self.found.promises)
        if found.verdict in RIGHT and (not is_kept or (self.found.denies_optimum and not self.found.has_sides)):
            return self.judgement("review", "The strategy is right, but what is said of it is not.")
        return found

    def undecided(self) -> str:
        if sign(self.most - self.least) and self.known.value is not None:
            return "It was not proved optimal, and no reply was found that makes it worse than the strategy shown."
        if sign(self.most - self.least):
            return "The value is only bounded, and no reply was found that holds this strategy outside the bounds."
        if self.loose.ranges:
            return "It was not decided whether these decimals round an optimal strategy."
        return f"It was not decided whether this strategy is optimal. {self.obstacle}".strip()


def telling_digits(one: arb, other: arb) -> int:
    """Return enough digits to show that two numbers differ."""
    return next((digits for digits in (6, 12) if abs(one - other) * 10 ** (digits - 2) > abs(other)), 20)
