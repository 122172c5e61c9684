"""Judges a person's answer to a game with continuous hands: named thresholds, or a strategy in words or as data.

An answer is first read exactly and tested by `optima.membership`. If it is not optimal, it may still be accepted as a
rounding of the solver's thresholds.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Any, TypeGuard

from exactgames.answers.behaviours import situation_named
from exactgames.answers.cases import Branch
from exactgames.answers.formulas import judge_formula
from exactgames.answers.grammar.conditions import ALWAYS
from exactgames.answers.grammar.reading import Reading, readings_of
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.answers.judge import Judge, Opponent, verdict_on
from exactgames.answers.mixtures import echo
from exactgames.answers.numbers import Number, number_in, ordered
from exactgames.answers.problems import AnySolution
from exactgames.answers.strategies import rounded
from exactgames.answers.values import Truth
from exactgames.answers.verdicts import Judgement, Rules
from exactgames.core.gate import Gate
from exactgames.errors import GameError
from exactgames.exact.formulas import Exact, exact_text, is_rational, normal
from exactgames.exact.signs import is_zero, sign
from exactgames.kinds.continuous.implicit_number import ImplicitNumber
from exactgames.kinds.continuous.optima.family import OptimalFamilies, OptimalFamily
from exactgames.kinds.continuous.optima.membership import objection
from exactgames.kinds.continuous.reading_hands import Compare, OverHands, Stretch, Thresholds, by_names, over_hands
from exactgames.kinds.continuous.solution import ContinuousSolution
from exactgames.kinds.continuous.strategies import Strategies

Plays = Mapping[str, Sequence[Stretch]]  # by information set

UNLIKE = "With symbolic stakes, only the solver's own form of strategy is judged. Try it at numeric stakes."


@dataclass
class Seat:
    """One player's side of a solution. Finding all the player's optima is slow, so it is done once for all answers."""

    solution: AnySolution
    side: int
    gate: Gate

    @cached_property
    def derived(self) -> OptimalFamily:
        """The player's family before the checker has seen it. No verdict may rest on its claims."""
        found: OptimalFamily = self.solution._family(self.side)
        return found

    @cached_property
    def family(self) -> OptimalFamily:
        """The player's family, once it has passed the gate or the gate has noted that it is unchecked."""
        found = self.derived
        if found._proof is None:
            gap = f"No certificate covers the uniqueness or family of {self.solution.game.players[self.side]}."
            self.gate.unchecked = self.gate.unchecked or gap
        else:
            alone: list[Any] = [found if side == self.side else replace(found, _proof=None) for side in (0, 1)]
            self.gate.admit(OptimalFamilies(self.solution, *alone))
        return found


class ContinuousJudge(Judge):
    """Marks answers to a game with continuous hands."""

    @cached_property
    def seats(self) -> list[Seat]:
        return [Seat(self.solution, side, self.gate) for side in (0, 1)]

    @cached_property
    def in_order(self) -> Compare:
        """How two thresholds compare when the stakes are symbols."""
        grid = self.solution.pieces[0]._solution._strategies.grid
        return partial(in_order_of, len(grid), cache(partial(place_in, grid)))

    def value(self, given: object, rules: Rules) -> Judgement:
        if self.game.symbols and not self.game._is_showdown:
            raise GameError("This game's value has no closed form, and is judged only once the stakes have values.")
        if isinstance(given, ImplicitNumber) and given == self.solution.value:
            return Judgement("exact", "the number given", "This is the value.")
        return super().value(given, rules)

    def strategy(self, given: object, side: int, rules: Rules, theirs: Opponent | None) -> Judgement:
        solution = self.solution
        if not self.game.symbols:
            if not solution._is_exact:
                raise GameError(f"{solution._lack}, so its thresholds are not proved.")
            has_data = isinstance(given, Mapping) and not all(isinstance(part, str) for part in given.values())
            if has_data and is_by_situation(given, self.words(side)):
                return judge_data(given, self.words(side), self.seats[side], rules)
            readings = self.read_hands(given, side, solution._strategies, lambda a, b: sign(normal(a - b)))
            return verdict_on(readings, lambda found: judge_numbers(found, self.seats[side], rules))
        if len(solution.pieces) > 1 or not self.game._is_showdown:
            raise GameError("Thresholds that have no one closed form are judged only once the stakes have values.")
        strategies = solution.pieces[0]._solution._strategies
        readings = self.read_hands(given, side, strategies, self.in_order)
        return verdict_on(readings, lambda found: judge_closed_forms(found, self.seats[side], rules))

    def words(self, side: int) -> Vocabulary:
        game = self.game
        return Vocabulary(game.players, side, game.information_sets[side], symbols=game.symbols, hands=game.hands)

    def read_hands(
        self, given: object, side: int, strategies: Strategies, compare: Compare
    ) -> list[Reading[OverHands]]:
        """Return the likeliest meanings of an answer. `compare` puts two of its thresholds in order."""
        own, words = thresholds_of(strategies, side), self.words(side)
        if is_by_situation(given, words):
            given = "; ".join(f"{situation_named(str(name), words)}: {as_text(part)}" for name, part in given.items())
        if isinstance(given, str):
            match = partial(over_hands, words=words, own=own, theirs=list(strategies.thresholds), compare=compare)
            return readings_of(given, words, match)
        named = given.items() if isinstance(given, Mapping) else [("", given)]
        return [Reading(OverHands(by_names({str(name): number_in(each) for name, each in named}, own), {}))]


