"""The rules for comparisons: the conditions of an answer in cases, and the bounds of a family."""

from collections.abc import Iterator
from itertools import pairwise

from exactgames.answers.grammar.amounts import number, require_few
from exactgames.answers.grammar.parser import NEEDS, Chart, Parse, define, rule, terminal
from exactgames.answers.grammar.statements import Case, Otherwise
from exactgames.answers.numbers import Amount
from exactgames.exact.expressions import Expression

ALWAYS = number(1).formula
INFINITY = Amount(Expression("infinity", None))

define("COMPARISON", "< '<' | '<=' | '>' | '>=' | '=' | '!=' >", "[ is ] ORDER", "( is | equals ) _NOTHING_MORE")
define("_NOTHING_MORE", "[ equal to ]")
define("ORDER", "( greater | more | larger | bigger | higher ) than | above | over | exceeds | exceeding", means=">")
define("ORDER", "( less | smaller | lower ) than | below | under", means="<")
define("ORDER", "at least | ( greater | more ) than or equal to | at or above | not less than", means=">=")
define("ORDER", "at most | ( less | smaller ) than or equal to | up to | at or below | not more than", means="<=")
define("END", "SUM", "SPOKEN")
define("END", "[ '-' | '+' ] ( infinity | inf | oo )", means=INFINITY)
define("_OPEN", "'(' | '['")


def compared(first: Amount, *rest: str | bool | Amount) -> Expression:
    """Return a chain of comparisons as a conjunction. A comparison with infinity always holds, and is left out."""
    require_few(len(rest) // 2 + 1, "sides in a chain of comparisons")
    sides = [first, *(each for each in rest[1::2] if isinstance(each, Amount))]
    links = zip(pairwise(sides), rest[::2], strict=True)
    parts = (
        Expression("comparison", ("=" if relation is True else relation,), (left.formula, right.formula))
        for (left, right), relation in links
        if INFINITY not in (left, right)
    )
    return Expression("all", max(side.places for side in sides), tuple(parts))


rule("CHAIN", "END COMPARISON END { COMPARISON END }")(lambda a, relation, b, rest: compared(a, relation, b, *rest))
rule("CHAIN", "SUM [ is ] ( between | from | ranging from | ranges from ) END ( and | to ) END [ inclusive ]")(
    lambda x, low, high: compared(low, "<=", x, "<=", high)
)
rule("CHAIN", "SUM [ is ] in [ the ( interval | range ) ] < '(' | '[' > END ( ',' | ';' ) END < ')' | ']' >")(
    lambda x, left, low, high, right: compared(
        low, "<=" if left == "[" else "<", x, "<=" if right == "]" else "<", high
    )
)
rule("CHAIN", "SUM [ is ] SIGN_WORD")(lambda x, relation: compared(x, relation, number(0)))
rule("CHAIN", "SIGN_WORD PARAMETER")(lambda relation, x: compared(x, relation, number(0)))
rule("CHAIN", "< eq | ne > '(' SUM ',' SUM ')'")(lambda name, a, b: compared(a, "=" if name == "eq" else "!=", b))
define("SIGN_WORD", "positive", means=">")
define("SIGN_WORD", "negative", means="<")
define("SIGN_WORD", "nonnegative | ( non [ '-' ] | not ) negative", means=">=")
define("SIGN_WORD", "nonpositive | ( non [ '-' ] | not ) positive", means="<=")


@terminal("TEST")
def about_parameters(chart: Chart, place: int) -> Iterator[Parse]:
    """Read a chain of comparisons that holds a parameter, and no letter but one such as r1 that names a root."""
    for formula, end, cost in chart.parse("CHAIN", place):
        others = formula.names() - set(chart.words.symbols)
        if others != formula.names() and all(name[-1].isdigit() for name in others):
            yield formula, end, cost


NEEDS["TEST"] = "symbols"
define("TEST", "'(' CONDITION ')'")
define("TEST", "true | any _PARAMETER | all _PARAMETER | all these values", means=ALWAYS)
define("_PARAMETER", "PARAMETER")
rule("TESTS", "TEST { ( and | '&' | ',' ) TEST }")(lambda first, rest: Expression("all", 0, (first, *rest)))
rule("CONDITION", "TESTS { ( [ ';' | ',' ] or | '|' ) [ if ] TESTS }")(lambda a, rest: Expression("any", 0, (a, *rest)))


@rule("PRIMARY", "piecewise '(' BRANCH { ',' BRANCH } [ _NO_DEFAULT ] ')'")
def in_sympy(first: tuple[Expression, Expression], rest: tuple[tuple[Expression, Expression], ...]) -> Amount:
    return Amount(Expression("cases", None, tuple(part for branch in (first, *rest) for part in branch)))


@rule("PRIMARY", "piecewise '[' '{' BRANCH { ',' BRANCH } '}' [ ',' SUM ] ']'")
def in_mathematica(
    first: tuple[Expression, Expression], rest: tuple[tuple[Expression, Expression], ...], default: Amount | None
) -> Amount:
    """Mathematica's Piecewise is 0 where no condition holds, unless it is given another default."""
    return in_sympy(first, (*rest, ((default or number(0)).formula, ALWAYS)))


define("_NO_DEFAULT", "','")
rule("BRANCH", "( '(' | '{' ) SUM ',' CONDITION ( ')' | '}' )")(lambda amount, condition: (amount.formula, condition))

define("_IF", "[ only ] ( if | when | whenever | where | for [ all ] | while | provided [ that ] | as long as | iff )")
rule("CASE", "[ _IF ] CONDITION [ ':' | '->' | then ]")(Case)
define("CASE", "( else | otherwise | elsewhere | o '.' w '.' | in all other cases ) [ ':' ]", means=Otherwise())
define("CASE", "but | except", means=Otherwise(is_exception=True), needs="has_cases")
rule("CASE", "elif CONDITION [ ':' | then ]")(Case)
