"""Works out one stage by hand, once the values of the later states stand in its matrix."""

from collections.abc import Sequence

from exactgames.aliases import Scalar
from exactgames.core.page import Page
from exactgames.exact.conversions import as_fraction
from exactgames.exact.digits import length
from exactgames.finite.labels import Labels
from exactgames.finite.strategy import MixedStrategy
from exactgames.kinds.matrix.explaining.randomising import how_to_play
from exactgames.kinds.staged.stage import Matrix, Play, against, chances
from exactgames.kinds.staged.values import is_fraction, plainest, radicals_of
from exactgames.report import Line, Math, Paragraph, line
from exactgames.report.arithmetic import bracketed, vector
from exactgames.report.document import Name, Part, listed
from exactgames.report.linear import chain, letter, linear
from exactgames.report.numbers import decimal, exact, rounded

HAND_DIGITS = 24  # a longer fraction is rounded
FEW_CHOICES = 3  # of one player, which a sentence can list
Actions = tuple[Labels, Labels]


def exactly(number: Scalar) -> Math | None:
    """Return one of the solver's numbers as a short exact formula, or None if it has none."""
    if is_fraction(number := plainest(number)):
        return exact(as_fraction(number)) if length(as_fraction(number)) <= HAND_DIGITS else None
    radicals = radicals_of(number)
    return None if radicals is None else exact(radicals)


def nearly(number: Scalar) -> Math:
    """Return one of the solver's numbers, rounded to six digits."""
    number = plainest(number)
    return rounded(as_fraction(number), 6) if is_fraction(number) else decimal(number.decimal(6))


def amount(number: Scalar) -> Math:
    """Return a number exactly if that is short, and otherwise rounded, with a sign that says so."""
    if found := exactly(number):
        return found
    near = nearly(number)
    return Math(f"about {near.text}", rf"\approx {near.latex}")


def equals(name: Math, number: Scalar) -> Math:
    """Return the statement that something is this number, exactly if that is short and otherwise nearly."""
    if found := exactly(number):
        return chain("=", name, found)
    near = amount(number)
    return Math(f"{name.text} = {near.text}", f"{name.latex} {near.latex}")


def show_stage(page: Page, actions: Actions, cells: Sequence[Sequence[Math | Line]]) -> None:
    """Write the cells of a stage in which somebody moves, after a paragraph that introduces them."""
    if all(actions):
        body = ([Name(label), *row] for label, row in zip(actions[0], cells, strict=True))
        page.table(["", *map(Name, actions[1])], body)
        return
    options = list(zip(map(Name, actions[0] or actions[1]), (cell for row in cells for cell in row), strict=True))
    if len(options) > FEW_CHOICES:
        page.table(["Choice", "Worth"], options)
    else:
        go_on(page, " The choice ", listed(line(a, " is worth ", cell) for a, cell in options), ".")


def work_stage(page: Page, players: Labels, actions: Actions, matrix: Matrix, play: Play, name: Math) -> None:
    """Show why the stage with this matrix has the solution `play`. Its value is called `name`."""
    mixes = [chances(mix, len(own) or 1) for mix, own in zip(play[1:], actions, strict=True)]
    used = [[k for k, chance in enumerate(mix) if chance != 0] for mix in mixes]
    value = equals(name, play.value)
    if not any(actions):
        page.say("Nobody has a choice here, and ", value, ".")
    elif not all(actions):
        side = 0 if actions[0] else 1
        entries = [entry for row in matrix for entry in row]
        best = [Name(label) for label, entry in zip(actions[side], entries, strict=True) if entry == play.value]
        size, tie = ("greatest", "least")[side], ", which tie" * (len(best) > 1)
        page.say(
            f"{players[side]} takes the {size} amount, by choosing ", listed(best, " or "), tie, ". So ", value, "."
        )
    elif len(used[0]) == len(used[1]) == 1:
        page.say(
            *("The entry in row ", Name(actions[0][used[0][0]]), " and column ", Name(actions[1][used[1][0]])),
            *(" is a saddle point: none in its row is less, and none in its column is greater. So ", value, "."),
        )
        mention_others(page, players, matrix)
    else:
        part = [[plainest(matrix[i][j]) for j in used[1]] for i in used[0]]
        is_plain = all(is_fraction(a) and exactly(a) for row in part for a in row)
        if is_plain := is_plain and len(part) == len(part[0]) == 2 and max(map(min, part)) < min(map(max, *part)):
            first, second = (tuple(labels[k] for k in own) for labels, own in zip(actions, used, strict=True))
            if len(matrix) == len(matrix[0]) == 2:
                opening = line("There is no saddle point.")
            else:
                opening = line(
                    "Try mixing ", listed(map(Name, first)), " against ", listed(map(Name, second)), " alone."
                )
            roots = [mix[own[0]] for mix, own in zip(mixes, used, strict=True)]
            equalise(page, opening, players, (first, second), [list(map(as_fraction, row)) for row in part], roots)
        if is_plain and len(matrix) == len(matrix[0]) == 2:
            go_on(page, " Each side of either equation is then the value, so ", value, ".")
        else:
            check_mixtures(page, players, actions, matrix, play)
            go_on(page, " So ", value, ".")
            mention_others(page, players, matrix)
        add_recipes(page, players, actions, mixes)


