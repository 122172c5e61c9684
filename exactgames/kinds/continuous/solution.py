"""The solution of a game with continuous hands and numeric stakes, with its report and its certificate."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING, NamedTuple, Self

from exactgames.aliases import Expr, Json
from exactgames.core.solution import Solution, certificate_for, require_digits
from exactgames.errors import GameError, quoted
from exactgames.exact.digits import decimal_text, rational_text
from exactgames.exact.formulas import Exact, exact_text, is_rational, symbol
from exactgames.finite.wording import SUMMARY, called, favour, value_line
from exactgames.kinds.continuous.game import ContinuousGame
from exactgames.kinds.continuous.printing import (
    approximately,
    displayed,
    equation,
    letters_for,
    strategy_table,
    value_letter,
)
from exactgames.kinds.continuous.strategies import Quantity, Strategies, Strategy, WithThresholds
from exactgames.report import (
    Block,
    Facts,
    Line,
    Math,
    Paragraph,
    Report,
    joined,
    line,
    listed,
)
from exactgames.report.document import Variant, Versions, about
from exactgames.report.linear import chain
from exactgames.report.numbers import decimal, exact, rounded, value_keys

if TYPE_CHECKING:
    from exactgames.kinds.continuous.optima.family import OptimalFamily
    from exactgames.report.document import Drawing

BOUND_UNIT = 10**9  # bounds that do not meet are rounded outwards to this denominator
ROUGH_DIGITS = 3  # the digits that are shown of a threshold that is not proved
BOUNDED = "These step strategies guarantee the bounds exactly."
NOT_OPTIMAL = "The strategies are close to optimal, and not proved optimal."
CHECKED = "With no hand can either player do better against the other."

Fact = tuple[str, list[Line]]  # a heading in a report, and the lines beside it


class Symmetry(NamedTuple):
    """Why the value is known although the two step strategies' `guarantees` do not meet.

    `pairings` gives, for each sequence of each player, the opponent's that matches it.
    """

    pairings: tuple[tuple[int, ...], ...]
    guarantees: tuple[Fraction, Fraction]


@dataclass(frozen=True, repr=False)
class ContinuousSolution(Solution, WithThresholds):
    """Strategies for a `game` with continuous hands, and proved rational `bounds` on its value.

    If `epsilon` is 0, the strategies `row` and `column` are optimal. `thresholds` names the hands at which they change.
    Otherwise `value` is None, unless the game is symmetric.

    >>> from exactgames import catalog, solve
    >>> solution = solve(catalog.von_neumann_poker(bet=2))
    >>> solution.value, solution.thresholds["b0"]
    (Fraction(1, 9), Fraction(5, 9))
    >>> [(str(stop), mix.support) for start, stop, mix in solution.column["after I bet"]]
    [('5/9', ('fold',)), ('1', ('call',))]
    """

    game: ContinuousGame
    bounds: tuple[Fraction, Fraction]
    _strategies: Strategies
    _digits: int | None = field(default=None, kw_only=True)  # the digits to print, if the user chose them
    _symmetry: Symmetry | None = field(default=None, kw_only=True)

    @property
    def value(self) -> Quantity:
        """The value to the first player: a Fraction, a SymPy number, an `ImplicitNumber`, or None if only bounded."""
        return self.bounds[0] if self.bounds[0] == self.bounds[1] else None

    @property
    def epsilon(self) -> Fraction:
        """The most by which the strategies of `steps` may fall short of the value. It is 0 if they are optimal.

        >>> from exactgames import catalog, solve
        >>> solve(catalog.von_neumann_poker(bet=2)).epsilon
        Fraction(0, 1)
        """
        low, high = self._guarantees
        shortfall = 0 if self._is_exact else max(self.bounds[1] - low, high - self.bounds[0])
        return Fraction(ceil(shortfall * BOUND_UNIT), BOUND_UNIT)

    @property
    def _guarantees(self) -> tuple[Fraction, Fraction]:
        """What the two step strategies secure."""
        return self._symmetry.guarantees if self._symmetry else self.bounds

    @property
    def row(self) -> Strategy:
        """The first player's strategy: for each information set, the stretches of hands and the play on each."""
        return self._strategy(0)

    @property
    def column(self) -> Strategy:
        """The second player's strategy, in the same form as `row`."""
        return self._strategy(1)

    @property
    def steps(self) -> "ContinuousSolution":
        """The solution that the certificate proves. It is this one, unless the players must mix by densities."""
        return self

    @property
    def certificate(self) -> Json:
        evidence = {
            "value": None if self.value is None else rational_text(self.value),
            "bounds": list(map(rational_text, self._guarantees)),
            "grid": list(map(rational_text, self._strategies.grid)),
            "strategies": [[behaviour._evidence() for behaviour in cells] for cells in self._strategies.behaviours],
        }
        pairings = {"symmetry": list(map(list, self._symmetry.pairings))} if self._symmetry else {}
        return certificate_for(self.game, evidence | pairings)

    def decimal(self, digits: int = 20, *, name: str = "value") -> str:
        """Return the value, or the threshold of this name, correctly rounded to `digits` significant digits.

        >>> from exactgames import catalog, solve
        >>> solution = solve(catalog.von_neumann_poker(bet=2))
        >>> solution.decimal(5), solution.decimal(3, name="b0")
        ('0.11111', '0.556')
        """
        require_digits(digits)
        return self._decimal(self._named(name), digits)

    def minimal_polynomial(self, name: str = "value") -> Expr:
        """Return the minimal polynomial of the value, or of the threshold of this name, as a SymPy expression in x.

        >>> from exactgames import catalog, solve
        >>> solve(catalog.hilo_draw(A=0, B=1)).minimal_polynomial("b0")
        x**3 + 3*x - 1
        """
        number = Fraction(self._named(name))
        return number.denominator * symbol("x") - number.numerator

    def _figure(self) -> "Drawing":
        from exactgames.kinds.continuous.figures import figure_of

        return figure_of(self._strategies, self._is_exact, self._float)

    @property
    def _is_exact(self) -> bool:
        """Whether the strategies are proved optimal. The value of a symmetric game is known even if they are not."""
        return self._guarantees[0] == self._guarantees[1]

    @property
    def _lack(self) -> str:
        """The start of a sentence on why a solution that is not exact cannot serve."""
        return "Only this game's value is known exactly" if self._symmetry else "This game's value is only bounded"

    @property
    def _value(self) -> Exact:
        """The value as a formula in the thresholds that are not rational."""
        return self.value

    def _named(self, name: str) -> Exact:
        """Return the stored form of the value or of a named threshold. It must be proved."""
        numbers = {"value": self._value, **self._strategies.thresholds}
        if self._symmetry and name != "value":
            raise GameError(f"{self._lack}, and its thresholds are not proved. See thresholds for the guesses.")
        if not self._is_exact and not self._symmetry:
            raise GameError("This game's value is only bounded, and its thresholds are not proved. Use the bounds.")
        if str(name) not in numbers:
            raise GameError(f"There is no threshold {quoted(str(name))}. Use one of {', '.join(numbers)}.")
        return numbers[name]

    def _family(self, side: int) -> "OptimalFamily":
        """Describe all of a player's optimal strategies. The solution must be exact."""
        from exactgames.exact.systems import Root
        from exactgames.kinds.continuous.optima.family import family_at_root

        if not self._is_exact:
            raise GameError(f"{self._lack}, so its optimal strategies are not known. Use solve alone.")
        return family_at_root(self._strategies, Root([], [], []), side)

    def _with_digits(self, digits: int) -> Self:
        require_digits(digits)
        self._named("value")
        vars(twin := replace(self, _digits=digits))["_standing"] = self._standing
        return twin

    def _decimal(self, number: Exact, digits: int) -> str:
        """Round a stored number correctly, to this many significant digits."""
        return decimal_text(number, digits)

    def _float(self, number: Exact, hand: float) -> float:
        """Evaluate a stored threshold, or a stored probability for this hand, as a float."""
        return float(number)

    def _value_line(self) -> Line:
        if self.value is None:
            return line("only bounded: from ", in_full(self.bounds[0]), " to ", in_full(self.bounds[1]))
        if not is_rational(self.value):
            return line(exact(self.value))
        return line(value_line(self.value, full=True), f"  ({favour(self.game.players, self.value)})")

    def _threshold_facts(self, full: bool) -> list[Fact]:
        """Return the rows of the report that follow the strategies: the thresholds, and whatever defines them."""
        names = self._strategies.thresholds.items()
        if self._is_exact:
            listed = joined(line(f"{name} = ", exact(hand)) for name, hand in names)
        else:
            listed = line(
                "not proved: ", joined(line(f"{name} near ", rounded(hand, ROUGH_DIGITS)) for name, hand in names)
            )
        return ([("Thresholds", [listed])] if names else []) + self._decimal_facts()

    def _decimal_facts(self) -> list[Fact]:
        """Return the row with the decimals of the numbers that are proved, if the user asked for digits."""
        if not self._digits:
            return []
        names = ["value", *(self._strategies.thresholds if self._is_exact else ())]
        lines = [line(f"{name} is about ", decimal(self.decimal(self._digits, name=name))) for name in names]
        return [("Decimals", lines)]

    def _by_symmetry(self, strategies: str | Variant) -> list[Line]:
        """Return the argument for a symmetric game. `strategies` names the step strategies."""
        shift = line(", once ", exact(self.value), " is taken from every payoff") if self.value else ()
        return [
            line("The game is the same for both players", shift, ", so its value is exactly ", exact(self.value), "."),
            line(strategies, " secure the value to within ", in_full(self.epsilon), "."),
        ]

    def _argument(self, full: bool) -> list[Line]:
        if self._symmetry:
            return self._by_symmetry("These step strategies")
        return [line(CHECKED if self._is_exact else BOUNDED)]

    def _cautions(self) -> list[Line]:
        return [] if self._is_exact else [line(NOT_OPTIMAL)]

    def _facts(self, full: bool, remarks: Sequence[list[Line]] = ([], [])) -> list[Fact]:
        """Return the rows of the report for the value, the two strategies and the thresholds."""
        players = [
            (name, self._strategies.lines(side, full) + remarks[side]) for side, name in enumerate(self.game.players)
        ]
        return [("Value", [self._value_line()]), *players, *self._threshold_facts(full)]

    def _described(self, remarks: Sequence[list[Line]], full: bool, says_unique: bool = False) -> Report:
        """Return the body of the report, with each player's `remarks` below that player's strategy."""
        summary = [Paragraph(line(SUMMARY))] if self._strategies.are_rough and not full else []
        versions = Versions([Facts(self._facts(full, remarks))], self._in_print(full))
        return [*self.game._opening(full), versions, *summary]

    def _in_print(self, full: bool) -> list[Block]:
        """Return the strategies, their thresholds and the value, as a book gives them."""
        opening = "These strategies are optimal." if self._is_exact else "These strategies seem to be close to optimal."
        letters = letters_for(self._strategies) if self.game.symbols else {}
        table = strategy_table(self._strategies, letters, full)
        numbers = self._numbers_in_print(full)
        is_in_table = self._is_exact and not self._digits and all(map(is_rational, self._strategies.grid))
        is_repeated = is_in_table and numbers[0] == Paragraph(line(thresholds_are(len(self._strategies.thresholds))))
        return [about(self.game.players, [Paragraph(line(opening)), table]), *numbers[2 * is_repeated :]]

    def _numbers_in_print(self, full: bool) -> list[Block]:
        """Return the sentences and displays that give the thresholds and the value."""
        named, first = self._strategies.thresholds, self.game.players[0]
        if not self._is_exact:
            near = [rounded(hand, ROUGH_DIGITS) for hand in named.values()]
            guesses = (
                [Paragraph(line("The thresholds seem to be near ", listed(near), ", which is not proved."))]
                if near
                else []
            )
            return [*guesses, *self._bounds_in_print()]

        def stated(left: Math, number: Exact) -> Math:
            whole = equation(left, number)
            is_whole = is_rational(number) and number.denominator == 1
            return approximately(whole, self._decimal(number, self._digits)) if self._digits and not is_whole else whole

        return [
            *displayed(
                thresholds_are(len(named)), (stated(exact(symbol(name)), x) for name, x in sorted(named.items()))
            ),
            *displayed(f"The value to {called(first)} is", [stated(value_letter(self.game), self.value)]),
        ]

    def _bounds_in_print(self) -> list[Block]:
        """Return what is known of the value if the strategies are not proved optimal."""
        if self._symmetry:
            value = equation(value_letter(self.game), self.value)
            shown = approximately(value, self.decimal(self._digits)) if self._digits and self.value % 1 else value
            return displayed(f"By symmetry, the value to {called(self.game.players[0])} is", [shown])
        bounds = chain("<=", in_full(self.bounds[0]), value_letter(self.game), in_full(self.bounds[1]))
        return displayed(f"The value to {called(self.game.players[0])} is only bounded:", [bounds])

    def _body(self, full: bool) -> Report:
        return self._described([[], []], full)

    def _text(self, number: Exact) -> str:
        """Write a stored number as it appears in JSON."""
        return exact_text(number)

    def _value_keys(self) -> Json:
        if self.value is None:
            middle = decimal_text(sum(self.bounds) / Fraction(2))
            return {"value": None, "decimal": middle, "bounds": list(map(rational_text, self.bounds))}
        if not is_rational(self.value):
            return {"value": exact_text(self.value)}
        return value_keys(self.value) | {"decimal": decimal_text(self.value, self._digits or 20)}

    def _threshold_keys(self, hand: Exact) -> Json:
        if not self._is_exact:
            return {"exact": None, "decimal": decimal_text(hand, ROUGH_DIGITS), "proved": False}
        digits = decimal_text(hand, self._digits or 20) if is_rational(hand) else None
        return {"exact": exact_text(hand), "decimal": digits, "proved": True}

    def _player_keys(self, side: int) -> Json:
        return {"name": self.game.players[side], "strategy": self._strategies.data(side, self._text)}

    def _answer(self) -> Json:
        """Return the JSON keys for the value, the strategies and the thresholds."""
        return self._value_keys() | {
            "players": [self._player_keys(side) for side in (0, 1)],
            "thresholds": {name: self._threshold_keys(hand) for name, hand in self._strategies.thresholds.items()},
        }

    def _content(self) -> Json:
        shortfall = {} if self._is_exact else {"epsilon": rational_text(self.epsilon)}
        return {"kind": "continuous", **self._answer(), **shortfall, "symbols": [], "notes": list(self.game.notes)}


def thresholds_are(count: int) -> str:
    return "The threshold is" if count == 1 else "The thresholds are"


def in_full(bound: Fraction) -> Math:
    """Write a bound as a decimal with all its digits, since rounding could move it past the value."""
    return rounded(bound, len(rational_text(abs(bound.numerator) * BOUND_UNIT // bound.denominator)))
