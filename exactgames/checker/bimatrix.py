"""Checks that a list holds all the extreme Nash equilibria of a general-sum game, and nothing else.

Each pure strategy is a *label*, the rows first. A player's mixture has the labels of that player's unplayed strategies,
and of the opponent's best responses to it. A pair of mixtures is an equilibrium exactly if it has every label, and is
extreme if both are vertices of the faces in `bimatrix_faces`.

The certificate has a tree of cases, in preorder. A case says which labels each mixture has, and which it lacks. Every
equilibrium lies in the first case, which says nothing, and each case is dealt with in one of three ways.

1. A question splits it in two. Either one player's mixture has a label, or it lacks that label, and then the other
   player's mixture must have it.
2. Weights show that one player has no mixture x that fits the case. There is a weight for each reply. They add up to 0,
   and only best responses have negative ones. Let S be the weighted sum of what the replies earn against x. Then S <=
   0, because no reply earns more than a best response. The checker confirms that the same sum is at least 0 against
   each strategy that x may use, so S >= 0. That is a contradiction if either bound is strict. The first is strict if a
   reply with a positive weight is known not to be best. The second is strict if the sum is positive against every
   strategy that x may use, or against one that x is known to use.
3. The checker lists the vertices of both faces, and pairs those that have every label between them.

The pairs from all the cases must be just those of the list. The method is that of Audet, Hansen, Jaumard and Savard,
2001, "Enumeration of all extreme equilibria of bimatrix games".
"""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from operator import mul

from .bimatrix_faces import Odds, Polytope, reduced
from .document import JsonValue, Number, Part, scaled
from .matrix_game import SHOWN_SIDE, Matrix, read_matrix
from .numerals import show
from .outcome import Rejected, Verified, require, require_match, require_within

MOST_NODES = 2_000_000
MOST_PAIRS = 2_000_000_000
MOST_EQUILIBRIA = 100_000
MOST_SUBSETS = 20_000  # in one component
SHOWN_EQUILIBRIA = 20

Pair = tuple[Odds, Odds]


def read_game(game: Part) -> tuple[Matrix, list[list[Number]]]:
    """Return the first player's payoffs with all the names, and the second player's payoffs."""
    first = read_matrix(game)
    return first, [row.numbers(first.width) for row in game["column_payoffs"].parts(first.height)]


def described(first: Matrix, second: list[list[Number]]) -> str:
    """Return the game in words."""
    name = f'General-sum game "{first.title}"' if first.title else "General-sum game"
    opening = f"{name}, {first.height} x {first.width}, with the payoffs of {' and '.join(first.players)}."
    if max(first.height, first.width) > SHOWN_SIDE:
        return f"{opening}\n  Too large to show."
    seconds = (entry for row in second for entry in row)
    return "\n".join([opening, *first.described(lambda a: f"({show(a)}, {show(next(seconds))})").splitlines()[1:]])


def is_closing(entry: JsonValue) -> bool:
    """Tell whether an entry of the tree is a list of whole numbers that starts with 0 or 1, which names a player."""
    return isinstance(entry, list | tuple) and set(map(type, entry)) == {int} and entry[0] in (0, 1)


def proved_pairs(tree: Part, polytopes: Sequence[Polytope]) -> set[Pair]:
    """Confirm that the tree covers every case, and return the extreme equilibria of the cases that it leaves open."""
    count, found, work = sum(len(each.own) for each in polytopes), set[Pair](), 0
    require_within(MOST_NODES, len(entries := tree.entries()), "nodes in the tree")
    cases = [[0, 0, 0, 0]]  # the labels that each player's mixture has, and then those that each lacks
    for place, entry in enumerate(entries):
        require(bool(cases), "tree goes on after its last case.")
        case = cases.pop()
        if type(entry) is int and 0 <= entry < 2 * count:
            side, label, other = entry // count, 1 << entry % count, case[:]
            case[side] |= label
            other[2 + side] |= label
            other[1 - side] |= label
            cases += other, case
        elif entry is None:
            rows = polytopes[0].vertices(case[0])
            columns = polytopes[1].vertices(case[1]) if rows else []
            require_within(MOST_PAIRS, work := work + len(rows) * len(columns), "pairs of vertices")
            found.update((x, y) for x, own in rows for y, theirs in columns if own | theirs == (1 << count) - 1)
            require_within(MOST_EQUILIBRIA, len(found), "extreme equilibria")
        elif not (is_closing(entry) and polytopes[entry[0]].is_closed_by(entry[1:], *case[entry[0] :: 2])):
            raise tree.part(place).fault("is not a question, or null, or a player with weights that rule out its case")
    require(not cases, "tree ends before its last case.")
    return found


