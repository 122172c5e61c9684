"""Finds a pattern for one class of sizes: both strategies as formulas, with the value that they give."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import sympy
from flint import fmpq_mat

from exactgames.aliases import Expr
from exactgames.checker.sized import Family
from exactgames.exact.conversions import as_fmpq, as_fraction
from exactgames.exact.formulas import symbol
from exactgames.exact.rationals import Rational
from exactgames.kinds.sized.deriving import closed_sum, unused_name
from exactgames.kinds.sized.guessing import Guess, guessed
from exactgames.kinds.sized.patterns import Mixture, Pattern, Run, put
from exactgames.kinds.sized.sampling import Samples, Setting
from exactgames.kinds.sized.sequences import A, K, fitted
from exactgames.kinds.sized.tidying import in_game_terms


class Sizes(NamedTuple):
    """A `number` of sizes first, first + step, ... from which a pattern is guessed."""

    first: int
    step: int
    number: int

    def at(self, k: int) -> int:
        return self.first + self.step * k


class Fitter:
    """Guesses patterns for the sizes of one class."""

    def __init__(self, samples: Samples, family: Family, sizes: Sizes) -> None:
        self.samples, self.family, self.sizes = samples, family, sizes
        self.reals = list(map(symbol, samples.reals))
        self.places = [(k, setting) for k in range(sizes.number) for setting in samples.settings]
        self.size_text = f"{sizes.first} + {sizes.step}*k"
        self.in_size = {K: (symbol(family.size) - sizes.first) / sizes.step}
        self.typical = {symbol(name): sympy.Rational(x) for name, x in samples.values(sizes.at(1)).items()}

    def guesses(self, side: int) -> Iterator[Guess]:
        """Yield guesses at one player's weights. Any two optimal strategies form a solution, so each is found alone."""
        for is_reversed in False, True:
            solved = {(k, x): self.samples.solved(self.sizes.at(k), x, is_reversed) for k, x in self.places}
            for step in (each for each in range(1, self.sizes.step + 1) if self.sizes.step % each == 0):
                self.samples.require_time()
                if guess := guessed(
                    {key: each.mixtures[side] for key, each in solved.items()}, step, self.reals, self.samples.constants
                ):
                    yield guess
                    break

    def by_fitting(self, quantity: Callable[[int, Setting], Rational]) -> Expr | None:
        self.samples.require_time()
        return fitted({(k, *setting): quantity(k, setting) for k, setting in self.places}, [K, *self.reals])

    def value_alone(self) -> Expr | None:
        """Guess the value from its own numbers, for a game whose strategies do not give it."""
        found = self.by_fitting(lambda k, setting: self.samples.solved(self.sizes.at(k), setting, False).value)
        found = self.by_determinants() if found is None else found
        return None if found is None else in_game_terms(found, self.in_size, self.typical)

    def by_determinants(self) -> Expr | None:
        """Guess the value of a square matrix as a quotient of two sequences, of which one is its determinant.

        Where every choice is used, the other is the sum of its cofactors. In a banded matrix both follow recurrences.
        """
        solved = {(k, x): self.samples.solved(self.sizes.at(k), x, False) for k, x in self.places}
        mixtures = [each.mixtures for each in solved.values()]
        if not all(len(x) == len(y) and all(x.values()) for x, y in mixtures) or not all(
            x.value for x in solved.values()
        ):
            return None

        def determinant(k: int, setting: Setting) -> Fraction:
            return as_fraction(
                fmpq_mat([list(map(as_fmpq, row)) for row in self.samples.matrix(self.sizes.at(k), setting)]).det()
            )

        above = self.by_fitting(determinant)
        below = above and self.by_fitting(lambda k, setting: determinant(k, setting) / solved[k, setting].value)
        return above / below if above and below else None

    def total_by_fitting(self, guess: Guess) -> Expr | None:
        """Guess the total of some weights. It may be simplest in units of the weight before the first."""

        def added(unit: Expr, k: int, setting: Setting) -> Rational:
            values = {K.name: k, **dict(zip(self.samples.reals, setting, strict=True))}
            weights = ((put(weight / unit, values), stretch.length.at(k)) for stretch, weight in guess)
            return sum(Fraction(put(weight, {A.name: a})) for weight, count in weights for a in range(count))

        for unit in (sympy.combsimp(guess[0][1].subs(A, place)) for place in (0, -1)):
            with suppress(TypeError):  # the unit is 0 or undefined
                if (found := self.by_fitting(partial(added, unit))) is not None:
                    return found * unit
        return None

    def as_sum(self, guess: Guess) -> Expr:
        """Return the total of some weights as a sum that is not worked out."""
        index = symbol(unused_name([*self.samples.game.symbols, *self.family.game.payoff.parameters], "m"))
        total = sympy.Integer(0)
        for stretch, weight in guess:
            factor, term = weight.subs(A, index - 1).as_independent(index, as_Add=False)
            total += factor * (term if stretch.is_single else sympy.Sum(term, (index, 1, stretch.length.at(K))))
        return total

    def value_over_sum(self, guess: Guess) -> Expr | None:
        """Guess the value as a simple formula divided by the total of some weights, which has no closed form."""
        total = self.as_sum(guess)

        def earned(k: int, setting: Setting) -> Rational:
            values = {K.name: k, **dict(zip(self.samples.reals, setting, strict=True))}
            return Fraction(put(total, values) * self.samples.solved(self.sizes.at(k), setting, False).value)

        found = self.by_fitting(earned)
        return None if found is None else in_game_terms(found / total, self.in_size, self.typical)

    def mixture(self, side: int, guess: Guess) -> tuple[Mixture, Expr | None]:
        """Return a guess as a mixture, with the total of its weights if that has a closed form."""

        total = closed_sum(self.family, self.size_text, guess)
        scale = total or self.total_by_fitting(guess) or self.as_sum(guess)
        pick, runs = self.samples.game._picks[side].name, []
        for (first, step, count), weight in guess:
            start, stop = (
                sympy.expand((first.at(K) + step * a).xreplace(self.in_size)) for a in (K * 0, count.at(K) - 1)
            )
            place = (symbol(pick) - start) / step if count != (1, 0) else sympy.Integer(0)
            typical = self.typical | {symbol(pick): (start + step * (count.at(1) // 2)).xreplace(self.typical)}
            runs.append(Run(start, step, stop, in_game_terms(weight / scale, {**self.in_size, A: place}, typical)))
        return Mixture(pick, tuple(runs)), total

    def pattern(self, further: int = 2) -> Pattern | None:
        """Return a pattern that fits the samples, and some `further` sizes that took no part in guessing it."""
        guesses = [next(self.guesses(0), None)]
        guesses.append(guesses[0] and next(self.guesses(1), None))
        if not guesses[0] or not guesses[1]:
            return None
        (row, row_total), (column, column_total) = self.mixture(0, guesses[0]), self.mixture(1, guesses[1])
        value = None
        for side, total in enumerate((row_total, column_total)):
            reply = "{} + {}*k".format(*(guesses[1 - side] or [])[0][0].first)  # one in use, which yields the value
            factor = f"pay({{size}}, {', '.join(['{choice}', reply][:: 1 - 2 * side])})"
            if (
                value is None
                and total
                and (earned := closed_sum(self.family, self.size_text, guesses[side] or [], factor)) is not None
            ):
                value = in_game_terms(earned / total, self.in_size, self.typical)
        value = self.value_alone() if value is None else value
        if value is None and (value := self.value_over_sum(guesses[0])) is None:
            return None
        found = Pattern(self.sizes.first, self.sizes.step, None, value, (row, column))
        fresh = 0, *range(self.sizes.number, self.sizes.number + further)
        return found if all(self.samples.fits(found, self.sizes.at(k)) for k in fresh) else None
