"""Compares the families in a certificate with the optimal step strategies of its game, by two linear programmes.

Only the higher hand may count. What a plan of the opponent earns is then linear in his hand on each cell, so the
trapezium rule bounds his best reply, and is exact against an optimal strategy if the grid holds his thresholds.
"""

from itertools import pairwise, product
from random import Random

import highspy
import numpy as np
import sympy

from tests.oracles.evaluating import evaluate

PARTS = 5  # each cell of the certificate's grid is cut into this many
TOLERANCE = 1e-5


def at(text, point):
    return evaluate(sympy.parse_expr(text, {name: sympy.Symbol(name) for name in point}), point)


def leaves(nodes, game, point, chance=1, taken=(frozenset(), frozenset())):
    """Both players' moves to each leaf, as (set, action), and its payoffs for x > y and x < y times its chance."""
    node = next(nodes)
    if isinstance(node, list):
        side, each = node[0], game["information_sets"][node[0]][node[1]]
        for action in each["actions"]:
            after = tuple(own | {(each["name"], action)} if k == side else own for k, own in enumerate(taken))
            yield from leaves(nodes, game, point, chance, after)
    elif "outcomes" in node:
        for share in node["probabilities"]:
            yield from leaves(nodes, game, point, chance * at(share, point), taken)
    else:
        texts = [[x] if isinstance(x, str) else [c for _, _, c in x] for x in (node["above"], node["below"])]
        yield taken, [float(chance * sum(at(text, point) for text in each)) for each in texts]


def plans(game, side):
    sets = game["information_sets"][side]
    return list(map(frozenset, product(*([(each["name"], a) for a in each["actions"]] for each in sets))))


def greatest(objective, rows):
    """The maximum of `objective` . x, where low <= row . x <= high for each (row, low, high)."""
    highs, size = highspy.Highs(), len(objective)
    highs.silent()
    highs.addVars(size, np.full(size, -np.inf), np.full(size, np.inf))
    highs.changeColsCost(size, np.arange(size), -objective)
    for row, low, high in rows:
        (places,) = np.nonzero(row)
        highs.addRow(low, high, len(places), places, row[places])
    highs.run()
    assert highs.getModelStatus() == highspy.HighsModelStatus.kOptimal, "no strategy meets the conditions"
    return -highs.getObjectiveValue()


class Steps:
    """A player's step strategies. The variables are each plan's share on each cell, and a guarantee at each cut."""

    def __init__(self, game, side, cuts, point):
        self.game, self.side, self.point, self.plans = game, side, point, plans(game, side)
        self.grid = [a + (b - a) * k / PARTS for a, b in pairwise(cuts) for k in range(PARTS)] + [1]
        self.widths = np.diff(np.array(self.grid, float))
        self.leaves = list(leaves(iter(game["nodes"]), game, point))
        self.cells = np.eye(len(self.widths))
        shares = np.eye(len(self.widths) * len(self.plans), len(self.widths) * (len(self.plans) + 1) + 1)
        self.rows = [(row, 0, 1) for row in shares] + [(self.row(cell, frozenset()), 1, 1) for cell in self.cells]

    def row(self, weights, moves):
        """The sum over the cells of a weight times the probability of making these moves."""
        return np.append(np.outer(weights, [moves <= plan for plan in self.plans]), np.zeros(len(self.grid)))

    def way_to(self, name, action):
        """An action and the player's moves on the way to it."""
        return frozenset.intersection(*(x[self.side] for x, _ in self.leaves if (name, action) in x[self.side]))

    def between(self, low, high):
        return np.array([low <= start < high for start in self.grid[:-1]]) * self.widths

    def optimal(self):
        """The rows for the strategies that secure the most."""
        side, rows = self.side, list(self.rows)
        for (k, hand), reply in product(enumerate(self.grid), plans(self.game, 1 - side)):
            row = (
                sum(
                    self.row(self.between(hand, 1) * pays[side] + self.between(0, hand) * pays[1 - side], taken[side])
                    for taken, pays in self.leaves
                    if taken[1 - side] <= reply
                )
                * (-1) ** side
            )
            row[k - len(self.grid)] = -1
            rows.append((row, 0, np.inf))
        secured = np.append(np.zeros(len(self.widths) * len(self.plans)), np.convolve(self.widths, [0.5, 0.5]))
        return [*rows, (secured, greatest(secured, rows) - 1e-11, np.inf)]

    def described(self, family):
        """The rows for the strategies that meet a family's conditions."""
        rows, point = list(self.rows), self.point
        allowed = [(name, self.between(at(a, point), at(b, point)), some) for name, a, b, some in family["allowed"]]
        for each in self.game["information_sets"][self.side]:
            for action in each["actions"]:
                may = sum(cells for name, cells, some in allowed if name == each["name"] and action in some)
                rows.append((self.row((may + 0 * self.widths) == 0, self.way_to(each["name"], action)), 0, 0))
        for condition in family["conditions"]:
            low, high = (at(end, point) for end in condition["for"] or "00")
            for hand in (x for x in self.grid if low <= x <= high):
                here = point | {self.game["hands"][1 - self.side]: hand}
                row = sum(
                    self.row(
                        float(at(kernel, here)) * self.between(at(a, here), at(b, here)), self.way_to(name, action)
                    )
                    for name, action, kernel, a, b in condition["integrals"]
                )
                bound, relation = float(at(condition["bound"], here)), condition["relation"]
                rows.append((row, -np.inf if relation == "<=" else bound, np.inf if relation == ">=" else bound))
        return rows


def confirm_families(certificate, point):
    """Require that random objectives have the same range on each family as on the optimal strategies."""
    game, section, random = certificate["game"], certificate["optimal_sets"], Random(0)
    for side, family in enumerate(section["families"]):
        if family is None or not all(at(text, point) for text in family.get("except", [])):
            continue
        steps = Steps(game, side, [at(text, point) for text in section["grid"]], point)
        ways = [steps.way_to(each["name"], a) for each in game["information_sets"][side] for a in each["actions"]]
        optimal, described = steps.optimal(), steps.described(family)
        for _ in range(2):
            parts = (steps.row([random.uniform(-1, 1) * x for x in steps.widths], way) for way in ways)
            objective = sum(parts, 0 * steps.rows[0][0])
            ends = [[greatest(objective * sign, rows) for sign in (1, -1)] for rows in (optimal, described)]
            assert np.allclose(*ends, 0, TOLERANCE), "the conditions do not describe the optimal strategies"
            assert family["unique"] in (None, sum(ends[0]) < TOLERANCE), "the claim of uniqueness is false"
