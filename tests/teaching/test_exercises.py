import csv
import json

import pytest

import exactgames as eg
from exactgames.teaching.exercises.building import TYPES


@pytest.mark.parametrize("shape", ["2x2", "2x4", "3x2", "3x3", "3x4", "4x4"])
@pytest.mark.parametrize("kind", TYPES)
def test_the_games_are_as_asked(shape, kind):
    made = eg.generate(shape, 3, type=kind, seed=2)
    assert len({str(sorted(map(sorted, each["payoffs"]))) for each in json.loads(made.json())}) > 1
    for _, _, solution in made:
        game, sets = solution.game, eg.optimal_sets(solution.game)
        assert "{}x{}".format(*game.shape) == shape and all(abs(a) <= 9 for row in game.payoffs for a in row)
        assert (
            max(p.denominator for p in (solution.value, *solution.row.probabilities, *solution.column.probabilities))
            <= 12
        )
        assert (sets.row.is_unique and sets.column.is_unique) == (kind != "family")
        assert not eg.check(game, row=solution.row.probabilities[::-1]) and not eg.check(game, value=-solution.value)
        assert kind != "mixed" or len(solution.row.support) == min(game.shape)
        assert kind != "saddle" or len(game.saddle_points) == 1
        assert kind != "dominance" or "strictly dominated" in eg.explain(game, "dominance").text()


def test_a_variant_depends_only_on_the_seed_and_the_id():
    alone, together = eg.generate(roster=["007"], seed=5), eg.generate(roster=["x", "007"], seed=5)
    assert alone.exercises[0] == together.exercises[1] != eg.generate(roster=["007"], seed=6).exercises[0]


def test_students_with_the_same_game_are_reported():
    assert eg.generate("2x2", entries="-1..3", roster=range(30)).repeats


@pytest.mark.parametrize("kind", ["mixed", "family"])
def test_generate_answer_and_grade(tmp_path, kind, compiled):
    made = eg.generate("2x3", 2, type=kind, roster=["007", 'Zoë "Z"', "a.b"])
    made.save(tmp_path, standalone=True)
    rows = list(csv.reader((tmp_path / "key.csv").read_text("utf-8").splitlines()))
    rows[2][1], rows[3][3] = "uniform", ""
    with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    grades = eg.grade(tmp_path / "assignment.toml", tmp_path / "in.csv", tmp_path / "out.csv")
    assert grades.scores == (("007", 6), ('Zoë "Z"', 5), ("a.b", 5))
    assert "3 pages" in compiled((tmp_path / "problems.tex").read_text("utf-8"))
    with pytest.raises(eg.GameError, match="would be lost"):
        eg.generate().save(tmp_path)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"max_denominator": 3}, "Raise --max-denominator"),
        ({"entries": "0..1"}, "No such game was found.*iden --entries"),
        ({"shape": "2x2", "entries": "-1..3", "count": 500}, "Lower --count|lower --count"),
        ({"shape": "1x3"}, "Change --shape"),
    ],
)
def test_an_impossible_request_names_the_constraint(options, says):
    with pytest.raises(eg.GameError, match=says):
        eg.generate(**options)
