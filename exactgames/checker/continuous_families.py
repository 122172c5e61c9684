"""Checks that some conditions describe exactly the optimal strategies of a player, in a game with uniform hands.

Strategies count as the same if they differ only for a set of hands of measure zero, or at information sets that their
own play avoids. The argument has five steps.

1. The certificate gives two step strategies, and they are best responses to each other. Equilibria of a zero-sum game
   are interchangeable, so a strategy is optimal exactly if it and that opponent are best responses to each other.
2. What a hand of the player loses by a deviation is a polynomial on each cell. If it is 0, the ways tie. If its mean is
   positive, it is 0 for only finitely many hands. So the best responses are the strategies that use only ways that tie.
3. Such a strategy is therefore optimal exactly if the opponent's loss by each deviation is never negative. That loss is
   a functional of the strategy, as in `continuous_conditions`. Some losses are at best 0, which rules out more actions.
   The actions that remain must be those that the certificate allows.
4. For the strategies that keep to them, one derivation gets the stated conditions from the signs of the losses, and
   another gets those signs from the conditions. A loss that is the same for all these strategies needs no derivation,
   since the strategy of step 1 is one of them. A loss that is monotone in the hand needs one only where it is least.
5. The optimum is unique if no hand has two allowed actions. It is not unique if a second step strategy is optimal, and
   differs from the first on a cell.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import groupby, pairwise

from .continuous_betting import Betting, Deviation, Plan, Sided, in_use
from .continuous_conditions import Candidates, Functional, Unknown
from .continuous_formulas import ContinuousFormulaGame
from .continuous_game import Continuous
from .continuous_signs import ANY_SIGN, UNIT, ZERO, AtRoot, Cell, OverRegion, Signs
from .document import Part, printable
from .formula_game import one_line
from .formulas import SIGNS
from .krawczyk import Root
from .outcome import Verified, require
from .polynomials import Formula
from .several_parameters import read_domain

Name = int | Deviation  # the number of a stated condition, or the deviation whose loss is meant
Knowledge = dict[tuple[Name, int | None], Set[int]]  # the possible signs, on a whole stretch (None) or at an end


def with_families(certificate: Part, verified: Verified) -> Verified:
    """Check the families of a certificate whose other parts are `verified`, and add their claims."""
    game, section, claims = read_game(certificate), certificate["optimal_sets"], list(verified.claims)
    for side, family in enumerate(section["families"].parts(2)):
        if family.content is None:
            continue
        if isinstance(game, Continuous):
            signs: Signs = AtRoot(Root(certificate["root"]) if "root" in certificate else None, game.hands)
            scope = []
        else:
            require(not game.formulas.radicands, "Square roots cannot be checked together with optimal_sets.")
            domain = read_domain(game.formulas, section["domain"], game.conditions)
            signs = OverRegion(game.formulas, game.hands, domain, family)
            zeros = " or ".join(f"{written(part)} = 0" for part in family["except"].parts())
            scope = [f"Except where {zeros}:"] if zeros else []
        claims += [*scope, *("  " * len(scope) + line for line in verify_family(Betting(game, signs), section, side))]
    return replace(verified, claims=tuple(claims))


def read_game(certificate: Part) -> Continuous | ContinuousFormulaGame:
    game = certificate["game"]
    return ContinuousFormulaGame(game, "continuous") if "symbols" in game else Continuous(game)


def verify_family(betting: Betting, section: Part, side: int) -> list[str]:
    """Check one player's family, and return its claims."""
    family, signs, player = section["families"].part(side), betting.signs, betting.players[side]
    grid = [signs.read(part) for part in section["grid"].parts()]
    cells = list(pairwise(grid))
    is_rising = all(signs.is_positive(high - low) for low, high in cells)
    require(grid[:1] == [ZERO] and grid[-1:] == [UNIT] and is_rising, f"{section.place}.grid must rise from 0 to 1.")
    plans = [
        [betting.read_plan(cell, owner) for cell in listed.parts(len(cells))]
        for owner, listed in enumerate(section["strategies"].parts(2))
    ]
    if not all(signs.is_positive(plan[t]) for plan in plans[1 - side] for t in in_use(plan)):
        raise section["strategies"].fault("has a probability that is neither written as 0 nor proved to be positive")
    best_response(betting, 1 - side, cells, plans)
    ties = tying(betting, side, cells, plans)
    candidates = Candidates(betting, side, cells, ties, plans[1 - side], in_use(plans[side][-1]))
    for term in family["narrowing"].parts():
        candidates = Derivation(candidates, []).narrowed(term)
    require_allowed(candidates, family["allowed"])
    Derivation(candidates, family["conditions"].parts()).require_equivalent(family["necessity"], family["sufficiency"])
    is_unique = None if family["unique"].content is None else family["unique"].truth()
    if is_unique:
        require(candidates.are_one, f"{player}'s optimal strategy is not proved to be unique.")
    if is_unique is False:
        require_second(betting, side, cells, plans, family["second"])
    return list(in_words(betting, side, family, is_unique))


