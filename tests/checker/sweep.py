"""Changes every place of every kind of certificate: `python -m tests.checker.sweep [--most N] [KIND...]`.

The checker must not crash, be slow, or accept a false claim. The places where it accepts a change are listed.
"""

import argparse
import json
import math
import sys
import time
from collections import Counter
from functools import cache
from random import Random

from exactgames import checker
from tests.checker.kinds import KINDS, VARIANTS
from tests.checker.mutants import JUNK, changes, field, mutant, places, traps
from tests.checker.second_opinion import confirm

SOLUTIONS = KINDS | VARIANTS
SLOW_SECONDS = 2
BYTES = 2 * 2**30
# In these kinds, each place gets a third of the junk, in rotation.
COSTLY = {"stakes in pieces", "tree with several parameters", "an irrational value of hands"}


@cache
def original(kind):
    return json.dumps(SOLUTIONS[kind]().certificate)


def trials(kind):
    certificate = json.loads(original(kind))
    for k, (path, node) in enumerate(places(certificate)):
        junk = [*traps(certificate, path, node), *(JUNK[k % 3 :: 3] if kind in COSTLY else JUNK)]
        yield from ((path, change) for change in changes(path, node, junk))


def verdict(certificate, game):
    try:
        verified = checker.verify(certificate, game)
    except checker.Rejected as error:
        assert str(error).encode()
        return None
    assert str(verified).encode()
    return verified


def names(game):
    """The lists within which a name stands for one thing."""
    sets = [each["name"] for own in [*game.get("information_sets", []), game.get("states", [])] for each in own]
    return [game.get("players", []), game.get("hands", []), game.get("rows", []), game.get("columns", []), sets]


def misuses_a_name(game, given):
    lists = zip(names(game), names(given), strict=True)
    return any(a != b and a in theirs for ours, theirs in lists for a, b in zip(ours, theirs, strict=False))


def outcomes(kind, path, change, slow_seconds=math.inf):
    """What becomes of a mutant alone, and with the original game: rejected, accepted, or a fault in capitals."""
    certificate, game = mutant(original(kind), path, change), json.loads(original(kind))["game"]
    results, is_confirmed = [], False
    for given in None, game:
        start = time.process_time()
        try:
            verified = verdict(certificate, given)
        except Exception as error:
            results.append(f"CRASH {error!r}")
            continue
        result = "SLOW" if time.process_time() - start > slow_seconds else "accepted" if verified else "rejected"
        if verified and not (is_confirmed and certificate["game"] == game):
            try:
                confirm(certificate, given or certificate["game"], verified)
                assert not (given and misuses_a_name(certificate["game"], given))
                is_confirmed = True
            except Exception as error:
                result = f"FALSE {error!r}"
        results.append(result)
    return results


def sweep(kind, most):
    counts, accepted = Counter(places=len(list(places(json.loads(original(kind)))))), Counter()
    chosen = list(trials(kind))
    for path, change in Random(kind).sample(chosen, most) if len(chosen) > most else chosen:
        counts["mutants"] += 1
        for setting, result in zip(("alone", "with the game"), outcomes(kind, path, change, SLOW_SECONDS), strict=True):
            counts[f"{result.split()[0]} {setting}"] += 1
            if result == "accepted":
                accepted[field(path), setting] += 1
            elif result != "rejected":
                print(f"  {result[:200]} {setting}: {path} = {change!r:.200}")
    for pattern in dict.fromkeys(pattern for pattern, _ in accepted):
        print(f"  {pattern}: {accepted[pattern, 'alone']} alone, {accepted[pattern, 'with the game']} with the game")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help="the kinds to try; by default all, which takes over an hour")
    parser.add_argument("--most", type=int, default=sys.maxsize, help="try at most so many changes of each kind")
    options, total = parser.parse_args(), Counter()
    import resource  # which Windows lacks, though other tests import this module

    resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))
    for kind in options.kinds or SOLUTIONS:
        print(kind, flush=True)
        total += sweep(kind, options.most) + Counter(kinds=1)
    print(", ".join(f"{count:,} {name}" for name, count in total.items()))
    return any(name.split()[0].isupper() for name in total)


if __name__ == "__main__":
    sys.exit(main())
