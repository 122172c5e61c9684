"""Large trees beside the first release: solving with the check, building from rules, and reading .efg files."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import exactgames as eg
from benchmarks.first_release import (
    first_release,
    print_comparison,
    print_comparison_header,
    solving_at_first,
    solving_now,
)
from benchmarks.timing import CHECKOUT, Cost, cost_of

# A user's own Leduc poker. It takes the number of ranks, and a file for the certificate if that is checked apart.
LEDUC = """
import json, sys
import exactgames as eg

worths = {f"{rank}{suit}": rank for rank in range(int(sys.argv[1])) for suit in "sh"}

def betting(stakes, size):
    mover, waiter = stakes
    if mover.picks("check", "bet") == "check":
        mover, waiter = waiter, mover
        if mover.picks("check", "bet") == "check":
            return None
    stakes[mover] += size
    answer = waiter.picks("fold", "call", "raise")
    if answer == "raise":
        stakes[waiter] = stakes[mover] + size
        mover, waiter = waiter, mover
        answer = waiter.picks("fold", "call")
    if answer == "fold":
        return waiter
    stakes[waiter] = stakes[mover]

@eg.rules("Ann", "Beth")
def game(table, ann, beth):
    stakes = {ann: 1, beth: 1}
    hands = table.deal(worths, ann, beth)
    folder = betting(stakes, 2)
    if folder is None:
        board = worths[table.deal([card for card in worths if card not in hands], table.both, name="board")]
        folder = betting(stakes, 4)
    if folder is not None:
        return -stakes[ann] if folder is ann else stakes[beth]
    mine, theirs = ((worths[hand] == board, worths[hand]) for hand in hands)
    return stakes[ann] * ((mine > theirs) - (mine < theirs))

solution = eg.solve(game)
print(solution.value)
if sys.argv[2:]:
    with open(sys.argv[2], "w") as file:
        json.dump(solution.certificate, file)
else:
    assert solution.verified  # the checker waits until it is asked
"""
READING = (
    "import sys, time, exactgames as eg; eg.read(sys.argv[2]);"  # a small file first, so that imports are not timed
    "start = time.process_time(); game = eg.read(sys.argv[1]); print(time.process_time() - start)"
)


def leduc_as_text(ranks: int) -> str:
    """Return Leduc poker as a .game file. It has two equal cards of each rank, and so no suits."""

    def endings(stake: int, size: int) -> list[tuple[str, int, int]]:
        """Return the moves of each way to end a round, with the stake, and the sign of the payoff after a fold."""
        ways = [("Ann check, Beth check", stake, 0)]
        for start, bettor, other, sign in ("", "Ann", "Beth", 1), ("Ann check, ", "Beth", "Ann", -1):
            bet = f"{start}{bettor} bet, {other}"
            ways += [(f"{bet} fold", stake, sign), (f"{bet} call", stake + size, 0)]
            ways += [(f"{bet} raise, {bettor} fold", stake + size, -sign)]
            ways += [(f"{bet} raise, {bettor} call", stake + 2 * size, 0)]
        return ways

    deck = " ".join(f"{rank} {rank}" for rank in range(1, ranks + 1))
    lines = ["players Ann Beth", f"deal x to Ann, y to Beth, z to nobody from {deck}"]
    lines.append(f"let win = sign(x - y + {ranks} ((x == z) - (y == z)))")
    for opening, stake, fold in endings(1, 2):
        if fold:
            lines.append(f"{opening} : {fold * stake}")
        else:
            lines += [
                f"{opening}, show z, {rest} : {end * pot or f'{pot} win'}" for rest, pot, end in endings(stake, 4)
            ]
    return "\n".join(lines)


def as_gambit_writes(text: str) -> str:
    """Give each node of an .efg file a name, and each outcome a name and a comma between its payoffs."""
    numbers = count(1)
    text = re.sub(r'^t "" (\d+) "" \{ (\S+)', r't "" \1 "Outcome \1" { \2,', text, flags=re.MULTILINE)
    return re.sub(r'^([cpt]) ""', lambda found: f'{found[1]} "Node {next(numbers)}"', text, flags=re.MULTILINE)


def reading(path: Path, source: Path) -> Cost | None:
    """The time of `read` alone, and the peak of memory of its process."""
    (small := path.with_name("small.efg")).write_text('EFG 2 R "" { "A" "B" } t "" 0')
    cost = cost_of(["-c", READING, path, small], source)
    return cost and cost._replace(seconds=float(cost.output))


def compare_solving(work: str, game: Sequence[str | Path]) -> None:
    print_comparison(work, solving_now(game), solving_at_first(game))


def compare_own_rules(ranks: int, folder: Path) -> None:
    now, proof = cost_of(["-c", LEDUC, str(ranks)]), folder / "proof.json"
    solving = cost_of(["-c", LEDUC, str(ranks), proof], first_release())
    checking = cost_of(["-m", "exactgames", "verify", proof], first_release())
    assert now and solving and checking and now.output == solving.output and not checking.status
    first = Cost(solving.seconds + checking.seconds, max(solving.megabytes, checking.megabytes), 0, "")
    print_comparison(f"A user's Leduc in Python, {ranks} ranks", now, first)


def compare_reading(work: str, game: eg.TreeGame, folder: Path) -> None:
    eg.write(game, path := folder / "game.efg")
    for style in "as `convert` writes it", "with named nodes and outcomes":
        now, first = reading(path, CHECKOUT), reading(path, first_release())
        print_comparison(f"Read {work}, {path.stat().st_size / 1e6:.0f} MB, {style}", now, first)
        path.write_text(as_gambit_writes(path.read_text()))


def run() -> None:
    print_comparison_header()
    with TemporaryDirectory() as name:
        folder = Path(name)
        for game in ["liars-dice"], ["leduc", "ranks=9"]:
            compare_solving(f"`solve {' '.join(game)}`", game)
        compare_own_rules(9, folder)
        (path := folder / "leduc.game").write_text(leduc_as_text(11))
        compare_solving("A user's Leduc as a .game file, 11 ranks", [path])
        compare_reading("`leduc ranks=7`", eg.catalog.leduc(7), folder)
