"""Draws a tree in black and white, with its information sets, a key, and perhaps the moves of a solution."""

from collections.abc import Callable, Sequence
from functools import partial
from math import hypot
from typing import Any

from exactgames import limits
from exactgames.kinds.contract import Figure
from exactgames.kinds.tree.behaviour import BehaviourStrategy
from exactgames.kinds.tree.game import TreeGame
from exactgames.kinds.tree.layout import CHANCE, LEAF
from exactgames.kinds.tree.placing import CLEAR, Sketch, placed, rise
from exactgames.report import Line, line
from exactgames.report.document import Drawing, Label, Name, Path, Point, Ring, Shape
from exactgames.report.drawing import extent
from exactgames.report.label_size import size_of
from exactgames.report.numbers import brief, exact

DOT = 0.07  # the radius of a node of chance
CAPITAL = 0.19  # the height of a capital letter
KEY_WIDTH = 10  # the key takes another line when it would be wider than this and than the tree


def tree_figure(game: TreeGame) -> Figure:
    """Return the figure of a tree. It marks the optimal moves unless there are parameters or recall is imperfect."""
    unsolved = partial(tree_drawing, game, None)
    if game.symbols or not game.has_perfect_recall:
        return Figure(lambda *_: unsolved(), shows_solution=False, unsolved=lambda _: unsolved())

    def marked(solution: Callable[[], Any], _: object) -> Drawing:
        require_drawable(game)  # before it is solved, which may take long
        return tree_drawing(game, ((found := solution()).row, found.column))

    return Figure(marked, unsolved=lambda _: unsolved())


def tree_drawing(game: TreeGame, strategies: tuple[BehaviourStrategy, BehaviourStrategy] | None) -> Drawing:
    """Draw the tree, with the moves that `strategies` use in bold if any are given."""
    remark = f"The payoffs are those of {titles_of(game.players)[0]}."
    if strategies:
        remark += " The bold moves make up an optimal strategy for each player."
    return labelled_tree(game, partial(edge, game, strategies), lambda k: line(exact(game._layout.details[k])), remark)


def require_drawable(game: TreeGame) -> None:
    """Refuse a tree with too many leaves to draw."""
    leaves = game._layout.owners.count(LEAF)
    limits.require_at_most(limits.DRAWN_LEAVES, leaves, "leaves to draw", "Use a smaller tree.")


def labelled_tree(
    game: TreeGame, branch: Callable[[int, int], tuple[Line, str]], leaf: Callable[[int], Line], remark: str
) -> Drawing:
    """Draw a tree. `branch` gives the label and pen for a node's branch, and `leaf` the label of a leaf."""
    require_drawable(game)
    layout, children = game._layout, children_of(game)
    edges = {child: branch(node, k) for node, below in enumerate(children) for k, child in enumerate(below)}
    payoffs = {node: leaf(node) for node, owner in enumerate(layout.owners) if owner == LEAF}
    marks = Marks(game.players)
    sketch = Sketch(
        children,
        [(owner, detail if owner < CHANCE else node) for node, (owner, detail) in enumerate(layout.nodes())],
        {child: size_of(label) for child, (label, _) in edges.items()},
        {node: size_of(label) for node, label in payoffs.items()},
        marks.radius,
    )
    places, bends, links = placed(sketch)
    shapes: list[Shape] = [Path(link, "dashed") for link in links]
    for node, child in ((node, child) for node, below in enumerate(children) for child in below):
        (x, y), (label, pen) = bends[child], edges[child]
        shapes.append(Path([places[node], (x, y), places[child]], pen))
        shapes.append(Label((x + CLEAR / 2, y + rise(sketch.edges[child])), label, "base west"))
    for node, (owner, (x, y)) in enumerate(zip(layout.owners, places, strict=True)):
        shapes += [level(payoffs[node], (x + CLEAR, y), "base west")] if owner == LEAF else marks.at(owner, (x, y))
    names = {owner: name for owner, name in enumerate([*titles_of(game.players), "chance"]) if owner in layout.owners}
    shapes += key(marks, names, bool(links), extent(Drawing(shapes, ())))
    caption = "The game tree. " + "A dashed line joins nodes that the player cannot tell apart. " * bool(links) + remark
    if any(len(label) > 1 for label, _ in edges.values()):
        caption += " Probabilities are in brackets."
    return Drawing(shapes, line(caption))


