"""Words what the certificate of a staged game proves, and where its strategies are not optimal."""

from collections.abc import Iterable
from fractions import Fraction

from exactgames.aliases import Json
from exactgames.core.certified import in_words
from exactgames.errors import quoted
from exactgames.exact.digits import decimal_bounds
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.solved import SolvedStates
from exactgames.kinds.staged.values import LARGE
from exactgames.report import Line, line
from exactgames.report.document import listed, variant
from exactgames.report.numbers import exact, rounded

NAMED_STATES = 5
EXACT = "In each state the two mixtures secure its value, given the values of the states that follow."
NEARLY = "Each state is worth the value of its matrix, given the values of the states that follow."
LATER_BOUNDED = "The exact values of later states are too long to find. The strategies are not proved optimal."
BOUNDED = "The exact values are too long to find. The strategies are not proved optimal."


def proof_lines(solution: SolvedStates) -> list[Line]:
    """Return the sentences that say what the certificate proves."""
    if solution._symmetry:
        value, error = exact(solution._symmetry.value), decimal_bounds(solution.epsilon, 1)[1]
        shift = line(", once ", value, " is taken from the total payoff") if solution._symmetry.value else ()
        return [
            line("The game is the same for both players", shift, ", so its value is exactly ", value, "."),
            line("These strategies secure it to within ", rounded(error, 1), "."),
        ]
    if solution._answer.uppers:
        return [line("These strategies secure the bounds.")]
    if solution._endless is None:
        return [line(EXACT)]
    if solution._is_unbounded(0):
        return [line("Everett's inequalities show that there is no limit to what can be secured.")]
    return [line(NEARLY if solution._short_seats else EXACT), endless_line(solution.game)]


def endless_line(game: StagedGame) -> Line:
    """Return the sentence that says why a fixed point is the value of a game that need never end."""
    return line(
        "Endless play pays ",
        exact(game.forever),
        ", and by Everett's inequalities neither player can do better than the value by stalling.",
    )


def caution_lines(solution: SolvedStates) -> list[Line]:
    """Return a warning for each way in which the strategies are not optimal."""
    game, proof = solution.game, solution._endless
    if solution._answer.uppers:
        return [line(LATER_BOUNDED if solution._symmetry else BOUNDED)]
    if proof is None:
        return []
    lines = shortfall_lines(game, solution._short_seats, proof.traps, solution.epsilon)
    for side, player in enumerate(game.players):
        if seats := [seat for seat in sorted(proof.tiers) if seat % 2 == side]:
            lines.append(
                line(
                    f"{player} can secure any amount from ",
                    state_names(game, seats),
                    ", whatever the opponent does. The strategy shown secures at least ",
                    exact(LARGE),
                    " there.",
                )
            )
    return lines


def shortfall_lines(game: StagedGame, short: Iterable[int], traps: Iterable[int], epsilon: Fraction) -> list[Line]:
    """Say which players' strategies are only nearly optimal, given the seats that fall short and those with traps."""
    lines = []
    for side, player in enumerate(game.players):
        seats, trapped = ([seat for seat in sorted(each) if seat % 2 == side] for each in (short, traps))
        if not seats:
            continue
        if trapped:
            opening = line(
                f"No optimal strategy exists for {player} in ", state_names(game, trapped), ". The one shown"
            )
        else:
            opening = line(f"The strategy of {player} in ", state_names(game, seats), " is not proved optimal. It")
        closing = ", and rarer use of its rare moves comes closer." if trapped else "."
        lines.append(line(opening, " secures the value to within ", exact(epsilon), closing))
    return lines


def state_names(game: StagedGame, seats: list[int]) -> str:
    """List the states of the first few of some seats."""
    names = [quoted(game.states[seat // 2], 100) for seat in seats[:NAMED_STATES]]
    others = ["other states"] * (len(seats) > NAMED_STATES)
    printed = listed([*(game._state_part(seat // 2) for seat in seats[:NAMED_STATES]), *others], " or ")
    return variant(in_words(names + others), printed)


def trap_keys(game: StagedGame, traps: Iterable[int]) -> Json:
    """Return the JSON key that lists, for each player, the states in which no strategy is optimal, if there are any."""
    states = [[game.states[seat // 2] for seat in sorted(traps) if seat % 2 == side] for side in (0, 1)]
    return {"no_optimal_strategy": dict(zip(game.players, states, strict=True))} if any(states) else {}
