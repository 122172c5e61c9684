"""Every limit on the size of input, as listed in docs/limits.md. The checker has its own."""

from exactgames.errors import LimitError

CELLS = 25_000_000
DIGITS = 1_000_000
EXPONENT = 100_000
FILE_BYTES = 1_000_000_000
VERTICES = 1_000  # listed for each player, unless the user asks for more
CENTRE_DIMENSION = 100  # past this, reports leave out the central strategy, which may take minutes
BLOTTO_SIZE = 10_000
SCALED_DIGITS = 1_000_000_000  # of all the entries of a matrix, once they share a denominator


def require_at_most(limit: int, amount: int, what: str, cure: str) -> None:
    """Refuse an `amount` of `what` that is past its limit."""
    if amount > limit:
        size = f"{amount:,}" if amount < 10**18 else "over 10^18"
        raise LimitError(f"Too many {what}: {size}, and the limit is {limit:,}. {cure}")
