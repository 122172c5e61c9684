"""Verifies certificates, with the standard library alone and no code in common with the solvers.

It recomputes each claim from the game and the evidence. Copied out of the package, this folder still runs, as
`python -m checker FILE`. docs/certificates.md gives the format.

`document` reads the JSON, with `numerals` for long numbers. `verify` then passes it to the part for its kind, which
reads the game, checks the evidence, and ends in one of the ways that `outcome` defines. To audit one kind of
certificate, read the modules on its line, of which the first states the argument:

- a matrix: `matrix`, `matrix_game`, and for saddle points and uniqueness `matrix_remarks`, `linear`;
- a tree: `tree`, `tree_game`, `sequences`, for imperfect recall `tree_plans` and `matrix`, and for the lack of a pure
  optimum `tree_pure`;
- all optimal strategies: `optimal_sets` or `tree_sets`, then `polytope`, `vertices`, `linear`;
- a staged game: `staged`, `staged_game`, `quotients`, for endless play `staged_endless`, for irrational values
  `residues`, and for a symmetry `staged_symmetry`;
- continuous hands: `continuous`, `continuous_game`, `continuous_symmetry`, and for irrational thresholds
  `continuous_roots`, `krawczyk`;
- all optimal strategies with continuous hands: `continuous_families`, `continuous_betting`, `continuous_conditions`,
  `continuous_signs`;
- a game for every size: `sized`, `indexed_game`, `assumptions`, `terms`, then `orthants`, `leaves`, `sums`;
- a recursion: `recursion`, `recursion_game`, `assumptions`, `terms`, and for an induction `orthants`, `leaves`, `sums`;
- an infinite matrix: `infinite`, `indexed_game`, `assumptions`, `terms`, `extents`, then `orthants`, `leaves`, `sums`;
- a game on two intervals: `square`, `square_guarantees`, `square_mixtures`, `square_game`, `terms`, `extents`, then
  `cells` and `number_field`, for the lack of an optimal strategy `square_exclusions`, and for a symmetry
  `square_symmetry`;
- the equilibria of a general-sum game: `bimatrix`, `bimatrix_faces`, `matrix_game`, `vertices`;
- a game with formulas: `symbolic`, `formula_game` (extended by `staged_formulas` and `continuous_formulas`), then
  `one_parameter` or `several_parameters`, then `domains` and `points`, and for uniqueness `formula_uniqueness`.

The parts that go beyond rational numbers share the arithmetic in `polynomials`, `formulas`, `sturm` and `intervals`.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import cast

from .document import Part, load
from .outcome import Rejected, Unreadable, Verified, require, require_match

__all__ = ["Rejected", "Unreadable", "Verified", "verify"]

FORMAT = 1
KINDS = "matrix", "tree", "staged", "continuous", "sized", "recursion", "infinite", "square", "bimatrix"
IN_PIECES = "matrix", "tree", "staged", "continuous"  # with formulas, these kinds go to `symbolic`
WITHOUT_SYMBOLS = {"bimatrix": "A general-sum game", "square": "A game on two intervals"}
MARKS = {
    "size": "sized",
    "recursion": "recursion",
    "column_payoffs": "bimatrix",
    "payoffs": "matrix",
    "states": "staged",
    "hands": "continuous",
    "intervals": "square",
}  # the key that marks each kind but trees
MARKS |= {"picks": "infinite"}  # last, since a game with a size has picks too


def verify(certificate: Mapping[str, object] | str | bytes, game: Mapping[str, object] | None = None) -> Verified:
    """Check a certificate, and return what it proves.

    `certificate` is a dictionary or JSON text. If `game` is given, written as in a certificate, the certificate must be
    about that game. Raise `Rejected` if it does not prove its claim, or the subclass `Unreadable` if it cannot be
    judged.

    >>> certificate = {
    ...     "format": 1,
    ...     "kind": "matrix",
    ...     "game": {"payoffs": [["1", "-2"], ["-7", "8"]]},
    ...     "value": "-1/3",
    ...     "strategies": [["5/6", "1/6"], ["5/9", "4/9"]],
    ... }
    >>> verify(certificate).value
    Fraction(-1, 3)
    >>> try:
    ...     verify(certificate | {"value": "0"})
    ... except Rejected as error:
    ...     print(error)
    Row's strategy earns only -1/3 against column 1, which is less than the claimed value 0.
    """
    try:
        document = Part(load(certificate) if isinstance(certificate, str | bytes) else certificate)
        return verify_document(document, None if game is None else Part(game, "the given game"))
    except MemoryError:
        raise Unreadable("There is not enough memory to check the certificate.") from None


def verify_document(document: Part, given: Part | None) -> Verified:
    """Check the keys that every certificate has, and pass it to the verifier for its kind."""
    version = document["format"].whole_number()
    if version > FORMAT:
        raise Unreadable(f"The certificate's format is newer than {FORMAT}, which this checker reads. Upgrade it.")
    if version != FORMAT:
        raise Rejected(f"format must be {FORMAT}.")
    kind = document["kind"].text()
    if kind not in KINDS:
        raise Rejected(f"kind must be one of: {', '.join(KINDS)}.")
    has_formulas = "symbols" in document["game"]
    require(has_formulas or "assumptions" not in document["game"], 'game has "assumptions", and lacks "symbols".')
    if given is not None:
        given_kind = next((name for key, name in MARKS.items() if key in given), "tree")
        require_match(kind == given_kind, f"its kind is {kind}, and the given game's is not")
        require_match(("symbols" in given) == has_formulas, "only one of the two has parameters or roots")
    is_finite = kind in ("matrix", "tree") and not has_formulas
    if "pure" in document and not is_finite:
        raise Unreadable('"pure" can be checked only for a matrix or a tree of rational numbers.')
    if "optimal_sets" in document and not is_finite and kind != "continuous":
        raise Unreadable(
            '"optimal_sets" can be checked only for a matrix or a tree of rational numbers, or for continuous hands.'
        )
    if has_formulas and kind in WITHOUT_SYMBOLS:
        raise Rejected(f'{WITHOUT_SYMBOLS[kind]} cannot have "symbols".')
    if has_formulas and kind in IN_PIECES:
        from .symbolic import verify_symbolic

        verified = verify_symbolic(document, given, kind)
    else:
        verified = verifier(kind)(document, given)
    if kind == "continuous" and "optimal_sets" in document:
        from .continuous_families import with_families

        return with_families(document, verified)
    return verified


def verifier(kind: str) -> Callable[[Part, Part | None], Verified]:
    """Return the function `verify_KIND` of the module that is named for one of the `KINDS`.

    It is imported only now, since loading every kind takes longer than checking a small game.
    """
    return cast("Callable[..., Verified]", getattr(import_module(f".{kind}", __package__), f"verify_{kind}"))
