"""Proves that polynomial inequalities contradict each other, in a form that needs only multiplication to check.

The proofs are Positivstellensatz certificates (Krivine 1964, "Anneaux préordonnés"; Stengle 1974, "A Nullstellensatz
and a Positivstellensatz in semialgebraic geometry"). Take a sum of terms, each a square times a product of the
inequalities. If one term is strictly positive wherever they all hold, and yet the sum is identically 0, then they never
all hold. Linear programming finds such sums among products of up to three inequalities and a few simple squares. Where
an inequality factors, the proof may split on the sign of a factor. The search is incomplete, so a failure proves
nothing.
"""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple, TypeAlias

from flint import fmpq

from exactgames import limits
from exactgames.exact.multivariate import Polynomial
from exactgames.parametric.atoms import Atom, Samples, atom
from exactgames.parametric.products import MOST_ATOMS, Products, Term
from exactgames.parametric.ring import Ring
from exactgames.parametric.sums import Sums
from exactgames.parametric.witnesses import Witnesses
from exactgames.progress import announce

MOST_SPLITS = 4
TIDYING_ATTEMPTS = 1_500
TOO_INTRICATE = "The cases are too intricate. Give a parameter a value, or assume a smaller range than this one."


class Split(NamedTuple):
    """A proof by two cases: one where the polynomial is positive, and one where it is not."""

    polynomial: Polynomial
    positive: "Proof"
    otherwise: "Proof"


class Within(NamedTuple):
    """A proof that the premises imply a region.

    For each atom of the region, it proves that the premises contradict that atom's negation.
    """

    region: tuple[Atom, ...]
    proofs: list["Proof"]


Proof: TypeAlias = list[Term] | Split | Within  # a list of terms is a vanishing sum, which refutes the premises


