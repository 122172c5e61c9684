"""A parser that finds every way to read some tokens, each with a cost that says how far-fetched it is.

It is a memoising top-down parser whose rules return lists of successes (Wadler 1985, How to replace failure by a list
of successes). A rule's pattern is written in EBNF:

    word  'mark'  RULE    a word in any case, a mark, or another rule, whose meaning goes to the action
    a | b  ( a )  [ a ]  { a }    alternatives, a group, an option, and any number of repetitions
    < a | b >    one of these words or marks, which goes to the action
    _RULE    a rule whose meaning does not matter
    ~    here the text has no space

Lark is not used here, although it parses formulas elsewhere. The words of this grammar change with each game, and its
actions must be able to reject a parse, which Lark's cannot. Lark's Earley parser, the one that keeps ambiguity, also
took as long on a grammar of seven rules (4 to 8 ms for a short answer) as this one takes on the whole grammar.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from exactgames import limits
from exactgames.answers.grammar.tokens import END, GLUED, Token
from exactgames.answers.grammar.vocabulary import Vocabulary
from exactgames.errors import GameError

Meaning: TypeAlias = Any  # what a rule makes of its tokens; each rule has its own type
Parse: TypeAlias = tuple[Meaning, int, int]  # a meaning, the place after its last token, and its cost
State: TypeAlias = tuple[tuple[Meaning, ...], int, int]  # the same, for the part of a pattern that has matched so far
Finder: TypeAlias = Callable[["Chart", int], Iterable[Parse]]
Action = TypeVar("Action", bound=Callable[..., Meaning])

RELATIONS = frozenset(["=", "<", "<=", ">", ">=", "between", "in"])
MOST_STEPS = 400  # for each token, after which an answer counts as too tangled to read
FREE_STEPS = 20_000
LONG_MATCH, TOKENS_A_STEP = 64, 16  # a long match costs steps too, since each stretch of a long sum is built anew
TOO_DEEP = "The answer has too many brackets inside each other. Use fewer."
TOO_LONG = "The answer has too long a list. Write it as plain numbers, with commas between them."
TANGLED = "The answer can be read in too many ways. Write it more plainly, with commas between its parts."


class Costly(NamedTuple):
    """What an action returns for a meaning that is less, or more, likely than its rule's others."""

    meaning: Meaning
    cost: int


class Pattern(NamedTuple):
    """A compiled pattern. `starts` holds the keys of the tokens that it can start with, or is None for any token."""

    advance: Callable[["Chart", list[State]], list[State]]
    captures: int
    starts: frozenset[str] | None = None


RULES: dict[str, list[tuple[frozenset[str] | None, Finder]]] = {}
NEEDS: dict[str, str] = {}  # a rule applies only if this attribute of the vocabulary is true


class Chart:
    """The tokens of one answer, with what each rule has found at each place."""

    def __init__(self, tokens: list[Token], words: Vocabulary) -> None:
        self.tokens, self.size, self.words = [*tokens, *[END] * 6], len(tokens), words
        self.known: dict[tuple[str, int], list[Parse]] = {}
        self.has_relation = any(token.text in RELATIONS for token in tokens)
        self.steps = FREE_STEPS + MOST_STEPS * len(tokens)

    def parse(self, name: str, place: int) -> list[Parse]:
        """Return each distinct way in which a rule matches from this place on, at its lowest cost."""
        if (found := self.known.get((name, place))) is not None:
            return found
        found, key = [], self.tokens[place].key
        if name not in NEEDS or getattr(self.words, NEEDS[name]):
            for starts, finder in RULES[name]:
                if starts is None or key in starts:
                    found += finder(self, place)
        if len(found) > 1:
            cheapest = {(meaning, end): cost for meaning, end, cost in sorted(found, key=lambda each: -each[2])}
            found = [(meaning, end, cost) for (meaning, end), cost in cheapest.items()]
        self.known[name, place] = found
        return found

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise GameError(TANGLED)


def terminal(name: str) -> Callable[[Finder], Finder]:
    """Add a function that looks at the tokens itself as one way to match the rule of this name."""

    def add(finder: Finder) -> Finder:
        RULES.setdefault(name, []).append((None, finder))
        return finder

    return add


