"""Puts the name of an information set into English, for a printed page.

Rules name a set by the events that its player has seen, as in "holding J, after Ann check, Bob bet". Only the wording
changes here. A name that a user chose and that has no such form stays as it is.
"""

import re
from collections.abc import Iterable

from exactgames.kinds.tree.layout import Layout
from exactgames.report import Line, Math, Name, joined, line, listed
from exactgames.report.document import capitalised as capitalised
from exactgames.report.linear import chain
from exactgames.report.names import as_symbol, called, name_math

COMMA = re.compile(r", (?![^(\[]*[)\]])")  # one that is outside brackets
OPENING = re.compile(r"(at|after|before|with|when|if|in|on|[a-z]{2,}ing)\b")
PLAYER = re.compile(r"[A-Z]\w*(?: [A-Z0-9]\w*)*")
NUMBER = re.compile(r"(-?)(\d+)(?:/(\d+))?")


class Places:
    """Words the names of the information sets of one tree.

    >>> import exactgames as eg
    >>> places = Places(eg.catalog.kuhn_poker()._layout)
    >>> "".join(places.opening("holding J, after Ann check, Beth bet"))
    "Holding J, after Ann's check and Beth's bet"
    """

    def __init__(self, layout: Layout) -> None:
        self.sets = layout.sets
        self.actions = {action for sets in layout.sets for each in sets for action in each.actions}

    def __call__(self, name: str) -> Line:
        """Return a phrase that says when the set comes up, such as "at the start"."""
        events = COMMA.split(name)
        first = next((k for k, event in enumerate(events) if event.startswith("after ")), len(events))
        phrases = [self.sight(event) for event in events[:first]]
        if later := events[first:]:
            later[0] = later[0].removeprefix("after ")
            phrases.append(line("after ", listed(map(self.event, later))))
        return joined(phrases)

    def opening(self, name: str) -> Line:
        """Return the phrase for the start of a sentence."""
        return capitalised(self(name))

    def of(self, side: int, number: int) -> Line:
        """Return the phrase for the set of a player that has this number."""
        return self(self.sets[side][number].name)

    def sight(self, words: str) -> Line:
        """Word something that a player knows before anyone has moved."""
        if " = " in words:
            return line("when ", stated(words))
        if words.startswith("holding "):
            return line("holding ", Name(words.removeprefix("holding ")))
        if re.fullmatch("[a-z]{2,}ing", words):
            return line(f"when {words}")
        return line(words) if OPENING.match(words) else line("in the case ", Name(words))

    def event(self, words: str) -> Line:
        """Word one of the events that follow "after"."""
        if words in self.actions or " " not in words:
            return line(Name(words))
        if " = " in words:
            return line("seeing that ", stated(words))
        if words.startswith("holding "):
            return line("drawing ", Name(words.removeprefix("holding ")))
        for space in re.finditer(" ", words):
            before, action = words[: space.start()], words[space.end() :]
            if action in self.actions:
                player, _, what = before.rpartition(" ")
                if PLAYER.fullmatch(before):
                    return move(before, action)
                if player and as_symbol(what):
                    return line(f"{called(player)}'s choice ", equation(what, action, " as "))
                return line(f"{before} ", Name(action))
        return line(words)


def move(player: str, action: str) -> Line:
    """Return a noun phrase for a player's action, such as "Ann's bet"."""
    return line(f"{called(player)}'s ", "" if action.isalpha() and action[2:] else "move ", Name(action))


def stated(words: str) -> Line:
    """Word a result of chance, which a name gives in the form "coin = heads"."""
    name, label = words.split(" = ", 1)
    return equation(name, label, " is ")


def equation(name: str, label: str, verb: str) -> Line:
    """Say what a named result is: by a formula if the name is a symbol, and otherwise with the `verb`."""
    value: Math | Name = Name(label)
    if found := NUMBER.fullmatch(label):
        value = Math(label, rf"{found[1]}\tfrac{{{found[2]}}}{{{found[3]}}}" if found[3] else label)
    if as_symbol(name):
        return line(chain("=", name_math(name), value if isinstance(value, Math) else name_math(label)))
    return line(Name(name), verb, value)


def in_turn(actions: Iterable[str]) -> Line:
    """Return actions that follow one another, as in "check and then call"."""
    first, *later = map(Name, actions)
    return line(first, " and then ", listed(later)) if later else line(first)
