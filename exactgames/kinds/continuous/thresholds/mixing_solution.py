"""Presents a solution in which the players must mix by densities, beside the steps that bound the value."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

import sympy
from flint import fmpq

from exactgames.aliases import Expr, Json
from exactgames.core.certified import Disagreement
from exactgames.exact.conversions import as_fraction, as_rational
from exactgames.exact.digits import decimal_text
from exactgames.exact.formulas import Exact, exact_text, is_rational, symbol
from exactgames.exact.multivariate import names_in
from exactgames.exact.recognising import recognised
from exactgames.kinds.continuous.implicit_number import as_equations
from exactgames.kinds.continuous.printing import (
    approximately,
    densities_in_print,
    displayed,
    equation,
    strategy_table,
)
from exactgames.kinds.continuous.solution import ContinuousSolution, Fact
from exactgames.kinds.continuous.strategies import Quantity
from exactgames.kinds.continuous.thresholds.equations import System
from exactgames.kinds.continuous.thresholds.exact_solution import strategies_of
from exactgames.kinds.continuous.thresholds.guess import Sketch
from exactgames.kinds.continuous.thresholds.mixing_formula import densities_of, with_densities
from exactgames.report import Block, Line, Paragraph, line, variant
from exactgames.report.linear import chain
from exactgames.report.numbers import decimal, exact

DIGITS = 20
CLOSE = fmpq(1, 10**22)  # a threshold this near a simple fraction is shown as that fraction
PRINTED_DIGITS = 6
GIVEN_BY = "--full, --json and the certificate give"
PROOF_IN_PRINT = "The bounds are guaranteed exactly by other strategies, whose probabilities change in small steps."
STEPS_IN_PRINT = "Other strategies, whose probabilities change in small steps,"
NUMERICAL = "The mixtures solve the equations of indifference numerically, and are not proved optimal."


@dataclass(frozen=True, repr=False)
class MixingSolution(ContinuousSolution):
    """A solution whose probabilities vary with the hand. They are found numerically, and are not proved optimal.

    Its stored strategies are in SymPy symbols for the numbers in `_guesses`, and each of `_equations` is 0 where a
    player is indifferent. The step strategies in `_steps` prove the bounds.
    """

    _steps: ContinuousSolution
    _guesses: dict[str, Fraction] = field(compare=False)
    _equations: tuple[Expr, ...] = field(compare=False)
    _densities: dict[Expr, Expr] = field(compare=False)  # the formula for each function of a hand

    @property
    def steps(self) -> ContinuousSolution:
        return self._steps

    @property
    def certificate(self) -> Json:
        return self._steps.certificate

    def _number(self, number: Exact) -> Quantity:
        """Write out the densities in a stored number, and put a SymPy Float for each unknown that is not rational."""
        floats = {sympy.Symbol(name): sympy.Float(decimal_text(x, DIGITS), DIGITS) for name, x in self._guesses.items()}
        return number if is_rational(number) else number.xreplace(self._densities).xreplace(floats)

    def _float(self, number: Exact, hand: float) -> float:
        hands = dict.fromkeys(map(sympy.Symbol, self.game.hands), sympy.Float(hand))
        return float(number if is_rational(number) else self._number(number).xreplace(hands))

    def _guess(self, hand: Exact) -> str:
        """Return the decimal of a threshold or a moment, which is either rational or one of the guesses' symbols."""
        return decimal_text(hand if is_rational(hand) else self._guesses[hand.name], DIGITS)

    def _threshold_facts(self, full: bool) -> list[Fact]:
        numbers = self._strategies.thresholds | {name: sympy.Symbol(name) for name in self._guesses}
        thresholds: list[Line] = [
            line(
                f"{name} is ",
                exact(hand) if is_rational(hand) else line("about ", decimal(self._guess(hand))),
                ", not proved",
            )
            for name, hand in numbers.items()
        ]
        steps = [
            (f"Steps of {name}", self._steps._strategies.lines(side, full))
            for side, name in enumerate(self.game.players)
        ]
        equations = [line(chain("=", exact(each), exact(0))) for each in self._equations]
        densities = [line(chain("=", exact(name), exact(form))) for name, form in self._densities.items()]
        facts = [
            ("Thresholds", thresholds),
            ("Indifference", equations),
            ("Densities", densities),
            *self._decimal_facts(),
            *(steps if full else []),
        ]
        return [fact for fact in facts if fact[1]]

    def _numbers_in_print(self, full: bool) -> list[Block]:
        numbers = self._strategies.thresholds | {name: symbol(name) for name in self._guesses}
        digits = DIGITS if full else PRINTED_DIGITS
        guesses = (
            approximately(exact(symbol(name)), decimal_text(self._guesses[x.name], digits))
            for name, x in numbers.items()
            if not is_rational(x)
        )
        deed = "nearly secure the value" if self._symmetry else "guarantee the bounds"
        steps = (
            [
                Paragraph(line(f"These step strategies {deed}.")),
                strategy_table(self._steps._strategies, {}),
            ]
            if full
            else []
        )
        return [
            *displayed(
                "Where a player mixes, the opponent is indifferent if", (equation(x, 0) for x in self._equations)
            ),
            *displayed("A numerical solution, which is not proved, has", guesses),
            *densities_in_print(self._densities, [*self.game.hands, *self.game.symbols]),
            *self._bounds_in_print(),
            *steps,
        ]

    def _certificates(self) -> Iterator[Json]:
        yield self.certificate
        if (self.bounds, self._symmetry) != (self._steps.bounds, self._steps._symmetry):
            raise Disagreement("the bounds")

    def _argument(self, full: bool) -> list[Line]:
        if self._symmetry:
            steps = "The steps above" if full else f"Step strategies, which {GIVEN_BY},"
            return self._by_symmetry(variant(steps, STEPS_IN_PRINT))
        proof = (
            "The steps above guarantee the bounds exactly."
            if full
            else f"Step strategies guarantee the bounds exactly; {GIVEN_BY} them."
        )
        return [line(variant(proof, PROOF_IN_PRINT))]

    def _cautions(self) -> list[Line]:
        return [line(NUMERICAL)]

    def _uncertified(self) -> list[str]:
        return ["the mixtures", "their thresholds"]

    def _text(self, number: Exact) -> str:
        return exact_text(self._number(number))

    def _threshold_keys(self, hand: Exact) -> Json:
        return {
            "exact": None,
            "decimal": self._guess(hand),
            "proved": False,
            "equations": as_equations(self._equations),
        }

    def _player_keys(self, side: int) -> Json:
        return super()._player_keys(side) | {"steps": self._steps._strategies.data(side)}


def mixing_solution(system: System, sketch: Sketch, steps: ContinuousSolution) -> MixingSolution:
    """Build the solution for a curved sketch that seems optimal, with the bounds that `steps` prove."""
    point, public = system.point_of(sketch), system.public_names()
    steps.game._require_unused(public.values())
    known = {name: number for name in system.cuts if (number := recognised(point[name], CLOSE, 10**8)) is not None}
    names = {name: as_rational(known[name]) if name in known else sympy.Symbol(public[name]) for name in point}
    densities = densities_of(system, names, point)
    forms = {each.function(each.hand): each.closed_form() or each.fitted() for each in densities.values()}
    mentioned = set(system.cuts).union(*(names_in(flow.drift + flow.slope) for flow in system.flows))
    guesses = {public[name]: as_fraction(point[name]) for name in point if name in mentioned and name not in known}
    equations = tuple(each.equation() for each in densities.values())
    strategies = strategies_of(system.profile, partial(with_densities, densities, names))
    return MixingSolution(
        steps.game, steps.bounds, strategies, steps, guesses, equations, forms, _symmetry=steps._symmetry
    )
