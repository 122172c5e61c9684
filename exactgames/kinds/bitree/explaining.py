"""Writes the worked solution of a general-sum tree: its subgames from the smallest up, and then its strategic form."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, product

from exactgames.core.page import Page
from exactgames.finite.strategy import MixedStrategy
from exactgames.kinds.bimatrix.equilibria import Equilibria
from exactgames.kinds.bimatrix.game import BimatrixGame
from exactgames.kinds.bimatrix.kind import KIND as BIMATRIX
from exactgames.kinds.bimatrix.wording import listing
from exactgames.kinds.bitree.equilibria import TreeEquilibria
from exactgames.kinds.bitree.figures import tree_drawing
from exactgames.kinds.bitree.game import GeneralSumTree
from exactgames.kinds.bitree.induction import Induction, Outcome
from exactgames.kinds.bitree.perfection import CONFIRMED, UNCERTIFIED, subgames_of
from exactgames.kinds.bitree.subgames import Subgame
from exactgames.kinds.tree.explaining.backwards import SHOWN_NODES
from exactgames.kinds.tree.explaining.worked import PAGE_LEAVES
from exactgames.kinds.tree.layout import CHANCE, LEAF
from exactgames.kinds.tree.places import Places
from exactgames.kinds.tree.plan_names import key_to_names, short_names
from exactgames.report import Facts, Heading, Line, Name, joined, line, listed
from exactgames.report.arithmetic import vector

SHOWN_OUTCOMES = 6
SHOWN_STAGES = 4  # of one subgame, whose inner subgames may end in several ways


def explain_tree(page: Page, solution: TreeEquilibria) -> list[str]:
    """Write the worked solution on the page, and return the names of the methods used."""
    tree, induction, nash = solution.tree, None, solution._of_table()
    if tree._layout.is_simultaneous:
        return BIMATRIX.explain(nash.game, nash, "auto", page)
    if (found := solution.subgame_perfect) and solution._shows_subgames:
        page.append(found._heading)
        backwards(page, induction := Induction(subgames_of(tree)))
        page += found._findings(False)
        checked = CONFIRMED.replace("Each one that is listed", "It") if found.count == 1 else CONFIRMED
        page.say(f"{checked} No certificate covers {UNCERTIFIED}.")
    elif solution._obstacle and not solution._is_whole:
        page.say(solution._unsolved())
    if tree._layout.owners.count(LEAF) <= PAGE_LEAVES:
        page.append(tree_drawing(tree, induction))
    page.append(Heading("The strategic form"))
    page.say(
        "A plan picks an action in each situation that its own earlier moves allow. A cell has the expected payoffs of "
        "two plans."
    )
    nash = with_short_names(page, tree, nash)
    page += nash.game._report(False)
    used = BIMATRIX.explain(nash.game, nash, "auto", page)
    if marks := solution._marks(False):
        page += [Heading("Which equilibria are credible"), Facts(marks)]
    return ["induction"] * bool(induction) + used


def with_short_names(page: Page, tree: GeneralSumTree, found: Equilibria) -> Equilibria:
    """Return the equilibria of a tree's strategic form with short names for the plans, and write what those mean."""
    game, plans = found.game, [tree._halves[0]._plans(side) for side in (0, 1)]
    names = short_names(tree._layout, 0, plans[0]), short_names(tree._layout, 1, plans[1])
    for side, player in enumerate(tree.players):
        if key := key_to_names(tree._layout, side, player, plans[side]):
            page.say(key)
    named = BimatrixGame(*game.payoffs, *names, players=game.players)
    renamed = (
        each._replace(row=MixedStrategy(names[0], each.row.odds), column=MixedStrategy(names[1], each.column.odds))
        for each in found
    )
    return page.gate.admit(replace(found, game=named, _extreme=tuple(renamed)))


