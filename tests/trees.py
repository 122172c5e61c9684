"""Random trees for the tests."""

from fractions import Fraction

from hypothesis import strategies as st

import exactgames as eg


def random_tree(generator, depth=4, chance=True, forgetful=False, payoff=None):
    """Each move is hidden from the opponent at random, and a forgetful player may not see their own."""
    payoff = payoff or (lambda: generator.randint(-2, 2))

    def grow(level, views):
        if level == 0 or generator.random() < 0.12:
            return payoff()
        owner = generator.choice([0, 1, 2] if chance else [0, 1])
        seen = [generator.random() < 0.4 or (side == owner and not forgetful) for side in (0, 1)]

        def below(label):
            event = f"{views[owner]}>{label}" if owner < 2 else label
            return grow(
                level - 1, [f"({view} {event})" if sees else view for view, sees in zip(views, seen, strict=True)]
            )

        if owner == 2:
            p = Fraction(generator.randint(0, 3), 3)
            return eg.Chance({"u": (p, below("u")), "d": (1 - p, below("d"))})
        return eg.Move("AB"[owner], {"l": below("l"), "r": below("r")}, information_set=views[owner])

    return eg.TreeGame(grow(depth, ["a", "b"]), ["A", "B"])


def trees(**options):
    return st.randoms(use_true_random=True).map(lambda generator: random_tree(generator, **options))
