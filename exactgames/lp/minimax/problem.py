"""What a solution of the minimax problem is, and the exact test that decides it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from exactgames.exact.rationals import dot

Matrix: TypeAlias = Sequence[Sequence[int]]
Product: TypeAlias = Callable[[Sequence[int]], Sequence[int]]


class Basis(NamedTuple):
    """A square part of the matrix: the rows that are tight, and the columns that may have weight."""

    rows: list[int]
    columns: list[int]


class Saddle(NamedTuple):
    """The distributions x and y as integer weights, and the value as a quotient."""

    x: Sequence[int]
    y: Sequence[int]
    numerator: int
    denominator: int


def checked(x: Sequence[int], y: Sequence[int], times_left: Product, times_right: Product) -> Saddle | None:
    """The solution with these weights, if they are distributions and min(x A) meets max(A y)."""
    if min(x) < 0 or min(y) < 0 or not any(x) or not any(y):
        return None
    floor, ceiling = min(times_left(x)), max(times_right(y))
    return Saddle(x, y, floor, sum(x)) if floor * sum(y) == ceiling * sum(x) else None


def checked_plainly(matrix: Matrix, x: Sequence[int], y: Sequence[int]) -> Saddle | None:
    """The same test with no library, for small matrices.

    >>> checked_plainly([[1, -2], [-7, 8]], [5, 1], [5, 4])
    Saddle(x=[5, 1], y=[5, 4], numerator=-2, denominator=6)
    >>> checked_plainly([[1, -2], [-7, 8]], [1, 1], [5, 4]) is None
    True
    """
    columns = zip(*matrix, strict=True)
    return checked(x, y, lambda x: [dot(x, column) for column in columns], lambda y: [dot(row, y) for row in matrix])
