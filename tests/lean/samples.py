"""Games that the tests of the text and the tests with Lean share."""

import random
from fractions import Fraction

import exactgames as eg

AWKWARD = ['a"b\\', "-/ #exit /-", "x\ntheorem t : False := sorry", "«end»", "theorem", "α\u202e\t\r\x00😀", "x1"]


def awkward_game():
    """Its labels, players, title and notes all look like Lean's code."""
    payoffs = [[int(i == j) + (i == j == 0) * -1 for j in range(7)] for i in range(7)]
    return eg.MatrixGame(payoffs, AWKWARD, AWKWARD, players=AWKWARD[1:3], title="/- \n#exit", notes=AWKWARD)


def random_game(seed):
    """A small game with few different entries, so that ties and families are common."""
    chance = random.Random(seed)
    entries = [Fraction(chance.randint(-4, 4), chance.randint(1, 3)) for _ in range(chance.randint(2, 5))]
    height, width = chance.randint(2, 7), chance.randint(2, 7)
    return eg.MatrixGame([chance.choices(entries, k=width) for _ in range(height)])
