"""Describes all the optimal strategies of a game with continuous hands that is already solved.

`conditions` derives what an optimal strategy must satisfy, in terms of the integrals of `functionals`, and `signs`
decides the signs that this needs. `second_optimum` tells whether the optimum is unique, and `family` presents the
result. `evidence` writes the steps of its proof, and `rehearsal` proves the signs that the checker will ask for.
`membership` tests a strategy that the user gives.
"""
