"""Words the report on a game on two intervals, so that it says just what is proved."""

from collections.abc import Sequence

import sympy

from exactgames.aliases import Expr, Scalar
from exactgames.exact.conversions import as_fraction
from exactgames.exact.residues import Residue
from exactgames.finite.wording import favour, value_line
from exactgames.kinds.square.formulas import Legend, density_formula, distribution_formula, rational_math
from exactgames.kinds.square.game import SquareGame, called
from exactgames.kinds.square.mixtures import SIDES, Atom, Claim, Density, Findings, Mixture, Shape, Symmetry
from exactgames.kinds.square.numbers import plain, sign
from exactgames.kinds.square.picks import interval_math
from exactgames.kinds.square.shapes import shape_formulas
from exactgames.kinds.value_bounds import NO_VALUE, UNDECIDED, both_values, lies_in, no_optimum_found, secured
from exactgames.report import Line, Math, joined, line
from exactgames.report.document import STOP, variant
from exactgames.report.formulas import formula
from exactgames.report.text import plain as plain_text

FEW_PARTS = 12
FEW_TERMS = 6  # of a polynomial density that is worth reading
EPSILON = Math("epsilon", r"\varepsilon")
POSITIVE = Math("epsilon > 0", r"\varepsilon > 0")


def span_line(low: Scalar, high: Scalar) -> Line:
    return lies_in(rational_math(low), rational_math(high))


def value_lines(game: SquareGame, found: Findings, legend: Legend, digits: int) -> list[Line]:
    """Return what is known of the value."""
    if found.symmetry and found.value is None:
        condition = variant("if there is a value, it is ", "If there is a value, it is ")
        return [line(condition, rational_math(found.symmetry.centre), STOP)]
    if found.has_value is None and found.value is None:
        opening = "if there is a value, it " if game._may_jump else "it "
        bounded = variant(f"only bounded: {opening}", f"Only bounds are proved: {opening}")
        return [line(bounded, span_line(*found.amounts), STOP)]
    if found.value is None:
        return [NO_VALUE, both_values(span_line(*found.lower_value), span_line(*found.upper_value))]
    way = as_fraction(sign(plain(found.value)))
    terse, printed = (favour(names, way) for names in (game.players, printed_names(game)))
    return [line(value_words(found, legend, digits), variant(f"  ({terse})", f" ({printed})"))]


def printed_names(game: SquareGame) -> list[str]:
    return [plain_text(called(player).printed) for player in game.players]


def value_words(found: Findings, legend: Legend, digits: int) -> Line:
    """Return the value of a game that has one, with a decimal unless it is a short fraction."""
    if not isinstance(value := plain(found.value), Residue):
        return value_line(as_fraction(value), legend.full)
    if (short := legend.short(value)) is not None:
        return line(formula(short), ", about ", legend.rounded(value, digits))
    return legend.described(value, digits)


def chance(mass: Scalar, legend: Legend) -> Line:
    return line(" with probability ", legend.inline(mass, "p")) if sign(mass - 1) else ()


def atom_line(atom: Atom, pick: Expr, legend: Legend, is_limit: bool = False) -> Line:
    """Return an atom in words. One with a side is spread out, unless it `is_limit`, as in a threat."""
    place, name = legend.inline(atom.place), formula(pick)
    if atom.side:
        manner = " just " if is_limit else " evenly from a very short interval just "
        return line(name, f"{manner}{SIDES[atom.side]} ", place, chance(atom.mass, legend))
    first, *rest = place
    if isinstance(first, str):
        return line(name, " at ", place, chance(atom.mass, legend))
    return line(Math(f"{name.text} = {first.text}", f"{name.latex} = {first.latex}"), *rest, chance(atom.mass, legend))


def is_even(density: Density) -> bool:
    return density.is_polynomial and len(density.above) == 2


def ends_in_atom(mixture: Mixture, density: Density) -> bool:
    return any(not sign(atom.place - density.stop) for atom in mixture.atoms)


def spread_line(density: Density, pick: Expr, legend: Legend) -> Line:
    """Return the interval of a density, and its probability."""
    ends = interval_math(legend.math(density.start), legend.math(density.stop))
    return line(formula(pick), " evenly" * is_even(density), " from ", ends, chance(density.mass, legend))


