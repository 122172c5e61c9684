"""Reads a `.game` file whose ranges have a free size or no end, and which therefore states no single tree."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from exactgames import limits
from exactgames.errors import GameError, located, quoted
from exactgames.exact.expressions import Expression, require_shallow
from exactgames.exact.formulas import Exact, symbols_in
from exactgames.exact.writing import expression_for
from exactgames.formats.rules.statements import Let, Pick, Script
from exactgames.kinds.infinite.game import InfiniteGame
from exactgames.kinds.sized import game as indexed
from exactgames.kinds.sized import picks as ranges
from exactgames.kinds.square.picks import Interval

Choice = TypeVar("Choice", ranges.Pick, Interval)

BLIND = "each player picks one whole number unseen and one formula gives the payoff"


def is_two_blind_picks(script: Script) -> bool:
    """Tell whether the rules are one pick from a range by each player, the first in secret, and one payoff."""
    steps = [statement for _, statement in script.setup if not isinstance(statement, Let)]
    picks = [step for step in steps if isinstance(step, Pick) and ".." in step.deck]
    is_each_once = len(steps) == 2 and {pick.player for pick in picks} == set(script.players)
    return is_each_once and picks[0].secretly and not script.plays[0][1].actions


def indexed_game(script: Script, parameters: Mapping[str, Exact], notes: tuple[str, ...]) -> indexed.IndexedGame:
    """Return the matrix for every size, or without end, that two blind picks state."""
    payoff, picks = blind_picks(script, parameters, lambda pick: ranges.Pick(pick.name, *ranges.parse_ends(pick.deck)))
    kind = indexed.SizedGame if all(pick.high for pick in picks) else InfiniteGame
    return kind(payoff, picks, players=script.players, title=script.title, notes=notes)


def blind_picks(
    script: Script, parameters: Mapping[str, Exact], read: Callable[[Pick], Choice]
) -> tuple[Expression, list[Choice]]:
    """Return the payoff, and each player's pick as `read` gives it. Each `let` is written out."""
    formulas = {name: expression_for(value) for name, value in parameters.items()}
    picks: dict[str, Choice] = {}
    for number, statement in script.setup:
        with located(f"Line {number}"):
            if isinstance(statement, Pick) and statement.name in symbols_in(parameters.values()):
                raise GameError(
                    f"{quoted(statement.name)} names this pick, so it cannot be a parameter too. Rename one."
                )
            if isinstance(statement, Let):
                formulas[statement.name] = written_out(statement.expression, formulas)
            elif isinstance(statement, Pick):
                picks[statement.player] = read(statement).replaced(formulas)
    number, play = script.plays[0]
    with located(f"Line {number}"):
        return written_out(play.payoff, formulas), [picks[name] for name in script.players]


def written_out(expression: Expression, formulas: Mapping[str, Expression]) -> Expression:
    """Return a formula with others put in for its names. Refuse it if that makes it too long or too deep."""
    whole = expression.replaced(formulas)
    for count, _ in enumerate(whole.nodes()):
        limits.require_at_most(limits.TERMS, count, "terms once each `let` is written out", "Simplify the formula.")
    require_shallow(whole)
    return whole


def advice(sizes: list[str], is_blind: bool, stems: list[str], is_endless: bool) -> str:
    """Return the sentences that say why the sizes need values, and how to give them."""
    settings = [f"{name}={7 - place % 5}" for place, name in enumerate(sizes)]
    table = " ".join([*settings[:-1], f"{sizes[-1]}=2..10"])
    free = f"The rules leave {' and '.join(sizes)} free"
    if is_blind and not stems and not is_endless:
        return (
            f"{free}, and a formula is found in only one size. Fix all but one, as in {' '.join(settings[:-1])}. "
            f"Or solve one game with {' '.join(settings)}, or a table with {table}."
        )
    if is_endless:
        reason = "a matrix without end is solved only at one size"
    elif is_blind:
        reason = f"the number of symbols {stems[0]}[...] grows with the size"
    else:
        reason = f"a formula for every size is found only where {BLIND}"
    return f"{free}, but {reason}. Solve one size, as in {' '.join(settings)}, or a table of sizes, as in {table}."
