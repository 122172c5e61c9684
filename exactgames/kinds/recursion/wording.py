"""Words the solution of a recursion: its formulas with their domain, or else a table of small cases."""

from collections.abc import Iterator, Sequence

from exactgames.exact.formulas import is_rational, normal, symbol
from exactgames.finite.labels import numbered
from exactgames.finite.strategy import FormulaStrategy
from exactgames.kinds.recursion.cases import Case, Content
from exactgames.kinds.recursion.domains import Domain, Test
from exactgames.kinds.recursion.formulas import abridged
from exactgames.kinds.recursion.guessing import Formulas
from exactgames.kinds.recursion.rules import Point, State
from exactgames.kinds.recursion.samples import Range, Samples
from exactgames.kinds.recursion.showing import game_math, head_line, pattern_math
from exactgames.report import Block, Facts, Line, Math, Paragraph, Table, joined, line
from exactgames.report.arithmetic import vector
from exactgames.report.document import STOP, variant
from exactgames.report.linear import chain, linear
from exactgames.report.numbers import brief, exact

CONJECTURE = "The formulas are a conjecture."
NO_FORMULA = "No formula was found."
TURNED = {">=": "<=", "<=": ">=", "==": "=="}


def name_math(name: str) -> Math:
    return exact(symbol(name))


def condition_line(test: Test, names: Sequence[str]) -> Line:
    """Write a condition with its positive terms on the left, as in n >= m + 1."""
    form, relation, bound, modulus = test
    if modulus:
        total = linear(zip(form, map(name_math, names), strict=True))
        if modulus == 2:
            return line(total, " odd" if bound else " even")
        return line(Math(f"{total.text} = {bound} mod {modulus}", rf"{total.latex} \equiv {bound} \pmod{{{modulus}}}"))
    if max(form, default=1) <= 0:
        form, relation, bound = tuple(-each for each in form), TURNED[relation], -bound
    terms = list(zip(form, map(name_math, names), strict=True))
    left, right = linear(each for each in terms if each[0] > 0), linear(((-c, x) for c, x in terms if c < 0), bound)
    return line(chain(relation.replace("==", "="), left, right))


def point_math(point: Point) -> Math:
    text = f"({', '.join(map(str, point))})" if len(point) > 1 else str(point[0])
    return Math(text, text)


def domain_line(domain: Domain, names: Sequence[str]) -> Line:
    """Write a domain. Two bounds such as m >= 0 and n >= m become the chain 0 <= m <= n."""
    tests, parts = list(domain.tests), list[Line]()
    for place, name in enumerate(names):
        unit = tuple(int(k == place) for k in range(len(names)))
        low = next((test for test in tests if test.form == unit), None)
        high = next((test for test in tests if test.form[place] == -1 and sum(c < 0 for c in test.form) == 1), None)
        if low and high:
            others = ((c, name_math(other)) for c, other in zip(high.form, names, strict=True) if c > 0)
            parts.append(line(chain("<=", exact(low.bound), name_math(name), linear(others, -high.bound))))
            tests = [test for test in tests if test not in (low, high)]
    parts += (condition_line(test, names) for test in tests)
    holes = line(", apart from ", joined(map(point_math, domain.holes))) if domain.holes else ()
    return line(joined(parts, " and "), holes)


def case_lines(cases: Sequence[Case], names: Sequence[str], contents: Sequence[Line]) -> Iterator[Line]:
    """Write what holds in each case. The first that applies counts."""
    for k, (case, content) in enumerate(zip(cases, contents, strict=True)):
        when = (
            line(", if ", joined((condition_line(test, names) for test in case.tests), " and ")) if case.tests else ()
        )
        yield line(variant("else ", "otherwise ") if k else "", content, when)


def value_lines(cases: Sequence[Case], names: Sequence[str], game: Math) -> list[Line]:
    return list(case_lines(cases, names, [line(chain("=", game, exact(case.content[0]))) for case in cases]))


def mixture_line(side: int, content: Content) -> Line:
    chances = [each if is_rational(each) else normal(abridged(each)) for each in content]
    return FormulaStrategy(numbered("RC"[side], len(content)), chances)._line()


def strategy_lines(found: Formulas, side: int) -> Iterator[Line]:
    """Write one player's mixtures, under the left side of each line that has a matrix."""
    for rule, cases in found.strategy(side):
        if cases is None:
            place = line(variant("in ", "In "), head_line(rule), variant(": ", ", "))
            yield line(place, "no formula was found.", variant(" Give the indices values."))
            continue
        opening = line(variant("in ", "In "), head_line(rule), variant(": ", ", play "))
        lines = list(case_lines(cases, rule.variables, [mixture_line(side, case.content) for case in cases]))
        yield from (
            [line(opening, lines[0], STOP)]
            if len(lines) == 1
            else [opening, *(line(variant("  "), each) for each in lines)]
        )


