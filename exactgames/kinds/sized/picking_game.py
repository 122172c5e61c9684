"""The base class of games in which each player picks a number unseen, and one formula gives the payoff."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, Self, TypeVar

from exactgames.core.game import Game
from exactgames.exact.conditions import Condition
from exactgames.exact.expressions import Expression
from exactgames.exact.formulas import Exact
from exactgames.exact.writing import formula_text
from exactgames.finite.labels import PLAYERS, Labels, checked_labels
from exactgames.kinds.sized.picks import parameter_formulas
from exactgames.validation import as_texts


class AnyPick(Protocol):
    """A pick from a range of whole numbers, or from an interval."""

    @property
    def name(self) -> str: ...

    def replaced(self, formulas: Mapping[str, Expression]) -> Self: ...


P = TypeVar("P", bound=AnyPick)


@dataclass(frozen=True, init=False, repr=False)
class PickingGame(Game, Generic[P]):
    """The `payoff` of two `picks`, of which the first is the first player's.

    The constructor of a subclass takes those two first, checks them, and passes them to `_fill`.
    """

    _picks: tuple[P, P]
    _payoff: Expression
    players: Labels
    _assumptions: tuple[Condition, ...]
    title: str = field(compare=False)
    notes: tuple[str, ...] = field(compare=False)

    def _fill(
        self, payoff: Expression, picks: Sequence[P], players: Iterable[object], title: str, notes: Iterable[str]
    ) -> None:
        vars(self).update(
            _picks=tuple(picks),
            _payoff=payoff,
            players=players if players is PLAYERS else checked_labels("players", players, 2),
            _assumptions=(),
            title=str(title),
            notes=as_texts("notes", notes),
        )

    @property
    def _names(self) -> tuple[str, str]:
        return self._picks[0].name, self._picks[1].name

    def _substituted(self, values: Mapping[str, Exact]) -> dict[str, object]:
        formulas = parameter_formulas(values, self._names)
        make: Any = type(self)
        twin = make(self._payoff.replaced(formulas), [pick.replaced(formulas) for pick in self._picks])
        return {"_payoff": twin._payoff, "_picks": twin._picks}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.title or formula_text(self._payoff)!r}>"
