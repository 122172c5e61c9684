"""Judges an answer that gives a player's mixtures in some states of a staged game.

Each must be optimal from its state on.
"""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from exactgames.aliases import Scalar
from exactgames.answers.behaviours import Described, strategy_readings
from exactgames.answers.finite_judge import judge_finite
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.answers.judge import Judge, Opponent, verdict_on
from exactgames.answers.problems import Problem
from exactgames.answers.verdicts import RIGHT, VERDICTS, Judgement, Rules
from exactgames.answers.worths import value_readings
from exactgames.core.gate import Gate
from exactgames.errors import GameError, quoted
from exactgames.exact.algebraic import Algebraic
from exactgames.exact.conversions import as_fraction
from exactgames.exact.formulas import Exact, exact_text
from exactgames.kinds.matrix.judging import MatrixProblem
from exactgames.kinds.matrix.solver import solve_matrix
from exactgames.kinds.staged.judging_endless import Outline, Trial
from exactgames.kinds.staged.solution import NumericStagedSolution, StagedSolution
from exactgames.kinds.staged.stage import matrix_of
from exactgames.kinds.staged.values import is_fraction, plainest

if TYPE_CHECKING:
    from exactgames.answers.cases import Branch

INFINITE = re.compile(
    r"(?:\+|(?P<minus>-|minus))? *(?:oo|∞|inf(?:inity|inite|ty)?)|unbounded(?: above|(?P<below> below))?", re.IGNORECASE
)
NO_OPTIMUM = re.compile(
    r"(?:(?:there is|(?:he |she )?has) )?no optimal strateg(?:y|ies)(?: exists?)?|(?:none|(?:it )?does not) exists?"
)
NOT_VALUE = "This is not the value."
UNDECIDED = "It keeps to the value in each stage. It was not decided whether it collects the value in the end."


def comparable(number: Scalar) -> Fraction | Algebraic:
    """Return one of the solver's numbers as a Fraction or an `Algebraic`, to compare it with those of an answer."""
    return as_fraction(plain) if is_fraction(plain := plainest(number)) else number.algebraic


class StageProblem(MatrixProblem):
    """One player's side of state k, when its entries are irrational or the game need never end.

    It takes the value from the staged solution instead of solving a `MatrixGame`. `accepted` describes the last
    mixture in which it found no fault.
    """

    def __init__(self, solution: NumericStagedSolution, k: int, side: int) -> None:
        Problem.__init__(self, solution.game.players, side, solution)
        self.k, self.state = k, solution.game._states[k]
        values = {target: solution._answer.plays[target].value for target in self.state.successors()}
        entries = [list(map(comparable, row)) for row in matrix_of(self.state, values)]
        self.seat, self.entries_by_reply = 2 * k + side, entries if side else list(zip(*entries, strict=True))
        self.has_optimum = not (solution._endless and self.seat in solution._endless.traps)
        self.accepted: Outline | None = None
        self.take(entries, (self.state.actions[0] or ("on",), self.state.actions[1] or ("on",)))

    @cached_property
    def value(self) -> Scalar:
        return comparable(self.solution._answer.plays[self.k].value) * self.turn

    @cached_property
    def optima(self) -> None:
        return None

    def shown(self) -> list[Sequence[Exact]]:
        return [list(map(comparable, self.solution._chances(self.k, self.side)))]

    def fault(self, weights: Sequence[Scalar]) -> str:
        """Return a sentence if this player must end the game but some reply makes it last for ever, and else ""."""
        if self.solution._endless is None:
            return ""
        gains = [sum(w * entry for w, entry in zip(weights[1:], line, strict=True)) for line in self.entries_by_reply]
        tight = [j for j, gain in enumerate(gains) if gain * self.turn == self.value]
        outline = Outline([action for action, weight in enumerate(weights[1:]) if weight != 0], tight)
        if trap := trial_of(self.solution, {self.seat: outline}).stalling().get(self.seat):
            pay = exact_text(self.solution.game.forever)
            return f"Not optimal: against {self.others[trap.reply]}, play goes on for ever, which pays {pay}."
        self.accepted = outline
        return ""


