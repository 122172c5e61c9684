"""The numbers of an answer: their values, their precision, and what they may be roundings of."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from exactgames.aliases import Expr, Scalar
from exactgames.errors import GameError, quoted
from exactgames.exact.digits import decimal_text, integer_text, length
from exactgames.exact.evaluation import evaluate
from exactgames.exact.expressions import Expression, parse_entry
from exactgames.exact.formulas import Exact, exact_text, is_rational, normal, symbols_in
from exactgames.exact.inputs import to_exact
from exactgames.exact.rationals import RELATIONS
from exactgames.exact.signs import is_zero, sign
from exactgames.notation.numbers import read_number

HUGE_EXPONENT = re.compile(r"[\d.][eE][-+]?\d{3}")
MOST_POWER = 200
MOST_ROOTS = 12
MOST_DEGREE = 128  # of all the roots of constants together, which is that of seven unrelated square roots
MOST_ROOT_DIGITS = 2_000  # the digits of the longest number, times that degree and the highest power
SMALL_PRIMES = 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47
TOO_HIGH = f"A formula has too high a power: the limit is {MOST_POWER}, with nested powers multiplied. Simplify it."
TOO_MANY_ROOTS = "A formula has too many roots: the limit is {}. Simplify it."
TOO_LONG_FOR_ROOTS = (
    f"A formula has too long a number beside its roots: the limit is {MOST_ROOT_DIGITS:,} for its digits, times the "
    "orders of the roots and the highest power. Simplify it."
)
FLOAT_DIGITS = 15  # a decimal of so many digits is taken for a pasted float, whose last three may be noise
NOISY_DIGITS = 3

Sign = Callable[[Exact], int]
Letters = Mapping[str, Exact]  # the values that an answer gives to letters of its own


class Silent(GameError):
    """Raised when no case of a piecewise formula applies at the given values of the parameters."""


class Amount(NamedTuple):
    """A number or a formula.

    `places` counts the decimals of a number that may have been rounded. Where the value continues a decimal such as
    0.833... for ever, `written` is the part that was typed.
    """

    formula: Expression
    places: int = 0
    written: Fraction | None = None


class Number(NamedTuple):
    """A number from an answer. `places` counts its decimals if it may have been rounded, and is otherwise 0.

    `written` is as in `Amount`. A number `is_left_over` if it was not typed, but is what the others leave of 1.
    """

    value: Exact
    places: int = 0
    written: Fraction | None = None
    is_left_over: bool = False

    def __str__(self) -> str:
        if not self.places or self.written is not None or not is_rational(self.value):
            return shown(self.value)
        units = integer_text(abs(int(self.value * 10**self.places))).zfill(self.places + 1)
        return f"{'-' * (self.value < 0)}{units[: -self.places]}.{units[-self.places :]}"


def shown(number: Exact) -> str:
    """Return an exact number or formula as text for feedback, with a long number abbreviated to a decimal."""
    if hasattr(number, "polynomial"):
        from exactgames.exact.radicals import short_radicals

        radicals = short_radicals(number)
        return f"about {number.decimal(6)}" if radicals is None else shown(radicals)
    if is_rational(number) and length(number) > 30:
        return f"about {decimal_text(number, 10)}"
    return exact_text(number).replace("**", "^")


def number_in(given: Any, sign_of: Sign = sign) -> Number:
    """Read one entry of a list or a mapping: a Python or NumPy number, a SymPy formula, or the text of either.

    `sign_of` decides comparisons within a formula, such as which case of a `Piecewise` applies.

    >>> number_in("0,50")[:2]
    (Fraction(1, 2), 2)
    """
    if (
        isinstance(given, float)
        or getattr(getattr(given, "dtype", None), "kind", "") == "f"
        or type(given).__name__ == "Decimal"
    ):
        exact, written = to_exact(given), number_in(str(given))
        return written if written.value == exact else Number(exact)
    if getattr(given, "is_Piecewise", False):
        for formula, condition in given.args:
            if is_true(condition, sign_of):
                return number_in(formula, sign_of)
        raise Silent("None of its cases applies.")
    if not isinstance(given, str):
        return Number(to_exact(given, takes_roots=True))
    if HUGE_EXPONENT.search(given):
        raise GameError(f"{quoted(given)} has too high a power: the limit is 99. Write the number out.")
    return Number(*read_number(given.strip(), None, lambda text: value_of(parse_entry(text), sign_of, {})))


def is_true(condition: Expr, sign_of: Sign) -> bool:
    """Tell whether the condition of a SymPy `Piecewise` holds, with `sign_of` deciding each comparison."""
    if getattr(condition, "is_Relational", False):
        return RELATIONS[condition.rel_op](sign_of(normal(condition.lhs - condition.rhs)), 0)
    if type(condition).__name__ in ("And", "Or"):
        return (all if type(condition).__name__ == "And" else any)(is_true(each, sign_of) for each in condition.args)
    if condition.args:
        raise GameError(f"{quoted(str(condition))} is not made of comparisons, & and |.")
    return bool(condition)


def evaluated(amount: Amount, sign_of: Sign = sign, letters: Mapping[str, Number] | None = None) -> Number:
    """Return the value of an amount. It inherits the precision of any of the answer's own `letters` that it uses."""
    formula, places, written = amount
    if formula.kind == "number":
        return Number(formula.detail, places, written)
    used = {name: letters[name] for name in formula.names() & letters.keys()} if letters else {}
    if formula.kind == "name" and used:
        return used[formula.detail]
    value = value_of(formula, sign_of, {name: each.value for name, each in used.items()})
    return Number(value, max([places, *(each.places for each in used.values())]) * is_rational(value))


