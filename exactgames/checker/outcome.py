"""How a check ends."""

from dataclasses import dataclass
from fractions import Fraction


class Rejected(ValueError):
    """The certificate does not prove its claim."""


class Unreadable(Rejected):
    """The certificate could not be judged: it is not JSON, is of a newer format, or is past a limit."""


@dataclass(frozen=True, repr=False)
class Verified:
    """The game that a certificate is about, and the claims that it proves, in words."""

    kind: str
    value: Fraction | str  # the text of a formula, for a game with formulas
    game: str
    claims: tuple[str, ...]

    def __repr__(self) -> str:
        return "\n".join([self.game, "Verified:", *(f"  {claim}" for claim in self.claims)])


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Rejected(otherwise)
