"""Splits the text of a `.game` file into statements, one for each line. docs/game-trees.md gives the language.

Each statement is matched by a pattern of its own, so that an error can show the form that was meant.
"""

import re
from difflib import get_close_matches
from itertools import accumulate
from typing import NamedTuple
from unicodedata import normalize

from exactgames.errors import GameError, located, quoted, suggestion
from exactgames.exact.expressions import Expression, parse_expression
from exactgames.exact.indices import parameter_name

NAME = r"[^\W\d_]\w*"
WORD = r'"[^"]+"|[^\s,:"]+'
FORMS = {
    "players": (rf"players\s+({WORD})(?:\s*,\s*|\s+and\s+|\s+)({WORD})", "players Ann Bob"),
    "title": (r"title\s+(.+)", "title Kuhn poker"),
    "let": (rf"let\s+({NAME}(?:\[[-\d, ]+\])?)\s*=(.+)", "let win = sign(x - y)"),
    "assume": (r"assume\s+(.+)", "assume 0 <= A <= B"),
    "payoff": (r"payoff\s*:(.*)", "payoff: x - y"),
    "deal": (r"deal\s+(.+?)\s+from\s+(.+)", "deal x to Ann, y to Bob from J < Q < K"),
    "chance": (
        rf"chance\s+({NAME})\s*(=|from\s)(.+?)(?:,?\s+seen\s+by\s+({WORD}))?",
        "chance w = 1 with 1/4, -1 with 3/4 seen by Ann",
    ),
}
PICK = re.compile(rf"({WORD})\s+picks\s+({NAME})\s+from\s+(.+?)(\s+secretly)?")
FORGET = re.compile(rf"({WORD})\s+forgets\s+({NAME}(?:(?:\s*,\s*and\s+|\s*,\s*|\s+and\s+){NAME})*)")
MOVE = re.compile(rf"({WORD})\s+(.+?)(\s+secretly)?")
PLAY_FORM = "Ann bet, Bob call : 2 sign(x - y)"
RESERVED = {*FORMS, "both", "nobody", "show"}


class Deal(NamedTuple):
    """A `deal` statement, which draws cards from the text `deck` without replacement."""

    cards: list[tuple[str, str]]  # each name, and who sees that card
    deck: str


class Draw(NamedTuple):
    """A `chance` statement. It is uniform over `deck`, or else has `outcomes`, each paired with its probability."""

    name: str
    seen_by: str
    deck: str
    outcomes: list[tuple[Expression, Expression]]


class Pick(NamedTuple):
    """A `picks` statement, in which a player chooses the value of `name` from `deck`."""

    player: str
    name: str
    deck: str
    secretly: bool


class Let(NamedTuple):
    """A `let` statement, which names the value of a formula."""

    name: str
    expression: Expression


class Forget(NamedTuple):
    """A `forgets` statement, after which a player no longer knows the values of `names`."""

    player: str
    names: list[str]


class Action(NamedTuple):
    """A step in a line of play. With no player, the value called `label` is shown to both.

    With `forgets`, it is no move: the player forgets the value called `label`.
    """

    player: str
    label: str
    secretly: bool
    forgets: bool = False

    @property
    def is_move(self) -> bool:
        """Whether a player chooses this step."""
        return bool(self.player) and not self.forgets


class Play(NamedTuple):
    """A line of play: the actions from the end of the setup to the end of the game, and the first player's payoff.

    A payoff of the kind "pair" has the payoffs of both players as its operands.
    """

    actions: list[Action]
    payoff: Expression

    @property
    def has_pair(self) -> bool:
        return self.payoff.kind == "pair"


Setup = Deal | Draw | Pick | Let | Forget


class Script(NamedTuple):
    """The statements of a file, with their line numbers."""

    players: tuple[str, str]
    title: str
    setup: list[tuple[int, Setup]]
    plays: list[tuple[int, Play]]
    assumptions: list[tuple[int, str]]


