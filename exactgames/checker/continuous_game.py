"""A game with uniform hands and numeric stakes, as a certificate states it."""

from typing import Any

from .document import Number, Part
from .numerals import show
from .outcome import require, require_match
from .tree_game import Tree

MOST_POWER = 40

Terms = list[tuple[int, int, Number]]  # i, j and the coefficient of x^i y^j


class Continuous:
    """A betting tree whose leaves pay one polynomial if the first player's hand x is above y, and another if below."""

    def __init__(self, game: Part) -> None:
        parts = game["nodes"].parts()
        leaves = {k: part for k, part in enumerate(parts) if isinstance(part.content, dict) and "above" in part}
        require(
            not any(isinstance(part.content, str) for part in parts),
            f"{game.place}.nodes has a leaf without polynomials.",
        )
        shape: list[Any] = ["0" if k in leaves else part.content for k, part in enumerate(parts)]
        self.tree = Tree(Part({**game.content, "nodes": shape}, game.place))
        self.payoffs = {k: (read_terms(part["above"]), read_terms(part["below"])) for k, part in leaves.items()}

    def require_same(self, given: "Continuous") -> None:
        self.tree.require_same(given.tree)
        require_match(self.payoffs == given.payoffs, "the payoffs differ")

    def __str__(self) -> str:
        texts = (
            text
            for k, node in enumerate(self.tree.nodes)
            for text in (
                [" if x > y, else ".join(map(written, self.payoffs[k]))]
                if k in self.payoffs
                else map(show, node.probabilities)
            )
        )
        hands = "{} holds x and {} holds y, independent and uniform on [0, 1].".format(*self.tree.players)
        return f"{hands}\n{self.tree.described(lambda _: next(texts))}"


def read_terms(part: Part) -> Terms:
    terms = (term.parts(3) for term in part.parts())
    return [(i.whole_number(below=MOST_POWER), j.whole_number(below=MOST_POWER), c.number()) for i, j, c in terms]


def written(terms: Terms) -> str:
    return " + ".join(show(c) + f" x^{i}" * (i > 0) + f" y^{j}" * (j > 0) for i, j, c in terms) or "0"


def read_continuous(certificate: Part, given: Part | None) -> Continuous:
    game = Continuous(certificate["game"])
    if given is not None:
        game.require_same(Continuous(given))
    return game
