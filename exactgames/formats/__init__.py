"""Reads games from text and files, in stages: decode, split into a grid, find the labels, read the cells."""

from exactgames.formats.reader import decode_game, parse_game, read_game

__all__ = ["decode_game", "parse_game", "read_game"]
