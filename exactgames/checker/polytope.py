"""Checks that a claim describes the polytope P = {x : every condition holds, and the forced ones with equality}.

The claim gives equations and inequalities, which define a set Q. A point of P is known, and P has x >= 0.

1. The claimed equations are independent, and say the same as the forced ones. Call their solutions the flat.
2. On the flat, each claimed inequality is one of the conditions. So P lies in Q.
3. On the flat, each condition is a sum of multiples of claimed inequalities, with room to spare. So Q lies in P.
4. The known point satisfies each claimed inequality strictly, so Q has the dimension of the flat.
5. For each claimed inequality a witness violates it alone, so none is redundant.
6. The vertices, if listed, are those that the checker finds for itself. In a list that is cut, each point lies in Q,
   and the inequalities that are tight at it leave it no freedom.
7. The central point, if given, is in the flat and satisfies each claimed inequality strictly.

The sums in step 3 are certificates in the sense of Farkas's lemma (Farkas, 1902, "Theorie der einfachen
Ungleichungen").
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from .document import Number, Part
from .linear import Span, Sparse, dot, has_rank, subtract
from .numerals import show
from .outcome import Rejected, require
from .vertices import vertices_of

SHOWN = 12


class Condition(NamedTuple):
    """The inequality `coefficients · x >= bound`, or the equation with the same two sides."""

    coefficients: list[Number]
    bound: Number

    def slack(self, point: Sequence[Number]) -> Number:
        """Return the left side less the right side at a point."""
        return dot(self.coefficients, point) - self.bound


class Flat:
    """The affine space of the solutions of some equations, of which `origin` is one.

    The coordinates in `free` can be chosen at will, and determine the others.
    """

    def __init__(self, equations: list[Condition], origin: list[Number]) -> None:
        self.equations, self.origin = equations, origin
        self.span = Span(equation.coefficients for equation in equations)
        self.free = [j for j in range(len(origin)) if j not in self.span.rows]

    def __contains__(self, point: Sequence[Number]) -> bool:
        return all(equation.slack(point) == 0 for equation in self.equations)

    def slack(self, condition: Condition) -> Sparse:
        """Return a condition's slack as an affine function on the flat.

        The result has the slope along each free coordinate, and under the key -1 the value at the origin. It is empty
        exactly if the condition holds with equality on the whole flat.
        """
        at_origin = condition.slack(self.origin)
        return self.span.remainder(condition.coefficients) | ({-1: at_origin} if at_origin else {})


def verify_polytope(
    claim: Part, forced: list[Condition], conditions: list[Condition], point: list[Number], labels: list[str]
) -> list[str]:
    """Check a claimed description of P by the seven steps above, and return it in words.

    `point` is the known point of P, and `labels` names the coordinates.
    """
    size = len(point)
    equations, inequalities = (read_conditions(claim[key], size) for key in ("equations", "inequalities"))
    flat = Flat(equations, point)
    wrong = f"{claim.place}.equations"
    require(len(flat.span.rows) == len(equations), f"{wrong} are not independent.")
    require(point in flat, f"{wrong} do not hold for the certificate's own strategy.")
    require(not any(flat.slack(condition) for condition in forced), f"{wrong} miss one that all optima satisfy.")
    require(has_rank([c.coefficients for c in forced], len(equations)), f"{wrong} have one that is not proved.")
    dimension = claim["dimension"].whole_number()
    require(dimension == len(flat.free), f"{claim.place}.dimension must be {len(flat.free)}.")

    claimed, true = list(map(flat.slack, inequalities)), list(map(flat.slack, conditions))
    known = {normalised(slack) for slack in true if slack.get(-1, 0) > 0}
    for k, slack in enumerate(claimed):
        if not (slack.get(-1, 0) > 0 and normalised(slack) in known):
            raise Rejected(f"{claim.place}.inequalities[{k}] is not a condition that the strategy meets strictly.")
    sums = claimed + [weighted_sum(reason, claimed) for reason in claim["reasons"].parts()]
    require(all_follow(true, sums), f"{claim.place}.inequalities are not shown to imply every condition.")
    for k, part in enumerate(claim["witnesses"].parts(len(inequalities))):
        witness = part.numbers(size)
        violated = [n for n, inequality in enumerate(inequalities) if inequality.slack(witness) < 0]
        require(witness in flat and violated == [k], f"{part.place} does not show that its inequality is needed.")

    lines = [f"a set of dimension {dimension}, given by"]
    lines += excerpt([written(c, "=", labels) for c in equations] + [written(c, ">=", labels) for c in inequalities])
    if "central" in claim:
        central = claim["central"].numbers(size)
        is_inside = central in flat and all(inequality.slack(central) > 0 for inequality in inequalities)
        require(is_inside, f"{claim.place}.central is not inside the set.")
        lines += ["This point lies inside it, off its boundary:", *listing([central])]
    if "some_vertices" in claim:
        some = [part.numbers(size) for part in claim["some_vertices"].parts()]
        require(len(set(map(tuple, some))) == len(some), f"{claim.place}.some_vertices has a point twice.")
        are_vertices = all(is_vertex(point, flat, inequalities, claimed) for point in some)
        require(are_vertices, f"{claim.place}.some_vertices has a point that is not a vertex.")
        lines += [f"Its vertices include these {len(some)}:", *listing(some)]
    if claim["vertices"].content is None:
        return lines if "some_vertices" in claim else [*lines, "Its vertices are not listed."]
    vertices = [part.numbers(size) for part in claim["vertices"].parts()]
    verify_vertices(claim["vertices"], vertices, flat, claimed)
    count = f"{len(vertices)} {'vertex' if len(vertices) == 1 else 'vertices'}"
    return [*lines, f"It has exactly {count}:", *listing(vertices)]


def read_conditions(part: Part, size: int) -> list[Condition]:
    """Read rows [a1, ..., an, b] as conditions on `size` coordinates."""
    return [Condition(row[:-1], row[-1]) for row in (entry.numbers(size + 1) for entry in part.parts())]


def normalised(slack: Sparse) -> tuple[frozenset[tuple[int, Fraction]], Fraction]:
    """Return the slopes of a slack and its value at the origin, both scaled so that its first slope is 1 or -1."""
    slopes = {j: Fraction(entry) for j, entry in slack.items() if j != -1}
    unit = abs(slopes[min(slopes)]) if slopes else Fraction(1)
    return frozenset((j, slope / unit) for j, slope in slopes.items()), slack.get(-1, 0) / unit


def weighted_sum(reason: Part, claimed: list[Sparse]) -> Sparse:
    """Return the sum of non-negative multiples of claimed inequalities that a `reason` lists."""
    total: Sparse = {}
    for term in reason.parts():
        index, multiple = term.parts(2)
        require(multiple.number() >= 0, f"{multiple.place} is negative.")
        subtract(total, -multiple.number(), claimed[index.whole_number(below=len(claimed))])
    return total


def all_follow(slacks: list[Sparse], nonnegative: list[Sparse]) -> bool:
    """Tell whether each slack is a constant of at least 0, plus at most one positive multiple of one in
    `nonnegative`.
    """
    tightest: dict[object, Fraction] = {}
    for direction, room in map(normalised, [{}, *nonnegative]):
        tightest[direction] = min(room, tightest.get(direction, room))
    return all(direction in tightest and room >= tightest[direction] for direction, room in map(normalised, slacks))


def verify_vertices(part: Part, listed: list[list[Number]], flat: Flat, claimed: list[Sparse]) -> None:
    """Reject the certificate unless `listed` holds each vertex of the claimed polytope once, and nothing else."""
    origin = [flat.origin[j] for j in flat.free]
    slopes = [[slack.get(j, 0) for j in flat.free] for slack in claimed]
    rows = [[*row, slack[-1] - dot(row, origin)] for row, slack in zip(slopes, claimed, strict=True)]
    found = vertices_of(len(origin), rows)
    for k, vertex in enumerate(listed):
        free = tuple(vertex[j] for j in flat.free)
        require(vertex in flat and free in found, f"{part.place}[{k}] is not a vertex, or is listed twice.")
        found.remove(free)
    require(not found, f"{part.place} leaves out {len(found)} of the vertices.")


def is_vertex(point: list[Number], flat: Flat, inequalities: list[Condition], claimed: list[Sparse]) -> bool:
    """Tell whether a point is a vertex of the claimed polytope. `claimed` has the slack of each inequality."""
    rooms = [inequality.slack(point) for inequality in inequalities]
    tight = [[slack.get(j, 0) for j in flat.free] for slack, room in zip(claimed, rooms, strict=True) if not room]
    return point in flat and all(room >= 0 for room in rooms) and has_rank(tight, len(flat.free))


def listing(points: list[list[Number]]) -> list[str]:
    return excerpt(["(" + ", ".join(map(show, point)) + ")" for point in points])


def written(condition: Condition, relation: str, labels: list[str]) -> str:
    """Return a condition in words, as in "2 P[ace] - P[eight] >= 0"."""
    terms = [(a, label) for a, label in zip(condition.coefficients, labels, strict=True) if a]
    text = " ".join(
        f"{'-' if a < 0 else '+'} {'' if abs(a) == 1 else show(max(a, -a)) + ' '}P[{label}]" for a, label in terms
    )
    return f"{text.removeprefix('+ ')} {relation} {show(condition.bound)}"


def excerpt(lines: list[str]) -> list[str]:
    """Return the first `SHOWN` lines, indented, and a count of any others."""
    rest = [f"and {len(lines) - SHOWN} more, as in the certificate"] if len(lines) > SHOWN else []
    return [f"  {line}" for line in lines[:SHOWN] + rest]
