"""The solution of a staged game."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from exactgames.aliases import Json
from exactgames.core.solution import Solution, certificate_for
from exactgames.errors import GameError
from exactgames.exact.conversions import as_fraction
from exactgames.exact.digits import decimal_text, rational_text
from exactgames.exact.formulas import Exact
from exactgames.finite.strategy import MixedStrategy, always
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.kinds.staged.claims import caution_lines, proof_lines, trap_keys
from exactgames.kinds.staged.evidence import evidence
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.solved import SolvedStates
from exactgames.kinds.staged.stage import Mix, matrix_of
from exactgames.kinds.staged.values import is_fraction, plainest, public, text
from exactgames.kinds.staged.wording import staged_report
from exactgames.report import Line, Report
from exactgames.report.numbers import JSON_VALUE_DIGITS, value_keys


class Stage(NamedTuple):
    """The solution of a staged game from one state on.

    `value` is the value to the first player, or None if it is only bounded. `bounds` are proved rational bounds on it,
    or None if it is unbounded or the game has a parameter. `row` and `column` are the players' mixtures in this state,
    with None for a player who has no move there.
    """

    value: Exact
    bounds: tuple[Fraction, Fraction] | None
    row: MixedStrategy | None
    column: MixedStrategy | None


class Policy(Mapping[str, MixedStrategy]):
    """One player's strategy: a read-only mapping from each state in which that player moves to a `MixedStrategy`.

    A state can be looked up as itself or by its name.
    """

    def __init__(self, game: StagedGame, side: int, mix_at: Callable[[int, int], MixedStrategy]) -> None:
        self._game, self._side, self._mix_at = game, side, mix_at

    def __getitem__(self, state: Hashable) -> MixedStrategy:
        place = self._game._places.get(str(state))
        if place is None or not self._game._states[place].actions[self._side]:
            raise KeyError(state)
        return self._mix_at(place, self._side)

    def __iter__(self) -> Iterator[str]:
        return (state.name for state in self._game._states if state.actions[self._side])

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self)) if len(self) <= 100 else f"<Policy for {len(self):,} states>"


class StagedSolution(Solution):
    """The solution of a staged `game`: its value, and the play in every state.

    `value` is what the first player wins from the start. It is a Fraction, a SymPy number or formula, or None if only
    the rational `bounds` are known. An unbounded value is SymPy's `oo` or `-oo`. `row` and `column` give each player's
    mixture in each state, and are optimal to within `epsilon`. Where the roles swap, each player takes over the other's
    strategy.

    >>> from exactgames import Next, StagedGame, solve
    >>> rules = {"first": [[Next("second"), 0], [0, 1]], "second": [[3, 0], [0, 1]]}
    >>> solution = solve(StagedGame(rules.get, "first"))
    >>> print(solution.value, solution.row["first"])
    3/7 R1 4/7, R2 3/7
    """

    game: StagedGame

    @property
    @abstractmethod
    def epsilon(self) -> Fraction:
        """The most by which the strategies may fall short of the value. It is 0 if they are optimal."""

    @abstractmethod
    def at(self, state: Hashable) -> Stage:
        """Return the value of a state, and both players' mixtures there. The state can be given as itself or by its
        name.

        >>> from exactgames import Next, StagedGame, solve
        >>> rules = {"first": [[Next("second"), 0], [0, 1]], "second": [[3, 0], [0, 1]]}
        >>> solution = solve(StagedGame(rules.get, "first"))
        >>> stage = solution.at("second")
        >>> print(stage.value, stage.column)
        3/4 C1 1/4, C2 3/4
        """

    @abstractmethod
    def matrix(self, state: Hashable) -> MatrixGame:
        """Return the matrix game that is played in a state, with the value of each later state in its place.

        Raise `GameError` if the game has a parameter, or if those values are not known as fractions.

        >>> from exactgames import Next, StagedGame, solve
        >>> rules = {"first": [[Next("second"), 0], [0, 1]], "second": [[3, 0], [0, 1]]}
        >>> solution = solve(StagedGame(rules.get, "first"))
        >>> solve(solution.matrix("first")).value
        Fraction(3, 7)
        """

    @abstractmethod
    def _mix(self, k: int, side: int) -> MixedStrategy:
        """Return a player's mixture in the state with index k, where that player must have a move."""

    @property
    def row(self) -> Policy:
        """The first player's mixture in each state in which that player moves."""
        return Policy(self.game, 0, self._mix)

    @property
    def column(self) -> Policy:
        """The second player's mixture in each state in which that player moves."""
        return Policy(self.game, 1, self._mix)

    def _mixes(self, k: int) -> list[MixedStrategy | None]:
        """Return both players' mixtures in the state with index k, with None for a player who has no move there."""
        return [self._mix(k, side) if actions else None for side, actions in enumerate(self.game._states[k].actions)]


