"""Finds a player's probabilities from the opponent's indifference at each information set.

A strategy is optimal exactly if it keeps to the actions that optimal strategies use, makes the opponent indifferent
among those that the opponent uses, and lets no other action do better. The page derives these conditions. Their
solution is read from the optimal set, which the checker has accepted.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product

from exactgames.core.page import Page
from exactgames.kinds.tree.explaining.letters import Letters
from exactgames.kinds.tree.families import Affine, conditions, in_whole_numbers, without_minus, written
from exactgames.kinds.tree.game import TreeGame
from exactgames.kinds.tree.layout import CHANCE
from exactgames.kinds.tree.places import Places, capitalised, in_turn
from exactgames.report import Heading, Line, Math, Name, Table, joined, line, listed
from exactgames.report.arithmetic import bracketed
from exactgames.report.linear import chain, linear
from exactgames.report.numbers import exact

LONGEST_EQUATION = 72  # in characters; a longer one is shown only with its terms collected
MOST_WAYS = 200  # of going on after an unused action

Actions = Sequence[Sequence[int]]  # for each of a player's sets, the actions that were not deleted


def introduce(page: Page, game: TreeGame, both: Sequence[Letters], left: Sequence[Actions]) -> None:
    """Say which further actions are taken to be unused, and what each letter means."""
    places = Places(game._layout)
    page.append(Heading("What is left to choose"))
    guesses = []
    for own, player in zip(both, game._called, strict=True):
        unplayed = [
            line(listed((Name(own.action(s)) for s in unused), " or "), " ", places.of(own.side, k))
            for k in own.order
            if (unused := unused_at(own, k, left[own.side]))
        ]
        guesses += [line(f" that {player} never plays ", joined(unplayed, "; or "), ".")] * bool(unplayed)
    if guesses:
        page.say("Guess", joined(guesses, " Guess also"), " The check at the end will bear this out.")
    letters = [(own, s) for own in both for s in own.symbols]
    for own, player in zip(both, game._called, strict=True):
        if not own.symbols:
            page.say(f"{player} has no choice left.")
        elif len(letters) <= 2 and all(len(steps_to(own, s)) == 1 for own, s in letters):
            for s, symbol in own.symbols.items():
                action = line(Name(own.action(s)), " ", places.of(own.side, own.set_of(s)))
                page.say("Let ", symbol, f" be the probability that {player} plays ", action, ".")
    is_chained = any(len(steps_to(own, s)) > 1 for own, s in letters)
    if len(letters) > 2 or is_chained:
        page.say(
            "Give a letter to the probability of each action in this table. In each situation, the remaining "
            "probability goes to the action that has no letter.",
            " Where actions follow one another, the letter is the probability of playing them all." * is_chained,
        )
        rows = [
            [
                line(own.symbols[s]),
                line(game._called[own.side]),
                capitalised(places.of(own.side, own.set_of(s))),
                in_turn(map(own.action, steps_to(own, s))),
            ]
            for own, s in letters
        ]
        page.append(Table(list(map(line, ["Letter", "Player", "Situation", "Action"])), rows, numeric=False))


def unused_at(own: Letters, k: int, left: Actions) -> list[int]:
    """Return the sequences of a set's actions that were not deleted, but that no optimal strategy uses."""
    return [s for a in left[k] if (s := own.sequences.decisions[k].sequences[a]) not in own.used]


def steps_to(own: Letters, sequence: int) -> list[int]:
    """Return a sequence after those before it, as far back as they are not certain."""
    steps = [sequence]
    while any(own.weights[parent := own.sequences.decisions[own.set_of(steps[0])].parent][:-1]):
        steps.insert(0, parent)
    return steps


