from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactgames as eg
from tests.games import ACE_EIGHT, matrices

LABELLED = eg.MatrixGame(ACE_EIGHT, ["ace", "eight"], ["seven", "two"])


@pytest.mark.parametrize(
    "text",
    [
        "1 -2; -7 8",
        "1, -2; -7, 8;",
        "1 -2;\n-7 8",
        "  1  -2\n\n -7   8\n",
        "1\t-2\r\n-7\t8\r\n",
        "1,-2,\n-7,8,\n,,\n",
        "1;-2\n-7;8",
        "+1\u00a0−2\n–7 8",
        '"1","-2"\n"-7","8"',
        "[[1, -2], [-7, 8]]",
        "[[ 1. -2.]\n [-7.  8.]]",
        "[1 -2; -7 8]",
        "# a remark\n1 -2\n-7 8",
        "Exercise 3\n1 -2\n-7 8",
        "```\n1,-2\n-7,8\n```",
        "sep=|\n1|-2\n-7|8",
    ],
)
def test_plain_forms(text):
    assert eg.parse(text) == eg.MatrixGame(ACE_EIGHT)


@pytest.mark.parametrize(
    "text",
    [
        ",seven,two\nace,1,-2\neight,-7,8",
        "Card;seven;two\nace;1;-2\neight;-7;8",
        "seven two\nace 1 -2\neight -7 8",
        "seven two; ace 1 -2; eight -7 8",
        "Card game,,,\n,,,\n,,seven,two\n,ace,1,-2\n,eight,-7,8\n",
        "| | seven | two |\n|---|--:|--:|\n| ace | 1 | -2 |\n| eight | -7 | 8 |",
    ],
)
def test_labelled_forms(text):
    assert eg.parse(text) == LABELLED


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        (",0,1\n0,1,-2\n1,-7,8", ("0", "1"), ("0", "1")),
        (",5,6\nup,1,-2\ndown,-7,8", ("up", "down"), ("5", "6")),
        ("Row\\Column,1,2\n1,1,-2\n2,-7,8", ("1", "2"), ("1", "2")),
        ("row,L,R\n1,1,-2\n2,-7,8", ("1", "2"), ("L", "R")),
        ("(1,1) (1,2)\n(1,1) 1 -2\n(1,2) -7 8", ("(1,1)", "(1,2)"), ("(1,1)", "(1,2)")),
        (",x,x\n,1,-2\nb,-7,8", ("R1", "b"), ("x", "x (2)")),
    ],
)
def test_labels_are_not_taken_for_payoffs(text, rows, columns):
    assert eg.parse(text) == eg.MatrixGame(ACE_EIGHT, rows, columns)


@pytest.mark.parametrize("text", ["0,5;-1\n-3,5;4", "0,5\t-1\n-3,5\t4", "0,5 -1\n-3,5 4"])
def test_decimal_commas_are_read_and_reported(text):
    game = eg.parse(text)
    assert game.payoffs == ((Fraction(1, 2), -1), (Fraction(-7, 2), 4))
    assert "decimal commas" in str(game)


@pytest.mark.parametrize(("header", "says"), [("a b", "payoffs with parameters"), ("A B", "read as labels")])
def test_a_first_row_of_letters_is_read_with_a_note(header, says):
    assert says in str(eg.parse(f"{header}\n1 2\n3 4"))


def test_commas_on_one_line_separate_entries_and_say_so():
    game = eg.parse("1,5;2,5")
    assert game.payoffs == ((1, 5), (2, 5))
    assert "separating entries" in str(game)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (" \n", "empty"),
        ("1 2; 3", "Row 2 has 1 entry"),
        ("\t\t1\t2\n\t\t3\t4\n5", "Row"),
        ("1\n2 3", "Row 2 has 2 entries"),
        ("1 2;; 3 4", "Row 2 is empty"),
        ("1 2; 3 1/0", "Row 2, column 2"),
        ("nan 1\nnan 2", "Row 1, column 1"),
        ("NA NA\n1 2", "Row 1, column 1"),
        (",L,R\nT,1,\nB,-7,8", r"Row 1 \(line 2\), column 2: it is empty"),
        (",2,3\n4,5,6\n7,8,9", "Row 1, column 1: it is empty"),
        ("1,000, 2\n3,000, 4", "one number or two"),
        ("1,200;2\n3;4", "thousands or decimals"),
        ("1,5;2.5\n3;4", "has a point"),
        ("1 2\n3 4\n\n-1 -2\n-3 -4", "second block"),
        (",L,R,total\nT,1,2,1\nB,3,4,3", "summary"),
        ("Card,1,2\nace,1,-2\neight,-7,8", "labels or payoffs"),
        ("1,05-Jun\n2,3", "looks like a date"),
        ("1,(2)\n2,3", "not a number"),
        ("Card,seven,two\n", "is a word"),
        ("Card,seven,two\nace,about 1,-2\neight,-7,8", r"Row 1 \(line 2\), column 1"),
        ("1,n/a\n2,3", "not a number"),
        ("1,2,checked\n2,3,checked", "is a word"),
        ("T,a,b\nB,1,2", "header or hold parameters"),
        ("[[1 2 ... 9]\n [3 4 ... 8]]", "entries were left out"),
    ],
)
def test_bad_or_ambiguous_text_names_the_cause(text, says):
    with pytest.raises(eg.GameError, match=says):
        eg.parse(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(encoding, tmp_path):
    (tmp_path / "game.csv").write_bytes(";sept;deux\r\nAs;1;-2\r\nHuit é;-7;8\r\n".encode(encoding))
    assert eg.read(tmp_path / "game.csv") == eg.MatrixGame(ACE_EIGHT, ["As", "Huit é"], ["sept", "deux"])


def test_text_is_never_a_path(tmp_path):
    path = tmp_path / "game.csv"
    path.write_text("1,2\n3,4")
    with pytest.raises(eg.GameError):
        eg.solve(str(path))
    with pytest.raises(eg.GameError, match=r"exactgames\.read"):
        eg.solve(path)


@given(matrices(), st.sampled_from([("  ", "\n"), (", ", "\n"), ("\t", "\r\n"), (", ", "; ")]))
def test_a_written_matrix_reads_back(matrix, separators):
    within, between = separators
    assert eg.parse(between.join(within.join(map(str, row)) for row in matrix)) == eg.MatrixGame(matrix)


FORMULAS = st.sampled_from(
    ["0", "1", "-2", "t", "a", "-t", "1/t", "a/b", "2t", "1-t", "t^2", "sqrt(2)", "beta", "a*b", "t/2"]
)


@given(
    matrices([FORMULAS], side=3), st.sampled_from([(" ", "\n"), (", ", "\n"), ("\t", "\n"), (" ", "; ")]), st.booleans()
)
def test_formulas_are_never_taken_for_labels(matrix, separators, labelled):
    within, between = separators
    rows, columns = ["up", "mid", "down"][: len(matrix)], ["L", "M", "R"][: len(matrix[0])]
    if labelled and within != " ":
        table, game = (
            [["", *columns], *([a, *b] for a, b in zip(rows, matrix, strict=True))],
            eg.MatrixGame(matrix, rows, columns),
        )
    else:
        table, game = matrix, eg.MatrixGame(matrix)
    assert eg.parse(between.join(map(within.join, table))) == game
