"""Tests the printed pages of matrices and trees with parameters or roots."""

import pytest

import exactgames as eg
from exactgames import catalog
from exactgames.report.document import Table, for_readers
from exactgames.report.text import plain
from tests.report.typography import faults

THREE = "x 6 4; -2 x 1; 1 3 x"


def tables(result):
    blocks = for_readers(result._report(False))
    return [[list(map(plain, row)) for row in x.rows] for x in blocks if isinstance(x, Table) and not x.is_bare]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["0 2; t 1", THREE, "a 0; 0 b", "a b; c d", "sqrt(2) 0; 0 1", "t 1 0; 0 t 2; 3 0 t^2"])
def test_pages_have_no_faults_of_typography(game):
    assert faults(eg.solve(game)) == faults(eg.explain(game)) == []


def test_one_table_has_the_value_and_strategies_of_every_case_and_the_margins_follow():
    cases, margins = tables(eg.explain("0 2; t 1"))
    assert cases == [
        ["1", "t <= 0", "0", "(1, 0)", "(1, 0)"],
        ["2", "0 < t <= 1", "t", "(0, 1)", "(1, 0)"],
        ["3", "t > 1", "2*t/(t + 1)", "((t - 1)/(t + 1), 2/(t + 1))", "(1/(t + 1), t/(t + 1))"],
    ]
    assert margins == [["1", "column C2", "2"], ["", "row R2", "-t"], ["2", "column C2", "1 - t"], ["", "row R1", "t"]]
    assert tables(eg.solve("0 2; t 1")) == [cases]


def test_each_case_is_traced_to_a_saddle_point_or_to_its_equations():
    text = " ".join(eg.explain("0 2; t 1").text().split())
    assert "In case 2, the entry t in row R2 and column C1 is a saddle point" in text
    assert all(each in text for each in ("t p2 = v", "2 p1 + p2 = v", "2 q2 = v", "t q1 + q2 = v"))
    assert "The strategy of Column is the only optimal one except when t = 1." in text


def test_a_long_denominator_is_named_and_equal_answers_share_a_row():
    solution = eg.solve(THREE)
    assert "D = 3 x^{2} - 13 x + 16" in solution.latex()
    assert tables(solution)[1][0] == ["1, 6", "Row", "(x^2 + x - 8, (x - 7)*(x - 2), x^2 - 5*x + 10)/D"]


def test_new_letters_differ_from_the_parameters():
    text = eg.explain("p 0; 0 v", assume="p > 0, v > 0").text()
    assert "p x1 = V" in text
    assert "v y2 = V" in text


def test_a_tree_has_a_column_for_each_case():
    assert ["Player I, with the loser: bet", "p/(2*(1 - p))", "1"] in tables(eg.solve(catalog.endgame(p="p")))[-1]
