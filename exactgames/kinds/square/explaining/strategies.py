"""States a strategy in full sentences, and says if it is known to be one of many that are optimal."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from flint import fmpq

from exactgames.aliases import Expr
from exactgames.kinds.square import wording
from exactgames.kinds.square.explaining.lesson import Lesson
from exactgames.kinds.square.explaining.writing import call, math
from exactgames.kinds.square.formulas import density_formula, distribution_formula
from exactgames.kinds.square.mixtures import Mixture
from exactgames.kinds.square.numbers import plain, root_among
from exactgames.kinds.square.shapes import shape_formulas
from exactgames.report import Line, Math, line
from exactgames.report.document import listed

MOST_MOVED = 4  # the atoms of a strategy in which another optimum is sought
SHIFT = fmpq(1, 100)  # as a share of the interval


def state(lesson: Lesson, side: int, mixture: Mixture, opening: str, is_limit: bool = False) -> None:
    """Say how a mixture is played, after the words `opening`. The formulas of its densities are displayed."""
    pick, legend = lesson.picks[side], lesson.legend
    if summary := wording.summary_lines(mixture, pick, legend):
        lesson.say(opening, listed(summary, ", and "), ".")
        return
    parts = wording.part_lines(mixture, pick, legend, is_limit)
    curved = [each for each in mixture.densities if not wording.is_even(each)]
    said = line(opening, listed(parts, ", and " if mixture.densities or mixture.has_sides else " and "), ".")
    if not curved:
        lesson.say(said)
    for density in curved:
        total = distribution_formula(density, mixture.mass_up_to(density.start), pick, legend.factor)
        span = lesson.span(side, density.start, density.stop, True, not wording.ends_in_atom(mixture, density))
        lesson.page.say(
            line(said, " ") * (density is curved[0]), "For ", span, ", the density and the distribution function are"
        )
        lesson.display(*functions(lesson, side, density_formula(density, pick, legend.factor), total))


def functions(lesson: Lesson, side: int, density: Expr, total: Expr | None) -> list[Math]:
    """Return the equations of a player's density and, if it is given, of the distribution function."""
    pairs = zip(lesson.function_letters(side), (density, total), strict=True)
    return [math("{} = {}", call(name, lesson.picks[side]), each) for name, each in pairs if each is not None]


def state_shape(lesson: Lesson, side: int) -> None:
    """Give the formulas with rounded constants that a player's proved density is close to, if any were found."""
    mixture, shape = lesson.mixtures[side], lesson.found.shapes[side]
    if not shape or not mixture.densities:
        return
    start, last = mixture.densities[0].start, mixture.densities[-1]
    density, total = shape_formulas(
        shape, start, mixture.mass_up_to(start), lesson.picks[side], lesson.legend.new_letter
    )
    span = lesson.span(side, start, last.stop, True, not wording.ends_in_atom(mixture, last))
    lesson.page.say(
        *("For ", span, f", the strategy of {lesson.players[side]} is close to this solution of the equation of "),
        "indifference" + ", given with its distribution function" * (total is not None) + ":",
    )
    lesson.display(*functions(lesson, side, density, total))


def other_optima(lesson: Lesson, side: int) -> Line:
    """Return the words for a player's other optimal strategies, if some are known."""
    opening = f"The optimal strategy of {lesson.players[side]} is one of many: "
    if (degree := free_moments(lesson, side)) is not None:
        pick = lesson.picks[side]
        if not degree:
            return line(opening, "the payoff does not depend on ", math("{}", pick), ", so any strategy will do.")
        means = listed([math("{}", pick**k) for k in range(1, degree + 1)])
        return line(opening, "any other that gives ", means, f" the same mean{'s' * (degree > 1)} is optimal too.")
    prover = lesson.ledger.prover
    prover.allow(inf)  # the checker's own limits bound the work
    for place, other, mixture in moved_atoms(lesson, side):
        if claim := prover.proved(side, mixture, lesson.found.amounts[side], lesson.mixtures[1 - side].places):
            strategies = (lesson.found.strategies[0], claim) if side else (claim, lesson.found.strategies[1])
            lesson.page.gate.admit(replace(lesson.solution, _found=lesson.found._replace(strategies=strategies)))
            return line(
                *(opening, "it stays optimal if any part of the probability at ", lesson.choice(side, place)),
                *(" is moved to ", lesson.choice(side, other), "."),
            )
    return ()


def free_moments(lesson: Lesson, side: int) -> int | None:
    """Return the degree of a polynomial payoff in a player's pick, if other strategies have the same moments.

    They do exactly if the atoms count for more than the degree, where one inside the interval counts twice (Karlin and
    Shapley 1953, "Geometry of moment spaces").
    """
    whole, mixture = lesson.payoffs[side].whole, lesson.mixtures[side]
    if whole is None or not whole.below.is_one():
        return None
    degree = max(int(whole.above.degrees()[0]), 0)
    count = sum(1 + lesson.is_inside(side, atom.place) for atom in mixture.atoms)
    return degree if mixture.densities or count > degree else None


def moved_atoms(lesson: Lesson, side: int) -> Iterator[tuple[fmpq, fmpq, Mixture]]:
    """Yield a rational mixture with one atom moved a little, each time with the old and the new place."""
    claim, (low, high) = lesson.found.strategies[side], lesson.ends[side]
    atoms = claim.mixture.atoms
    numbers = [*claim.numbers(), *lesson.mixtures[1 - side].numbers()]
    if claim.mixture.densities or claim.mixture.has_sides or len(atoms) > MOST_MOVED or root_among(numbers):
        return
    for k, atom in enumerate(atoms):
        for way in 1, -1:
            other = plain(atom.place) + way * SHIFT * (high - low)
            if low <= other <= high and all(abs(plain(x.place) - other) >= SHIFT * (high - low) for x in atoms):
                moved = (*atoms[:k], atom._replace(place=other), *atoms[k + 1 :])
                yield atom.place, other, Mixture(moved)
