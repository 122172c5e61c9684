"""The solution of a game with continuous hands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby, pairwise
from math import ceil, floor
from os import PathLike
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from exactgames.continuous.game import ContinuousGame
from exactgames.exact.digits import decimal_text, rational_text
from exactgames.exact.formulas import exact_text, is_rational
from exactgames.matrix.results import certificate_for
from exactgames.matrix.strategy import MixedStrategy
from exactgames.matrix.wording import SUMMARY, favour, value_line
from exactgames.report import Facts, Line, Math, Paragraph, Report, Reportable, joined, line
from exactgames.report.linear import chain, letter
from exactgames.report.numbers import exact, rounded, value_keys
from exactgames.tree.behaviour import BehaviourStrategy

if TYPE_CHECKING:
    from exactgames.continuous.kernel import Kernel
    from exactgames.continuous.steps import Steps

BOUND_UNIT = 10**9
SHOWN_STRETCHES = 10
MOST_THRESHOLDS = 12
BOUNDED = "These step strategies guarantee the bounds exactly. They are close to optimal, and not proved optimal."


class Stretch(NamedTuple):
    """With a hand from `start` up to `stop`, the player acts by `mix`."""

    start: Fraction
    stop: Fraction
    mix: MixedStrategy


@dataclass(frozen=True, repr=False)
class ContinuousSolution(Reportable):
    """Step strategies, and the `bounds` on the value that they prove. If those meet, the strategies are optimal."""

    game: ContinuousGame
    bounds: tuple[Fraction, Fraction]
    _grid: tuple[Fraction, ...]
    _behaviours: tuple[tuple[BehaviourStrategy, ...], ...] = field(compare=False)  # of each player, on each cell

    @property
    def value(self) -> Fraction | None:
        """The value to the first player, or None if it is only bounded."""
        return self.bounds[0] if self.bounds[0] == self.bounds[1] else None

    @property
    def row(self) -> Mapping[str, tuple[Stretch, ...]]:
        """For each information set of the first player, the stretches of hands and what to do with them."""
        return self._strategy(0)

    @property
    def column(self) -> Mapping[str, tuple[Stretch, ...]]:
        """The same for the second player."""
        return self._strategy(1)

    @property
    def thresholds(self) -> Mapping[str, Fraction]:
        """The second player's thresholds b0, b1, ... and the first player's others, a1, a2, ...

        Where the value is only bounded they are guesses: the hands at which the likeliest action changes.
        """
        first, second = (self._changes(side) for side in (0, 1))
        named = {f"b{k}": hand for k, hand in enumerate(second)}
        return MappingProxyType(
            named | {f"a{k}": hand for k, hand in enumerate((h for h in first if h not in second), 1)}
        )

    @property
    def certificate(self) -> dict[str, Any]:
        """A proof for `exactgames.verify`, ready for `json.dump`. Each use builds a new copy."""
        evidence = {
            "value": None if self.value is None else rational_text(self.value),
            "bounds": list(map(rational_text, self.bounds)),
            "grid": list(map(rational_text, self._grid)),
            "strategies": [[behaviour._evidence() for behaviour in cells] for cells in self._behaviours],
        }
        return certificate_for("continuous", self.game, evidence)

    def plot(self, path: str | PathLike[str] | None = None) -> Any:
        """A matplotlib figure of each strategy over the hands, saved as `path` if given."""
        from exactgames.continuous.curves import figure_of

        figure = figure_of(self)
        if path is not None:
            figure.savefig(path)
        return figure

    def _strategy(self, side: int) -> Mapping[str, tuple[Stretch, ...]]:
        cells, avoided = self._behaviours[side], [set(behaviour.unreached) for behaviour in self._behaviours[side]]
        strategy = {}
        for name in self.game.information_sets[side]:
            # Hands that never get to a set take their neighbours' action there, which adds no threshold.
            mix = next(
                (each[name] for each, away in zip(cells, avoided, strict=True) if name not in away), cells[0][name]
            )
            mixes = [mix := (mix if name in away else each[name]) for each, away in zip(cells, avoided, strict=True)]
            runs = (list(run) for _, run in groupby(range(len(cells)), key=mixes.__getitem__))
            strategy[name] = tuple(Stretch(self._grid[run[0]], self._grid[run[-1] + 1], mixes[run[0]]) for run in runs)
        return MappingProxyType(strategy)

    def _changes(self, side: int) -> list[Fraction]:
        pairs = [pair for stretches in self._strategy(side).values() for pair in pairwise(stretches)]
        if self.value is None:
            pairs = [(left, right) for left, right in pairs if likeliest(left.mix) != likeliest(right.mix)]
        hands = sorted({right.start for _, right in pairs}, key=self._grid.index)
        return hands if self.value is not None or len(hands) <= MOST_THRESHOLDS else []

    def _lines(self, side: int, full: bool) -> list[Line]:
        hand, lines = letter(self.game.hands[side]), []
        for name, stretches in self._strategy(side).items():
            if len(stretches) == 1:
                lines.append(line(f"{name}: ", stretches[0].mix._line()))
            elif full or (self.value is not None and len(stretches) <= SHOWN_STRETCHES):
                lines.append(line(f"{name}:"))
                lines += [
                    line("  ", chain("<", exact(start), hand, exact(stop)), ": ", mix._line())
                    for start, stop, mix in stretches
                ]
            else:
                lines.append(line(f"{name}: ", outline(stretches)))
        return lines or [line("has no move")]

    def _facts(self, full: bool) -> list[tuple[str, list[Line]]]:
        players, (lower, upper), names = self.game.players, self.bounds, self.thresholds.items()
        if self.value is None:
            value = line("only bounded: from ", in_full(lower), " to ", in_full(upper))
            thresholds = line("not proved: ", joined(line(f"{name} near ", rounded(hand, 3)) for name, hand in names))
        elif is_rational(self.value):
            value = line(value_line(self.value, full=True), f"  ({favour(players, self.value)})")
        else:
            value = line(exact(self.value))
        if self.value is not None:
            thresholds = joined(line(f"{name} = ", exact(hand)) for name, hand in names)
        facts = [("Value", [value]), *((name, self._lines(side, full)) for side, name in enumerate(players))]
        return facts + ([("Thresholds", [thresholds])] if names else [])

    def _report(self, full: bool) -> Report:
        proof = (
            BOUNDED
            if self.value is None
            else "Checked exactly: with no hand can either player do better against the other."
        )
        summary = [Paragraph(line(SUMMARY))] if self.value is None and not full else []
        return [*self.game._report(full), Facts([*self._facts(full), ("Proof", [line(proof)])]), *summary]

    def _answer(self) -> dict[str, Any]:
        """The JSON keys for the value, the strategies and the thresholds."""

        def written(stretch: Stretch) -> dict[str, Any]:
            return {"from": exact_text(stretch.start), "to": exact_text(stretch.stop), "mix": stretch.mix._data()}

        def threshold(hand: Fraction) -> dict[str, Any]:
            if self.value is None:
                return {"exact": None, "decimal": decimal_text(hand, 3), "proved": False}
            return {
                "exact": exact_text(hand),
                "decimal": decimal_text(hand) if is_rational(hand) else None,
                "proved": True,
            }

        value: dict[str, Any]
        if self.value is None:
            middle = decimal_text(sum(self.bounds) / Fraction(2))
            value = {"value": None, "decimal": middle, "bounds": list(map(rational_text, self.bounds))}
        else:
            value = value_keys(self.value) if is_rational(self.value) else {"value": exact_text(self.value)}
        players = [
            {"name": name, "strategy": {key: list(map(written, each)) for key, each in self._strategy(side).items()}}
            for side, name in enumerate(self.game.players)
        ]
        return value | {
            "players": players,
            "thresholds": {name: threshold(hand) for name, hand in self.thresholds.items()},
        }

    def _data(self) -> dict[str, Any]:
        return {"kind": "continuous", **self._answer(), "symbols": [], "notes": list(self.game.notes)}


def in_full(bound: Fraction) -> Math:
    """Every digit of a bound, since rounding could move it past the value."""
    return rounded(bound, len(rational_text(abs(bound.numerator) * BOUND_UNIT // bound.denominator)))


def likeliest(mix: MixedStrategy) -> str:
    return max(mix, key=mix.__getitem__)


def outline(stretches: Sequence[Stretch]) -> Line:
    """A long step strategy in a few words."""
    runs = [(action, list(run)[-1].stop) for action, run in groupby(stretches, key=lambda each: likeliest(each.mix))]
    if len(runs) > SHOWN_STRETCHES:
        return line(f"{len(stretches):,} steps")
    parts = [line(f"{action} up to about ", rounded(stop, 3)) for action, stop in runs[:-1]]
    return line(f"{len(stretches):,} steps; mostly ", joined([*parts, runs[-1][0]], ", then "))


def solution_from(
    game: ContinuousGame, kernels: Sequence["Kernel"], steps: "Steps", lower: Any, upper: Any
) -> ContinuousSolution:
    from exactgames.exact.algebraic import as_fraction
    from exactgames.lp.sparse import whole_numbers

    low, high = as_fraction(lower), as_fraction(upper)
    if low < high:
        low, high = Fraction(floor(low * BOUND_UNIT), BOUND_UNIT), Fraction(ceil(high * BOUND_UNIT), BOUND_UNIT)
    behaviours = tuple(
        tuple(
            BehaviourStrategy._realising(game._above._layout, side, kernels[side].own, whole_numbers(plan)[0])
            for plan in plans
        )
        for side, plans in enumerate(steps.plans)
    )
    return ContinuousSolution(game, (low, high), tuple(map(as_fraction, steps.grid)), behaviours)