def trial_of(solution: Any, outlines: Mapping[int, Outline]) -> Trial:
    """Return the search for an optimal strategy with these outlines, in a solved game that need never end."""
    return Trial(solution._endless.setting(solution.game, solution._answer.plays), outlines)


def stage_problem(solution: StagedSolution, state: str, side: int, gate: Gate) -> Problem:
    """Return one player's side of a state, against which a mixture is judged.

    Raise `GameError` if the player has no move there, or if the game's values are only bounded.
    """
    k = solution.game._place(state)
    if not solution.game._states[k].actions[side]:
        raise GameError(
            f"{solution.game.players[side]} has no move in {quoted(state, 100)}. Name a state, as in STATE: 1/3."
        )
    assert isinstance(solution, NumericStagedSolution)
    if any(map(solution._is_unbounded, [k, *solution.game._states[k].successors()])):
        raise GameError(f"Play in {quoted(state, 100)} cannot be judged, since an entry there is unbounded.")
    if solution._endless is None and solution._answer.uppers is None:
        targets = solution.game._states[k].successors()
        if all(is_fraction(plainest(solution._answer.plays[target].value)) for target in targets):
            return MatrixProblem(matrix := solution.matrix(state), side, gate.admit(solve_matrix(matrix)))
    if solution._answer.uppers:
        whose = "The values of later states" if solution._symmetry else "This game's values"
        raise GameError(f"{whose} are only bounded, so the optimal strategies are not known exactly.")
    return StageProblem(solution, k, side)


