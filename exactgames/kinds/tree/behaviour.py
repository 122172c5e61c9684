"""Behaviour strategies, which give a distribution over the actions at each of a player's information sets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from exactgames.aliases import Json
from exactgames.core.frozen import ReadOnlyMapping
from exactgames.errors import GameError, counted, located, quoted, suggestion
from exactgames.exact.digits import rational_text
from exactgames.finite.labels import Labels
from exactgames.finite.sequences import Sequences
from exactgames.finite.strategy import MixedStrategy, always, distribution_for
from exactgames.kinds.tree.layout import LEAF, InformationSet, Layout
from exactgames.kinds.tree.places import Places
from exactgames.report import Line, Name, joined, line, variant
from exactgames.report.document import STOP
from exactgames.report.text import plain

SHOWN_SETS = 40


@dataclass(frozen=True, eq=False, repr=False)
class BehaviourStrategy(ReadOnlyMapping[MixedStrategy]):
    """A read-only mapping from each information set's name to a `MixedStrategy` over its actions.

    >>> import exactgames as eg
    >>> again = eg.Move("Ann", {"left": 1, "right": 0})
    >>> strategy = eg.solve(eg.TreeGame(eg.Move("Ann", {"stop": 2, "go": again}), ["Ann", "Bob"])).row
    >>> strategy["at the start"]["stop"], strategy.is_pure, strategy.unreached
    (Fraction(1, 1), True, ('after go',))
    """

    _layout: Layout
    _side: int
    _mixes: Sequence[MixedStrategy]

    @classmethod
    def _pure(cls, layout: Layout, side: int, choices: Sequence[int]) -> "BehaviourStrategy":
        """Return the strategy that always plays action `choices[k]` at information set k."""
        sets = zip(layout.sets[side], choices, strict=True)
        return cls(layout, side, [always(each.actions, choice) for each, choice in sets])

    @classmethod
    def _realising(
        cls, layout: Layout, side: int, sequences: Sequences, weights: Sequence[int], choices: Sequence[int] = ()
    ) -> "BehaviourStrategy":
        """Return the strategy whose realisation plan is in proportion to these weights on the player's sequences.

        At a set that the weights never reach, it plays the action in `choices`, or the first if there are no `choices`.
        The player must have perfect recall.
        """
        mixes = []
        for each, (k, parent, branches) in zip(layout.sets[side], sequences.decisions, strict=True):
            if weights[parent]:
                mixes.append(MixedStrategy(each.actions, weights[branches.start : branches.stop]))
            else:
                mixes.append(always(each.actions, choices[k] if choices else 0))
        strategy, pairs = cls(layout, side, mixes), zip(layout.sets[side], sequences.decisions, strict=True)
        vars(strategy)["unreached"] = tuple([each.name for each, (_, parent, _) in pairs if not weights[parent]])
        return strategy

    @property
    def _sets(self) -> tuple[InformationSet, ...]:
        return self._layout.sets[self._side]

    @cached_property
    def unreached(self) -> tuple[str, ...]:
        """The names of the information sets that this strategy's own choices avoid. Play there never matters."""
        reached, stack = set(), [True]
        for owner, detail in self._layout.nodes():
            is_open = stack.pop()
            if owner == self._side and is_open:
                reached.add(detail)
                stack += [weight != 0 for weight in reversed(self._mixes[detail]._weights)]
            elif owner != LEAF:
                stack += [is_open] * len(self._layout.branches(owner, detail))
        return tuple(each.name for k, each in enumerate(self._sets) if k not in reached)

    @property
    def is_pure(self) -> bool:
        """Whether the strategy plays one action for certain at every information set."""
        return all(len(mix.support) == 1 for mix in self._mixes)

    @cached_property
    def _items(self) -> dict[str, MixedStrategy]:
        return {each.name: mix for each, mix in zip(self._sets, self._mixes, strict=True)}

    @property
    def _is_short(self) -> bool:
        """Whether there are few enough information sets for a summary to list them all."""
        return len(self._mixes) <= SHOWN_SETS

    def _lines(self, full: bool) -> list[Line]:
        """Return the lines of a report. The only choice in a simultaneous game needs no name."""
        return self._mixes[0]._lines(full) if self._layout.is_simultaneous else self._set_lines(full)

    def _set_lines(self, full: bool) -> list[Line]:
        """Return a line for each information set, or only counts if there are many and `full` is false."""
        if not self._mixes:
            return [line("has no move")]
        if not (full or self._is_short):
            mixed = sum(len(mix.support) > 1 for mix in self._mixes)
            sets = counted(len(self._mixes), "information set")
            return [line(f"mixes at {mixed:,} of {sets}, and avoids {len(self.unreached):,}", STOP)]
        avoided, places = set(self.unreached), Places(self._layout)
        aside = variant(" (not reached)", " (though the earlier moves avoid this).")
        return [
            line(self._advice(name, places.opening(name)), aside if name in avoided else STOP)
            for name in self._by_holding()
        ]

    def _advice(self, name: str, place: Line) -> Line:
        """Say what to do at one set. Print has the words `place` for its name."""
        mix = self[name]
        if len(mix.support) == 1:
            return line(variant(f"{name}: always ", place, ", play "), Name(mix.support[0]))
        return line(variant(f"{name}: ", place, ", play "), mix._line())

    def _places(self) -> list[Line]:
        """Return the words for each set in print, in the order of the mixtures."""
        return list(map(Places(self._layout), self))

    def _by_holding(self) -> list[str]:
        """Return the names of the sets, with those for one card together, and the cards in the order of the deck."""
        return [self._sets[k].name for k in self._layout.in_order(self._side)]

    def _line(self, unlike: "BehaviourStrategy | None" = None) -> Line:
        """Describe on one line what the strategy does at the information sets that it reaches.

        Sets at which it agrees with `unlike` are left out. If no set is left, the line is empty.
        """
        if self._layout.is_simultaneous:
            return self._mixes[0]._line()
        avoided, places = set(self.unreached), Places(self._layout)
        names = [
            name for name in self._by_holding() if name not in avoided and not (unlike and unlike[name] == self[name])
        ]
        more = f"; and more at {len(names) - SHOWN_SETS:,} other sets" if len(names) > SHOWN_SETS else ""
        shown = joined((self._advice(name, places(name)) for name in names[:SHOWN_SETS]), "; ")
        return line(shown, more) if names else ()

    def _data(self) -> dict[str, dict[str, str]]:
        return {name: mix._data() for name, mix in self.items()}

    def _player_keys(self, name: str) -> Json:
        """Return the player's part of a solution's JSON."""
        return {"name": name, "strategy": self._data(), "unreached": list(self.unreached)}

    def _evidence(self) -> list[list[str]]:
        """Return the strategy as a certificate states it: the probabilities at each set, as text."""
        different = {id(mix): mix for mix in self._mixes}  # most sets share a few pure strategies
        texts = {key: list(map(rational_text, mix.probabilities)) for key, mix in different.items()}
        return [texts[id(mix)].copy() for mix in self._mixes]

    def __str__(self) -> str:
        return "\n".join(map(plain, self._set_lines(full=True)))


