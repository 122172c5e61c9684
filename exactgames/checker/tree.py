"""Checks the value of a game tree with perfect recall, by finding each player's best response to the other.

Fix one player's behaviour. Each leaf then has a weight: its payoff, times the probabilities of chance and of that
player on the way to it. Credit the leaf to the other player's last choice before it. With perfect recall, a choice is
worth its credit, plus the worth of the best action at each information set that comes right after it.

This is backward induction on the sequence form (von Stengel, 1996, "Efficient computation of behavior strategies"). A
choice is an action at an information set. With perfect recall, it stands for the whole sequence of the player's actions
that ends in it.
"""

from collections import defaultdict
from fractions import Fraction
from itertools import compress

from .document import Number, Part, scaled
from .matrix_game import Matrix
from .numerals import abridge, show
from .outcome import Verified, require
from .sequences import Sequences
from .tree_game import Behaviour, Tree

SHOWN_SETS = 20


class SequenceForm:
    """The sequence form of a tree with perfect recall.

    `sides` holds each player's choices. The other lists have an entry for each leaf: each player's `last` choice before
    it, the probability that chance allows it, and its payoff.
    """

    def __init__(self, tree: Tree) -> None:
        self.tree, self.sides = tree, (Sequences(tree, 0), Sequences(tree, 1))
        is_leaf = [not node.labels for node in tree.nodes]
        self.last = [list(compress(own.at_node, is_leaf)) for own in self.sides]
        self.chances = list(compress(tree.chance_reach(), is_leaf))
        self.payoffs = [node.payoff for node in compress(tree.nodes, is_leaf)]


def verify_tree(certificate: Part, given: Part | None) -> Verified:
    """Check a certificate for a tree of rational numbers, which must be the `given` game if there is one.

    A certificate that lists `plans`, as one for imperfect recall must, is checked in the strategic form.
    """
    tree = Tree(certificate["game"])
    if given is not None:
        tree.require_same(Tree(given))
    value = Fraction(certificate["value"].number())
    if "plans" in certificate:
        from .matrix import matrix_claims
        from .tree_plans import strategic_form

        claims = matrix_claims(certificate, strategic_form(tree, certificate["plans"]), value)
        claims.insert(0, "In the strategic form, whose rows and columns are all the plans of the two players:")
    else:
        claims = behaviour_claims(certificate, tree, value)
    return Verified("tree", value, str(tree), tuple(claims))


def behaviour_claims(certificate: Part, tree: Tree, value: Fraction) -> list[str]:
    """Check that both behaviour strategies secure the value, and any further claims. Return all in words."""
    strategies = [tree.read_behaviour(part, side) for side, part in enumerate(certificate["strategies"].parts(2))]
    form = SequenceForm(tree)
    claims = ["Both players have perfect recall.", f"The value is {show(value)}."]
    for side, strategy in enumerate(strategies):
        require_optimal(form, side, strategy, value)
        promise = "pays at most" if side else "earns at least"
        claims += [
            f"{tree.players[side]} {promise} that against every strategy, by playing",
            *in_words(tree, side, strategy),
        ]
    if "optimal_sets" in certificate:
        from .tree_sets import verify_tree_sets

        claims += verify_tree_sets(certificate["optimal_sets"], tree, strategies)
    for side, claim in enumerate(certificate["pure"].parts(2) if "pure" in certificate else []):
        if claim.content is not None:
            claims.append(verify_pure(claim, form, side, value))
    for side, proof in enumerate(certificate["no_pure"].parts(2) if "no_pure" in certificate else []):
        if proof.content is not None:
            claims.append(verify_no_pure(proof, form, side, value))
    if any(key in certificate for key in ("unique", "families", "pure_bounds")):
        from .matrix import remark_claims

        claims += remark_claims(certificate, as_matrix(form), value, [own[0] for own in strategies if own])
    return claims


def as_matrix(form: SequenceForm) -> Matrix:
    """Return the matrix of a tree in which each player makes just one choice in every play, and chance makes none."""
    tree = form.tree
    is_matrix = all(len(own.sets) == 1 and all(last) for own, last in zip(form.sides, form.last, strict=True))
    is_matrix = is_matrix and not any(node.probabilities for node in tree.nodes)
    require(is_matrix, '"unique", "families" and "pure_bounds" need a tree of two simultaneous choices.')
    cells = dict(zip(zip(*form.last, strict=True), form.payoffs, strict=True))
    rows, columns = (own.sets[0][1] for own in form.sides)
    return Matrix([[cells[i, j] for j in columns] for i in rows], tree.players, [list(own[0]) for own in tree.actions])


