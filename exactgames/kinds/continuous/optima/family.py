"""Presents the family of all optimal strategies of one player of a game with continuous hands, as conditions."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import chain, count, groupby
from typing import Any, NamedTuple, cast

import sympy

from exactgames.aliases import Expr, Json
from exactgames.core.certified import Standing
from exactgames.core.game import Game
from exactgames.errors import GameError
from exactgames.exact.formulas import Exact, exact_text, normal, symbol
from exactgames.exact.multivariate import Polynomial, by_powers
from exactgames.exact.systems import Root
from exactgames.finite.findings import OptimalSets
from exactgames.finite.wording import called
from exactgames.kinds.continuous.gains import Betting
from exactgames.kinds.continuous.optima.conditions import Condition, Optimality
from exactgames.kinds.continuous.optima.evidence import Steps, pair_evidence
from exactgames.kinds.continuous.optima.functionals import Functional
from exactgames.kinds.continuous.optima.rehearsal import RehearsalAtRoot, RehearsalOverRegion
from exactgames.kinds.continuous.optima.second_optimum import second_optimum
from exactgames.kinds.continuous.optima.signs import AtRoot, OverRegion, Signs
from exactgames.kinds.continuous.printing import (
    Letters,
    between,
    displayed,
    letters_for,
)
from exactgames.kinds.continuous.rules import situation
from exactgames.kinds.continuous.strategies import Strategies
from exactgames.parametric.atoms import atom
from exactgames.parametric.prover import Prover
from exactgames.parametric.ring import Ring
from exactgames.report import (
    Block,
    Facts,
    Line,
    Name,
    Paragraph,
    Report,
    Reportable,
    Table,
    joined,
    line,
    listed,
)
from exactgames.report.document import Versions
from exactgames.report.linear import chain as related
from exactgames.report.linear import letter
from exactgames.report.numbers import exact
from exactgames.report.text import plain
from exactgames.symbolic.domain import domain_atoms, domain_of
from exactgames.symbolic.evidence import atom_text
from exactgames.symbolic.ranges import comparisons

GREEK = ["alpha", "beta", "gamma", "delta", "epsilon", "eta", "theta", "kappa", "mu", "nu", "rho", "sigma", "tau"]
ESSENTIALLY = ", apart from changes that come into play with probability zero."
NO_OTHERS = "The signs of the gains show exactly which strategies are optimal."
OPENINGS = {
    False: "Not unique. A strategy is optimal exactly if it meets these conditions:",
    None: "Whether it is unique was not decided. A strategy is optimal exactly if it meets these conditions:",
}


class Allowance(NamedTuple):
    """The rule that the hands from `start` to `stop` that reach an information set may take only these `actions`."""

    information_set: str
    start: Exact
    stop: Exact
    actions: tuple[str, ...]


class Requirement(NamedTuple):
    """The rule that a sum of `integrals` of the unknown probabilities stands in a `relation` to a `bound`.

    If the rule mentions the opponent's hand, it must hold for each such hand between the two `hands`.
    """

    integrals: Expr
    relation: str
    bound: Exact
    hands: tuple[Exact, Exact] | None


class Proof(NamedTuple):
    """A family's `own` keys in a certificate, apart from its claims, and what it adds to the parts that are shared."""

    own: Json
    domain: list[list[str]] | None = None  # the inequalities that symbolic stakes satisfy
    zeros: tuple[list[str], ...] = ()  # further combinations of the root's equations


