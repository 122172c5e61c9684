"""Checks that a game on two intervals stays the same when the players change places.

Stretch each player's interval onto the other's, perhaps reversing it, and write x' and y' for the images of x and y.
Suppose that K(x, y) + K(y', x') = 2c at every point. If a strategy of the first player secures a, its image holds the
first player to 2c - a, and conversely. So the lower and the upper value add up to 2c, and a value can only be c.

A value need not exist. But without comparisons or `sign` the payoff is continuous, since no divisor is 0. Then it does
(Ville, 1938, "Sur la théorie générale des jeux où intervient l'habileté des joueurs"), and so it is c.

The sum is worked out for every choice of signs for the polynomials on which it depends, whether or not some point has
those signs. Each time it must be 2c, up to a multiple of a polynomial whose sign is 0. If the payoff is continuous, the
sign 0 need not be tried, because the other points are dense.
"""

from fractions import Fraction

from .document import Number
from .outcome import Unreadable, require_within
from .polynomials import Ratio
from .square_game import Evaluation, Question, Square
from .terms import Term

MOST_CASES = 5_000
CONTINUOUS = {"number", "name", "+", "-", "*", "/", "**", "abs", "min", "max"}


def is_continuous(term: Term) -> bool:
    """Tell whether a payoff is built only from continuous functions."""
    return term.kind in CONTINUOUS and all(map(is_continuous, term.operands))


def is_symmetric(game: Square, reversals: list[bool], centre: Number) -> bool:
    """Tell whether the payoff is shown to be symmetric about `centre`. `reversals` says which picks are reversed."""
    images = {game.names[1 - side]: image(game, side, reversals[side]) for side in (0, 1)}
    try:
        total = Term("+", None, (game.payoff, substituted(game.payoff, images)))
        cases: list[tuple[int, ...]] = [()]
        signs = (1, -1) if is_continuous(game.payoff) else (1, -1, 0)
        for count, case in enumerate(cases):
            require_within(MOST_CASES, count, "cases in a symmetry")
            evaluation = Evaluation(game.names, case)
            try:
                excess = evaluation.of(total).minus(Ratio.of(2 * centre)).above
            except Question:
                cases += [(*case, sign) for sign in signs]
                continue
            if excess and all(sign or excess.over(each) is None for each, sign in evaluation.answers.items()):
                return False
    except RecursionError:
        raise Unreadable("A formula is nested too deeply.") from None
    return True


def image(game: Square, side: int, is_reversed: bool) -> Term:
    """Return the point of the opponent's interval that matches a player's pick."""
    (low, high), (start, stop) = game.ranges[side], game.ranges[1 - side][:: -1 if is_reversed else 1]
    slope = Fraction(stop - start, high - low)
    stretched = Term("*", None, (Term("number", slope), Term("name", game.names[side])))
    return Term("+", None, (stretched, Term("number", start - slope * low)))


def substituted(term: Term, images: dict[str, Term]) -> Term:
    """Return a term with each name replaced by its image."""
    if term.kind == "name":
        return images[term.detail]
    return term._replace(operands=tuple(substituted(each, images) for each in term.operands))
