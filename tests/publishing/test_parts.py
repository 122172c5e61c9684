"""A short answer gives only the parts that are asked, even where a kind prints them as tables or displays."""

from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples/book"


@pytest.mark.parametrize(
    ("game", "value", "strategy"),
    [
        ("mini-blackjack ones=2 twos=2", r"{1}{6}", "stand"),
        ("von-neumann-poker bet=2", r"{1}{9}", "fold"),
        ((EXAMPLES / "call.game").read_text(), "2^{n} - 1", "optimal"),
    ],
)
def test_an_answer_about_the_value_has_no_strategy(publish, game, value, strategy):
    question = f'[[question]]\nname = "NAME"\ngame = """{game}"""\n'
    publish(question.replace("NAME", "whole") + question.replace("NAME", "part") + 'parts = ["value"]')
    whole, part = (Path(f"out/answers/{name}.tex").read_text() for name in ("whole", "part"))
    assert value in part
    assert strategy in whole
    assert strategy not in part


BATTLE = '[[question]]\nname = "a"\ngame = "(7,1) (0,0); (0,0) (1,2)"\n'


@pytest.mark.parametrize(
    "book", [BATTLE, BATTLE + "pure = true", '[[question]]\nname = "a"\ngame = "2 1; 0 3"\nparts = ["equilibria"]']
)
def test_a_list_of_equilibria_does_not_repeat_the_matrix(publish, book):
    publish(book, "markdown")
    answer = Path("out/a.answer.md").read_text()
    assert "Payoffs" in answer
    assert "^*" not in answer


@pytest.mark.parametrize(
    ("keys", "cure"),
    [
        ("pure = true\nall = true", "Keep one of them"),
        ("pure = true\ndice = true", "Remove dice"),
        ('against = "R1"\nparts = ["column"]\nmethod = "lp"', "Remove method"),
    ],
)
def test_a_key_that_would_be_passed_over_is_refused(publish, keys, cure):
    result = publish(BATTLE + keys)
    assert result.exit_code != 0
    assert cure in " ".join(result.output.split())
