"""The contract between a kind of game and the rest of the package.

Each folder in `kinds` has a module `kind` whose `KIND` fulfils this contract. Only `solve` is required. Any other task
refuses with a plain message until the kind overrides it. A kind imports its teaching code inside these methods, so
that solving a small matrix loads none of it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, TypeVar, cast

from exactgames.core.certified import Certified
from exactgames.core.game import Game
from exactgames.core.gate import Gate
from exactgames.core.solution import Solution
from exactgames.errors import GameError

if TYPE_CHECKING:
    from exactgames.aliases import Json
    from exactgames.answers.judge import Judge, PairJudge
    from exactgames.answers.outputs import Strategy
    from exactgames.core.page import Page
    from exactgames.exact.rationals import Rational
    from exactgames.finite.findings import OptimalSets, PureOptima
    from exactgames.finite.replies import Replies
    from exactgames.finite.responses import BestResponse
    from exactgames.finite.strategy import MixedStrategy
    from exactgames.kinds.referee import Referee
    from exactgames.report import Report, Reportable
    from exactgames.report.document import Drawing

G = TypeVar("G", bound=Game)
S = TypeVar("S", bound=Certified)

Task = Literal["optimal_sets", "pure_optima", "best_response", "explain", "judge", "referee"]
Test = Literal["shortfall", "over_plans"]  # of one strategy against the value, or of a pair in the strategic form

# The methods that `explain` can be asked for.
METHODS = "saddle", "dominance", "symmetry", "oddments", "graph", "indifference", "pivot", "lp"
# The methods that go round by round, each with the games that it needs.
ITERATIONS = {
    "fictitious": "a zero-sum matrix or tree of rational numbers",
    "shapley": "a staged game of rational numbers, or a recursion whose indices have values",
}
# The figures that `draw` can be asked for.
FIGURES = "tree", "envelope", "triangle", "dials", "curves", "strategies", "responses", "payoffs"
DOMINANCES = "strict", "weak", "mixed"  # by which the strategies of a general-sum game can be deleted
NOT_WRITTEN = "These formats hold only matrices and trees. Keep any other game as its rules."


class Figure(NamedTuple):
    """One figure of a game.

    `draw` gets a function that returns the checked solution, and the gate for any further claim that it draws. It
    returns a drawing. `unsolved` draws the figure for the page of the problem from the game alone, if there is such a
    form. It gives nothing of the solution away, even in its caption.
    """

    draw: Callable[[Callable[[], Solution], Gate], Drawing]
    shows_solution: bool = True
    unsolved: Callable[[Game], Drawing] | None = None


CURVES = Figure(lambda solution, _: solution()._figure())


class Kind(ABC, Generic[G, S]):
    """What the library can do with one kind of game, whose games are of type G and whose solutions of type S."""

    spelling = ""  # tells a reader of the site how to type a strategy
    is_general_sum = False  # such a kind refuses `solve`, and its other tasks start from `equilibria`
    general_sums = ""  # the name of the kind that lists the equilibria of these games, if one does
    iteration = ""  # the one of `ITERATIONS` that `iterate` follows, in a game of rational numbers

    @abstractmethod
    def solve(self, game: G) -> S:
        """Solve the game. Only `kinds.solving` calls this, and it passes the result to the independent checker."""

    def equilibria(self, game: Game) -> S:
        """List all the equilibria. Only a general-sum kind does so, and that of bimatrices takes zero-sum games too."""
        raise unavailable("Listing equilibria")

    def subgame_perfect(self, game: Game) -> Reportable:
        """List the subgame-perfect equilibria. Only the kind of general-sum trees does, for zero-sum trees too."""
        raise unavailable("Solving subgames")

    def with_both_payoffs(self, game: Game) -> Game:
        """Return the game that the certificate of its equilibria states."""
        return game

    def tests_itself(self, game: G) -> bool:
        """Tell whether the solver ends in an exact test of both strategies, so that the checker can wait for print."""
        return False

    def certified(self, game: G) -> Game:
        """Return the game as its certificate states it."""
        return game

    def stand_in(self, game: G) -> Game:
        """Return the game in which answers are judged and rounds are played."""
        return game

    def require(self, game: G, task: Task, called: str) -> None:
        """Refuse a task that this game does not allow, before any solving. Messages know the task as `called`."""
        if getattr(type(self), task) is getattr(Kind, task):
            if self.is_general_sum:
                raise GameError(f"{called} needs optimal strategies, and a general-sum game has none. Use equilibria.")
            game._require_rational(called)  # a kind that is no matrix or tree gives its own reason here
            raise unavailable(called)

    def optimal_sets(self, solution: S, max_vertices: int) -> OptimalSets:
        """Describe every optimal strategy of each player."""
        raise unavailable("Describing every optimum")

    def pure_optima(self, solution: S) -> PureOptima:
        """Find a pure optimal strategy for each player who has one."""
        raise unavailable("Finding pure optima")

    def best_response(self, game: G, side: int, strategy: object) -> BestResponse:
        """Return the other player's best response to a strategy of player `side`, as the user gave it."""
        raise unavailable("A best response")

    def replies(self, game: G, side: int, strategy: object, gate: Gate) -> Replies:
        """Return what each reply earns against a strategy of player `side`. Any solution must pass the `gate`."""
        raise GameError(
            "The replies cannot be listed in this kind of game, since there are infinitely many. "
            "Use check, which tests a strategy against all of them."
        )

    def methods(self, game: G) -> tuple[str, ...]:
        """Return those of `METHODS` that `explain` accepts for this game."""
        return ()

    def has_recipes(self, game: G) -> bool:
        """Tell whether `explain` can say how to play this game's mixtures with coins and dice."""
        return self.is_general_sum

    def explain(self, game: G, solution: S, method: str, page: Page) -> list[str]:
        """Write the worked solution on the page, and return the names of the methods that it used."""
        raise unavailable("A worked solution")

    def short_answer(self, result: Reportable) -> Report | None:
        """Return a solution, or its optimal sets, as the back of a book has it. None means that its report will do."""
        return None

    def iterate(self, game: G, solution: S, page: Page) -> Json:
        """Write `page.steps` rounds of the kind's iterative method on the page, and return them as keys for JSON."""
        raise unavailable("An iterative method")

    def judge(self, solution: S, gate: Gate) -> Judge:
        """Return the judge who marks answers against this solution."""
        raise unavailable("Checking an answer")

    def pair_judge(self, game: Game, gate: Gate) -> PairJudge:
        """Return the judge of answers about equilibria. It takes a game from `with_both_payoffs`."""
        raise unavailable("Checking an answer")

    def require_testable(self, game: G, test: Test, called: str) -> None:
        """Refuse a test of a program's strategies that this game does not allow, before any of them is read."""
        if test == "shortfall":
            game._require_numeric(called)
            game._require_rational(called)
            if type(self).shortfall is Kind.shortfall:
                raise unavailable(called, "check")

    def read_output(self, game: G, side: int, given: object) -> Strategy:
        """Read a program's strategy for player `side` in exact numbers. Nothing is completed or guessed."""
        raise unavailable("Testing a solver", "check")

    def shortfall(self, judge: Judge, side: int, strategy: Strategy, slack: Rational) -> str:
        """Say how a strategy from `read_output` misses the value by more than `slack`, or return "" if it does not."""
        raise unavailable("Testing a solver", "check")

    def over_plans(self, game: G, side: int, strategy: Strategy) -> MixedStrategy:
        """Return a strategy from `read_output` as a mixture of the rows or the columns of the strategic form."""
        return cast("MixedStrategy", strategy)

    def drawn(self, game: G, figure: str | None) -> Game:
        """Return the game among whose `figures` the one of this name is sought."""
        return game

    def figures(self, game: G) -> Mapping[str, Figure]:
        """Return the figures of this game by their names in `FIGURES`, the likeliest first."""
        return {}

    def referee(self, solution: S) -> Referee:
        """Return the referee who plays rounds of the solved game."""
        raise unavailable("Playing")

    def strategic_form(self, game: G) -> Game:
        """Return the game as a matrix, for the file formats that hold one."""
        raise GameError(NOT_WRITTEN)

    def way_to_a_matrix(self, game: G) -> str:
        """Tell a user who wants a proof in Lean how to get a zero-sum matrix from this game, or else another proof."""
        if self.is_general_sum:
            return "For a proof of this game's equilibria, use equilibria with --certificate."
        return "For this kind of game, use a certificate (--certificate)."

    def extensive_form(self, game: G) -> Game | None:
        """Return the game as a tree, or None if it has no tree but the one that its matrix gives."""
        return None


def unavailable(called: str, instead: str = "solve") -> GameError:
    """Return the error for a task that a kind of game does not have."""
    return GameError(f"{called} is not available for this kind of game. Use {instead}.")


def one_size_for_replies(game: Game) -> GameError:
    """Return the error for listing the replies in a game whose size is still free."""
    return GameError(f"Listing the replies needs a game of one size. {game._asking_for_values}")


def kind_of(game: Game) -> Kind[Game, Solution]:
    """Return the contract of a game's kind."""
    return kind_named(game._kind)


@cache
def kind_named(name: str) -> Kind[Game, Solution]:
    """Return the contract of the kind in this folder. It is imported when it is first needed."""
    return cast("Kind[Game, Solution]", import_module(f"exactgames.kinds.{name}.kind").KIND)
