"""Writes a matrix game as the first player's linear programme in the CPLEX LP format, and reads such a file back.

The programme maximises v over the mixtures x that earn at least v against each column. Other solvers read decimals as
doubles, so each constraint is scaled to whole numbers. Where those are too large for HiGHS, it is then divided by a
power of ten, which keeps every digit. Comments keep the labels.
"""

import json
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from exactgames.errors import GameError, quoted, warn
from exactgames.exact.digits import integer_from, integer_text, rational_text
from exactgames.exact.rationals import Rational, over_common_denominator
from exactgames.exact.reading import parse_rational
from exactgames.kinds.matrix.game import MatrixGame

OPENING = "\\ A zero-sum game: x1, x2, ... are the first player's probabilities, and v is the value."
TERMS_A_LINE = 6
TERM = re.compile(r"([-+]) (\d+)(?:\.(\d+)|e(\d{1,3}))? (?:x\d+|v)")
HIGHS_ABOVE, HIGHS_BELOW = 15, -9  # HiGHS refuses a coefficient from 1e15 up, and ignores one up to 1e-9
GLPK_TOKEN = 255  # the most characters that glpsol reads as one number
DOUBLE_EXPONENT = 308


def fitting_power(coefficients: list[int]) -> int | None:
    """Return the power of ten by which to divide a constraint so that HiGHS takes it, or None if there is none.

    Of several, it is the one that brings the last coefficient, that of v, nearest to 1. A solver's tolerances are then
    in the units of the payoffs.
    """
    sizes = [abs(c) for c in coefficients if c]
    least, most = min(sizes), max(sizes)
    if most < 10**HIGHS_ABOVE:
        return 0
    lowest, highest = len(integer_text(most)) - HIGHS_ABOVE, len(integer_text(least)) - 1 - HIGHS_BELOW
    # The ends are tried in doubles, since rounding may carry a coefficient on to a limit.
    fitting = [
        k for k in range(lowest, highest + 1) if least / 10**k > 10.0**HIGHS_BELOW and most / 10**k < 10.0**HIGHS_ABOVE
    ]
    ideal = len(integer_text(sizes[-1])) - 1
    return min(fitting, key=lambda k: abs(k - ideal), default=None)


def shifted_text(number: int, power: int) -> str:
    """Return the exact decimal for a whole number, at least 0, divided by this power of ten.

    >>> shifted_text(1250, 2), shifted_text(7, 2), shifted_text(10**255, 0)
    ('12.5', '0.07', '1e255')
    """
    digits = integer_text(number).zfill(power + 1)
    whole, places = digits[: len(digits) - power], digits[len(digits) - power :].rstrip("0")
    if places:
        return f"{whole}.{places}"
    zeros = len(whole) - len(stem := whole.rstrip("0"))
    return f"{stem}e{zeros}" if HIGHS_ABOVE <= zeros <= DOUBLE_EXPONENT else whole


def constraints_of(game: MatrixGame) -> Iterator[list[int]]:
    """Yield the whole coefficients of each column's constraint, with that of v last."""
    for column in zip(*game._entries, strict=True):
        whole, scale = over_common_denominator(column)
        yield [*whole, -scale]


def scaled(game: MatrixGame) -> tuple[list[list[str]], list[str]]:
    """Return the coefficients of the constraints as text, and a warning for each solver that cannot read them."""
    constraints, troubles = [], dict[str, str]()
    for label, coefficients in zip(game.columns, constraints_of(game), strict=True):
        power, is_vast = fitting_power(coefficients), False
        if power is None:
            # The smallest is brought near 1, so that HiGHS refuses the model rather than solve it without a term.
            power = len(integer_text(min(abs(c) for c in coefficients if c))) - 1
            is_vast = max(map(abs, coefficients)) >= 10 ** (power + DOUBLE_EXPONENT)
            troubles.setdefault(
                "HiGHS",
                f"HiGHS will refuse this programme, and other solvers may lose accuracy: no scale brings the "
                f"coefficients for column {quoted(label)} between 1e-9 and 1e15. Round or rescale the payoffs.",
            )
        constraints.append([signed(c, shifted_text(abs(c), power)) for c in coefficients])
        if is_vast or max(map(len, constraints[-1])) > GLPK_TOKEN + len("+ "):
            troubles.setdefault(
                "glpsol",
                f"glpsol will refuse this programme: a coefficient for column {quoted(label)} has too many digits. "
                "Round or rescale the payoffs.",
            )
    return constraints, list(troubles.values())