def best_response(
    betting: Betting, side: int, cells: Sequence[Cell], plans: Sequence[Sequence[Plan]]
) -> dict[Deviation, Formula]:
    """Check that a player's plans are a best response to the other's, and return the loss by each deviation."""
    losses, signs = betting.losses(side, cells, plans), betting.signs
    require(
        all(signs.holds(loss, signs.hands[side], cells[deviation.cell]) for deviation, loss in losses.items()),
        f"{betting.players[side]}'s strategy in optimal_sets is not proved to be a best response.",
    )
    return losses


def tying(betting: Betting, side: int, cells: Sequence[Cell], plans: Sequence[Sequence[Plan]]) -> list[set[int]]:
    """Return the choices that a best response may make on each cell, which is step 2."""
    ties, signs = [set(in_use(plan)) for plan in plans[side]], betting.signs
    means = {
        deviation: sum(signs.hands[side].bernstein(loss, *cells[deviation.cell]), ZERO)  # up to a positive factor
        for deviation, loss in best_response(betting, side, cells, plans).items()
    }
    for (cell, _, taken), mean in means.items():
        ties[cell].update(taken if signs.is_zero(mean) else ())
    require(
        all(ties[cell].issuperset(taken) or signs.is_nonzero(mean) for (cell, _, taken), mean in means.items()),
        f"It is not proved which actions of {betting.players[side]} tie.",
    )
    return ties


def require_allowed(candidates: Candidates, stated: Part) -> None:
    """Reject the certificate unless it lists the allowed actions for each information set and run of hands."""
    own, stretches, expected = candidates.betting.sides[candidates.side], candidates.stretches, []
    for name, labels, (_, actions) in zip(own.names, own.actions, own.sets, strict=True):
        options = [[a for a, s in zip(labels, actions, strict=True) if s in allowed] for allowed in candidates.allowed]
        for some, group in groupby(range(len(stretches)), options.__getitem__):
            run = list(group)
            expected += [(name, stretches[run[0]][0], stretches[run[-1]][1], some)] if some else []
    for row, wanted in zip(stated.parts(len(expected)), expected, strict=True):
        place, start, stop, listed = row.parts(4)
        if (label(place), candidates.signs.read(start), candidates.signs.read(stop), listed.names()) != wanted:
            raise row.fault("does not give the actions that an optimal strategy may take")


