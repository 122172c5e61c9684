"""Checks the solution of a game whose numbers are formulas: each piece is optimal, and the pieces cover the domain.

The domain is the set of values of the parameters at which the game is defined and its assumptions hold. A piece is an
answer, with comparisons that say when it applies. `formula_game` turns the optimality of an answer into comparisons.
With one parameter or none, `one_parameter` decides them. With several, the certificate holds proofs, which
`several_parameters` checks. With continuous hands it may hold such proofs for one parameter too.
"""

from .document import Part, printable
from .domains import EMPTY, Extent, extent_in_space, extent_on_line
from .formula_game import NOT_OPTIMAL, FormulaGame
from .numerals import show
from .one_parameter import Line
from .outcome import Verified, require
from .several_parameters import follows_by_factors, read_domain, read_premise, verify_proof

Piece = tuple[Part, list[Part]]  # an answer, and the comparisons under which it applies


def verify_symbolic(certificate: Part, given: Part | None, kind: str) -> Verified:
    """Check a certificate for a game with formulas, which must be the `given` game if there is one."""
    game = read_game(certificate["game"], kind)
    if given is not None:
        game.require_same(read_game(given, kind))
    value, count = certificate["value"].text(), len(game.formulas.symbols)
    require(kind != "staged" or count == 1, "A staged game may have one parameter.")
    line = Line(game.formulas)
    if count == 0 and kind != "continuous":
        verify_on_line(game, line, [(certificate, [])])
        claims = [f"The value is {printable(value)}.", "The certificate's two strategies are optimal."]
        return Verified(kind, value, str(game), (*claims, *uniqueness_claims(certificate, game, line)))
    pieces = [(piece, piece["when"].parts()) for piece in certificate["pieces"].parts()]
    stated = [(piece["value"].text(), [each.text() for each in when]) for piece, when in pieces]
    branches = ", ".join(f"({v}, {' & '.join(f'({each})' for each in when) or 'True'})" for v, when in stated)
    require(bool(pieces) and value == f"Piecewise({branches})", "value is not the Piecewise of the pieces.")
    if count == 1 and (kind != "continuous" or "cover" not in certificate):
        extent = verify_on_line(game, line, pieces)
    else:
        extent = verify_regions(game, certificate, pieces)
    gaps = [piece["epsilon"].number() for piece, _ in pieces if kind == "staged" and "epsilon" in piece]
    strategies = f"strategies that secure it to within {show(max(gaps))}" if gaps else "optimal strategies"
    cases, doubts = in_words(stated, extent, strategies)
    return Verified(kind, value, str(game), (*cases, *uniqueness_claims(certificate, game, line)), doubts)


def uniqueness_claims(certificate: Part, game: FormulaGame, line: Line) -> list[str]:
    """Check any claim on uniqueness in a matrix or a tree with at most one parameter, and return it in words."""
    if "uniqueness" not in certificate or game.kind not in ("matrix", "tree") or len(game.formulas.symbols) > 1:
        return []
    from .formula_uniqueness import verify_uniqueness

    return verify_uniqueness(certificate["uniqueness"], game, line)


def read_game(game: Part, kind: str) -> FormulaGame:
    """Read a game with formulas, as the class for its kind."""
    if kind == "continuous":
        from .continuous_formulas import ContinuousFormulaGame

        return ContinuousFormulaGame(game, kind)
    if kind == "staged":
        from .staged_formulas import StagedFormulaGame

        return StagedFormulaGame(game, kind)
    return FormulaGame(game, kind)


def verify_on_line(game: FormulaGame, line: Line, pieces: list[Piece]) -> Extent:
    """Check the pieces of a game with at most one parameter, cell by cell, and return which of them have points."""
    ranges = [list(map(line.read_bound, when)) for _, when in pieces]
    extent = extent_on_line(game, line, ranges)
    game.require_lawful(line)
    for (piece, _), bounds in zip(pieces, ranges, strict=True):
        game.require_optimal(line, [*game.conditions, *bounds], piece)
    return extent


def verify_regions(game: FormulaGame, certificate: Part, pieces: list[Piece]) -> Extent:
    """Check the pieces by the certificate's proofs, and return which of them have points.

    The `cover` must put each point of the domain in some piece. In each piece, the `facts` are proved in turn by
    refuting their opposites, and optimality must then follow from them by factoring.
    """
    formulas = game.formulas
    require(not formulas.radicands, "Square roots cannot be checked together with several parameters.")
    domain = read_domain(formulas, certificate["domain"], game.conditions)
    regions = [[read_premise(formulas, part) for part in when] for _, when in pieces]
    # A cover that needs no piece has refuted the domain itself.
    require(verify_proof(formulas, certificate["cover"], domain, regions), EMPTY)
    for (piece, _), region in zip(pieces, regions, strict=True):
        premises = domain + region
        for entry in piece["facts"].parts():
            statement, proof = entry.parts(2)
            fact = read_premise(formulas, statement)
            verify_proof(formulas, proof, [*premises, fact.opposite()], [])
            premises.append(fact)
        if not all(follows_by_factors(claim, premises[len(domain) :]) for claim in game.optimality(piece)):
            raise piece.fault(NOT_OPTIMAL)
    whens = [when for _, when in pieces]
    if len(formulas.symbols) > 1:
        return extent_in_space(game, certificate, whens)
    return extent_on_line(game, Line(formulas), [list(map(formulas.comparison, when)) for when in whens])


def in_words(
    stated: list[tuple[str, list[str]]], extent: Extent, strategies: str
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the claims in words, and the doubts about whether they apply to any values of the parameters."""
    claims = [f"Wherever the game is defined and its assumptions hold, one of these applies, with {strategies}:"]
    doubts = []
    for (value, when), has_point in zip(stated, extent.pieces, strict=True):
        case = printable(" and ".join(when))
        if has_point is False:
            doubts.append(f"The case {case} never arises in this game, so nothing is claimed about it.")
            continue
        remark = "" if has_point else " (This case may never arise.)"
        claims.append(f"  If {case or 'always'}, the value is {printable(value)}.{remark}")
        if extent.domain and not has_point:
            doubts.append(f"The checker could not show that the case {case} ever arises in this game.")
    if extent.example:
        claims.append(f"The game is defined and its assumptions hold at, for example, {extent.example}.")
    if not extent.domain:
        doubts.append(
            "The checker could not show that any values of the parameters meet the game's assumptions and conditions. "
            "If none do, the claims say nothing."
        )
    return tuple(claims), tuple(doubts)