@dataclass(frozen=True, repr=False)
class OptimalFamily(Reportable):
    """All the optimal strategies of one player of a game with continuous hands.

    `constraints` describes them, and `strategy in family` tests one exactly. `is_unique` tells whether there is only
    one, and is None if that was not decided. Strategies count as the same if they differ only on a set of hands of
    measure zero, or at information sets that their own play avoids.

    >>> from exactgames import catalog, optimal_sets
    >>> family = optimal_sets(catalog.von_neumann_poker(bet=2)).column
    >>> family.is_unique, family.constraints[1]
    (False, 'after I bet, 1/9 < y < 7/9: fold or call')
    >>> {"after I bet": [(0, "5/9", "fold"), ("5/9", 1, "call")]} in family, {"after I bet": "call"} in family
    (True, False)
    """

    is_unique: bool | None
    _strategies: Strategies
    _side: int
    _allowances: tuple[Allowance, ...]
    _functions: tuple[tuple[Expr, str, str], ...]  # each unknown probability, with its information set and action
    _requirements: tuple[Requirement, ...]
    _root: Root | None = field(default=None, compare=False)
    _caveat: Line = ()
    _proof: Proof | None = field(default=None, compare=False)  # None if the checker cannot be given one

    @property
    def constraints(self) -> tuple[str, ...]:
        """The conditions as text, followed by the meaning of any functions in them.

        A strategy is optimal exactly if it meets them all.
        """
        return tuple(map(plain, self._condition_lines()))

    def __contains__(self, strategy: object) -> bool:
        from exactgames.kinds.continuous.optima.membership import objection

        if self._root is None:
            raise GameError("Testing a strategy needs numeric stakes. Give them values, with the game's subs.")
        return not objection(self._strategies, self._root, self._side, strategy)

    def _claims(self) -> Json:
        """Return the claims as a certificate states them. They are written from the very formulas that are shown."""
        meanings = {function: [name, action] for function, name, action in self._functions}

        def stated(integral: Expr) -> list[str]:
            (function,), ((_, *ends),) = filter(integral.has, meanings), integral.limits
            kernel = integral.function.xreplace({function: sympy.S.One})
            return [*meanings[function], *map(exact_text, (kernel, *ends))]

        conditions = [
            {
                "integrals": list(map(stated, sympy.Add.make_args(integrals))),
                "relation": relation,
                "bound": exact_text(bound),
                "for": hands and list(map(exact_text, hands)),
            }
            for integrals, relation, bound, hands in self._requirements
        ]
        allowed = [[name, exact_text(start), exact_text(stop), [*some]] for name, start, stop, some in self._allowances]
        return {"unique": self.is_unique, "allowed": allowed, "conditions": conditions}

    def _condition_lines(self) -> list[Line]:
        own, other = (letter(self._strategies.game.hands[side]) for side in (self._side, 1 - self._side))
        lines = [
            line(f"{name}, ", related("<", exact(start), own, exact(stop)), f": {' or '.join(actions)}")
            for name, start, stop, actions in self._allowances
        ]
        for integrals, relation, bound, hands in self._requirements:
            every = line(" for ", related("<", exact(hands[0]), other, exact(hands[1]))) if hands else ()
            lines.append(line(related(relation, exact(integrals), exact(bound)), every))
        named = [
            line(exact(function), f" is the probability of coming to {name!r} and playing {action}")
            for function, name, action in self._functions
        ]
        return [*lines, *named]

    def _details(self, full: bool) -> list[Line]:
        """Return the lines that a report prints below this player's strategy."""
        caveat = [self._caveat] if self._caveat else []
        if self.is_unique:
            return [line("Unique"), *caveat]
        return [line(OPENINGS[self.is_unique]), *(line("  ", each) for each in self._condition_lines()), *caveat]

    def _report(self, full: bool) -> Report:
        terse = Facts([(self._strategies.game.players[self._side], self._details(full))])
        return [Versions([terse], self._in_print({}))]

    def _in_print(self, letters: Letters) -> list[Block]:
        """Return the family as a book gives it, with `letters` in the place of some thresholds."""
        game, caveat = self._strategies.game, line(" " * bool(self._caveat), self._caveat)
        player, own, other = game.players[self._side], game.hands[self._side], game.hands[1 - self._side]
        if self.is_unique:
            return [
                Paragraph(
                    line(
                        f"{called(player)} has no other optimal strategy{ESSENTIALLY}",
                        caveat,
                    )
                )
            ]
        opening = f"The strategy of {called(player)} is one of many that are optimal."
        if self.is_unique is None:
            opening = f"Whether {called(player)} has other optimal strategies was not decided."
        rows = [
            [
                situation(name, game.players),
                line(between(start, own, stop, letters)),
                listed(map(Name, actions), " or "),
            ]
            for name, start, stop, actions in self._allowances
        ]
        also = ", and meets the conditions under it" * bool(self._requirements)
        blocks: list[Block] = [
            Paragraph(line(f"{opening} A strategy is optimal exactly if it keeps to this table{also}.", caveat)),
            Table([line("When"), line("Hand"), line("Action")], rows, numeric=False),
        ]
        meanings = [
            line(
                exact(function),
                " be the probability that the hand ",
                exact(symbol(own)),
                " plays ",
                Name(action),
                " ",
                situation(name, game.players),
            )
            for function, name, action in self._functions
        ]
        formulas = (
            related(x.relation, exact(with_limits(x.integrals, letters)), exact(x.bound)) for x in self._requirements
        )
        ranges = [
            line("for ", between(x.hands[0], other, x.hands[1], letters)) if x.hands else () for x in self._requirements
        ]
        moves_twice = any(parent for _, parent, _ in game._above._any_form.sides[self._side].decisions)
        joint = ", and makes its own earlier moves on the way there" * moves_twice
        return blocks + (
            displayed(line("Let ", listed(meanings), f"{joint}. The conditions are"), formulas, ranges)
            if meanings
            else []
        )

    def _data(self) -> Json:
        caveat = {"caveat": plain(self._caveat)} if self._caveat else {}
        return {"unique": self.is_unique, "constraints": list(self.constraints)} | caveat


