"""Turns a `.game` file into a game, by playing its statements with the public builder in `kinds.tree.rules`."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, TypeVar, cast

from exactgames.core.game import Game
from exactgames.errors import GameError, quoted
from exactgames.exact.conditions import SEPARATOR, Condition, read_conditions
from exactgames.exact.evaluation import evaluate
from exactgames.exact.expressions import Expression, parse_expression
from exactgames.exact.formulas import Exact, exact_text, normal, symbol, symbols_in
from exactgames.exact.indices import ANY_INDEX, has_stem, instances
from exactgames.exact.parameters import require_known
from exactgames.exact.reading import GREEK_NAMES
from exactgames.formats.rules.continuous_deal import hands_of, sign_given
from exactgames.formats.rules.decks import Card, ends_of, is_interval, parse_deck, parse_range, renumbered
from exactgames.formats.rules.intervals import advice_on_functions, picks_from_intervals, square_game
from exactgames.formats.rules.lines_of_play import Point, merge
from exactgames.formats.rules.node_count import least_nodes
from exactgames.formats.rules.sizes import BLIND, advice, indexed_game, is_two_blind_picks
from exactgames.formats.rules.statements import (
    NAME,
    Deal,
    Draw,
    Forget,
    Let,
    Pick,
    Script,
    Setup,
    names_defined,
    parse_script,
)
from exactgames.kinds.bitree.building import AnyTree, tree_of
from exactgames.kinds.continuous.game import ContinuousGame, require_free_of_hands
from exactgames.kinds.square.picks import parse_interval
from exactgames.kinds.tree.game import TreeGame
from exactgames.kinds.tree.layout import Pair, probability_of, require_nodes
from exactgames.kinds.tree.rules import Audience, Player, Table, played_out
from exactgames.kinds.unsized.game import UnsizedGame

T = TypeVar("T")

REMEMBERED_VALUES = 10_000  # of each formula, so that memory does not grow with the number of plays


def parse_rules(text: str, parameters: Mapping[str, Exact], *notes: str) -> Game:
    """Return the game that a text in the rules language describes.

    With continuous hands, two trees are built: one for when the first hand is the higher, and one for when it is the
    lower. If a range has a free size or no end, or the players pick from intervals, no tree is built.
    """
    with advice_on_functions(text):
        script = parse_script(text)
    hands = hands_of(script)
    interpreter = Interpreter(script, parameters, hands)
    with interpreter.naming_the_line():
        interpreter.bind_names()
    if script.plays[0][1].has_pair:
        require_finite(interpreter, hands)
    if picks_from_intervals(script):
        interpreter.require_known_parameters()
        with interpreter.naming_the_line():
            assumptions = interpreter.read_assumptions()
        return square_game(script, parameters, notes)._changed(_assumptions=assumptions)
    if interpreter.sizes or interpreter.endless:
        return without_tree(interpreter, text, notes)
    if not hands:
        return build_tree(Interpreter(script, parameters), notes)
    require_free_of_hands(parameters, hands)
    above, below = (build_tree(Interpreter(script, parameters, hands, side), notes) for side in (1, -1))
    if_above, if_below = (cast(TreeGame, tree)._changed(_assumptions=()) for tree in (above, below))
    return ContinuousGame(if_above, if_below, hands, above._assumptions, above.title, above.notes)


def require_finite(interpreter: "Interpreter", hands: tuple[str, ...]) -> None:
    """Refuse pairs of payoffs in rules that state no single finite tree."""
    if hands:
        reason = "continuous hands. Deal from a finite deck, such as 1..10"
    elif picks_from_intervals(interpreter.script):
        reason = "picks from intervals. Pick from a range, such as 0..10"
    elif interpreter.endless:
        reason = f"the range without end on line {interpreter.endless}. Give it an end"
    elif interpreter.sizes:
        reason = f"a free size. Set it, as in {' '.join(f'{name}=4' for name in sorted(interpreter.sizes))}"
    else:
        return
    raise GameError(
        f"Line {interpreter.script.plays[0][0]}: a pair of payoffs cannot go with {reason}, "
        "or give only the first player's payoff of a zero-sum game."
    )


def without_tree(interpreter: "Interpreter", text: str, notes: tuple[str, ...]) -> Game:
    """Return a matrix for every size or without end, or else rules that wait for their sizes."""
    script, parameters, sizes = interpreter.script, interpreter.parameters, sorted(interpreter.sizes)
    is_blind, is_endless, stems = is_two_blind_picks(script), bool(interpreter.endless), sorted(interpreter.stems)
    if is_endless and not is_blind:
        raise GameError(
            f"Line {interpreter.endless}: a range without end can be solved only where {BLIND}. "
            "End the first pick with 'secretly', or give the range an end."
        )
    interpreter.require_known_parameters()
    with interpreter.naming_the_line():
        assumptions = interpreter.read_assumptions()
    if is_blind and (not sizes or (len(sizes) == 1 and not is_endless and not stems)):
        return indexed_game(script, parameters, notes)._changed(_assumptions=assumptions)
    values = {name: symbol(name) for name in sorted(interpreter.parameter_names)} | dict(parameters)
    reason = advice(sizes, is_blind, stems, is_endless)
    return UnsizedGame(
        parse_rules,
        text,
        tuple(values.items()),
        tuple(stems),
        tuple(sizes),
        reason,
        script.players,
        script.title,
        notes,
    )


def build_tree(interpreter: "Interpreter", notes: tuple[str, ...]) -> AnyTree:
    """Check the interpreter's script and build its tree. An error in a statement names its line."""
    script = interpreter.script
    with interpreter.naming_the_line():
        interpreter.bind_names()
        interpreter.read_assumptions()  # so that a size that they exclude is refused before any work
        interpreter.require_size()
        tree = tree_of(played_out(interpreter.play, script.players), script.players)
        assumptions = interpreter.read_assumptions()  # now that it is known which indexed symbols occur
    interpreter.require_known_parameters()
    unused = [name for name in interpreter.parameters if name not in interpreter.parameter_names]
    remarks = [f"{', '.join(unused)} was set, but no play of this game uses it."] if unused else []
    notes = (*notes, *interpreter.notes, *remarks)
    return tree._changed(title=script.title, notes=notes, _assumptions=assumptions)


