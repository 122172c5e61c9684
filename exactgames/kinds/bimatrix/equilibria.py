"""Defines the list of all the equilibria of a general-sum game, with its certificate and its JSON form."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exactgames.aliases import Json
from exactgames.core.certified import Certified
from exactgames.core.solution import certificate_for
from exactgames.exact.digits import rational_text
from exactgames.exact.rationals import dot
from exactgames.finite.strategy import MixedStrategy
from exactgames.kinds.bimatrix import grouping, wording
from exactgames.kinds.bimatrix.faces import Entry, Odds
from exactgames.kinds.bimatrix.game import BimatrixGame
from exactgames.kinds.bimatrix.profiles import Equilibrium, NashSubset
from exactgames.kinds.bimatrix.solver import extreme_equilibria
from exactgames.report import Line, Report, line, variant


@dataclass(frozen=True, repr=False)
class Equilibria(Certified):
    """All the Nash equilibria of a `game`. It is a sequence of the extreme ones, with the pure ones first.

    Every other equilibrium is a blend of extreme ones that lie in one of the `subsets`.

    >>> from exactgames import BimatrixGame, equilibria
    >>> found = equilibria(BimatrixGame([[2, 0], [0, 1]], [[1, 0], [0, 2]]))
    >>> len(found), len(found.pure), found.is_finite
    (3, 2, True)
    >>> found[2].row, found[2].payoffs
    ({'R1': Fraction(2, 3), 'R2': Fraction(1, 3)}, (Fraction(2, 3), Fraction(2, 3)))
    """

    game: BimatrixGame
    _extreme: tuple[Equilibrium, ...]
    _tree: list[Entry]
    _subsets: list[list[int]]
    _components: list[list[int]]

    def __hash__(self) -> int:
        return hash(self.game)

    def __len__(self) -> int:
        return len(self._extreme)

    def __iter__(self) -> Iterator[Equilibrium]:
        return iter(self._extreme)

    def __getitem__(self, place: int) -> Equilibrium:
        return self._extreme[place]

    @property
    def pure(self) -> tuple[Equilibrium, ...]:
        """The equilibria in which neither player mixes."""
        return tuple(each for each in self if each.is_pure)

    @property
    def is_finite(self) -> bool:
        """Whether the extreme equilibria are the only ones."""
        return len(self._components) == len(self)

    @cached_property
    def subsets(self) -> tuple[NashSubset, ...]:
        """The maximal Nash subsets, which may overlap. An isolated equilibrium is one by itself."""
        return tuple(NashSubset(tuple(self[place] for place in places)) for places in self._subsets)

    @property
    def components(self) -> tuple[tuple[Equilibrium, ...], ...]:
        """The extreme equilibria in each connected part of the set of all equilibria."""
        return tuple(tuple(self[place] for place in places) for places in self._components)

    @property
    def _subject(self) -> BimatrixGame:
        return self.game

    def _groups(self) -> Json:
        return {"subsets": list(map(list, self._subsets)), "components": list(map(list, self._components))}

    @property
    def certificate(self) -> Json:
        listed = [
            {
                "strategies": [list(map(rational_text, x.probabilities)) for x in each[:2]],
                "payoffs": each._payoff_texts(),
            }
            for each in self
        ]
        tree = [entry[:] if isinstance(entry, list) else entry for entry in self._tree]
        return certificate_for(self.game, {"equilibria": listed, **self._groups(), "tree": tree})

    def _content(self) -> Json:
        listed = [
            {"strategies": [x._data() for x in each[:2]], "payoffs": each._payoff_texts(), "pure": each.is_pure}
            for each in self
        ]
        rest = {"finite": self.is_finite, "notes": list(self.game.notes)}
        return {"kind": "bimatrix", "players": list(self.game.players), "equilibria": listed} | self._groups() | rest

    def _body(self, full: bool) -> Report:
        return [*self.game._report(full, is_marked=True), *self._findings(full)]

    def _findings(self, full: bool) -> Report:
        """Return the list of equilibria, without the game."""
        return wording.listing(self.game.players, self._extreme, self._subsets, self._components, full)

    def _argument(self, full: bool) -> list[Line]:
        return [
            line(
                variant("In each,", "In each equilibrium,"),
                " neither player gains by changing alone. ",
                "A search of all the cases finds no others.",
            )
        ]


def equilibrium_of(game: BimatrixGame, x: Odds, y: Odds) -> Equilibrium:
    """Return the equilibrium that has these odds. Each player's payoff is that of any strategy in use."""
    i, j = (next(k for k, weight in enumerate(odds) if weight) for odds in (x, y))
    first, second = (half._entries for half in game._halves)
    payoffs = Fraction(dot(first[i], y), sum(y)), Fraction(dot(x, (row[j] for row in second)), sum(x))
    return Equilibrium(MixedStrategy(game.rows, x), MixedStrategy(game.columns, y), payoffs)


def in_order(pair: tuple[Odds, Odds]) -> tuple[object, ...]:
    """Return the key that puts first the equilibria that use fewer strategies, and then those that use earlier ones."""
    used = [[k for k, weight in enumerate(odds) if weight] for odds in pair]
    return len(used[0]) + len(used[1]), used, pair


def all_equilibria(game: BimatrixGame) -> Equilibria:
    """Return the equilibria of a game. The caller passes them to the independent checker."""
    game._require_rational("Finding equilibria")
    pairs, tree = extreme_equilibria(*(half._whole()[0] for half in game._halves))
    pairs.sort(key=in_order)
    components = grouping.components(pairs)
    subsets = [places for members in components for places in sorted(grouping.maximal_subsets(pairs, members))]
    return Equilibria(game, tuple(equilibrium_of(game, *pair) for pair in pairs), tree, subsets, components)
