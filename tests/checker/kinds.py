"""A small solution for each kind of certificate. tests/compatibility stores the certificate of each."""

from unittest.mock import patch

import exactgames as eg
from exactgames import catalog, limits
from exactgames.kinds.continuous.steps import solver

HANDS = "players I II\ndeal x to I, y to II from [0, 1]\n"
CHECK_OR_BET = HANDS + "I check: sign(x - y)\nI bet, II fold: 1\nI bet, II call: "
ENDLESS_PICKS = {"i": "1..inf", "j": "1..inf"}


def forgetful():
    second = eg.Move("A", {"l": 1, "r": 0}, "second"), eg.Move("A", {"l": 0, "r": 2}, "second")
    return eg.TreeGame(eg.Move("A", dict(zip("lr", second, strict=True))), ["A", "B"])


def simultaneous():
    replies = eg.Move("B", {"l": 1, "r": 1}, "unseen"), eg.Move("B", {"l": 0, "r": 2}, "unseen")
    return eg.solve(eg.TreeGame(eg.Move("A", dict(zip("ud", replies, strict=True))), ["A", "B"]))


def sized(payoff):
    return eg.SizedGame(payoff, {"i": "1..n", "j": "1..n"})


def square(payoff):
    return eg.solve(eg.SquareGame(payoff))


def bounded_stages(text="G = [0, 1; 3, -G/2]"):
    with patch.object(limits, "CYCLE_DEGREE", 1):
        return eg.solve(text)


def searched_equilibria():
    with patch("exactgames.kinds.bimatrix.solver.LISTED_SIDE", 0):
        return eg.equilibria("(3, 3) (3, 3); (2, 2) (5, 6); (0, 3) (6, 1); (-1, 9) (1, 0)")


def rough_hands():
    game = catalog.hilo_draw("3/10", 1)
    with patch.multiple(solver, FIRST_CELLS=3, MOST_ROUNDS=1):
        return eg.solve(game)


def bounded_hands():
    with patch.object(solver, "symmetry_of", return_value=None):
        return rough_hands()


def rough_square(payoff):
    with patch("exactgames.kinds.square.solver.Search.exact", return_value=None):
        return square(payoff)


