"""Game trees, from the built tree to the checked solution, against exact solvers on the plain sequence-form LP."""

import random
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import exactgames as eg
from benchmarks import peers
from benchmarks.timing import (
    EXACTGAMES,
    Timing,
    best_of,
    fastest,
    peak_megabytes,
    print_header,
    print_row,
    speed_up,
    whole_process,
)
from exactgames import catalog

LIMIT_SECONDS = 120
GAMES: dict[str, Callable[[], eg.TreeGame]] = {
    "leduc": catalog.leduc,
    "leduc ranks=5": partial(catalog.leduc, ranks=5),
    "liars-dice": catalog.liars_dice,
}


def by_exactgames(game: eg.TreeGame) -> Fraction:
    """Solve a new copy, so that no run reuses the sequence form of the last."""
    solution = eg.solve(eg.TreeGame(game._layout, game.players))
    assert isinstance(solution, eg.TreeSolution)
    return solution.value


def programme(game: eg.TreeGame) -> peers.Problem:
    """The sequence-form LP in whole numbers, which glpsol needs to read it exactly."""
    (own, other), entries, scale = game._form
    rows: list[dict[str, int]] = [{} for _ in range(other.count)]
    for (s, t), entry in entries.items():
        rows[t][f"x{s}"] = -entry
    rows[0]["q"] = 1
    for k, parent, sequences in other.decisions:
        rows[parent][f"q{k}"] = -1
        for t in sequences:
            rows[t][f"q{k}"] = 1
    flows = [{f"x{parent}": -1} | {f"x{s}": 1 for s in sequences} for _, parent, sequences in own.decisions]
    constraints = [peers.Constraint({"x0": 1}, "=", 1), *(peers.Constraint(flow, "=", 0) for flow in flows)]
    constraints += [peers.Constraint(row, "<=", 0) for row in rows]
    return peers.Problem("q", constraints, ["q", *(f"q{k}" for k in range(len(other.decisions)))], scale)


def exact_peers(game: eg.TreeGame, value: Fraction) -> list[Timing]:
    """Gambit comes last, and is stopped once it is clearly slower than the best."""
    with TemporaryDirectory() as name:
        folder, problem = Path(name), programme(game)
        timings = [peer(problem, folder, LIMIT_SECONDS).judged(value) for peer in (peers.glpsol, peers.qsopt)]
        eg.write(game, path := folder / "game.efg")
        limit = 10 + (fastest(timings) or LIMIT_SECONDS)
        return [*timings, peers.gambit(lambda module: module.read_efg(str(path)), 1, limit).judged(value)]


def perfect_information(depth: int, generator: random.Random) -> Any:
    """A tree with ten branches at each node, where the first player, the second and chance take turns."""
    if depth == 0:
        return generator.randint(-100, 100)
    children = [perfect_information(depth - 1, generator) for _ in range(10)]
    if depth % 3 == 0:
        return eg.Chance({k: (Fraction(1, 10), child) for k, child in enumerate(children)})
    return eg.Move("AB"[depth % 3 - 1], dict(enumerate(children)))


def run() -> None:
    print_header("Game", "Nodes", "exactgames", "whole process", "MB", "glpsol", "QSopt_ex", "pygambit", "Speed-up")
    for name, build in GAMES.items():
        game, command = build(), [EXACTGAMES, "solve", *name.split()]
        seconds, value = best_of(partial(by_exactgames, game))
        others = exact_peers(game, value)
        verdict = speed_up((fastest(others) or LIMIT_SECONDS) / seconds)
        print_row(
            name,
            f"{game.size:,}",
            seconds,
            whole_process(command)[0],
            peak_megabytes(["-m", "exactgames", *command[1:]]),
            *others,
            verdict,
        )
    print()
    print_header("Nodes, with perfect information", "exactgames", "Microseconds a node")
    for depth in 4, 5, 6:
        game = eg.TreeGame(perfect_information(depth, random.Random(1)), ["A", "B"])
        seconds, _ = best_of(partial(by_exactgames, game))
        print_row(f"{game.size:,}", seconds, 1e6 * seconds / game.size)
