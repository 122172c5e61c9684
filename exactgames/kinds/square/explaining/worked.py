"""Sets out the worked solution: the game, the argument that suits its answer, the proof and the conclusion."""

from exactgames.core.page import Page
from exactgames.kinds.square import wording
from exactgames.kinds.square.explaining import densities, points, strategies, ties, verification
from exactgames.kinds.square.explaining.lesson import Lesson
from exactgames.kinds.square.explaining.writing import math
from exactgames.kinds.square.numbers import plain, sign
from exactgames.kinds.square.solution import SquareSolution
from exactgames.report import Heading, joined, line
from exactgames.report.document import in_print


def explain_square(page: Page, solution: SquareSolution) -> list[str]:
    """Write the worked solution, and return the names of its methods."""
    lesson = Lesson(page, solution)
    introduce(lesson)
    methods = argue(lesson)
    verification.explain_guarantees(lesson)
    methods += ["guarantees", *verification.explain_threats(lesson), *ties.explain_exclusions(lesson)]
    conclude(lesson)
    return methods


def introduce(lesson: Lesson) -> None:
    """State the game, with its payoff by cases if it jumps, and give the notation."""
    (x, y), (first, second), page = lesson.picks, lesson.players, lesson.page
    page[:] = lesson.game._statement()  # a terminal too gets the full sentences, which name the payoff
    page.append(Heading("What is sought"))
    earns, pays = lesson.earnings(0), lesson.earnings(1)
    page.say(
        *(f"Suppose that a strategy of {first} earns ", earns, " on average against ", math("{}", y)),
        *(f", and that one of {second} pays ", pays, " on average against ", math("{}", x)),
        *(". Both are optimal, and ", math("{}", lesson.value), " is the value, if all choices satisfy"),
    )
    page.display(math("{} <= {} <= {}", pays, lesson.value, earns))


def argue(lesson: Lesson) -> list[str]:
    """Show how the strategies are found, as far as an argument that is taught applies."""
    has_density = any(mixture.densities for mixture in lesson.mixtures)
    if lesson.found.has_value is False:
        lesson.page.append(Heading("A game need not have a value"))
        lesson.say(
            f"The lower value is the most that {lesson.players[0]} can secure, and the upper value is the least to ",
            f"which {lesson.players[1]} can hold the payoff. If the payoff jumps, the two can differ, although every ",
            "finite grid of choices has a value. A strategy bounds each of them on one side, and a threat on the ",
            "other.",
        )
        return []
    if lesson.found.has_value is None:
        methods = densities.explain_densities(lesson) if has_density else points.explain_convexity_alone(lesson)
        lesson.page.append(
            Heading("The strategies are approximate" if lesson.found.symmetry else "Only bounds are proved")
        )
        lesson.say(
            f"No exact {'strategies were' if lesson.found.symmetry else 'solution was'} found. ",
            "The strategies below come from a numerical search, and are rounded. What ",
            "each of them secures is still proved exactly, so a value can only lie between the two amounts.",
        )
        return methods
    if has_density:
        return densities.explain_densities(lesson)
    if ties.explain_meeting(lesson):
        return ["timing"]
    return [] if any(mixture.has_sides for mixture in lesson.mixtures) else points.explain_points(lesson)


def conclude(lesson: Lesson) -> None:
    found, game, legend = lesson.found, lesson.game, lesson.legend
    lesson.page.append(Heading("Conclusion"))
    if found.has_value:
        way = sign(plain(found.amounts[0]))
        lesson.say(
            *("The two guarantees meet, so the value is ", wording.value_words(found, legend, 10)),
            f". The game favours {lesson.players[way < 0]}." if way else ". The game is fair.",
        )
        judge_strategies(lesson)
    elif found.has_value is False:
        lesson.say(wording.value_lines(game, found, legend, 10)[1], " They differ, so the game has no value.")
    elif found.symmetry:
        lesson.say("The two guarantees do not meet. ", wording.symmetry_line(found.symmetry))
    else:
        opening = "If there is a value, it " if game._may_jump else "The value "
        lesson.say(
            f"The two guarantees do not meet, so they are only bounds. {opening}",
            wording.span_line(*found.amounts),
            ".",
        )
    for caution in wording.cautions(game, found):
        lesson.say(in_print(caution))
    for side in 0, 1:
        strategies.state_shape(lesson, side)
    if any(found.shapes):
        lesson.say("The proof does not cover the formulas that a density is close to.")
    if legend.is_abridged:
        lesson.say("Some things were too long to print, but the proof uses the exact strategies.")


def judge_strategies(lesson: Lesson) -> None:
    """Say which strategies of a game with a value are optimal, and what is known of others."""
    optimal = [side for side in (0, 1) if not lesson.mixtures[side].has_sides]
    for side in sorted({0, 1} - set(optimal)):
        player = lesson.players[side]
        lesson.say(
            f"{player} has no optimal strategy. " * bool(lesson.found.exclusions[side]),
            *("For any ", wording.POSITIVE, f", the strategy of {player} above is ", wording.EPSILON),
            "-optimal if its interval is short enough.",
        )
    if not optimal:
        return
    others = {side: strategies.other_optima(lesson, side) for side in optimal}
    unknown = [lesson.players[side] for side in optimal if not others[side]]
    owner = lesson.players[optimal[0]]
    sentences = [
        line("Both strategies above are optimal." if optimal[1:] else f"The strategy of {owner} above is optimal."),
        *filter(None, others.values()),
        *[line(f"Whether {'either player' if unknown[1:] else ''.join(unknown)} has others is not decided here.")]
        * bool(unknown),
    ]
    lesson.say(joined(sentences, " "))
