"""The vertices of an optimal set, which are found only when they are asked for."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeVar, overload

from exactgames.errors import LimitError

if TYPE_CHECKING:
    from exactgames.polytope import Point, Polytope

S = TypeVar("S")


class Vertices(Sequence[S], Generic[S]):
    """The extreme optimal strategies, as a sequence from the lexicographically greatest down.

    If there are more than the limit `max_vertices`, the list is cut. Then `is_cut` is true and `listed` has the ones
    that were found. Whatever needs the whole list, such as `len` or the end of a loop, raises `LimitError`.

    >>> import exactgames as eg
    >>> vertices = eg.optimal_sets([[0, 0, 0]], max_vertices=2).column.vertices
    >>> vertices.is_cut, len(vertices.listed)
    (True, 2)
    """

    def __init__(self, polytope: "Polytope", strategy_at: Callable[["Point"], S], limit: int) -> None:
        self._polytope, self._strategy_at, self._limit = polytope, strategy_at, limit

    @cached_property
    def _found(self) -> tuple[list["Point"], list["Point"]]:
        """The sorted vertices, up to the limit, as points of the polytope, and a list of one more if there is one."""
        points = self._polytope.vertices(most=min(self._limit + 1, sys.maxsize))
        return sorted(points[: self._limit], reverse=True), points[self._limit :]

    @property
    def _points(self) -> list["Point"]:
        return self._found[0]

    @property
    def is_cut(self) -> bool:
        """Whether there are more vertices than the limit."""
        return bool(self._found[1])

    @cached_property
    def listed(self) -> tuple[S, ...]:
        """All the vertices, or as many as the limit allows."""
        return tuple(map(self._strategy_at, self._points))

    def _whole(self) -> tuple[S, ...]:
        """Return all the vertices, or raise `LimitError` if the list is cut."""
        if self.is_cut:
            raise LimitError(
                f"There are more than {self._limit:,} vertices, so the list is cut. "
                "Raise max_vertices in optimal_sets, or use vertices.listed for those that were found."
            )
        return self.listed

    def __len__(self) -> int:
        return len(self._whole())

    def __iter__(self) -> Iterator[S]:
        yield from self.listed
        self._whole()

    @overload
    def __getitem__(self, index: int) -> S: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[S]: ...
    def __getitem__(self, index: int | slice) -> S | Sequence[S]:
        start, stop = (index.start or 0, index.stop) if isinstance(index, slice) else (index, index + 1)
        is_listed = stop is not None and 0 <= start <= stop <= self._limit
        return (self.listed if is_listed else self._whole())[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._whole() == tuple(other)

    def __repr__(self) -> str:
        return f"<more than {self._limit:,} vertices>" if self.is_cut else repr(self.listed)
