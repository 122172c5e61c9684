"""Asserts what an accepted certificate claims, without its proofs and without the checker.

Strategies meet every pure reply, in floating point. SymPy reads the formulas, and parameters take sample values.
The solvers are asked about optimal sets, and about values that no strategy attains.
"""

from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise, product

import numpy as np
import sympy

import exactgames as eg
from tests.oracles.bimatrices import confirm_bimatrix
from tests.oracles.corners import are_unique, saddle_points
from tests.oracles.hand_families import confirm_families
from tests.oracles.infinite import confirm_infinite
from tests.oracles.recursions import confirm_recursion
from tests.oracles.sized import confirm_sized
from tests.oracles.square_claims import confirm_square

CLOSE = 1e-9
SAMPLES = [sympy.Rational(text) for text in ("-5", "-1", "0", "1/3", "1", "5/2")]
GAUSS = list(zip(*np.polynomial.legendre.leggauss(4), strict=True))


class Undefined(AssertionError):
    pass


@cache
def evaluated(text, point):
    return sympy.sympify(text, {name: sympy.Symbol(name) for name, _ in point}).subs(point)


@cache
def number(text, point):
    if not (result := evaluated(text, point)).is_real:
        raise Undefined(text)
    return float(result)


@cache
def holds(comparison, point):
    left, relation, right = comparison.partition(next(r for r in (">=", "<=", "!=", ">", "<", "=") if r in comparison))
    difference = evaluated(f"({left}) - ({right})", point)
    return difference.is_real and bool(sympy.Rel(difference, 0, "==" if relation == "=" else relation))


def numbers(node, point):
    """With a float for each text, except in the keys that hold names."""
    if isinstance(node, dict):
        return {
            key: part if key in ("name", "actions", "outcomes") else numbers(part, point) for key, part in node.items()
        }
    if isinstance(node, list):
        return [numbers(part, point) for part in node]
    return number(node, point) if isinstance(node, str) else node


def confirm(certificate, game, verified):
    if certificate["kind"] == "bimatrix":
        confirm_bimatrix(certificate, game)
        return
    kind, stated = certificate["kind"], certificate["value"]
    if verified.value is None:
        assert stated is None or "root" in certificate or "if_any" in stated
    else:
        assert str(verified.value) in ([stated] if stated else certificate["bounds"])
    if kind == "recursion":
        confirm_recursion(certificate, game)
        return
    if kind == "infinite":
        confirm_infinite(certificate, game)
        return
    if kind == "square":
        confirm_square(certificate, game)
        return
    if kind == "sized":
        confirm_sized(certificate, game)
        return
    key = {"matrix": "payoffs", "staged": "states"}.get(kind, "nodes")
    own, has_point = certificate["game"], False
    variables = [*own.get("symbols", []), *own.get("hands", []), *certificate.get("root", {}).get("unknowns", [])]
    assert len(set(variables)) == len(variables), "a name has two roles"
    assert all(" ".join(each.split()) in verified.game for each in own.get("assumptions", [])), "an unseen assumption"
    for point, answers in cases(certificate, game):
        try:
            rules = numbers(game[key], point)
        except Undefined:
            continue
        if any(p < 0 for node in rules if isinstance(node, dict) for p in node.get("probabilities", [])):
            continue
        assert answers, f"no piece covers {point}"
        has_point = True
        if kind == "matrix":
            confirm_remarks(certificate, rules, point)
        for answer in answers:
            claims = {key: numbers(answer[key], point) for key in CLAIMS if key in answer}
            CONFIRM[kind](claims, game | {key: rules}, verified)
    assert has_point or any("any values" in doubt for doubt in verified._doubts), "the domain seems to be empty"
    if "optimal_sets" in certificate and kind == "continuous":
        for point in [point for point, _ in cases(certificate, game) if all(x in SAMPLES for _, x in point)][-1:]:
            confirm_families(certificate | {"game": game}, {name: Fraction(str(x)) for name, x in point})
    elif "optimal_sets" in certificate:
        confirm_sets(certificate, game)
    if kind in ("matrix", "tree") and "families" in certificate:
        payoffs = game["payoffs"] if kind == "matrix" else matrix_of(game)
        confirm_sets(certificate["families"], {"payoffs": payoffs})
        confirm_remarks(certificate, numbers(payoffs, ()), ())


