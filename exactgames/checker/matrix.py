"""Checks the value of a matrix game A.

If the distribution x earns at least v against every column, the value is at least v. If the distribution y pays
at most v against every row, the value is at most v. So with both, v is the value, and x and y are optimal.

This is weak duality, the easy half of the minimax theorem (von Neumann, 1928, "Zur Theorie der Gesellschaftsspiele").
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress
from operator import mul

from .document import Number, Part, scaled
from .matrix_game import Matrix, read_matrix
from .matrix_remarks import Pair, has_one_optimum, verify_pure_bounds, verify_unique
from .numerals import abridge, show
from .outcome import Rejected, Verified, require

LONG_BITS = 1_000  # with a longer denominator, replies are first screened by `contenders`
LEADING_BITS = 30


def verify_matrix(certificate: Part, given: Part | None) -> Verified:
    """Check a certificate for a matrix of rational numbers, which must be the `given` game if there is one."""
    game = read_matrix(certificate["game"])
    if given is not None:
        game.require_same(read_matrix(given))
    value = Fraction(certificate["value"].number())
    return Verified("matrix", value, str(game), tuple(matrix_claims(certificate, game, value)))


def matrix_claims(certificate: Part, game: Matrix, value: Fraction) -> list[str]:
    """Check that both strategies secure the value, and any further claims. Return all in words."""
    x, y = optimal_pair(certificate["strategies"], game, value)
    claims = [
        f"The value is {show(value)}.",
        f"{game.players[0]} earns at least that against every column by playing {game.mixture(0, x)}.",
        f"{game.players[1]} pays at most that against every row by playing {game.mixture(1, y)}.",
        *remark_claims(certificate, game, value, [x, y]),
    ]
    if "optimal_sets" in certificate:
        from .optimal_sets import verify_optimal_sets

        claims += verify_optimal_sets(certificate["optimal_sets"], game, value, [x, y])
    if "pure" in certificate:
        claims += verify_pure(certificate["pure"], game, value)
    return claims


def optimal_pair(strategies: Part, game: Matrix, value: Fraction) -> Pair:
    """Read a mixture for each player, and reject the certificate unless both secure the value."""
    first, second = strategies.parts(2)
    x, y = first.distribution(game.height), second.distribution(game.width)

    j, earned = extreme_reply(x, zip(*game.payoffs, strict=True), least=True)
    if earned < value:
        raise Rejected(
            f"{game.players[0]}'s strategy earns only {abridge(earned)} against column {j + 1}, "
            f"which is less than the claimed value {abridge(value)}."
        )
    i, paid = extreme_reply(y, game.payoffs, least=False)
    if paid > value:
        raise Rejected(
            f"{game.players[1]}'s strategy pays {abridge(paid)} against row {i + 1}, "
            f"which is more than the claimed value {abridge(value)}."
        )
    return [x, y]


def remark_claims(certificate: Part, game: Matrix, value: Fraction, optimal: Pair) -> list[str]:
    """Check any claims on uniqueness and on play without mixing, given an `optimal` pair. Return them in words."""
    claims = []
    if "families" in certificate:
        from .optimal_sets import verify_optimal_sets

        sets, inner = certificate["families"]["optimal_sets"], certificate["families"]["strategies"]
        described = verify_optimal_sets(sets, game, value, optimal_pair(inner, game, value))
        is_unique = [each["dimension"].whole_number() == 0 for each in sets.parts(2)]
        claims = verify_unique(certificate["unique"], game, is_unique) + described
    elif "unique" in certificate:
        is_proved = all(has_one_optimum(game, value, side, optimal[1 - side]) for side in (0, 1))
        require(is_proved, 'The two strategies do not prove each other unique, so "unique" needs "families".')
        claims = verify_unique(certificate["unique"], game, [True, True])
    return claims + (verify_pure_bounds(certificate["pure_bounds"], game) if "pure_bounds" in certificate else [])


def verify_pure(claims: Part, game: Matrix, value: Fraction) -> list[str]:
    """Check each claim that a player has, or lacks, a pure optimal strategy, and return the claims in words.

    A row is optimal exactly if its least entry is the value, and a column exactly if its greatest entry is.
    """
    worst_cases = map(min, game.payoffs), map(max, zip(*game.payoffs, strict=True))
    proved = []
    for name, claim, worst in zip(game.players, claims.parts(2), worst_cases, strict=True):
        if claim.content is not None:
            exists = claim["exists"].truth()
            require(exists == (value in worst), f"{claim.place}.exists is wrong.")
            proved.append(f"{name} has {'a' if exists else 'no'} pure optimal strategy.")
    return proved


def extreme_reply(mixture: list[Number], replies: Iterable[Sequence[Number]], least: bool) -> tuple[int, Fraction]:
    """Return the index of the reply with the least, or the greatest, expected payoff against a mixture, and that
    payoff.
    """
    weights, total = scaled(mixture)
    used, lines = list(filter(None, weights)), [list(compress(reply, weights)) for reply in replies]
    candidates = contenders(used, lines, least) if total.bit_length() > LONG_BITS else range(len(lines))
    payoffs = {k: sum(map(mul, used, lines[k])) for k in candidates}
    extreme = (min if least else max)(payoffs, key=payoffs.__getitem__)
    return extreme, Fraction(payoffs[extreme], total)


def contenders(weights: list[int], lines: list[list[Number]], least: bool) -> list[int]:
    """Return the replies that may still be extreme when only the leading bits of the weights are used.

    This saves most products of long numbers. Each weight loses less than one unit of its last kept bit, so each term of
    a sum is off by at most the absolute value of its entry.
    """
    shift = max(max(weights).bit_length() - LEADING_BITS, 0)
    leading = [weight >> shift if least else -(weight >> shift) for weight in weights]
    estimates = [(sum(map(mul, leading, line)), len(line) * max(max(line), -min(line))) for line in lines]
    ceiling = min(estimate + error for estimate, error in estimates)
    return [k for k, (estimate, error) in enumerate(estimates) if estimate - error <= ceiling]
