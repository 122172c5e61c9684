"""Recognises the formula of a density that is known as a power series, and writes it out.

In a duel, the derivative of the density's logarithm is a rational function. That is guessed from the series, as a Padé
approximant with simple coefficients, and then tested exactly against the equation of indifference.
"""

from collections.abc import Sequence

import sympy
from flint import arb, arb_mat, arb_poly, fmpq, fmpq_poly
from sympy.integrals.rationaltools import ratint

from exactgames.aliases import Expr
from exactgames.exact.conversions import as_fmpq, as_fraction, as_rational, dyadic
from exactgames.exact.precision import precision
from exactgames.kinds.square.formulas import SHOWN_DIGITS, Naming, polynomial_in, product_formula
from exactgames.kinds.square.mixtures import Shape
from exactgames.kinds.square.series import SeriesBasis

MOST_DEGREE = 10
MOST_DENOMINATOR = 16  # of a constant that is written as a fraction
ROUNDING = sympy.Rational(5, 10**8)


def shape_of(basis: SeriesBasis, factors: Sequence[fmpq], ends: Sequence[fmpq]) -> Shape | None:
    """Return the formula of a sum of basic densities on a support, in the numbers of the game, if one is recognised."""
    seat, tenths = basis.strip.seat, (fmpq((ends[1] * 10**k).floor(), 10**k) for k in range(12))
    if not (middle := basis.cell_at(basis.strip.middle)):
        return None
    with precision(basis.bits):
        guesses = [pade(basis.density_on(middle, factors), middle.centre, k) for k in range(1, MOST_DEGREE + 1)]
    for above, below in filter(None, guesses):
        if solves(basis.equation, above, below):
            anchor = next(x for x in (*tenths, middle.centre) if x > ends[0] and below(x) and basis.cell_at(x))
            cell = basis.cell_at(anchor) or middle
            height = dyadic(basis.density_on(cell, factors)(arb(anchor - cell.centre)).mid())
            share, width = fmpq_poly([-seat.lows[0], 1]) / seat.widths[0], seat.widths[0]
            parts = (tuple((each // above.gcd(below))(share).coeffs()) for each in (above / width, below))
            return Shape(next(parts), next(parts), seat.place(anchor), height / width)
    return None


def pade(density: arb_poly, centre: fmpq, degree: int) -> tuple[fmpq_poly, fmpq_poly] | None:
    """Return simple polynomials N and Q such that Q f' = N f as far as the series shows, or None."""
    slope, count = density.derivative(), 2 * degree

    def term(series: arb_poly, k: int) -> arb:
        return series[k] if k >= 0 else arb(0)

    rows = [
        [*(term(density, n - j) for j in range(degree)), *(-term(slope, n - j) for j in range(1, degree + 1))]
        for n in range(count)
    ]
    found = arb_mat(rows).solve(arb_mat([[slope[n]] for n in range(count)]), nonstop=True, algorithm="approx").entries()
    if not all(each.is_finite() for each in found):
        return None
    near, back = [dyadic(each.mid()) for each in found], fmpq_poly([-centre, 1])
    above, below = fmpq_poly(near[:degree])(back), fmpq_poly([1, *near[degree:]])(back)
    size = max(map(abs, below.coeffs()))
    first, second = (
        fmpq_poly([as_fmpq(as_fraction(c / size).limit_denominator(10**9)) for c in each.coeffs()])
        for each in (above, below)
    )
    return first, second


def solves(equation: Sequence[fmpq_poly], above: fmpq_poly, below: fmpq_poly) -> bool:
    """Tell whether a function whose logarithm has the derivative above/below solves a linear differential equation."""
    total, ratio = fmpq_poly(), fmpq_poly([1])  # the k-th derivative is the function times ratio/below^k
    for k, coefficient in enumerate(equation):
        total = total * below + coefficient * ratio
        ratio = ratio.derivative() * below + ratio * (above - below.derivative() * k)
    return not total


def shape_formulas(shape: Shape, start: fmpq, earlier: fmpq, x: Expr, name: Naming) -> tuple[Expr, Expr | None]:
    """Return a density, and the distribution function if that is elementary. `name` writes their rounded numbers.

    The support begins at `start`, and the mass at or below that is `earlier`.
    """
    anchor, inside = as_rational(shape.anchor), (start + shape.anchor) / 2
    form, rest = powers_and_rest(shape, inside, x)
    scale = as_rational(shape.height) / form.subs(x, anchor)
    factor = rounded_constant(scale, abs(scale), name)
    if rest != 0:
        t = sympy.Symbol("s" if x.name == "t" else "t")
        return factor * form * sympy.exp(sympy.Integral(sympy.factor(rest.subs(x, t)), (t, anchor, x))), None
    if not form.is_rational_function(x) or any(each.degree() > 2 for each, _ in fmpq_poly([*shape.below]).factor()[1]):
        return factor * form, None
    whole = tidy_integral(form, inside, x)
    constant = as_rational(earlier) - scale * whole.subs(x, as_rational(start))
    return factor * form, rounded_constant(constant, 1, name) + factor * whole


def powers_and_rest(shape: Shape, inside: fmpq, x: Expr) -> tuple[Expr, Expr]:
    """Split a density f into a product P of powers of polynomials and a rest. Return P, and (log(f/P))'."""
    above, below = fmpq_poly(list(shape.above)), fmpq_poly(list(shape.below))
    form, rest = sympy.Integer(1), polynomial_in(above, x) / polynomial_in(below, x)
    for factor, power in below.factor()[1]:
        residue = above * fmpq_poly(factor).xgcd(below.derivative())[2] % factor
        if power == 1 and residue.degree() == 0:
            base = polynomial_in(fmpq_poly(factor) * (1 if factor(inside) > 0 else -1), x)
            form *= base ** as_rational(residue[0])
            rest -= as_rational(residue[0]) * base.diff(x) / base
    return form, sympy.cancel(rest)


def tidy_integral(form: Expr, inside: fmpq, x: Expr) -> Expr:
    """Return an integral of a rational function, in factors and logarithms of what is positive at a point `inside`."""

    def tidy(term: Expr) -> Expr:
        if not term.is_rational_function(x):
            return term.replace(sympy.log, lambda y: sympy.log(-y if y.subs(x, as_rational(inside)) < 0 else y))
        above, below = (
            fmpq_poly([fmpq(c.p, c.q) for c in sympy.Poly(part, x).all_coeffs()[::-1]])
            for part in term.as_numer_denom()
        )
        scale, factors = product_formula([(above, 1), (below, -1)], inside, x)
        return as_rational(scale) * factors

    return sympy.Add(*map(tidy, sympy.Add.make_args(ratint(form, x, real=True))))


def rounded_constant(number: Expr, size: Expr, name: Naming) -> Expr:
    """Return a constant of a formula, as a simple fraction if only rounding in numbers of this `size` parts them."""
    near = sympy.Rational(number.evalf(30))
    if abs((simple := near.limit_denominator(MOST_DENOMINATOR)) - near) < ROUNDING * min(size, 1):
        return simple
    shown = sympy.Rational(str(number.evalf(SHOWN_DIGITS)))  # so that constants which look the same share a letter
    return name(fmpq(shown.p, shown.q))