def backwards(page: Page, induction: Induction) -> None:
    """Write a step for each subgame, or only the last ones if there are many."""
    subgames, places = induction.subgames, Places(induction.subgames.layout)
    if subgames.game.has_perfect_information:
        page.say(
            "Work from the leaves to the root. At each node the player to move picks a best move, given what follows.",
            " Chance takes the average." * (CHANCE in subgames.layout.owners),
        )
    else:
        page.say("Solve the smallest subgames first, and put the payoffs of an equilibrium in the place of each.")
    if any(len(outcomes) > 1 for outcomes in induction.outcomes.values()):
        page.say(
            "A subgame may end in several ways. An outcome of one move is kept if it pays the mover at least as much "
            "as the worst outcome of every other move."
        )
    if len(subgames.upwards) > SHOWN_NODES:
        page.say(f"These are the last {SHOWN_NODES} of {len(subgames.upwards):,} steps.")
    for subgame in subgames.upwards[-SHOWN_NODES:]:
        if len(subgame.nodes) > 1:
            show_stage(page, induction, subgame, places(subgame.name))
        else:
            page.say(step_line(induction, subgame, places))


def outcomes_line(outcomes: Sequence[Outcome]) -> Line:
    """Return some pairs of payoffs as alternatives."""
    more = f" or one of {len(outcomes) - SHOWN_OUTCOMES:,} more" * (len(outcomes) > SHOWN_OUTCOMES + 1)
    return line(joined((vector(each.payoffs) for each in outcomes[: SHOWN_OUTCOMES if more else None]), " or "), more)


def step_line(induction: Induction, subgame: Subgame, places: Places) -> Line:
    """Return the step at a node after each of whose branches a subgame starts."""
    layout, outcomes = induction.subgames.layout, induction.outcomes[subgame.root]
    owner, detail = layout.owners[subgame.root], layout.details[subgame.root]
    branches = zip(layout.branches(owner, detail), subgame.inner, strict=True)
    worths = joined((line(Name(label), " gives ", outcomes_line(induction.outcomes[k])) for label, k in branches), "; ")
    if owner == CHANCE:
        return line(
            places.opening(subgame.name), ", chance moves: ", worths, ". The average is ", outcomes_line(outcomes), "."
        )
    kept: dict[str, list[Outcome]] = {action: [] for action in layout.sets[owner][detail].actions}
    for outcome in outcomes:
        for way in outcome.ways:
            kept[way.moves[owner, detail].support[0]].append(outcome)
    picks = joined(
        (line(Name(action), ", for ", outcomes_line(each)) for action, each in kept.items() if each), ", or "
    )
    player, tie = induction.subgames.game.players[owner], subgame.root in induction.continua
    place = line(places.opening(layout.sets[owner][detail].name), f", {player} chooses: ")
    return line(place, worths, f". So {player} picks ", picks, ".", " With a tie, mixing is as good." * tie)


def show_stage(page: Page, induction: Induction, subgame: Subgame, place: Line) -> None:
    """Write the strategic form and the equilibria of a stage with hidden moves, for the ways its subgames may end."""
    subgames, below = induction.subgames, [induction.outcomes[node] for node in subgame.inner]
    cases = list(islice(product(*below), SHOWN_STAGES + 1))
    page.say("The subgame ", place, " has hidden moves, so solve its strategic form.")
    for number, outcomes in enumerate(cases[:SHOWN_STAGES], 1):
        if len(cases) > 1:
            ends = listed(vector(each.payoffs) for each, ways in zip(outcomes, below, strict=True) if ways[1:])
            page.say(f"Case {number}: the inner subgames that can end in several ways give ", ends, ".")
        stage = subgames.stage(subgame, [each.payoffs for each in outcomes])
        found = with_short_names(page, stage.game, subgames.equilibria(stage))
        page += found.game._report(False, is_marked=True)
        blocks = listing(found.game.players, list(found), found._subsets, found._components, False)
        page += [block for block in blocks if not isinstance(block, Facts) or block.items]
    if len(cases) > SHOWN_STAGES:
        page.say("The other cases go in the same way.")
    page.say("So the subgame ", place, " gives ", outcomes_line(induction.outcomes[subgame.root]), ".")