@dataclass(frozen=True, repr=False)
class OptimalFamilies(OptimalSets):
    """A solution with each player's `OptimalFamily`. The certificate covers each family that has a proof."""

    @property
    def certificate(self) -> Json:
        """A proof of the value and of the families, as JSON data. Each use builds a new copy."""
        return self.solution.certificate | self._evidence()

    @property
    def _families(self) -> list[OptimalFamily]:
        return cast(list[OptimalFamily], [self.row, self.column])

    def _evidence(self) -> Json:
        proofs = [each._proof for each in self._families if each._proof]
        if not proofs:
            return {}
        section = pair_evidence(self._families[0]._strategies)
        section |= {} if proofs[0].domain is None else {"domain": proofs[0].domain}
        section["families"] = [each._proof and each._claims() | each._proof.own for each in self._families]
        evidence = {"optimal_sets": section}
        if zeros := [zero for proof in proofs for zero in proof.zeros]:
            root = evidence["root"] = self.solution.certificate["root"]
            root["zeros"] = list(map(list, dict.fromkeys(map(tuple, root["zeros"] + zeros))))
        return deepcopy(evidence)

    def _certificates(self) -> Iterator[Json]:
        yield self.certificate
        own = self.solution.certificate  # which is part of the one above
        yield from (each for each in self.solution._certificates() if each != own)

    def _examined(self, posed: Game | None = None) -> Standing:
        return super()._examined(posed) if any(each._proof for each in self._families) else self.solution._standing

    def _argument(self, full: bool) -> list[Line]:
        is_proved = all(each._proof for each in self._families)
        return [*self.solution._argument(full), *[line(NO_OTHERS)] * is_proved]

    def _uncertified(self) -> list[str]:
        players = [
            name for name, each in zip(self.solution.game.players, self._families, strict=True) if not each._proof
        ]
        gaps = [f"the uniqueness or family of {name}" for name in players]
        return [*(["uniqueness", "the families"] if len(gaps) == 2 else gaps), *self.solution._uncertified()]

    def _in_print(self) -> list[Block]:
        """Return both families as a book gives them."""
        families: list[Any] = [self.row, self.column]
        if all(each.is_unique for each in families) and (caveat := families[0]._caveat) == families[1]._caveat:
            return [
                Paragraph(line(f"Neither player has another optimal strategy{ESSENTIALLY}", " " * bool(caveat), caveat))
            ]
        has_letters = self.solution.game.symbols and hasattr(cast(Any, self.solution).pieces[0], "_solution")
        letters = letters_for(families[0]._strategies) if has_letters else {}
        return [block for each in families for block in each._in_print(letters)]

    def _body(self, full: bool) -> Report:
        *opening, last = super()._body(full)
        assert isinstance(last, Versions)
        return [*opening, Versions(last.terse, [*last.printed, *self._in_print()])]


