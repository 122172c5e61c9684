"""Finds what every reply earns against a given distribution on an interval, and all the best replies.

The payoff is a quotient of polynomials on each stretch of replies, so it is best at an end, where its slope is 0, or on
a whole stretch. The checker's own test then confirms that no reply does better.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sympy

from exactgames import limits
from exactgames.aliases import Expr
from exactgames.answers.distribution_objects import distribution_of
from exactgames.answers.distributions import Distribution, distribution_readings
from exactgames.answers.enclosures import BITS, Enclosures
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.checker import Rejected
from exactgames.errors import GameError
from exactgames.exact.formulas import exact_text, normal
from exactgames.exact.precision import precision
from exactgames.exact.radicals import from_radicals
from exactgames.exact.signs import sign
from exactgames.finite.replies import Options, Replies
from exactgames.kinds.square import numbers, wording
from exactgames.kinds.square.earnings import Ledger, Stretch, Tangled
from exactgames.kinds.square.formulas import Legend, in_sympy
from exactgames.kinds.square.game import SquareGame
from exactgames.kinds.square.judging.exact_forms import Forms
from exactgames.kinds.square.judging.faults import misplaced
from exactgames.kinds.square.judging.fields import Field, NoExactForm
from exactgames.kinds.square.mixtures import Claim
from exactgames.kinds.square.numbers import root_among
from exactgames.kinds.square.proofs import OutOfTime, Prover
from exactgames.report import Math, Paragraph, line
from exactgames.report.document import listed
from exactgames.report.linear import chain
from exactgames.report.numbers import exact

NOT_EXACT = (
    "The replies are listed only for atoms and densities with rational numbers, whose payoffs are quotients of "
    "polynomials with simple extremes. Use check, which tests any strategy against every reply."
)


class Span(NamedTuple):
    """The replies from `low` to `high`, with or without these ends, and their `payoff`."""

    low: Expr
    high: Expr
    has_low: bool
    has_high: bool
    payoff: Expr

    def math(self, pick: Expr) -> Math:
        if self.low == self.high:
            return chain("=", exact(pick), exact(normal(self.low)))
        left = chain("<" + "=" * self.has_low, exact(normal(self.low)), exact(pick))
        return chain("<" + "=" * self.has_high, left, exact(normal(self.high)))


def read_distribution(game: SquareGame, side: int, given: object) -> Distribution:
    """Read a distribution that has one meaning, and lies in the player's interval."""
    picks, ends = game._names[:: -1 if side else 1], game.intervals[side]
    if isinstance(given, str):
        words = Vocabulary(game.players, side, symbols=picks, picks=picks)
        first, *others = distribution_readings(given, words, ends)
        if others or first.doubt:
            raise GameError(first.doubt or "The strategy can be read in several ways. Write it so that it has one.")
    found = first.content if isinstance(given, str) else distribution_of(given, ends)
    if found.has_sides or not found.parts or not found.is_consistent(Enclosures()):
        raise GameError("Give one definite distribution, with no choice that is only beside a number.")
    if fault := misplaced(found, ends, picks[0], Enclosures()):
        raise GameError(fault)
    return found


def span_of(stretch: Stretch, pick: Expr) -> Span:
    above, below = (sum(in_sympy(c) * pick**k for k, c in enumerate(each.coefficients)) for each in stretch.earned)
    payoff = sympy.factor(sympy.cancel(sympy.S(above) / below))
    return Span(in_sympy(stretch.low), in_sympy(stretch.high), stretch.has_low, stretch.has_high, payoff)


def extremes(span: Span, pick: Expr) -> Iterator[tuple[Span, bool]]:
    """Yield the replies in a span that may be best, with their payoff, and whether they belong to the span."""
    if not span.payoff.has(pick):
        yield span, True
        return
    slope = sympy.Poly(sympy.cancel(span.payoff.diff(pick)).as_numer_denom()[0], pick)
    inner = [root for root in dict.fromkeys(slope.real_roots()) if is_between(span.low, root, span.high)]
    for place, belongs in (span.low, span.has_low), *((root, True) for root in inner), (span.high, span.has_high):
        yield Span(place, place, True, True, sympy.radsimp(span.payoff.subs(pick, place)).expand()), belongs


