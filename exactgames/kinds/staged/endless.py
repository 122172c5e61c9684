"""Solves a staged game in which play need never end (Everett 1957, "Recursive games").

`endless_values` finds the values, `ladders` proves them, and `near_optimal` turns that proof into strategies.
"""

from collections.abc import Sequence
from typing import NamedTuple

from exactgames.aliases import Scalar
from exactgames.exact.residues import Residue
from exactgames.kinds.staged.endless_values import Search, climbs
from exactgames.kinds.staged.game import StagedGame
from exactgames.kinds.staged.induction import Components
from exactgames.kinds.staged.ladders import Ladder, Proof, Trap
from exactgames.kinds.staged.near_optimal import Secured, strategies_of
from exactgames.kinds.staged.seats import own
from exactgames.kinds.staged.stage import Play


class Endless(NamedTuple):
    """The proof of a game that need never end. Each field is keyed by seat, as in `ladders.Proof`.

    `secured` holds the strategies that are shown, and `offsets` the amounts of the seats that have `tiers`.
    """

    secured: dict[int, Secured]
    ladders: dict[int, Ladder]
    traps: dict[int, Trap]
    tiers: dict[int, int]
    offsets: dict[int, Scalar]

    @classmethod
    def of(cls, proof: Proof) -> "Endless":
        ranks = {tier: rank for rank, tier in enumerate(sorted(set(proof.tiers.values())), 1)}
        tiers = {seat: ranks[tier] for seat, tier in proof.tiers.items()}
        return cls(strategies_of(proof), proof.ladders, proof.traps, tiers, {s: proof.amounts[s] for s in tiers})

    def plays(self, values: Sequence[Scalar]) -> list[Play]:
        """Return the play in each state. A player who faces an unbounded loss may as well take the first action."""
        mixes = [self.secured[seat].mix if seat in self.secured else 0 for seat in range(2 * len(values))]
        return [Play(value, *mixes[2 * k : 2 * k + 2]) for k, value in enumerate(values)]

    def setting(self, game: StagedGame, plays: Sequence[Play]) -> Proof:
        """Return a proof without ladders, which has the amounts and tiers of this one."""
        search = Search(game)
        search.values = {k: play.value for k, play in enumerate(plays)}
        search.root = next((play.value.root for play in plays if isinstance(play.value, Residue)), None)
        search.unbounded = {seat: (tier, self.offsets[seat]) for seat, tier in self.tiers.items()}
        return search.proof(search.values)

    def short_seats(self, plays: Sequence[Play]) -> list[int]:
        """Return the seats with a finite value whose strategies secure less than that."""
        finite = (seat for seat in self.secured if seat not in self.tiers)
        return [seat for seat in finite if self.secured[seat].amount != own(plays[seat // 2].value, seat)]


def solve_endless(game: StagedGame, components: Components) -> tuple[list[Play], Endless]:
    """Return the play in every state, and its proof. Raise `GameError` if the values are not found or not proved."""
    search = Search(game)
    for component in components:
        search.solve(component)
    proof = search.proof(range(len(game._states)))
    for component in components:
        if not climbs(proof, component):
            raise search.unproved(component)
    found = Endless.of(proof)
    return found.plays([search.values[k] for k in range(len(game._states))]), found
