"""Checks the solution of a matrix game for every size n, or for some sizes only.

If one mixture earns at least v against every column, and another pays at most v against every row, then v is the value
and both are optimal. That is the argument of `matrix`, and here it is made for infinitely many matrices at once.

The certificate divides the sizes into cases, each an arithmetic progression, and the cases must cover every size. In
each case a strategy is a list of runs. A run is the choices first, first + step, ... up to last, with a formula for
their probabilities. The claims for each strategy are these.

1. Its choices are in range, and their probabilities are at least 0.
2. The probabilities add up to 1.
3. It secures the value against every reply.

The payoff must also be defined in every cell. Each claim is about all whole numbers u, which counts the sizes, and w,
which counts the choices of a run or the replies. It comes with a proof that `orthants` replays. A single size of a game
without parameters needs none, because its claims can be tried one by one.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import floor, lcm
from typing import NamedTuple

from .assumptions import Domain, domain_of
from .document import Part, printable, shortened
from .indexed_game import Indexed, read_indexed
from .numerals import abridge, show
from .orthants import Claim, replay
from .outcome import Verified, require, require_match, require_within
from .terms import Function, Term, definedness, number_of, read_term, whole

MOST_SIZES = 100_000
MOST_ENTRIES = 2_000_000
OPTIMAL = "The certificate's two strategies are optimal there."


class Run(NamedTuple):
    """Equally spaced choices. The ends are terms in the size, and the `probability` may also use the player's pick."""

    first: Term
    step: int
    last: Term
    probability: Term


class Case(NamedTuple):
    """The sizes first, first + step, ... up to `last`, or without end, and the two strategies for them."""

    first: int
    step: int
    last: int | None
    strategies: list[list[Run]]

    def covers(self, size: int) -> bool:
        return self.first <= size <= (size if self.last is None else self.last) and (size - self.first) % self.step == 0


class Family(NamedTuple):
    """A game, the name of its `size`, and what its assumptions allow."""

    game: Indexed
    size: str
    domain: Domain

    def choices(self, side: int, values: Mapping[str, Fraction]) -> range:
        _, low, high = self.game.picks[side]
        assert high is not None
        return range(whole(number_of(low, values)), floor(number_of(high, values)) + 1)


def read_family(game: Part, given: Part | None = None) -> Family:
    found, size = read_indexed(game, given), game["size"].text()
    require(size in found.symbols, "game.size must be one of the symbols.")
    require(all(pick.high is not None for pick in found.picks), "A range of a game with a size must have an end.")
    for pick in game["picks"].parts():  # a real parameter cannot bound a range
        read_term(pick["low"], [size]), read_term(pick["high"], [size])
    require_match(given is None or given["size"].text() == size, "its size has another name")
    return Family(found, size, domain_of(game, [size]))


def read_case(case: Part, family: Family) -> Case:
    def run(part: Part, pick: str) -> Run:
        ends = [read_term(part[key], [family.size]) for key in ("first", "last")]
        return Run(ends[0], step_in(part), ends[1], read_term(part["probability"], [pick, *family.game.symbols]))

    def step_in(part: Part) -> int:
        require(part["step"].whole_number() > 0, f"{part.place}.step must be at least 1.")
        return part["step"].whole_number()

    sides = zip(case["strategies"].parts(2), family.game.picks, strict=True)
    strategies = [[run(part, pick.name) for part in runs.parts()] for runs, pick in sides]
    first, last = case["first"].whole_number(), case["last"].whole_number() if "last" in case else None
    require(all(strategies) and (last is None or last >= first), f"{case.place} has no size, or an empty strategy.")
    return Case(first, step_in(case), last, strategies)


def claims_of(family: Family, case: Case, value: Term) -> Iterator[Claim]:
    """Yield the claims that together make both strategies of a case optimal, with this value."""
    game, size, (_, reals, _) = family
    n = f"({show(case.first)} + {show(case.step)}*u)"
    functions = {"value": Function((size,), value), "pay": Function((size, *game.payoff.parameters), game.payoff.body)}
    for side, ((name, low, high), runs) in enumerate(zip(game.picks, case.strategies, strict=True)):
        functions |= {f"low{side}": Function((size,), low), f"high{side}": Function((size,), high or low)}
        for k, run in enumerate(runs):
            functions[f"first{side}_{k}"] = Function((size,), run.first)
            functions[f"last{side}_{k}"] = Function((size,), run.last)
            functions[f"p{side}_{k}"] = Function((size, name), run.probability)

    def claim(formula: str, *wholes: str) -> Claim:
        excused = formula if case.last is None else f"{n} > {show(case.last)} or ({formula})"
        return Claim(excused, wholes, functions, reals)

    for side, runs in enumerate(case.strategies):
        reply, totals, earnings = f"(low{1 - side}({n}) + w)", [], []
        for k, run in enumerate(runs):
            first, last, chance = f"first{side}_{k}({n})", f"last{side}_{k}({n})", f"p{side}_{k}"
            own, summand = (f"({first} + {show(run.step)}*{count})" for count in "wa")
            is_legal = f"{own} % 1 == 0 and low{side}({n}) <= {own} <= high{side}({n}) and {chance}({n}, {own}) >= 0"
            yield claim(f"{own} > {last} or ({is_legal})", "u", "w")
            over, picks = f"a, 0, floor(({last} - {first})/{show(run.step)})", [summand, reply][:: 1 - 2 * side]
            totals.append(f"sum({chance}({n}, {summand}), {over})")
            earnings.append(f"sum({chance}({n}, {summand})*pay({n}, {', '.join(picks)}), {over})")
        yield claim(f"low{side}({n}) % 1 == 0 and {' + '.join(totals)} == 1", "u")
        secures = f"{' + '.join(earnings)} {'<=' if side else '>='} value({n})"
        yield claim(f"{reply} > high{1 - side}({n}) or {secures}", "u", "w")
    if (condition := definedness(game.payoff.body)).kind != "number":  # the claims above see only the entries in use
        functions = functions | {"defined": Function(functions["pay"].parameters, condition)}
        i, j = f"low0({n}) + w", f"low1({n}) + x"
        yield claim(f"{i} > high0({n}) or {j} > high1({n}) or defined({n}, {i}, {j})", "u", "w", "x")


