"""Sizes are told before a game is built. With a limit lowered to a game's true size it is built, and one lower not."""

from collections import Counter
from itertools import count, permutations
from random import Random

import pytest

import exactgames as eg
from exactgames import catalog, limits
from exactgames.catalog import staged
from exactgames.formats import gambit
from exactgames.formats.rules import interpreter
from exactgames.kinds.tree import plans, replay
from exactgames.kinds.tree.layout import Draft
from exactgames.kinds.tree.sizes import deal_size


def unreachable(*_, **__):
    pytest.fail("the game was being built")


def check_limit(monkeypatch, limit, size, build, *work):
    """The game is built at the limit, and past it is refused without a call of `work`, an object's attribute."""
    monkeypatch.setattr(limits, limit, size)
    build()
    monkeypatch.setattr(limits, limit, size - 1)
    monkeypatch.setattr(*work, unreachable)
    with pytest.raises(eg.LimitError, match=f"limit is {size - 1:,}"):
        build()


@pytest.mark.parametrize("seed", range(40))
def test_a_deal_is_counted_exactly(seed):
    random = Random(seed)
    deck = random.choices("abcd", k=random.randint(1, 7))
    dealt = random.randint(1, len(deck))
    deals = set(permutations(deck, dealt))
    branches = Counter(start[:-1] for start in {deal[:k] for deal in deals for k in range(1, dealt + 1)})
    assert deal_size(Counter(deck).values(), dealt) == (sum(width > 1 for width in branches.values()), len(deals))


def random_script(random, outcomes):
    lines = ["players A B", "chance v from 1 2 3"]
    for k in range(random.randint(0, 3)):
        deck = " ".join(random.choices("123", k=random.randint(2, 4)))
        first, second = random.choices(outcomes, k=2)
        statements = [
            f"deal x{k} to A, y{k} to B from {deck}",
            f"chance x{k} from {deck} seen by B",
            f"chance x{k} = {first} with 1/3, {second} with 2/3",
            f"{random.choice('AB')} picks x{k} from 1..{random.randint(1, 3)} secretly",
            f"let x{k} = v + 1",
        ]
        lines.append(random.choice(statements))
    plays = ["payoff: v", "A stay : v\nA go, show v, B wait, B left : 1\nA go, show v, B wait, B right : 0"]
    return "\n".join([*lines, random.choice(plays)])


@pytest.mark.parametrize("seed", range(60))
def test_a_game_file_is_counted_exactly_before_it_is_played(seed, monkeypatch):
    text = random_script(Random(seed), ["v", "v + 1", "v - 1/2"] if seed % 2 else ["1", "2/2", "2"])
    check_limit(monkeypatch, "NODES", eg.parse(text).size, lambda: eg.parse(text), interpreter.Interpreter, "play")


@pytest.mark.parametrize("seed", range(60))
def test_outcomes_that_are_sometimes_equal_do_not_get_a_game_file_refused(seed, monkeypatch):
    text = random_script(Random(seed), ["v", "2", "4 - v", "v^2", "sign(v - 2)", "(v == 1)", "sqrt(v)", "1/v"])
    game = eg.parse(text)
    monkeypatch.setattr(limits, "NODES", game.size)
    assert eg.parse(text) == game


def uneven_rules(seed):
    """What happens next depends on all that has happened, and both players see everything."""

    def play(table, *players):
        history = [seed]
        while len(history) < 6 and ((random := Random(str(history))).random() < 0.85 or len(history) < 3):
            deck, kind = random.choices([1, 2, 3], k=random.randint(2, 4)), random.randrange(5)
            if kind == 0:
                history.append(table.deal(deck, table.both, table.both))
            elif kind == 1:
                history.append(table.chance([[card] for card in deck], table.both))
            elif kind == 2:
                history.append(table.chance({"sure": 1, "never": 0}, table.both))
            else:
                players[0].sees("something")
                history.append(random.choice(players).picks(range(deck[0])))
        return len(history)

    return play


@pytest.mark.parametrize("seed", range(40))
def test_a_function_is_counted_exactly_and_the_count_changes_nothing(seed, monkeypatch):
    play = uneven_rules(seed)
    game = eg.rules("A", "B")(play)
    monkeypatch.setattr(replay, "FIRST_SURVEY", 1)
    monkeypatch.setattr(replay, "PLAYS_PER_SAMPLE", 1)
    monkeypatch.setattr(replay.Survey, "estimate", lambda *_: 10**9)
    monkeypatch.setattr(limits, "NODES", game.size)
    assert eg.rules("A", "B")(play) == game
    monkeypatch.setattr(limits, "NODES", game.size - 1)
    monkeypatch.setattr(replay.Replay, "add_leaf", lambda self, _: self.draft.details.append(0))
    monkeypatch.setattr(replay, "REPEATED_NODES", 0)
    monkeypatch.setattr(Draft, "add", lambda *_: None)  # so that only the count can refuse
    with pytest.raises(eg.LimitError, match="nodes"):
        eg.rules("A", "B")(play)


def test_a_large_function_is_refused_after_few_of_its_nodes_are_built(monkeypatch):
    built, add = count(), Draft.add
    monkeypatch.setattr(Draft, "add", lambda *arguments: (next(built), add(*arguments)))
    monkeypatch.setattr(limits, "NODES", 50_000)

    def play(table, ann, bob):
        table.deal(range(100), ann, bob)
        return int(ann.picks("check", "bet") == bob.picks("check", "bet"))

    with pytest.raises(eg.LimitError, match="nodes"):
        eg.rules("A", "B")(play)
    assert next(built) < 2_000


