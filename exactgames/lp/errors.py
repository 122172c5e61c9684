"""The ways in which a linear programme can have no optimum."""


class Infeasible(Exception):
    """No point meets all the constraints."""


class Unbounded(Exception):
    """The objective grows without bound."""
