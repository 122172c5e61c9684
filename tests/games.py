"""Games for the tests, and a plain definition of optimality to judge results by."""

import random
from fractions import Fraction

from hypothesis import strategies as st

ACE_EIGHT = [[1, -2], [-7, 8]]

tied = st.integers(-1, 1)
small = st.integers(-9, 9)
integers = st.one_of(small, st.integers(-(10**30), 10**30))
fractions = st.fractions(-9, 9, max_denominator=12)


@st.composite
def matrices(draw, kinds=(tied, small, integers, fractions), side=6):
    entries, height, width = draw(st.sampled_from(kinds)), draw(st.integers(1, side)), draw(st.integers(1, side))
    return draw(st.lists(st.lists(entries, min_size=width, max_size=width), min_size=height, max_size=height))


def integer_matrices(side=6):
    return matrices((tied, small, integers), side)


def random_matrix(height, width, size=100, seed=0):
    generator = random.Random(seed)
    return [[generator.randint(-size, size) for _ in range(width)] for _ in range(height)]


def negated_transpose(matrix):
    return [[-entry for entry in column] for column in zip(*matrix, strict=True)]


def guarantee(matrix, weights):
    """The least that the row player earns with these weights."""
    assert min(weights) >= 0
    totals = [sum(w * a for w, a in zip(weights, column, strict=True) if w) for column in zip(*matrix, strict=True)]
    return Fraction(min(totals)) / sum(weights)


def proved_value(matrix, x, y):
    """The value, after asserting that x and y both guarantee it."""
    value = guarantee(matrix, x)
    assert value == -guarantee(negated_transpose(matrix), y)
    return value
