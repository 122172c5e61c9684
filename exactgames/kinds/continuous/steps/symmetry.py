"""Finds out whether a game with hands stays the same when the players change places, which fixes its value.

The same game can be written as many trees, so the leaves are not compared. Each sequence instead gets its advantage:
what it gains over an even mixture at its information set, if all later moves are mixed evenly too. Taking advantages
for both players gives a table that depends only on the payoff of each pair of strategies, and determines it. The game
is symmetric if that table, with the two players' sequences, is isomorphic to its mirror image.
"""

from collections import defaultdict
from collections.abc import Hashable
from fractions import Fraction

from flint import fmpq, fmpq_mat

from exactgames.exact.conversions import as_fraction
from exactgames.finite.isomorphism import Graph, isomorphism
from exactgames.finite.sequences import Sequences
from exactgames.kinds.continuous.steps.payoffs import Kernel, Kernels

Term = tuple[bool, int, int]  # whether the player's own hand is the higher, and the powers of it and of the other
CONSTANTS: tuple[Term, ...] = (True, 0, 0), (False, 0, 0)


def symmetry_of(kernels: Kernels) -> tuple[Fraction, list[list[int]]] | None:
    """Return the value of a symmetric game, and for each player's sequences the opponent's that match. Or else None."""
    tables = list(map(advantages, kernels))
    value = sum((tables[0][term][0, 0] for term in CONSTANTS), fmpq(0)) / 2
    for own, amount in zip(tables, (value, -value), strict=True):
        for term in CONSTANTS:
            own[term][0, 0] -= amount
    if (images := isomorphism(*map(graph_of, kernels, tables))) is None:
        return None
    first, second = kernels[0].own.count, kernels[0].other.count
    return as_fraction(value), [images[:first], [image - second for image in images[first : first + second]]]


def advantages(kernel: Kernel) -> dict[Term, fmpq_mat]:
    """Return each term's coefficients in the table of advantages, with a row for each of the player's own sequences."""
    shape = kernel.own.count, kernel.other.count
    tables = defaultdict(lambda: fmpq_mat(*shape), {term: fmpq_mat(*shape) for term in CONSTANTS})
    for is_higher, terms in (True, kernel.winning), (False, kernel.winning), (False, kernel.changes):
        for (s, t, i, j), amount in terms.items():
            tables[is_higher, i, j][s, t] += amount
    left, right = departures(kernel.own), departures(kernel.other).transpose()
    return {term: left * table * right for term, table in tables.items()}


def departures(sequences: Sequences) -> fmpq_mat:
    """Return the matrix that turns what each sequence gains at its own leaves into its advantage.

    The empty sequence gets what the player gains by mixing evenly everywhere.
    """
    rows = [[fmpq(int(s == t)) for t in range(sequences.count)] for s in range(sequences.count)]
    for _, parent, own in reversed(sequences.decisions):
        mean = [sum(column, fmpq(0)) / len(own) for column in zip(*(rows[s] for s in own), strict=True)]
        for s, way in (parent, 1), *((s, -1) for s in own):
            rows[s] = [entry + way * part for entry, part in zip(rows[s], mean, strict=True)]
    return fmpq_mat(rows)


def graph_of(kernel: Kernel, tables: dict[Term, fmpq_mat]) -> Graph:
    """Return the game as one player sees it. The nodes are the own sequences, the opponent's, and then the sets."""
    count, others = kernel.own.count, kernel.other.count
    colours: list[Hashable] = [*["own"] * count, *["other"] * others]
    edges: list[tuple[int, int, Hashable]] = []
    for start, sequences in (0, kernel.own), (count, kernel.other):
        for _, parent, own in sequences.decisions:
            edges += [(start + parent, len(colours), "move"), *((len(colours), start + s, "move") for s in own)]
            colours.append("set")
    entries = defaultdict(list)
    for term in sorted(tables):
        for place, amount in enumerate(tables[term].entries()):
            if amount:
                entries[divmod(place, others)].append((term, amount))
    return Graph(colours, edges + [(s, count + t, tuple(terms)) for (s, t), terms in entries.items()])
