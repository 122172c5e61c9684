"""Gives the verdicts on answers to a game on two intervals."""

from contextlib import suppress
from functools import cached_property

from exactgames import limits
from exactgames.answers import values
from exactgames.answers.distribution_objects import distribution_of
from exactgames.answers.distributions import distribution_readings
from exactgames.answers.enclosures import BITS
from exactgames.answers.grammar.reading import Reading
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.answers.judge import Judge, Opponent, verdict_on
from exactgames.answers.numbers import Number
from exactgames.answers.verdicts import RIGHT, VERDICTS, Judgement, Rules
from exactgames.core.gate import Gate
from exactgames.errors import GameError, LimitError
from exactgames.exact.precision import precision
from exactgames.kinds.square.game import SquareGame
from exactgames.kinds.square.judging.strategies import Hearing
from exactgames.kinds.square.judging.values import NAMES, VALUE, Known, Quantity, Valuation, judge_term, valuations
from exactgames.kinds.square.proofs import Prover
from exactgames.kinds.square.solution import SquareSolution

NARROWINGS = 10, 20  # the digits to which bounds are narrowed, once each for a whole class


class SquareJudge(Judge):
    """The judge of answers to a game on two intervals.

    Narrower bounds that one value needs are kept for other values. Strategies are held to those that `solve` shows.
    """

    game: SquareGame
    solution: SquareSolution

    def __init__(self, solution: SquareSolution, gate: Gate) -> None:
        super().__init__(solution, gate)
        self.narrowest, self.digits = solution, 0

    @cached_property
    def prover(self) -> Prover:
        return Prover(self.game, limits.DISTRIBUTION_SECONDS)

    @cached_property
    def value_words(self) -> Vocabulary:
        return Vocabulary(self.game.players, picks=self.game._names)

    def strategy(self, given: object, side: int, rules: Rules, theirs: Opponent | None) -> Judgement:
        picks, ends = self.game._names[:: -1 if side else 1], self.game.intervals[side]
        words = Vocabulary(self.game.players, side, symbols=picks, picks=picks)
        with precision(BITS):
            is_text = isinstance(given, str)
            readings = (
                distribution_readings(str(given), words, ends) if is_text else [Reading(distribution_of(given, ends))]
            )
            self.prover.allow(limits.DISTRIBUTION_SECONDS)
            found = verdict_on(
                readings, lambda each: Hearing(self.prover, self.solution._found, side, each, rules).verdict()
            )
        if rules.wants_all and found.verdict in RIGHT:
            return Judgement("review", found.read_as, "This is optimal. It was not decided whether others are.")
        return found

    def value(self, given: object, rules: Rules) -> Judgement:
        with precision(BITS):
            readings = valuations(given, self.value_words)
        return verdict_on(readings, lambda found: self.valuation(found, rules))

    def truth(self, which: int) -> Known:
        found = self.narrowest._found
        return Known(*(found.centres * 2 if found.symmetry and which == VALUE else found.ranges[which]))

    def number(self, which: int, given: Quantity, rules: Rules) -> Judgement:
        """Judge a number for one of the `NAMES`, and narrow the bounds if they are too wide to tell."""
        truth = self.truth(which)
        with precision(BITS):
            if not isinstance(given, Number):
                found = judge_term(given, truth, NAMES[which], rules)
            elif which == VALUE:
                found = values.judge_value(given, truth, rules, self.value_mistakes(given, truth, rules))
            else:
                found = values.judge_number(given, truth, NAMES[which], rules)
        if found.verdict == "exact" and which == VALUE and not self.solution.has_value:
            return Judgement("review", found.read_as, "If there is a value, it is this. That was not decided.")
        places = given.places if isinstance(given, Number) else 0
        digits = NARROWINGS[places > NARROWINGS[0] - 2]
        if found.verdict != "review" or self.digits >= digits or self.solution._found.is_exact:
            return found
        self.digits = digits
        with suppress(LimitError):
            self.narrowest = self.narrowest.narrowed(digits)
        return self.number(which, given, rules)

    def valuation(self, found: Valuation, rules: Rules) -> Judgement:
        """Judge all that an answer says of the value. Its worst part decides."""
        has_value, read_as, named = self.solution.has_value, str(found), {which for which, _ in found.numbers}
        if found.denies_value and has_value is None:
            if not self.game._may_jump:
                return Judgement("wrong", read_as, "The payoff is continuous, so there is a value.", "wrong value")
            return Judgement("review", read_as, "It was not decided whether this game has a value.")
        if found.denies_value and has_value:
            feedback = rules.told("This game has a value.", f"It is {self.truth(VALUE)}.")
            return Judgement("wrong", read_as, feedback, "wrong value")
        both = f"Its lower value is {self.truth(0)}, and its upper value is {self.truth(1)}."
        if has_value is False and VALUE in named:
            feedback = rules.told("This is not the value.", f"This game has no value. {both}")
            return Judgement("wrong", read_as, feedback, "wrong value")
        parts = [self.number(which, given, rules) for which, given in found.numbers]
        worst = max(parts, key=lambda each: (each.verdict == "wrong", VERDICTS.index(each.verdict)), default=None)
        if worst and worst.verdict not in RIGHT:
            is_mixed = any(each.verdict in RIGHT for each in (parts[-1:] if VALUE in named else parts))
            if is_mixed and has_value is not False:
                raise GameError("Its numbers are partly right. The others may be about pure strategies.")
            return worst._replace(read_as=read_as)
        if not found.denies_value and VALUE not in named and len(named) < 2:
            if has_value is False:
                return Judgement("incomplete", read_as, "It gives only one of two values.", "a value is missing")
            return Judgement("review", read_as, "This is right, but it does not say whether there is a value.")
        if has_value is False:
            return Judgement(worst.verdict if worst else "exact", read_as, f"Right: this game has no value. {both}")
        assert worst
        return (parts[-1] if VALUE in named else worst)._replace(verdict=worst.verdict, read_as=read_as)
