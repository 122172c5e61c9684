"""Tries each mixture against every reply, with one formula for each stretch of replies."""

from collections.abc import Sequence

from flint import fmpq

from exactgames.aliases import Expr, Scalar
from exactgames.checker.cells import Poly, Quotient
from exactgames.exact.conversions import as_fraction
from exactgames.kinds.square.earnings import Stretch, Tangled
from exactgames.kinds.square.explaining.lesson import Lesson
from exactgames.kinds.square.explaining.strategies import state
from exactgames.kinds.square.explaining.writing import are_short, as_math, cancelled, expanded, factored, math
from exactgames.kinds.square.formulas import rational_math
from exactgames.kinds.square.mixtures import Claim
from exactgames.kinds.square.numbers import nearly, root_among
from exactgames.kinds.value_bounds import secured
from exactgames.report import Heading, Line, Math, Table, line
from exactgames.report.numbers import rounded
from exactgames.report.text import plain

MOST_PARTS = 24  # of a mixture whose formulas are listed
MOST_TERMS = 6  # of a rounded density whose formulas are listed
MOST_LETTERS = 16  # for the long numbers in one table
WIDTH = 84  # characters of plain text, which are about 12 cm in print
LONGEST = 192  # characters of a formula that is displayed, or a quarter as many if it is rounded
SAMPLES = 8


def explain_guarantees(lesson: Lesson) -> None:
    """Show that each strategy secures its amount."""
    found = lesson.found
    for side, claim in enumerate(found.strategies):
        lesson.page.append(Heading(f"What {lesson.players[side]} can secure"))
        state(lesson, side, claim.mixture, f"Let {lesson.players[side]} play ")
        amount = lesson.the_value() if found.has_value else line(rational_math(claim.amount))
        limit = ", in the limit," * claim.mixture.has_sides
        lesson.say(f"We show that{limit} against every reply this ", secured(side, amount), ".")
        tabulate(lesson, side, claim)
        if claim.mixture.has_sides:
            lesson.say(
                "These are the limits for each fixed reply. The checker also covers the replies that fall inside a ",
                "short interval, however short it is.",
            )


def explain_threats(lesson: Lesson) -> list[str]:
    """Show that neither player can secure more, where that leaves a gap between them."""
    has_explained_sides = False
    for side in 1, 0:
        if not (threat := lesson.found.threats[side]):
            continue
        (player, opponent), amount = lesson.players[:: 1 - 2 * side], rational_math(threat.amount)
        lesson.page.append(Heading(f"What {opponent} cannot secure"))
        opening = f"Take any strategy of {opponent}. Knowing it, {player} can threaten to play "
        state(lesson, side, threat.mixture, opening, is_limit=True)
        lesson.say("Let ", lesson.earnings(side), " now stand for the average payoff of this threat.")
        if threat.mixture.has_sides and not has_explained_sides:
            has_explained_sides = True
            lesson.say(
                "A number just beside a place is no strategy. But against one fixed strategy, numbers near enough ",
                "to the place come as close to the limit as one likes, because the payoff is bounded.",
            )
        tabulate(lesson, side, threat)
        most, name = ("at most ", "lower") if side else ("at least ", "upper")
        lesson.say(
            *(f"So every choice of {opponent} gives {most}", amount, ", and so does every mixture of them. "),
            *(f"The {name} value is {most}", amount, "."),
        )
    return ["threats"] * any(lesson.found.threats)


