"""Draws step strategies over the hands from 0 to 1."""

from typing import TYPE_CHECKING, Any

from exactgames.report.figures import Panel, stacked_curves

if TYPE_CHECKING:
    from exactgames.continuous.solution import ContinuousSolution

POINTS = 200


def figure_of(solution: "ContinuousSolution") -> Any:
    """A panel for each information set, with the probability of each action but the first."""
    panels, hands = [], [(k + 0.5) / POINTS for k in range(POINTS)]
    for player, strategy in zip(solution.game.players, (solution.row, solution.column), strict=True):
        for name, stretches in strategy.items():
            curves = {}
            for action in list(stretches[0].mix)[1:]:
                corners = [
                    (float(hand), float(mix[action])) for start, stop, mix in stretches for hand in (start, stop)
                ]
                corners += [
                    (hand, float(mix[action]))
                    for start, stop, mix in stretches
                    for hand in hands
                    if start < hand < stop
                ]
                corners.sort(key=lambda corner: corner[0])
                curves[action] = [([hand for hand, _ in corners], [chance for _, chance in corners])]
            panels += [Panel(f"{player}, {name}", curves, (0, 1))] if curves else []
    title = solution.game.title + (" (near-optimal steps)" if solution.value is None else "")
    marks = list(map(float, solution.thresholds.values()))
    return stacked_curves(title, "hand", panels or [Panel("Nobody has a choice", {}, (0, 1))], marks)
