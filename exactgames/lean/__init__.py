"""Writes the solution of a matrix game as a file of theorems for Lean 4, which needs no library to check them.

`scope` says which games can be written, and `writer` lays out the file. For the optimal sets, `descriptions` gives the
constraints, `farkas` the multipliers that prove them, and `set_theorems` their text. `spelling` writes numbers and the
user's text. The files that end in .lean are the parts that are the same for every game.
"""
