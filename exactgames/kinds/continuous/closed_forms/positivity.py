"""Refutes polynomial inequalities of high degree, where linear inequalities confine the parameters to a simplex.

A frame is n + 1 linear forms in the n parameters, none of them negative, of which 1 is a sum with weights that are not
negative. For a > 0 and b > 0 it is 1, a and b, so the simplex may be unbounded. The products of d forms of a frame are
the Bernstein basis of the polynomials of degree d. A linear programme looks for multipliers of the inequalities, with
no negative coefficient in that basis, that make them cancel (Handelman 1988, "Representing polynomials by positive
linear functions on compact convex polyhedra"). If there are none, the simplex is halved, which brings the coefficients
closer to the values. The proofs have the form of those of `parametric.prover`, and a failure proves nothing.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement
from math import comb, prod

from flint import fmpq, fmpq_mat, fmpq_mpoly_ctx

from exactgames.aliases import Scalar
from exactgames.exact.multivariate import Polynomial, distinct
from exactgames.lp.sparse import Programme, solve_programme
from exactgames.lp.sparse.guessing import guess_at
from exactgames.parametric.atoms import Atom, atom
from exactgames.parametric.products import Term
from exactgames.parametric.prover import Proof, Prover, Split
from exactgames.parametric.ring import Ring
from exactgames.progress import announce

EXTRA_DEGREES = 0, 2
MOST_HALVINGS = 10
MOST_ROWS = 400  # the polynomials in the basis of one programme
MOST_PROGRAMMES = 1500

Column = tuple[Atom, tuple[int, ...]]  # an inequality, and the power of each form of the frame that multiplies it


class Frame:
    """Linear inequalities that bound a simplex, whose `forms` serve as homogeneous coordinates.

    `meanings` gives 1 and each parameter in those coordinates.
    """

    def __init__(self, ring: Ring, forms: Sequence[Atom]) -> None:
        self.ring, self.forms = ring, list(forms)
        self.context = fmpq_mpoly_ctx.get(("u", len(forms)), "lex")
        self.inverse = coefficients_of(ring, forms).inv()
        self.meanings = [
            sum((c * u for c, u in zip(row, self.context.gens(), strict=True)), self.context.constant(0))
            for row in self.inverse.tolist()
        ]

    def homogeneous(self, polynomial: Polynomial) -> Polynomial:
        """Write a polynomial as a form of the same degree in the coordinates."""
        degree, total = int(polynomial.total_degree()), self.context.constant(0)
        for powers, coefficient in polynomial.terms():
            pairs = zip(self.meanings, (degree - sum(powers), *powers), strict=False)
            total += prod((meaning**power for meaning, power in pairs), start=self.context.constant(coefficient))
        return total

    def centre(self) -> list[fmpq]:
        """Return the point at which all the forms are equal."""
        one, *others = (sum(row, fmpq(0)) for row in self.inverse.tolist())
        return [each / one for each in others] + [fmpq(0)] * (len(self.ring.variables) - len(others))

    def term(self, weight: fmpq, column: Column) -> Term:
        """Return a column with its weight as a term of a sum, whose premises leave out the constant form."""
        each, powers = column
        factors = [each, *(form for form, power in zip(self.forms, powers, strict=True) for _ in range(power))]
        return Term(weight, self.ring.one, tuple(f for f in factors if not f.polynomial.is_constant()))

    def halves(self, turn: int) -> tuple[Atom, "Frame", "Frame"]:
        """Return an inequality that halves an edge, and the frames where it holds and where it fails."""
        edges = list(combinations(range(len(self.forms)), 2))
        i, j = edges[turn % len(edges)]
        cut = atom(self.forms[j].polynomial - self.forms[i].polynomial, True)
        inside, outside = self.forms[:], self.forms[:]
        inside[j], outside[i] = cut, cut.negated()
        return cut, Frame(self.ring, inside), Frame(self.ring, outside)


def coefficients_of(ring: Ring, forms: Sequence[Atom]) -> fmpq_mat:
    """Return a row for each linear form, with its constant term and then the coefficient of each parameter."""
    monomials = [each.monoms()[0] for each in (ring.one, *ring.variables[: len(ring.symbols)])]
    return fmpq_mat([[form.polynomial[monomial] for monomial in monomials] for form in forms])


def frame_within(ring: Ring, atoms: Sequence[Atom]) -> Frame | None:
    """Return a frame of some of the linear atoms, or None. Of several, take one that implies the most of the others."""
    linear = distinct([Atom(ring.one, True), *(each for each in atoms if each.polynomial.total_degree() == 1)])
    choices = (forms for forms in combinations(linear, len(ring.symbols) + 1) if coefficients_of(ring, forms).det())
    frames = [frame for forms in choices if min((frame := Frame(ring, forms)).meanings[0].coeffs()) > 0]
    return max(frames, key=lambda f: sum(min(f.homogeneous(a.polynomial).coeffs()) > 0 for a in linear), default=None)


class FramingProver(Prover):
    """A prover that tries frames first. A point that it finds to meet all the inequalities joins its samples."""

    def __init__(self, ring: Ring) -> None:
        super().__init__(ring)
        self.programmes = 0

    def refute(self, atoms: Sequence[Atom], splits: int = 0) -> Proof | None:
        if self.samples.within(atoms):
            return None
        if proof := self.by_sum(list(map(self.products.number_of, atoms)), 1, False):
            return proof
        return self.in_frames(list(atoms)) or super().refute(atoms, splits)

    def in_frames(self, atoms: list[Atom]) -> Proof | None:
        """Refute the atoms in a frame, after splitting on the signs of parameters if they give none."""
        if frame := frame_within(self.ring, atoms):
            return self.in_frame(atoms, frame, 0)
        signs = (Atom(each, True) for each in self.ring.variables[: len(self.ring.symbols)])
        known = {str(each.polynomial * way) for each in atoms for way in (1, -1)}
        cut = next(each for each in signs if str(each.polynomial) not in known)
        positive = self.in_frames([*atoms, cut])
        otherwise = positive and self.in_frames([*atoms, cut.negated()])
        return positive and otherwise and Split(cut.polynomial, positive, otherwise)

    def in_frame(self, atoms: list[Atom], frame: Frame, halvings: int) -> Proof | None:
        """Refute the atoms within a frame, or else within each of its halves."""
        if all(each.holds_at(frame.centre()) for each in atoms):
            self.samples.points.append(frame.centre())
            return None
        forms = [(each, frame.homogeneous(each.polynomial)) for each in distinct(atoms) if each.polynomial]
        for each, form in forms:
            if max(form.coeffs()) < 0:  # the usual case, which needs no programme
                terms = [frame.term(-c, (Atom(self.ring.one, True), powers)) for powers, c in form.terms()]
                if each.strict or any(all(p.strict for p in term.premises) for term in terms):
                    return [Term(fmpq(1), self.ring.one, (each,)), *terms]
        # An inequality with no negative coefficient adds nothing to the frame, unless it is strict where that is not.
        is_open = all(each.strict for each in frame.forms)
        forms = [(each, form) for each, form in forms if min(form.coeffs()) < 0 or each.strict > is_open]
        for extra in EXTRA_DEGREES if forms else ():
            self.programmes += 1
            announce("Proving that regions are empty", self.programmes)
            if self.programmes > MOST_PROGRAMMES:
                return None
            if vanishing := cancelling(frame, forms, extra):
                return vanishing
        if halvings == 0 and self.samples.find(atoms):
            return None
        if halvings == MOST_HALVINGS:
            return None
        cut, inside, outside = frame.halves(halvings)
        positive = self.in_frame([*atoms, cut], inside, halvings + 1)
        otherwise = positive and self.in_frame([*atoms, cut.negated()], outside, halvings + 1)
        return positive and otherwise and Split(cut.polynomial, positive, otherwise)


def monomials(count: int, degree: int) -> Iterator[tuple[int, ...]]:
    """Yield the powers of each product of `degree` factors among `count` variables."""
    for chosen in combinations_with_replacement(range(count), degree):
        yield tuple(map(chosen.count, range(count)))


def cancelling(frame: Frame, forms: list[tuple[Atom, Polynomial]], extra: int) -> list[Term] | None:
    """Return a vanishing sum with a strict term, whose degree is `extra` above that of the forms, or None."""
    count, degree = len(frame.forms), max(int(form.total_degree()) for _, form in forms) + extra
    if comb(degree + count - 1, degree) > MOST_ROWS:
        return None
    columns: list[Column] = []
    rows = defaultdict[tuple[int, ...], dict[int, Scalar]](dict)
    sizes = []
    for each, form in [*forms, (Atom(frame.ring.one, True), frame.context.constant(1))]:
        lacking = degree - int(form.total_degree())
        multipliers = {shift: frame.context.term(1, shift) for shift in monomials(count, lacking)}
        if each.strict:  # times 1 it stays strict, even if no form of the frame is
            multipliers[(0,) * count] = frame.meanings[0] ** lacking
        for shift, multiplier in multipliers.items():
            product = form * multiplier
            sizes.append(max(map(abs, product.coeffs())))
            for powers, coefficient in product.terms():
                rows[powers][len(columns)] = coefficient / sizes[-1]
            columns.append((each, shift))
    gains = [int(all(p.strict for p in frame.term(fmpq(1), column).premises)) for column in columns]
    equations = frozenset(range(len(rows)))
    table = [*rows.values(), dict.fromkeys(range(len(columns)), fmpq(1))]
    limits = [0] * len(rows) + [1]
    programme = Programme(list(map(fmpq, gains)), table, list(map(fmpq, limits)), equations)
    estimate = guess_at(programme)
    if not estimate.value() > 1e-9:
        return None
    gain, weights, _ = solve_programme(programme, estimate)
    used = zip(weights, sizes, columns, strict=True)
    return [frame.term(weight / size, column) for weight, size, column in used if weight] if gain else None