def is_between(low: Expr, root: Expr, high: Expr) -> bool:
    """Tell whether a root lies strictly inside a span. One without radicals must lie clearly outside it."""
    if not root.has(sympy.CRootOf):
        return sign(normal(root - low)) > 0 < sign(normal(high - root))
    if (root - low).is_negative or (root - high).is_positive:
        return False
    raise NoExactForm


def replies_on_interval(game: SquareGame, side: int, given: object) -> Replies:
    """Return the payoff on each stretch of replies to a distribution of player `side`, and all the best replies."""
    prover = Prover(game, limits.DISTRIBUTION_SECONDS)
    own, pick = (sympy.Symbol(game._names[k]) for k in (side, 1 - side))
    forms, degree = Forms(Field([], prover.tick)), max(len(above) for above, _ in prover.seats[side].grids.values()) - 1
    try:
        with precision(BITS):
            found = read_distribution(game, side, given)
        total, mixture = forms.field.settled(lambda: (forms.number(found.total), forms.mixture(found, degree)))
        if numbers.sign(total - 1):
            raise GameError(
                f"The probabilities add up to {exact_text(normal(in_sympy(total)))}. Make them add up to 1."
            )
        if root_among(mixture.numbers()):
            raise NoExactForm
        claim = Claim(mixture, 0, prover.cuts(side, mixture, []))
        spans = [span_of(each, pick) for each in Ledger(prover, [claim]).stretches(side, claim)]
        if any(each.has(sympy.CRootOf) for span in spans for each in span[:2]):
            raise NoExactForm
        value, best = best_of([each for span in spans for each in extremes(span, pick)], side)
        shown = [from_radicals(sympy.S(each)) for each in (value, *(end for span in best for end in span[:2]))]
        again, amount, *hints = forms.field.settled(lambda: (forms.mixture(found, degree), *map(forms.field.of, shown)))
        if prover.proved(side, again, amount, hints) is None:
            raise NoExactForm
    except (NoExactForm, OutOfTime, Rejected, Tangled):
        raise GameError(NOT_EXACT) from None
    stretches, winners = ([each.math(pick) for each in some] for some in (spans, best))
    payoff = line(f"payoff to {game.players[0]} ")
    verdict = (
        line("The best replies are those with ", listed(winners, " or "), ". The average ", payoff, "is then ")
        if best
        else line("No reply is best, though the average ", payoff, "can come as close as one likes to ")
    )
    labels, chosen = (tuple(each.text for each in some) for some in (stretches, winners))
    return Replies(
        {"text": found.echo(game._names[side], Enclosures())},
        normal(value),
        *(game, side, [Options("", labels, [normal(span.payoff) for span in spans], chosen, shown=stretches)]),
        _conclusion=[Paragraph(line(verdict, exact(normal(value)), "."))],
        _given=wording.mixture_lines(mixture, own, Legend(game._names, True)),
    )


def best_of(candidates: Sequence[tuple[Span, bool]], side: int) -> tuple[Expr, list[Span]]:
    """Return the best payoff for the opponent of player `side`, and the replies that attain it."""
    value = candidates[0][0].payoff
    for span, _ in candidates:
        if sign(normal(span.payoff - value)) == (1 if side else -1):
            value = span.payoff
    best = list(dict.fromkeys(s for s, belongs in candidates if belongs and not sign(normal(s.payoff - value))))
    wide = [span for span in best if span.low != span.high]
    ends = {end for span in wide for end, has in ((span.low, span.has_low), (span.high, span.has_high)) if has}
    return value, [span for span in best if span in wide or span.low not in ends]
