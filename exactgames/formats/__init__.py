"""Reads games from text and files, and writes them for other tools."""