def signed(coefficient: int, size: str) -> str:
    """Return the text of a coefficient's size with its sign in front."""
    return f"{'-' if coefficient < 0 else '+'} {size}"


def programme_text(game: MatrixGame) -> str:
    """Return the text of the LP file for a game with rational payoffs, and warn if HiGHS or glpsol cannot read it."""
    constraints, troubles = scaled(game)
    for message in troubles:
        warn(message)
    return file_text(game, constraints)


def file_text(game: MatrixGame, constraints: Iterable[list[str]]) -> str:
    """Return the text of a game's LP file, given the coefficients for each column."""

    def constraint(name: str, coefficients: list[str], bound: str) -> str:
        names = [*(f"x{i}" for i in range(1, len(game.rows) + 1)), "v"]
        terms = [f"{c} {x}" for c, x in zip(coefficients, names, strict=False)]
        return (
            f" {name}: "
            + "\n   ".join(" ".join(terms[k : k + TERMS_A_LINE]) for k in range(0, len(terms), TERMS_A_LINE))
            + bound
        )

    labels = {
        "player": game.players,
        "row": game.rows,
        "column": game.columns,
        "sum": [rational_text(game.constant_sum)],
    }
    lines = [OPENING, *(f"\\ {kind} {json.dumps(label)}" for kind, listed in labels.items() for label in listed)]
    lines += ["Maximize", " value: v", "Subject To"]
    lines += [constraint(f"c{j}", coefficients, " >= 0") for j, coefficients in enumerate(constraints, 1)]
    return "\n".join([*lines, constraint("total", ["+ 1"] * len(game.rows), " = 1"), "Bounds", " v free", "End", ""])


def coefficient_of(sign: str, whole: str, places: str, exponent: str) -> Rational:
    """Return the number in a match of `TERM`."""
    units: int = integer_from(whole + places) * int(sign + "1") * 10 ** int(exponent or 0)
    return Fraction(units, 10 ** len(places)) if places else units


def is_programme_of(game: MatrixGame, text: str) -> bool:
    """Tell whether a text is the game's LP file, apart from white space. It may be all in whole numbers."""
    words = text.split()
    whole = ([signed(c, integer_text(abs(c))) for c in each] for each in constraints_of(game))
    return file_text(game, whole).split() == words or file_text(game, scaled(game)[0]).split() == words


def parse_programme(text: str) -> MatrixGame:
    """Return the game in an LP file. Only what exactgames writes is accepted."""
    text = "\n".join(map(str.rstrip, text.split("\n")))
    try:
        labels = {
            kind: list(map(json.loads, re.findall(rf'^\\ {kind} (".*")$', text, re.M)))
            for kind in ("player", "row", "column", "sum")
        }
        columns = [
            [coefficient_of(*term) for term in TERM.findall(each)] for each in re.findall(r"^ c\d+:([^>]*)", text, re.M)
        ]
        rows = zip(*([Fraction(a, -column[-1]) for a in column[:-1]] for column in columns), strict=True)
        game = MatrixGame(
            list(rows),
            labels["row"],
            labels["column"],
            players=labels["player"],
            constant_sum=parse_rational(labels["sum"][0]),
        )
    except (ValueError, IndexError, ZeroDivisionError):
        game = None
    if game is None or not is_programme_of(game, text):
        raise GameError("This linear programme has been changed, and may be no game. Give the payoffs as a table.")
    return game._changed(notes=("Read as a game's linear programme.",))