def behaviour_for(
    layout: Layout,
    side: int,
    given: Mapping[Any, object],
    read: Callable[[Labels, object], MixedStrategy] = distribution_for,
) -> BehaviourStrategy:
    """Read a user's behaviour strategy, which maps the name of each set to an action or to probabilities.

    A set that the strategy's own choices avoid may be left out. `read` turns what is given for one set into a mixture.
    """
    if isinstance(given, BehaviourStrategy) and given._layout is layout and given._side == side:
        return given
    sets, by_name = layout.sets[side], {str(name): mix for name, mix in given.items()}
    names = [each.name for each in sets]
    for name in sorted(by_name.keys() - set(names)):
        raise GameError(f"This player has no information set {quoted(name, 100)}.{suggestion(name, names)}")
    mixes = []
    for name, actions, _ in sets:
        with located(f"At {quoted(name, 100)}"):
            mixes.append(read(actions, by_name[name]) if name in by_name else always(actions, 0))
    strategy = BehaviourStrategy(layout, side, mixes)
    left_out = set(names) - by_name.keys()
    for name in sorted(left_out and left_out - set(strategy.unreached), key=names.index)[:1]:
        raise GameError(f"The strategy can reach {quoted(name, 100)}, but does not say what to do there. Add it.")
    return strategy
