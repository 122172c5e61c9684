"""Checks what is said of a matrix game A beside its value v: maximin, minimax, saddle points and uniqueness.

The first three are worked out from their definitions. An entry that is least in its row and greatest in its column is
at most the maximin and at least the minimax. So there is none unless those are equal, and then the saddle points are
where the rows that secure the maximin cross the columns that secure the minimax.

For uniqueness, let y be optimal for the second player. Every optimal x has v <= x A y <= v, so it uses only the rows
with (A y)[i] = v, and earns just v against each column that y uses. If these equations and sum(x) = 1 have full rank,
they have only one solution. When both optima are unique, this test succeeds for both, by strict complementarity
(Goldman and Tucker, 1956, "Theory of linear programming"). Otherwise the certificate describes both optimal sets.
"""

from fractions import Fraction
from itertools import compress

from .document import Number, Part, scaled
from .linear import dot, has_rank
from .matrix_game import SHOWN_SIDE, Matrix
from .numerals import show
from .outcome import require

Pair = list[list[Number]]  # a mixture for each player


def verify_pure_bounds(claim: Part, game: Matrix) -> list[str]:
    """Check the maximin, the minimax and the rows and columns of the saddle points, and return them in words."""
    worst_cases = list(map(min, game.payoffs)), list(map(max, zip(*game.payoffs, strict=True)))
    maximin, minimax = max(worst_cases[0]), min(worst_cases[1])
    for key, bound in ("maximin", maximin), ("minimax", minimax):
        require(claim[key].number() == bound, f"{claim.place}.{key} is wrong.")
    names = []
    for part, worst, labels in zip(claim["saddles"].parts(2), worst_cases, game.labels, strict=True):
        lines = [k for k, bound in enumerate(worst) if bound == maximin == minimax]
        require([each.whole_number() for each in part.parts()] == lines, f"{part.place} is wrong.")
        names.append(", ".join(labels[k] for k in lines) if len(lines) <= SHOWN_SIDE else f"{len(lines)} listed")
    saddles = "There is no saddle point."
    if maximin == minimax:
        saddles = f"The saddle points are exactly where these cross: rows {names[0]}; columns {names[1]}."
    return [f"Without mixing, the maximin is {show(maximin)} and the minimax is {show(minimax)}. {saddles}"]


def has_one_optimum(game: Matrix, value: Fraction, side: int, opponent: list[Number]) -> bool:
    """Tell whether the equations that an optimal strategy of the `opponent` forces leave only one solution."""
    own = zip(*game.payoffs, strict=True) if side else game.payoffs
    weights, total = scaled(opponent)
    best = [line for line in own if dot(line, weights) * value.denominator == value.numerator * total]
    return has_rank([[1, *compress(line, weights)] for line in best], len(best))


def verify_unique(claims: Part, game: Matrix, is_unique: list[bool]) -> list[str]:
    """Require that the claims on uniqueness are the ones that were proved, and return them in words."""
    require([claim.truth() for claim in claims.parts(2)] == is_unique, f"{claims.place} is wrong.")
    if all(is_unique):
        return ["Neither player has any other optimal strategy."]
    counts = ("only one optimal strategy" if each else "more than one optimal strategy" for each in is_unique)
    return [f"{name} has {count}." for name, count in zip(game.players, counts, strict=True)]