def matrix_of(game):
    rules, (rows, columns) = game | {"nodes": numbers(game["nodes"], ())}, (pure_strategies(game, s) for s in (0, 1))
    return [[exact(expected(rules, 0, x, y)) for y in columns] for x in rows]


def confirm_remarks(certificate, payoffs, point):
    if "unique" in certificate:
        assert certificate["unique"] == are_unique(payoffs)
    if "uniqueness" in certificate:
        ranges = certificate["uniqueness"]["not_unique"]
        assert [not any(all(holds(b, point) for b in when) for when in own) for own in ranges] == are_unique(payoffs)
    if bounds := certificate.get("pure_bounds"):
        assert abs(number(bounds["maximin"], ()) - np.min(payoffs, axis=1).max()) < CLOSE
        assert abs(number(bounds["minimax"], ()) - np.max(payoffs, axis=0).min()) < CLOSE
        assert list(product(*bounds["saddles"])) == saddle_points(payoffs)


def cases(certificate, game):
    """Values for the symbols, each with the answers that are said to apply there."""
    if "root" in certificate:
        yield root_of(certificate["root"]), [certificate]
    elif "pieces" not in certificate:
        yield (), [certificate]
    else:
        bounds = [bound for piece in certificate["pieces"] for bound in piece["when"]] + game["assumptions"]
        samples = SAMPLES + (around_ends(bounds) if len(game["symbols"]) == 1 else [])
        for values in product(samples, repeat=len(game["symbols"])):
            point = tuple(zip(game["symbols"], values, strict=True))
            if all(holds(each, point) for each in game["assumptions"]):
                yield point, [piece for piece in certificate["pieces"] if all(holds(b, point) for b in piece["when"])]


def around_ends(bounds):
    ends = {evaluated(bound.replace("=", ">").replace("<", ">").split(">")[-1], ()) for bound in bounds}
    ends = [end if end.is_Rational else sympy.Rational(str(end.n(9))) for end in ends if end.is_number and end.is_real]
    return [end + sympy.Rational(step, 2000) for end in ends for step in (-1, 0, 1)]


def root_of(root):
    if "polynomial" in root:
        low, high = map(sympy.Rational, root["interval"])
        (x,) = [x for x in sympy.real_roots(evaluated(root["polynomial"], ())) if low <= x <= high]
        return (("x", x.n(30)),)
    names, centre = root["unknowns"], [sum(map(sympy.Rational, ends)) / 2 for ends in root["box"]]
    equations = [evaluated(each, ()) for each in root["equations"]]
    found = sympy.nsolve(equations, list(map(sympy.Symbol, names)), centre, prec=30) if names else []
    return tuple(zip(names, found, strict=True))


def require_distribution(mix, count):
    assert len(mix) == count and min(mix) > -CLOSE and abs(sum(mix) - 1) < CLOSE


def confirm_matrix(claims, game, _):
    payoffs, (x, y), value = np.array(game["payoffs"]), claims["strategies"], claims["value"]
    for mix, count in zip((x, y), payoffs.shape, strict=True):
        require_distribution(mix, count)
    assert min(x @ payoffs) > value - CLOSE and max(payoffs @ y) < value + CLOSE
    best = payoffs.min(axis=1).max(), payoffs.max(axis=0).min()
    for claim, secured in zip(claims.get("pure", [None, None]), best, strict=True):
        assert claim is None or claim["exists"] == (abs(secured - value) < CLOSE)


def sizes(game, side):
    return [len(each["actions"]) for each in game["information_sets"][side]]


def behaviour(plan, counts):
    return [[float(action == k) for k in range(count)] for action, count in zip(plan, counts, strict=True)]


def pure_strategies(game, side):
    return [behaviour(plan, sizes(game, side)) for plan in product(*map(range, sizes(game, side)))]


def from_weights(weights, counts):
    """The behaviour that goes with a weight for each choice."""
    groups = [weights[start:stop] for start, stop in pairwise(accumulate(counts, initial=0))]
    return [[w / sum(group) if sum(group) > CLOSE else 1 / len(group) for w in group] for group in groups]


