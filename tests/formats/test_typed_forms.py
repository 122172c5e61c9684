"""Round brackets, marked labels and titles, each of which can also mean something else."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactgames as eg
from tests.games import ACE_EIGHT, matrices

PENNIES = [[1, -1], [-1, 1]]


@pytest.mark.parametrize(
    ("text", "payoffs"),
    [
        ("((1,-2),(-7,8))", ACE_EIGHT),
        ("A = ((1, -2),\n     (-7, 8),\n)", ACE_EIGHT),
        ("[(1, -2), (-7, 8)]", ACE_EIGHT),
        ("([1, -2], [-7, 8])", ACE_EIGHT),
        ("(1 -2)\n(-7 8)", ACE_EIGHT),
        ("( 1, -2 )\n( -7, 8 )", ACE_EIGHT),
        ("(1 -2) (-7 8)", ACE_EIGHT),
        ("(1 -2; -7 8)", ACE_EIGHT),
        ("(((1,-1),(-2,2)),((-7,7),(8,-8)))", ACE_EIGHT),
        ("((1,-1),(-1,1))", PENNIES),
        ("np.array([(1,-1),(-1,1)])", PENNIES),
        ("(1 -1)\n(-1 1)", PENNIES),
        ("{1,-1}\n{-1,1}", PENNIES),
        ("((0, 2), (t, (1 - t)/2))", [[0, 2], ["t", "(1 - t)/2"]]),
        ("(1,2,3) (4,5,6)", [[1, 2, 3], [4, 5, 6]]),
    ],
)
def test_round_brackets_that_hold_rows(text, payoffs):
    game = eg.parse(text)
    assert game == eg.MatrixGame(payoffs)
    assert "brackets" in " ".join(game.notes)


@pytest.mark.parametrize(
    ("text", "payoffs"),
    [
        ("(1,-1) (-2,2)\n(-7,7) (8,-8)", ACE_EIGHT),
        ("(1,-1);(-2,2)\n(-7,7);(8,-8)", ACE_EIGHT),
        ("[(1,-1), (-2,2); (-7,7), (8,-8)]", ACE_EIGHT),
        ("((1,-1) (-2,2); (-7,7) (8,-8))", ACE_EIGHT),
        ("[[(1, -1), (-2, 2)]]", [[1, -2]]),
        ("My game\n;L;R\n(1,1);(1,-1);(-2,2)\n(1,2);(-7,7);(8,-8)", ACE_EIGHT),
        ("(1 - t)\n(2 - t)", [["1 - t"], ["2 - t"]]),
        ("(bet) (1 + t)/2", [["bet", "(1 + t)/2"]]),
        ("(bet,-bet) (0,0)\n(0,0) (t,-t)", [["bet", 0], [0, "t"]]),
        ("1 | -2\n-7 | 8", ACE_EIGHT),
        ("T | 1 - t\nB | 2 - t", [["1 - t"], ["2 - t"]]),
        (",L,R\nA: 1,1,-2\nB: 2,-7,8", ACE_EIGHT),
        ("S1: up,1,-2\nS2: down,-7,8", ACE_EIGHT),
        ("Bet 1,1,-2\nBet 5,-7,8", ACE_EIGHT),
    ],
)
def test_brackets_and_marks_that_belong_to_cells(text, payoffs):
    assert eg.parse(text).payoffs == eg.MatrixGame(payoffs).payoffs


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        ("Row 1: 1 -2\nRow 2: -7 8", ["Row 1", "Row 2"], None),
        ("Row 1: 1 -2; Row 2: -7 8", ["Row 1", "Row 2"], None),
        ("Row 1: [1, -2]\nRow 2: [-7, 8]", ["Row 1", "Row 2"], None),
        ("T: 1, -2\nB: -7, 8", "TB", None),
        ("Exercise 3\na: 1 -2\nb: -7 8", "ab", None),
        ("5: 1 -2\n9: -7 8", "59", None),
        ("L, R\nT: 1, -2\nB: -7, 8", "TB", "LR"),
        ("T | 1 -2\nB | -7 8", "TB", None),
        ("T | (1,-1) (-2,2)\nB | (-7,7) (8,-8)", "TB", None),
        ("1 | 1 -2\n2 | -7 8", "12", None),
        ("    L  R\nT | 1 -2\nB | -7 8", "TB", "LR"),
        ("  | L  R\n--+-----\nT | 1 -2\nB | -7 8", "TB", "LR"),
        ("  | 3  4\n5 | 1 -2\n9 | -7 8", "59", "34"),
    ],
)
def test_a_colon_or_a_bar_ends_a_label(text, rows, columns):
    game = eg.parse(text)
    assert game == eg.MatrixGame(ACE_EIGHT, list(rows), columns and list(columns))
    assert "was read as a label" in " ".join(game.notes)


@pytest.mark.parametrize("title", ["My game", "Notes from class", "Problem set 3"])
@pytest.mark.parametrize(
    "matrix",
    [
        "1 -2\n-7 8",
        "1 -2; -7 8",
        "[[1, -2], [-7, 8]]",
        "import numpy as np\nA = np.array([[1, -2],\n  [-7, 8]])",
        "(1 -2)\n(-7 8)",
        "matrix(c(1,-7,-2,8), nrow=2)",
        "     [,1] [,2]\n[1,]    1   -2\n[2,]   -7    8",
        "   0  1\n0  1 -2\n1 -7  8",
        "⎡1   -2⎤\n⎢      ⎥\n⎣-7  8 ⎦",
    ],
)
def test_a_title_above_any_form(title, matrix):
    game = eg.parse(f"{title}\n{matrix}")
    assert (game, game.title) == (eg.MatrixGame(ACE_EIGHT), title)
    assert f"The line {title!r} was read as a title." in game.notes


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("(1,-2) (-7,8)", r"'\(1,-2\)' could be a row, or both players' payoffs"),
        ("(1,-1)\n(-1,1)", "could be a row"),
        ("[(1,-1), (-1,1)]", "could be a row"),
        ("T: 1,-1\nB: -1,1", "could be a row"),
        ("(1 -t)\n(2 -t)", "'2 -t' could be one entry or several"),
        ("T | 1 -t\nB | 2 -t", "one entry or several"),
        ("(1 -2)\n(-7 8 9)", "Row 2 has 3 entries"),
        ("(1 +,2) (0,0)\n(0,0) (0,0)", r"Row 1, column 1: '1 \+' is not a number"),
        ("(NA,0) (0,0)\n(0,0) (0,0)", "'NA' is not a number"),
        ("5 | 1 -2\n9 | -7 8", "'9' before the bar could be a label or a payoff"),
        ("T: s, 1\nB: t, 2", "'B: t' could be one label"),
        ("T 1, -2\nB 7, 8", "'T 1' could be one label"),
        ("Row 1 1 -2\nRow 2 -7 8", "'Row 1' could be one label"),
        ("T\t1 -2\nB\t-7 8", "Row 1, column 1: '1 -2' looks like several entries"),
        ("T | 1, 2\nB |,", "Row"),
        ("L,R\n1,about -2\n-7,8", "column 2: 'about -2' has a word before its number"),
        ("Card,,L\nT,,1\nM,,2\nB,,3", "column 1: it is empty"),
        ("1,000\n2,000", "one number or two"),
        ("Rock Paper Scissors\n0 -1\n1 0", "has 3 labels, but row 1 has 2 entries.*Before a title"),
        ("My game\n0 1 -2\n1 -7 8", "could be a title"),
        ("  My game\n  0 1 -2\n  1 -7 8", "could be a title"),
        ("Top (1, 2, 3)\n(4, 5, 6)\n(7, 8, 9)", "Row|line"),
        ("1/2\n[[1, -2], [-7, 8]]", "Row|line"),
        ("c(1, -2, -7, 8)", r"is a vector in R.*matrix\(c\("),
        ("x <- list(c(1, -2), c(-7, 8))", "is a vector in R"),
        ("[1]  1 -2 -7  8", "is a vector in R"),
        ("rbind(T=c(1,-2), B=c(-7,8))", "paste what R prints"),
    ],
)
def test_what_has_two_readings_or_none_is_refused(text, says):
    with pytest.raises(eg.GameError, match=says):
        eg.parse(text)


@given(
    matrices(),
    st.sampled_from(["({1})", "[{1}]", "Row {0}: {1}", "S{0} | {1}", "{0}: ({1})"]),
    st.sampled_from([" ", ", "]),
    st.sampled_from(["", "A small game\n"]),
)
def test_rows_are_read_rightly_or_not_at_all(matrix, form, separator, title):
    lines = [form.format(k, separator.join(map(str, row))) for k, row in enumerate(matrix, 1)]
    if min(len(matrix), len(matrix[0])) > 1:
        try:
            assert eg.parse(title + "\n".join(lines)).payoffs == eg.MatrixGame(matrix).payoffs
        except eg.GameError as error:
            assert "could be" in str(error) or "could hold" in str(error)


@pytest.mark.parametrize("text", ["1: (0 0)\n2: (1 1/2)", "Row 1: 0 0\nRow 2: 1 1/2"])
def test_the_other_rows_tell_two_entries_from_a_mixed_number(text):
    assert eg.parse(text).payoffs == eg.MatrixGame([[0, 0], [1, "1/2"]]).payoffs


def test_words_that_are_read_as_parameters_on_one_line_get_a_note():
    assert "use --labels rows" in " ".join(eg.parse("up 1 2; down 2 1").notes)
    assert eg.parse("up 1 2; down 2 1", labels="rows").rows == ("up", "down")
    assert not eg.parse("a 1; b 2").notes


@pytest.mark.parametrize(
    "text",
    [
        "title Two stages\nplayers Ann Bob\nassume t > 0\n G = [t, 0; 0, 1 + H/2]\nH = [1 2]",
        "players Ann Bob\ndeal x to Ann from J < Q\nAnn bet, Bob call : 2 x\nAnn bet, Bob fold : 1\nAnn pass : x",
    ],
)
def test_rules_may_have_non_breaking_spaces(text):
    assert eg.parse(text.replace(" ", "\xa0")) == eg.parse(text)
