"""Judges answers to an infinite matrix.

A strategy is wrong once one reply punishes it. It is right only if it is proved against every reply, and the checker
accepts that proof.
"""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from time import monotonic

from exactgames import limits
from exactgames.answers.behaviours import Described, strategy_readings
from exactgames.answers.grammar.reading import Reading
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.answers.judge import Judge, Opponent, verdict_on
from exactgames.answers.mixtures import Mixture, echo
from exactgames.answers.numbers import shown, windows
from exactgames.answers.strategies import is_nearly_distribution, not_distribution, rescaled, rounded
from exactgames.answers.verdicts import Judgement, Rules
from exactgames.errors import GameError
from exactgames.exact.formulas import is_rational
from exactgames.finite.labels import Labels
from exactgames.finite.strategy import MixedStrategy
from exactgames.kinds.infinite import wording
from exactgames.kinds.infinite.evidence import Prover
from exactgames.kinds.infinite.probing import Board
from exactgames.kinds.infinite.search import Guess, Search, singles
from exactgames.kinds.infinite.solution import InfiniteSolution
from exactgames.kinds.infinite.strategies import StrategySequence
from exactgames.report.text import plain

NO_VALUE = re.compile(
    r"(?:(?:the |this )?game has |it has |there is )?no value(?: exists)?|none|undefined|dne"
    r"|(?:it |(?:the |a )?value )?(?:does not|doesn't) exist"
)
ENDLESS_ZEROS = re.compile(r"(?<=[\s,]0)\s*,?\s*(?:\.\.\.|…)(?=\s*[)\]]?\s*$)")
FIRST_CHOICES = 200  # that the grammar is told of, besides one for each number in the answer


def lies_in(strategy: MixedStrategy, ranges: dict[str, tuple[Fraction, Fraction]]) -> bool:
    """Tell whether a strategy uses only choices that have a range, and has each probability in its range."""
    is_inside = all(low <= strategy.get(label, 0) <= high for label, (low, high) in ranges.items())
    return is_inside and strategy.keys() <= ranges.keys()


