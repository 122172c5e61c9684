"""Deletes strictly dominated strategies before the search, which then has far fewer cases.

Only speed is at stake here, so some may be missed. `notions.deleting` finds them all, for a reader who asks.
"""

from collections.abc import Callable, Iterator, Sequence
from operator import ge, gt

from exactgames import limits
from exactgames.lp.minimax import solve_minimax
from exactgames.progress import announce

Matrix = Sequence[Sequence[int]]
Weights = dict[int, int]  # negative for a dominated strategy, and positive for those that beat it

FEW_CELLS = 36  # up to here, the whole search costs less than looking for mixtures


def beaten_by_one(
    rows: dict[int, list[int]], is_weak: bool = False, spend: Callable[[int], None] = lambda _: None
) -> Iterator[tuple[int, int]]:
    """Yield each row that another dominates, with one that does and is itself kept. `spend` is told of the work."""
    kept, beats = list[int](), ge if is_weak else gt
    for k in sorted(rows, key=lambda k: -sum(rows[k])):
        spend(4 * len(kept))
        winners = (other for other in kept if all(map(beats, rows[other], rows[k])) and rows[other] != rows[k])
        if (better := next(winners, None)) is None:
            kept.append(k)
        else:
            yield k, better


def beaten_by_mixture(rows: dict[int, list[int]]) -> Iterator[Weights]:
    """Yield the weights for some rows that a mixture beats everywhere.

    Each try is a matrix game, so only the likeliest rows are tried: those that are never a best response to a pure
    strategy, and never better than some one other row.
    """
    tops = list(map(max, zip(*rows.values(), strict=True)))
    for k, row in rows.items():
        others = [other for other in rows if other != k]
        if all(map(gt, tops, row)) and any(all(map(ge, rows[other], row)) for other in others):
            found = solve_minimax([[a - b for a, b in zip(rows[other], row, strict=True)] for other in others])
            if found.numerator > 0:
                yield {k: -sum(found.x)} | dict(zip(others, found.x, strict=True))


def dominated(payoffs: Sequence[Matrix], left: list[list[int]]) -> Iterator[tuple[int, int, Weights]]:
    """Delete strictly dominated strategies from those `left`. Yield the player, the strategy, and its weights."""
    idle, side = 0, 0
    while idle < 2:
        announce("Deleting dominated strategies", sum(map(len, payoffs)) - sum(map(len, left)))
        rows = {k: [payoffs[side][k][j] for j in left[1 - side]] for k in left[side]}
        found = [{k: -1, better: 1} for k, better in beaten_by_one(rows)]
        if not found and FEW_CELLS < len(left[0]) * len(left[1]) <= limits.BIMATRIX_CELLS:
            found = list(beaten_by_mixture(rows))
        worse = {min(weights, key=weights.__getitem__): weights for weights in found}
        yield from ((side, k, weights) for k, weights in worse.items())
        idle, left[side], side = 0 if found else idle + 1, [k for k in rows if k not in worse], 1 - side
