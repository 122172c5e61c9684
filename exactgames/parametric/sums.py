"""Looks for a vanishing sum among some products: positive multiples that add up to 0, of which one is strict.

That is a linear programme. Many attempts fail, which floats can tell before the exact programme is even written.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mat

from exactgames.parametric.products import Product, Products, Term

if TYPE_CHECKING:
    from exactgames.lp.sparse import Programme
    from exactgames.lp.sparse.guessing import Guess
    from exactgames.lp.sparse.highs import Balancer

UNSCREENED = 12  # with more terms, floats first say whether an exact attempt is worth making


class Sums:
    """The search for vanishing sums of the products in one ring."""

    def __init__(self, products: Products) -> None:
        self.products = products

    @cached_property
    def balancer(self) -> "Balancer":
        from exactgames.lp.sparse.highs import Balancer

        return Balancer()

    def among(self, candidates: list[Product], is_doubtful: bool) -> list[Term] | None:
        """Return a vanishing sum of some of the candidates, or None if none is found.

        An attempt that `is_doubtful` is likely to fail. That hint changes only the time that it takes.
        """
        from exactgames.lp.sparse.guessing import UNGUIDED_SIZE, guess_at, has_highs, needs_guess

        estimate: Guess
        if len(candidates) <= UNSCREENED:
            return self.exactly(candidates)
        if has_highs():
            columns = [each.column or self.products.column(each) for each in candidates]
            self.balancer.weigh([each.is_strict for each in candidates], columns, is_doubtful)
            estimate, is_large = self.balancer, self.balancer.size > UNGUIDED_SIZE
        elif is_large := needs_guess(programme := self.programme(candidates)):
            estimate = guess_at(programme)
        else:
            return self.exactly(candidates)
        if not estimate.value() > 1e-12:
            return None
        # The few products that the guess uses nearly always suffice.
        used = [each for each, weight in zip(candidates, estimate.point(), strict=False) if weight > 0]
        few = (self.only_sum(used) or self.exactly(used)) if used and is_large else None
        return few or self.exactly(candidates, estimate)

    def only_sum(self, candidates: list[Product]) -> list[Term] | None:
        """Return what `exactly` would, without a pivot, if the candidates cancel in just one way and that way suits."""
        if not (rows := self.products.exact_rows(candidates)):
            return None
        matrix = fmpq_mat([[row.get(k, 0) for k in range(len(candidates))] for row in rows])
        kernel, dimension = matrix.numer_denom()[0].nullspace()
        amounts = [kernel[k, 0] for k in range(len(candidates))]
        if dimension != 1 or min(amounts) < 0 < max(amounts):
            return None
        total = sum(amounts)
        return self.terms(candidates, [fmpq(amount, total) for amount in amounts])

    def exactly(self, candidates: list[Product], estimate: "Guess | None" = None) -> list[Term] | None:
        """Return a vanishing sum of some of the candidates, or None if there is none."""
        from exactgames.lp.sparse import solve_programme

        return self.terms(candidates, solve_programme(self.programme(candidates), estimate).primal)

    def terms(self, candidates: list[Product], weights: Sequence[fmpq]) -> list[Term] | None:
        """Return the terms that have some weight, or None if none of them is strict."""
        used = [(each, weight) for each, weight in zip(candidates, weights, strict=True) if weight]
        return [self.products.term(*pair) for pair in used] if any(each.is_strict for each, _ in used) else None

    def programme(self, candidates: list[Product]) -> "Programme":
        """Return the linear programme for a vanishing sum.

        It chooses weights, at most 1 in all, that cancel each monomial and give the strict terms as much weight as
        possible.
        """
        from exactgames.lp.sparse import Programme

        rows, zero, one = self.products.exact_rows(candidates), fmpq(0), fmpq(1)
        objective, total = [one if each.is_strict else zero for each in candidates], range(len(candidates))
        return Programme(
            objective, [*rows, dict.fromkeys(total, one)], [zero] * len(rows) + [one], frozenset(range(len(rows)))
        )