@dataclass(frozen=True, repr=False)
class NumericStagedSolution(SolvedStates, StagedSolution):
    """The solution of a staged game without parameters."""

    @cached_property
    def value(self) -> Exact:
        """The value to the first player: a Fraction, a SymPy number, or None if it is only bounded."""
        return self._value(0)

    @property
    def certificate(self) -> Json:
        return certificate_for(self.game, evidence(self))

    def at(self, state: Hashable) -> Stage:
        k = self.game._place(state)
        return Stage(self._value(k), None if self._is_unbounded(k) else self._bounds(k), *self._mixes(k))

    def matrix(self, state: Hashable) -> MatrixGame:
        k = self.game._place(state)
        targets = self.game._states[k].successors()
        if not all(isinstance(self._value(target), Fraction) for target in targets):
            raise GameError("This state's entries are not known as fractions. Use `at` for its solution.")
        rows = matrix_of(self.game._states[k], {target: self._answer.plays[target].value for target in targets})
        labels = (actions or None for actions in self.game._states[k].actions)
        return MatrixGame(
            [list(map(as_fraction, row)) for row in rows], *labels, players=self.game.players, title=str(state)
        )

    def _rounded_value(self, digits: int) -> str:
        if self._is_bounded(0):
            raise GameError("This game's value is only bounded. Use the bounds.")
        if self._is_unbounded(0):
            raise GameError("This game's value is unbounded, so it has no decimal.")
        value = plainest(self._answer.plays[0].value)
        return decimal_text(as_fraction(value), digits) if is_fraction(value) else str(value.decimal(digits))

    def _mix(self, k: int, side: int) -> MixedStrategy:
        actions = self.game._states[k].actions[side]
        mix: Mix = self._answer.plays[k][1 + side]
        if isinstance(mix, int):
            return always(actions, mix)
        if all(map(is_fraction, self._chances(k, side))):
            return MixedStrategy._from(actions, list(map(public, mix)))
        from exactgames.finite.strategy import FormulaStrategy

        return FormulaStrategy(actions, list(map(public, mix)))

    def _argument(self, full: bool) -> list[Line]:
        return proof_lines(self)

    def _cautions(self) -> list[Line]:
        return caution_lines(self)

    def _uncertified(self) -> list[str]:
        has_root = any(hasattr(plainest(play.value), "root") for play in self._answer.plays)
        return ["the conversion of its root into decimals, radicals and polynomials"] * has_root

    def _body(self, full: bool) -> Report:
        return staged_report(self, full)

    def _value_keys(self) -> Json:
        """Return the JSON keys for the value.

        If it is only bounded, they give the bounds and the decimal of their midpoint.
        """
        if self._is_unbounded(0):
            return {"value": text(self._answer.plays[0].value), "decimal": None, "unbounded": True}
        value, (low, high) = plainest(self._answer.plays[0].value), self._bounds(0)
        if self._is_bounded(0):
            return {
                "value": None,
                "decimal": decimal_text((low + high) / 2),
                "bounds": [rational_text(low), rational_text(high)],
            }
        return value_keys(low) if is_fraction(value) else {"value": text(value), "decimal": self.decimal()}

    def _endless_keys(self) -> Json:
        """Return, if there are any, the states in which each player is proved to have no optimal strategy."""
        return trap_keys(self.game, self._endless.traps if self._endless else ())

    def _content(self) -> Json:
        states = list(enumerate(self.game._states))
        players = [
            {
                "name": name,
                "strategy": {
                    state.name: dict(zip(state.actions[side], map(text, self._chances(k, side)), strict=True))
                    for k, state in states
                    if state.actions[side]
                },
            }
            for side, name in enumerate(self.game.players)
        ]
        values = {state.name: None if self._is_bounded(k) else text(self._answer.plays[k].value) for k, state in states}
        return {
            "kind": "staged",
            **self._value_keys(),
            "symbols": [],
            "players": players,
            "values": {
                name: value if len(value or "") <= JSON_VALUE_DIGITS else None for name, value in values.items()
            },
            "epsilon": rational_text(self.epsilon),
            **self._endless_keys(),
            "notes": list(self.game.notes),
        }