def with_limits(integrals: Expr, letters: Letters) -> Expr:
    """Return a sum of integrals with `letters` in the place of some limits, and with any minus in front."""

    def renamed(integral: Expr) -> Expr:
        ((hand, *ends),) = integral.limits
        sign = -1 if integral.function.as_coeff_Mul()[0] < 0 else 1
        return sign * sympy.Integral(sign * integral.function, (hand, *(letters.get(end, end) for end in ends)))

    return integrals.xreplace({each: renamed(each) for each in integrals.atoms(sympy.Integral)})


def families_of(solution: Any) -> OptimalFamilies:
    """Return the solution, of any class of this kind, with the family of optimal strategies of each player."""
    return OptimalFamilies(solution, solution._family(0), solution._family(1))


def family_of(signs: Signs, strategies: Strategies, side: int) -> OptimalFamily:
    """Derive a player's family from one pair of optimal strategies, with `signs` to decide what is positive."""
    return derived(signs, strategies, side)[0]


def derived(signs: Signs, strategies: Strategies, side: int) -> tuple[OptimalFamily, Json]:
    """Return a player's family without a proof, and the steps that led to it."""
    optimality = Optimality(signs, signs.profile(strategies), side)
    writer = Writer(optimality, strategies)
    requirements = tuple(map(writer.requirement, optimality.conditions))
    functions = tuple(writer.functions.values())
    second = second_optimum(optimality) if optimality.unknowns else None
    is_unique = False if second else None if optimality.unknowns else True
    family = OptimalFamily(is_unique, strategies, side, tuple(writer.allowances()), functions, requirements)
    return family, Steps(optimality, writer.scales).evidence(second)


def section_with(family: OptimalFamily, steps: Json) -> Json:
    """Return the part of a certificate that states a family, for a rehearsal."""
    return pair_evidence(family._strategies) | {"families": [family._claims() | steps] * 2}


def family_at_root(strategies: Strategies, root: Root, side: int) -> OptimalFamily:
    """Derive a player's family for numeric stakes, from optimal strategies in the coordinates of a root."""
    family, steps = derived(AtRoot(Betting(strategies.game), root, {}, root.equations), strategies, side)
    rehearsal = RehearsalAtRoot(strategies.game, root)
    is_proved = rehearsal.is_within_reach(section_with(family, steps), side)
    return replace(family, _root=root, _proof=Proof(steps, zeros=tuple(rehearsal.zeros)) if is_proved else None)


def family_for_all_stakes(strategies: Strategies, side: int) -> OptimalFamily:
    """Derive a player's family from optimal strategies that are formulas in the stakes.

    The result names any stakes at which the derivation may fail.
    """
    ring = Ring(strategies.game.symbols)
    domain, _ = domain_atoms(ring, domain_of(ring, strategies.game))
    signs = OverRegion(Betting(strategies.game), strategies, Prover(ring), [each for each, _ in domain])
    family, steps = derived(signs, strategies, side)
    rehearsal = RehearsalOverRegion(signs)
    if rehearsal.is_within_reach(section_with(family, steps), side):
        stated = [[atom_text(ring, each), ring.written(clearing)] for each, clearing in domain]
        family = replace(family, _proof=Proof(steps | rehearsal.evidence(), stated))
    zeros = comparisons(ring, [atom(each * way, False) for each in signs.provisos for way in (1, -1)])
    exceptions = joined((related("=", exact(left), exact(right)) for left, _, right in zeros), " or ")
    return replace(family, _caveat=exceptions and line("This is not claimed where ", exceptions, "."))