def parse_script(text: str) -> Script:
    """Return the statements of a file. The players must be named first, and the setup must precede the lines of
    play.
    """
    lines = [
        (number, " ".join(line.partition("#")[0].split()))
        for number, line in enumerate(normalize("NFC", text).splitlines(), 1)
    ]
    lines = [(number, line) for number, line in lines if line]
    titles = [line for _, line in lines if keyword(line) == "title"]
    (first_number, first), *others = [each for each in lines if keyword(each[1]) != "title"] or [(1, "")]
    with located(f"Line {first_number}"):
        script = Script(parse_players(first), " ".join(line[6:] for line in titles), [], [], [])
    for number, line in others:
        with located(f"Line {number}"):
            if keyword(line) == "assume":
                script.assumptions.append((number, match_form("assume", line)[1]))
                continue
            statement = parse_statement(line, script.players)
            if isinstance(statement, Play):
                script.plays.append((number, with_forgetting(statement, script)))
            elif script.plays:
                raise GameError(f"this comes after the payoffs, which start on line {script.plays[0][0]}. Move it up.")
            else:
                script.setup.append((number, statement))
    if not script.plays:
        raise GameError(f"Line {lines[-1][0]}: the game ends without payoffs. Add lines such as {PLAY_FORM!r}.")
    start, opening = script.plays[0]
    for number, play in script.plays:
        if play.has_pair != opening.has_pair:
            here, there = ("a pair of payoffs", "one payoff") if play.has_pair else ("one payoff", "a pair")
            raise GameError(
                f"Line {number}: this has {here}, but line {start} has {there}. Give a pair on every line, or on none."
            )
    return script


def names_defined(statement: Setup) -> list[str]:
    """Return the names to which a statement gives values."""
    if isinstance(statement, Forget):
        return []
    return [name for name, _ in statement.cards] if isinstance(statement, Deal) else [statement.name]


def with_forgetting(play: Play, script: Script) -> Play:
    """Return a line of play in which each step such as "Ann forgets x" is no move, if the setup defines that name."""

    def read(action: Action) -> Action:
        verb, _, name = action.label.partition(" ")
        if verb == "forgets" and action.player and any(name in names_defined(each) for _, each in script.setup):
            return Action(action.player, name, False, forgets=True)
        return action

    return play._replace(actions=list(map(read, play.actions)))


def keyword(line: str) -> str:
    """Return the first word of a line in lower case."""
    return re.split(r"[\s:]", line, maxsplit=1)[0].lower()


def match_form(word: str, line: str) -> re.Match[str]:
    """Match a line against the form of its keyword, or raise `GameError` with an example of that form."""
    pattern, example = FORMS[word]
    found = re.fullmatch(pattern, word + line[len(word) :])
    if not found:
        raise GameError(f"{quoted(line, 60)} cannot be read. Write it like {example!r}.")
    return found


def parse_players(line: str) -> tuple[str, str]:
    if keyword(line) != "players":
        raise GameError("the rules must start by naming the two players, as in 'players Ann Bob'.")
    first, second = (name.strip('"') for name in match_form("players", line).groups())
    if first == second or {first.lower(), second.lower()} & RESERVED:
        raise GameError("the players need two different names that are not words of the language. Rename one.")
    return first, second


def parse_statement(line: str, players: tuple[str, str]) -> Setup | Play:
    """Parse a line of the setup or a line of play."""
    word = keyword(line)
    if word == "players":
        raise GameError("the players are named twice. Delete this line.")
    if word == "let":
        name, expression = match_form(word, line).groups()
        if not (name := parameter_name(name)).isidentifier():
            raise GameError(f"{quoted(name)} cannot be read. Write it like 'let d[1] = 3'.")
        return Let(name, parse_expression(expression))
    if word == "payoff":
        return Play([], parse_payoff(match_form(word, line)[1]))
    if word == "deal":
        cards, deck = match_form(word, line).groups()
        return Deal([parse_card(card, players) for card in cards.split(",")], checked_range(deck))
    if word == "chance":
        name, relation, body, seen_by = match_form(word, line).groups()
        outcomes = list(map(parse_outcome, split_outside_brackets(body))) if relation == "=" else []
        deck = "" if outcomes else checked_range(body)
        return Draw(name, one_of(seen_by or "nobody", *players, "both", "nobody"), deck, outcomes)
    if ":" not in line and (pick := PICK.fullmatch(line)):
        return Pick(one_of(pick[1], *players), pick[2], checked_range(pick[3]), bool(pick[4]))
    if ":" not in line and line.split()[1:2] == ["forgets"] and not FORGET.fullmatch(line):
        raise GameError(f"{quoted(line, 60)} cannot be read. Name a pick or a card, as in '{players[0]} forgets x'.")
    if forget := FORGET.fullmatch(line):
        return Forget(one_of(forget[1], *players), re.split(r"\s*,\s*and\s+|\s*,\s*|\s+and\s+", forget[2]))
    moves, colon, payoff = line.rpartition(":")
    if not colon:
        hint = suggestion(word, FORMS) or f" A pick is like '{players[0]} picks h from 1 2'."
        raise GameError(f"{quoted(line, 60)} cannot be read. A line of play needs a payoff, as in {PLAY_FORM!r}.{hint}")
    return Play([parse_action(move.strip(), players) for move in split_outside_brackets(moves)], parse_payoff(payoff))