def value_at(family: Family, case: Case, values: Mapping[str, Fraction]) -> Fraction:
    """Return the value of one matrix, once both strategies have been tried against every reply."""
    game, choices = family.game, [family.choices(side, values) for side in (0, 1)]
    sizes = [max(0, each.stop - each.start) for each in choices]
    require_within(MOST_ENTRIES, max(*sizes, sizes[0] * sizes[1]), "entries in a matrix")
    mixtures = [dict.fromkeys(each, Fraction(0)) for each in choices]
    for mixture, pick, runs in zip(mixtures, game.picks, case.strategies, strict=True):
        for first, step, last, probability in runs:
            for choice in range(whole(number_of(first, values)), floor(number_of(last, values)) + 1, step):
                chance = number_of(probability, {**values, pick.name: choice})
                require(choice in mixture and chance >= 0, "A choice is out of range, or its probability is negative.")
                mixture[choice] += chance
        require(sum(mixture.values()) == 1, f"A strategy for {family.size} = {case.first} does not add up to 1.")
    names, (x, y) = game.payoff.parameters, mixtures
    pay = {(i, j): number_of(game.payoff.body, {**values, names[0]: i, names[1]: j}) for i, j in product(*choices)}
    lower = min(sum(p * pay[i, j] for i, p in x.items() if p and pay[i, j]) for j in y)
    upper = max(sum(q * pay[i, j] for j, q in y.items() if q and pay[i, j]) for i in x)
    require(lower == upper, f"The strategies for {family.size} = {case.first} are not both optimal.")
    return Fraction(lower)


def least_size(family: Family, cases: list[Case]) -> int:
    """Return the least size of a proved solution, once it is clear that its cases cover every size that has a game."""
    least, endless = min(case.first for case in cases), [case for case in cases if case.last is None]
    require(bool(endless), "No case goes on without end.")
    start = min(least, family.domain.least.get(family.size, 1))
    settled = max(case.first for case in endless)  # from here on the endless cases repeat, so they alone must cover
    stop = settled + lcm(*(case.step for case in endless))
    require_within(MOST_SIZES, stop - start, "sizes before the pattern repeats")
    require_within(MOST_ENTRIES * 10, (stop - start) * len(cases), "pairs of a size and a case")
    for size in range(start, stop):
        is_covered = any(case.covers(size) for case in (cases if size < settled else endless))
        is_empty = size < least and not all(family.choices(side, {family.size: Fraction(size)}) for side in (0, 1))
        require(is_covered or is_empty, f"No case covers {family.size} = {size}.")
    return least


def verify_sized(certificate: Part, given: Part | None) -> Verified:
    """Check a certificate for a game with a size, which must be the `given` game if there is one."""
    family = read_family(certificate["game"], given)
    parts = certificate["cases"].parts()
    cases = [read_case(part, family) for part in parts]
    require(bool(cases), "cases is empty.")
    if not certificate["proved"].truth():
        return verify_sizes(certificate, family, cases)
    value = read_term(certificate["value"], family.game.symbols)
    least = least_size(family, cases)
    for part, case in zip(parts, cases, strict=True):
        if case.last == case.first and not family.domain.reals:
            values = {family.size: Fraction(case.first)}
            require(value_at(family, case, values) == number_of(value, values), f"value is wrong in {part.place}.")
        else:
            claims = list(claims_of(family, case, value))
            for claim, proof in zip(claims, part["proofs"].parts(len(claims)), strict=True):
                replay(claim, proof)
    text = printable(certificate["value"].text())
    statements = f"For every whole number {family.size} >= {least}, the value is {shortened(text, 2_000)}.", OPTIMAL
    return Verified("sized", text, family.game.description, statements)


def verify_sizes(certificate: Part, family: Family, cases: list[Case]) -> Verified:
    """Check a certificate that solves some single sizes, and proves nothing about the others."""
    require(certificate["value"].content is None, "value must be null, since no formula is proved.")
    statements = []
    for part, case in zip(certificate["cases"].parts(), cases, strict=True):
        require(case.last == case.first, f"{part.place} must be a single size.")
        values = {family.size: Fraction(case.first)}
        values |= {name: Fraction(part["at"][name].number()) for name in family.domain.reals}
        require(all(number_of(each, values) for each in family.domain.conditions), f"{part.place} is not allowed.")
        require(value_at(family, case, values) == part["value"].number(), f"{part.place}.value is wrong.")
        where = ", ".join(f"{name} = {abridge(number)}" for name, number in values.items())
        statements.append(f"For {where}, the value is {abridge(part['value'].number())}.")
    doubt = "Nothing is proved for any other size. A formula for all sizes is only a conjecture."
    return Verified("sized", None, family.game.description, (*statements, OPTIMAL, doubt))
