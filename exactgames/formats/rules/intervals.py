"""Reads a `.game` file in which the players pick real numbers from intervals."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext

from exactgames.errors import GameError, located
from exactgames.exact.expressions import offering
from exactgames.exact.formulas import Exact
from exactgames.formats.rules.decks import is_interval
from exactgames.formats.rules.sizes import blind_picks
from exactgames.formats.rules.statements import Let, Pick, Script
from exactgames.kinds.square.game import SquareGame
from exactgames.kinds.square.picks import OFFERED, Interval, checked_interval, parse_interval, polynomial_form

EACH_ONCE = "a pick from an interval can be solved only where each player makes one such pick, and nothing else happens"


def advice_on_functions(text: str) -> AbstractContextManager[None]:
    """Return the context in which to parse some rules, so that a refusal offers only functions that work in them."""
    return offering(OFFERED) if re.search(r"\spicks\s+\w+\s+from\s+\[", text) else nullcontext()


def picks_from_intervals(script: Script) -> list[tuple[int, Pick]]:
    """Return the statements that pick from an interval, with their line numbers."""
    return [(number, step) for number, step in script.setup if isinstance(step, Pick) and is_interval(step.deck)]


def square_game(script: Script, parameters: Mapping[str, Exact], notes: tuple[str, ...]) -> SquareGame:
    """Return the game on two intervals that some rules state. Refuse rules in which anything else happens."""
    picks = picks_from_intervals(script)
    others = [number for number, step in script.setup if not isinstance(step, Let) and (number, step) not in picks]
    others += [number for number, play in script.plays if play.actions]
    if others or sorted(pick.player for _, pick in picks) != sorted(script.players):
        raise GameError(
            f"Line {min(others, default=picks[-1][0])}: {EACH_ONCE}. "
            "Give each player one line like 'I picks x from [0, 1] secretly', or pick from a range such as 0..10."
        )
    if not picks[0][1].secretly:
        raise GameError(
            f"Line {picks[0][0]}: {picks[1][1].player} would see this pick, but a game on intervals can be solved only "
            "if the picks are made unseen. End the line with 'secretly', or pick from a range such as 0..10."
        )
    payoff, intervals = blind_picks(script, parameters, lambda pick: Interval(pick.name, *parse_interval(pick.deck)))
    for number, pick in picks:
        with located(f"Line {number}"):
            checked_interval(intervals[script.players.index(pick.player)])
    with located(f"Line {script.plays[0][0]}"):
        polynomial_form(payoff, {interval.name for interval in intervals})
    return SquareGame(payoff, intervals, players=script.players, title=script.title, notes=notes)
