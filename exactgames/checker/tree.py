"""Checks the value of a game tree with perfect recall, by finding each player's best response to the other.

Fix one player's behaviour. Each leaf then has a weight: its payoff, times the probabilities of chance and of that
player on the way to it. Credit the leaf to the other player's last choice before it. With perfect recall, a choice is
worth its credit, plus the worth of the best action at each information set that comes right after it.
"""

from collections import defaultdict
from fractions import Fraction

from .document import Number, Part
from .matrix import matrix_claims
from .numerals import abridge, show
from .outcome import Verified, require
from .tree_game import Behaviour, Choice, Tree
from .tree_plans import strategic_form
from .tree_sets import verify_tree_sets

SHOWN_SETS = 20


def verify_tree(certificate: Part, given: Part | None) -> Verified:
    tree = Tree(certificate["game"])
    if given is not None:
        tree.require_same(Tree(given))
    value = Fraction(certificate["value"].number())
    if "plans" in certificate:
        claims = matrix_claims(certificate, strategic_form(tree, certificate["plans"]), value)
        claims.insert(0, "In the strategic form, whose rows and columns are all the plans of the two players:")
    else:
        claims = behaviour_claims(certificate, tree, value)
    return Verified("tree", value, str(tree), tuple(claims))


def behaviour_claims(certificate: Part, tree: Tree, value: Fraction) -> list[str]:
    strategies = [tree.read_behaviour(part, side) for side, part in enumerate(certificate["strategies"].parts(2))]
    claims = ["Both players have perfect recall.", f"The value is {show(value)}."]
    for side, strategy in enumerate(strategies):
        require_optimal(tree, side, strategy, value)
        promise = "pays at most" if side else "earns at least"
        claims += [
            f"{tree.players[side]} {promise} that against every strategy, by playing",
            *in_words(tree, side, strategy),
        ]
    if "optimal_sets" in certificate:
        claims += verify_tree_sets(certificate["optimal_sets"], tree, strategies)
    for side, claim in enumerate(certificate["pure"].parts(2) if "pure" in certificate else []):
        if claim.content is not None:
            claims.append(verify_pure(claim, tree, side, value))
    return claims


def require_optimal(tree: Tree, side: int, strategy: Behaviour, value: Fraction) -> None:
    outcome = against_best_response(tree, side, strategy)
    require(
        outcome <= value if side else outcome >= value,
        f"The best response to {tree.players[side]}'s strategy gives {abridge(outcome)}, "
        f"not the claimed value {abridge(value)}.",
    )


def against_best_response(tree: Tree, side: int, strategy: Behaviour) -> Number:
    """What the first player wins when `side` plays `strategy` and the other does best against it."""
    responder = 1 - side
    last, worth = tree.last_choices(responder), defaultdict[Choice | None, Number](int)
    reach: dict[int, Number] = {0: 1}  # nodes that are never reached are left out
    for k, node in enumerate(tree.nodes):
        if weight := reach.pop(k, 0):
            if not node.labels:
                worth[last[k]] += weight * node.payoff
            elif node.player == responder:
                reach |= dict.fromkeys(tree.children[k], weight)
            else:
                chances = strategy[node.information_set] if node.player == side else node.probabilities
                reach |= {
                    child: weight * chance for child, chance in zip(tree.children[k], chances, strict=True) if chance
                }
    # A set first appears after the set that leads to it, so going backwards finishes each before it is needed.
    for number, parent in reversed(list(enumerate(tree.parents(responder)))):
        options = [worth[number, action] for action in range(len(tree.actions[responder][number]))]
        worth[parent] += min(options) if responder else max(options)
    return worth[None]


def verify_pure(claim: Part, tree: Tree, side: int, value: Fraction) -> str:
    if claim["exists"].truth():
        strategy = tree.read_behaviour(claim["strategy"], side)
        require(all(1 in mix for mix in strategy), f"{claim.place}.strategy is not pure.")
        require_optimal(tree, side, strategy, value)
        return f"{tree.players[side]} has a pure optimal strategy."
    require(
        not any(node.probabilities for node in tree.nodes), f"{claim.place} cannot be checked in a tree with chance."
    )
    # Without chance, a pure strategy is optimal exactly if it allows no leaf that is worse than the value.
    is_safe = defaultdict[Choice | None, bool](lambda: True)
    for node, last in zip(tree.nodes, tree.last_choices(side), strict=True):
        if not node.labels and (node.payoff > value if side else node.payoff < value):
            is_safe[last] = False
    for number, parent in reversed(list(enumerate(tree.parents(side)))):
        is_safe[parent] &= any(is_safe[number, action] for action in range(len(tree.actions[side][number])))
    require(not is_safe[None], f"{claim.place}.exists is wrong.")
    return f"{tree.players[side]} has no pure optimal strategy."


def in_words(tree: Tree, side: int, strategy: Behaviour) -> list[str]:
    if not 0 < len(strategy) <= SHOWN_SETS:
        return [f"  the certificate's behaviour at {len(strategy)} information sets."]
    return [
        f"  [{number}] {name}: " + ", ".join(f"{action} {show(p)}" for action, p in zip(actions, mix, strict=True) if p)
        for number, (name, actions, mix) in enumerate(
            zip(tree.names[side], tree.actions[side], strategy, strict=True), 1
        )
    ]