def value_of(formula: Expression, sign_of: Sign, letters: Letters) -> Exact:
    """Return the exact value of a formula, in which `sign_of` decides the comparisons.

    Huge powers and many roots raise `GameError`: no answer needs them, and they could stall the grading of a class.
    """
    roots = set[Expression]()

    def decided(node: Expression) -> Expression:
        """Return the formula with each Piecewise replaced by the case that applies."""
        if node.kind == "cases":
            for case, condition in zip(node.operands[::2], node.operands[1::2], strict=True):
                if holds(condition, sign_of, letters):
                    return decided(case)
            raise Silent("None of its cases applies.")
        return node._replace(operands=tuple(map(decided, node.operands))) if node.operands else node

    def power_of(node: Expression) -> int:
        """Return the largest product of nested exponents, in which a root counts like a power."""
        if node.kind == "power" and power_of(node.operands[1]) > 1:
            return MOST_POWER + 1
        exponent = evaluate(node.operands[1], letters) if node.kind == "power" else 1
        size = prod(map(abs, Fraction(exponent).as_integer_ratio())) if is_rational(exponent) else 1
        roots.update([node] * (node.detail == ("sqrt",) or type(exponent) is Fraction))
        return max(size, 1) * max(map(power_of, node.operands), default=1)

    if (power := power_of(formula := decided(formula))) > MOST_POWER:
        raise GameError(TOO_HIGH)
    if len(roots) > MOST_ROOTS:
        raise GameError(TOO_MANY_ROOTS.format(MOST_ROOTS))
    require_low_degree([formula], power)
    return evaluate(formula, letters, sign_of)


def root_degree(node: Expression) -> int:
    """Return the degree of the root that a node takes, or 1 if it takes none."""
    if node.kind == "power":
        return prod(x.detail.denominator for x in node.operands[1].nodes() if type(x.detail) is Fraction)
    return 2 if node.detail == ("sqrt",) else 1


def radicand(root: Expression) -> Any:
    """Return the number under a root if it is written as one number, and otherwise None."""
    inner = root.operands[0]
    while inner.kind == "group":
        inner = inner.operands[0]
    return inner.detail if inner.kind == "number" else None


def require_low_degree(formulas: Iterable[Expression], power: int = 1) -> None:
    """Refuse formulas whose constants have so many unrelated roots that comparing their sum exactly could take minutes.

    Square roots of whole numbers count only as often as they have different factors, so that of 6 adds nothing to
    those of 2 and 3. Long numbers beside roots cost as much, and no number is raised to more than this `power`.
    """
    nodes = [node for each in formulas for node in each.nodes()]
    roots = {node for node in nodes if root_degree(node) > 1 and not node.names()}
    wholes = {root for root in roots if root_degree(root) == 2 and type(radicand(root)) is int}
    factors = set[int]()
    for rest in map(radicand, wholes):
        for prime in SMALL_PRIMES:
            while rest and not rest % prime:
                factors.add(prime)
                rest //= prime
        factors.add(rest)
    degrees = [*map(root_degree, roots - wholes), *[2] * min(len(wholes), len(factors - {1}))]
    if prod(degrees) > max([MOST_DEGREE, *degrees]):
        raise GameError(TOO_MANY_ROOTS.format(f"{MOST_DEGREE} for the product of their orders"))
    numbers = (node.detail for node in nodes if node.kind == "number" and is_rational(node.detail))
    if roots and max(map(length, numbers), default=0) * power * prod(degrees) > MOST_ROOT_DIGITS:
        raise GameError(TOO_LONG_FOR_ROOTS)


