"""Writes the worked solution of a game for every size: a small case, the pattern, the guess and its verification."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from time import monotonic

import sympy

from exactgames.aliases import Expr
from exactgames.core.page import Page
from exactgames.exact.formulas import Exact, normal, symbol
from exactgames.finite.wording import called
from exactgames.kinds.sized.earnings import Earning, Earnings, Term
from exactgames.kinds.sized.game import SizedGame
from exactgames.kinds.sized.patterns import Pattern, put
from exactgames.kinds.sized.sampling import Samples
from exactgames.kinds.sized.solution import Checked, SizedSolution
from exactgames.kinds.sized.wording import compared, progression, sizes_line
from exactgames.report import Facts, Heading, Line, Math, arithmetic, joined, line, listed
from exactgames.report.expressions import expression_math
from exactgames.report.linear import chain, signed_sum
from exactgames.report.numbers import exact

PROOF_SECONDS = 15
TABLE_SIZES = 7
FEWEST_CHOICES, MOST_CHOICES = 4, 8  # in the small case
MOST_LISTED = 6  # choices of a strategy in the table


def explain_sizes(page: Page, solution: SizedSolution) -> None:
    """Write the worked solution on the page."""
    game, known = solution.game, known_sizes(solution)
    small = [each for each in known if max(shape(game, each.pattern.first)) <= MOST_CHOICES]
    if small:
        page.append(Heading("A small case"))
        roomy = (each for each in small if max(shape(game, each.pattern.first)) >= FEWEST_CHOICES)
        small_case(page, game, next(roomy, small[-1]))
    if solution._patterns:
        page.append(Heading("Looking for a pattern"))
        table_of_sizes(page, game, known)
    page.append(Heading("The solution" if solution.proved else "A conjecture" if solution._patterns else "Other sizes"))
    page += (solution._body if solution.proved else solution._report)(False)[len(game._opening(False)) :]
    if solution.proved:
        page.append(Heading("Verification"))
        verification(page, solution)
        page.append(Facts([solution._proof(False)]))
    elif solution.row:
        page.append(Heading("What remains to be proved"))
        page.say("The conjecture is true if the following holds at every size. It is known only at those listed above.")
        for side in 0, 1:
            demand(page, game, side)


def shape(game: SizedGame, size: int) -> list[int]:
    return [(each := game._choices(side, {game.size: size})).stop - each.start for side in (0, 1)]


def known_sizes(solution: SizedSolution) -> Sequence[Checked]:
    """Return the solutions of the first few sizes, all of which the certificate covers."""
    patterns = solution._patterns
    count = max(TABLE_SIZES, 2 * patterns[-1].step if patterns else 0)
    if not solution.proved:
        return solution._checked[:count]
    least = min(each.first for each in patterns)
    samples = Samples(solution.game, inf)
    sizes = (size for size in range(least, least + count) if samples.allows({solution.game.size: size}))
    covering = ((size, next((x for x in patterns if x.covers(size)), None)) for size in sizes)
    return [Checked({}, pattern._replace(first=size, last=size)) for size, pattern in covering if pattern]


def setting(values: Mapping[str, Exact]) -> Line:
    return joined(compared(symbol(name), "=", number) for name, number in values.items())


def small_case(page: Page, game: SizedGame, case: Checked) -> None:
    """Write one matrix, with each player's strategy and what it earns against each reply in the margins."""
    values = {game.size: case.pattern.first, **case.at}
    (i, j), (first, second) = (pick.name for pick in game._picks), map(called, game.players)
    rows, columns = (game._choices(side, values) for side in (0, 1))
    pay = {(a, b): game._payoff_at({**values, i: a, j: b}) for a in rows for b in columns}
    x, y = (mixture.at(values) for mixture in case.pattern.mixtures)
    worth = normal(put(case.pattern.value, values))
    value = exact(worth)

    def total_of(terms: Iterable[Exact]) -> Exact:
        total = sympy.factor(sympy.Add(*terms))
        return worth if sympy.cancel(total - worth) == 0 else normal(total)  # the value is then spelt in one way

    labels = [[line(compared(symbol(name), "=", k)) for k in choices] for name, choices in ((i, rows), (j, columns))]
    page.say("Start with ", setting(values), ", where the game is this matrix.")
    page.table(
        ["", *labels[1]], ([label, *(pay[a, b] for b in columns)] for a, label in zip(rows, labels[0], strict=True))
    )
    gains = [total_of(p * pay[a, b] for a, p in x.items()) for b in columns]
    losses = [total_of(q * pay[a, b] for b, q in y.items()) for a in rows]
    page.say(
        f"If {first} plays ", vector([x.get(a, 0) for a in rows]), ", ", paying("column", gains),
        f". If {second} plays ", vector([y.get(b, 0) for b in columns]), ", ", paying("row", losses),
        f". So {first} wins at least ", value, f" on average, {second} pays at most that, and this is the value.",
    )  # fmt: skip


