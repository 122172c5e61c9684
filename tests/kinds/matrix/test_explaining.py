import random
from fractions import Fraction
from itertools import permutations

import pytest

import exactgames as eg
from exactgames import catalog
from exactgames.core.gate import Gate
from exactgames.core.page import Page
from exactgames.kinds.matrix.explaining.automorphisms import Search, orbits_of
from exactgames.kinds.matrix.explaining.worked import ASKED, worked
from exactgames.report import Facts, Paragraph
from exactgames.report.document import Drawing
from exactgames.report.text import plain
from tests.report.typography import faults

BLOTTO = "4 2 1 0; 1 3 0 -1; -2 2 2 -2; -1 0 3 1; 0 1 2 4"
DURER = [[16, 3, 2, 13], [5, 10, 11, 8], [9, 6, 7, 12], [4, 15, 14, 1]]


def words(game, method="auto"):
    return " ".join(eg.explain(game, method).text().split())


def random_matrix(rng, largest=5):
    """Return a matrix of any shape, often with ties, and often with a planted form that is then shuffled."""
    form = rng.choice(["plain", "plain", "symmetry", "symmetry", "skew", "triangle", "diagonal", "heavy"])
    height, width, top = rng.randint(1, largest), rng.randint(1, largest), rng.choice([1, 2, 9])
    width = width if form in ("plain", "symmetry") else height
    a = [[rng.randint(-top, top) for _ in range(width)] for _ in range(height)]
    rows, columns = rng.sample(range(height), height), rng.sample(range(width), width)
    if form == "skew":
        return [[a[i][j] - a[j][i] for j in columns] for i in columns]
    if form == "symmetry":
        for start in [(i, j) for i in range(height) for j in range(width)]:
            i, j = start
            while (cell := (rows[i], columns[j])) != start:
                i, j = cell
                a[i][j] = a[start[0]][start[1]]
        return a
    if form != "plain":
        sign, kept = rng.choice([1, -1]), {"triangle": int.__lt__, "diagonal": int.__eq__, "heavy": int.__ne__}[form]
        a = [
            [sign * rng.randint(top, 4 * top) if i == j else a[i][j] * kept(i, j) for j in range(width)]
            for i in range(height)
        ]
    return [[a[i][j] for j in columns] for i in rows]


def random_game(seed):
    rng = random.Random(seed)
    matrix = random_matrix(rng)
    labels = [range(len(matrix)), range(1, len(matrix[0]) + 1)] if rng.random() < 0.3 else []
    return eg.MatrixGame(matrix, *labels)


@pytest.mark.slow
@pytest.mark.parametrize("method", ["auto", *ASKED])
def test_every_method_finds_an_optimum_and_ends_in_the_solvers(method):
    for seed in range(200 if method == "auto" else 30):
        game = random_game(seed)
        solution, explanation = eg.solve(game), eg.explain(game, method)
        (p, q), _ = worked(Page([], Gate()), game, method)
        cells = {(r, c): game.payoffs[i][j] for i, r in enumerate(game.rows) for j, c in enumerate(game.columns)}
        assert sum(p.values()) == sum(q.values()) == 1
        assert min(*p.values(), *q.values()) >= 0
        assert min(sum(p[r] * cells[r, c] for r in p) for c in game.columns) == solution.value
        assert max(sum(q[c] * cells[r, c] for c in q) for r in game.rows) == solution.value
        (closing,) = (block for block in explanation._blocks if isinstance(block, Facts))
        shown = [plain(lines[0]) for _, lines in closing.items]
        assert shown == [str(solution.value), str(solution.row), str(solution.column)]
        sets = eg.optimal_sets(game)
        assert ("one of many" in " ".join(explanation.text().split())) != (sets.row.is_unique and sets.column.is_unique)
        assert faults([block for block in explanation._blocks if not isinstance(block, Drawing)]) == []


