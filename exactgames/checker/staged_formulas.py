"""Checks the solution of a staged game with one parameter.

The argument is the one for a game of numbers, and each of its inequalities must hold for every value of the parameter
that the answer covers. `one_parameter` cuts the line of those values into cells, on each of which no polynomial that
matters changes its sign. So it is enough to check each cell once.

If play never returns to a state, the inequalities of `staged` prove the values by backward induction. Otherwise the
answer has `guarantees`, and `staged_endless` checks it on each cell, with the signs that hold there. Such an answer may
have square roots of its own.
"""

from collections.abc import Iterator
from copy import copy
from math import prod

from .document import Part
from .formula_game import FormulaGame
from .formulas import SIGNS, Comparison
from .one_parameter import Claim, Line
from .outcome import Rejected, past_limit, require
from .polynomials import Formula, Polynomial, Ratio, total
from .staged import ranks_of, surpluses
from .staged_endless import Endless
from .staged_game import Amount, Staged
from .sturm import Cell

MOST_PASSES = 200


class StagedFormulaGame(FormulaGame):
    """A staged game whose payoffs and weights are formulas. Its `shape` is a `Staged` that holds them."""

    def read_shape(self, game: Part) -> Staged:
        return Staged(game, lambda part: Formula(self.note(part)[0]))

    def require_lawful(self, line: Line) -> None:
        """Reject the game if the absolute values of an entry's weights, which are probabilities, can add up to more
        than 1.
        """
        domain, seen = list[Claim](self.conditions), set()
        for state in self.shape.states:
            for entry in state.entries():
                weights: list[Ratio] = [weight.ratio for weight, _ in entry.links]
                key = tuple((above, *below.elements()) for above, below in weights)
                if key in seen:
                    continue
                seen.add(key)
                signs = [Comparison(weight, SIGNS[">="]) for weight in weights]
                # A sum with any signs is at most the sum of the sizes, and is equal to it where the signs are right.
                for cell in line.cells_where(domain, list(signs)):
                    sizes = [
                        w if line.holds(sign, cell) else w.negated() for w, sign in zip(weights, signs, strict=True)
                    ]
                    excess = Comparison(total(sizes).minus(Ratio.of(1)), SIGNS[">"])
                    require(
                        not any(line.cells_where([*domain, excess], [])),
                        f"In the state {state.name[:100]}, the probabilities can add up to more than 1.",
                    )

    def require_optimal(self, line: Line, premises: list[Claim], answer: Part) -> None:
        if "guarantees" not in answer:
            super().require_optimal(line, premises, answer)
            return
        formulas = copy(self.formulas)
        formulas.radicands, formulas.divisors, formulas.is_closed = formulas.radicands[:], [], False
        line, known, texts = Line(formulas), dict[Polynomial, None](), dict[str, Formula]()

        def read(part: Part) -> Formula:
            if part.text() not in texts:
                texts[part.text()] = Formula(formulas.read(part))
            return texts[part.text()]

        def check(cell: Cell) -> None:
            """Check the answer on a cell. A polynomial that the cells were not cut by becomes known, for next time."""

            def plain_sign(polynomial: Polynomial) -> int:
                known[polynomial] = None
                return line.sign(polynomial, cell)

            def sign(amount: Amount) -> int:
                above, below = Formula.of(amount).ratio
                return plain_sign(above) * prod(map(plain_sign, below.elements()))

            (proof := Endless(self.shape, answer, read, sign)).verify()
            require(bool(proof.stated) and all(each is not None for each in proof.values), "A value is not finite.")
            require(sign(read(answer["value"]) - proof.worth(0)) == 0, "value is not that of the first state.")
            list(proof.shortfall_claims())
            is_real = all(plain_sign(radicand) >= 0 for radicand in formulas.radicands)
            require(is_real and all(map(plain_sign, formulas.divisors)), f"{answer.place} has an undefined formula.")

        # A sign is reliable only if the cells were cut by its polynomial, so go on until a whole pass meets no new one.
        for _ in range(MOST_PASSES):
            count = len(known)
            for cell in line.cells_where(premises, [Comparison(Ratio.of(each), SIGNS["="]) for each in known]):
                try:
                    check(cell)
                except Rejected:
                    if len(known) == count:
                        raise
            if len(known) == count:
                return
        raise past_limit(MOST_PASSES, "passes over one piece")

    def optimality(self, answer: Part) -> Iterator[Comparison]:
        def read(part: Part) -> Formula:
            return Formula(self.formulas.read(part))

        game: Staged = self.shape
        ranks, values = ranks_of(answer["order"], game.size), list(map(read, answer["values"].parts(game.size)))
        for k, state in enumerate(game.states):
            is_earlier = (ranks[target] < ranks[k] for entry in state.entries() for _, target in entry.links)
            require(all(is_earlier), f"{answer.place}.order does not put each state after those that it leads to.")
        yield Comparison((read(answer["value"]) - values[0]).ratio, SIGNS["="])
        for _, amount in surpluses(game, answer["strategies"], values, values, read):
            yield Comparison(amount.ratio, SIGNS[">="])

    def described(self) -> str:
        return str(self.shape)
