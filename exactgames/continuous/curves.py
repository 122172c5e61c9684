"""Draws strategies over the hands from 0 to 1."""

from typing import TYPE_CHECKING, Any

from exactgames.report.figures import Panel, stacked_curves

if TYPE_CHECKING:
    from exactgames.continuous.solution import ContinuousSolution

POINTS = 200


def figure_of(solution: "ContinuousSolution") -> Any:
    """A panel for each information set, with the probability of each action but the first."""
    panels, strategies = [], solution._strategies
    for side, player in enumerate(solution.game.players):
        for name, stretches in strategies.of(side).items():
            curves = {}
            for action in list(stretches[0].mix)[1:]:
                corners = []
                for start, stop, mix in stretches:
                    low, high = solution._float(start, 0), solution._float(stop, 0)
                    hands = [low, *(hand for k in range(POINTS) if low < (hand := (k + 0.5) / POINTS) < high), high]
                    corners += [(hand, solution._float(mix[action], hand)) for hand in hands]
                curves[action] = [([hand for hand, _ in corners], [chance for _, chance in corners])]
            panels += [Panel(f"{player}, {name}", curves, (0, 1))] if curves else []
    caveat = " (near-optimal steps)" if strategies.are_rough else "" if solution._is_exact else " (mixtures not proved)"
    marks = [solution._float(hand, 0) for hand in strategies.thresholds.values()]
    return stacked_curves(
        solution.game.title + caveat, "hand", panels or [Panel("Nobody has a choice", {}, (0, 1))], marks
    )
