"""Exact numbers: reading them, computing with them and writing them. Nothing here knows of games.

A user's number enters through `inputs`. A plain number goes on to `reading`; a formula is parsed by `expressions` and
given its value by `evaluation`. The result is an `Exact` (see `formulas`): an int, a Fraction or a SymPy expression.
`parameters` and `conditions` read settings and assumptions in the same way. On the way out, `formulas` and `digits`
turn a number into text, and `writing` a parsed formula. `compiling` evaluates one formula at many points, and `indices`
names symbols such as d[1].

`signs` decides the sign of an irrational number: `radicals` converts it to the form of `algebraic`, in which every
comparison is decided.

Equations in the polynomials of `multivariate` are solved in four steps. `newton` approximates a solution, `recognising`
guesses exact facts about it, `systems` proves that a small box holds exactly one solution, and `elimination` finds
minimal polynomials. `fitting` guesses a formula from its exact values at many points.

`rationals`, `conversions`, `floats`, `isolation` and `precision` hold small tools for all of these.
"""
