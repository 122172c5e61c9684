"""Checks that a game with hands stays the same when the players change places, and so has a known value.

**There is a value.** By perfect recall, a strategy amounts to a realisation plan p(x) for each hand x. Such measurable
functions are bounded, and form a convex set that is compact in the weak* topology. The expected payoff K(p, q) is the
integral of a bounded kernel against p(x) q(y), so it is affine and weak* continuous in each strategy. The minimax
theorem (Sion, 1958, "On general minimax theorems") then gives a value v, and an optimal strategy for each player.

**It is c.** The certificate pairs each player's choices with the opponent's, in a way that keeps the information sets
and the choices before them. That turns each strategy p of one player into a strategy p' of the other, and every
strategy arises so. Suppose that K(p, q) + K(q', p') = 2c for all p and q. If p secures v for the first player, then p'
holds the first player to 2c - v, so v <= 2c - v. The second player's optimal strategy gives v >= 2c - v likewise.

**The identity** is checked for each pair of hands with x > y or x < y, as one between polynomials. Ties have
probability 0. Each coefficient is a bilinear form in two plans, and must vanish for all plans. At each information set
the weight of the first choice is that of the choice before, less those of the others. Once those weights are put in,
every coefficient that is left must be 0.
"""

from collections import defaultdict

from .continuous_game import Continuous
from .document import Number, Part
from .outcome import require, require_within
from .sequences import Sequences

MOST_COEFFICIENTS = 50_000_000

Form = dict[tuple[int, int], Number]  # the coefficient of each product of two weights, one for each player


def require_symmetry(game: Continuous, pairings: Part, value: Number) -> None:
    """Reject the certificate unless the `pairings` show that the game is symmetric about this `value`."""
    first, second = sides = [Sequences(game.tree, side) for side in (0, 1)]
    there, back = (read_pairing(part, sides[side], sides[1 - side]) for side, part in enumerate(pairings.parts(2)))
    # K(p, q) + K(q', p') - 2c has a form for each term x^i y^j, where x > y and where x < y.
    forms: dict[tuple[bool, int, int], Form] = defaultdict(lambda: defaultdict(int))
    for is_above in True, False:
        forms[is_above, 0, 0][0, 0] = -2 * value
    reach = game.tree.chance_reach()
    for leaf, polynomials in game.payoffs.items():
        s, t = first.at_node[leaf], second.at_node[leaf]
        for is_above, terms in zip((True, False), polynomials, strict=True):
            for i, j, c in terms:
                forms[is_above, i, j][s, t] += c * reach[leaf]
                forms[not is_above, j, i][there[t], back[s]] += c * reach[leaf]
    require_within(MOST_COEFFICIENTS, len(forms) * first.count * second.count, "coefficients in a symmetry")
    for form in forms.values():
        require(not reduced(reduced(form, first), second), "The game is not symmetric about the stated value.")


def read_pairing(part: Part, own: Sequences, other: Sequences) -> dict[int, int]:
    """Read the opponent's choice that matches each of a player's. Return for each of the former the one it matches."""
    images = [each.whole_number(below=other.count) for each in part.parts(own.count)]
    require(images[0] == 0 and sorted(images) == list(range(other.count)), f"{part.place} must pair all the choices.")
    moved = {(images[before], frozenset(images[s] for s in choices)) for before, choices in own.sets}
    require(
        moved == {(before, frozenset(choices)) for before, choices in other.sets},
        f"{part.place} does not keep the information sets.",
    )
    return {image: s for s, image in enumerate(images)}


def reduced(form: Form, sequences: Sequences) -> Form:
    """Eliminate the first choice of each set from a form's first index. Return what is left, with indices swapped."""
    rows: list[dict[int, Number]] = [defaultdict(int) for _ in range(sequences.count)]
    for (s, t), c in form.items():
        rows[s][t] = c
    for before, (first, *others) in reversed(sequences.sets):
        for t, c in rows[first].items():
            rows[before][t] += c
            for s in others:
                rows[s][t] -= c
        rows[first].clear()
    return {(t, s): c for s, row in enumerate(rows) for t, c in row.items() if c}
