"""Games with a constant sum, used as a chapter on general sums uses them."""

import pytest
from click.testing import CliRunner

import exactgames as eg
from exactgames import limits
from exactgames.cli import main

PENNIES = "(1, -1) (-1, 1); (-1, 1) (1, -1)"
TENS = "(3, 7) (6, 4); (5, 5) (2, 8)"


@pytest.mark.parametrize("figure", ["responses", "payoffs"])
def test_the_figures_of_both_payoffs_are_drawn(figure, tmp_path):
    expected = eg.draw(eg.BimatrixGame([[1, -1], [-1, 1]], [[-1, 1], [1, -1]]), figure).latex()
    assert eg.draw(PENNIES, figure).latex() == eg.draw(eg.solve(PENNIES), figure).latex() == expected
    result = CliRunner().invoke(main, ["draw", PENNIES, "--figure", figure, "-o", str(tmp_path / "a.tex")])
    assert result.exit_code == 0
    assert "E_{1}" in (tmp_path / "a.tex").read_text()


@pytest.mark.parametrize(
    ("game", "value", "status"),
    [(TENS, "(4,6)", 0), (TENS, "(4, 6)", 0), (TENS, "(6, 4)", 1), (TENS, "(4, 5)", 2), ("3 6; 5 2", "(4,-4)", 0)],
)
def test_a_value_may_be_both_payoffs(game, value, status):
    assert CliRunner().invoke(main, ["check", game, "--value", value]).exit_code == status


def test_a_refused_search_points_to_solve_only_for_a_constant_sum(monkeypatch):
    monkeypatch.setattr(limits, "BIMATRIX_CELLS", 1)
    with pytest.raises(eg.LimitError, match="solve --all"):
        eg.equilibria(PENNIES)
    with pytest.raises(eg.LimitError, match=r"pure equilibria\.$"):
        eg.equilibria("(2, 1) (0, 0); (0, 0) (1, 2)")


def test_sums_that_differ_only_in_a_late_digit_are_not_called_constant():
    with pytest.raises(eg.GameError, match="has no value"):
        eg.solve(eg.BimatrixGame([[10**50, 10**50]], [[0, 1]]))
