"""Samples for the readers of numbers, conditions and games."""

import ast
from collections.abc import Iterator
from pathlib import Path

import exactgames as eg
from exactgames import catalog
from exactgames.formats.writer import written
from tests.compatibility.surface import STORED
from tests.formats.test_programs import EXTENSIVE, STRATEGIC, WORKBOOK

NUMBERS = ["-1/3", "1.5e-3", "1 2/3", "12.5%", "1,234.5", "0.(3)", "$-3", r"\frac{1}{\sqrt{2}}", "2½", "(1 + t)^2/3"]
FORMULAS = [
    "2 t^2 - 3 t/4 + sqrt(2)",
    "max(1, min(n, 2), 3) - abs(-n) + sign(n - 2)",
    "(1 < n <= 3 and not n == 2) + (n != 1 or n > 5)",
    "binomial(n, 2) + factorial(n) + floor(7/2) + ceil(n/2) + n % 2",
    "d[1] + a[n, n - 1] ** 2",
    "(1 + sqrt(5))^(1/2) / 2^-n",
]
CONDITIONS = ["0 <= a < b <= 1", "a != 1 and b > 0; n = 3", "d[i] > 0, d[1] < max(2, n)", "(a^2 + b/2 >= 1/a) & b > -1"]
TABLES = [
    "1 -2; -7 8",
    "Title of the game\n\n      seven  two\nace     1   -2\neight  -7  8.5",
    'A \\ B;links;"re;chts"\noben;1,5;-2\nunten;0;1.234,5',
    ",L,R,row min\nT,1,2,1\nB,3,0,0\ncolumn max,3,2,",
    "\tL\tR\nT\t3, 3\t0, 5\nB\t5, 0\t1, 1",
    "T | 1 2\nB | 3 t",
    "T: (1, 2)\nB: (3, 4)",
    "(2, 1) (0, 0); (0, 0) (1, 2)",
    "+---+---+\n| 1 | 2 |\n+---+---+\n| 3 | 0 |\n+---+---+",
    "1 2\n\n3 0\n\n2 1\n",
]
LATEX = [
    r"A = \begin{pmatrix} 1 & -\frac{1}{2} \\ \sqrt{2} & t^{2} \end{pmatrix}",
    r"\bordermatrix{ & L & R \cr T & 1 & 2 \cr B & 3 & 0}",
    r"\begin{game}{2}{2}[Ann][Bob] & $L$ & $R$ \\ $T$ & $2,1$ & $0,0$ \\ $B$ & $0,0$ & $1,2$ \end{game}",
    r"\begin{tabular}{cc|cc} & & \multicolumn{2}{c}{Bob} \\ & & L & R \\ \hline"
    r" \multirow{2}{*}{Ann} & T & 1 & 2 \\ & B & 3 & 0 \end{tabular}",
]
CODE = [
    "[[1, -2], [Fraction(1, 3), 8]]",
    "{{1, 2}, {3, Sqrt[2]}}",
    "import numpy as np\nA = np.array([[3, 0], [5, 1]])  # Row\nB = A.T\ngame = nash.Game(A, B)",
    ">>> A\narray([[ 1. , -2. ],\n       [ 0.5,  8. ]])",
    'A <- matrix(c(1, 2, 3, 4), nrow = 2, byrow = TRUE)\nrownames(A) <- c("T", "B")',
    "     [,1] [,2]\n[1,]    1    2\n[2,]    3    0",
    ">> A\nA =\n   1.0e+03 *\n    1.0000    2.0000\n    0.0030         0",
    "julia> A\n2×2 Matrix{Rational{Int64}}:\n 1//2  1//1\n 3//1  0//1",
]
RULES = [
    "players I II\nI picks i from 1..inf secretly\nII picks j from 1..inf\npayoff: sign(i - j)",
    "players I II\nassume d[i] > 0\nI picks i from 1..3 secretly\nII picks j from 1..3\npayoff: (i == j) d[i]",
    "G = [p H, 1; 1 - p, -H]\nH = [1/(2 - p); 3/4]\nassume 0 < p < 1",
    "G(n) = [G(n-1), 0; 0, G(n-2)]; G(0) = G(1) = 1",
]


def exported(*forms: str) -> list[str]:
    """Return some games as the library writes them."""
    games = [catalog.ace_eight(), catalog.endgame(), eg.parse("(2, 1) (0, 0); (0, 1/2) (1, 2)")]
    return [written(game, form).decode() for form in forms for game in games[: 2 if form == "lp" else 3]]


def game_texts() -> dict[str, list[str]]:
    """Return the samples of each form in which a game may be written."""
    rules = [*(path.read_text("utf-8") for path in sorted(STORED.glob("games/*.game"))), *RULES]
    outcomes = 'NFG 1 R "G" { "A" "B" } { { "T" "B" } { "L" } } "" { { "win" 1, -1 } { "" -1/2, 0.5 } } 1 2'
    return {
        "tables": [*TABLES, *exported("csv", "md")],
        "latex": [*LATEX, *exported("tex")],
        "code": CODE,
        "nfg": [outcomes, *exported("nfg")],
        "efg": exported("efg"),
        "xml": [STRATEGIC, EXTENSIVE, WORKBOOK],
        "lp": exported("lp"),
        "rules": [text for text in rules if "players" in text and "= [" not in text],
        "stages and recursions": [text for text in rules if "= [" in text],
    }


def texts_in_tests() -> Iterator[str]:
    """Yield the texts that the readers' own tests hold, which cover many more layouts."""
    for path in sorted(Path(__file__).parents[1].glob("formats/test_*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(text := node.value, str):
                yield from [text] * (len(text) > 10 and sum(map(str.isdigit, text)) > 2)