def expected(game, side, own, other, leaf=float):
    nodes, pair = iter(game["nodes"]), (other, own) if side else (own, other)

    def walk():
        node = next(nodes)
        if isinstance(node, list):
            return sum(p * walk() for p in pair[node[0]][node[1]])
        is_chance = isinstance(node, dict) and "probabilities" in node
        return sum(p * walk() for p in node["probabilities"]) if is_chance else leaf(node)

    return walk()


def confirm_tree(claims, game, verified):
    if "plans" in claims:
        for side, plans in enumerate(claims["plans"]):
            for choices in product(*map(range, sizes(game, side))):
                assert any(all(a in (None, b) for a, b in zip(plan, choices, strict=True)) for plan in plans)
        rows, columns = ([behaviour(plan, sizes(game, s)) for plan in claims["plans"][s]] for s in (0, 1))
        return confirm_matrix(claims, {"payoffs": [[expected(game, 0, x, y) for y in columns] for x in rows]}, verified)
    for side, strategy in enumerate(claims["strategies"]):
        replies, sign = pure_strategies(game, 1 - side), 1 - 2 * side

        def is_optimal(own, side=side, replies=replies, sign=sign):
            return all(sign * (expected(game, side, own, reply) - claims["value"]) > -CLOSE for reply in replies)

        own = from_weights(strategy, sizes(game, side)) if "symbols" in game else strategy
        for mix, count in zip(own, sizes(game, side), strict=True):
            require_distribution(mix, count)
        assert is_optimal(own)
        if claim := claims.get("pure", [None, None])[side]:
            optima = list(filter(is_optimal, pure_strategies(game, side)))
            assert claim["strategy"] in optima if claim["exists"] else not optima
        if claims.get("no_pure", [None, None])[side]:
            assert not any(map(is_optimal, pure_strategies(game, side)))
    return None


def integral(function, low, high):
    return sum(weight * function((low + high + (high - low) * z) / 2) for z, weight in GAUSS) * (high - low) / 2


def confirm_hands(claims, game, verified):
    if "symmetry" in str(verified.claims):
        assert claims["bounds"][0] <= claims["value"] <= claims["bounds"][1]
    if "masses" in claims:
        grid = list(accumulate((stretch[0] for stretch in claims["masses"][0]), initial=0))
        steps = [[from_weights(stretch[1:], sizes(game, s)) for stretch in claims["masses"][s]] for s in (0, 1)]
    else:
        grid, steps = claims["grid"], claims["strategies"]
    assert grid[0] == 0 and abs(grid[-1] - 1) < CLOSE and all(a < b + CLOSE for a, b in pairwise(grid))
    for side, bound in enumerate(claims.get("bounds", [claims["value"]] * 2)):
        assert claims["value"] in (None, bound) or "symmetry" in str(verified.claims)
        assert (secured_by_steps(game, side, grid, steps[side]) - bound) * (1 - 2 * side) > -CLOSE


def secured_by_steps(game, side, grid, steps):
    def payoff(own, reply, hand, other_hand):
        x, y = (other_hand, hand) if side else (hand, other_hand)

        def leaf(node):
            terms = node["above" if x > y else "below"]
            return sum(c * x**i * y**j for i, j, c in terms) if isinstance(terms, list) else terms

        return expected(game, side, own, reply, leaf)

    def against(reply, z):
        cells = zip(steps, pairwise(grid), strict=True)
        parts = [(own, ends) for own, (a, b) in cells for ends in pairwise([a, z, b] if a < z < b else [a, b])]
        return sum(integral(lambda hand, own=own: payoff(own, reply, hand, z), *ends) for own, ends in parts)

    replies, best = pure_strategies(game, 1 - side), max if side else min
    return sum(integral(lambda z: best(against(reply, z) for reply in replies), *cell) for cell in pairwise(grid))


