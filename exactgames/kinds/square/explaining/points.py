"""Explains optimal strategies that use finitely many numbers: saddle points, convex games, and moments."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sympy

from exactgames.aliases import Expr, Scalar
from exactgames.exact.conversions import as_rational
from exactgames.exact.multivariate import by_powers, in_sympy
from exactgames.exact.residues import Residue
from exactgames.kinds.square.explaining.convexity import BOTH, CONCAVE, CONVEX, bends_of
from exactgames.kinds.square.explaining.lesson import Lesson, Unknown
from exactgames.kinds.square.explaining.payoffs import derivative, evaluated, solved_for
from exactgames.kinds.square.explaining.writing import (
    are_short,
    bracketed,
    chain,
    math,
    subscripted,
    weighted,
)
from exactgames.kinds.square.numbers import plain, sign
from exactgames.report import Heading, Line, Math, Table, line
from exactgames.report.document import listed

MOST_ATOMS = 6  # of one player, whose equations are written out
BENDS = {CONVEX: "convex", CONCAVE: "concave"}
HELPFUL = CONCAVE, CONVEX  # the bend that lets each player do without mixing


def explain_points(lesson: Lesson) -> list[str]:
    """Explain a solution that has only atoms, and return the names of the methods."""
    counts = [len(mixture.atoms) for mixture in lesson.mixtures]
    if counts == [1, 1]:
        explain_saddle(lesson)
        return ["saddle"]
    methods = []
    if 1 in counts and explain_convexity(lesson, side := counts.index(1)):
        methods.append("convexity")
        if explain_balance(lesson, side):
            return methods
    elif explain_moments(lesson):
        methods.append("moments")
    explain_equations(lesson)
    return [*methods, "indifference"]


def explain_saddle(lesson: Lesson) -> None:
    places = [mixture.atoms[0].place for mixture in lesson.mixtures]
    lesson.page.append(Heading("A saddle point"))
    lesson.say(
        "Nobody needs to mix if there are two numbers each of which is a best reply to the other. Here they are ",
        listed([lesson.choice(side, places[side]) for side in (0, 1)]),
        ".",
    )
    piece, is_smooth = lesson.payoffs[0].through(*places)
    if not is_smooth:
        lesson.say("The payoff may change its formula at that point, so its derivatives are not used.")
        return
    if lesson.payoffs[0].whole is None and are_short([near := lesson.payoffs[0].formula(piece)]):
        lesson.say("Near that point the payoff is ", math("{}", near), ".")
    for side in 0, 1:
        lesson.say(stationarity(lesson, side, *places[:: 1 - 2 * side]))


def stationarity(lesson: Lesson, side: int, own: Scalar, reply: Scalar) -> Line:
    """Return the condition on the slope of the payoff that makes one number of a saddle point a best reply."""
    payoff, player, pick = lesson.payoffs[side], lesson.players[side], lesson.picks[side]
    slope, name = derivative(payoff.through(own, reply)[0], "x"), subscripted(lesson.kernel, pick)
    shown = math("{} = {}", name, formula) if are_short([formula := payoff.formula(slope)]) else name
    opening = line(f"For {player}, the slope of the payoff in ", math("{}", pick), " is ", shown, ". ")
    if way := sign(evaluated(slope, own, reply)):
        return line(
            *(opening, f"At the saddle point it is {'positive' if way > 0 else 'negative'}, so {player} goes as "),
            *(f"{'high' if sign(own - lesson.ends[side][0]) else 'low'} as the interval allows."),
        )
    if not slope.above:
        return line(opening, f"So a small change makes no difference to {player}.")
    reason = (
        "It must vanish, since the best reply is inside the interval"
        if lesson.is_inside(side, own)
        else "It vanishes there"
    )
    if slope.above.degrees()[0] == 0:
        ending = line(". Its zeros do not depend on ", math("{}", pick), ", so it is ", lesson.choice(1 - side, reply))
        return line(opening, reason, ending, f" that keeps {player} indifferent.")
    root = solved_for(slope.above, "x")
    if root and sign(evaluated(derivative(slope, "x"), own, reply)) and are_short([best := payoff.formula(root)]):
        return line(opening, reason, ", which gives ", math("{} = {}", pick, best), ".")
    return line(opening, reason, ".")


def explain_convexity(lesson: Lesson, side: int) -> bool:
    """Say why a player needs only one number, if the payoff is proved to bend the right way."""
    if HELPFUL[side] not in bends_of(lesson.game, side):
        return False
    payoff, player, bend = lesson.payoffs[side], lesson.players[side], BENDS[HELPFUL[side]]
    pick, other = payoff.picks
    reason = line(f"it is built from {bend} functions in ways that keep them {bend}")
    if payoff.whole is not None:
        second = payoff.formula(derivative(derivative(payoff.whole, "x"), "x"))
        shown = chain(" = ", [subscripted(lesson.kernel, pick, pick), *[second] * are_short([second])])
        reason = line("its second derivative ", shown, f" is never {'negative' if side else 'positive'}")
    lesson.page.append(Heading(f"A {bend} game"))
    lesson.say(
        *(f"The payoff is {bend} in ", math("{}", pick), ", because ", reason, ". "),
        f"So the mean of a mixture is at least as good for {player} as the mixture, and {player} has an optimal ",
        "single number (Bohnenblust, Karlin and Shapley 1950). It is the one that ",
        *("minimises the maximum" if side else "maximises the minimum", " of the payoff over ", math("{}", other), "."),
    )
    return True


def explain_convexity_alone(lesson: Lesson) -> list[str]:
    """Say what convexity tells of a game whose value is only bounded."""
    return ["convexity"] * any(explain_convexity(lesson, side) for side in (1, 0))


def explain_balance(lesson: Lesson, side: int) -> bool:
    """Explain the answer to a single number that mixes the two ends of an interval, if that is what it is."""
    (place, _, _), replies = lesson.mixtures[side].atoms[0], lesson.mixtures[1 - side].atoms
    payoff, legend, (player, opponent) = lesson.payoffs[side], lesson.legend, lesson.players[:: 1 - 2 * side]
    if len(replies) != 2 or any(lesson.is_inside(1 - side, atom.place) for atom in replies):
        return False
    pieces, are_smooth = zip(*(payoff.through(place, atom.place) for atom in replies), strict=True)
    slopes = [evaluated(derivative(piece, "x"), place, atom.place) for piece, atom in zip(pieces, replies, strict=True)]
    if not all(are_smooth) or sign(slopes[0]) * sign(slopes[1]) >= 0:
        return False
    if sign(slopes[0] * replies[0].mass + slopes[1] * replies[1].mass):
        return False
    (pick, other), ends = payoff.picks, [as_rational(plain(atom.place)) for atom in replies]
    curves = [payoff.formula(piece, [pick, end]) for piece, end in zip(pieces, ends, strict=True)]
    if not are_short(curves):
        return False
    if HELPFUL[side] in (bends := bends_of(lesson.game, 1 - side)):
        shape = "linear" if bends == BOTH else f"{BENDS[HELPFUL[side]]} too"
        lesson.say("In ", math("{}", other), f" the payoff is {shape}, so {opponent} has a best reply at an end.")
    lesson.say(
        *("The two ends pay the same against ", lesson.choice(side, place)),
        f". There both are best replies of {opponent}, and give ",
        *(lesson.the_value(), "."),
    )
    header = [line("Reply"), line("Payoff near that point"), line("Slope at ", lesson.choice(side, place))]
    rows = [
        [line(math("{} = {}", other, end)), line(math("{}", curve)), line(math("{}", legend.factor(slope)))]
        for end, curve, slope in zip(ends, curves, slopes, strict=True)
    ]
    lesson.page.append(Table(header, rows, False))
    lesson.define()
    chance = lesson.letter("pqr")
    balance = weighted([(legend.factor(slopes[0]), chance), (legend.factor(slopes[1]), bracketed(1 - chance))])
    lesson.say(
        f"One payoff rises where the other falls, so a move either way makes one of them worse for {player}. ",
        *(
            f"Now {opponent} mixes these replies so that {player} cannot gain by moving. If ",
            math("{} = {}", other, ends[0]),
        ),
        *(" has probability ", math("{}", chance), ", the average slope vanishes when ", math("{} = 0", balance)),
        *(", so ", lesson.outcome(chance, replies[0].mass), "."),
    )
    return True


def explain_moments(lesson: Lesson) -> bool:
    """Show that a polynomial payoff sees only the first few moments of a strategy."""
    if (whole := lesson.payoffs[0].whole) is None or not whole.below.is_one():
        return False
    lesson.page.append(Heading("Only some moments matter"))
    lesson.say("The payoff is a polynomial, so its average depends only on the first few moments of a strategy.")
    for side, payoff in enumerate(lesson.payoffs):
        assert payoff.whole is not None
        (pick, other), rows = payoff.picks, by_powers(payoff.whole.above, "x")
        moments = {
            k: lesson.letter([f"{stem}{k}" for stem in ("mMs", "nNt")[side]]) for k in range(1, len(rows)) if rows[k]
        }
        if moments:
            total = sympy.Poly(
                sum(moments.get(k, 1) * in_sympy(row, payoff.picks) for k, row in enumerate(rows)), other
            )
            average = weighted((each, other**k) for (k,), each in total.terms())
            means = listed([math("{}", pick**k) for k in moments])
            is_short = are_short([average], 150)
            lesson.say(
                *(f"If the strategy of {lesson.players[side]} gives ", means, f" the mean{'s' * (len(moments) > 1)} "),
                *(listed([math("{}", each) for each in moments.values()]), ", then"),
                ""
                if is_short
                else line(" ", lesson.earnings(side), " is a polynomial whose coefficients are linear in these."),
            )
            if is_short:
                lesson.display(math("{} = {}", lesson.earnings(side), average))
    lesson.say(
        "A mixture of finitely many numbers can have the same moments as any strategy, so such mixtures are enough ",
        "(Dresher, Karlin and Shapley 1950).",
    )
    return True


class Spot(NamedTuple):
    """An atom at a `place` with a `mass`, for which the equations have a `name` and a `chance`."""

    place: Scalar
    mass: Scalar
    name: Expr
    chance: Expr


def spots_of(lesson: Lesson, side: int) -> list[Spot]:
    """Give letters to the unknowns of a player's atoms: their probabilities, and any places still to be found.

    A rational place keeps its number if it is at an end of the interval, or if the payoff has several pieces.
    """
    atoms, spots = lesson.mixtures[side].atoms, []
    stem = lesson.picks[side].name if lesson.picks[side].name.isalpha() else "ab"[side]
    for place, mass, _ in atoms:
        is_free = lesson.is_inside(side, place) and lesson.payoffs[0].whole is not None
        name = lesson.numbered(stem) if is_free or isinstance(plain(place), Residue) else as_rational(plain(place))
        spots.append(Spot(place, mass, name, lesson.numbered("pq"[side]) if len(atoms) > 1 else sympy.S.One))
    return spots


def conditions(lesson: Lesson, side: int, own: Sequence[Spot], replies: Sequence[Spot]) -> Iterator[Math]:
    """Yield the equations that a player's mixture meets at the opponent's atoms, written out where they are short."""
    payoff = lesson.payoffs[side]
    for reply in replies:
        pieces, are_smooth = zip(*(payoff.through(spot.place, reply.place) for spot in own), strict=True)
        for primes, goal in (0, lesson.value), (1, 0):
            pairs = list(zip(own, [derivative(each, "y") for each in pieces] if primes else pieces, strict=True))
            if primes and not (all(are_smooth) and lesson.is_inside(1 - side, reply.place)):
                continue
            total = sum(spot.mass * evaluated(each, spot.place, reply.place) for spot, each in pairs)
            if sign(total if primes else total - lesson.found.amounts[0]):
                continue
            terms = [spot.chance * payoff.formula(each, [spot.name, reply.name]) for spot, each in pairs]
            if not primes or any(terms):
                written = [sympy.Add(*terms)] * are_short([sympy.Add(*terms)], 78)
                yield chain(" = ", [lesson.earnings(side, reply.name, primes), *written, goal])
    if len(own) > 1:
        yield math("{} = 1", sympy.Add(*(spot.chance for spot in own)))


def explain_equations(lesson: Lesson) -> None:
    """Write the equations for the places and the probabilities of the atoms."""
    lesson.page.append(Heading("The equations for the mixtures"))
    lesson.say(
        "Each number that an optimal strategy uses is a best reply to the other strategy, and so gives just ",
        *(
            math("{}", lesson.value),
            ". If it is inside its interval, and the average payoff is smooth there, then the ",
        ),
        "slope vanishes too. A search suggests how many numbers to try, and roughly where.",
    )
    if any(len(mixture.atoms) > MOST_ATOMS for mixture in lesson.mixtures):
        lesson.say("Here there are too many equations to list.")
        return
    spots, unknowns = [spots_of(lesson, side) for side in (0, 1)], list[Unknown]()
    for side, own in enumerate(spots):
        places = listed([math("{} = {}", lesson.picks[side], spot.name) for spot in own])
        chances = line(" with probabilities ", listed([math("{}", spot.chance) for spot in own])) * (len(own) > 1)
        average = weighted((spot.chance, lesson.payoff_at(spot.name, lesson.picks[1 - side], side)) for spot in own)
        lesson.say(f"Let {lesson.players[side]} play ", places, chances, ", so that")
        lesson.display(math("{} = {}", lesson.earnings(side), average))
        pairs = [pair for spot in own for pair in ((spot.name, spot.place), (spot.chance, spot.mass))]
        unknowns += [pair for pair in pairs if pair[0].is_Symbol]
    for side in 0, 1:
        if equations := list(conditions(lesson, side, spots[side], spots[1 - side])):
            lesson.say(f"The strategy of {lesson.players[side]} must satisfy")
            lesson.display(*equations)
    lesson.reveal("These equations hold for", unknowns)
