"""Solves a game for every size: guesses formulas from small sizes, and then proves them.

The sizes are divided by their remainders modulo 1, then 2, and so on, until each class has a pattern. Small sizes that
do not follow it are solved one by one. Formulas that fit and cannot be proved make a conjecture, and if none fit, the
result is a table of sizes.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, product, takewhile
from time import monotonic

import sympy

from exactgames.checker.document import Part
from exactgames.checker.outcome import Rejected
from exactgames.checker.sized import Family, read_family
from exactgames.errors import GameError, quoted
from exactgames.exact.formulas import symbol
from exactgames.kinds.sized.fitting import Fitter, Sizes
from exactgames.kinds.sized.game import SizedGame
from exactgames.kinds.sized.patterns import Mixture, Pattern, Run
from exactgames.kinds.sized.proofs import may_have_proof, proved
from exactgames.kinds.sized.sampling import OutOfReach, Sample, Samples, Setting, horizon, period
from exactgames.kinds.sized.solution import Checked, SizedSolution
from exactgames.kinds.solving import unchecked_solution

SEARCH_SECONDS, CHECK_SECONDS = 35, 12
MODULI = 1, 2, 3, 4, 5, 6, 8
FIRST_REGULAR = 8  # smaller sizes often follow no pattern
LAST_START = 66  # of the sizes from which a pattern is guessed
TABLE_ROWS = 12
CHECKED_SIZES = 24  # a conjecture is checked at this many sizes from the least on, and then past the rules' constants


def solve_sized(game: SizedGame) -> SizedSolution:
    """Return formulas for every size, proved if that is possible, or else a table."""
    return Search(game).solution()


def explicit(size: int, sample: Sample, game: SizedGame) -> Pattern:
    """Return the solution of one matrix as a pattern."""
    mixtures = (
        Mixture(pick.name, tuple(Run.single(choice, p) for choice, p in mixture.items() if p != 0))
        for pick, mixture in zip(game._picks, sample.mixtures, strict=True)
    )
    return Pattern(size, 1, size, sympy.sympify(sample.value, strict=True), tuple(mixtures))


def family_of(game: SizedGame) -> Family:
    """Return the game as the checker reads it, or refuse it if no formula for it could be proved."""
    formulas = game._payoff, *(end for pick in game._picks for end in pick.ends)
    bounds = [sympy.sympify(each.difference, strict=True) for each in game._assumptions]
    has_root = any(node.detail == ("sqrt",) for each in formulas for node in each.nodes())
    if has_root or any(not power.exp.is_Integer for each in bounds for power in each.atoms(sympy.Pow)):
        raise GameError(
            f"Formulas for every {game.size} are found only for rules without roots. "
            f"Write a parameter in the place of the root, or give a size, as in {game.size}=5."
        )
    for each, bound in zip(game._assumptions, bounds, strict=True):
        if len(bound.free_symbols) > 1 and symbol(game.size) in bound.free_symbols:
            raise GameError(
                f"The assumption {quoted(str(each))} ties a parameter to the size. "
                f"Bound each by constants, or give a size, as in {game.size}=5."
            )
    try:
        return read_family(Part(game._data()))
    except Rejected as error:
        raise GameError(f"No formula for every {game.size} can be proved for these rules. {error}") from None


class Search:
    """The search for one game's formulas."""

    def __init__(self, game: SizedGame) -> None:
        self.game, self.family = game, family_of(game)
        self.samples = Samples(game, monotonic() + SEARCH_SECONDS)
        self.horizon = horizon(game)
        least = self.samples.least
        # The checker knows a least size only from a plain bound, and would ask for the sizes below any other.
        if any(map(self.samples.entries, range(max(0, self.family.domain.least.get(game.size, 1)), least))):
            raise GameError(f"The assumptions on {game.size} need a plain bound. Assume {game.size} >= {least}.")

    def solution(self) -> SizedSolution:
        regular, guesses = max(FIRST_REGULAR, self.samples.least), []
        late = self.horizon + 2 if regular < self.horizon + 2 <= LAST_START else None
        with suppress(OutOfReach):
            for start, modulus in ((start, each) for each in MODULI for start in filter(None, (regular, late))):
                if (patterns := self.patterns(start, modulus)) is None:
                    continue
                guesses.append(patterns)
                if whole := self.completed(patterns):
                    return SizedSolution(self.game, whole, proved=True)
                # Only a finer division of the sizes can mend a proof, and seldom more than one.
                if len(guesses) > 1 + bool(late) or not (late or all(map(may_have_proof, patterns))):
                    break
        self.samples.deadline = monotonic() + CHECK_SECONDS
        with suppress(OutOfReach):
            for patterns in chain(guesses, self.values_alone(max(regular, late or 0))):
                if found := self.conjecture(patterns):
                    return found
        return self.table()

    def classes(self, start: int, modulus: int) -> list[Fitter]:
        count = 12 if modulus == 1 and not self.samples.reals else 8 if modulus < 5 else 6
        firsts = range(max(start, 3 * modulus), max(start, 3 * modulus) + modulus)
        return [Fitter(self.samples, self.family, Sizes(first, modulus, count)) for first in firsts]

    def patterns(self, start: int, modulus: int) -> list[Pattern] | None:
        """Return a pattern for each class of sizes, or None as soon as one class has none."""
        found = []
        for fitter in self.classes(start, modulus):
            if (pattern := fitter.pattern()) is None:
                return None
            found.append(pattern)
        return found

    def values_alone(self, start: int) -> Iterator[list[Pattern]]:
        """Yield patterns that have a formula for the value, and none for the strategies."""
        for modulus in MODULI[:4]:
            fitters = self.classes(start, modulus)
            if None not in (values := [each.value_alone() for each in fitters]):
                yield [Pattern(each.sizes.first, modulus, None, x, ()) for each, x in zip(fitters, values, strict=True)]
                return

    def extended(self, pattern: Pattern) -> Pattern:
        """Return a pattern that starts at the least size from which it keeps fitting."""
        while (size := pattern.first - pattern.step) >= self.samples.least and self.samples.fits(pattern, size):
            pattern = pattern._replace(first=size)
        return pattern

    def with_proof(self, pattern: Pattern) -> Pattern | None:
        """Prove a pattern from as small a size as possible. Its first sizes are the likeliest to spoil the proof."""
        longest = self.extended(pattern)
        for first in dict.fromkeys([longest.first, min(longest.first + pattern.step, pattern.first), pattern.first]):
            if found := proved(pattern._replace(first=first), self.family, self.samples.deadline):
                return found
        return None

    def completed(self, patterns: Sequence[Pattern]) -> tuple[Pattern, ...] | None:
        """Prove some patterns, and solve the sizes below them."""
        endless = []
        for pattern in patterns:
            if (found := self.with_proof(pattern)) is None:
                return None
            endless.append(found)
        endless.sort(key=lambda each: each.first)
        bounded = self.before(endless[0].first)
        sizes = range(self.samples.least, endless[-1].first)
        singles = [self.single(size) for size in sizes if not any(each.covers(size) for each in (*bounded, *endless))]
        return *singles, *bounded, *endless

    def before(self, stop: int) -> list[Pattern]:
        """Return proved patterns for many sizes below `stop`, where a constant of the rules makes a different game."""
        start = max(self.samples.least, 3)
        for modulus in (each for each in MODULI if stop - start >= 6 * each):
            classes = (Sizes(start + k, modulus, min(12, (stop - start) // modulus)) for k in range(modulus))
            guesses = (Fitter(self.samples, self.family, each).pattern(further=0) for each in classes)
            found = list(takewhile(bool, (each and self.while_true(each, stop) for each in guesses)))
            if len(found) == modulus:
                return list(filter(None, found))
        return []

    def while_true(self, pattern: Pattern, stop: int) -> Pattern | None:
        """Prove a pattern for those of its sizes that come before it fails, and before `stop`."""
        fitting = list(takewhile(partial(self.samples.fits, pattern), range(pattern.first, stop, pattern.step)))
        return self.with_proof(pattern._replace(last=fitting[-1])) if len(fitting) > 1 else None

    def single(self, size: int) -> Pattern:
        """Solve one size, for all values of any parameters."""
        if not self.samples.reals:
            return explicit(size, self.samples.solved(size, (), False), self.game)
        solution = unchecked_solution(self.game.subs({self.game.size: size}))
        pieces = getattr(solution, "pieces", [solution])
        if len(pieces) == 1:
            sides = zip(self.samples.choices(size), (pieces[0].row, pieces[0].column), strict=True)
            sample = Sample(pieces[0].value, [dict(zip(ks, mix.probabilities, strict=True)) for ks, mix in sides])
            if found := proved(explicit(size, sample, self.game), self.family, self.samples.deadline):
                return found
        raise GameError(
            f"The formulas for large sizes fail at {self.game.size} = {size}, which has cases of its own. "
            f"Assume {self.game.size} > {size}, and solve that size alone."
        )

    def checked(self, size: int, pattern: Pattern | None, setting: Setting = ()) -> Checked | None:
        """Return the exact solution at one size if it is what a pattern says, for each setting that is tried."""
        setting = setting or self.samples.settings[size % len(self.samples.settings)]
        if pattern and pattern.mixtures:
            sample = self.samples.tried(pattern, size, setting) if self.samples.fits(pattern, size) else None
        else:
            sample = self.samples.solved(size, setting, False)
            if pattern and self.samples.value_of(pattern, size, setting) != sample.value:
                return None
        return sample and Checked(
            dict(zip(self.samples.reals, setting, strict=True)), explicit(size, sample, self.game)
        )

    def require_elsewhere(self, pattern: Pattern) -> None:
        """Refuse the game unless a pattern also fits values of the parameters that took no part in guessing it."""
        for setting, size in product(self.samples.other_settings(), (pattern.first, pattern.first + pattern.step)):
            try:
                self.samples.matrix(size, setting)
            except GameError:  # there is no game at these values
                continue
            if not self.checked(size, pattern, setting):
                named = zip(self.samples.reals, setting, self.samples.settings[0], strict=True)
                name, number = next((name, number) for name, number, usual in named if number != usual)
                raise GameError(
                    f"No formula was found that holds for all {name}: the one for {name} = "
                    f"{self.samples.values(size)[name]} fails at {name} = {number}. "
                    f"Assume a range without one of these, or give {name} a value."
                )

    def conjecture(self, patterns: Sequence[Pattern]) -> SizedSolution | None:
        """Return some patterns as a conjecture, if they hold at small sizes and past every constant of the rules."""
        for pattern in patterns:
            self.require_elsewhere(pattern)
        least, step = self.samples.least, patterns[0].step
        far = max(self.horizon + 2, *(each.first + 10 * step for each in patterns), least + CHECKED_SIZES + 8)
        middle = range(least + CHECKED_SIZES, far, max(1, (far - least) // 4))
        # A condition such as n == 53 holds only at its constant, and n % 53 == 7 only once in each period.
        beside = (mark + shift for mark in self.samples.constants for shift in (-1, 0, 1) if mark + shift >= least)
        early = range(least, max(least + CHECKED_SIZES, patterns[-1].first))
        if (count := max(step, period(self.game))) > LAST_START:
            raise OutOfReach
        sizes = sorted({*early, *middle, *beside, *range(far, far + count + 1)})
        found, firsts = {}, {each.first % step: each.first for each in patterns}
        for size in reversed(sizes):
            pattern = next(each for each in patterns if (size - each.first) % step == 0)
            is_needed = size >= pattern.first
            if (is_needed or firsts[size % step] == size + step) and (result := self.checked(size, pattern)):
                firsts[size % step] = min(size, firsts[size % step])
            elif is_needed or not (result := self.checked(size, None)):
                return None
            found[size] = result
        patterns = sorted((each._replace(first=firsts[each.first % step]) for each in patterns), key=lambda x: x.first)
        others = [] if self.samples.reals else [x.pattern for n, x in found.items() if n < firsts[n % step]]
        return SizedSolution(self.game, (*others[::-1], *patterns), False, tuple(found.values())[::-1])

    def table(self) -> SizedSolution:
        if self.samples.reals:
            raise GameError(
                f"No formula was found that holds for all {', '.join(self.game.symbols)}. Assume a smaller range of "
                f"{self.samples.reals[0]} than this one, or give a value, as in {self.game.size}=5."
            )
        self.samples.deadline, found = monotonic() + CHECK_SECONDS, list[Checked]()
        with suppress(OutOfReach):
            for size in filter(self.samples.entries, range(self.samples.least, self.samples.least + TABLE_ROWS)):
                found += filter(None, [self.checked(size, None)])
        if not found:
            raise GameError(f"Even the least size is too large to look for formulas. Give a value to {self.game.size}.")
        return SizedSolution(self.game, (), False, tuple(found))