class Prover:
    """Searches for proofs about inequalities in one ring.

    It remembers the sums that it has found and the searches that failed, since branches share most of their premises.
    """

    def __init__(self, ring: Ring) -> None:
        self.ring, self.samples = ring, Samples(ring)
        self.attempts = 0
        self.last_attempt: int | None = None
        self.products = Products(ring, self.samples.text_of)
        self.sums = Sums(self.products)
        self.found: list[tuple[set[int], list[Term]]] = []  # each sum after the numbers of the atoms that it uses
        self.failed: set[tuple[int, frozenset[int]]] = set()

    @cached_property
    def witnesses(self) -> Witnesses:
        return Witnesses(self.samples)

    def implies(self, premises: Sequence[Atom], conclusion: Atom) -> Proof | None:
        """Return a proof that the premises contradict the negation of the conclusion, or None if none is found."""
        return self.refute([*premises, conclusion.negated()])

    def direct_proof(self, premises: Sequence[Atom], conclusion: Atom) -> Proof:
        """Return the proof of a conclusion that is one of the premises, or the weak form of one."""
        known = conclusion if conclusion in premises else Atom(conclusion.polynomial, True)
        return [Term(fmpq(1), self.ring.one, (each,)) for each in (known, conclusion.negated())]

    def square_proof(self, root: Polynomial) -> Proof:
        """Return the proof that the square of a polynomial is not negative."""
        return [Term(fmpq(1), root, ()), Term(fmpq(1), self.ring.one, (Atom(-root * root, True),))]

    def start_tidying(self) -> None:
        """Switch to a separate allowance of attempts, for proofs that only shorten the answer.

        When it runs out, the longer searches give up instead of raising an error.
        """
        self.last_attempt = self.attempts + TIDYING_ATTEMPTS

    def refute(self, atoms: Sequence[Atom], splits: int = MOST_SPLITS) -> Proof | None:
        """Return a proof that the atoms cannot all hold, or None if none is found.

        The cheapest methods are tried first, and `splits` limits how deeply the proof may split on factors.
        """
        if self.samples.within(atoms):
            return None
        present = set(numbers := list(map(self.products.number_of, atoms)))
        for used, terms in self.found:
            if used <= present:
                return terms
        is_vain = bool(self.witnesses.within(atoms))
        if shortest := self.by_sum(numbers, 1, is_vain):
            return shortest
        # Linear inequalities that contradict each other always have a sum of length 1, by Motzkin's theorem.
        is_linear = len(present) <= MOST_ATOMS and all(each.polynomial.total_degree() <= 1 for each in atoms)
        if short := self.by_sum(numbers, 2, is_vain or is_linear):
            return short
        # A walk that finds nothing costs as much as the last attempt, which most empty regions do not get past.
        is_vain = is_vain or is_linear or self.witnesses.find(atoms)
        return self.by_factors(atoms, splits) or self.by_sum(numbers, 3, is_vain)

    def by_sum(self, numbers: Sequence[int], length: int, is_vain: bool) -> list[Term] | None:
        """Return a vanishing sum whose terms each multiply at most `length` of the atoms with these numbers, or None if
        none is found.

        An attempt that `is_vain`, because the atoms can all hold, is not made. It still counts, so that the luck of the
        search for a point has no effect on an answer.
        """
        key = length, frozenset(numbers)
        if key in self.failed or (length > 1 and self.attempts >= (self.last_attempt or inf)):
            return None
        self.attempts += 1
        announce("Proving that regions are empty", self.attempts)
        if self.last_attempt is None:
            limits.require_at_most(limits.PROOF_ATTEMPTS, self.attempts, "proofs about regions", TOO_INTRICATE)
        terms = None if is_vain else self.sums.among(self.products.simplest(numbers, length), length == 3)
        if terms:
            self.found.append(({self.products.number_of(each) for term in terms for each in term.premises}, terms))
        else:
            self.failed.add(key)
        return terms

    def by_factors(self, atoms: Sequence[Atom], splits: int) -> Proof | None:
        """Try to refute the atoms by factoring the last one that is reducible.

        The proof has three cases, in which one of its factors is positive, negative and 0.
        """
        for whole in reversed(atoms) if splits else ():
            _, parts = self.ring.factored(whole.polynomial)
            if sum(power for _, power in parts) > 1:
                known = [f for f, _ in parts if Atom(f, True) in atoms or Atom(-f, True) in atoms]
                factor, others = known[0] if known else parts[0][0], [each for each in atoms if each != whole]
                cases = []
                for signed in factor, -factor:
                    cases.append(self.divided(others, whole, Atom(signed, True), splits - (not known)))
                    if cases[-1] is None:
                        return None
                zero = self.vanishing(others, whole, factor, splits - 1)
                return zero and Split(factor, cases[0], Split(-factor, cases[1], zero))  # type: ignore[arg-type]
        return None

    def divided(self, others: list[Atom], whole: Atom, factor: Atom, splits: int) -> Proof | None:
        """Try to refute the case in which `factor` is positive, by dividing it out of the atom `whole`."""
        quotient = Atom(whole.polynomial / factor.polynomial, whole.strict)
        rest = self.refute([*others, factor, quotient], splits)
        one = self.ring.one
        lemma = [Term(fmpq(1), one, (whole,)), Term(fmpq(1), one, (factor, quotient.negated()))]
        return rest and (
            Split(quotient.polynomial, rest, lemma) if whole.strict else Split(-quotient.polynomial, lemma, rest)
        )

    def vanishing(self, others: list[Atom], whole: Atom, factor: Polynomial, splits: int) -> Proof | None:
        """Try to refute the case in which `factor` is 0.

        The polynomial of `whole` is then 0 too, which settles the case if that atom is strict.
        """
        both = atom(factor, False), atom(-factor, False)
        if whole.strict:
            return [Term(fmpq(1), self.ring.one, (whole, whole)), Term(fmpq(1), whole.polynomial / factor, both)]
        return self.refute([*others, *both], splits)
