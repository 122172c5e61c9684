"""Solves the equation of indifference by power series, for densities that have no closed form here.

The interval is cut into cells, each half as long as its distance from the nearest singular point of the equation. On
each cell every solution is a Taylor series whose terms shrink threefold, and its first terms come from the cell before.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from math import factorial, perm
from typing import NamedTuple

import numpy as np
from flint import arb, arb_poly, fmpq, fmpq_poly

from exactgames.exact.conversions import dyadic
from exactgames.exact.floats import Floats
from exactgames.exact.precision import precision
from exactgames.kinds.square.densities import Basis, Integrals
from exactgames.kinds.square.indifference import differential_equation
from exactgames.kinds.square.supports import Strip

MOST_CELLS = 120


class Cell(NamedTuple):
    """The basic `densities` from `start` to `stop`, as series in the distance from the `centre`.

    `integrals` has, for each of them, its integral against each weight. Those go on from one cell to the next.
    """

    start: fmpq
    stop: fmpq
    densities: list[arb_poly]
    integrals: list[list[arb_poly]]

    @property
    def centre(self) -> fmpq:
        return (self.start + self.stop) / 2


def taylor(equation: Sequence[fmpq_poly], centre: fmpq, first: Sequence[arb], length: int) -> arb_poly:
    """Return the series of the solution of a linear differential equation that has these `first` terms."""
    moved = [list(map(arb, each(fmpq_poly([centre, 1])).coeffs())) for each in equation]
    terms, order = list(first), len(equation) - 1
    for n in range(length - order):
        terms.append(arb(0))
        known = (
            c * terms[n - i + j] * perm(n - i + j, j) for j, row in enumerate(moved) for i, c in enumerate(row[: n + 1])
        )
        terms[-1] = (-sum(known, arb(0)) / (moved[-1][0] * perm(n + order, order))).mid()
    return arb_poly(terms)


def first_terms(series: arb_poly, distance: fmpq, count: int) -> list[arb]:
    """Return the first terms of a series about a point at some distance from its centre."""
    terms = []
    for k in range(count):
        terms.append((series(arb(distance)) / factorial(k)).mid())
        series = series.derivative()
    return terms


class SeriesBasis(Basis):
    """All the solutions of one player's equation of indifference, to this many `bits`."""

    def __init__(self, strip: Strip, bits: int) -> None:
        super().__init__(strip)
        self.equation, self.bits = differential_equation(strip.jump, strip.degree), bits
        self.count, self.samples = len(self.equation) - 1, strip.degree + 2
        self.cells: list[Cell] = []

    def step(self, edge: fmpq) -> fmpq:
        """Return a short decimal that is at most half the distance from an edge to the nearest singular point."""
        reach, unit = min([1, *(abs(root - float(edge)) for root in self.strip.singular)]) / 2, fmpq(1, 10)
        while float(unit) > reach > 1e-30:
            unit /= 10
        return unit * max(1, int(reach / float(unit)))

    def add_cell(self, way: int) -> None:
        """Add a cell at the lower end if `way` is -1, and at the upper end if it is 1."""
        last = self.cells[-(way > 0)] if self.cells else None
        edge = (last.stop if way > 0 else last.start) if last else fmpq((self.strip.middle * 10**4).floor(), 10**4)
        start, stop = sorted([edge, edge + way * self.step(edge)])
        cell, densities, integrals = Cell(start, stop, [], []), [], []
        for k in range(self.count):
            first = [arb(int(j == k)) for j in range(self.count)]
            if last:
                at_edge = first_terms(last.densities[k], edge - last.centre, self.count)
                first = first_terms(
                    taylor(self.equation, edge, at_edge, self.bits // 2), cell.centre - edge, self.count
                )
            densities.append(taylor(self.equation, cell.centre, first, self.bits * 2 // 3))
            wholes = [(arb_poly(w(fmpq_poly([cell.centre, 1]))) * densities[k]).integral() for w in self.weights]
            olds = [each(arb(edge - last.centre)) for each in last.integrals[k]] if last else [arb(0)] * len(wholes)
            integrals.append(
                [w + (old - w(arb(edge - cell.centre))).mid() for w, old in zip(wholes, olds, strict=True)]
            )
        self.cells.insert(len(self.cells) * (way > 0), Cell(start, stop, densities, integrals))

    def cell_at(self, x: fmpq) -> Cell | None:
        """Return the cell that holds a point, or None if a singular point is in the way."""
        low, high = self.strip.regular
        with precision(self.bits):
            while low < float(x) < high and len(self.cells) < MOST_CELLS:
                if self.cells and self.cells[0].start <= x <= self.cells[-1].stop:
                    return self.cells[bisect_right([cell.start for cell in self.cells], x) - 1]
                self.add_cell(-1 if self.cells and x < self.cells[0].start else 1)
        return None

    def integrals(self, factors: Sequence[arb], ends: Sequence[arb]) -> Integrals:
        def at(x: arb) -> list[arb]:
            if not x.is_finite() or not (cell := self.cell_at(dyadic(x.mid()))):
                return [arb.nan()] * len(self.weights)
            distance = x - cell.centre
            rows = [[each(distance) * c for each in row] for row, c in zip(cell.integrals, factors, strict=True)]
            return [sum(column, arb(0)) for column in zip(*rows, strict=True)]

        return at

    def density_on(self, cell: Cell, factors: Sequence[fmpq]) -> arb_poly:
        """Return the series of a sum of the basic densities on a cell."""
        with precision(self.bits):
            return sum((each * arb(c) for each, c in zip(cell.densities, factors, strict=True)), arb_poly())

    def rough(self, factors: Floats, ends: Sequence[float]) -> Callable[[Floats], Floats]:
        starts, centres = (np.array([float(getattr(cell, key)) for cell in self.cells]) for key in ("start", "centre"))
        halves = centres - starts
        terms = [
            [[float(each[k] * arb(half) ** k) for k in range(32)] for each in cell.densities]
            for cell, half in zip(self.cells, halves, strict=True)
        ]
        table = np.einsum("ijk,j->ki", np.array(terms), factors)

        def density(x: Floats) -> Floats:
            cells = np.clip(np.searchsorted(starts, x) - 1, 0, len(starts) - 1)
            share, total = (x - centres[cells]) / halves[cells], np.zeros_like(x)
            for row in table[::-1]:
                total = total * share + row[cells]
            return total

        return density
