"""Reads staged games, whose entries may be games, from lines such as `G = [0, 1; 3, -G]`."""

import re
from collections.abc import Mapping
from contextlib import suppress

from exactgames.errors import GameError, located, quoted, suggestion
from exactgames.exact.conditions import read_conditions
from exactgames.exact.evaluation import evaluate
from exactgames.exact.expressions import Expression, parse_expression
from exactgames.exact.formulas import Exact, is_rational, normal, symbols_in
from exactgames.exact.parameters import require_known
from exactgames.finite.labels import PLAYERS
from exactgames.formats.rules.statements import split_outside_brackets
from exactgames.kinds.matrix.entries import require_size
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.nodes import Next, Simultaneous

PLAIN_NAMES = 30  # an entry with more games is quicker to read as one formula
STATEMENT = re.compile(
    r"\s*(?:(players|title|assume|forever(?=[^\S\n]*:))(?:(?<=forever)[^\S\n]*:|[^\S\n]+(?=[^=\n]))([^\n]*)"
    r"|([^\W\d]\w*)\s*=[^\S\n]*(\[[^\[\]]*\]|[^\n\[\]]+);?)"
)
NESTED = re.compile(r"\[(?:\s*\[[^\[\]]*\]\s*+,?)++\s*\]")


def flattened(rows: re.Match[str]) -> str:
    """Rewrite a match such as [[a, b], [c, d]] as [a, b; c, d], keeping its number of line breaks."""
    inner = re.findall(r"\[([^\[\]]*)\]", rows[0])
    return "[" + "; ".join(" ".join(row.split()) for row in inner) + "]" + "\n" * rows[0].count("\n")


def declared_names(settings: Mapping[str, list[str]]) -> set[str]:
    """Return the names in the assumptions and in what endless play pays. They are parameters, even with a capital."""
    return set(re.findall(r"[^\W\d]\w*", " ".join(settings["assume"] + settings["forever"])))


class Stages:
    """The statements of a staged game's text.

    `definitions` maps the name of each game to its line number and its text, and `settings` holds the other statements.
    As entries are read, `used` collects their parameters, and `mentions_games` records whether any names a game.
    """

    def __init__(self, text: str, parameters: Mapping[str, Exact]) -> None:
        self.parameters, self.used = parameters, set[str]()
        self.mentions_games = False
        self.definitions: dict[str, tuple[int, str]] = {}
        self.settings: dict[str, list[str]] = {"players": [], "title": [], "assume": [], "forever": []}
        text, place, number = NESTED.sub(flattened, re.sub(r"#.*", "", text)).rstrip(), 0, 1
        while place < len(text):
            found = STATEMENT.match(text, place)
            start = next(k for k in range(place, len(text)) if not text[k].isspace())
            number += text.count("\n", place, start)
            if not found and not re.match(r"forever\b", text[start : start + 8]):
                raise GameError(f"Line {number} is not of the form G = [a, b; c, d]. Check its name and its brackets.")
            if not found or found[3] == "forever":
                raise GameError(f"Line {number}: write what endless play pays with a colon, as in forever: 1.")
            if found[1] == "forever" and self.settings["forever"]:
                raise GameError(f"Line {number}: what endless play pays is given twice. Delete one line.")
            if found[1]:
                self.settings[found[1]].append(found[2].strip())
            elif self.definitions.setdefault(found[3], (number, found[4])) != (number, found[4]):
                raise GameError(f"Line {number}: {found[3]} is defined twice. Rename one.")
            place, number = found.end(), number + text.count("\n", start, found.end())

    def state(self, name: str) -> Simultaneous | Next | Exact:
        """Return the stage that a name is defined as, which is a matrix of entries or a single entry."""
        number, text = self.definitions[name]
        with located(f"line {number}"):
            if text[0] != "[":
                return self.entry(text.rstrip("; "))
            rows = [row.strip().removesuffix(",") for row in re.split(r";\s*|\n", text[1:-1]) if row.strip()]
            cells = cells_of(rows)
            require_size(len(cells), min(map(len, cells), default=0))
            return Simultaneous([list(map(self.entry, row)) for row in cells])

    def entry(self, text: str) -> Next | Exact:
        """Read an entry as a payoff plus a weighted sum of games. The weights are its derivatives by the games'
        names.
        """
        with located(f"the entry {quoted(text.strip())}"):
            expression = parse_expression(text)
            others = {name for name in expression.names() if name not in self.definitions}
            for name in sorted(others - self.parameters.keys()):
                if name[0].isupper() and name not in declared_names(self.settings):
                    hint = suggestion(name, self.definitions) or " Define it, or write a parameter in small letters."
                    raise GameError(f"no game {quoted(name)} is defined.{hint}")
            self.used |= others
            self.mentions_games |= len(others) < len(expression.names())
            if len(expression.names()) <= PLAIN_NAMES and self.is_plain_sum(expression):
                return self.plain_sum(expression)
            formula = evaluate(expression, {k: v for k, v in self.parameters.items() if k not in self.definitions})
            games = [] if is_rational(formula) else sorted(formula.free_symbols, key=str)
            games = [game for game in games if game.name in self.definitions]
            weights = [normal(formula.diff(game)) for game in games]
            if self.definitions.keys() & set(symbols_in(weights)):
                raise GameError("games cannot be multiplied or divided. Write a sum such as 4 + 0.3 G.")
            payoff = normal(formula.subs(dict.fromkeys(games, 0))) if games else formula
            links = (self.link(expression, game.name, weight) for game, weight in zip(games, weights, strict=True))
            return sum(links, payoff)

    def is_plain_sum(self, expression: Expression) -> bool:
        """Tell whether an entry is written with numbers and games alone, and multiplies or divides by no game."""
        kind, detail, parts = expression
        if kind in ("product", "juxtaposed"):
            pairs = zip(("*", *(detail or "*" * len(parts))), parts, strict=False)
            marks = [mark for mark, part in pairs if part.names()]
            return marks in ([], ["*"]) and set(detail or ()) <= {"*", "/"} and all(map(self.is_plain_sum, parts))
        if kind == "sum":
            return all(map(self.is_plain_sum, parts))
        if kind in ("signed", "group"):
            return self.is_plain_sum(parts[0])
        return kind == "number" or (kind == "name" and detail in self.definitions)

    def plain_sum(self, expression: Expression) -> Next | Exact:
        """Read an entry that passes `is_plain_sum` from its values at a few points, which needs no SymPy."""
        zeros = dict.fromkeys(sorted(expression.names()), 0)
        payoff = evaluate(expression, zeros)
        weights = {name: normal(evaluate(expression, zeros | {name: 1}) - payoff) for name in zeros}
        return sum((self.link(expression, name, weight) for name, weight in weights.items() if weight), payoff)

    def link(self, entry: Expression, name: str, weight: Exact) -> Next:
        """Return an entry's link to a game. The minus signs as they are written tell whether the roles swap."""
        swaps = set() if is_rational(weight) else self.minus_signs(entry, name)
        return Next(name)._times(weight, swaps.pop()) if len(swaps) == 1 else Next(name) * weight

    def minus_signs(self, expression: Expression, name: str) -> set[bool]:
        """Tell, for each mention of a game in an expression, whether an odd number of minus signs applies to it."""
        kind, detail, parts = expression
        if kind == "name":
            return {False} if detail == name else set()
        if kind in ("product", "juxtaposed"):
            flips = [sum(map(self.has_minus, parts[:k] + parts[k + 1 :])) % 2 == 1 for k in range(len(parts))]
        else:
            signs = ("+", *detail) if kind == "sum" else detail if kind == "signed" else "+" * len(parts)
            flips = [sign == "-" for sign in signs]
        return {flip != each for flip, part in zip(flips, parts, strict=True) for each in self.minus_signs(part, name)}

    def has_minus(self, factor: Expression) -> bool:
        """Tell whether a factor is a negative number, or a formula with a minus sign before the whole of it."""
        if factor.names() <= self.parameters.keys() and is_rational(value := evaluate(factor, self.parameters)):
            return bool(value < 0)
        if factor.kind not in ("signed", "group", "product", "juxtaposed"):
            return False
        return (sum(map(self.has_minus, factor.operands)) + int(factor.detail == ("-",))) % 2 == 1

    def forever(self) -> Exact:
        """Return what endless play pays, which is 0 unless a line says otherwise."""
        with located("forever"):
            expression = parse_expression(next(iter(self.settings["forever"]), "0"))
            for name in sorted(expression.names() & self.definitions.keys()):
                raise GameError(f"{quoted(name)} is a game. Write the number that endless play pays.")
            self.used |= expression.names()
            return evaluate(expression, self.parameters)


