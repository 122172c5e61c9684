"""Words the error that says that exactgames itself is at fault."""

import sys

from exactgames.aliases import Json
from exactgames.core.game import Game
from exactgames.errors import InternalError


def internal_error(reason: str, game: Game | None, certificate: Json | None = None) -> InternalError:
    """Return an error that gives no answer, and holds all that is needed to reproduce the fault."""
    from importlib.metadata import distributions

    names = "python-flint", "sympy", "highspy", "numpy"  # a browser has only some of them
    libraries = ", ".join(
        dict.fromkeys(f"{name} {each.version}" for name in names for each in distributions(name=name))
    )
    own = sys.modules["exactgames"].__version__  # a checkout that is not installed has no metadata
    versions = f"exactgames {own}, Python {sys.version.split()[0]} on {sys.platform}, {libraries}"
    report = {"reason": reason, "versions": versions, "game": game and game._data(), "certificate": certificate}
    return InternalError(
        "This is a fault in exactgames, not in your input, so no answer is given. Please report it.\n"
        f"{reason}\nVersions: {versions}." + (f"\nThe game:\n{game.text()}" if game else ""),
        report,
    )