def holds(condition: Expression, sign_of: Sign, letters: Letters) -> bool:
    """Tell whether a condition holds. No more comparisons are put to `sign_of` than are needed."""
    if condition.kind in ("all", "any"):
        return (all if condition.kind == "all" else any)(holds(each, sign_of, letters) for each in condition.operands)
    return bool(value_of(condition, sign_of, letters) == 1)


def real_root(polynomial: Expression, index: int | None = None, near: Amount | None = None) -> Amount | None:
    """Return a real root of a polynomial in one letter: the one of this index, or the one that a decimal rounds."""
    from flint import fmpz_poly

    from exactgames.exact.algebraic import real_roots
    from exactgames.exact.radicals import to_sympy

    try:
        formula, guess = value_of(polynomial, sign, {}), near and evaluated(near)
    except GameError:
        return None
    if len(symbols_in([formula])) != 1 or not formula.is_polynomial() or not formula.as_poly().domain.is_ZZ:
        return None
    roots = real_roots(fmpz_poly([int(c) for c in reversed(formula.as_poly().all_coeffs())]))
    if guess is not None and is_rational(guess.value):
        unit = Fraction(1, 10**guess.places)
        found = [root for root in roots if not (root < guess.value - unit or root > guess.value + unit)]
    else:
        found = [] if index is None else roots[index : index + 1]
    return Amount(Expression("number", normal(to_sympy(found[0])))) if len(found) == 1 else None


def ordered(number: Scalar) -> Scalar:
    """Return a number in a type that compares exactly: a rational, or an `Algebraic` in place of SymPy's radicals.
    Refuse a formula with a parameter.
    """
    if is_rational(number) or hasattr(number, "polynomial"):
        return number
    if names := symbols_in([number] * hasattr(number, "free_symbols")):
        raise GameError(f"{quoted(names[0])} is not a number. Write, say, 1/2.")
    from exactgames.exact.radicals import from_radicals

    return from_radicals(number)


def agreed(numbers: Sequence[Number]) -> Number | None:
    """Return the most precise of some numbers if the others may be roundings of it, and otherwise None.

    >>> agreed([Number(Fraction(33, 100), 2), Number(Fraction(1, 3))]).value
    Fraction(1, 3)
    """
    best = max(numbers, key=lambda number: number.places or float("inf"))
    for other in (each for each in numbers if each.value != best.value):
        if not other.places or symbols_in([best.value, other.value]):
            if not is_zero(normal(best.value - other.value)):
                return None
        elif not -(unit := unit_of(other, other.places)) < ordered(best.value) - ordered(other.value) < unit:
            return None
    return best


def unit_of(number: Number, places: int) -> Fraction:
    """Return the unit of the last digit that can be trusted, in a number that has so many decimal places."""
    is_float = is_rational(number.value) and abs(number.value) * 10**places >= 10 ** (FLOAT_DIGITS - 1)
    is_noisy = is_float and NOISY_DIGITS < places < FLOAT_DIGITS + 6  # the digits before the point are always trusted
    return Fraction(1, 10 ** (places - NOISY_DIGITS * is_noisy))


def windows(numbers: Sequence[Number], is_strict: bool) -> Iterator[tuple[str, list[tuple[Fraction, Fraction]]]]:
    """Yield where the true numbers must lie for these to be them "rounded", and then for them to be "truncated".

    Each number has its own precision. One with fewer than two decimals takes that of the longest, which must have two,
    or one if the rules are strict.
    """
    longest = max(number.places for number in numbers)
    if longest < (1 if is_strict else 2) or not all(is_rational(number.value) for number in numbers):
        return
    rounded, truncated = [], []
    for number in numbers:
        x = number.value if number.written is None else number.written
        unit = unit_of(number, number.places if number.places > 1 else longest)
        if is_strict and number.places:  # a book's last digit must be right
            unit = Fraction(1, 10 ** (number.places if number.places > 1 else longest))
        nearly = unit - unit / 10**20
        rounded.append((x - 1, x + 1) if number.is_left_over else (x - unit / 2, x + unit / 2))
        truncated.append(rounded[-1] if number.is_left_over else (x - nearly, x) if x < 0 else (x, x + nearly))
    yield "rounded", rounded
    yield "truncated", truncated