def cells_of(rows: list[str]) -> list[list[str]]:
    """Split the rows of a matrix into entries.

    Without commas, a space may separate two entries or stand inside one. Exactly one of these readings must give rows
    of valid formulas and equal length, or else this raises `GameError`.
    """
    by_commas = list(map(split_outside_brackets, rows))
    if any(len(cells) > 1 for cells in by_commas) or all(len(row.split()) == 1 for row in rows):
        return by_commas
    readings = []
    for reading in [[row] for row in rows], [row.split() for row in rows]:
        with suppress(GameError):
            if all(parse_expression(cell) and len(row) == len(reading[0]) for row in reading for cell in row):
                readings.append(reading)
    if len(readings) != 1:
        raise GameError("it is unclear where its entries end. Put commas between them, and write 0.5*G for a product.")
    return readings[0]


def parse_stages(text: str, parameters: Mapping[str, Exact], *notes: str) -> StagedGame:
    """Return the staged game in a text. Play starts in the first game defined, and a note lists any that it never
    reaches.
    """
    stages = Stages(text, parameters)
    players = " ".join(stages.settings["players"]).replace(",", " ").split() or PLAYERS
    start, title = next(iter(stages.definitions)), " ".join(stages.settings["title"])
    game = StagedGame(stages.state, start, players=players, title=title, forever=stages.forever())
    unused = [name for name in stages.definitions if name not in game._places]
    matrices = [name for name in unused if stages.definitions[name][1].startswith("[")]
    if matrices and not stages.mentions_games:
        raise GameError(
            f"Line {stages.definitions[matrices[0]][0]}: play starts in {game.states[0]}, which names no game, so "
            f"{matrices[0]} would be ignored. Give one matrix alone, or put the game where play starts first. "
            "If they are the two players' payoffs, use `exactgames equilibria` and call them A and B."
        )
    for name in unused:
        stages.state(name)
    require_known(parameters, stages.used)
    remarks = [f"Play starts in {game.states[0]}, and never reaches {', '.join(unused[:10])}."] if unused else []
    return game._changed(notes=(*notes, *remarks)).assuming(read_conditions(stages.settings["assume"], parameters))