def is_by_situation(given: object, words: Vocabulary) -> TypeGuard[Mapping[object, object]]:
    return isinstance(given, Mapping) and all(situation_named(str(name), words) for name in given)


def as_text(part: Any) -> str:
    """Return the play at one information set as text, if it is given as a solution's own stretches."""
    if isinstance(part, str):
        return part
    return "; ".join(f"{exact_text(low)} < x < {exact_text(high)}: {mix}" for low, high, mix in part)


def thresholds_of(strategies: Strategies, side: int) -> Thresholds:
    """Return the names of the thresholds at which this player's own play changes."""
    names = {hand: name for name, hand in strategies.thresholds.items()}
    by_set = {name: [names[each.start] for each in own[1:]] for name, own in strategies.of(side).items()}
    return Thresholds([names[hand] for hand in strategies.changes(side)], by_set)


def place_in(grid: Sequence[Exact], hand: Exact) -> int | None:
    return next((k for k, each in enumerate(grid) if is_zero(normal(hand - each))), None)


def in_order_of(size: int, place_of: Callable[[Exact], int | None], first: Exact, second: Exact) -> int:
    """Compare two formulas for thresholds by their places in the solver's grid. Any other lies between 0 and 1."""
    places = [place_of(first), place_of(second)]
    if places[0] == places[1] and (places[0] is not None or is_zero(normal(first - second))):
        return 0
    if None in places and not {0, size - 1} & set(places):
        raise GameError(UNLIKE)
    left, right = (0.5 if place is None else place for place in places)
    return 1 if left > right else -1


def lacking(found: OverHands, strategies: Strategies, side: int, read_as: str) -> Judgement | None:
    """Return the judgement on an answer that leaves out a threshold, an information set or some hands."""
    own = thresholds_of(strategies, side)
    if not found.stretches:
        missing = [name for name in own.names if name not in found.thresholds]
        feedback, mistake = f"It does not give {', '.join(missing)}.", "a threshold is missing"
    elif missing := [name for name in own.by_set if name not in found.stretches]:
        feedback, mistake = f"It does not say what to do at {missing[0]!r}.", "a situation is missing"
    else:
        missing = [name for name, each in found.stretches.items() if any(part.mixture is None for part in each)]
        feedback, mistake = "It does not say what to do with some hands.", "some hands are missing"
    return Judgement("incomplete", read_as, feedback, mistake) if missing else None


def written(found: OverHands, strategies: Strategies, side: int) -> str:
    """Write an answer as it was read, for feedback."""
    actions = strategies.game.information_sets[side]
    parts = (
        f"{name}: "
        + ", ".join(f"{echo(mix, actions[name]) if mix else 'nothing'} up to {high}" for _, high, mix in each)
        for name, each in found.stretches.items()
    )
    return "; ".join(parts) or ", ".join(f"{name} = {number}" for name, number in found.thresholds.items())