class InfiniteJudge(Judge):
    """The judge of answers to an infinite matrix."""

    solution: InfiniteSolution

    @cached_property
    def search(self) -> Search:
        return Search(Board(self.game), float("inf"))

    def value(self, given: object, rules: Rules) -> Judgement:
        """Judge a number, or the statement that there is no value."""
        solution = self.solution
        known = wording.value_lines(
            self.game.players, solution.has_value, solution.lower_value, solution.upper_value, False
        )
        if isinstance(given, str) and NO_VALUE.fullmatch(" ".join(given.lower().split()).rstrip(".")):
            if solution.has_value is None:
                return Judgement("review", "no value", "It was not decided whether this game has a value.")
            if solution.has_value:
                feedback = rules.told("This game has a value.", f"It is {shown(solution.value)}.")
                return Judgement("wrong", "no value", feedback, "wrong value")
            return Judgement("exact", "no value", f"Right: this game has no value. {plain(known[1])}")
        found = super().value(given, rules)
        if solution.has_value is False and found.read_as:
            feedback = rules.told("This is not the value.", f"This game has no value. {plain(known[1])}")
            return Judgement("wrong", found.read_as, feedback, "wrong value")
        return found

    def strategy(self, given: object, side: int, rules: Rules, theirs: Opponent | None) -> Judgement:
        if isinstance(given, StrategySequence):
            raise GameError("Only single mixtures are judged. Take one from this sequence, with at(n) or within(...).")
        readings, labels = self.readings(given, side)
        return verdict_on(readings, lambda found: self.judged(found, labels, side, rules))

    def readings(self, given: object, side: int) -> tuple[list[Reading[Described]], Labels]:
        """Read a strategy, and return its meanings with the choices that they are written over.

        The grammar needs a list of choices, so it gets the first few and every number that the answer mentions. A list
        of probabilities without labels is about the first choices.
        """
        axis = self.search.board.axes[side]
        given = ENDLESS_ZEROS.sub("", given) if isinstance(given, str) else given
        text = given if isinstance(given, str) else " ".join(map(str, getattr(given, "keys", list)()))
        mentioned = [int(number) for number in re.findall(r"-?[0-9]{1,1000}", text)]
        limits.require_at_most(limits.ANSWERED_CHOICES, len(set(mentioned)), "different numbers", "Use fewer choices.")
        is_short = axis.high is not None and axis.high - axis.low < limits.ANSWERED_CHOICES
        count = limits.ANSWERED_CHOICES if is_short else FIRST_CHOICES + min(len(mentioned), limits.ANSWERED_CHOICES)
        numbers = [*range(axis.low, axis.low + count), *mentioned]
        labels = tuple(map(str, axis.among(numbers, max(numbers) if axis.high is None else axis.high)))
        if isinstance(given, str) and given.strip() in labels:
            given = {given.strip(): 1}
        return strategy_readings(given, Vocabulary(self.game.players, side, {"": labels})), labels

    def judged(self, found: Described, labels: Labels, side: int, rules: Rules) -> Judgement:
        """Judge one meaning of an answer."""
        mixture = found.mixtures[""]
        if found.is_family or not all(is_rational(each.value) for each in mixture):
            raise GameError("For an infinite matrix, only one mixture with rational probabilities is judged. Give one.")
        axis = self.search.board.axes[side]
        if not (is_labelled := len(mixture) == len(labels)):
            labels = tuple(str(axis.low + k) for k in range(len(mixture)))
            if axis.high is not None and int(labels[-1]) > axis.high:
                feedback = "It has more probabilities than there are choices."
                return Judgement("wrong", echo(mixture, ()), feedback, "wrong number of probabilities")
        is_whole = axis.high is not None and len(labels) > axis.high - axis.low
        if is_labelled and not is_whole and sum(each.value == 0 for each in mixture) < FIRST_CHOICES // 2:
            raise GameError("It is unclear which choices share the probability. Name each choice that is used.")
        read_as = echo(mixture, labels)
        if (fault := not_distribution([mixture])) and not is_nearly_distribution([mixture]):
            return Judgement("wrong", read_as, fault, "not a distribution")
        verdict = self.tried(mixture, labels, side, rules, read_as)
        if rules.wants_all and verdict.verdict in ("exact", "rounded"):
            return Judgement("review", read_as, "This is optimal. It was not decided whether others are.")
        return verdict

    def tried(self, mixture: Mixture, labels: Labels, side: int, rules: Rules, read_as: str) -> Judgement:
        """Judge a distribution by what it secures. Without a value, the best is the player's lower or upper value."""
        solution, own, other = self.solution, self.game.players[side], self.game.players[1 - side]
        least, most = sorted(end * (1 - 2 * side) for end in (solution.lower_value, solution.upper_value)[side])
        pairs = zip(labels, rescaled(mixture), strict=True)
        guess = Guess({int(label): Fraction(each.value) for label, each in pairs if each.value}, least)
        earnings = self.search.earnings(side, guess.mixture)
        punishing = singles(reply for reply, earned in earnings.items() if earned < least)
        if not punishing and not not_distribution([mixture]) and least == most and self.is_proved(side, guess):
            secures = "the value" if solution.has_value else f"as much as {own} can be sure of"
            return Judgement("exact", read_as, f"Optimal: it secures {secures} against everything that {other} can do.")
        best = solution._guarantees[side].strategy
        shown_optimum = best if least == most and isinstance(best, MixedStrategy) else None
        used = {label: each for label, each in zip(labels, mixture, strict=True) if each.value or each.places}
        for way, box in windows(list(used.values()), rules.is_strict):
            ranges = dict(zip(used, box, strict=True))
            if shown_optimum and lies_in(shown_optimum, ranges):
                return rounded(way, read_as, "an optimal strategy", rules)
            if not any(self.hopeful(side, ranges, reply) < least for reply in punishing):
                return Judgement(
                    "review", read_as, "It was not decided whether these decimals round an optimal strategy."
                )
        if not punishing:
            return Judgement("review", read_as, "It was not decided whether this strategy is optimal.")
        reply = min(punishing[:20], key=earnings.__getitem__)
        more = f"It then earns {own} {shown(earnings[reply])}, and {own} can secure or approach {shown(least)}."
        feedback = rules.told(f"Not optimal: {other} can punish it by playing {reply}.", more)
        return Judgement("wrong", read_as, feedback, "not optimal")

    def hopeful(self, side: int, ranges: dict[str, tuple[Fraction, Fraction]], reply: int) -> Fraction:
        """Return a bound on what any mixture whose probabilities lie in these ranges gains against a reply."""
        gain = self.search.board.gain
        ends = (
            (Fraction(gain(side, int(label), reply)), low, high) for label, (low, high) in ranges.items() if high > 0
        )
        return Fraction(sum(max(each * max(low, Fraction(0)), each * high) for each, low, high in ends))

    def is_proved(self, side: int, guess: Guess) -> bool:
        """Tell whether a mixture is proved to gain its amount. The proof passes the gate, in a solution of its own."""
        proved = Prover(self.search, monotonic() + limits.INFINITE_SECONDS).guarantee(side, guess)
        if proved:
            first, second = self.solution._guarantees
            self.gate.admit(replace(self.solution, _guarantees=(first, proved) if side else (proved, second)))
        return proved is not None