def test_a_fault_that_the_count_meets_is_reported_with_its_place(monkeypatch):
    monkeypatch.setattr(limits, "NODES", 100)

    def play(table, ann, bob):
        return bob.picks() if sum(ann.picks(0, 1) for _ in range(2)) else sum(bob.picks(0, 1) for _ in range(5))

    with pytest.raises(eg.GameError, match="After 'A 0, A 1', there are no options"):
        eg.rules("A", "B")(play)


def test_the_count_gives_up_on_a_play_without_end(monkeypatch):
    monkeypatch.setattr(limits, "NODES", 20)
    monkeypatch.setattr(limits, "MOVES", 50)

    def play(table, ann, bob):
        is_stuck = sum(ann.picks(0, 1) for _ in range(5))
        while is_stuck:
            bob.sees("the same")
        return 0

    with pytest.raises(eg.LimitError, match="moves in one play"):
        eg.rules("A", "B")(play)


@pytest.mark.parametrize(
    "play",
    [
        lambda table, a, b: a.picks(range(10**30)),
        lambda table, a, b: table.chance(range(10**12, 0, -3)),
        lambda table, a, b: table.deal(range(10**12), a),
        lambda table, a, b: table.deal([1, 2] * 50, *[a] * 40),
    ],
)
def test_one_call_that_is_past_the_limit_is_refused_at_once(play, monkeypatch):
    monkeypatch.setattr(Draft, "add", unreachable)
    with pytest.raises(eg.LimitError, match="nodes"):
        eg.rules("A", "B")(play)


@pytest.mark.parametrize(
    ("build", "arguments"),
    [
        *[
            (build, deck)
            for build in (catalog.kuhn_poker, catalog.vnm_poker)
            for deck in [(2, 1), (5, 1), (4, 3), (1, 2)]
        ],
        *[(build, (n,)) for build in (catalog.leduc, catalog.liars_dice, catalog.morra_sequential) for n in (2, 3)],
        (catalog.liars_dice, (1,)),
        (catalog.bin_packing, ([5], 3)),
        (catalog.bin_packing, ([1, 2, 3], 2, True)),
    ],
)
def test_a_classic_tree_is_counted_exactly(build, arguments, monkeypatch):
    work = (eg.Move, "__init__") if build is catalog.bin_packing else (Draft, "add")
    check_limit(monkeypatch, "NODES", build(*arguments).size, lambda: build(*arguments), *work)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("build", "arguments"),
    [
        *[(catalog.guess_it, hands) for hands in [(0, 9), (1, 9), (6, 2), (4, 4)]],
        *[
            (catalog.mini_blackjack_house, settings)
            for settings in [
                (6, 6, 2, -1, 8),
                (12, 11, 2, -1, 2),
                (40, 0, 3, 0, 5, 2),
                (1, 15, 1, 0, 2),
                (13, 10, 9, 0, 9, 0),
            ]
        ],
    ],
)
def test_a_classic_in_stages_is_counted_exactly(build, arguments, monkeypatch):
    states = len(build(*arguments).states)
    monkeypatch.setattr(limits, "STATES", states)
    build(*arguments)
    monkeypatch.setattr(limits, "STATES", states - 1)
    monkeypatch.setattr(staged, "StagedGame", unreachable)
    with pytest.raises(eg.LimitError, match="states"):
        build(*arguments)


@pytest.mark.parametrize("build", [catalog.kuhn_poker, catalog.vnm_poker, catalog.morra_sequential, catalog.endgame])
@pytest.mark.parametrize("side", [0, 1])
def test_plans_and_their_choices_are_counted_before_they_are_listed(build, side, monkeypatch):
    sequences = build()._any_form.sides[side]
    choices = sum(len(plan.sequences) for plan in plans.all_plans(sequences))
    check_limit(monkeypatch, "STRATEGIC_CELLS", choices, lambda: plans.all_plans(sequences), plans, "unfold")


def test_a_gambit_tree_is_counted_before_it_is_read(monkeypatch):
    text = 'EFG 2 R "cpt" { "c" "p" } "t \\" t"\np "t" 1 1 "" { "c" "t" } 0\nt "" 1 "p" { 1, -1 }\nt"c"2""{1e1 -10}'
    check_limit(monkeypatch, "NODES", 3, lambda: eg.parse(text), gambit, "Tokens")


@pytest.mark.parametrize("sizes", ["{ 2 3 }", '{ { "a" "}" } { "1" "\\"" "3" } }'])
def test_a_gambit_matrix_is_refused_by_its_header(sizes, monkeypatch):
    monkeypatch.setattr(limits, "NODES", 10)  # only a text that is longer than this is looked at first
    text = f'NFG 1 R "9 9" {{ "A" "B" }} {sizes}' + " 1 -1" * 6
    check_limit(monkeypatch, "CELLS", 6, lambda: eg.parse(text), gambit, "Tokens")


def test_a_rough_estimate_starts_no_count_of_a_tree_that_fits(monkeypatch):
    game, estimate = eg.catalog.leduc(2), replay.Survey.estimate
    monkeypatch.setattr(limits, "NODES", 2 * game.size)
    monkeypatch.setattr(replay.Survey, "estimate", lambda self, n: estimate(self, n) if n > 100 else 3 * game.size)
    counts = []
    monkeypatch.setattr(replay.Survey, "count", lambda _, most: counts.append(most) or 0)
    assert eg.catalog.leduc(2) == game and not counts