def checked_range(deck: str) -> str:
    """Return a deck. Refuse a word about who sees it after a range, which would be read as a factor of its end."""
    for word in re.findall(r"(?<=[\w)] )\(?([^\W\d]\w*)", deck.partition("..")[2]):
        refuse_near_secretly(word)
        if word.lower() == "seen":
            raise GameError(
                "'seen' cannot stand in a range. A deal says who sees a card by 'to', and chance by 'seen by'."
            )
    return deck


def parse_payoff(text: str) -> Expression:
    """Parse the first player's payoff, or both players' payoffs, as in "(2, 1)" or "2, 1"."""
    parts = split_outside_brackets(text := text.strip(), "([", ")]")
    if len(parts) == 1 and text[:1] + text[-1:] == "()" and is_balanced(text[1:-1]):
        parts = split_outside_brackets(text[1:-1], "([", ")]")
    elif len(parts) == 2 and re.search(r"\d$", parts[0]) and re.match(r"\d", parts[1]):
        raise GameError(
            f"{quoted(text)} could be one number, or two payoffs. "
            "Write a number as 1.5 or 1000, and a pair with brackets or a space, as in (2, 1)."
        )
    if len(parts) == 1:
        return parse_expression(text)
    if len(parts) > 2 or re.match(r"0\d", parts[1]):
        raise GameError(
            f"{quoted(text)} is not a pair of payoffs. Give one for each player, with no comma inside a number."
        )
    return Expression("pair", (), tuple(map(parse_expression, parts)))


def is_balanced(text: str) -> bool:
    """Tell whether no round bracket closes before it has opened."""
    return min(accumulate((character == "(") - (character == ")") for character in text), default=0) >= 0


def parse_card(text: str, players: tuple[str, str]) -> tuple[str, str]:
    """Parse a part of a deal, such as "x to Ann", into the card's name and who sees it."""
    found = re.fullmatch(rf"\s*({NAME})\s+to\s+({WORD})\s*", text)
    if not found:
        raise GameError(
            f"{quoted(text.strip())} cannot be read. Name a card and who sees it, as in 'x to {players[0]}'."
        )
    return found[1], one_of(found[2], *players, "both", "nobody")


def parse_outcome(text: str) -> tuple[Expression, Expression]:
    """Parse a part of a chance move, such as "1 with 1/4", into the outcome and its probability."""
    parts = re.split(r"\s+with\s+(?:probability\s+)?", text)
    if len(parts) != 2:
        raise GameError(
            f"{quoted(text.strip())} cannot be read. Give an outcome and its probability, as in '1 with 1/4'."
        )
    return parse_expression(parts[0]), parse_expression(parts[1])


def parse_action(text: str, players: tuple[str, str]) -> Action:
    """Parse one step of a line of play, such as "Ann bet", "Bob left secretly" or "show x"."""
    found = MOVE.fullmatch(text)
    if not found:
        raise GameError(f"{quoted(text)} is not a move. Name the player and the action, as in '{players[0]} bet'.")
    if found[1] == "show":
        return Action("", found[2], False)
    if set(found[2].split()) & set(players) and len(found[2].split()) > 2:
        raise GameError(f"{quoted(text)} looks like two moves. Put a comma between them.")
    verb, *others = found[2].split()
    for word in [verb, *others] if others and verb.endswith("ly") else others:  # a move may be called "secret"
        refuse_near_secretly(word)
    return Action(one_of(found[1], *players), found[2].strip('"'), bool(found[3]))


def refuse_near_secretly(word: str) -> None:
    """Refuse a misspelt or misplaced "secretly", which would otherwise become part of a label."""
    if word.lower().lstrip("([{").startswith("sec") and get_close_matches(word.lower(), ["secretly"], cutoff=0.75):
        raise GameError(f"{quoted(word)} cannot stand here. To hide a player's move, end it with 'secretly'.")


def one_of(word: str, *known: str) -> str:
    """Return a word without its quotes, or raise `GameError` if it is not one of the known names."""
    name = word.strip('"')
    if name not in known:
        raise GameError(f"{quoted(name)} is not one of {', '.join(known)}. Use one of those.{suggestion(name, known)}")
    return name


def split_outside_brackets(text: str, opening: str = "(", closing: str = ")") -> list[str]:
    """Split a text at the commas outside brackets."""
    parts, depth, start = [], 0, 0
    for place, character in enumerate(text):
        depth += (character in opening) - (character in closing)
        if character == "," and depth <= 0:
            parts.append(text[start:place])
            start = place + 1
    return [*parts, text[start:]]
