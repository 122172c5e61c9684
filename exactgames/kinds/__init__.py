"""One folder for each kind of game, and what the kinds share.

`contract` says what a kind must offer, and is all that the rest of the package sees of one. `solving` leads from a game
to a checked solution. `referee` and `players` are the parts of play that do not depend on the kind. `finite_kind` has
the tasks that matrices and trees share, and `value_bounds` the words for a game that may have no value. `tabulating`
solves a game at several sizes, and `table` lays out the result.
"""