def density_lines(mixture: Mixture, density: Density, pick: Expr, legend: Legend) -> list[Line]:
    """Return a density in words, with its interval and its distribution function."""
    if is_even(density):
        return [sentence(spread_line(density, pick, legend))]
    for end in density[:2]:  # the ends get their letters first
        legend.math(end)
    shape = displayed(formula(density_formula(density, pick, legend.factor)))
    function = function_math(
        pick, distribution_formula(density, mixture.mass_up_to(density.start), pick, legend.factor)
    )
    return [
        sentence(line(spread_line(density, pick, legend), ", by the density ", shape)),
        line("There the distribution function is ", function, last_jump(mixture, density, legend), "."),
    ]


def sentence(part: Line) -> Line:
    """Return a part of a strategy, which in print is a sentence."""
    return line(variant("", "Play "), part, STOP)


def displayed(shown: Math) -> Math:
    """Return a formula whose fractions keep their full size inside a sentence."""
    return Math(shown.text, r"\displaystyle " * (r"\frac" in shown.latex) + shown.latex)


def last_jump(mixture: Mixture, density: Density, legend: Legend) -> Line:
    """Return a warning if an atom at the end of a density keeps the distribution function from its formula there."""
    return line(", until it jumps at ", legend.math(density.stop)) if ends_in_atom(mixture, density) else ()


def pieces_line(densities: Sequence[Density], pick: Expr, legend: Legend) -> Line:
    """Return a summary of some polynomial densities that lie end to end."""
    legend.is_abridged = True
    ends = interval_math(legend.math(densities[0].start), legend.math(densities[-1].stop))
    pieces = "that is a polynomial" if len(densities) == 1 else f"in {len(densities)} polynomial pieces"
    mass = chance(sum(each.mass for each in densities), legend)
    return line(formula(pick), " from ", ends, mass, f", by a density {pieces}")


def shape_lines(mixture: Mixture, shape: Shape, pick: Expr, legend: Legend) -> list[Line]:
    """Return the formulas of the density that a mixture approximates."""
    start = mixture.densities[0].start
    density, total = shape_formulas(shape, start, mixture.mass_up_to(start), pick, legend.new_letter)
    lines = [
        line("The density is close to ", displayed(formula(density)), ", which solves the equation of indifference.")
    ]
    if total is not None:
        jump = last_jump(mixture, mixture.densities[-1], legend)
        lines.append(line("With that density, the distribution function is ", function_math(pick, total), jump, "."))
    return lines + legend.definitions()


def function_math(pick: Expr, total: Expr) -> Math:
    name, shown = formula(pick), formula(total)
    return displayed(Math(f"F({name.text}) = {shown.text}", f"F({name.latex}) = {shown.latex}"))


def summary_lines(mixture: Mixture, pick: Expr, legend: Legend) -> list[Line]:
    """Return the parts of a mixture in brief if it is too long to print, and otherwise nothing."""
    if legend.full:
        return []
    if any(each.is_polynomial and len(each.above) > FEW_TERMS for each in mixture.densities):
        atoms = [atom_line(atom, pick, legend) for atom in mixture.atoms]
        earlier = sum(atom.place < mixture.densities[-1].stop for atom in mixture.atoms)
        atoms.insert(earlier, pieces_line(mixture.densities, pick, legend))
        return atoms
    if len(mixture.atoms) + len(mixture.densities) <= FEW_PARTS:
        return []
    legend.is_abridged = True
    kinds = (len(mixture.atoms), "single number"), (len(mixture.densities), "short interval")
    summary = " and ".join(f"{count} {kind}{'s' * (count > 1)}" for count, kind in kinds if count)
    ends = min(mixture.places), max(mixture.places)
    return [line(f"a mixture of {summary}, from ", legend.inline(ends[0]), " to ", legend.inline(ends[1]))]


def parts_of(mixture: Mixture) -> list[Atom | Density]:
    """Return the parts of a mixture, from the lowest to the highest."""
    return sorted([*mixture.atoms, *mixture.densities], key=lambda part: part[0])


def part_lines(mixture: Mixture, pick: Expr, legend: Legend, is_limit: bool = False) -> list[Line]:
    """Return where each part of a mixture lies, and its probability."""
    return [
        atom_line(part, pick, legend, is_limit) if isinstance(part, Atom) else spread_line(part, pick, legend)
        for part in parts_of(mixture)
    ]


