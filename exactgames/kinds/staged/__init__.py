"""Staged games: graphs of states, each of which is a small matrix game whose entries may lead on to other states.

The rules return the objects of `nodes`. `exploring` runs them once in each state to build the list of `graph`, which
`game` holds. `solver` then chooses a method. Each method solves single states with `stage`, over the rationals or one
of the fields in `numbers`:

- `induction` works back from the end of the game, exactly or between bounds, and `cycles` guesses values for it
  where states lead back to each other.
- `algebraic` finds the exact values of such cycles if they are irrational.
- `endless` solves a game that need never end. `vanishing` and `endless_values` guess its values, `ladders` proves them
  for each of the `seats`, and `near_optimal` finds strategies where none is optimal.
  `endless_bounds` is its last resort.
- `parameter` solves a game for every value of one parameter, with `returning` and `closed_forms` if it has cycles.

The result is a `solution`, built on the record in `solved`, or else a `piecewise_solution`. `values` converts its
numbers, `wording` writes its report and `evidence` its certificate. `kind` connects all this to the rest of the
package, along with `explaining`, `judging`, `play` and any `equipment` that the rules bring.
"""
