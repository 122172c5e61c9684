"""Judges formulas for the value and the strategies of a game for every size.

An answer is first tried at many sizes, in exact arithmetic, and is wrong only if it fails at one of them. If it passes,
it is right only once `judging_proofs` has proved it for every size.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property
from math import inf
from typing import NamedTuple, TypeVar

from exactgames.answers.formulas import contradictory, not_the_value, setting, silent
from exactgames.answers.grammar.conditions import ALWAYS
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.answers.judge import Judge, Opponent, verdict_on
from exactgames.answers.numbers import shown
from exactgames.answers.spreads import Spread, spread_readings
from exactgames.answers.verdicts import Judgement, Rules
from exactgames.answers.whole_numbers import Undefined, constant, number_at, shown_formula
from exactgames.answers.whole_values import Forms, Guarded, echo, whole_readings
from exactgames.errors import GameError, LimitError
from exactgames.exact.expressions import Expression
from exactgames.exact.formulas import Exact, is_rational, normal
from exactgames.exact.signs import is_zero
from exactgames.kinds.sized.game import SizedGame
from exactgames.kinds.sized.judging_proofs import is_optimal, is_value
from exactgames.kinds.sized.patterns import put
from exactgames.kinds.sized.sampling import Samples
from exactgames.kinds.sized.solution import SizedSolution, SizedStrategy
from exactgames.kinds.sized.wording import listed_sizes, mixture_lines, sizes_line
from exactgames.report import text

TRIED_SIZES = 26  # from the least on, which meets each remainder modulo 12 twice
MOST_ENTRIES = 20_000  # of a matrix that is tried only because the answer mentions its size
MOST_SIZE = 5_000  # the same, for the value
FAR_SIZES = 50, 100, 1_000, 4_000  # near which a value is tried if it could not be proved
SETTINGS = 3  # of any real parameters, at each size

T = TypeVar("T")


class Trial(NamedTuple):
    """The `values` of the size and any parameters, and the `value` of the game there, which the certificate covers."""

    values: dict[str, Exact]
    value: Exact


class SizedJudge(Judge):
    """Marks formulas in the size."""

    game: SizedGame
    solution: SizedSolution

    @cached_property
    def samples(self) -> Samples:
        return Samples(self.game, inf)

    @cached_property
    def proves_optimal(self) -> Callable[[tuple[Guarded[Spread], ...], int], bool]:
        """`is_optimal`, with a memory, since a class spells one strategy in many ways."""
        return cache(lambda cases, side: is_optimal(cases, side, self.solution, self.gate))

    @cached_property
    def value_words(self) -> Vocabulary:
        return Vocabulary(self.game.players, symbols=self.game.symbols, wholes=[self.game.size])

    def words(self, side: int) -> Vocabulary:
        game = self.game
        letters = [x for x in dict.fromkeys([game._picks[side].name, *"ijk"]) if x not in game.symbols]
        symbols, wholes = (*game.symbols, *letters), (game.size, *letters)
        return Vocabulary(game.players, side, symbols=symbols, wholes=wholes, picked=game._picks[side].ends)

    def trials(self, formulas: Sequence[Expression], is_small: Callable[[int], bool]) -> Iterator[Trial]:
        """Yield the places at which an answer is tried: the first sizes, and those near the numbers in its formulas."""
        solution, samples = self.solution, self.samples
        if not solution.proved:
            yield from (Trial({self.game.size: x.first, **at}, normal(x.value)) for at, x in solution._checked)
            return
        least = min(each.first for each in solution._patterns)
        numbers = {x.detail for formula in formulas for x in formula.nodes() if type(x.detail) is int}
        marks = {*numbers, *(each.first for each in solution._patterns)}
        near = {size for mark in sorted(marks)[-TRIED_SIZES:] for size in range(mark - 1, mark + 3)}
        singles = {each.first for each in solution._patterns if each.first == each.last}
        for size in sorted(
            {*range(least, least + TRIED_SIZES), *singles, *(x for x in near if x > least and is_small(x))}
        ):
            pattern = next((each for each in solution._patterns if each.covers(size)), None)
            for reals in samples.settings[:: max(1, len(samples.settings) // SETTINGS)]:
                if pattern and samples.allows(values := samples.values(size, reals)):
                    yield Trial(values, put(pattern.value, values))

    def verdict(
        self,
        cases: Sequence[Guarded[T]],
        trials: Sequence[Trial],
        fault: Callable[[T, Trial], Judgement | None],
        is_proved: Callable[[], bool],
        right: Judgement,
    ) -> Judgement:
        """Judge an answer by its first `fault`. If it has none, it is `right` if it `is_proved`."""
        milder, used = list[Judgement](), set[int]()
        for trial in trials:
            places = [k for k, case in enumerate(cases) if case.applies(trial.values)]
            used.update(places[:1])
            if not places:
                found: Judgement | None = silent("", trial.values)
            elif (found := fault(cases[places[0]].content, trial)) and any(
                cases[k].condition != ALWAYS and not fault(cases[k].content, trial) for k in places[1:]
            ):
                found = Judgement("review", "", f"Two of its cases apply at {setting(trial.values)}, and they differ.")
            if found and found.verdict == "wrong":
                return found._replace(read_as=right.read_as)
            milder += filter(None, [found])
        if milder:
            return min(milder, key=lambda each: each.verdict != "review")._replace(read_as=right.read_as)
        for k, (when, content) in enumerate(cases):
            own = (each for each in trials if k not in used and when != ALWAYS and cases[k].applies(each.values))
            if any(fault(content, each) for each in own):
                return contradictory(k, right.read_as)
        if self.solution.proved and is_proved():
            return right
        sizes = f"{self.game.size} = {listed_sizes(sorted({each.values[self.game.size] for each in trials}))}"
        reason = "No proof was found" if self.solution.proved else "The game is not solved"
        sampled = ", for sample values of the parameters" * bool(self.samples.reals)
        return Judgement("review", right.read_as, f"It is right at {sizes}{sampled}. {reason} for every size.")

    def value(self, given: object, rules: Rules) -> Judgement:
        return verdict_on(whole_readings(given, self.value_words), lambda cases: self.formula(cases, rules))

    def formula(self, cases: Sequence[Guarded[Forms]], rules: Rules) -> Judgement:
        """Judge one reading of an answer for the value."""
        trials = list(self.trials([x for when, forms in cases for x in (when, *forms)], lambda size: size <= MOST_SIZE))

        def own(formula: Expression, trial: Trial) -> Exact | None:
            try:
                return number_at(formula, trial.values)
            except Undefined:
                return None

        def is_turned() -> bool:
            numbers = ((own(cases[0].content[0], each), each.value) for each in trials[:TRIED_SIZES])
            return len(cases) == 1 and all(x is not None and is_zero(normal(x + value)) for x, value in numbers)

        def fault(forms: Forms, trial: Trial) -> Judgement | None:
            numbers, where = [own(each, trial) for each in forms], setting(trial.values)
            are_right = [x is not None and is_zero(normal(x - trial.value)) for x in numbers]
            if any(are_right):
                return None if all(are_right) else Judgement("review", "", f"Its formulas differ at {where}.")
            found = not_the_value("", trial.values, numbers[0], trial.value, rules)
            if is_turned():
                return found._replace(
                    feedback=rules.told(found.feedback, "The sign is wrong."), mistake="sign of the value"
                )
            return found

        read_as = echo(cases, lambda forms: " = ".join(map(shown_formula, forms)))
        right = Judgement("exact", read_as, f"This is the value, for every {self.game.size}.")
        found = self.verdict(cases, trials, fault, lambda: is_value(cases, self.solution), right)
        if found.verdict == "review" and self.solution.proved:  # it may go wrong only late
            with suppress(LimitError):
                far = list(self.trials(list(map(constant, FAR_SIZES)), lambda size: True))
                if (later := self.verdict(cases, far, fault, lambda: False, right)).verdict == "wrong":
                    return later
        return found

    def strategy(self, given: object, side: int, rules: Rules, theirs: Opponent | None) -> Judgement:
        if rules.wants_all:
            raise GameError(f"The set of all optimal strategies is judged only once {self.game.size} has a value.")
        readings = spread_readings(as_text(given), self.words(side), self.game.symbols)
        return verdict_on(readings, lambda cases: self.mixture(cases, side, rules))

    def mixture(self, cases: Sequence[Guarded[Spread]], side: int, rules: Rules) -> Judgement:
        """Judge one reading of an answer for a player's strategy."""
        formulas = [when for when, _ in cases] + [
            x for _, spread in cases for s in spread.stretches for x in (s.first, s.last, s.condition)
        ]
        trials = list(self.trials(formulas, lambda size: 0 < self.samples.entries(size) <= MOST_ENTRIES))
        read_as = echo(cases, lambda spread: spread.text(self.game._picks[side].name))
        return self.verdict(
            cases,
            trials,
            lambda spread, trial: self.flaw(spread, trial, side, rules),
            lambda: self.proves_optimal(tuple(cases), side),
            Judgement("exact", read_as, f"Optimal, for every {self.game.size}."),
        )

    def flaw(self, spread: Spread, trial: Trial, side: int, rules: Rules) -> Judgement | None:
        """Return what is wrong with a strategy at one size, if anything."""
        game, (values, value), where = self.game, trial, f"At {setting(trial.values)}"
        choices, replies = game._choices(side, values), game._choices(1 - side, values)
        try:
            weights, overlaps = spread.weights(values)
            if not spread.fits(choices, weights, values):
                return Judgement("review", "", f"{where}, the list does not fit the {len(choices)} choices.")
        except Undefined:
            return Judgement("wrong", "", f"{where}, a formula is undefined.", "not a distribution")

        def wrong(hint: str, mistake: str, more: str = "") -> Judgement:
            if overlaps:  # the later part may be meant as an exception, and not as an addition
                return Judgement("review", "", f"{where}, it names a choice twice. Name each once.")
            return Judgement("wrong", "", rules.told(f"{where}, {hint}.", more), mistake)

        if not all(map(is_rational, weights.values())):
            raise GameError("Probabilities with roots are judged only once the size has a value.")
        for choice in (each for each in weights if each.denominator > 1 or int(each) not in choices):
            # A choice just below the first may come from counting from 0.
            if not choices[0] <= choice <= choices[-1] + 1:
                return Judgement("review", "", f"{where}, it seems to name {shown(choice)}, which is not a choice.")
            return wrong(f"it picks {shown(choice)}, which {game.players[side]} cannot", "not a choice")
        total = sum(weights.values())
        if total == 0 or min(weights.values()) < 0:
            return wrong(
                "no choice has a probability" if not weights else "a probability is negative", "not a distribution"
            )
        if total != 1 and not spread.are_odds:
            return wrong(f"the probabilities add up to {shown(normal(total))}", "not a distribution")
        own, other = (game._picks[k].name for k in (side, 1 - side))

        def payoff(reply: int) -> Exact:
            pays = (x * game._payoff_at({**values, own: int(choice), other: reply}) for choice, x in weights.items())
            return normal(Fraction(sum(pays), total))

        if (worst := payoff(reply := (max if side else min)(replies, key=payoff))) == value:
            return None
        more = f"{game.players[0]} then wins {shown(worst)} on average, and the value is {shown(value)}."
        return wrong(f"{game.players[1 - side]} can punish it by picking {other} = {reply}", "not optimal", more)


def as_text(given: object) -> object:
    """Return a strategy of a solution in words, with all its cases. Anything else stays as it is."""
    if not isinstance(given, SizedStrategy):
        return given
    game, side = given._game, given._side
    cases = (
        [
            "for ",
            text.plain(sizes_line(x, game.size)),
            ":",
            *("\n" + text.plain(run) for run in mixture_lines(game, [x], side)),
        ]
        for x in given._patterns
    )
    return "\n".join(map("".join, cases))