@pytest.mark.parametrize(
    ("game", "methods", "says"),
    [
        (BLOTTO, "symmetry dominance oddments", "C1, C2, C3 and C4 with probabilities 1/18, 4/9, 4/9 and 1/18"),
        (BLOTTO, "symmetry dominance oddments", "swap R1 with R5 and R2 with R4, and swap C1 with C4 and C2 with C3"),
        (BLOTTO, "symmetry dominance oddments", "the working reached has t = 1/18, which gives (1/18, 4/9, 4/9,"),
        (catalog.blotto(), "symmetry dominance oddments", "v = (1 * 1/3 + 1 * 2/3)/(1 + 1) = 1/2"),
        ("1 -1; -1 1", "oddments", "1 - (-1) = 2"),
        (DURER, "sums", "wins 34/4 = 17/2"),
        ("0 2 0; 0 0 3; 1 0 0", "diagonal", "1/v = 1/2 + 1/3 + 1 = 11/6"),
        ("1 -1 -1; 0 1 -1; 0 0 1", "triangular", "against C3, so p3 = 4v"),
        ("0 1 -1; 1 -1 -1; 0 0 1", "triangular", "Take R2, R1 and R3 in that order"),
        ("0 1 -2; -1 0 3; 2 -3 0", "skew", "(p1, p2, p3) = (1/2, 1/3, 1/6)"),
        ("1 2 -1; 2 -1 4; -1 4 -3", "indifference", "(p1, p2, p3) = (1/4, 1/2, 1/4), with v = 1"),
        ("5 1 0 1; 0 6 1 2; 1 0 7 1; 2 1 0 8", "inverse", "is invertible"),
        ("5 0 1 4; 0 6 1 -1; 1 0 7 3", "support", "So the guess was right"),
        (catalog.foxholes(), "dominance sums", "(p(A), p(B), p(C), p(D)) = (1/3, s, 1/3 - s, 1/3)"),
        (catalog.morra(), "skew", "4/7 <= s <= 3/5"),
        ("1 1 1 2", "saddle", "This family has dimension 2"),
    ],
)
def test_the_argument_that_a_teacher_would_give(game, methods, says):
    assert eg.explain(game).methods == tuple(methods.split())
    assert says in words(game)


def test_a_magic_square_takes_under_fifty_lines():
    jaina = [[7, 12, 1, 14], [2, 13, 8, 11], [16, 3, 10, 5], [9, 6, 15, 4]]
    invertible = [[1, 2, 15, 16], [13, 14, 3, 4], [12, 7, 10, 5], [8, 11, 6, 9]]
    repeating = [[1, 1, 3, 3], [3, 3, 1, 1], [3, 3, 1, 1], [1, 1, 3, 3]]
    assert all(len(eg.explain(square).text().splitlines()) < 50 for square in (DURER, jaina, invertible, repeating))


def test_a_method_that_is_asked_for_is_used_or_declined():
    assert eg.explain(DURER, "pivot").methods == ("pivot",)
    assert "Symmetry does not apply" in words("1 -2; -7 8", "symmetry")


def test_dice_appear_only_on_request():
    assert "Roll a die" in eg.explain("1 -2; -7 8", dice=True).text()
    assert "Roll a die" not in words("1 -2; -7 8")


def test_the_search_has_the_orbits_of_the_whole_group():
    rng = random.Random(1)
    for _ in range(150):
        a = random_matrix(rng, 4)
        height, width = len(a), len(a[0])
        group = [
            [*rows, *(height + j for j in columns)]
            for rows in permutations(range(height))
            for columns in permutations(range(width))
            if [[a[i][j] for j in columns] for i in rows] == a
        ]
        found = Search(a).generators()
        assert all(each in group for each in found)
        expected = {tuple(sorted({each[k] for each in group})) for k in range(height + width)}
        assert set(map(tuple, orbits_of(height + width, found))) == expected


def test_huge_groups_and_rows_that_only_look_alike():
    def rings(*sizes):
        ends = [(sum(sizes[:k]), size) for k, size in enumerate(sizes)]
        pairs = [(start + i, start + (i + 1) % size) for start, size in ends for i in range(size)]
        return [[int(j in pair) for j in range(12)] for pair in pairs]

    for matrix, count in ([[0] * 12] * 12, 2), (rings(*[1] * 12), 2), (rings(3, 3, 6), 4), (rings(2, 2, 2, 2, 4), 4):
        search = Search(matrix)
        assert len(orbits_of(24, search.generators())) == count
        assert not search.is_cut


@pytest.mark.parametrize("game", [catalog.foxholes(), catalog.morra(), BLOTTO, "1 1 1 2", [[Fraction(1, 2)] * 7]])
def test_families_are_printed_in_the_house_style(game):
    for result in eg.optimal_sets(game), eg.optimal_sets(game, max_vertices=1), eg.pure_optima(game):
        assert faults([Paragraph(each) for side in (0, 1) for each in result._lines(side, False)]) == []
