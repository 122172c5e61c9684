"""Writes the proof of a staged game's solution into a certificate. docs/certificates.md gives the format."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_poly

from exactgames.aliases import Json, JsonValue, Scalar
from exactgames.exact.digits import rational_text
from exactgames.kinds.staged.solved import SolvedStates
from exactgames.kinds.staged.stage import Mix, Play
from exactgames.kinds.staged.values import LARGE, is_fraction, is_unbounded, plainest

if TYPE_CHECKING:
    from exactgames.kinds.staged.endless import Endless

NARROW = fmpq(1, 2**200)  # the interval around a certificate's root is narrower than this


def evidence(solution: SolvedStates) -> Json:
    """Return the certificate's keys for a game without parameters.

    They hold the values, the strategies, the order of the states or else ladders, and any upper bounds or root.
    """
    (plays, uppers), endless = solution._answer, solution._endless
    keys = plays_evidence(plays, written)
    if endless and uppers:
        return {"value": None, "strategies": keys["strategies"]} | endless_evidence(
            endless, len(plays), written, Fraction(0)
        )
    if endless:
        keys |= endless_evidence(endless, len(plays), written, solution.epsilon)
    else:
        keys = {"order": list(solution._order)} | keys | ({"uppers": list(map(written, uppers))} if uppers else {})
    root = next((play.value.root for play in plays if hasattr(play.value, "root")), None)
    if root is not None and root.rational is None:
        ends = next(ends for ends in root.intervals() if ends[1] - ends[0] < NARROW)
        keys["root"] = {"polynomial": in_x(fmpq_poly(root.polynomial)), "interval": list(map(written, ends))}
    value = None if solution._is_bounded(0) else keys["values"][0]
    if symmetry := solution._symmetry:
        keys["values"][0], keys["uppers"][0] = map(rational_text, symmetry.guarantees)
        keys["symmetry"] = [[group, rows[:], columns[:]] for group, rows, columns in symmetry.seats]
    return {"value": value} | keys


def endless_evidence(proof: "Endless", size: int, text: Callable[[Scalar], str], epsilon: Fraction) -> Json:
    """Return what the strategies secure in a game of this many states, and whatever else its values rest on."""

    def by_seat(content: Callable[[int], JsonValue]) -> list[JsonValue]:
        return [[content(s) if s in proof.ladders else None for s in (2 * k, 2 * k + 1)] for k in range(size)]

    def mixture(mix: Mix) -> JsonValue:
        return mix if isinstance(mix, int) else list(map(text, mix))

    def ladder(seat: int) -> Json:
        tier = {"tier": proof.tiers[seat], "offset": text(proof.offsets[seat])} if seat in proof.tiers else {}
        return tier | {"level": proof.ladders[seat].level, "rungs": list(map(mixture, proof.ladders[seat].rungs))}

    keys: Json = {"guarantees": by_seat(lambda seat: [text(proof.secured[seat].amount), proof.ladders[seat].level])}
    if epsilon:
        keys["epsilon"] = str(epsilon)
    if proof.tiers:
        keys["least"] = str(LARGE)
    if epsilon or proof.tiers:
        keys["ladders"] = by_seat(ladder)
    if proof.traps:
        keys["traps"] = [[*divmod(seat, 2), mixture(mix), reply] for seat, (mix, reply) in sorted(proof.traps.items())]
    return keys


def plays_evidence(plays: Sequence[Play], text: Callable[[Scalar], str]) -> Json:
    """Return the value and both strategies in each state, with each number written by `text`.

    A pure strategy is the index of its action.
    """
    return {
        "values": [text(play.value) for play in plays],
        "strategies": [[mix if isinstance(mix, int) else list(map(text, mix)) for mix in play[1:]] for play in plays],
    }


def written(number: Scalar) -> str:
    """Return a number as text: a fraction, or a polynomial in the certificate's root x. It may be oo or -oo."""
    if is_unbounded(number):
        return "oo" if number > 0 else "-oo"
    return str(fmpq(plain)) if is_fraction(plain := plainest(number)) else in_x(number.polynomial)


def in_x(polynomial: fmpq_poly) -> str:
    """Return a polynomial as text in the variable x, with the highest power first."""
    terms = [f"{c}{'*x' * (k > 0)}{f'**{k}' * (k > 1)}" for k, c in enumerate(polynomial.coeffs()) if c]
    return " + ".join(term.removeprefix("1*") for term in reversed(terms)).replace("+ -", "- ")