def solvers_own(strategies: Strategies, side: int, thresholds: Mapping[str, Number]) -> Plays:
    """Return the solver's strategy for a player, with any thresholds that an answer gives in the place of its own."""
    hands = {strategies.thresholds[name]: number for name, number in thresholds.items()}
    return {
        name: [
            Stretch(hands.get(low, Number(low)), hands.get(high, Number(high)), list(map(Number, mix.probabilities)))
            for low, high, mix in each
        ]
        for name, each in strategies.of(side).items()
    }


def judge_data(given: Mapping[object, object], words: Vocabulary, seat: Seat, rules: Rules) -> Judgement:
    """Judge a strategy that is given as a solution's own is: as stretches for each information set."""
    parts = {situation_named(str(name), words): part for name, part in given.items()}
    for name in (name for name in words.situations if name not in parts):
        return Judgement("incomplete", "", f"It does not say what to do at {name!r}.", "a situation is missing")
    return judged("the strategy given", parts, seat, rules)


def judge_numbers(found: OverHands, seat: Seat, rules: Rules) -> Judgement:
    """Judge one reading of an answer to a game whose stakes are numbers."""
    solution, side = seat.solution, seat.side
    strategies, read_as = solution._strategies, written(found, solution._strategies, side)
    if incomplete := lacking(found, strategies, side, read_as):
        return incomplete
    plays = found.stretches or solvers_own(strategies, side, found.thresholds)
    if any(ordered(low.value) > ordered(high.value) for each in plays.values() for low, high, _ in each):
        return Judgement(
            "wrong", read_as, "The thresholds are out of order, or outside [0, 1].", "thresholds out of order"
        )
    if not all(is_distribution_exactly(part.mixture or []) for each in plays.values() for part in each):
        raise GameError("The probabilities for some hands do not add up to exactly 1. Give them as fractions.")
    actions = solution.game.information_sets[side]
    exact = {
        name: [
            (low.value, high.value, {a: x.value for a, x in zip(actions[name], mixture or (), strict=True)})
            for low, high, mixture in each
        ]
        for name, each in plays.items()
    }
    verdict = judged(read_as, exact, seat, rules)
    verdict = verdict if verdict.verdict != "wrong" else perhaps_rounded(verdict, plays, seat, rules)
    return with_equations(verdict, found.equations, solution) if found.equations else verdict


def with_equations(found: Judgement, given: Sequence[Exact], solution: ContinuousSolution) -> Judgement:
    """Return the judgement on thresholds that come with equations. The solver's own make rounded thresholds exact."""

    def monic(equations: Sequence[Exact]) -> set[Exact]:
        return {each.as_poly().monic().as_expr() if each.is_polynomial() else each for each in equations}

    if monic(given) != monic(getattr(solution, "_equations", ())):
        return Judgement("review", found.read_as, "Its equations were not checked. Give the thresholds alone.")
    if found.verdict == "rounded":
        return Judgement("exact", found.read_as, "Optimal: the equations and the decimals give the exact thresholds.")
    return found


def is_distribution_exactly(mixture: Sequence[Number]) -> bool:
    return is_zero(normal(sum(each.value for each in mixture) - 1))


def judged(read_as: str, strategy: object, seat: Seat, rules: Rules) -> Judgement:
    """Judge a strategy that has been read, by testing exactly whether it is optimal."""
    root = seat.derived._root
    assert root is not None  # the stakes are numeric
    if fault := objection(seat.solution._strategies, root, seat.side, strategy):
        return Judgement("wrong", read_as, rules.told("Not optimal.", fault[0].upper() + fault[1:]), "not optimal")
    return complete(Judgement("exact", read_as, "Optimal: it secures the value."), seat, rules)


