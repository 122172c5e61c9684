"""The rules for numbers and formulas.

A word is part of a formula only if it is a parameter of the game or a single letter. Two numbers side by side are never
a product: the second may say the first again, as in "5/6 (83.3%)", and then the two must agree.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product

from exactgames import limits
from exactgames.answers.grammar.parser import Chart, Costly, Parse, define, rule, terminal
from exactgames.answers.grammar.tokens import GLUED, NEW_LINE, WIDE
from exactgames.answers.grammar.vocabulary import NUMBER_WORDS, STOP_WORDS
from exactgames.answers.numbers import Amount, agreed, evaluated, real_root, require_low_degree
from exactgames.errors import GameError
from exactgames.exact.expressions import Expression
from exactgames.exact.formulas import Exact, is_rational, normal
from exactgames.exact.indices import parameter_name
from exactgames.exact.reading import GREEK_NAMES
from exactgames.notation.numbers import read_number

PARTS = ("half", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth")
DENOMINATORS = {word: k for k, word in enumerate(PARTS, 2)} | {"halve": 2, "quarter": 4, "eighteenth": 18}
WHOLE_OPENINGS = "(", "{", "⌈", "⌊", "∑"  # of a factor in a formula about whole numbers


def number(value: Exact, places: int = 0) -> Amount:
    return Amount(Expression("number", normal(value)), places)


def plain_value(amount: Amount) -> Exact:
    """Return the value of an amount that is written as one rational number, and otherwise None."""
    kind, value, _ = amount.formula
    return value if kind == "number" and is_rational(value) else None


def combined(kind: str, detail: object, *parts: Amount) -> Amount:
    return Amount(Expression(kind, detail, tuple(part.formula for part in parts)))


def complement(amount: Amount) -> Amount:
    """Return 1 less the amount, with the same precision."""
    return combined("sum", ("-",), number(1), amount)._replace(places=amount.places)


def require_few(count: int, what: str) -> None:
    """Refuse a long sum, product or chain. Each beginning of it is built too, so the time grows quadratically."""
    limits.require_at_most(limits.ANSWER_TERMS, count, what, "Work some of them out.")


def refuse(text: str) -> Exact:
    raise GameError(text)


def glued_numbers(chart: Chart, place: int) -> list[str]:
    """Return the numbers that follow each other from here with only a comma between, and no space."""
    tokens, found = chart.tokens, [chart.tokens[place].text]
    while tokens[place + 1].text == "," and tokens[place + 2].kind == "number" and len(found) < 8:
        if tokens[place + 1].gap != GLUED or tokens[place + 2].gap != GLUED:
            break
        found.append(tokens[(place := place + 2)].text)
    return found


@terminal("DIGITS")
def digits(chart: Chart, place: int) -> Iterator[Parse]:
    """Read a whole number or a decimal. A comma may be its decimal mark, or group its thousands."""
    token = chart.tokens[place]
    if token.kind != "number" or len(token.key.partition("e")[2].lstrip("+-")) > 2:
        return
    yield number(*read_number(token.text, "point", refuse)), place + 1, 0
    if len(run := glued_numbers(chart, place)) == 1:
        return
    is_in_list = len(run) > 2 or (chart.tokens[place - 1].text == "," and token.gap == GLUED)
    options = [] if is_in_list and not (run[0] == "0" and len(run[1]) > 1) else [(run[:2], "comma")]
    may_be_grouped = chart.words.is_value and chart.tokens[place + 2 * len(run) - 1].text != "%"
    for parts, mark in options + [(run, "point")] * may_be_grouped:
        with suppress(GameError):
            yield number(*read_number(",".join(parts), mark, refuse)), place + 2 * len(parts) - 1, 1


@terminal("WHOLE")
def whole(chart: Chart, place: int) -> Iterator[Parse]:
    if (text := chart.tokens[place].text).isdecimal() and len(text) < 30:
        yield text, place + 1, 0


@terminal("COUNT")
def count(chart: Chart, place: int) -> Iterator[Parse]:
    """Read a whole number in digits or in words."""
    key = {"once": "one", "twice": "two", "thrice": "three"}.get(chart.tokens[place].key, chart.tokens[place].key)
    if key in NUMBER_WORDS or (key.isdecimal() and len(key) < 30):
        yield NUMBER_WORDS.index(key) if key in NUMBER_WORDS else int(key), place + 1, 0


@terminal("DENOMINATOR")
def denominator(chart: Chart, place: int) -> Iterator[Parse]:
    if found := DENOMINATORS.get(chart.tokens[place].key.removesuffix("s")):
        yield found, place + 1, 0


@rule("NUMERAL", "DIGITS [ RECURRENCE ] [ < '%' | percent | pct | cents > | < per > cent ]")
def numeral(amount: Amount, recurrence: str | None, percent: str | None) -> Amount:
    value, places, written = amount.formula.detail, amount.places, None
    if recurrence == "...":
        written, recurrence = (
            Fraction(value),
            period_of(str(int(value * 10**places)).zfill(places)[-places:] * (places > 0)),
        )
    if recurrence:
        value += Fraction(int(recurrence), 10**places * (10 ** len(recurrence) - 1))
        places *= written is not None
    if percent:
        is_exact = bool(recurrence) and written is None
        value, places, written = Fraction(value, 100), 0 if is_exact else places + 2, written and written / 100
    return number(value, places)._replace(written=written)


def period_of(decimals: str) -> str:
    """Return the shortest block of digits that ends these decimals twice, or nothing."""
    return next((decimals[-k:] for k in range(1, len(decimals) // 2 + 1) if decimals.endswith(decimals[-k:] * 2)), "")


define("RECURRENCE", "_NO_RANGE < '...' >", "_DECIMALS ( ~ '(' WHOLE ')' | overline '(' WHOLE ')' | overline WHOLE )")
define("RECURRENCE", "recurring | repeating | _NO_RANGE ~ '.' ~ '.'", means="...")


@terminal("_NO_RANGE")
def outside_range(chart: Chart, place: int) -> Iterator[Parse]:
    """Match where dots may repeat digits. Among whole numbers they may not, since 1..n is a range."""
    if not chart.words.wholes or "." in chart.tokens[place - 1].text:
        yield True, place, 0


@terminal("_DECIMALS")
def after_decimals(chart: Chart, place: int) -> Iterator[Parse]:
    """Match where repeating digits may start: after a decimal, or after the point in 0.(3)."""
    if "." in chart.tokens[place - 1].text or chart.tokens[place - 2].text == ",":
        yield True, place, 0
    if chart.tokens[place].text == "." and chart.tokens[place].gap == GLUED:
        yield True, place + 1, 0


@rule("FRACTION", "WHOLE '/' WHOLE", "frac '(' WHOLE ')' ( '(' WHOLE ')' | WHOLE )")
def fraction(above: str, below: str) -> Fraction | None:
    return Fraction(int(above), int(below)) if int(below) else None


@rule("PERCENTAGE", "[ WHOLE ] FRACTION ( '%' | percent )")
def percentage(units: str | None, part: Fraction) -> Amount:
    return number((int(units or 0) + part) / 100)


@terminal("_SAME_LINE")
def same_line(chart: Chart, place: int) -> Iterator[Parse]:
    if chart.tokens[place].gap != NEW_LINE:
        yield True, place, 0


@rule("MIXED", "WHOLE ( and | _SAME_LINE ) FRACTION")
def mixed(units: str, part: Fraction) -> Amount | None:
    return number(int(units) + part) if part < 1 else None


@terminal("PARAMETER")
def parameter(chart: Chart, place: int) -> Iterator[Parse]:
    """Read a parameter of the game, or a product of one-letter parameters such as ad."""
    words, token = chart.words, chart.tokens[place]
    if token.kind != "word" or not words.symbols:
        return
    if chart.tokens[place + 1].text == "[":  # d[1] is the parameter d_1
        for end in range(place + 4, min(place + 12, chart.size) + 1):
            name = parameter_name("".join(each.text for each in chart.tokens[place:end]))
            if name in words.symbols:
                yield Amount(Expression("name", name)), end, 0
                return
    found = list(words.parameters.at(chart.tokens, place))
    yield from ((Amount(Expression("name", name)), end, int(token.text not in name)) for name, end in found)
    is_word = words.wholes and token.key in STOP_WORDS  # "in" is not i times n
    if not found and not is_word and 1 < len(token.text) <= 4 and set(token.text) <= set(words.symbols):
        yield combined("juxtaposed", (), *(Amount(Expression("name", c)) for c in token.text)), place + 1, 0


@terminal("LETTER")
def letter(chart: Chart, place: int) -> Iterator[Parse]:
    """Read a letter that the answer itself gives a meaning, such as p, alpha or b0."""
    words, (text, key, kind, _), following = chart.words, chart.tokens[place], chart.tokens[place + 1]
    if kind != "word" or not ((len(text) == 1 and (text.islower() or text in "PQXY")) or key in GREEK_NAMES):
        return
    is_indexed = following.gap == GLUED and following.text.isdecimal()
    name, end = key + following.text * is_indexed, place + 1 + is_indexed
    taken = (*words.parameters.at(chart.tokens, place), *words.choices.at(chart.tokens, place))
    if following.text == "(" and chart.parse("PROBABILITY", place):  # P(2) is no product
        return
    if not any(stop == end and each[0] == text[0] for each, stop in taken):
        # Where the letter may also point to a choice, neither reading is preferred.
        yield name, end, min((cost for _, stop, cost in chart.parse("CHOICE", place) if stop == end), default=1)


define("PRIMARY", "NUMERAL", "PARAMETER", "PERCENTAGE")
define("VALUE_ONLY", "MIXED", needs="is_value")
define("PRIMARY", "VALUE_ONLY")
rule("PRIMARY", "LETTER")(lambda name: Amount(Expression("name", name)))
rule("PRIMARY", "'(' SUM ')'")(lambda inner: combined("group", (), inner)._replace(places=inner.places))
rule("PRIMARY", "( sqrt | root | ( np | numpy | math ) '.' sqrt | square root of ) PRIMARY")(
    lambda inner: combined("call", ("sqrt",), inner)
)
rule("PRIMARY", "sqrt '[' SUM ']' PRIMARY")(
    lambda inner, radicand: combined("power", (), radicand, combined("product", ("/",), number(1), inner))
)
rule("PRIMARY", "< min | max | abs | sign > ( '(' | '{' | '[' ) SUM { ',' SUM } ( ')' | '}' | ']' )")(
    lambda name, first, others: combined("call", (name,), first, *others)
)
rule("PRIMARY", "'|' SUM '|'", cost=1)(lambda inner: combined("call", ("abs",), inner))


@rule(
    "PRIMARY",
    "frac ( '(' SUM ')' ) ( '(' SUM ')' | DIGITS | PARAMETER )",
    "( fraction | rational ) '(' SUM ',' SUM ')'",
)
def quotient(above: Amount, below: Amount) -> Amount | None:
    if plain_value(above) is None or plain_value(below) is None:
        return combined("product", ("/",), above, below)
    return number(Fraction(plain_value(above), plain_value(below))) if plain_value(below) else None


@rule("PRIMARY", "crootof '(' SUM ',' WHOLE ')'")
def root_by_index(polynomial: Amount, index: str) -> Amount | None:
    return real_root(polynomial.formula, index=int(index))


@rule("SPOKEN", "the root of SUM [ '=' _ZERO ] ( near | that is about ) SIGNED")
def root_by_place(polynomial: Amount, near: Amount) -> Amount | None:
    return real_root(polynomial.formula, near=near)


rule("SPOKEN", "SIGNED '(' a root of SUM ')'")(lambda near, polynomial: root_by_place(polynomial, near))
define("_ZERO", "'0'")


@rule("POWER", "PRIMARY [ '^' [ < '-' > ] PRIMARY ]")
def power(base: Amount, minus: str | None, exponent: Amount | None) -> Amount:
    return base if exponent is None else combined("power", (), base, signed(minus, exponent))


@terminal("FACTOR")
def later_factor(chart: Chart, place: int) -> Iterator[Parse]:
    """Read a factor that follows another with no sign between. It cannot be a number, even in brackets."""
    token, openings = chart.tokens[place], WHOLE_OPENINGS if chart.words.wholes else ("(",)
    if token.gap < WIDE and (token.kind == "word" or token.text in openings):
        for amount, end, cost in chart.parse("POWER", place):
            inner = amount.formula.operands[0] if amount.formula.kind == "group" else amount.formula
            if inner.kind != "number":
                starts_anew = token.gap != GLUED and chart.tokens[end].text == "=" and follows_equals(chart, place)
                yield (amount, token.gap != GLUED), end, cost + 3 * starts_anew


def follows_equals(chart: Chart, place: int) -> bool:
    """Tell whether an equals sign comes earlier on this line, as it does before the q in "p = 1/2 q = 1/2"."""
    start = next(k for k in range(place, -1, -1) if chart.tokens[k].gap == NEW_LINE)
    return any(token.text == "=" for token in chart.tokens[start:place])


@rule("TERM", "POWER { FACTOR }")
def juxtaposed(first: Amount, others: tuple[tuple[Amount, bool], ...]) -> Amount:
    """Multiply factors that stand side by side. The detail is kept empty, since `evaluate` reads operators there."""
    if not others:
        return first
    require_few(len(others) + 1, "factors in a product")
    return combined("spaced" if others[0][1] else "juxtaposed", (), first, *(factor for factor, _ in others))


@rule("SIGNED", "TERM")
def unsigned(amount: Amount) -> Amount:
    return amount


@rule("SIGNED", "< '-' | '+' | minus | negative | plus > TERM")
def signed(sign: str | None, amount: Amount) -> Amount:
    if sign in (None, "+", "plus"):
        return amount
    if plain_value(amount) is None:
        return combined("signed", ("-",), amount)._replace(places=amount.places)
    return number(-plain_value(amount), amount.places)._replace(written=amount.written and -amount.written)


@rule("PRODUCT", "SIGNED { < '*' | '/' | over > SIGNED }")
def multiplied(first: Amount, rest: tuple[str | Amount, ...]) -> list[Amount]:
    """Multiply and divide from the left. In "a/2b" the b may be above or below the line, so both readings are kept."""
    require_few(len(rest) // 2 + 1, "factors in a product")
    results = [first]
    for operator, operand in zip(rest[::2], rest[1::2], strict=True):
        assert isinstance(operand, Amount)
        if operator == "*":
            results = [combined("product", ("*",), each, operand) for each in results]
            continue
        kind, _, factors = operand.formula
        outside = []
        if kind in ("spaced", "juxtaposed"):
            divisor, others = Amount(factors[0]), list(map(Amount, factors[1:]))
            outside = [combined("juxtaposed", (), q, *others) for each in results if (q := quotient(each, divisor))]
            if kind == "spaced" and factors[0].kind == "number" and plain_value(results[0]) is not None:
                results = outside  # "1/2 t" is half of t
                continue
        results = [each for above, below in product(results, [operand]) if (each := quotient(above, below))] + outside
    return results[:16]


@terminal("SIGN")
def sign_between(chart: Chart, place: int) -> Iterator[Parse]:
    if chart.tokens[place].text in ("+", "-") and chart.tokens[place].gap != NEW_LINE:
        yield chart.tokens[place].text, place + 1, 0


@rule("SUM", "PRODUCT { SIGN PRODUCT }")
def added(first: Amount, rest: tuple[str | Amount, ...]) -> Amount:
    if not rest:
        return first
    require_few(len(rest) // 2 + 1, "terms in a sum")
    terms = [first, *(each for each in rest if isinstance(each, Amount))]
    return combined("sum", rest[::2], *terms)._replace(places=max(term.places for term in terms))


@rule("SPOKEN", "[ < minus | negative | '-' > ] ( COUNT | a | an ) [ '-' ] DENOMINATOR")
def in_words(minus: str | None, above: int | None, below: int) -> Amount:
    return signed(minus, number(Fraction(1 if above is None else above, below)))


@rule("SPOKEN", "COUNT [ times | time | games | rounds | hands ] ( out of | in | of every | per ) [ every ] COUNT")
def out_of(above: int, below: int) -> Amount | None:
    return number(Fraction(above, below)) if above <= below > 0 else None


rule("SPOKEN", "FRACTION ~ ( th | ths | rd | rds )")(number)
define("SPOKEN", "half", means=number(Fraction(1, 2)))
define("SPOKEN", "zero", means=number(0), cost=1)
rule("SPOKEN", "[ < minus | negative > ] _WORD COUNT", cost=2)(lambda minus, value: signed(minus, number(value)))


@terminal("_WORD")
def before_word(chart: Chart, place: int) -> Iterator[Parse]:
    if chart.tokens[place].kind == "word":
        yield True, place, 0


@terminal("EXACT")
def one_number(chart: Chart, place: int) -> Iterator[Parse]:
    """Read one number or formula. In a strategy, a dash between two plain numbers parts them, unless the first is 1."""
    yield from chart.parse("SPOKEN", place)
    for amount, end, cost in chart.parse("SUM", place):
        kind, signs, terms = amount.formula
        if kind != "sum" or chart.words.is_value or any(term.kind != "number" for term in terms):
            yield amount, end, cost
        elif "-" not in signs or terms[0].detail == 1:
            yield amount, end, cost + 1


define("_ABOUT", "'~' | about | approximately | approx [ '.' ] | roughly | around | circa | ca [ '.' ] | exactly")
define("_THAT_IS", "'=' | or | i '.' e '.' | ie | that is | which is")
define("AGAIN", "( '=' | [ ',' ] _THAT_IS ) [ _ABOUT ] EXACT", "[ ',' ] _ABOUT EXACT")
define("AGAIN", "'(' [ _THAT_IS ] [ _ABOUT ] EXACT [ rounded | approx [ '.' ] | of the time ] ')'")
define("_PRECISION", "[ '(' ] ( to WHOLE ( dp | d '.' p '.' | decimal places | decimals ) | WHOLE dp ) [ ')' ]")
define("_PRECISION", "'(' ( rounded | approx [ '.' ] | approximately | exactly ) ')'")


@rule("AMOUNT", "EXACT { AGAIN } [ _PRECISION ]", "_ABOUT EXACT { AGAIN } [ _PRECISION ]")
def restated(first: Amount, others: tuple[Amount, ...]) -> Amount | Costly | None:
    """Return the most precise of several spellings of one number, or None if they are not the same number."""
    if not others:
        return first
    if any(node.kind in ("whole", "series") for each in (first, *others) for node in each.formula.nodes()):
        return combined("same", (), first, *others)  # they are compared once the whole numbers have values
    if any(len(first.formula.names() - each.formula.names()) > limits.PARAMETERS for each in others):
        return None  # as in R1 + ... + R99 = 1/2, whose every tail would be worked out
    try:
        require_low_degree(each.formula for each in (first, *others))
        numbers = [evaluated(each) for each in (first, *others)]
    except GameError:
        return None
    best = agreed(numbers)
    return None if best is None else (first, *others)[numbers.index(best)]
