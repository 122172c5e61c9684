"""Writes the report of a staged game without parameters."""

import re
from collections.abc import Iterator, Mapping

from exactgames.aliases import Scalar
from exactgames.errors import counted, quoted
from exactgames.exact.conversions import as_fraction
from exactgames.exact.digits import decimal_bounds, decimal_text, length
from exactgames.finite.strategy import chances_line
from exactgames.finite.wording import SUMMARY, called, favour, value_line
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.solved import SolvedStates
from exactgames.kinds.staged.values import is_fraction, is_unbounded, plainest, radicals_of
from exactgames.report import Block, Facts, Line, Math, Paragraph, Table, line
from exactgames.report.document import Name, Versions, about, listed, variant
from exactgames.report.numbers import brief, decimal, exact, rounded

LISTED_STATES = 80  # a summary lists all the states with a move if there are at most this many
FIRST_STATES = 10  # and otherwise only this many
TABLE_SIDE = 12
SHORT_DEGREE = 8  # a summary may show a minimal polynomial up to this degree
PAIR = re.compile(r"\((\d+), (\d+)\)")
SHORT_CELL = 8  # the most digits in the fractions of a table that print shows exactly
GRID = " The first number of a state gives the row, and the second the column."


def staged_report(solution: SolvedStates, full: bool) -> list[Block]:
    """Return the report without its proof.

    Unless `full` is set, a large game lists only its first states, and a game whose states form a small grid is shown
    as tables.
    """
    game = solution.game
    deciding = [k for k, state in enumerate(game._states) if any(state.actions)]
    tables = [] if full else list(grids(solution, deciding))
    shown = (
        deciding
        if full
        else deciding[: 1 if tables else LISTED_STATES if len(deciding) <= LISTED_STATES else FIRST_STATES]
    )
    facts = [("Value", [whole_value(solution, full)])]
    for side, player in enumerate(game.players):
        lines = [
            line(place_line(game, k), mix_line(solution, k, side, full)) for k in shown if game._states[k].actions[side]
        ]
        more = sum(bool(state.actions[side]) for state in game._states) - len(lines)
        lines += (
            [line(f"{'and ' * bool(lines)}moves in {more:,} later states")] if more and not (tables and lines) else []
        )
        facts.append((player, lines or [line("has no move")]))
    if 1 < len(game._states) == len(shown) or (full and len(game._states) > 1):
        values = (line(place_line(game, k), state_value(solution, k, full)) for k in range(len(game._states)))
        facts.append(("Values", list(values)))
    summary = [Paragraph(line(SUMMARY))] if len(shown) < len(deciding) else []
    printed = printed_report(solution, deciding, tables if len(deciding) > TABLE_SIDE else [], full)
    return [*game._report(full), Versions([Facts(facts), *tables, *summary], printed)]


def printed_report(solution: SolvedStates, deciding: list[int], tables: list[Block], full: bool) -> list[Block]:
    """Return the value and the strategies as a book gives them. The `tables`, if any, are those of a grid of states."""
    game, value = solution.game, ("Value", [whole_value(solution, full)])
    if len(deciding) <= 1:
        where = line(" in state ", game._state_part(deciding[0])) if deciding and len(game._states) > 1 else ()
        plays = [
            line("Play ", mix_line(solution, k, side, full, always=""), where, ".")
            if is_secured(solution, k, side)
            else line("Nothing limits the loss.")
            for k in deciding
            for side in (0, 1)
            if game._states[k].actions[side]
        ]
        movers = [
            name for k in deciding for name, own in zip(game.players, game._states[k].actions, strict=True) if own
        ]
        blocks: list[Block] = [Facts([value, *((name, [play]) for name, play in zip(movers, plays, strict=True))])]
    elif tables:
        pairs = zip(game.players, game._states[deciding[0]].actions, strict=True)
        rest = listed(line(Name(own[0]), f" for {called(player)}") for player, own in pairs if own)
        closing = Paragraph(line("The probability that is left goes to ", rest, "."))
        blocks = [Facts([value]), about(game.players, [*tables, closing])]
    else:
        shown = deciding if full or len(deciding) <= LISTED_STATES else deciding[:FIRST_STATES]
        blocks = [Facts([value])]
        for side in 0, 1:
            cells = {
                k: [mix_line(solution, k, side, full, always=""), state_value(solution, k, full)]
                for k in shown
                if game._states[k].actions[side]
            }
            blocks.append(strategy_table(game, side, ["Play", "Value"], cells))
    if full and len(deciding) < len(game._states) > 1:
        rows = [[line(game._state_part(k)), state_value(solution, k, full)] for k in range(len(game._states))]
        blocks += [Paragraph(line("The states have these values.")), Table([line("State"), line("Value")], rows, False)]
    return blocks


