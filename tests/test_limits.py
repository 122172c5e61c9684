"""Input just past a limit is refused before the work starts, and input at the limit is not."""

import re
import shlex
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import exactgames as eg
from exactgames import catalog, limits
from exactgames.cli import main
from exactgames.exact.elimination import annihilator
from exactgames.lp.sparse.condensing import CondensedEstimate

PLAYERS = "players I II\n"
HANDS = PLAYERS + "deal x to I, y to II from [0, 1]\n"
SQUARE = PLAYERS + "I picks x from [0, 1] secretly\nII picks y from [0, 1]\npayoff: "
SIZED = PLAYERS + "I picks i from 1..n secretly\nII picks j from 1..n\n"
INFINITE = SIZED.replace("..n", "..inf")
RECURSION = "G(n) = [1, 0; 0, G(n-1)]\n"
SEXES = "(2, 1) (0, 0); (0, 0) (1, 2)"
MEETING = "; ".join(" ".join("(1, 1)" if i == j else "(0, 0)" for j in range(9)) for i in range(9))
PRIMES = 2, 3, 5, 7, 11, 13, 17, 19


def table(rows, columns, corner="1"):
    return corner + "\n".join(["1 " * columns] * rows)[1:]


def cycle(length, stage):
    return "\n".join(f"G{k} = " + stage.replace("X", f"G{(k + 1) % length}") for k in range(length))


def spread(entry, count):
    return ", ".join(entry.format(k + 1) + f": 1/{count}" for k in range(count))