class Watched(dict[str, Exact]):
    """The values of one play, which report each name that a formula asks for. Only so are indexed symbols found."""

    def __init__(self, values: Mapping[str, Exact], report: Callable[[str, bool], None]) -> None:
        super().__init__(values)
        self.report = report

    def __contains__(self, name: object) -> bool:
        self.report(str(name), is_known := super().__contains__(name))
        return is_known


class Saved(NamedTuple):
    """The state of a play after some `steps`, from which a later play can go on. Its dictionaries never change."""

    steps: int
    statements: int  # how many of the setup are done
    point: Point
    values: dict[str, Exact]
    labels: dict[str, str]
    told: dict[str, list[int]]  # the steps that may have told a player each name's value


class Interpreter:
    """Plays a script once for each call of `play`, and keeps the number of the current line in `line`."""

    def __init__(
        self, script: Script, parameters: Mapping[str, Exact], hands: tuple[str, ...] = (), side: int = 0
    ) -> None:
        """Prepare to play a script. With continuous `hands`, `side` is the sign of the first minus the second."""
        self.secrets, self.sign_of = set(hands), sign_given(hands, side)
        self.script, self.parameters = script, parameters
        self.root, self.notes = merge(script.plays)
        self.line = 0
        self.decks: dict[int, list[Card]] = {}
        self.words: dict[str, Exact] = {}  # the cards that have names, such as K
        self.parameter_names: set[str] = set()
        self.constants: dict[str, Exact] = {}  # the values that are the same in every play
        self.defined: dict[str, int] = {}  # the line that gives each name its value
        self.stems: set[str] = set()  # the symbols whose index is a formula
        self.sizes: set[str] = set()  # the free parameters on which a range depends
        self.endless = 0  # the line of a range without end, if there is one
        self.saved: list[Saved] = []  # the state before each statement and move of the last play
        self.evaluated: dict[int, tuple[list[str], dict[object, Exact]]] = {}  # each formula's names and known values

    @contextmanager
    def naming_the_line(self) -> Iterator[None]:
        """Put the number of the current line in front of the message of any `GameError`."""
        try:
            yield
        except GameError as error:
            message = str(error)
            raise type(error)(f"Line {self.line}: {message[0].lower()}{message[1:]}") from None

    def through(self, numbered: list[tuple[int, T]]) -> Iterator[T]:
        """Yield the items, with `line` set to the number of each."""
        for number, item in numbered:
            self.line = number
            yield item

    def bind_names(self) -> None:
        """Read the decks, and tell the parameters from the names that the rules define."""
        defined = self.defined
        used: list[tuple[int, set[str]]] = []
        behind = {name: set(symbols_in([value])) for name, value in self.parameters.items()}  # the free names in each
        for statement in self.through(self.script.setup):
            names = names_used(statement)
            free = set[str]().union(*(behind.get(name, {name}) for name in names - set(self.words)))
            self.read_deck(statement, defined, free)
            self.stems.update(*(formula.stems() for formula in formulas_in(statement)))
            used.append((self.line, names - set(defined)))
            for name in names_defined(statement):
                behind[name] = free if isinstance(statement, Let) else set()
                if name in defined or name in self.words:
                    raise GameError(f"{quoted(name)} already names something else. Choose another name.")
                defined[name] = self.line
        for play in self.through(self.script.plays):
            used.append((self.line, play.payoff.names() - set(defined)))
            self.stems |= play.payoff.stems()
            for shown in {action.label for action in play.actions if not action.player} - set(defined):
                raise GameError(
                    f"there is no {quoted(shown)} to show. Deal it first, as in 'deal z to nobody from 1..3'."
                )
        for names in self.through(used):
            for name in names & set(defined):
                raise GameError(f"{quoted(name)} is used before line {defined[name]} defines it. Swap the lines.")
            self.parameter_names |= names - set(self.words)
        self.constants = {name: value for name, value in self.parameters.items() if name not in defined} | self.words

    def read_assumptions(self) -> tuple[Condition, ...]:
        """Return the conditions of the `assume` lines, which may mention only parameters."""
        conditions: list[Condition] = []
        for text in self.through(self.script.assumptions):
            for part in self.for_each_index(text):
                found = read_conditions(part, self.parameters)
                mentioned = sorted({name for each in SEPARATOR.split(part) for name in parse_expression(each).names()})
                plain = [name for name in mentioned if not self.is_indexed(name)]
                require_known(plain, self.parameter_names, "Leave it out of the assumptions.")
                if not mentioned or not self.parameter_names.isdisjoint(mentioned):
                    conditions += found
        return tuple(conditions)

    def for_each_index(self, text: str) -> Iterator[str]:
        """Yield the parts of an assumption. One such as `d[i] > 0` is repeated for each symbol d[1], d[2], ..."""
        if not ANY_INDEX.search(text):
            yield text
            return
        for part in SEPARATOR.split(text):
            stems = {each[2] for each in ANY_INDEX.finditer(part)}
            if not self.stems.issuperset(stems):
                raise GameError(
                    f"{quoted(part.strip())} cannot be read. Limit one symbol of the rules, as in d[i] > 0."
                )
            yield from instances(part, self.parameter_names, self.parameters) if stems else [part]

    def is_indexed(self, name: str) -> bool:
        """Tell whether a name is one that a symbol such as d[i] may stand for, and that the rules leave free."""
        return name not in self.defined and any(has_stem(name, stem) for stem in self.stems)

    def asked_for(self, name: str, is_known: bool) -> None:
        """Record that a formula has asked for a name, which may be an indexed symbol."""
        if name in self.defined and not is_known:
            raise GameError(f"{quoted(name)} is used before line {self.defined[name]} defines it. Swap the lines.")
        if name not in self.parameter_names and self.is_indexed(name):
            self.parameter_names.add(name)

    def require_known_parameters(self) -> None:
        """Refuse a value for a parameter that the rules do not have."""
        require_known([name for name in self.parameters if not self.is_indexed(name)], self.parameter_names)

    def require_size(self) -> None:
        """Refuse a tree with too many nodes, at the line that takes it past the limit."""
        for nodes in self.through(least_nodes(self.script, self.decks, self.root, self.constants)):
            require_nodes(nodes)

    def read_deck(self, statement: Setup, defined: Collection[str], free: set[str]) -> None:
        """Record the cards that a statement lists, if any, and the worth of each card that is named by a word.

        `free` are the parameters without values on which the statement depends. A range that depends on those, or on
        the play, has no cards yet.
        """
        if isinstance(statement, Forget):
            for name in set(statement.names) - set(defined):
                raise GameError(f"there is no {quoted(name)} to forget. Name a pick or a card from an earlier line.")
            return
        if isinstance(statement, Let) or (isinstance(statement, Deal | Pick) and is_interval(statement.deck)):
            return
        ends = ends_of(statement.deck)
        if len(ends) == 1 or (ends and (free or any(end.stems() or end.names() & set(defined) for end in ends))):
            self.sizes |= free
            self.endless = self.endless or (self.line if len(ends) == 1 else 0)
            return
        if statement.deck:
            cards = parse_deck(statement.deck, {**self.parameters, **self.words})
        elif isinstance(statement, Draw) and all(is_named_outcome(outcome) for outcome, _ in statement.outcomes):
            labels = [outcome.detail for outcome, _ in statement.outcomes]
            if any(label in defined or label in self.parameters for label in labels):
                return
            cards = parse_deck(", ".join(labels) + ",", {})
            self.notes.append(f"Line {self.line}: {', '.join(labels)} were read as words, which are worth 1, 2, ...")
        else:
            return
        self.decks[self.line] = cards
        self.notes += [f"Line {self.line}: {note}" for note in renumbered(cards)]
        for label, worth in cards:
            if label in defined:
                raise GameError(
                    f"{quoted(label)} in this list is a word, but it is also defined above. Rename one of them."
                )
            if re.fullmatch(NAME, label) and self.words.setdefault(label, worth) != worth:
                raise GameError(f"{quoted(label)} has another worth in an earlier list. Keep one order, or rename it.")

    def play(self, table: Table, *players: Player) -> "Exact | Pair":
        """Play the game once, with the builder deciding each move, and return the first player's payoff or a pair.

        What this play shares with the last one is not done again.
        """
        seats = {player.name: player for player in players}
        unchanged, setup = table._unchanged_steps, self.script.setup
        saved = self.saved if unchanged >= 0 else []
        while saved and saved[-1].steps > unchanged:
            saved.pop()
        if saved:
            steps, done, point, values, labels, told = saved.pop()
            table._skip_to(steps)
        else:
            done, point, values, labels, told = 0, self.root, {**self.parameters, **self.words}, {}, {}
        for line, statement in setup[done:]:
            self.line = line
            saved.append(Saved(table._steps, done, point, values, labels, told))
            values = Watched(values, self.asked_for) if self.stems else values.copy()
            done, labels, told = done + 1, labels.copy(), told.copy()
            if isinstance(statement, Forget):
                for name in statement.names:
                    self.forget(seats[statement.player], name, told)
                continue
            start = table._steps
            for step, (name, card) in enumerate(self.perform(statement, table, seats, values), start):
                values[name], labels[name] = card.worth, card.label
                told[name] = [] if isinstance(statement, Let) else [step]
        if self.stems and not setup:
            values = Watched(values, self.asked_for)
        while point.step is not None:
            saved.append(Saved(table._steps, done, point, values, labels, told))
            self.line, (player, label, secretly, forgets) = point.line, point.step
            if forgets:
                self.forget(seats[player], label, told)
            elif player:
                label = seats[player].picks(*point.following, secretly=secretly)
            else:
                self.require_no_hand({label}, "shown")
                told = told | {label: [*told[label], table._steps, table._steps + 1]}
                for seat in players:
                    seat.sees(f"{label} = {labels[label]}")
            point = point.following[label]
        self.line = point.line
        assert point.payoff is not None
        if point.payoff.kind == "pair":
            return Pair(*(self.value_of(each, values) for each in point.payoff.operands))
        return self.value_of(point.payoff, values)

    def value_of(self, formula: Expression, values: Mapping[str, Exact]) -> Exact:
        """Return the value of a formula of the script. It is worked out once for the same values of its names."""
        if self.stems:  # then the names that a formula asks for depend on the play
            return evaluate(formula, values, self.sign_of)
        if id(formula) not in self.evaluated:
            self.evaluated[id(formula)] = list(formula.names() & self.defined.keys()), {}
        names, known = self.evaluated[id(formula)]
        if (value := known.get(key := tuple(map(values.get, names)))) is None:
            value = evaluate(formula, values, self.sign_of)
            if len(known) < REMEMBERED_VALUES:
                known[key] = value
        return value

    def forget(self, player: Player, name: str, told: Mapping[str, list[int]]) -> None:
        """Let a player forget the value of a name, which the steps in `told` have revealed."""
        if self.secrets:
            raise GameError("a player cannot forget in a game with continuous hands. Deal from a finite deck.")
        player._forgets(name, told[name])

    def require_no_hand(self, names: set[str], role: str) -> None:
        """Refuse names that depend on a continuous hand. `role` says, for the message, how they were used."""
        if names & self.secrets:
            raise GameError(f"what depends on a continuous hand cannot be {role}. Use the hands only in payoffs.")

    def perform(
        self, statement: Deal | Draw | Pick | Let, table: Table, seats: dict[str, Player], values: Mapping[str, Exact]
    ) -> list[tuple[str, Card]]:
        """Carry out one statement of the setup, and return the names that it defines, each with its card."""
        audiences: dict[str, Audience] = {**seats, "both": table.both, "nobody": table.nobody}
        deck = self.decks.get(self.line, [])
        if not deck and not isinstance(statement, Let) and ends_of(statement.deck):
            self.require_no_hand(names_used(statement), "an end of a range")
            deck = parse_range(statement.deck, values)
        match statement:
            case Let(name, expression):
                if expression.names() & self.secrets:
                    self.secrets.add(name)
                return [(name, card_for(self.value_of(expression, values)))]
            case Pick(player, name, _, secretly):
                return [(name, seats[player].picks(*deck, secretly=secretly, name=name))]
            case Deal(cards, interval) if is_interval(interval):
                return [(name, card_for(symbol(name))) for name, _ in cards]
            case Deal(cards, _):
                dealt = table.deal(deck, *(audiences[holder] for _, holder in cards))
                return list(zip((name for name, _ in cards), [dealt] if len(cards) == 1 else dealt, strict=True))
            case Draw(name, seen_by, _, outcomes):
                self.require_no_hand(names_used(statement), "part of a chance move")
                chances: dict[Card, Exact] = {}
                for k, (outcome, probability) in enumerate(outcomes):
                    card = deck[k] if deck else card_for(evaluate(outcome, values))
                    chance = probability_of(card.label, evaluate(probability, values))
                    chances[card] = normal(chances.get(card, 0) + chance)
                return [(name, table.chance(chances or deck, audiences[seen_by], name))]


def card_for(worth: Exact) -> Card:
    """Return a card that is labelled with its own worth."""
    return Card(exact_text(worth), worth)


def is_named_outcome(outcome: Expression) -> bool:
    """Tell whether an outcome is a word such as heads, and not a parameter such as b or beta."""
    return (
        outcome.kind == "name"
        and outcome.detail.isalpha()
        and len(outcome.detail) > 2
        and outcome.detail not in GREEK_NAMES
    )


def formulas_in(statement: Setup) -> list[Expression]:
    """Return a statement's formulas, including the ends of a range."""
    if isinstance(statement, Let):
        return [statement.expression]
    if isinstance(statement, Draw) and statement.outcomes:
        return [part for pair in statement.outcomes for part in pair]
    if isinstance(statement, Pick) and is_interval(statement.deck):
        return list(parse_interval(statement.deck))
    return [] if isinstance(statement, Forget) else list(ends_of(statement.deck))


def names_used(statement: Setup) -> set[str]:
    """Return the names in a statement's formulas."""
    return set[str]().union(*(formula.names() for formula in formulas_in(statement)))