def paying(noun: str, amounts: Sequence[Exact]) -> Line:
    """Say what each row or each column pays."""
    if len(set(amounts)) == 1:
        return line(f"every {noun} pays ", exact(amounts[0]))
    return line(f"the {noun}s pay ", listed(map(exact, amounts)))


def vector(entries: Sequence[Exact]) -> Math:
    return arithmetic.vector(map(normal, entries))


def table_of_sizes(page: Page, game: SizedGame, known: Sequence[Checked]) -> None:
    """Write the value at each of some sizes, and optimal strategies as far as they are short."""
    page.say("Solve some more sizes in the same way.")
    rows: list[list[Line | Exact]] = []
    strategies = []
    for at, pattern in known:
        values = {game.size: pattern.first, **at}
        rows.append([*values.values(), normal(put(pattern.value, values))])
        if not game.symbols[1:] and max(shape(game, pattern.first)) <= MOST_LISTED:
            mixtures = [(game._choices(side, values), each.at(values)) for side, each in enumerate(pattern.mixtures)]
            strategies.append([pattern.first, *(in_parts([x.get(k, 0) for k in ks]) for ks, x in mixtures)])
    names = [exact(symbol(name)) for name in (game.size, *known[0].at)]
    page.table([*names, "Value"], rows)
    if len(strategies) > 1:
        page.say("A pattern in the strategies shows best when the probabilities are written as odds.")
        page.table([names[0], *game.players], strategies)


def in_parts(probabilities: Sequence[Exact]) -> Line:
    """Write rational probabilities as the least whole numbers in the same ratio."""
    scale = sympy.ilcm(1, *(each.denominator for each in probabilities))
    text = " : ".join(exact(normal(each * scale)).text for each in probabilities)
    return line(Math(text, text))


def letter(game: SizedGame, side: int) -> str:
    """Return a letter for a player's probabilities that the game does not use."""
    taken = {*game.symbols, *(pick.name for pick in game._picks)}
    return next(pair for pair in ("pq", "xy", "rs", "PQ", "XY", "RS", "UW") if taken.isdisjoint(pair))[side]


def chance(game: SizedGame, side: int, choice: Expr) -> Math:
    name, index = letter(game, side), exact(normal(choice))
    return Math(f"{name}({index.text})", f"{name}_{{{index.latex}}}")


def earned(game: SizedGame, side: int, reply: Expr) -> Math:
    """Return the name of what a player's strategy yields against a reply, such as E(j)."""
    name, index = game._free_letter(("EGS", "FHT")[side]), exact(normal(reply))
    return Math(f"{name}({index.text})", f"{name}({index.latex})")


def demand(page: Page, game: SizedGame, side: int) -> None:
    """Write what makes a player's strategy optimal."""
    pick, reply = (symbol(game._picks[k].name) for k in (side, 1 - side))
    own, payoff, index = chance(game, side, pick), expression_math(game._payoff), exact(pick)
    total = Math(
        f"the sum over {index.text} of {own.text}*({payoff.text})",
        rf"\sum_{{{index.latex}}} {own.latex}\, {game._entry.latex}",
    )
    page.say(
        "Let ", own, f" be the probability that {called(game.players[side])} picks ", index, ". Against each reply ",
        exact(reply), ", the expected payoff is",
    )  # fmt: skip
    page.display(chain("=", earned(game, side, reply), total))
    page.say(f"It must be at {'most' if side else 'least'} the value ", exact(symbol(game._free_letter("vVw"))), ".")


