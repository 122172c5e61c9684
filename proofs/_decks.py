"""Mini Blackjack with every deck of at least eight cards at once.

No play uses more than eight cards. With a ones and b twos, the number of ways to deal the first eight cards so that a
given play comes about is a polynomial in a and b. So is the total payoff of any two pure strategies over all deals.
"""

from collections.abc import Iterator
from functools import cache
from math import prod

from flint import fmpz_mpoly, fmpz_mpoly_ctx

from exactgames.catalog.staged import Round
from proofs._tools import FalseClaim

CARDS = 8
MOST_SPLITS = 40
RING = fmpz_mpoly_ctx.get(("u", "w"))
U, W = RING.gens()


def falling(top: fmpz_mpoly, count: int) -> fmpz_mpoly:
    return prod((top - k for k in range(count)), start=RING.constant(1))


def is_at_most_0(total: fmpz_mpoly) -> bool:
    return all(coefficient <= 0 for coefficient in total.coeffs())


def totals(ones: fmpz_mpoly, twos: fmpz_mpoly, sample: tuple[int, int]) -> list[fmpz_mpoly]:
    """Return Ann's total payoffs against the strategy of Beth that is optimal where u and w are the `sample`.

    Each strategy of Ann earns at most what one in the list does, for all u, w >= 0.
    """

    @cache
    def after(state: Round) -> list[fmpz_mpoly]:
        assert state.deck is not None
        used = [CARDS - left for left in state.deck]
        if sum(used) > CARDS:
            raise FalseClaim(f"No play uses more than {CARDS} cards.")
        if state.is_over:
            rest = falling(ones + twos - sum(used), CARDS - sum(used))
            return [state.result * falling(ones, used[0]) * falling(twos, used[1]) * rest]
        if state.is_drawing:
            return undominated([one + two for one in after(state.after(1)) for two in after(state.after(2))])
        stand, draw = after(state.after()), after(state._replace(is_drawing=True))
        if state.turn == 0:
            return undominated(stand + draw)
        return min(stand, draw, key=lambda options: max(total(*sample) for total in options))

    return after(Round((CARDS, CARDS)))


def undominated(options: list[fmpz_mpoly]) -> list[fmpz_mpoly]:
    kept: list[fmpz_mpoly] = []
    for option in options:
        if not any(is_at_most_0(option - other) for other in kept):
            kept = [other for other in kept if not is_at_most_0(other - option)] + [option]
    return kept


def uncovered(ones: fmpz_mpoly, twos: fmpz_mpoly, splits: int = 0) -> Iterator[tuple[int, int]]:
    """Yield the single decks that are left once Beth is shown to hold Ann to 0 with all the others.

    The numbers of ones and twos are linear in whole numbers u, w >= 0.
    """
    if all(map(is_at_most_0, totals(ones, twos, (1000, 1000)))):
        return
    if splits > MOST_SPLITS:
        raise FalseClaim(f"Ann is not ahead with {ones} ones and {twos} twos.")
    zero = RING.constant(0)
    match [degree > 0 for degree in (ones + twos).degrees()]:
        case [True, True]:
            parts = [(U + W, W), (U, U + W + 1)]
        case [True, False]:
            parts = [(zero, W), (U + 1, W)]
        case [False, True]:
            parts = [(U, zero), (U, W + 1)]
        case _:
            parts = []
            yield int(ones(0, 0)), int(twos(0, 0))
    for part in parts:
        yield from uncovered(ones.compose(*part), twos.compose(*part), splits + 1)


def large_decks_with_ann_ahead() -> list[tuple[int, int]]:
    """Return all the decks of at least eight cards with which Ann is ahead."""
    few = [RING.constant(count) for count in range(CARDS)]
    regions = [(CARDS + U, CARDS + W)]
    regions += [(count, CARDS - count + W) for count in few] + [(CARDS + U, count) for count in few]
    return [deck for region in regions for deck in uncovered(*region)]
