"""A matrix or a tree whose numbers are formulas, and the inequalities under which an answer to it is optimal.

An answer gives each player a probability for each choice, counting the player's own choices that lead to it. It also
gives a guarantee for each of the opponent's information sets: no more than the player gains after any of its actions,
counting the guarantees of the sets that follow. Then the player gains at least the guarantees at the start.
In a matrix each player has one set, and its guarantee is the value.

These are the constraints of the linear programme of the sequence form (von Stengel, 1996, "Efficient computation of
behavior strategies").
"""

from collections.abc import Iterator
from typing import Any, Self

from .document import JsonValue, Part, shortened
from .formulas import SIGNS, Comparison, Formulas
from .matrix_game import Matrix, read_matrix
from .one_parameter import Claim, Line
from .outcome import require, require_match, require_within
from .polynomials import Ratio, total
from .sequences import InformationSet, Sequences
from .tree_game import Tree

MOST_PARAMETERS = 10
NOT_OPTIMAL = "does not have optimal strategies with the stated value"


class FormulaGame:
    """A matrix or a tree whose numbers are formulas, in sequence form. Subclasses read the other kinds.

    `sets[side]` has, for each information set of a player, the choice before it and the range of its own choices.
    Choice 0 is the start. `entries` has, for each cell or leaf, both players' last choices and the payoff times the
    probabilities of chance. `conditions` are the comparisons that define the domain. `shape` is the game's structure,
    and `numbers` has the text and the formulas at each place in it.
    """

    def __init__(self, game: Part, kind: str) -> None:
        symbols = game["symbols"].symbols()
        require_within(MOST_PARAMETERS, len(symbols), "parameters")
        self.formulas, self.kind = Formulas(symbols), kind
        self.numbers: list[tuple[str, list[Ratio]]] = []
        self.entries: list[tuple[int, int, Ratio]] = []
        self.sets: list[list[InformationSet]] = []
        self.assumptions = [part.text() for part in game["assumptions"].parts()]
        self.conditions = [self.formulas.comparison(part) for part in game["assumptions"].parts()]
        self.implied: dict[str, str] = {}  # the conditions that nobody stated, in words, each with its reason
        self.shape: Any = self.read_shape(game)
        for radicand in self.formulas.radicands:
            self.imply(self.formulas.written(radicand), Ratio.of(radicand), ">=", "under a root")
        for divisor in dict.fromkeys(self.formulas.divisors):
            self.imply(self.formulas.written(divisor), Ratio.of(divisor), "!=", "a divisor")
        self.formulas.is_closed = True

    def imply(self, text: str, formula: Ratio, relation: str, reason: str) -> None:
        """Add the condition that a formula compares with 0 by `relation`, without which the game is not defined.

        It narrows the claim, so it is printed with its `reason`, unless it is a true statement about a constant.
        """
        number = formula.above.leading
        is_trivial = formula.above.is_constant and not formula.below and (number > 0) - (number < 0) in SIGNS[relation]
        if not is_trivial and (condition := f"{text} {relation} 0") not in self.implied:
            self.implied[condition] = reason
            self.conditions.append(Comparison(formula, SIGNS[relation]))

    def note(self, *parts: Part) -> list[Ratio]:
        """Read and return the formulas at one place in the game, and record them with their text in `numbers`."""
        text = " | ".join(one_line(part.text()) for part in parts)
        self.numbers.append((text, list(map(self.formulas.read, parts))))
        return self.numbers[-1][1]

    def read_shape(self, game: Part) -> Any:
        """Read the game's formulas, and return its structure: a `Matrix`, a `Tree` or, in a subclass, a `Staged`."""
        return self.read_matrix(game) if self.kind == "matrix" else self.read_tree(game)

    def read_matrix(self, game: Part) -> Matrix:
        """Fill in `entries` and `sets` from a matrix, and return the matrix with 0 in the place of each formula."""
        rows = [row.parts() for row in game["payoffs"].parts()]
        shape = read_matrix(Part({**game.content, "payoffs": [["0"] * len(row) for row in rows]}, game.place))
        self.entries = [(i, j, self.note(entry)[0]) for i, row in enumerate(rows, 1) for j, entry in enumerate(row, 1)]
        self.sets = [[(0, range(1, count + 1))] for count in (shape.height, shape.width)]
        return shape

    def read_tree(self, game: Part) -> Tree:
        """Fill in `entries` and `sets` from a tree, and return the tree with `plain_node` in the place of each node.

        The probabilities of a chance move must add up to 1 identically, and that none is negative becomes a condition.
        """
        parts = game["nodes"].parts()
        shape = Tree(Part({**game.content, "nodes": list(map(self.plain_node, parts))}, game.place))
        sides = [Sequences(shape, side) for side in (0, 1)]
        self.sets, reach = [side.sets for side in sides], {0: Ratio.of(1)}
        for k, (node, part) in enumerate(zip(shape.nodes, parts, strict=True)):
            chances = [Ratio.of(1)] * len(node.labels)
            if not node.labels:
                pair = sides[0].at_node[k], sides[1].at_node[k]
                self.entries += [(*pair, reach[k].times(payoff)) for payoff in self.note(*self.leaf_payoffs(part))]
            elif node.player is None:
                listed = part["probabilities"].parts(len(node.labels))
                chances = [self.note(chance)[0] for chance in listed]
                require(not total(chances).minus(Ratio.of(1)).above, f"{part.place}.probabilities do not add up to 1.")
                for stated, chance in zip(listed, chances, strict=True):
                    self.imply(one_line(stated.text()), chance, ">=", "a probability")
            reach |= {child: reach[k].times(chance) for child, chance in zip(shape.children[k], chances, strict=True)}
        return shape

    def leaf_payoffs(self, part: Part) -> list[Part]:
        """Return the parts of a leaf that hold its payoffs, of which an ordinary tree has one."""
        return [part]

    def plain_node(self, part: Part) -> JsonValue:
        """Return a node without formulas for `Tree` to read: a payoff becomes 0, and chance always takes its first
        outcome.
        """
        if isinstance(part.content, str):
            return "0"
        if isinstance(part.content, list | tuple):
            return part.content
        outcomes = part["outcomes"].entries()
        return {"outcomes": outcomes, "probabilities": ["1", *["0"] * (len(outcomes) - 1)]}

    def require_same(self, given: Self) -> None:
        """Reject the certificate unless its game is the given one, with no further divisor or assumption to narrow the
        claim.
        """
        self.shape.require_same(given.shape)
        require_match(self.formulas.symbols == given.formulas.symbols, "it has other parameters")
        require_match(self.formulas.radicands == given.formulas.radicands, "it has other roots")
        for (text, ours), (their_text, theirs) in zip(self.numbers, given.numbers, strict=True):
            is_same = not any(a.minus(b).above for a, b in zip(ours, theirs, strict=True))
            require_match(is_same, f"it has {shortened(text, 60)} in the place of {shortened(their_text, 60)}")
        # A needless division, as in t + 0/(t - 5), would leave values out of the claim.
        divisors = [
            {each.times(1 / each.leading) for each in game.formulas.divisors if not each.is_constant}
            for game in (self, given)
        ]
        require_match(divisors[0] <= divisors[1], "it divides by something that the given game does not")
        extra = [text for text in self.assumptions if text not in given.assumptions]
        require_match(not extra, f"it also assumes {', '.join(extra)[:200]}. Give just that with --assume")

    def require_lawful(self, line: Line) -> None:
        """Reject a game that breaks a rule of its kind somewhere on the domain. Matrices and trees have no such
        rule.
        """

    def require_optimal(self, line: Line, premises: list[Claim], answer: Part) -> None:
        """Reject an answer unless it is optimal wherever the premises hold, with at most one parameter."""
        claims = list[Claim](self.optimality(answer))
        for cell in line.cells_where(premises, claims):
            if not all(line.holds(claim, cell) for claim in claims):
                raise answer.fault(NOT_OPTIMAL)

    def optimality(self, answer: Part) -> Iterator[Comparison]:
        """Yield comparisons that together imply that both strategies of an answer secure its value."""
        for side in 0, 1:
            plan, surpluses = self.plan_and_surpluses(answer, side)
            yield from self.conservation(side, plan)
            yield from (Comparison(surplus, SIGNS[">="]) for surplus in surpluses)

    def plan_and_surpluses(self, answer: Part, side: int) -> tuple[list[Ratio], list[Ratio]]:
        """Return a player's weights in an answer, and their `surpluses`. That of the start is less the value."""
        value, listed = self.formulas.read(answer["value"]), answer["strategies"].parts(2)[side]
        target, size = value.negated() if side else value, sum(len(choices) for _, choices in self.sets[side])
        plan, guarantees = [Ratio.of(1), *map(self.formulas.read, listed.parts(size))], [target]
        if self.kind == "tree":
            stated = answer["guarantees"].parts(2)[side]
            guarantees = list(map(self.formulas.read, stated.parts(len(self.sets[1 - side]))))
        gains = [(pair, plan[pair[side]], entry) for *pair, entry in self.entries]
        start, *surpluses = self.surpluses(side, gains, guarantees)
        return plan, [start.minus(target), *surpluses]

    def conservation(self, side: int, plan: list[Ratio]) -> Iterator[Comparison]:
        """Yield the comparisons that make `plan` a realisation plan.

        No weight is negative, and the weights of a set's choices add up to that of the choice before it.
        """
        yield from (Comparison(weight, SIGNS[">="]) for weight in plan)
        for before, choices in self.sets[side]:
            yield Comparison(total([plan[k] for k in choices]).minus(plan[before]), SIGNS["="])

    def surpluses(self, side: int, gains: list[tuple[list[int], Ratio, Ratio]], guarantees: list[Ratio]) -> list[Ratio]:
        """Return, for each choice of the opponent, what the player gains there and afterwards, less its set's
        guarantee.

        Choice 0 has no set, so the first result is what the player secures in all. Each of `gains` has both players'
        last choices, the player's weight, and the entry.
        """
        sets = list(zip(guarantees, self.sets[1 - side], strict=True))
        surpluses = [Ratio.of(0), *(guarantee.negated() for guarantee, (_, choices) in sets for _ in choices)]
        for guarantee, (before, _) in sets:
            surpluses[before] = surpluses[before].plus(guarantee)
        for pair, weight, entry in gains:
            if weight.above:
                surpluses[pair[1 - side]] = surpluses[pair[1 - side]].plus(
                    weight.times(entry.negated() if side else entry)
                )
        return surpluses

    def described(self) -> str:
        """Return the game in words, with each formula as the certificate writes it."""
        texts = iter(text for text, _ in self.numbers)
        return str(self.shape.described(lambda _: next(texts)))

    def __str__(self) -> str:
        named = [f"Parameters: {', '.join(self.formulas.symbols)}."] if self.formulas.symbols else []
        assumed = [f"Assuming {', '.join(map(one_line, self.assumptions))}."] if self.assumptions else []
        needs = ", ".join(f"{condition} ({reason})" for condition, reason in self.implied.items())
        lines = self.described(), " ".join(named + assumed), needs and f"The game is defined only if {needs}."
        return "\n".join(filter(None, lines))


def one_line(text: str) -> str:
    return " ".join(text.split())