class Writer:
    """Converts the conditions of an `Optimality` into SymPy, with a Greek letter for each unknown probability."""

    def __init__(self, optimality: Optimality, strategies: Strategies) -> None:
        self.optimality, self.signs, self.grid, game = optimality, optimality.signs, strategies.grid, strategies.game
        self.sets, taken = game.information_sets[optimality.side], {*game.symbols, *game.hands}
        self.own, self.other = (sympy.Symbol(game.hands[side]) for side in (optimality.side, 1 - optimality.side))
        # The first player has alpha and the second beta, as in the literature; then they take turns.
        names = (name for name in chain(GREEK[optimality.side :: 2], (f"f{k}" for k in count(1))) if name not in taken)
        labels = [("", ""), *((name, action) for name, actions in self.sets.items() for action in actions)]
        mentioned = sorted({s for each, _ in optimality.conditions for _, s in each.kernels})
        self.scales: list[Polynomial] = []  # by which each requirement so far was divided
        self.functions = {s: (sympy.Function(next(names))(self.own), *labels[s]) for s in mentioned}

    def allowances(self) -> Iterator[Allowance]:
        """Yield the actions that are allowed at each information set, for each run of cells on which they are alike."""
        for (name, actions), (_, _, branches) in zip(
            self.sets.items(), self.optimality.sequences.decisions, strict=True
        ):
            choices = [
                tuple(a for a, s in zip(actions, branches, strict=True) if s in allowed)
                for allowed in self.optimality.allowed
            ]
            for allowed, run in groupby(range(len(choices)), choices.__getitem__):
                if allowed:
                    cells = list(run)
                    yield Allowance(name, self.grid[cells[0]], self.grid[cells[-1] + 1], allowed)

    def hand(self, polynomial: Polynomial) -> Exact:
        """Convert a limit of integration, which is the opponent's hand or a point of the grid, into SymPy."""
        return (
            self.other if polynomial == self.signs.hand else self.grid[self.optimality.optimal.grid.index(polynomial)]
        )

    def formula(self, polynomial: Polynomial, scale: Polynomial) -> Expr:
        """Convert a polynomial in both hands into SymPy, and divide it by `scale`."""
        rows = enumerate(by_powers(polynomial, "z"))
        return sympy.Add(
            *(
                self.signs.formula(c, scale) * self.other**i * self.own**j
                for i, row in rows
                for j, c in enumerate(by_powers(row, "w"))
                if c
            )
        )

    def requirement(self, condition: Condition) -> Requirement:
        """Convert a condition into SymPy, scaled if possible so that its first kernel's leading coefficient is 1."""
        functional, is_equation = condition
        pieces = joined_pieces(functional)
        scale = by_powers(by_powers(pieces[0][2], "z")[-1], "w")[-1]
        if (side := self.signs.sign(scale)) is None:
            scale = self.signs.zero + 1
        self.signs.rely_on(scale)
        self.scales.append(scale)
        integrals = (
            sympy.Integral(self.formula(kernel, scale) * self.functions[s][0], (self.own, *map(self.hand, limits)))
            for s, limits, kernel in pieces
        )
        hands = None if functional.within is None else functional.cells[functional.within]
        return Requirement(
            sympy.Add(*integrals),
            "=" if is_equation else "<=" if side == -1 else ">=",
            normal(self.formula(-functional.constant, scale)),
            hands and (self.hand(hands[0]), self.hand(hands[1])),
        )


def joined_pieces(functional: Functional) -> list[tuple[int, list[Polynomial], Polynomial]]:
    """Return each integral's sequence, limits and kernel, joining neighbours that share a sequence and a kernel."""
    pieces: list[tuple[int, list[Polynomial], Polynomial]] = []
    for (_, sequence), (low, high), kernel in sorted(functional.pieces(), key=lambda piece: piece[0][::-1]):
        if pieces and (pieces[-1][0], pieces[-1][1][1], pieces[-1][2]) == (sequence, low, kernel):
            pieces[-1][1][1] = high
        else:
            pieces.append((sequence, [low, high], kernel))
    return pieces