class Derivation:
    """The losses of the opponent against some `candidates`, the `stated` conditions, and the steps between the two."""

    def __init__(self, candidates: Candidates, stated: Sequence[Part]) -> None:
        self.candidates, self.signs, self.loss = candidates, candidates.signs, cache(candidates.loss)
        self.deviations = list(candidates.betting.deviations(1 - candidates.side, candidates.others))
        self.conditions = list(map(self.read_condition, stated))
        self.relations = [SIGNS[part["relation"].text()] for part in stated]

    def read_condition(self, part: Part) -> Functional:
        """Read a condition as its left side less its right side."""
        candidates, own = self.candidates, self.candidates.betting.sides[self.candidates.side]
        if part["relation"].text() not in ("=", "<=", ">="):
            raise part["relation"].fault("must be =, <= or >=")
        # Stretch k has the halves 2k and 2k + 1, for w < z and for w > z. A limit is known by the half that it starts.
        limits = {2 * k: low for k, (low, _) in enumerate(candidates.stretches)} | {2 * len(candidates.stretches): UNIT}
        within, free = None, []
        if part["for"].content is not None:
            ends = tuple(self.signs.read(end) for end in part["for"].parts(2))
            if ends not in candidates.stretches:
                raise part["for"].fault("is not a stretch")
            within, free = candidates.stretches.index(ends), [candidates.z]
            limits[2 * within + 1] = candidates.z.formula
        choices = [(name, action) for name, actions in zip(own.names, own.actions, strict=True) for action in actions]
        kernels: dict[Unknown, Sided] = {}
        for integral in part["integrals"].parts():
            name, action, text, *stated = integral.parts(5)
            places = [k for end in stated for k, limit in limits.items() if limit == self.signs.read(end, *free)]
            if (label(name), label(action)) not in choices or len(places) != 2 or places[0] >= places[1]:
                raise integral.fault("must have an action of the player, and rising limits that end stretches")
            s, kernel = 1 + choices.index((label(name), label(action))), self.signs.read(text, candidates.w, *free)
            for k, half in (divmod(place, 2) for place in range(*places)):
                below, above = kernels.get((k, s), (ZERO, ZERO))
                kernels[k, s] = (below, above + kernel) if half else (below + kernel, above)
        return candidates.functional(within, -self.signs.read(part["bound"], *free), kernels)

    def read_term(self, part: Part) -> tuple[Name, int | None, Functional, Formula]:
        """Read a term [name, end, multiplier], and return it with its functional, at that end if there is one."""
        named, place, multiplier = part.parts(3)
        if isinstance(named.content, list):
            cell, *ways = named.parts(3)
            name: Name = Deviation(cell.whole_number(), *(tuple(t.whole_number() for t in x.parts()) for x in ways))
            if name not in self.deviations:
                raise named.fault("is not a deviation of the opponent")
        else:
            name = named.whole_number(below=len(self.conditions))
        whole = self.whole(name)
        end = None if place.content is None else place.whole_number(below=2)
        factor = self.signs.read(multiplier, self.candidates.z)
        return name, None if whole.within is None else end, self.candidates.at_end(whole, end), factor

    def whole(self, name: Name) -> Functional:
        return self.conditions[name] if isinstance(name, int) else self.loss(name)

    def at_optima(self) -> Knowledge:
        """Return the signs of the losses that every optimal strategy gives."""
        return {(x, end): self.candidates.signs_at_optima(x, end) for x in self.deviations for end in (None, 0, 1)}

    def possible(self, known: Knowledge, name: Name, end: int | None) -> Set[int]:
        """Return the signs that a functional can have. If it does not depend on z, they are the same at both ends."""
        places = (None, 0, 1) if self.whole(name).within is None else (None, end)
        return ANY_SIGN.intersection(*(known.get((name, place), ANY_SIGN) for place in places))

    def is_never_positive(self, signs: Set[int], factor: Formula, within: int | None) -> bool:
        """Tell whether a multiplier, times a number with one of these signs, is proved to be at most 0."""
        return all(self.candidates.holds(factor * -sign, within) for sign in signs if sign)

    def narrowed(self, term: Part) -> Candidates:
        """Return the candidates that are left by a term which is never negative at an optimum, and is at best 0."""
        name, end, functional, factor = self.read_term(term)
        is_known = self.is_never_positive(self.possible(self.at_optima(), name, end), -factor, None)
        fewer = self.candidates.narrowed(functional.times(-factor)) if factor in (UNIT, -UNIT) and is_known else None
        if fewer is None:
            raise term.fault("does not rule out any action")
        return fewer

    def derive(self, known: Knowledge, steps: Part) -> Knowledge:
        """Return what is known after some steps.

        A step is a sum of terms that is never negative, for any candidate. If all but the first are known to be at most
        0, then the first is at least 0. The terms must share one stretch for z, but a polynomial in z that is 0 on one
        stretch is 0 on all.
        """
        for step in steps.parts():
            terms = list(map(self.read_term, step.parts()))
            if not terms:
                raise step.fault("is empty")
            (name, end, _, factor), *others = terms
            stretches = {
                each.within
                for k, (other, place, each, _) in enumerate(terms)
                if each.within is not None
                and not (k and each.is_polynomial and self.possible(known, other, place) == {0})
            }
            within = min(stretches, default=None)
            total = self.candidates.total(within, [each.times(multiplier) for _, _, each, multiplier in terms])
            ways = [] if self.candidates.z.is_in(factor) else [x for x in (1, -1) if self.signs.is_positive(factor * x)]
            if not (
                ways
                and len(stretches) < 2
                and all(self.is_never_positive(self.possible(known, x, at), by, within) for x, at, _, by in others)
                and self.candidates.is_never_negative(total)
            ):
                raise step.fault("is not proved")
            known[name, end] = self.possible(known, name, end) & {0, ways[0]}
        return known

    def require_equivalent(self, necessity: Part, sufficiency: Part) -> None:
        """Reject the certificate unless a candidate meets the conditions exactly if no loss is negative (step 4)."""
        known = self.derive(self.at_optima(), necessity)
        if not all(self.possible(known, k, None) <= relation for k, relation in enumerate(self.relations)):
            raise necessity.fault("does not show that every optimal strategy meets the conditions")
        known = self.derive({(k, None): relation for k, relation in enumerate(self.relations)}, sufficiency)
        for deviation in [] if self.candidates.are_one else self.deviations:
            loss, ends = self.loss(deviation), (x for x in (0, 1) if -1 not in self.possible(known, deviation, x))
            if not (
                not loss.kernels
                or -1 not in self.possible(known, deviation, None)
                or any(self.candidates.never_falls(loss.times(1 - 2 * end)) for end in ends)
            ):
                raise sufficiency.fault("does not show that every strategy which meets the conditions is optimal")


