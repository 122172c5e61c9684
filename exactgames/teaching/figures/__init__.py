"""Figures for a book: trees, envelopes, triangles and dials."""