def go_on(page: Page, *parts: Part) -> None:
    """Add to the paragraph that ends the page."""
    before = page.pop()
    assert isinstance(before, Paragraph)
    page.say(before.content, *parts)


def equalise(
    page: Page, opening: Line, players: Labels, actions: Actions, matrix: Matrix, roots: Sequence[Scalar]
) -> None:
    """Solve a 2 x 2 matrix without a saddle point. The `roots` are the probabilities of the two first actions."""
    page.say(
        *(opening, f" Let {players[0]} play ", Name(actions[0][0]), " with probability ", letter("p")),
        *(f", and {players[1]} play ", Name(actions[1][0]), " with probability ", letter("q")),
        ". Each must leave the other indifferent:",
    )
    equations = []
    for replies, own in zip((zip(*matrix, strict=True), matrix), map(letter, "pq"), strict=True):
        rest = linear([(-1, own)], 1)
        sides = (rest if (a, b) == (0, 1) else linear([(a, own), (b, bracketed(rest))]) for a, b in replies)
        equations.append(chain("=", *sides))
    page.display(*equations)
    page.say("This gives ", listed(map(equals, map(letter, "pq"), roots)), ".")


def check_mixtures(page: Page, players: Labels, actions: Actions, matrix: Matrix, play: Play) -> None:
    """State each player's mixture, with what it yields against each reply."""
    for side in 0, 1:
        pairs = zip(actions[side], chances(play[1 + side], len(actions[side])), strict=True)
        used = [(Name(label), chance) for label, chance in pairs if chance != 0]
        mixture = listed(line(label, " with probability ", amount(chance)) for label, chance in used)
        yields = against(play[1 + side], matrix if side else zip(*matrix, strict=True))
        outcome = (
            line(amount(yields[0]), f" against every {('column', 'row')[side]}")
            if all(each == yields[0] for each in yields)
            else listed(line(amount(a), " against ", Name(b)) for a, b in zip(yields, actions[1 - side], strict=True))
        )
        plays = mixture if len(used) > 1 else used[0][0]
        sentence = line("By playing ", plays, f", {players[side]} {('wins', 'pays')[side]} ", outcome, ".")
        if side:
            go_on(page, " ", sentence)
        else:
            page.say(sentence)


def mention_others(page: Page, players: Labels, matrix: Matrix) -> None:
    """Give all the optimal mixtures of each player who has several, in a small stage of fractions."""
    from exactgames.kinds.matrix.game import MatrixGame
    from exactgames.kinds.matrix.kind import KIND
    from exactgames.kinds.solving import solved

    if (
        all(is_fraction(plainest(a)) and exactly(a) for row in matrix for a in row)
        and len(matrix) * len(matrix[0]) <= 16
    ):
        stage = MatrixGame([[as_fraction(plainest(a)) for a in row] for row in matrix])
        sets = page.gate.admit(KIND.optimal_sets(solved(stage, page.gate), 100))
        for player, own in zip(players, (sets.row, sets.column), strict=True):
            if not own.is_unique:
                corners = listed(vector(each.probabilities) for each in own.vertices)
                page.say(
                    f"In this matrix {player} has many optimal mixtures: all the weighted averages of ", corners, "."
                )


def add_recipes(page: Page, players: Labels, actions: Actions, mixes: Sequence[Sequence[Scalar]]) -> None:
    """Say how to play each mixture of fractions with coins or dice, if the page wants that."""
    for player, labels, mix in zip(players, actions, mixes, strict=True):
        if page.dice and labels and all(is_fraction(plainest(chance)) for chance in mix):
            mixture = MixedStrategy._from(labels, [as_fraction(plainest(chance)) for chance in mix])
            if recipe := how_to_play(mixture):
                page.say(f"{player} can mix as follows. ", recipe)
