"""The model of a game with continuous hands: a betting tree whose payoffs depend on two private numbers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import chain

from exactgames import limits
from exactgames.aliases import Expr, Json, JsonValue
from exactgames.core.game import Game
from exactgames.errors import GameError, quoted
from exactgames.exact.conditions import Condition
from exactgames.exact.formulas import Exact, exact_text, is_rational, symbol, symbols_in
from exactgames.finite.labels import Labels
from exactgames.kinds.continuous.rules import rules
from exactgames.kinds.tree.game import TreeGame
from exactgames.kinds.tree.layout import LEAF
from exactgames.report import Block, Paragraph, line, listed
from exactgames.report.document import Versions
from exactgames.report.expressions import condition_math

Terms = dict[tuple[int, int], Fraction]  # a polynomial in the hands: for each (i, j), the coefficient of x^i y^j

NO_ROOTS = "A game with continuous hands cannot hold square roots. Use fractions, or a stake in the root's place."


@dataclass(frozen=True, repr=False)
class ContinuousGame(Game):
    """A game in which each player sees a private hand, uniform on [0, 1], and then they bet.

    It is read from rules with a line such as `deal x to I, y to II from [0, 1]`. The payoffs are polynomials in the
    hands on each side of x = y. `hands` holds the names of the two hands and `players` those of their holders. `title`
    and `notes` are printed with the game, and do not affect equality.

    >>> from exactgames import catalog
    >>> game = catalog.von_neumann_poker()
    >>> game.hands, game.symbols, game.information_sets[1]
    (('x', 'y'), ('bet',), {'after I bet': ('fold', 'call')})
    """

    _kind = "continuous"

    _above: TreeGame  # the betting, with the payoffs for when the first player's hand is the higher
    _below: TreeGame  # the same betting, with the payoffs for when it is the lower
    hands: Labels
    _assumptions: tuple[Condition, ...] = ()
    title: str = field(default="", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)

    @property
    def players(self) -> Labels:  # type: ignore[override]  # a game is immutable, so this need not be writable
        return self._above.players

    @property
    def information_sets(self) -> tuple[Mapping[str, Labels], ...]:
        """For each player, the name of each information set and its actions. The hand is not part of the name."""
        return self._above.information_sets

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """The names of the stakes that have no value yet, in alphabetical order."""
        names = symbols_in([*self._numbers(), *(each.difference for each in self._assumptions)])
        return tuple(name for name in names if name not in self.hands)

    @cached_property
    def _is_rational(self) -> bool:
        return False

    @property
    def _is_showdown(self) -> bool:
        """Whether the payoffs depend on the hands only through which is the higher."""
        return not set(symbols_in(self._numbers())) & set(self.hands)

    def _numbers(self) -> Iterable[Exact]:
        return chain(self._above._numbers(), self._below._numbers())

    def _substituted(self, values: Mapping[str, Exact]) -> dict[str, object]:
        require_free_of_hands(values, self.hands)
        return {
            name: tree._changed(**tree._substituted(values))
            for name, tree in (("_above", self._above), ("_below", self._below))
        }

    def _require_rational(self, task: str) -> None:
        raise GameError(
            f"{task} is not available for games with continuous hands, since there are infinitely many. "
            "Deal from a finite deck."
        )

    def _require_numeric_stakes(self, subject: str) -> None:
        """Raise a `GameError` about `subject` if some stake has no value."""
        if self.symbols:
            raise GameError(f"{subject} needs numeric stakes. {self._asking_for_values}")

    def _require_unused(self, names: Iterable[str]) -> None:
        """Raise a `GameError` if a hand or a stake has one of these names, which the answer's formulas need."""
        for name in sorted(set(names) & {*self.symbols, *self.hands}):
            raise GameError(f"{quoted(name)} names a number in the answer. Give that hand or stake another name.")

    @property
    def _conditions(self) -> tuple[Condition, ...]:
        return self._assumptions + self._above._conditions

    def _terms(self, payoff: Exact) -> Terms:
        """Expand a payoff as a polynomial in the hands. The stakes must be numeric."""
        self._require_numeric_stakes("This")
        if is_rational(payoff):
            return {(0, 0): Fraction(payoff)} if payoff else {}
        hands = list(map(symbol, self.hands))
        limits.require_at_most(
            limits.HAND_DEGREE, degree_bound(payoff), "factors of a hand in a payoff", "Use a lower degree."
        )
        polynomial = payoff.as_poly(*hands)
        if polynomial is None or not all(c.is_Rational for c in polynomial.coeffs()):
            raise GameError(
                f"The payoff {quoted(exact_text(payoff))} is not a polynomial with rational coefficients. Make it one."
            )
        return {powers: Fraction(c.p, c.q) for powers, c in polynomial.terms() if c}

    def _rules(self, full: bool) -> list[Block]:
        title = [Paragraph(line(f"{self.title.rstrip('.')}."))] if self.title else []
        stated = rules(self.players, self.hands, self._above._layout, self._below._layout, full)
        return [*title, *stated, *(Paragraph(line(note)) for note in self.notes)]

    def _report(self, full: bool) -> list[Block]:
        conditions = list(map(condition_math, self._assumptions))
        return self._rules(full) + ([Paragraph(line("Assume that ", listed(conditions), "."))] if conditions else [])

    def _opening(self, full: bool) -> list[Block]:
        holders = " and ".join(f"{player} holds {hand}" for player, hand in zip(self.players, self.hands, strict=True))
        opening = f"{self.title or 'Continuous game'}. {holders}, uniform on [0, 1]."
        convention = f"Payoffs go to {self.players[0]}, who maximises."
        return [Versions([Paragraph(line(text)) for text in (opening, convention, *self.notes)], self._rules(full))]

    def _data(self) -> Json:
        """Return the game as a certificate states it."""

        def written(payoff: Exact) -> JsonValue:
            if self.symbols:
                return exact_text(payoff)
            return [[i, j, exact_text(c)] for (i, j), c in sorted(self._terms(payoff).items())]

        tree = self._above._data()
        sides = zip(tree["nodes"], self._above._layout.nodes(), self._below._layout.details, strict=True)
        nodes = [
            {"above": written(above), "below": written(below)} if owner == LEAF else node
            for node, (owner, above), below in sides
        ]
        names = ({"title": self.title} if self.title else {}) | (self._formula_keys() if self.symbols else {})
        return names | {
            "players": tree["players"],
            "hands": list(self.hands),
            "information_sets": tree["information_sets"],
            "nodes": nodes,
        }

    def __repr__(self) -> str:
        return f"<ContinuousGame {self.title!r}>" if self.title else "<ContinuousGame>"


def degree_bound(formula: Expr) -> int:
    """Return an upper bound on the total degree of a formula, without expanding it."""
    if formula.is_Pow:
        return degree_bound(formula.base) * abs(int(formula.exp.p))
    degrees = list(map(degree_bound, formula.args))
    return int(formula.is_Symbol) + (sum(degrees) if formula.is_Mul else max(degrees, default=0))


def require_free_of_hands(values: Mapping[str, Exact], hands: tuple[str, ...]) -> None:
    """Raise a `GameError` if a value that is given for a parameter mentions a hand."""
    if set(symbols_in(values.values())) & set(hands):
        raise GameError(f"{' and '.join(hands)} are the hands. Use another letter for a parameter.")