def require_second(
    betting: Betting, side: int, cells: Sequence[Cell], plans: Sequence[Sequence[Plan]], second: Part
) -> None:
    """Check a second optimal strategy. It cuts each cell into equal parts, and has a behaviour for each."""
    parts: list[Cell] = []
    pair: list[list[Plan]] = [[], []]
    changes: list[Formula] = []
    for k, ((low, high), listed) in enumerate(zip(cells, second.parts(len(cells)), strict=True)):
        found = [betting.read_plan(each, side) for each in listed.parts()]
        if not found:
            raise listed.fault("is empty")
        parts += pairwise(low + (high - low) * Fraction(j, len(found)) for j in range(len(found) + 1))
        pair[side] += found
        pair[1 - side] += [plans[1 - side][k]] * len(found)
        changes += [new - old for plan in found for new, old in zip(plan, plans[side][k], strict=True) if new != old]
    for owner in 0, 1:
        best_response(betting, owner, parts, pair)
    if not any(map(betting.signs.is_nonzero, changes)):
        raise second.fault("is not proved to differ from the first strategy")


def in_words(betting: Betting, side: int, family: Part, is_unique: bool | None) -> Iterator[str]:
    """Yield the claims of a family that has been checked."""
    player, w, z = betting.players[side], betting.hands[side], betting.hands[1 - side]
    if is_unique is not None:
        count = "only" if is_unique else "more than"
        yield f"{player} has {count} one optimal strategy, counting those that play alike for almost all hands as one."
    yield f"A strategy of {player} is optimal exactly if almost every hand meets these conditions where its play leads:"
    for name, start, stop, actions in (row.parts() for row in family["allowed"].parts()):
        yield f"  {label(name)}, {written(start)} < {w} < {written(stop)}: {' or '.join(actions.names())}"
    for condition in family["conditions"].parts():
        integrals = " + ".join(
            f"Integral(({written(kernel)})*P[{label(name)}: {label(action)}], ({w}, {written(low)}, {written(high)}))"
            for name, action, kernel, low, high in (each.parts() for each in condition["integrals"].parts())
        )
        ends = condition["for"]
        every = "" if ends.content is None else f" for {f' < {z} < '.join(map(written, ends.parts()))}"
        yield f"  {integrals or 0} {condition['relation'].text()} {written(condition['bound'])}{every}"
    if family["conditions"].parts():
        yield f"  P is the probability that the hand {w} makes the moves that lead to an action, and then plays it."


def written(formula: Part) -> str:
    return one_line(formula.text())


def label(name: Part) -> str:
    return printable(name.text())