def grouped(pairs: Sequence[Pair]) -> tuple[set[frozenset[int]], set[frozenset[int]]]:
    """Return the places of the pairs in each maximal Nash subset, and in each connected component.

    In a Nash subset, each of the first player's strategies is paired with each of the second's.
    """
    partners: list[dict[Odds, dict[Odds, int]]] = [{}, {}]
    for place, (x, y) in enumerate(pairs):
        partners[0].setdefault(x, {})[y] = partners[1].setdefault(y, {})[x] = place
    subsets, components = set[frozenset[int]](), set[frozenset[int]]()
    while partners[0]:
        members, shared = [partners[0].popitem()[1]], set[frozenset[Odds]]()
        for own in members:
            members += [partners[0].pop(x) for y in own for x in partners[1].pop(y, ()) if x in partners[0]]
        for ys in set(map(frozenset, members)):
            shared |= {ys, *(ys & other for other in shared)} - {frozenset()}
            require_within(MOST_SUBSETS, len(shared), "maximal Nash subsets in a component")
        components.add(frozenset(place for own in members for place in own.values()))
        subsets.update(frozenset(own[y] for own in members if ys <= own.keys() for y in ys) for ys in shared)
    return subsets, components


def require_groups(part: Part, groups: Iterable[Hashable], count: int) -> None:
    """Confirm that a part lists just these groups of places, each once."""
    listed = [[place.whole_number(count) for place in group.parts()] for group in part.parts()]
    is_plain = len(set(map(frozenset, listed))) == len(listed) and all(len(set(each)) == len(each) for each in listed)
    require(is_plain and set(map(frozenset, listed)) == groups, f"{part.place} does not group the equilibria rightly.")


def verify_bimatrix(certificate: Part, given: Part | None) -> Verified:
    """Check a list of all the extreme equilibria of a game, which must be the `given` game if there is one."""
    game, second = read_game(certificate["game"])
    if given is not None:
        theirs, their_second = read_game(given)
        game.require_same(theirs)
        require_match(second == their_second, "the second player's payoffs differ")
    payoffs = game.payoffs, [*map(list, zip(*second, strict=True))]  # each with a row for each strategy of its player
    polytopes = Polytope(payoffs[1], 0, game.height), Polytope(payoffs[0], game.height, 0)
    found = proved_pairs(certificate["tree"], polytopes)
    pairs, claims = list[Pair](), list[str]()
    for part in certificate["equilibria"].parts():
        mixes = [each.distribution(len(own)) for each, own in zip(part["strategies"].parts(2), payoffs, strict=True)]
        x, y = (reduced(scaled(mix)[0]) for mix in mixes)
        if (x, y) not in found:
            raise part.fault("is not an extreme equilibrium, or is listed twice")
        found.remove((x, y))
        pairs.append((x, y))
        best = [own[odds.index(max(odds))] for own, odds in zip(payoffs, (x, y), strict=True)]
        earned = [Fraction(sum(map(mul, row, odds)), sum(odds)) for row, odds in zip(best, (y, x), strict=True)]
        require(part["payoffs"].numbers(2) == earned, f"{part.place}.payoffs are not what its strategies earn.")
        if len(claims) < SHOWN_EQUILIBRIA:
            plays = [f"{game.players[k]} plays {game.mixture(k, mixes[k])} and gets {show(earned[k])}" for k in (0, 1)]
            claims.append(f"{len(pairs)}. {plays[0]}; {plays[1]}.")
    for missing in sorted(found)[:1]:
        words = [game.mixture(k, [Fraction(p, sum(odds)) for p in odds]) for k, odds in enumerate(missing)]
        raise Rejected(f"The list lacks the extreme equilibrium of {words[0]} against {words[1]}.")
    subsets, components = grouped(pairs)
    require_groups(certificate["subsets"], subsets, len(pairs))
    require_groups(certificate["components"], components, len(pairs))
    counts = f"Extreme equilibria: {len(pairs)}. Maximal Nash subsets: {len(subsets)}. Components: {len(components)}."
    more = [f"The certificate lists {len(pairs) - len(claims)} more."] * (len(pairs) > len(claims))
    return Verified("bimatrix", None, described(game, second), (counts, *claims, *more, "There are no others."))