def require_optimal(form: SequenceForm, side: int, strategy: Behaviour, value: Fraction) -> None:
    """Reject the certificate unless a strategy of the player `side` secures the value against a best response."""
    outcome = against_best_response(form, side, strategy)
    require(
        outcome <= value if side else outcome >= value,
        f"The best response to {form.tree.players[side]}'s strategy gives {abridge(outcome)}, "
        f"not the claimed value {abridge(value)}.",
    )


def against_best_response(form: SequenceForm, side: int, strategy: Behaviour) -> Number:
    """Return what the first player wins when `side` plays `strategy` and the other does best against it."""
    worth, scale = worth_of_choices(form, side, strategy)
    return Fraction(worth[0], scale)


def worth_of_choices(form: SequenceForm, side: int, strategy: Behaviour) -> tuple[list[Number], int]:
    """Return what the first player wins from each choice of the responder on, when `side` plays `strategy` and the
    other does best against it. The amounts are multiplied by a scale, which is returned too.
    """
    (plan, scale), responder = scaled(form.sides[side].plan(strategy)), form.sides[1 - side]
    weights = [plan[choice] for choice in form.last[side]]
    leaves = zip(weights, form.last[1 - side], form.chances, form.payoffs, strict=True)
    # Adding fractions is slow, so the numerators are first added up for each choice and denominator.
    credits = defaultdict[tuple[int, int], int](int)
    for weight, choice, chance, payoff in compress(leaves, weights):
        credits[choice, chance.denominator * payoff.denominator] += weight * chance.numerator * payoff.numerator
    worth: list[Number] = [0] * responder.count  # each times `scale`
    for (choice, denominator), numerator in credits.items():
        worth[choice] += Fraction(numerator, denominator)
    # A set first appears after the set that leads to it, so going backwards finishes each before it is needed.
    for before, choices in reversed(responder.sets):
        if best := (max if side else min)(worth[choices.start : choices.stop]):
            worth[before] += best
    return worth, scale


def verify_pure(claim: Part, form: SequenceForm, side: int, value: Fraction) -> str:
    """Check a claim that a player has, or lacks, a pure optimal strategy, and return it in words.

    That there is none is checked here only in a tree without chance moves. With them, it needs `verify_no_pure`.
    """
    tree, own = form.tree, form.sides[side]
    if claim["exists"].truth():
        strategy = tree.read_behaviour(claim["strategy"], side)
        require(all(1 in mix for mix in strategy), f"{claim.place}.strategy is not pure.")
        require_optimal(form, side, strategy, value)
        return f"{tree.players[side]} has a pure optimal strategy."
    require(
        not any(node.probabilities for node in tree.nodes), f"{claim.place} cannot be checked in a tree with chance."
    )
    # Without chance, a pure strategy is optimal exactly if it allows no leaf that is worse than the value.
    is_safe = [True] * own.count
    for choice, payoff in zip(form.last[side], form.payoffs, strict=True):
        if payoff > value if side else payoff < value:
            is_safe[choice] = False
    for before, choices in reversed(own.sets):
        is_safe[before] &= any(is_safe[k] for k in choices)
    require(not is_safe[0], f"{claim.place}.exists is wrong.")
    return f"{tree.players[side]} has no pure optimal strategy."


def verify_no_pure(proof: Part, form: SequenceForm, side: int, value: Fraction) -> str:
    """Check a search which shows that a player has no pure optimal strategy, and return that claim in words."""
    from .tree_pure import budget_against, verify_search

    def budget(reply: Part) -> list[int]:
        worth, scale = worth_of_choices(form, 1 - side, form.tree.read_behaviour(reply, 1 - side))
        sign = -1 if side else 1
        return budget_against(form.sides[side], [sign * amount for amount in worth], sign * value * scale)

    verify_search(proof, form.sides[side], [list(map(budget, group.parts())) for group in proof["replies"].parts()])
    return f"{form.tree.players[side]} has no pure optimal strategy."


def in_words(tree: Tree, side: int, strategy: Behaviour) -> list[str]:
    """Return a behaviour strategy as a line for each information set, or as one line if there are too many."""
    if not 0 < len(strategy) <= SHOWN_SETS:
        return [f"  the certificate's behaviour at {len(strategy)} information sets."]
    return [
        f"  [{number}] {name}: " + ", ".join(f"{action} {show(p)}" for action, p in zip(actions, mix, strict=True) if p)
        for number, (name, actions, mix) in enumerate(
            zip(tree.names[side], tree.actions[side], strategy, strict=True), 1
        )
    ]