def rule(name: str, *patterns: str, cost: int = 0) -> Callable[[Action], Action]:
    """Add patterns to the rule of this name. The decorated action gets what a pattern captures, and gives its meaning.

    An action returns None to reject the match, and a list if it has several meanings.
    """

    def add(action: Action) -> Action:
        for pattern in map(compiled, patterns):

            def finder(chart: Chart, place: int, pattern: Pattern = pattern) -> Iterable[Parse]:
                for captures, end, spent in pattern.advance(chart, [((), place, cost)]):
                    if end - place > LONG_MATCH:
                        chart.spend((end - place) // TOKENS_A_STEP)
                    result = action(*captures)
                    for each in result if type(result) is list else () if result is None else (result,):
                        yield (each.meaning, end, spent + each.cost) if type(each) is Costly else (each, end, spent)

            RULES.setdefault(name, []).append((pattern.starts, finder))
        return action

    return add


def define(name: str, *patterns: str, means: Meaning = None, cost: int = 0, needs: str = "") -> None:
    """Add patterns whose meaning is `means`, or else the first thing that they capture, or else just True."""
    rule(name, *patterns, cost=cost)(
        lambda first=None, *_: (True if first is None else first) if means is None else means
    )
    if needs:
        NEEDS[name] = needs


def compiled(text: str) -> Pattern:
    """Compile a pattern from its EBNF."""
    items = re.findall(r"'[^ ]+?'(?!\w)|\w[\w']*|\S", text)[::-1]

    def alternatives(closing: str) -> Pattern:
        options: list[list[Pattern]] = [[]]
        while items and (item := items.pop()) != closing:
            options.append([]) if item == "|" else options[-1].append(element(item))
        return either(list(map(in_turn, options)))

    def element(item: str) -> Pattern:
        match item:
            case "(":
                return alternatives(")")
            case "[":
                return either([alternatives("]"), in_turn([])])
            case "{":
                return repeated(alternatives("}"))
            case "<":
                return one_of(alternatives(">").starts or frozenset(), is_kept=True)
            case "~":
                return Pattern(lambda chart, states: [s for s in states if chart.tokens[s[1]].gap == GLUED], 0)
        return reference(item) if item.isupper() else one_of(frozenset([item.strip("'") or "'"]))

    return alternatives("")


def one_of(keys: frozenset[str], is_kept: bool = False) -> Pattern:
    def advance(chart: Chart, states: list[State]) -> list[State]:
        return [
            ((*captures, key) if is_kept else captures, place + 1, cost)
            for captures, place, cost in states
            if (key := chart.tokens[place].key) in keys
        ]

    return Pattern(advance, int(is_kept), keys)


def reference(name: str) -> Pattern:
    def advance(chart: Chart, states: list[State]) -> list[State]:
        return [
            ((*captures, meaning), end, cost + more)
            for captures, place, cost in states
            for meaning, end, more in chart.parse(name, place)
        ]

    def skip(chart: Chart, states: list[State]) -> list[State]:
        return [(found, end, cost + more) for found, place, cost in states for _, end, more in chart.parse(name, place)]

    return Pattern(skip, 0) if name.startswith("_") else Pattern(advance, 1)


def in_turn(parts: list[Pattern]) -> Pattern:
    def advance(chart: Chart, states: list[State]) -> list[State]:
        for part in parts:
            if not (states := part.advance(chart, states)):
                break
        return states

    if len(parts) == 1:
        return parts[0]
    return Pattern(advance, sum(part.captures for part in parts), parts[0].starts if parts else None)


def either(options: list[Pattern]) -> Pattern:
    """Match any of some patterns. Those that capture less than the others are padded with None."""
    most = max(option.captures for option in options)

    def advance(chart: Chart, states: list[State]) -> list[State]:
        found = []
        for step, captures, starts in options:
            if starts is None or len(states) > 1 or chart.tokens[states[0][1]].key in starts:
                padding = (None,) * (most - captures)
                found += [(a + padding, b, c) for a, b, c in step(chart, states)] if padding else step(chart, states)
        return found

    if len(options) == 1:
        return options[0]
    known = [option.starts for option in options if option.starts is not None]
    return Pattern(advance, most, frozenset().union(*known) if len(known) == len(options) else None)


def repeated(part: Pattern) -> Pattern:
    """Match a pattern any number of times. What the repetitions capture goes to the action as one flat tuple."""

    def advance(chart: Chart, states: list[State]) -> list[State]:
        found = []
        for captures, place, cost in states:
            frontier: list[State] = [((), place, cost)]
            rounds = 0
            while frontier:
                chart.spend(len(frontier))
                if (rounds := rounds + 1) > limits.ANSWER_ITEMS:  # each beginning of the list is kept
                    raise GameError(TOO_LONG)
                found += [((*captures, inner) if part.captures else captures, end, c) for inner, end, c in frontier]
                frontier = part.advance(chart, frontier)
        return found

    return Pattern(advance, min(part.captures, 1))