def level(content: Line, place: Point, anchor: str) -> Label:
    """Return a label whose middle is at the height of a place."""
    size = size_of(content)
    return Label((place[0], place[1] - (size.above - size.below) / 2), content, anchor)


def children_of(game: TreeGame) -> list[list[int]]:
    """Return the children of each node."""
    children: list[list[int]] = []
    for node, (owner, detail) in enumerate(game._layout.nodes()):
        children.append(below := list[int]())
        for _ in game._layout.branches(owner, detail):
            below.append(game._ends[below[-1]] if below else node + 1)
    return children


def edge(
    game: TreeGame, strategies: tuple[BehaviourStrategy, BehaviourStrategy] | None, node: int, k: int
) -> tuple[Line, str]:
    """Return the label and the pen for branch k below a node."""
    owner, detail = game._layout.owners[node], game._layout.details[node]
    label = game._layout.branches(owner, detail)[k]
    if owner == CHANCE:
        return line(Name(label), " [", exact(detail.probabilities[k]), "]"), "plain"
    name = game._layout.sets[owner][detail].name
    chance = strategies[owner][name][label] if strategies and name not in strategies[owner].unreached else 0
    if chance in (0, 1):
        return line(Name(label)), "bold" if chance else "plain"
    return line(Name(label), " [", brief(chance, 3) if hasattr(chance, "denominator") else exact(chance), "]"), "bold"


class Marks:
    """The shapes of the inner nodes: a circle or a square with the player's initial, and a dot for chance."""

    def __init__(self, players: Sequence[str]) -> None:
        self.initials = initials_of(players)
        self.radius = max(hypot(size_of((each,)).width, CAPITAL) / 2 + 0.03 for each in ("B", *self.initials))

    def at(self, owner: int, place: Point) -> list[Shape]:
        if owner == CHANCE:
            return [Ring(place, DOT, 0.0)]
        (x, y), half = place, 0.9 * self.radius
        square = Path([(x + a * half, y + b * half) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))], "plain", 1.0)
        initial = Label((x, y - CAPITAL / 2), (self.initials[owner],), "base")
        return [square if owner else Ring(place, self.radius, 1.0), initial]


def titles_of(players: Sequence[str]) -> list[str]:
    """Return the players' names, with a word before one that is no more than the mark in a node."""
    return [f"Player {name}" if name in initials_of(players) else name for name in players]


def initials_of(players: Sequence[str]) -> list[str]:
    """Return a short mark for each player, which fits in a node.

    >>> initials_of(["Ann", "Beth"]), initials_of(["Player I", "Player II"]), initials_of(["Ann", "Abe"])
    (['A', 'B'], ['I', 'II'], ['1', '2'])
    """
    endings = [name.rpartition(" ")[2] for name in players]
    for marks in endings, [name[:1].upper() for name in players]:
        if marks[0] != marks[1] and all(each == "II" or (len(each) == 1 and each.isalnum()) for each in marks):
            return marks
    return ["1", "2"]


def key(marks: Marks, names: dict[int, str], has_links: bool, box: tuple[float, float, float, float]) -> list[Shape]:
    """Return a key to stand under the box, so that the figure can be read without its caption."""
    start, y, shapes = box[0] + 0.3, box[1] - marks.radius, list[Shape]()
    x, sign = start, 2 * marks.radius
    for owner, name in [*names.items(), *[(None, "information set")] * has_links]:
        wide = (0.55 if owner is None else 2 * DOT if owner == CHANCE else sign) + 2 * CLEAR
        if x > start and x + wide + size_of((name,)).width > max(box[2], start + KEY_WIDTH):
            x, y = start, y - sign - 2 * CLEAR
        end = x + wide - 2 * CLEAR
        shapes += [Path([(x, y), (end, y)], "dashed")] if owner is None else marks.at(owner, ((x + end) / 2, y))
        shapes.append(Label((x + wide - CLEAR, y - CAPITAL / 2), (name,), "base west"))
        x += wide + size_of((name,)).width + 0.35
    return shapes