# Each has a limit, a command in which - stands for the game's text, and that text.
AT_THE_EDGE = [
    (limits.CELLS, "solve foxholes n=5002", ""),
    (limits.DIGITS, "solve -", "(10^1000)^1001 0; 0 1"),
    (limits.EXPONENT, "solve -", "1e100001 0; 0 1"),
    (limits.SCALED_DIGITS, "solve -", table(101, 100, "1e-99999")),
    (limits.BLOTTO_SIZE, "solve blotto attackers=10001 defenders=1 fields=1", ""),
    (limits.DECK, "solve -", PLAYERS + "deal x to I from 1..10001\nI a: x\nI b: 0"),
    (limits.NESTING, "solve -", "(" * 101 + "t" + "+1)" * 101 + " 0; 0 1"),
    (limits.DEGREE, "solve -", "t^61 0; 0 1"),
    (limits.TERMS, "solve -", "(a+b+c+d)^21 0; 0 1"),
    (limits.ROOTS, "solve -", " ".join(f"sqrt({prime})" for prime in PRIMES[:6])),
    (limits.PARAMETERS, "solve -", "a b c d; e f g 0"),
    (limits.SYMBOLIC_SEQUENCES, "solve -", table(2, 299, "t+1")),
    (limits.ANSWER_DEGREE, "solve -", table(5, 5, "t^49")),
    (limits.DECIMALS, "solve morra --digits 100001", ""),
    (limits.ROUNDS, "explain morra --method fictitious --steps 10001", ""),
    (limits.ROUNDS_DIGITS, "explain - --method fictitious --steps 560", "1e900 0; 0 1"),
    (limits.ITERATED_TERMS, "explain - --method shapley --steps 10000", cycle(11, "[1 + X/2, 0; 0, 1]")),
    (limits.NODES, "solve kuhn-poker ranks=746", ""),
    (limits.PLANS, "convert - --to csv", PLAYERS + "deal x to I from 1..17\nI a: x\nI b: 0"),
    (limits.STRATEGIC_CELLS, "convert vnm-poker ranks=12 --to csv", ""),
    (limits.SET_SEQUENCES, "solve - --all", PLAYERS + "deal x to I from 1..1000\nI a: x\nI b: 0"),
    (limits.SEARCHED_PLANS, "equilibria vnm-poker ranks=10", ""),
    (limits.HAND_DEGREE, "solve -", HANDS + "I a: x^13\nI b: y"),
    (limits.BETTING_ACTIONS, "solve -", HANDS + "".join(f"I b{k}: {k} x\n" for k in range(101))),
    (limits.STATES, "solve - n=2000001", RECURSION + "G(1) = 1"),
    (limits.ENDLESS_STATES, "solve -", cycle(301, "[X, 1; 1, 0]")),
    (limits.FORMULA_CYCLE_STATES, "solve - --assume 0<t<1", cycle(21, "[t X, 1; 1, 0]")),
    (limits.RECURSION_LINES, "solve -", RECURSION + "\n".join(f"G({k}) = 1" for k in range(100))),
    (limits.INDICES, "solve -", "G(a,b,c,d,n) = [1, 0; 0, G(a,b,c,d,n-1)]; G(a,b,c,d,1) = 1"),
    (limits.INDEX_DIGITS, "solve -", RECURSION + f"G({10**100}) = 1"),
    (limits.TABLE_ROWS, "solve foxholes n=2..1002", ""),
    (limits.SQUARE_DEGREE, "solve -", SQUARE + "x^13 - y"),
    (limits.SQUARE_CURVES, "solve -", SQUARE + "+".join(f"(x < y + {k}/30)" for k in range(25))),
    (limits.DRAWN_LEAVES, "draw - -o a.tex", PLAYERS + "I picks i from 1..201\npayoff: i"),
    (limits.DRAWN_LEAVES // 4, "draw - -o a.tex", table(2, 51)),
    (5, "draw guess-it mine=6 -o a.tex", ""),
    (limits.EXERCISES, "generate --count 100001", ""),
    (limits.ANSWER_LENGTH, f"check morra --row {'1' * 1_000_001}", ""),
    (200, "check - --value t^201", "t 0; 0 1"),
    (12, "check morra --value " + "+".join(f"sqrt({2**k})" for k in range(13)), ""),
    (128, "check morra --value " + "+".join(f"sqrt({prime})" for prime in PRIMES), ""),
    (limits.ANSWERED_CHOICES, f"check - --row '{spread('{}', 2001)}'", INFINITE + "payoff: sign(i - j)"),
    (limits.ANSWER_STEPS, "check - --value 'sum(1/k^2, k, 1, 50001)'", SIZED + "payoff: i == j"),
    (limits.DISTRIBUTION_LENGTH, f"check - --row {'1' * 5_001}", SQUARE + "x - y"),
    (limits.DISTRIBUTION_PARTS, f"check - --row '{spread('{}/101', 101)}'", SQUARE + "x - y"),
    (limits.DISTRIBUTION_DIGITS, f"check - --row 'density (x + {'1' * 1001})^10 on [0, 1]'", SQUARE + "x - y"),
]
# These take long to reach, or a large file, so they are lowered to 0.
LOWERED = [
    ("FILE_BYTES", "solve -", "1 2"),
    ("ALGEBRAIC_DEGREE", "solve -", "sign(sqrt(2) + sqrt(3) - sqrt(5 + 2*sqrt(6))) 0; 0 1"),
    ("SYMBOLIC_WORK", "solve -", "t 0; 0 1"),
    ("BRANCHES", "solve -", "a 0; 0 b"),
    ("BRANCH_DEPTH", "solve -", "a 0; 0 b"),
    ("PROOF_ATTEMPTS", "solve -", "a b; c d"),
    ("MOVES", "solve -", PLAYERS + "I a: 1\nI b: 0"),
    ("CONTINUATIONS", "solve kuhn-poker --all", ""),
    ("CYCLE_STATES", "solve -", "G = [1 + G/2, 0; 0, 1]"),
    ("RARE_DIGITS", "solve -", "G = [G, 1; 1, 0]"),
    ("BIMATRIX_CELLS", "equilibria -", SEXES),
    ("SEARCH_NODES", "equilibria -", MEETING),
    ("SEARCH_CELLS", "equilibria -", MEETING),
    ("EQUILIBRIA", "equilibria -", SEXES),
    ("FACE_VERTICES", "equilibria -", "; ".join(["(0, 0) " * 9] * 8 + ["(0, 0) " * 8 + "(1, 1)"])),
    ("FAMILY_CORNERS", "check von-stengel-game --row '(p, 1 - p, 0) for 0 <= p <= 1'", ""),
    ("NASH_SUBSETS", "equilibria von-stengel-game", ""),
    ("DOMINANCE_STEPS", "equilibria - --dominance strict", SEXES),
    ("SUBGAME_STEPS", "equilibria centipede --subgame-perfect", ""),
    ("ROUNDING_CASES", "check - --row 0.67,0.33", SEXES),
    ("DISTRIBUTION_STEPS", "check - --row 'density 2x on [0, 1]'", SQUARE + "x - y"),
]


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """Runs a command that must be refused and write nothing, and gives the limit that it names."""
    monkeypatch.chdir(tmp_path)

    def run(command, game=""):
        words = shlex.split(command) if "'" in command else command.split()
        done = CliRunner().invoke(main, words, input=game, catch_exceptions=False)
        assert done.exit_code == 2 and not list(Path().iterdir()), done.output[-300:]
        named = re.search(r"limit (?:is|of) ([\d,]*\d)[^.]*\. [A-Z]", " ".join(done.output.split()))  # and a way on
        assert named, done.output[-300:]
        return int(named[1].replace(",", ""))

    return run


@pytest.mark.parametrize(("limit", "command", "game"), AT_THE_EDGE, ids=lambda each: str(each)[:20])
def test_a_command_just_past_a_limit_names_it_and_gives_a_way_on(refusal, limit, command, game):
    assert refusal(command, game) == limit


@pytest.mark.parametrize(("name", "command", "game"), LOWERED, ids=lambda each: each[:20])
def test_a_command_past_a_lowered_limit_names_it_and_gives_a_way_on(refusal, monkeypatch, name, command, game):
    monkeypatch.setattr(limits, name, 0)
    assert refusal(command, game) == 0


def test_a_game_with_formulas_may_have_as_many_strategies_as_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "SYMBOLIC_SEQUENCES", 4)
    assert eg.solve("t 0; 0 t", assume="t > 0").value.subs("t", 6) == 3


