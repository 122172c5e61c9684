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


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("I picks i from 1..n secret", "end it with 'secretly'"),
        ("I picks i from 1..n (secretly)", "end it with 'secretly'"),
        ("I picks i from 1..3 secretly now", "end it with 'secretly'"),
        ("chance i from 1..2 seen II", "chance by 'seen by'"),
        ("deal i to I from 1..3 seen by II", "chance by 'seen by'"),
    ],
)
def test_a_word_after_a_range_is_no_parameter(line, cure):
    with pytest.raises(eg.GameError, match=f"Line 2: .*{cure}"):
        eg.parse(f"players I II\n{line}\nII picks j from 1..2\npayoff: i == j")


def test_a_range_may_end_in_a_parameter_called_secret():
    rules = "players I II\nI picks i from 1..secret secretly\nII picks j from 1..secret\npayoff: i == j"
    assert 3 * eg.solve(eg.parse(rules, {"secret": 3})).value == 1


def test_a_linear_programme_may_have_spaces_at_the_ends_of_its_lines(tmp_path):
    eg.write(game := eg.catalog.ace_eight(), path := tmp_path / "game.lp")
    assert eg.parse(path.read_text("utf-8").replace("\n", " \t\n")).payoffs == game.payoffs


@pytest.mark.parametrize("end", ["\r", "\r\n", "\r\r\n"])
def test_toml_may_have_any_line_ends(tmp_path, end):
    (path := tmp_path / "answers.toml").write_bytes(end.join(["[[answer]]", 'game = "1 2"', 'value = "1"']).encode())
    assert (eg.audit(path).checked, eg.audit(path).findings) == (1, ())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('game =\xa0"1 2"', "A no-break space stands there"),
        ("game = “1 2”", "A left double quotation mark stands there"),
        ("```toml", "The line reads '```toml'"),
    ],
)
def test_a_fault_in_toml_is_named(tmp_path, line, cause):
    (path := tmp_path / "answers.toml").write_text(f"[[answer]]\n{line}\n", "utf-8")
    with pytest.raises(eg.GameError, match=f"line 2, .*{cause}"):
        eg.audit(path)


@pytest.mark.parametrize("answer", ["1*1*1*1*5", "5 (1 + 1) (2 - 1) (3 - 2) (4 - 3)"])
def test_a_product_past_the_limit_is_for_review(monkeypatch, answer):
    monkeypatch.setattr("exactgames.limits.ANSWER_TERMS", 3)
    assert "Too many factors in a product" in eg.check("5 6", value=answer).value.feedback


def test_a_list_past_the_limit_is_for_review(monkeypatch):
    monkeypatch.setattr("exactgames.limits.ANSWER_ITEMS", 4)
    assert "too long a list" in eg.check([[0]] * 8, row="(" + ", ".join([r"\frac18"] * 8) + ")").row.feedback


def test_a_sum_past_the_limit_is_for_review(monkeypatch):
    monkeypatch.setattr("exactgames.limits.ANSWER_TERMS", 4)
    assert eg.check("4 5", value="1 + 1 + 1 + 1").value.verdict == "exact"
    assert "Too many terms in a sum" in eg.check("5 6", value="1 + 1 + 1 + 1 + 1").value.feedback


@pytest.mark.parametrize(("decimals", "verdict"), [("33", "rounded"), ("25", "wrong"), ("250", "wrong")])
def test_a_long_whole_part_does_not_excuse_wrong_decimals(decimals, verdict):
    whole = "9" * 25
    assert eg.check(f"{3 * int(whole) + 1}/3", value=f"{whole}.{decimals}").value.verdict == verdict


def test_an_index_that_only_looks_like_a_digit_is_refused():
    with pytest.raises(eg.GameError, match="plain digits"):
        eg.solve("d_1 0; 0 d_2", assume="d[①] > 0, d[1] < 2")


def test_a_chain_past_the_limit_is_for_review(monkeypatch):
    monkeypatch.setattr("exactgames.limits.ANSWER_TERMS", 3)
    assert "Too many sides" in eg.check("1 1; 1 1", row="(p, 1 - p), 0 < p < 1 < 2 < 3").row.feedback


def test_only_a_few_readings_of_a_very_long_answer_are_tried():
    found = eg.check("G = [G, 1; 1, 0]", row="(1" + " - e," * 400 + " e)").row
    assert found.verdict == "review" and "too many ways" in found.feedback
