"""Judges an answer by what it guarantees, and never against a key."""