@pytest.mark.parametrize("command", ["solve kuhn-poker --digits 100001", "draw leduc -o a.tex"])
def test_a_refusal_does_not_wait_for_the_solution(refusal, monkeypatch, command):
    monkeypatch.setattr("exactgames.kinds.tree.kind.TreeKind.solve", lambda *_: pytest.fail("It was solved."))
    assert refusal(command) in (limits.DECIMALS, limits.DRAWN_LEAVES)


def test_a_sequence_of_mixtures_is_not_followed_too_far():
    sequence = eg.solve(INFINITE + "payoff: i == j").column
    with pytest.raises(eg.LimitError, match="1,000,001, and the limit is 1,000,000"):
        sequence.at(limits.SPREAD_CHOICES + 1)


def test_a_programme_too_large_for_numpy_alone_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "CELLS_WITHOUT_HIGHS", 5)
    with pytest.raises(eg.LimitError, match=r"6, and the limit is 5.*highspy"):
        CondensedEstimate(SimpleNamespace(objective=[1, 1, 1], rows=[{}, {}]))


@pytest.mark.parametrize(
    ("name", "command", "game", "says"),
    [
        ("VERTICES", "solve - --all --json", "0 0 0", '"vertices_cut": true'),
        ("CENTRE_DIMENSION", "solve - --all --json", "0 0 0", '"central": null'),
        ("EXACT_DIGITS", "solve - --json", "G = [H, 0; 0, 1]\nH = [3^20000, 0; 0, 1]", '"bounds"'),
        ("ITERATE_DIGITS", "explain - --method shapley --json", cycle(1, "[1 + X/7, 0; 0, 1]"), 'early": true'),
        ("PROFILE_NODES", "equilibria - --subgame-perfect", PLAYERS + "I a: 1, 1\nI b: 1, 1", "Only 1 of"),
    ],
)
def test_an_answer_that_a_limit_cuts_short_says_so(monkeypatch, name, command, game, says):
    assert says not in CliRunner().invoke(main, command.split(), input=game).output
    monkeypatch.setattr(limits, name, 1)
    assert says in CliRunner().invoke(main, command.split(), input=game).output


