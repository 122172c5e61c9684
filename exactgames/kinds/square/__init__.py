"""Games in which each player picks a real number from an interval, and the payoff is polynomial in pieces.

`game` is the model, with its `picks`. `solver` tries several ways to guess a solution: `lattice`, `atoms`,
`closed_forms` for densities, and last `bounds`. The guesses are made on the unit square and as one player sees it, by
the exact `pieces` of the payoff and their `sampling` in floats. A guess is made of `mixtures` with exact `numbers`, and
each is put to the same exact test, in `proofs`.
"""
