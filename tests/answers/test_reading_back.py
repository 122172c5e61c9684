"""Whatever the product prints as an answer, in text, Markdown or LaTeX, reads back as exact."""

import json
import os
import re
from random import Random

import pytest

import exactgames as eg
from exactgames import catalog
from exactgames.answers.verdicts import Rules
from exactgames.report import Cases, Display, Facts, Paragraph, Table, latex, line, markdown, text
from exactgames.report.document import in_print, one_version
from exactgames.report.names import called
from exactgames.teaching.checking import judge_of
from tests.trees import random_tree

SEEDS = range(int(os.environ.get("EXAMPLES", "60")) // 5)
FORMS = {"text": (text.plain, "\n"), "markdown": (markdown.inline, "  \n"), "latex": (latex.inline, " \\\\\n")}
LABELS = [
    ["Heads", "Tails", "Edge", "Lost", "Bent"],
    ["1", "2", "3", "4", "5"],
    ["2", "0", "1", "10", "-1"],
    ["A", "B", "C", "D", "E"],
    ["(1,1)", "(1,2)", "(2,1)", "(2,2)", "(3,0)"],
    ["go left", "go right", "stay put", "play", "the rest"],
    ["x_1", "x_2", "50%", "a&b", "α"],
    ["p", "q", "r", "s", "t"],
    ["bet", "Bet", "R1", "1/2", "fold*"],
]
POKER = "players I II\ndeal x to I, y to II from [0, 1]\nI check: sign(x - y)\nI bet, II fold: 1\nI bet, II call: "


def matrix(dice, entries, labelled=True, most=5):
    height, width = dice.randint(1, most), dice.randint(1, most)
    rows = [[dice.choice(entries) for _ in range(width)] for _ in range(height)]
    names = [dice.choice(LABELS)[:size] if labelled and dice.random() < 0.8 else None for size in (height, width)]
    return eg.MatrixGame(rows, *names, constant_sum=dice.choice([0, 0, 0, 1]))


def stages(dice, entries):
    def grid(later):
        return "; ".join(", ".join(dice.choice([*entries, *later]) for _ in range(2)) for _ in range(2))

    return eg.parse(f"G = [H, 1; {dice.choice(entries)}, {dice.choice(['0', '-H', 'H/2'])}]\nH = [{grid([])}]")


FAMILIES = {
    "matrix": lambda dice: matrix(dice, [-3, -1, 0, 1, 2, "1/2", 7]),
    "matrix with ties": lambda dice: matrix(dice, [0, 1]),
    "roots": lambda dice: matrix(dice, [0, 1, -1, "sqrt(2)", "sqrt(3)"], most=2),
    "parameter": lambda dice: matrix(dice, [0, 1, -1, 2, "t", "1 - t", "t^2", "t^3 - t"], False, 2),
    "parameters": lambda dice: matrix(dice, [0, 1, "a", "b"], False, 2),
    "tree": lambda dice: random_tree(dice, depth=3),
    "stages": lambda dice: stages(dice, ["0", "1", "2", "-1"]),
    "stages with a parameter": lambda dice: stages(dice, ["0", "1", "t", "-1"]),
    "cycle": lambda dice: eg.parse(f"G = [{dice.randint(0, 3)} + G/2, -1; {dice.randint(-3, 0)}, 2 - G/3]"),
    "hands": lambda dice: eg.parse(f"{POKER}{dice.randint(2, 9)} sign(x - y)"),
}
CLASSICS = {
    "morra": catalog.morra,
    "foxholes": lambda: catalog.foxholes(9),
    "blotto": lambda: catalog.blotto(4, 3),
    "kuhn": catalog.kuhn_poker,
    "leduc": lambda: catalog.leduc(2),
    "sequential morra": catalog.morra_sequential,
    "endgame": lambda: catalog.endgame(p="p"),
    "guess it": lambda: catalog.guess_it(2, 2),
    "blackjack": lambda: catalog.mini_blackjack(2, 2),
    "stud": lambda: catalog.hilo_stud_sequential(1, 3),
    "symbolic stud": catalog.hilo_stud_sequential,
    "symbolic poker": catalog.von_neumann_poker,
    "cubic breakpoint": lambda: eg.parse("t^3-t 1"),
    "five thresholds": lambda: catalog.hilo_draw_sequential("1/10", 1),
    "cubic threshold": lambda: catalog.hilo_draw(0, "3/2"),
}


def terse_answers(solution):
    """Yield each answer in the terminal's layout as its part, its lines, and whether it claims to be every optimum."""
    parts = dict(zip(solution.game.players, ("row", "column"), strict=True)) | {
        "Value": "value",
        "Conjectured value": "value",
    }
    found, when = {}, None
    for block in one_version(solution._report(True), is_printed=False):
        if isinstance(block, Cases):
            found["value"] = [line(value, "   for ", where) for value, where in block.cases]
        elif isinstance(block, Table) and block.header[0] == ("When",):
            for k, part in enumerate(("row", "column"), 1):
                found[part] = [line(row[0], "  ", row[k]) for row in block.rows]
        for heading, lines in block.items if isinstance(block, Facts) else ():
            if heading == "When":
                when = lines[0]
            elif part := parts.get(heading.strip()):
                found.setdefault(part, []).extend([*([line("When ", when)] if when else []), *lines])
    for part, lines in found.items():
        remarks = [each for each in lines if text.plain(each).startswith(("Not unique:", "the same"))]
        yield from ((part, [each], True) for each in remarks if each != ("the same",))
        if own := [each for each in lines if each not in remarks]:
            yield part, own + definitions(solution, part, [own]), False


def table_answers(solution):
    """Yield each answer that a book sets as a table, as its part and its rows, without the other columns."""
    sides = zip(solution.game.players, ("row", "column"), strict=True)
    parts = {name: part for player, part in sides for name in (player, called(player))}
    found, ranges, by_case, player = {}, {}, {}, None
    for block in one_version(solution._report(True), is_printed=True):
        if isinstance(block, Paragraph):
            said = text.plain(in_print(block.content))
            player = next((parts[name] for name in parts if re.search(f"^{name} plays|for {name} to", said)), None)
        if not isinstance(block, Table) or block.is_bare:
            continue
        header = [text.plain(in_print(cell)) for cell in block.header]
        for row in block.rows:
            first = text.plain(in_print(row[0]))
            if header[:2] == ["Case", "Range"]:
                ranges[first] = row[1]
            if header[0] == "Case":
                for name, cell in zip(header, row, strict=True):
                    if part := (parts | {"Value": "value"}).get(name):
                        found.setdefault(part, []).extend([ranges[case], cell] for case in first.split(", "))
            elif header[0] == "Choice" and ranges:
                part = next(parts[name] for name in parts if re.match(f"{name}[,:]", first))
                for case, cell in zip(header[1:], row[1:], strict=True):
                    by_case.setdefault((part, case.removeprefix("Case ")), []).append([row[0], cell])
            elif header[:2] == ["State", "Play"] or (header[0] == "Size" and player):
                found.setdefault(player, []).append(row[: 2 if header[0] == "State" else None])
            elif header[0] == "Player" and header[-1] == "Action":
                player = parts.get(first, player)
                found.setdefault(player, []).append(row[1:])
    for (part, case), rows in by_case.items():
        found.setdefault(part, []).extend([[ranges[case]], *rows])
    return found.items()


def printed_answers(solution):
    """Yield each answer in each format as its part, its text, and whether it claims to be every optimum."""
    for part, lines, every in terse_answers(solution):
        lines = [each for each in lines if not text.plain(each).startswith("picks")]
        yield from ((part, joint.join(map(render, lines)), every) for render, joint in FORMS.values())
    for part, rows in table_answers(solution):
        defined = definitions(solution, part, rows) or displayed_thresholds(solution)
        for form, pattern, rule in (("markdown", "| {} |", " | "), ("latex", "{}", " & ")):
            render, joint = FORMS[form]
            lines = [pattern.format(rule.join(map(render, row))) for row in rows]
            yield part, joint.join([*lines, *map(render, defined)]), False


def displayed_thresholds(solution):
    """Return the formulas in which a book says what the thresholds are."""
    displays = (each for each in one_version(solution._report(True), is_printed=True) if isinstance(each, Display))
    return [line(each) for block in displays for each in block.formulas if re.match(r"[ab]_\{\d+\} &?=", each.latex)]


def definitions(solution, part, rows):
    """Return the lines that say what the letters in some rows of a table stand for."""
    used = " ".join(text.plain(cell) for row in rows for cell in row)
    found = []
    for block in one_version(solution._report(True), is_printed=False):
        for heading, lines in block.items if isinstance(block, Facts) else ():
            if heading == "Where":
                found += [each for each in lines if each[0].text in used]
            elif heading in ("Thresholds", "Equations") and hasattr(solution, "_equations") and part != "value":
                found += [each for each in lines if not text.plain(each).startswith(("value", " "))]
    return found


def assert_reads_back(game):
    judge = judge_of(game)
    solution = eg.solve(game)
    answers = list(printed_answers(solution))
    answers += [("value", solution.value, False)]
    if not isinstance(solution.value, eg.ImplicitNumber):  # whose JSON is a formula in the thresholds
        answers += [("value", json.loads(solution.json())["value"], False)]
    answers += [("row", solution.row, False), ("column", solution.column, False)]
    if not game.symbols and game._kind in ("matrix", "tree") and game._is_rational and "Leduc" not in game.title:
        sets = eg.optimal_sets(game)
        answers += [(part, each.text(), True) for part, each in (("row", sets.row), ("column", sets.column))]
    for part, answer, every in answers:
        if answer and answer != "has no move":
            found = judge.judge(part, answer, Rules(wants_all=every))
            is_decimal = part == "value" and str(answer).startswith("about")
            assert found.verdict == ("rounded" if is_decimal else "exact"), (part, answer, found, str(game))
    assert len(answers) > 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("family", "seed"), [(name, seed) for name in FAMILIES for seed in SEEDS if name != "parameters" or seed % 6 == 0]
)
def test_the_answers_to_random_games_read_back(family, seed):
    assert_reads_back(FAMILIES[family](Random(f"{family} {seed}")))


@pytest.mark.slow
@pytest.mark.parametrize("name", CLASSICS)
def test_the_answers_to_the_classics_read_back(name):
    assert_reads_back(CLASSICS[name]())
