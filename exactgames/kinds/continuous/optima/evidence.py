"""Writes the steps that prove a family, for `checker/continuous_families.py`. docs/certificates.md gives the format."""

from collections.abc import Iterator, Sequence

from exactgames.aliases import Json
from exactgames.exact.formulas import exact_text
from exactgames.exact.multivariate import Polynomial, by_powers
from exactgames.kinds.continuous.gains import Behaviour
from exactgames.kinds.continuous.optima.conditions import Condition, Optimality
from exactgames.kinds.continuous.optima.functionals import Functional, Source
from exactgames.kinds.continuous.strategies import Strategies

Term = list[object]  # the name of a functional, the end of its stretch or None, and a multiplier


def pair_evidence(strategies: Strategies) -> Json:
    """Return the keys that state the two optimal strategies from which the families are derived."""
    return {
        "grid": list(map(exact_text, strategies.grid)),
        "strategies": [
            [[list(map(exact_text, mix.probabilities)) for mix in behaviour.values()] for behaviour in cells]
            for cells in strategies.behaviours
        ],
    }


class Steps:
    """Writes the derivations of an `Optimality`. Each of its conditions is stated divided by one of the `scales`."""

    def __init__(self, optimality: Optimality, scales: Sequence[Polynomial]) -> None:
        self.optimality, self.signs, self.scales = optimality, optimality.signs, scales
        self.hand = self.signs.betting.game.hands[1 - optimality.side]

    def evidence(self, second: Sequence[Sequence[Behaviour]] | None) -> Json:
        """Return a family's keys for the derivations, and for the `second` optimal strategy if there is one."""
        necessity = [
            self.identity(k, way)
            for k, (_, is_equation) in enumerate(self.optimality.conditions)
            for way in (1, -1)[: 1 + is_equation]
        ]
        keys = {
            "narrowing": [self.terms(each)[0] for each in self.optimality.narrowing],
            "necessity": necessity,
            "sufficiency": list(self.sufficiency()),
        }
        if second is None:
            return keys
        return keys | {"second": [[[list(map(self.text, mix)) for mix in part] for part in cell] for cell in second]}

    def sufficiency(self) -> Iterator[list[Term]]:
        """Yield the steps from the conditions to the signs of the losses, but none for a sign that is known by then."""
        shown: set[tuple[Source, int | None]] = set()
        for step in self.optimality.steps:
            if isinstance(step, Condition):
                k = next(k for k, each in enumerate(self.optimality.conditions) if each is step)
                for way in (1, -1)[: 1 + step.is_equation]:
                    stated, *losses = self.identity(k, -way)
                    shown.add((step.functional.source, way))
                    yield [*losses, stated]
            elif (claim := (step.source, self.signs.sign(step.makeup[step.source]))) not in shown and claim[1]:
                shown.add(claim)
                yield self.terms(step)

    def identity(self, number: int, way: int) -> list[Term]:
        """Return terms that add up to 0: a stated condition with the sign `way`, and the losses that make it up."""
        functional, _ = self.optimality.conditions[number]
        return [[number, None, self.text(self.scales[number] * way)], *self.terms(functional * -way)]

    def terms(self, functional: Functional) -> list[Term]:
        return [
            [[run, list(kept), list(taken)], end, self.text(share)]
            for (run, kept, taken, end), share in functional.makeup.items()
            if share
        ]

    def text(self, polynomial: Polynomial) -> str:
        """Write a polynomial that may hold the opponent's hand."""
        parts = enumerate(map(self.signs.text, by_powers(polynomial, "z")))
        return " + ".join(f"({part})*{self.hand}**{k}" if k else part for k, part in parts) or "0"
