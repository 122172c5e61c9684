"""Finds a best response to a given strategy in a general-sum game, by trying each pure reply."""

from dataclasses import dataclass
from fractions import Fraction

from exactgames.aliases import Json
from exactgames.answers.exact_mixtures import given_mixture
from exactgames.exact.digits import rational_text
from exactgames.exact.rationals import dot
from exactgames.finite.replies import Options, Replies
from exactgames.finite.responses import BestResponse
from exactgames.finite.strategy import MixedStrategy
from exactgames.kinds.bimatrix.game import BimatrixGame
from exactgames.kinds.bimatrix.names import some_of
from exactgames.report import Facts, Report, line
from exactgames.report.arithmetic import vector


@dataclass(frozen=True, repr=False)
class GeneralResponse(BestResponse):
    """A best response with the `payoffs` of both players. `ties` are the other replies that are as good."""

    payoffs: tuple[Fraction, Fraction]
    ties: tuple[str, ...]

    def _report(self, full: bool) -> Report:
        facts = [
            (f"{self.player}'s best response", self.strategy._lines(full)),
            ("Payoffs", [line(vector(self.payoffs))]),
        ]
        return [
            Facts([*facts, (f"As good for {self.player}", [line(some_of(self.ties, full))])] if self.ties else facts)
        ]

    def _data(self) -> Json:
        return super()._data() | {"payoffs": list(map(rational_text, self.payoffs)), "ties": list(self.ties)}


def respond_in_bimatrix(game: BimatrixGame, side: int, given: object) -> GeneralResponse:
    """Return the reply that pays the other player most against a strategy of player `side`. Of ties, take the first."""
    game._require_rational("A best response")
    labels, replies = game._labels(side), game._labels(1 - side)
    odds = given_mixture(given, labels, game.players, side).odds
    earned = [Fraction(dot(odds, row), sum(odds)) for row in game._own(1 - side)]
    top = max(earned)
    best, *ties = (k for k, amount in enumerate(earned) if amount == top)
    conceded = Fraction(dot(odds, (row[best] for row in game._own(side))), sum(odds))
    payoffs = (top, conceded) if side else (conceded, top)
    reply = MixedStrategy._pure(replies, best)
    return GeneralResponse(game.players[1 - side], reply, payoffs[0], payoffs, tuple(replies[k] for k in ties))


def replies_in_bimatrix(game: BimatrixGame, side: int, given: object) -> Replies:
    """Return what both players get from each reply to a mixture of player `side`."""
    game._require_rational("Listing the replies")
    mixture = given_mixture(given, game._labels(side), game.players, side)
    earned, conceded = (
        [Fraction(dot(mixture.odds, entries), sum(mixture.odds)) for entries in lines]
        for lines in (game._own(1 - side), zip(*game._own(side), strict=True))
    )
    options = Options.of("", game._labels(1 - side), earned, max)._replace(others=conceded)
    return Replies(mixture, max(earned), game, side, [options], _is_own=True)
