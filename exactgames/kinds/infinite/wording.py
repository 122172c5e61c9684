"""Words the report on an infinite matrix, so that it says just what is proved."""

from collections.abc import Sequence

from exactgames.exact.digits import integer_text
from exactgames.exact.expressions import Expression
from exactgames.finite.strategy import MixedStrategy
from exactgames.finite.wording import called, favour, value_line
from exactgames.kinds.infinite.evidence import Guarantee, Threat
from exactgames.kinds.infinite.game import InfiniteGame
from exactgames.kinds.infinite.tails import Tail
from exactgames.kinds.value_bounds import NO_VALUE, UNDECIDED, Range, both_values, lies_in, no_optimum_found, secured
from exactgames.report import Line, Math, joined, line, listed, variant
from exactgames.report.document import STOP
from exactgames.report.expressions import expression_math
from exactgames.report.numbers import exact
from exactgames.report.text import plain

INFINITY = Math("inf", r"\infty")


def range_line(ends: Range) -> Line:
    return lies_in(*map(exact, ends))


def value_lines(players: Sequence[str], has_value: bool | None, lower: Range, upper: Range, full: bool) -> list[Line]:
    """Return what is known of the value."""
    if has_value:
        return [line(value_line(lower[0], full), variant("  (", " ("), favour(players, lower[0]), ")")]
    both = both_values(range_line(lower), range_line(upper))
    if has_value is False:
        return [NO_VALUE, both]
    opening = line(
        variant("only bounded: if", "Only bounds are known. If"),
        " there is a value, it ",
        range_line((lower[0], upper[1])),
        STOP,
    )
    return [opening] if lower == upper else [opening, both]


def promised(side: int, guarantee: Guarantee) -> Line:
    """Return the words for what a strategy secures, or the nth one of a sequence."""
    strategy, amount, _ = guarantee
    if isinstance(strategy, MixedStrategy):
        return secured(side, exact(amount))
    above, below = integer_text(strategy.error.numerator), integer_text(strategy.error.denominator)
    text, latex = (f"{above}/n", "n") if below == "1" else (f"{above}/({below}n)", f"{below}n")
    start, sign = exact(amount), "-+"[side]
    before = Math(f"{start.text} {sign} ", f"{start.latex} {sign} ") if amount else Math(*["" if side else "-"] * 2)
    return secured(side, Math(before.text + text, rf"{before.latex}\tfrac{{{above}}}{{{latex}}}"))


def picked(strategy: MixedStrategy) -> Line:
    """Return the words that follow "pick" for a mixture of whole numbers."""
    if len(strategy.support) == 1:
        return line(exact(int(strategy.support[0])))
    if len({strategy[k] for k in strategy.support}) == 1:
        return line(listed((exact(int(k)) for k in strategy.support), " or "), " with equal probability")
    return listed(line(exact(int(k)), " with probability ", exact(strategy[k])) for k in strategy.support)


def strategy_lines(side: int, guarantee: Guarantee, has_value: bool) -> list[Line]:
    """Return a player's strategy, and what it secures unless it is simply optimal."""
    strategy = guarantee.strategy
    if isinstance(strategy, MixedStrategy):
        play = line(variant(plain(strategy._line()), "Pick ", picked(strategy), "."))
        return [play] if has_value else [play, line("This ", promised(side, guarantee), ".")]
    meaning = ", so it is as nearly optimal as one likes." if has_value else "."
    return [
        line(variant("for", "For"), " any ", Math("n >= 1", r"n \ge 1"), ", ", strategy._line(), STOP),
        line("This ", promised(side, guarantee), meaning),
    ]


def choice_line(choice: int | Tail) -> Line:
    """Return a choice in words. Infinity is followed by its progression, unless that has every number."""
    if isinstance(choice, int):
        return line(exact(choice))
    terms = ", ".join(integer_text(choice.first + k * choice.step) for k in range(3))
    along = line(" (along ", Math(f"{terms}, ...", rf"{terms}, \dots"), ")")
    return line(INFINITY, along if choice.step > 1 else ())


def threat_line(game: InfiniteGame, side: int, threat: Threat) -> Line:
    """Return the argument that a mixture with infinity gives."""
    own, other = (variant(name, called(name)) for name in (game.players[side], game.players[1 - side]))
    limits = joined(
        (
            line(expression_math(tail.limit), " as ", pick_math(game, side), " goes to ", choice_line(tail))
            for tail in threat.mixture
            if isinstance(tail, Tail)
        ),
        ", and to ",
    )
    pairs = threat.mixture.items()
    mixture = joined(line(choice_line(k), () if p == 1 else line(" with probability ", exact(p))) for k, p in pairs)
    relation, value = ("at most ", "lower") if side else ("at least ", "upper")
    return line(
        "The payoff is bounded, and tends to ", limits, ". If ", own, " could play ", mixture, ", every choice of ",
        other, f" would give {relation}", exact(threat.amount), ". So ", own,
        " can come as close to that as one likes in reply to any strategy of ", other,
        f", and the {value} value is {relation}", exact(threat.amount), ".",
    )  # fmt: skip


def pick_math(game: InfiniteGame, side: int) -> Math:
    """Return the name of a player's pick."""
    return expression_math(Expression("name", game._picks[side].name))


def proof_lines(game: InfiniteGame, guarantees: Sequence[Guarantee], threats: Sequence[Threat | None]) -> list[Line]:
    """Return what the certificate proves."""
    lines = [
        line(
            f"The strategy of {game.players[side]} ",
            promised(side, each),
            f" against every choice of {game.players[1 - side]}.",
        )
        for side, each in enumerate(guarantees)
    ]
    return lines + [threat_line(game, side, threat) for side in (1, 0) if (threat := threats[side])]


def cautions(players: Sequence[str], has_value: bool | None, guarantees: Sequence[Guarantee]) -> list[Line]:
    """Return what the solution does not claim."""
    if has_value is None:
        return [UNDECIDED]
    return [
        no_optimum_found(player)
        for player, each in zip(players, guarantees, strict=True)
        if has_value and not isinstance(each.strategy, MixedStrategy)
    ]
