"""Solves a game tree.

With perfect recall it solves the linear programme of the sequence form (Koller, Megiddo and von Stengel 1994).
The first player picks a probability x[s] for each sequence; q[J] is what the second can hold her to from his
information set J on, and q[0] from the start:

    maximise q[0] subject to  x[0] = 1,  the x of a set's actions add up to the x of its parent,
    and for each of his sequences t,  q[the set of t's last action] <= (x A)[t] + sum(q[J] for J right after t).

The multipliers of the last rows are the second player's probabilities.
"""

from typing import TYPE_CHECKING

from exactgames.matrix.solver import solve_matrix
from exactgames.progress import announce
from exactgames.tree.behaviour import BehaviourStrategy
from exactgames.tree.game import TreeGame
from exactgames.tree.induction import backward_induction
from exactgames.tree.sequences import SequenceForm, as_fraction
from exactgames.tree.solution import TreeSolution

if TYPE_CHECKING:
    from exactgames.lp.sparse import Programme


def solve_tree(game: TreeGame) -> TreeSolution:
    """The value and optimal strategies: pure with perfect information, and mixtures of plans with imperfect recall."""
    if game._is_rational and game.has_perfect_information:
        value, choices = backward_induction(game._layout)
        row, column = (BehaviourStrategy._pure(game._layout, side, choices[side]) for side in (0, 1))
        return TreeSolution(game, value, row, column)
    announce("Building the sequence form")
    if not game.has_perfect_recall:
        mixed = solve_matrix(game.strategic_form())
        return TreeSolution(game, mixed.value, mixed.row, mixed.column, mixed)
    return solve_sequence_form(game)


def solve_sequence_form(game: TreeGame) -> TreeSolution:
    from exactgames.lp.sparse import solve_by_symmetry, whole_numbers

    form = game._form
    optimum = solve_by_symmetry(programme_for(form))
    plans = optimum.primal[: form.sides[0].count], optimum.dual[: form.sides[1].count]
    announce("Checking exactly")
    strategies, best = [], []
    for side, sequences in enumerate(form.sides):
        values, choices = sequences.best_plan(form.gains(side, plans[1 - side]))
        best.append(values[0])
        strategies.append(
            BehaviourStrategy._realising(game._layout, side, sequences, whole_numbers(plans[side])[0], choices)
        )
    if best[0] != -best[1]:
        raise AssertionError("a player can do better than the optimum of the sequence form")
    return TreeSolution(game, as_fraction(best[0]), strategies[0], strategies[1])


def programme_for(form: SequenceForm) -> "Programme":
    from flint import fmpq

    from exactgames.lp.sparse import Programme

    (own, other), one, minus_one, zero = form.sides, fmpq(1), fmpq(-1), fmpq(0)
    root = own.count  # the variable q[0]; q of information set k comes k + 1 after it
    # HiGHS's tolerances are absolute, so the payoffs are scaled to a size of about 1.
    scale = -1 / (max(map(abs, form.entries.values())) or one)
    rows: list[dict[int, fmpq]] = [{} for _ in range(other.count)]
    for (s, t), entry in form.entries.items():
        if entry:
            rows[t][s] = entry * scale
    rows[0][root] = one
    for k, parent, sequences in other.decisions:
        rows[parent][root + k + 1] = minus_one
        for t in sequences:
            rows[t][root + k + 1] = one
    flows = [{0: one}, *({parent: minus_one} | dict.fromkeys(sequences, one) for _, parent, sequences in own.decisions)]
    return Programme(
        objective=[zero] * root + [one] + [zero] * len(other.decisions),
        rows=rows + flows,
        bounds=[zero] * len(rows) + [one] + [zero] * len(own.decisions),
        equations=frozenset(range(len(rows), len(rows) + len(flows))),
        free=frozenset(range(root, root + len(other.decisions) + 1)),
    )
