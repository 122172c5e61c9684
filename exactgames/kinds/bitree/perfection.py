"""Defines the list of the subgame-perfect equilibria of a tree, with its report and its JSON form."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from exactgames import limits
from exactgames.aliases import Json
from exactgames.errors import GameError, counted
from exactgames.exact.digits import rational_text
from exactgames.finite.strategy import always
from exactgames.kinds.bimatrix.wording import FULL, strategy_line
from exactgames.kinds.bitree.confirming import confirm
from exactgames.kinds.bitree.game import GeneralSumTree
from exactgames.kinds.bitree.induction import COUNTLESS, Induction
from exactgames.kinds.bitree.subgames import TOO_HARD, Moves, Subgames
from exactgames.kinds.tree.behaviour import SHOWN_SETS, BehaviourStrategy
from exactgames.kinds.tree.layout import CHANCE, LEAF
from exactgames.kinds.tree.places import Places, move
from exactgames.progress import announce
from exactgames.report import (
    Block,
    Facts,
    Heading,
    Line,
    Math,
    Paragraph,
    Report,
    Reportable,
    Table,
    joined,
    line,
    listed,
    variant,
)
from exactgames.report.arithmetic import vector
from exactgames.report.document import STOP

SHOWN_PROFILES = 10
SHOWN_OUTCOMES = 40
SHOWN_PLACES = 5
CONFIRMED = "Each one that is listed passed an exact test of best responses in every subgame."
UNCERTIFIED = "the subgame-perfect equilibria"

Payoffs = tuple[Fraction, Fraction]


class Profile(NamedTuple):
    """A behaviour strategy for each player, `row` and `column`, and the `payoffs` that the two then get."""

    row: BehaviourStrategy
    column: BehaviourStrategy
    payoffs: Payoffs


@dataclass(frozen=True, repr=False)
class SubgamePerfect(Reportable):
    """The subgame-perfect equilibria of a `game`, as a sequence of profiles. If there are very many, it has the first.

    With perfect information they are all the pure ones. Otherwise they are those that play an extreme equilibrium at
    each stage, which include all the pure ones. No certificate covers them, but each has passed an exact test.

    >>> from exactgames import catalog, subgame_perfect
    >>> found = subgame_perfect(catalog.ultimatum(3))
    >>> [tuple(map(int, payoffs)) for payoffs in found.outcomes], found.count, found.is_complete
    ([(3, 0), (2, 1)], 2, False)
    """

    game: GeneralSumTree
    _outcomes: tuple[tuple[Payoffs, int], ...]
    _listed: tuple[tuple[Moves, Payoffs], ...]
    _continua: tuple[str, ...]  # the names of the subgames that have one

    def __hash__(self) -> int:
        return hash(self.game)

    def __len__(self) -> int:
        return len(self._listed)

    def __iter__(self) -> Iterator[Profile]:
        return iter(self._profiles)

    def __getitem__(self, place: int) -> Profile:
        return self._profiles[place]

    @cached_property
    def _profiles(self) -> list[Profile]:
        def strategy(moves: Moves, side: int) -> BehaviourStrategy:
            sets = enumerate(self.game._layout.sets[side])
            mixes = [moves.get((side, k)) or always(each.actions, 0) for k, each in sets]
            return BehaviourStrategy(self.game._layout, side, mixes)

        return [Profile(strategy(moves, 0), strategy(moves, 1), payoffs) for moves, payoffs in self._listed]

    @property
    def outcomes(self) -> Mapping[Payoffs, int | None]:
        """The number of these equilibria, listed or not, that give each pair of payoffs. From 10^15 on it is None."""
        return {payoffs: count if count < COUNTLESS else None for payoffs, count in self._outcomes}

    @property
    def count(self) -> int | None:
        """The number of these equilibria, listed or not. From 10^15 on it is None."""
        return total if (total := sum(count for _, count in self._outcomes)) < COUNTLESS else None

    @property
    def is_complete(self) -> bool:
        """Whether the sequence holds every subgame-perfect equilibrium, mixed ones included.

        Two count as one if they differ only where a player's own moves in the same subgame never lead.
        """
        return not self._continua and self.count == len(self)

    def _summary(self) -> Line:
        """Return the sentences that say how many equilibria there are, and whether mixing gives more."""
        if not self._continua and self.count == 1:
            return line("There is just one subgame-perfect equilibrium.")
        outcomes = f"with {counted(len(self._outcomes), 'outcome')}"
        count = count_line(self.count)
        if not self._continua:
            return line("There are ", count, f" subgame-perfect equilibria, {outcomes}.")
        words = Places(self.game._layout)
        places = joined((variant(name, words(name)) for name in self._continua[:SHOWN_PLACES]), "; ")
        places = line(places, "; and more" * (len(self._continua) > SHOWN_PLACES))
        if self.game.has_perfect_information:
            return line(
                line("There are ", count, f" pure subgame-perfect equilibria, {outcomes}. A player can be tied ("),
                line(places, ") and may then mix. That gives infinitely many more, whose outcomes may differ."),
            )
        return line(
            line("There are infinitely many subgame-perfect equilibria, since a subgame has a continuum (", places),
            line("). Extreme equilibria of the subgames give ", count, f" of them, {outcomes}. "),
            "That list is not complete, and others may have other outcomes.",
        )

    def _profile_lines(self, moves: Moves, payoffs: Payoffs, full: bool) -> list[Line]:
        lines, layout, stop = [], self.game._layout, STOP
        places = Places(layout)
        for side, (player, sets) in enumerate(zip(self.game.players, layout.sets, strict=True)):
            shown = [
                line(
                    strategy_line(moves[side, k]) if (side, k) in moves else "any action",
                    () if layout.is_simultaneous else variant(f" ({each.name})", " ", places(each.name)),
                )
                for k, each in enumerate(sets if full else sets[:SHOWN_SETS])
            ]
            more = f"; and more at {counted(len(sets) - len(shown), 'other set')}" * (len(shown) < len(sets))
            verb = variant(": ", " plays " if shown else " ")
            lines.append(line(player, verb, joined(shown, "; ") or "has no move", more, stop))
        play, path = self._play(moves), line()
        if play and (full or len(play) <= SHOWN_SETS):
            path = line(", after ", variant(", ".join(map(" ".join, play)), listed(move(*each) for each in play)))
        return [*lines, line(variant("Payoffs: ", "The payoffs are "), vector(payoffs), path, stop)]

    def _play(self, moves: Moves) -> list[tuple[str, str]]:
        """Return each move that is made, with its player, or nothing if chance or a mixture decides among them."""
        layout, ends, node, play = self.game._layout, self.game._halves[0]._ends, 0, []
        while (owner := layout.owners[node]) != LEAF:
            if owner == CHANCE or sum((mix := moves[owner, layout.details[node]]).odds) > 1:
                return []
            play.append((self.game.players[owner], mix.support[0]))
            node += 1
            for _ in range(mix.odds.index(1)):
                node = ends[node]
        return play

    def _findings(self, full: bool) -> list[Block]:
        """Return the report without its opening, its heading and its word on checking."""
        blocks: list[Block] = [Paragraph(self._summary())]
        shown = self._listed if full else self._listed[:SHOWN_PROFILES]
        if self.count != len(shown):
            outcomes = list(self.outcomes.items())[: None if full else SHOWN_OUTCOMES]
            rows = [[line(vector(payoffs)), count_line(count)] for payoffs, count in outcomes]
            first = f"The table has the first {len(rows)} outcomes. " * (len(rows) < len(self._outcomes))
            cure = (
                f" {FULL}"
                if self.count == len(self)
                else f" With --full or --json, {len(self):,} are." * (len(shown) < len(self))
            )
            blocks.append(Table([line("Payoffs"), line("Equilibria")], rows))
            blocks.append(
                Paragraph(line(f"{first}Only {len(shown):,} of the equilibria are listed here.", variant(cure)))
            )
        return [
            *blocks,
            Facts(
                [
                    (variant(f"S{k}.", f"Profile {k}" if shown[1:] else "Profile"), self._profile_lines(*each, full))
                    for k, each in enumerate(shown, 1)
                ]
            ),
        ]

    @property
    def _heading(self) -> Heading:
        return Heading("Backward induction" if self.game.has_perfect_information else "Subgame-perfect equilibria")

    def _report(self, full: bool) -> Report:
        checked = Paragraph(line(f"{CONFIRMED} No certificate covers {UNCERTIFIED}."))
        return [*self.game._opening(full), self._heading, *self._findings(full), checked]

    def _content(self) -> Json:
        outcomes = [{"payoffs": list(map(rational_text, pair)), "count": n} for pair, n in self.outcomes.items()]
        profiles = [
            {"strategies": [each.row._data(), each.column._data()], "payoffs": list(map(rational_text, each.payoffs))}
            for each in self
        ]
        return {"count": self.count, "complete": self.is_complete, "continua": list(self._continua)} | {
            "outcomes": outcomes,
            "profiles": profiles,
        }

    def _data(self) -> Json:
        names = {"kind": "bitree", "players": list(self.game.players), "notes": list(self.game.notes)}
        return names | {"subgame_perfect": self._content(), "uncertified": [UNCERTIFIED]}


def count_line(count: int | None) -> Line:
    return line("at least ", Math("10^15", "10^{15}")) if count is None else line(f"{count:,}")


def subgames_of(game: GeneralSumTree) -> Subgames:
    """Return the subgames of a tree, or refuse a tree whose subgames cannot be solved."""
    game._require_rational("Finding subgame-perfect equilibria")
    if not game.has_perfect_recall:
        side = int(game._halves[0]._form.sides[0].forgotten is None)
        raise GameError(
            f"{game._halves[0]._forgetting(side)}, and subgame perfection is decided only with perfect recall. "
            "Use the equilibria of the strategic form."
        )
    return Subgames(game)


def perfect_equilibria(induction: Induction) -> SubgamePerfect:
    """Write out and confirm an equilibrium for each outcome, and as many more as the limits allow."""
    subgames, outcomes = induction.subgames, induction.outcomes[0]
    size = subgames.game.size
    limits.require_at_most(limits.SUBGAME_STEPS, size * len(outcomes), "outcomes times nodes to confirm", TOO_HARD)
    spare = max(min(limits.PROFILES, limits.PROFILE_NODES // size) - len(outcomes), 0)
    profiles: list[tuple[Moves, Payoffs]] = []
    for outcome in outcomes:
        extra = min(outcome.count - 1, spare)
        spare -= extra
        for number in range(1 + extra):
            announce("Confirming the equilibria", len(profiles))
            confirm(subgames, moves := outcome.equilibrium(number), outcome.payoffs)
            profiles.append((moves, (Fraction(outcome.payoffs.first), Fraction(outcome.payoffs.second))))
    counts = tuple(((Fraction(each.payoffs.first), Fraction(each.payoffs.second)), each.count) for each in outcomes)
    return SubgamePerfect(
        subgames.game, counts, tuple(profiles), tuple(each.name for each in induction.continua.values())
    )