def mixture_lines(mixture: Mixture, pick: Expr, legend: Legend) -> list[Line]:
    """Return a mixture in words, from its lowest part to its highest, and then the letters that were used."""
    if summary := summary_lines(mixture, pick, legend):
        return [*map(sentence, summary), *legend.definitions()]
    lines = []
    for part in parts_of(mixture):
        if isinstance(part, Density):
            lines += density_lines(mixture, part, pick, legend)
        elif sign(part.mass - 1) or part.side:
            lines.append(sentence(atom_line(part, pick, legend)))
        else:
            lines.append(line(variant("always ", "Always play "), atom_line(part, pick, legend), STOP))
    return lines + legend.definitions()


def amount_line(found: Findings, claim: Claim) -> Line:
    """Return the words for what a claim secures: a rational number, or else the value."""
    is_value = found.has_value and (isinstance(plain(claim.amount), Residue) or len(str(claim.amount)) > 20)
    return line("the value" if is_value else rational_math(plain(claim.amount)))


def strategy_lines(found: Findings, side: int, name: str, legend: Legend) -> list[Line]:
    """Return a player's strategy, and what it secures unless it is simply optimal."""
    claim = found.strategies[side]
    lines = mixture_lines(claim.mixture, sympy.Symbol(name), legend)
    if (shape := found.shapes[side]) and claim.mixture.densities:
        lines += shape_lines(claim.mixture, shape, sympy.Symbol(name), legend)
    if claim.mixture.has_sides and found.has_value:
        lines += [line("No optimal strategy exists.")] * bool(found.exclusions[side])
        lines.append(line("For any ", POSITIVE, ", this is ", EPSILON, "-optimal if the interval is short enough."))
    elif not found.has_value:
        limit = ", up to an error that vanishes as the interval shrinks" * claim.mixture.has_sides
        lines.append(line("This ", secured(side, amount_line(found, claim)), f"{limit}."))
    return lines


def threat_line(players: Sequence[str], names: Sequence[str], side: int, threat: Claim, legend: Legend) -> Line:
    """Return the argument that a threat gives."""
    own, other = called(players[side]), called(players[1 - side])
    pick = sympy.Symbol(names[side])
    parts = summary_lines(threat.mixture, pick, legend) or part_lines(threat.mixture, pick, legend, is_limit=True)
    is_pure = len(parts_of(threat.mixture)) == 1 and threat.mixture.atoms and not threat.mixture.has_sides
    terms = [*parts, *(line("where ", each) for each in legend.meanings())]
    mixture = line(variant("always " if is_pure else "", ""), joined(terms))
    relation, value = ("at most ", "lower") if side else ("at least ", "upper")
    amount = rational_math(plain(threat.amount))
    return line(
        *("In reply to any strategy of ", other, ", ", own, " can play ", mixture, ". "),
        *("In the limit, every choice of ", other, f" then gives {relation}", amount),
        *(f", so the {value} value is {relation}", amount, "."),
    )


def symmetry_line(symmetry: Symmetry) -> Line:
    """Return the argument that a symmetry gives."""
    centre = rational_math(symmetry.centre)
    shift = line(", once ", centre, " is taken from the payoff") if symmetry.centre else ()
    exists = " The payoff is continuous, so there is a value (Ville 1938)." * symmetry.is_continuous
    return line("The game is the same for both players", shift, ", so a value can only be ", centre, f".{exists}")


def proof_lines(players: Sequence[str], names: Sequence[str], found: Findings, legend: Legend) -> list[Line]:
    """Return what the certificate proves."""
    lines = [
        line(
            *("The strategy of ", called(players[side]), " "),
            secured(side, amount_line(found, claim)),
            ", in the limit," * claim.mixture.has_sides,
            " against every ",
            formula(sympy.Symbol(names[1 - side])),
            ".",
        )
        for side, claim in enumerate(found.strategies)
    ]
    lines += [threat_line(players, names, side, threat, legend) for side in (1, 0) if (threat := found.threats[side])]
    lines += [symmetry_line(found.symmetry)] if found.symmetry else []
    return lines + [
        line("Against any strategy of ", called(players[side]), ", some reply does strictly better than the value.")
        for side in (0, 1)
        if found.exclusions[side]
    ]


def cautions(game: SquareGame, found: Findings) -> list[Line]:
    """Return what the solution does not claim."""
    if found.has_value is None:
        if found.value is not None:
            return [line("These strategies are not proved optimal.")]
        if game._may_jump:
            return [UNDECIDED]
        return [
            line("The payoff is continuous, so there is a value (Ville 1938). These strategies may not be the best.")
        ]
    return [
        no_optimum_found(called(game.players[side]))
        for side, claim in enumerate(found.strategies)
        if found.has_value and claim.mixture.has_sides and not found.exclusions[side]
    ]
