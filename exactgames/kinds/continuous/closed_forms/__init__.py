"""Finds formulas in symbolic stakes, for games in which only the higher hand counts.

`at_samples` solves the game at sample stakes with `steps`, and `from_samples` turns each such solution into formulas.
`one_stake` and `several_stakes` choose the samples, until the formulas are proved to cover all the stakes. The latter
gets its proofs from `positivity`. `solver` writes the result as a solution.
"""
