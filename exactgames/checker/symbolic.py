"""Checks the solution of a game whose numbers are formulas: each piece is optimal, and the pieces cover everything."""

from .continuous_formulas import ContinuousFormulaGame
from .document import Part, printable
from .formula_game import FormulaGame
from .one_parameter import Claim, Line
from .outcome import Verified, require
from .several_parameters import follows_by_factors, read_domain, read_premise, verify_proof
from .staged_formulas import StagedFormulaGame

NOT_OPTIMAL = "does not have optimal strategies with the stated value"


def verify_symbolic(certificate: Part, given: Part | None, kind: str) -> Verified:
    reader = {"continuous": ContinuousFormulaGame, "staged": StagedFormulaGame}.get(kind, FormulaGame)
    game = reader(certificate["game"], kind)
    if given is not None:
        game.require_same(reader(given, kind))
    value, count = certificate["value"].text(), len(game.formulas.symbols)
    require(kind != "staged" or count == 1, "A staged game may have one parameter.")
    if count == 0 and kind != "continuous":
        verify_on_line(game, [(certificate, [])])
        claims = [f"The value is {printable(value)}.", "The certificate's two strategies are optimal."]
        return Verified(kind, value, str(game), tuple(claims))
    pieces = [(piece, piece["when"].parts()) for piece in certificate["pieces"].parts()]
    stated = [(piece["value"].text(), [each.text() for each in when]) for piece, when in pieces]
    branches = ", ".join(f"({v}, {' & '.join(f'({each})' for each in when) or 'True'})" for v, when in stated)
    require(bool(pieces) and value == f"Piecewise({branches})", "value is not the Piecewise of the pieces.")
    if count == 1 and kind != "continuous":
        verify_on_line(game, pieces)
    else:
        verify_regions(game, certificate, pieces)
    claims = ["Wherever the game is defined and its assumptions hold, one of these applies, with optimal strategies:"]
    claims += [printable(f"  If {' and '.join(when) or 'always'}, the value is {v}.") for v, when in stated]
    return Verified(kind, value, str(game), tuple(claims))


def verify_on_line(game: FormulaGame, pieces: list[tuple[Part, list[Part]]]) -> None:
    line, domain = Line(game.formulas), list[Claim](game.conditions)
    ranges = [list(map(line.read_bound, when)) for _, when in pieces]
    allowed = list(line.cells_where(domain, [bound for bounds in ranges for bound in bounds]))
    require(bool(allowed), "The game is not defined for any value.")
    for cell in allowed:
        is_covered = any(all(line.holds(bound, cell) for bound in bounds) for bounds in ranges)
        require(is_covered, "The pieces leave out some values of the parameter.")
    for (piece, _), bounds in zip(pieces, ranges, strict=True):
        claims = list[Claim](game.optimality(piece))
        for cell in line.cells_where(domain + bounds, claims):
            if not all(line.holds(claim, cell) for claim in claims):
                raise piece.fault(NOT_OPTIMAL)


def verify_regions(game: FormulaGame, certificate: Part, pieces: list[tuple[Part, list[Part]]]) -> None:
    formulas = game.formulas
    require(not formulas.radicands, "Square roots cannot be checked together with several parameters.")
    domain = read_domain(formulas, certificate["domain"], game.conditions)
    regions = [[read_premise(formulas, part) for part in when] for _, when in pieces]
    verify_proof(formulas, certificate["cover"], domain, regions)
    for (piece, _), region in zip(pieces, regions, strict=True):
        premises = domain + region
        for entry in piece["facts"].parts():
            statement, proof = entry.parts(2)
            fact = read_premise(formulas, statement)
            verify_proof(formulas, proof, [*premises, fact.opposite()], [])
            premises.append(fact)
        if not all(follows_by_factors(claim, premises[len(domain) :]) for claim in game.optimality(piece)):
            raise piece.fault(NOT_OPTIMAL)
