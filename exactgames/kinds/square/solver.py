"""Solves a game on two intervals exactly if one of the methods can, and otherwise bounds its value."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import islice

from flint import fmpq

from exactgames import limits
from exactgames.errors import LimitError
from exactgames.kinds.square.approximations import approximation
from exactgames.kinds.square.atoms import AtomGuess, atom_guesses
from exactgames.kinds.square.bounds import FINER_CELLS, FIRST_CELLS, USUAL_DIGITS, Bounds, cell_programmes, places_for
from exactgames.kinds.square.closed_forms import closed_solutions
from exactgames.kinds.square.exclusions import exclusion
from exactgames.kinds.square.game import SquareGame
from exactgames.kinds.square.lattice import Lattices
from exactgames.kinds.square.mixtures import Atom, Claim, Findings, Mixture
from exactgames.kinds.square.numbers import plain, sign
from exactgames.kinds.square.programmes import Programme
from exactgames.kinds.square.proofs import OutOfTime, Prover
from exactgames.kinds.square.spots import ZOOMS, Sketch, sketches
from exactgames.kinds.square.supports import Layout, layouts
from exactgames.kinds.square.symmetry import with_symmetry
from exactgames.progress import announce

MOST_GUESSES = 2  # of atoms that solve their equations, and yet are not recognised


class Search:
    """The search for the solution of one game. Guesses that are not proved exactly are kept for the bounds."""

    def __init__(self, game: SquareGame) -> None:
        self.prover = Prover(game, limits.SQUARE_SECONDS)
        self.lattices, self.sketches, self.guesses = Lattices(self.prover), list[Sketch](), list[AtomGuess]()

    def atom_guesses(self) -> Iterator[AtomGuess]:
        for sketch in sketches(self.prover.seats):
            self.sketches.append(sketch)
            for guess in atom_guesses(self.prover, sketch):
                self.guesses.append(guess)
                yield guess

    @cached_property
    def cells(self) -> list[Programme]:
        return cell_programmes(self.prover, FIRST_CELLS)

    @cached_property
    def layouts(self) -> list[Layout]:
        return list(layouts(self.cells))

    @contextmanager
    def stage(self, activity: str, share: float) -> Iterator[None]:
        """Run a block for at most a share of the time. A method that does not end must leave time for the next."""
        announce(activity)
        self.prover.allow(share * limits.SQUARE_SECONDS)
        with suppress(OutOfTime):
            yield

    def exact(self) -> Findings | None:
        """Return an exact solution. One that leaves open whether an optimal strategy exists is the last resort."""
        methods: dict[str, Callable[[], Iterable[Findings | None]]] = {
            "on a lattice": self.lattices.solutions,
            "with atoms": lambda: map(AtomGuess.solution, islice(self.atom_guesses(), MOST_GUESSES)),
            "with densities": lambda: closed_solutions(self.prover, self.layouts),
        }
        best = None
        for manner, solutions in methods.items():
            with self.stage(f"Looking for a solution {manner}", 1 / 4):
                for found in filter(None, solutions()):
                    if any(found.threats):
                        return found
                    if not best or unexplained(found) < unexplained(best):
                        best = found  # in case time runs out in the next two steps
                        best = found._replace(strategies=tuple(self.plainest(found, side) for side in (0, 1)))
                        best = best._replace(exclusions=tuple(self.exclusion(best, side) for side in (0, 1)))
                    if not unexplained(best):
                        return best
        return best

    def plainest(self, found: Findings, side: int) -> Claim:
        """Return a player's strategy, or a single point that is as good: its mean, as in a convex game, or an atom."""
        claim = found.strategies[side]
        atoms, hints = claim.mixture.atoms, [*claim.cuts, *found.strategies[1 - side].mixture.places]
        if len(atoms) < 2 or claim.mixture.densities:
            return claim
        places = [plain(sum(atom.place * atom.mass for atom in atoms)), atoms[0].place, atoms[-1].place]
        pure = (self.prover.proved(side, Mixture((Atom(x, fmpq(1)),)), claim.amount, hints) for x in places)
        return next(filter(None, pure), claim)

    def exclusion(self, found: Findings, side: int) -> tuple[tuple[str, Claim], ...]:
        return exclusion(self.prover, found, side) if found.strategies[side].mixture.has_sides else ()

    def bounded(self, places: int, known: Findings | None = None) -> Findings:
        """Return bounds that agree to about this many decimal places of the payoff's spread, or the best in time."""
        bounds, error, share = Bounds(self.prover, known), fmpq(3, 10**places), 1 / 3 if known else 1 / 8
        with self.stage("Proving bounds", share):
            bounds.from_lattices(self.lattices)
            for guess in self.guesses[:1]:
                bounds.from_atoms(guess, max(places, 20))
        with self.stage("Proving bounds with densities", 2 * share):
            if not bounds.is_within(error) and (series := approximation(self.prover, self.layouts)):
                bounds.from_series(series, places)
        with self.stage("Proving bounds on a grid", 2 * share):
            for sketch in self.sketches[:ZOOMS][-1:]:
                if not bounds.is_within(max(error, fmpq(1, 10**8))):
                    bounds.from_sketch(sketch)
            if not bounds.is_within(max(error, fmpq(1, 10**5))):
                bounds.from_cells(self.cells)
            for cells in FINER_CELLS if known else ():
                if not bounds.is_within(max(error, fmpq(1, 10**6))):
                    bounds.from_cells(cell_programmes(self.prover, cells))
        with self.stage("Proving bounds", share):
            bounds.from_ends()
        if not (found := bounds.findings):
            raise LimitError(
                "No bounds were proved in the time allowed. Lower the payoff's degree, or use fewer pieces."
            )
        return found


def unexplained(found: Findings) -> int:
    """Count the players who have only nearly optimal strategies here, with no proof that they can have no better."""
    pairs = zip(found.strategies, found.exclusions, strict=True)
    return sum(claim.mixture.has_sides and not steps for claim, steps in pairs)


def findings_for(game: SquareGame) -> Findings:
    """Return what can be proved of a game."""
    search = Search(game)
    found = search.exact() or search.bounded(USUAL_DIGITS)
    return with_symmetry(game, found._replace(curves=search.prover.curve_texts()))


def narrowed(game: SquareGame, known: Findings, digits: int) -> Findings:
    """Return bounds that are at least as good as the known ones, and agree to this many digits if they can."""
    search = Search(game)
    with search.stage("Looking for a solution with atoms", 1 / 4):
        next(search.atom_guesses(), None)
    low, high = (claim.amount for claim in known.strategies)
    size = min(abs(low), abs(high)) if sign(low) * sign(high) > 0 else max(high - low, fmpq(0))
    share = size / abs(search.prover.seats[0].scale)
    found = search.bounded(digits + 2 + (places_for(share) if 0 < share < 1 else 0), known)
    return found._replace(curves=tuple(dict.fromkeys(known.curves + search.prover.curve_texts())))
