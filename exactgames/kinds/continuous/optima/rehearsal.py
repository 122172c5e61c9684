"""Finds the signs that the checker needs for a family, by running its argument with the solver's own tests of signs.

The checker cannot factor a polynomial or search for a proof, so the certificate must hold each such fact in advance.
Nothing that happens here is trusted: the gate runs the checker afresh on the finished certificate.
"""

from collections import Counter
from collections.abc import Sequence

from exactgames.aliases import Json
from exactgames.checker import Rejected, Unreadable
from exactgames.checker import polynomials as plain
from exactgames.checker.continuous_betting import Betting
from exactgames.checker.continuous_families import read_game, verify_family
from exactgames.checker.continuous_signs import ANY_SIGN, Signs
from exactgames.checker.document import Part
from exactgames.exact.conversions import as_fmpq, as_fraction
from exactgames.exact.formulas import exact_text
from exactgames.exact.multivariate import Context, Polynomial, as_formula, factors
from exactgames.exact.systems import Root
from exactgames.kinds.continuous.game import ContinuousGame
from exactgames.kinds.continuous.optima.signs import OverRegion
from exactgames.parametric.atoms import atom
from exactgames.parametric.ring import constant_sign
from exactgames.symbolic.evidence import atom_text, proof_evidence


def converted(polynomial: plain.Polynomial, context: Context) -> Polynomial:
    """Convert one of the checker's polynomials into FLINT's, with the variables in the same order."""
    places = range(context.nvars())
    return context.from_dict(
        {tuple(plain.exponent(monomial, k) for k in places): as_fmpq(c) for monomial, c in polynomial.terms.items()}
    )


class Rehearsal(Signs):
    """Stands in for the checker's signs. `has_doubts` tells whether some sign was beyond the checker's means."""

    def __init__(self, game: ContinuousGame, names: Sequence[str]) -> None:
        super().__init__(names, game.hands)
        self.game, self.has_doubts = game, False

    def is_within_reach(self, section: Json, side: int) -> bool:
        """Run the argument for one family, and tell whether the family should go into the certificate.

        One that fails although every sign was decided is wrong. It goes in, so that the gate stops it.
        """
        try:
            verify_family(Betting(read_game(Part({"game": self.game._data()})), self), Part(section), side)
        except Rejected as error:
            return not (self.has_doubts or isinstance(error, Unreadable))
        return True

    def is_never_negative(self, coefficients: list[plain.Formula], halvings: int) -> bool:
        holds = super().is_never_negative(coefficients, halvings)
        self.has_doubts |= not holds and not halvings
        return holds


class RehearsalAtRoot(Rehearsal):
    """Collects in `zeros` the combinations of a root's equations that show some polynomials to be 0 there."""

    def __init__(self, game: ContinuousGame, root: Root) -> None:
        super().__init__(game, root.names)
        self.root, self.zeros = root, list[list[str]]()

    def possible(self, polynomial: plain.Polynomial) -> frozenset[int]:
        ours = converted(polynomial, self.root.context)
        if sign := self.root.sign(ours, eliminates=False):
            return frozenset({sign})
        parts = [factor for factor, _ in factors(ours)]
        if any(factor in self.root.equations for factor in parts):
            return frozenset({0})
        # A product can be a combination of the equations although none of its factors is.
        known = (self.root.zeros.get(str(factor)) for factor in parts)
        if (multipliers := next(filter(None, known), None) or self.root.multipliers(ours)) is None:
            self.has_doubts = True
            return ANY_SIGN
        self.zeros.append([exact_text(as_formula(each)) for each in multipliers])
        return frozenset({0})


class RehearsalOverRegion(Rehearsal):
    """Collects the factors of the polynomials in the stakes, and adds those that must not be 0 to the provisos."""

    halvings = OverRegion.halvings

    def __init__(self, signs: OverRegion) -> None:
        super().__init__(signs.betting.game, signs.ring.symbols)
        self.signs, self.ring, self.met = signs, signs.ring, dict[str, Polynomial]()

    def parts_of(self, polynomial: plain.Polynomial) -> list[tuple[Polynomial, int]]:
        _, parts = self.ring.factored(converted(polynomial, self.ring.context))
        self.met |= {str(factor): factor for factor, _ in parts}
        return parts

    def factors(self, polynomial: plain.Polynomial) -> Counter[plain.Polynomial]:
        found = Counter[plain.Polynomial]()
        for factor, power in self.parts_of(polynomial):
            terms = (
                (sum(int(e) << plain.BITS * k for k, e in enumerate(x)), as_fraction(c)) for x, c in factor.terms()
            )
            found[plain.Polynomial(terms)] = power
        return found + Counter([polynomial.over(plain.product(found.elements())) or plain.ONE])

    def possible(self, polynomial: plain.Polynomial) -> frozenset[int]:
        signs = frozenset({constant_sign(converted(polynomial, self.ring.context))})
        for factor, power in self.parts_of(polynomial):
            side = self.signs.factor_sign(factor) if power % 2 else 1
            self.has_doubts |= side is None
            signs = frozenset(a * b for a in signs for b in ({0, side} if side else ANY_SIGN))
        return signs

    def is_nonzero(self, number: plain.Formula) -> bool:
        for factor, _ in self.parts_of(number.ratio.above):
            self.signs.exclude(factor)
        return bool(number.ratio.above)

    def evidence(self) -> Json:
        """Return a family's keys for the signs of the factors that were met."""
        facts, unsigned, atoms = [], [], list(self.signs.atoms)
        for factor in self.met.values():
            side = self.signs.factor_sign(factor)
            for fact in (atom(side * factor, is_strict) for is_strict in (True, False) if side):
                if proof := self.signs.prover.implies(atoms, fact):
                    steps = proof_evidence(self.ring, proof, [*atoms, fact.negated()], [])
                    facts.append([atom_text(self.ring, fact), steps])
                    break
            else:
                unsigned.append(self.ring.written(factor))
        return {"except": list(map(self.ring.written, self.signs.provisos)), "facts": facts, "factors": unsigned}
