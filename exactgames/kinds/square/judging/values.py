"""Judges what an answer says of the value: a number, that there is none, or the lower and the upper value."""

from collections.abc import Iterator
from typing import NamedTuple

from flint import arb

from exactgames.aliases import Scalar
from exactgames.answers.enclosures import Enclosures, ball_of
from exactgames.answers.grammar.reading import Reading, readings_of
from exactgames.answers.grammar.statements import Aside, Bound, Lack, Statements, Worth
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.answers.numbers import Amount, Number, evaluated, number_in, shown
from exactgames.answers.real_terms import Term, Translator, checked, from_sympy, term_text
from exactgames.answers.values import Truth
from exactgames.answers.verdicts import Judgement, Rules
from exactgames.answers.worths import worths
from exactgames.errors import GameError
from exactgames.exact.formulas import Exact, is_rational
from exactgames.kinds.square.formulas import enclosure, public
from exactgames.kinds.square.numbers import sign

NAMES = "the lower value", "the upper value", "the value"
VALUE = 2
TRANSCENDENTAL = {"e", "pi", "log", "exp"}

Quantity = Number | Term  # a term has e, π or a logarithm in it


class Valuation(NamedTuple):
    """What an answer says. Each of its `numbers` comes with its place in `NAMES`."""

    numbers: tuple[tuple[int, Quantity], ...]
    denies_value: bool = False

    def __str__(self) -> str:
        texts = [(k, str(each) if isinstance(each, Number) else term_text(each)) for k, each in self.numbers]
        named = [text if k == VALUE else f"{NAMES[k].removeprefix('the ')} {text}" for k, text in texts]
        return ", ".join(["no value"] * self.denies_value + named)


class Known(Truth):
    """A number between two exact ends. Balls compare it first, since exact arithmetic with many roots is slow."""

    def __init__(self, low: Scalar, high: Scalar) -> None:
        super().__init__((enclosure(low)[0], enclosure(high)[1]), lambda: None if sign(high - low) else public(low))

    def side_of(self, number: Exact) -> int | None:
        side = None if is_rational(number) else self.side_of_term(checked(from_sympy(number, {})))
        return side or super().side_of(number)

    def side_of_term(self, term: Term) -> int | None:
        ball: arb = Enclosures().ball(term)
        return 1 if ball < ball_of(self.bounds[0]) else -1 if ball > ball_of(self.bounds[1]) else None

    def __str__(self) -> str:
        exact = None if self.bounds[0] == self.bounds[1] else self.exact()
        is_short = exact is not None and "Root" not in shown(exact)
        return f"{shown(exact)}, {super().__str__()}" if is_short else super().__str__()


def judge_term(term: Term, truth: Known, what: str, rules: Rules) -> Judgement:
    """Judge a number such as 1/e, which can only be compared with bounds."""
    if truth.side_of_term(term) is None:
        feedback = f"This lies within the proved bounds on {what}, and is not proved to equal it."
        return Judgement("review", term_text(term), feedback)
    if any(node.kind == "decimal" for node in term.nodes()):
        return Judgement(
            "review", term_text(term), "Its decimals were read exactly. If they are rounded, give one decimal."
        )
    return Judgement("wrong", term_text(term), rules.told(f"This is not {what}.", f"It is {truth}."), "wrong value")


def valuations(given: object, words: Vocabulary) -> list[Reading[Valuation]]:
    """Return the likeliest meanings of an answer for the value."""
    if not isinstance(given, str):
        term = checked(from_sympy(given, {}))
        is_algebraic = all(node.kind not in ("constant", "log", "exp") for node in term.nodes())
        if not is_algebraic:
            return [Reading(Valuation(((VALUE, term),)))]
        return [Reading(Valuation(((VALUE, term.detail if term.kind == "decimal" else number_in(given)),)))]
    terms = Translator(given, words)

    def quantity(amount: Amount) -> Quantity:
        return terms.of(amount) if amount.formula.names() else evaluated(amount)

    def match(statements: Statements) -> Iterator[Reading[Valuation]]:
        bounds = tuple((each.side, quantity(each.amount)) for each in statements if isinstance(each, Bound))
        rest = tuple(each for each in statements if not isinstance(each, Bound | Lack))
        is_denied, first = Lack() in statements, next(iter(rest), None)
        if (bounds or is_denied) and all(isinstance(each, Aside) for each in rest):
            yield Reading(Valuation(bounds, is_denied))
        elif is_denied:
            raise GameError("It says that there is no value, and gives a number. Name the lower and the upper value.")
        elif (
            isinstance(first, Worth)
            and rest == (Worth(first.amount),)
            and first.amount.formula.names() & TRANSCENDENTAL
        ):
            yield Reading(Valuation((*bounds, (VALUE, quantity(first.amount)))))
        else:
            for number, flaw, doubt in worths(rest, words, (0,)):
                # Beside a maximin, a "minimax value" is rather the upper value.
                yield Reading(Valuation((*bounds, (VALUE, number))), flaw or int(len(bounds) == 1), doubt)

    return readings_of(given, words, match)