def range_math(name: str, bounds: Range) -> Math:
    """Write the range of a parameter, as in 0 < b <= 1."""
    low, high = bounds
    if low and not high:
        return chain(">" + "=" * low[1], name_math(name), exact(low[0]))
    math = chain("<" + "=" * low[1], exact(low[0]), name_math(name)) if low else name_math(name)
    return chain("<" + "=" * high[1], math, exact(high[0])) if high else math


def scope_lines(found: Formulas) -> Iterator[Line]:
    """Say for which indices and parameters the formulas are stated, and why some others are left out."""
    survey, game = found.survey, found.survey.game
    conditions = [
        *(range_math(name, each) for name, each in found.ranges.items() if any(each)),
        *(chain(mark, exact(a), exact(b)) for a, mark, b in found.other_conditions),
    ]
    yield line(
        variant("", "The formulas are for "),
        domain_line(found.guess.domain, game.indices),
        ", in whole numbers",
        *(line(variant("; ", ", and for "), c) for c in conditions),
        STOP,
    )
    if survey.left_out:
        examples = joined(state_math(survey.samples.start(point)) for point in survey.left_out[:3])
        yield line(
            variant(
                "This comes from the base cases: the lines do not define ", "The recursion gives no single value to "
            ),
            examples,
            variant(", ...", " and so on.") if len(survey.left_out) > 3 else ".",
        )
    if len(game.indices) < len(game._start):
        yield line(
            "The formulas below cover only the games that play reaches from ",
            pattern_math(game._rules[0].family, game._start),
            ".",
        )


def state_math(state: State) -> Math:
    return game_math(state.family, list(map(exact, state.indices)))


def settings_line(samples: Samples, count: int | None = None) -> Line:
    """List the values of the parameters at which states were solved."""
    names, settings = samples.game._parameters, sorted(tuple(each.values()) for each in samples.settings[:count])
    left = name_math(names[0]) if len(names) == 1 else vector(map(name_math, names))
    first, *others = (exact(each[0]) if len(names) == 1 else vector(each) for each in settings)
    return joined([chain("=", left, first), *others])


def other_game_lines(found: Formulas, family: str) -> list[Line]:
    """Write the value of a family that play passes through, and its own range, which may differ from the first's."""
    names = found.survey.names[family]
    game = game_math(family, list(map(name_math, names)))
    lines = value_lines(found.guess.values[family], names, game)
    if (domain := found.survey.family_domain(family)) and (indices := domain_line(domain, names)):
        lines.append(line("The formulas of ", game, " are for ", indices, "."))
    return lines


def formula_blocks(found: Formulas) -> list[Block]:
    """Return the facts of a solution that has formulas."""
    survey, game = found.survey, found.survey.game
    family = game._rules[0].family
    values = value_lines(found.value, game.indices, pattern_math(family, game._start))
    facts = [("Value" if found.proof else "Conjecture", values), (variant("For", "Range"), list(scope_lines(found)))]
    others = [each for name in found.guess.values if name != family for each in other_game_lines(found, name)]
    facts += [("Other games", others)] * bool(others)
    facts += [
        (player, lines) for side, player in enumerate(game.players) if (lines := list(strategy_lines(found, side)))
    ]
    if not found.proof:
        top = max(map(max, survey.starts))
        at = line(", at ", settings_line(survey.samples)) if game._parameters else ()
        checked = line(
            "They are exactly right for ", joined(map(name_math, game.indices), " and "), f" up to {top:,}", at
        )
        facts.append(("Not proved", [line(f"{CONJECTURE} ", checked, ".")]))
    return [Facts(facts)]


def table_blocks(samples: Samples, states: Sequence[State], obstacle: str, full: bool) -> list[Block]:
    """Return a table of some solved states, and the fact that no formula was found."""
    game, plays = samples.game, samples.plays[0]

    def number(value: object) -> Line:
        return line(exact(value)) if full or not is_rational(value) else brief(value)  # type: ignore[arg-type]

    def mixtures(state: State) -> list[Line]:
        has_moves = max(map(len, plays[state].mixtures)) > 1
        return [joined(map(number, each)) if has_moves else line("") for each in plays[state].mixtures]

    rows = [[line(state_math(state)), number(plays[state].value), *mixtures(state)] for state in states]
    opening = line("The smallest cases", line(", at ", settings_line(samples, 1)) if game._parameters else (), ":")
    advice = "Give the indices values to solve any one case."
    narrow = f" A formula may exist on a smaller range of {' and '.join(game._parameters)}." * bool(game._parameters)
    return [
        Paragraph(opening),
        Table([line(heading) for heading in ("Game", "Value", *game.players)], rows, numeric=False),
        Facts([("Value", [line(obstacle or NO_FORMULA, variant(f" {advice}{narrow}"))])]),
    ]


def argument(found: Formulas | None) -> list[Line]:
    """Say what the certificate proves."""
    if found and found.proof:
        return [
            line(
                "By induction: play always moves towards a base case, and with these values in the place of the later "
                "games, both strategies guarantee the value of each matrix."
            )
        ]
    cases = "that were checked" if found else "in the table"
    return [line(f"It covers only the cases {cases}. In each, both players' mixtures guarantee the value.")]