KINDS = {
    "matrix": lambda: eg.pure_optima(catalog.ace_eight()),
    "optimal sets": lambda: eg.optimal_sets(catalog.foxholes(n=6)),
    "tree": lambda: eg.pure_optima(catalog.morra_sequential()),
    "tree's optimal sets": lambda: eg.optimal_sets(catalog.kuhn_poker()),
    "plans": lambda: eg.optimal_sets(forgetful()),
    "roots": lambda: eg.solve("sqrt(2) 0; 0 sqrt(3)"),
    "one parameter": lambda: eg.solve("t^3 1; t+1 2", assume="t > -5"),
    "tree with a parameter": lambda: eg.solve(catalog.endgame(p="p")),
    "continuous hands": lambda: eg.solve(catalog.von_neumann_poker(2)),
    "symbolic stakes": lambda: eg.solve(catalog.hilo_stud()),
    "irrational thresholds": lambda: eg.solve(catalog.hilo_draw(0, "3/2")),
    "stages": lambda: eg.solve(catalog.guess_it(2, 1)),
    "bounded stages": bounded_stages,
    "discounted stages": lambda: eg.solve("G = [1 + G/2, 0; 0, H/2]\nH = 1"),
    "an endless stage": lambda: eg.solve("G = [G, 1; 1, 0]"),
    "stages with a parameter": lambda: eg.solve("G = [t, 0; 0, H]\nH = [1; t]"),
    "several parameters": lambda: eg.solve("a 0; 0 1/b", assume="a/b >= 0"),
}
VARIANTS = {
    "equilibria": lambda: eg.equilibria("(2, 1) (0, 0); (0, 0) (1, 2)"),
    "equilibria with a search tree": searched_equilibria,
    "an infinite matrix": lambda: eg.solve(eg.InfiniteGame("i == j", ENDLESS_PICKS)),
    "a matrix without a value": lambda: eg.solve(eg.InfiniteGame("sign(i - j)", ENDLESS_PICKS)),
    "atoms in a field": lambda: square("y^3 - 2 x y^2 + x^3"),
    "a density with a root": lambda: square("(x < y)(x - (1 - x) y) + (x > y)(1 - 2y)"),
    "a square without a value": lambda: square("1 - 2 (x < y < x + 1/2) - (x == y) - (y == x + 1/2)"),
    "a bounded square": lambda: square("x - y (y <= x)"),
    "no optimal strategy on a square": lambda: square("(x < y)(2x - 1) + (x > y)(1 - 2y^2)"),
    "a recursion": lambda: eg.solve("G(n) = [1, 0; 0, G(n-1)]; G(1) = 1"),
    "every size": lambda: eg.solve(catalog.foxholes(n="n")),
    "every size with a parameter": lambda: eg.solve(sized("(i == j) b^i"), assume="b > 1"),
    "a conjecture": lambda: eg.solve(sized("(i == j) factorial(i)")),
    "a pure row": lambda: eg.pure_optima("1 1; 2 0; 0 2"),
    "a cut list of vertices": lambda: eg.optimal_sets("1 1; 1 1; 0 2", max_vertices=1),
    "a pure strategy in a tree": lambda: eg.pure_optima(catalog.endgame(p="3/4")),
    "unique optima": lambda: eg.solve("3 0; 1 2"),
    "a family of optima": lambda: eg.solve("1 1; 0 2"),
    "a centre and some vertices": lambda: eg.optimal_sets("0 0 0", max_vertices=1),
    "simultaneous choices": simultaneous,
    "a search for a pure optimum": lambda: eg.pure_optima(catalog.bin_packing([1, 1, 4], bins=2)),
    "uniqueness with a parameter": lambda: eg.solve("1 t; 1 0"),
    "a pure plan": lambda: eg.pure_optima(forgetful()),
    "tree with roots": lambda: eg.solve(catalog.endgame(bet="sqrt(2)")),
    "an irrational bound": lambda: eg.solve("t^3-t 1"),
    "a root of a parameter": lambda: eg.solve("sqrt(t) 1; 2-t 0"),
    "tree with several parameters": lambda: eg.solve(catalog.endgame(p="p", bet="b")),
    "hands and chance": lambda: eg.solve(HANDS + "chance c = 1 with 1/3, 0 with 2/3 seen by II\nII a: c\nII b: y"),
    "bounded hands": bounded_hands,
    "symmetric hands": rough_hands,
    "symmetric stages": lambda: bounded_stages("S = [0, G, -1; -G, 0, 2; 1, -2, 0]\nG = [0, 1; 3, -G/2]"),
    "a symmetric square": lambda: rough_square("(x - y)(1 - 3 x y - (x + y)^3) + 1/3"),
    "a symmetric square that jumps": lambda: rough_square("sign(x - y)(1 - x - y - x y)"),
    "an irrational value of hands": lambda: eg.solve(CHECK_OR_BET + "(2 + max(x, y)) sign(x - y)"),
    "stakes in pieces": lambda: eg.solve(CHECK_OR_BET + "s sign(x - y)", assume="s >= 0"),
    "families of hands": lambda: eg.optimal_sets(catalog.von_neumann_poker(2)),
    "families for all stakes": lambda: eg.optimal_sets(catalog.borel_poker()),
    "a bounded later stage": lambda: bounded_stages("S = [G, 0]\nG = [0, 1; 3, -G/2]"),
    "an irrational endless stage": lambda: eg.solve("G = [0, 1; 3, -G]"),
    "an endless stage for the second": lambda: eg.solve("S = [G, 0; 0, -1]\nG = [G, G, -1; G, -1, 0; -1, 0, 0]"),
    "stages with a symbolic chance": lambda: eg.solve("G = [p H, 1; 1 - p, -H]\nH = [1/(2 - p); 3/4]"),
}
