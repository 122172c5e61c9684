"""Writes the worked solution of an infinite matrix: a corner of it, each player's guarantee, and the conclusion."""

from exactgames.core.page import Page
from exactgames.finite.strategy import MixedStrategy
from exactgames.finite.wording import called
from exactgames.kinds.infinite import wording
from exactgames.kinds.infinite.probing import Board
from exactgames.kinds.infinite.solution import InfiniteSolution
from exactgames.report import Heading, Paragraph, line
from exactgames.report.linear import chain, letter
from exactgames.report.numbers import brief, exact

TRIED = " Here is the average payoff against the first replies, and against some later ones."
CORNER = 6
SHOWN_REPLIES = 12
EXAMPLE = 4  # the member of a sequence of mixtures that is worked out


def explain_infinite(page: Page, solution: InfiniteSolution) -> list[str]:
    """Write the worked solution, and return the names of its methods."""
    game, board = solution.game, Board(solution.game)
    rows, columns = (axis.among(range(axis.low, axis.low + CORNER)) for axis in board.axes)
    page.append(Heading("The corner of the matrix"))
    across, down = (
        [chain("=", wording.pick_math(game, k), exact(x)) for x in xs] for k, xs in ((1, columns), (0, rows))
    )
    page.say("The matrix begins as follows.")
    page.table(["", *across], [[at, *(board.payoff(i, j) for j in columns)] for at, i in zip(down, rows, strict=True)])
    page.say(
        "Solving a corner proves nothing, because a choice outside it may do better. A strategy must be tried against "
        "every reply. Unlike a finite game, an infinite one need not have a value."
    )
    for side in 0, 1:
        explain_guarantee(page, board, solution, side)
    if any(solution._threats):
        page.append(Heading("Replies that go to infinity"))
        page.say(
            "Any strategy puts nearly all its probability on finitely many choices, so the opponent can pick a number "
            "far beyond them. If the payoff is bounded, that earns nearly the limit of the payoff. So infinity may be "
            "counted as a reply, although nobody can play it."
        )
        page.extend(Paragraph(wording.threat_line(game, k, each)) for k in (1, 0) if (each := solution._threats[k]))
    page.append(Heading("Conclusion"))
    if solution.value is not None:
        page.say("The two guarantees meet, so the value is ", exact(solution.value), ".")
    elif solution.has_value is False:
        page.say("The lower value is less than the upper value, so the game has no value.")
    else:
        page.say("The two guarantees do not meet, so they are only bounds.")
    page.append(solution._body(False)[-1])
    page.extend(map(Paragraph, solution._cautions()))
    return ["guarantees", *["limits"] * any(solution._threats)]


def explain_guarantee(page: Page, board: Board, solution: InfiniteSolution, side: int) -> None:
    """Show one player's strategy, and what it yields against the first replies."""
    players = solution.game.players
    guarantee, own, other = solution._guarantees[side], called(players[side]), players[1 - side]
    page.append(Heading(f"What {own} can secure"))
    mixture = guarantee.strategy
    if isinstance(mixture, MixedStrategy):
        page.say(f"Let {own} pick ", wording.picked(mixture), ".", TRIED)
    else:
        page.say("For a large ", letter("n"), f", let {own} play as follows: ", mixture._line(), ".")
        mixture = mixture.at(EXAMPLE)
        example = line("With ", chain("=", letter("n"), exact(EXAMPLE)), f", {own} picks ", wording.picked(mixture))
        page.say(example, ".", TRIED)
    chances, axis = {int(label): chance for label, chance in mixture.items()}, board.axes[1 - side]
    turns = [reply for choice in chances for reply in board.turns(1 - side, choice)]
    replies = axis.among([*range(axis.low, axis.low + CORNER), *turns])[:SHOWN_REPLIES]
    paid = [(1 - 2 * side) * sum(p * board.gain(side, k, reply) for k, p in chances.items()) for reply in replies]
    page.table([f"{other} picks", *map(exact, replies)], [["Payoff", *map(brief, paid)]])
    page.say(
        "A table cannot hold every reply. But the replies fall into finitely many cases, in each of which the "
        "payoff has one formula, and the checker goes through them all. ",
        f"In each case, {own} ",
        wording.promised(side, guarantee),
        ".",
    )