def confirm_stages(claims, game, verified):
    tables = [
        [[e if isinstance(e, list) else [e] for e in row] for row in state["entries"]] for state in game["states"]
    ]
    lowers, uppers = claims["values"], claims.get("uppers", claims["values"])
    if "by symmetry" in str(verified):  # the bounds may then be as wide as they like
        assert abs(claims["value"] - solved_states(tables)[0]) < CLOSE
    else:
        assert claims["value"] is None or max(abs(claims["value"] - each[0]) for each in (lowers, uppers)) < CLOSE
    if "as close" in str(verified) or "to within" in str(verified):
        found = solved_states(tables)
        assert all(a - CLOSE < value < b + CLOSE for a, value, b in zip(lowers, found, uppers, strict=True))
        return
    secured = [[0] * len(tables), [0] * len(tables)]
    for _ in range(len(tables) if "symbols" in game else 100):
        secured = [
            [
                secured_in_stage(t, side, mixes[side], secured)
                for t, mixes in zip(tables, claims["strategies"], strict=True)
            ]
            for side in (0, 1)
        ]
    assert min(np.subtract(secured[0], lowers)) > -CLOSE and max(np.subtract(secured[1], uppers)) < CLOSE


def secured_in_stage(table, side, mix, secured):
    rows = [[a + sum(w * secured[side ^ (w < 0)][k] for w, k in links) for a, *links in row] for row in table]
    replies = rows if side else list(zip(*rows, strict=True))
    mix = behaviour([mix], [len(replies[0])])[0] if isinstance(mix, int) else mix
    require_distribution(mix, len(replies[0]))
    return (max if side else min)(sum(p * entry for p, entry in zip(mix, reply, strict=True)) for reply in replies)


def exact(approximation):
    return Fraction(approximation).limit_denominator(10**7)


def solved_states(tables):
    def stage(k):
        return [[sum((exact(w) * eg.Next(t) for w, t in links), exact(a)) for a, *links in row] for row in tables[k]]

    return [float(eg.solve(eg.StagedGame(stage, k)).bounds[0]) for k in range(len(tables))]


def confirm_sets(certificate, game):
    if "plans" in certificate:
        rules = game | {"nodes": numbers(game["nodes"], ())}
        rows, columns = ([behaviour(plan, sizes(game, s)) for plan in certificate["plans"][s]] for s in (0, 1))
        solved = [[exact(expected(rules, 0, x, y)) for y in columns] for x in rows]
    else:
        solved = (
            game["payoffs"] if "payoffs" in game else eg.TreeGame(node_from(iter(game["nodes"]), game), ["P0", "P1"])
        )
    for claim, truth in zip(
        certificate["optimal_sets"], eg.optimal_sets(solved).certificate["optimal_sets"], strict=True
    ):
        vertices = [[*map(Fraction, vertex), -1] for vertex in truth["vertices"]]

        def slacks(rows, vertices=vertices):
            return [[np.dot(list(map(Fraction, row)), vertex) for vertex in vertices] for row in rows]

        assert claim["dimension"] == truth["dimension"]
        assert claim["vertices"] is None or sorted(claim["vertices"]) == sorted(truth["vertices"])
        assert all(vertex in truth["vertices"] for vertex in claim.get("some_vertices", []))
        if "central" in claim:
            central = [[*map(Fraction, claim["central"]), -1]]
            assert not any(map(any, slacks(truth["equations"], central)))
            assert all(room > 0 for (room,) in slacks(truth["inequalities"], central))
        assert not any(map(any, slacks(claim["equations"])))
        assert np.linalg.matrix_rank(numbers(claim["equations"], ())) == len(truth["equations"])
        ours, theirs = (
            sorted(np.sign(row).tolist() for row in slacks(each["inequalities"])) for each in (claim, truth)
        )
        assert ours == theirs


def node_from(nodes, game):
    node = next(nodes)
    if isinstance(node, str):
        return node
    if isinstance(node, dict):
        return eg.Chance({k: (p, node_from(nodes, game)) for k, p in enumerate(node["probabilities"])})
    side, place = node
    return eg.Move(f"P{side}", {k: node_from(nodes, game) for k in range(sizes(game, side)[place])}, place)


CLAIMS = "value", "values", "uppers", "bounds", "strategies", "plans", "pure", "no_pure", "grid", "masses"
CONFIRM = {"matrix": confirm_matrix, "tree": confirm_tree, "continuous": confirm_hands, "staged": confirm_stages}
