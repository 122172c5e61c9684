"""Writes the worked solution of a staged game, which shows backward induction in some or all of its states."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import groupby
from typing import TYPE_CHECKING, cast

from exactgames.core.page import Page
from exactgames.exact.formulas import Exact, normal
from exactgames.finite.wording import called
from exactgames.kinds.staged.equations import Symbols, stage_equation
from exactgames.kinds.staged.game import SHOWN_STATES
from exactgames.kinds.staged.graph import components, is_cycle
from exactgames.kinds.staged.solution import StagedSolution
from exactgames.kinds.staged.solved import SolvedStates
from exactgames.kinds.staged.stage import Mix, against, matrix_of
from exactgames.kinds.staged.values import is_fraction, plainest
from exactgames.kinds.staged.wording import LISTED_STATES, state_value
from exactgames.kinds.staged.working import amount, equals, exactly, go_on, show_stage, work_stage
from exactgames.report import Heading, Line, Math, Paragraph, Table, line
from exactgames.report.arithmetic import shape, vector
from exactgames.report.document import Name, Part, listed, variant
from exactgames.report.linear import chain
from exactgames.report.numbers import exact
from exactgames.report.text import plain

if TYPE_CHECKING:  # a game without parameters does not load SymPy
    from exactgames.kinds.staged.piecewise_solution import PiecewiseStagedSolution, StagedPiece

ALL_WORKED = 12  # a game with at most this many states has them all worked out
WORKED_STATES = 3  # and a larger one this many choices, besides one chance move and the start
LISTED_VALUES = 12
ROW_TERMS = 4  # of a state that is worked in one row of a table


def explain_stages(page: Page, solution: StagedSolution) -> None:
    """Write the stages from the end of the game back, and then the solution."""
    game = solution.game
    symbols, order = Symbols(game), [k for each in components(game._states) for k in each]
    page.append(Heading("Working backwards"))
    page.say(
        "Put the value of each later state in its place. What is left is a small game of one stage, whose value is "
        "that of the state. So we work from the end of the game back. ",
        symbols.convention(),
    )
    if is_one_table(solution):
        tabulate_states(page, solution, symbols, order)
    else:
        work_states(page, solution, symbols, chosen_states(solution, order))
    page.append(Heading("The solution"))
    page += solution._report(False)[len(game._report(False)) :]


def is_one_table(solution: StagedSolution) -> bool:
    """Tell whether a game is too long to work state by state, but each state fits one row of a table."""
    states = solution.game._states
    return (
        isinstance(solution, SolvedStates)
        and ALL_WORKED < len(states) <= LISTED_STATES
        and not any(is_cycle(states, each) for each in components(states))
        and not any(all(state.actions) for state in states)
        and all(sum(max(1, len(each.links)) for each in state.entries()) <= ROW_TERMS for state in states)
    )


def tabulate_states(page: Page, solution: StagedSolution, symbols: Symbols, order: Sequence[int]) -> None:
    """Work out every state in one table. Play must not come back to a state, and the players must move in turn."""
    assert isinstance(solution, SolvedStates)
    game, rows = solution.game, []
    for k in order:
        state, own = game._states[k], symbols[k]
        worths = [symbols.entry(each) for each in state.entries()]
        best, among = "max" if state.actions[0] else "min", vector(worths)
        worth = Math(best + among.text, rf"\{best}{among.latex}") if worths[1:] else worths[0]
        steps = [worth] if state.successors() or worths[1:] else []
        rows.append([line(game._state_part(k)), line(equals(chain("=", own, *steps), solution._answer.plays[k].value))])
    first, second = map(called, game.players)
    page.say(
        f"Here the players move in turn. {first} takes the greatest amount on offer, {second} takes the least, and "
        "chance gives the average. Each row needs only the rows above it. A value that has no working is the "
        "average payoff of a last stage in which nobody has a choice."
    )
    page.append(Table([line("State"), line("Value")], rows, numeric=False))


def work_states(page: Page, solution: StagedSolution, symbols: Symbols, shown: Sequence[int]) -> None:
    """Work out some states one by one, each after those that follow it."""
    game = solution.game
    if len(shown) < len(game._states):
        page.say(f"We work out {len(shown)} of the {len(game._states):,} states. The others go in the same way.")
    is_end = {k: not (game._states[k].successors() or any(game._states[k].actions)) for k in shown}
    if ends := [k for k in shown if is_end[k]]:
        page.say("Where nobody has a choice and the game ends, the value is the payoff:")
        payoffs = (chain("=", symbols[k], exact(game._states[k].rows[0][0].payoff)) for k in ends)
        page.display(*payoffs, remarks=[line("in ", game._state_part(k)) for k in ends if symbols.are_numbered])
    known = set(ends)
    for component in components(game._states):
        if own := [k for k in component if is_end.get(k) is False]:
            work_component(page, solution, symbols, own, component, known)


def chosen_states(solution: StagedSolution, order: Sequence[int]) -> list[int]:
    """Return the states that are worked out, in this order: all of a small game, and telling ones of a large game."""
    states = solution.game._states
    if len(states) <= ALL_WORKED:
        return list(order)
    leading = [k for k in order if states[k].successors()]
    choices = [k for k in leading if sum(1 for _ in states[k].entries()) > 1]
    if not isinstance(solution, SolvedStates):  # a choice that depends on the parameter tells most
        choices.sort(key=lambda k: len({piece._plays[k][1:] for piece in in_pieces(solution).pieces}) == 1)
    chosen = {0, *choices[:WORKED_STATES], *[k for k in leading if not any(states[k].actions)][:1]}
    return [k for k in order if k in chosen]


def work_component(
    page: Page, solution: StagedSolution, symbols: Symbols, own: list[int], component: list[int], known: set[int]
) -> None:
    """Work out the states `own` of one component. The values of the states in `known` are on the page already."""
    game = solution.game
    is_cyclic, names = is_cycle(game._states, component), listed(map(game._state_part, own))
    title = line("States " if len(own) > 1 else "State ", names)
    page += [Heading(variant(plain(title), title))] * (len(game._states) > 1)
    for k in own:
        show_entries(page, symbols, k, len(own) > 1)
    targets = dict.fromkeys(t for k in own for t in game._states[k].successors())
    list_later_states(page, solution, symbols, [t for t in targets if t not in known and t not in own])
    known.update(targets, own)
    if is_cyclic:
        find_fixed_point(page, solution, symbols, own, len(own) == len(component))
    for k in own:
        if isinstance(solution, SolvedStates):
            work_numbers(page, solution, symbols, k, is_cyclic)
        else:
            work_cases(page, in_pieces(solution), symbols, k)


def in_pieces(solution: StagedSolution) -> "PiecewiseStagedSolution":
    """Return a solution that is not one of numbers, as the only other class that it can have."""
    return cast("PiecewiseStagedSolution", solution)


def show_entries(page: Page, symbols: Symbols, k: int, is_one_of_several: bool) -> None:
    """Write the entries of state k in terms of the values of later states."""
    game, state = symbols.game, symbols.game._states[k]
    opening = line("In state ", game._state_part(k), ", ") if is_one_of_several else line("Here ")
    naming = line("Call the value of this state ", symbols[k], ". ") if symbols.are_numbered else ()
    if not any(state.actions):
        page.say(naming, opening, "nobody has a choice, so")
        page.display(chain("=", symbols[k], symbols.entry(state.rows[0][0])))
    elif state.successors() or len(game._states) > SHOWN_STATES:
        movers = [player for player, actions in zip(game.players, state.actions, strict=True) if actions]
        page.say(naming, opening, f"{movers[0]} chooses." if len(movers) == 1 else "both players choose at once.")
        show_stage(page, state.actions, [list(map(symbols.entry, row)) for row in state.rows])
    elif naming:
        page.say(naming)


def list_later_states(page: Page, solution: StagedSolution, symbols: Symbols, targets: list[int]) -> None:
    """Give the values of the states that a worked state needs, and that are not worked out themselves."""
    if not targets:
        return
    game, shown = solution.game, targets[:LISTED_VALUES]

    def value(k: int) -> Line:
        if isinstance(solution, SolvedStates):
            return state_value(solution, k, False)
        formulas = {piece._plays[k].value for piece in in_pieces(solution).pieces}
        return line(exact(formulas.pop()) if len(formulas) == 1 else "depends on the range")

    page.say("This needs the following values, which are found by the same method.")
    page.table(["State", "Symbol", "Value"], ([game._state_part(k), symbols[k], value(k)] for k in shown))
    if len(shown) < len(targets):
        page.say(f"These are {len(shown)} of the {len(targets):,}.")


def find_fixed_point(page: Page, solution: StagedSolution, symbols: Symbols, own: list[int], is_whole: bool) -> None:
    """Say how the values of a cycle are found, with their equations if each state has a simple one."""
    game = solution.game
    if isinstance(solution, SolvedStates):
        is_endless, plays = solution._endless is not None, [solution._answer.plays]
        is_plain = not solution._answer.uppers and all(is_solved_stage(solution, k) for k in own)
    else:
        solution = in_pieces(solution)
        is_endless, plays = solution._is_endless, [list(piece._plays) for piece in solution.pieces]
        is_plain = not solution.epsilon
    page.say(
        "Play can come back, so a value appears on both sides of its own equation, and we look for a fixed point. ",
        line(
            "There may be many fixed points, or none. One is the value only if each player who gets more from it than "
            "from endless play, which pays ",
            *(exact(game.forever), ", can bring the game to an end."),
        )
        if is_endless
        else "There is just one, since play ends sooner or later whatever the players do (Shapley 1953).",
    )
    if not (is_plain and is_whole):
        return
    ways: Iterable[tuple[tuple[Mix, ...], ...]] = (tuple(tuple(each[k][1:]) for k in own) for each in plays)
    written = list[list[Math]]()
    for mixes in ways:
        found = [stage_equation(symbols, k, *mix) for k, mix in zip(own, mixes, strict=True)]
        equations = [chain("=", symbols[k], each[0]) for k, each in zip(own, found, strict=True) if each]
        if len(equations) < len(own) or equations in written:
            continue
        written.append(equations)
        reasons = [each[1] for each in found if each]
        if len(written) > 1:
            page.say("In another range of the parameter the play is different, and")
        else:
            has_mixing = any(not isinstance(mix, int) for each in plays for k in own for mix in each[k][1:])
            page.say(
                "We guess which actions are used, and test the guess afterwards. ",
                "Where two are mixed against two, the formula for a " * has_mixing,
                line(shape(2, 2), " game applies. ") if has_mixing else (),
                "We get",
            )
        page.display(*equations, remarks=reasons)
    if isinstance(solution, SolvedStates) and written:
        solve_equations(page, solution, symbols, own)


def solve_equations(page: Page, solution: SolvedStates, symbols: Symbols, own: list[int]) -> None:
    """Give the values that solve a cycle's equations. A single equation is first cleared of fractions."""
    plays, (k, *others) = solution._answer.plays, own
    later = {t: solution._value(t) for t in solution.game._states[k].successors() if t != k}
    is_alone = not others and all(isinstance(each, Fraction) for each in later.values())
    if is_alone and (cleared := symbols.cleared(k, plays[k].row, plays[k].column, later)):
        page.say("With the later values put in, and " if later else "With ", "the fractions cleared, this is")
        page.display(cleared)
    page.say("The solution that passes the test below is")
    page.display(*(equals(symbols[k], plays[k].value) for k in own))