@pytest.mark.parametrize(
    ("name", "game", "says"),
    [
        ("RECURSION_SECONDS", RECURSION + "G(1) = 1", "cases in the table"),
        (
            "INFINITE_SECONDS",
            INFINITE + "payoff: sign(i - j) (1 - 3 (max(i, j) >= 3 min(i, j)))",
            "not proved that the game has a value",
        ),
        ("ENDLESS_SECONDS", "G = [t G, 1; 1, 0]", "not found within"),
    ],
)
def test_a_search_that_has_no_time_says_what_is_missing(monkeypatch, name, game, says):
    monkeypatch.setattr(limits, name, -1)
    assert says in CliRunner().invoke(main, ["solve", game, *["--assume", "0 < t < 1"] * ("t G" in game)]).output


def test_a_minimal_polynomial_that_takes_too_much_work_is_refused(monkeypatch):
    root = eg.solve(catalog.hilo_draw(0, 1))._root
    monkeypatch.setattr(limits, "ELIMINATION", 0)
    with pytest.raises(eg.LimitError, match="towards a minimal polynomial"):
        annihilator(root, root.context.gens()[0] ** 2)


def test_a_workbook_is_refused_by_its_unpacked_size(tmp_path, monkeypatch):
    eg.write("1 2", path := tmp_path / "game.xlsx")
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", path.stat().st_size)
    with pytest.raises(eg.LimitError, match="unpacked workbook"):
        eg.read(path)


def test_a_game_too_wide_for_a_workbook_is_not_written(tmp_path):
    with pytest.raises(eg.LimitError, match="16,384 columns"):
        eg.write([[0] * 16_384], tmp_path / "game.xlsx")


def test_a_perfect_tree_may_not_be_too_deep():
    with pytest.raises(eg.LimitError, match="31, and the limit is 30"):
        eg.evaluate_perfect_tree(limits.PERFECT_DEPTH + 1, lambda _: 1)


def test_the_manual_states_every_limit_with_its_present_value():
    """Each figure in docs/limits.md is followed by a comment that names its constant."""
    root = Path(__file__).parent.parent
    stated = re.findall(r"([\d,]+) <!-- (?:([\w.]+)\.)?(\w+) -->", (root / "docs/limits.md").read_text("utf-8"))
    for figure, module, name in stated:
        home = import_module(f"exactgames.{module}") if module else limits
        assert figure == f"{getattr(home, name):,}", name
    assert set(filter(str.isupper, vars(limits))) - {name for _, _, name in stated} == {"SQUARE_SECONDS"}  # in shares
    for path in (root / "exactgames/checker").glob("*.py"):
        source = path.read_text("utf-8")
        for name in re.findall(r"(?:require_within|past_limit)\(\s*(MOST_\w+)", source):
            if f"\n{name} =" in source:
                assert (f"checker.{path.stem}", name) in {each[1:] for each in stated}


def test_a_root_may_have_as_many_digits_as_the_limit_and_no_more():
    assert eg.parse(f"sqrt({'9' * 100}) 0; 0 1").shape == (2, 2)
    with pytest.raises(eg.LimitError, match="digits under a root: 101"):
        eg.parse(f"sqrt(1{'0' * 99}1) 0; 0 1")


@pytest.mark.parametrize(
    "build",
    [
        lambda: catalog.foxholes(5002),
        lambda: catalog.morra(71),
        lambda: catalog.blotto(100, 100),
        lambda: catalog.liars_dice(8),
        lambda: catalog.guess_it(1415, 1415),
    ],
)
def test_a_classic_that_is_too_large_is_refused_before_it_is_built(build):
    with pytest.raises(eg.LimitError, match="Too many"):
        build()