def verification(page: Page, solution: SizedSolution) -> None:
    """Write what each strategy earns against each reply, for each class of sizes."""
    game, deadline = solution.game, monotonic() + PROOF_SECONDS
    endless, samples = [each for each in solution._patterns if each.last is None], Samples(game, inf)
    reals = dict(zip(samples.reals, samples.settings[0], strict=True))
    page.say(
        "A pattern is no proof. To prove the formulas, it is enough to try each strategy against every pure reply."
    )
    for side in 0, 1:
        demand(page, game, side)
        for pattern in endless:
            sums(page, Earnings(game, pattern, side, reals), deadline)
    if len(endless) < len(solution._patterns):
        page.say("The certificate verifies the remaining sizes in the same way.")
    first_player, second_player = map(called, game.players)
    page.say(
        f"So {first_player} can be sure of the value on average, and {second_player} can be sure to pay no more. "
        "It is therefore the value, and both strategies are optimal."
    )


def sums(page: Page, search: Earnings, deadline: float) -> None:
    """Write the sums that verify one player's strategy for one class of sizes."""
    game, pattern, side = search.game, search.pattern, search.side
    if (found := search.proved(deadline)) is None:
        bound = line(f"at {'most' if side else 'least'} ", exact(normal(pattern.value)))
        page.say("For ", sizes_line(pattern, game.size), ", the certificate shows that each sum is ", bound, ".")
        return
    first, earnings = found
    if first > pattern.first:
        earlier = sizes_line(pattern._replace(last=first - pattern.step), game.size)
        page.say("For ", earlier, ", the sums have other terms, and the certificate verifies them.")
    reply = game._picks[1 - side].name
    page.say("For ", sizes_line(pattern._replace(first=first), game.size), ",")
    page.display(
        *(worked(game, side, each, pattern) for each in earnings),
        remarks=[() if x[0] == x[2] else line("for ", progression(reply, *x[:3])) for x in earnings],
    )


def worked(game: SizedGame, side: int, earning: Earning, pattern: Pattern) -> Math:
    """Return a sum in terms of the probabilities, then with their formulas, and then its total beside the value."""
    pick, reply = (symbol(game._picks[k].name) for k in (side, 1 - side))
    terms = [x for x in earning.terms if x.run.first != x.run.last or x.payoff.xreplace({pick: x.run.first}) != 0]
    steps = [earned(game, side, earning[0] if earning[0] == earning[2] else reply)]
    steps += [signed_sum([term_math(game, side, term, pick, is_named) for term in terms]) for is_named in (True, False)]
    steps += [] if earning.total is None else [exact(normal(earning.total))]
    relation = "=" if earning.total == pattern.value else "<=" if side else ">="
    return chain(relation, chain("=", *{x.text: x for x in steps}.values()), exact(symbol(game._free_letter("vVw"))))


def factor_math(number: Expr) -> Math:
    found = exact(normal(number))
    return Math(f"({found.text})", rf"\left({found.latex}\right)") if number.is_Add or found.text[0] == "-" else found


def term_math(game: SizedGame, side: int, term: Term, pick: Expr, is_named: bool) -> tuple[str, Math]:
    """Return the sign of a term and the rest of it. Its probabilities are letters if it `is_named`."""
    (first, step, last, weight), payoff, _ = term
    choice = first if first == last else pick
    payoff, weight = sympy.factor_terms(payoff.xreplace({pick: choice})), weight.xreplace({pick: choice})
    sign = "-" if not payoff.is_Add and payoff.could_extract_minus_sign() else "+"
    payoff = -payoff if sign == "-" else payoff
    found = chance(game, side, choice) if is_named else factor_math(weight)
    if payoff != 1:
        factor = factor_math(payoff)
        found = Math(f"{factor.text} * {found.text}", rf"{factor.latex} \cdot {found.latex}")
    if first == last:
        return sign, found
    index, low, second, high = (exact(normal(each)) for each in (pick, first, first + step, last))
    if step == 1:
        over = Math(f"{low.text}..{high.text}", f"{low.latex}}}^{{{high.latex}")
    else:
        over = Math(
            f"{low.text}, {second.text}, ..., {high.text}", rf"{low.latex}, {second.latex}, \dots, {high.latex}"
        )
    return sign, Math(
        f"sum({found.text} for {index.text} = {over.text})", rf"\sum_{{{index.latex} = {over.latex}}} {found.latex}"
    )