def complete(found: Judgement, seat: Seat, rules: Rules) -> Judgement:
    """Return the verdict, lowered if the rules ask for all optimal strategies and this may not be the only one."""
    if not rules.wants_all or found.verdict == "wrong" or (family := seat.family).is_unique:
        return found
    if family.is_unique is None:
        return Judgement("review", found.read_as, "This is optimal. It was not decided whether others are.")
    feedback = rules.told(
        "This is optimal, but it is not all.", f"The conditions are: {'; '.join(family.constraints)}."
    )
    return Judgement("incomplete", found.read_as, feedback, "only part of the optimal set")


def perhaps_rounded(wrong: Judgement, plays: Plays, seat: Seat, rules: Rules) -> Judgement:
    """Reconsider a strategy that was found `wrong`, in case its thresholds are the solver's, rounded or truncated.

    If they are not, an answer with two or more decimal places goes to review unless the optimum is unique.
    """
    solution, side = seat.solution, seat.side

    def truth(hand: Exact) -> Truth:
        near, error = Fraction(solution._decimal(hand, 50)), Fraction(0 if is_rational(hand) else 1, 10**45)
        return Truth((Fraction(hand),) * 2 if is_rational(hand) else (near - error, near + error), lambda: None)

    shown = solvers_own(solution._strategies, side, {})
    pairs = [
        (own.high, truth(true.high.value))
        for name in shown
        if is_alike(plays, shown)
        for own, true in zip(plays[name], shown[name][:-1], strict=False)
    ]
    ways = {true.way_to(own, rules) for own, true in pairs}
    if pairs and ways <= {"exact", "rounded", "truncated"}:
        found = rounded("truncated" if "truncated" in ways else "rounded", wrong.read_as, "an optimal strategy", rules)
        return complete(found, seat, rules)
    numbers = (x for each in plays.values() for _, end, mix in each for x in (end, *(mix or ())))
    if any(x.places > 1 for x in numbers) and not seat.family.is_unique:
        feedback = "Read exactly, this is not optimal. It was not decided whether it rounds one of the many optima."
        return Judgement("review", wrong.read_as, feedback)
    more = f"The thresholds of one optimal strategy are {', '.join(str(true) for _, true in pairs)}." * bool(pairs)
    return wrong._replace(feedback=rules.told(wrong.feedback, more))


def is_alike(plays: Plays, shown: Plays) -> bool:
    """Tell whether two strategies have the same mixtures in the same order, and so differ only in their thresholds."""

    def chances(stretches: Sequence[Stretch]) -> list[Exact]:
        return [x.value for each in stretches for x in each.mixture or ()]

    pairs = [(chances(plays[name]), chances(shown[name])) for name in shown]
    return all(len(a) == len(b) and all(is_zero(normal(x - y)) for x, y in zip(a, b, strict=True)) for a, b in pairs)


def judge_closed_forms(found: OverHands, seat: Seat, rules: Rules) -> Judgement:
    """Judge thresholds that are given as formulas in the stakes, by comparing them with the solver's.

    A formula that differs may still be optimal, so it goes to review unless the optimum is unique.
    """
    solution, side = seat.solution, seat.side
    (piece,) = solution.pieces
    strategies = piece._solution._strategies
    read_as, given = written(found, strategies, side), list(found.thresholds.items())
    incomplete = lacking(found, strategies, side, read_as)
    if found.stretches and not incomplete:
        if not is_alike(found.stretches, solvers_own(strategies, side, {})):
            raise GameError(UNLIKE)
        by_set = thresholds_of(strategies, side).by_set
        given = [
            (name, each.high)
            for at, own in found.stretches.items()
            for name, each in zip(by_set[at], own, strict=False)
        ]
    for name, number in given:
        truths = [(piece._range, strategies.thresholds[name])]
        each = judge_formula([Branch(ALWAYS, lambda _, x=number: x)], truths, solution.game.symbols, name, rules)  # type: ignore[misc]
        if each.verdict != "exact":
            doubt = "" if seat.family.is_unique else " But the optimum is not unique, so try it at numeric stakes."
            return Judgement("review" if doubt else each.verdict, read_as, each.feedback + doubt, each.mistake)
    return incomplete or complete(Judgement("exact", read_as, "Optimal, for all the stakes."), seat, rules)
