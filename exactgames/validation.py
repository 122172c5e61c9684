"""Checks the plain arguments of the public functions. Each error names the argument."""

import os
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from exactgames.errors import GameError

if TYPE_CHECKING:
    from pathlib import Path


def require_count(name: str, given: object) -> None:
    if type(given) is not int or given < 1:
        raise GameError(f"{name} must be a whole number of at least 1.")


def require_choice(name: str, given: object, choices: Collection[str]) -> None:
    if not isinstance(given, str) or given not in choices:
        raise GameError(f"{name} must be one of {', '.join(choices)}.")


def as_path(name: str, given: object) -> "Path":
    from pathlib import Path

    if not isinstance(given, str | os.PathLike):
        raise GameError(f"{name} must be a path, not of type {type(given).__name__}.")
    if given == "" or "\0" in str(given):
        raise GameError(f"{name} is not a possible path. Name a file or a folder.")
    return Path(given)


def as_texts(name: str, given: object) -> tuple[str, ...]:
    """One text, or several."""
    if not isinstance(given, Iterable):
        raise GameError(f"{name} must be a list of texts, not of type {type(given).__name__}.")
    return (given,) if isinstance(given, str) else tuple(map(str, given))


def seed_text(seed: object) -> str:
    """7 and "7" are one seed, so that Python and the command line agree. None stands for a new one."""
    if not isinstance(seed, int | str | None):
        raise GameError(f"seed must be a whole number or text, not of type {type(seed).__name__}.")
    return os.urandom(16).hex() if seed is None else str(seed)
