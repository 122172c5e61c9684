"""The solution of a recursion for all its indices."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType

import sympy

from exactgames.aliases import Expr, Json
from exactgames.core.solution import Solution, certificate_for
from exactgames.exact.digits import rational_text
from exactgames.exact.formulas import exact_text
from exactgames.exact.rationals import dot
from exactgames.finite.labels import numbered
from exactgames.finite.strategy import FormulaStrategy, MixedStrategy
from exactgames.kinds.recursion import wording
from exactgames.kinds.recursion.cases import Case
from exactgames.kinds.recursion.domains import Domain, Test
from exactgames.kinds.recursion.evidence import solved_states
from exactgames.kinds.recursion.formulas import expanded
from exactgames.kinds.recursion.game import RecursionGame
from exactgames.kinds.recursion.guessing import Formulas
from exactgames.kinds.recursion.rules import Point, State, called
from exactgames.kinds.recursion.samples import Samples
from exactgames.report import Line, Report


def relation(test: Test, names: Sequence[str]) -> Expr:
    total = sympy.S(dot(test.form, map(sympy.Symbol, names)))
    return sympy.Rel(sympy.Mod(total, test.modulus) if test.modulus else total, test.bound, test.relation)


def inside(domain: Domain, names: Sequence[str]) -> Expr:
    """Return the condition that the indices lie in a domain."""
    gaps = (sympy.Or(*map(sympy.Ne, map(sympy.Symbol, names), hole)) for hole in domain.holes)
    return sympy.And(*(relation(test, names) for test in domain.tests), *gaps)


def piecewise(cases: Sequence[Case], names: Sequence[str], place: int = 0) -> Expr:
    """Return one formula of each case as a single SymPy expression."""
    conditions = (sympy.And(*(relation(test, names) for test in case.tests)) for case in cases)
    return sympy.Piecewise(*zip((expanded(case.content[place]) for case in cases), conditions, strict=True))


@dataclass(frozen=True, repr=False)
class RecursionSolution(Solution):
    """The solution of a recursion `game` whose indices are free.

    `value` is a SymPy expression in the indices and the parameters, which holds where `when` does. Unless `proved` is
    true it is only a conjecture, and it is None if no formula fits. `row` and `column` map the left side of each line
    to that player's mixture there, as far as a formula was found.

    >>> import exactgames as eg
    >>> solution = eg.solve("G(n) = [1, 0; 0, G(n-1)]; G(1) = 1")
    >>> solution.value, solution.when, solution.proved
    (1/n, n >= 1, True)
    >>> print(solution.row["G(n)"])
    R1 with 1/n, R2 with (n - 1)/n
    """

    game: RecursionGame
    _samples: Samples
    _formulas: Formulas | None
    _table: tuple[Point, ...] = ()  # the free indices that are shown if there are no formulas
    _obstacle: str = ""

    bounds = None

    @property
    def proved(self) -> bool:
        """Whether the formulas are proved for the whole domain."""
        return self._formulas is not None and self._formulas.proof is not None

    @cached_property
    def value(self) -> Expr | None:
        """The value to the first player, as a formula that may be a conjecture, or None."""
        return None if self._formulas is None else piecewise(self._formulas.value, self.game.indices)

    @cached_property
    def when(self) -> Expr | None:
        """The condition on the indices and the parameters under which `value` holds, or None if there is no formula."""
        if self._formulas is None:
            return None
        limits = (sympy.Rel(a, b, "==" if mark == "=" else mark) for a, mark, b in self._formulas.conditions)
        return sympy.And(inside(self._formulas.guess.domain, self.game.indices), *limits)

    @property
    def row(self) -> Mapping[str, MixedStrategy]:
        """The first player's mixture in each line that has a matrix."""
        return self._strategy(0)

    @property
    def column(self) -> Mapping[str, MixedStrategy]:
        """The second player's mixture in each line that has a matrix."""
        return self._strategy(1)

    def _strategy(self, side: int) -> Mapping[str, MixedStrategy]:
        mixtures = {}
        for rule, cases in self._formulas.strategy(side) if self._formulas else ():
            if cases:
                count = len(cases[0].content)
                chances = [piecewise(cases, rule.variables, place) for place in range(count)]
                mixtures[rule.head] = FormulaStrategy(numbered("RC"[side], count), chances)
        return MappingProxyType(mixtures)

    @property
    def _solved(self) -> list[State]:
        """The starting states that were solved one by one."""
        return list(map(self._samples.start, self._formulas.survey.starts if self._formulas else self._table))

    @property
    def certificate(self) -> Json:
        if self._formulas and self._formulas.proof:
            return certificate_for(self.game, deepcopy(self._formulas.proof))
        return certificate_for(self.game, solved_states(self._samples, self._solved, None if self._formulas else 1))

    def _body(self, full: bool) -> Report:
        if self._formulas:
            return [*self.game._report(full), *wording.formula_blocks(self._formulas)]
        return [*self.game._report(full), *wording.table_blocks(self._samples, self._solved, self._obstacle, full)]

    def _argument(self, full: bool) -> list[Line]:
        return wording.argument(self._formulas)

    def _uncertified(self) -> list[str]:
        return ["the conjectured formulas"] * (self._formulas is not None and not self.proved)

    def _content(self) -> Json:
        found, samples = self._formulas, self._samples
        players = [
            {"name": name, "strategy": {head: mixture._data() for head, mixture in self._strategy(side).items()}}
            for side, name in enumerate(self.game.players)
        ]
        content: Json = {
            "kind": "recursion",
            "value": None if found is None else exact_text(self.value),
            "proved": self.proved,
            "when": None if found is None else exact_text(self.when),
            "symbols": list(self.game.symbols),
            "indices": list(self.game.indices),
            "players": players,
        }
        if found is None:
            content["values"] = {str(state): rational_text(samples.plays[0][state].value) for state in self._solved}
        else:
            names = found.survey.names
            cases = found.guess.values.items()
            content["values"] = {called(name, names[name]): exact_text(piecewise(c, names[name])) for name, c in cases}
            content["values_when"] = {
                called(name, names[name]): exact_text(inside(domain, names[name]))
                for name, _ in cases
                if (domain := found.survey.family_domain(name))
            }
        status = [wording.CONJECTURE if found else self._obstacle or wording.NO_FORMULA] * (not self.proved)
        if not self.proved:
            settings = samples.settings if found else samples.settings[:1]
            content["checked"] = {
                "up_to": max(map(max, found.survey.starts if found else self._table)),
                "parameters": [{name: rational_text(x) for name, x in each.items()} for each in settings if each],
            }
        return content | {"notes": [*self.game.notes, *status]}
