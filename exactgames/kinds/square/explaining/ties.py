"""Explains single numbers that meet where the payoff jumps, as in a noisy duel, and why there may be no optimum."""

from collections.abc import Sequence

from exactgames.aliases import Scalar
from exactgames.checker.cells import Cell, Point
from exactgames.checker.document import Part
from exactgames.checker.number_field import near
from exactgames.kinds.square import wording
from exactgames.kinds.square.explaining.lesson import Lesson
from exactgames.kinds.square.explaining.payoffs import evaluated, polynomial_at
from exactgames.kinds.square.explaining.writing import are_short, math
from exactgames.kinds.square.mixtures import SIDES
from exactgames.kinds.square.numbers import sign
from exactgames.report import Heading, Line, line
from exactgames.report.document import listed


def explain_meeting(lesson: Lesson) -> bool:
    """Explain two single numbers that meet on the one curve, at a point where the payoffs on its sides are equal."""
    payoff, value, (first, second) = lesson.payoffs[0], lesson.found.amounts[0], lesson.players
    if not (split := payoff.split) or split.is_continuous or any(len(each.atoms) > 1 for each in lesson.mixtures):
        return False
    atoms, (x, y) = [mixture.atoms[0] for mixture in lesson.mixtures], lesson.picks
    point, (early, late) = [atom.place for atom in atoms], split.limits
    if sign(polynomial_at(split.curve, *point)) or not (early - late).above:
        return False
    if any(
        not sign(polynomial_at(each.below, *point)) or sign(evaluated(each, *point) - value) for each in (early, late)
    ):
        return False
    edge, before, after, tie = map(payoff.formula, (split.edge, early, late, split.tie))
    if not are_short([before, after, tie]):
        return False
    lesson.page.append(Heading("Where the two sides are equal"))
    lesson.say(
        *("The payoff jumps at ", math("{} = {}", x, edge), f". If {second} is known to pick ", math("{}", y)),
        *(f", then {first} can get nearly ", math("{}", before), " by picking just below the jump, or nearly "),
        *(math("{}", after), f" just above it. In the same way, {second} can choose the side against a known "),
        *(math("{}", x), ". The choice is worth nothing where the two payoffs are equal:"),
    )
    lesson.display(math("{} = {}", before, after))
    lesson.say(
        *(
            "That holds for ",
            lesson.choice(1, point[1]),
            ", which meets ",
            lesson.choice(0, point[0]),
            ". Both payoffs are then ",
        ),
        *(lesson.the_value(), "."),
    )
    excess = sign(evaluated(split.tie, *point) - value)
    comparison = ("equal to ", "more than ", "less than ")[excess]
    lesson.say(
        *("A tie pays ", math("{}", tie), f", which there is {comparison}", math("{}", lesson.value), ". "),
        f"So {lesson.players[excess > 0]} must avoid it." if excess else "So nobody needs to avoid it.",
    )
    for player, atom in zip(lesson.players, atoms, strict=True):
        if atom.side:
            lesson.say(
                f"If {player} picks evenly from a short interval just {SIDES[atom.side]} that point, a tie has ",
                "probability 0 whatever the reply. That costs a little, but less as the interval shrinks.",
            )
    return True


def cells_line(lesson: Lesson, side: int, cells: Sequence[Cell]) -> Line:
    """Return the words for some of a player's choices."""
    pairs = [(each.place,) * 2 if isinstance(each, Point) else (each.low, each.high) for each in cells]
    runs: list[tuple[Scalar, Scalar, bool, bool]] = []
    for pair in sorted(pairs, key=lambda pair: list(map(near, pair))):
        (low, high), is_point = map(lesson.ledger.scalar, pair), pair[0] == pair[1]
        if runs and not sign(runs[-1][1] - low) and (is_point or runs[-1][3]):
            runs[-1] = runs[-1][0], high, runs[-1][2], is_point
        else:
            runs.append((low, high, is_point, is_point))
    return listed([lesson.span(side, *run) for run in runs])


def explain_exclusions(lesson: Lesson) -> list[str]:
    """Go through the steps that rule out every optimal strategy of a player."""
    ledger, value = lesson.ledger, math("{}", lesson.value)
    for side, steps in enumerate(lesson.found.exclusions):
        if not steps:
            continue
        (player, opponent), left = lesson.players[:: 1 - 2 * side], None
        lesson.page.append(Heading(f"Why {player} has no optimal strategy"))
        lesson.say(
            "Suppose that some strategy secures ", value, " itself. Then it does so against any limit of replies too."
        )
        for method, claim in steps:
            among = "each choice that is left" if left else "every choice"
            step = Part(claim.evidence() | {"method": method})
            left = ledger.reader.left_after(step, side, ledger.real(lesson.found.amounts[0]), left)
            if method == "approach":
                (place, _, way), pick = claim.mixture.atoms[0], math("{}", lesson.picks[1 - side])
                lesson.say(
                    *(f"Let {opponent} pick ", pick, f" a little {SIDES[way]} ", lesson.legend.math(place), ". "),
                    *(f"As the distance shrinks, {among} comes to give {'more' if side else 'less'} than ", value),
                    ", by at least some multiple of the distance. ",
                    "The checker confirms that the average then does so too.",
                )
                continue
            atoms = [
                wording.atom_line(each, lesson.picks[1 - side], lesson.legend, True) for each in claim.mixture.atoms
            ]
            reply = line("the strategy above") if claim.mixture == lesson.mixtures[1 - side] else listed(atoms or [()])
            if claim.mixture.densities and claim.mixture != lesson.mixtures[1 - side]:
                reply = line("the density above, and ", reply)
            worse = "more" if side else "less"
            lesson.say(
                *(f"Let {opponent} play ", reply, f". Then {among} gives "),
                line(
                    f"at {'least' if side else 'most'} ",
                    value,
                    ", and the strategy can use only those that give just that. ",
                )
                + line("These all lie where ", cells_line(lesson, side, left), ".")
                if left
                else line(f"{worse} than ", value, "."),
            )
        lesson.say(
            f"So there is no such strategy, and {player} can only come within any ",
            wording.POSITIVE,
            " of ",
            value,
            ".",
        )
    return ["exclusion"] * any(lesson.found.exclusions)
