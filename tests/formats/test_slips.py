"""Slips of the pen and odd characters, which must be read rightly or refused with a way on."""

import pytest

import exactgames as eg


@pytest.mark.parametrize("mark", "|;")
def test_a_label_in_csv_may_hold_another_separator(mark):
    game = eg.parse(",a|b,c|d\nx|y,1,2\ny|z,3,4".replace("|", mark))
    assert game == eg.MatrixGame([[1, 2], [3, 4]], [f"x{mark}y", f"y{mark}z"], [f"a{mark}b", f"c{mark}d"])
    with pytest.raises(eg.GameError, match="put the label in double quotes"):
        eg.parse("x|y,1,2\ny|z,3,4".replace("|", mark))


@pytest.mark.parametrize("move", ["secretly {}", "secretely {}", "{} (secretly)", "{} [secret]"])
def test_a_misplaced_secretly_does_not_make_an_open_move(move):
    with pytest.raises(eg.GameError, match=r"Line 2: .*end it with 'secretly'"):
        eg.parse(f"players I II\nI {move.format('left')}, II a: 1\nI {move.format('right')}, II a: 2")


def test_rules_of_nothing_but_titles_are_refused():
    with pytest.raises(eg.GameError, match="naming the two players"):
        eg.parse("title a: b\ntitle c: d")


@pytest.mark.parametrize("payoff", ["exp(x - y)", "erf(x)"])
def test_a_game_on_intervals_offers_only_functions_that_work_there(payoff):
    rules = f"players I II\nI picks x from [0, 1] secretly\nII picks y from [0, 1]\npayoff: {payoff}"
    for read, text in (eg.parse, rules), (eg.SquareGame, payoff):
        with pytest.raises(eg.GameError, match=r"are abs, min, max and sign[.,]"):
            read(text)


@pytest.mark.parametrize(
    ("game", "value", "verdict"),
    [
        ("(4, 6) (5, 5); (3, 7) (2, 8)", "4,6", "review"),
        ("(4.6, 5.4) (5, 5); (3, 7) (2, 8)", "4,6", "review"),
        ("(4.5, 5.5) (5, 5); (3, 7) (2, 8)", "4,5", "exact"),
        ("(4, 6) (5, 5); (3, 7) (2, 8)", "3,7", "wrong"),
        ("-1 0; -2 3", "-1,1", "review"),
        ("-1.1 0; -2 3", "-1,1", "exact"),
    ],
)
def test_a_comma_in_a_value_could_part_two_payoffs(game, value, verdict):
    assert eg.check(game, value=value).value.verdict == verdict
