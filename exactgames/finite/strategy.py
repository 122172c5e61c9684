"""Mixed strategies, which are probability distributions over labelled choices, and reading them from user input."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from exactgames.aliases import Json
from exactgames.core.frozen import ReadOnlyMapping
from exactgames.errors import GameError, located, quoted, suggestion
from exactgames.exact.digits import rational_repr, rational_text
from exactgames.exact.formulas import Exact, exact_text, is_rational
from exactgames.exact.rationals import Rational, over_common_denominator, primitive
from exactgames.exact.reading import to_rational
from exactgames.finite.labels import Labels
from exactgames.report import Line, Name, line, variant
from exactgames.report.document import Part
from exactgames.report.numbers import exact


@dataclass(frozen=True, eq=False, repr=False)
class MixedStrategy(ReadOnlyMapping[Fraction]):
    """A read-only mapping from each choice's label to its probability.

    The labels are in the game's order, and include those whose probability is 0. The strategy is stored as whole
    numbers in proportion to the probabilities, and the fractions are worked out on first use.

    >>> strategy = MixedStrategy(("ace", "six", "eight"), [15, 0, 3])
    >>> strategy["ace"], strategy.odds, strategy.support
    (Fraction(5, 6), (5, 0, 1), ('ace', 'eight'))
    >>> print(strategy)
    ace 5/6, eight 1/6
    """

    _labels: Labels
    _weights: Sequence[int]

    @classmethod
    def _from(cls, labels: Labels, probabilities: Sequence[Rational]) -> "MixedStrategy":
        """Return the strategy with these probabilities, one for each label."""
        return cls(labels, over_common_denominator(probabilities)[0])

    @classmethod
    def _pure(cls, labels: Labels, choice: int) -> "MixedStrategy":
        """Return the strategy that always plays the label at index `choice`."""
        return cls(labels, [int(k == choice) for k in range(len(labels))])

    @cached_property
    def probabilities(self) -> tuple[Fraction, ...]:
        """The probabilities, in the game's order."""
        total = sum(self._weights)
        return tuple([Fraction(weight, total) for weight in self._weights])

    @cached_property
    def odds(self) -> tuple[int, ...]:
        """The smallest whole numbers that are in the same proportions as the probabilities."""
        return primitive(self._weights)

    @property
    def support(self) -> Labels:
        """The labels whose probability is not 0."""
        return tuple([label for label, weight in zip(self._labels, self._weights, strict=True) if weight != 0])

    @cached_property
    def _items(self) -> dict[str, Fraction]:
        return dict(zip(self._labels, self.probabilities, strict=True))

    @property
    def _keys(self) -> Labels:
        return self._labels

    def _line(self) -> Line:
        """Return a line that lists the choices that are used, each with its probability."""
        if len(support := self.support) == 1:
            return line("always ", Name(support[0]))
        return chances_line([(label, exact(self[label]), is_rational(self[label])) for label in support])

    def _lines(self, full: bool) -> list[Line]:
        return [self._line()]

    def _data(self) -> dict[str, str]:
        return {label: exact_text(probability) for label, probability in self.items()}

    def _player_keys(self, name: str) -> Json:
        """Return the player's part of a solution's JSON."""
        return {"name": name, "strategy": self._data()}

    @property
    def _mixes(self) -> Sequence["MixedStrategy"]:
        """This strategy alone in a list, to match a behaviour strategy's list of one mixture for each set."""
        return [self]

    def __str__(self) -> str:
        from exactgames.report.text import plain

        return plain(self._line())

    def __repr__(self) -> str:
        return (
            "{"
            + ", ".join(
                f"{label!r}: {rational_repr(chance) if is_rational(chance) else exact_text(chance)}"
                for label, chance in self.items()
            )
            + "}"
        )

    def _repr_html_(self) -> str:
        from exactgames.report.html import inline

        return inline(self._line())


def entries_for(labels: Labels, given: object) -> list[Any]:
    """Return what a user's strategy has for each label, still unread.

    `given` is a list in the order of the labels, or a mapping from labels that may leave out zeros.
    """
    if hasattr(given, "items"):
        by_label = {str(label): number for label, number in given.items()}
        for label in by_label.keys() - set(labels):
            raise GameError(f"This player has no strategy {quoted(label)}.{suggestion(label, labels)}")
        given = [by_label.get(label, 0) for label in labels]
    if len(shape := getattr(given, "shape", (0,))) != 1 and isinstance(given, Iterable):
        raise GameError(f"The strategy is an array of the shape {tuple(shape)}, and must have one dimension.")
    if isinstance(given, str | bytes | Set) or not isinstance(given, Iterable):
        raise GameError(
            f"A strategy is a list of probabilities or a mapping from labels, not a {type(given).__name__}."
        )
    numbers = list(given)
    if len(numbers) != len(labels):
        raise GameError(f"The strategy has {len(numbers)} probabilities, but this player needs {len(labels)}.")
    return numbers


def probabilities_for(labels: Labels, given: object) -> list[Rational]:
    """Read a user's strategy as one exact number for each label, without checking that they form a distribution."""
    probabilities = []
    for label, number in zip(labels, entries_for(labels, given), strict=True):
        with located(f"The probability of {quoted(label)}"):
            probabilities.append(to_rational(number))
    return probabilities


def distribution_for(labels: Labels, given: object) -> MixedStrategy:
    """Read a user's strategy, and raise `GameError` unless it is a probability distribution.

    Besides what `entries_for` accepts, a label alone stands for that pure strategy.
    """
    probabilities = probabilities_for(labels, {given: 1} if isinstance(given, str) else given)
    if min(probabilities) < 0:
        raise GameError(f"The probability of {quoted(labels[probabilities.index(min(probabilities))])} is negative.")
    if sum(probabilities) != 1:
        total = rational_text(sum(probabilities))[:60]
        raise GameError(f"The probabilities add up to {total}. Give exact fractions that add up to 1.")
    return MixedStrategy._from(labels, probabilities)


def chances_line(used: Sequence[tuple[str, Part, bool]]) -> Line:
    """List several choices. Each comes as its label, its probability as written, and whether that is a fraction."""
    parts = list[Part]()
    for place, (label, chance, is_fraction) in enumerate(used):
        gap = before_number(label)[len(label) :] if is_fraction else " with "
        parts += [variant(", ", " and ") if place == len(used) - 1 else ", " * bool(place), Name(label)]
        parts += [variant(gap, " with " if place else " with probability "), chance]
    return line(*parts[1:])


def evenly(names: Line, count: int) -> Line:
    """Return the words for an even mixture of `count` choices with these `names`, as the object of "plays"."""
    return names if count == 1 else line(names, " with probability ", exact(Fraction(1, count)), " each")


def before_number(label: str) -> str:
    """Return a label as it is printed before its probability.

    A label that ends in a number gets a colon, so that "1" and "1/3" do not read as one and a third.
    """
    return f"{label}: " if label.split()[-1].lstrip("-")[:1].isdigit() else f"{label} "


@lru_cache(maxsize=1024)
def always(actions: tuple[str, ...], choice: int) -> MixedStrategy:
    """Return the pure strategy that plays the action at index `choice`. It is cached, so that sets can share it."""
    return MixedStrategy._pure(actions, choice)


class FormulaStrategy(MixedStrategy):
    """A mixed strategy whose probabilities are formulas. `_weights` holds the probabilities themselves."""

    @cached_property
    def probabilities(self) -> tuple[Exact, ...]:
        return tuple(self._weights)

    @cached_property
    def odds(self) -> tuple[int, ...]:
        raise GameError("Probabilities that are formulas have no odds in whole numbers. Use probabilities.")