class StagedJudge(Judge):
    """Marks a player's mixtures in the states that an answer names, and gives the worst of their verdicts.

    An answer that names no state is about the first, and one that leaves out a move in the first is incomplete.
    """

    def __init__(self, solution: StagedSolution, gate: Gate) -> None:
        super().__init__(solution, gate)
        self.problem = cache(lambda side, state: stage_problem(solution, state, side, gate))
        self.words = cache(self.vocabulary)

    def vocabulary(self, side: int) -> Vocabulary:
        states = {state.name: state.actions[side] for state in self.game._states if state.actions[side]}
        return Vocabulary(self.game.players, side, states, symbols=self.game.symbols, start=self.game.states[0])

    @cached_property
    def value_words(self) -> Vocabulary:
        return Vocabulary(self.game.players, symbols=self.game.symbols, start=self.game.states[0])

    @property
    def totals(self) -> Sequence[Exact]:
        """A value from 0 to 1 may be a chance of winning, in which case the second player's is 1 less that."""
        return [0, 1] if not self.game.symbols and 0 < (self.solution.bounds or [0])[0] < 1 else [0]

    def value(self, given: object, rules: Rules) -> Judgement:
        if self.game.symbols or not self.solution._is_unbounded(0):
            return super().value(given, rules)
        is_above = self.solution.value > 0
        truth = f"{self.game.players[not is_above]} can win any amount."
        if not (found := INFINITE.fullmatch(str(given).strip().replace("−", "-"))):
            numbers = value_readings(given, self.value_words, self.totals)
            return verdict_on(numbers, lambda _: Judgement("wrong", str(given), rules.told(NOT_VALUE, truth)))
        # The bare word "unbounded" does not say in which direction.
        if found[0].lower() == "unbounded" or is_above != bool(found["minus"] or found["below"]):
            return Judgement("exact", found[0], f"Right: {truth}")
        return Judgement("wrong", found[0], rules.told(NOT_VALUE, truth), "sign of the value")

    def strategy(self, given: object, side: int, rules: Rules, theirs: Opponent | None) -> Judgement:
        words = self.words(side)
        if not words.situations:
            raise GameError(f"{self.game.players[side]} has no move in this game.")
        if isinstance(given, str) and NO_OPTIMUM.fullmatch(" ".join(given.lower().split()).rstrip(".")):
            return self.no_optimum(side, rules)
        if not self.game.symbols:
            return verdict_on(strategy_readings(given, words), lambda found: self.numbers(found, side, rules))
        from exactgames.kinds.staged.judging_formulas import judge_state, state_readings

        def judge(parts: Mapping[str, "list[Branch[Described]]"]) -> Judgement:
            found = {name: judge_state(self.solution, name, side, part, rules) for name, part in parts.items()}
            judgement = self.worst(found, side)
            is_open = judgement.verdict in RIGHT and self.solution._is_endless
            return Judgement("review", judgement.read_as, UNDECIDED) if is_open else judgement

        return verdict_on(state_readings(given, words), judge)

    def no_optimum(self, side: int, rules: Rules) -> Judgement:
        """Judge the statement that a player has no optimal strategy from the first state on."""
        solution, player, read_as = self.solution, self.game.players[side], "no optimal strategy"
        if isinstance(solution, NumericStagedSolution) and not solution._is_unbounded(0):
            if solution._endless and side in solution._endless.traps:
                return Judgement("exact", read_as, f"Right: {player} can only come as close to the value as one likes.")
            if not solution._answer.uppers and side not in solution._short_seats:
                feedback = rules.told("This is not so.", f"{player} has an optimal strategy.")
                return Judgement("wrong", read_as, feedback, "not optimal")
        return Judgement("review", read_as, f"It was not decided whether {player} has an optimal strategy.")

    def numbers(self, reading: Described, side: int, rules: Rules) -> Judgement:
        """Judge the play in some states of a game without parameters."""
        parts = {name: reading._replace(mixtures={"": mixture}) for name, mixture in reading.mixtures.items()}
        for name in parts:
            vars(self.problem(side, name))["accepted"] = None
        found = {name: judge_finite(part, self.problem(side, name), rules, self.gate) for name, part in parts.items()}
        judgement = self.worst(found, side)
        if judgement.verdict in RIGHT and getattr(self.solution, "_endless", None):
            return self.together([self.problem(side, name) for name in parts], judgement)
        return judgement

    def together(self, problems: Sequence[Any], judgement: Judgement) -> Judgement:
        """Judge whether mixtures that are each right in their own state collect the value between them."""
        trial = trial_of(self.solution, {each.seat: each.accepted for each in problems if each.accepted})
        if len(trial.outlines) == len(problems) and trial.succeeds():
            return judgement
        if trial_of(self.solution, trial.outlines).stalling():
            feedback = "Not optimal: between these states, the opponent can make play go on for ever."
            return Judgement("wrong", judgement.read_as, feedback, "not optimal")
        return Judgement("review", judgement.read_as, UNDECIDED)

    def worst(self, found: Mapping[str, Judgement], side: int) -> Judgement:
        """Return the worst of the judgements on some states."""
        states, start = self.words(side).situations, self.game.states[0]
        name, worst = max(found.items(), key=lambda pair: VERDICTS.index(pair[1].verdict))
        read_as = "; ".join(f"{name}: {each.read_as}" for name, each in found.items())
        if worst.verdict in RIGHT and start in states and start not in found:
            feedback = f"It does not say what to do in the first state, {quoted(start, 100)}."
            return Judgement("incomplete", read_as, feedback, "a situation is missing")
        miscounted = ("not a distribution", "wrong number of probabilities", "zeros missing", "players swapped")
        if worst.mistake in miscounted and len(choices := states[name]) > 2:
            doubt = f"It may leave out a choice that it takes for granted. There are: {', '.join(choices)}."
            worst = Judgement("review", "", doubt)
        place = "each state named" if worst.verdict == "exact" else name
        return worst._replace(read_as=read_as, feedback=f"In {place}: {worst.feedback}")
