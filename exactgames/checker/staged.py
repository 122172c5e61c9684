"""Checks the solution of a staged game, state by state.

In each state the first player's mixture must earn at least the state's lower value, and the second's pay at most its
upper one, if the states that follow are worth theirs. That proves the bounds if the game ends whatever is played. It
does if each entry may stop, or may lead to a state that is earlier in the certificate's `order`.

If play need never end, the certificate has `guarantees`, which `staged_endless` checks. A game in which only one state
repeats for ever may have a single ladder instead; see `verify_ladder`.

If the bounds of a game that ends do not meet, a `symmetry` may still fix its value; see `staged_symmetry`.

The argument for games that end is that of Shapley, 1953, "Stochastic games". The one for endless play builds on
Everett, 1957, "Recursive games".
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from .document import Part, printable, scaled
from .intervals import Interval
from .numerals import show
from .outcome import Rejected, Verified, require
from .quotients import Quotient
from .staged_endless import UNBOUNDED, Endless, Mixture, Read, Sign
from .staged_game import Amount, Entry, Staged, State
from .staged_symmetry import require_symmetry

if TYPE_CHECKING:
    from .residues import Residues


def verify_staged(certificate: Part, given: Part | None) -> Verified:
    """Check a certificate for a staged game without parameters, which must be the `given` game if there is one.

    Its values and probabilities are rational, or are polynomials in the certificate's `root`.
    """
    game = Staged(certificate["game"], Part.number)
    if given is not None:
        game.require_same(Staged(given, Part.number))
    field = None
    if "root" in certificate:
        from .residues import Residues

        field = Residues(certificate["root"])
    sign: Sign = field.sign if field else lambda x: (x.numerator > 0) - (x.numerator < 0)
    for key in "root", "guarantees", "ladder":
        require(key not in certificate or "symmetry" not in certificate, f'A certificate with "{key}" has no symmetry.')
    if "guarantees" in certificate:
        return verify_endless(game, certificate, field, sign)
    read: Read = field.read if field else Quotient.read
    lowers = list(map(read, certificate["values"].parts(game.size)))
    uppers = list(map(read, certificate["uppers"].parts(game.size))) if "uppers" in certificate else lowers
    endless = certificate["ladder"]["state"].whole_number(game.size) if "ladder" in certificate else None
    require(endless is None or uppers is lowers, "A ladder needs exact values.")
    require(endless is None or game.forever == 0, "A single ladder needs endless play to pay 0.")
    require_stopping(game, certificate["order"], endless)
    for k, amount in surpluses(game, certificate["strategies"], lowers, uppers, read):
        if sign(amount) < 0:
            raise Rejected(f"In the state {game.states[k].name[:100]}, a mixture does not secure the value.")
    is_attained = endless is None or verify_ladder(game, certificate, lowers, read, sign)
    if "symmetry" in certificate:
        require_symmetry(game, certificate["symmetry"], centre := certificate["value"].number())
        bounds = Interval(*(Fraction(each[0].numerator, each[0].denominator) for each in (lowers, uppers)))
        claims = f"The value is {show(centre)}, by symmetry.", f"The strategies alone secure that it is {bounds}."
        return Verified("staged", Fraction(centre), str(game), claims)
    if certificate["value"].content is None:
        require(field is None and endless is None, "value may be null only with rational bounds and no ladder.")
        bounds = Interval(*(Fraction(each[0].numerator, each[0].denominator) for each in (lowers, uppers)))
        return Verified("staged", None, str(game), (f"The strategies secure that the value is {bounds}.",))
    value = read(certificate["value"])
    require(sign(value - lowers[0]) == 0 == sign(value - uppers[0]), "value is not that of the first state.")
    if uppers is not lowers:
        claim = "The strategies secure it."
    elif is_attained:
        claim = "Every state has its stated value, and the strategies are optimal."
    else:
        claim = "Every state has its stated value, and strategies come as close to it as one likes."
    return with_value(game, certificate, field, value, [claim])


def verify_endless(game: Staged, certificate: Part, field: "Residues | None", sign: Sign) -> Verified:
    """Check a certificate that has `guarantees`, for a game that need never end."""
    read: Read = field.read if field else Part.number
    (proof := Endless(game, certificate, read, sign)).verify()
    if certificate["value"].content is None:
        low, high = proof.secured[:2]
        if field or proof.stated or low is None or high is None:
            raise Rejected("value may be null only with rational bounds and no ladder.")
        bounds = Interval(Fraction(low.amount), Fraction(-high.amount))
        return Verified("staged", None, str(game), (f"The strategies secure that the value is {bounds}.",))
    text, claims = certificate["value"].text(), list(proof.shortfall_claims())
    require(bool(proof.stated), 'The certificate lacks "values".')
    if text in UNBOUNDED:
        require(text == proof.stated[0].text(), "value is not that of the first state.")
        claim = f"The value is unbounded: {game.players[UNBOUNDED[text]]} can secure any amount."
        return Verified("staged", text, str(game), (claim, *claims))
    value = read(certificate["value"])
    require(sign(value - proof.worth(0)) == 0, "value is not that of the first state.")
    return with_value(game, certificate, field, value, claims)


def with_value(game: Staged, certificate: Part, field: "Residues | None", value: Amount, claims: list[str]) -> Verified:
    """Return what a certificate with an exact `value` proves: that value in words, and some further claims."""
    if field:
        text, terms = printable(certificate["value"].text()), value.above
        constant = terms.leading / value.below if terms.is_constant else None
        # The root is always called x, and a state may be too.
        apart = ["The number x need not be the value of the state [x]."] * any(s.name == "x" for s in game.states)
        return Verified("staged", constant, str(game), (*field.claims(text, value), *apart, *claims))
    value = Fraction(value.numerator, value.denominator)
    return Verified("staged", value, str(game), (f"The value is {show(value)}.", *claims))


def ranks_of(order: Part, size: int) -> list[int]:
    """Return the position of each state in `order`, which must list each state once."""
    ranks = {part.whole_number(size): rank for rank, part in enumerate(order.parts(size))}
    require(len(ranks) == size, f"{order.place} must list each state once.")
    return [ranks[k] for k in range(size)]


def require_stopping(game: Staged, order: Part, endless: int | None) -> None:
    """Reject the certificate unless the weights are probabilities and `order` shows that play ends.

    If a state is `endless`, play may stay in it for ever, by entries that pay 0. Every other link must then lead to an
    earlier state.
    """
    ranks = ranks_of(order, game.size)
    for k, state in enumerate(game.states):
        for payoff, links in state.entries():
            if not links:
                continue
            weight, is_earlier = sum(abs(w) for w, _ in links), [ranks[t] < ranks[k] for w, t in links if w]
            require(weight <= 1, f"In the state {state.name[:100]}, the probabilities add up to more than 1.")
            if endless is None:
                stops = weight < 1 or any(is_earlier)
            else:
                stops = all(ranks[t] < ranks[k] or t == k == endless for _, t in links)
                stops &= weight < 1 or any(is_earlier) or payoff == 0
            require(
                stops, f"Play is not proved to get past the state {state.name[:100]}, so a fixed point is no proof."
            )


def mixture(part: Part, count: int, read: Read) -> tuple[Mixture, list[Amount]]:
    """Read a mixture of `count` actions, which is given as a list of probabilities or as one action's index.

    Return the pairs of a probability and an action, and the amounts that must not be negative for it to be a
    distribution.
    """
    if not isinstance(part.content, list | tuple):
        return [(1, part.whole_number(count))], []
    chances = list(map(read, part.parts(count)))
    excess = sum(chances) - 1
    return list(zip(chances, range(count), strict=True)), [*chances, excess, -excess]


def without_denominators(mix: Mixture, bound: Amount) -> tuple[Mixture, Amount]:
    """Multiply rational probabilities, and the bound that they must secure, by their common denominator.

    That changes no comparison, and makes the products shorter. Any other mixture is returned as it is.
    """
    if not isinstance(mix[0][0], Quotient):
        return mix, bound
    weights, total = scaled([chance for chance, _ in mix])
    return [(weight, action) for weight, (_, action) in zip(weights, mix, strict=True) if weight], bound.scaled(total)


def worth(entry: Entry, values: Sequence[Amount], swapped: Sequence[Amount]) -> Amount:
    """Return an entry's payoff plus the weighted values of the states to which it leads.

    A link of negative weight swaps the roles, and so takes its value from `swapped`, the opposite bounds.
    """
    amount = entry.payoff
    for weight, state in entry.links:
        amount = (values if values is swapped or weight.numerator > 0 else swapped)[state] * weight + amount
    return amount


def replies(state: State, side: int, values: Sequence[Amount], swapped: Sequence[Amount]) -> list[list[Amount]]:
    """Return, for each reply to the player `side`, the first player's payoff for each of that player's actions."""
    rows = [[worth(entry, values, swapped) for entry in row] for row in state.rows]
    return rows if side else list(map(list, zip(*rows, strict=True)))


def surpluses(
    game: Staged, strategies: Part, lowers: Sequence[Amount], uppers: Sequence[Amount], read: Read
) -> Iterator[tuple[int, Amount]]:
    """Yield each amount that must not be negative, with the index of its state.

    They say that each mixture is a distribution, and that it secures its player's bound against every reply.
    """
    for k, (state, pair) in enumerate(zip(game.states, strategies.parts(game.size), strict=True)):
        for side, (part, own, other) in enumerate(zip(pair.parts(2), (lowers, uppers), (uppers, lowers), strict=True)):
            lines = replies(state, side, own, other)
            mix, conditions = mixture(part, len(lines[0]), read)
            yield from ((k, amount) for amount in conditions)
            mix, bound = without_denominators(mix, own[k])
            for line in lines:
                shortfall = bound - sum([p * line[a] for p, a in mix])
                yield k, shortfall if side else -shortfall


def verify_ladder(game: Staged, certificate: Part, values: Sequence[Amount], read: Read, sign: Sign) -> bool:
    """Check that the player whom the endless state favours can end the game, as he must, since endless play pays 0.

    His strategy is the first rung of the ladder. Each rung is a mixture that secures the value against the replies that
    are still open. It closes those against which it may leave the state. Played each far more rarely than the last, the
    rungs earn strictly more than any w just below the value, if a return is worth w. That is Everett's inequality.

    Return whether the ladder has no rung but the first, so that his strategy is itself optimal.
    """
    k = certificate["ladder"]["state"].whole_number(game.size)
    state, favour = game.states[k], sign(values[k])
    side = int(favour < 0)
    rungs = [certificate["strategies"].parts()[k].parts()[side], *certificate["ladder"]["rungs"].parts()]
    lines = replies(state, side, values, values)
    leaving = [[1 - sum(abs(w) for w, target in entry.links if target == k) for entry in row] for row in state.rows]
    open_replies = list(zip(lines, leaving if side else zip(*leaving, strict=True), strict=True)) if favour else []
    for rung in rungs:
        mix, conditions = mixture(rung, len(lines[0]), read)
        conditions += [(values[k] - sum(p * line[a] for p, a in mix)) * -favour for line, _ in open_replies]
        require(all(sign(amount) >= 0 for amount in conditions), f"{rung.place} does not secure the value.")
        open_replies = [(line, exits) for line, exits in open_replies if sign(sum(p * exits[a] for p, a in mix)) == 0]
    require(not open_replies, "The favoured player is not proved to end the game, so the fixed point is no proof.")
    return len(rungs) == 1
