"""Defines the bimatrix game, which is a two-person general-sum game in strategic form."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, product

from exactgames.aliases import Json
from exactgames.core.game import Game
from exactgames.core.source import MOST_PARTS, call_source
from exactgames.errors import GameError, located
from exactgames.exact.conditions import Condition
from exactgames.exact.formulas import Exact, exact_text, normal
from exactgames.finite.labels import PLAYERS, Labels
from exactgames.finite.wording import called
from exactgames.kinds.bimatrix.sums import two_sums
from exactgames.kinds.matrix.entries import Entries, Foreign, is_frame
from exactgames.kinds.matrix.game import MatrixGame
from exactgames.report import Block, Line, Math, Name, Paragraph, Table, line, variant
from exactgames.report.arithmetic import shape
from exactgames.report.numbers import exact

Cell = tuple[int, int]


@dataclass(frozen=True, init=False, repr=False)
class BimatrixGame(Game):
    """A game in which the first player picks a row and the second a column, and each gets a payoff of their own.

    `A` has the first player's payoffs and `B` the second's. Both have a row for each strategy of the first player, and
    each may be given in any form that a `MatrixGame` takes. The other arguments are as for a `MatrixGame`.

    >>> game = BimatrixGame([[2, 0], [0, 1]], [[1, 0], [0, 2]], ["opera", "match"], ["opera", "match"])
    >>> print(game)
    General-sum game, 2 x 2. Each cell has the payoff of Row, then that of Column.
              opera   match
      opera  (2, 1)  (0, 0)
      match  (0, 0)  (1, 2)
    >>> game.pure_equilibria
    (('opera', 'opera'), ('match', 'match'))
    """

    _kind = "bimatrix"

    _halves: tuple[MatrixGame, MatrixGame]  # each player's payoffs, with the labels
    _assumptions: tuple[Condition, ...]
    title: str = field(compare=False)
    notes: tuple[str, ...] = field(compare=False)

    def __init__(
        self,
        A: Foreign,  # noqa: N803
        B: Foreign,  # noqa: N803
        rows: Iterable[object] | None = None,
        columns: Iterable[object] | None = None,
        *,
        players: Iterable[object] = PLAYERS,
        title: str = "",
        notes: Iterable[str] = (),
    ) -> None:
        with located("A"):
            first = MatrixGame(A, rows, columns, players=players, notes=notes)
        with located("B"):
            second = MatrixGame(B)
        if first.shape != second.shape:
            sizes = [" x ".join(map(str, half.shape)) for half in (first, second)]
            raise GameError(
                f"A is {sizes[0]}, and B is {sizes[1]}. Give both a row for each strategy of the first player."
            )
        if is_frame(A) and is_frame(B) and not (A.index.equals(B.index) and A.columns.equals(B.columns)):
            raise GameError("The frames A and B have different labels. Give them the same, in the same order.")
        halves = (
            first._changed(notes=()),
            second._changed(rows=first.rows, columns=first.columns, players=first.players),
        )
        vars(self).update(_halves=halves, _assumptions=(), title=str(title), notes=first.notes)

    @classmethod
    def _of(cls, game: MatrixGame) -> "BimatrixGame":
        """Return a game with a constant sum, with both payoffs written out."""
        second = [[normal(game.constant_sum - entry) for entry in row] for row in game._entries]
        names = game.rows, game.columns
        twin = cls(game._entries, second, *names, players=game.players, title=game.title, notes=game.notes)
        return twin._changed(_assumptions=game._assumptions)

    @property
    def players(self) -> Labels:  # type: ignore[override]
        """The names of the two players."""
        return self._halves[0].players

    @property
    def rows(self) -> Labels:
        """The labels of the first player's strategies."""
        return self._halves[0].rows

    @property
    def columns(self) -> Labels:
        """The labels of the second player's strategies."""
        return self._halves[0].columns

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._halves[0].shape

    @property
    def payoffs(self) -> tuple[Entries, Entries]:
        """The matrices A and B, row by row, as Fractions and SymPy expressions."""
        return self._halves[0].payoffs, self._halves[1].payoffs

    @property
    def pure_equilibria(self) -> tuple[tuple[str, str], ...]:
        """The row and the column of each cell in which both players make a best response."""
        return tuple((self.rows[i], self.columns[j]) for i, j in sorted(self._best_cells[0] & self._best_cells[1]))

    @cached_property
    def _best_cells(self) -> tuple[set[Cell], set[Cell]]:
        """For each player, the cells in which that player makes a best response."""
        self._require_rational("Finding best responses")
        first, second = (half._entries for half in self._halves)
        tops, rights = list(map(max, zip(*first, strict=True))), list(map(max, second))
        cells = list(product(*map(range, self.shape)))
        best_for_first = {(i, j) for i, j in cells if first[i][j] == tops[j]}
        return best_for_first, {(i, j) for i, j in cells if second[i][j] == rights[i]}

    @property
    def _sort(self) -> str:
        """What the game is called if it has no title."""
        total, *others = two_sums(self._pairs())
        if self.shape == (1, 1) or others:
            return "General-sum game"
        return "Constant-sum game" if total else "Zero-sum game"

    def _pairs(self) -> Iterator[tuple[Cell, Exact, Exact]]:
        """Yield each cell with its two payoffs."""
        first, second = (half._entries for half in self._halves)
        return (((i, j), first[i][j], second[i][j]) for i, j in product(*map(range, self.shape)))

    def _labels(self, side: int) -> Labels:
        return self.columns if side else self.rows

    def _own(self, side: int) -> Entries:
        """Return a player's payoffs, with a row for each of that player's strategies."""
        return tuple(zip(*self._halves[1]._entries, strict=True)) if side else self._halves[0]._entries

    def _numbers(self) -> Iterable[Exact]:
        return chain(*(half._numbers() for half in self._halves))

    def _substituted(self, values: Mapping[str, Exact]) -> dict[str, object]:
        return {"_halves": tuple(half._changed(**half._substituted(values)) for half in self._halves)}

    def _table(self, is_marked: bool = False) -> Table:
        """Return the table of payoffs. If it `is_marked`, a star follows each payoff of a best response."""

        def cell(i: int, j: int) -> Line:
            parts = [exact(half._entries[i][j]) for half in self._halves]
            stars = [is_marked and (i, j) in self._best_cells[side] for side in (0, 1)]
            text = ", ".join(part.text + "*" * star for part, star in zip(parts, stars, strict=True))
            latex = ", ".join(
                f"{{{part.latex}}}^*" if star else part.latex for part, star in zip(parts, stars, strict=True)
            )
            return line(Math(f"({text})", f"({latex})"))

        body = [[line(Name(label)), *(cell(i, j) for j in range(self.shape[1]))] for i, label in enumerate(self.rows)]
        return Table([line(""), *(line(Name(label)) for label in self.columns)], body)

    def _report(self, full: bool, is_marked: bool = False) -> list[Block]:
        (height, width), (first, second) = self.shape, self.players
        is_shown = full or self._halves[0]._is_textbook
        convention = f" Each cell has the payoff of {first}, then that of {second}." * is_shown
        marks = " A star marks a best response." * (is_shown and is_marked)
        size = variant(
            line(f"{self.title or self._sort}, ", shape(height, width), "."),
            f"{self.title.rstrip('.')}. " * bool(self.title),
            *(f"{called(first)} picks a row of this ", shape(height, width)),
            f" table, and at the same time {called(second)} picks a column.",
        )
        opening = Paragraph(line(size, convention, marks))
        notes = [Paragraph(line(note)) for note in self.notes]
        return [opening, *notes, self._table(is_marked)] if is_shown else [opening, *notes]

    def _data(self) -> Json:
        """Return the game as a certificate states it. Names that the user did not choose are left out."""
        second = [list(map(exact_text, row)) for row in self._halves[1]._entries]
        first = self._halves[0]._changed(title=self.title, _assumptions=())._data()
        return first | {"column_payoffs": second} | self._formula_keys()

    def __repr__(self) -> str:
        if len(self.rows) * len(self.columns) <= MOST_PARTS and not self._assumptions:
            matrices = (half._payoffs_source() for half in self._halves)
            return call_source("BimatrixGame", *matrices, **self._halves[0]._unusual_labels(), title=self.title)
        size = " x ".join(map(str, self.shape))
        return f"<BimatrixGame {self.title!r}, {size}>" if self.title else f"<BimatrixGame {size}>"
