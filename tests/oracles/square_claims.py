"""Asserts what a certificate for a game on two intervals claims, in floats, without its cuts, curves or steps."""

from fractions import Fraction

import mpmath
import numpy as np

from tests.oracles.integrating import WAYS, WIDTH, Mixture, Payoff, beside, earnings, fitted, matrix_value, replies_to

NEAR = 1e-12  # the distance of a threat's atom from its place, which is less than that of any reply


class Reading:
    """If the game was stretched from an `original` on the unit square, floats are used only on that."""

    def __init__(self, certificate, game, original=None):
        self.ranges = [(Fraction(each["low"]), Fraction(each["high"])) for each in game["intervals"]]
        self.payoff = Payoff(game["payoff"], [each["name"] for each in game["intervals"]], self.ranges)
        self.scale, self.shift = (original.scale, original.shift) if original else (1, 0)
        if original:
            self.payoff = Payoff(original.payoff)
        if root := certificate.get("root"):
            self.root = mpmath.findroot(self.polynomial(root["polynomial"]), self.numbers(root["interval"]), "anderson")

    def number(self, stated):
        return self.polynomial(stated)(self.root) if isinstance(stated, list) else mpmath.mpmathify(Fraction(stated))

    def amount(self, stated):
        return float((self.number(stated) - self.number(self.shift)) / self.number(self.scale))

    def numbers(self, stated):
        return list(map(self.number, stated))

    def polynomial(self, stated):
        coefficients = self.numbers(stated)[::-1]
        return lambda x: mpmath.polyval(coefficients, x)

    def density(self, stated):
        if "density" in stated:
            return self.polynomial(stated["density"])
        above, below, radicand = map(
            self.polynomial, [stated["integrals"][0]["above"], stated["below"], stated["radicand"]]
        )
        return lambda x: mpmath.diff(lambda t: above(t) / below(t) * mpmath.sqrt(radicand(t)), x)

    def parts(self, stated, side):
        """The atoms, each with its way, and the densities of a mixture, moved to [0, 1]."""
        low, high = self.numbers(self.ranges[side])

        def share(place):
            return float((self.number(place) - low) / (high - low))

        atoms = [
            (share(atom["place"]), float(self.number(atom["probability"])), WAYS.get(atom.get("side"), 0))
            for atom in stated["atoms"]
        ]
        densities = []
        for each in stated["densities"]:
            ends, density = (share(each["start"]), share(each["stop"])), self.density(each)
            densities += fitted(lambda t, f=density: f(low + (high - low) * t) * (high - low), *ends)
        return atoms, densities

    def secured(self, stated, side, is_threat=False):
        """The first player's payoff against the most harmful of many replies to a mixture."""
        atoms, densities = self.parts(stated, side)
        if is_threat:
            mixture = Mixture([(place + way * NEAR, mass) for place, mass, way in atoms], densities)
            replies = replies_to(self.payoff, side, Mixture([atom[:2] for atom in atoms], densities))
        else:
            spread = [beside(place, way, mass, WIDTH) for place, mass, way in atoms if way]
            mixture = Mixture([(place, mass) for place, mass, way in atoms if not way], densities + spread)
            replies = replies_to(self.payoff, side, mixture)
        mixture.require_distribution()
        return (max if side else min)(earnings(self.payoff, side, mixture, replies))

    def secured_on_grid(self, side, places):
        """The best that a player secures with a grid and some more places, if the replies may be beside those."""
        own = np.unique([*np.linspace(0, 1, 41), *places])
        replies = replies_to(self.payoff, side, Mixture([(place, 0) for place in own], []), distances=[1e-10])
        way = 1 - 2 * side
        return way * matrix_value(way * self.payoff(*(own[:, None], replies)[::way]))


@mpmath.workdps(200)
def confirm_square(certificate, game, original=None):
    reading = Reading(certificate, game, original)
    bounds = list(map(reading.amount, certificate["bounds"]))
    held = bounds[:]
    for side, way in (0, 1), (1, -1):
        strategy, threat = certificate["strategies"][side], certificate["threats"][side]
        error = 100 * WIDTH if any("side" in atom for atom in strategy["atoms"]) else 1e-9
        assert way * (reading.secured(strategy, side) - bounds[side]) > -error
        if threat:
            held[side] = reading.amount(threat["bound"])
            assert way * (reading.secured(threat, side, is_threat=True) - held[side]) > -1e-9
        if certificate["exclusions"][side] is not None:
            places = [place for place, _, _ in reading.parts(strategy, side)[0]]
            assert certificate["has_value"] and way * (bounds[side] - reading.secured_on_grid(side, places)) > 1e-6
    if "symmetry" in certificate:
        value = certificate["value"] if certificate["has_value"] else certificate["value"]["if_any"]
        x, y = np.meshgrid(*[np.linspace(0, 1, 17)] * 2)
        first, second = (1 - z if flip else z for z, flip in zip((x, y), certificate["symmetry"], strict=True))
        assert np.allclose(reading.payoff(x, y) + reading.payoff(second, first), 2 * reading.amount(value))
    elif certificate["has_value"]:
        assert np.allclose(bounds, reading.amount(certificate["value"]), 0, 1e-12)
    else:
        assert certificate["value"] is None and (certificate["has_value"] is None or held[0] > held[1])
