"""The classic games, as rules only: no solver knows a game by its name.

On the command line a name has hyphens, as in `exactgames solve ace-eight`.
"""

from exactgames.catalog.matrices import ace_eight, blotto, fingers, foxholes, morra, odds_and_evens

__all__ = ["ace_eight", "blotto", "fingers", "foxholes", "morra", "odds_and_evens"]