class Conditions:
    """What the choices of the `other` player require of the letters of player `own`."""

    def __init__(self, game: TreeGame, own: Letters, other: Letters, left: Actions) -> None:
        self.game, self.own, self.other, self.left = game, own, other, left
        self.places, self.opponent = Places(game._layout), game._called[other.side]

    def usual_way(self, sequence: int) -> list[int]:
        """Return a sequence of the opponent, and those that follow it if the first used action is always taken."""
        following = self.other.sequences.following[sequence]
        return [sequence, *(t for k, _, _ in following for t in self.usual_way(self.other.played(k)[0]))]

    def ways(self, sequence: int) -> Iterator[list[int]]:
        """Yield a sequence of the opponent with those that follow it, for the ways in which the opponent can go on."""
        options = [
            [way for a in self.left[k] for way in self.ways(branches[a])]
            for k, _, branches in self.other.sequences.following[sequence]
        ]
        for parts in islice(product(*options), MOST_WAYS):
            yield [sequence, *(t for part in parts for t in part)]

    def terms(self, way: Sequence[int]) -> list[tuple[int, int]]:
        """Return each used sequence of the player that meets the way at a leaf, with its entry in the sequence form."""
        entries, side = self.game._form.entries, self.own.side
        totals = ((s, sum(entries.get((t, s) if side else (s, t), 0) for t in way)) for s in sorted(self.own.used))
        return [(s, total) for s, total in totals if total]

    def payoff(self, way: Sequence[int], weights: dict[int, Affine]) -> Affine:
        terms = self.terms(way)
        return [sum((entry * weights[s][j] for s, entry in terms), Fraction(0)) for j in range(len(weights[0]))]

    def excess(self, way: Sequence[int], standard: Sequence[int], weights: dict[int, Affine]) -> Affine:
        """Return how much more the player gains against one way than against the `standard` one."""
        pairs = zip(self.payoff(way, weights), self.payoff(standard, weights), strict=True)
        return [(a - b) * (1 - 2 * self.own.side) for a, b in pairs]

    def as_it_stands(self, way: Sequence[int]) -> Math:
        """Return the payoff of a way as a sum of payoffs times probabilities."""
        terms, constant = list[tuple[int, Math]](), 0
        for s, entry in self.terms(way):
            weight = self.own.weights[s]
            if any(weight[:-1]):
                formula = self.own.written(weight)
                terms.append((entry, bracketed(formula) if sum(map(bool, weight)) > 1 else formula))
            else:
                constant += entry
        total = linear(terms, constant)
        return Math(re.sub(r"(?<=\d) \(", "(", total.text), total.latex.replace(r"\,", ""))

    def shown(self, relation: str, standard: Sequence[int], way: Sequence[int]) -> Math:
        """Return the comparison of two ways as it first stands, and then tidied."""
        excess, letters = self.excess(way, standard, self.own.weights), list(self.own.symbols.values())
        if relation == "=" and next(filter(None, excess)) > 0:
            excess = [-entry for entry in excess]
        tidy = without_minus(relation, excess, letters)
        sides = (way, standard) if relation != "=" and self.own.side else (standard, way)
        raw = chain(relation, *map(self.as_it_stands, sides))
        if len(raw.text + tidy.text) > LONGEST_EQUATION:
            raw = chain(relation, *(self.own.written(self.payoff(each, self.own.weights)) for each in sides))
        if len(raw.text + tidy.text) > LONGEST_EQUATION or sorted(raw.text) == sorted(tidy.text):
            return raw
        return Math(f"{raw.text}, that is, {tidy.text}", rf"{raw.latex}, \quad\text{{that is,}}\quad {tidy.latex}")

    def equations(self) -> Iterator[tuple[int, list[int], list[int]]]:
        """Yield a set of the opponent and two ways from it that must pay the same, unless they always do."""
        for k in self.other.order:
            standard, *others = map(self.usual_way, self.other.played(k))
            yield from ((k, standard, way) for way in others if any(self.excess(way, standard, self.own.weights)))

    def deterrents(self) -> Iterator[tuple[int, list[int], list[int]]]:
        """Yield a set, a used way and an unused one for each bound on the family that the opponent's actions set."""
        weights = self.own.family.weights
        facets = {tuple(in_whole_numbers(facet)) for facet in self.own.family.facets}
        facets -= {tuple(in_whole_numbers(weight)) for weight in weights.values() if any(weight)}
        for k in self.other.order if facets else ():
            standard = self.usual_way(self.other.played(k)[0])
            for way in (way for s in unused_at(self.other, k, self.left) for way in self.ways(s)):
                excess = self.excess(way, standard, weights)
                if any(excess) and (facet := tuple(in_whole_numbers(excess))) in facets:
                    facets.remove(facet)
                    yield k, standard, way

    def write(self, page: Page) -> None:
        """Write the equations and their solution, and the range of any letters that stay free."""
        own, family = self.own, self.own.family
        page.append(Heading(f"{self.game._called[own.side]}'s probabilities"))
        equations = list(self.equations())
        for k, standard, way in equations:
            self.compare(page, "=", k, standard, way)
        solved = [
            chain("=", symbol, written(family.weights[s], own.parameters))
            for s, symbol in own.symbols.items()
            if s not in family.free
        ]
        if solved:
            count = "This gives " if len(equations) == 1 else "Together these give "
            free = listed(own.parameters) if own.parameters else ()
            page.say(count, listed(solved), line(", with ", free, " still free") if free else (), ".")
        else:
            page.say(f"No indifference of {self.opponent} restricts ", listed(own.parameters), ".")
        for k, standard, way in (deterrents := list(self.deterrents())):
            self.compare(page, "<=", k, standard, way)
        if own.parameters:
            page.say(
                "Besides, every" if deterrents else "Every",
                " probability must lie between ",
                exact(0),
                " and ",
                exact(1),
                ". That leaves ",
                listed(conditions(family.facets, own.parameters)),
                ".",
            )

    def compare(self, page: Page, relation: str, k: int, standard: Sequence[int], way: Sequence[int]) -> None:
        """Write that a way from the opponent's set `k` pays the same as the `standard` one, or no better."""
        first, second = (Name(self.other.action(each[0])) for each in (standard, way))
        if relation == "=":
            claim, link = line("is indifferent between ", first, " and ", second), " if"
        else:
            claim, link = line("must do no better by ", second, " than by ", first), ", so"
        place = capitalised(self.places.of(self.other.side, k))
        page.say(place, f", {self.opponent} ", claim, self.later(standard, way), link)
        page.display(self.shown(relation, standard, way))

    def later(self, *ways: Sequence[int]) -> Line:
        """Say in brackets how the opponent goes on in these ways, wherever there is still a choice."""
        steps = [(self.other.set_of(t), t) for way in ways for t in way[1:]]
        choices = [
            line(Name(self.other.action(t)), " ", self.places.of(self.other.side, k))
            for k, t in steps
            if len(self.other.played(k) or self.left[k]) > 1
        ]
        return line(" (going on with ", joined(choices, "; "), ")") if choices else ()


def solve_by_indifference(page: Page, game: TreeGame, both: Sequence[Letters], left: Sequence[Actions]) -> None:
    """Write the letters, and find each player's from the indifference of the other."""
    introduce(page, game, both, left)
    parts = [Conditions(game, own, other, left[other.side]) for own, other in (both, both[::-1]) if own.symbols]
    if any(any(each.equations()) or any(each.deterrents()) for each in parts):
        scale = game._form.scale
        page.say(
            "A player who mixes must be indifferent among the actions in the mixture. To compare two actions, add up "
            "the payoffs that can follow each, weighted by the probabilities of the opponent's moves",
            " and of chance" * (CHANCE in game._layout.owners),
            line(". Both sums are multiplied by ", exact(scale), " to clear the fractions") if scale > 1 else (),
            ".",
        )
    for each in parts:
        each.write(page)
