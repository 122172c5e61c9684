"""Plays games move by move: a person against the solution, or one strategy against another."""
