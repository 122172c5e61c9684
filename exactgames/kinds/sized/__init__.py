"""Matrices that are given by a formula, for every size.

`game` is the model, with its `picks`. It shares the base class in `picking_game` with the games on two intervals.

`solver` leads. `sampling` solves single sizes, and `fitting` turns those into `patterns`: `guessing` finds formulas for
the weights with the help of `sequences`, `deriving` sums them to get the value, and `tidying` makes them readable.
`proofs` then looks for a proof of each claim that the checker will make.
"""
