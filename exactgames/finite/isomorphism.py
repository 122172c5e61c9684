"""Finds a pairing of the nodes of two labelled graphs that keeps every colour and every edge.

Colour refinement splits the nodes by what they are joined to. Where it leaves a choice, one node is paired with each
candidate in turn (McKay 1981, "Practical graph isomorphism").
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

MOST_WORK = 5_000_000  # the nodes and edges that one search may look at


class Graph(NamedTuple):
    """The colour of each node, and for each edge its two ends and its label. Two nodes have at most one edge."""

    colours: Sequence[Hashable]
    edges: Sequence[tuple[int, int, Hashable]]


def numbered(things: Iterable[Hashable]) -> list[int]:
    """Give equal things the same number.

    >>> numbered("abac")
    [0, 1, 0, 2]
    """
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(thing, len(numbers)) for thing in things]


def isomorphism(first: Graph, second: Graph) -> list[int] | None:
    """Return the node of `second` that each node of `first` is paired with, or None if no pairing was found.

    >>> isomorphism(Graph("aab", [(0, 2, "x")]), Graph("baa", [(2, 0, "x")]))
    [2, 1, 0]
    """
    size = len(first.colours)
    edges = [*first.edges, *((a + size, b + size, label) for a, b, label in second.edges)]
    joins: list[list[tuple[int, int]]] = [[] for _ in range(size + len(second.colours))]
    for (a, b, _), label in zip(edges, numbered(label for _, _, label in edges), strict=True):
        joins[a].append((2 * label, b))
        joins[b].append((2 * label + 1, a))
    waiting, work = [iter([numbered([*first.colours, *second.colours])])], 0
    while waiting and work < MOST_WORK:
        if (colours := next(waiting[-1], None)) is None:
            waiting.pop()
            continue
        count = -1
        while count < (count := len(set(colours))):
            work += len(joins) + 2 * len(edges)
            seen = (tuple(sorted((label, colours[b]) for label, b in own)) for own in joins)
            colours = numbered(zip(colours, seen, strict=True))
        if (sizes := Counter(colours[:size])) != Counter(colours[size:]):
            continue
        if count == size:
            return [colours.index(colour, size) - size for colour in colours[:size]]
        waiting.append(singled_out(colours, size, next(k for k in range(size) if sizes[colours[k]] > 1)))
    return None


def singled_out(colours: list[int], size: int, node: int) -> Iterator[list[int]]:
    """Yield the colours with a new one for a node of the first graph, and for each of its likes in the second."""
    for other in range(size, len(colours)):
        if colours[other] == colours[node]:
            yield [-1 if k in (node, other) else colour for k, colour in enumerate(colours)]
