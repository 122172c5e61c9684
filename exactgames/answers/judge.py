"""Defines the judge, who marks answers against one solution. Each kind of game says how its strategies are marked."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from exactgames.answers import strategies, values
from exactgames.answers.grammar.reading import Reading
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.answers.numbers import Number
from exactgames.answers.problems import AnySolution, Problem
from exactgames.answers.verdicts import RIGHT, VERDICTS, Judgement, Rules
from exactgames.answers.worths import value_readings, value_vocabulary
from exactgames.core.gate import Gate
from exactgames.errors import GameError
from exactgames.exact.formulas import Exact

PARTS = "row", "column", "value"
LIST = "equilibria"  # the part that holds a whole list of pairs
BLANK = Judgement("blank", "", "No answer was given.")

T = TypeVar("T")
Opponent = tuple[strategies.Behaviour, Problem]  # a strategy to respond to, and the side of the game that it plays


def verdict_on(readings: Sequence[Reading[T]], judge: Callable[[T], Judgement]) -> Judgement:
    """Judge each meaning that an answer may have. If one is right and another is not, the answer needs review.

    So does an answer that is not right when it is read with a doubt, since it may not have been understood.
    """
    found = []
    for content, _, doubt in readings:
        each = judge(content)
        found.append(Judgement("review", each.read_as, doubt) if doubt and each.verdict not in RIGHT else each)
    if len({(each.verdict in RIGHT, each.verdict == "review") for each in found}) == 1:
        return min(found, key=lambda each: VERDICTS.index(each.verdict))
    meanings = " or as ".join(dict.fromkeys(f"({each.read_as})" for each in found[:4]))
    return Judgement("review", "", f"It can be read as {meanings}. Write it so that it has one meaning.")


def for_review(error: GameError) -> Judgement:
    """Return the judgement on an answer that could not be read or decided."""
    return Judgement("review", "", str(error)[:1].upper() + str(error)[1:])


class PairJudge(ABC):
    """The marker of answers about equilibria. The parts of such an answer depend on each other, so it gets them all at
    once. If a verdict rests on the list of all equilibria, that must pass the `gate`.
    """

    gate: Gate

    @abstractmethod
    def require(self, parts: Collection[str], rules: Rules) -> None:
        """Refuse a question that makes no sense with these of the `PARTS` and `LIST`, whatever the answers are."""

    @abstractmethod
    def judge_parts(self, answers: Mapping[str, object], rules: Rules) -> dict[str, Judgement]:
        """Judge the answer for each part. One that cannot be read gets the verdict "review"."""


class Judge(ABC):
    """The marker of any number of answers to one solved game. Any further solution that a verdict rests on must pass
    the `gate`, which runs the checker.
    """

    def __init__(self, solution: AnySolution, gate: Gate) -> None:
        self.game, self.solution, self.gate = solution.game, solution, gate

    def judge(self, part: str, given: object, rules: Rules) -> Judgement:
        """Judge the answer for one of the `PARTS`. An answer that cannot be read gets the verdict "review"."""
        if isinstance(given, str) and not given.strip():
            return BLANK
        theirs = (
            self.opponent(PARTS.index(part), rules.against) if rules.against is not None and part != "value" else None
        )
        try:
            return (
                self.value(given, rules) if part == "value" else self.strategy(given, PARTS.index(part), rules, theirs)
            )
        except GameError as error:
            return for_review(error)

    def judge_parts(self, answers: Mapping[str, object], rules: Rules) -> dict[str, Judgement]:
        """Judge the answer for each part. In a zero-sum game, no part depends on another."""
        return {part: self.judge(part, given, rules) for part, given in answers.items()}

    @abstractmethod
    def strategy(self, given: object, side: int, rules: Rules, theirs: Opponent | None) -> Judgement:
        """Judge a strategy: as a best response to `theirs` if that is given, and otherwise as an optimal one."""

    def opponent(self, side: int, given: object) -> Opponent:
        """Read the strategy that player `side` must respond to. It is part of the question, so a fault is an error."""
        raise GameError(
            "Best responses are judged only in matrices and trees without parameters. Leave out the strategy to "
            f"respond to{', or give the parameters values' if self.game.symbols else ''}."
        )

    def read(self, given: object, side: int) -> tuple[strategies.Behaviour, Problem]:
        """Read a strategy of a finite game that must have just one meaning, and return it with its side of the game."""
        raise GameError("Only a matrix or a tree has finitely many replies to try. Use check.")

    @cached_property
    def value_words(self) -> Vocabulary:
        return value_vocabulary(self.game.players, tuple(self.game.symbols))

    @property
    def totals(self) -> Sequence[Exact]:
        """What the two players' payoffs add up to. There are several totals if people count in several ways."""
        return [getattr(self.game, "constant_sum", 0)]

    def value(self, given: object, rules: Rules) -> Judgement:
        """Judge an answer for the value, which is a number, or a formula if the game has parameters."""
        solution, words = self.solution, self.value_words
        if not self.game.symbols:
            truth = values.Truth(solution.bounds, lambda: solution.value)
            return verdict_on(
                value_readings(given, words, self.totals),
                lambda number: values.judge_value(number, truth, rules, self.value_mistakes(number, truth, rules)),
            )
        from exactgames.answers.formulas import formula_readings, judge_formula

        truths = [(piece._range, piece.value) for piece in solution.pieces]
        return verdict_on(
            formula_readings(given, words, self.totals),
            lambda branches: judge_formula(branches, truths, words.symbols, "the value", rules),
        )

    def value_mistakes(self, number: Number, truth: values.Truth, rules: Rules) -> Iterator[tuple[str, str]]:
        """Yield the slips that would explain a wrong value, with the likeliest first. Each is a short name and a
        sentence of feedback.
        """
        if truth.way_to(Number(-number.value, number.places), rules):
            yield "sign of the value", f"The sign is wrong: the value is what {self.game.players[0]} wins."
