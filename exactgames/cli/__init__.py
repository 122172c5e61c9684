"""The `exactgames` command."""

from exactgames.cli.commands import main

__all__ = ["main"]
