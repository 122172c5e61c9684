"""Answers every task for rules with a free size by asking for that size."""

from collections.abc import Mapping
from typing import NoReturn

from exactgames.core.game import Game
from exactgames.core.gate import Gate
from exactgames.core.solution import Solution
from exactgames.kinds.contract import Figure, Kind, Task, one_size_for_replies
from exactgames.kinds.unsized.game import UnsizedGame


class UnsizedKind(Kind[UnsizedGame, Solution]):
    """The kind that refuses everything, and says which values would make a game."""

    def solve(self, game: UnsizedGame) -> Solution:
        raise game._refusal()

    def certified(self, game: UnsizedGame) -> Game:
        raise game._refusal()

    def stand_in(self, game: UnsizedGame) -> Game:
        raise game._refusal()

    def require(self, game: UnsizedGame, task: Task, called: str) -> None:
        raise game._refusal()

    def figures(self, game: UnsizedGame) -> Mapping[str, Figure]:
        raise game._refusal()

    def way_to_a_matrix(self, game: UnsizedGame) -> str:
        return game._asking_for_values

    def strategic_form(self, game: UnsizedGame) -> Game:
        raise game._refusal()

    def replies(self, game: UnsizedGame, side: int, strategy: object, gate: Gate) -> NoReturn:
        raise one_size_for_replies(game)


KIND = UnsizedKind()
