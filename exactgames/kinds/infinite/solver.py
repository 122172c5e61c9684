"""Solves an infinite matrix, as far as finite mixtures and their limits can.

Each round gives both players a larger pool of choices, and guesses what each can secure against all replies, with and
without the choice "infinity". As soon as the guesses settle the game, they are proved. A truncated game is never an
answer, since its value need have nothing to do with that of the whole. If nothing settles, the best bounds are proved.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import floor
from time import monotonic

from exactgames import limits
from exactgames.core.game import Game
from exactgames.errors import GameError
from exactgames.exact.digits import length
from exactgames.kinds.infinite.evidence import Guarantee, Prover, Threat
from exactgames.kinds.infinite.game import InfiniteGame
from exactgames.kinds.infinite.probing import Board
from exactgames.kinds.infinite.search import Choice, Guess, Mixture, Search, singles
from exactgames.kinds.infinite.solution import InfiniteSolution
from exactgames.progress import announce

POOLS = 2, 4, 8, 16, 32, 64
PATIENCE = 16  # finite optimal strategies are sought in pools up to this size, before sequences of mixtures are
UNIT = 10**6  # the denominator to which the long numbers of a mere bound are rounded
SHORT = 12  # digits
LAST_SECONDS = 6  # the least time that is left for proving bounds


def solve_infinite(game: InfiniteGame) -> InfiniteSolution:
    """Return the value, or a proof that there is none, or else bounds. Without those, raise `GameError`."""
    Game._require_rational(game, "Solving an infinite matrix")  # the game's own method refuses every such task
    started = monotonic()
    search = Search(Board(game), started + limits.INFINITE_SECONDS * 2 / 5)
    prover, history = Prover(search, started + limits.INFINITE_SECONDS * 7 / 10), list[list[Guess]]()
    for count in POOLS:
        announce("Trying mixtures of more choices", count)
        history.append(plain := [search.best(side, count, False) for side in (0, 1)])
        if plain[0].amount == -plain[1].amount and (found := settled(prover, plain, plain)):
            return found
        extended = [search.best(side, count, True) if search.tails[side] else plain[side] for side in (0, 1)]
        is_last = count == POOLS[-1] or monotonic() > search.deadline
        may_approach = count >= PATIENCE or is_last
        found = without_value(prover, plain, extended, may_approach)
        if found := found or (settled(prover, plain, extended) if may_approach else None):
            return found
        if is_last:
            break
    return bounded(prover, history, extended, max(started + limits.INFINITE_SECONDS, monotonic() + LAST_SECONDS))


def solution(prover: Prover, first: Guarantee, second: Guarantee, threats: list[Threat | None]) -> InfiniteSolution:
    """Return the solution that some proved parts make."""
    premises = prover.defined | ({"bounded": prover.bounded} if any(threats) else {})
    return InfiniteSolution(prover.board.game, (first, second), (threats[0], threats[1]), premises)


def securing(prover: Prover, side: int, amount: Fraction, plain: Guess, extended: Guess) -> Guarantee | None:
    """Prove that a player gains an amount, or comes as close to it as one likes."""
    for guess in plain, extended:
        if guess.amount == amount and is_finite(guess):
            return prover.guarantee(side, prover.search.plainest(side, guess)) or prover.guarantee(side, guess)
    tails = prover.search.tails[side]
    if not tails or amount > extended.amount:
        return None
    evenly: Mixture = dict.fromkeys(tails, Fraction(1, len(tails)))
    mixtures = [extended.mixture, outward(prover.search, side, plain), evenly]
    guesses = [Guess(mixture, amount) for k, mixture in enumerate(mixtures) if mixture not in mixtures[:k]]
    return next(filter(None, (prover.approach(side, guess) for guess in guesses if not is_finite(guess))), None)


def is_finite(guess: Guess) -> bool:
    """Tell whether a guess makes no use of infinity."""
    return len(singles(guess.mixture)) == len(guess.mixture)


def outward(search: Search, side: int, guess: Guess) -> Mixture:
    """Guess the limit that a finite mixture is approaching.

    Infinity takes the place of its distant choices, and its probabilities are rounded to simple fractions.
    """
    mixture, distant = dict[Choice, Fraction](), search.board.axes[side].reach // 2
    for choice in singles(guess.mixture):
        tails = (tail for tail in search.tails[side] if choice > distant and (choice - tail.first) % tail.step == 0)
        place = next(tails, None) or choice
        mixture[place] = mixture.get(place, 0) + guess.mixture[choice]
    simple = {choice: near for choice, chance in mixture.items() if (near := chance.limit_denominator(30))}
    return simple if sum(simple.values()) == 1 else mixture


def settled(prover: Prover, plain: list[Guess], extended: list[Guess]) -> InfiniteSolution | None:
    """Prove the value, if both players seem able to secure the same payoff."""
    for value in sorted({plain[0].amount, extended[0].amount} & {-plain[1].amount, -extended[1].amount}):
        first = securing(prover, 0, value, plain[0], extended[0])
        if first and (second := securing(prover, 1, -value, plain[1], extended[1])):
            return solution(prover, first, second, [None, None])
    return None


def without_value(
    prover: Prover, plain: list[Guess], extended: list[Guess], may_approach: bool
) -> InfiniteSolution | None:
    """Prove the lower and the upper value, if the guesses pin both down and they differ."""
    most = [-extended[1].amount, -extended[0].amount]  # that each side can secure, by the other's use of infinity
    if sum(most) >= 0 or not (may_approach or [each.amount for each in plain] == most):
        return None
    first = securing(prover, 0, most[0], plain[0], extended[0])
    if not (first and (second := securing(prover, 1, most[1], plain[1], extended[1]))):
        return None
    threats = [prover.threat(side, extended[side]) for side in (0, 1)]
    return solution(prover, first, second, threats) if all(threats) else None


def bounded(prover: Prover, history: list[list[Guess]], extended: list[Guess], end: float) -> InfiniteSolution:
    """Prove the best bounds that the search has found. Each player's guarantee has a third of the time to the `end`."""
    guarantees = []
    for side in 0, 1:
        prover.deadline = monotonic() + (end - monotonic()) / (3 - side)
        guarantees.append(best_guarantee(prover, side, [each[side] for each in history], extended[side]))
    (first, second), prover.deadline = guarantees, end
    threats: list[Threat | None] = [None, None]
    for side, guess in enumerate(extended):
        if first.amount < second.amount and guess.amount > guarantees[side].amount * (1 - 2 * side):
            tries = (prover.threat(side, each) for each in modest(prover.search, side, guess))
            threats[side] = next(filter(None, tries), None)
    return solution(prover, first, second, threats)


