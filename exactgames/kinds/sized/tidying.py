"""Rewrites guessed formulas as a book would print them."""

from collections.abc import Iterator, Mapping
from itertools import combinations, product

import sympy

from exactgames.aliases import Expr


def tidied(formula: Expr) -> Expr:
    """Return a formula in lowest terms, with each base once. Powers and sums are kept whole while it is factored."""
    formula = formula.replace(
        lambda x: x.is_Pow and x.exp.free_symbols, lambda x: sympy.expand_power_exp(x.base ** x.exp.expand())
    )
    wholes = {x: sympy.Dummy() for x in formula.atoms(sympy.Sum, sympy.Function)}
    return sympy.factor(formula.xreplace(wholes)).xreplace({b: a for a, b in wholes.items()})


def in_game_terms(formula: Expr, replacements: Mapping[Expr, Expr], typical: Mapping[Expr, Expr]) -> Expr:
    """Rewrite a guessed formula in terms of the size and the pick, and make it as short as is easy.

    The guess is in K, which counts the sizes, and A, which counts the choices of a run. The factors of the result are
    written so that they are positive at a `typical` point: 1 - b, say, and not -(b - 1).
    """
    formula = tidied(sympy.Integer(1) * formula)
    powers = {x: sympy.Dummy() for x in formula.atoms(sympy.Pow) if x.exp.free_symbols}
    found = formula.xreplace(powers).xreplace(replacements)
    found = tidied(found.replace(lambda x: x.is_Function, lambda x: x.func(*map(sympy.expand, x.args))))
    found = found.xreplace({dummy: x.base ** x.exp.xreplace(replacements).expand() for x, dummy in powers.items()})
    found = found.replace(is_power_of_reciprocal, lambda x: (1 / x.base) ** -x.exp)  # the exponent is a whole number
    options = [found, merged_powers(found), *with_binomials(found), *with_plain_exponents(found)]
    options += with_whole_powers(found, typical)
    found = min((each for each in options if not each.has(sympy.gamma)), key=lambda each: len(str(each)))
    return with_positive_factors(found, typical)


def is_power_of_reciprocal(formula: Expr) -> bool:
    return bool(formula.is_Pow and formula.base.is_Pow and formula.base.exp == -1)


def with_binomials(formula: Expr) -> Iterator[Expr]:
    """Yield other ways to write a formula that has factorials, in which two of them become a binomial coefficient."""
    below = [x for x, count in formula.as_powers_dict().items() if isinstance(x, sympy.factorial) and count < 0]
    for first, second in combinations(sorted(below, key=str), 2):
        top = first.args[0] + second.args[0]
        rest = sympy.combsimp(formula * first * second / sympy.factorial(top))
        yield merged_powers(rest) * sympy.binomial(top, min(*first.args, *second.args, key=sympy.count_ops))


def with_plain_exponents(formula: Expr) -> Iterator[Expr]:
    """Yield the formula with each power like (2 + sqrt(3))**(n - 8) written as a multiple of (2 + sqrt(3))**n."""
    powers = [x for x in formula.atoms(sympy.Pow) if x.exp.free_symbols and x.base.is_Add and x.base.is_number]
    if not powers:
        return
    dummies: dict[Expr, Expr] = {}
    split = {}
    for power in sorted(powers, key=str):
        constant, rest = power.exp.as_coeff_Add()
        coefficient = sympy.expand(sympy.radsimp(sympy.expand(power.base**constant)))
        split[power] = coefficient * dummies.setdefault(power.base**rest, sympy.Dummy())
    parts = (sympy.collect(sympy.expand(part), dummies.values()) for part in sympy.fraction(formula.xreplace(split)))
    above, below = (part.xreplace({dummy: power for power, dummy in dummies.items()}) for part in parts)
    yield above / below


def with_whole_powers(formula: Expr, typical: Mapping[Expr, Expr]) -> Iterator[Expr]:
    """Yield the formula factored in powers like (1 - t)**n, so that (1 - t)**(n - 8) regains its eight factors."""
    dummies: dict[tuple[Expr, Expr], Expr] = {}
    split = {}
    for power in sorted((x for x in formula.atoms(sympy.Pow) if x.exp.free_symbols and x.base.free_symbols), key=str):
        terms = power.exp.as_coefficients_dict()
        if not all(count.is_Integer and (name == 1 or name.is_Symbol) for name, count in terms.items()):
            return
        bases = with_positive_factors(sympy.factor(power.base), typical).as_powers_dict()
        split[power] = sympy.Mul(
            *(
                (base if name == 1 else dummies.setdefault((base, name), sympy.Dummy())) ** (times * count)
                for (base, times), (name, count) in product(bases.items(), terms.items())
            )
        )
    if split and not formula.has(sympy.Sum):
        found = tidied(formula.xreplace(split)).xreplace({dummy: base**name for (base, name), dummy in dummies.items()})
        yield merged_powers(with_positive_factors(found, typical))


def with_positive_factors(formula: Expr, typical: Mapping[Expr, Expr]) -> Expr:
    sign, factors = 1, []
    for base, count in (each.as_base_exp() for each in sympy.Mul.make_args(formula)):
        is_negative = base.is_Add and count.is_Integer and base.xreplace(typical).doit().is_negative
        sign *= (-1) ** count if is_negative else 1
        factors.append(sympy.Pow(-base if is_negative else base, count))
    return sympy.Mul(sign, *factors) if factors != list(sympy.Mul.make_args(formula)) else formula


def merged_powers(formula: Expr) -> Expr:
    """Collect the powers of each base in every product, so that 2*2**n becomes 2**(n + 1)."""

    def merged(term: Expr) -> Expr:
        constant, rest = term.as_coeff_Mul()
        exponents = dict(rest.as_powers_dict())
        for base in (each for each, exponent in exponents.items() if each.is_Integer and each > 1 and exponent != 1):
            times = sympy.multiplicity(base, abs(constant))
            constant, exponents[base] = constant / base**times, exponents[base] + times
        return constant * sympy.Mul(*(base ** sympy.expand(exponent) for base, exponent in exponents.items()))

    return formula.replace(lambda x: x.is_Mul and any(y.is_Pow and y.exp.free_symbols for y in x.args), merged)