def is_solved_stage(solution: SolvedStates, k: int) -> bool:
    """Tell whether state k has exact, finite entries, in which both of the solution's mixtures secure its value."""
    state, play = solution.game._states[k], solution._answer.plays[k]
    if any(solution._is_unbounded(t) or solution._is_bounded(t) for t in (k, *state.successors())):
        return False
    if solution._endless and not all(2 * k + side in solution._endless.secured for side in (0, 1)):
        return False
    matrix = matrix_of(state, {t: solution._answer.plays[t].value for t in state.successors()})
    return bool(min(against(play.row, zip(*matrix, strict=True))) == play.value == max(against(play.column, matrix)))


def work_numbers(page: Page, solution: SolvedStates, symbols: Symbols, k: int, is_cyclic: bool) -> None:
    """Write state k's entries with the values filled in, and solve that stage."""
    game, state, play = solution.game, solution.game._states[k], solution._answer.plays[k]
    if not is_solved_stage(solution, k):
        state_only(page, solution, symbols, k)
        return
    values = {target: solution._answer.plays[target].value for target in state.successors()}
    matrix = matrix_of(state, values)
    if not any(state.actions):
        is_short = all(is_fraction(plainest(each)) and exactly(each) for each in values.values())
        sums = [symbols.filled(state.rows[0][0], {t: solution._value(t) for t in values})] if is_short else []
        page.say("With the values put in,")
        page.display(equals(chain("=", symbols[k], *(s for s in sums if s != amount(play.value))), play.value))
        return
    if values:
        where = line(" into state ", game._state_part(k)) if is_cyclic else " in"
        page.say("Now put the value", "s" * (len(values) > 1), where, ".")
        show_stage(page, state.actions, [list(map(amount, row)) for row in matrix])
    work_stage(page, game.players, state.actions, matrix, play, symbols[k])
    is_spread = all(all(solution._chances(k, side)) and len(state.actions[side]) > 1 for side in (0, 1))
    if is_cyclic and solution._endless and not is_spread:
        page.say(
            "Play that is optimal in this one stage may still fail to end the game. The solution below allows for that."
        )