def tabulate(lesson: Lesson, side: int, claim: Claim) -> None:
    """Show what a mixture gives against every reply, or against a few if its formulas are too many or too long."""
    earnings = lesson.earnings(side)
    surplus = surplus_math(lesson, side, claim.amount)
    holds = math("{} >= 0", surplus)
    if rows := rows_of(lesson, side, claim):
        table = [[line("Reply"), line(earnings), line(surplus)], *rows]
        columns = [0, 1, 2] if all(row[1] for row in rows) and width_of(table) <= WIDTH else [0, 2]
        header, *body = ([row[k] for k in columns] for row in table)
        if rows[1:] and width_of([header, *body]) <= WIDTH:
            lesson.page.append(Table(header, body, False))
        else:
            for replies, whole, amount in rows:
                lesson.page.say("For ", replies, ",")
                pairs = (earnings, whole), (surplus, amount)
                lesson.page.display(*(math("{} = {}", name, *cell) for name, cell in pairs if cell))
        lesson.define()
        if rows[1:]:
            lesson.say("In each case ", holds, ". The cases cover every reply, with the ties and the ends.")
        else:
            lesson.say("So ", holds, " for every reply.")
        return
    lesson.legend.is_abridged = True
    (low, high), parts = lesson.ends[1 - side], lesson.ledger.parts(side, claim)
    samples = [low + (high - low) * fmpq(k, SAMPLES) for k in range(SAMPLES + 1)]
    amounts = [lesson.ledger.against(parts, reply) for reply in samples]
    cells = [
        [line(lesson.choice(1 - side, reply)), about(amount, 8), about((amount - claim.amount) * (1 - 2 * side), 2)]
        for reply, amount in zip(samples, amounts, strict=True)
    ]
    lesson.say("The formulas for ", earnings, " are too many or too long to print. Here are a few values, rounded.")
    lesson.page.append(Table([line("Reply"), line(earnings), line(surplus)], cells, False))
    lesson.say("These prove nothing. But the checker confirms exactly that ", holds, " for every reply.")


def surplus_math(lesson: Lesson, side: int, amount: Scalar) -> Math:
    """Return the formula for how much better than its claim a mixture does for its owner."""
    earnings, bound = lesson.earnings(side), lesson.value if lesson.found.has_value else rational_math(amount)
    if side:
        return math("{} - {}", bound, earnings)
    is_negative = not lesson.found.has_value and amount < 0
    return math("{} + {}", earnings, rational_math(-amount)) if is_negative else math("{} - {}", earnings, bound)


def about(number: Scalar, digits: int) -> Line:
    return line(rounded(as_fraction(nearly(number)), digits))


def width_of(rows: Sequence[Sequence[Line]]) -> int:
    return sum(2 + max(len(plain(cell)) for cell in column) for column in zip(*rows, strict=True))


def rows_of(lesson: Lesson, side: int, claim: Claim) -> list[list[Line]]:
    """Return for each stretch its replies, its formula if that is short, and its surplus. Return none if unreadable."""
    mixture, is_exact = claim.mixture, lesson.found.is_exact
    is_series = not is_exact and any(len(each.above) > MOST_TERMS for each in mixture.densities)
    if is_series or len(mixture.atoms) + len(mixture.densities) > MOST_PARTS:
        return []
    try:
        stretches = lesson.ledger.stretches(side, claim)
    except Tangled:
        return []
    before = lesson.legend.counts.copy(), lesson.legend.named[:]
    places = [*lesson.mixtures[1 - side].places, *claim.cuts, *lesson.ends[1 - side]]
    pick, rows = lesson.picks[1 - side], []
    for each in stretches:
        excess = each.earned.minus(Quotient(Poly([claim.amount]))).times(1 - 2 * side)
        replies = line(lesson.span(1 - side, each.low, each.high, each.has_low, each.has_high))
        surplus = factored(excess, places, (each.low, each.high), pick, lesson.legend.factor)
        whole = lesson.value if lesson.found.has_value and not excess.above else plainly(lesson, each, pick)
        rows.append([replies, () if whole is None else line(as_math(whole)), line(surplus)])
        letters = len(lesson.legend.named) - len(before[1])
        if letters > MOST_LETTERS * is_exact or not are_short([surplus], LONGEST if is_exact else LONGEST // 4):
            lesson.legend.counts, lesson.legend.named = before
            return []
    return rows


def plainly(lesson: Lesson, stretch: Stretch, pick: Expr) -> Math | None:
    """Return the formula for what is earned on a stretch, or None if its numbers are too long to print as they are."""
    above, below = cancelled(stretch.earned)
    if len(below.coefficients) > 1:
        is_rational = not root_among([*above.coefficients, *below.coefficients])
        return factored(stretch.earned, (), stretch[:2], pick, lesson.legend.factor) if is_rational else None
    is_short = all(lesson.legend.short(each) is not None for each in above.coefficients)
    return expanded(above, pick, lesson.legend.factor) if is_short else None