def strategy_table(game: StagedGame, side: int, header: list[str], cells: Mapping[int, list[Line]]) -> Block:
    """Return a player's play in some states, after a sentence that says if there are more."""
    player, count = game.players[side], sum(bool(state.actions[side]) for state in game._states)
    if not cells:
        moves = f"moves only later, in {counted(count, 'state')}" if count else "has no move"
        return about([player], [Paragraph(line(f"{called(player)} {moves}."))])
    part = f" in the first {len(cells):,} of {count:,} states with a choice" * (len(cells) < count)
    rows = [[line(game._state_part(k)), *own] for k, own in cells.items()]
    table = Table(list(map(line, ["State", *header])), rows, numeric=False)
    return about([player], [Paragraph(line(f"{called(player)} plays as follows{part}.")), table])


def is_secured(solution: SolvedStates, k: int, side: int) -> bool:
    """Tell whether a player's mixture in state k secures anything."""
    return not solution._endless or 2 * k + side in solution._endless.secured


def place_line(game: StagedGame, k: int) -> Line:
    """Return the words that put what follows into state k."""
    return line(variant("", "in "), game._state_part(k), ": ")


def number_line(number: Scalar, full: bool, digits: int = 6) -> Line:
    """Show one of the solver's numbers, exactly if it is short and otherwise to `digits` digits.

    With `full`, a fraction is always exact, and a root with no short radicals comes with its minimal polynomial.
    """
    if is_fraction(number := plainest(number)):
        return line(exact(as_fraction(number))) if full else brief(as_fraction(number), digits)
    if is_unbounded(number):
        return line(f"unbounded {'above' if number > 0 else 'below'}")
    near = line("about ", decimal(number.decimal(20 if full else digits)))
    if (radicals := radicals_of(number)) is not None:
        return line(exact(radicals), line(", ", near) if digits > 6 else ())
    if not full:
        return near
    from exactgames.exact.radicals import minimal_polynomial

    return line(near, " (a root of ", exact(minimal_polynomial(number.algebraic)), ")")


def state_value(solution: SolvedStates, k: int, full: bool) -> Line:
    """Show the value of state k.

    If it is only bounded, show the decimal to which both bounds round, or else the bounds rounded outwards.
    """
    if not solution._is_bounded(k):
        return number_line(solution._answer.plays[k].value, full)
    (low, high), digits = solution._bounds(k), 20 if full else 6
    if decimal_text(low, digits) == decimal_text(high, digits):
        return line("about ", rounded(low, digits))
    floor, ceiling = low and decimal_bounds(low, digits)[0], high and decimal_bounds(high, digits)[1]
    return line("from ", rounded(floor, digits), " to ", rounded(ceiling, digits))


