"""Checks for which values of one parameter each player of a matrix or a tree has more than one optimal strategy.

The domain is covered by cases. Each has some answers that are all optimal throughout it, and for each player one of two
proofs. That there are several optima is shown by two answers that give some choice different weights.

That there is only one is shown by complementary slackness, in the terms of `formula_game`. Take any optimal plan x, and
as its guarantees what it gains from each set on against a best response. Against any of the answers, x gets just the
value. So x avoids each choice at which that answer leaves the opponent a positive surplus, and x has no surplus at any
choice that the opponent uses in it. These equations and those of a realisation plan are linear in x and its guarantees.
The proof picks as many of them as they have unknowns. If their determinant is not 0, they have only one solution.
"""

from collections import defaultdict

from .document import Part, printable
from .domains import extent_on_line
from .formula_game import NOT_OPTIMAL, FormulaGame
from .formulas import SIGNS, Comparison
from .one_parameter import Claim, Line
from .outcome import require, require_within
from .polynomials import Ratio, total

MOST_MINORS = 100_000

Equation = dict[int, Ratio]  # the coefficient of the weight of choice k under k, and of the guarantee of set k under ~k
Needs = list[list[Comparison]]  # at least one comparison of each list must hold


def verify_uniqueness(claim: Part, game: FormulaGame, line: Line) -> list[str]:
    """Check that each player has several optima exactly in the ranges `not_unique`, and return that in words."""
    stated = [[when.parts() for when in own.parts()] for own in claim["not_unique"].parts(2)]
    ranges = [[list(map(line.read_bound, when)) for when in own] for own in stated]
    cases = [(case, list(map(line.read_bound, case["when"].parts()))) for case in claim["cases"].parts()]
    extent_on_line(game, line, [bounds for _, bounds in cases])
    for case, bounds in cases:
        verify_case(case, game, line, [*game.conditions, *bounds], ranges)
    return [in_words(game, side, own) for side, own in enumerate(stated)]


def verify_case(
    case: Part, game: FormulaGame, line: Line, premises: list[Claim], ranges: list[list[list[Claim]]]
) -> None:
    """Reject a case unless its answers, its proofs and the stated `ranges` are right wherever the premises hold."""
    answers, proofs = case["answers"].parts(), case["players"].parts(2)
    optimality = [each for answer in answers for each in game.optimality(answer)]
    needs = [
        need
        for side, proof in enumerate(proofs)
        for need in (needs_for_several if "varies" in proof else needs_for_one)(proof, game, side, answers)
    ]
    claims: list[Claim] = [*optimality, *(each for need in needs for each in need)]
    for cell in line.cells_where(premises, claims + [bound for own in ranges for bounds in own for bound in bounds]):
        require(all(line.holds(each, cell) for each in optimality), f"One of {case.place}.answers {NOT_OPTIMAL}.")
        require(all(any(line.holds(each, cell) for each in need) for need in needs), f"{case.place}.players is wrong.")
        for proof, own in zip(proofs, ranges, strict=True):
            is_stated = any(all(line.holds(bound, cell) for bound in bounds) for bounds in own)
            require(is_stated == ("varies" in proof), f"{proof.place} contradicts not_unique.")


def needs_for_several(proof: Part, game: FormulaGame, side: int, answers: list[Part]) -> Needs:
    """Return the need that the choice which `varies` has another weight in some answer than in the first."""
    plans = [game.plan_and_surpluses(answer, side)[0] for answer in answers]
    choice = proof["varies"].whole_number(below=count_choices(game, side))
    return [[Comparison(plan[choice].minus(plans[0][choice]), SIGNS["!="]) for plan in plans[1:]]]


def needs_for_one(proof: Part, game: FormulaGame, side: int, answers: list[Part]) -> Needs:
    """Return the needs that the choices `avoided` by the player, and `used` by the opponent, force enough equations."""
    avoided = {part.whole_number(below=count_choices(game, side)) for part in proof["avoided"].parts()}
    used = {part.whole_number(below=count_choices(game, 1 - side)) for part in proof["used"].parts()}
    require(0 not in avoided | used, f"{proof.place} lists the start as a choice.")
    opposing = [game.plan_and_surpluses(answer, 1 - side) for answer in answers]
    needs = [[Comparison(surpluses[k], SIGNS[">"]) for _, surpluses in opposing] for k in avoided]
    needs += [[Comparison(plan[k], SIGNS[">"]) for plan, _ in opposing] for k in used]
    known = avoided | {0}
    equations = [{k: a for k, a in each.items() if k not in known} for each in forced_equations(game, side, used)]
    unknowns = {k for each in equations for k in each}
    require(len(unknowns) == len(equations), f"{proof.place} must give as many equations as they have unknowns.")
    return [*needs, [Comparison(determinant(equations), SIGNS["!="])]]


def count_choices(game: FormulaGame, side: int) -> int:
    return 1 + sum(len(choices) for _, choices in game.sets[side])


def forced_equations(game: FormulaGame, side: int, used: set[int]) -> list[Equation]:
    """Return the equations of a realisation plan, and that there is no surplus at the opponent's `used` choices.

    The gains are those of the first player. For the second, that only changes the sign of the guarantees.
    """
    one, minus_one = Ratio.of(1), Ratio.of(-1)
    surpluses = defaultdict[int, Equation](dict)
    for *pair, entry in game.entries:
        surplus = surpluses[pair[1 - side]]
        surplus[pair[side]] = entry.plus(surplus.get(pair[side], Ratio.of(0)))
    for number, (before, choices) in enumerate(game.sets[1 - side]):
        surpluses[before][~number] = one
        for k in choices:
            surpluses[k][~number] = minus_one
    flows = [{before: minus_one} | dict.fromkeys(choices, one) for before, choices in game.sets[side]]
    return flows + [surpluses[k] for k in sorted(used)]


def determinant(equations: list[Equation]) -> Ratio:
    """Return the determinant of a square system, by Laplace's expansion along one row after another."""
    minors = {frozenset[int](): Ratio.of(1)}  # of the rows so far, by their columns
    for equation in equations:
        terms = defaultdict[frozenset[int], list[Ratio]](list)
        for columns, minor in minors.items():
            for k, coefficient in equation.items():
                if k not in columns and coefficient.above:
                    term = minor.times(coefficient)
                    terms[columns | {k}].append(term.negated() if sum(j > k for j in columns) % 2 else term)
        require_within(MOST_MINORS, len(terms), "minors of a determinant")
        minors = {columns: total(each) for columns, each in terms.items()}
    return total(list(minors.values()))


def in_words(game: FormulaGame, side: int, ranges: list[list[Part]]) -> str:
    """Return the claim on one player, who has several optima in these ranges."""
    name, thing = game.shape.players[side], "strategy" if game.kind == "matrix" else "realisation plan"
    if not ranges or not all(ranges):
        always = " throughout" * len(game.formulas.symbols)
        return f"{name} has {'more than' if ranges else 'only'} one optimal {thing}{always}."
    places = "; or ".join(" and ".join(printable(bound.text()) for bound in when) for when in ranges)
    return f"{name} has more than one optimal {thing} exactly if {places}."