def state_only(page: Page, solution: SolvedStates, symbols: Symbols, k: int) -> None:
    """Give the value of a state that is unbounded or only bounded, or whose play is only nearly optimal."""
    state = solution.game._states[k]
    if solution._symmetry and not k:
        page.say("By the symmetry between the players, ", symbols[k], " is ", state_value(solution, k, False), ".")
        return
    page.say("The value ", symbols[k], " is ", state_value(solution, k, False), ".")
    is_exact = not any(solution._is_unbounded(t) or solution._is_bounded(t) for t in (k, *state.successors()))
    if is_exact and any(state.actions):
        go_on(page, " With the values put in, the stage is indeed worth that much.")
        values = {target: solution._answer.plays[target].value for target in state.successors()}
        show_stage(page, state.actions, [list(map(amount, row)) for row in matrix_of(state, values)])
        page.say(
            "But play that is optimal in this one stage need not end the game. The solution below allows for that."
        )


def work_cases(page: Page, solution: "PiecewiseStagedSolution", symbols: Symbols, k: int) -> None:
    """Write one table with a line for each range of the parameter: what the entries are worth, the play, the value."""
    from exactgames.symbolic.ranges import Intervals
    from exactgames.symbolic.wording import Names

    game, state, name = solution.game, solution.game._states[k], Names(solution.game.symbols)
    movers = [side for side in (0, 1) if state.actions[side]]
    choices = state.actions[movers[0]] if len(movers) == 1 and state.successors() else ()

    def cells(piece: "StagedPiece") -> list[Part]:
        values = {t: piece._plays[t].value for t in state.successors()}
        worths = [exact(worth(entry.payoff, entry.links, values)) for entry in state.entries()] if choices else []
        mixes = (piece._mix(k, side) for side in movers)
        plays = [Name(mix.support[0]) if len(mix.support) == 1 else vector(mix.probabilities) for mix in mixes]
        return [*worths, exact(piece._plays[k].value), *plays]

    rows = [
        [reduce(Intervals.union, (piece._range for piece in run)).words(name), *own]
        for own, run in groupby(solution.pieces, cells)
    ]
    if not movers:
        page.say("With the values put in,")
        if len(rows) == 1:
            page.display(chain("=", symbols[k], exact(solution.pieces[0]._plays[k].value)))
            return
        page.append(solution._value_cases(k, name)._replace(heading=variant(symbols[k].text, symbols[k])))
    else:
        if choices:
            size = ("greatest", "least")[movers[0]]
            page.say(f"Put the values in. In each range, {game.players[movers[0]]} takes the {size} amount.")
        else:
            page.say("Put the values in, and solve the stage in each range. A mixture is given by its probabilities.")
        page.table(["Range", *map(Name, choices), symbols[k], *(f"{game.players[s]} plays" for s in movers)], rows)
    page += map(Paragraph, name.legend())


def worth(payoff: Exact, links: Iterable[tuple[Exact, int]], values: Mapping[int, Exact]) -> Exact:
    """Return an entry with formulas in the place of the later states, as a product if it is one."""
    import sympy

    return normal(sympy.factor(payoff + sum(weight * values[target] for weight, target in links)))