def whole_value(solution: SolvedStates, full: bool, is_in_sentence: bool = False) -> Line:
    """Show the value of the whole game and, unless it stands in a sentence, whom it favours if that is known."""
    gap = " " if is_in_sentence else variant("  ", " ")
    if is_unbounded(value := plainest(solution._answer.plays[0].value)):
        return line(number_line(value, full), gap, f"({solution.game.players[value < 0]} can win any amount)")
    low, high = solution._bounds(0) if is_fraction(value) else value.bounds(1)
    is_known = (low > 0) == (high > 0) == (high >= 0) or low == high
    is_told = is_known and not is_in_sentence and not solution.game._may_pay_chances  # for those, 0 is not fair
    side = line(gap, f"({favour(solution.game.players, low)})") if is_told else ()
    if solution._is_bounded(0):
        if decimal_text(low) == decimal_text(high):
            return line("only bounded: it rounds to ", rounded(low, 20), side)
        return line("only bounded: from ", exact(low), " to ", exact(high))
    if is_fraction(value):
        return line(value_line(low, full), side)
    polynomial = value.algebraic.polynomial if value.may_have_degree(SHORT_DEGREE) else None
    is_short = polynomial is not None and polynomial.degree() <= SHORT_DEGREE and polynomial.height_bits() < 40
    shown = number_line(value, full or is_short, 20)
    if not full and isinstance((short := number_line(value, False))[0], Math):  # it has short radicals
        shown = line(variant(shown, short, ", about ", decimal(value.decimal(6))))
    return line(shown, side)


def mix_line(solution: SolvedStates, k: int, side: int, full: bool, always: str = "always ") -> Line:
    """Show the actions that a player uses in state k, with their probabilities."""
    if not is_secured(solution, k, side):
        return line("nothing limits the loss")
    pairs = zip(solution.game._states[k].actions[side], solution._chances(k, side), strict=True)
    used = [(action, chance) for action, chance in pairs if chance != 0]
    if len(used) == 1:
        return line(always, Name(used[0][0]))
    return chances_line([(action, number_line(chance, full), is_fraction(chance)) for action, chance in used])


def grids(solution: SolvedStates, deciding: list[int]) -> Iterator[Block]:
    """Yield tables of the values and the probabilities, if the states form a small grid.

    They do if the `deciding` states, in which someone moves, are pairs of numbers and all have the same actions.
    """
    states = solution.game._states
    found = {k: PAIR.fullmatch(states[k].name) for k in deciding[: TABLE_SIDE**2 + 1]}
    places = {(int(pair[1]), int(pair[2])): k for k, pair in found.items() if pair}
    rows, columns = (sorted({place[axis] for place in places}) for axis in (0, 1))
    is_even = len({states[k].actions for k in found}) == 1 and max(len(rows), len(columns)) <= TABLE_SIDE
    if not (is_even and len(places) == len(deciding) > 1) or any(map(solution._is_unbounded, deciding)):
        return

    def table(title: Line, numbers: dict[int, Scalar], layout: str = "") -> Iterator[Block]:
        plain = {k: plainest(number) for k, number in numbers.items()}
        is_short = all(is_fraction(each) and length(as_fraction(each)) <= SHORT_CELL for each in plain.values())

        def cell(k: int | None) -> Line:
            if k is None:
                return ()
            near = decimal(three_places(plain[k]))
            return line(variant(near.text, exact(as_fraction(plain[k]))) if is_short else near)

        printed = " is as follows." if is_short else " is as follows, to three places."
        yield Paragraph(line(title, variant(", rounded; the state is (row, column):", printed, layout)))
        yield Table(
            [line(""), *(line(exact(j)) for j in columns)],
            [[line(exact(i)), *(cell(places.get((i, j))) for j in columns)] for i in rows],
        )

    yield from table(
        line(variant("The value", "The value of each state")),
        {k: solution._answer.plays[k].value for k in deciding},
        GRID,
    )
    for side, player in enumerate(solution.game.players):
        for a, action in list(enumerate(states[deciding[0]].actions[side]))[1:]:
            if any((numbers := {k: solution._chances(k, side)[a] for k in deciding}).values()):
                yield from table(line(f"{player}'s probability of ", variant(quoted(action), Name(action))), numbers)


def three_places(number: Scalar) -> str:
    """Return a number as a decimal with three places."""
    near = as_fraction(number) if is_fraction(number) else number.bounds(30)[0]
    whole, part = divmod(abs(round(near * 1000)), 1000)
    return f"{'-' * (near < 0)}{whole}.{part:03}"
