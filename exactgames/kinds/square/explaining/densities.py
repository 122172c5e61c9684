"""Explains a density: the earnings as integrals, the equation of indifference, and the conditions on the constants."""

from collections.abc import Sequence
from typing import NamedTuple

import sympy

from exactgames.aliases import Expr, Scalar
from exactgames.exact.conversions import as_rational
from exactgames.exact.multivariate import Polynomial, in_sympy
from exactgames.kinds.square.explaining import differential
from exactgames.kinds.square.explaining.constants import Profile, coefficients_of, is_solution, profile_of
from exactgames.kinds.square.explaining.lesson import Lesson, Unknown
from exactgames.kinds.square.explaining.payoffs import Split
from exactgames.kinds.square.explaining.writing import (
    are_short,
    bracketed,
    call,
    chain,
    integral,
    math,
    weighted,
)
from exactgames.kinds.square.mixtures import Atom
from exactgames.kinds.square.numbers import nearly, plain, sign
from exactgames.report import Heading, Math, line
from exactgames.report.document import listed

LONG = 160  # characters


class Form(NamedTuple):
    """A strategy in letters: a `density` between two `ends`, and for each of its `atoms` a place and a chance."""

    density: Expr
    ends: list[Expr]
    atoms: list[tuple[Atom, Expr, Expr]]
    unknowns: list[Unknown]


def explain_densities(lesson: Lesson) -> list[str]:
    """Explain the strategies that have a density, and return the names of the methods."""
    lesson.page.append(Heading("Keeping the opponent indifferent"))
    lesson.say(
        "A player who spreads the probability over an interval must get the same from all its numbers, or it would ",
        "pay to move some. So the other player's strategy must make the average payoff constant there.",
    )
    places: list[Unknown] = []
    if all(mixture.densities for mixture in lesson.mixtures):
        is_shown = explain_density(lesson, 0, places)
        if is_shown and is_mirrored(lesson):
            lesson.say(
                "Exchanging the players only changes the sign of the payoff, apart from ties, so the same ",
                f"steps give the same strategy for {lesson.players[1]}.",
            )
        else:
            explain_density(lesson, 1, places)
    return ["indifference"]


def is_mirrored(lesson: Lesson) -> bool:
    """Tell whether the players have the same strategy in a game that looks the same to both, except on its curve."""
    first, second = (payoff.split for payoff in lesson.payoffs)
    if not (first and second and lesson.found.has_value) or lesson.mixtures[0] != lesson.mixtures[1]:
        return False
    are_opposite = not any((a + b).above for a, b in zip(first.sides, second.sides, strict=True))
    return are_opposite and first.edge == second.edge and lesson.ends[0] == lesson.ends[1]


def form_of(lesson: Lesson, side: int, places: list[Unknown]) -> Form:
    """Give letters to what is unknown of a strategy. The `places` that have one already keep it."""
    mixture, known = lesson.mixtures[side], len(places)

    def place(number: Scalar) -> Expr:
        if not lesson.is_inside(side, number):
            return as_rational(plain(number))
        same = (name for name, other in places if not sign(other - number))
        if (name := next(same, None)) is None:
            places.append((name := lesson.letter("abdz"), number))
        return name

    ends = [place(mixture.densities[0].start), place(mixture.densities[-1].stop)]
    atoms = [(atom, place(atom.place), lesson.letter("pqr")) for atom in mixture.atoms]
    unknowns = [*places[known:], *((chance, atom.mass) for atom, _, chance in atoms)]
    return Form(lesson.density_letter(side), ends, atoms, unknowns)


def explain_density(lesson: Lesson, side: int, places: list[Unknown]) -> bool:
    """Derive one player's density, if the payoff has one curve and the atoms are not in its midst."""
    payoff, mixture, player = lesson.payoffs[side], lesson.mixtures[side], lesson.players[side]
    (x, y), start, stop = payoff.picks, mixture.densities[0].start, mixture.densities[-1].stop
    if not (split := payoff.split) or not (last := differential.last_derivative(split)):
        return False
    is_amid = any(sign(atom.place - start) > 0 < sign(stop - atom.place) for atom in mixture.atoms)
    if not (equation := differential.equation_of(split, last.factors)) or is_amid or len(mixture.atoms) > 2:
        return False
    if lesson.found.has_value and (len(mixture.densities) > 1 or not is_solution(mixture.densities[0], equation)):
        return False
    form, edge = form_of(lesson, side, places), payoff.formula(split.edge)
    lesson.page.append(Heading(f"The density of {player}"))
    masses = [line("probability ", math("{}", p), " at ", math("{} = {}", x, place)) for _, place, p in form.atoms]
    lesson.say(
        *("Try ", listed([line("a density ", call(form.density, x), " on ", math("[{}, {}]", *form.ends)), *masses])),
        *(
            ". For a reply with ",
            math("{} < {} < {}", form.ends[0], edge, form.ends[1]),
            ", the payoff changes its formula inside that interval, so the average payoff is",
        ),
    )
    lesson.display(integrals(lesson, side, split, form))
    terms = [(payoff.formula(each), call(form.density, edge, primes=k)) for k, each in enumerate(last.factors)]
    derivative = lesson.earnings(side, primes=last.order)
    is_short = are_short([whole := weighted(terms[::-1])], LONG)
    lesson.say(
        f"Where {lesson.players[1 - side]} has a density this must be constant, so its derivatives in ",
        *(math("{}", y), " vanish. Each differentiation brings a term from the moving limit of the integrals, and "),
        *(
            "lowers the degree inside them, until no integral is left",
            ":" if is_short else line(" in ", derivative, "."),
        ),
    )
    if is_short:
        lesson.display(math("{} = {}", derivative, whole))
    tidy = weighted(
        (sympy.factor(in_sympy(each, [x, y])), call(form.density, x, primes=k))
        for k, each in [*enumerate(equation)][::-1]
    )
    if are_short([tidy], LONG):
        lesson.say("So the equation of indifference is")
        lesson.display(math("{} = 0", tidy))
    if not lesson.found.has_value:
        explain_powers(lesson, side, form, equation)
    elif profile := profile_of(lesson.ledger, side, lesson.found.strategies[side]):
        explain_constants(lesson, side, split, form, profile, len(equation) == 2)
    else:
        lesson.reveal("The density below solves this equation. Its strategy has", form.unknowns)
    return True


