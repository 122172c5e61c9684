"""Finds the extreme optimal strategies of a small matrix by trying every square system, in floating point."""

from itertools import combinations

import numpy as np

CLOSE = 1e-9


def row_corners(payoffs):
    height, width = payoffs.shape
    # The unknowns are the probabilities and the guarantee, and each of these forms must be at least 0.
    forms = np.block([[np.eye(height), np.zeros((height, 1))], [payoffs.T, -np.ones((width, 1))]])
    points = []
    for tight in combinations(forms, height):
        if abs(np.linalg.det(system := np.array([*tight, [1] * height + [0]]))) > CLOSE:
            points.append(np.linalg.solve(system, [0] * height + [1]))
    points = [point for point in points if min(forms @ point) > -CLOSE]
    value = max(point[-1] for point in points)
    return np.array([point[:-1] for point in points if point[-1] > value - CLOSE])


def corners(payoffs):
    """Each player's corners, perhaps with repeats."""
    payoffs = np.array(payoffs, float)
    return row_corners(payoffs), row_corners(-payoffs.T)


def are_unique(payoffs):
    return [bool(np.ptp(own, axis=0).max() < 1e-7) for own in corners(payoffs)]


def saddle_points(payoffs):
    cells = [(i, j) for i, row in enumerate(payoffs) for j in range(len(row))]
    return [(i, j) for i, j in cells if min(payoffs[i]) == payoffs[i][j] == max(row[j] for row in payoffs)]