def best_guarantee(prover: Prover, side: int, guesses: list[Guess], extended: Guess) -> Guarantee:
    """Prove ever better guesses while that succeeds, since a larger mixture takes longer to prove."""
    search, found, secured = prover.search, None, None
    firsts = search.board.axes[side].near(8, 0)
    evenly = [search.assessed(side, dict.fromkeys(firsts[:k], Fraction(1, len(firsts[:k])))) for k in (1, 2, 4, 8)]
    for guess in *evenly, *guesses:
        if secured is None or guess.amount > secured:
            tries = (prover.guarantee(side, each) for each in modest(search, side, guess))
            if (proved := next(filter(None, tries), None)) and (secured is None or gain(side, proved) > secured):
                found, secured = proved, gain(side, proved)
    if not is_finite(extended) and (secured is None or extended.amount > secured):
        found = prover.approach(side, extended) or found
    if found is None:
        raise GameError(
            f"No mixture of finitely many choices was proved to limit what {search.board.game.players[side]} can lose, "
            "so nothing is claimed of the value. The loss may have no bound, or the proof may be too hard. With ranges "
            "such as 1..20 you can solve a finite game instead, but its value may be quite different."
        )
    return found


def gain(side: int, guarantee: Guarantee) -> Fraction:
    """Return what a guarantee is worth to its own player."""
    return guarantee.amount * (1 - 2 * side)


def modest(search: Search, side: int, guess: Guess) -> Iterator[Guess]:
    """Yield two claims to try to prove: the guess in short numbers, and the same mixture with a little less claimed.

    The second may hold even if the search missed the worst reply.
    """
    yield (guess := tidied(search, side, guess))
    yield guess._replace(amount=Fraction(floor(guess.amount * 1000) - 1, 1000))


def tidied(search: Search, side: int, guess: Guess) -> Guess:
    """Return a guess with its long numbers rounded, unless that costs much."""
    if max(map(length, guess.mixture.values())) > SHORT:
        weights = {choice: floor(chance * UNIT) for choice, chance in guess.mixture.items()}
        weights[max(weights, key=weights.__getitem__)] += UNIT - sum(weights.values())
        rounded = search.assessed(side, {choice: Fraction(w, UNIT) for choice, w in weights.items() if w})
        guess = rounded if rounded.amount >= guess.amount - Fraction(1, 1000) else guess
    return guess if length(guess.amount) <= SHORT else guess._replace(amount=Fraction(floor(guess.amount * UNIT), UNIT))