def integrals(lesson: Lesson, side: int, split: Split, form: Form) -> Math:
    """Return what a strategy gives against a reply whose curve crosses the density."""
    payoff, start = lesson.payoffs[side], lesson.mixtures[side].densities[0].start
    (x, y), edge = payoff.picks, payoff.formula(split.edge)
    ranges, terms = [(form.ends[0], edge), (edge, form.ends[1])], list[Math]()
    for ends, piece in zip(ranges, split.sides, strict=True):
        terms += [integral(*ends, weighted([(payoff.formula(piece), call(form.density, x))]), x)] * bool(piece.above)
    for atom, place, chance in form.atoms:
        paid = payoff.formula(split.sides[sign(atom.place - start) > 0], [place, y])
        if paid.is_Add or paid.could_extract_minus_sign():
            terms.append(math("{}*{}", chance, bracketed(paid)))
        elif paid != 0:
            terms.append(math("{}", chance * paid))
    return math("{} = {}", lesson.earnings(side), chain(" + ", terms or [0]))


def explain_powers(lesson: Lesson, side: int, form: Form, equation: Sequence[Polynomial]) -> None:
    """Solve an equation of the first order, if its solution is a product of powers."""
    if (powers := differential.power_solution(equation)) is None:
        return
    densities, picks = lesson.mixtures[side].densities, lesson.payoffs[side].picks
    inside = nearly(densities[0].start + densities[-1].stop) / 2
    bases = [in_sympy(base * (sign(base(inside, inside)) or 1), picks) ** as_rational(power) for base, power in powers]
    solution = math("{} = {}", call(form.density, picks[0]), lesson.letter("CDB") * sympy.Mul(*bases))
    lesson.say("Separating the variables gives")
    lesson.display(solution)
    lesson.say("Its constants were not found exactly.")


def explain_constants(
    lesson: Lesson, side: int, split: Split, form: Form, profile: Profile, is_first_order: bool
) -> None:
    """Give the solution of the equation, and the conditions that fix its factor, its ends and the atoms."""
    payoff, factor = lesson.payoffs[side], lesson.letter("CDB")
    x, y = payoff.picks
    solution = math("{} = {}", call(form.density, x), factor * profile.shape(lesson.mixtures[side].densities[0], x))
    lesson.say("Separating the variables gives" if is_first_order else "One family of its solutions is")
    lesson.display(solution)
    unknowns = [*form.unknowns, (factor, profile.factor)]
    conditions = []
    for power, (parts, shares) in coefficients_of(
        profile, split, lesson.mixtures[side], lesson.found.amounts[0]
    ).items():
        total = profile.bracket(parts, form.ends)
        if power and not form.atoms and profile.radicand.is_one():
            total = sympy.factor(total)  # since it must vanish
        atoms = [
            chance * payoff.formula(share, [place, y])
            for (_, place, chance), share in zip(form.atoms, shares, strict=True)
        ]
        if (left := factor * total + sympy.Add(*atoms)) != 0 or power == 0:
            label = (
                "total probability"
                if power is None
                else "constant term"
                if power == 0
                else line("coefficient of ", math("{}", y**power))
            )
            conditions.append((label, math("{} = {}", left, 1 if power is None else 0 if power else lesson.value)))
    if conditions and are_short((each for _, each in conditions), LONG):
        lesson.say(
            *("With this density, ", lesson.earnings(side), " is a polynomial in ", math("{}", y), " on that range. "),
            *("It must be the constant ", math("{}", lesson.value), ", and the probabilities must add up to 1:"),
        )
        lesson.display(*(each for _, each in conditions), remarks=[line("(", x, ")") for x, _ in conditions])
        lesson.reveal("These conditions hold for", unknowns)
    else:
        lesson.reveal("The strategy below is of this kind, with", unknowns)
