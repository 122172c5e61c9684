"""The worked solution of a game with continuous hands: the equation of indifference at each threshold."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import sympy

from exactgames.core.page import Page
from exactgames.core.solution import Solution
from exactgames.errors import GameError
from exactgames.exact.formulas import Exact, is_rational, normal
from exactgames.exact.multivariate import as_formula, from_formula, replaced, variable
from exactgames.finite.wording import called
from exactgames.kinds.continuous.gains import Betting, Profile
from exactgames.kinds.continuous.optima.family import OptimalFamilies, families_of
from exactgames.kinds.continuous.printing import letters_for, strategy_table
from exactgames.kinds.continuous.rules import situation
from exactgames.kinds.continuous.strategies import Strategies
from exactgames.report import Facts, Heading, Line, Name, line, listed
from exactgames.report.linear import chain
from exactgames.report.numbers import exact


class Indifference(NamedTuple):
    """The equation that two `gains` are equal, and the `sentence` that leads to it."""

    sentence: Line
    gains: tuple[Exact, ...]


def explain_hands(page: Page, solution: Any) -> None:
    """Write the form of the strategies, their equations of indifference, the solution, and any other optima."""
    pieces = getattr(solution, "pieces", [solution])
    page += solution._stakes() if solution.game.symbols else []
    for number, piece in enumerate(pieces, 1):
        inner = getattr(piece, "_solution", piece)
        equations = list(indifferences(inner._strategies))
        if len(pieces) > 1:
            page.append(Heading(f"{piece._called} {number}"))
        elif equations:
            page.append(Heading("Indifference"))
        if solution.game.symbols:
            page += piece._scope(len(pieces) > 1)
        if equations:
            derive(page, inner._strategies, equations)
        if len(pieces) == 1:
            page.append(Heading("The solution"))
        page += inner._numbers_in_print(False) if equations else inner._in_print(False)
        if equations:
            page.say(
                "One then checks that between the thresholds each action that is played gains the most. The "
                "value is the average payoff when both players follow these strategies."
            )
    families = other_optima(page, solution)
    page.append(Facts([(families or solution)._proof(False)]))


def derive(page: Page, strategies: Strategies, equations: list[Indifference]) -> None:
    """Write the form of the strategies, with letters for the thresholds, and the equations that those must satisfy."""
    names = [exact(sympy.Symbol(name)) for name in in_order(strategies)]
    order = chain("<=" if strategies.game.symbols else "<", exact(0), *names, exact(1))
    page.say("Look for strategies of the following form, with ", order, ".")
    page.append(strategy_table(strategies, letters_for(strategies, with_numbers=True)))
    first, second = ({start for own in strategies.of(side).values() for start, _, _ in own} for side in (0, 1))
    if first & second - {0}:
        page.say("It is part of this guess that the two players share a threshold.")
    page.say(
        "A hand at a threshold must gain as much by the action below it as by the one above, or the threshold could be "
        "moved with profit. Each side of an equation below is such a gain, integrated over the opposing hands with "
        "which that choice comes up."
    )
    for k, (sentence, gains) in enumerate(equations):
        if k and gains == equations[k - 1].gains:
            page.say(sentence, ", which gives the same equation.")
        else:
            page.say(sentence, ":")
            page.display(chain("=", *map(exact, gains)))
    unknowns = [sympy.Symbol(name) for name in strategies.thresholds]
    differences = {sympy.expand(left - right) for _, (left, right) in equations} - {0}
    distinct = {frozenset((each, -each)) for each in differences}
    if len(distinct) < len(unknowns) or not set(unknowns) <= set().union(*(x.free_symbols for x in differences)):
        page.say("These equations alone do not fix every threshold.")


def other_optima(page: Page, solution: Solution) -> OptimalFamilies | None:
    """Say whether each strategy is the only optimal one, and give the family if it is not. Return those families."""
    try:
        families = page.gate.admit(families_of(solution))
    except GameError:  # no strategy is proved optimal, the stakes have several cases, or the families are out of reach
        return None
    page.append(Heading("Other optimal strategies"))
    page += families._in_print()
    return families


def in_order(strategies: Strategies) -> dict[str, Exact]:
    """Return the thresholds by name, from the lowest hand to the highest."""
    return dict(sorted(strategies.thresholds.items(), key=lambda pair: strategies.grid.index(pair[1])))


def indifferences(strategies: Strategies) -> Iterator[Indifference]:
    """Yield each equation which says that the hand at a threshold is indifferent, after a sentence that leads to it.

    Nothing is yielded if the strategies are only near-optimal steps, or if some probability is not a rational number.
    """
    game, names = strategies.game, {hand: name for name, hand in in_order(strategies).items()}
    cells = [k for k, hand in enumerate(strategies.grid[:-1]) if not k or hand in names]
    tables = [
        [[list(map(normal, mix.probabilities)) for mix in own[k].values()] for k in cells]
        for own in strategies.behaviours
    ]
    if strategies.are_rough or not all(is_rational(p) for own in tables for sets in own for mix in sets for p in mix):
        return
    betting, shown = Betting(game), dict(zip((f"u{k}" for k in range(len(names))), names.values(), strict=True))
    context = betting.context_with(shown)
    grid = [context.constant(0), *(variable(context, name) for name in shown), context.constant(1)]
    profile = Profile(
        betting,
        grid,
        [[[[from_formula(p, {}, context) for p in mix] for mix in sets] for sets in own] for own in tables],
    )
    meanings = {
        name: sympy.Symbol(text) for name, text in (*shown.items(), *zip(betting.stakes, game.symbols, strict=True))
    }
    for side, cell, (k, kept, taken), amount in profile.surpluses:
        if amount and cell + 1 < len(cells) and profile.used(side, cell + 1).issuperset(taken):
            (name, actions), start = (
                list(game.information_sets[side].items())[k],
                betting.sides[side].decisions[k][2].start,
            )
            gains = (sum((profile.gains[side][cell][t] for t in way), profile.zero) for way in (kept, taken))
            sides = tuple(as_formula(replaced(gain, {"z": grid[cell + 1]}), meanings) for gain in gains)
            choices = (Name(actions[way[0] - start]) for way in (kept, taken))
            hand, when = exact(meanings[f"u{cell}"]), situation(name, game.players)
            holder = line("With the hand ", hand, " ", when, f", {called(game.players[side])}")
            yield Indifference(line(holder, " is indifferent between ", listed(choices)), sides)
