"""Lays out the Lean file: the game, the meaning of its terms, the lemmas, and last the theorems."""

from importlib.resources import files

from exactgames import limits
from exactgames.core.certified import Standing, unchecked_sentence
from exactgames.core.solution import Solution
from exactgames.exact.digits import rational_text
from exactgames.finite.findings import OptimalSets
from exactgames.formats.options import LOSSES_NOTE
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.kinds.matrix.solution import MatrixSolution
from exactgames.lean.scope import CERTIFICATE, require_statable
from exactgames.lean.set_theorems import set_theorems
from exactgames.lean.spelling import comment, listed, matrix, string, vector

NAMES = "players", "rows", "columns"

OPENING = """\
/-
The solution of a matrix game, written by exactgames for Lean 4.33. It needs no library.
Run `lean` on this file. If that prints nothing, every theorem is proved.

To see what is proved, read parts 1 and 2, and the theorems in part 4 at the end.
Part 3 only serves their proofs. All numbers are rationals, so 1/3 is exact.
-/

set_option autoImplicit false
set_option maxRecDepth 100000
set_option maxHeartbeats 0"""

SHAPE = """\
/-- The matrix has one entry for each row and each column. -/
theorem shape : payoffs.length = rows.length ∧ ∀ row ∈ payoffs, row.length = columns.length := by decide +kernel"""

GUARANTEES = """\
/-- The first player's strategy earns at least the value, whatever the second player does. -/
theorem row_guarantee :
    IsMixture rows rowStrategy ∧ ∀ y, IsMixture columns y → expected payoffs rowStrategy y ≥ value :=
  ⟨by decide +kernel, (earns_iff shape _ _).2 (by decide +kernel)⟩

/-- The second player's strategy pays at most the value, whatever the first player does. -/
theorem column_guarantee :
    IsMixture columns columnStrategy ∧ ∀ x, IsMixture rows x → expected payoffs x columnStrategy ≤ value :=
  ⟨by decide +kernel, (pays_iff shape _ _).2 (by decide +kernel)⟩"""

CONSTANT_SUM = """\
/-- In each cell, the second player gets the constant sum less what the first gets. -/
theorem constant_sum : columnPayoffs = payoffs.map fun row => row.map fun a => constantSum - a := by decide +kernel

/-- So the second player's strategy earns at least the rest of that sum, whatever the first player does. -/
theorem column_share : ∀ x, IsMixture rows x → expected columnPayoffs x columnStrategy ≥ constantSum - value :=
  earns_the_rest shape constant_sum column_guarantee"""


def lean_text(result: Solution | OptimalSets, standing: Standing, called: str) -> str:
    """Return the file that proves a solution, and its optimal sets if the result has them.

    `standing` is what the checker made of the result. Messages name the task `called`.
    """
    game = require_statable(result._subject, called)
    solution = result.solution if isinstance(result, OptimalSets) else result
    assert isinstance(solution, MatrixSolution)
    lemmas, theorems = [fixed("guarantees")], [SHAPE, GUARANTEES]
    if game.constant_sum:
        lemmas.append(fixed("constant_sums"))
        theorems.append(CONSTANT_SUM)
    if isinstance(result, OptimalSets):
        found = list(set_theorems(solution, result))
        cure = f"Leave out the optimal sets (--all). {CERTIFICATE}"
        limits.require_at_most(limits.LEAN_STEPS, sum(each.steps for each in found), "steps for Lean", cure)
        lemmas += [fixed("optimal_sets"), *(each.evidence for each in found)]
        theorems += [each.theorem for each in found]
    parts = {
        "The game and its solution": [*game_definitions(game), solution_definitions(solution)],
        "What the theorems mean": [fixed("meaning")],
        "Lemmas and evidence, which a reader can skip": lemmas,
        "The theorems": theorems,
    }
    blocks = [OPENING]
    if standing.unchecked:
        blocks.insert(0, comment(f"{unchecked_sentence(standing.unchecked)} Run Lean on this file to check it."))
    for number, (title, content) in enumerate(parts.items(), 1):
        blocks += [f"/-! ## {number}. {title} -/", *content]
    text = "\n\n".join(blocks) + "\n"
    limits.require_at_most(limits.LEAN_CHARACTERS, len(text), "characters for Lean", CERTIFICATE)
    return text


def fixed(name: str) -> str:
    """Return a part that is the same for every game."""
    return files("exactgames.lean").joinpath(f"{name}.lean").read_text("utf-8").strip()


def game_definitions(game: MatrixGame) -> list[str]:
    """Return the definitions that state the game, with its entries as they were given."""
    remarks = [comment(remark) for remark in (game.title, *game.notes) if remark]
    names = [
        "/-- The first player picks a row, and at the same time the second picks a column. -/",
        *(f"def {name} : List String := {listed(map(string, getattr(game, name)))}" for name in NAMES),
    ]
    is_turned = any(LOSSES_NOTE.format(loser) in game.notes for loser in (game.players[0], "each player"))
    tables = [("first", "payoffs", "losses", game.payoffs)]
    if total := game.constant_sum:
        tables.append(
            ("second", "columnPayoffs", "columnLosses", tuple(tuple(total - a for a in r) for r in game.payoffs))
        )
    blocks = ["\n".join(remarks + names)]
    for player, name, losses, entries in tables:
        if is_turned:
            given = matrix([[-entry for entry in row] for row in entries])
            blocks.append(f"/-- What the {player} player loses. -/\ndef {losses} : List (List Rat) :=\n{given}")
        body = f"  {losses}.map fun row => row.map fun a => -a" if is_turned else matrix(entries)
        payer = "" if total else ", and the second pays"
        blocks.append(f"/-- What the {player} player wins{payer}. -/\ndef {name} : List (List Rat) :=\n{body}")
    if total:
        blocks.append(f"/-- What the two win together. -/\ndef constantSum : Rat := {rational_text(total)}")
    return blocks


def solution_definitions(solution: MatrixSolution) -> str:
    """Return the definitions of the value and of the two strategies."""
    return (
        "/-- What the first player wins on average. The two guarantees in part 4 prove that this is the value. -/\n"
        f"def value : Rat := {rational_text(solution.value)}\n"
        f"def rowStrategy : List Rat := {vector(solution.row.probabilities)}\n"
        f"def columnStrategy : List Rat := {vector(solution.column.probabilities)}"
    )
