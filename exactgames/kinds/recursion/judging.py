"""Judges a formula for the value of a recursion, or for a player's mixture in it.

An answer is first tried in all the states that were solved. If it passes, it takes the place of the solver's own
formula in the induction, and is right only if that can be proved again.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from time import monotonic
from typing import TypeAlias

from exactgames import checker
from exactgames.aliases import Json
from exactgames.answers.behaviours import Described
from exactgames.answers.cases import Branch, cases_of
from exactgames.answers.formulas import falling_short, not_the_value, setting, silent, strategy_cases
from exactgames.answers.grammar.conditions import ALWAYS
from exactgames.answers.grammar.reading import Reading
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.answers.judge import Judge, Opponent, verdict_on
from exactgames.answers.verdicts import Judgement, Rules
from exactgames.answers.whole_numbers import Undefined, number_at, shown_formula
from exactgames.answers.whole_values import Forms, Guarded, echo, in_one, text_of_answer, whole_readings
from exactgames.core.gate import Gate
from exactgames.core.solution import certificate_for
from exactgames.errors import GameError
from exactgames.exact.expressions import Expression, parse_expression
from exactgames.exact.formulas import Exact, exact_text, is_rational, normal
from exactgames.exact.rationals import Rational
from exactgames.exact.signs import is_zero
from exactgames.exact.writing import expression_for, formula_text
from exactgames.finite.labels import numbered
from exactgames.kinds.recursion.evidence import with_proofs
from exactgames.kinds.recursion.solution import RecursionSolution

Answer: TypeAlias = Sequence[Guarded[Forms]]  # in each case, the ways to write a value, or a mixture's probabilities

PROOF_SECONDS = 10
RELATIONS = {-1: "<", 0: "==", 1: ">"}


def numbers_at(answer: Answer, values: Mapping[str, Rational]) -> list[Exact | None] | None:
    """Return the numbers that an answer gives at a point, or None if none of its cases applies there.

    A number that is undefined at the point is None too.
    """

    def number(formula: Expression) -> Exact | None:
        try:
            return number_at(formula, values)
        except Undefined:
            return None

    return next((list(map(number, case.content)) for case in answer if case.applies(values)), None)


def answer_text(answer: Answer, place: int) -> str:
    """Write one formula of an answer for a certificate. Where the answer is silent, it is undefined."""
    return formula_text(in_one([Guarded(when, formulas[place % len(formulas)]) for when, formulas in answer]))


def mixture_readings(given: object, words: Vocabulary) -> list[Reading[Answer]]:
    """Return the likeliest meanings of an answer for the one mixture that `words` describes."""
    labels = words.situations[""]

    def answer(branches: Sequence[Branch[Described]]) -> Answer:
        cases = []
        for premises, _, found in cases_of(branches, words.symbols):
            if found is None:
                continue
            if found.is_family or len(found.mixtures.get("", ())) != len(labels):
                raise GameError(f"Give a probability for each of {', '.join(labels)}, in terms of the indices.")
            tests = (" or ".join(f"{exact_text(x)} {RELATIONS[s]} 0" for s in sorted(signs)) for x, signs in premises)
            condition = parse_expression(" and ".join(map("({})".format, tests))) if premises else ALWAYS
            cases.append(Guarded(condition, tuple(expression_for(number.value) for number in found.mixtures[""])))
        return cases

    return [Reading(answer(content), flaw, doubt) for content, flaw, doubt in strategy_cases(given, words)]


def entries_of(text: str) -> list[str]:
    """Split a list, which may be in brackets, at the commas that are inside no other brackets."""
    parts = list[str]()
    for piece in text.split(","):
        is_open = bool(parts) and sum(map(parts[-1].count, "([")) > sum(map(parts[-1].count, ")]"))
        parts.append(f"{parts.pop()},{piece}" if is_open else piece)
    return entries_of(text[1:-1]) if len(parts) == 1 and text[:1] + text[-1:] in ("()", "[]") else parts


def listed_mixture(given: object, labels: Sequence[str], words: Vocabulary) -> list[Reading[Answer]]:
    """Read a plain list with a formula for each label. Unlike a worded answer, it may have an index in an exponent."""
    parts = list(map(text_of_answer, given)) if isinstance(given, list | tuple) else entries_of(str(given).strip())
    if len(parts) != len(labels):
        return []
    formulas, doubt = [], ""
    for label, part in zip(labels, parts, strict=True):
        try:
            (reading,) = whole_readings(re.sub(rf"^\s*{label}\b\s*(?::|with(?: probability)?)?", "", part), words)
            ((condition, (formula,)),) = reading.content
        except (GameError, ValueError):
            return []
        if condition != ALWAYS:
            return []
        formulas.append(formula)
        doubt = doubt or reading.doubt
    return [Reading([Guarded(ALWAYS, tuple(formulas))], 0, doubt)]


class RecursionJudge(Judge):
    """Marks formulas in the free indices. A strategy is the mixture in the one line that has a matrix."""

    def __init__(self, solution: RecursionSolution, gate: Gate) -> None:
        super().__init__(solution, gate)
        self.samples, self.found = solution._samples, solution._formulas
        self.states = self.samples.reached(solution._solved)

    @cached_property
    def value_words(self) -> Vocabulary:
        return Vocabulary(self.game.players, symbols=self.game.symbols, wholes=self.game.indices)

    def value(self, given: object, rules: Rules) -> Judgement:
        if isinstance(given, str):  # a left side such as G(m, n) = or v_n = only names what is asked for
            indices = r",\s*".join(re.escape(str(each)) for each in self.game._start)
            given = re.sub(rf"^\s*(?:{self.game._rules[0].family}|[vV])_?[({{]?{indices}[)}}]?\s*=(?!=)", "", given)
        return verdict_on(whole_readings(given, self.value_words), lambda each: self.formula(each, rules))

    def formula(self, answer: Answer, rules: Rules) -> Judgement:
        """Judge one reading of an answer for the value."""
        read_as, samples = echo(answer, lambda forms: " = ".join(map(shown_formula, forms))), self.samples
        for point in self.found.survey.starts if self.found else self.solution._table:
            for values, play in samples.solutions(samples.start(point), self.game.indices, point):
                if (numbers := numbers_at(answer, values)) is None:
                    return silent(read_as, values)
                are_right = [each is not None and is_zero(normal(each - play.value)) for each in numbers]
                if not any(are_right):
                    return not_the_value(read_as, values, numbers[0], play.value, rules)
                if not all(are_right):
                    return Judgement("review", read_as, f"Its formulas differ at {setting(values)}.")
        forms = range(max(len(case.content) for case in answer))
        return self.verdict(read_as, "This is the value", [{"value": answer_text(answer, k)} for k in forms])

    def strategy(self, given: object, side: int, rules: Rules, theirs: Opponent | None) -> Judgement:
        places = [k for k, rule in enumerate(self.game._rules) if rule.has_moves]
        if len(places) != 1 or rules.wants_all:
            raise GameError("This can be judged only once the indices have values.")
        rule = self.game._rules[places[0]]
        labels = numbered("RC"[side], len(rule.rows[0] if side else rule.rows))
        if isinstance(given, Mapping) and len(given) == 1 and isinstance(own := next(iter(given.values())), Mapping):
            given = own  # a solution has the mixture under the left side of its line
        symbols = (*rule.variables, *self.game._parameters)
        try:
            readings = mixture_readings(given, Vocabulary(self.game.players, side, {"": labels}, symbols=symbols))
        except GameError:
            if not (readings := listed_mixture(given, labels, Vocabulary(symbols=symbols, wholes=symbols))):
                raise
        return verdict_on(readings, lambda each: self.mixture(each, labels, places[0], side, rules))

    def mixture(self, answer: Answer, labels: Sequence[str], k: int, side: int, rules: Rules) -> Judgement:
        """Judge one reading of an answer for a player's mixture in the line at place k."""
        rule = self.game._rules[k]
        read_as = echo(answer, lambda chances: ", ".join(map("{} {}".format, labels, map(shown_formula, chances))))
        for point, state in sorted(self.samples.uses(k, self.states).items()):
            for values, play in self.samples.solutions(state, rule.variables, point):
                if (numbers := numbers_at(answer, values)) is None:
                    return silent(read_as, values)
                chances = [each for each in numbers if each is not None]
                if not all(map(is_rational, chances)):
                    return Judgement("review", read_as, f"At {setting(values)}, a probability is irrational.")
                if len(chances) < len(numbers) or min(chances) < 0 or sum(chances) != 1:
                    feedback = f"At {setting(values)}, these are not probabilities that add up to 1."
                    return Judgement("wrong", read_as, feedback, "not a distribution")
                gap, reply = play.shortfall(side, chances)
                if gap > 0:
                    other, label = self.game.players[1 - side], f"{'CR'[side]}{reply + 1}"
                    fault = f"At {setting(values)}, {other} can punish it by playing {label}."
                    feedback = rules.told(fault, falling_short(side, gap))
                    return Judgement("wrong", read_as, feedback, "not optimal")
        proof = self.found and self.found.proof
        strategies = [list(pair) for pair in proof["strategies"]] if proof else []
        if strategies:
            strategies[k][side] = [answer_text(answer, place) for place in range(len(labels))]
        return self.verdict(read_as, "Optimal", [{"strategies": strategies}])

    def is_proved(self, change: Json, deadline: float) -> bool:
        """Tell whether the induction can be proved again after a change to what it states."""
        if not (self.found and self.found.proof):
            return False
        if proof := with_proofs(self.game._data(), self.found.proof | change, self.found.ranges, deadline):
            checker.verify(certificate_for(self.game, proof))
        return proof is not None

    def verdict(self, read_as: str, praise: str, changes: Sequence[Json]) -> Judgement:
        """Judge an answer that is right in all the solved states. Each of the `changes` puts it into the proof."""
        deadline = monotonic() + PROOF_SECONDS
        if all(self.is_proved(change, deadline) for change in changes):
            return Judgement("exact", read_as, f"{praise}, for all {' and '.join(self.game.symbols)}.")
        return Judgement(
            "review", read_as, "It is right in every case that was solved, but is not proved for the rest."
        )
