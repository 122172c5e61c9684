"""Joins the equilibria of a game and some other notions in one report, as the flags of `equilibria` ask."""

from dataclasses import dataclass

from exactgames.aliases import Json
from exactgames.core.certified import Certified
from exactgames.core.game import Game
from exactgames.core.gate import Gate
from exactgames.errors import GameError
from exactgames.kinds.bimatrix.equilibria import Equilibria
from exactgames.kinds.bimatrix.game import BimatrixGame
from exactgames.kinds.bimatrix.notions.dominance import dominance_in
from exactgames.kinds.bimatrix.notions.notion import Notion, joint_data
from exactgames.kinds.bimatrix.notions.pareto import ParetoOptima
from exactgames.kinds.bimatrix.notions.pure import PureEquilibria
from exactgames.kinds.bimatrix.notions.safety import safety_in
from exactgames.kinds.contract import kind_named, kind_of
from exactgames.kinds.solving import equilibria_of
from exactgames.report import Report, Reportable


@dataclass(frozen=True, repr=False)
class Survey(Reportable):
    """The `listed` equilibria of a `game`, or without them its marked table, and then a section for each notion."""

    game: BimatrixGame
    listed: Certified | None
    notions: tuple[Notion, ...]

    def _report(self, full: bool) -> Report:
        opening = self.game._report(full, is_marked=True) if self.listed is None else self.listed._report(full)
        return [*opening, *self._findings(full)]

    def _findings(self, full: bool) -> Report:
        """Return the sections of the notions."""
        return [block for notion in self.notions for block in notion._section(full)]

    def _data(self) -> Json:
        return joint_data(self.game, self.notions, self.listed)


def bimatrix_of(game: Game, task: str) -> BimatrixGame:
    """Return a game in strategic form with both payoffs, or refuse the named task."""
    if not kind_of(game).general_sums:
        raise GameError(f"{task} needs a matrix or a tree. For this game, use solve.")
    game._require_rational(task)
    form = kind_named("bimatrix").with_both_payoffs(kind_of(game).strategic_form(game))
    assert isinstance(form, BimatrixGame)
    return form


def listed_in(form: BimatrixGame, gate: Gate, held: Certified | None = None) -> Equilibria:
    """Return the checked equilibria of a strategic form. If they are the ones that are `held`, no search is made."""
    found = held if isinstance(held, Equilibria) else equilibria_of(form, gate)
    assert isinstance(found, Equilibria)
    return found


def survey(
    game: Game, listed: Certified | None, gate: Gate, dominance: str | None, safety: bool, pareto: bool
) -> Survey:
    """Return one report of the `listed` equilibria, or without them of the pure ones, and of what else was asked."""
    form = bimatrix_of(game, "Finding equilibria")
    notions: list[Notion] = [PureEquilibria(form)] if listed is None else []
    if dominance:
        notions.append(dominance_in(form, dominance))
    if safety:
        notions.append(safety_in(form, gate))
    if pareto:
        notions.append(ParetoOptima(form, None if listed is None else listed_in(form, gate, listed)))
    return Survey(form, listed, tuple(notions))
