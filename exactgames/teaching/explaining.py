"""Produces the worked solution of a game, whose steps the game's kind writes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from exactgames import api, limits
from exactgames.aliases import Json
from exactgames.core.certified import verdict_keys
from exactgames.core.game import Game
from exactgames.core.gate import Gate, warning
from exactgames.core.page import Page
from exactgames.core.solution import Solution
from exactgames.errors import GameError
from exactgames.finite.wording import SUMMARY
from exactgames.kinds.contract import ITERATIONS, METHODS, kind_of
from exactgames.kinds.solving import studied
from exactgames.report import Block, Facts, Line, Paragraph, Report, Reportable, line
from exactgames.report.document import one_version
from exactgames.validation import require_choice

LEFT_OUT = Paragraph(line("This is a summary of a long solution."))


@dataclass(frozen=True, repr=False)
class Explanation(Reportable):
    """A worked solution, which prints as text and also has Markdown, LaTeX and JSON forms.

    `methods` names the methods that it used, in order. A method that was asked for is missing if it did not apply.
    """

    methods: tuple[str, ...]
    _blocks: tuple[Block, ...]
    _unchecked: str = ""
    _rounds: Json = field(default_factory=dict, compare=False)  # what an iterative method adds to the JSON
    _findings: tuple[tuple[str, Sequence[Line]], ...] = ()  # what the working adds to a short answer

    def _report(self, full: bool) -> Report:
        facts = (each for each in one_version(self._blocks, is_printed=False) if isinstance(each, Facts))
        says_so = any(heading == "Unchecked" for each in facts for heading, _ in each.items)
        return self._blocks if says_so else [*self._blocks, *warning(self._unchecked)]

    def _data(self) -> Json:
        forms = {"text": self.text(), "markdown": self.markdown(), "latex": self._render("latex", False)}
        return {"methods": list(self.methods)} | self._rounds | forms | verdict_keys(self._unchecked)


def explain(
    game: object,
    method: str = "auto",
    *,
    steps: int | None = None,
    dice: bool = False,
    assume: object = None,
    verify: bool = True,
) -> Explanation:
    """Return the solution of a game worked out step by step, as it is taught.

    For a matrix or a tree of rational numbers, `method` may be "saddle", "dominance", "symmetry", "oddments",
    "graph", "indifference", "pivot" or "lp". The default, "auto", tries methods in the order in which they are taught.
    `assume` narrows the game's parameters, as in `solve`. With `dice`, each mixture gets a recipe for coins or dice.

    Two methods go round by round, and `steps` says for how many rounds: "fictitious" for such a matrix or tree, with 10
    by default, and "shapley" for a staged game, with 5. The JSON then holds the `rounds`.

    The solution first passes the independent checker. With `verify=False` that is skipped, and the explanation says so.

    >>> explain("1 -2 5; -7 8 9").methods
    ('dominance', 'oddments')
    """
    game, gate = api.as_game(game, assume), Gate(verify)
    require_explainable(game, method, steps, dice)
    return explanation_of(game, studied(game, gate), gate, method, steps, dice)


def require_explainable(game: Game, method: str, steps: object, dice: bool = False) -> None:
    """Refuse a worked solution that cannot be given, before any solving."""
    kind = kind_of(game)
    require_choice("method", method, ("auto", *METHODS, *ITERATIONS))
    require_rounds(game, method, steps)
    kind.require(game, "explain", "A worked solution")
    if method not in ("auto", *kind.methods(game), *ITERATIONS):
        needed = "a zero-sum game" if kind.is_general_sum else "a matrix or a tree of rational numbers"
        raise GameError(f"The method {method} needs {needed}. Leave the method out.")
    if dice and not kind.has_recipes(game):
        raise GameError(
            "Recipes for coins and dice need fractions as probabilities, in a matrix, a tree or a staged game. "
            + (f"{game._asking_for_values} Or leave the dice out." if game.symbols else "Leave the dice out.")
        )


def explanation_of(
    game: Game, solution: Solution, gate: Gate, method: str, steps: int | None, dice: bool
) -> Explanation:
    """Return the worked solution of a game whose solution has passed the gate."""
    kind, page = kind_of(game), Page(game._opening(False), gate, steps, dice)
    rounds = kind.iterate(game, solution, page) if method in ITERATIONS else {}
    used = [method] if rounds else kind.explain(game, solution, method, page)
    blocks = tuple(LEFT_OUT if block == Paragraph(line(SUMMARY)) else block for block in page)
    return Explanation(tuple(used), blocks, page.gate.unchecked, rounds, tuple(page.findings))


def require_rounds(game: Game, method: str, steps: object) -> None:
    """Refuse a number of steps that makes no sense, and an iterative method that does not suit the game."""
    if steps is not None:
        if method not in ITERATIONS:
            raise GameError(
                "Steps are the rounds of the methods fictitious and shapley. Choose one, or leave the steps out."
            )
        if not isinstance(steps, int) or isinstance(steps, bool) or steps < 1:
            raise GameError("steps must be a whole number from 1 up, as in steps=10.")
        limits.require_at_most(limits.ROUNDS, steps, "steps", "Ask for fewer.")
    own = kind_of(game).iteration
    if method in ITERATIONS and (method != own or not game._is_rational):
        cure = f"For this game, use the method {own}." if own and method != own else "Leave the method out."
        if game.symbols and own in ("", method):
            cure = f"{game._asking_for_values} Or leave the method out."
        raise GameError(f"The method {method} needs {ITERATIONS[method]}. {cure}")
